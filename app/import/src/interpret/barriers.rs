//! All that stops people: walls, windows and obstacles.

use super::outlines::{self, SMALL_GAP, path_length};
use crate::{
    drawing::{Drawing, Feature},
    geometry::{Area, Edges, Oblong, Segment, hull, segments},
    notes::{Notes, place},
    role::Role,
};
use outflow_formats::Geometry;

/// The deepest window that is taken as a plain rectangle, in metres.
const WINDOW_DEPTH: f64 = 0.6;

pub(super) struct Barriers {
    /// Walls drawn as lines.
    pub(super) lines: Vec<Segment>,
    /// Walls drawn as fills, and windows.
    pub(super) solid: Area,
    /// No door opens these.
    pub(super) obstacles: Area,
    /// The walls and windows as they were drawn, each with its layer.
    pub(super) drawn: Edges,
}

impl Barriers {
    pub(super) fn new(drawing: &Drawing, notes: &mut Notes) -> Self {
        let (mut lines, mut solids) = (Vec::new(), Vec::new());
        let mut plain = Vec::from_iter(drawing.with(Role::Wall));
        for symbol in drawing.symbols(Role::Window) {
            // A window's frames and handles are hundreds of lines that nobody comes near.
            let block = symbol[0].symbol;
            let oblong = block.and_then(|_| Oblong::around(&points(&symbol)));
            match oblong.filter(|oblong| (0.01..WINDOW_DEPTH).contains(&oblong.depth)) {
                Some(oblong) => solids.push((Area::ring(oblong.ring()), symbol[0].layer)),
                None => plain.extend(symbol),
            }
        }
        for feature in plain {
            match &feature.geometry {
                Geometry::Polygon(rings) => solids.push((Area::even_odd(rings), feature.layer)),
                _ => lines.extend(
                    feature
                        .segments()
                        .into_iter()
                        .map(|line| (line, feature.layer)),
                ),
            }
        }
        let obstacles = obstacles(drawing, &mut lines, notes);
        let edges = solids.iter();
        let edges = edges.flat_map(|(area, layer)| area.edges().map(|edge| (edge, *layer)));
        Self {
            drawn: Edges::tagged(edges.chain(lines.iter().copied())),
            lines: lines.into_iter().map(|(line, _)| line).collect(),
            solid: Area::union(solids.iter().map(|(area, _)| area)),
            obstacles,
        }
    }

    pub(super) fn has_walls(&self) -> bool {
        !self.lines.is_empty() || !self.solid.is_empty()
    }

    pub(super) fn segments(&self) -> impl Iterator<Item = Segment> {
        let edges = self.solid.edges().chain(self.obstacles.edges());
        self.lines.iter().copied().chain(edges)
    }
}

/// The area of the obstacles. Their lines that enclose nothing are added to the walls.
fn obstacles(drawing: &Drawing, walls: &mut Vec<(Segment, usize)>, notes: &mut Notes) -> Area {
    let symbols = drawing.symbols(Role::Obstacle).into_iter();
    let (things, loose): (Vec<_>, Vec<_>) = symbols.partition(|symbol| symbol[0].symbol.is_some());
    let mut areas = Vec::from_iter(things.iter().map(|thing| Area::ring(hull(&points(thing)))));
    // The flaws in a chair's outline are too many to list, and of no account.
    let is_furniture =
        drawing.by_layer(|own| own.given && Role::guess(&own.name) == Role::Furniture);
    let loose = loose.into_iter().flatten();
    let (furniture, fixed): (Vec<_>, Vec<_>) = loose.partition(|own| is_furniture[own.layer]);
    for (features, notes) in [(fixed, notes), (furniture, &mut Notes::default())] {
        let mut outlines = outlines::collect(drawing, features, notes);
        let before = walls.len();
        let is_wall = |(path, _): &mut (Vec<_>, _)| path_length(path) > SMALL_GAP;
        for (path, layer) in outlines.loose.extract_if(.., is_wall) {
            walls.extend(segments(&path).map(|line| (line, layer)));
        }
        if let Some(&(line, layer)) = walls.get(before) {
            let text = format!(
                "obstacles that do not close are walls without thickness, as on layer \"{}\" at {}",
                drawing.layers[layer].name,
                place(line[0])
            );
            notes.warn_at(line[0], text);
        }
        outlines.note_loose(drawing, notes);
        areas.push(outlines.union());
    }
    Area::union(&areas)
}

pub(super) fn points(symbol: &[&Feature]) -> Vec<glam::DVec2> {
    symbol.iter().flat_map(|feature| feature.points()).collect()
}
