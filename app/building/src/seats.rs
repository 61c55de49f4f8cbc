//! Blocks of seat rows, as obstacles and as places to start in.

use crate::{
    Plan,
    geometry::{Segment, coord, point},
};
use geo::{Orient, Polygon, orient::Direction};
use glam::DVec2;

/// Metres that a row of seats is deep when they are tipped up, and at least.
const DEPTH: [f64; 2] = [0.4, 0.15];
/// Metres that are left to walk in before a row, at least.
const CLEARWAY: f64 = 0.45;
/// Metres along a row that a seat takes at least.
const NARROWEST_SEAT: f64 = 0.41;

/// Rows of seats that fill an area.
#[derive(Clone, Debug)]
pub struct SeatBlock {
    /// In plan, with the way before the first row.
    pub area: Polygon,
    /// How many rows share its depth.
    pub rows: usize,
    /// How many seats share the length of each.
    pub per_row: usize,
    /// A direction. The rows lie along the side of the area that faces most nearly that way.
    pub facing: DVec2,
}

/// Where someone stands up from a seat.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    /// The floor's index.
    pub floor: usize,
    /// In plan.
    pub at: DVec2,
}

impl Plan {
    /// Adds the rows of a block to a floor's obstacles, and its seats to the plan's.
    /// An error gives the field at fault and the end of a sentence about the block.
    pub fn add_seats(
        &mut self,
        floor: usize,
        block: &SeatBlock,
    ) -> Result<(), (&'static str, String)> {
        let area = block.area.orient(Direction::Default);
        let sides = Vec::from_iter(Segment::along(area.exterior()));
        let outward = sides.iter().map(|side| -side.direction().perp());
        let ahead = (outward.max_by(|a, b| a.dot(block.facing).total_cmp(&b.dot(block.facing))))
            .unwrap_or(block.facing);
        let (origin, along) = (point(area.exterior().0[0]), ahead.perp());
        let local = |at: DVec2| DVec2::new(along.dot(at - origin), ahead.dot(at - origin));
        let in_plan = |x: f64, y: f64| origin + along * x + ahead * y;
        let sides = Vec::from_iter(sides.iter().map(|side| side.map(local)));
        let [rear, front] =
            [f64::min, f64::max].map(|pick| sides.iter().map(|side| side.a.y).fold(0.0, pick));

        let pitch = (front - rear) / block.rows as f64;
        let depth = DEPTH[0].min(pitch - CLEARWAY);
        if depth < DEPTH[1] - 1e-6 {
            let least = DEPTH[1] + CLEARWAY;
            let cause = format!("has rows {pitch:.2} m apart, and they need {least:.2} m");
            return Err(("rows", cause));
        }
        for row in 0..block.rows {
            let back = front - pitch * (row + 1) as f64;
            let standing = back + (pitch + depth) / 2.0;
            let [from, to] = span(&sides, standing).ok_or_else(|| {
                let cause = "has a gap in a row: make each side of an aisle a block of its own";
                ("area", cause.to_owned())
            })?;
            let width = (to - from) / block.per_row as f64;
            if width < NARROWEST_SEAT {
                let cause = format!(
                    "has seats {width:.2} m wide in row {}, and they need {NARROWEST_SEAT} m",
                    row + 1
                );
                return Err(("per_row", cause));
            }
            let corners = [(from, 0.0), (to, 0.0), (to, depth), (from, depth)];
            let corners = corners.map(|(x, y)| coord(in_plan(x, back + y)));
            let obstacle = Polygon::new(corners.to_vec().into(), Vec::new());
            self.floors[floor].obstacles.push(obstacle);
            self.seats.extend((0..block.per_row).map(|seat| Seat {
                floor,
                at: in_plan(from + width * (seat as f64 + 0.5), standing),
            }));
        }
        Ok(())
    }
}

/// From where to where an outline covers a level line, if that is one stretch.
fn span(sides: &[Segment], y: f64) -> Option<[f64; 2]> {
    let crossed = sides.iter().filter(|side| (side.a.y > y) != (side.b.y > y));
    let crossings = crossed.map(|side| side.at((y - side.a.y) / (side.b.y - side.a.y)).x);
    let [one, other] = <[f64; 2]>::try_from(Vec::from_iter(crossings)).ok()?;
    Some([one.min(other), one.max(other)])
}
