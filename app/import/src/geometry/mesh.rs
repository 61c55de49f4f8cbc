//! Triangles between lines. An edge that is no line measures the gap that it spans, so the mesh
//! tells what is enclosed and where a body fits.

use super::{Area, GRID, Segment, area::Frame, bounds, length, reading_order};
use glam::DVec2;
use i_overlay::i_float::int::point::IntPoint;
use petgraph::unionfind::UnionFind;
use spade::{ConstrainedDelaunayTriangulation, HierarchyHintGenerator, Point2, Triangulation};
use std::collections::BTreeMap;

type Cdt = ConstrainedDelaunayTriangulation<Point2<f64>, (), (), (), HierarchyHintGenerator<f64>>;

/// Metres of open ground round the lines.
const MARGIN: f64 = 200.0;

pub(crate) struct Mesh {
    cdt: Cdt,
    frame: Frame,
    /// By spade's face index, so the first is a dummy for what lies beyond the margin.
    triangles: Vec<[Side; 3]>,
}

/// A triangle's side, with the triangle on its left.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    pub(super) line: Segment,
    /// The triangle beyond.
    pub(super) next: usize,
    /// Whether it lies on one of the given lines.
    pub(super) drawn: bool,
}

/// The parts into which lines and narrow gaps divide the plane.
pub(crate) struct Spaces {
    /// Each triangle's space.
    pub(crate) of: Vec<usize>,
    /// By the space's number; not every number is a space's.
    pub(crate) all: Vec<Space>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Space {
    pub(crate) area: f64,
    pub(crate) perimeter: f64,
    /// The centre of its largest triangle.
    pub(crate) inside: DVec2,
    largest: f64,
}

impl Space {
    /// A strip's width; half of a square's.
    pub(crate) fn breadth(&self) -> f64 {
        2.0 * self.area / self.perimeter.max(1e-9)
    }
}

fn vector(point: Point2<f64>) -> DVec2 {
    DVec2::new(point.x, point.y)
}

fn triangulate(lines: &[Segment], corners: Segment) -> Option<Cdt> {
    let [low, high] = corners;
    let mut points = vec![low, high, low.with_x(high.x), low.with_y(high.y)];
    points.extend(lines.as_flattened());
    points.sort_unstable_by(|&a, &b| reading_order(a, b));
    points.dedup();
    let index = |end| points.partition_point(|&point| reading_order(point, end).is_lt());
    let edges = lines.iter().map(|line| line.map(index));
    let edges = edges.filter(|[a, b]| a != b).collect();
    let points = points.iter().map(|at| Point2::new(at.x, at.y)).collect();
    let mut sound = true;
    let cdt = Cdt::try_bulk_load_cdt(points, edges, |_| sound = false);
    cdt.ok().filter(|_| sound)
}

/// The lines again, split at the foot of each corner that faces one within `reach`: the gap
/// between a corner and the middle of a wall is then an edge too. `None` if nothing is split.
fn split_at_feet(cdt: &Cdt, reach: f64) -> Option<Vec<Segment>> {
    let mut lines = Vec::new();
    let edges = cdt.undirected_edges();
    for edge in edges.filter(|edge| edge.is_constraint_edge()) {
        let ([a, b], edge) = (edge.positions().map(vector), edge.as_directed());
        let foot = |corner: Point2<f64>| {
            let share = (vector(corner) - a).dot(b - a) / a.distance_squared(b);
            let gap = a.lerp(b, share).distance(vector(corner));
            let room = share.min(1.0 - share) * a.distance(b);
            (gap < reach && room > 2.0 && room > 0.05 * gap).then_some(share)
        };
        let corners = [edge, edge.rev()].map(|side| side.opposite_position());
        let mut shares: Vec<_> = corners.into_iter().flatten().filter_map(foot).collect();
        shares.sort_by(f64::total_cmp);
        shares.dedup_by(|x, y| (*x - *y) * a.distance(b) < 2.0);
        let feet = shares.iter().map(|&share| a.lerp(b, share));
        let path: Vec<_> = [a].into_iter().chain(feet).chain([b]).collect();
        lines.extend(super::segments(&path));
    }
    (lines.len() > cdt.num_constraints()).then_some(lines)
}

impl Mesh {
    /// Lines may cross and overlap. Gaps of up to `reach` are measured truly.
    pub(crate) fn new(lines: &[Segment], reach: f64) -> Option<Self> {
        let frame = Frame::near(Some(&bounds(lines.as_flattened().iter().copied())?[0]));
        let pieces = frame.clip(&Area::default(), lines, true);
        let float = |piece: &[_; 2]| piece.map(|p: IntPoint| DVec2::new(p.x.into(), p.y.into()));
        let pieces: Vec<_> = pieces.iter().map(float).collect();
        let [low, high] = bounds(pieces.as_flattened().iter().copied())?;
        let corners = [low - MARGIN * GRID, high + MARGIN * GRID];
        let mut cdt = triangulate(&pieces, corners)?;
        for _ in 0..2 {
            let split = split_at_feet(&cdt, reach * GRID);
            let Some(finer) = split.and_then(|lines| triangulate(&lines, corners)) else {
                break;
            };
            cdt = finer;
        }
        let mut triangles = vec![[Side::default(); 3]; cdt.num_all_faces()];
        for face in cdt.inner_faces() {
            triangles[face.fix().index()] = face.adjacent_edges().map(|edge| Side {
                line: edge.positions().map(|end| frame.metres(end.x, end.y)),
                next: edge.rev().face().fix().index(),
                drawn: edge.is_constraint_edge(),
            });
        }
        Some(Self {
            cdt,
            frame,
            triangles,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.triangles.len()
    }

    pub(super) fn sides(&self, triangle: usize) -> [Side; 3] {
        self.triangles[triangle]
    }

    pub(super) fn size(&self, triangle: usize) -> f64 {
        let [a, b, c] = self.triangles[triangle].map(|side| side.line[0]);
        (b - a).perp_dot(c - a).abs() / 2.0
    }

    /// Every side, with its triangle.
    pub(super) fn all_sides(&self) -> impl Iterator<Item = (usize, Side)> {
        (1..self.len()).flat_map(|triangle| self.sides(triangle).map(|side| (triangle, side)))
    }

    /// The triangle that holds a point.
    pub(crate) fn locate(&self, point: DVec2) -> usize {
        use spade::PositionInTriangulation::{OnEdge, OnFace, OnVertex};
        let point = self.frame.int(point);
        match self.cdt.locate(Point2::new(point.x.into(), point.y.into())) {
            OnFace(face) => face.index(),
            OnEdge(edge) => self.cdt.directed_edge(edge).face().fix().index(),
            OnVertex(vertex) => self
                .cdt
                .vertex(vertex)
                .out_edge()
                .map_or(0, |edge| edge.face().fix().index()),
            _ => 0,
        }
    }

    /// Divides the plane at the lines and at gaps narrower than `slit`.
    pub(crate) fn spaces(&self, slit: f64) -> Spaces {
        let mut sets = UnionFind::new(self.len());
        let mut narrow = Vec::new();
        let is_open = |(at, side): &(usize, Side)| !side.drawn && side.next < *at;
        for (triangle, side) in self.all_sides().filter(is_open) {
            if length(side.line) >= slit {
                sets.union(triangle, side.next);
            } else {
                narrow.push((length(side.line), triangle, side.next));
            }
        }
        let mut area = vec![0.0; self.len()];
        for triangle in 1..self.len() {
            area[sets.find_mut(triangle)] += self.size(triangle);
        }
        // A nook that is no deeper than wide belongs to what it opens on.
        narrow.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (width, one, other) in narrow {
            let sizes = [one, other].map(|triangle| area[sets.find_mut(triangle)]);
            if sizes[0].min(sizes[1]) < width * width && sets.union(one, other) {
                area[sets.find_mut(one)] = sizes[0] + sizes[1];
            }
        }
        self.measure(sets.into_labeling())
    }

    pub(super) fn measure(&self, of: Vec<usize>) -> Spaces {
        let mut spaces = vec![Space::default(); self.len()];
        for triangle in 1..self.len() {
            let space = &mut spaces[of[triangle]];
            let (size, sides) = (self.size(triangle), self.sides(triangle));
            space.area += size;
            let outer = sides.iter().filter(|side| of[side.next] != of[triangle]);
            space.perimeter += outer.map(|side| length(side.line)).sum::<f64>();
            if size > space.largest {
                space.largest = size;
                space.inside = sides.iter().map(|side| side.line[0]).sum::<DVec2>() / 3.0;
            }
        }
        Spaces { of, all: spaces }
    }

    /// The area that the chosen triangles cover.
    pub(crate) fn area(&self, chosen: impl Fn(usize) -> bool) -> Area {
        let key = |point: DVec2| [point.x.to_bits(), point.y.to_bits()];
        let mut onward = BTreeMap::<_, Vec<_>>::new();
        for (at, side) in self.all_sides() {
            if chosen(at) && (side.next == 0 || !chosen(side.next)) {
                let [from, to] = side.line;
                onward.entry(key(from)).or_default().push(to);
            }
        }
        let mut rings = Vec::new();
        for start in Vec::from_iter(onward.keys().copied()) {
            let (mut ring, mut at) = (Vec::new(), start);
            while let Some(next) = onward.get_mut(&at).and_then(Vec::pop) {
                ring.push(next);
                at = key(next);
            }
            rings.push(ring);
        }
        rings.retain(|ring| ring.len() > 2);
        Area::wound(&rings)
    }

    /// The pieces of the lines that part two triangles which pass a test.
    pub(crate) fn lines_between(&self, test: impl Fn(usize, usize) -> bool) -> Vec<Segment> {
        let parting =
            |(at, side): &(usize, Side)| side.drawn && side.next < *at && test(*at, side.next);
        Vec::from_iter(self.all_sides().filter(parting).map(|(_, side)| side.line))
    }
}
