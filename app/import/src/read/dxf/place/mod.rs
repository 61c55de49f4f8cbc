//! Puts every block in its place and gives every feature its role.

mod shapes;

use crate::{
    drawing::{Drawing, Layer, Text},
    geometry::{Area, bounds, length},
    role::{Given, Role, mentions},
};
use glam::{DAffine2, DVec2};
use outflow_formats::{
    Result,
    dxf::{Block, Body, Entity, File, Insert, unescape},
    text::excerpt,
};
use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
};

/// The most points that are kept only to be drawn behind the map.
const BACKGROUND: usize = 200_000;
/// Metres across above which a line on a layer of walls is no part of a piece of furniture.
const LARGEST_FURNITURE: f64 = 3.0;

#[derive(Default)]
pub(super) struct Placed {
    pub(super) drawing: Drawing,
    /// What had a role but could not be read.
    pub(super) missing: BTreeSet<String>,
    /// The symbols whose block's name makes them doors.
    pub(super) named_doors: BTreeSet<usize>,
    pub(super) vertices: usize,
}

struct Placer<'a> {
    file: &'a File<'a>,
    given: &'a Given<'a>,
    /// Metres by which a chord may stray from its curve.
    sag: f64,
    /// Each block's role as the user gave it and as its name suggests.
    block_roles: HashMap<&'a str, (Option<Role>, Role)>,
    /// For each layer, whether its lines are only the pattern of a fill.
    patterns: Vec<bool>,
    /// The areas that the inserts round the present entity are clipped to.
    clips: Vec<Area>,
    symbols: usize,
    /// The features of the door that was placed last, until its mark or another entity follows.
    unmarked: Range<usize>,
    background: usize,
    placed: Placed,
}

/// What an entity inherits from the inserts round it.
#[derive(Clone, Copy, Default)]
struct Context {
    place: DAffine2,
    layer: Option<usize>,
    /// The role and the number of the symbol that it is part of.
    symbol: Option<(Role, usize)>,
    /// Whether that role is only a guess, which a layer of the entity's own overrules.
    is_guess: bool,
}

/// In a drawing an outline is the outer wall, with its gaps and doors.
fn guess(layer: &str) -> Role {
    match Role::guess(layer) {
        Role::Outline => Role::Wall,
        role => role,
    }
}

pub(super) fn place(file: &File, given: &Given, metres: f64, sag: f64) -> Result<Placed> {
    let mut placed = Placed::default();
    let layer = |name: &String| Layer::new(name, given.role(name), guess(name));
    placed.drawing.layers = file.layers.iter().map(layer).collect();
    let is_pattern = |layer: &Layer| !layer.given && mentions(&layer.name, "hatch* patt* schraff*");
    let mut placer = Placer {
        file,
        given,
        sag,
        block_roles: HashMap::new(),
        patterns: placed.drawing.by_layer(is_pattern),
        clips: Vec::new(),
        symbols: 0,
        unmarked: 0..0,
        background: 0,
        placed,
    };
    let mut world = Context::default();
    world.place *= DAffine2::from_scale(DVec2::splat(metres));
    placer.entities(&file.model, world)?;
    Ok(placer.placed)
}

impl<'a> Placer<'a> {
    fn entities(&mut self, entities: &'a [Entity<'a>], outer: Context) -> Result {
        for entity in entities {
            let (mut outer, own) = (outer, self.placed.drawing.layers[entity.layer].role);
            let overrules = |(role, _)| match role {
                Role::Furniture => own.is_read(),
                _ => own == Role::Wall,
            };
            if outer.is_guess
                && self.file.layers[entity.layer] != "0"
                && outer.symbol.is_some_and(overrules)
            {
                outer.symbol = None;
            }
            // In a block, layer 0 stands for the layer of the insert.
            let inherits = outer.symbol.is_some() || self.file.layers[entity.layer] == "0";
            let layer = outer.layer.filter(|_| inherits).unwrap_or(entity.layer);
            let context = Context {
                place: outer.place * entity.place,
                layer: Some(layer),
                ..outer
            };
            let own = &mut self.placed.drawing.layers[layer];
            let role = outer.symbol.map_or(own.role, |(role, _)| role);
            match &entity.body {
                _ if outer.symbol.is_some() => {}
                Body::Insert(insert) => own.count(&format!("block \"{}\"", excerpt(insert.block))),
                _ => own.count(entity.kind),
            }
            let door = std::mem::take(&mut self.unmarked);
            match &entity.body {
                Body::Insert(insert) => self.insert(insert, layer, context)?,
                Body::Text(text)
                    if !door.is_empty() && entity.kind.eq_ignore_ascii_case("ATTRIB") =>
                {
                    self.name(door, text)
                }
                Body::Text(text) if outer.symbol.is_none_or(|(role, _)| role == Role::Ignored) => {
                    let (text, at) = (excerpt(text), context.place.translation);
                    self.placed.drawing.texts.push(Text { text, at, layer });
                }
                Body::Unreadable if role.is_read() => {
                    let thing = format!("{} on layer \"{}\"", excerpt(entity.kind), own.name);
                    self.placed.missing.insert(thing);
                }
                _ if !role.is_read() && role != Role::Unknown && self.background > BACKGROUND => {}
                body => self.draw(body, role, layer, context)?,
            }
        }
        Ok(())
    }

    fn insert(&mut self, insert: &'a Insert, layer: usize, outer: Context) -> Result {
        let block = self.file.blocks.get(&insert.block.to_lowercase());
        let Some(block) = block.filter(|block| !block.external || !block.entities.is_empty())
        else {
            let name = excerpt(insert.block);
            let thing = format!("the block \"{name}\", which is not in this file");
            self.placed.missing.insert(thing);
            return Ok(());
        };
        let original = self.file.originals.get(&insert.block.to_lowercase());
        let name = original.map_or(insert.block, String::as_str);
        let symbol = self.symbol_role(name, layer);
        let symbol = symbol.filter(|_| outer.symbol.is_none());
        let on = &self.placed.drawing.layers[layer];
        let is_given = self.block_roles[name].0.is_some() || on.given;
        // A chair on a layer of furniture is one, whichever layer it was first drawn on.
        let scaled = outer.place * DAffine2::from_scale(insert.scale);
        let is_guess = !is_given
            && symbol.is_some_and(|(role, _)| {
                matches!(role, Role::Furniture | Role::Door | Role::Window)
                    && (role != on.role || self.has_long_wall(block, scaled))
            });
        let clip = self.file.clips.get(insert.handle);
        let [columns, rows] = insert.grid;
        for copy in 0..columns * rows {
            let offset =
                DVec2::new((copy % columns) as f64, (copy / columns) as f64) * insert.spacing;
            let mut inner = outer;
            inner.place = outer.place
                * DAffine2::from_translation(offset)
                * DAffine2::from_scale(insert.scale)
                * DAffine2::from_translation(-block.base);
            self.symbols += 1;
            if symbol == Some((Role::Door, true)) {
                self.placed.named_doors.insert(self.symbols);
            }
            let own = symbol.map(|(role, _)| (role, self.symbols));
            if own.is_some() {
                (inner.symbol, inner.is_guess) = (own, is_guess);
            }
            let placed = |ring: &Vec<_>| {
                ring.iter()
                    .map(|&at| inner.place.transform_point2(at))
                    .collect()
            };
            let outer_clips = self.clips.len();
            self.clips.extend(clip.map(placed).map(Area::ring));
            let first = self.placed.drawing.features.len();
            self.entities(&block.entities, inner)?;
            if symbol.is_some_and(|(role, _)| role == Role::Door) {
                self.unmarked = first..self.placed.drawing.features.len();
                self.name(self.unmarked.clone(), &unescape(name));
            }
            self.clips.truncate(outer_clips);
        }
        Ok(())
    }

    /// The names of nameless blocks start with a star.
    fn name(&mut self, door: Range<usize>, name: &str) {
        let features = self.placed.drawing.features[door].iter_mut();
        for feature in features.filter(|own| own.role == Role::Door && !name.starts_with('*')) {
            feature.name = Some(excerpt(name));
        }
    }

    fn has_long_wall(&self, block: &Block, place: DAffine2) -> bool {
        block.entities.iter().any(|entity| {
            let Body::Stroke(curves, _) = &entity.body else {
                return false;
            };
            let points = curves
                .iter()
                .flat_map(|curve| curve.flatten(place * entity.place, f64::INFINITY));
            self.placed.drawing.layers[entity.layer].role == Role::Wall
                && bounds(points).is_some_and(|corners| length(corners) > LARGEST_FURNITURE)
        })
    }

    /// The role of all that is in a block, if it is one thing and not a part of the drawing; and
    /// whether its name says so.
    fn symbol_role(&mut self, block: &'a str, layer: usize) -> Option<(Role, bool)> {
        use Role::{Door, Furniture, Ignored, Obstacle, Window};
        let (given, guess) = *self.block_roles.entry(block).or_insert_with(|| {
            let name = unescape(block);
            (self.given.role(&name), Role::guess(&name))
        });
        let layer = &self.placed.drawing.layers[layer];
        match (given, guess, layer.role) {
            (Some(role), ..) => Some((role, true)),
            (_, _, Ignored) => Some((Ignored, false)),
            (_, Furniture, Obstacle) => Some((Obstacle, true)),
            (_, _, Obstacle) if Role::guess(&layer.name) == Furniture => Some((Obstacle, false)),
            (_, Door, Role::Exit) => Some((Role::Exit, true)),
            (_, _, Furniture) => Some((Furniture, false)),
            (_, Door | Window, _) => Some((guess, true)),
            (_, Furniture, _) if !layer.given => Some((guess, true)),
            (_, _, Door | Window) => Some((layer.role, false)),
            _ => None,
        }
    }
}
