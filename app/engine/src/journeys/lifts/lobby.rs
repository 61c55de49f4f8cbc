//! The queue before a lift. Those with a place in a car go up to its doorway, and the rest stand back.

use crate::{behaviour::Decisions, lifts::Waiter, people::Stage, walking::Mode, world::World};
use glam::Vec2;
use outflow_sdk::{Destination, Motion};

/// Metres from a doorway within which someone has called the lift.
const LOBBY: f32 = 3.0;
/// Metres that those without a place keep from the doorway.
const STAND_BACK: f32 = 1.5;
/// Metres that those with one keep from it, and that anyone keeps from those ahead: on foot and on wheels.
const AT_DOORWAY: [f32; 2] = [0.15, 0.7];
const BEHIND: [f32; 2] = [0.12, 0.4];
/// Metres more before someone who stands moves up.
const SLACK: f32 = 0.15;
/// Metres from a centre within which those of the bodies that it touches lie.
const AROUND: f32 = 2.0;
/// Steps between the looks of those who stand without a place.
const STANDING_LOOK: usize = 10;

/// Keeps the list of those who wait, and stops or starts each of them.
pub(crate) fn queue_for_lifts(world: &mut World, decisions: &Decisions) {
    let mut at = 0;
    while let Some(&Waiter { index, ride, .. }) = world.lifts.waiters.get(at) {
        let (decider, is_able) = (
            &decisions.deciders[index],
            world.life.stage(index) == Stage::Inside,
        );
        let wants_it = match ride {
            Some(_) => (world.teams.helper(index)).is_some_and(|it| it.team.is_some()),
            None => matches!(decider.destination(), Some(Destination::Lift(_))),
        };
        if !(is_able && wants_it) {
            if is_able {
                world.crowd.get_mut(index).1.is_settled = false;
            }
            world.lifts.forget(index);
            continue;
        }
        if decider.motion().follows_path() && !world.teams.holds(index) {
            queue(world, at, decider.motion());
        } else {
            (world.lifts.waiters[at].lobby, world.lifts.waiters[at].car) = (None, None);
        }
        at += 1;
    }
}

fn queue(world: &mut World, at: usize, motion: Motion) {
    let Waiter {
        index,
        lift,
        ride,
        car,
        ..
    } = world.lifts.waiters[at];
    let (wanted, route) = (car.unwrap_or(lift), world.crowd.walker(index).route);
    let way_in = world.way_in(index, wanted, ride);
    if wanted != lift || ride.is_some() && world.routes.destination(route) != Some(way_in) {
        world.lifts.waiters[at].lift = wanted;
        world.reroute(index, way_in, motion);
    }
    let (waiter, mode) = (world.lifts.waiters[at], world.crowd.walker(index).mode);
    if mode.waits() {
        let seconds = world.span().length as f32;
        (world.crowd.get_mut(index).1).change(|_, condition| condition.queueing += seconds);
        let looks =
            mode == Mode::Holding && (world.tick as usize + index).is_multiple_of(STANDING_LOOK);
        if car.is_none() && !looks {
            return;
        }
    }
    let (floor, stance) = (world.spot(index).sheet as usize, stance(world, &waiter));
    let lobby = &mut world.lifts.waiters[at].lobby;
    match lobby {
        Some((known, _)) if *known == floor => {}
        _ => *lobby = (stance != Stance::Far).then_some((floor, world.time)),
    }
    match (stance, mode) {
        (Stance::Stands, Mode::Following) => world.impose(index, Motion::Wait),
        (Stance::Far | Stance::Near, Mode::Holding | Mode::MakingWay) => {
            world.impose(index, motion)
        }
        _ => {}
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stance {
    Far,
    Near,
    Stands,
}

fn stance(world: &World, waiter: &Waiter) -> Stance {
    let (spot, walker) = (world.spot(waiter.index), world.crowd.walker(waiter.index));
    let shaft = &world.model.setup().plan.lifts[waiter.lift];
    let route =
        (world.routes.guide(walker.route)).filter(|_| waiter.boards_at(shaft, spot.sheet as usize));
    let Some(way) = route.and_then(|route| route.way_near(spot, walker.node)) else {
        return Stance::Far;
    };
    let (kind, slack) = (
        usize::from(walker.is_rigid),
        if walker.mode.waits() { SLACK } else { 0.0 },
    );
    let straight = world
        .model
        .landing(waiter.lift, spot.sheet as usize)
        .distance(spot.at);
    // A wall may lie between.
    let metres = straight.max(way.distance - 0.5)
        - world.people[waiter.index].size(&world.model).half_length();
    let least = if waiter.car.is_some() {
        AT_DOORWAY[kind]
    } else {
        STAND_BACK
    };
    if metres < least + slack || is_behind_someone(world, waiter, way.heading, BEHIND[kind] + slack)
    {
        Stance::Stands
    } else if metres < LOBBY {
        Stance::Near
    } else {
        Stance::Far
    }
}

/// Whether someone who goes no later stands within `gap` metres, ahead along `heading`.
fn is_behind_someone(world: &World, waiter: &Waiter, heading: Vec2, gap: f32) -> bool {
    let (spot, own) = (world.spot(waiter.index), world.capsule(waiter.index));
    let landing = world.model.landing(waiter.lift, spot.sheet as usize);
    let reach = own.radius
        + own.a.distance(own.b) / 2.0
        + if world.fleet.is_some() {
            AROUND
        } else {
            AROUND / 2.0
        };
    let mut near = (world
        .crowd
        .grid
        .in_box(spot.sheet, spot.at - reach, spot.at + reach))
    .flatten();
    near.any(|slot| {
        let (at, other) = (
            world.crowd.bodies[slot].position(),
            world.crowd.bodies[slot].index as usize,
        );
        let goes_first = |theirs: &Waiter| match waiter.car {
            Some(_) => theirs.car == waiter.car && landing.distance(at) < landing.distance(spot.at),
            None => theirs.lobby.is_some(),
        };
        world.crowd.walkers[slot].mode.waits()
            && (at - spot.at).dot(heading) > 0.5 * at.distance(spot.at)
            && world.capsule(other).gap(&own) < gap
            && world.lifts.waiter(other).is_some_and(goes_first)
    })
}
