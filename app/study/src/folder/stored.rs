//! Reads a finished batch back from its folder.

use super::{
    Checksum, Manifest,
    checksum::{changed, require_size},
    cross_check,
    files::{self, *},
    rows,
    unfinished::UNFINISHED,
};
use crate::{At, Error, Result};
use outflow_results::{Curves, RunRecord, Summary, stats::Estimates};
use serde_json::Value;
use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
};

/// A finished batch, or a shard of one.
pub struct Stored {
    /// Where it is.
    pub folder: PathBuf,
    /// Its `summary.json`.
    pub summary: Summary,
    pub(crate) manifest: Manifest,
}

impl Stored {
    /// Refuses a folder that is not a finished batch, and says what it is instead.
    pub fn open(folder: &Path) -> Result<Self> {
        let why = if folder.join(SUMMARY).is_file() {
            return Self::read(folder);
        } else if !folder.is_dir() {
            "there is no such folder"
        } else if folder.join(UNFINISHED).exists() {
            "it is unfinished; repeat its command to resume it"
        } else if folder.join(SWEEP_MANIFEST).exists() {
            "it is a sweep, whose results are the folders in it"
        } else {
            "it has no summary.json, so it is no result folder"
        };
        Err(Error::in_file(folder, why))
    }

    fn read(folder: &Path) -> Result<Self> {
        let (path, manifest) = (folder.join(SUMMARY), Manifest::read(folder)?);
        let summary: Summary = files::read_json(&path)?;
        if (manifest.files.get(SUMMARY)).is_some_and(|&written| !is_summary(&path, written)) {
            return Err(changed(&path));
        }
        for (differs, what) in [
            (summary.version != manifest.version, "version"),
            (summary.seed != manifest.seed, "seed"),
            (
                summary.runs != manifest.own_runs().count() as u64,
                "number of runs",
            ),
        ] {
            if differs {
                let why =
                    format!("its {what} is not that of {MANIFEST}; one of the two was changed");
                return Err(Error::in_file(&path, why));
            }
        }
        let folder = folder.into();
        Ok(Self {
            folder,
            summary,
            manifest,
        })
    }

    /// Refuses tables whose values are not those that were written. Of all but `runs.csv`, one that
    /// was deleted is missed only when it is read.
    pub fn check_tables(&self) -> Result {
        if self.manifest.files.is_empty() {
            return cross_check::tables(self);
        }
        for (name, header) in TABLES {
            let path = self.folder.join(name);
            if let Some((bytes, values)) =
                (self.manifest.files.get(name)).zip(self.manifest.tables.get(name))
                && (name == RUNS || path.exists())
                && !bytes.fits(&path)
            {
                values.require(&path, header)?;
            }
        }
        Ok(())
    }

    /// Refuses the folder unless all its files can be copied into other results as they are.
    pub(crate) fn check_all(&self) -> Result {
        let Self {
            folder, manifest, ..
        } = self;
        for (name, checksum) in &manifest.files {
            // These are made anew, and need only have kept their values.
            if ![SUMMARY, RUNS, SCENARIO].contains(&name.as_str()) {
                checksum.require(&folder.join(name))?;
            }
        }
        let sizes = manifest.table_bytes.iter().flatten();
        for (path, &size) in [PEOPLE, CROSSINGS, DECISIONS]
            .map(|it| folder.join(it))
            .iter()
            .zip(sizes)
        {
            let found = path
                .metadata()
                .map_err(|error| Error::in_file(path, error))?;
            require_size(path, found.len(), size)?;
        }
        manifest.source(folder)?;
        self.egress_times()?;
        self.check_tables()?;
        if manifest.files.is_empty() && manifest.trajectories.is_some() {
            cross_check::trajectories(self, manifest.own_runs())?;
        }
        Ok(())
    }

    /// Refuses a shard, whose runs are only a part of their batch.
    pub fn whole(self) -> Result<Self> {
        let Some(shard) = self.manifest.shard else {
            return Ok(self);
        };
        let why = format!("it is only shard {shard}; join the shards with `outflow merge` first");
        Err(Error::in_file(&self.folder, why))
    }

    /// Seconds, in the order of the runs also if someone has sorted the table; none for a run that
    /// left someone inside.
    pub fn egress_times(&self) -> Result<Vec<Option<f64>>> {
        let path = &self.folder.join(RUNS);
        let (runs, times): (Vec<_>, Vec<_>) =
            rows::egress_times(path, u64::MAX)?.into_iter().unzip();
        if !runs.into_iter().eq(self.manifest.own_runs())
            || !Estimates::of(&times).agrees_with(&self.summary.egress_time)
        {
            let why = "its runs are not those of summary.json; one of the two was changed";
            return Err(Error::in_file(path, why));
        }
        Ok(times)
    }

    pub(crate) fn curves(&self) -> Result<Curves> {
        let last = self.manifest.own_runs().start() + 999;
        let people = rows::egress_times(&self.folder.join(PEOPLE), last)?;
        let mut curves = Curves::default();
        for run in people.chunk_by(|a, b| a.0 == b.0) {
            curves.add_run(
                &mut Vec::from_iter(run.iter().filter_map(|row| row.1)),
                run.len(),
            );
        }
        Ok(curves)
    }

    /// The text of the table with this file name.
    pub fn table(&self, name: &str) -> Result<String> {
        let path = self.folder.join(name);
        if !self.manifest.columns().any(|table| table.0 == name) {
            return Err(Error::in_file(&path, "the batch wrote no such table"));
        }
        match self.manifest.files.get(name) {
            // A program is promised the table's form as well as its values.
            Some(checksum) => checksum.require(&path)?,
            None => self.check_tables()?,
        }
        fs::read_to_string(&path).map_err(|error| Error::in_file(&path, error))
    }

    /// A run's trajectory files: each floor's, then each stair's. Refuses damaged ones.
    pub fn trajectories(&self, run: u64) -> Result<Vec<PathBuf>> {
        let Self {
            folder, manifest, ..
        } = self;
        let kept = (manifest.trajectories.as_ref()).filter(|_| manifest.own_runs().contains(&run));
        let absent = || Error::in_file(folder, format!("it has no trajectories of run {run}"));
        let names = &kept.ok_or_else(absent)?.files;
        if manifest.files.is_empty() {
            cross_check::trajectories(self, run..=run)?;
        }
        let path = |name| {
            let path = trajectories_of(folder, run).join(name);
            let checksum = manifest
                .files
                .get(&format!("{TRAJECTORIES}/run-{run}/{name}"));
            checksum
                .map_or(Ok(()), |it| it.require(&path))
                .map(|()| path)
        };
        names.iter().map(path).collect()
    }

    /// The record of each run, in their order.
    pub(crate) fn records(&self) -> Result<impl Iterator<Item = Result<RunRecord>> + use<>> {
        let path = self.folder.join(RECORDS);
        let file = File::open(&path).map_err(|error| Error::in_file(&path, error))?;
        let mut lines = BufReader::new(file).split(b'\n');
        Ok(self.manifest.own_runs().map(move |run| {
            let line = lines.next().transpose().at(&path)?.unwrap_or_default();
            let record = serde_json::from_slice::<RunRecord>(&line).ok();
            let missing = || Error::in_file(&path, format!("run {run} is missing or damaged"));
            record
                .filter(|record| record.run() == run)
                .ok_or_else(missing)
        }))
    }

    /// Refuses records without a checksum that do not add up to the summary.
    pub(crate) fn check_records(&self, subject: &outflow_results::Subject) -> Result {
        match self.manifest.files.is_empty() {
            true => cross_check::records(self, subject),
            false => Ok(()),
        }
    }
}

/// Whether a file has the values of the summary that was written, however it was saved since.
pub(super) fn is_summary(path: &Path, written: Checksum) -> bool {
    let rewritten = || files::read_json::<Value>(path).and_then(|summary| files::json(&summary));
    written.fits(path) || rewritten().is_ok_and(|text| Checksum::of(text) == written)
}

/// What a result folder says of one of its runs.
#[derive(Clone)]
pub struct StoredRun {
    /// The file of the scenario as it was run.
    pub scenario: PathBuf,
    /// The version of outflow that ran it.
    pub version: String,
    /// The seed of the batch.
    pub seed: u64,
    /// Which run it is, from 1.
    pub number: u64,
    /// Seconds from the alarm; none if someone was left inside.
    pub egress_time: Option<f64>,
    /// The fingerprint of its computed fire.
    pub(super) fire: Option<String>,
}

impl StoredRun {
    /// The run with this number, or the folder's first. Gives nothing for a path that is to be
    /// taken as a scenario.
    pub fn find(path: &Path, number: Option<u64>) -> Result<Option<Self>> {
        let (manifest, table) = (path.join(MANIFEST), path.join(RUNS));
        if !manifest.is_file() {
            let is_scenario =
                !path.is_dir() || path.to_str().and_then(outflow_maps::find).is_some();
            let why = "is not the result folder of a batch; of a sweep, name a folder inside it";
            return (is_scenario.then_some(None)).ok_or_else(|| Error::in_file(path, why));
        }
        let Manifest {
            version,
            seed,
            fire,
            ..
        } = Manifest::read(path)?;
        let (number, egress_time) = (rows::egress_times(&table, u64::MAX)?.into_iter())
            .find(|row| number.is_none_or(|number| number == row.0))
            .ok_or_else(|| Error::in_file(&table, format!("has no run {}", number.unwrap_or(1))))?;
        Ok(Some(Self {
            scenario: path.join(SCENARIO),
            version,
            seed,
            number,
            egress_time,
            fire,
        }))
    }
}
