//! Fits exits, doors and the ends of stairs to one floor's walls, and cuts them out.

mod fit;
mod leaves;
mod posts;

pub(crate) use fit::Fitter;

use crate::geometry::{Segment, SegmentIndex};
use geo::MultiPolygon;
use glam::DVec2;

/// Metres within which a line counts as lying on a wall, with room for rounding.
pub const SNAP: f64 = 0.05 + 1e-6;
/// Shorter pieces of a line are overhang or rounding, and no opening.
const SLIVER: f64 = 0.11;
/// Metres that an ordinary body needs to pass.
pub(crate) const BODY_WIDTH: f64 = 0.39;
/// Metres within which two things touch.
const TOUCH: f64 = 1e-3;

/// Whether two lines are within 45° of running the same way or opposite ways.
fn are_parallel(one: Segment, other: Segment) -> bool {
    one.direction().dot(other.direction()).abs() > 0.7
}

/// The metres of a line that another lies alongside.
pub(crate) fn overlap(line: Segment, other: Segment) -> f64 {
    let [from, to] = line.shadow(other);
    (to - from) * line.length()
}

pub(crate) struct Walls {
    /// The outline's sides, then the walls without thickness.
    segments: Vec<Segment>,
    first_thin: usize,
    boxes: SegmentIndex,
    /// The openings in each segment, as shares of it.
    cuts: Vec<Vec<[f64; 2]>>,
    /// The walls beside openings that were narrowed, which no other opening cuts.
    pub jambs: Vec<Segment>,
}

/// How a drawn line lies on a floor.
pub(crate) struct Lie {
    /// The stretches of the floor's edge that it runs along, each with the floor on its left.
    pub on_edge: Vec<Segment>,
    /// Its stretches with floor on both sides.
    pub across: Vec<Segment>,
}

impl Lie {
    /// From where the line first has floor on both sides to where it last does.
    fn span(&self) -> Option<Segment> {
        Some(Segment::new(self.across.first()?.a, self.across.last()?.b))
    }
}

impl Walls {
    pub fn new(outline: &MultiPolygon, thin: impl Iterator<Item = Segment>) -> Self {
        let mut segments: Vec<Segment> = Segment::around(outline).collect();
        let first_thin = segments.len();
        segments.extend(thin);
        Self {
            first_thin,
            boxes: SegmentIndex::new(segments.iter().copied()),
            cuts: vec![Vec::new(); segments.len()],
            segments,
            jambs: Vec::new(),
        }
    }

    pub fn lie(&self, line: Segment) -> Lie {
        let mut stretches: Vec<Segment> = (self.alongside(line).into_iter())
            .filter(|&(index, _)| index < self.first_thin)
            .map(|(_, stretch)| stretch)
            .collect();
        let order = |stretch: &Segment| {
            let forward = stretch.direction().dot(line.direction()) > 0.0;
            (
                forward,
                line.share(stretch.a) * if forward { 1.0 } else { -1.0 },
            )
        };
        stretches.sort_by(|a, b| {
            order(a)
                .partial_cmp(&order(b))
                .unwrap_or(std::cmp::Ordering::Equal)
        });
        let mut on_edge: Vec<Segment> = Vec::new();
        for stretch in stretches {
            match on_edge.last_mut() {
                Some(last)
                    if order(last).0 == order(&stretch).0
                        && last.b.distance(stretch.a) <= 2.0 * SNAP =>
                {
                    last.b = stretch.b;
                }
                _ => on_edge.push(stretch),
            }
        }

        let mut ends = vec![0.0, 1.0];
        self.boxes.visit(line, SNAP, |_, index| {
            if let Some(at) = line
                .crossing(self.segments[index])
                .filter(|_| index < self.first_thin)
            {
                ends.push(line.share(at));
            }
        });
        let covered: Vec<[f64; 2]> = on_edge
            .iter()
            .map(|&stretch| line.shadow(stretch))
            .collect();
        ends.extend(covered.iter().flatten());
        ends.sort_by(f64::total_cmp);
        let across = (ends.windows(2))
            .filter(|span| {
                !covered
                    .iter()
                    .any(|[from, to]| *from <= span[0] && span[1] <= *to)
            })
            .map(|span| line.part(span[0], span[1]))
            .filter(|piece| piece.length() > SLIVER && self.is_floor(piece.at(0.5)))
            .collect();
        on_edge.retain(|stretch| stretch.length() > SLIVER);
        Lie { on_edge, across }
    }

    /// The stretch of the floor's edge that the end of a stair lies on. Of the two sides of a thin
    /// hole, it is that whose floor is away from `other_end`.
    pub fn stair_end(&self, line: Segment, other_end: DVec2) -> Option<Segment> {
        let rank =
            |face: &Segment| f64::from(face.offset(other_end) > SNAP) + line.distance(face.at(0.5));
        (self.lie(line).on_edge.into_iter())
            .filter(|face| face.length() > line.length() - 4.0 * SNAP)
            .min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    /// Opens every wall that runs along `line`. Returns false if a part was open already.
    pub fn cut(&mut self, line: Segment, outline_too: bool) -> bool {
        let mut fresh = true;
        for (index, stretch) in self.alongside(line) {
            let wall = self.segments[index];
            let on_outline = index < self.first_thin;
            if on_outline && !(outline_too && wall.direction().dot(line.direction()) > 0.0) {
                continue;
            }
            let [from, to] = wall.shadow(stretch);
            let overlaps = |[a, b]: &[f64; 2]| (to.min(*b) - from.max(*a)) * wall.length() > SNAP;
            fresh &= !(on_outline && self.cuts[index].iter().any(overlaps));
            self.cuts[index].push([from, to]);
        }
        fresh
    }

    /// The walls that come within `reach` metres of `point`.
    fn near(&self, point: DVec2, reach: f64) -> impl Iterator<Item = Segment> {
        self.boxes.within(point, reach).map(|(wall, _)| wall)
    }

    fn is_floor(&self, point: DVec2) -> bool {
        self.boxes.encloses_by(point, self.first_thin)
    }

    fn is_near(&self, point: DVec2, reach: f64) -> bool {
        self.near(point, reach).next().is_some()
    }

    /// The metres of a line that walls run along: those without thickness, unless `outline_too`.
    fn cover(&self, line: Segment, outline_too: bool) -> f64 {
        let mut walls = self.alongside(line);
        walls.retain(|&(index, _)| outline_too || index >= self.first_thin);
        let mut shares = Vec::from_iter(walls.iter().map(|&(_, wall)| line.shadow(wall)));
        shares.sort_by(|a, b| a[0].total_cmp(&b[0]));
        // A wall may be drawn twice.
        let (mut covered, mut reached) = (0.0, 0.0);
        for [from, to] in shares {
            covered += (to - from.max(reached)).max(0.0);
            reached = to.max(reached);
        }
        covered * line.length()
    }

    /// What is left of the outline, and of the walls without thickness.
    pub fn standing(mut self) -> (Vec<Segment>, Vec<Segment>) {
        let (mut outline, mut thin) = (Vec::new(), Vec::new());
        for (index, (wall, cuts)) in self.segments.iter().zip(&mut self.cuts).enumerate() {
            let kept = if index < self.first_thin {
                &mut outline
            } else {
                &mut thin
            };
            cuts.sort_by(|a, b| a[0].total_cmp(&b[0]));
            let mut start = 0.0;
            for &[from, to] in cuts.iter().chain(&[[1.0, 1.0]]) {
                if (from - start) * wall.length() > 1e-6 {
                    kept.push(wall.part(start, from));
                }
                start = to.max(start);
            }
        }
        thin.append(&mut self.jambs);
        (outline, thin)
    }

    /// The stretches of wall that run along `line`, by the wall's index.
    fn alongside(&self, line: Segment) -> Vec<(usize, Segment)> {
        let mut found = Vec::new();
        let direction = line.direction();
        self.boxes.visit(line, SNAP, |_, index| {
            let wall = self.segments[index];
            let stretch = (wall.left_of(line.a, -direction.perp()))
                .and_then(|rest| rest.left_of(line.b, direction.perp()));
            if let Some(stretch) = stretch
                && stretch.length() > 1e-6
                && are_parallel(wall, line)
                && line
                    .offset(stretch.a)
                    .abs()
                    .max(line.offset(stretch.b).abs())
                    <= SNAP
            {
                found.push((index, stretch));
            }
        });
        found.sort_by_key(|&(index, _)| index);
        found
    }
}
