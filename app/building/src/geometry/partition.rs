//! An area in parts that do not overlap, found by place.

use super::{Segment, SegmentIndex, coord};
use geo::{Area, BooleanOps, MultiPolygon, Orient, Polygon, bool_ops::FillRule, orient::Direction};
use glam::DVec2;

/// Half the width of a cut, in metres.
pub const SLIT: f64 = 0.0005;
/// Metres by which a cut runs past its ends, so that it meets the walls there.
const OVERRUN: f64 = 0.012;

/// The connected parts of an area once it is cut along some lines.
pub(crate) fn cut(area: &MultiPolygon, lines: impl Iterator<Item = Segment>) -> Vec<Polygon> {
    let slit = |line: Segment| {
        let (along, across) = (line.direction() * OVERRUN, line.direction().perp() * SLIT);
        let (a, b) = (line.a - along, line.b + along);
        let ring = [a - across, b - across, b + across, a + across];
        Polygon::new(ring.map(coord).to_vec().into(), Vec::new())
    };
    let slits: MultiPolygon = lines.map(slit).collect();
    let parts = area.difference_with_fill_rule(&slits, FillRule::NonZero);
    let mut parts = parts.orient(Direction::Default).0;
    parts.retain(|part| part.unsigned_area() > 1e-5);
    parts
}

/// The sides of numbered parts, each with its part on its left.
pub(crate) struct Partition(SegmentIndex);

impl Partition {
    pub fn new<'a>(parts: impl IntoIterator<Item = (&'a Polygon, usize)>) -> Self {
        let sides = (parts.into_iter())
            .flat_map(|(part, number)| Segment::sides(part).map(move |side| (side, number)));
        Self(SegmentIndex::numbered(sides))
    }

    /// The part that holds a point, or one that is within a cut's width. Allocates nothing.
    pub fn at(&self, point: DVec2) -> Option<usize> {
        // The first side to the east runs north if the point is in its part.
        for reach in [2.0, 16.0, 1e5] {
            let (ray, mut first) = (Segment::new(point, point + DVec2::X * reach), (reach, None));
            self.0.visit(ray, 0.0, |Segment { a, b }, number| {
                let east = a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y) - point.x;
                let is_north = b.y > a.y;
                // Where two parts touch, the ray leaves one before it enters the other.
                let is_first = east < first.0 - if is_north { -1e-9 } else { 1e-9 };
                if (a.y > point.y) != (b.y > point.y) && east >= 0.0 && is_first {
                    first = (east, Some((number, is_north)));
                }
            });
            match first.1 {
                Some((number, true)) => return Some(number),
                Some(_) => break,
                None => {}
            }
        }
        let mut beside = None;
        self.visit(point, 4.0 * SLIT, |number| beside = beside.or(Some(number)));
        beside
    }

    /// Visits a part for each of its sides within `reach` metres of a point.
    pub fn visit(&self, point: DVec2, reach: f64, mut visit: impl FnMut(usize)) {
        self.0.visit([point; 2].into(), reach, |side, number| {
            if side.distance(point) <= reach {
                visit(number);
            }
        });
    }

    /// The parts on the left of a line whose sides run within `reach` metres of it, each with the
    /// shares of the line that it takes.
    pub fn left_of(&self, line: Segment, reach: f64) -> Vec<(usize, [f64; 2])> {
        let mut found: Vec<(usize, [f64; 2])> = Vec::new();
        for (side, number) in self.0.near(line, reach) {
            let [from, to] = line.shadow(side);
            if side.direction().dot(line.direction()) < 0.7
                || (to - from) * line.length() < 4.0 * SLIT
                || side.distance(line.at(from.midpoint(to))) > reach
            {
                continue;
            }
            match found.iter_mut().find(|known| known.0 == number) {
                Some((_, [first, last])) => (*first, *last) = (first.min(from), last.max(to)),
                None => found.push((number, [from, to])),
            }
        }
        found.sort_by(|a, b| a.1[0].total_cmp(&b.1[0]));
        found
    }

    /// The stretches of a cut, each with the parts on its left and on its right.
    pub fn beside(&self, line: Segment) -> Vec<(Segment, [usize; 2])> {
        let rights = self.left_of(line.reversed(), 4.0 * SLIT);
        let mut stretches = Vec::new();
        for (left, [from, to]) in self.left_of(line, 4.0 * SLIT) {
            for &(right, [end, start]) in &rights {
                let (from, to) = (from.max(1.0 - start), to.min(1.0 - end));
                if (to - from) * line.length() > 4.0 * SLIT {
                    stretches.push((line.part(from, to), [left, right]));
                }
            }
        }
        stretches
    }
}

/// The shorter side of the rectangle with the same area and perimeter, in metres: a corridor's
/// width, however it winds.
pub(crate) fn breadth(part: &Polygon) -> f64 {
    let (area, around) = (part.unsigned_area(), perimeter(part));
    match around * around - 16.0 * area {
        excess if excess > 0.0 => (around - excess.sqrt()) / 4.0,
        _ => area.sqrt(),
    }
}

pub(crate) fn perimeter(part: &Polygon) -> f64 {
    Segment::sides(part).map(Segment::length).sum()
}
