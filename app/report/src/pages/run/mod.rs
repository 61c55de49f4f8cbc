//! `report.html` of a batch.

mod answer;
mod clearing;
mod congestion;
mod fire;
mod fire_maps;
mod floors;
mod hand;
mod inputs;
mod lifts;
mod people;
mod plan;
mod routes;
mod storeys;
mod times;

use crate::html::Page;
use outflow_building::{Building, GateKind, Item};
use outflow_results::{Grid, Subject, Summary, Tally, text::counted};

/// All that is known of a batch.
#[derive(Clone, Copy)]
struct Batch<'a> {
    subject: &'a Subject,
    summary: &'a Summary,
    tally: &'a Tally,
    grid: &'a Grid,
}

/// The page of a batch whose tally was made with this grid.
pub fn report(subject: &Subject, summary: &Summary, tally: &Tally, grid: &Grid) -> String {
    let batch = Batch {
        subject,
        summary,
        tally,
        grid,
    };
    let subtitle = format!(
        "{} · {} · seed {}",
        counted(summary.people, "person", "people"),
        counted(summary.runs, "run", "runs"),
        summary.seed
    );
    let mut page = Page::new("Evacuation report", &summary.scenario, &subtitle);
    let congested = congestion::find(batch);
    answer::write(&mut page, batch, congestion::warning(batch, &congested));
    fire::write(&mut page, batch);
    times::write(&mut page, batch);
    clearing::write(&mut page, batch);
    routes::write(&mut page, batch);
    lifts::write(&mut page, batch);
    floors::write(&mut page, batch, &congestion::listed_cells(&congested));
    congestion::write(&mut page, batch, &congested);
    people::write(&mut page, batch);
    hand::write(&mut page, batch);
    inputs::write(&mut page, batch);
    page.finish()
}

impl<'a> Batch<'a> {
    fn building(self) -> &'a Building {
        self.subject.model.building()
    }

    /// The short label of a gate on the plans and in the tables, such as E2 for the second exit.
    fn key(self, gate: usize) -> String {
        let (exits, doors) = (self.summary.exits.len(), self.summary.doors.len());
        match self.building().gates()[gate].kind {
            GateKind::Exit => format!("E{}", gate + 1),
            GateKind::Door => format!("D{}", gate - exits + 1),
            GateKind::Stair => {
                let (plan, stair) = (self.building().plan(), gate - exits - doors);
                // Stairwells come after the other stairs, and each has one key.
                let number = (plan.stairwell_of(Item::Stair(stair)))
                    .map_or(stair, |index| plan.stairwells[0].flights.start + index);
                format!("S{}", number + 1)
            }
        }
    }

    fn gate_name(self, gate: usize) -> String {
        format!(
            "{} ({})",
            self.building().gates()[gate].name,
            self.key(gate)
        )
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
