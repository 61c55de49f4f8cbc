//! `report.html` of a batch.

mod answer;
mod clearing;
mod congestion;
mod fire;
mod fire_maps;
mod floors;
mod gauges;
mod governs;
mod hand;
mod inputs;
mod left_inside;
mod lifts;
mod occupants;
mod openings;
mod people;
mod phases;
mod plan;
mod queues;
mod refuges;
mod snapshots;
mod stair_section;
mod stairs;
mod storeys;
mod time_spent;
mod times;

use crate::html::Page;
use outflow_building::{Building, GateKind, Item};
use outflow_draw::plan::Drawing;
use outflow_results::{
    Grid, Subject, Summary, Tally,
    text::counted,
    timeline::{Series, Timeline, Zone},
};

/// All that is known of a batch.
#[derive(Clone, Copy)]
struct Batch<'a> {
    subject: &'a Subject,
    summary: &'a Summary,
    tally: &'a Tally,
    grid: &'a Grid,
    drawing: &'a Drawing,
    /// The storeys that have the same plan, from the lowest.
    alike: &'a [Vec<usize>],
}

/// The page of a batch whose tally was made with this grid.
pub fn report(subject: &Subject, summary: &Summary, tally: &Tally, grid: &Grid) -> String {
    let drawing = Drawing::new(subject.model.building());
    let batch = Batch {
        subject,
        summary,
        tally,
        grid,
        alike: &storeys::alike(&subject.model, &drawing.storeys),
        drawing: &drawing,
    };
    let subtitle = format!(
        "{} · {} · seed {} · outflow {}",
        counted(summary.people, "person", "people"),
        counted(summary.runs, "run", "runs"),
        summary.seed,
        summary.version
    );
    let mut page = Page::new("Evacuation report", &summary.scenario, &subtitle);
    let congested = congestion::find(batch);
    answer::write(&mut page, batch, congestion::warning(batch, &congested));
    left_inside::write(&mut page, batch);
    inputs::write(&mut page, batch);
    times::write(&mut page, batch);
    people::write(&mut page, batch);
    phases::write(&mut page, batch);
    clearing::write(&mut page, batch);
    openings::write(&mut page, batch);
    stairs::write(&mut page, batch);
    lifts::write(&mut page, batch);
    refuges::write(&mut page, batch);
    fire::write(&mut page, batch);
    gauges::write(&mut page, batch);
    snapshots::write(&mut page, batch);
    queues::write(&mut page, batch);
    floors::write(&mut page, batch, &congestion::listed_cells(&congested));
    congestion::write(&mut page, batch, &congested);
    hand::write(&mut page, batch);
    inputs::write_scenario(&mut page, batch);
    page.finish()
}

impl<'a> Batch<'a> {
    fn building(self) -> &'a Building {
        self.subject.model.building()
    }

    fn surface_name(self, surface: usize) -> &'a str {
        &self.building().surfaces()[surface].name
    }

    /// None for runs of version 0.1.
    fn timeline(self) -> Option<&'a Timeline> {
        Some(self.tally.timeline()).filter(|it| it.runs == self.summary.runs)
    }

    /// None where nobody ever was.
    fn head_count(self, zone: Zone) -> Option<&'a Series> {
        self.timeline()?.head_counts.get(zone)
    }

    /// Seconds from the first alarm to each that people on a floor heard, if it has phases.
    fn alarms_on(self, floor: usize) -> Vec<f64> {
        let phased = (self.timeline()).filter(|_| !self.subject.model.setup().alarms.is_empty());
        let all = phased.into_iter().flat_map(|it| it.cohorts.alarms.iter());
        let own = all.filter(|((surface, _), _)| *surface == floor);
        own.map(|((_, phase), _)| *phase as f64 / 1000.0).collect()
    }

    /// The short label of a gate on the plans and in the tables, such as E2 for the second exit.
    fn key(self, gate: usize) -> String {
        let (exits, doors) = (self.summary.exits.len(), self.summary.doors.len());
        match self.building().gates()[gate].kind {
            GateKind::Exit => format!("E{}", gate + 1),
            GateKind::Door => format!("D{}", gate - exits + 1),
            GateKind::Stair => format!("S{}", self.stair_row(gate - exits - doors) + 1),
        }
    }

    /// The place of a flight in the summary's stairs. Stairwells come last, and each has one.
    fn stair_row(self, flight: usize) -> usize {
        let plan = self.building().plan();
        (plan.stairwell_of(Item::Stair(flight)))
            .map_or(flight, |index| plan.stairwells[0].flights.start + index)
    }

    /// The index among the gates of the flight of this index.
    fn gate_of_flight(self, flight: usize) -> usize {
        self.building().gates().len() - self.building().plan().stairs.len() + flight
    }

    /// A flight of a stairwell goes by the stairwell's name.
    fn gate_name(self, gate: usize) -> String {
        let own = &self.building().gates()[gate];
        let name = match own.kind {
            GateKind::Stair => &self.summary.stairs[self.stair_row(own.index)].name,
            _ => &own.name,
        };
        format!("{name} ({})", self.key(gate))
    }

    /// The peak of people a square metre at a cell, as a mean over runs; `None` in a wall.
    fn peak_density(self, cell: usize) -> Option<f64> {
        Some(
            self.tally.cells()[cell].peak as f64
                / self.summary.runs as f64
                / self.grid.area(cell)?,
        )
    }

    /// "Means over 20 runs. ", or nothing for one run.
    fn means(self) -> String {
        match self.summary.runs {
            1 => String::new(),
            runs => format!("Means over {}. ", counted(runs, "run", "runs")),
        }
    }
}
