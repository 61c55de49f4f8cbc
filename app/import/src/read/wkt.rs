//! Well-known text: polygons are floor, and lines are walls.

use super::Reader;
use crate::{
    drawing::{Drawing, Feature, Layer},
    notes::{count, decimal},
    role::Role,
};
use outflow_formats::{
    Error, Geometry, Result,
    wkt::{self, Part},
};
use outflow_scenario::limits::FLOORS;

/// Metres of height within which features are on one floor.
const LEVEL: f64 = 0.3;

pub(super) fn read(text: &str, reader: &mut Reader) -> Result<Vec<Drawing>> {
    let wkt = wkt::read(text).map_err(|error| {
        let before = &text[..error.offset.unwrap_or(0)];
        let line = before.matches('\n').count() + 1;
        let column = before.rsplit('\n').next().map_or(0, str::len) + 1;
        Error::new(format!("line {line}, column {column}: {error}"))
    })?;
    reader.count_vertices(wkt.vertices)?;
    let mut parts = wkt.parts;
    let height = |part: &Part| part.z.map_or(0.0, |[low, _]| low);
    parts.sort_by(|a, b| height(a).total_cmp(&height(b)));
    let slopes = |part: &&Part| part.z.is_some_and(|[low, high]| high - low > LEVEL);
    if let number @ 1.. = parts.iter().filter(slopes).count() {
        let sloping = count(number, "shape");
        let text = format!("z varies within {sloping}; each is read as level, at its lowest z");
        reader.notes.warn(text);
    }
    let levels = Vec::from_iter(parts.chunk_by(|a, b| height(b) - height(a) <= LEVEL));
    FLOORS.check(levels.len())?;
    let scale = match reader.options.unit {
        Some(crate::Unit::Length(metres)) => metres,
        _ => 1.0,
    };
    let mut drawings = Vec::new();
    for level in &levels {
        let mut drawing = drawing(level);
        drawing.elevation = level[0].z.map(|[low, _]| low * scale);
        if levels.len() > 1 {
            drawing.name = format!("z{}", decimal(height(&level[0]) * scale, 2));
        }
        drawings.push(drawing);
    }
    if drawings.is_empty() {
        return Err(Error::new("the geometry is empty"));
    }
    reader.project(&mut drawings, wkt.srid.filter(|&srid| srid != 0))?;
    Ok(drawings)
}

fn drawing(parts: &[Part]) -> Drawing {
    let layers = [
        ("polygons", Role::Walkable),
        ("lines", Role::Wall),
        ("points", Role::Ignored),
    ];
    let mut drawing = Drawing::default();
    drawing
        .layers
        .extend(layers.map(|(name, role)| Layer::new(name, Some(role), role)));
    for Part { geometry, .. } in parts {
        let (layer, sort, geometry) = match geometry {
            Geometry::Polygon(_) => (0, "POLYGON", geometry.clone()),
            Geometry::Line(_) => (1, "LINESTRING", geometry.clone()),
            Geometry::Point(_) => (2, "POINT", Geometry::Line(Vec::new())),
        };
        drawing.layers[layer].count(sort);
        let role = drawing.layers[layer].role;
        drawing.features.push(Feature::new(role, layer, geometry));
    }
    drawing
}
