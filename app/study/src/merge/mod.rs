//! Joins the shards of a batch, or of every batch of a sweep.

mod shards;

use crate::{
    At, Error, Input, Plugins, Result,
    folder::{
        Folder, Manifest, Output, Stored, Writer,
        files::{self, *},
    },
    sweep::{SweepManifest, SweepResults},
};
use outflow_results::{Grid, RunRecord};
use serde_json::json;
use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
};

/// What shards have become.
pub enum Merged {
    /// They were those of one batch.
    Batch(Box<Stored>),
    /// They were those of a sweep.
    Sweep(SweepResults),
}

/// Joins all the shards of a batch or a sweep, given in any order.
pub fn merge(folders: &[PathBuf], output: &Output) -> Result<Merged> {
    let target = output.out.as_ref().and_then(|out| out.canonicalize().ok());
    if let Some(shard) = folders
        .iter()
        .find(|folder| target.is_some() && folder.canonicalize().ok() == target)
    {
        return Err(Error::in_file(
            shard,
            "it is one of the shards; choose another --out",
        ));
    }
    let claim = || Folder::claim(output, "merged", &json!({ "command": "merge" }));
    if !folders
        .first()
        .is_some_and(|first| first.join(SWEEP_MANIFEST).exists())
    {
        let parts = shards::gather(folders.iter().cloned())?;
        let ((), folder) = claim()?.fill(|stage| join(&parts, stage, output))?;
        return Ok(Merged::Batch(Box::new(Stored::open(&folder)?)));
    }
    let manifest = same_sweep(folders)?;
    let batches = (manifest.combinations.iter())
        .map(|each| shards::gather(folders.iter().map(|folder| folder.join(&each.folder))))
        .collect::<Result<Vec<_>>>()?;
    let (designs, folder) = claim()?.fill(|stage| {
        for (combination, parts) in manifest.combinations.iter().zip(&batches) {
            join(parts, &stage.join(&combination.folder), output)?;
        }
        manifest.tabulate(stage, !output.no_report)
    })?;
    Ok(Merged::Sweep(SweepResults { folder, designs }))
}

/// What the whole sweep is, if all the folders are parts of one.
fn same_sweep(folders: &[PathBuf]) -> Result<SweepManifest> {
    let read = |folder: &PathBuf| {
        let manifest: SweepManifest = files::read_json(&folder.join(SWEEP_MANIFEST))?;
        if manifest.is_sound() {
            Ok(manifest)
        } else {
            Err(Error::in_file(folder, "its sweep.json is damaged"))
        }
    };
    let first = read(&folders[0])?;
    for folder in folders {
        if read(folder)? != first {
            return Err(Error::in_file(
                folder,
                format!("it is of another sweep than {}", folders[0].display()),
            ));
        }
    }
    Ok(first)
}

fn join(parts: &[Stored], stage: &Path, output: &Output) -> Result {
    let first = &parts[0];
    let (source, plugins) = (
        first.source()?,
        Plugins::for_reading(&first.manifest.plugins),
    );
    let study = Input::of_text(first.folder.join(SCENARIO), source.clone(), &plugins).load()?;
    let mut subject = study.subject();
    (subject.source, subject.seed) = (source, first.manifest.seed);
    // Shards that were run with --no-report gathered nothing for one.
    let mut report = !output.no_report;
    for part in parts {
        report = report
            && records(part)?
                .next()
                .transpose()?
                .is_some_and(|record| record.serves_report());
    }
    let grid = report.then(|| Grid::new(subject.model.building()));
    let manifest = Manifest {
        shard: None,
        table_bytes: None,
        ..first.manifest.clone()
    };
    let mut writer = Writer::new(stage, manifest, grid.as_ref())?;
    for part in parts {
        writer.people.append(rows(&part.folder.join(PEOPLE))?)?;
        writer
            .crossings
            .append(rows(&part.folder.join(CROSSINGS))?)?;
        if let Some(decisions) = &mut writer.decisions {
            decisions.append(rows(&part.folder.join(DECISIONS))?)?;
        }
        let mut records = records(part)?;
        for run in part.manifest.own_runs() {
            let record = records
                .next()
                .transpose()?
                .filter(|record| record.run() == run);
            let record = record.ok_or_else(|| {
                Error::in_file(&part.folder.join(RECORDS), format!("run {run} is missing"))
            })?;
            writer.add(record, &part.folder)?;
        }
    }
    writer.finish(subject, None)
}

/// A table without its first line.
fn rows(path: &Path) -> Result<impl BufRead> {
    let mut rows = BufReader::new(File::open(path).at(path)?);
    rows.skip_until(b'\n').at(path)?;
    Ok(rows)
}

fn records(part: &Stored) -> Result<impl Iterator<Item = Result<RunRecord>>> {
    let path = part.folder.join(RECORDS);
    let file = File::open(&path).map_err(|error| Error::in_file(&path, error))?;
    Ok(BufReader::new(file).lines().map(move |line| {
        serde_json::from_str(&line.at(&path)?).map_err(|error| Error::in_file(&path, error))
    }))
}
