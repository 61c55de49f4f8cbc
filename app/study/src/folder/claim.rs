//! A result folder from the claim on it to its publication.
//!
//! All work happens in its `unfinished` subfolder. Earlier results stay until the new ones are
//! whole, and the file that marks a folder as finished is the last to arrive.

use super::{
    files::{self, *},
    replace,
};
use crate::{At, Error, Result};
use outflow_report::html;
use serde_json::Value;
use std::{
    fs::{self, File, TryLockError},
    io::{self, Read},
    path::{Path, PathBuf},
};

pub(crate) const UNFINISHED: &str = "unfinished";
/// In `unfinished`: what the work is.
const JOB: &str = "job.json";
/// In `unfinished`: held while a process works there, and the sign that the folder is outflow's.
const LOCK: &str = "outflow.lock";

/// Where results go.
#[derive(Clone, Debug, Default)]
pub struct Output {
    /// The folder; by default a new one under `results`.
    pub out: Option<PathBuf>,
    /// Whether earlier results there may be replaced.
    pub overwrite: bool,
    /// Whether to skip `report.html` and what is gathered only for it.
    pub no_report: bool,
}

pub(crate) struct Folder {
    root: PathBuf,
    /// The folders that the claim made, deepest first.
    made: Vec<PathBuf>,
    _lock: File,
}

impl Folder {
    /// Takes the folder for `job`, an object that describes the work. What an equal job left
    /// unfinished is kept, to be resumed.
    pub(crate) fn claim(output: &Output, name: &str, job: &Value) -> Result<Self> {
        let (root, made) = make(output, name)?;
        check_free(&root, output.overwrite)?;
        let work = root.join(UNFINISHED);
        fs::create_dir_all(&work).at(&work)?;
        let folder = Self {
            _lock: lock(&root)?,
            root,
            made,
        };
        let path = work.join(JOB);
        match files::read_json::<Value>(&path)
            .ok()
            .map(|old| first_difference(&old, job))
        {
            Some(None) => return Ok(folder),
            Some(Some(what)) if !output.overwrite => {
                return Err(Error::input(format!(
                    "{} holds unfinished work that differs in its {what}; repeat its command to \
                     resume it, or use --overwrite to discard it",
                    folder.root.display()
                )));
            }
            _ => {}
        }
        let started =
            files::fresh_folder(&folder.work()).and_then(|()| files::write_json(&path, job));
        match started {
            Ok(()) => Ok(folder),
            Err(error) => {
                folder.discard();
                Err(error)
            }
        }
    }

    /// Where work in progress goes.
    pub(crate) fn work(&self) -> PathBuf {
        self.root.join(UNFINISHED).join("work")
    }

    /// Where the results are put together.
    pub(crate) fn stage(&self) -> PathBuf {
        self.work().join("results")
    }

    /// Replaces earlier results with those on the stage.
    pub(crate) fn publish(self) -> Result<PathBuf> {
        replace::results(&self.stage(), &self.root)?;
        let (root, work) = (self.root.clone(), self.root.join(UNFINISHED));
        // On network file systems a folder cannot go while a file of it is open.
        drop(self);
        fs::remove_dir_all(&work).at(&work)?;
        Ok(root)
    }

    /// Publishes what `write` puts on the stage, or leaves nothing behind if that fails.
    pub(crate) fn fill<T>(self, write: impl FnOnce(&Path) -> Result<T>) -> Result<(T, PathBuf)> {
        let stage = self.stage();
        match files::fresh_folder(&stage).and_then(|()| write(&stage)) {
            Ok(value) => Ok((value, self.publish()?)),
            Err(error) => {
                self.discard();
                Err(error)
            }
        }
    }

    /// Adds to an error how to go on from what was `kept`, such as "3 finished runs are".
    pub(crate) fn with_advice(&self, mut error: Error, kept: &str) -> Error {
        if let Error::Runtime(message) | Error::Cancelled(message) = &mut error {
            let root = self.root.display();
            *message += &format!("\n{kept} kept; to go on, repeat the command with --out {root}");
        }
        error
    }

    /// Leaves things as they were before the claim, as far as that can be done.
    pub(crate) fn discard(self) {
        drop(self._lock);
        let _ = fs::remove_dir_all(self.root.join(UNFINISHED));
        unmake(&self.made);
    }
}

/// Writes a page into a folder of its own, and gives its path.
pub(crate) fn publish_page(output: &Output, name: &str, page: &str) -> Result<PathBuf> {
    if let Some(root) = output.out.as_deref().filter(|root| holds_results(root)) {
        return Err(Error::in_file(
            root,
            "it holds results with their own report; choose another --out",
        ));
    }
    let folder = Folder::claim(output, name, &serde_json::json!({ "command": name }))?;
    let ((), root) = folder.fill(|stage| files::write(&stage.join(REPORT), page))?;
    Ok(root.join(REPORT))
}

fn holds_results(root: &Path) -> bool {
    root.join(SUMMARY).exists() || root.join(SWEEP_TABLE).exists()
}

/// Removes the folders that [`make`] made, if nothing has come into them.
pub(crate) fn unmake(made: &[PathBuf]) {
    for folder in made {
        let _ = fs::remove_dir(folder);
    }
}

/// The work that an interrupted command left in a folder.
pub(crate) fn unfinished_job(root: &Path) -> Option<Value> {
    files::read_json(&root.join(UNFINISHED).join(JOB)).ok()
}

/// The folder that was asked for, or a new one under `results`; and the folders made for it.
pub(crate) fn make(output: &Output, name: &str) -> Result<(PathBuf, Vec<PathBuf>)> {
    let asked = output.out.as_deref().unwrap_or(Path::new("results"));
    if asked.is_file() {
        return Err(Error::input(format!(
            "{} is a file, and results need a folder",
            asked.display()
        )));
    }
    let mut made: Vec<_> = asked
        .ancestors()
        .take_while(|path| !path.exists())
        .map(PathBuf::from)
        .collect();
    fs::create_dir_all(asked).at(asked)?;
    if output.out.is_some() {
        return Ok((asked.into(), made));
    }
    let stem = files::slug(&name.to_lowercase(), 40);
    let mut number = 0;
    loop {
        number += 1;
        let path = asked.join(format!("{stem}-{number}"));
        match fs::create_dir(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            result => {
                made.insert(0, path.clone());
                return result.at(&path).map(|()| (path, made));
            }
        }
    }
}

/// Refuses a folder in which something would be lost.
pub(crate) fn check_free(root: &Path, overwrite: bool) -> Result {
    let refuse = |why: &str| Err(Error::input(format!("{} {why}", root.display())));
    let work = root.join(UNFINISHED);
    if files::holds_anything(&work) && !work.join(LOCK).exists() {
        return refuse("holds an `unfinished` that outflow did not write; choose another --out");
    }
    if !overwrite
        && fs::read_dir(root)
            .at(root)?
            .flatten()
            .any(|entry| entry.file_name() != UNFINISHED)
    {
        let state = if holds_results(root) {
            "already holds results"
        } else {
            "is not empty"
        };
        return refuse(&format!(
            "{state}; choose another --out, or add --overwrite"
        ));
    }
    match foreign_namesake(root) {
        Some(name) => refuse(&format!(
            "holds a {name} that outflow did not write, and would replace it; choose another --out"
        )),
        None => Ok(()),
    }
}

/// A file of the user's own that has the name of a result.
fn foreign_namesake(root: &Path) -> Option<&'static str> {
    let has_results = holds_results(root) || root.join(MANIFEST).exists();
    let signs = [
        (SCENARIO, SCENARIO_HEADING.trim_end()),
        (RUNS, "run,people,"),
        (PEOPLE, "run,id,"),
        (CROSSINGS, "run,id,"),
        (REPORT, html::GENERATOR),
    ];
    let foreign = |&(name, sign): &(&str, &str)| {
        let mut start = Vec::new();
        let read =
            File::open(root.join(name)).and_then(|file| file.take(256).read_to_end(&mut start));
        // Among results, a table that a spreadsheet has saved again is still one of them.
        read.is_ok()
            && !String::from_utf8_lossy(&start).contains(sign)
            && (name == SCENARIO || !has_results)
    };
    signs.into_iter().find(foreign).map(|(name, _)| name)
}

fn lock(root: &Path) -> Result<File> {
    let path = root.join(UNFINISHED).join(LOCK);
    let file = File::create(&path).at(&path)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::input(format!(
            "another outflow is writing to {}",
            root.display()
        ))),
        // Some clusters' file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

fn first_difference(old: &Value, new: &Value) -> Option<String> {
    let mut fields = new.as_object().into_iter().flatten();
    fields
        .find(|&(key, value)| old.get(key) != Some(value))
        .map(|(key, _)| key.clone())
}
