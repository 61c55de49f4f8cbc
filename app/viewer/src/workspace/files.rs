//! Saving and leaving a document, with the questions that those raise.

use super::{Answer, Chooser, Purpose, Question, Workspace, shortened};
use crate::session::stamps;
use outflow_editor::{Document, Error, tools::Tools};
use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    thread::JoinHandle,
    time::{Duration, Instant},
};

/// How often the files are compared with what was read.
const DISK_INTERVAL: Duration = Duration::from_secs(1);

/// What a document is left for.
pub(crate) enum Next {
    New,
    /// A file, or a built-in scenario.
    Open(PathBuf),
    Import(PathBuf),
    Quit,
}

/// A document that is being read or imported.
pub(super) struct Opening {
    thread: JoinHandle<Result<Document, Error>>,
    step: Arc<Mutex<String>>,
}

impl Workspace {
    pub(super) fn ask(&mut self, question: Question) {
        self.tools.cancel(&mut self.document);
        match &question {
            Question::Failed(what, why) => self.log(&format!("{what}: {why}")),
            _ => self.log(&format!("Asking: {}", question.words().0)),
        }
        self.question = Some(question);
    }

    pub fn choose(&mut self, purpose: Purpose) {
        let path = self.document.suggested_path();
        let name = (purpose == Purpose::SaveAs).then(|| self.document.title());
        let folder = path.parent().unwrap_or(Path::new("."));
        let chooser = Chooser::new(purpose, folder, name.unwrap_or_default());
        self.ask(Question::Choose(chooser));
    }

    /// Answers the chooser.
    pub fn chosen(&mut self, path: PathBuf) {
        let Some(Question::Choose(chooser)) = self.question.take() else {
            return;
        };
        match chooser.purpose {
            Purpose::Open => self.leave(Next::Open(path)),
            Purpose::Import if outflow_import::is_world(&path) => self.leave(Next::Open(path)),
            Purpose::Import => self.leave(Next::Import(path)),
            Purpose::Underlay => {
                if let Err(why) = self.tools.add_picture(&mut self.document, &path) {
                    self.ask(Question::Failed("The picture cannot be used", why));
                }
            }
            Purpose::SaveAs => self.write(|document| document.save_as(&path, false)),
        }
    }

    pub fn answer(&mut self, answer: Answer) {
        match (self.question.take(), answer) {
            (_, Answer::Save) => self.save(),
            (_, Answer::SaveAs) => self.choose(Purpose::SaveAs),
            (Some(Question::Replace(path)), Answer::Replace) => {
                self.write(|document| document.save_as(&path, true));
            }
            (_, Answer::Replace) => self.write(Document::overwrite),
            (_, Answer::Reload) => self.reload(),
            (Some(Question::Recover(work)), Answer::Discard) => work.discard(),
            (Some(Question::Recover(work)), Answer::Restore) => {
                // Other work waits for the next window.
                self.abandoned.clear();
                let restored = self.recovery.as_mut().map(|it| it.restore(*work));
                restored
                    .into_iter()
                    .for_each(|it| self.adopt(it, "Recovered"));
            }
            (Some(Question::Running), Answer::Discard) => {
                self.batch = None;
                self.go_on();
            }
            (_, Answer::Discard) => self.next.take().into_iter().for_each(|it| self.go_to(it)),
            (question, _) => {
                self.ignores_disk |= matches!(question, Some(Question::Changed(..)));
                self.next = None;
            }
        }
    }

    pub fn save(&mut self) {
        match self.new_file.take() {
            Some(path) => self.write(|document| document.save_as(&path, false)),
            None => self.write(Document::save),
        }
    }

    fn write(&mut self, how: impl FnOnce(&mut Document) -> Result<(), Error>) {
        self.tools.cancel(&mut self.document);
        match how(&mut self.document) {
            Ok(()) => {
                (self.ignores_disk, self.new_file) = (false, None);
                let path = shortened(&self.document.suggested_path());
                self.notice.tell(format!("Saved {}", path.display()));
                self.go_on();
            }
            Err(Error::Untitled) => self.choose(Purpose::SaveAs),
            Err(Error::Exists(path)) => self.ask(Question::Replace(path)),
            Err(Error::Changed(paths)) => self.ask(Question::Changed(paths, true)),
            Err(error) => self.ask(Question::Failed("Not saved", error.to_string())),
        }
    }

    fn reload(&mut self) {
        self.next = None;
        let outcome = self.document.reload();
        self.ignores_disk = outcome.is_err();
        match outcome {
            Ok(()) => self
                .notice
                .tell(format!("Loaded {}", self.document.title())),
            Err(error) => self.ask(Question::Failed("Not loaded", error.to_string())),
        }
    }

    /// Leaves the document, once the user has said what becomes of all that would be lost.
    pub fn leave(&mut self, next: Next) {
        self.tools.cancel(&mut self.document);
        self.next = Some(next);
        self.go_on();
    }

    fn go_on(&mut self) {
        match self.next.take() {
            None => {}
            next if self.is_running() => {
                self.next = next;
                self.ask(Question::Running);
            }
            next if self.document.is_modified() => {
                self.next = next;
                self.ask(Question::Unsaved(self.document.title()));
            }
            Some(next) => self.go_to(next),
        }
    }

    fn go_to(&mut self, next: Next) {
        let (plugins, options) = (self.plugins.clone(), self.import.clone());
        let step = Arc::new(Mutex::new("Reading".to_owned()));
        let told = step.clone();
        let tell = move |what: &'static str, done: usize, of: usize| {
            let text = format!("{what}, {done} of {of}");
            told.lock()
                .into_iter()
                .for_each(|mut it| it.clone_from(&text));
        };
        let thread = match next {
            Next::Quit => return self.recovery.take().into_iter().for_each(|it| it.close()),
            Next::New => return self.adopt(Ok(Document::new()), "Started"),
            Next::Open(path) => std::thread::spawn(move || Document::open(&path, &plugins)),
            Next::Import(path) => {
                std::thread::spawn(move || Document::import(&[path], &options, &tell))
            }
        };
        self.opening = Some(Opening { thread, step });
    }

    /// What is being done, while another document is on its way.
    pub fn opening(&self) -> Option<String> {
        Some(self.opening.as_ref()?.step.lock().ok()?.clone())
    }

    pub fn stop_opening(&mut self) {
        self.opening = None;
    }

    /// Takes another document in place of this one, which stays if that failed.
    fn adopt(&mut self, document: Result<Document, Error>, verb: &str) {
        self.document = match document {
            Ok(document) => document,
            Err(error) => return self.ask(Question::Failed("Not opened", error.to_string())),
        };
        (self.tools, self.batch, self.wish) = (Tools::new(), None, None);
        (self.ignores_disk, self.new_file, self.starting) = (false, None, None);
        self.checker = outflow_editor::Checker::new(self.plugins.clone());
        self.named = Default::default();
        self.opened += 1;
        self.notice
            .tell(format!("{verb} {}", self.document.title()));
    }

    pub(super) fn note_named_files(&mut self) {
        let checked = self.checker.latest().unwrap_or_default();
        let Some(study) = &checked.study else {
            return;
        };
        let own = [self.document.path(), self.document.map_path()];
        let mut files = study.scenario.files.clone();
        files.retain(|file| !own.contains(&Some(file)));
        if files != self.named.0 {
            self.named = (files.clone(), stamps(&files));
        }
    }

    /// Has the document read again if a file that it names has changed, so that no run is of the old one.
    pub(super) fn follow_named_files(&mut self) {
        let now = stamps(&self.named.0);
        if now != self.named.1 {
            self.named.1 = now;
            self.document.touch();
            // The results of FDS are no part of the text.
            self.batch.iter_mut().for_each(|it| it.text.clear());
        }
    }

    pub(super) fn follow_files(&mut self) {
        if let Some(opening) = self.opening.take_if(|it| it.thread.is_finished()) {
            let broke_off = |_| {
                Err(Error::Refused(
                    "outflow failed while it read the file".into(),
                ))
            };
            self.adopt(opening.thread.join().unwrap_or_else(broke_off), "Opened");
        }
        if let Some(recovery) = &mut self.recovery {
            recovery.keep(&self.document);
            (recovery.take_failure().into_iter()).for_each(|it| self.notice.tell(it.to_string()));
        }
        if self.is_waiting() || self.tools.is_busy() {
            return;
        }
        if !self.abandoned.is_empty() {
            let work = self.abandoned.remove(0);
            self.ask(Question::Recover(Box::new(work)));
        } else if self.disk_read.elapsed() > DISK_INTERVAL {
            self.disk_read = Instant::now();
            self.follow_named_files();
            let changed = self.document.changed_on_disk();
            if !changed.is_empty() && !self.ignores_disk {
                self.ask(Question::Changed(changed, false));
            }
        }
    }
}
