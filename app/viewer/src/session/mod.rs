//! What is being watched: a run that plays, restarts and reloads.

mod files;
mod notice;
mod player;
mod source;
mod worker;

pub use source::{Loaded, Source};

pub(crate) use files::{Stamps, stamps};
pub(crate) use notice::Notice;
pub(crate) use player::Player;

use files::FileWatcher;
use outflow_draw::record::Probe;
use outflow_engine::GateChange;
use outflow_study::{Error, Result};
use std::{sync::Arc, thread::JoinHandle};

/// Simulated seconds a second.
const SPEEDS: [f64; 10] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0];

pub(crate) struct Session {
    source: Arc<Source>,
    watch: Option<FileWatcher>,
    loading: Option<JoinHandle<Result<Loaded>>>,
    /// The seed that the user has moved on to.
    seed: Option<u64>,
    text: String,
    recorded: Option<Option<f64>>,
    pub player: Player,
    pub is_playing: bool,
    speed: usize,
    has_told_ending: bool,
    /// Why the scenario's file cannot be loaded.
    error: Option<String>,
    pub notice: Notice,
}

impl Session {
    pub const NO_CHANGES: &str = "Nothing to save: click an exit or a door first";

    pub fn new(source: Arc<Source>, first: Loaded, paused: bool) -> Self {
        Self {
            watch: (source.study.is_none()).then(|| FileWatcher::new(source.clone())),
            notice: Notice::new(source.log),
            source,
            loading: None,
            seed: None,
            text: first.text,
            recorded: first.recorded,
            player: Player::new(first.run, first.playback, Vec::new()),
            is_playing: !paused,
            speed: SPEEDS.partition_point(|&speed| speed < 1.0),
            has_told_ending: false,
            error: None,
        }
    }

    /// Moves on by `elapsed` seconds of the wall clock.
    pub fn update(&mut self, elapsed: f64, probe: Probe) {
        if let Some(loading) = self.loading.take_if(|loading| loading.is_finished()) {
            let loaded = loading.join();
            self.adopt(
                loaded.unwrap_or_else(|_| Err(Error::runtime("the scenario could not be read"))),
            );
        }
        if self.loading.is_none() && self.watch.as_ref().is_some_and(FileWatcher::has_changed) {
            self.load();
        }
        let speed = if self.is_playing { self.speed() } else { 0.0 };
        self.player.update(elapsed, speed, probe);
        let ending = self.player.frame.ending();
        let was_told = std::mem::replace(&mut self.has_told_ending, ending.is_some());
        if let Some(ending) = ending.filter(|_| !was_told) {
            self.source.log(&ending);
            self.check_replay();
        }
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self, by: isize) {
        self.speed = self.speed.saturating_add_signed(by).min(SPEEDS.len() - 1);
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    pub fn error(&self) -> Option<String> {
        (self.error.clone()).or_else(|| self.player.state().fault.clone())
    }

    pub fn log(&self, line: &str) {
        self.source.log(line);
    }

    pub fn restart_with_next_seed(&mut self) {
        if self.loading.is_none() {
            self.seed = Some(self.seed.unwrap_or(self.player.run.seed).wrapping_add(1));
            self.load();
        }
    }

    pub fn toggle(&mut self, gate: usize) {
        if self.player.run.recording.is_some() {
            return self
                .tell("Stored trajectories cannot be changed; R simulates a new run".into());
        }
        let edit = self.player.toggle(gate);
        self.tell(self.describe(edit));
    }

    pub fn undo(&mut self) {
        let undone = self.player.undo().map(|edit| self.describe(edit));
        self.tell(undone.map_or("Nothing to undo".into(), |edit| format!("Undone: {edit}")));
    }

    /// The user's closings and openings, each with the name of its gate.
    pub fn changes(&self) -> Vec<(GateChange, String)> {
        let gates = &self.player.run.drawing.gates;
        let named = |edit: GateChange| (edit, gates[edit.gate].name.clone());
        self.player.edits().into_iter().map(named).collect()
    }

    pub fn save(&mut self) {
        let edits = self.player.edits();
        let outcome = match edits.is_empty() {
            true => Ok(Self::NO_CHANGES.into()),
            false => self.source.save(&self.text, &self.player.run, &edits),
        };
        self.tell(outcome.unwrap_or_else(|error| error.to_string()));
    }

    fn describe(&self, edit: GateChange) -> String {
        let name = &self.player.run.drawing.gates[edit.gate].name;
        let verb = if edit.open { "Opened" } else { "Closed" };
        format!("{verb} {name} at {} s", edit.time)
    }

    fn tell(&mut self, notice: String) {
        self.notice.tell(notice);
    }

    fn load(&mut self) {
        let (source, seed) = (self.source.clone(), self.seed);
        self.loading = Some(std::thread::spawn(move || source.load(seed)));
    }

    /// Starts a new run, with those of the user's edits whose gates it still has.
    fn adopt(&mut self, loaded: Result<Loaded>) {
        self.error = loaded.as_ref().err().map(Error::to_string);
        let loaded = match loaded {
            Ok(loaded) => loaded,
            Err(error) => return self.source.log(&error.to_string()),
        };
        let carry = |edit: GateChange| {
            let name = &self.player.run.drawing.gates[edit.gate].name;
            let gate = (loaded.run.drawing.gates.iter()).position(|gate| gate.name == *name)?;
            Some(GateChange { gate, ..edit })
        };
        let edits = self.player.edits().into_iter().filter_map(carry).collect();
        self.tell(format!(
            "Loaded {}, seed {}",
            loaded.run.name, loaded.run.seed
        ));
        (self.text, self.recorded) = (loaded.text, loaded.recorded);
        self.player = Player::new(loaded.run, loaded.playback, edits);
    }

    /// A replay is simulated anew, so another plugin could show what never happened.
    fn check_replay(&mut self) {
        let agrees = match (self.recorded, self.player.frame.egress_time) {
            (None, _) | (Some(None), None) => true,
            (Some(Some(then)), Some(now)) => (then - now).abs() < 0.011,
            _ => false,
        };
        if !agrees && self.player.edits().is_empty() {
            let error = "This replay ends otherwise than the folder's runs.csv says.\n\
                         Its scenario or a plugin has changed since.";
            self.source.log(error);
            self.error = Some(error.into());
        }
    }
}
