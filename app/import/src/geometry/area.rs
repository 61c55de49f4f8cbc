//! Valid areas, and the Boolean operations that keep them valid.

use super::{
    GRID, Segment, bounds, from_geo, length, reading_order, ring_segments, signed_area, simplified,
    to_geo,
};
use geo::InteriorPoint;
use glam::DVec2;
use i_overlay::{
    core::{fill_rule::FillRule, overlay::Overlay, overlay_rule::OverlayRule},
    i_float::int::point::IntPoint,
    string::{clip::ClipRule, overlay::StringOverlay},
};
use std::{borrow::Borrow, collections::VecDeque};

type Ring = Vec<DVec2>;

/// Polygons that do not overlap: each an anticlockwise ring, then its clockwise holes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Area(Vec<Vec<Ring>>);

/// Integer coordinates about a point near the shapes.
#[derive(Clone, Copy)]
pub(super) struct Frame(DVec2);

impl Frame {
    pub(super) fn near(point: Option<&DVec2>) -> Self {
        Self(point.map_or(DVec2::ZERO, |&point| (point * GRID).round()))
    }

    pub(super) fn int(self, point: DVec2) -> IntPoint {
        let reach = DVec2::splat(5e8);
        let local = ((point * GRID).round() - self.0).clamp(-reach, reach);
        IntPoint::new(local.x as i32, local.y as i32)
    }

    pub(super) fn metres(self, x: impl Into<f64>, y: impl Into<f64>) -> DVec2 {
        (DVec2::new(x.into(), y.into()) + self.0) / GRID
    }

    fn ints<'a>(self, rings: impl IntoIterator<Item = &'a Ring>) -> Vec<Vec<IntPoint>> {
        let convert = |ring: &Ring| ring.iter().map(|&point| self.int(point)).collect();
        rings.into_iter().map(convert).collect()
    }

    /// The lines' parts inside the area, or outside it, split wherever they meet.
    pub(super) fn clip(self, area: &Area, lines: &[Segment], outside: bool) -> Vec<[IntPoint; 2]> {
        let mut overlay = StringOverlay::with_shape_contours(&self.ints(area.rings()));
        for line in lines {
            let [a, b] = line.map(|end| self.int(end));
            if a != b {
                overlay.add_string_line([a.min(b), a.max(b)]);
            }
        }
        let rule = ClipRule {
            invert: outside,
            boundary_included: outside,
        };
        let paths = overlay.clip_string_lines(FillRule::NonZero, rule);
        let pairs = paths.iter().flat_map(|path| path.windows(2));
        let mut pieces: Vec<_> = pairs.map(|p| [p[0].min(p[1]), p[0].max(p[1])]).collect();
        pieces.sort_unstable();
        pieces.dedup();
        pieces
    }
}

fn overlay(subject: &[&Ring], clip: &[&Ring], rule: OverlayRule, fill: FillRule) -> Area {
    let frame = Frame::near(subject.iter().chain(clip).copied().flatten().next());
    let [subject, clip] = [subject, clip].map(|rings| frame.ints(rings.iter().copied()));
    let mut shapes = Overlay::with_contours(&subject, &clip).overlay(rule, fill);
    for shape in &mut shapes {
        for ring in shape.iter_mut() {
            let first = (0..ring.len()).min_by_key(|&index| ring[index]);
            ring.rotate_left(first.unwrap_or(0));
        }
        shape[1..].sort_unstable();
    }
    shapes.sort_unstable();
    let ring = |ring: &Vec<IntPoint>| ring.iter().map(|p| frame.metres(p.x, p.y)).collect();
    let polygon = |rings: &Vec<_>| rings.iter().map(ring).collect();
    Area(shapes.iter().map(polygon).collect())
}

fn without_kinks(ring: &[DVec2]) -> Ring {
    let is_flat = |[a, b, c]: [DVec2; 3]| {
        let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
        (b - a).perp_dot(c - a).abs() <= 0.001 * longest
    };
    let mut kept = VecDeque::new();
    for &point in ring {
        while kept.len() > 1 && is_flat([kept[kept.len() - 2], kept[kept.len() - 1], point]) {
            kept.pop_back();
        }
        kept.push_back(point);
    }
    while let last @ 2.. = kept.len().saturating_sub(1) {
        if is_flat([kept[last - 1], kept[last], kept[0]]) {
            kept.pop_back();
        } else if is_flat([kept[last], kept[0], kept[1]]) {
            kept.pop_front();
        } else {
            break;
        }
    }
    kept.into()
}

impl Area {
    /// What lies inside an odd number of the rings, whichever way they wind.
    pub(crate) fn even_odd(rings: &[Ring]) -> Self {
        Self::filled(rings, FillRule::EvenOdd)
    }

    /// What rings enclose that wind anticlockwise round the inside.
    pub(super) fn wound<'a>(rings: impl IntoIterator<Item = &'a Ring>) -> Self {
        Self::filled(rings, FillRule::NonZero)
    }

    fn filled<'a>(rings: impl IntoIterator<Item = &'a Ring>, rule: FillRule) -> Self {
        overlay(&Vec::from_iter(rings), &[], OverlayRule::Subject, rule)
    }

    pub(crate) fn ring(ring: Ring) -> Self {
        Self::wound([&ring])
    }

    pub(crate) fn union(areas: impl IntoIterator<Item = impl Borrow<Self>>) -> Self {
        let areas = Vec::from_iter(areas);
        Self::wound(areas.iter().flat_map(|area| area.borrow().rings()))
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self::union([self, other])
    }

    pub(crate) fn minus(&self, other: &Self) -> Self {
        if other.is_empty() {
            return self.clone();
        }
        self.combine(other, OverlayRule::Difference)
    }

    pub(crate) fn within(&self, other: &Self) -> Self {
        self.combine(other, OverlayRule::Intersect)
    }

    fn combine(&self, other: &Self, rule: OverlayRule) -> Self {
        let [subject, clip] = [self, other].map(|area| Vec::from_iter(area.rings()));
        overlay(&subject, &clip, rule, FillRule::NonZero)
    }

    /// The parts of the lines that are inside and not on the edge.
    pub(crate) fn lines_inside(&self, lines: &[Segment]) -> Vec<Segment> {
        self.clip(lines, false)
    }

    /// The other parts.
    pub(crate) fn lines_outside(&self, lines: &[Segment]) -> Vec<Segment> {
        self.clip(lines, true)
    }

    fn clip(&self, lines: &[Segment], outside: bool) -> Vec<Segment> {
        if lines.is_empty() {
            return Vec::new();
        }
        let frame = Frame::near(lines.as_flattened().first());
        let pieces = frame.clip(self, lines, outside).into_iter();
        Vec::from_iter(pieces.map(|piece| piece.map(|p| frame.metres(p.x, p.y))))
    }

    /// Without slivers, and without points that move the edge by less than `tolerance`.
    pub(crate) fn tidied(&self, tolerance: f64) -> Self {
        let solid = |ring: &&Ring| signed_area(ring).abs() > 1e-4;
        let closed = |ring: &Ring| simplified(&[ring, &ring[..1]].concat(), tolerance);
        let polygons = self.0.iter().filter(|polygon| solid(&&polygon[0]));
        let rings: Vec<_> = polygons.flatten().filter(solid).map(closed).collect();
        Self::filled(&rings, FillRule::Positive)
    }

    /// Without the spikes, cracks and kinks of a millimetre that rounding leaves on slanting edges.
    pub(crate) fn cleaned(&self) -> Self {
        let rings = Vec::from_iter(self.rings().map(|ring| without_kinks(ring)));
        Self::filled(
            rings.iter().filter(|ring| ring.len() > 2),
            FillRule::Positive,
        )
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Square metres.
    pub(crate) fn size(&self) -> f64 {
        self.rings().map(|ring| signed_area(ring)).sum::<f64>() + 0.0
    }

    /// A strip's width; half of a square's.
    pub(crate) fn breadth(&self) -> f64 {
        2.0 * self.size() / self.edges().map(length).sum::<f64>().max(1e-9)
    }

    /// Its polygons, each as an area.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Self> {
        self.0.iter().map(|polygon| Self(vec![polygon.clone()]))
    }

    /// The parts that pass a test.
    pub(crate) fn only(&self, test: impl Fn(&Self) -> bool) -> Self {
        Self(self.parts().filter(test).flat_map(|part| part.0).collect())
    }

    pub(crate) fn without_holes(&self) -> Self {
        Self::wound(self.0.iter().map(|polygon| &polygon[0]))
    }

    /// The lower left and upper right corners.
    pub(crate) fn bounds(&self) -> Segment {
        bounds(self.points()).unwrap_or_default()
    }

    /// For a few points. [`Edges`](super::Edges) is quicker for many.
    pub(crate) fn contains(&self, point: DVec2) -> bool {
        let crosses = |&[a, b]: &Segment| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        };
        self.edges().filter(crosses).count() % 2 == 1
    }

    /// A point well inside it.
    pub(crate) fn inside(&self) -> DVec2 {
        let point = self.to_geo().interior_point();
        point.map_or(self.corner(), |point| point.x_y().into())
    }

    pub(crate) fn polygons(&self) -> &[Vec<Ring>] {
        &self.0
    }

    pub(crate) fn rings(&self) -> impl Iterator<Item = &Ring> {
        self.0.iter().flatten()
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = DVec2> {
        self.rings().flatten().copied()
    }

    /// Each has the inside on its left.
    pub(crate) fn edges(&self) -> impl Iterator<Item = Segment> {
        self.rings().flat_map(|ring| ring_segments(ring))
    }

    /// A point of the edge, to say where the area is.
    pub(crate) fn corner(&self) -> DVec2 {
        let first = self.points().min_by(|&a, &b| reading_order(a, b));
        first.unwrap_or_default()
    }

    pub(crate) fn from_geo(polygons: &geo::MultiPolygon) -> Self {
        let rings = polygons
            .iter()
            .flat_map(|own| [own.exterior()].into_iter().chain(own.interiors()));
        Self::even_odd(&Vec::from_iter(rings.map(from_geo)))
    }

    pub(crate) fn to_geo(&self) -> geo::MultiPolygon {
        let polygon = |rings: &Vec<Ring>| {
            let holes = rings[1..].iter().map(|hole| to_geo(hole));
            geo::Polygon::new(to_geo(&rings[0]), holes.collect())
        };
        self.0.iter().map(polygon).collect()
    }
}
