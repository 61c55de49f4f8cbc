//! From the command line to a loaded scenario.

use crate::{failure::Failure, plugins::PluginArgs};
use outflow_scenario::{Draft, Scenario};
use outflow_sdk::Catalogue;
use std::path::{Path, PathBuf};

/// The arguments that choose a scenario, for commands to flatten into their own.
#[derive(Clone, clap::Args)]
pub(crate) struct ScenarioArgs {
    /// A scenario file, or a name from `outflow example` [default: the built-in office]
    pub(crate) scenario: Option<PathBuf>,
    /// Override a value, such as population.staff.count=400; may repeat
    #[arg(long, value_name = "KEY=VALUE")]
    pub(crate) set: Vec<String>,
    /// The seed of the batch [default: the scenario's, or 1]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    #[command(flatten)]
    pub(crate) plugins: PluginArgs,
}

impl ScenarioArgs {
    /// The behaviours and types that the scenario may name.
    pub(crate) fn catalogue(&self) -> Result<Catalogue, Failure> {
        self.plugins.catalogue()
    }

    pub(crate) fn load(&self) -> Result<Scenario, Failure> {
        self.load_with(&[])
    }

    /// Loads the scenario with more overrides after those of the command line.
    pub(crate) fn load_with(&self, more: &[String]) -> Result<Scenario, Failure> {
        let catalogue = self.catalogue()?;
        Ok(self.draft(more, &catalogue)?.build(&catalogue)?)
    }

    /// Reads a scenario or a bare map, without checking its geometry.
    pub(crate) fn draft(&self, more: &[String], catalogue: &Catalogue) -> Result<Draft, Failure> {
        let mut overrides = self.set.clone();
        overrides.extend(self.seed.map(|seed| format!("simulation.seed={seed}")));
        overrides.extend_from_slice(more);
        let default = Path::new(outflow_maps::DEFAULT.name);
        let path = self.scenario.as_deref().unwrap_or(default);
        let built_in = path.to_str().and_then(outflow_maps::find);
        Ok(
            match built_in.filter(|_| self.scenario.is_none() || !path.is_file()) {
                Some(example) => Draft::from_text(example.text, path, &overrides, catalogue),
                None => outflow_import::open(path, &overrides, catalogue),
            }?,
        )
    }
}

/// The built-in behaviours and types.
pub(crate) fn catalogue() -> Catalogue {
    outflow_behaviours::catalogue()
}

impl From<outflow_scenario::Error> for Failure {
    fn from(error: outflow_scenario::Error) -> Self {
        if error.is_io() {
            Self::runtime(error)
        } else {
            Self::input(error)
        }
    }
}
