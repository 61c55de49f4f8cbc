//! Sorts floors, landings and flights into the storeys that are drawn.

use super::Surface;
use crate::paint::Rect;
use geo::{Area, BooleanOps};
use outflow_building::Building;

/// A floor at the end of a flight is a landing if it has less than this share of the largest's area.
const LANDING_SHARE: f64 = 0.1;
/// Square metres that a landing has at most.
const LANDING_AREA: f64 = 40.0;

/// A storey: floors at one height, with the flights and landings that lead down from them.
pub struct Level {
    /// The name of its largest floor.
    pub name: String,
    /// Height in metres.
    pub elevation: f64,
    /// The floors and flights that belong to it. Each belongs to one level.
    pub(crate) own: Vec<usize>,
    /// Flights that rise from it and belong to another.
    pub(crate) borrowed: Vec<usize>,
    pub(crate) bounds: Rect,
}

pub(super) fn group(building: &Building, surfaces: &[Surface]) -> Vec<Level> {
    let mut grouping = Grouping {
        building,
        surfaces,
        levels: Vec::new(),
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
    let mut levels = grouping.levels;
    for level in &mut levels {
        let shown = level.own.iter().chain(&level.borrowed);
        let corners = shown.flat_map(|&at| [surfaces[at].bounds.min, surfaces[at].bounds.max]);
        level.bounds = Rect::around(corners);
    }
    levels.sort_by(|a, b| a.elevation.total_cmp(&b.elevation));
    levels
}

struct Grouping<'a> {
    building: &'a Building,
    surfaces: &'a [Surface],
    levels: Vec<Level>,
}

impl Grouping<'_> {
    fn level_of(&self, surface: usize) -> Option<usize> {
        (self.levels.iter()).position(|level| level.own.contains(&surface))
    }

    /// Whether a surface would hide nothing on a level.
    fn fits(&self, surface: usize, level: usize) -> bool {
        let outline = |at: usize| &self.building.surfaces()[at].outline;
        let level = &self.levels[level];
        level.own.iter().chain(&level.borrowed).all(|&other| {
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
        let is_as_high = |&at: &usize| (self.levels[at].elevation - elevation).abs() < 0.01;
        let mut candidates =
            (preferred.into_iter()).chain((0..self.levels.len()).filter(is_as_high));
        match candidates.find(|&level| self.fits(floor, level)) {
            Some(level) => self.levels[level].own.push(floor),
            None => self.levels.push(Level {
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
            let above = rising.find_map(|up| self.level_of(up.top.floor));
            let above = above.filter(|&level| self.fits(landing, level));
            above
                .inspect(|&level| self.levels[level].own.push(landing))
                .is_none()
        });
        for landing in landings.into_iter().rev() {
            let mut falling = plan.stairs.iter().filter(|down| down.top.floor == landing);
            self.add_floor(
                landing,
                falling.find_map(|down| self.level_of(down.bottom.floor)),
            );
        }
    }

    fn add_flights(&mut self) {
        let plan = self.building.plan();
        let mut loans = Vec::new();
        for (flight, stair) in (plan.floors.len()..).zip(&plan.stairs) {
            let [top, bottom] = [stair.top, stair.bottom]
                .map(|end| self.level_of(end.floor).expect("every floor has a level"));
            if self.fits(flight, top) || !self.fits(flight, bottom) {
                self.levels[top].own.push(flight);
                loans.push((flight, bottom));
            } else {
                self.levels[bottom].own.push(flight);
            }
        }
        for (flight, level) in loans {
            if self.fits(flight, level) {
                self.levels[level].borrowed.push(flight);
            }
        }
    }
}
