//! The walls and bodies round one rider, in the coordinates of its sheet.

use super::{
    rider::{Cause, Rider, Size},
    shape::{Capsule, Pose},
};
use crate::walking::{Crowd, Mode, NO_EXIT};
use glam::Vec2;
use outflow_building::{Building, EdgeKind, GateKind, Ground, Portal, StairKind, WALL_GIVE};

/// Metres that a centre keeps from a closed line, so that routes can tell which side it is on.
const KEEP_OFF: f32 = 0.05;

/// The building as it is for one body now.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub building: &'a Building,
    pub open: &'a [bool],
    /// The exit that it is making for, as the crowd keeps it.
    pub exit: f32,
    pub size: Size,
}

#[derive(Default)]
pub(super) struct Walls {
    pub solid: Vec<Capsule>,
    /// The closed lines, solid or not, which its centre may not cross.
    barred: Vec<Capsule>,
    /// The portals that can be seen through.
    pub portals: Vec<u32>,
    /// Whether a line that counts or carries people is in reach.
    pub has_gate: bool,
    edges: Vec<u32>,
}

impl Walls {
    pub fn new() -> Self {
        Self {
            solid: Vec::with_capacity(256),
            barred: Vec::with_capacity(64),
            portals: Vec::with_capacity(64),
            has_gate: false,
            edges: Vec::with_capacity(1024),
        }
    }

    /// The closed line that a centre would run into between two points.
    pub fn bar(&self, from: Vec2, to: Vec2) -> Option<&Capsule> {
        self.barred.iter().find(|line| {
            let least = KEEP_OFF.min(line.gap(&Capsule::disc(from, 0.0)) - 1e-5);
            Capsule::new(from, to, 0.0).gap(line) < least
        })
    }

    pub fn find(&mut self, terrain: Terrain, pose: Pose, reach: f32) {
        let (building, at) = (terrain.building, pose.at);
        let sheet = &building.sheets()[pose.sheet as usize];
        sheet.edges_near(at - reach, at + reach, &mut self.edges);
        self.solid.clear();
        self.barred.clear();
        self.portals.clear();
        self.has_gate = false;
        for edge in self
            .edges
            .iter()
            .map(|&index| &sheet.edges()[index as usize])
        {
            let line = Capsule::new(edge.a, edge.b, 0.0);
            if line.nearest(at).distance_squared(at) > reach * reach {
                continue;
            }
            // A long body that is caught has to swing to get out, to the side that its centre is on.
            let mut shuts = |is_open: bool| {
                self.has_gate = true;
                self.barred.extend((!is_open).then_some(line));
                let size = terrain.size;
                !(is_open || (size.half_axis > 0.0 && size.at(pose).gap(&line) < -WALL_GIVE))
            };
            let is_solid = match edge.kind {
                EdgeKind::Wall => true,
                EdgeKind::WallBehind { portal } => {
                    let [a, b] = building.portals()[portal as usize].line;
                    (b - a).perp_dot(at - a) > -1e-4
                }
                EdgeKind::Door { gate, .. } => shuts(terrain.open[gate as usize]),
                EdgeKind::Portal { portal } => {
                    self.portals.push(portal);
                    shuts(terrain.admits(portal))
                }
            };
            self.solid.extend(is_solid.then_some(line));
        }
    }
}

impl Terrain<'_> {
    /// Whoever is on a ramp when it closes may still leave it.
    fn admits(&self, number: u32) -> bool {
        let portal = &self.building.portals()[number as usize];
        let is_exit = self.building.gates()[portal.gate as usize].kind == GateKind::Exit;
        let takes_wheels = match &self.building.sheets()[portal.to as usize].ground {
            Ground::Slope(flight) => flight.kind == StairKind::Ramp,
            _ => !is_exit || self.exit != NO_EXIT,
        };
        number % 2 == 1 || (self.open[portal.gate as usize] && takes_wheels)
    }
}

/// Someone else's body, or their claim.
#[derive(Clone, Copy)]
pub(super) struct Other {
    pub shape: Capsule,
    pub velocity: Vec2,
    /// Whether they stay where they are, whoever comes.
    pub holds: bool,
    pub cause: Cause,
    pub slot: usize,
    /// The portal that carried them onto the rider's sheet.
    pub through: Option<u32>,
}

/// The riders by sheet and then from west to east. They can be too large for the crowd's grid.
#[derive(Default)]
pub(super) struct Order {
    entries: Vec<(u64, Vec2, usize)>,
    /// Metres from a centre that any claim can reach within this step.
    pub extent: f32,
}

impl Order {
    pub fn new(riders: usize) -> Self {
        let entries = (0..riders).map(|number| (0, Vec2::ZERO, number)).collect();
        Self {
            entries,
            extent: 0.0,
        }
    }

    pub fn update(&mut self, riders: &[Rider]) {
        self.entries.retain_mut(|(place, at, number)| {
            let pose = riders[*number].pose;
            (*place, *at) = (place_of(pose.sheet, pose.at.x), pose.at);
            !riders[*number].is_gone
        });
        self.entries.sort_unstable_by_key(|entry| entry.0);
    }

    pub fn near(&self, pose: Pose, reach: f32) -> impl Iterator<Item = usize> {
        let [west, east] = [-reach, reach].map(|off| place_of(pose.sheet, pose.at.x + off));
        let first = self.entries.partition_point(|entry| entry.0 < west);
        (self.entries[first..].iter())
            .take_while(move |entry| entry.0 <= east)
            .filter(move |(_, at, _)| at.distance_squared(pose.at) <= reach * reach)
            .map(|entry| entry.2)
    }
}

/// One number that sorts by sheet and then from west to east.
fn place_of(sheet: u32, x: f32) -> u64 {
    let flip = if x.is_sign_negative() {
        u32::MAX
    } else {
        1 << 31
    };
    u64::from(sheet) << 32 | u64::from(x.to_bits() ^ flip)
}

/// Everyone but one rider.
#[derive(Clone, Copy)]
pub(super) struct Company<'a> {
    pub crowd: &'a Crowd,
    pub order: &'a Order,
    /// The riders before it in the fleet, and after it.
    pub before: &'a [Rider],
    pub after: &'a [Rider],
    /// The largest walker's radius, if there are any.
    pub walker_radius: Option<f32>,
}

impl<'a> Company<'a> {
    pub fn rider(&self, number: usize) -> Option<&'a Rider> {
        match number.checked_sub(self.before.len() + 1) {
            Some(later) => self.after.get(later),
            None => self.before.get(number),
        }
    }

    /// The riders whose centres are within `reach` of a pose, on its sheet.
    pub fn riders_near(&self, pose: Pose, reach: f32) -> impl Iterator<Item = &'a Rider> {
        (self.order.near(pose, reach)).filter_map(|number| self.rider(number))
    }

    fn add(&self, pose: Pose, reach: f32, back: Option<(u32, &Portal)>, found: &mut Vec<Other>) {
        let mut add = |shape: Capsule, velocity, slot: usize, cause, holds| {
            found.push(Other {
                shape: back.map_or(shape, |(_, portal)| shape.carried(portal)),
                velocity: back.map_or(velocity, |(_, portal)| portal.turn(velocity)),
                holds,
                cause,
                slot,
                through: back.map(|(number, _)| number),
            });
        };
        for number in self.order.near(pose, reach + self.order.extent) {
            if let Some(rider) = self.rider(number) {
                let slot = self.crowd.slots[rider.index] as usize;
                add(
                    rider.claim,
                    rider.velocity,
                    slot,
                    Cause::Rider(number),
                    rider.is_parked,
                );
            }
        }
        let Some(reach) = self.walker_radius.map(|radius| reach + radius) else {
            return;
        };
        for slot in (self
            .crowd
            .grid
            .in_box(pose.sheet, pose.at - reach, pose.at + reach))
        .flatten()
        {
            let (body, walker) = (&self.crowd.bodies[slot], &self.crowd.walkers[slot]);
            if !walker.is_rigid && body.position().distance(pose.at) < reach {
                let disc = Capsule::disc(body.position(), walker.condition().radius);
                add(
                    disc,
                    body.velocity(),
                    slot,
                    Cause::Walker,
                    walker.mode == Mode::Holding,
                );
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Survey {
    pub walls: Walls,
    pub others: Vec<Other>,
}

impl Survey {
    /// With room for a crush, so that a warm step allocates nothing.
    pub fn new() -> Self {
        Self {
            walls: Walls::new(),
            others: Vec::with_capacity(1024),
        }
    }

    /// Finds all that comes within `reach` of the centre.
    pub fn take(&mut self, terrain: Terrain, company: Company, pose: Pose, reach: f32) {
        self.walls.find(terrain, pose, reach);
        self.others.clear();
        company.add(pose, reach, None, &mut self.others);
        let portals = terrain.building.portals();
        for &number in &self.walls.portals {
            let (there, back) = (&portals[number as usize], &portals[number as usize ^ 1]);
            company.add(
                pose.carried(there),
                reach,
                Some((number ^ 1, back)),
                &mut self.others,
            );
        }
    }
}
