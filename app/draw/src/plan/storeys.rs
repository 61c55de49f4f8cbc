//! Sorts floors, landings and flights into the storeys that are drawn.

use super::Surface;
use crate::canvas::Rect;
use geo::{Area, BooleanOps};
use outflow_building::Building;

/// A floor at the end of a flight is a landing if it has less than this share of the largest's area.
const LANDING_SHARE: f64 = 0.1;
/// Square metres that a landing has at most.
const LANDING_AREA: f64 = 40.0;

/// A storey: floors at one height, with the flights and landings that lead down from them.
pub struct Storey {
    /// The name of its largest floor.
    pub name: String,
    /// Height in metres.
    pub elevation: f64,
    /// The floors and flights that belong to it. Each belongs to one storey.
    pub(crate) own: Vec<usize>,
    /// Flights that rise from it and belong to another.
    pub(crate) borrowed: Vec<usize>,
    pub(crate) bounds: Rect,
}

pub(super) fn group(building: &Building, surfaces: &[Surface]) -> Vec<Storey> {
    let mut grouping = Grouping {
        building,
        surfaces,
        storeys: Vec::new(),
    };
    let plan = building.plan();
    let area = |floor: usize| building.surfaces()[floor].area;
    let mut floors: Vec<_> = (0..plan.floors.len()).collect();
    floors.sort_by(|&a, &b| area(b).total_cmp(&area(a)));
    let largest = floors.first().map_or(0.0, |&floor| area(floor));
    let (landings, storeys): (Vec<_>, Vec<_>) = floors.iter().partition(|&&floor| {
        area(floor) < (largest * LANDING_SHARE).min(LANDING_AREA)
            && (plan.stairs.iter()).any(|it| it.top.floor == floor || it.bottom.floor == floor)
    });
    for floor in storeys {
        grouping.add_floor(floor, None);
    }
    grouping.add_landings(landings);
    grouping.add_flights();
    let mut storeys = grouping.storeys;
    for storey in &mut storeys {
        let shown = storey.own.iter().chain(&storey.borrowed);
        let corners = shown.flat_map(|&at| [surfaces[at].bounds.min, surfaces[at].bounds.max]);
        storey.bounds = Rect::around(corners);
    }
    storeys.sort_by(|a, b| a.elevation.total_cmp(&b.elevation));
    storeys
}

struct Grouping<'a> {
    building: &'a Building,
    surfaces: &'a [Surface],
    storeys: Vec<Storey>,
}

impl Grouping<'_> {
    fn storey_of(&self, surface: usize) -> Option<usize> {
        (self.storeys.iter()).position(|storey| storey.own.contains(&surface))
    }

    /// Whether a surface would hide nothing on a storey.
    fn fits(&self, surface: usize, storey: usize) -> bool {
        let outline = |at: usize| &self.building.surfaces()[at].outline;
        let storey = &self.storeys[storey];
        storey.own.iter().chain(&storey.borrowed).all(|&other| {
            !(self.surfaces[other].bounds).overlaps(self.surfaces[surface].bounds)
                || outline(other)
                    .intersection(outline(surface))
                    .unsigned_area()
                    < 0.25
        })
    }

    fn add_floor(&mut self, floor: usize, preferred: Option<usize>) {
        let surface = &self.building.surfaces()[floor];
        let elevation = surface.elevation[0];
        let is_as_high = |&at: &usize| (self.storeys[at].elevation - elevation).abs() < 0.01;
        let mut candidates =
            (preferred.into_iter()).chain((0..self.storeys.len()).filter(is_as_high));
        match candidates.find(|&storey| self.fits(floor, storey)) {
            Some(storey) => self.storeys[storey].own.push(floor),
            None => self.storeys.push(Storey {
                name: surface.name.clone(),
                elevation,
                own: vec![floor],
                borrowed: Vec::new(),
                bounds: self.surfaces[floor].bounds,
            }),
        }
    }

    /// A landing goes with the storey above, or else, as at the head of a way out, the one below.
    fn add_landings(&mut self, mut landings: Vec<usize>) {
        let plan = self.building.plan();
        let height = |floor: usize| plan.floors[floor].elevation;
        landings.sort_by(|&a, &b| height(b).total_cmp(&height(a)));
        landings.retain(|&landing| {
            let mut rising = plan.stairs.iter().filter(|up| up.bottom.floor == landing);
            let above = rising.find_map(|up| self.storey_of(up.top.floor));
            let above = above.filter(|&storey| self.fits(landing, storey));
            above
                .inspect(|&storey| self.storeys[storey].own.push(landing))
                .is_none()
        });
        for landing in landings.into_iter().rev() {
            let mut falling = plan.stairs.iter().filter(|down| down.top.floor == landing);
            self.add_floor(
                landing,
                falling.find_map(|down| self.storey_of(down.bottom.floor)),
            );
        }
    }

    fn add_flights(&mut self) {
        let plan = self.building.plan();
        let mut loans = Vec::new();
        for (flight, stair) in (plan.floors.len()..).zip(&plan.stairs) {
            let [top, bottom] = [stair.top, stair.bottom]
                .map(|end| self.storey_of(end.floor).expect("every floor has a storey"));
            if self.fits(flight, top) || !self.fits(flight, bottom) {
                self.storeys[top].own.push(flight);
                loans.push((flight, bottom));
            } else {
                self.storeys[bottom].own.push(flight);
            }
        }
        for (flight, storey) in loans {
            if self.fits(flight, storey) {
                self.storeys[storey].borrowed.push(flight);
            }
        }
    }
}
