//! What a result folder is of: enough to resume it, merge it, replace it or replay it.

use super::{
    Checksums,
    checksum::TableChecksum,
    files::{self, *},
};
use crate::{
    Error, Result, Study,
    batch::{MAX_RUNS, Options, Shard},
    plugins::PluginRecord,
};
use outflow_results::TrajectoryFormat;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, ops::RangeInclusive, path::Path};

/// The release whose folders have no checksums.
pub(crate) const FIRST_VERSION: &str = "0.1.0";

/// The content of `manifest.json`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub version: String,
    /// A fingerprint of the kept scenario.
    pub scenario: String,
    /// That of what was read of a computed fire.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fire: Option<String>,
    pub seed: u64,
    /// The runs of the whole batch, also in a shard.
    pub runs: u64,
    pub trajectories: Option<TrajectoryFiles>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub decisions: bool,
    /// Whether the scenario has lifts, and so the batch their table.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lifts: bool,
    /// The same for gauges, and for behaviours that are not built in and so may record values.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gauges: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub records: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plugins: Vec<PluginRecord>,
    pub shard: Option<Shard>,
    /// The sizes of a shard's `people.csv`, `crossings.csv` and `decisions.csv`, which show a copy cut short.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table_bytes: Option<Vec<u64>>,
    /// Of the values in each table.
    #[serde(default)]
    pub tables: BTreeMap<String, TableChecksum>,
    /// Of every file but this one and the report.
    #[serde(default)]
    pub files: Checksums,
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
            fire: (scenario.model.computed_fire()).map(|it| it.provenance.fingerprint.clone()),
            seed: scenario.seed,
            runs,
            trajectories: options.trajectories.map(|(format, fps)| TrajectoryFiles {
                format,
                fps,
                files: format.file_names(scenario.model.building()),
            }),
            decisions: options.decisions,
            lifts: !scenario.model.setup().lifts.is_empty(),
            gauges: !scenario.model.setup().gauges.is_empty(),
            records: study.plugins.may_record(),
            plugins: study.plugins.records.clone(),
            shard: options.shard,
            table_bytes: None,
            tables: BTreeMap::new(),
            files: Checksums::new(),
        }
    }

    pub(crate) fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(MANIFEST);
        let manifest: Self = files::read_json(&path)?;
        let Shard { index, count } = manifest.shard.unwrap_or(Shard::WHOLE);
        let mut tracks = manifest.trajectories.iter().flat_map(|kept| &kept.files);
        let is_sound = [1, index, count, manifest.runs, MAX_RUNS].is_sorted()
            && tracks.all(|name| is_plain_name(name))
            && (manifest.files.keys()).all(|name| name.split('/').all(is_plain_name));
        (is_sound.then_some(manifest)).ok_or_else(|| Error::in_file(&path, "it is damaged"))
    }

    /// The tables that the batch has, with their columns.
    pub(crate) fn columns(
        &self,
    ) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> + use<> {
        let counts = match self.version.as_str() {
            FIRST_VERSION => [6, 20, 5, 0, 8, 0, 0, 0],
            _ => [usize::MAX; 8],
        };
        let optional = [
            (DECISIONS, self.decisions),
            (LIFTS, self.lifts),
            (GAUGES, self.gauges),
            (RECORDED, self.records),
        ];
        let tables = (TABLES.into_iter().zip(counts))
            .filter(move |&((name, _), count)| count > 0 && !optional.contains(&(name, false)));
        tables.map(|((name, header), count)| {
            (name, header.trim_end().split(',').take(count).collect())
        })
    }

    /// The files of the batch but for its report, as far as their folders exist under `folder`.
    pub(crate) fn file_names(&self, folder: &Path) -> Vec<String> {
        let tables = self.columns().map(|table| table.0);
        let others = [MANIFEST, SUMMARY, SCENARIO, RECORDS];
        let mut names = Vec::from_iter(tables.chain(others).map(String::from));
        if let Some(trajectories) = &self.trajectories {
            let runs = files::names_in(&folder.join(TRAJECTORIES))
                .filter_map(|name| files::number_in(&name, "run-", ""))
                .filter(|run| self.own_runs().contains(run));
            for run in runs.chain([*self.own_runs().start()]) {
                let path = |name| format!("{TRAJECTORIES}/run-{run}/{name}");
                names.extend(trajectories.files.iter().map(path));
            }
        }
        names
    }

    /// The scenario that the folder keeps, if it is the one that was run.
    pub(crate) fn source(&self, folder: &Path) -> Result<String> {
        let path = folder.join(SCENARIO);
        let text =
            outflow_formats::text::read(&path).map_err(|error| Error::in_file(&path, error))?;
        match text.strip_prefix(SCENARIO_HEADING) {
            Some(source) if fingerprint(source) == self.scenario => Ok(source.into()),
            _ => Err(Error::in_file(&path, "it was changed after it was run")),
        }
    }

    /// The runs that are in this folder.
    pub(crate) fn own_runs(&self) -> RangeInclusive<u64> {
        self.shard.unwrap_or(Shard::WHOLE).runs(self.runs)
    }

    /// The first thing that makes runs with the same number unlike in the two.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        let differs = [
            (self.version != other.version, "version of outflow"),
            (self.seed != other.seed, "seed"),
            (self.scenario != other.scenario, "scenario"),
            (self.fire != other.fire, "result of FDS"),
            (
                self.trajectories != other.trajectories,
                "kind of trajectories",
            ),
            (self.decisions != other.decisions, "use of --decisions"),
            (self.plugins != other.plugins, "build of the plugins"),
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
