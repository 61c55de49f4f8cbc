//! Joins the shards of a batch, or of every batch of a sweep.

mod shards;

use crate::{
    Error, Input, Plugins, Result,
    folder::{
        Folder, Manifest, Output, Request, Stored, Writer,
        files::{SCENARIO, SWEEP_MANIFEST},
    },
    sweep::{SweepManifest, SweepResults},
};
use outflow_results::Grid;
use std::path::{Path, PathBuf};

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
    let claim = || {
        let mut request = Request::of_command(output, "merged", folders);
        // Whether there is a report is not yet known; what is in the way shows soon enough.
        request.files.clear();
        Folder::claim(&request)
    };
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
    let first = SweepManifest::read(&folders[0])?;
    for folder in folders {
        if !SweepManifest::read(folder)?.varies_as(&first) {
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
        first.manifest.source(&first.folder)?,
        Plugins::for_reading(&first.manifest.plugins),
    );
    let study = Input::of_text(first.folder.join(SCENARIO), source.clone(), &plugins).load()?;
    let mut subject = study.subject();
    (subject.source, subject.seed) = (source, first.manifest.seed);
    if first.manifest.version != env!("CARGO_PKG_VERSION") {
        // What this version doubts in the scenario need not be true of those runs.
        let mut warnings = first.summary.warnings.iter();
        warnings.find(|warning| warning.starts_with("This is only shard"));
        subject.warnings = warnings.cloned().collect();
    }
    let mut report = !output.no_report;
    for part in parts {
        part.check_records(&subject)?;
        // Shards that were run with --no-report gathered nothing for one.
        report &= (part.records()?.next().transpose()?).is_some_and(|it| it.serves_report());
    }
    let grid = report.then(|| Grid::new(subject.model.building()));
    let manifest = Manifest {
        shard: None,
        ..first.manifest.clone()
    };
    let mut writer = Writer::new(stage, &study.scenario.model, manifest, grid.as_ref())?;
    parts.iter().try_for_each(|part| writer.add_stored(part))?;
    writer.finish(subject, None)
}
