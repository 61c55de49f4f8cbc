//! A run from its start to some step, simulated or replayed.

use super::{
    Details, Frame, Probe, Run, SmokeStrip, replay::Replay, simulated::Simulated, smoke::SmokeCells,
};
use crate::Error;
use outflow_engine::{GateChange, Simulation};
use std::sync::{Arc, atomic::Ordering};

enum Source {
    Simulated(Box<Simulated>),
    Stored(Box<Replay>),
}

/// Goes through a run step by step.
pub struct Playback {
    run: Run,
    source: Source,
    tick: u32,
    /// How many have passed each gate.
    passed: Vec<u32>,
    /// The last sample of the smoke, and the second in which it was taken.
    smoke: Option<(Arc<Vec<SmokeStrip>>, u32)>,
    smoke_cells: SmokeCells,
}

impl Playback {
    /// Opens the run's recording if it has one, and otherwise places its people.
    pub fn new(run: &Run) -> Result<Self, Error> {
        let source = match &run.recording {
            Some(recording) => Source::Stored(Replay::new(run, recording)?.into()),
            None => {
                let simulation = Simulation::new(&run.model, run.seed, run.number)?;
                Source::Simulated(Simulated::new(run, Box::new(simulation)).into())
            }
        };
        Ok(Self {
            run: run.clone(),
            source,
            tick: 0,
            passed: vec![0; run.drawing.gates.len()],
            smoke: None,
            smoke_cells: SmokeCells::new(run),
        })
    }

    /// The same run at its start. Behaviours keep their colours.
    pub fn again(&self) -> Result<Self, Error> {
        let mut again = Self::new(&self.run)?;
        if let (Source::Simulated(old), Source::Simulated(new)) = (&self.source, &mut again.source)
        {
            new.behaviours = old.behaviours.clone();
        }
        Ok(again)
    }

    /// How many steps have been taken.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Seconds from the start.
    pub fn time(&self) -> f64 {
        self.run.time_of(self.tick)
    }

    /// Whether the run has ended.
    pub fn is_over(&self) -> bool {
        match &self.source {
            Source::Simulated(run) => run.simulation.is_over(),
            Source::Stored(replay) => replay.is_over(),
        }
    }

    /// Closes or opens a gate, or the stairwell of a flight, at a time to come.
    /// A recording stays as it is.
    pub fn schedule(&mut self, change: GateChange) {
        if let Source::Simulated(run) = &mut self.source {
            for gate in self.run.drawing.switched_with(change.gate, change.open) {
                run.simulation.schedule(GateChange { gate, ..change });
            }
        }
    }

    /// Advances by one time step.
    pub fn step(&mut self) -> Result<(), Error> {
        if self.run.cancelled.load(Ordering::Relaxed) {
            return Err(Error::Cancelled);
        }
        match &mut self.source {
            Source::Simulated(run) => run.step(self.tick + 1, &mut self.passed)?,
            Source::Stored(run) => run.go_to(self.run.time_of(self.tick + 1), &mut self.passed)?,
        }
        self.tick += 1;
        Ok(())
    }

    /// Seconds from the start, and how many have left.
    pub fn progress(&self) -> (f64, usize) {
        let exits = &self.passed[..self.run.model.setup().plan.exits.len()];
        (self.time(), exits.iter().sum::<u32>() as usize)
    }

    /// The present moment.
    pub fn frame(&mut self) -> Frame {
        let (time, out) = self.progress();
        let recent = self.smoke.take().filter(|sample| sample.1 == time as u32);
        let smoke = recent.unwrap_or_else(|| {
            (
                Arc::new(self.smoke_cells.sample(&self.run, time)),
                time as u32,
            )
        });
        let people = match &mut self.source {
            Source::Simulated(run) => run.frame(),
            Source::Stored(replay) => replay.frame(),
        };
        Frame {
            tick: self.tick,
            time,
            out,
            passed: self.passed.clone(),
            smoke: self.smoke.insert(smoke).0.clone(),
            is_over: self.is_over(),
            ..people
        }
    }

    /// Reads details of the present moment. A recording has neither paths nor minds.
    pub fn details(&self, probe: Probe) -> Details {
        let details = match &self.source {
            Source::Simulated(run) => run.details(probe),
            Source::Stored(_) => Details::default(),
        };
        Details {
            tick: self.tick,
            ..details
        }
    }
}
