//! How many are on each floor.

use super::{Column, Scene};
use crate::{
    canvas::{Font, Rect},
    theme,
};

/// Pixels of a row, of the heading, and between two columns.
const ROW: f32 = 15.0;
const HEADING: f32 = 35.0;
const GAP: f32 = 9.0;
/// The rows after which a list takes another column, if there is room for one.
const USUAL_ROWS: usize = 6;
const TYPE: Font = Font::new(12.0, theme::INK);

/// Everyone who is inside is counted once.
pub(super) struct Counts {
    /// From the lowest.
    pub storeys: Vec<usize>,
    /// Flights, landings and whatever else is in a stairwell.
    stairs: usize,
    lifts: usize,
}

impl Counts {
    pub fn new(scene: &Scene) -> Self {
        let drawing = &scene.run.drawing;
        let mut storey_of = vec![None; drawing.surfaces.len()];
        for (index, storey) in drawing.storeys.iter().enumerate() {
            (storey.floors.iter()).for_each(|&floor| storey_of[floor] = Some(index));
        }
        let (mut storeys, mut stairs, mut lifts) = (vec![0; drawing.storeys.len()], 0, 0);
        for dot in &scene.frame.people {
            let mut enclosures = drawing.surfaces[dot.surface as usize].enclosures.iter();
            let is_enclosed = enclosures.any(|it| it.0.contains(dot.at) && it.1.contains(dot.at));
            match storey_of[dot.surface as usize] {
                _ if dot.is_in_lift => lifts += 1,
                Some(storey) if !is_enclosed => storeys[storey] += 1,
                _ => stairs += 1,
            }
        }
        Self {
            storeys,
            stairs,
            lifts,
        }
    }
}

impl Scene<'_> {
    /// The people on each storey from the highest, and then on stairs and in lifts if the building
    /// has any. Together they are those inside.
    pub(crate) fn floor_counts(&self) -> Vec<(String, usize)> {
        let (counts, plan) = (Counts::new(self), &self.run.model.setup().plan);
        let names = self.run.drawing.storeys.iter().map(|it| it.name.clone());
        let stairs = (!plan.stairs.is_empty()).then(|| ("on stairs".into(), counts.stairs));
        let lifts = (!plan.lifts.is_empty()).then(|| ("in lifts".into(), counts.lifts));
        names
            .zip(counts.storeys)
            .rev()
            .chain(stairs)
            .chain(lifts)
            .collect()
    }
}

/// Lists the counts in at most `room` pixels: in columns, and if need be with neighbours summed.
pub(super) fn paint(column: &mut Column, scene: &Scene, room: f32) {
    let counts = scene.floor_counts();
    let (storeys, others) = counts.split_at(scene.run.drawing.storeys.len());
    let most_rows = (((room - HEADING) / ROW) as usize).saturating_sub(others.len());
    if storeys.len() < 2 || most_rows == 0 {
        return;
    }
    // The layout follows from the names and the total, so it holds still through a film.
    let share = (2 * scene.frame.total).div_ceil(storeys.len());
    let width = column.free.size().x;
    let layout = |together: usize| {
        let entries = Vec::from_iter(storeys.chunks(together).map(summed));
        let number = TYPE.width(&(share * together).min(scene.frame.total).to_string());
        let widest = entries
            .iter()
            .map(|it| TYPE.width(&it.0))
            .fold(0.0, f32::max);
        let most = (((width + GAP) / (widest + number + 12.0 + GAP)) as usize).max(1);
        let columns = entries.len().div_ceil(USUAL_ROWS.min(most_rows)).min(most);
        let rows = entries.len().div_ceil(columns);
        (rows <= most_rows).then_some((entries, columns, rows, share * together))
    };
    let Some((entries, columns, rows, share)) = (1..=storeys.len()).find_map(layout) else {
        return;
    };
    column.heading("By floor");
    column.take(2.0);
    let full = entries.iter().map(|it| it.1).fold(share / 2, usize::max);
    let (table, step) = (
        column.take(ROW * rows as f32),
        (width + GAP) / columns as f32,
    );
    for (index, entry) in entries.iter().enumerate() {
        let [x, y] = [(index / rows) as f32 * step, (index % rows) as f32 * ROW];
        let cell = Rect::new((table.min.x + x).round(), table.min.y + y, step - GAP, ROW);
        paint_entry(column, cell, entry, full);
    }
    for entry in others {
        let row = column.take(ROW);
        paint_entry(column, row, entry, scene.frame.total);
    }
}

/// Some storeys, from the highest, as one.
fn summed(storeys: &[(String, usize)]) -> (String, usize) {
    match storeys {
        [(high, _), .., (low, _)] => (format!("{low}–{high}"), storeys.iter().map(|it| it.1).sum()),
        _ => storeys[0].clone(),
    }
}

/// A name and a count, over a bar that `full` would fill.
fn paint_entry(column: &mut Column, cell: Rect, (name, count): &(String, usize), full: usize) {
    let width = cell.size().x * *count as f32 / full.max(1) as f32;
    let bar = Rect::new(cell.min.x, cell.min.y + 1.0, width, ROW - 2.0);
    let track = Rect::around([bar.min, bar.max.with_x(cell.max.x)]);
    column.canvas.rect(track, theme::PAPER.tint(0.7));
    column.canvas.rect(bar, theme::ACCENT.tint(0.22));
    let font = if *count > 0 { TYPE } else { theme::SMALL };
    let text = Rect::new(cell.min.x + 2.0, cell.min.y, cell.size().x - 4.0, ROW);
    column.pair(text, 0.0, (name, font), (&count.to_string(), font));
}
