//! The plugins of this process. They are loaded once, and stay.

use crate::{batch::fingerprint, failure::Failure};
use outflow_sdk::{BehaviourDefinition, Catalogue, Intent, Pedestrian, StrategyFactory};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::{collections::BTreeMap, fs, path::PathBuf, sync::OnceLock};

static LOADED: OnceLock<Loaded> = OnceLock::new();

struct Loaded {
    catalogue: Catalogue,
    paths: Vec<PathBuf>,
    records: Vec<PluginRecord>,
}

/// What a result folder keeps of a plugin: enough to tell it from another build, and to read the
/// scenario without it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PluginRecord {
    fingerprint: String,
    /// Each behaviour's parameters with their defaults.
    behaviours: BTreeMap<String, Map<String, Value>>,
}

#[derive(Clone, clap::Args)]
pub(crate) struct PluginArgs {
    /// Load behaviours from a shared library, which runs with your rights; may repeat
    #[arg(long, value_name = "LIB")]
    pub(crate) plugin: Vec<PathBuf>,
}

impl PluginArgs {
    /// The built-in behaviours and types, and the plugins' behaviours.
    pub(crate) fn catalogue(&self) -> Result<Catalogue, Failure> {
        if let Some(loaded) = LOADED.get() {
            return Ok(loaded.catalogue.clone());
        }
        let (mut catalogue, mut paths, mut records) =
            (crate::input::catalogue(), Vec::new(), Vec::new());
        for given in &self.plugin {
            let known = catalogue.behaviours.len();
            outflow_host::load(given, &mut catalogue).map_err(Failure::Input)?;
            let added = catalogue.behaviours[known..].iter();
            records.push(PluginRecord {
                fingerprint: fingerprint(
                    fs::read(given).map_err(|error| Failure::io(given, &error))?,
                ),
                behaviours: added
                    .map(|each| (each.name.clone(), each.defaults.clone()))
                    .collect(),
            });
            paths.push(
                given
                    .canonicalize()
                    .map_err(|error| Failure::io(given, &error))?,
            );
        }
        records.sort_by(|a, b| a.fingerprint.cmp(&b.fingerprint));
        Ok(LOADED
            .get_or_init(|| Loaded {
                catalogue,
                paths,
                records,
            })
            .catalogue
            .clone())
    }
}

pub(crate) fn records() -> Vec<PluginRecord> {
    LOADED
        .get()
        .map(|loaded| loaded.records.clone())
        .unwrap_or_default()
}

/// Their full paths.
pub(crate) fn paths() -> &'static [PathBuf] {
    LOADED.get().map_or(&[], |loaded| &loaded.paths)
}

/// A catalogue in which a scenario that was run with these plugins can be read, but not run.
pub(crate) fn catalogue_for_reading(records: &[PluginRecord]) -> Catalogue {
    let refuse = |_: &Pedestrian, intent: &mut Intent| {
        intent.fail("its plugin is not loaded");
        true
    };
    let mut catalogue = crate::input::catalogue();
    for (name, defaults) in records.iter().flat_map(|record| &record.behaviours) {
        let configure =
            move |_: &Map<_, _>| Ok(StrategyFactory::Person(Box::new(move || Box::new(refuse))));
        catalogue.behaviours.push(BehaviourDefinition::untyped(
            name,
            "",
            false,
            defaults.clone(),
            configure,
        ));
    }
    catalogue
}
