//! Keeping right. A vehicle needs metres to move over, so it starts when it sees another coming.

use super::{
    norm::Norm, parameters::lane::*, situation::Situation, traffic::Traffic, vehicle::Vehicle,
};
use crate::model::Capsule;
use glam::Vec2;

/// Whether any two are on their ways to different places, without which none is met.
pub(super) fn has_streams(vehicles: &[Vehicle]) -> bool {
    let under_way = (vehicles.iter()).filter(|it| !it.is_gone && it.orders.onward != Vec2::ZERO);
    let mut streams = under_way.map(|it| it.orders.stream);
    (streams.next()).is_some_and(|first| streams.any(|stream| stream != first))
}

/// Whether another vehicle is on its way to meet this one.
pub(super) fn is_met(me: &Vehicle, traffic: Traffic) -> bool {
    let onward = me.orders.onward;
    let comes = |them: &Vehicle| {
        let offset = them.pose.at - me.pose.at;
        let overlap = me.size.half_length() + them.size.half_length();
        them.orders.stream != me.orders.stream
            && them.orders.onward != Vec2::ZERO
            && them.orders.onward.dot(onward) < 0.3
            && offset.dot(onward) > -overlap
            && offset.dot(them.orders.onward) < overlap
            && them.priority.nearest_yet.min(me.priority.nearest_yet) > offset.norm() / 2.0
    };
    onward != Vec2::ZERO && traffic.vehicles_near(me.pose, FORESIGHT).any(comes)
}

/// Runs the clock for which a vehicle keeps right. In the open it simply goes round.
pub(super) fn run_clock(me: &mut Vehicle, now: &Situation, is_met: bool) {
    let room = |side: f32| room_on_right(&now.walls.solid, me.pose.at, me.orders.onward * side);
    me.keep_right = match is_met && room(1.0).max(room(-1.0)) < REACH {
        true => KEEP_RIGHT_FOR,
        false => (me.keep_right - now.time_step).max(0.0),
    };
}

/// Metres that a body at `at`, bound along `onward`, has to move right to be in its lane: by the
/// wall or clear of the middle, whichever comes first.
pub(super) fn out_of_lane(walls: &[Capsule], at: Vec2, onward: Vec2, radius: f32) -> f32 {
    let [right, left] = [onward, -onward].map(|facing| room_on_right(walls, at, facing));
    if right == REACH {
        return 0.0;
    }
    let margin = ((right + left) / 4.0 - radius).clamp(MARGIN[0], MARGIN[1]);
    let to_clear_the_middle = (right - left) / 2.0 + radius + MIDDLE;
    (right - radius - margin).min(to_clear_the_middle).max(0.0)
}

/// Metres from `at` to the nearest wall on the right, or [`REACH`].
pub(super) fn room_on_right(walls: &[Capsule], at: Vec2, facing: Vec2) -> f32 {
    let seen = |point: Vec2| Vec2::new(facing.dot(point - at), -facing.perp_dot(point - at));
    let rooms = walls.iter().filter_map(|wall| {
        let (a, b) = (seen(wall.a), seen(wall.b));
        let (back, front) = if a.x < b.x { (a, b) } else { (b, a) };
        if front.x < -STRETCH || back.x > STRETCH {
            return None;
        }
        let slope = (front.y - back.y) / (front.x - back.x).max(1e-6);
        let from = back.y + slope * (-STRETCH - back.x).max(0.0);
        let to = front.y - slope * (front.x - STRETCH).max(0.0);
        (from.max(to) > 0.0).then_some(from.min(to))
    });
    rooms.fold(REACH, f32::min)
}
