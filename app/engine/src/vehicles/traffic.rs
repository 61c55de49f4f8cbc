//! The walkers and the other vehicles round a vehicle.

use super::{
    norm::Norm,
    vehicle::{Obstacle, Vehicle},
};
use crate::{
    model::{Capsule, Pose},
    walking::{Crowd, Mode},
};
use glam::Vec2;
use outflow_building::{Portal, PortalId};

/// A walker's body or a vehicle's envelope, on the sheet of the one who sees it.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub kind: Obstacle,
    pub shape: Capsule,
    pub velocity: Vec2,
    /// Whether they stay where they are, whoever comes.
    pub holds: bool,
    pub slot: usize,
    /// The portal that carried them onto that sheet.
    pub through: Option<PortalId>,
}

/// The vehicles by sheet and then from west to east. They can be too large for the crowd's grid.
pub(super) struct Sweep {
    entries: Vec<Entry>,
    /// Metres from a centre that any envelope can reach within this step.
    pub extent: f32,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// See [`eastwards`].
    order: u64,
    at: Vec2,
    number: usize,
}

impl Entry {
    fn new(number: usize) -> Self {
        Self {
            number,
            ..Self::default()
        }
    }
}

impl Sweep {
    pub fn new(vehicles: usize) -> Self {
        let entries = (0..vehicles).map(Entry::new).collect();
        Self {
            entries,
            extent: 0.0,
        }
    }

    /// Takes in a vehicle that was gone, from the next update on.
    pub fn add(&mut self, number: usize) {
        if self.entries.iter().all(|entry| entry.number != number) {
            self.entries.push(Entry::new(number));
        }
    }

    pub fn update(&mut self, vehicles: &[Vehicle]) {
        self.entries.retain_mut(|entry| {
            let them = &vehicles[entry.number];
            (entry.order, entry.at) = (eastwards(&them.pose, 0.0), them.pose.at);
            !them.is_gone
        });
        self.entries.sort_unstable_by_key(|entry| entry.order);
    }

    /// Those whose centres are within `reach` metres, by their places in the fleet.
    #[inline]
    pub fn near(&self, pose: Pose, reach: f32) -> impl Iterator<Item = usize> {
        let (west, east) = (eastwards(&pose, -reach), eastwards(&pose, reach));
        let first = self.entries.partition_point(|them| them.order < west);
        (self.entries[first..].iter())
            .take_while(move |them| them.order <= east)
            .filter(move |them| them.at.distance_squared(pose.at) <= reach * reach)
            .map(|them| them.number)
    }
}

/// One number that sorts by sheet and then by x, for the point so many metres east of a pose.
fn eastwards(pose: &Pose, metres: f32) -> u64 {
    let bits = (pose.at.x + metres).to_bits();
    u64::from(pose.sheet) << 32
        | u64::from(if bits >> 31 == 1 {
            !bits
        } else {
            bits | 1 << 31
        })
}

/// Everyone but one vehicle.
#[derive(Clone, Copy)]
pub(super) struct Traffic<'a> {
    pub crowd: &'a Crowd,
    pub sweep: &'a Sweep,
    /// The vehicles before it in the fleet, and after it.
    pub before: &'a [Vehicle],
    pub after: &'a [Vehicle],
    /// The largest walker's radius, if there are any.
    pub walker_radius: Option<f32>,
    /// Whether vehicles count, as they do not for one that is parked.
    pub heeds_vehicles: bool,
}

impl<'a> Traffic<'a> {
    #[inline]
    pub fn vehicle(&self, obstacle: Obstacle) -> Option<&'a Vehicle> {
        let Obstacle::Vehicle(number) = obstacle else {
            return None;
        };
        match number.checked_sub(self.before.len() + 1) {
            Some(later) => self.after.get(later),
            None => self.before.get(number),
        }
    }

    /// The vehicles whose centres are within `reach` metres of a pose, on its sheet.
    pub fn vehicles_near(&self, pose: Pose, reach: f32) -> impl Iterator<Item = &'a Vehicle> {
        (self.sweep.near(pose, reach)).filter_map(|number| self.vehicle(Obstacle::Vehicle(number)))
    }

    /// Adds all who come within `reach` metres of a pose, carried `back` through a portal.
    pub fn find(
        &self,
        pose: Pose,
        reach: f32,
        back: Option<(PortalId, &Portal)>,
        found: &mut Vec<Neighbour>,
    ) {
        let crowd = self.crowd;
        let mut add = |kind, shape: Capsule, velocity, holds, slot| {
            found.push(Neighbour {
                kind,
                shape: back.map_or(shape, |(_, portal)| shape.carried(portal)),
                velocity: back.map_or(velocity, |(_, portal)| portal.turn(velocity)),
                holds,
                slot,
                through: back.map(|(number, _)| number),
            });
        };
        if self.heeds_vehicles {
            for kind in (self.sweep.near(pose, reach + self.sweep.extent)).map(Obstacle::Vehicle) {
                if let Some(them) = self.vehicle(kind) {
                    let slot = crowd.slots[them.index] as usize;
                    add(kind, them.envelope, them.velocity, them.is_parked, slot);
                }
            }
        }
        let Some(reach) = self.walker_radius.map(|radius| reach + radius) else {
            return;
        };
        let [low, high] = [pose.at - reach, pose.at + reach];
        for slot in crowd.grid.in_box(pose.sheet, low, high).flatten() {
            let (body, walker) = (&crowd.bodies[slot], &crowd.walkers[slot]);
            if !walker.is_rigid && (body.position() - pose.at).norm() < reach {
                let disc = Capsule::disc(body.position(), walker.condition().radius);
                let holds = walker.mode == Mode::Holding;
                add(Obstacle::Walker, disc, body.velocity(), holds, slot);
            }
        }
    }
}
