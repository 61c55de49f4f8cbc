//! The clock, the legend, the curve and the counts by floor and by exit.

use super::{
    Column, Overlay, Scene, clock,
    colouring::{DENSITIES, Legend},
    curve, density, floors, people,
};
use crate::{
    canvas::{Canvas, Colour, Font, Rect},
    record::{SMOKE_BANDS, Trouble},
    theme,
};

/// The most names in a legend; after these the colours repeat.
const MOST_NAMES: usize = theme::CATEGORIES.len();

/// Pixels for the sidebar of a picture that is `width` wide.
pub fn sidebar_width(width: f32) -> f32 {
    (width * 0.2).clamp(176.0, 270.0).round()
}

impl Scene<'_> {
    /// Paints the sidebar's ground and heading, moved up by `scroll` pixels, and gives the rest.
    pub fn sidebar<'c>(&self, canvas: &'c mut dyn Canvas, area: Rect, scroll: f32) -> Column<'c> {
        canvas.rect(area, theme::WHITE);
        let edge = Rect::new(area.min.x, area.min.y, 1.0, area.size().y);
        canvas.rect(edge, theme::RULE);
        let mut free = area.grown(-12.0);
        free.min.y -= scroll + 3.0;
        let mut column = Column { canvas, free };
        let seed = match self.run.number {
            1 => format!("seed {}", self.run.seed),
            number => format!("seed {}, run {number}", self.run.seed),
        };
        let row = column.take(20.0);
        let name = (self.run.name.as_str(), Font::new(14.0, theme::INK).bold());
        column.pair(row, 0.0, name, (&seed, theme::SMALL));
        column.line(&clock(self.frame.time), Font::new(24.0, theme::INK).bold());
        let (out, inside) = (self.frame.out, self.frame.people.len());
        let colour = (self.frame.egress_time).map_or(theme::CLOSED, |_| theme::OPEN);
        match self.frame.ending() {
            // A narrow sidebar would cut off those in a refuge.
            Some(ending) => (ending.split(", "))
                .for_each(|part| column.line(part, theme::HEADING.coloured(colour))),
            None => column.line(&format!("{inside} inside, {out} out"), theme::BODY),
        }
        let note = self.run.note.as_deref().unwrap_or_default();
        for line in theme::BODY.wrap(note, column.free.size().x) {
            column.line(&line, theme::BODY.coloured(theme::NOTE));
        }
        for trouble in Trouble::ALL {
            let people = self.frame.people.iter();
            let count = people.filter(|dot| dot.trouble == Some(trouble)).count();
            if count > 0 {
                let mark = column.entry(18.0, trouble.name(), &count.to_string());
                column.canvas.discs(&people::halo(mark, 3.0, trouble));
                column.canvas.disc(mark, 3.0, theme::IDLE);
            }
        }
        column
    }

    /// Fills a sidebar with the legend, the floors, the curve and the exits. Unless it `scrolls`,
    /// floors and exits that find no room are summed.
    pub fn summary(&self, column: &mut Column, scrolls: bool) {
        self.legend(column);
        let exits = self.run.model.setup().plan.exits.len();
        let room = match scrolls {
            true => f32::INFINITY,
            // Half of what is free, or all that the least of a curve and some exits leave.
            false => (column.free.size().y - 126.0 - 21.0 * exits.min(6) as f32)
                .max(column.free.size().y / 2.0),
        };
        floors::paint(column, self, room);
        let height = column.free.size().y - 66.0 - 21.0 * exits as f32;
        if exits > 0 && (scrolls || column.free.size().y > 90.0) {
            column.heading("People out");
            let area = column.take(height.clamp(60.0, 150.0).round());
            curve::paint(column.canvas, self, area);
        }
        let room = ((column.free.size().y - 27.0) / 21.0) as usize;
        if exits > 0 && (scrolls || room > 0) {
            self.exits(column, exits, if scrolls { exits } else { room });
        }
    }

    fn legend(&self, column: &mut Column) {
        let [_, heading, mut grey] = self.look.colouring.words();
        if self.run.recording.is_some() && !self.look.colouring.is_recorded() {
            grey = "not in trajectories";
        }
        column.heading(heading);
        match self.look.colouring.legend(self) {
            Legend::Bands(colours, edges) => bands(column, colours, edges),
            Legend::Names(names) => {
                for (colour, name) in names.iter().take(MOST_NAMES) {
                    column.key(*colour, name);
                }
                if names.len() > MOST_NAMES {
                    let more = format!("{} more; colours repeat", names.len() - MOST_NAMES);
                    column.line(&more, theme::SMALL);
                }
            }
        }
        if !grey.is_empty() {
            column.key(theme::IDLE, grey);
        }
        if self.run.model.has_fire() {
            column.heading("Smoke, 1/m");
            bands(column, theme::SMOKE, SMOKE_BANDS);
        }
        if self.look.shows(Overlay::Density) {
            column.heading("Floor: people per m²");
            bands(column, density::colours(), DENSITIES);
        }
    }

    fn exits(&self, column: &mut Column, exits: usize, room: usize) {
        column.heading("By exit");
        let passed = &self.frame.passed[..exits];
        let listed = if exits > room { room - 1 } else { exits };
        let most = passed.iter().copied().max().unwrap_or(0);
        let full = (most as f32).max(self.frame.total as f32 / exits as f32);
        for (exit, &count) in passed.iter().enumerate().take(listed) {
            let name = &self.run.drawing.gates[exit].name;
            let (value, colour) = match self.open[exit] {
                true => (count.to_string(), theme::OPEN),
                false => (format!("closed, {count}"), theme::CLOSED),
            };
            column.entry(0.0, name, &value);
            let mut bar = column.take(3.0);
            column.canvas.rect(bar, theme::PAPER);
            bar.max.x = bar.min.x + bar.size().x * count as f32 / full.max(1.0);
            column.canvas.rect(bar, colour.tint(0.7));
        }
        if listed < exits {
            let rest: u32 = passed[listed..].iter().sum();
            let name = format!("{} more exits", exits - listed);
            column.entry(0.0, &name, &rest.to_string());
        }
    }
}

fn bands(column: &mut Column, colours: [Colour; 5], edges: [f32; 4]) {
    column.take(3.0);
    let (bar, numbers) = (column.take(9.0), column.take(17.0));
    let width = bar.size().x / 5.0;
    let left = |band: usize| bar.min.x + width * band as f32;
    for (band, colour) in colours.into_iter().enumerate() {
        (column.canvas).rect(Rect::new(left(band), bar.min.y, width, 9.0), colour);
    }
    for (band, edge) in edges.into_iter().enumerate() {
        let place = Rect::new(left(band + 1), numbers.min.y, 0.0, 17.0);
        (column.canvas).centred(place, &edge.to_string(), theme::SMALL);
    }
}
