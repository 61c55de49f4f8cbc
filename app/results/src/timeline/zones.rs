//! The parts of a building in which heads are counted.

use crate::{StairCore, stair_cores};
use geo::{Area, BoundingRect, Intersects, Polygon, Rect};
use outflow_building::{Building, Item, Storey};
use outflow_engine::Location;
use serde::{Deserialize, Serialize};

/// Metres within which two heights are one level.
const LEVEL: f64 = 0.01;

/// Where heads are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Zone {
    /// The floor of this index, without its stairwells and refuges.
    Floor(usize),
    /// The one of this index in [`Zones::rises`].
    Rise(usize),
    /// The place of this index.
    Refuge(usize),
}

/// The part of a stair core that leads down from one floor to the next.
#[non_exhaustive]
pub struct Rise {
    /// The core's index.
    pub core: usize,
    /// The index of the floor at its head.
    pub floor: usize,
    /// Metres of height at its foot and at its head.
    pub heights: [f64; 2],
    /// Square metres of its flights and landings, in plan.
    pub area: f64,
}

/// The zones of a building, made once for a batch.
pub struct Zones {
    /// Its stair cores.
    pub cores: Vec<StairCore>,
    /// Their parts, core by core from the lowest.
    pub rises: Vec<Rise>,
    of_surfaces: Vec<Zone>,
    /// For each surface, the landings behind the doors of stairwells.
    enclosures: Vec<Vec<(Rect, Polygon, Zone)>>,
    pub(super) storeys: Vec<Storey>,
}

impl Zones {
    pub(crate) fn new(building: &Building) -> Self {
        let count = building.surfaces().len();
        let mut zones = Self {
            cores: Vec::new(),
            rises: Vec::new(),
            of_surfaces: (0..count).map(Zone::Floor).collect(),
            enclosures: vec![Vec::new(); count],
            storeys: building.storeys(),
        };
        for core in stair_cores(building) {
            zones.add_core(building, &core);
            zones.cores.push(core);
        }
        zones
    }

    fn add_core(&mut self, building: &Building, core: &StairCore) {
        let (plan, surfaces) = (building.plan(), building.surfaces());
        let height = |floor: usize| plan.floors[floor].elevation;
        let mut heads = Vec::from_iter(core.flights.iter().map(|&it| plan.stairs[it].top.floor));
        heads.sort_by(|&a, &b| height(a).total_cmp(&height(b)));
        let highest = heads[heads.len() - 1];
        heads.retain(|&head| head == highest || !core.landings.contains(&head));
        heads.dedup_by(|above, below| height(*above) - height(*below) < LEVEL);

        let first = self.rises.len();
        let mut foot = height(plan.stairs[core.flights[0]].bottom.floor);
        for &floor in &heads {
            self.rises.push(Rise {
                core: self.cores.len(),
                floor,
                heights: [std::mem::replace(&mut foot, height(floor)), height(floor)],
                area: 0.0,
            });
        }
        let mut add = |top: f64, area: f64| {
            let below = heads.partition_point(|&head| height(head) < top - LEVEL);
            let index = first + below.min(heads.len() - 1);
            self.rises[index].area += area;
            Zone::Rise(index)
        };
        let flights = core.flights.iter().map(|flight| plan.floors.len() + flight);
        for surface in flights.chain(core.landings.iter().copied()) {
            self.of_surfaces[surface] = add(surfaces[surface].elevation[1], surfaces[surface].area);
        }
        let owner = core.stairwell.map(Item::Stairwell);
        for part in plan.enclosures.iter().filter(|it| Some(it.owner) == owner) {
            let zone = add(height(part.floor), part.shape.unsigned_area());
            let bounds = part.shape.bounding_rect();
            self.enclosures[part.floor].extend(bounds.map(|it| (it, part.shape.clone(), zone)));
        }
    }

    /// The index of the core that a flight or a landing belongs to.
    pub fn core_of(&self, surface: usize) -> Option<usize> {
        match self.of_surfaces[surface] {
            Zone::Rise(rise) => Some(self.rises[rise].core),
            _ => None,
        }
    }

    pub(super) fn at(&self, at: Location) -> Zone {
        let point = geo::Coord::from([at.position.x, at.position.y]);
        let mut enclosures = self.enclosures[at.surface].iter();
        let found = enclosures.find(|it| it.0.intersects(&point) && it.1.intersects(&point));
        found.map_or(self.of_surfaces[at.surface], |it| it.2)
    }
}
