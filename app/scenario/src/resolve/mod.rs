//! From a file's keys to the engine's setup: every check that needs no geometry.

mod assistance;
mod building;
mod escalators;
mod experiment;
mod fire;
mod gates;
mod idle;
mod life;
mod lifts;
mod mobility;
mod movement;
mod population;
mod quantity;
mod range;
mod shapes;
mod storeys;
mod timeline;
mod types;
mod values;

use crate::{
    document::Document,
    format::{self, File, VERSION},
    key::{Fault, Key},
    names::Names,
};
use outflow_engine::{Appearance, Setup};
use outflow_sdk::Catalogue;

/// What the checks of all entries share.
struct Resolver<'a> {
    document: &'a mut Document,
    floors: Names<'a>,
    exits: Names<'a>,
    /// The exits, then the doors, then the stairs, and last the stairwells.
    gates: Names<'a>,
    stairwells: Vec<outflow_building::StairwellGates>,
    lifts: &'a [format::Lift],
    types: Names<'a>,
    drawn: shapes::Tally,
    /// Seconds from the start after which a run is given up.
    max_time: f64,
    appearances: Vec<Appearance>,
    warnings: Vec<String>,
}

pub(crate) fn setup<'a>(
    file: &'a File,
    document: &'a mut Document,
    catalogue: &'a Catalogue,
) -> Result<(Setup, Vec<Appearance>, Vec<String>), Fault> {
    if file.format != Some(VERSION) {
        return Err(Key::top("format").must(format!("be {VERSION}")));
    }
    document.origins.built_in_types = catalogue.types.len();
    let mut resolver = Resolver::new(file, document, catalogue)?;
    let settings = timeline::settings(&file.simulation, &file.model)?;
    resolver.max_time = settings.max_time;
    let (mut plan, types) = (
        resolver.plan(file)?,
        resolver.types(&file.r#type, catalogue)?,
    );
    resolver.name_gates(&plan)?;
    resolver.add_lifts(&mut plan)?;
    let mut setup = Setup {
        events: resolver.events(&file.event, &settings, &plan)?,
        escalator_stops: resolver.escalator_stops(&file.event, &settings, &plan)?,
        hazards: resolver.hazards(file, &plan)?,
        fire: resolver.fire(file, &plan)?,
        plan,
        lifts: Vec::new(),
        populations: resolver.populations(&file.population, &types)?,
        types,
        alarms: resolver.each(&Key::top("alarm"), &file.alarm, Resolver::alarm)?,
        places: resolver.each(&Key::top("place"), &file.place, Resolver::place)?,
        gauges: Vec::new(),
        signs: Vec::new(),
        values: Vec::new(),
        settings,
    };
    resolver.add_assistance(&file.population, &mut setup)?;
    resolver.add_services(file, &mut setup)?;
    resolver.add_apparatus(file, &mut setup)?;
    resolver.add_values(file, &mut setup)?;
    resolver.tune_all(&file.behaviour, &mut setup, catalogue)?;
    Resolver::join_groups(&file.population, &mut setup.populations)?;
    resolver.complete_habits(&mut setup);
    resolver.report_idle(&setup, catalogue);
    Ok((setup, resolver.appearances, resolver.warnings))
}

impl<'a> Resolver<'a> {
    fn new(
        file: &'a File,
        document: &'a mut Document,
        catalogue: &'a Catalogue,
    ) -> Result<Self, Fault> {
        Names::new("population").with("population", file.population.iter().map(|p| &p.name))?;
        Names::new("room").with("room", file.room.iter().map(|room| &room.name))?;
        Names::new("place").with("place", file.place.iter().map(|p| &p.name))?;
        Names::new("hazard").with("hazard", file.hazard.iter().map(|h| &h.name))?;
        Ok(Self {
            document,
            floors: Names::new("floor").with("floor", file.floor.iter().map(|it| &it.name))?,
            exits: Names::new("exit"),
            gates: Names::new("exit, door or stair"),
            stairwells: Vec::new(),
            lifts: &file.lift,
            types: Names::new("type")
                .with("built-in type", catalogue.types.iter().map(|t| &t.name))?
                .with("type", file.r#type.iter().map(|t| &t.name))?,
            drawn: shapes::Tally::default(),
            max_time: 0.0,
            appearances: Vec::new(),
            warnings: Vec::new(),
        })
    }

    /// Resolves each item of the list at `at`.
    fn each<T, U>(
        &mut self,
        at: &Key,
        items: &[T],
        mut resolve: impl FnMut(&mut Self, &T, &Key) -> Result<U, Fault>,
    ) -> Result<Vec<U>, Fault> {
        let items = items.iter().enumerate();
        items
            .map(|(index, item)| resolve(self, item, &at.index(index)))
            .collect()
    }
}
