//! A wedge of straight ways that all lead to one point.

use glam::{DVec2, Vec2};
use outflow_building::geometry::{Segment, distance};

/// The ways that pass through a window in a triangle's side and go straight on to an apex.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Funnel {
    /// A corner, a goal, or a point so far behind an exit that the ways to it are parallel.
    pub apex: DVec2,
    /// Metres from the apex to the destination; negative behind an exit.
    pub beyond: f64,
    /// Its ends, anticlockwise about the apex. Both are the apex if that is in the triangle.
    pub window: Segment,
    /// The unit vector along which the way leaves the apex.
    pub onward: Vec2,
    /// Which of its field's [`Ending`](crate::funnel_field::Ending)s the way has.
    pub ending: u32,
}

/// Metres added at each corner, so that of two equal ways the straight one is taken.
pub(crate) const CORNER_COST: f64 = 1e-4;

/// Metres within which two corners are one. The ends of a passage differ by rounding between the
/// meshes on its two sides, and the direction from one to the other may lead into the wall.
const SAME_CORNER: f64 = 0.003;

impl Funnel {
    /// The ways that end at a point.
    pub fn at(apex: DVec2) -> Self {
        Self {
            apex,
            beyond: 0.0,
            window: Segment::new(apex, apex),
            onward: Vec2::ZERO,
            ending: 0,
        }
    }

    /// The ways that bend at a point of the triangle and go on by this funnel.
    pub fn bending_at(&self, apex: DVec2) -> Self {
        let (next, onward) = self.corner(apex);
        Self {
            apex,
            beyond: self.distance(apex) + CORNER_COST,
            window: Segment::new(apex, apex),
            onward: if next.distance(apex) < SAME_CORNER {
                onward
            } else {
                (next - apex).normalize().as_vec2()
            },
            ..*self
        }
    }

    /// The end of the window that hides the apex from `point`, if one does.
    #[inline]
    pub fn bend(&self, point: DVec2) -> Option<DVec2> {
        match self.hidden(point) {
            [true, _] => Some(self.window.a),
            [_, true] => Some(self.window.b),
            _ => None,
        }
    }

    /// Whether `point` lies beyond each of its edges.
    #[inline]
    pub fn hidden(&self, point: DVec2) -> [bool; 2] {
        let [a, b, point] = [self.window.a, self.window.b, point].map(|at| at - self.apex);
        // Ways along the funnel's very edge count as straight, whatever the rounding. Each edge has
        // a slack of its own: by a long one's, a short one would hide nothing that `clip` cuts off.
        let slack = |edge: DVec2| 1e-7 * (edge.x.abs() + edge.y.abs());
        [a.perp_dot(point) < -slack(a), b.perp_dot(point) > slack(b)]
    }

    /// Metres to the destination from a point that sees the apex.
    #[inline]
    pub fn straight(&self, point: DVec2) -> f64 {
        distance(self.apex, point) + self.beyond
    }

    /// Metres to the destination from any point of the triangle.
    #[inline]
    pub fn distance(&self, point: DVec2) -> f64 {
        match self.bend(point) {
            Some(bend) => distance(point, bend) + self.straight(bend),
            None => self.straight(point),
        }
    }

    /// The next corner on the way from `point`, and the direction that the way takes there.
    #[inline]
    pub fn corner(&self, point: DVec2) -> (DVec2, Vec2) {
        let towards_apex = |from: DVec2| match self.apex - from {
            ahead if ahead.length_squared() < SAME_CORNER * SAME_CORNER => self.onward,
            ahead => ahead.as_vec2().normalize(),
        };
        match self.bend(point) {
            Some(bend) => (bend, towards_apex(bend)),
            None => (self.apex, self.onward),
        }
    }

    /// The part of `side` that the funnel covers.
    #[inline]
    pub fn clip(&self, side: Segment) -> Option<Segment> {
        side.left_of(self.apex, self.window.a - self.apex)?
            .left_of(self.apex, self.apex - self.window.b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_that_ends_a_hair_from_the_apex_hides_what_it_clips() {
        let window = Segment::new(DVec2::new(-1e-6, 1.0), DVec2::new(-1e-6, 2.5e-7));
        let funnel = Funnel {
            window,
            ..Funnel::at(DVec2::ZERO)
        };
        let [seen, hidden] = [0.55, 0.45].map(|y| DVec2::new(-2.0, y));
        assert!(funnel.clip(Segment::new(seen, hidden)).unwrap().length() < 0.06);
        assert_eq!(funnel.bend(seen), None);
        assert_eq!(funnel.bend(hidden), Some(window.b));
    }
}
