//! The document that is being edited, with its tools, files, checks and runs. None of it needs a
//! window.

mod batch;
mod chooser;
mod files;
mod question;
mod running;
#[cfg(test)]
mod tests;

pub(crate) use batch::Batch;
pub(crate) use chooser::{Chooser, Purpose};
pub(crate) use files::Next;
pub(crate) use question::{Answer, Question};
pub(crate) use running::Wish;

use crate::{
    Loaded, Source,
    session::{Notice, Stamps},
};
use outflow_editor::{Abandoned, Checker, Document, Recovery, tools::Tools};
use outflow_study::{Plugins, Result, folder::Stored};
use std::{
    path::{Path, PathBuf},
    thread::JoinHandle,
    time::Instant,
};

/// What the editor starts with.
pub struct Editing {
    /// What is edited.
    pub document: Document,
    /// Where that is to be saved, if the user named a file that does not exist yet.
    pub new_file: Option<PathBuf>,
    /// The behaviours and types that it may name.
    pub plugins: Plugins,
    /// The folder for copies of unsaved work.
    pub recovery: PathBuf,
    /// Keeps a line of what happened.
    pub log: fn(&str),
    /// The lines that `outflow run` prints of a batch.
    pub summarise: fn(&Stored) -> Vec<String>,
}

/// The thread that places the people of a run.
type Placing = JoinHandle<Result<(Loaded, Source)>>;

pub(crate) struct Workspace {
    pub document: Document,
    /// How many documents came before it.
    pub opened: usize,
    pub tools: Tools,
    pub checker: Checker,
    pub plugins: Plugins,
    pub notice: Notice,
    pub question: Option<Question>,
    /// How the next plan is imported.
    pub import: outflow_import::Options,
    /// The last that was started.
    pub batch: Option<Batch>,
    pub summarise: fn(&Stored) -> Vec<String>,

    new_file: Option<PathBuf>,
    /// What comes once the questions are answered.
    next: Option<Next>,
    opening: Option<files::Opening>,
    /// It is gone once the user has quit.
    recovery: Option<Recovery>,
    /// What is yet to be offered.
    abandoned: Vec<Abandoned>,
    /// The other files that it names, such as plans and tables, as they were last seen.
    named: (Vec<PathBuf>, Stamps),
    disk_read: Instant,
    /// Whether the user knows that the files have changed. Saving then asks again.
    ignores_disk: bool,

    wish: Option<Wish>,
    /// A run that is about to play, and the revision that it is of.
    starting: Option<(u64, Placing)>,
    browser: Option<JoinHandle<String>>,
}

/// A path as it would be typed in the current folder.
fn shortened(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).into()
}

impl Workspace {
    pub fn new(editing: Editing) -> Self {
        let (recovery, mut notice) = (Recovery::new(editing.recovery), Notice::new(editing.log));
        if let Some(path) = &editing.new_file {
            notice.tell(format!(
                "There is no {} yet: saving creates it",
                path.display()
            ));
        }
        Self {
            document: editing.document,
            opened: 0,
            tools: Tools::new(),
            checker: Checker::new(editing.plugins.clone()),
            plugins: editing.plugins,
            notice,
            question: None,
            import: outflow_import::Options::default(),
            batch: None,
            summarise: editing.summarise,
            new_file: editing.new_file,
            next: None,
            opening: None,
            abandoned: recovery.abandoned(),
            recovery: Some(recovery),
            named: Default::default(),
            disk_read: Instant::now(),
            ignores_disk: false,
            wish: None,
            starting: None,
            browser: None,
        }
    }

    /// Takes in what its threads have done.
    pub fn update(&mut self) {
        self.follow_files();
        if self.checker.update(&self.document) {
            self.note_named_files();
        }
        self.follow_document();
        self.follow_runs();
    }

    /// Brings the tools up to date, and tells what they and the document have to say.
    pub fn follow_document(&mut self) {
        self.tools.follow(&self.document, self.checker.latest());
        let notices = [self.tools.take_notices(), self.document.take_notices()].concat();
        if !notices.is_empty() {
            self.notice.tell(notices.join("\n"));
        }
    }

    /// Makes a change from a panel, or says why not.
    pub fn change<T>(
        &mut self,
        change: impl FnOnce(&mut Document) -> outflow_editor::Result<T>,
    ) -> Option<T> {
        self.tools.cancel(&mut self.document);
        let outcome = change(&mut self.document);
        self.follow_document();
        outcome
            .map_err(|why| self.notice.tell(why.to_string()))
            .ok()
    }

    /// Takes back a gesture that is half made, or else the last step.
    pub fn undo(&mut self) {
        if self.tools.is_busy() {
            return self.tools.cancel(&mut self.document);
        }
        let step = self.document.undo_label().map(|it| format!("Undone: {it}"));
        self.change(|document| Ok(document.undo()));
        self.notice.tell(step.unwrap_or("Nothing to undo".into()));
    }

    pub fn redo(&mut self) {
        let step = self.document.redo_label().map(|it| format!("Redone: {it}"));
        self.change(|document| Ok(document.redo()));
        self.notice.tell(step.unwrap_or("Nothing to redo".into()));
    }

    pub fn log(&self, line: &str) {
        (self.notice.log)(line);
    }

    /// Whether nothing may be changed until an answer or another document has come.
    pub fn is_waiting(&self) -> bool {
        self.question.is_some() || self.opening.is_some()
    }

    pub fn is_closed(&self) -> bool {
        self.recovery.is_none()
    }
}
