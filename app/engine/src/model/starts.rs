//! What a calculation without a run needs: where people start on average, and what they can walk on.

use super::{Model, Site};
use crate::environment::{Route, Spot};
use glam::Vec2;
use outflow_routing::{Access, NavMesh};
use std::sync::Arc;

/// The steps of a sequence that fills a cube evenly: powers of the root of x⁴ = x + 1.
const STEPS: [f64; 3] = [0.819_172_513_4, 0.671_043_606_7, 0.549_700_477_9];
/// Points that are tried for one person, where most of their area is too narrow or cut off.
const TRIES: usize = 1000;

/// Where someone starts.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Start {
    /// The sheet's index.
    pub sheet: usize,
    /// On that sheet.
    pub at: Vec2,
    /// Seconds from the first alarm to the one there; infinite where people stay put.
    pub alarm: f64,
}

impl Model {
    /// The people of a population, spread evenly over where a run may place them, without chance.
    pub fn even_starts(&self, population: usize) -> Vec<Start> {
        let guide = (self.route_cache).admission(self.slimmest_radius(), true);
        let start = |spot: Spot| Start {
            sheet: spot.sheet as usize,
            at: spot.at,
            alarm: match self.phases.is_empty() {
                true => 0.0,
                false => self.phases.at(&self.building, spot),
            },
        };
        let mut drawn = 0;
        let mut starts = Vec::new();
        for (site, _) in self.sites[population].parts() {
            let spots = (0..site.count).filter_map(|number| match site.spots.len() {
                0 => spread(site, number, &guide, &mut drawn),
                spots => Some(site.spots[number * spots / site.count]),
            });
            starts.extend(spots.map(start));
        }
        starts
    }

    /// What the slimmest population can walk on while every gate is open.
    pub fn nav_mesh(&self) -> Arc<NavMesh> {
        (self.route_cache).mesh(&Access::on_foot(self.slimmest_radius()))
    }

    fn slimmest_radius(&self) -> f32 {
        let radii = (self.setup.populations.iter()).map(|it| it.radius.quantile(0.5, 0.5));
        radii.fold(0.2, f64::min) as f32
    }
}

/// The first try is at the person's own share of the area, so that each room gets its due.
fn spread(site: &Site, number: usize, guide: &Route, drawn: &mut u32) -> Option<Spot> {
    let total: f64 = site.regions.iter().map(|region| region.area()).sum();
    (0..TRIES).find_map(|tried| {
        *drawn += 1;
        let [u, v, share] = STEPS.map(|step| (0.5 + step * f64::from(*drawn)).fract());
        let mut rest = match tried {
            0..4 => total * (number as f64 + 0.5) / site.count as f64,
            _ => total * share,
        };
        let region = site.regions.iter().find(|region| {
            rest -= region.area();
            rest < 0.0
        })?;
        let point = region.point([1.0 + rest / region.area(), u, v]);
        let spot = Spot::new(region.floor(), point);
        guide.way(spot).map(|_| spot)
    })
}
