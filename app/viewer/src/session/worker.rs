//! The thread that simulates. It goes to whichever step is wanted, from the start if that has
//! passed: a run repeats exactly, so any moment can be had again.

use outflow_draw::record::{Details, Frame, History, Playback, Probe};
use outflow_engine::GateChange;
use std::{
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

/// How often a frame is shown on the way to a far step.
const GLIMPSE: Duration = Duration::from_millis(50);

/// What the window and the worker tell each other.
pub(crate) struct State {
    pub wanted: u32,
    pub probe: Probe,
    /// The user's events, in the order in which they were made.
    pub edits: Vec<GateChange>,
    pub is_closed: bool,

    pub history: History,
    pub latest: Option<(Arc<Frame>, Arc<Details>)>,
    /// The step that the simulation has taken or is taking.
    pub reached: u32,
    /// The furthest step so far.
    pub frontier: u32,
    /// The last step, once that is known.
    pub end: Option<u32>,
    pub fault: Option<String>,
}

pub(super) struct Shared {
    state: Mutex<State>,
    pub changed: Condvar,
}

impl Shared {
    pub fn new(state: State) -> Arc<Self> {
        Arc::new(Self {
            state: Mutex::new(state),
            changed: Condvar::new(),
        })
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

enum Task {
    Rewind,
    Step,
    Show,
}

pub(super) struct Worker {
    shared: Arc<Shared>,
    playback: Playback,
    /// The edits that the playback has been given.
    edits: Vec<GateChange>,
    /// What the latest details answer, and when they were read.
    shown: (Probe, Instant),
}

impl Worker {
    pub fn spawn(shared: Arc<Shared>, playback: Playback) {
        let mut worker = Self {
            shared,
            playback,
            edits: Vec::new(),
            shown: (Probe::default(), Instant::now()),
        };
        std::thread::spawn(move || {
            while let Some(task) = worker.next_task() {
                if let Err(fault) = worker.perform(task) {
                    worker.give_up(fault);
                }
            }
        });
    }

    fn next_task(&mut self) -> Option<Task> {
        let shared = self.shared.clone();
        let mut state = shared.state();
        while !state.is_closed {
            if let Some(task) = self.choose(&mut state) {
                return Some(task);
            }
            state = (shared.changed.wait(state)).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn choose(&mut self, state: &mut State) -> Option<Task> {
        let now = self.playback.time();
        match state.edits.strip_prefix(&self.edits[..]) {
            Some(new) if new.iter().all(|edit| edit.time >= now) => {
                for &edit in new {
                    self.playback.schedule(edit);
                    self.edits.push(edit);
                }
            }
            _ => return Some(Task::Rewind),
        }
        let (tick, wanted) = (self.playback.tick(), state.wanted);
        let wanted = wanted.min(state.end.unwrap_or(u32::MAX));
        let is_at = |frame: &Arc<Frame>| frame.tick == wanted;
        let is_known = (state.latest.as_ref()).is_some_and(|latest| is_at(&latest.0))
            && self.shown.0 == state.probe
            || state.probe == Probe::default() && state.history.before(wanted).is_some_and(is_at);
        if is_known {
            None
        } else if tick > wanted {
            Some(Task::Rewind)
        } else if tick == wanted || self.playback.is_over() {
            Some(Task::Show)
        } else {
            state.reached = tick + 1;
            Some(Task::Step)
        }
    }

    fn perform(&mut self, task: Task) -> Result<(), String> {
        match task {
            Task::Rewind => {
                self.playback = self
                    .playback
                    .again()
                    .map_err(|problem| problem.to_string())?;
                self.edits.clear();
                self.shared.state().reached = 0;
            }
            Task::Step => {
                self.playback.step().map_err(|fault| fault.to_string())?;
                self.publish(false);
            }
            Task::Show => self.publish(true),
        }
        Ok(())
    }

    fn publish(&mut self, must_show: bool) {
        let (tick, is_over) = (self.playback.tick(), self.playback.is_over());
        let (probe, is_wanted, is_kept) = {
            let state = self.shared.state();
            (state.probe, state.wanted == tick, state.history.wants(tick))
        };
        let shows = must_show || is_wanted || is_over || self.shown.1.elapsed() > GLIMPSE;
        let frame = (shows || is_kept).then(|| Arc::new(self.playback.frame()));
        let details = shows.then(|| Arc::new(self.playback.details(probe)));

        let mut state = self.shared.state();
        if state.edits != self.edits {
            return;
        }
        state.history.note(self.playback.progress());
        state.frontier = state.frontier.max(tick);
        if is_over {
            state.end = Some(tick);
        }
        if let Some(frame) = &frame {
            state.history.keep(frame);
        }
        if shows {
            state.latest = frame.zip(details);
            self.shown = (probe, Instant::now());
        }
    }

    /// Ends the run before the step that failed. That step is half done, so the playback starts anew.
    fn give_up(&mut self, fault: String) {
        let mut state = self.shared.state();
        (state.end, state.fault) = (Some(self.playback.tick()), Some(fault));
        drop(state);
        if self.perform(Task::Rewind).is_err() {
            self.shared.state().is_closed = true;
        }
    }
}
