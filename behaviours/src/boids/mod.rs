//! Reynolds' boids (1987): urges that share one budget of acceleration.

pub(crate) mod flock;
pub(crate) mod group;
mod steer_to_avoid;

use crate::parameter::{Amount, Positive};
use outflow_sdk::{BehaviourDefinition, Pedestrian, Vec2};
use serde::{Deserialize, Serialize};
use steer_to_avoid::steer_to_avoid;

/// Seconds for which an acceleration holds: until the next decision.
const PERIOD: f32 = 0.5;
/// Metres ahead within which a wall or a corner needs attention.
const LOOK_AHEAD: f32 = 2.0;

fn explained(definition: BehaviourDefinition) -> BehaviourDefinition {
    definition
        .parameter("range", "Metres within which flockmates count.")
        .parameter("exponent", "Flockmates count by 1/r to this power.")
        .parameter("ahead", "How much more one straight ahead counts.")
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

#[derive(Deserialize, Serialize)]
struct Boids {
    range: Amount,
    exponent: u8,
    ahead: Amount,
    separation: Positive,
    matching: Amount,
    centring: Amount,
    acceleration: Positive,
}

impl Default for Boids {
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

/// What someone makes of their flockmates in sight.
#[derive(Default)]
struct Mates {
    /// Weighted sums, and the sum of the weights.
    offset: Vec2,
    velocity: Vec2,
    weight: f32,
    /// Away from those who are too near; of length 1 for one who is on top of them.
    crowding: Vec2,
}

impl Boids {
    /// Adds a flockmate at an offset from someone who faces along `heading`.
    fn notice(&self, mates: &mut Mates, heading: Vec2, offset: Vec2, velocity: Vec2) {
        let (direction, distance) = offset.normalize_and_length();
        if distance <= self.range.0 {
            let fall_off = (0..self.exponent).fold(1.0, |power, _| power * distance.max(0.1));
            let weight =
                (1.0 + self.ahead.0 * direction.dot(heading).max(0.0)) / fall_off.clamp(1e-9, 1e9);
            mates.offset += direction * distance * weight;
            mates.velocity += velocity * weight;
            mates.weight += weight;
            mates.crowding -= direction * (1.0 - distance / self.separation.0).max(0.0);
        }
    }

    /// The velocity until the next decision, for someone who would `migrate` at another if alone.
    fn velocity(&self, me: &Pedestrian, mates: &Mates, migrate: Vec2) -> Vec2 {
        let towards = |velocity: Vec2| (velocity - me.velocity) / PERIOD;
        let avoid =
            steer_to_avoid(me, me.velocity, LOOK_AHEAD).map(|way| towards(way * migrate.length()));
        let mean = |sum: Vec2| (mates.weight > 0.0).then(|| sum / mates.weight);
        // Most urgent first.
        let urges = [
            avoid,
            Some(mates.crowding * self.acceleration.0),
            Some(towards(migrate))
                .filter(|_| avoid.is_none() || me.clearance(migrate, LOOK_AHEAD) >= LOOK_AHEAD),
            mean(mates.velocity).map(|theirs| (theirs - me.velocity) * self.matching.0),
            mean(mates.offset).map(|centre| centre * self.centring.0),
        ];
        me.velocity + allocate(&urges.map(Option::unwrap_or_default), self.acceleration.0) * PERIOD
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_urgent_urge_is_met_in_full_and_the_next_gets_what_is_left() {
        let urges = [Vec2::X * 2.0, Vec2::Y * 5.0, Vec2::NEG_X * 9.0];
        assert_eq!(allocate(&urges, 3.0), Vec2::new(2.0, 1.0));
    }

    #[test]
    fn flockmates_count_by_the_inverse_square_and_double_straight_ahead() {
        let weight = |x: f32| {
            let mut mates = Mates::default();
            Boids::default().notice(&mut mates, Vec2::X, Vec2::X * x, Vec2::ZERO);
            mates.weight
        };
        assert_eq!([-1.0, -2.0, 2.0].map(weight), [1.0, 0.25, 0.5]);
    }
}
