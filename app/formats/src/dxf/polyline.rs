//! Polylines, with their bulges and widths, and multilines.

use super::{Body, Curve, pairs::Group};
use glam::DVec2;

/// A polyline's vertex, with what it says of the segment that starts there.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub at: DVec2,
    /// The tangent of a quarter of the segment's angle, if it is an arc.
    pub bulge: f64,
    /// At its start and at its end.
    widths: [f64; 2],
}

impl Vertex {
    /// `widths` are those of the polyline, for a vertex that has none.
    pub fn read(group: Group, widths: [f64; 2]) -> Self {
        let start = group.number(40, widths[0]);
        let end = group.number(41, group.text(40).map_or(widths[1], |_| start));
        let widths = if start.max(end) > 0.0 {
            [start, end]
        } else {
            widths
        };
        Self {
            at: group.point(10),
            bulge: group.number(42, 0.0),
            widths,
        }
    }
}

/// An old-style polyline, whose vertices follow it as records of their own.
pub(super) struct Polyline {
    pub vertices: Vec<Vertex>,
    pub widths: [f64; 2],
    is_closed: bool,
}

impl Polyline {
    pub fn start(group: Group) -> Self {
        let start = group.number(40, 0.0);
        Self {
            vertices: Vec::new(),
            widths: [start, group.number(41, start)],
            is_closed: group.flag(70, 1),
        }
    }

    pub fn light(group: Group) -> Self {
        let widths = [group.number(43, 0.0); 2];
        let vertices = group
            .split(10)
            .map(|own| Vertex::read(own, widths))
            .collect();
        Self {
            vertices,
            widths,
            is_closed: group.flag(70, 1),
        }
    }

    pub fn body(&self) -> Body<'static> {
        let vertices = &self.vertices;
        let starts = &vertices[..vertices.len().saturating_sub(usize::from(!self.is_closed))];
        let width = starts.first().map_or(0.0, |first| first.widths[0]);
        if starts.iter().all(|vertex| vertex.widths == [width; 2]) {
            return Body::Stroke(Curve::polyline(vertices, self.is_closed), width);
        }
        let segments = starts.iter().zip(vertices.iter().cycle().skip(1));
        Body::Ribbon(
            segments
                .map(|(&from, &to)| (Curve::polyline(&[from, to], false), from.widths))
                .collect(),
        )
    }
}

/// Each line of a multiline lies at its first parameter along the mitre of every vertex. The other
/// parameters are where along the next segment it starts and stops in turn.
pub(super) fn multiline(group: Group) -> Body<'static> {
    let mut elements = Vec::<Vec<_>>::new();
    for corner in group.split(11) {
        for (index, element) in corner.split(74).enumerate() {
            elements.resize(elements.len().max(index + 1), Vec::new());
            let at = corner.point(11) + corner.point(13) * element.number(41, 0.0);
            elements[index].push((at, element.numbers(41)));
        }
    }
    let mut lines = Vec::<Vec<DVec2>>::new();
    for mut corners in elements {
        corners.extend(group.flag(71, 2).then(|| corners[0].clone()));
        for ((from, parameters), (to, _)) in corners.iter().zip(&corners[1..]) {
            let turns = parameters.get(1..).filter(|turns| !turns.is_empty());
            let along = |&distance: &f64| from.move_towards(*to, distance);
            for stretch in turns.unwrap_or(&[0.0]).chunks(2) {
                let (start, end) = (along(&stretch[0]), stretch.get(1).map_or(*to, along));
                match lines.last_mut().filter(|line| line.last() == Some(&start)) {
                    Some(line) => line.push(end),
                    None => lines.push(vec![start, end]),
                }
            }
        }
    }
    Body::Lines(lines)
}
