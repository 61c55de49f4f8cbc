//! A plan as it was drawn: shapes with roles, not yet a floor.

use crate::{
    geometry::{Segment, ring_segments, segments},
    notes::{NoteKind, Notes},
    role::Role,
};
use glam::DVec2;
use std::collections::{BTreeMap, BTreeSet};

/// One storey's drawing, in metres once its reader is done.
#[derive(Default)]
pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) elevation: Option<f64>,
    pub(crate) layers: Vec<Layer>,
    pub(crate) shapes: Vec<Shape>,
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

#[derive(Clone)]
pub(crate) struct Shape {
    pub(crate) role: Role,
    pub(crate) layer: usize,
    pub(crate) form: Form,
    /// Shared by the shapes of one door, window or piece of furniture.
    pub(crate) symbol: Option<usize>,
    pub(crate) name: Option<String>,
    /// The circular arcs in it, each as its centre and its ends.
    pub(crate) arcs: Vec<[DVec2; 3]>,
}

#[derive(Clone)]
pub(crate) enum Form {
    /// A line, which is closed if it ends where it starts.
    Path(Vec<DVec2>),
    /// What lies inside an odd number of the rings.
    Fill(Vec<Vec<DVec2>>),
    /// A door or an exit by its middle, with its width in metres if that is known.
    Point(DVec2, Option<f64>),
}

impl Shape {
    pub(crate) fn new(role: Role, layer: usize, form: Form) -> Self {
        Self {
            role,
            layer,
            form,
            symbol: None,
            name: None,
            arcs: Vec::new(),
        }
    }

    pub(crate) fn is_filled(&self) -> bool {
        matches!(self.form, Form::Fill(_))
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = DVec2> {
        let (path, rings): (&[_], &[_]) = match &self.form {
            Form::Path(path) => (path, &[]),
            Form::Fill(rings) => (&[], rings),
            Form::Point(point, _) => (std::slice::from_ref(point), &[]),
        };
        path.iter().chain(rings.iter().flatten()).copied()
    }

    pub(crate) fn segments(&self) -> Vec<Segment> {
        match &self.form {
            Form::Path(path) => segments(path).collect(),
            Form::Fill(rings) => rings.iter().flat_map(|ring| ring_segments(ring)).collect(),
            Form::Point(..) => Vec::new(),
        }
    }

    pub(crate) fn transform(&mut self, map: impl Fn(DVec2) -> DVec2) {
        let apply = |point: &mut DVec2| *point = map(*point);
        self.arcs.iter_mut().flatten().for_each(apply);
        match &mut self.form {
            Form::Path(path) => path.iter_mut().for_each(apply),
            Form::Fill(rings) => rings.iter_mut().flatten().for_each(apply),
            Form::Point(point, _) => apply(point),
        }
    }
}

impl Layer {
    pub(crate) fn new(name: &str, given: Option<Role>, guess: Role) -> Self {
        Self {
            name: crate::error::excerpt(name),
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

impl Sheet {
    pub(crate) fn with(&self, role: Role) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(move |shape| shape.role == role)
    }

    pub(crate) fn has(&self, role: Role) -> bool {
        self.with(role).next().is_some()
    }

    /// The shapes that have a part in the map.
    pub(crate) fn read(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().filter(|shape| shape.role.is_read())
    }

    /// The shapes of a role: those of one symbol together, and the others each alone.
    pub(crate) fn symbols(&self, role: Role) -> Vec<Vec<&Shape>> {
        let shapes = Vec::from_iter(self.with(role));
        let same = |a: &&Shape, b: &&Shape| a.symbol.is_some() && a.symbol == b.symbol;
        shapes.chunk_by(same).map(<[_]>::to_vec).collect()
    }

    /// Gives a layer, and the shapes that had their role from it, another role.
    pub(crate) fn recast(&mut self, layer: usize, role: Role) {
        let old = std::mem::replace(&mut self.layers[layer].role, role);
        for shape in self
            .shapes
            .iter_mut()
            .filter(|shape| shape.layer == layer && shape.role == old)
        {
            shape.role = role;
        }
    }
}

/// A table of the layers, their roles and what they hold.
pub(crate) fn layer_table(sheets: &[Sheet]) -> String {
    let mut layers = BTreeMap::<_, BTreeMap<_, usize>>::new();
    for layer in sheets.iter().flat_map(|sheet| &sheet.layers) {
        for (sort, number) in &layer.holds {
            *layers
                .entry((&layer.name, layer.role))
                .or_default()
                .entry(sort)
                .or_default() += number;
        }
    }
    let width = layers
        .keys()
        .map(|(name, _)| name.chars().count())
        .fold(5, usize::max);
    let mut table = format!("  {:width$}  {:14}  holds", "layer", "read as");
    for ((name, role), holds) in layers.iter().take(500) {
        let holds: Vec<_> = holds
            .iter()
            .take(20)
            .map(|(sort, number)| format!("{number} {sort}"))
            .collect();
        table += &format!(
            "\n  {name:width$}  {:14}  {}",
            role.label(),
            holds.join(", ")
        );
    }
    table
}

/// Says which roles were guessed for which layers.
pub(crate) fn note_roles(sheets: &[Sheet], notes: &mut Notes) {
    let mut names = BTreeMap::<_, BTreeSet<_>>::new();
    let layers = sheets.iter().flat_map(|sheet| &sheet.layers);
    for layer in
        layers.filter(|layer| !layer.given && !layer.holds.is_empty() && !layer.name.is_empty())
    {
        names
            .entry(layer.role)
            .or_default()
            .insert(format!("\"{}\"", layer.name));
    }
    for (role, names) in names {
        let shown = Vec::from_iter(names.iter().take(30).map(String::as_str)).join(", ");
        let names = shown + if names.len() > 30 { " and more" } else { "" };
        let text = match role {
            Role::Furniture => format!("furniture is left out (--obstacles takes it in): {names}"),
            Role::Ignored => format!("left out: {names}"),
            Role::Unknown => format!(
                "left out because the name says nothing (--list-layers shows what they hold): {names}"
            ),
            _ => format!("{}: {names}", role.label()),
        };
        notes.add(NoteKind::Assumed, text);
    }
}
