//! Bodies in space, and what they are in plan.

use super::{Area, Segment, length, longest, ring_segments, signed_area, strip};
use glam::{DVec2, DVec3};
use petgraph::unionfind::UnionFind;
use std::collections::{BTreeMap, HashMap};

/// Its corners run anticlockwise as seen from outside, unless the model is faulty.
pub(crate) type Triangle = [DVec3; 3];

/// Metres of height within which a face is level, and two faces are one.
const LEVEL: f64 = 0.012;

#[derive(Clone, Default)]
pub(crate) struct Solid {
    triangles: Vec<Triangle>,
    pub(crate) low: DVec3,
    pub(crate) high: DVec3,
}

/// A level surface.
#[derive(Clone)]
pub(crate) struct Face {
    pub(crate) z: f64,
    pub(crate) area: Area,
}

fn normal([a, b, c]: &Triangle) -> DVec3 {
    (b - a).cross(c - a)
}

fn rise([a, b, c]: &Triangle) -> f64 {
    a.z.max(b.z).max(c.z) - a.z.min(b.z).min(c.z)
}

/// Metres of rise for a metre in plan.
fn slope(triangle: &Triangle) -> f64 {
    let normal = normal(triangle);
    normal.truncate().length() / normal.z.abs()
}

/// The part of a polygon above a height if `side` is 1, and below it if that is -1.
fn cut(polygon: &[DVec3], z: f64, side: f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&a, &b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [keeps_a, keeps_b] = [a, b].map(|corner| (corner.z - z) * side >= 0.0);
        kept.extend(keeps_a.then_some(a));
        if keeps_a != keeps_b {
            // The neighbour walks this edge the other way, and must find the same point.
            let (low, high) = if a.z < b.z { (a, b) } else { (b, a) };
            kept.push(low.lerp(high, (z - low.z) / (high.z - low.z)));
        }
    }
    kept
}

fn in_plan(polygon: &[DVec3]) -> Vec<DVec2> {
    polygon.iter().map(|corner| corner.truncate()).collect()
}

fn has_area(ring: &[DVec2]) -> bool {
    ring.len() > 2 && signed_area(ring).abs() > 1e-7
}

/// All that the rings cover, whichever way they wind.
fn covered(rings: impl IntoIterator<Item = Vec<DVec2>>) -> Area {
    let mut rings = Vec::from_iter(rings.into_iter().filter(|ring| has_area(ring)));
    for ring in rings.iter_mut().filter(|ring| signed_area(ring) < 0.0) {
        ring.reverse();
    }
    Area::wound(&rings).cleaned()
}

impl Solid {
    pub(crate) fn new(triangles: Vec<Triangle>) -> Self {
        let corners = || triangles.as_flattened().iter().copied();
        Self {
            low: corners().reduce(DVec3::min).unwrap_or_default(),
            high: corners().reduce(DVec3::max).unwrap_or_default(),
            triangles,
        }
    }

    pub(crate) fn union<'a>(solids: impl IntoIterator<Item = &'a Self>) -> Self {
        let triangles = solids.into_iter().flat_map(|solid| &solid.triangles);
        Self::new(triangles.copied().collect())
    }

    fn only(&self, test: impl Fn(&Triangle) -> bool) -> Self {
        Self::new(self.triangles.iter().copied().filter(test).collect())
    }

    pub(crate) fn len(&self) -> usize {
        self.triangles.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.triangles.is_empty()
    }

    pub(crate) fn corners(&self) -> &[DVec3] {
        self.triangles.as_flattened()
    }

    /// Its corners in plan.
    pub(crate) fn points(&self) -> Vec<DVec2> {
        in_plan(self.corners())
    }

    /// The lower left and upper right corners in plan.
    pub(crate) fn bounds(&self) -> Segment {
        [self.low.truncate(), self.high.truncate()]
    }

    pub(crate) fn reaches(&self, [from, to]: [f64; 2]) -> bool {
        !self.is_empty() && self.high.z > from && self.low.z < to
    }

    /// All of it, seen from above.
    pub(crate) fn footprint(&self) -> Area {
        covered(self.triangles.iter().map(|own| in_plan(own)))
    }

    /// The part of a surface that lies between two heights, seen from above.
    pub(crate) fn band(&self, [from, to]: [f64; 2]) -> Area {
        let between = |own: &Triangle| in_plan(&cut(&cut(own, from, 1.0), to, -1.0));
        covered(self.triangles.iter().map(between))
    }

    /// What of a body lies between two heights, seen from above.
    pub(crate) fn shadow(&self, [from, to]: [f64; 2]) -> Area {
        let above = Vec::from_iter(self.triangles.iter().map(|own| cut(own, from, 1.0)));
        let between = Vec::from_iter(above.iter().map(|own| in_plan(&cut(own, to, -1.0))));
        let mut shadow = covered(between.iter().cloned());
        if self.low.z < from {
            // Over a point inside it, one more face looks up than down.
            let rings = above.iter().map(|own| in_plan(own));
            let rings = Vec::from_iter(rings.filter(|ring| ring.len() > 2));
            shadow = shadow.plus(&Area::wound(&rings)).cleaned();
        }
        if shadow.size() > 1e-3 {
            return shadow;
        }
        // A pane may be a bare surface.
        let sides = between.iter().filter_map(|own| longest(ring_segments(own)));
        let sides = sides.filter(|&side| length(side) > 0.1);
        shadow.plus(&covered(sides.map(|side| strip(side, -0.01, 0.01))))
    }

    /// Its top side, if it has slopes. Otherwise all of it, since its top then hides its underside
    /// however the model winds them.
    pub(crate) fn top(&self) -> Self {
        let is_sloping = |own: &Triangle| rise(own) > LEVEL && slope(own) < 5.0;
        let has_slopes = self.triangles.iter().any(is_sloping);
        self.only(|own| !has_slopes || normal(own).z > 0.0)
    }

    /// Its level faces from the lowest, less what others hide. One that falls gently, by up to
    /// `fall` metres, is level too. Strips under `narrowest` metres are left out.
    pub(crate) fn faces(&self, fall: f64, narrowest: f64) -> Vec<Face> {
        let level = self.triangles.iter().filter(|own| is_level(own, fall));
        let mut level = Vec::from_iter(level.map(|own| ((own[0] + own[1] + own[2]).z / 3.0, own)));
        level.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_broad = |part: &Area| part.breadth() >= narrowest;
        let mut faces = Vec::new();
        for group in level.chunk_by(|a, b| b.0 - a.0 < LEVEL / 4.0) {
            let area = covered(group.iter().map(|(_, own)| in_plan(*own)));
            let (z, area) = (group[group.len() / 2].0, area.only(is_broad));
            faces.extend((!area.is_empty()).then_some(Face { z, area }));
        }
        for at in 0..faces.len() {
            let (face, higher) = (&faces[at], &faces[at + 1..]);
            let low = higher.iter().take_while(|own| own.z < face.z + 1.2);
            let over = Area::union(low.map(|own| &own.area));
            faces[at].area = face.area.minus(&over).tidied(0.002).only(is_broad);
        }
        faces.retain(|face| !face.area.is_empty());
        faces
    }

    /// The unbroken surfaces that look up, are not level as in [`Self::faces`], and rise by at most
    /// `steepest` metres in one.
    pub(crate) fn slopes(&self, fall: f64, steepest: f64) -> Vec<Self> {
        let is_slope =
            |own: &Triangle| normal(own).z > 1e-6 && !is_level(own, fall) && slope(own) <= steepest;
        let triangles = self.only(is_slope).triangles;
        let (mut sets, mut edges) = (UnionFind::new(triangles.len()), HashMap::new());
        for (number, triangle) in triangles.iter().enumerate() {
            let [a, b, c] =
                triangle.map(|corner| corner.to_array().map(|at| (at * 500.0).round() as i64));
            for [from, to] in [[a, b], [b, c], [c, a]] {
                let first = *edges.entry([from.min(to), from.max(to)]).or_insert(number);
                sets.union(first, number);
            }
        }
        let mut surfaces = BTreeMap::<_, Vec<_>>::new();
        for (set, triangle) in sets.into_labeling().into_iter().zip(triangles) {
            surfaces.entry(set).or_default().push(triangle);
        }
        surfaces.into_values().map(Self::new).collect()
    }

    /// The height of its top over a point.
    pub(crate) fn height_at(&self, point: DVec2) -> Option<f64> {
        let height = |triangle: &Triangle| {
            let [a, b, c] = triangle.map(|corner| corner.truncate() - point);
            let shares = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let shares = shares / shares.element_sum();
            let heights = DVec3::from(triangle.map(|corner| corner.z));
            (shares.is_finite() && shares.min_element() > -1e-9).then(|| shares.dot(heights))
        };
        self.triangles.iter().filter_map(height).reduce(f64::max)
    }
}

fn is_level(triangle: &Triangle, fall: f64) -> bool {
    rise(triangle) <= fall.max(LEVEL) && slope(triangle) < 1.0 / 15.0
}
