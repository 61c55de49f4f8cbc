//! The playhead of one run, and the user's changes to that run.

use super::worker::{Board, Link, Worker};
use outflow_draw::record::{Details, Frame, History, Probe, Run, Take};
use outflow_engine::GateChange;
use std::sync::{Arc, MutexGuard};

/// Bytes of frames that are kept for scrubbing.
const HISTORY: usize = 256 << 20;
/// Seconds on the wall clock by which the playhead may lead the simulation.
const LEAD: f64 = 0.3;

pub(crate) struct Player {
    pub run: Run,
    link: Arc<Link>,
    /// Seconds from the start.
    pub playhead: f64,
    /// What is on screen: the last frame at or before the playhead.
    pub frame: Arc<Frame>,
    pub details: Arc<Details>,
}

impl Player {
    pub fn new(run: Run, mut take: Take, edits: Vec<GateChange>) -> Self {
        let frame = Arc::new(take.frame());
        let mut history = History::new(HISTORY);
        history.keep(&frame);
        let link = Link::new(Board {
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
        Worker::spawn(link.clone(), take);
        Self {
            run,
            link,
            playhead: 0.0,
            frame,
            details: Arc::default(),
        }
    }

    pub fn board(&self) -> MutexGuard<'_, Board> {
        self.link.board()
    }

    /// Seconds from the start to the end of a step, as the engine's clock has them.
    pub fn time_of(&self, tick: u32) -> f64 {
        (f64::from(tick) * self.run.time_step() * 1e9).round() / 1e9
    }

    /// Moves the playhead on for `elapsed` seconds at `speed`, as far as the simulation keeps up.
    pub fn update(&mut self, elapsed: f64, speed: f64, probe: Probe) {
        let link = self.link.clone();
        let mut board = link.board();
        let lead = (LEAD * speed).max(2.0 * self.run.time_step());
        let limit = (self.time_of(board.frontier) + lead).max(self.playhead);
        let end = board.end.map_or(f64::MAX, |end| self.time_of(end));
        self.playhead = (self.playhead + elapsed * speed).min(limit).min(end);
        let wanted = self.run.tick_at(self.playhead);
        (board.wanted, board.probe) = (wanted, probe);
        link.changed.notify_one();

        let kept = board.history.before(wanted);
        // A frame that comes with details is worth being a little behind.
        let has_details = probe != Probe::default() && speed > 0.0;
        let slack = self.run.tick_at(if has_details { lead } else { 0.0 });
        let latest = board.latest.as_ref().filter(|(frame, _)| {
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
        self.playhead = self.time_of(self.run.tick_at(time));
    }

    pub fn edits(&self) -> Vec<GateChange> {
        self.board().edits.clone()
    }

    /// Whether each gate is open, with the edits that the next step will apply.
    pub fn open(&self) -> Vec<bool> {
        let mut open = self.frame.open.clone();
        for edit in &self.board().edits {
            if self.run.tick_at(edit.time) == self.frame.tick {
                open[edit.gate] = edit.open;
            }
        }
        open
    }

    /// Closes or opens a gate now.
    pub fn toggle(&mut self, gate: usize) -> GateChange {
        let open = !self.open()[gate];
        let link = self.link.clone();
        let mut board = link.board();
        // If the simulation is a step ahead of the picture, it need not go back for that.
        let is_live = (self.frame.tick..=board.wanted).contains(&board.reached);
        let tick = if is_live {
            board.reached
        } else {
            self.frame.tick
        };
        let time = self.time_of(tick);
        let edit = GateChange { time, gate, open };
        let undone = GateChange {
            open: !open,
            ..edit
        };
        match board.edits.iter().position(|&other| other == undone) {
            Some(index) => drop(board.edits.remove(index)),
            None => board.edits.push(edit),
        }
        self.forget_after(&mut board, tick);
        (self.playhead, board.wanted) = (time, tick);
        edit
    }

    /// Takes back the last edit.
    pub fn undo(&mut self) -> Option<GateChange> {
        let mut board = self.board();
        let edit = board.edits.pop()?;
        self.forget_after(&mut board, self.run.tick_at(edit.time));
        Some(edit)
    }

    fn forget_after(&self, board: &mut Board, tick: u32) {
        board.history.forget_from(tick + 1, self.time_of(tick + 1));
        board.frontier = board.frontier.min(tick);
        (board.latest, board.end, board.fault) = (None, None, None);
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.board().is_closed = true;
        self.link.changed.notify_one();
    }
}
