//! Who goes first, and how a jam is undone.
//!
//! Everyone keeps out of the way that a long vehicle of lower rank has reserved, which prevents most
//! jams. One that is in a blocked vehicle's way all the same steps aside, and does so with that
//! vehicle's rank, so that those behind step aside in turn (priority inheritance, after Okumura,
//! Machida, Défago and Tamura, 2019). One that cannot is cornered, and is gone round.

use super::{
    boxes::Bounds,
    parameters::priority::*,
    situation::Situation,
    traffic::Neighbour,
    vehicle::{Obstacle, Reservation, Role, Vehicle},
};
use crate::model::Capsule;
use glam::Vec2;

/// Lower ranks have the right of way.
fn rank(me: &Vehicle) -> f32 {
    let own = &me.priority;
    match me.orders.role {
        Role::Leads => -2e3,
        Role::MakesWay => -1e3,
        _ if me.yields() => own.borrowed,
        _ => own.nearest_yet + own.handicap - if me.is_long() { HEAD_START } else { 0.0 },
    }
}

fn goes_before(one: &Vehicle, other: &Vehicle) -> bool {
    (rank(one), one.index) < (rank(other), other.index)
}

/// The room that a walker needs who has not made way for so long that they surely cannot.
pub(super) fn room_for_pinned(me: &Vehicle) -> Option<Capsule> {
    let (kind, at) = me.blocker.filter(|_| me.blocked > PINS_AFTER)?;
    (kind == Obstacle::Walker).then(|| Capsule::disc(at, SLIP_ROOM))
}

/// Runs a vehicle's clocks, and has it make way if it is asked to. `is_under_way` says whether it
/// has yet to get to where it makes way; `find_room` is given the rank of whoever asks.
pub(super) fn give_way(
    me: &mut Vehicle,
    now: &Situation,
    is_under_way: bool,
    find_room: impl FnOnce(&mut Vehicle, f32) -> bool,
) {
    if me.orders.role == Role::MakesWay {
        return;
    }
    let waits_in_line = waits_in_line(me, now);
    let own = &mut me.priority;
    own.nearest_yet = own.nearest_yet.min(now.to_go);
    own.cornered = (own.cornered - now.time_step).max(0.0);
    if own.yielding > 0.0 && is_under_way {
        if me.blocked > TRY_FOR {
            (own.yielding, own.cornered) = (0.0, CORNERED_FOR);
            me.manoeuvre.legs.clear();
        }
    } else if own.yielding > 0.0 {
        own.yielding = (own.yielding - now.time_step).max(0.0);
    } else if !waits_in_line && me.blocked % TURN_LASTS > TURN_LASTS - now.time_step {
        own.handicap += HANDICAP;
    } else if me.blocked == 0.0 {
        own.handicap = (own.handicap - 0.1 * now.time_step).max(0.0);
    }
    match request(me, now) {
        Some(rank) if find_room(me, rank) => {
            (me.priority.yielding, me.priority.borrowed, me.blocked) = (STAY_FOR, rank + 1e-3, 0.0);
        }
        Some(_) => (me.priority.yielding, me.priority.cornered) = (0.0, CORNERED_FOR),
        None => {}
    }
}

/// Whether what holds a vehicle up is one that goes before it.
pub(super) fn waits_in_line(me: &Vehicle, now: &Situation) -> bool {
    let is_ahead = |them: &Vehicle| them.reservation.is_some() && goes_before(them, me);
    (me.blocked_by()).is_some_and(|kind| {
        kind == Obstacle::Reservation || now.traffic.vehicle(kind).is_some_and(is_ahead)
    })
}

/// The lowest rank among the blocked vehicles whose way this one has to leave.
fn request(me: &Vehicle, now: &Situation) -> Option<f32> {
    let is_held = match me.yields() {
        true => me.wanted == Vec2::ZERO,
        false => me.blocked > 0.3,
    };
    if me.priority.cornered > 0.0 || !is_held {
        return None;
    }
    let asking = ways_before(me, now).filter(|(them, way)| {
        (them.blocked >= ASK_AFTER || them.yields())
            && !matches!(them.blocked_by(), None | Some(Obstacle::Reservation))
            && stands_on(me, way)
    });
    let own = room_for_pinned(me).map(|_| rank(me));
    (asking.map(|(them, _)| rank(them)).chain(own)).reduce(f32::min)
}

/// The ground that a vehicle has to leave when it makes way.
pub(super) fn wanted_ground(me: &Vehicle, now: &Situation) -> impl Iterator<Item = Capsule> {
    (ways_before(me, now).flat_map(|(_, way)| way)).chain(room_for_pinned(me))
}

/// Those near a vehicle that go before it, with the ground that they need.
fn ways_before<'a>(
    me: &Vehicle,
    now: &Situation<'a>,
) -> impl Iterator<Item = (&'a Vehicle, Reservation)> {
    now.neighbours.iter().filter_map(move |other| {
        let them = now.vehicle_of(other).filter(|them| goes_before(them, me))?;
        let mut way = reservation(now, other)?;
        // A long body's tail swings out before it gets anywhere.
        if them.is_long() && matches!(them.blocked_by(), Some(Obstacle::Vehicle(_))) {
            (way[4], way[5]) = (way[5], other.shape);
            way[5].radius += SWING;
        }
        Some((them, way))
    })
}

/// Whether `other` will not make way for a vehicle of rank `for_rank`.
pub(super) fn is_fixed(now: &Situation, other: &Neighbour, for_rank: f32) -> bool {
    let stays = |them: &Vehicle| them.priority.cornered > 0.0 || rank(them) <= for_rank;
    other.holds || now.vehicle_of(other).is_some_and(stays)
}

/// Whether the envelope `new` would take a vehicle onto ground that `other` has reserved.
#[inline]
pub(super) fn trespasses(me: &Vehicle, now: &Situation, new: &Capsule, other: &Neighbour) -> bool {
    let binds = |them: &&Vehicle| {
        (them.is_long() || them.yields()) && them.blocked < LAPSES_AFTER && goes_before(them, me)
    };
    let Some(them) = now.vehicle_of(other).filter(binds) else {
        return false;
    };
    let nears = |shape: &Capsule, least: f32| {
        Bounds::round(new, least).meets(shape) && {
            let gap = new.gap(shape);
            gap < least && gap < me.envelope.gap(shape) - 1e-4
        }
    };
    let follows = them.is_long() && them.wanted.dot(me.wanted) >= 0.0;
    !me.yields()
        && reservation(now, other).is_some_and(|way| {
            (way.iter().any(|part| nears(part, 0.05))
                || (follows && nears(&other.shape, ELBOW_ROOM)))
                && !stands_on(me, &way)
        })
}

fn stands_on(me: &Vehicle, way: &Reservation) -> bool {
    let bounds = Bounds::round(&me.envelope, 0.0);
    (way.iter()).any(|part| bounds.meets(part) && me.envelope.gap(part) < 0.0)
}

fn reservation(now: &Situation, other: &Neighbour) -> Option<Reservation> {
    let way = now.vehicle_of(other)?.reservation?;
    let portal = other.through.map(|number| now.terrain.portal(number));
    Some(portal.map_or(way, |portal| way.map(|part| part.carried(portal))))
}
