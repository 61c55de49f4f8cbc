//! Where a hazard's smoke is. It fills its area, and then whatever lies within a growing walking
//! distance of that, so it goes round corners and along stairs but never through a wall. At a shut
//! door it waits, and sets off anew when the door opens.

use super::{INSTANT, Route, RouteCache, Spot};
use crate::setup::{Hazard, Setup};
use glam::{DVec3, Vec2};
use outflow_building::{Building, GateId, GateKind, Item, Passage, Problem, Region};
use outflow_fire::Air;
use outflow_routing::{Access, Way};

/// The most points of a hazard's outline that smoke spreads from.
const SOURCES: usize = 96;
/// Metres of half the narrowest gap that smoke goes through.
const THINNESS: f32 = 0.02;
/// The shares of a door's width at which smoke comes through it, and the metres from its line.
const ACROSS_DOOR: [f64; 3] = [0.1, 0.5, 0.9];
const OFF_DOOR: f64 = 0.05;

pub(crate) struct Plume {
    pub region: Region,
    /// Points just inside its outline.
    pub outline: Vec<Vec2>,
    pub air: Air,
    start: f64,
    spread: f64,
    /// The corners in plan of a box that holds its area.
    bounds: [DVec3; 2],
    /// The ways to its area and to the doors that it has passed, each with when it sets off from there.
    origins: Vec<(f64, Route)>,
}

/// One direction through a door that events open or shut.
struct Doorway {
    /// Points just before it, and the way to those just behind it.
    before: [Spot; 3],
    behind: Route,
    /// The seconds from and until which it is open, in order.
    open: Vec<[f64; 2]>,
}

/// The plumes of a setup's hazards.
pub(super) fn plumes(
    setup: &Setup,
    building: &Building,
    cache: &RouteCache,
) -> Result<Vec<Plume>, Problem> {
    if setup.hazards.is_empty() {
        return Ok(Vec::new());
    }
    let spells = Vec::from_iter((0..building.gates().len()).map(|it| spells(setup, building, it)));
    let is_shut_at_times = |&gate: &usize| spells[gate] != [[0.0, f64::INFINITY]];
    let access = Access {
        both_ways: true,
        closed: Vec::from_iter((0..spells.len()).filter(is_shut_at_times).map(GateId::new)),
        ..Access::on_foot(THINNESS)
    };
    let beside = |passage: &Passage| {
        let (sheet, line) = (building.spaces()[passage.from.index()].sheet, passage.line);
        let point = |share| line.at(share) + line.direction().perp() * OFF_DOOR;
        ACROSS_DOOR.map(|share| Spot::new(sheet, point(share).as_vec2()))
    };
    let mut doorways = Vec::new();
    for passage in building.passages() {
        let doors = passage
            .gate
            .iter()
            .chain(&passage.doors)
            .map(|it| it.index());
        let mut open = Vec::from_iter(
            doors
                .filter(is_shut_at_times)
                .flat_map(|it| &spells[it])
                .copied(),
        );
        open.sort_by(|a, b| a[0].total_cmp(&b[0]));
        if let Some(twin) = passage.twin.filter(|_| !open.is_empty()) {
            let far = beside(building.passage(twin));
            doorways.push(Doorway {
                before: beside(passage),
                behind: cache.to_points(
                    access.clone(),
                    far[0].sheet as usize,
                    &far.map(|it| it.at),
                ),
                open,
            });
        }
    }
    let plume = |(index, hazard): (usize, &Hazard)| {
        let region = Region::drawn(building, hazard.surface, &hazard.area).map_err(|cause| {
            let message = format!("the area of hazard `{}` {cause}", hazard.name);
            Problem::new(Item::Hazard(index), "area", message)
        })?;
        let outline = region.outline(SOURCES);
        let route = cache.to_points(access.clone(), hazard.surface, &outline);
        let corners = geo::CoordsIter::coords_iter(region.shape())
            .map(|at| Spot::new(hazard.surface, Vec2::new(at.x as f32, at.y as f32)))
            .map(|spot| spot.to_plan(building));
        let grow = |[low, high]: [DVec3; 2], at| [low.min(at), high.max(at)];
        let mut plume = Plume {
            bounds: corners.fold([DVec3::MAX, DVec3::MIN], grow),
            origins: vec![(hazard.start, route)],
            air: hazard.air,
            start: hazard.start,
            spread: hazard.spread,
            region,
            outline,
        };
        plume.pass_doors(&doorways);
        Ok(plume)
    };
    setup.hazards.iter().enumerate().map(plume).collect()
}

/// The seconds from and until which a gate lets smoke by. Shutting a stair keeps only people off it.
fn spells(setup: &Setup, building: &Building, gate: usize) -> Vec<[f64; 2]> {
    if building.gates()[gate].kind != GateKind::Door {
        return vec![[0.0, f64::INFINITY]];
    } else if setup.fire.smoke_doors.contains(&gate) {
        return Vec::new();
    }
    let mut changes = Vec::from_iter(setup.events.iter().filter(|it| it.gate == gate));
    changes.sort_by(|a, b| a.time.total_cmp(&b.time));
    let (mut spells, mut since) = (Vec::new(), building.gates()[gate].open.then_some(0.0));
    for change in changes {
        if change.open {
            since.get_or_insert(change.time);
        } else if let Some(since) = since.take() {
            spells.push([since, change.time]);
        }
    }
    spells.extend(since.map(|since| [since, f64::INFINITY]));
    spells
}

impl Plume {
    /// Dijkstra's search, in which a door is passed at the first time that it is reached and open.
    fn pass_doors(&mut self, doorways: &[Doorway]) {
        let mut waiting = Vec::from_iter(doorways.iter().map(|it| (f64::INFINITY, it)));
        while self.spread > 0.0 {
            let last = &self.origins[self.origins.len() - 1];
            for (passed, doorway) in &mut waiting {
                let reached = doorway.before.map(|spot| match self.starts_at(spot) {
                    true => self.start,
                    false => self.arrival_from(last, spot),
                });
                let reached = reached.into_iter().fold(f64::INFINITY, f64::min);
                if let Some([opens, _]) = doorway.open.iter().find(|spell| spell[1] > reached) {
                    *passed = passed.min(opens.max(reached));
                }
            }
            let first = (0..waiting.len()).min_by(|&a, &b| waiting[a].0.total_cmp(&waiting[b].0));
            let Some(first) = first.filter(|&first| waiting[first].0.is_finite()) else {
                return;
            };
            let (time, doorway) = waiting.remove(first);
            self.origins.push((time, doorway.behind.clone()));
        }
    }

    fn arrival_from(&self, (time, route): &(f64, Route), spot: Spot) -> f64 {
        let way = route.way(spot);
        way.map_or(f64::INFINITY, |way| {
            time + f64::from(way.distance) / self.spread
        })
    }

    /// Seconds from the start at which it reaches a spot, if that is no later than `latest`.
    pub fn arrival(&self, spot: Spot, latest: f64) -> Option<f64> {
        let time = if self.starts_at(spot) {
            self.start
        } else {
            let origins = self
                .origins
                .iter()
                .filter(|it| self.spread > 0.0 && it.0 <= latest);
            origins
                .map(|origin| self.arrival_from(origin, spot))
                .reduce(f64::min)?
        };
        (time.is_finite() && time <= latest + INSTANT).then_some(time)
    }

    /// Whether it may be within `metres` of a point in plan by some time. This is quick.
    #[inline]
    pub fn may_be_near(&self, point: DVec3, metres: f32, time: f64) -> bool {
        const SLACK: f64 = 0.5;
        let gap = point.distance(point.clamp(self.bounds[0], self.bounds[1]));
        (self.reach(time)).is_some_and(|reach| gap <= f64::from(reach + metres) + SLACK)
    }

    /// The metres from a spot to its edge, which are negative inside it, and the way there.
    pub fn front(&self, spot: Spot, time: f64) -> Option<(f32, Way)> {
        let front = |(since, route): &(f64, Route)| {
            let way = route.way(spot)?;
            Some((way.distance - (self.spread * (time - since)) as f32, way))
        };
        let origins = self.origins.iter().filter(|it| it.0 <= time + INSTANT);
        origins.filter_map(front).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The most metres that it has spread, once it has begun.
    #[inline]
    pub fn reach(&self, time: f64) -> Option<f32> {
        let seconds = time - self.start;
        (seconds >= -INSTANT).then_some((self.spread * seconds) as f32)
    }

    pub fn starts_at(&self, spot: Spot) -> bool {
        spot.sheet as usize == self.region.floor() && self.region.admits(spot.at)
    }
}
