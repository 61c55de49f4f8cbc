//! The entities of a drawing, as the DXF reference defines them.

use super::{
    curve::{Curve, sweep, unit},
    fit, hatch,
    pairs::Group,
    polyline::{Polyline, multiline},
    text,
};
use glam::{DAffine2, DVec2, DVec3};
use std::f64::consts::TAU;

/// Something that is drawn.
pub struct Entity<'a> {
    /// Its type as the file spells it, such as `LINE`.
    pub kind: &'a str,
    /// The number of its layer.
    pub layer: usize,
    /// From its own coordinates to those of its block, seen from above.
    pub place: DAffine2,
    /// What it draws.
    pub body: Body<'a>,
}

/// What an entity draws.
pub enum Body<'a> {
    /// Curves that follow each other, and the width that they are drawn with.
    Stroke(Vec<Curve>, f64),
    /// A polyline's segments that differ in width, each with that at its start and at its end.
    Ribbon(Vec<(Vec<Curve>, [f64; 2])>),
    /// Lines side by side.
    Lines(Vec<Vec<DVec2>>),
    /// Boundaries, each of curves in any order.
    Fill(Vec<Vec<Curve>>),
    /// Copies of a block.
    Insert(Insert<'a>),
    /// Words on one line, which stand at the entity's origin.
    Text(String),
    /// Dimensions and the like.
    Annotation,
    /// Geometry that cannot be read.
    Unreadable,
}

/// Copies of a block in a grid.
pub struct Insert<'a> {
    /// The block's name.
    pub block: &'a str,
    /// The insert's own handle.
    pub handle: &'a str,
    /// The factors along x and y.
    pub scale: DVec2,
    /// Columns and rows.
    pub grid: [usize; 2],
    /// From one column and row to the next.
    pub spacing: DVec2,
}

/// The object coordinate system, by the reference's arbitrary axis algorithm.
fn object_place(group: Group, elevation: f64) -> DAffine2 {
    let normal = group.normal();
    let upright = normal.x.abs() < 1.0 / 64.0 && normal.y.abs() < 1.0 / 64.0;
    let axis = if upright { DVec3::Y } else { DVec3::Z };
    let x = axis.cross(normal).normalize();
    let [x, y, z] = [x, normal.cross(x), normal].map(DVec3::truncate);
    DAffine2::from_cols(x, y, z * elevation)
}

pub(super) fn spline(group: Group, degree: i32, weights: i32) -> Option<Curve> {
    let (degree, weights) = (group.number(degree, 3.0), group.numbers(weights));
    Curve::spline(degree, group.numbers(40), &group.points(10), &weights)
}

/// Reads an entity, given the name of its block and its handle.
///
/// An old-style polyline is left without its vertices, which follow it.
pub(super) fn read<'a>(
    kind: &'a str,
    layer: usize,
    group: Group,
    names: [&'a str; 2],
) -> Entity<'a> {
    let upper = kind.to_ascii_uppercase();
    let object = object_place(group, group.number(38, group.number(30, 0.0)));
    let turn = unit(group.number(50, 0.0).to_radians());
    let place = match &*upper {
        "CIRCLE" | "ARC" | "LWPOLYLINE" | "SOLID" | "TRACE" | "HATCH" => object,
        "POLYLINE" if !group.flag(70, 8) => object,
        "INSERT" => object * DAffine2::from_cols(turn, turn.perp(), group.point(10)),
        "TEXT" | "ATTRIB" => object * DAffine2::from_translation(group.point(10)),
        "MTEXT" => DAffine2::from_translation(group.point(10)),
        _ => DAffine2::IDENTITY,
    };
    let body = body(&upper, group, names);
    Entity {
        kind,
        layer,
        place,
        body,
    }
}

fn body<'a>(kind: &str, group: Group, names: [&'a str; 2]) -> Body<'a> {
    let stroke = |curve| Body::Stroke(vec![curve], 0.0);
    let angle = |code| group.number(code, 0.0).to_radians();
    let circular = |start, sweep| {
        let axes = DVec2::AXES.map(|axis| axis * group.number(40, 0.0));
        stroke(Curve::arc(group.point(10), axes, start, sweep))
    };
    match kind {
        "LINE" => stroke(Curve::Straight(vec![group.point(10), group.point(11)])),
        "CIRCLE" => circular(0.0, TAU),
        "ARC" => circular(angle(50), sweep(angle(50), angle(51))),
        "ELLIPSE" => stroke(ellipse(group)),
        "SPLINE" => spline(group, 71, 41).map_or_else(|| fit::spline(group), stroke),
        "LWPOLYLINE" => Polyline::light(group).body(),
        // Meshes are surfaces in space.
        "POLYLINE" if group.flag(70, 16 | 64) => Body::Unreadable,
        "POLYLINE" => Body::Stroke(Vec::new(), 0.0),
        "SOLID" | "TRACE" => Body::Fill(vec![vec![face(group, [10, 11, 13, 12, 10])]]),
        "3DFACE" => stroke(face(group, [10, 11, 12, 13, 10])),
        "MLINE" => multiline(group),
        "HATCH" => hatch::read(group).map_or(Body::Unreadable, Body::Fill),
        "INSERT" => insert(group, names),
        "TEXT" | "MTEXT" | "ATTRIB" => {
            text::read(group, kind == "MTEXT").map_or(Body::Annotation, Body::Text)
        }
        "ATTDEF" | "DIMENSION" | "ARC_DIMENSION" | "LEADER" | "MLEADER" | "MULTILEADER"
        | "POINT" | "TOLERANCE" | "VIEWPORT" | "WIPEOUT" | "XLINE" | "RAY" | "ACAD_TABLE" => {
            Body::Annotation
        }
        _ => Body::Unreadable,
    }
}

fn ellipse(group: Group) -> Curve {
    let major = group.point(11).extend(group.number(31, 0.0));
    let minor = group.normal().cross(major) * group.number(40, 1.0);
    let start = group.number(41, 0.0);
    // Some programs round the end of a whole turn up.
    let turn = group.number(42, TAU) - start;
    let is_whole = (turn - TAU).abs() < 1e-4;
    let sweep = if is_whole { TAU } else { sweep(0.0, turn) };
    let axes = [major, minor].map(DVec3::truncate);
    Curve::arc(group.point(10), axes, start, sweep)
}

fn face(group: Group, corners: [i32; 5]) -> Curve {
    let corner = |code| group.text(code).map(|_| group.point(code));
    Curve::Straight(corners.into_iter().filter_map(corner).collect())
}

fn insert<'a>(group: Group, [block, handle]: [&'a str; 2]) -> Body<'a> {
    Body::Insert(Insert {
        block,
        handle,
        scale: DVec2::new(group.number(41, 1.0), group.number(42, 1.0)),
        grid: [70, 71].map(|code| group.number(code, 1.0).max(1.0) as usize),
        spacing: DVec2::new(group.number(44, 0.0), group.number(45, 0.0)),
    })
}
