//! A simulation that someone else steps, and may steer.

use super::{Details, Frame, History, Probe, Run, simulated::Simulated, smoke::SmokeCells};
use outflow_engine::{Model, Simulation};
use std::sync::Arc;

/// Bytes of the frames that were drawn, for trails.
const HISTORY: usize = 32 << 20;

/// What pictures need of such a simulation's past.
pub struct Live {
    pub(crate) history: History,
    /// How many have passed each gate.
    passed: Vec<u32>,
    exits: usize,
    /// Behaviours keep their colours from one picture to the next.
    behaviours: Arc<Vec<String>>,
}

impl Live {
    /// For a simulation that has not yet taken a step.
    pub fn new(model: &Model) -> Self {
        Self {
            history: History::new(HISTORY),
            passed: vec![0; model.building().gates().len()],
            exits: model.setup().plan.exits.len(),
            behaviours: Arc::default(),
        }
    }

    /// Takes in the last step.
    pub fn observe(&mut self, simulation: &Simulation) {
        for crossing in simulation.crossings() {
            self.passed[crossing.gate] += 1;
        }
        self.history.note((simulation.time(), self.out()));
    }

    fn out(&self) -> usize {
        self.passed[..self.exits].iter().sum::<u32>() as usize
    }

    /// The present moment.
    pub(crate) fn read(
        &mut self,
        run: &Run,
        simulation: &Simulation,
        probe: Probe,
    ) -> (Arc<Frame>, Details) {
        let (mut seen, time) = (Simulated::new(run, simulation), simulation.time());
        seen.behaviours = self.behaviours.clone();
        let frame = Arc::new(Frame {
            tick: run.tick_at(time),
            time,
            out: self.out(),
            passed: self.passed.clone(),
            smoke: Arc::new(SmokeCells::new(run).sample(run, time)),
            is_over: simulation.is_over(),
            ..seen.frame()
        });
        self.behaviours = frame.behaviours.clone();
        self.history.keep(&frame);
        let details = Details {
            tick: frame.tick,
            ..seen.details(probe)
        };
        (frame, details)
    }
}
