//! The behaviours and types that a scenario may name: the built-in ones and those of plugins.

mod trial;

pub use trial::try_out;

use crate::{At, Error, Result, folder::fingerprint};
use outflow_sdk::{
    BehaviourDefinition, BehaviourType, Catalogue, Intent, Pedestrian, PedestrianType,
    StrategyFactory, TypeDefinition,
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::{collections::BTreeMap, fs, path::PathBuf, process, sync::Arc, time::SystemTime};

/// The built-in behaviours and types, and any plugins' behaviours.
#[derive(Clone)]
pub struct Plugins {
    catalogue: Arc<Catalogue>,
    /// The libraries' full paths.
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) records: Vec<PluginRecord>,
}

/// What a result folder keeps of a plugin: enough to tell it from another build, and to read the
/// scenario without it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PluginRecord {
    fingerprint: String,
    /// Each behaviour's parameters with their defaults.
    behaviours: BTreeMap<String, Map<String, Value>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    types: Vec<TypeDefinition>,
}

impl Default for Plugins {
    fn default() -> Self {
        Self::for_reading(&[])
    }
}

impl Plugins {
    /// Loads shared libraries, whose code runs from now on with the user's rights.
    pub fn load(libraries: &[PathBuf]) -> Result<Self> {
        let mut plugins = Self::default();
        let catalogue = Arc::make_mut(&mut plugins.catalogue);
        for library in libraries {
            let known = catalogue.behaviours.len();
            outflow_host::load(library, catalogue).map_err(Error::Input)?;
            plugins.records.push(PluginRecord {
                fingerprint: fingerprint(fs::read(library).at(library)?),
                types: Vec::from_iter(
                    catalogue.behaviours[known..]
                        .iter()
                        .flat_map(|it| it.types.clone()),
                ),
                behaviours: (catalogue.behaviours[known..].iter())
                    .map(|each| (each.name.clone(), each.defaults.clone()))
                    .collect(),
            });
            plugins.paths.push(library.canonicalize().at(library)?);
        }
        (plugins.records).sort_by(|a, b| a.fingerprint.cmp(&b.fingerprint));
        Ok(plugins)
    }

    /// Adds behaviours that the program itself defines. Nothing tells what they do, so no folder
    /// that was run with them is ever taken for the same job.
    pub fn define(&mut self, behaviours: &[BehaviourDefinition]) -> Result {
        if behaviours.is_empty() {
            return Ok(());
        }
        let catalogue = Arc::make_mut(&mut self.catalogue);
        for behaviour in behaviours {
            if catalogue.behaviour(&behaviour.name).is_some() || behaviour.name == "inherited" {
                let name = &behaviour.name;
                return Err(Error::input(format!(
                    "there is a behaviour `{name}` already"
                )));
            }
            catalogue.behaviours.push(behaviour.clone());
        }
        let described = |each: &BehaviourDefinition| (each.name.clone(), each.defaults.clone());
        self.records.push(PluginRecord {
            fingerprint: fingerprint(format!("{:?} {}", SystemTime::now(), process::id())),
            behaviours: behaviours.iter().map(described).collect(),
            types: Vec::new(),
        });
        Ok(())
    }

    /// Lets a scenario be read that names other behaviours too.
    pub fn open(&mut self) {
        Arc::make_mut(&mut self.catalogue).is_open = true;
    }

    /// Adds a stand-in for each behaviour that the types name and that there is not.
    pub fn stand_in(&mut self, types: &[PedestrianType]) {
        let catalogue = Arc::make_mut(&mut self.catalogue);
        let orders = types.iter().flat_map(|kind| kind.collections.values());
        for BehaviourType { behaviour, .. } in orders.flatten() {
            if catalogue.behaviour(behaviour).is_none() {
                catalogue.behaviours.push(stand_in(behaviour, Map::new()));
            }
        }
    }

    /// Stand-ins with which a scenario that was run with these plugins can be read, but not run.
    pub(crate) fn for_reading(records: &[PluginRecord]) -> Self {
        let mut catalogue = outflow_behaviours::catalogue();
        for (name, defaults) in records.iter().flat_map(|record| &record.behaviours) {
            catalogue.behaviours.push(stand_in(name, defaults.clone()));
        }
        // A type may extend that of another plugin, and the records are in no useful order.
        let mut types = Vec::from_iter(records.iter().flat_map(|record| &record.types));
        for _ in records {
            types.retain(|kind| catalogue.add_type(kind).is_err());
        }
        Self {
            catalogue: Arc::new(catalogue),
            paths: Vec::new(),
            records: records.to_vec(),
        }
    }

    /// Whether there is a behaviour that is not built in, and so may record values.
    pub(crate) fn may_record(&self) -> bool {
        self.catalogue.behaviours.len() > outflow_behaviours::catalogue().behaviours.len()
    }

    /// All the behaviours and types.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }
}

/// A behaviour that fails when it is asked.
fn stand_in(name: &str, defaults: Map<String, Value>) -> BehaviourDefinition {
    let refuse = |_: &Pedestrian, intent: &mut Intent| {
        intent.fail("its plugin is not loaded");
        true
    };
    let configure =
        move |_: &Map<_, _>| Ok(StrategyFactory::Person(Box::new(move || Box::new(refuse))));
    BehaviourDefinition::untyped(name, "", false, defaults, configure)
}
