//! Keeps count of the stops of people's journeys. The strategy `follow_journey` takes them there.

use crate::{
    behaviour::Decisions,
    environment::INSTANT,
    events::Event,
    people::Itinerary,
    setup::{Stop, StopSite},
    walking::Mode,
    world::World,
};
use outflow_sdk::Destination;

/// Metres from the middle of a place, and from the end of the path through a door, that are near enough.
const IN_PLACE: f32 = 0.5;
const AT_END: f32 = 0.15;
/// Metres further off at which someone whom a crowd keeps away is there too, once they have tried
/// for so many seconds more than that walk takes.
const CLOSE: f32 = 1.5;
const PATIENCE: f32 = 3.0;
/// Square metres that each takes up of those who wait at a stop.
const STANDING: f32 = 0.6;

pub(crate) struct Waypoints {
    /// How many wait at each.
    waiting: Vec<u32>,
}

impl Waypoints {
    pub fn new(world: &World) -> Self {
        Self {
            waiting: vec![0; world.model.apparatus.waypoints.len()],
        }
    }

    /// Comes before the decisions of a step, which those make whose next stop has changed.
    pub fn update(&mut self, world: &mut World, decisions: &mut Decisions) {
        if world.itineraries.is_empty() {
            return;
        }
        self.waiting.fill(0);
        for body in &world.crowd.bodies {
            let own = world.itineraries[body.index as usize];
            if let Some(waypoint) = own.waypoint.filter(|_| own.leaves_at.is_some()) {
                self.waiting[waypoint as usize] += 1;
            }
        }
        for slot in 0..world.crowd.bodies.len() {
            let index = world.crowd.bodies[slot].index as usize;
            let before = world.itineraries[index];
            self.advance(world, index);
            if world.itineraries[index].waypoint.is_none() {
                set_out(world, index);
            }
            let state = |it: Itinerary| (it.waypoint, it.leaves_at.is_some());
            if state(before) != state(world.itineraries[index]) {
                decisions.wake(index);
            }
        }
    }

    /// Whoever has passed the door that they were making for has been there.
    pub fn follow(&self, world: &mut World) {
        for at in (0..world.life.events.len()).take_while(|_| !self.waiting.is_empty()) {
            if let Some(&crossing) = world.life.events[at].crossing() {
                let index = crossing.id as usize - 1;
                if let Some(StopSite::Door(door)) = stop_of(world, index).map(|stop| stop.site)
                    && door == crossing.gate
                    && is_under_way(world, index)
                {
                    arrive(world, index);
                }
            }
        }
    }

    fn advance(&self, world: &mut World, index: usize) {
        let (Some(waypoint), Some(stop)) =
            (world.itineraries[index].waypoint, stop_of(world, index))
        else {
            return;
        };
        let site = stop.site;
        if is_under_way(world, index) {
            let is_shut = matches!(site, StopSite::Door(door) if !world.gates.usable[door]);
            if is_shut || world.crowd.walker(index).mode == Mode::CutOff {
                return skip(world, index);
            }
            self.approach(world, index, waypoint, site);
        }
        let own = &mut world.itineraries[index];
        if own
            .leaves_at
            .is_some_and(|time| time <= world.time + INSTANT)
        {
            go_on(own);
        }
    }

    fn approach(&self, world: &mut World, index: usize, waypoint: u32, site: StopSite) {
        let (model, here) = (&world.model, world.spot(index));
        let end = &model.apparatus.waypoints[waypoint as usize];
        if here.sheet != end.sheet {
            return;
        }
        let person = &world.people[index];
        let [one, other] = model.apparatus.stops[person.population as usize]
            [world.itineraries[index].stop as usize];
        let (within, must_cross) = match site {
            StopSite::Point { within, .. } => (within as f32, false),
            StopSite::Door(_) if one != other => (AT_END, true),
            StopSite::Place(place)
                if wait(world, index) == 0.0
                    && model.places.areas[place].region.contains(here.at) =>
            {
                return arrive(world, index);
            }
            _ => (IN_PLACE, false),
        };
        let crowd = self.waiting[waypoint as usize] as f32 * STANDING;
        let within = within + (crowd / std::f32::consts::PI).sqrt();
        let is_about =
            |point: &glam::Vec2| point.distance(here.at) < within + CLOSE + person.radius;
        let walker = world.crowd.walker(index);
        let way = (world.routes.guide(walker.route))
            .filter(|_| end.points.iter().any(is_about))
            .and_then(|route| route.way_near(here, walker.node));
        let Some(left) = way
            .map(|way| way.distance)
            .filter(|&it| it < within + CLOSE)
        else {
            return;
        };
        let (patience, seconds) = (PATIENCE + CLOSE / person.speed, world.span().length as f32);
        let own = &mut world.itineraries[index];
        own.close_for += seconds;
        if must_cross && left <= within {
            // Their way went round, so the door is to be passed from this side.
            own.waypoint = Some(if waypoint == one { other } else { one });
        } else if !must_cross && (left <= within || own.close_for > patience) {
            arrive(world, index);
        }
    }
}

fn stop_of(world: &World, index: usize) -> Option<&Stop> {
    let stops = &world.people[index].population(&world.model).journey.stops;
    stops.get(world.itineraries[index].stop as usize)
}

/// Whether someone is on the path to their waypoint.
fn is_under_way(world: &World, index: usize) -> bool {
    let (own, walker) = (world.itineraries[index], world.crowd.walker(index));
    own.leaves_at.is_none()
        && !walker.mode.waits()
        && own.waypoint.is_some_and(|waypoint| {
            world.routes.destination(walker.route) == Some(Destination::Waypoint(waypoint))
        })
}

/// The seconds that someone stays at their next stop.
fn wait(world: &World, index: usize) -> f64 {
    let key = (world.people[index].key.named("stop")).with(world.itineraries[index].stop.into());
    stop_of(world, index).map_or(0.0, |stop| {
        stop.wait.quantile(key.named("kind").draw(), key.draw())
    })
}

fn arrive(world: &mut World, index: usize) {
    world.itineraries[index].leaves_at = Some(world.time + wait(world, index));
}

fn go_on(own: &mut Itinerary) {
    *own = Itinerary {
        stop: own.stop + 1,
        ..Itinerary::default()
    };
}

fn skip(world: &mut World, index: usize) {
    let (id, stop, time) = (index as u32 + 1, world.itineraries[index].stop, world.time);
    world
        .life
        .events
        .push(Event::SkippedStop { id, stop, time });
    go_on(&mut world.itineraries[index]);
}

/// Gives someone the waypoint of their next stop: for a door, the one on its far side. Those who
/// are there from the start begin their journey with their evacuation.
fn set_out(world: &mut World, index: usize) {
    let person = &world.people[index];
    let stops = &world.model.apparatus.stops[person.population as usize];
    let Some(&[one, other]) = stops.get(world.itineraries[index].stop as usize) else {
        return;
    };
    let has_begun = person.population(&world.model).comes_later()
        || world.is_evacuating(index)
        || world.life.is_alerted(index);
    if !has_begun || !world.life.is_inside(index) {
        return;
    }
    let metres = |waypoint| {
        let route = world.guide(index, Destination::Waypoint(waypoint));
        route
            .way(world.spot(index))
            .map_or(f32::INFINITY, |way| way.distance)
    };
    let is_further = one != other && metres(other) > metres(one);
    world.itineraries[index].waypoint = Some(if is_further { other } else { one });
}
