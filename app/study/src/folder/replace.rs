//! Swaps whole new results for earlier ones, and touches no file that outflow did not write.

use super::{
    files::{self, *},
    manifest::Manifest,
};
use crate::{At, Error, Result, sweep::SweepManifest};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// The marks of a finished folder, which are the first to go and the last to come.
const MARKS: [&str; 2] = [SUMMARY, SWEEP_TABLE];

pub(super) fn results(stage: &Path, root: &Path) -> Result {
    make_durable(stage, root)?;
    if MARKS.iter().any(|mark| stage.join(mark).exists()) {
        remove_results(root)?;
    }
    move_into(stage, root)
}

/// Also makes sure that nothing is in the way, while the earlier results are still there.
fn make_durable(stage: &Path, root: &Path) -> Result {
    for path in entries(stage)? {
        let target = root.join(path.file_name().unwrap_or_default());
        if target.exists() && target.is_dir() != path.is_dir() {
            return Err(Error::runtime(format!(
                "{} is in the way of the results",
                target.display()
            )));
        }
        if path.is_dir() {
            make_durable(&path, &target)?;
        } else {
            fs::File::options()
                .append(true)
                .open(&path)
                .and_then(|file| file.sync_data())
                .at(&path)?;
        }
    }
    Ok(())
}

fn remove_results(root: &Path) -> Result {
    if let Ok(sweep) = files::read_json::<SweepManifest>(&root.join(SWEEP_MANIFEST)) {
        remove(root, &[SWEEP_TABLE, REPORT])?;
        for combination in sweep
            .combinations
            .iter()
            .filter(|c| is_plain_name(&c.folder))
        {
            let folder = root.join(&combination.folder);
            remove_results(&folder)?;
            remove_if_empty(&folder);
        }
        remove(root, &[SWEEP_MANIFEST])?;
    }
    if let Ok(manifest) = files::read_json::<Manifest>(&root.join(MANIFEST)) {
        remove(
            root,
            &[SUMMARY, REPORT, RUNS, PEOPLE, CROSSINGS, RECORDS, SCENARIO],
        )?;
        if manifest.decisions {
            remove(root, &[DECISIONS])?;
        }
        remove_trajectories(root, &manifest)?;
        remove(root, &[MANIFEST])?;
    }
    Ok(())
}

fn remove_trajectories(root: &Path, manifest: &Manifest) -> Result {
    let Some(trajectories) = &manifest.trajectories else {
        return Ok(());
    };
    let names: Vec<_> = trajectories
        .files
        .iter()
        .map(String::as_str)
        .filter(|name| is_plain_name(name))
        .collect();
    for run in manifest.own_runs() {
        let folder = trajectories_of(root, run);
        remove(&folder, &names)?;
        remove_if_empty(&folder);
    }
    remove_if_empty(&root.join(TRAJECTORIES));
    Ok(())
}

fn remove(folder: &Path, names: &[&str]) -> Result {
    for path in names.iter().map(|name| folder.join(name)) {
        match fs::remove_file(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            result => result.at(&path)?,
        }
    }
    Ok(())
}

fn remove_if_empty(folder: &Path) {
    let _ = fs::remove_dir(folder);
}

fn move_into(from: &Path, to: &Path) -> Result {
    let mut paths = entries(from)?;
    paths.sort_by_key(|path| MARKS.iter().any(|mark| path.ends_with(mark)));
    for path in paths {
        let target = to.join(path.file_name().unwrap_or_default());
        if target.is_dir() {
            move_into(&path, &target)?;
        } else {
            fs::rename(&path, &target).at(&target)?;
        }
    }
    Ok(())
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || {
        fs::read_dir(folder)?
            .map(|entry| Ok(entry?.path()))
            .collect::<io::Result<_>>()
    };
    list().at(folder)
}
