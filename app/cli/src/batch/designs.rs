//! Reads finished batches back, to set them side by side.

use super::{
    files::{self, MANIFEST, PEOPLE, RUNS, SUMMARY, SWEEP_MANIFEST, unreadable},
    folder::UNFINISHED,
    manifest::Manifest,
    reread::rows,
};
use crate::failure::Failure;
use outflow_report::pages::Design;
use outflow_results::Curves;
use outflow_results::{
    Summary,
    stats::{Difference, Estimates},
};
use std::path::{Path, PathBuf};

/// Refuses a folder that is not a finished batch, and says what it is instead.
pub(super) fn require_finished(folder: &Path) -> Result<(), Failure> {
    let why = if folder.join(SUMMARY).is_file() {
        return Ok(());
    } else if !folder.is_dir() {
        "there is no such folder"
    } else if folder.join(UNFINISHED).exists() {
        "it is unfinished; repeat its command to resume it"
    } else if folder.join(SWEEP_MANIFEST).exists() {
        "it is a sweep, whose results are the folders in it"
    } else {
        "it has no summary.json, so it is no result folder"
    };
    Err(unreadable(folder, why))
}

/// Refuses a shard, whose runs are only a part of their batch.
pub(crate) fn require_whole(folder: &Path) -> Result<(), Failure> {
    match files::read_json::<Manifest>(&folder.join(MANIFEST))
        .ok()
        .and_then(|manifest| manifest.shard)
    {
        Some(shard) => Err(unreadable(
            folder,
            format!("it is only shard {shard}; join the shards with `outflow merge` first"),
        )),
        None => Ok(()),
    }
}

/// Reads each named folder, with its difference from the first.
pub(crate) fn read(
    folders: &[(String, PathBuf)],
    with_curves: bool,
) -> Result<Vec<Design>, Failure> {
    let mut designs = Vec::new();
    let mut baseline: Option<(u64, Vec<Option<f64>>)> = None;
    for (name, folder) in folders {
        require_finished(folder)?;
        let summary: Summary = files::read_json(&folder.join(SUMMARY))?;
        let times = egress_times(&folder.join(RUNS), &summary)?;
        let difference = (baseline.as_ref())
            .map(|(seed, first)| Difference::between(first, &times, *seed == summary.seed));
        baseline.get_or_insert((summary.seed, times));
        let drawn = with_curves && folders.len() <= Design::MOST_CURVES;
        let curves = if drawn {
            curves(&folder.join(PEOPLE))?
        } else {
            Curves::default()
        };
        designs.push(Design {
            name: name.clone(),
            summary,
            curves,
            difference,
        });
    }
    Ok(designs)
}

/// In the order of the runs, also if someone has sorted the table.
fn egress_times(path: &Path, summary: &Summary) -> Result<Vec<Option<f64>>, Failure> {
    let mut rows = rows(path)?.collect::<Result<Vec<_>, _>>()?;
    rows.sort_by_key(|row| row.run);
    let times: Vec<_> = rows.iter().map(|row| row.egress_time).collect();
    let each_once = rows.len() as u64 == summary.runs
        && rows.windows(2).all(|pair| pair[0].run + 1 == pair[1].run);
    if !each_once || Estimates::of(&times) != summary.egress_time {
        return Err(unreadable(
            path,
            "its runs are not those of summary.json; one of the two was changed",
        ));
    }
    Ok(times)
}

fn curves(path: &Path) -> Result<Curves, Failure> {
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
