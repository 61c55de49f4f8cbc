//! All that stops people: walls, windows and obstacles.

use super::outlines::{self, SMALL_GAP, path_length};
use crate::{
    drawing::{Form, Shape, Sheet},
    geometry::{Area, Edges, Oblong, Segment, hull, segments},
    notes::{NoteKind, Notes, place},
    role::Role,
};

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
    pub(super) fn new(sheet: &Sheet, notes: &mut Notes) -> Self {
        let (mut lines, mut solids) = (Vec::new(), Vec::new());
        let mut plain = Vec::from_iter(sheet.with(Role::Wall));
        for symbol in sheet.symbols(Role::Window) {
            // A window's frames and handles are hundreds of lines that nobody comes near.
            let oblong = symbol[0]
                .symbol
                .and_then(|_| Oblong::around(&points(&symbol)));
            match oblong.filter(|oblong| (0.01..WINDOW_DEPTH).contains(&oblong.depth)) {
                Some(oblong) => solids.push((Area::ring(oblong.ring()), symbol[0].layer)),
                None => plain.extend(symbol),
            }
        }
        for shape in plain {
            match &shape.form {
                Form::Fill(rings) => solids.push((Area::even_odd(rings), shape.layer)),
                _ => lines.extend(shape.segments().into_iter().map(|line| (line, shape.layer))),
            }
        }
        let obstacles = obstacles(sheet, &mut lines, notes);
        let edges = solids
            .iter()
            .flat_map(|(area, layer)| area.edges().map(|edge| (edge, *layer)));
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
        self.lines
            .iter()
            .copied()
            .chain(self.solid.edges())
            .chain(self.obstacles.edges())
    }
}

/// The area of the obstacles. Their lines that enclose nothing are added to the walls.
fn obstacles(sheet: &Sheet, walls: &mut Vec<(Segment, usize)>, notes: &mut Notes) -> Area {
    let (things, loose): (Vec<_>, Vec<_>) = sheet
        .symbols(Role::Obstacle)
        .into_iter()
        .partition(|symbol| symbol[0].symbol.is_some());
    let mut areas = Vec::from_iter(things.iter().map(|thing| Area::ring(hull(&points(thing)))));
    // The flaws in a chair's outline are too many to list, and of no account.
    let is_furniture = Vec::from_iter(
        sheet
            .layers
            .iter()
            .map(|layer| layer.given && Role::guess(&layer.name) == Role::Furniture),
    );
    let (furniture, fixed): (Vec<_>, Vec<_>) = loose
        .into_iter()
        .flatten()
        .partition(|shape| is_furniture[shape.layer]);
    for (shapes, notes) in [(fixed, notes), (furniture, &mut Notes::default())] {
        let mut outlines = outlines::collect(sheet, shapes, notes);
        let before = walls.len();
        for (path, layer) in outlines
            .loose
            .extract_if(.., |(path, _)| path_length(path) > SMALL_GAP)
        {
            walls.extend(segments(&path).map(|line| (line, layer)));
        }
        if let Some(&(line, layer)) = walls.get(before) {
            let text = format!(
                "obstacles that do not close are walls without thickness, as on layer \"{}\" at {}",
                sheet.layers[layer].name,
                place(line[0])
            );
            notes.mark(NoteKind::Trouble, line[0], text);
        }
        outlines.note_loose(sheet, notes);
        areas.push(outlines.union());
    }
    Area::union(&areas)
}

pub(super) fn points(symbol: &[&Shape]) -> Vec<glam::DVec2> {
    symbol.iter().flat_map(|shape| shape.points()).collect()
}
