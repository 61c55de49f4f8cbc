//! Reynolds' boids (1987) for a group on its way somewhere.

use crate::{
    crowd::{ROOM_TO_PASS, has_width, is_in_crowd, is_on_another_leg},
    parameter::{Amount, Positive},
};
use outflow_sdk::{BehaviourDefinition, Intent, Member, Pedestrian, Vec2, Way};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::function(
        "group_boids",
        "Keeps a walking group together at the pace of its slowest member.",
        flock,
    )
    .parameter("range", "Metres within which members count.")
    .parameter("exponent", "Members count by 1/r to this power.")
    .parameter("ahead", "How much more a member straight ahead counts.")
    .parameter(
        "separation",
        "Metres between centres below which they move apart.",
    )
    .parameter("matching", "The pull towards the others' velocity, in 1/s.")
    .parameter("centring", "The pull towards the others' centre, in 1/s².")
    .parameter(
        "acceleration",
        "What the urges share, in order of priority, in m/s².",
    )
}

/// Seconds for which an acceleration holds: until the next decision.
const PERIOD: f32 = 0.5;
/// Metres ahead within which a wall or a corner needs attention.
const LOOK_AHEAD: f32 = 2.0;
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

#[derive(Deserialize, Serialize)]
struct GroupBoids {
    range: Amount,
    exponent: u8,
    ahead: Amount,
    separation: Positive,
    matching: Amount,
    centring: Amount,
    acceleration: Positive,
}

impl Default for GroupBoids {
    fn default() -> Self {
        Self {
            range: Amount(5.0),
            exponent: 2,
            ahead: Amount(1.0),
            separation: Positive(0.7),
            matching: Amount(0.5),
            centring: Amount(0.5),
            acceleration: Positive(3.0),
        }
    }
}

/// What someone makes of the others of their group.
#[derive(Default)]
struct Flock {
    /// Weighted sums over those in sight, and the sum of the weights.
    offset: Vec2,
    velocity: Vec2,
    weight: f32,
    /// Away from those who are too near; of length 1 for one who is on top of them.
    crowding: Vec2,
    /// The free speed of the slowest who is not well ahead, and the metres to the last.
    pace: f32,
    lead: f32,
}

impl GroupBoids {
    fn survey(&self, me: &Pedestrian, way: &Way) -> Flock {
        let mut flock = Flock {
            pace: me.speed,
            ..Flock::default()
        };
        let is_along = |member: &Member| {
            member.destination.is_some()
                && member.exit == way.exit
                && !is_on_another_leg(me, member)
        };
        for member in me.members().filter(is_along) {
            let Some(behind) = member.behind.filter(|behind| behind.abs() <= self.range.0) else {
                continue;
            };
            if behind > -LEAD[0] {
                (flock.pace, flock.lead) = (flock.pace.min(member.speed), flock.lead.max(behind));
            }
            let (direction, distance) = me.offset_to(member.position).normalize_and_length();
            if member.in_sight && distance <= self.range.0 {
                let fall_off = (0..self.exponent).fold(1.0, |power, _| power * distance.max(0.1));
                let weight = (1.0 + self.ahead.0 * direction.dot(way.heading).max(0.0))
                    / fall_off.clamp(1e-9, 1e9);
                flock.offset += direction * distance * weight;
                flock.velocity += member.velocity * weight;
                flock.weight += weight;
                flock.crowding -= direction * (1.0 - distance / self.separation.0).max(0.0);
            }
        }
        flock
    }

    /// The accelerations that they would like, most urgent first.
    fn urges(&self, me: &Pedestrian, way: &Way, flock: &Flock) -> [Vec2; 5] {
        let migrate = (way.heading * flock.pace - me.velocity) / PERIOD;
        // The way passes the nearest obstacle's edge by a body's width, so it is where to steer.
        let hits_wall =
            me.velocity != Vec2::ZERO && me.clearance(me.velocity, LOOK_AHEAD) < LOOK_AHEAD;
        let (avoid, migrate) = if hits_wall {
            (migrate, Vec2::ZERO)
        } else {
            (Vec2::ZERO, migrate)
        };
        let mean = |sum: Vec2, without| {
            if flock.weight > 0.0 {
                sum / flock.weight
            } else {
                without
            }
        };
        [
            avoid,
            flock.crowding * self.acceleration.0,
            migrate,
            (mean(flock.velocity, me.velocity) - me.velocity) * self.matching.0,
            mean(flock.offset, Vec2::ZERO) * self.centring.0,
        ]
    }
}

/// Prioritised acceleration allocation: each urge takes what it needs of what those before it
/// have left. Opposed urges therefore cannot average out into walking at a wall.
fn allocate(urges: &[Vec2], mut budget: f32) -> Vec2 {
    let grant = |urge: &Vec2| {
        let granted = urge.clamp_length_max(budget);
        budget = (budget - granted.length()).max(0.0);
        granted
    };
    urges.iter().map(grant).sum()
}

fn flock(boids: &GroupBoids, me: &Pedestrian, intent: &mut Intent) -> bool {
    let destination = me.destination.filter(|_| me.motion.follows_path());
    let Some(way) = destination.and_then(|destination| me.way_to(destination)) else {
        return false;
    };
    let flock = boids.survey(me, &way);
    let velocity =
        me.velocity + allocate(&boids.urges(me, &way, &flock), boids.acceleration.0) * PERIOD;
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
    if flock.weight > 0.0 && way.straight > LOOK_AHEAD && is_free() {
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

#[cfg(test)]
mod tests {
    use super::*;
    use outflow_sdk::{DVec2, Destination, Surroundings};

    #[test]
    fn an_urgent_urge_is_met_in_full_and_the_next_gets_what_is_left() {
        let urges = [Vec2::X * 2.0, Vec2::Y * 5.0, Vec2::NEG_X * 9.0];
        assert_eq!(allocate(&urges, 3.0), Vec2::new(2.0, 1.0));
    }

    #[test]
    fn members_count_by_the_inverse_square_and_double_straight_ahead() {
        let weight = |x: f64| {
            let (mut world, mut member, mut way) =
                (Surroundings::default(), Member::default(), Way::default());
            (member.position, member.behind, member.in_sight) = (DVec2::X * x, Some(0.0), true);
            (member.destination, way.heading) = (Some(Destination::NearestExit), Vec2::X);
            world.members.push(member);
            GroupBoids::default()
                .survey(&Pedestrian::new(&world), &way)
                .weight
        };
        assert_eq!([-1.0, -2.0, 2.0].map(weight), [1.0, 0.25, 0.5]);
    }
}
