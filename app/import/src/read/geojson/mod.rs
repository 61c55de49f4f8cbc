//! GeoJSON (RFC 7946). A feature's type plays the part of a drawing's layer.

mod properties;

use super::Reader;
use crate::{
    drawing::{Form, Layer, Shape, Sheet},
    error::{Error, Result, excerpt},
    interpret::level_in,
    limits,
    notes::NoteKind,
};
use glam::DVec2;
use properties::Properties;
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};

/// A sheet, with its layers' numbers by their names.
#[derive(Default)]
struct Level {
    sheet: Sheet,
    layers: HashMap<String, usize>,
}

pub(super) fn read(text: &str, reader: &mut Reader) -> Result<Vec<Sheet>> {
    reader.count_vertices(scan(text)?)?;
    let root: Value = serde_json::from_str(text)
        .map_err(|error| Error::new(format!("this is not valid JSON: {error}")))?;
    let features = match &root {
        Value::Array(features) => features,
        _ => root["features"]
            .as_array()
            .map_or(std::slice::from_ref(&root), Vec::as_slice),
    };
    let mut levels = BTreeMap::<_, Level>::new();
    for (feature, number) in features.iter().zip(1..) {
        let properties = Properties(&feature["properties"]);
        let mut forms = Vec::new();
        let geometry = feature.get("geometry").unwrap_or(feature);
        let read = read_geometry(geometry, properties.width(), &mut forms);
        read.map_err(|cause| Error::new(format!("feature {number}: {cause}")))?;
        for name in properties.levels() {
            let level = levels.entry((level_in(&name), name)).or_default();
            level.add(&forms, &properties, reader);
            limits::floors(levels.len())?;
        }
    }
    let mut sheets: Vec<_> = levels
        .into_iter()
        .map(|((_, name), level)| Sheet {
            name,
            ..level.sheet
        })
        .collect();
    if sheets.len() > 1 && sheets[0].name.is_empty() {
        sheets.remove(0);
        reader.notes.add(
            NoteKind::Trouble,
            "some features name no level, and are left out",
        );
    }
    if sheets.is_empty() {
        return Err(Error::new("the file holds no features"));
    }
    reader.project(&mut sheets, epsg_code(&root["crs"]))?;
    Ok(sheets)
}

impl Level {
    fn add(&mut self, forms: &[Form], properties: &Properties, reader: &Reader) {
        let sheet = &mut self.sheet;
        sheet.elevation = sheet.elevation.or(properties.elevation());
        for form in forms {
            let (sort, untyped) = match form {
                Form::Fill(_) => ("Polygon", "polygons"),
                Form::Path(_) => ("LineString", "lines"),
                Form::Point(..) => ("Point", "points"),
            };
            let kind = properties.kind().unwrap_or_else(|| untyped.to_owned());
            let layer = *self.layers.entry(kind.to_lowercase()).or_insert_with(|| {
                sheet.layers.push(Layer::new(
                    &kind,
                    reader.given.role(&kind),
                    properties::role(&kind),
                ));
                sheet.layers.len() - 1
            });
            sheet.layers[layer].count(sort);
            let shape = Shape::new(sheet.layers[layer].role, layer, form.clone());
            sheet.shapes.push(Shape {
                name: properties.name(),
                ..shape
            });
        }
    }
}

/// Checks the limits before anything is built, and counts the positions.
fn scan(text: &str) -> Result<usize> {
    let (mut depth, mut positions, mut values) = (0_usize, 0, 0);
    let (mut in_string, mut escaped, mut innermost) = (false, false, false);
    for byte in text.bytes() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => (in_string, innermost) = (!in_string, false),
            _ if in_string => {}
            b'[' | b'{' => {
                (depth, innermost, values) = (depth + 1, true, values + 1);
                limits::nesting(depth)?;
            }
            b']' | b'}' => {
                positions += usize::from(innermost && byte == b']');
                (depth, innermost) = (depth.saturating_sub(1), false);
            }
            b',' => {
                values += 1;
                limits::vertices(positions.max(values / 8))?;
            }
            _ => {}
        }
    }
    Ok(positions)
}

/// The `crs` member, which the RFC dropped and GIS programs still write.
fn epsg_code(crs: &Value) -> Option<u32> {
    let name = crs["properties"]["name"].as_str()?;
    if name.ends_with("CRS84") {
        Some(4326)
    } else {
        name.rsplit([':', '/']).next()?.parse().ok()
    }
}

type Parsed<T> = std::result::Result<T, String>;

fn list<T>(value: &Value, item: impl FnMut(&Value) -> Parsed<T>) -> Parsed<Vec<T>> {
    let items = value
        .as_array()
        .ok_or("its coordinates are not nested as its type needs")?;
    items.iter().map(item).collect()
}

fn position(value: &Value) -> Parsed<DVec2> {
    let point = value[0].as_f64().zip(value[1].as_f64()).map(DVec2::from);
    let point = point.filter(|point| point.abs().max_element() < 1e15);
    point.ok_or_else(|| {
        format!(
            "expected a position such as [2.5, 4], but found {}",
            excerpt(&value.to_string())
        )
    })
}

fn read_geometry(geometry: &Value, width: Option<f64>, forms: &mut Vec<Form>) -> Parsed<()> {
    let point = |value: &Value| Ok(Form::Point(position(value)?, width));
    let line = |value: &Value| list(value, position).map(Form::Path);
    let polygon = |value: &Value| list(value, |ring| list(ring, position)).map(Form::Fill);
    let coordinates = &geometry["coordinates"];
    match &*geometry["type"].as_str().unwrap_or_default().to_lowercase() {
        _ if geometry.is_null() => {}
        "point" => forms.push(point(coordinates)?),
        "linestring" => forms.push(line(coordinates)?),
        "polygon" => forms.push(polygon(coordinates)?),
        "multipoint" => forms.extend(list(coordinates, point)?),
        "multilinestring" => forms.extend(list(coordinates, line)?),
        "multipolygon" => forms.extend(list(coordinates, polygon)?),
        "geometrycollection" => drop(list(&geometry["geometries"], |part| {
            read_geometry(part, width, forms)
        })?),
        other => {
            return Err(format!(
                "`{}` is no type of GeoJSON geometry",
                excerpt(other)
            ));
        }
    }
    Ok(())
}
