//! Places a crowd that is too dense to be thrown in at random.

use super::{ALLOWANCE, Placer, largest_radius, occupancy::Occupancy};
use crate::{environment::Spot, model::Site, people::Person};
use glam::Vec2;
use outflow_building::EdgeKind;
use rand::{Rng, seq::SliceRandom};

/// Points that are tried along a wall for each spacing of the lattice.
const TRIES: f32 = 16.0;

impl Placer<'_> {
    /// Fills random points of the widest lattice that holds everyone: throwing jams near 4 per m².
    pub(super) fn pack(&mut self, site: &Site, people: &mut [Person], is_grouped: bool) -> bool {
        let radius = largest_radius(people);
        let tightest = 2.0 * f64::from(radius + 2.0 * ALLOWANCE);
        let mut spacing = (site.area / people.len() as f64 / 0.75_f64.sqrt())
            .sqrt()
            .max(tightest);
        loop {
            let mut spots = Vec::new();
            for region in &site.regions {
                let points = region.lattice(spacing, tightest / 2.0).into_iter();
                spots.extend(points.map(|at| Spot {
                    sheet: region.floor() as u32,
                    at,
                }));
            }
            spots.retain(|&spot| {
                !self.is_taken(spot, radius) && self.has_room_and_way_out(spot, radius)
            });
            self.line_walls(site, spacing as f32, radius, &mut spots);
            if spots.len() >= people.len() {
                spots.shuffle(&mut people[0].key.named("pack").generator());
                if is_grouped {
                    // Along strips two metres wide, there and back, so that a group stands together.
                    spots.truncate(people.len());
                    spots.sort_by_key(|spot| {
                        let (strip, along) =
                            ((spot.at.y / 2.0).floor() as i32, (spot.at.x * 100.0) as i32);
                        (
                            spot.sheet,
                            strip,
                            if strip % 2 == 0 { along } else { -along },
                        )
                    });
                }
                let play = (spacing - tightest) as f32 / 8.0_f32.sqrt();
                for (person, spot) in people.iter_mut().zip(spots) {
                    let shift =
                        Vec2::from(person.key.named("shift").generator().random::<[f32; 2]>());
                    let shifted = Spot {
                        at: spot.at + (shift * 2.0 - 1.0) * play,
                        ..spot
                    };
                    let fits = !self.is_taken(shifted, person.radius)
                        && self.has_room_and_way_out(shifted, person.radius);
                    self.settle(person, if fits { shifted } else { spot });
                }
                return true;
            }
            if spacing <= tightest {
                return false;
            }
            spacing = (spacing * 0.97).max(tightest);
        }
    }

    /// Adds spots along the walls, `spacing` metres from all others. The lattice misses most of a
    /// place that is little wider than a body, such as a row of seats.
    fn line_walls(&mut self, site: &Site, spacing: f32, radius: f32, spots: &mut Vec<Spot>) {
        let mut chosen = Occupancy::new(spots.len().max(site.count), spacing / 2.0);
        spots
            .iter()
            .for_each(|&spot| chosen.add(spot, spacing / 2.0));
        for region in &site.regions {
            let edges = self.model.building().sheets()[region.floor()].edges();
            for wall in edges.iter().filter(|it| matches!(it.kind, EdgeKind::Wall)) {
                let (along, length) = (wall.b - wall.a).normalize_and_length();
                let first = wall.a + along.perp() * (radius + 2.0 * ALLOWANCE);
                for step in 0..=(length / spacing * TRIES) as u32 {
                    let at = first + along * (step as f32 * spacing / TRIES);
                    let spot = Spot::new(region.floor(), at);
                    if chosen.overlap(spot, spacing / 2.0, 0.9999).is_none()
                        && region.admits(at)
                        && !self.is_taken(spot, radius)
                        && self.has_room_and_way_out(spot, radius)
                    {
                        chosen.add(spot, spacing / 2.0);
                        spots.push(spot);
                    }
                }
            }
        }
    }
}
