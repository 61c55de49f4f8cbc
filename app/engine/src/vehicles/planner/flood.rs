//! Tells when bodies have shut a vehicle's way, which a search finds out only by spending all its effort.
//!
//! A body can go nowhere that the disc at its centre cannot. So the ground that a slightly smaller
//! disc reaches is flooded on a grid, a row at a time, and searched for the target.

use crate::{
    model::{Capsule, Pose},
    vehicles::boxes::Bounds,
};
use glam::{UVec2, Vec2};

/// Metres of a cell. Any way passes within half of that of a chain of grid points.
const CELL: f32 = 0.1;
/// A bit for each point, from west to east.
type Row = u128;
const SIDE: usize = Row::BITS as usize;
const MIDDLE: usize = SIDE / 2;

/// The points of a square round a body.
pub(super) struct Flood {
    corner: Vec2,
    blocked: [Row; SIDE],
    /// Those from which the body may get on to ground that is not on the grid.
    outlets: [Row; SIDE],
}

impl Flood {
    pub fn new(pose: Pose) -> Self {
        let mut outlets = [1 | 1 << (SIDE - 1); SIDE];
        (outlets[0], outlets[SIDE - 1]) = (Row::MAX, Row::MAX);
        Self {
            corner: pose.at - CELL * MIDDLE as f32,
            blocked: [0; SIDE],
            outlets,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds(self.corner, self.corner + CELL * SIDE as f32)
    }

    /// Takes in ground that the centre cannot enter.
    pub fn block(&mut self, ground: Capsule) {
        mark(&mut self.blocked, self.corner, ground.grown(-CELL / 2.0));
    }

    /// Takes in ground from which the centre may leave the sheet.
    pub fn add_outlet(&mut self, ground: Capsule) {
        mark(&mut self.outlets, self.corner, ground.grown(CELL));
    }

    /// Whether the centre may get to where at most `enough` metres are left, or to an outlet with at
    /// most `at_outlet`. `to_go` changes by no more than the metres that one goes.
    pub fn reaches(
        &self,
        mut to_go: impl FnMut(Vec2) -> Option<f32>,
        enough: f32,
        at_outlet: f32,
    ) -> bool {
        let mut has_within = |row: usize, mut points: Row, most: f32| {
            while points != 0 {
                let column = points.trailing_zeros();
                let point = self.corner + Vec2::new(column as f32, row as f32) * CELL;
                let excess = to_go(point).map_or(0.0, |metres| metres - most - CELL);
                if excess < 0.0 {
                    return true;
                }
                let too_far = (points >> column)
                    .trailing_ones()
                    .min(1 + (excess / CELL) as u32);
                points &= Row::MAX.checked_shl(column + too_far).unwrap_or(0);
            }
            false
        };
        (self.reached().into_iter().enumerate()).any(|(row, points)| {
            has_within(row, points, enough)
                || has_within(row, points & self.outlets[row], at_outlet)
        })
    }

    fn reached(&self) -> [Row; SIDE] {
        let widened = |points: Row| points | points << 1 | points >> 1;
        let mut reached = [0; SIDE];
        reached[MIDDLE] = 1 << MIDDLE;
        loop {
            let before = reached;
            for row in (0..SIDE).chain((0..SIDE).rev()) {
                let beside = reached[row.saturating_sub(1)..SIDE.min(row + 2)].iter();
                let mut new = beside.fold(0, |all, points| all | points);
                while new != 0 {
                    new = widened(new) & !self.blocked[row] & !reached[row];
                    reached[row] |= new;
                }
            }
            if reached == before {
                return reached;
            }
        }
    }
}

/// Sets the points that lie within a shape.
fn mark(rows: &mut [Row; SIDE], corner: Vec2, shape: Capsule) {
    let Bounds(low, high) = Bounds::round(&shape, 0.0);
    let [low, high] = [low, high].map(|at| ((at - corner) / CELL + 1.0).as_uvec2());
    let high = high.min(UVec2::splat(SIDE as u32));
    let squared = shape.radius.max(0.0).powi(2);
    for row in low.y..high.y {
        let is_within = |&column: &u32| {
            let point = corner + UVec2::new(column, row).as_vec2() * CELL;
            shape.nearest(point).distance_squared(point) < squared
        };
        // A capsule is convex.
        if let Some(first) = (low.x..high.x).find(is_within) {
            let last = (first..high.x).rfind(is_within).unwrap_or(first);
            rows[row as usize] |= Row::MAX << first & Row::MAX >> (Row::BITS - 1 - last);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a disc of 0.5 m gets 5 m along a corridor past a body that leaves it `gap` metres.
    fn gets_by(gap: f32, angle: f32, shift: f32, has_outlet: bool) -> bool {
        let along = Vec2::from_angle(angle);
        let at = |x: f32, y: f32| along.rotate(Vec2::new(x, y));
        let mut flood = Flood::new(Pose::new(0, at(shift, 1.0 + shift), along));
        for y in [0.0, 2.6] {
            flood.block(Capsule::new(at(-20.0, y), at(20.0, y), 0.5));
        }
        flood.block(Capsule::new(at(2.0, gap + 0.5), at(3.2, gap + 0.5), 1.0));
        flood.block(Capsule::disc(at(2.6, 2.6), 1.0));
        if has_outlet {
            flood.add_outlet(Capsule::line([at(-1.0, 0.0), at(-1.0, 2.6)]));
        }
        flood.reaches(|point| Some(10.0 - point.dot(along)), 5.0, 12.0)
    }

    #[test]
    fn a_gap_that_the_body_fits_is_never_taken_for_shut_however_the_grid_lies() {
        for case in 0..100 {
            let (angle, shift) = (case as f32 * 0.0785, case as f32 * 0.001);
            assert!(gets_by(1.001, angle, shift, false), "{case}");
            assert!(!gets_by(0.75, angle, shift, false), "{case}");
            assert!(gets_by(0.75, angle, shift, true), "{case}");
        }
    }
}
