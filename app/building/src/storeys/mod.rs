//! What is a storey and what a landing.

use crate::{
    Building, Item, Plan, Stair,
    geometry::{coord, outline},
};
use geo::{
    Area, BooleanOps, BoundingRect, Intersects, MultiPolygon, Orient, Polygon, Rect,
    orient::Direction, unary_union,
};
use glam::DVec2;

/// Square metres that a landing has at most.
const LANDING_AREA: f64 = 40.0;
/// The share of the largest floor's area under which a floor between two flights, with no exit,
/// is a landing.
const HALF_LANDING_SHARE: f64 = 1.0 / 3.0;
/// The same for any floor at the end of a flight.
const LANDING_SHARE: f64 = 0.1;
/// Square metres of overlap in plan from which one surface hides another.
const OVERLAP: f64 = 0.25;

/// Floors at one height, with the flights and landings that lead down from them. Surfaces are
/// numbered as in [`Building::surfaces`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Storey {
    /// The name of its largest floor.
    pub name: String,
    /// Height in metres.
    pub elevation: f64,
    /// Its floors without the landings, the largest first.
    pub floors: Vec<usize>,
    /// Its floors, landings and flights. Each belongs to one storey.
    pub surfaces: Vec<usize>,
    /// Flights of other storeys that rise from it and hide nothing of it.
    pub rising: Vec<usize>,
}

impl Storey {
    /// All that a plan of it shows.
    pub fn shown(&self) -> impl Iterator<Item = usize> {
        self.surfaces.iter().chain(&self.rising).copied()
    }
}

impl Stair {
    /// What it covers in plan.
    pub fn footprint(&self) -> MultiPolygon {
        let origin = self.bottom.line[0];
        let part = |pair: &[[DVec2; 2]]| {
            let corners = [pair[0][0], pair[0][1], pair[1][1], pair[1][0]];
            let corners = corners.map(|corner| coord(corner - origin));
            Polygon::new(corners.to_vec().into(), Vec::new()).orient(Direction::Default)
        };
        let parts = MultiPolygon::from_iter(self.lines().windows(2).map(part));
        match parts.0.len() {
            1 => outline::shifted(&parts, origin),
            _ => outline::shifted(&unary_union(&parts), origin),
        }
    }
}

impl Building {
    /// Its storeys, from the lowest.
    pub fn storeys(&self) -> Vec<Storey> {
        let outlines = self.surfaces().iter().map(|surface| &surface.outline);
        self.plan().storeys(&Vec::from_iter(outlines))
    }
}

impl Plan {
    /// Its storeys from the lowest, given the outlines of its floors and then of its flights.
    pub fn storeys(&self, outlines: &[&MultiPolygon]) -> Vec<Storey> {
        let areas = Vec::from_iter(outlines.iter().map(|outline| outline.unsigned_area()));
        let mut floors = Vec::from_iter(0..self.floors.len());
        floors.sort_by(|&a, &b| areas[b].total_cmp(&areas[a]));
        let (landings, floors): (Vec<_>, Vec<_>) = (floors.iter())
            .partition(|&&floor| self.is_landing(floor, areas[floor], areas[floors[0]]));
        let mut grouping = Grouping {
            plan: self,
            outlines,
            bounds: outlines.iter().map(|it| it.bounding_rect()).collect(),
            storeys: Vec::new(),
        };
        for floor in floors {
            grouping.add_floor(floor);
        }
        grouping.add_landings(landings);
        grouping.add_flights();
        let mut storeys = grouping.storeys;
        storeys.sort_by(|a, b| a.elevation.total_cmp(&b.elevation));
        storeys
    }

    fn is_landing(&self, floor: usize, area: f64, largest: f64) -> bool {
        if self.stairwell_of(Item::Floor(floor)).is_some() {
            return true;
        } else if self.enclosures.iter().any(|part| part.floor == floor) {
            return false;
        }
        let leads_up = self.stairs.iter().any(|stair| stair.bottom.floor == floor);
        let leads_down = self.stairs.iter().any(|stair| stair.top.floor == floor);
        let has_exit = self.exits.iter().any(|exit| exit.floor == floor);
        let share = match leads_up && leads_down && !has_exit {
            true => HALF_LANDING_SHARE,
            false => LANDING_SHARE,
        };
        (leads_up || leads_down) && area < LANDING_AREA.min(share * largest)
    }
}

struct Grouping<'a> {
    plan: &'a Plan,
    outlines: &'a [&'a MultiPolygon],
    bounds: Vec<Option<Rect>>,
    storeys: Vec<Storey>,
}

impl Grouping<'_> {
    fn storey_of(&self, surface: usize) -> Option<usize> {
        (self.storeys.iter()).position(|storey| storey.surfaces.contains(&surface))
    }

    /// Whether a surface would hide nothing on a storey.
    fn fits(&self, surface: usize, storey: usize) -> bool {
        !self.storeys[storey].shown().any(|other| {
            let bounds = self.bounds[surface].zip(self.bounds[other]);
            bounds.is_some_and(|(a, b)| a.intersects(&b))
                && (self.outlines[other].intersection(self.outlines[surface])).unsigned_area()
                    >= OVERLAP
        })
    }

    /// Adds a surface to a storey if it fits there, and says whether it did.
    fn join(&mut self, surface: usize, storey: Option<usize>) -> bool {
        let storey = storey.filter(|&storey| self.fits(surface, storey));
        (storey.inspect(|&storey| self.storeys[storey].surfaces.push(surface))).is_some()
    }

    fn add_floor(&mut self, floor: usize) {
        let elevation = self.plan.floors[floor].elevation;
        for storey in 0..self.storeys.len() {
            let is_as_high = (self.storeys[storey].elevation - elevation).abs() < 0.01;
            if is_as_high && self.join(floor, Some(storey)) {
                return self.storeys[storey].floors.push(floor);
            }
        }
        self.storeys.push(Storey {
            name: self.plan.floors[floor].name.clone(),
            elevation,
            floors: vec![floor],
            surfaces: vec![floor],
            rising: Vec::new(),
        });
    }

    /// A landing goes with the storey above, or else, as at the head of a way out, the one below.
    /// One that would hide a part of both is a storey.
    fn add_landings(&mut self, mut landings: Vec<usize>) {
        let Plan { floors, stairs, .. } = self.plan;
        landings.sort_by(|&a, &b| floors[b].elevation.total_cmp(&floors[a].elevation));
        landings.retain(|&landing| {
            let mut rising = stairs.iter().filter(|up| up.bottom.floor == landing);
            let above = rising.find_map(|up| self.storey_of(up.top.floor));
            // Those of a stairwell lie over each other in a high storey.
            match above.zip(self.plan.stairwell_of(Item::Floor(landing))) {
                Some((storey, _)) => self.storeys[storey].surfaces.push(landing),
                None => return !self.join(landing, above),
            }
            false
        });
        for landing in landings.into_iter().rev() {
            let mut falling = stairs.iter().filter(|down| down.top.floor == landing);
            let below = falling.find_map(|down| self.storey_of(down.bottom.floor));
            if !self.join(landing, below) {
                self.add_floor(landing);
            }
        }
    }

    fn add_flights(&mut self) {
        let mut rising = Vec::new();
        for (flight, stair) in (self.plan.floors.len()..).zip(&self.plan.stairs) {
            let [top, bottom] = [stair.top, stair.bottom]
                .map(|end| self.storey_of(end.floor).expect("every floor has a storey"));
            let index = Item::Stair(flight - self.plan.floors.len());
            if self.plan.stairwell_of(index).is_some()
                || self.fits(flight, top)
                || !self.join(flight, Some(bottom))
            {
                self.storeys[top].surfaces.push(flight);
                rising.push((flight, bottom));
            }
        }
        for (flight, storey) in rising {
            if self.fits(flight, storey) {
                self.storeys[storey].rising.push(flight);
            }
        }
    }
}

#[cfg(test)]
mod tests;
