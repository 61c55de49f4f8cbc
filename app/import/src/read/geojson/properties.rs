//! What a feature's properties say, in the vocabularies of WRLD, OpenStreetMap and plain GIS use.

use crate::role::{Role, mentions};
use outflow_formats::{geojson, text::number};

pub(super) struct Properties<'a>(pub(super) &'a geojson::Feature);

impl Properties<'_> {
    /// The value of the first of some keys that it has.
    fn get(&self, keys: &str) -> Option<String> {
        keys.split(' ').find_map(|key| self.0.property(key))
    }

    pub(super) fn kind(&self) -> Option<String> {
        // OpenStreetMap says these with a key of their own.
        let tagged = ["entrance", "exit", "door", "stairs"]
            .into_iter()
            .find(|key| self.get(key).is_some_and(|value| value != "no"));
        let room = self.get("room");
        let room = room.filter(|room| room == "stairs" || room == "elevator");
        let own = self.get("type kind role category class layer feature_type");
        let own = own.filter(|kind| kind != "multipolygon" && number(kind).is_none());
        let named = || self.name().filter(|own| Role::guess(own) != Role::Unknown);
        own.or(tagged.map(str::to_owned))
            .or(room)
            .or_else(|| self.get("indoor"))
            .or_else(named)
    }

    pub(super) fn name(&self) -> Option<String> {
        self.get("name")
    }

    /// The levels that it is on; one without a name if it does not say.
    pub(super) fn levels(&self) -> Vec<String> {
        let levels = self.get("level floor storey story ordinal level_id");
        let levels = levels.as_deref().unwrap_or_default().split(';').take(200);
        levels.map(|level| level.trim().to_owned()).collect()
    }

    pub(super) fn elevation(&self) -> Option<f64> {
        number(&self.get("elevation")?)
    }

    pub(super) fn width(&self) -> Option<f64> {
        number(self.get("width")?.trim_end_matches('m'))
            .filter(|width| (0.1..100.0).contains(width))
    }
}

/// The role of a type of feature. An indoor map draws a lift's shaft, where a drawing has its
/// doors and signs too, so some words mean more here than in a layer's name.
pub(super) fn role(kind: &str) -> Role {
    match &*kind.to_lowercase() {
        "polygons" | "floor" => Role::Walkable,
        "building" | "level" => Role::Outline,
        "floor_opening" | "opentobelow" | "nonpublic" | "structure" => Role::Obstacle,
        "entrance" => Role::Exit,
        "opening" => Role::Door,
        "no_geometry" | "points" => Role::Ignored,
        "unit" | "area" | "walkway" | "bathroom" | "restroom" | "office" | "lobby" | "hall" => {
            Role::Room
        }
        _ if mentions(kind, "elevator* lift lifts") && !Role::Door.is_in(kind) => Role::Obstacle,
        _ => Role::guess(kind),
    }
}
