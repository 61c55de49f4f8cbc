//! The playhead of one run, and the user's changes to that run.

use super::worker::{Shared, State, Worker};
use outflow_draw::record::{Details, Frame, History, Playback, Probe, Run};
use outflow_engine::GateChange;
use std::sync::{Arc, MutexGuard};

/// Bytes of frames that are kept for scrubbing.
const HISTORY: usize = 256 << 20;
/// Seconds on the wall clock by which the playhead may lead the simulation.
const LEAD: f64 = 0.3;

pub(crate) struct Player {
    pub run: Run,
    shared: Arc<Shared>,
    /// Seconds from the start.
    pub playhead: f64,
    /// What is on screen: the last frame at or before the playhead.
    pub frame: Arc<Frame>,
    pub details: Arc<Details>,
}

impl Player {
    pub fn new(run: Run, mut playback: Playback, edits: Vec<GateChange>) -> Self {
        let frame = Arc::new(playback.frame());
        let mut history = History::new(HISTORY);
        history.keep(&frame);
        let shared = Shared::new(State {
            wanted: 0,
            probe: Probe::default(),
            edits,
            is_closed: false,
            history,
            latest: None,
            reached: 0,
            frontier: 0,
            end: None,
            fault: None,
        });
        Worker::spawn(shared.clone(), playback);
        Self {
            run,
            shared,
            playhead: 0.0,
            frame,
            details: Arc::default(),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.shared.state()
    }

    /// Moves the playhead on for `elapsed` seconds at `speed`, as far as the simulation keeps up.
    pub fn update(&mut self, elapsed: f64, speed: f64, probe: Probe) {
        let shared = self.shared.clone();
        let mut state = shared.state();
        let lead = (LEAD * speed).max(2.0 * self.run.time_step());
        let limit = (self.run.time_of(state.frontier) + lead).max(self.playhead);
        let end = state.end.map_or(f64::MAX, |end| self.run.time_of(end));
        self.playhead = (self.playhead + elapsed * speed).min(limit).min(end);
        let wanted = self.run.tick_at(self.playhead);
        (state.wanted, state.probe) = (wanted, probe);
        shared.changed.notify_one();

        let kept = state.history.before(wanted);
        // A frame that comes with details is worth being a little behind.
        let has_details = probe != Probe::default() && speed > 0.0;
        let slack = self.run.tick_at(if has_details { lead } else { 0.0 });
        let latest = state.latest.as_ref().filter(|(frame, _)| {
            frame.tick <= wanted && kept.is_none_or(|kept| kept.tick <= frame.tick + slack)
        });
        if let Some(frame) = latest.map(|latest| &latest.0).or(kept) {
            self.frame = frame.clone();
        }
        if let Some((_, details)) = latest {
            self.details = details.clone();
        } else if self.details.tick != self.frame.tick {
            self.details = Arc::default();
        }
    }

    /// Whether the frame is that of the playhead.
    pub fn has_caught_up(&self) -> bool {
        self.frame.tick == self.run.tick_at(self.playhead)
    }

    pub fn seek(&mut self, time: f64) {
        let time = time.clamp(0.0, self.run.model.setup().settings.max_time);
        self.playhead = self.run.time_of(self.run.tick_at(time));
    }

    pub fn edits(&self) -> Vec<GateChange> {
        self.state().edits.clone()
    }

    /// Whether each gate is open, with the edits that the next step will apply.
    pub fn open(&self) -> Vec<bool> {
        let mut open = self.frame.open.clone();
        for edit in &self.state().edits {
            if self.run.tick_at(edit.time) == self.frame.tick {
                for gate in self.run.drawing.switched_with(edit.gate, edit.open) {
                    open[gate] = edit.open;
                }
            }
        }
        open
    }

    /// Closes or opens a gate now, or the stairwell of a flight.
    pub fn toggle(&mut self, gate: usize) -> GateChange {
        let open = !self.run.drawing.is_open(gate, &self.open());
        let shared = self.shared.clone();
        let mut state = shared.state();
        // If the simulation is a step ahead of the picture, it need not go back for that.
        let is_live = (self.frame.tick..=state.wanted).contains(&state.reached);
        let tick = if is_live {
            state.reached
        } else {
            self.frame.tick
        };
        let time = self.run.time_of(tick);
        let edit = GateChange { time, gate, open };
        let undone = GateChange {
            open: !open,
            ..edit
        };
        match state.edits.iter().position(|&other| other == undone) {
            Some(index) => drop(state.edits.remove(index)),
            None => state.edits.push(edit),
        }
        self.forget_after(&mut state, tick);
        (self.playhead, state.wanted) = (time, tick);
        edit
    }

    /// Takes back the last edit.
    pub fn undo(&mut self) -> Option<GateChange> {
        let mut state = self.state();
        let edit = state.edits.pop()?;
        self.forget_after(&mut state, self.run.tick_at(edit.time));
        Some(edit)
    }

    fn forget_after(&self, state: &mut State, tick: u32) {
        state
            .history
            .forget_from(tick + 1, self.run.time_of(tick + 1));
        state.frontier = state.frontier.min(tick);
        (state.latest, state.end, state.fault) = (None, None, None);
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.state().is_closed = true;
        self.shared.changed.notify_one();
    }
}
