//! Keeping right. A rigid body needs metres to move over, so it starts when it sees another coming.

use super::{Situation, rider::Rider, shape::Capsule, survey::Company};
use glam::Vec2;

/// Metres within which a body notices one that comes the other way.
const FORESIGHT: f32 = 12.0;
/// Seconds for which it keeps right after that.
const WARY_FOR: f32 = 3.0;
/// Metres from its centre within which a wall on the right marks a lane.
pub(super) const LANE_REACH: f32 = 3.0;
/// Metres of that wall, ahead and behind, that are looked at, so that a doorway is no lane.
const STRETCH: f32 = 1.2;
/// The least and the most metres that it leaves to the wall: a quarter of what two bodies leave.
const MARGIN: [f32; 2] = [0.04, 0.16];
/// Metres that it leaves to the middle of a wide corridor.
const MIDDLE: f32 = 0.4;

/// Whether another rider is on its way to meet this one.
pub(super) fn is_met(rider: &Rider, company: Company) -> bool {
    let comes = |them: &Rider| {
        let offset = them.pose.at - rider.pose.at;
        let overlap = rider.size.half_length() + them.size.half_length();
        them.stream != rider.stream
            && them.onward != Vec2::ZERO
            && them.onward.dot(rider.onward) < 0.3
            && offset.dot(rider.onward) > -overlap
            && offset.dot(them.onward) < overlap
            && them.priority.nearest_yet.min(rider.priority.nearest_yet) > offset.length() / 2.0
    };
    rider.onward != Vec2::ZERO && company.riders_near(rider.pose, FORESIGHT).any(comes)
}

/// Runs the clock for which a rider keeps right. In the open it simply goes round.
pub(super) fn stay_wary(rider: &mut Rider, situation: &Situation, is_met: bool) {
    let room = |facing| room_on_right(&situation.survey.walls.solid, rider.pose.at, facing);
    rider.wary = match is_met && room(rider.onward).max(room(-rider.onward)) < LANE_REACH {
        true => WARY_FOR,
        false => (rider.wary - situation.time_step).max(0.0),
    };
}

/// Metres that a body at `at`, bound along `onward`, has to move right to be in its lane: by the
/// wall or clear of the middle, whichever comes first.
pub(super) fn out_of_lane(walls: &[Capsule], at: Vec2, onward: Vec2, radius: f32) -> f32 {
    let [right, left] = [onward, -onward].map(|facing| room_on_right(walls, at, facing));
    if right == LANE_REACH {
        return 0.0;
    }
    let margin = ((right + left) / 4.0 - radius).clamp(MARGIN[0], MARGIN[1]);
    let to_clear_the_middle = (right - left) / 2.0 + radius + MIDDLE;
    (right - radius - margin).min(to_clear_the_middle).max(0.0)
}

/// Metres from `at` to the nearest wall on the right, or [`LANE_REACH`].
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
    rooms.fold(LANE_REACH, f32::min)
}
