//! Which levels a file's features are on, and their order.

use super::properties::Properties;
use crate::{drawing::Drawing, interpret::level_in, notes::decimal};
use outflow_formats::{Error, Geometry, Result, geojson::Feature};
use outflow_scenario::limits::FLOORS;
use std::collections::HashMap;

/// Metres of height within which polygons are on one floor.
const LEVEL: f64 = 1.5;

/// The names of the levels of each feature; one empty name if it has none.
pub(super) fn of_each(features: &[Feature]) -> Vec<Vec<String>> {
    // In IMDF a feature names the id of its level, which is a feature that has the ordinal.
    let ordinal = |level: &Feature| Some((level.id.clone()?, level.property("ordinal")?));
    let ordinals: HashMap<_, _> = features.iter().filter_map(ordinal).collect();
    let named = |feature| {
        let names = Properties(feature).levels().into_iter();
        Vec::from_iter(names.map(|name| ordinals.get(&name).cloned().unwrap_or(name)))
    };
    let levels = Vec::from_iter(features.iter().map(named));
    match levels.iter().flatten().all(String::is_empty) {
        true => by_height(features).unwrap_or(levels),
        false => levels,
    }
}

/// Levels from the heights of the polygons, if there are several.
fn by_height(features: &[Feature]) -> Option<Vec<Vec<String>>> {
    let height = |feature| Properties(feature).elevation().or(feature.z);
    let is_polygon = |own: &&Feature| matches!(own.parts[..], [Geometry::Polygon(_), ..]);
    let mut floors = Vec::from_iter(features.iter().filter(is_polygon).filter_map(height));
    floors.sort_by(f64::total_cmp);
    floors.dedup_by(|next, floor| *next - *floor <= LEVEL);
    let name = |feature| {
        let floor = |z: f64| floors[floors.partition_point(|&own| own <= z + 0.3).max(1) - 1];
        vec![height(feature).map_or(String::new(), |z| format!("z{}", decimal(floor(z), 2)))]
    };
    (floors.len() > 1).then(|| features.iter().map(name).collect())
}

/// The height that a name from [`by_height`] stands for.
pub(super) fn height_in(name: &str) -> Option<f64> {
    name.strip_prefix('z')?.parse().ok()
}

/// The levels of a list such as `0;2-4` or `-2--1`.
pub(super) fn listed(list: &str) -> impl Iterator<Item = String> {
    let range = |text: &str| {
        let (dash, _) = text.match_indices('-').find(|(at, _)| *at > 0)?;
        let [from, to] =
            [&text[..dash], &text[dash + 1..]].map(|end| end.trim().parse::<i32>().ok());
        Some(from?.min(to?)..=from?.max(to?))
    };
    let names = list
        .split(';')
        .map(str::trim)
        .flat_map(move |name| match range(name) {
            Some(range) => {
                Vec::from_iter(range.take(FLOORS.most + 1).map(|level| level.to_string()))
            }
            None => vec![name.to_owned()],
        });
    names.take(FLOORS.most + 1)
}

/// Puts levels in order from the lowest, by their heights or else by their names.
pub(super) fn sort(drawings: &mut [Drawing]) -> Result {
    let is_in_order = |all: &[Drawing], key: &dyn Fn(&Drawing) -> Option<f64>| {
        all.len() == 1 || key(&all[0]).is_some() && all.is_sorted_by(|a, b| key(a) < key(b))
    };
    let by_name = |own: &Drawing| level_in(&own.name).map(|level| level as f64);
    for key in [
        &|own: &Drawing| own.elevation,
        &by_name as &dyn Fn(&Drawing) -> _,
    ] {
        drawings.sort_by(|a, b| {
            key(a)
                .unwrap_or(f64::MIN)
                .total_cmp(&key(b).unwrap_or(f64::MIN))
        });
        if is_in_order(drawings, key) {
            return Ok(());
        }
    }
    let names = drawings
        .iter()
        .take(8)
        .map(|own| format!("\"{}\"", outflow_formats::text::excerpt(&own.name)));
    Err(Error::new(format!(
        "which of the levels {} lies over which? Give the features a `level` that is a number, or an `elevation`",
        Vec::from_iter(names).join(", ")
    )))
}
