//! What a feature's properties say, in the vocabularies of WRLD, OpenStreetMap and plain GIS use.

use super::levels;
use crate::{
    Unit,
    role::{Role, mentions},
};
use outflow_formats::{geojson, text::number};

pub(super) struct Properties<'a>(pub(super) &'a geojson::Feature);

impl Properties<'_> {
    /// The value of the first of some keys that it has.
    fn get(&self, keys: &str) -> Option<String> {
        keys.split(' ').find_map(|key| self.0.property(key))
    }

    /// Whether it is a room or the like in OpenStreetMap's scheme.
    pub(super) fn is_indoor(&self) -> bool {
        let indoor = self.get("indoor").unwrap_or_default();
        ["room", "corridor", "area", "level", "wall"].contains(&&*indoor)
    }

    /// Its type. Among OpenStreetMap's features, a name says nothing of that.
    pub(super) fn kind(&self, is_osm: bool) -> Option<String> {
        if self
            .get("entrance")
            .is_some_and(|value| value == "entrance")
        {
            return Some("entrance=entrance".to_owned());
        }
        // OpenStreetMap says these with a key of their own. `door=no` is a doorway without a leaf.
        let has = |key: &&str| {
            self.get(key)
                .is_some_and(|value| value != "no" || *key == "door" && !self.is_indoor())
        };
        let tagged = ["entrance", "exit", "door", "stairs"].into_iter().find(has);
        let room = self.get("room");
        let room = room.filter(|room| room == "stairs" || room == "elevator");
        let own = self.get("type kind role category class layer feature_type");
        let own = own.filter(|kind| kind != "multipolygon" && number(kind).is_none());
        let named = || self.name().filter(|own| Role::guess(own) != Role::Unknown);
        let stray = || {
            let mut keys = "building railway highway amenity shop leisure barrier name".split(' ');
            let tag = keys.find_map(|key| {
                Some(if key == "building" {
                    self.get(key).map(|_| key.to_owned())?
                } else {
                    format!("{key}={}", self.get(key)?)
                })
            });
            tag.or(Some("indoor=no".to_owned()))
        };
        let indoor = self
            .get("indoor")
            .filter(|own| !is_osm || own != "yes" && own != "no");
        let kind = own.or(tagged.map(str::to_owned)).or(room).or(indoor);
        kind.or_else(|| if is_osm { stray() } else { named() })
    }

    pub(super) fn name(&self) -> Option<String> {
        self.get("name")
    }

    /// The levels that it is on; one without a name if it does not say.
    pub(super) fn levels(&self) -> Vec<String> {
        let levels = self.get("level floor storey story ordinal level_id");
        let mut names = Vec::from_iter(levels::listed(&levels.unwrap_or_default()));
        let more = self.get("repeat_on");
        names.extend(more.iter().flat_map(|list| levels::listed(list)));
        names.sort();
        names.dedup();
        names
    }

    pub(super) fn elevation(&self) -> Option<f64> {
        number(&self.get("elevation")?)
    }

    pub(super) fn width(&self) -> Option<f64> {
        let metres = length(
            &self
                .get("width")?
                .to_lowercase()
                .replace(['’', '′'], "'")
                .replace(['”', '″'], "\""),
        );
        metres.filter(|width| (0.1..100.0).contains(width))
    }
}

/// The metres in a length such as `1.8`, `180 cm` or `5'11"`.
fn length(text: &str) -> Option<f64> {
    if let Some((feet, inches)) = text.split_once('\'') {
        let inches = inches.trim().trim_end_matches(['"', '\'']);
        return Some(
            number(feet)? * 0.3048
                + if inches.is_empty() {
                    0.0
                } else {
                    number(inches)? * 0.0254
                },
        );
    }
    let text = text.replace('"', "in");
    let (figure, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    match unit.parse() {
        _ if unit.is_empty() => number(figure),
        Ok(Unit::Length(metres)) => Some(number(figure)? * metres),
        _ => None,
    }
}

/// The role of a type of feature. An indoor map draws a lift's shaft, where a drawing has its
/// doors and signs too, so some words mean more here than in a layer's name.
pub(super) fn role(kind: &str) -> Role {
    match &*kind.to_lowercase() {
        "barrier=wall" | "barrier=fence" | "barrier=handrail" => Role::Wall,
        tag if tag.contains('=') => Role::Ignored,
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
