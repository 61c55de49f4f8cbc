//! A finished batch that `--resume` goes on from.

use super::{
    Options, Runs,
    precision::{self, Next},
};
use crate::{
    Result, Study,
    folder::{
        Manifest, Stored,
        files::{REPORT, SUMMARY},
        page,
    },
};
use std::path::Path;

/// The same batch as is asked for, with no more runs.
pub(crate) struct Earlier {
    pub batch: Stored,
    pub times: Vec<Option<f64>>,
}

impl Earlier {
    /// Refuses such a batch if it is damaged, which would otherwise pass for a success.
    pub(crate) fn find(study: &Study, options: &Options, folder: &Path) -> Result<Option<Self>> {
        let is_same = |old: Manifest| {
            let new = Manifest::new(study, options, 0);
            let has_no_more = !matches!(options.runs, Runs::Count(runs) if runs < old.runs);
            old.difference(&new).is_none() && old.shard == new.shard && has_no_more
        };
        if !folder.join(SUMMARY).exists() || !Manifest::read(folder).is_ok_and(is_same) {
            return Ok(None);
        }
        let read = || {
            let batch = Stored::open(folder)?;
            batch.check_tables()?;
            if batch.manifest.trajectories.is_some() {
                (batch.manifest.own_runs())
                    .try_for_each(|run| batch.trajectories(run).map(drop))?;
            }
            // A shard's only use is to be merged.
            if options.shard.is_some() {
                batch.check_all()?;
            }
            let times = batch.egress_times()?;
            Ok(Some(Self { batch, times }))
        };
        read().or_else(|error| {
            if options.output.overwrite {
                Ok(None)
            } else {
                Err(error)
            }
        })
    }

    /// Whether it is all that was asked for.
    pub(crate) fn is_enough(&self, options: &Options) -> bool {
        match (options.runs, precision::next(options, &self.times)) {
            (Runs::Count(runs), _) => runs == self.batch.manifest.runs,
            (_, Next::Look(_)) => false,
            (_, Next::Stop(warning)) => {
                warning.is_none_or(|it| self.batch.summary.warnings.contains(&it))
            }
        }
    }

    /// The sums behind its report's maps, empty if none is wanted; or nothing if its runs cannot be
    /// the first of a longer batch, and must be simulated again.
    pub(super) fn maps_to_go_on(&self, options: &Options) -> Option<String> {
        // A shard of a longer batch is another stretch of it.
        if options.shard.is_some() || self.batch.check_all().is_err() {
            return None;
        }
        match options.has_report() {
            true => page::maps(&self.batch.folder.join(REPORT)),
            false => Some(String::new()),
        }
    }
}
