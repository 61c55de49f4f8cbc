//! Reynolds' steer-to-avoid: only an obstacle straight ahead counts, and the aim is a body's length
//! beyond the edge of its silhouette that is nearest to the point of impact.

use outflow_sdk::{Pedestrian, Vec2, Wall};

/// How many times as far as they look ahead people look for the edges of what is in their way.
const EDGES_WITHIN: f32 = 3.0;
/// The tangent of the angle by which a line of sight passes an edge, and metres for rounding.
const GRAZING: f32 = 0.02;
const ROUNDING: f32 = 0.01;

/// The direction to take, if going on along `course` would hit a wall within `metres`.
pub(super) fn steer_to_avoid(me: &Pedestrian, course: Vec2, metres: f32) -> Option<Vec2> {
    let ahead = course.try_normalize()?;
    let impact = ahead * Some(me.clearance(ahead, metres)).filter(|&free| free < metres)?;
    let (body, reach) = (2.0 * me.radius, EDGES_WITHIN * metres);
    let beyond = |corner: Vec2| {
        let (towards, distance) = corner.normalize_and_length();
        let aside = towards.perp() * ahead.perp_dot(corner).signum();
        let free = |side: f32| me.clearance(towards + aside * side * GRAZING, distance + body);
        // At an edge the near side is the obstacle, and the far side is open.
        let is_edge =
            distance <= reach && free(1.0) >= distance + body && free(-1.0) < distance + body;
        let aim = corner + aside * body;
        let is_open = || me.clearance(aim, aim.length()) >= aim.length() - ROUNDING;
        (is_edge && ahead.dot(corner) > 0.0 && is_open()).then_some((corner.distance(impact), aim))
    };
    let ends = |wall: &Wall| [wall.from, wall.to].map(|end| me.offset_to(end));
    let edges = me
        .walls(reach)
        .flat_map(|wall| ends(&wall))
        .filter_map(beyond);
    if let Some((_, aim)) = edges.min_by(|a, b| a.0.total_cmp(&b.0)) {
        return aim.try_normalize();
    }
    // The walls of a room have no silhouette from inside it: turn as little as gives a free way.
    let turns = (1..=12).flat_map(|step| [step, -step]);
    let mut ways =
        turns.map(|step| Vec2::from_angle((15.0 * step as f32).to_radians()).rotate(ahead));
    Some(
        ways.find(|&way| me.clearance(way, metres) >= metres)
            .unwrap_or(-ahead),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use outflow_sdk::{DVec2, Senses};

    /// A wall at x = 1.5, between two values of y.
    struct Screen(f32, f32);

    impl Senses for Screen {
        fn wall(&self, _: u32, index: u32, _: f32) -> Option<Wall> {
            let mut wall = Wall::default();
            [wall.from, wall.to] = [self.0, self.1].map(|y| DVec2::new(1.5, y.into()));
            (index == 0).then_some(wall)
        }

        fn clearance(&self, _: u32, direction: Vec2, most: f32) -> f32 {
            let met = direction * 1.5 / direction.x;
            let hits = direction.x > 0.0 && (self.0..=self.1).contains(&met.y);
            if hits { met.length().min(most) } else { most }
        }
    }

    fn way_past(screen: Screen) -> Option<Vec2> {
        steer_to_avoid(&Pedestrian::new(&screen), Vec2::X, 2.0)
    }

    #[test]
    fn the_aim_is_a_body_beyond_the_edge_that_is_nearer_to_the_impact() {
        for (screen, edge) in [(Screen(-2.0, 0.5), 0.5), (Screen(-0.3, 0.5), -0.3)] {
            let (way, edge) = (way_past(screen).unwrap(), Vec2::new(1.5, edge));
            let beyond = edge.length() * edge.angle_to(way).tan();
            assert!((beyond - 0.4 * edge.y.signum()).abs() < 1e-3, "{beyond}");
        }
    }

    #[test]
    fn what_is_not_straight_ahead_does_not_count() {
        assert_eq!(way_past(Screen(0.1, 3.0)), None);
    }

    #[test]
    fn a_wall_without_an_edge_is_turned_along() {
        let way = way_past(Screen(-50.0, 50.0)).unwrap();
        assert!((way.to_angle().to_degrees() - 45.0).abs() < 0.1);
    }
}
