//! GeoJSON. A feature's type plays the part of a drawing's layer.

mod levels;
mod properties;

use super::Reader;
use crate::{
    drawing::{Drawing, Feature, Layer},
    role::Role,
};
use outflow_formats::{Error, Geometry, Result, geojson, text::excerpt};
use outflow_scenario::limits::FLOORS;
use properties::Properties;
use std::collections::{BTreeMap, HashMap};

/// A drawing, with its layers' numbers by their names.
#[derive(Default)]
struct Level {
    drawing: Drawing,
    layers: HashMap<String, usize>,
}

pub(super) fn read(text: &str, reader: &mut Reader) -> Result<Vec<Drawing>> {
    let collection = geojson::read(text)?;
    reader.count_vertices(collection.vertices)?;
    let features = &collection.features;
    let is_osm = features.iter().any(|own| Properties(own).is_indoor());
    let mut levels = BTreeMap::<_, Level>::new();
    for (feature, names) in features.iter().zip(levels::of_each(features)) {
        for name in names {
            let level = levels.entry(name.clone()).or_default();
            level.drawing.elevation = levels::height_in(&name).or(level.drawing.elevation);
            (level.drawing.name, level.drawing.is_osm) = (name, is_osm);
            level.add(feature, reader);
            FLOORS.check(levels.len())?;
        }
    }
    let mut drawings = Vec::from_iter(levels.into_values().map(|level| level.drawing));
    if drawings.len() > 1 && drawings[0].name.is_empty() {
        drawings.remove(0);
        let text = "some features name no level, and are left out";
        reader.notes.warn(text);
    }
    let is_stray = |own: &Drawing| {
        own.features
            .iter()
            .all(|feature| feature.role == Role::Ignored)
    };
    if !drawings.iter().all(is_stray) {
        for stray in drawings.extract_if(.., |own| is_stray(own)) {
            let name = excerpt(&stray.name);
            reader.notes.warn(format!(
                "level \"{name}\" holds no part of the building, and is left out"
            ));
        }
    }
    if drawings.is_empty() {
        return Err(Error::new("the file holds no features"));
    }
    levels::sort(&mut drawings)?;
    reader.project(&mut drawings, collection.epsg)?;
    Ok(drawings)
}

impl Level {
    fn add(&mut self, feature: &geojson::Feature, reader: &mut Reader) {
        let (drawing, properties) = (&mut self.drawing, Properties(feature));
        drawing.elevation = drawing.elevation.or(properties.elevation());
        for part in &feature.parts {
            let (sort, untyped) = match part {
                Geometry::Polygon(_) => ("Polygon", "polygons"),
                Geometry::Line(_) => ("LineString", "lines"),
                Geometry::Point(_) => ("Point", "points"),
            };
            let kind = properties
                .kind(drawing.is_osm)
                .unwrap_or_else(|| untyped.to_owned());
            let layer = *self.layers.entry(kind.to_lowercase()).or_insert_with(|| {
                let (given, guess) = (reader.given.role(&kind), properties::role(&kind));
                drawing.layers.push(Layer::new(&kind, given, guess));
                drawing.layers.len() - 1
            });
            drawing.layers[layer].count(sort);
            if let (Geometry::Point(_), Some(given), None) =
                (part, feature.property("width"), properties.width())
                && drawing.layers[layer].role.is_read()
            {
                reader.notes.warn(format!(
                    "cannot read the width \"{}\" of a door or an exit, which is taken as 0.9 m",
                    excerpt(&given)
                ));
            }
            drawing.features.push(Feature {
                name: properties.name(),
                width: properties.width(),
                ..Feature::new(drawing.layers[layer].role, layer, part.clone())
            });
        }
    }
}
