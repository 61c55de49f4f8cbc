//! Checks a document as `outflow check` would its file, off the thread that draws.

mod load;
mod problem;

pub use problem::{Problem, Severity};

use crate::Document;
use outflow_building::Building;
use outflow_draw::plan::Drawing;
use outflow_engine::Model;
use outflow_study::{Plugins, Study};
use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

/// How long a check may keep the errors that it has found to itself.
const PATIENCE: Duration = Duration::from_millis(300);

/// What a check found.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Checked {
    /// The revision of the document that it is of.
    pub revision: u64,
    /// Errors, then next steps, then warnings.
    pub problems: Vec<Problem>,
    /// The building without its faulty entries. If nothing is left, a [`Checker`] gives the last
    /// that it had of this document.
    pub drawing: Option<Arc<Drawing>>,
    /// The scenario to play or run, if it has people and no error.
    pub study: Option<Study>,
    built: Option<Built>,
    /// Whether the search for more errors goes on.
    is_partial: bool,
}

#[derive(Clone)]
enum Built {
    Alone(Arc<Building>),
    InModel(Arc<Model>),
}

impl Checked {
    /// The building that the drawing is of.
    pub fn building(&self) -> Option<&Building> {
        self.built.as_ref().map(|built| match built {
            Built::Alone(building) => &**building,
            Built::InModel(model) => model.building(),
        })
    }
}

/// Checks a document on this thread, with its unsaved changes.
pub fn check(document: &Document, plugins: &Plugins) -> Checked {
    load::check(document, plugins, &mut |_| true).unwrap_or_default()
}

/// Checks the newest revision of a document on a thread of its own, and skips those in between.
pub struct Checker {
    documents: mpsc::Sender<Document>,
    results: mpsc::Receiver<Arc<Checked>>,
    /// The revision that was last sent.
    wanted: Arc<AtomicU64>,
    latest: Option<Arc<Checked>>,
}

impl Checker {
    /// Starts the thread, which ends after this is dropped.
    pub fn new(plugins: Plugins) -> Self {
        let ((documents, received), (found, results)) = (mpsc::channel(), mpsc::channel());
        let wanted = Arc::new(AtomicU64::new(0));
        let newest = wanted.clone();
        thread::spawn(move || check_in_turn(&received, &found, &newest, &plugins));
        Self {
            documents,
            results,
            wanted,
            latest: None,
        }
    }

    /// Asks for a check if the document has changed, and gives whether a result has come in. It is
    /// cheap enough to call for every frame.
    pub fn update(&mut self, document: &Document) -> bool {
        if self.wanted.swap(document.revision(), Ordering::Relaxed) != document.revision() {
            let _ = self.documents.send(document.snapshot());
        }
        let newest = self.results.try_iter().last();
        newest.map(|it| self.latest = Some(it)).is_some()
    }

    /// The newest result, which may be of an earlier revision.
    pub fn latest(&self) -> Option<Arc<Checked>> {
        self.latest.clone()
    }

    /// The result for the document as it is now, if that has come in. A slow check gives its first
    /// errors before it has found them all.
    pub fn current(&self, document: &Document) -> Option<Arc<Checked>> {
        self.latest()
            .filter(|it| it.revision == document.revision())
    }

    /// Waits for that, and for all its errors.
    pub fn wait(&mut self, document: &Document) -> Arc<Checked> {
        self.update(document);
        loop {
            if let Some(current) = self.current(document).filter(|it| !it.is_partial) {
                return current;
            }
            let Ok(next) = self.results.recv() else {
                return Arc::new(failed(document));
            };
            self.latest = Some(next);
        }
    }
}

fn check_in_turn(
    documents: &mpsc::Receiver<Document>,
    results: &mpsc::Sender<Arc<Checked>>,
    wanted: &AtomicU64,
    plugins: &Plugins,
) {
    let (mut identity, mut last) = (0, Arc::<Checked>::default());
    // A tower takes several frames to free, so this thread is the last to hold each result.
    let mut handed_out = Vec::<Arc<Checked>>::new();
    while let Ok(first) = documents.recv() {
        handed_out.retain(|it| Arc::strong_count(it) > 1);
        let document = documents.try_iter().last().unwrap_or(first);
        if identity != document.identity || document.floors().is_empty() {
            (identity, last) = (document.identity, Arc::default());
        }
        let mut publish = |mut checked: Checked| {
            if checked.built.is_none() {
                (checked.drawing, checked.built) = (last.drawing.clone(), last.built.clone());
            }
            last = Arc::new(checked);
            handed_out.push(last.clone());
            results.send(last.clone()).is_ok()
        };
        let start = Instant::now();
        let mut goes_on = |so_far: &dyn Fn() -> Checked| {
            wanted.load(Ordering::Relaxed) == document.revision()
                && (start.elapsed() < PATIENCE || publish(so_far()))
        };
        // A fault of outflow's own must not take the user's work down with it.
        let check = AssertUnwindSafe(|| load::check(&document, plugins, &mut goes_on));
        if let Some(checked) =
            panic::catch_unwind(check).unwrap_or_else(|_| Some(failed(&document)))
        {
            publish(checked);
        }
    }
}

fn failed(document: &Document) -> Checked {
    let message = "outflow failed while it checked this plan; your work is unharmed, and undo takes back the last change";
    Checked {
        revision: document.revision(),
        problems: vec![Problem::new(Severity::Error, message)],
        ..Checked::default()
    }
}
