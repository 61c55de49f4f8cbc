//! The subfolder `unfinished`, whose files come and go in an order that any kill leaves usable.

use super::{
    files::{self, TRAJECTORIES, number_in},
    replace::Swap,
};
use crate::{At, Error, Result};
use serde_json::Value;
use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
};

pub(crate) const UNFINISHED: &str = "unfinished";
/// The first to come and the last to go. It is held while a process works there.
const LOCK: &str = "outflow.lock";
/// What the work is. Without it, the work is not to be trusted.
const JOB: &str = "job.json";
const WORK: &str = "work";
const STAGE: &str = "results";
/// Says that the results on the stage are whole, and are being moved in.
const SWAP: &str = "swap.json";
/// What either of those is until it is whole.
const PART: &str = "part";

pub(super) struct Unfinished {
    pub root: PathBuf,
    lock: File,
}

/// What an interrupted command was doing in a folder.
pub(crate) fn job(root: &Path) -> Option<Value> {
    read_job(&root.join(UNFINISHED).join(JOB))
}

/// A description of work, if that is what the file holds.
pub(crate) fn read_job(path: &Path) -> Option<Value> {
    let job: Value = files::read_json(path).ok()?;
    let is_command = job["command"].is_string() && job.as_object()?.len() == 1;
    (job["version of outflow"].is_string() || is_command).then_some(job)
}

/// Ends what a killed command was about to end, and says whether that published its results.
pub(crate) fn recover(root: &Path) -> Result<bool> {
    let own = root.join(UNFINISHED);
    if own.symlink_metadata().is_err() {
        return Ok(false);
    } else if !is_ours(&own) {
        return Err(Error::input(format!(
            "{} holds an `unfinished` that outflow did not write; choose another --out",
            root.display()
        )));
    } else if own.join(SWAP).exists() {
        let unfinished = Unfinished::lock(root)?;
        let mut swap: Swap = files::read_json(&own.join(SWAP))?;
        swap.check_again(&unfinished.stage(), root)?;
        swap.finish(&unfinished.stage(), root)?;
        return unfinished.clear().map(|()| true);
    } else if job(root).is_none() {
        discard(root)?;
    }
    Ok(false)
}

pub(crate) fn discard(root: &Path) -> Result {
    Unfinished::lock(root)?.clear()
}

/// The first version cleaned up in any order, so its lock may be gone before the rest.
fn is_ours(own: &Path) -> bool {
    let is_work = |name: String| {
        let numbered = [("run-", ""), ("run-", ".part"), ("decisions-", "")];
        [STAGE, TRAJECTORIES].contains(&name.as_str())
            || (numbered.iter()).any(|(before, after)| number_in(&name, before, after).is_some())
    };
    let is_known = |name: String| match name.as_str() {
        JOB => read_job(&own.join(JOB)).is_some(),
        WORK => own.join(WORK).is_dir() && files::names_in(&own.join(WORK)).all(is_work),
        _ => false,
    };
    own.is_dir() && (own.join(LOCK).exists() || files::names_in(own).all(is_known))
}

impl Unfinished {
    pub(super) fn lock(root: &Path) -> Result<Self> {
        let (own, root) = (root.join(UNFINISHED), root.to_owned());
        let path = own.join(LOCK);
        let lock = (fs::create_dir_all(&own).and_then(|()| File::create(&path))).at(&path)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Error::input(format!(
                "another outflow is writing to {}",
                root.display()
            ))),
            // Some clusters' file systems have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { root, lock }),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.join(UNFINISHED).join(name)
    }

    pub(super) fn work(&self) -> PathBuf {
        self.path(WORK)
    }

    pub(super) fn stage(&self) -> PathBuf {
        self.work().join(STAGE)
    }

    /// Starts a job, with the earlier work or without.
    pub(super) fn begin(&self, job: &Value, keep_work: bool) -> Result {
        if !keep_work {
            files::remove(&self.path(JOB))?;
            files::remove(&self.work())?;
        }
        fs::create_dir_all(self.work()).at(&self.work())?;
        self.write(JOB, files::json(job)?)
    }

    fn write(&self, name: &str, text: String) -> Result {
        files::write_whole(&self.path(name), &self.path(PART), text.as_bytes())
    }

    /// Gives the result folder.
    pub(super) fn publish(self, swap: &Swap) -> Result<PathBuf> {
        let root = self.root.clone();
        self.write(SWAP, files::json(swap)?)?;
        swap.finish(&self.stage(), &root)?;
        self.clear().map(|()| root)
    }

    pub(super) fn clear(self) -> Result {
        for name in [JOB, WORK, PART, SWAP] {
            files::remove(&self.path(name))?;
        }
        let lock = self.path(LOCK);
        // On network file systems a folder cannot go while a file of it is open.
        drop(self.lock);
        files::remove(&lock)?;
        let _ = fs::remove_dir(self.root.join(UNFINISHED));
        Ok(())
    }
}
