//! A copy of unsaved work, to offer after a crash.
//!
//! Each window has a folder of its own, and holds a lock on a file in it for as long as it lives. A
//! folder whose lock is free has been abandoned. Only the user's word, or its own window, removes one.

mod copy;

use crate::{Document, Error, Result, text::Text};
use copy::{restored, stored};
use outflow_study::folder::write_file;
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    sync::mpsc,
    thread::{self, JoinHandle},
    time::{Duration, SystemTime},
};

const LOCK: &str = "lock";
const WORK: &str = "work.json";
/// The least time between two writes, as during a drag.
const PAUSE: Duration = Duration::from_millis(500);

/// Keeps a copy of one window's unsaved work, on a thread of its own. Dropping it leaves the copy,
/// as a crash does.
pub struct Recovery {
    folder: PathBuf,
    /// The revision that was last sent, and whether it was unsaved.
    sent: Option<(u64, bool)>,
    writer: Option<(mpsc::Sender<Order>, JoinHandle<()>)>,
    failures: mpsc::Receiver<Error>,
}

/// What to keep, or nothing once it is saved; and whom to tell when that is done.
struct Order(Option<Document>, Option<mpsc::Sender<Result>>);

/// Unsaved work that a window has left behind. No other window is offered it while this lives.
#[non_exhaustive]
pub struct Abandoned {
    /// The name of its file.
    pub title: String,
    /// That file, if it had been saved before.
    pub path: Option<PathBuf>,
    /// When it was last changed.
    pub time: SystemTime,
    document: Document,
    slot: Slot,
}

/// A locked folder.
struct Slot {
    path: PathBuf,
    lock: File,
}

impl Slot {
    fn new(folder: &Path) -> std::io::Result<Self> {
        fs::create_dir_all(folder)?;
        let path = tempfile::Builder::new()
            .prefix("window-")
            .tempdir_in(folder)?
            .keep();
        let lock = File::create(path.join(LOCK))?;
        lock.lock()?;
        Ok(Self { path, lock })
    }

    fn take(path: PathBuf) -> Option<Self> {
        let lock = File::options().write(true).open(path.join(LOCK)).ok()?;
        lock.try_lock().ok().map(|()| Self { path, lock })
    }

    fn remove(self) {
        // What cannot be removed is only offered once more.
        let _ = fs::remove_file(self.path.join(WORK));
        drop(self.lock);
        let _ = fs::remove_dir_all(&self.path);
    }
}

impl Abandoned {
    /// Removes it for good.
    pub fn discard(self) {
        self.slot.remove();
    }
}

impl Recovery {
    /// Where the user's system keeps the state of programs, or what `OUTFLOW_RECOVERY` says.
    pub fn default_folder() -> PathBuf {
        let named = |name| {
            std::env::var_os(name)
                .filter(|it| !it.is_empty())
                .map(PathBuf::from)
        };
        let state = (named("XDG_STATE_HOME").or_else(|| named("LOCALAPPDATA")))
            .or_else(|| Some(named("HOME")?.join(".local/state")))
            .unwrap_or_else(std::env::temp_dir);
        named("OUTFLOW_RECOVERY").unwrap_or_else(|| state.join("outflow/recovery"))
    }

    /// Nothing is written in the folder until there is something to keep.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        let ((orders, received), (failed, failures)) = (mpsc::channel(), mpsc::channel());
        let own = folder.clone();
        let thread = thread::spawn(move || write_in_turn(&own, &received, &failed));
        Self {
            folder,
            sent: None,
            writer: Some((orders, thread)),
            failures,
        }
    }

    /// Has the copy follow the document. It is cheap enough to call for every frame.
    pub fn keep(&mut self, document: &Document) {
        let now = Some((document.revision(), document.is_modified()));
        if std::mem::replace(&mut self.sent, now) != now {
            self.send(Order(
                document.is_modified().then(|| document.snapshot()),
                None,
            ));
        }
    }

    /// Why the copy could not be written, once for each spell of failure.
    pub fn take_failure(&mut self) -> Option<Error> {
        self.failures.try_recv().ok()
    }

    /// What windows that are gone have left, the newest first.
    pub fn abandoned(&self) -> Vec<Abandoned> {
        let read = |entry: fs::DirEntry| {
            let work = entry.path().join(WORK);
            // A folder without work may be one that its window is about to lock.
            let time = work.metadata().and_then(|it| it.modified()).ok()?;
            let slot = Slot::take(entry.path())?;
            let document = restored(&serde_json::from_slice(&fs::read(work).ok()?).ok()?)?;
            let is_on_disk = |(path, text): (&Path, &Text)| {
                outflow_formats::text::read(path).is_ok_and(|it| it == text.whole())
            };
            if document.texts().all(is_on_disk) {
                slot.remove();
                return None;
            }
            let (title, path) = (document.title(), document.path().map(Path::to_owned));
            Some(Abandoned {
                title,
                path,
                time,
                document,
                slot,
            })
        };
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut all = Vec::from_iter(entries.filter_map(read));
        all.sort_by_key(|work| std::cmp::Reverse(work.time));
        all
    }

    /// Makes abandoned work this window's, in place of what it kept. The document still knows what
    /// its files held, so saving it reports any that have changed since.
    pub fn restore(&mut self, work: Abandoned) -> Result<Document> {
        let (done, outcome) = mpsc::channel();
        self.send(Order(Some(work.document.snapshot()), Some(done)));
        if outcome.recv().is_ok_and(|written| written.is_ok()) {
            work.slot.remove();
        }
        Ok(work.document)
    }

    /// Removes the copy, when the user has saved the work or given it up.
    pub fn close(self) {
        self.send(Order(None, None));
    }

    fn send(&self, order: Order) {
        if let Some((orders, _)) = &self.writer {
            let _ = orders.send(order);
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((orders, thread)) = self.writer.take() {
            drop(orders);
            thread.thread().unpark();
            let _ = thread.join();
        }
    }
}

fn write_in_turn(folder: &Path, orders: &mpsc::Receiver<Order>, failures: &mpsc::Sender<Error>) {
    let (mut slot, mut is_failing) = (None, false);
    while let Ok(mut order) = orders.recv() {
        while let Some(later) = order.1.is_none().then(|| orders.try_recv().ok()).flatten() {
            order = later;
        }
        let Order(work, done) = order;
        let written = write(folder, &mut slot, work.as_ref());
        if let Some(error) = written.as_ref().err().filter(|_| !is_failing) {
            let _ = failures.send(Error::refused(format!(
                "unsaved work would not survive a crash: {error}"
            )));
        }
        is_failing = written.is_err();
        match done {
            Some(done) => drop(done.send(written)),
            None if work.is_some() => thread::park_timeout(PAUSE),
            None => {}
        }
    }
}

fn write(folder: &Path, slot: &mut Option<Slot>, work: Option<&Document>) -> Result {
    let Some(document) = work else {
        slot.take().into_iter().for_each(Slot::remove);
        return Ok(());
    };
    let own = slot.take().map_or_else(|| Slot::new(folder), Ok);
    let own = slot.insert(own.map_err(|error| Error::in_file(folder, error))?);
    let copy = stored(document).to_string();
    write_file(&own.path.join(WORK), copy.as_bytes(), &[]).map_err(Error::refused)
}
