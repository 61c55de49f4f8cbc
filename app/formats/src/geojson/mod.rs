//! GeoJSON (RFC 7946). The members round the geometries are read as loosely as people write them.

use crate::{
    Error, Geometry, Result,
    limits::{NESTING, VERTICES},
    text::excerpt,
};
use geojson::{GeometryValue, Position};
use glam::DVec2;
use serde_json::Value;

const TYPES: &str =
    "Point MultiPoint LineString MultiLineString Polygon MultiPolygon GeometryCollection";

/// All that a text holds.
pub struct Collection {
    /// The features in the order of the text.
    pub features: Vec<Feature>,
    /// The EPSG code in the `crs` member, which the RFC dropped and GIS programs still write.
    pub epsg: Option<u32>,
    /// How many positions the features have together.
    pub vertices: usize,
}

/// Something that is drawn, and what is said of it.
pub struct Feature {
    /// Its geometry, with collections flattened.
    pub parts: Vec<Geometry>,
    /// Its identifier, if that is a text.
    pub id: Option<String>,
    /// The lowest height of its positions, if they have any.
    pub z: Option<f64>,
    properties: Value,
}

impl Feature {
    /// A property that is a word or a number, by its key in any letter case.
    pub fn property(&self, key: &str) -> Option<String> {
        let mut properties = self.properties.as_object()?.iter();
        match properties.find(|(own, _)| own.eq_ignore_ascii_case(key))?.1 {
            Value::String(text) if !text.trim().is_empty() => Some(text.trim().to_owned()),
            Value::Number(number) => number.as_f64().map(|number| number.to_string()),
            _ => None,
        }
    }
}

/// Reads a collection, a list of features, one feature or one geometry.
pub fn read(text: &str) -> Result<Collection> {
    let vertices = scan(text)?;
    let root: Value = serde_json::from_str(text)
        .map_err(|error| Error::new(format!("this is not valid JSON: {error}")))?;
    let epsg = root["crs"]["properties"]["name"].as_str();
    let epsg = epsg.and_then(|name| match name.ends_with("CRS84") {
        true => Some(4326),
        false => name.rsplit([':', '/']).next()?.parse().ok(),
    });
    let listed = root.as_array().or(root["features"].as_array());
    let listed = listed.map_or(std::slice::from_ref(&root), Vec::as_slice);
    let mut features = Vec::new();
    for (feature, number) in listed.iter().zip(1..) {
        let (mut parts, properties) = (Vec::new(), feature["properties"].clone());
        let geometry = feature.get("geometry").unwrap_or(feature);
        let (id, z) = (feature["id"].as_str().map(str::to_owned), lowest(geometry));
        flatten(geometry, &mut parts)
            .map_err(|cause| Error::new(format!("feature {number}: {cause}")))?;
        features.push(Feature {
            parts,
            id,
            z,
            properties,
        });
    }
    Ok(Collection {
        features,
        epsg,
        vertices,
    })
}

fn flatten(given: &Value, parts: &mut Vec<Geometry>) -> Result {
    let name = given["type"].as_str().unwrap_or_default().to_lowercase();
    let known = TYPES.split(' ').find(|own| own.eq_ignore_ascii_case(&name));
    match (known, given["geometries"].as_array()) {
        _ if given.is_null() => return Ok(()),
        (None, _) => {
            let cause = format!("`{}` is no type of GeoJSON geometry", excerpt(&name));
            return Err(Error::new(cause));
        }
        (Some("GeometryCollection"), Some(members)) => {
            return members.iter().try_for_each(|part| flatten(part, parts));
        }
        _ => {}
    }
    let mut plain = serde_json::json!({"type": known, "coordinates": given["coordinates"]});
    drop_heights(&mut plain["coordinates"]);
    let wrong = |cause| Error::new(format!("expected a position such as [2.5, 4], but {cause}"));
    let point = |position: Position| match *position.as_slice() {
        [x, y] if x.abs().max(y.abs()) < 1e15 => Ok(DVec2::new(x, y)),
        ref found => Err(wrong(format!("found {found:?}"))),
    };
    let line = |line: Vec<_>| line.into_iter().map(point).collect::<Result<_>>();
    let rings = |rings: Vec<_>| rings.into_iter().map(line).collect::<Result<_>>();
    let nesting = |_| wrong("its coordinates are not nested as its type needs".to_owned());
    match serde_json::from_value(plain).map_err(nesting)? {
        GeometryValue::Point { coordinates } => parts.push(Geometry::Point(point(coordinates)?)),
        GeometryValue::LineString { coordinates } => parts.push(Geometry::Line(line(coordinates)?)),
        GeometryValue::Polygon { coordinates: all } => parts.push(Geometry::Polygon(rings(all)?)),
        GeometryValue::MultiPoint { coordinates } => {
            parts.extend(line(coordinates)?.into_iter().map(Geometry::Point));
        }
        GeometryValue::MultiLineString { coordinates } => {
            parts.extend(rings(coordinates)?.into_iter().map(Geometry::Line));
        }
        GeometryValue::MultiPolygon { coordinates } => {
            for polygon in coordinates {
                parts.push(Geometry::Polygon(rings(polygon)?));
            }
        }
        GeometryValue::GeometryCollection { .. } => {}
    }
    Ok(())
}

fn lowest(value: &Value) -> Option<f64> {
    match value {
        Value::Array(position) if value[0].is_number() => position.get(2)?.as_f64(),
        Value::Array(list) => list.iter().filter_map(lowest).reduce(f64::min),
        Value::Object(geometry) => {
            lowest(geometry.get("coordinates").or(geometry.get("geometries"))?)
        }
        _ => None,
    }
}

/// A height that is not known is written as a null, which the RFC does not allow.
fn drop_heights(coordinates: &mut Value) {
    match coordinates {
        Value::Array(position) if position.first().is_some_and(Value::is_number) => {
            position.truncate(2);
        }
        Value::Array(list) => list.iter_mut().for_each(drop_heights),
        _ => {}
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
                NESTING.check(depth)?;
            }
            b']' | b'}' => {
                positions += usize::from(innermost && byte == b']');
                (depth, innermost) = (depth.saturating_sub(1), false);
            }
            b',' => {
                values += 1;
                VERTICES.check(positions.max(values / 8))?;
            }
            _ => {}
        }
    }
    Ok(positions)
}

#[cfg(test)]
mod tests;
