//! What `view` and `render` share: which run to show, and how.

use crate::{batch::terminal, failure::Failure, input::ScenarioArgs};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use outflow_building::Building;
use outflow_draw::{
    draw::{Colouring, Look, Overlay},
    plan::Drawing,
    record::Run,
};
use outflow_scenario::Scenario;
use std::{path::Path, sync::Arc};

const SIDES: std::ops::RangeInclusive<u32> = 320..=8192;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    pub input: ScenarioArgs,
    /// Which run of the batch to show [default: the first]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    run: Option<u64>,
    /// Show only this floor [default: all, side by side]
    #[arg(long, value_name = "NAME")]
    floor: Option<String>,
    /// What people's colours mean [default: speed, or the scenario's own colours]
    #[arg(long, alias = "color", value_name = "BY",
          value_parser = one_of(&Colouring::ALL, Colouring::name))]
    colour: Option<Colouring>,
    /// Draw more under the people; may repeat
    #[arg(long, value_name = "NAME", value_delimiter = ',',
          value_parser = one_of(&Overlay::ALL, Overlay::name))]
    overlay: Vec<Overlay>,
    /// Width and height in pixels, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    #[arg(skip)]
    replay: Option<Replay>,
}

/// What a result folder says of the run that is shown.
#[derive(Clone)]
struct Replay {
    seed: u64,
    egress_time: Option<f64>,
}

#[derive(serde::Deserialize)]
struct Manifest {
    version: String,
    seed: u64,
}

#[derive(serde::Deserialize)]
struct Row {
    run: u64,
    egress_time: Option<f64>,
}

fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(|&it| name(it))).try_map(move |word| {
        (all.iter().copied().find(|&it| name(it) == word)).ok_or("unknown name")
    })
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|it| SIDES.contains(it));
    (text.split_once(['x', 'X', '×']))
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or_else(|| "give a width and a height from 320 to 8192, such as 1280x720".into())
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::input(format!("{}: {cause}", path.display()))
}

impl Args {
    /// If the argument is a result folder, turns to the scenario and the seed that it keeps.
    pub fn open_results(&mut self) -> Result<(), Failure> {
        let is_built_in = |path: &Path| path.to_str().and_then(outflow_maps::find).is_some();
        let Some(folder) = self.input.scenario.clone().filter(|path| path.is_dir()) else {
            return Ok(());
        };
        let (manifest, table) = (folder.join("manifest.json"), folder.join("runs.csv"));
        if !manifest.is_file() {
            let cause = "is not the result folder of a batch; of a sweep, name a folder inside it";
            return (is_built_in(&folder).then_some(())).ok_or_else(|| unreadable(&folder, cause));
        }
        let read = |path| std::fs::read(path).map_err(|error| unreadable(path, error));
        let Manifest { version, seed } = serde_json::from_slice(&read(&manifest)?)
            .map_err(|error| unreadable(&manifest, error))?;
        if version != env!("CARGO_PKG_VERSION") {
            terminal::note(&format!(
                "warning: outflow {version} made these results; this version may replay them otherwise"
            ));
        }
        let rows: Result<Vec<Row>, _> = (csv::Reader::from_reader(&read(&table)?[..]))
            .deserialize()
            .collect();
        let rows = rows.map_err(|error| unreadable(&table, error))?;
        let row = (rows
            .iter()
            .find(|row| self.run.is_none_or(|run| run == row.run)))
        .ok_or_else(|| unreadable(&table, format!("has no run {}", self.run.unwrap_or(1))))?;
        self.run = Some(row.run);
        self.replay = Some(Replay {
            seed,
            egress_time: row.egress_time,
        });
        self.input.seed.get_or_insert(seed);
        self.input.scenario = Some(folder.join("scenario.toml"));
        Ok(())
    }

    pub fn is_replay(&self) -> bool {
        self.replay.is_some()
    }

    /// The egress time that a result folder records, if it is of this very run.
    pub fn recorded(&self, run: &Run) -> Option<Option<f64>> {
        let replay = self.replay.as_ref()?;
        (replay.seed == run.seed && self.input.set.is_empty()).then_some(replay.egress_time)
    }

    pub fn run(&self, scenario: &Scenario) -> Run {
        Run {
            name: scenario.name.clone(),
            model: scenario.model.clone(),
            drawing: Arc::new(Drawing::new(scenario.model.building())),
            seed: scenario.seed,
            number: self.run.unwrap_or(1),
            available_time: scenario.available_time,
        }
    }

    pub fn look(&self, setup: &outflow_engine::Setup) -> Look {
        Look {
            colouring: self.colour.unwrap_or(Colouring::usual(setup)),
            overlays: self.overlay.clone(),
        }
    }

    /// The level that holds the floor of `--floor`.
    pub fn level(&self, building: &Building, drawing: &Drawing) -> Result<Option<usize>, Failure> {
        let Some(name) = &self.floor else {
            return Ok(None);
        };
        let floors = building.plan().floors.iter();
        let names: Vec<&str> = floors.map(|floor| floor.name.as_str()).collect();
        let floor = names.iter().position(|known| known == name);
        let unknown = || Failure::input(outflow_scenario::unknown("floor", name, &names));
        Ok(drawing.level_of(floor.ok_or_else(unknown)?))
    }
}
