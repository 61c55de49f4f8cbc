//! Where the smoke is. Each hazard fills its area, and then whatever lies within a growing
//! walking distance of it, so it goes round corners and along stairs but never through a wall.

use super::{Route, RouteCache, Spot};
use crate::setup::{Hazard, Setup};
use glam::Vec2;
use outflow_building::{Building, Item, Problem, Region};
use outflow_routing::{Access, Way};

/// The most hazards in a scenario: a route has one bit for each that it avoids.
pub const MAX_HAZARDS: usize = u64::BITS as usize;
/// The most points of a hazard's outline that smoke spreads from.
const SOURCES: usize = 96;
/// Centimetres of half the narrowest gap that smoke goes through.
const THINNESS: u16 = 2;
/// Extinction coefficient times the distance at which a lit object is just seen (Jin).
pub(crate) const VISIBILITY: f32 = 3.0;

/// The share of their speed that people keep in smoke of this extinction coefficient, in 1/m:
/// Frantzich and Nilsson's fit as FDS+Evac uses it.
pub(crate) fn speed_share(extinction: f32) -> f32 {
    (1.0 - 0.057 / 0.706 * extinction).max(0.1)
}

pub(crate) struct Plume {
    pub region: Region,
    /// Points just inside its outline.
    pub outline: Vec<Vec2>,
    pub extinction: f32,
    start: f64,
    spread: f64,
    route: Route,
}

#[derive(Default)]
pub(crate) struct Smoke {
    pub plumes: Vec<Plume>,
}

impl Smoke {
    pub fn new(setup: &Setup, building: &Building, cache: &RouteCache) -> Result<Self, Problem> {
        if setup.hazards.len() > MAX_HAZARDS {
            let message = format!("there are more than the limit of {MAX_HAZARDS} hazards");
            return Err(Problem::new(Item::Hazard(MAX_HAZARDS), "", message));
        } else if setup.hazards.is_empty() {
            return Ok(Self::default());
        }
        let ever_opens = |gate| {
            setup
                .events
                .iter()
                .any(|event| event.open && event.gate == gate)
        };
        let open: Vec<_> = (building.gates().iter().enumerate())
            .map(|(index, gate)| gate.open || ever_opens(index))
            .collect();
        let closed = crate::environment::closed(&open);
        let access = Access {
            centimetres: THINNESS,
            steps: true,
            both_ways: true,
            closed,
        };
        let plume = |(index, hazard): (usize, &Hazard)| {
            let region = Region::drawn(building, hazard.floor, &hazard.area).map_err(|cause| {
                let message = format!("the area of hazard `{}` {cause}", hazard.name);
                Problem::new(Item::Hazard(index), "area", message)
            })?;
            let outline = region.outline(SOURCES);
            Ok(Plume {
                route: cache.to_points(access.clone(), hazard.floor, &outline),
                region,
                outline,
                extinction: hazard.extinction as f32,
                start: hazard.start,
                spread: hazard.spread,
            })
        };
        let plumes = setup
            .hazards
            .iter()
            .enumerate()
            .map(plume)
            .collect::<Result<_, _>>()?;
        Ok(Self { plumes })
    }

    #[inline]
    pub fn has_begun(&self, time: f64) -> bool {
        self.plumes.iter().any(|plume| plume.reach(time).is_some())
    }

    /// In 1/m; where hazards overlap they add up.
    pub fn extinction(&self, spot: Spot, time: f64) -> f32 {
        let covers = |plume: &&Plume| {
            plume.reach(time).is_some_and(|reach| {
                plume.starts_at(spot)
                    || reach > 0.0
                        && self
                            .way_to(plume, spot)
                            .is_some_and(|way| way.distance <= reach)
            })
        };
        self.plumes
            .iter()
            .filter(covers)
            .fold(0.0, |sum, plume| sum + plume.extinction)
    }

    /// The way from a spot to the area in which a plume starts.
    pub fn way_to(&self, plume: &Plume, spot: Spot) -> Option<Way> {
        plume.route.way(spot)
    }
}

impl Plume {
    /// Metres that it has spread, once it has begun.
    #[inline]
    pub fn reach(&self, time: f64) -> Option<f32> {
        let seconds = time - self.start;
        (seconds >= -crate::environment::INSTANT).then_some((self.spread * seconds) as f32)
    }

    pub fn starts_at(&self, spot: Spot) -> bool {
        spot.sheet as usize == self.region.floor() && self.region.contains(spot.at)
    }
}
