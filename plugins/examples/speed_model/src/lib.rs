//! The collision-free speed model of Tordeux, Chraibi and Seyfried (2016), as a whole movement model.
//!
//! A person heads along their way, turned by a repulsion that falls off exponentially from each
//! other body and each wall. Their speed is what closes the gap to the nearest body in their path
//! in one time gap. The defaults are those of JuPedSim 1.4.2.

use outflow_sdk::{BehaviourDefinition, EVACUATION, Intent, Pedestrian, TypeDefinition, Vec2};
use serde::{Deserialize, Serialize};

outflow_sdk::export_behaviours![
    BehaviourDefinition::function(
        "speed_model",
        "Walks by the collision-free speed model.",
        walk
    )
    .parameter("time_gap", "Seconds kept to the person ahead.")
    .parameter("strength", "The repulsion from someone who touches them.")
    .parameter("range", "Metres over which it falls by a factor of e.")
    .parameter(
        "wall_strength",
        "The repulsion from a wall that touches them."
    )
    .parameter(
        "wall_range",
        "Metres over which that falls by a factor of e."
    )
    .ships(TypeDefinition::new("speed_model_walker").collection(
        EVACUATION,
        &[
            "pre_movement",
            "follow_journey",
            "path_creation",
            "follow_signs",
            "speed_model"
        ],
    ))
];

/// Ranges at which a repulsion is no longer worth adding.
const FADED: f32 = 12.0;
/// Metres: the largest radius of another body that is looked for.
const WIDEST: f32 = 0.5;

#[derive(Serialize, Deserialize)]
struct Model {
    time_gap: f32,
    strength: f32,
    range: f32,
    wall_strength: f32,
    wall_range: f32,
}

impl Default for Model {
    fn default() -> Self {
        Self {
            time_gap: 1.0,
            strength: 8.0,
            range: 0.1,
            wall_strength: 5.0,
            wall_range: 0.02,
        }
    }
}

impl Model {
    fn velocity(&self, me: &Pedestrian, wanted: Vec2) -> Vec2 {
        let reach = me.radius + WIDEST + (me.free_speed * self.time_gap).max(FADED * self.range);
        let others = Vec::from_iter(
            (me.others(reach)).map(|it| (me.offset_to(it.position), me.radius + it.radius)),
        );
        let repulsion = |offset: Vec2, contact: f32, strength: f32, range: f32| {
            let (towards, distance) = offset.normalize_and_length();
            -towards * strength * libm::expf((contact - distance) / range)
        };
        let from_people = (others.iter())
            .map(|&(offset, contact)| repulsion(offset, contact, self.strength, self.range));
        let from_walls = me.walls(me.radius + FADED * self.wall_range).map(|wall| {
            repulsion(
                me.offset_to(wall.nearest),
                me.radius,
                self.wall_strength,
                self.wall_range,
            )
        });
        let heading = (wanted + from_people.chain(from_walls).sum::<Vec2>()).normalize_or(wanted);

        let is_in_path = |&&(offset, contact): &&(Vec2, f32)| {
            heading.dot(offset) >= 0.0 && heading.perp_dot(offset).abs() <= contact
        };
        let gaps = others
            .iter()
            .filter(is_in_path)
            .map(|(offset, contact)| offset.length() - contact);
        heading * (gaps.fold(f32::INFINITY, f32::min) / self.time_gap).clamp(0.0, me.free_speed)
    }
}

fn walk(model: &Model, me: &Pedestrian, intent: &mut Intent) -> bool {
    if model.time_gap.min(model.range).min(model.wall_range) <= 0.0 {
        intent.fail("`time_gap`, `range` and `wall_range` must be more than 0");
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
    use outflow_sdk::{DVec2, Neighbour, Surroundings};

    fn behind(x: f64, y: f64) -> Vec2 {
        let (mut world, mut other) = (Surroundings::default(), Neighbour::default());
        (other.position, other.radius) = (DVec2::new(x, y), 0.2);
        world.neighbours.push(other);
        Model::default().velocity(&Pedestrian::new(&world), Vec2::X)
    }

    #[test]
    fn the_gap_ahead_is_closed_in_one_time_gap() {
        assert!((behind(1.2, 0.0) - Vec2::X * 0.8).length() < 1e-5);
        assert_eq!(behind(3.0, 0.0), Vec2::X * 1.34);
    }

    #[test]
    fn someone_alongside_turns_them_and_does_not_slow_them() {
        let velocity = behind(0.0, 0.7);
        assert!((velocity.length() - 1.34).abs() < 1e-5);
        assert!((velocity.y / velocity.x + 8.0 * (-3.0_f32).exp()).abs() < 1e-4);
    }
}
