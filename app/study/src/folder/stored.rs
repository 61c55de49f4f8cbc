//! Reads a finished batch back from its folder.

use super::{
    Manifest,
    claim::UNFINISHED,
    files::{self, *},
    fingerprint,
    rows::rows,
};
use crate::{Error, Result};
use outflow_results::{Curves, Summary, stats::Estimates};
use std::{
    fs,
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
            return Ok(Self {
                folder: folder.into(),
                summary: files::read_json(&folder.join(SUMMARY))?,
                manifest: files::read_json(&folder.join(MANIFEST))?,
            });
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
        let (path, summary) = (&self.folder.join(RUNS), &self.summary);
        let mut rows = rows(path)?.collect::<Result<Vec<_>, _>>()?;
        rows.sort_by_key(|row| row.run);
        let times: Vec<_> = rows.iter().map(|row| row.egress_time).collect();
        let each_once = rows.len() as u64 == summary.runs
            && rows.windows(2).all(|pair| pair[0].run + 1 == pair[1].run);
        if !each_once || !Estimates::of(&times).agrees_with(&summary.egress_time) {
            return Err(Error::in_file(
                path,
                "its runs are not those of summary.json; one of the two was changed",
            ));
        }
        Ok(times)
    }

    pub(crate) fn curves(&self) -> Result<Curves> {
        let path = &self.folder.join(PEOPLE);
        let (mut curves, mut times, mut people) = (Curves::default(), Vec::new(), 0);
        let mut rows = rows(path)?.peekable();
        while let Some(row) = rows.next().filter(|_| !curves.is_full()).transpose()? {
            times.extend(row.egress_time);
            people += 1;
            if !matches!(rows.peek(), Some(Ok(next)) if next.run == row.run) {
                curves.add_run(&mut std::mem::take(&mut times), std::mem::take(&mut people));
            }
        }
        Ok(curves)
    }

    /// The text of the table with this file name.
    pub fn table(&self, name: &str) -> Result<String> {
        let path = self.folder.join(name);
        fs::read_to_string(&path).map_err(|error| Error::in_file(&path, error))
    }

    /// A run's trajectory files: each floor's, then each stair's.
    pub fn trajectories(&self, run: u64) -> Result<Vec<PathBuf>> {
        let kept = (self.manifest.trajectories.as_ref())
            .filter(|_| self.manifest.own_runs().contains(&run));
        let absent =
            || Error::in_file(&self.folder, format!("it has no trajectories of run {run}"));
        let folder = trajectories_of(&self.folder, run);
        Ok(kept
            .ok_or_else(absent)?
            .files
            .iter()
            .map(|name| folder.join(name))
            .collect())
    }

    /// The scenario that was run.
    pub(crate) fn source(&self) -> Result<String> {
        let (path, text) = (self.folder.join(SCENARIO), self.table(SCENARIO)?);
        match text.strip_prefix(SCENARIO_HEADING) {
            Some(source) if fingerprint(source) == self.manifest.scenario => Ok(source.into()),
            _ => Err(Error::in_file(
                &path,
                "it was changed after the shard was run",
            )),
        }
    }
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
        let Manifest { version, seed, .. } = files::read_json(&manifest)?;
        let rows = rows(&table)?.collect::<Result<Vec<_>>>()?;
        let row = (rows.iter())
            .find(|row| number.is_none_or(|number| number == row.run))
            .ok_or_else(|| Error::in_file(&table, format!("has no run {}", number.unwrap_or(1))))?;
        Ok(Some(Self {
            scenario: path.join(SCENARIO),
            version,
            seed,
            number: row.run,
            egress_time: row.egress_time,
        }))
    }
}
