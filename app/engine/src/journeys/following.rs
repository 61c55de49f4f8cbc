//! Takes people to someone else, who may be on the move.
//!
//! A route costs a search of the building, so a follower has one only to where the other was. They
//! walk straight at someone whom they can, or else take that person's own route, and get a new
//! one only when neither will do and the old is well out of date.

use crate::{
    behaviour::Decisions,
    environment::Spot,
    model::{Capsule, seen_from},
    people::Stage,
    walking::{ExitRule, Mode},
    world::World,
};
use glam::Vec2;
use outflow_routing::Way;
use outflow_sdk::{Destination, Motion};
use outflow_simd::Pair;

/// Metres that a follower keeps from the other's body; and within which one who is held up stops.
const GAP: f32 = 0.3;
const NEAR_ENOUGH: f32 = 1.5;
/// Seconds in which a wider gap is closed.
const CLOSING: f32 = 0.6;
/// Metres a second below which someone stands.
const STILL: f32 = 0.1;
/// Metres up to which a straight way is looked for.
const STRAIGHT: f32 = 8.0;
/// Seconds for which that look holds.
const LOOK_INTERVAL: f64 = 0.5;
/// Metres that the other may have moved, before they count as on the move.
const MOVED: f32 = 0.15;
/// A route is renewed once they are so many metres from its end, and this share of its length.
const OUT_OF_DATE: (f32, f32) = (1.0, 0.5);
/// Metres within which a follower gets out of the other's way.
const IN_THE_WAY: f32 = 2.5;
/// How many times a device's speed its staff can make, to catch up with it.
pub const CATCHING_UP: f32 = 1.2;

/// Where to walk, in a straight line.
struct Lead {
    aim: Vec2,
    /// Metres still to be made up.
    excess: f32,
}

#[derive(Default)]
pub(crate) struct Following {
    edges: Vec<u32>,
    /// By index of id: when the next look for a straight way is due, and whether there was one.
    looks: Vec<(f64, bool)>,
}

impl Following {
    pub fn update(&mut self, world: &mut World, decisions: &Decisions) {
        let mut at = 0;
        while let Some(&(index, end)) = world.followers.get(at) {
            let (decider, is_able) = (
                &decisions.deciders[index],
                world.life.stage(index) == Stage::Inside,
            );
            let Some(Destination::Person(id)) = decider.destination().filter(|_| is_able) else {
                if is_able {
                    world.crowd.get_mut(index).1.is_settled = false;
                }
                world.followers.remove(at);
                continue;
            };
            let is_held = world.teams.holds(index) || world.lifts.waiter(index).is_some();
            if decider.motion() == Motion::FollowPath && !is_held {
                self.follow(world, index, id as usize - 1, end);
            }
            at += 1;
        }
    }

    /// `end` is where the follower's route leads.
    fn follow(&mut self, world: &mut World, index: usize, other: usize, end: Option<Spot>) {
        let (walker, spot) = (*world.crowd.walker(index), world.whereabouts(other));
        let moved = spot.zip(end).map(|(spot, end)| apart(world, spot, end));
        let is_on_the_move = world.life.is_inside(other)
            && (moved.is_some_and(|metres| metres > MOVED)
                || world.crowd.walker(other).mode == Mode::Following);
        if is_on_the_move
            && !walker.is_rigid
            && let Some(lead) = self.lead(world, index, other)
        {
            return steer(world, index, other, &lead);
        }
        let route = world.routes.guide(walker.route);
        let left = route
            .and_then(|it| it.way_near(world.spot(index), walker.node))
            .map(|way| way.distance);
        let allowed = left.map_or(OUT_OF_DATE.0, |left| {
            (left * OUT_OF_DATE.1).max(OUT_OF_DATE.0)
        });
        if moved.map_or(spot.is_some() != end.is_some(), |metres| metres > allowed) {
            world.set_route(index, Some(Destination::Person(other as u32 + 1)));
            world.crowd.get_mut(index).1.reconsider();
            return world.impose(index, Motion::FollowPath);
        }
        match (has_arrived(world, index, other, left), walker.mode) {
            (true, Mode::Following | Mode::Steering) => world.impose(index, Motion::Wait),
            (false, Mode::Holding | Mode::Steering) => world.impose(index, Motion::FollowPath),
            _ => {}
        }
    }

    /// The way after someone on the move, if it can be had without a route of the follower's own.
    fn lead(&mut self, world: &World, index: usize, other: usize) -> Option<Lead> {
        let (here, there, radius) = (
            world.spot(index),
            world.spot(other),
            world.people[index].radius,
        );
        let (metres, shape) = (apart(world, here, there), world.capsule(other));
        let mut is_free = |to: Vec2| {
            world.is_clear(
                here.sheet,
                Capsule::new(here.at, to, 0.7 * radius),
                &mut self.edges,
            )
        };
        let theirs = world.crowd.walker(other);
        let route = (world.routes.guide(theirs.route)).filter(|_| theirs.mode == Mode::Following);
        let ways = || {
            Some((
                route?.way_near(here, world.crowd.walker(index).node)?,
                route?.way_near(there, theirs.node)?,
            ))
        };
        let onward = |way: Way, excess| Lead {
            aim: here.at + way.heading * way.straight.max(0.5),
            excess,
        };
        let nearest = shape.nearest(here.at);
        self.looks.resize(world.people.len(), (0.0, false));
        let (is_near, look) = (
            here.sheet == there.sheet && metres < STRAIGHT,
            &mut self.looks[index],
        );
        if is_near && world.time >= look.0 {
            *look = (world.time + LOOK_INTERVAL, is_free(nearest));
        }
        if is_near && look.1 {
            let excess = nearest.distance(here.at) - shape.radius - radius - GAP;
            let Some((own, heading)) = (excess < IN_THE_WAY)
                .then(ways)
                .flatten()
                .map(|(own, way)| (own, way.heading))
            else {
                return Some(Lead {
                    aim: nearest,
                    excess,
                });
            };
            let Vec2 { x: ahead, y: left } = seen_from(heading, here.at - there.at);
            if ahead <= 0.0 {
                return Some(Lead {
                    aim: nearest,
                    excess,
                });
            }
            // Whoever is in front lets the other by, or else goes on before them.
            let clear = shape.radius + radius + GAP / 2.0;
            if left.abs() >= clear {
                return Some(Lead {
                    aim: here.at,
                    excess,
                });
            }
            let beside = |side: f32| here.at + heading.perp() * (side * (clear + GAP / 2.0) - left);
            let aim = [left.signum(), -left.signum()]
                .map(beside)
                .into_iter()
                .find(|&to| is_free(to));
            return Some(aim.map_or(onward(own, -excess), |aim| Lead { aim, excess: clear }));
        }
        let (own, way) = ways().filter(|(own, way)| own.exit == way.exit)?;
        let behind = own.distance - way.distance;
        let reach = world.people[other].size(&world.model).half_length() + radius + GAP;
        match behind {
            _ if behind > 0.7 * metres => Some(onward(own, behind - reach)),
            _ if behind < 0.0 && -behind < IN_THE_WAY && metres < IN_THE_WAY => {
                Some(onward(own, behind + reach))
            }
            _ => None,
        }
    }
}

/// Metres in a straight line.
pub(super) fn apart(world: &World, one: Spot, other: Spot) -> f32 {
    let building = world.model.building();
    one.to_plan(building).distance(other.to_plan(building)) as f32
}

/// Whether a follower, with `left` metres of their route to go, is as near as they need or can be.
fn has_arrived(world: &World, index: usize, other: usize, left: Option<f32>) -> bool {
    let (here, Some(left)) = (world.spot(index), left) else {
        return false;
    };
    if !world.life.is_inside(other) || here.sheet != world.spot(other).sheet {
        return left < GAP;
    }
    let is_round_a_wall = left > here.at.distance(world.spot(other).at) + OUT_OF_DATE.0;
    let gap = world.capsule(index).gap(&world.capsule(other));
    // Whoever goes to and fro behind others gets no nearer than one who stands.
    let towards = (world.spot(other).at - here.at).normalize_or_zero();
    let is_held_up = world.crowd.body(index).velocity().dot(towards) < STILL;
    !is_round_a_wall && gap < if is_held_up { NEAR_ENOUGH } else { GAP }
}

/// Has a follower keep pace, just behind the other in the right of way, and pass no exit.
fn steer(world: &mut World, index: usize, other: usize, lead: &Lead) {
    let (body, theirs) = (*world.crowd.body(other), world.crowd.walker(other).course());
    let is_escort = (world.teams.of_patient(other)).is_some_and(|team| team.staff.contains(&index));
    let behind = apart(world, world.spot(index), body.spot());
    let wanted = body.velocity().length() + lead.excess / CLOSING;
    let (here, heading) = (world.spot(index), lead.aim - world.spot(index).at);
    let heading = world.in_plan(here, heading.normalize_or(Vec2::X));
    world.set_motion(
        index,
        Motion::Steer(heading * world.people[index].speed * CATCHING_UP),
    );
    let walker = world.crowd.get_mut(index).1;
    walker.is_settled = true;
    walker.change(|course, condition| {
        condition.exit = ExitRule::None.in_lane();
        if is_escort && behind < STRAIGHT {
            course.free_speed = course.free_speed.max(theirs.free_speed * CATCHING_UP);
            course.crowd_factor = course.crowd_factor.max(theirs.crowd_factor * CATCHING_UP);
        }
        course.to_go = theirs.to_go + behind;
        match wanted < STILL {
            true => course.aim = Pair::splat(here.at),
            false => {
                (course.aim, course.free_speed) =
                    (Pair::splat(lead.aim), course.free_speed.min(wanted))
            }
        }
    });
}
