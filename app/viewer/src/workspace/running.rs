//! Playing and running the document as it is, saved or not.

use super::{Batch, Question, Workspace, shortened};
use crate::{Loaded, Source};
use outflow_editor::Severity;
use outflow_engine::GateChange;
use outflow_study::{Error, Input, Study, batch::Runs, folder::REPORT};
use toml::{Table, Value};

/// What waits for the check of the document.
#[derive(Clone, Copy)]
pub(crate) enum Wish {
    Play,
    Run(Runs),
}

impl Workspace {
    pub fn start(&mut self, wish: Wish) {
        self.tools.cancel(&mut self.document);
        self.follow_named_files();
        if self.checker.latest().is_some_and(|it| it.study.is_none()) {
            // The error may have been mended in another file.
            self.document.touch();
        }
        self.wish = Some(wish);
    }

    pub fn is_running(&self) -> bool {
        self.batch.as_ref().is_some_and(Batch::is_running)
    }

    /// Whether a run is about to play, or a batch to begin.
    pub fn is_starting(&self) -> bool {
        self.wish.is_some() || self.starting.is_some()
    }

    /// Whether the batch may be of another scenario than the document now is.
    pub fn is_stale(&self) -> bool {
        let checked = self.checker.current(&self.document);
        let text = (checked.as_ref()).and_then(|it| Some(&it.study.as_ref()?.scenario.text));
        (self.batch.as_ref())
            .is_some_and(|it| it.revision != self.document.revision() && Some(&it.text) != text)
    }

    pub(super) fn follow_runs(&mut self) {
        if let Some(checked) = self.checker.current(&self.document)
            && let Some(wish) = self.wish.take()
        {
            match (checked.study.clone(), wish) {
                (Some(study), Wish::Play) => self.place_people(study),
                (Some(_), Wish::Run(_)) if self.is_running() => {}
                (Some(study), Wish::Run(runs)) => {
                    let file = shortened(&self.document.suggested_path());
                    self.batch = Some(Batch::start(study, checked.revision, runs, &file));
                }
                (None, _) => {
                    let mut problems = checked.problems.iter();
                    let first = problems.find(|it| it.severity != Severity::Warning);
                    let why = first.map_or("see the problems", |it| &it.message);
                    self.notice.tell(format!("It cannot be run yet: {why}"));
                }
            }
        }
        let said = match self.batch.as_mut().and_then(Batch::update) {
            Some(Ok(stored)) => (self.summarise)(stored).join("\n"),
            Some(Err(error)) => error.to_string(),
            None => String::new(),
        };
        said.lines().for_each(|line| self.log(line));
        if let Some(browser) = self.browser.take_if(|it| it.is_finished()) {
            match browser.join() {
                Ok(said) => self.notice.tell(said),
                Err(_) => self.notice.tell("The browser could not be started"),
            }
        }
    }

    fn place_people(&mut self, study: Study) {
        let source = Source {
            input: Input::default(),
            study: Some(study),
            number: 1,
            stored: None,
            log: self.notice.log,
        };
        let thread = std::thread::spawn(move || Ok((source.load(None)?, source)));
        self.starting = Some((self.document.revision(), thread));
    }

    /// The run that was asked for, once it is ready.
    pub fn take_run(&mut self) -> Option<(Loaded, Source)> {
        let (revision, thread) = self.starting.take_if(|it| it.1.is_finished())?;
        let broke_off = |_| Err(Error::runtime("the people could not be placed"));
        match thread.join().unwrap_or_else(broke_off) {
            _ if revision != self.document.revision() => self.wish = Some(Wish::Play),
            Ok(run) => return Some(run),
            Err(error) => self.ask(Question::Failed("It cannot be played", error.to_string())),
        }
        None
    }

    /// Adds the closings and openings of a run that played, each with its gate's name, and its seed.
    pub fn add_events(&mut self, changes: &[(GateChange, String)], seed: Option<u64>) {
        let added = self.document.transaction("Add events", |document| {
            for (change, name) in changes {
                let verb = if change.open { "open" } else { "close" };
                let keys = [("time", change.time.into()), (verb, Value::from(&**name))];
                let keys = Table::from_iter(keys.map(|(key, value)| (key.to_owned(), value)));
                document.add("event", keys)?;
            }
            let simulation = outflow_editor::EntryId::table("simulation");
            seed.map_or(Ok(()), |it| {
                document.set_text(simulation, "seed", &it.to_string())
            })
        });
        self.notice.tell(match &added {
            Ok(()) => "The changes are now events of the scenario".into(),
            Err(error) => error.to_string(),
        });
    }

    pub fn open_report(&mut self) {
        let Some(Ok(stored)) = self.batch.as_ref().and_then(|it| it.outcome.as_ref()) else {
            return;
        };
        let report = stored.folder.join(REPORT);
        // A browser in the terminal returns only when it is closed.
        self.browser = Some(std::thread::spawn(move || {
            let whole = std::path::absolute(&report).and_then(|it| it.metadata().map(|_| it));
            match whole.and_then(|it| webbrowser::open(&it.to_string_lossy())) {
                Ok(()) => format!("Opened {}", report.display()),
                Err(error) => format!("{} cannot be opened: {error}", report.display()),
            }
        }));
    }
}
