//! Joins the shards of a batch, or of every batch of a sweep.

use super::{
    Finished, Study,
    assembly::{Assembly, Table},
    files::{self, At, CROSSINGS, PEOPLE, RECORDS, SCENARIO, SWEEP_MANIFEST, unreadable},
    folder::Folder,
    manifest::{Manifest, SweepManifest},
    options::Output,
    shards::{self, Part},
    sweep,
};
use crate::{failure::Failure, plugins};
use outflow_results::{Grid, RunRecord, Summary};
use serde_json::json;
use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
};

/// Merges, and prints the summary.
pub(crate) fn merge(folders: &[PathBuf], output: &Output) -> Result<(), Failure> {
    let target = output.out.as_ref().and_then(|out| out.canonicalize().ok());
    if let Some(shard) = folders
        .iter()
        .find(|folder| target.is_some() && folder.canonicalize().ok() == target)
    {
        return Err(unreadable(
            shard,
            "it is one of the shards; choose another --out",
        ));
    }
    let claim = || Folder::claim(output, "merged", &json!({ "command": "merge" }));
    if folders[0].join(SWEEP_MANIFEST).exists() {
        let manifest = same_sweep(folders)?;
        let gather = |name: &str| {
            shards::gather(
                &folders
                    .iter()
                    .map(|folder| folder.join(name))
                    .collect::<Vec<_>>(),
            )
        };
        let batches = manifest
            .combinations
            .iter()
            .map(|c| gather(&c.folder))
            .collect::<Result<Vec<_>, _>>()?;
        let (designs, folder) = claim()?.fill(|stage| {
            for (combination, parts) in manifest.combinations.iter().zip(&batches) {
                join(parts, &stage.join(&combination.folder), output)?;
            }
            sweep::tabulate(stage, &manifest, output)
        })?;
        return sweep::announce(&designs, &folder, output.quiet);
    }
    let parts = shards::gather(folders)?;
    let (summary, folder) = claim()?.fill(|stage| join(&parts, stage, output))?;
    Finished { summary, folder }.announce(output.quiet)
}

/// What the whole sweep is, if all the folders are parts of one.
fn same_sweep(folders: &[PathBuf]) -> Result<SweepManifest, Failure> {
    let read = |folder: &PathBuf| {
        let manifest: SweepManifest = files::read_json(&folder.join(SWEEP_MANIFEST))?;
        if manifest.is_sound() {
            Ok(manifest)
        } else {
            Err(unreadable(folder, "its sweep.json is damaged"))
        }
    };
    let first = read(&folders[0])?;
    for folder in folders {
        if read(folder)? != first {
            return Err(unreadable(
                folder,
                format!("it is of another sweep than {}", folders[0].display()),
            ));
        }
    }
    Ok(first)
}

fn join(parts: &[Part], stage: &Path, output: &Output) -> Result<Summary, Failure> {
    let first = &parts[0];
    let source = first.source()?;
    let scenario = outflow_scenario::load_text(
        &source,
        &first.folder.join(SCENARIO),
        &[],
        &plugins::catalogue_for_reading(&first.manifest.plugins),
    )?;
    let mut subject = Study::new(scenario).subject;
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
    let mut assembly = Assembly::new(stage, manifest, grid.as_ref())?;
    for part in parts {
        append_rows(&mut assembly.people, &part.folder.join(PEOPLE))?;
        append_rows(&mut assembly.crossings, &part.folder.join(CROSSINGS))?;
        if let Some(decisions) = &mut assembly.decisions {
            append_rows(decisions, &part.folder.join(files::DECISIONS))?;
        }
        let mut records = records(part)?;
        for run in part.manifest.own_runs() {
            let record = records
                .next()
                .transpose()?
                .filter(|record| record.run() == run);
            let record = record.ok_or_else(|| {
                unreadable(&part.folder.join(RECORDS), format!("run {run} is missing"))
            })?;
            assembly.add(record, &part.folder)?;
        }
    }
    assembly.finish(&subject, None)
}

fn append_rows(table: &mut Table, path: &Path) -> Result<(), Failure> {
    let mut rows = BufReader::new(File::open(path).at(path)?);
    rows.skip_until(b'\n').at(path)?;
    table.append(rows)
}

fn records(part: &Part) -> Result<impl Iterator<Item = Result<RunRecord, Failure>>, Failure> {
    let path = part.folder.join(RECORDS);
    let file = File::open(&path).map_err(|error| unreadable(&path, error))?;
    Ok(BufReader::new(file).lines().map(move |line| {
        serde_json::from_str(&line.at(&path)?).map_err(|error| unreadable(&path, error))
    }))
}
