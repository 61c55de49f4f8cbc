//! From a file's keys to the engine's setup: every check that needs no geometry.

mod building;
mod idle;
mod life;
mod mobility;
mod movement;
mod population;
mod quantity;
mod range;
mod shapes;
mod timeline;
mod types;

use crate::{
    Appearance,
    document::Document,
    format::{File, VERSION},
    key::{Fault, Key},
    names::Names,
};
use outflow_engine::Setup;
use outflow_sdk::Catalogue;

/// What the checks of all entries share.
struct Resolver<'a> {
    document: &'a mut Document,
    floors: Names<'a>,
    exits: Names<'a>,
    /// The exits, then the doors, then the stairs.
    gates: Names<'a>,
    types: Names<'a>,
    drawn: shapes::Tally,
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
    let (plan, types) = (
        resolver.plan(file)?,
        resolver.types(&file.r#type, catalogue)?,
    );
    let mut setup = Setup {
        plan,
        populations: resolver.populations(&file.population, &types)?,
        types,
        events: resolver.events(&file.event, &settings)?,
        places: resolver.each(&Key::top("place"), &file.place, Resolver::place)?,
        hazards: resolver.each(&Key::top("hazard"), &file.hazard, Resolver::hazard)?,
        settings,
    };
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
        let floors = || file.floor.iter().map(|floor| &floor.name);
        let exits = || file.exit.iter().map(|exit| &exit.name);
        let stairs = || file.stair.iter().map(|stair| &stair.name);
        // Floors and stairs name the trajectory files; exits, doors and stairs the crossings.
        Names::new("surface")
            .with("floor", floors())?
            .with("stair", stairs())?;
        Names::new("population").with("population", file.population.iter().map(|p| &p.name))?;
        Names::new("room").with("room", file.room.iter().map(|room| &room.name))?;
        Names::new("place").with("place", file.place.iter().map(|p| &p.name))?;
        Names::new("hazard").with("hazard", file.hazard.iter().map(|h| &h.name))?;
        Ok(Self {
            document,
            floors: Names::new("floor").with("floor", floors())?,
            exits: Names::new("exit").with("exit", exits())?,
            gates: Names::new("exit, door or stair")
                .with("exit", exits())?
                .with("door", file.door.iter().map(|door| &door.name))?
                .with("stair", stairs())?,
            types: Names::new("type")
                .with("built-in type", catalogue.types.iter().map(|t| &t.name))?
                .with("type", file.r#type.iter().map(|t| &t.name))?,
            drawn: shapes::Tally::default(),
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
