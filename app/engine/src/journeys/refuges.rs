//! Taking a place in a refuge, and parking as far in as a body can get, so that the door stays
//! free for the next.

use crate::{
    behaviour::{Decider, Decisions},
    environment::Spot,
    model::{Capsule, Pose},
    random::Key,
    walking::{Mode, Walker},
    world::World,
};
use glam::Vec2;
use outflow_building::{Edge, EdgeKind};
use outflow_routing::Access;
use outflow_sdk::{Destination, Motion, PlaceKind};
use rand::Rng;

/// Points of a refuge that are tried for a bay, and metres kept between two bodies.
const BAYS: usize = 400;
const BAY_GAP: f32 = 0.05;
/// Metres that a bay keeps from a stair, an exit or a door.
const OFF_GATES: f32 = 1.2;
/// Seconds without headway, for each metre of their length, after which someone tries another bay;
/// and how many they try.
const PATIENCE: f32 = 6.0;
const TRIES: u8 = 5;
/// Seconds for which someone rolls on when they stop. They are in once that too leaves them inside.
const BRAKING: f32 = 0.5;
/// Seconds without headway, and metres from someone in a refuge, at which one who is trying to get
/// in finds it full, whatever its capacity.
const GIVE_UP_AFTER: f32 = 50.0;
const AT_THE_DOOR: f32 = 2.0;
/// Metres within which a walker may be what holds them up, so that this time does not count.
const WALKERS_WITHIN: f32 = 5.0;
/// Metres that count as headway.
const HEADWAY: f32 = 0.3;
/// The radius in metres of the walkers whose way out a bay is to leave free.
const WALKER: f32 = 0.2;

/// A place in a refuge. It is kept while its holder is outside to let someone pass.
#[derive(Clone, Copy)]
struct Stay {
    place: u32,
    /// Seconds from the start at which they came in, and where they first did.
    since: f64,
    entrance: Vec2,
    is_in: bool,
    /// The point that their front is making for, until they are at rest.
    bay: Option<Vec2>,

    tries: u8,
}

/// Someone on wheels, or a patient.
#[derive(Clone, Copy)]
struct Seeker {
    index: usize,
    stay: Option<Stay>,
    approach: Approach,
}

/// How someone is getting on, towards a refuge or towards a bay.
#[derive(Clone, Copy, Default)]
struct Approach {
    /// The route, and the metres that were left of it when they last made headway.
    mark: Option<(u32, f32)>,
    /// Seconds since.
    waited: f32,
}

impl Approach {
    fn follow(&mut self, walker: &Walker, seconds: f32) {
        let (route, to_go) = (walker.route, walker.course().to_go);
        self.waited += seconds;
        if (self.mark).is_none_or(|mark| mark.0 != route || to_go < mark.1 - HEADWAY) {
            (self.mark, self.waited) = (Some((route, to_go)), 0.0);
        }
    }
}

pub(crate) struct Refuges(Vec<Seeker>);

impl Refuges {
    pub fn new(world: &World) -> Self {
        let seekers =
            (0..world.people.len()).filter(|&index| world.people[index].takes_refuge(&world.model));
        Self(
            seekers
                .map(|index| Seeker {
                    index,
                    stay: None,
                    approach: Approach::default(),
                })
                .collect(),
        )
    }

    pub fn update(&mut self, world: &mut World, decisions: &Decisions) {
        for at in 0..self.0.len() {
            let mut me = self.0[at];
            let index = me.index;
            if !world.alarm_has_sounded
                || !world.life.is_inside(index)
                || world.people[index].goal().is_some()
            {
                continue;
            }
            self.seek_shelter(world, &mut me, &decisions.deciders[index]);
            let inside = me.stay.filter(|stay| stay.is_in);
            (world.life).shelter(index, inside.map(|stay| (stay.place, stay.since)));
            if let Some(fleet) = &mut world.fleet
                && world.crowd.walker(index).is_rigid
            {
                fleet.shelter(index, me.stay.map(|stay| stay.place), inside.is_some());
            }
            self.0[at] = me;
        }
    }

    fn seek_shelter(&self, world: &mut World, me: &mut Seeker, decider: &Decider) {
        let (index, here, now) = (me.index, world.spot(me.index), world.time);
        let is_refuge =
            |place: u32| world.model.setup().places[place as usize].kind == PlaceKind::Refuge;
        let place = match decider.destination() {
            Some(Destination::Place(place)) if is_refuge(place) => Some(place),
            _ => None,
        };
        if me.stay.take_if(|stay| Some(stay.place) != place).is_some() {
            world.refuges.release(index);
        }
        let Some(place) = place else {
            // Whoever waits for a lift or for someone else is stopped and started elsewhere.
            if !matches!(
                decider.destination(),
                Some(Destination::Lift(_) | Destination::Person(_))
            ) {
                world.crowd.get_mut(index).1.is_settled = world.people[index].speed == 0.0;
            }
            return;
        };
        let region = &world.model.places.areas[place as usize].region;
        let stop = here.at + world.crowd.body(index).velocity() * BRAKING;
        let is_in = here.sheet as usize == region.floor()
            && region.contains(here.at)
            && region.contains(stop);
        let is_parking = me.stay.is_some_and(|stay| stay.bay.is_some());
        let is_timed = is_parking || self.is_at_the_door(world, index, place);
        let seconds = if is_timed { world.span().length } else { 0.0 };
        me.approach
            .follow(world.crowd.walker(index), seconds as f32);
        if !is_in && !is_parking && me.approach.waited > GIVE_UP_AFTER {
            let length = 2.0 * world.people[index].size(&world.model).half_length();
            world.refuges.release(index);
            world.refuges.shut(place, length);
            me.stay = None;
        }
        if is_in && me.stay.is_none() && world.has_room(index, place) {
            (world.refuges).take(index, place, world.share_of(index, place));
            me.stay = Some(Stay {
                place,
                since: now,
                entrance: here.at,
                is_in,
                bay: None,

                tries: 0,
            });
        }
        if let Some(stay) = &mut me.stay {
            // Someone who was moved out is safe only from when they are back.
            if is_in && !stay.is_in && stay.bay.is_none() {
                stay.since = now;
            }
            stay.is_in = is_in;
            self.park(world, index, stay, &mut me.approach, decider.motion());
        }
    }

    /// Whether someone is close to those in a refuge, and none but they can be in the way.
    fn is_at_the_door(&self, world: &World, index: usize, place: u32) -> bool {
        let (crowd, here) = (&world.crowd, world.spot(index));
        let region = &world.model.places.areas[place as usize].region;
        if crowd.walker(index).mode != Mode::Following || here.sheet as usize != region.floor() {
            return false;
        }
        let body = parked(world, index, None);
        let is_near = |it: &Seeker| {
            it.stay
                .is_some_and(|stay| stay.place == place && stay.is_in && stay.bay.is_none())
                && parked(world, it.index, None).gap(&body) < AT_THE_DOOR
        };
        walkers_near(world, here).next().is_none() && self.0.iter().any(is_near)
    }

    /// Takes someone who has a place to a bay, or back in after they have made way.
    fn park(
        &self,
        world: &mut World,
        index: usize,
        stay: &mut Stay,
        approach: &mut Approach,
        motion: Motion,
    ) {
        let (here, walker) = (world.spot(index), *world.crowd.walker(index));
        let fleet = world.fleet.as_ref();
        if walker.mode == Mode::Holding && stay.bay.is_none() && stay.tries > 0 {
            let gives_way = fleet.is_some_and(|fleet| walker.is_rigid && fleet.gives_way(index));
            if !(stay.is_in
                || gives_way
                || walkers_near(world, here).any(|it| it.mode == Mode::Following))
            {
                world.reroute(index, Destination::Place(stay.place), motion);
                world.set_motion(index, motion);
                (world.crowd.get_mut(index).1.is_settled, stay.tries) = (false, 0);
            }
            return;
        }
        let reach = world.people[index].size(&world.model).half_length();
        let gives_up = approach.waited > PATIENCE * 2.0 * reach;
        if (stay.tries == 0 && stay.is_in) || (stay.bay.is_some() && gives_up) {
            (*approach, stay.tries) = (Approach::default(), stay.tries + 1);
            stay.bay = (stay.tries <= TRIES)
                .then(|| self.free_bay(world, index, stay))
                .flatten();
        }
        let is_there = |bay: &Vec2| stay.is_in && bay.distance(here.at) < reach + BAY_GAP;
        stay.bay = (stay.bay).filter(|bay| !is_there(bay) && walker.mode != Mode::CutOff);
        let floor = world.model.places.areas[stay.place as usize].region.floor();
        let destination = match stay.bay {
            Some(bay) => Destination::Point {
                floor: floor as u32,
                position: world.position(Spot::new(floor, bay)),
            },
            None if stay.is_in => return world.settle(index),
            None => Destination::Place(stay.place),
        };
        if world.routes.destination(walker.route) != Some(destination) {
            world.reroute(index, destination, motion);
        }
    }

    /// Of the points to which nobody's place bars the way, the furthest from the entrance and from
    /// the walkers' way out.
    fn free_bay(&self, world: &World, index: usize, stay: &Stay) -> Option<Vec2> {
        let region = &world.model.places.areas[stay.place as usize].region;
        let route = world.routes.guide(world.crowd.walker(index).route)?;
        let (here, radius) = (world.spot(index).at, world.people[index].radius);
        let out = (world.model.route_cache).to_exits(Access::on_foot(WALKER), Vec::new());
        let depth = |at: Vec2| {
            let to_go = out.way(Spot::new(region.floor(), at))?.distance;
            Some(at.distance(stay.entrance) + to_go / 2.0)
        };
        let is_free = |bay: Vec2| {
            let way = Capsule::new(here, parked(world, index, Some(bay)).b, radius);
            let bars = |other: &Seeker| match other.stay {
                Some(theirs) if theirs.place == stay.place && other.index != index => {
                    let place = parked(world, other.index, theirs.bay);
                    way.gap(&place) < BAY_GAP.min(Capsule::disc(here, radius).gap(&place) - 1e-3)
                }
                _ => false,
            };
            let is_by = |edge: &Edge| {
                let is_gate = matches!(edge.kind, EdgeKind::Door { .. } | EdgeKind::Portal { .. });
                is_gate && edge.distance(bay) < OFF_GATES
            };
            route.field().mesh().fits(region.floor(), bay)
                && !self.0.iter().any(bars)
                && !world.sheet(world.spot(index)).edges().iter().any(is_by)
        };
        let mut random = Key::of_run(0, stay.tries.into()).generator();
        let reach = world.people[index].size(&world.model).half_length();
        let mut best = (depth(here)? + reach / 2.0, None);
        for bay in (0..BAYS).map(|_| region.point(random.random())) {
            if let Some(depth) =
                depth(bay).filter(|&depth| depth > best.0 && bay.distance(here) > reach)
                && is_free(bay)
            {
                best = (depth, Some(bay));
            }
        }
        best.1
    }
}

fn walkers_near(world: &World, spot: Spot) -> impl Iterator<Item = &Walker> {
    let [low, high] = [spot.at - WALKERS_WITHIN, spot.at + WALKERS_WITHIN];
    let slots = world.crowd.grid.in_box(spot.sheet, low, high).flatten();
    (slots.map(|slot| &world.crowd.walkers[slot])).filter(|walker| !walker.is_rigid)
}

/// Where a vehicle will stand once its front is at `bay`, or else where it stands now.
fn parked(world: &World, index: usize, bay: Option<Vec2>) -> Capsule {
    let (body, size) = (
        world.crowd.body(index),
        world.people[index].size(&world.model),
    );
    let mut pose = Pose {
        sheet: body.sheet,
        at: body.position(),
        facing: body.heading,
    };
    if let Some(bay) = bay {
        pose.facing = (bay - pose.at).normalize_or_zero();
        pose.at = bay - pose.facing * size.half_length();
    }
    size.at(pose)
}
