//! A plan as it was drawn: features with roles, not yet a floor.

use crate::{
    geometry::{Segment, ring_segments, segments},
    notes::Notes,
    role::Role,
};
use glam::DVec2;
use outflow_formats::{Geometry, text::excerpt};
use std::collections::{BTreeMap, BTreeSet};

/// One storey's drawing, in metres once its reader is done.
#[derive(Default)]
pub(crate) struct Drawing {
    pub(crate) name: String,
    pub(crate) elevation: Option<f64>,
    /// Whether it is in OpenStreetMap's scheme, where a room has walls that are not drawn.
    pub(crate) is_osm: bool,
    pub(crate) layers: Vec<Layer>,
    pub(crate) features: Vec<Feature>,
    pub(crate) texts: Vec<Text>,
}

/// Words that stand in the drawing.
pub(crate) struct Text {
    pub(crate) text: String,
    pub(crate) at: DVec2,
    pub(crate) layer: usize,
}

#[derive(Clone)]
pub(crate) struct Layer {
    pub(crate) name: String,
    pub(crate) role: Role,
    /// Whether the user gave the role.
    pub(crate) given: bool,
    /// How many entities of each sort it holds.
    pub(crate) holds: BTreeMap<String, usize>,
}

/// Something that is drawn. A polygon is what lies inside an odd number of its rings, and a point
/// is the middle of a door or an exit.
#[derive(Clone)]
pub(crate) struct Feature {
    pub(crate) role: Role,
    pub(crate) layer: usize,
    pub(crate) geometry: Geometry,
    /// Shared by the features of one door, window or piece of furniture.
    pub(crate) symbol: Option<usize>,
    pub(crate) name: Option<String>,
    /// Metres, for a point whose width is known.
    pub(crate) width: Option<f64>,
    /// The circular arcs in it, each as its centre and its ends.
    pub(crate) arcs: Vec<[DVec2; 3]>,
}

impl Feature {
    pub(crate) fn new(role: Role, layer: usize, geometry: Geometry) -> Self {
        Self {
            role,
            layer,
            geometry,
            symbol: None,
            name: None,
            width: None,
            arcs: Vec::new(),
        }
    }

    pub(crate) fn is_filled(&self) -> bool {
        matches!(self.geometry, Geometry::Polygon(_))
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = DVec2> {
        self.geometry.points()
    }

    pub(crate) fn segments(&self) -> Vec<Segment> {
        match &self.geometry {
            Geometry::Line(path) => segments(path).collect(),
            Geometry::Polygon(rings) => rings.iter().flat_map(|ring| ring_segments(ring)).collect(),
            Geometry::Point(_) => Vec::new(),
        }
    }
}

impl Layer {
    pub(crate) fn new(name: &str, given: Option<Role>, guess: Role) -> Self {
        Self {
            name: excerpt(name),
            role: given.unwrap_or(guess),
            given: given.is_some(),
            holds: BTreeMap::new(),
        }
    }

    pub(crate) fn count(&mut self, sort: &str) {
        match self.holds.get_mut(sort) {
            Some(number) => *number += 1,
            None => drop(self.holds.insert(sort.to_owned(), 1)),
        }
    }
}

impl Drawing {
    pub(crate) fn with(&self, role: Role) -> impl Iterator<Item = &Feature> {
        self.features
            .iter()
            .filter(move |feature| feature.role == role)
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.with(role).next().is_some()
    }

    /// For each layer, whether it passes a test.
    pub(crate) fn by_layer(&self, test: impl Fn(&Layer) -> bool) -> Vec<bool> {
        self.layers.iter().map(test).collect()
    }

    /// The features that have a part in the map.
    pub(crate) fn read(&self) -> impl Iterator<Item = &Feature> {
        self.features
            .iter()
            .filter(|feature| feature.role.is_read())
    }

    /// The features of a role: those of one symbol together, and the others each alone.
    pub(crate) fn symbols(&self, role: Role) -> Vec<Vec<&Feature>> {
        let features = Vec::from_iter(self.with(role));
        let same = |a: &&Feature, b: &&Feature| a.symbol.is_some() && a.symbol == b.symbol;
        features.chunk_by(same).map(<[_]>::to_vec).collect()
    }

    /// Gives a layer, and the features that had their role from it, another role.
    pub(crate) fn recast(&mut self, layer: usize, role: Role) {
        let old = std::mem::replace(&mut self.layers[layer].role, role);
        for feature in self.features.iter_mut().filter(|own| own.layer == layer) {
            if feature.role == old {
                feature.role = role;
            }
        }
    }
}

/// A table of the layers, their roles and what they hold.
pub(crate) fn layer_table(drawings: &[Drawing]) -> String {
    let mut layers = BTreeMap::<_, BTreeMap<_, usize>>::new();
    for layer in drawings.iter().flat_map(|drawing| &drawing.layers) {
        for (sort, number) in &layer.holds {
            let holds = layers.entry((&layer.name, layer.role)).or_default();
            *holds.entry(sort).or_default() += number;
        }
    }
    let widths = layers.keys().map(|(name, _)| name.chars().count());
    let width = widths.fold(5, usize::max);
    let mut table = format!("  {:width$}  {:14}  holds", "layer", "read as");
    for ((name, role), holds) in layers.iter().take(500) {
        let held = |(sort, number)| format!("{number} {sort}");
        let holds = Vec::from_iter(holds.iter().take(20).map(held)).join(", ");
        table += &format!("\n  {name:width$}  {:14}  {holds}", role.label());
    }
    table
}

/// Says which roles were guessed for which layers.
pub(crate) fn note_roles(drawings: &[Drawing], notes: &mut Notes) {
    let mut names = BTreeMap::<_, BTreeSet<_>>::new();
    let layers = drawings.iter().flat_map(|drawing| &drawing.layers);
    for layer in layers.filter(|own| !own.given && !own.holds.is_empty() && !own.name.is_empty()) {
        let quoted = format!("\"{}\"", layer.name);
        names.entry(layer.role).or_default().insert(quoted);
    }
    for (role, names) in names {
        let shown = Vec::from_iter(names.iter().take(30).map(String::as_str)).join(", ");
        let names = shown + if names.len() > 30 { " and more" } else { "" };
        let text = match role {
            Role::Furniture => {
                format!("furniture is left out (--furniture or --obstacles takes it in): {names}")
            }
            Role::Ignored => format!("left out: {names}"),
            Role::Unknown => format!(
                "left out because the name says nothing (--list-layers shows what they hold): {names}"
            ),
            _ => format!("{}: {names}", role.label()),
        };
        notes.assume(text);
    }
}
