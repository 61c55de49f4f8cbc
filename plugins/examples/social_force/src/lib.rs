//! The social force model of Helbing, Farkas and Vicsek (2000), as a whole movement model.
//!
//! A person relaxes towards their free velocity, and is pushed by each other body and each wall:
//! from afar by a repulsion that falls off exponentially, and in contact by a spring and by sliding
//! friction. The defaults are the paper's.

use outflow_sdk::{BehaviourDefinition, EVACUATION, Intent, Pedestrian, TypeDefinition, Vec2};
use serde::{Deserialize, Serialize};

outflow_sdk::export_behaviours![
    BehaviourDefinition::function("social_force", "Walks by the social force model.", walk)
        .parameter("mass", "Kilograms.")
        .parameter(
            "relaxation",
            "Seconds in which they take up their free velocity."
        )
        .parameter("strength", "Newtons of repulsion at the first touch.")
        .parameter("range", "Metres over which it falls by a factor of e.")
        .parameter("stiffness", "Newtons for each metre that bodies overlap.")
        .parameter(
            "friction",
            "Newtons for each metre of overlap and metre a second of sliding."
        )
        .needs_time_step(0.01)
        .ships(TypeDefinition::new("social_force_walker").collection(
            EVACUATION,
            &[
                "pre_movement",
                "follow_journey",
                "path_creation",
                "follow_signs",
                "social_force"
            ],
        ))
];

/// Ranges at which a repulsion is no longer worth adding.
const FADED: f32 = 12.0;
/// Metres: the largest radius of another body that is looked for.
const WIDEST: f32 = 0.5;

#[derive(Serialize, Deserialize)]
struct Model {
    mass: f32,
    relaxation: f32,
    strength: f32,
    range: f32,
    stiffness: f32,
    friction: f32,
}

impl Default for Model {
    fn default() -> Self {
        Self {
            mass: 80.0,
            relaxation: 0.5,
            strength: 2000.0,
            range: 0.08,
            stiffness: 1.2e5,
            friction: 2.4e5,
        }
    }
}

impl Model {
    /// Newtons from something at an offset, which touches at `contact` metres and moves at `velocity`.
    fn force(&self, me: &Pedestrian, offset: Vec2, contact: f32, velocity: Vec2) -> Vec2 {
        let (away, distance) = (-offset).normalize_and_length();
        let (overlap, along) = ((contact - distance).max(0.0), away.perp());
        let push = self.strength * libm::expf((contact - distance) / self.range)
            + self.stiffness * overlap;
        // In one step, friction can at most end the sliding: more would reverse it and blow up.
        let grip = (self.friction * overlap).min(0.5 * self.mass / me.time_step as f32);
        away * push + along * grip * (velocity - me.velocity).dot(along)
    }

    /// The velocity after one step.
    fn velocity(&self, me: &Pedestrian, wanted: Vec2) -> Vec2 {
        let reach = me.radius + FADED * self.range;
        let from_people = me.others(reach + WIDEST).map(|other| {
            self.force(
                me,
                me.offset_to(other.position),
                me.radius + other.radius,
                other.velocity,
            )
        });
        let from_walls = (me.walls(reach))
            .map(|wall| self.force(me, me.offset_to(wall.nearest), me.radius, Vec2::ZERO));
        let driving = (wanted * me.free_speed - me.velocity) / self.relaxation;
        let acceleration = driving + from_people.chain(from_walls).sum::<Vec2>() / self.mass;
        me.velocity + acceleration * me.time_step as f32
    }
}

fn walk(model: &Model, me: &Pedestrian, intent: &mut Intent) -> bool {
    if model.mass.min(model.relaxation).min(model.range) <= 0.0 {
        intent.fail("`mass`, `relaxation` and `range` must be more than 0");
        return true;
    }
    match me.destination.and_then(|to| me.way_to(to)) {
        Some(way) => intent.move_at(model.velocity(me, way.heading)),
        // Following a path without a way is how the results learn that someone is cut off.
        None => intent.follow_path(),
    }
    intent.decide_again_at(me.time + me.time_step);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bodies_that_overlap_push_and_rub() {
        let mut me = Pedestrian::default();
        me.time_step = 0.01;
        let force = Model::default().force(&me, Vec2::X * 0.39, 0.4, Vec2::Y);
        let push = 2000.0 * 0.125_f32.exp() + 1200.0;
        assert!((force - Vec2::new(-push, 2400.0)).length() < 1.0, "{force}");
    }

    #[test]
    fn someone_alone_relaxes_towards_their_free_speed() {
        let mut me = Pedestrian::default();
        for _ in 0..500 {
            me.time_step = 0.001;
            me.velocity = Model::default().velocity(&me, Vec2::X);
        }
        assert!((me.velocity.x / 1.34 - 0.632).abs() < 0.001);
    }
}
