//! A setup that has been checked against its building.

mod air;
mod behaviours;
mod directory;
mod experiment;
mod lifts;
mod movements;
mod phases;
mod refuges;
mod shape;
mod site;
mod staffing;
mod starts;
mod turns;
mod wheels;

pub use air::AirGrid;
pub(crate) use behaviours::{CollectionSpec, ControllerSpec, StrategySpec};
pub(crate) use lifts::Landing;
pub(crate) use movements::Movements;
pub(crate) use shape::{Capsule, Pose, Size, angle_between, seen_from};
pub(crate) use site::{Site, show, too_many};
pub use starts::Start;
pub(crate) use turns::{Barred, NONE_BARRED, bar_tight_turns};
pub(crate) use wheels::access;

use crate::{
    environment::{Boundaries, BroadBends, Places, RouteCache, Smoke, Surroundings, capacities},
    setup::{Goals, MAX_PEOPLE, Setup},
};
use outflow_building::{Building, Item, Problem};
use outflow_sdk::{Catalogue, Destination, Kind};
use std::sync::Arc;

/// The most that the destinations in use at one time, times the passages, may come to: the field of
/// each has a few bytes for every passage.
const MAX_ROUTE_SIZE: usize = 50_000_000;

/// A checked setup with its node network, shared by all runs.
pub struct Model {
    setup: Setup,
    building: Arc<Building>,
    warnings: Vec<String>,
    pub(crate) route_cache: RouteCache,
    /// The people a second that each passage is expected to let through.
    pub(crate) capacities: Vec<f32>,
    /// Each population's strategies.
    pub(crate) controllers: Vec<ControllerSpec>,
    pub(crate) movements: Movements,
    pub(crate) boundaries: Boundaries,
    pub(crate) bends: BroadBends,
    pub(crate) surroundings: Surroundings,
    pub(crate) phases: phases::Phases,
    pub(crate) places: Places,
    pub(crate) smoke: Smoke,
    pub(crate) apparatus: experiment::Apparatus,
    pub(crate) directory: directory::Directory,
    /// Where each population can stand.
    pub(crate) sites: Vec<Site>,
    /// The share of each refuge that one of each population on wheels takes up.
    pub(crate) refuge_shares: Vec<Arc<[f32]>>,
}

impl Model {
    /// Checks what needs the geometry or the catalogue.
    pub fn new(mut setup: Setup, catalogue: &Catalogue) -> Result<Self, Problem> {
        let building = Arc::new(Building::new(setup.plan)?);
        setup.plan = building.plan().clone();
        let directory = directory::Directory::new(&setup, &building);
        let controllers = (0..setup.populations.len())
            .map(|index| ControllerSpec::new(&setup, index, &directory, catalogue))
            .collect::<Result<_, _>>()?;
        let (route_cache, mut warnings) = (
            RouteCache::new(building.clone())?,
            building.warnings().to_vec(),
        );
        let mut sites: Vec<Site> = Vec::new();
        let mut people: usize = 0;
        for (index, population) in setup.populations.iter().enumerate() {
            let site = Site::survey(&building, &route_cache, &setup, index, &mut warnings)?;
            people = people.saturating_add(site.count);
            if people > MAX_PEOPLE {
                let message = format!(
                    "population `{}` takes the scenario past the limit of 5 million people",
                    population.name
                );
                return Err(Problem::new(
                    Item::Population(index),
                    population.placement.field(),
                    message,
                ));
            }
            sites.push(site);
        }
        check_destinations(&setup, &building, &sites)?;
        let places = Places::new(&setup, &building, &route_cache)?;
        let mut model = Self {
            movements: Movements::new(&setup),
            boundaries: Boundaries::new(&building, setup.settings.movement),
            bends: BroadBends::new(&building),
            surroundings: Surroundings::new(&building),
            phases: phases::Phases::new(&setup, &building)?,
            apparatus: experiment::Apparatus::new(&setup, &building, &route_cache, &places)?,
            places,
            directory,
            smoke: Smoke::new(&setup, &building, &route_cache)?,
            capacities: capacities(&building, setup.settings.movement),
            setup,
            building,
            warnings,
            route_cache,
            controllers,
            sites,
            refuge_shares: Vec::new(),
        };
        model.refuge_shares = refuges::shares(&model.setup, &model.places, &model.head_counts());
        for (index, population) in model.setup.populations.iter().enumerate() {
            if population.arrival.is_some()
                && model
                    .places
                    .entrances(&model.building, population)
                    .is_empty()
            {
                let message = format!(
                    "population `{}` arrives over time, which needs a `[[place]]` that can be reached from one of its open exits",
                    population.name
                );
                return Err(Problem::new(Item::Population(index), "arrival", message));
            }
        }
        let stranded = (0..model.sites.len())
            .flat_map(|index| [model.stranded(index), model.understaffed(index)])
            .flatten();
        model.warnings.extend(stranded.collect::<Vec<_>>());
        let of_fire = model
            .computed_fire()
            .map(|it| it.provenance.warnings.clone());
        model.warnings.extend(of_fire.into_iter().flatten());
        Ok(model)
    }

    /// Says what is wrong with a destination in the building.
    pub(crate) fn check_destination(&self, destination: Destination) -> Result<(), String> {
        let (kind, index) = match destination {
            Destination::Exit(exit) => (Kind::Exit, exit),
            Destination::Door(door) => (Kind::Door, door),
            Destination::Room(room) => (Kind::Room, room),
            Destination::Place(place) => (Kind::Place, place),
            Destination::Lift(lift) => (Kind::Lift, lift),
            Destination::Waypoint(number) if number as usize >= self.apparatus.waypoints.len() => {
                return Err(format!("no journey has a waypoint number {number}"));
            }
            Destination::Point { position, .. }
                if !position.abs().cmplt(glam::DVec2::splat(1e12)).all() =>
            {
                return Err("its destination is far off any plan".to_owned());
            }
            Destination::Point { floor, .. } => (Kind::Floor, floor),
            _ => return Ok(()),
        };
        self.directory.check(kind, index)
    }

    /// The building.
    #[inline]
    pub fn building(&self) -> &Building {
        &self.building
    }

    /// The setup, with the plan as the building has fitted it.
    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The metres of each gauge's line, or the square metres of its area, that can be walked on.
    pub fn gauge_sizes(&self) -> &[f64] {
        &self.apparatus.gauge_sizes
    }

    /// How many people each population has.
    pub fn head_counts(&self) -> Vec<usize> {
        self.sites.iter().map(|site| site.count).collect()
    }

    /// What is doubtful but can be simulated, the building's warnings included.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

fn check_destinations(setup: &Setup, building: &Building, sites: &[Site]) -> Result<(), Problem> {
    let (mut visitors, mut goals) = (0, 0);
    for (index, (population, site)) in setup.populations.iter().zip(sites).enumerate() {
        match &population.journey.goals {
            Some(Goals::Listed(listed)) => goals += listed.len(),
            Some(Goals::Random) => goals += site.count,
            None => visitors += site.count,
        }
        let (destinations, passages) = (
            goals + visitors.min(setup.places.len()),
            building.passages().len(),
        );
        if destinations * passages > MAX_ROUTE_SIZE {
            let message = format!(
                "population `{}` brings the places and goals in use to {destinations}; the limit for a building of this size is {}",
                population.name,
                MAX_ROUTE_SIZE / passages
            );
            return Err(Problem::new(
                Item::Population(index),
                population.placement.field(),
                message,
            ));
        }
    }
    Ok(())
}
