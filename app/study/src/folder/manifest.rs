//! What a result folder is of: enough to resume it, merge it, replace it or replay it.

use crate::{
    Study,
    batch::{Options, Shard},
    plugins::PluginRecord,
};
use outflow_results::TrajectoryFormat;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The content of `manifest.json`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub version: String,
    /// A fingerprint of the kept scenario.
    pub scenario: String,
    pub seed: u64,
    /// The runs of the whole batch, also in a shard.
    pub runs: u64,
    pub trajectories: Option<TrajectoryFiles>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub decisions: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plugins: Vec<PluginRecord>,
    pub shard: Option<Shard>,
    /// The sizes of a shard's `people.csv`, `crossings.csv` and `decisions.csv`, which show a copy cut short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table_bytes: Option<Vec<u64>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct TrajectoryFiles {
    pub format: TrajectoryFormat,
    pub fps: f64,
    /// The file of each floor and then of each stair, in every run's folder.
    pub files: Vec<String>,
}

impl Manifest {
    pub(crate) fn new(study: &Study, options: &Options, runs: u64) -> Self {
        let scenario = &study.scenario;
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            scenario: fingerprint(&scenario.text),
            seed: scenario.seed,
            runs,
            trajectories: options.trajectories.map(|(format, fps)| TrajectoryFiles {
                format,
                fps,
                files: format.file_names(scenario.model.building()),
            }),
            decisions: options.decisions,
            plugins: study.plugins.records.clone(),
            shard: options.shard,
            table_bytes: None,
        }
    }

    /// The runs that are in this folder.
    pub(crate) fn own_runs(&self) -> RangeInclusive<u64> {
        self.shard.unwrap_or(Shard::WHOLE).runs(self.runs)
    }

    /// The first thing that makes the runs of the two unlike.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let differs = [
            (self.version != other.version, "version of outflow"),
            (self.seed != other.seed, "seed"),
            (self.scenario != other.scenario, "scenario"),
            (
                self.trajectories != other.trajectories,
                "kind of trajectories",
            ),
            (self.decisions != other.decisions, "use of --decisions"),
            (self.plugins != other.plugins, "build of the plugins"),
            (self.runs != other.runs, "number of runs"),
        ];
        differs
            .into_iter()
            .find(|&(differs, _)| differs)
            .map(|(_, what)| what)
    }
}

/// FNV-1a, which is the same on every machine and in every release.
pub(crate) fn fingerprint(content: impl AsRef<[u8]>) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!(
        "{:016x}",
        content
            .as_ref()
            .iter()
            .copied()
            .fold(0xcbf2_9ce4_8422_2325, mix)
    )
}
