//! A result folder from the claim on it to its publication.
//!
//! All work happens in its `unfinished` subfolder. Earlier results stay until the new ones are
//! whole, and the file that marks a folder as finished is the last to arrive.

use super::{
    files::{self, *},
    replace::{self, Swap},
    unfinished::{self, UNFINISHED, Unfinished},
};
use crate::{At, Error, Result, threads::try_map};
use serde_json::{Value, json};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// The key of a job that resuming may change, since a run does not depend on how many there are.
pub(crate) const NUMBER_OF_RUNS: &str = "number of runs";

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

/// Work that needs a folder.
pub(crate) struct Request<'a> {
    pub output: &'a Output,
    /// Names the folder, if the user did not.
    pub name: String,
    /// What must be the same for unfinished work to be resumed; the keys appear in messages.
    pub job: Value,
    /// The files that it will write, as far as they are known.
    pub files: Vec<String>,
    /// The files and folders that it reads.
    pub inputs: Vec<PathBuf>,
    /// Whether the user asked to go on with what the folder holds.
    pub resume: bool,
    /// Whether the earlier results there are a part of the new ones.
    pub extends: bool,
}

impl<'a> Request<'a> {
    /// Work that is quickly done again, and so is never resumed.
    pub(crate) fn of_command(output: &'a Output, name: &str, inputs: &[PathBuf]) -> Self {
        Self {
            output,
            name: name.into(),
            job: json!({ "command": name }),
            files: Vec::from_iter((!output.no_report).then(|| REPORT.into())),
            inputs: inputs.to_vec(),
            resume: false,
            extends: false,
        }
    }

    /// The first thing that keeps this from going on with the work of an `old` job.
    pub(crate) fn difference(&self, old: &Value) -> Option<&str> {
        let fields = self.job.as_object().into_iter().flatten();
        let mut fields = fields.filter(|(key, _)| !self.resume || *key != NUMBER_OF_RUNS);
        Some(fields.find(|&(key, value)| old.get(key) != Some(value))?.0)
    }

    /// Refuses a folder in which something would be lost. `own` is the subfolder to work in, and
    /// `was_begun` says that this very work was let in before.
    pub(crate) fn check(&self, root: &Path, own: &str, was_begun: bool) -> Result {
        let may_replace = self.output.overwrite || self.resume && (self.extends || was_begun);
        if !may_replace && files::names_in(root).any(|name| name != own && name != UNFINISHED) {
            let state = match holds_results(root) || root.join(VERIFY).exists() {
                true if self.resume => "already holds results that these do not go on from",
                true => "already holds results",
                false => "is not empty",
            };
            return Err(Error::input(format!(
                "{} {state}; choose another --out, or add --overwrite",
                root.display()
            )));
        }
        let own = root.canonicalize().at(root)?.join(own);
        let is_inside =
            |input: &&PathBuf| input.canonicalize().is_ok_and(|it| it.starts_with(&own));
        if let Some(input) = self.inputs.iter().find(is_inside) {
            let why = "it lies where outflow works, and would be lost; choose another --out";
            return Err(Error::in_file(input, why));
        }
        Swap::plan(root, &self.files, &self.inputs).map(drop)
    }
}

/// A folder that this process works in.
pub(crate) struct Folder {
    unfinished: Unfinished,
    inputs: Vec<PathBuf>,
    /// The folders that the claim made, deepest first.
    made: Vec<PathBuf>,
}

impl Folder {
    /// Takes the folder. What an equal job left unfinished is kept, to be resumed.
    pub(crate) fn claim(request: &Request) -> Result<Self> {
        let (root, made) = make(request.output, &request.name)?;
        unfinished::recover(&root)?;
        let difference = || unfinished::job(&root).map(|old| request.difference(&old));
        (request.check(&root, UNFINISHED, difference() == Some(None)))
            .inspect_err(|_| unmake(&made))?;
        let folder = Self {
            unfinished: Unfinished::lock(&root)?,
            inputs: request.inputs.clone(),
            made,
        };
        let keep = match difference() {
            Some(Some(what)) if !request.output.overwrite => {
                return Err(Error::input(format!(
                    "{} holds unfinished work that differs in its {what}; repeat its command to \
                     resume it, or use --overwrite to discard it",
                    root.display()
                )));
            }
            difference => difference == Some(None),
        };
        match folder.unfinished.begin(&request.job, keep) {
            Ok(()) => Ok(folder),
            Err(error) if keep => Err(error),
            Err(error) => Err(folder.discard(error)),
        }
    }

    /// Where work in progress goes.
    pub(crate) fn work(&self) -> PathBuf {
        self.unfinished.work()
    }

    /// Where the results are put together.
    pub(crate) fn stage(&self) -> PathBuf {
        self.unfinished.stage()
    }

    /// Makes sure that the files on the stage are on the disk, and that nothing is in their way.
    fn plan(&self) -> Result<Swap> {
        let new = replace::staged(&self.stage())?;
        try_map(&new, |name| {
            let path = self.stage().join(name);
            // Windows syncs only what is open for writing, which a linked shard's file may forbid.
            let file =
                (fs::File::options().append(true).open(&path)).or_else(|_| fs::File::open(&path));
            file.and_then(|file| file.sync_data()).at(&path)
        })?;
        Swap::plan(&self.unfinished.root, &new, &self.inputs)
    }

    /// Replaces earlier results with those on the stage. After an error the work is kept.
    pub(crate) fn publish(self) -> Result<PathBuf> {
        let swap = self
            .plan()
            .map_err(|error| self.with_advice(error, "The finished runs are"))?;
        self.unfinished.publish(&swap)
    }

    /// Publishes what `write` puts on the stage, or leaves nothing behind if that fails.
    pub(crate) fn fill<T>(self, write: impl FnOnce(&Path) -> Result<T>) -> Result<(T, PathBuf)> {
        let stage = self.stage();
        let written = files::fresh_folder(&stage).and_then(|()| write(&stage));
        match written.and_then(|value| Ok((value, self.plan()?))) {
            Ok((value, swap)) => Ok((value, self.unfinished.publish(&swap)?)),
            Err(error) => Err(self.discard(error)),
        }
    }

    /// Adds to an error how to go on from what was `kept`, such as "3 finished runs are".
    pub(crate) fn with_advice(&self, mut error: Error, kept: &str) -> Error {
        if let Error::Runtime(message) | Error::Cancelled(message) = &mut error {
            let root = self.unfinished.root.display();
            *message += &format!("\n{kept} kept; to go on, repeat the command with --out {root}");
        }
        error
    }

    /// Leaves things as they were before the claim, as far as that can be done, because of `error`.
    pub(crate) fn discard(self, error: Error) -> Error {
        let _ = self.unfinished.clear();
        unmake(&self.made);
        error
    }
}

pub(super) fn holds_results(root: &Path) -> bool {
    root.join(SUMMARY).exists() || root.join(SWEEP_TABLE).exists()
}

/// Removes the folders that [`make`] made, if nothing has come into them.
pub(crate) fn unmake(made: &[PathBuf]) {
    for folder in made {
        let _ = fs::remove_dir(folder);
    }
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
