//! Loads every combination and places its people, so that a bad one is found before hours are
//! spent on the others.

use super::Sweep;
use crate::{
    Result, Study,
    batch::{self, Earlier, PEOPLE_AT_ONCE},
    folder::{
        Request,
        files::{REPORT, SWEEP_MANIFEST, SWEEP_TABLE},
        fingerprint,
    },
    sweep::SweepManifest,
    threads::Threads,
};
use serde_json::json;
use std::{path::Path, sync::Mutex};

/// With more people a single run gains from several threads, and takes much memory.
const SMALL_CROWD: usize = 10_000;
/// Corners of walls. With more, the routes take too much memory to be held once for each thread.
const SMALL_PLAN: usize = 20_000;

/// A sweep whose combinations can all be run.
pub(crate) struct Checked<'a> {
    pub request: Request<'a>,
    /// Whether resuming finds it finished.
    pub is_finished: bool,
    /// For each combination, whether it may run beside others.
    pub(super) are_small: Vec<bool>,
}

struct CheckedBatch<'a> {
    request: Request<'a>,
    fingerprint: String,
    is_small: bool,
    /// If the folder has earlier results of it, whether they are enough.
    earlier: Result<Option<bool>>,
}

impl<'a> Sweep<'a> {
    pub(crate) fn check(
        &self,
        resume: bool,
        go_on: &(dyn Fn() -> Result + Sync),
    ) -> Result<Checked<'a>> {
        let (options, output) = (self.options, &self.options.output);
        let root = output.out.as_deref().unwrap_or(Path::new(""));
        let mut sweep = Request::of_command(output, "sweep", &[]);
        sweep.files = [SWEEP_MANIFEST, SWEEP_TABLE].map(String::from).into();
        (sweep.files).extend(options.has_report().then(|| REPORT.into()));
        sweep.resume = resume;
        sweep.extends = resume
            && root.join(SWEEP_TABLE).exists()
            && SweepManifest::read(root).is_ok_and(|old| old.varies_as(&self.manifest));
        let batches = self.check_batches(root, sweep.extends, go_on)?;
        let are_small = Vec::from_iter(batches.iter().map(|batch| batch.is_small));
        let (mut scenarios, mut is_finished) = (String::new(), true);
        for (combination, batch) in self.manifest.combinations.iter().zip(batches) {
            scenarios += &(batch.fingerprint + &combination.folder);
            let within = |name| format!("{}/{name}", combination.folder);
            sweep.files.extend(batch.request.files.iter().map(within));
            sweep.inputs.extend(batch.request.inputs);
            (sweep.name, sweep.job) = (batch.request.name + " sweep", batch.request.job);
            let is_enough = if sweep.extends { batch.earlier? } else { None };
            sweep.extends &= is_enough.is_some();
            is_finished &= is_enough == Some(true);
        }
        sweep.inputs.sort();
        sweep.inputs.dedup();
        sweep.job["scenario or --vary"] = json!(fingerprint(&scenarios));
        Ok(Checked {
            request: sweep,
            is_finished,
            are_small,
        })
    }

    fn check_batches(
        &self,
        root: &Path,
        may_extend: bool,
        go_on: &(dyn Fn() -> Result + Sync),
    ) -> Result<Vec<CheckedBatch<'a>>> {
        let (options, combinations) = (self.options, &self.manifest.combinations);
        let (threads, one_large) = (Threads::new(options.threads()), Mutex::new(()));
        let check = |index: usize| {
            go_on()?;
            let combination = &combinations[index];
            let (study, folder) = (self.study(combination)?, root.join(&combination.folder));
            let is_small = is_small(&study, threads.count);
            let _alone = (!is_small).then(|| one_large.lock());
            study.start(1)?;
            let earlier = match may_extend {
                true => Earlier::find(&study, options, &folder),
                false => Ok(None),
            };
            Ok(CheckedBatch {
                request: batch::request(&study, options, &folder),
                fingerprint: fingerprint(&study.scenario.text),
                is_small,
                earlier: earlier.map(|it| it.map(|earlier| earlier.is_enough(options))),
            })
        };
        // The first shows whether there is room to load several at once.
        let mut batches = threads.map(1, 1, &|_| check(0))?;
        let at_once = if batches[0].is_small { usize::MAX } else { 1 };
        let rest = combinations.len() - 1;
        batches.extend(threads.map(rest, at_once, &|task| check(task.index + 1))?);
        Ok(batches)
    }
}

/// Whether each of so many threads can hold a scenario of this size, and a run of it.
fn is_small(study: &Study, threads: usize) -> bool {
    let model = &study.scenario.model;
    let people: usize = model.head_counts().iter().sum();
    let corners = model.building().surfaces().iter().map(|surface| {
        let rings = (surface.outline.iter())
            .flat_map(|polygon| polygon.interiors().iter().chain([polygon.exterior()]));
        rings.map(|ring| ring.0.len()).sum::<usize>() + surface.thin_walls.len()
    });
    people <= SMALL_CROWD.min(PEOPLE_AT_ONCE / threads)
        && corners.sum::<usize>() <= SMALL_PLAN
        && model.computed_fire().is_none()
}
