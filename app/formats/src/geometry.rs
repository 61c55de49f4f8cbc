//! What all the formats of plans can draw.

use glam::DVec2;

/// One point, line or polygon in plan, in the file's own unit.
#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    /// A point.
    Point(DVec2),
    /// A line through points, which is closed if it ends where it starts.
    Line(Vec<DVec2>),
    /// The rings that bound an area: as a rule an outline and then its holes.
    Polygon(Vec<Vec<DVec2>>),
}

impl Geometry {
    /// All its vertices.
    pub fn points(&self) -> impl Iterator<Item = DVec2> {
        let (line, rings): (&[_], &[_]) = match self {
            Self::Point(point) => (std::slice::from_ref(point), &[]),
            Self::Line(line) => (line, &[]),
            Self::Polygon(rings) => (&[], rings),
        };
        line.iter().chain(rings.iter().flatten()).copied()
    }

    /// Moves every vertex.
    pub fn transform(&mut self, map: impl Fn(DVec2) -> DVec2) {
        let apply = |point: &mut DVec2| *point = map(*point);
        match self {
            Self::Point(point) => apply(point),
            Self::Line(line) => line.iter_mut().for_each(apply),
            Self::Polygon(rings) => rings.iter_mut().flatten().for_each(apply),
        }
    }
}
