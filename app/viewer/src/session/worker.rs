//! The thread that simulates. It goes to whichever step is wanted, from the start if that has
//! passed: a run repeats exactly, so any moment can be had again.

use outflow_draw::record::{Details, Frame, History, Probe, Take};
use outflow_engine::GateChange;
use std::{
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

/// How often a frame is shown on the way to a far step.
const GLIMPSE: Duration = Duration::from_millis(50);

/// What the window and the worker tell each other.
pub(crate) struct Board {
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

pub(super) struct Link {
    board: Mutex<Board>,
    pub changed: Condvar,
}

impl Link {
    pub fn new(board: Board) -> Arc<Self> {
        Arc::new(Self {
            board: Mutex::new(board),
            changed: Condvar::new(),
        })
    }

    pub fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

enum Task {
    Rewind,
    Step,
    Show,
}

pub(super) struct Worker {
    link: Arc<Link>,
    take: Take,
    /// The edits that the take has been given.
    edits: Vec<GateChange>,
    /// What the latest details answer, and when they were read.
    shown: (Probe, Instant),
}

impl Worker {
    pub fn spawn(link: Arc<Link>, take: Take) {
        let mut worker = Self {
            link,
            take,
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
        let link = self.link.clone();
        let mut board = link.board();
        while !board.is_closed {
            if let Some(task) = self.choose(&mut board) {
                return Some(task);
            }
            board = (link.changed.wait(board)).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    fn choose(&mut self, board: &mut Board) -> Option<Task> {
        let now = self.take.simulation.time();
        match board.edits.strip_prefix(&self.edits[..]) {
            Some(new) if new.iter().all(|edit| edit.time >= now) => {
                for &edit in new {
                    self.take.simulation.schedule(edit);
                    self.edits.push(edit);
                }
            }
            _ => return Some(Task::Rewind),
        }
        let (tick, wanted) = (self.take.tick(), board.wanted);
        let wanted = wanted.min(board.end.unwrap_or(u32::MAX));
        let is_at = |frame: &Arc<Frame>| frame.tick == wanted;
        let is_known = (board.latest.as_ref()).is_some_and(|latest| is_at(&latest.0))
            && self.shown.0 == board.probe
            || board.probe == Probe::default() && board.history.before(wanted).is_some_and(is_at);
        if is_known {
            None
        } else if tick > wanted {
            Some(Task::Rewind)
        } else if tick == wanted || self.take.simulation.is_over() {
            Some(Task::Show)
        } else {
            board.reached = tick + 1;
            Some(Task::Step)
        }
    }

    fn perform(&mut self, task: Task) -> Result<(), String> {
        match task {
            Task::Rewind => {
                self.take = self.take.again().map_err(|problem| problem.to_string())?;
                self.edits.clear();
                self.link.board().reached = 0;
            }
            Task::Step => {
                self.take.step().map_err(|fault| fault.to_string())?;
                self.publish(false);
            }
            Task::Show => self.publish(true),
        }
        Ok(())
    }

    fn publish(&mut self, must_show: bool) {
        let (tick, is_over) = (self.take.tick(), self.take.simulation.is_over());
        let (probe, is_wanted, is_kept) = {
            let board = self.link.board();
            (board.probe, board.wanted == tick, board.history.wants(tick))
        };
        let shows = must_show || is_wanted || is_over || self.shown.1.elapsed() > GLIMPSE;
        let frame = (shows || is_kept).then(|| Arc::new(self.take.frame()));
        let details = shows.then(|| Arc::new(self.take.details(probe)));

        let mut board = self.link.board();
        if board.edits != self.edits {
            return;
        }
        board.history.note(self.take.progress());
        board.frontier = board.frontier.max(tick);
        if is_over {
            board.end = Some(tick);
        }
        if let Some(frame) = &frame {
            board.history.keep(frame);
        }
        if shows {
            board.latest = frame.zip(details);
            self.shown = (probe, Instant::now());
        }
    }

    /// Ends the run before the step that failed. That step is half done, so the take starts anew.
    fn give_up(&mut self, fault: String) {
        let mut board = self.link.board();
        (board.end, board.fault) = (Some(self.take.tick()), Some(fault));
        drop(board);
        if self.perform(Task::Rewind).is_err() {
            self.link.board().is_closed = true;
        }
    }
}
