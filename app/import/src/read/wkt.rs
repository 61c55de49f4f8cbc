//! Well-known text: polygons are floor, and lines are walls.

use super::Reader;
use crate::{
    drawing::{Form, Layer, Shape, Sheet},
    error::{Error, Result},
    geometry::from_geo,
    limits,
    notes::{NoteKind, count, decimal},
    role::Role,
};
use geo::Geometry;
use outflow_scenario::wkt;

/// Metres of height within which shapes are on one floor.
const LEVEL: f64 = 0.3;

pub(super) fn read(text: &str, reader: &mut Reader) -> Result<Vec<Sheet>> {
    let wkt = wkt::read(text).map_err(|error| {
        let before = text.as_bytes().iter().take(error.offset);
        let column = before
            .clone()
            .rev()
            .take_while(|&&byte| byte != b'\n')
            .count()
            + 1;
        let line = before.filter(|&&byte| byte == b'\n').count() + 1;
        Error::new(format!("line {line}, column {column}: {error}"))
    })?;
    reader.count_vertices(wkt.vertices)?;
    let mut shapes = wkt.shapes;
    let height = |shape: &wkt::Shape| shape.z.map_or(0.0, |[low, _]| low);
    shapes.sort_by(|a, b| height(a).total_cmp(&height(b)));
    let sloping = shapes
        .iter()
        .filter(|shape| shape.z.is_some_and(|[low, high]| high - low > LEVEL));
    if let number @ 1.. = sloping.count() {
        let text = format!(
            "z varies within {}; each is read as level, at its lowest z",
            count(number, "shape")
        );
        reader.notes.add(NoteKind::Trouble, text);
    }
    let levels = Vec::from_iter(shapes.chunk_by(|a, b| height(b) - height(a) <= LEVEL));
    limits::floors(levels.len())?;
    let scale = match reader.options.unit {
        Some(crate::Unit::Length(metres)) => metres,
        _ => 1.0,
    };
    let mut sheets = Vec::new();
    for level in &levels {
        let mut sheet = sheet(level);
        sheet.elevation = level[0].z.map(|[low, _]| low * scale);
        if levels.len() > 1 {
            sheet.name = format!("z{}", decimal(height(&level[0]) * scale, 2));
        }
        sheets.push(sheet);
    }
    if sheets.is_empty() {
        return Err(Error::new("the geometry is empty"));
    }
    reader.project(&mut sheets, wkt.srid.filter(|&srid| srid != 0))?;
    Ok(sheets)
}

fn sheet(shapes: &[wkt::Shape]) -> Sheet {
    let layers = [
        ("polygons", Role::Walkable),
        ("lines", Role::Wall),
        ("points", Role::Ignored),
    ];
    let layers = layers.map(|(name, role)| Layer::new(name, Some(role), role));
    let mut sheet = Sheet {
        layers: layers.into(),
        ..Sheet::default()
    };
    for shape in shapes {
        let (layer, sort, form) = match &shape.geometry {
            Geometry::Polygon(polygon) => {
                let rings = [polygon.exterior()].into_iter().chain(polygon.interiors());
                (0, "POLYGON", Form::Fill(rings.map(from_geo).collect()))
            }
            Geometry::LineString(line) => (1, "LINESTRING", Form::Path(from_geo(line))),
            _ => (2, "POINT", Form::Path(Vec::new())),
        };
        sheet.layers[layer].count(sort);
        sheet
            .shapes
            .push(Shape::new(sheet.layers[layer].role, layer, form));
    }
    sheet
}
