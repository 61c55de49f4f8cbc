//! The places of ordinary life, and the entrances that lead to them.

use super::{RouteCache, Spot};
use crate::{
    random::Key,
    setup::{Place, Population, Setup},
};
use glam::Vec2;
use outflow_building::{Building, Item, PortalId, Problem, Region};
use outflow_routing::Access;
use outflow_sdk::PlaceKind;
use rand::Rng;

/// The radius in metres of the body for which places and entrances are surveyed.
const BODY: f32 = 0.2;
/// Points tried in a place, for one that can be walked to.
const TRIES: usize = 200;

pub(crate) struct PlaceArea {
    pub region: Region,
    /// Where paths to it lead: near its middle, with room to stand.
    pub anchor: Vec2,
}

#[derive(Default)]
pub(crate) struct Places {
    pub areas: Vec<PlaceArea>,
    /// The portals of the exits from which some place can be reached.
    entrances: Vec<PortalId>,
}

impl Places {
    pub fn new(
        setup: &Setup,
        building: &Building,
        route_cache: &RouteCache,
    ) -> Result<Self, Problem> {
        let area = |(index, place): (usize, &Place)| {
            PlaceArea::survey(building, route_cache, place).map_err(|cause| {
                let message = format!("the area of place `{}` {cause}", place.name);
                Problem::new(Item::Place(index), "area", message)
            })
        };
        let areas = setup
            .places
            .iter()
            .enumerate()
            .map(area)
            .collect::<Result<_, _>>()?;
        let mut places = Self {
            areas,
            entrances: Vec::new(),
        };
        if setup
            .populations
            .iter()
            .any(|population| population.arrival.is_some())
        {
            places.entrances = places.find_entrances(setup, building, route_cache);
        }
        Ok(places)
    }

    /// The portals by which a population comes in: its familiar exits, or else its assigned ones.
    pub fn entrances(&self, building: &Building, population: &Population) -> Vec<PortalId> {
        let named = [&population.familiar_exits, &population.exits];
        let named = named.into_iter().find(|exits| !exits.is_empty());
        let is_theirs = |portal: &PortalId| {
            let exit = building.portal(*portal).gate.index();
            building.gates()[exit].open && named.is_none_or(|exits| exits.contains(&exit))
        };
        self.entrances.iter().copied().filter(is_theirs).collect()
    }

    fn find_entrances(
        &self,
        setup: &Setup,
        building: &Building,
        route_cache: &RouteCache,
    ) -> Vec<PortalId> {
        let leads_in = |&portal: &PortalId| {
            let door = building.portal(portal);
            let spot = doorstep(building, portal, BODY, 0.5);
            let reaches = |(index, area): (usize, &PlaceArea)| {
                let guide = route_cache.to_place(Access::on_foot(BODY), index as u32, area);
                setup.places[index].kind != PlaceKind::Refuge && guide.way(spot).is_some()
            };
            door.leaves_floor
                && building.exit_of(door).is_some()
                && self.areas.iter().enumerate().any(reaches)
        };
        (0..building.portals().len())
            .map(PortalId::new)
            .filter(leads_in)
            .collect()
    }
}

/// Where a body stands just inside a portal, at a share of the width that is open to it.
pub(crate) fn doorstep(building: &Building, portal: PortalId, radius: f32, share: f32) -> Spot {
    let portal = building.portal(portal);
    let [a, b] = portal.line;
    let (along, play) = (
        (b - a).normalize(),
        (a.distance(b) - 2.0 * radius - 0.05).max(0.0),
    );
    let at = a.midpoint(b) + along * play * (share - 0.5) + along.perp() * (radius + 0.02);
    Spot::new(portal.from as usize, at)
}

impl PlaceArea {
    /// An error is the end of a sentence about the place's area.
    fn survey(
        building: &Building,
        route_cache: &RouteCache,
        place: &Place,
    ) -> Result<Self, String> {
        let region = Region::drawn(building, place.floor, &place.area)?;
        let out = route_cache.admission(BODY, true);
        let mut random = Key::of_run(0, 0).generator();
        let points: Vec<Vec2> = (0..TRIES).map(|_| region.point(random.random())).collect();
        let middle = points.iter().sum::<Vec2>() / TRIES as f32;
        let has_way_out = |&at: &Vec2| out.way(Spot::new(place.floor, at)).is_some();
        let anchor = (points.into_iter().filter(has_way_out))
            .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))
            .ok_or("cannot be reached from any exit")?;
        Ok(Self { region, anchor })
    }

    /// A person's own spot, the same on every visit.
    pub fn spot(&self, key: Key) -> Vec2 {
        self.region.point(key.generator().random())
    }
}
