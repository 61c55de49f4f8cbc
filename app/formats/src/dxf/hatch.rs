//! A hatch's boundaries. Its pattern is of no interest.

use super::{
    curve::{Curve, sweep, unit},
    entity::spline,
    pairs::Group,
    polyline::Vertex,
};
use glam::DVec2;

const POLYLINE: i64 = 2;
const TEXT_BOX: i64 = 8;
const EXTERNAL_OR_OUTERMOST: i64 = 1 | 16;

pub(super) fn read(hatch: Group) -> Option<Vec<Vec<Curve>>> {
    // After the style come the pattern and the seed points, which use the same codes again.
    let paths = hatch.until(&[75, 76, 98]).split(92);
    let paths = paths.filter(|path| !path.flag(92, TEXT_BOX));
    let ignores_islands = hatch.number(75, 0.0) == 2.0;
    let paths = paths.enumerate().filter(|(index, path)| {
        !ignores_islands || *index == 0 || path.flag(92, EXTERNAL_OR_OUTERMOST)
    });
    paths.map(|(_, path)| boundary(path)).collect()
}

fn boundary(path: Group) -> Option<Vec<Curve>> {
    if path.flag(92, POLYLINE) {
        let vertices: Vec<_> = path
            .split(10)
            .map(|own| Vertex::read(own, [0.0; 2]))
            .collect();
        return Some(Curve::polyline(&vertices, true));
    }
    path.split(72).map(edge).collect()
}

fn edge(edge: Group) -> Option<Curve> {
    match edge.number(72, 0.0) as i32 {
        1 => Some(Curve::Straight(vec![edge.point(10), edge.point(11)])),
        2 => Some(arc(edge, DVec2::X * edge.number(40, 0.0), 1.0)),
        3 => Some(arc(edge, edge.point(11), edge.number(40, 1.0))),
        4 => spline(edge, 94, 42),
        _ => None,
    }
}

/// An edge that runs clockwise counts its angles clockwise too. They are true angles, and not
/// the parameters that an ellipse entity has.
fn arc(edge: Group, major: DVec2, ratio: f64) -> Curve {
    let parameter = |code| {
        let towards = unit(edge.number(code, 0.0).to_radians());
        libm::atan2(towards.y, towards.x * ratio)
    };
    let clockwise = edge.number(73, 1.0) == 0.0;
    let minor = major.perp() * if clockwise { -ratio } else { ratio };
    let (start, end) = (parameter(50), parameter(51));
    Curve::arc(edge.point(10), [major, minor], start, sweep(start, end))
}
