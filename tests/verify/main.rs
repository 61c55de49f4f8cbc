//! How people move, and the command that shows it.

#[path = "../common/mod.rs"]
mod common;

mod audit;
mod command;
mod crowds;
mod movement;
mod walkers;

use outflow_engine::{Crossing, PersonOutcome, Simulation, Status};
use outflow_scenario::Scenario;
use outflow_verify::Audit;

/// A floor from the origin to (`x`, `y`).
fn room(x: f64, y: f64) -> String {
    format!("[[floor]]\nwalkable = [[0, 0], [{x}, 0], [{x}, {y}], [0, {y}]]\n")
}

/// An exit on the line x = `x`.
fn exit(name: &str, x: f64, [from, to]: [f64; 2]) -> String {
    format!("[[exit]]\nname = '{name}'\nline = [[{x}, {from}], [{x}, {to}]]\n")
}

/// People at 1.3 m/s, with more keys.
fn people(keys: &str) -> String {
    format!("[[population]]\nspeed = 1.3\n{keys}\n")
}

fn load(text: &str) -> Scenario {
    outflow_scenario::load_text(
        text,
        "s.toml".as_ref(),
        &[],
        &outflow_behaviours::catalogue(),
    )
    .unwrap_or_else(|error| panic!("{error}"))
}

struct Run {
    people: Vec<PersonOutcome>,
    crossings: Vec<Crossing>,
    audit: Audit,
}

impl Run {
    /// Runs to the end, at which everyone must be out without having crossed a wall.
    #[track_caller]
    fn of(text: &str, seed: u64) -> Self {
        Self::watched(text, seed, |_| ())
    }

    #[track_caller]
    fn watched(text: &str, seed: u64, mut see: impl FnMut(&Simulation)) -> Self {
        let model = load(text).model;
        let mut simulation = Simulation::new(&model, seed, 1).unwrap();
        let (mut audit, mut crossings) = (Audit::new(&model), Vec::new());
        audit.see(&simulation);
        while !simulation.is_over() {
            simulation.step().unwrap();
            crossings.extend(simulation.crossings());
            audit.see(&simulation);
            see(&simulation);
        }
        assert_eq!((audit.walls_crossed, audit.vanished), (0, 0), "seed {seed}");
        assert_eq!(simulation.inside(), 0, "seed {seed}");
        let people: Vec<_> = simulation.outcomes().collect();
        assert_eq!(people.len(), model.head_counts().iter().sum::<usize>());
        Self {
            people,
            crossings,
            audit,
        }
    }

    fn time_of(&self, person: usize) -> f64 {
        match self.people[person].status {
            Status::Out { egress_time, .. } => egress_time,
            other => panic!("{other:?}"),
        }
    }

    fn time(&self) -> f64 {
        (0..self.people.len())
            .map(|person| self.time_of(person))
            .fold(0.0, f64::max)
    }
}

#[track_caller]
fn assert_between(figure: f64, low: f64, high: f64) {
    assert!(
        (low..=high).contains(&figure),
        "{figure} is not from {low} to {high}"
    );
}
