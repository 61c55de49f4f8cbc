//! A group on its way somewhere.

use super::{Boids, LOOK_AHEAD, Mates, explained};
use crate::crowd::{ROOM_TO_PASS, has_width, is_in_crowd, is_on_another_leg};
use outflow_sdk::{BehaviourDefinition, Intent, Member, Pedestrian, Way};

pub(crate) fn definition() -> BehaviourDefinition {
    explained(BehaviourDefinition::function(
        "group_boids",
        "Keeps a walking group together at the pace of its slowest member.",
        flock,
    ))
}

/// The tangent of the widest angle by which someone strays from their way.
const STRAY: f32 = 0.6;
/// The leads over the last member, in metres, between which someone slows to a share of the pace.
const LEAD: [f32; 2] = [0.6, 2.4];
const DAWDLE: f32 = 0.3;
/// Metres more that a group needs for each member over four.
const DEPTH_A_MEMBER: f32 = 0.2;
/// In a crowd, the lead at which someone only shuffles on, in metres, and at what speed. They do
/// so where it is some metres wide, and never within a stride of a door or a corner.
const LEAD_IN_QUEUE: f32 = 0.35;
const SHUFFLE: f32 = 0.07;
const OPEN_QUEUE: f32 = 3.0;
const DOORWAY: f32 = 0.7;

/// What someone makes of the others of their group.
struct Flock {
    mates: Mates,
    /// The free speed of the slowest who is not well ahead, and the metres to the last.
    pace: f32,
    lead: f32,
}

fn survey(boids: &Boids, me: &Pedestrian, way: &Way) -> Flock {
    let mut flock = Flock {
        mates: Mates::default(),
        pace: me.speed,
        lead: 0.0,
    };
    let is_along = |member: &Member| {
        member.destination.is_some() && member.exit == way.exit && !is_on_another_leg(me, member)
    };
    for member in me.members().filter(is_along) {
        let Some(behind) = member.behind.filter(|behind| behind.abs() <= boids.range.0) else {
            continue;
        };
        if behind > -LEAD[0] && !member.has_arrived {
            (flock.pace, flock.lead) = (flock.pace.min(member.speed), flock.lead.max(behind));
        }
        if member.in_sight {
            let offset = me.offset_to(member.position);
            boids.notice(&mut flock.mates, way.heading, offset, member.velocity);
        }
    }
    flock
}

fn flock(boids: &Boids, me: &Pedestrian, intent: &mut Intent) -> bool {
    let destination = me.destination.filter(|_| me.motion.follows_path());
    let Some(way) = destination.and_then(|destination| me.way_to(destination)) else {
        return false;
    };
    let flock = survey(boids, me, &way);
    let velocity = boids.velocity(me, &flock.mates, way.heading * flock.pace);
    let speed = velocity.dot(way.heading).max(flock.pace);
    intent.set_pace(held_back(me, &way, &flock, speed));

    let sideways = way.heading.perp().dot(velocity) / flock.pace;
    let direction = way.heading + way.heading.perp() * sideways.clamp(-STRAY, STRAY);
    let is_free = || {
        me.clearance(direction, LOOK_AHEAD) >= LOOK_AHEAD
            && me
                .neighbours(LOOK_AHEAD)
                .nth(me.group_size as usize)
                .is_none()
    };
    if flock.mates.weight > 0.0 && way.straight > LOOK_AHEAD && is_free() {
        intent.veer(direction);
    } else {
        intent.follow_path();
    }
    true
}

/// Centring along the way, which also holds round corners and in a queue: whoever is ahead slows
/// down. Where the others could not come alongside, that would only hold everyone up.
fn held_back(me: &Pedestrian, way: &Way, flock: &Flock, speed: f32) -> f32 {
    let lead = flock.lead - DEPTH_A_MEMBER * me.group_size.saturating_sub(4) as f32;
    if lead <= LEAD_IN_QUEUE {
        speed
    } else if is_in_crowd(me) {
        let lets_pass = way.straight > DOORWAY && has_width(me, way.heading, 0.0, OPEN_QUEUE);
        if lets_pass { SHUFFLE } else { speed }
    } else if has_width(me, way.heading, 0.0, ROOM_TO_PASS) {
        speed * (1.0 - (lead - LEAD[0]) / (LEAD[1] - LEAD[0])).clamp(DAWDLE, 1.0)
    } else {
        speed
    }
}
