//! The entities of a drawing, as the DXF reference defines them.

use super::{
    curve::{Curve, sweep, unit},
    hatch,
    pairs::Group,
};
use glam::{DAffine2, DVec2, DVec3};
use std::f64::consts::TAU;

pub(super) struct Entity<'a> {
    pub(super) kind: &'a str,
    pub(super) layer: usize,
    /// From its own coordinates to those of its block, seen from above.
    pub(super) place: DAffine2,
    pub(super) body: Body<'a>,
}

pub(super) enum Body<'a> {
    /// Curves that follow each other, and the width that they are drawn with.
    Stroke(Vec<Curve>, f64),
    /// Lines side by side.
    Lines(Vec<Vec<DVec2>>),
    /// Boundaries, each of curves in any order.
    Fill(Vec<Vec<Curve>>),
    Insert(Insert<'a>),
    /// Text and the like, which is never part of a building.
    Annotation,
    /// Geometry that cannot be read.
    Unreadable,
}

pub(super) struct Insert<'a> {
    pub(super) block: &'a str,
    pub(super) scale: DVec2,
    /// Columns and rows.
    pub(super) grid: [usize; 2],
    pub(super) spacing: DVec2,
}

/// The object coordinate system, by the reference's arbitrary axis algorithm.
fn object_place(group: Group, elevation: f64) -> DAffine2 {
    let normal = group.normal();
    let upright = normal.x.abs() < 1.0 / 64.0 && normal.y.abs() < 1.0 / 64.0;
    let x = if upright { DVec3::Y } else { DVec3::Z }
        .cross(normal)
        .normalize();
    DAffine2::from_cols(
        x.truncate(),
        normal.cross(x).truncate(),
        normal.truncate() * elevation,
    )
}

pub(super) fn vertex(group: Group) -> (DVec2, f64) {
    (group.point(10), group.number(42, 0.0))
}

pub(super) fn spline(group: Group, degree: i32, weights: i32) -> Option<Curve> {
    Curve::spline(
        group.number(degree, 3.0),
        group.numbers(40),
        &group.points(10),
        &group.numbers(weights),
    )
}

/// Reads an entity. An old-style polyline is left without its vertices, which follow it.
pub(super) fn read<'a>(
    kind: &'a str,
    layer: usize,
    group: Group<'_>,
    block: &'a str,
) -> Entity<'a> {
    let stroke = |curve| Body::Stroke(vec![curve], 0.0);
    let angle = |code| group.number(code, 0.0).to_radians();
    let circular = |start, sweep| {
        stroke(Curve::circular(
            group.point(10),
            group.number(40, 0.0),
            start,
            sweep,
        ))
    };
    let world = DAffine2::IDENTITY;
    let object = object_place(group, group.number(38, group.number(30, 0.0)));
    let (place, body) = match &*kind.to_ascii_uppercase() {
        "LINE" => (
            world,
            stroke(Curve::Straight(vec![group.point(10), group.point(11)])),
        ),
        "CIRCLE" => (object, circular(0.0, TAU)),
        "ARC" => (object, circular(angle(50), sweep(angle(50), angle(51)))),
        "ELLIPSE" => (world, stroke(ellipse(group))),
        "SPLINE" => (
            world,
            spline(group, 71, 41).map_or_else(|| through_fit_points(group), stroke),
        ),
        "LWPOLYLINE" => (object, light_polyline(group)),
        // Meshes are surfaces in space.
        "POLYLINE" if group.flag(70, 16 | 64) => (world, Body::Unreadable),
        "POLYLINE" => (
            if group.flag(70, 8) { world } else { object },
            Body::Stroke(Vec::new(), group.number(40, 0.0)),
        ),
        "SOLID" | "TRACE" => (
            object,
            Body::Fill(vec![vec![face(group, [10, 11, 13, 12, 10])]]),
        ),
        "3DFACE" => (world, stroke(face(group, [10, 11, 12, 13, 10]))),
        "MLINE" => (world, multiline(group)),
        "HATCH" => (
            object,
            hatch::read(group).map_or(Body::Unreadable, Body::Fill),
        ),
        "INSERT" => {
            let turn = unit(angle(50));
            (
                object * DAffine2::from_cols(turn, turn.perp(), group.point(10)),
                insert(group, block),
            )
        }
        "TEXT" | "MTEXT" | "ATTDEF" | "ATTRIB" | "DIMENSION" | "ARC_DIMENSION" | "LEADER"
        | "MLEADER" | "MULTILEADER" | "POINT" | "TOLERANCE" | "VIEWPORT" | "WIPEOUT" | "XLINE"
        | "RAY" | "ACAD_TABLE" => (world, Body::Annotation),
        _ => (world, Body::Unreadable),
    };
    Entity {
        kind,
        layer,
        place,
        body,
    }
}

fn ellipse(group: Group) -> Curve {
    let major = group.point(11).extend(group.number(31, 0.0));
    let minor = group.normal().cross(major) * group.number(40, 1.0);
    let start = group.number(41, 0.0);
    // Some programs round the end of a whole turn up.
    let turn = group.number(42, TAU) - start;
    let sweep = if (turn - TAU).abs() < 1e-4 {
        TAU
    } else {
        sweep(0.0, turn)
    };
    Curve::Arc {
        centre: group.point(10),
        major: major.truncate(),
        minor: minor.truncate(),
        start,
        sweep,
    }
}

/// A spline that has no control points leaves its shape to the program: here, Catmull and Rom's.
fn through_fit_points(group: Group) -> Body<'static> {
    let mut points = group.points(11);
    if group.flag(70, 1) && points.first() != points.last() {
        points.push(points[0]);
    }
    let last = points.len().saturating_sub(1);
    let tangent = |k: usize| (points[last.min(k + 1)] - points[k.saturating_sub(1)]) / 6.0;
    let piece = |k: usize| {
        let control = [
            points[k],
            points[k] + tangent(k),
            points[k + 1] - tangent(k + 1),
            points[k + 1],
        ];
        Curve::spline(3.0, [[0.0; 4], [1.0; 4]].concat(), &control, &[])
    };
    if last == 0 {
        Body::Unreadable
    } else {
        Body::Stroke((0..last).filter_map(piece).collect(), 0.0)
    }
}

fn light_polyline(group: Group) -> Body<'static> {
    let vertices: Vec<_> = group.split(10).map(vertex).collect();
    let width = group
        .numbers(40)
        .into_iter()
        .fold(group.number(43, 0.0), f64::max);
    Body::Stroke(Curve::polyline(&vertices, group.flag(70, 1)), width)
}

fn face(group: Group, corners: [i32; 5]) -> Curve {
    let present = corners
        .into_iter()
        .filter(|&code| group.text(code).is_some());
    Curve::Straight(present.map(|code| group.point(code)).collect())
}

/// Each line of a multiline lies at its first parameter along the mitre of every vertex.
fn multiline(group: Group) -> Body<'static> {
    let mut lines = Vec::<Vec<_>>::new();
    for corner in group.split(11) {
        for (index, element) in corner.split(74).enumerate() {
            lines.resize(lines.len().max(index + 1), Vec::new());
            lines[index].push(corner.point(11) + corner.point(13) * element.number(41, 0.0));
        }
    }
    if group.flag(71, 2) {
        lines.iter_mut().for_each(|line| line.push(line[0]));
    }
    Body::Lines(lines)
}

fn insert<'a>(group: Group, block: &'a str) -> Body<'a> {
    Body::Insert(Insert {
        block,
        scale: DVec2::new(group.number(41, 1.0), group.number(42, 1.0)),
        grid: [70, 71].map(|code| group.number(code, 1.0).max(1.0) as usize),
        spacing: DVec2::new(group.number(44, 0.0), group.number(45, 0.0)),
    })
}
