//! What is all round someone, whichever way they look: bodies, walls and the density.

use super::{Perception, sight::is_opaque};
use crate::{environment::Spot, walking::bars};
use glam::Vec2;
use outflow_building::{Edge, EdgeKind};
use outflow_sdk::{Door, Neighbour, Wall};
use std::f32::consts::{PI, TAU};

/// The rays that measure the floor round someone.
const RAYS: u32 = 32;

/// A list, with whose it is and the metres that it covers.
type Kept<T> = (Option<(usize, f32)>, Vec<T>);

/// The lists of the person who last asked.
#[derive(Default)]
pub(super) struct Lists {
    others: Kept<(f32, u32)>,
    walls: Kept<Wall>,
    edges: Vec<u32>,
}

impl Lists {
    pub fn forget(&mut self) {
        (self.others.0, self.walls.0) = (None, None);
    }
}

impl Perception<'_> {
    fn edges_within<'s>(
        &'s self,
        spot: Spot,
        metres: f32,
        found: &'s mut Vec<u32>,
    ) -> impl Iterator<Item = &'s Edge> + Clone {
        let sheet = self.world.sheet(spot);
        let ([low, high], reach) = (sheet.bounds(), metres.max(0.0));
        sheet.edges_near(
            (spot.at - reach).max(low),
            (spot.at + reach).min(high),
            found,
        );
        found.iter().map(|&it| &sheet.edges()[it as usize])
    }

    pub(super) fn nth_other(&self, index: usize, nth: usize, metres: f32) -> Option<Neighbour> {
        let Lists {
            others: (of, near),
            edges,
            ..
        } = &mut **self.lists.borrow_mut();
        if of.replace((index, metres)) != Some((index, metres)) {
            let (world, spot) = (self.world, self.world.spot(index));
            let (building, open) = (world.model.building(), &world.gates.open);
            let edges = self.edges_within(spot, metres, edges);
            let is_hidden = |to: Vec2| {
                let mut met = edges
                    .clone()
                    .filter(|edge| edge.meets(spot.at, to - spot.at).is_some());
                met.any(|edge| is_opaque(edge, open))
            };
            near.clear();
            near.extend(self.around(spot, metres).filter(|&(_, other)| {
                other as usize != index && !is_hidden(world.spot(other as usize).at)
            }));
            for edge in edges.clone() {
                let EdgeKind::Portal { portal } = edge.kind else {
                    continue;
                };
                let portal = building.portal(portal);
                let back = building.portal(portal.twin);
                let beyond = Spot::new(portal.to as usize, portal.carry(spot.at));
                near.extend(self.around(beyond, metres).filter(|&(_, other)| {
                    let at = back.carry(world.spot(other as usize).at);
                    edge.meets(spot.at, at - spot.at).is_some() && !is_hidden(at)
                }));
            }
            near.sort_unstable_by_key(|&(distance, other)| (distance.to_bits(), other));
        }
        Some(self.describe(near.get(nth)?.1 as usize))
    }

    pub(super) fn nth_wall(&self, index: usize, nth: usize, metres: f32) -> Option<Wall> {
        let Lists {
            walls: (of, walls),
            edges,
            ..
        } = &mut **self.lists.borrow_mut();
        if of.replace((index, metres)) != Some((index, metres)) {
            let (world, spot) = (self.world, self.world.spot(index));
            // Directions on a flight hold where the person is, so its walls are given about them.
            let here = world.position(spot);
            let in_plan = |at: Vec2| here + world.in_plan(spot, at - spot.at).as_dvec2();
            walls.clear();
            for edge in self.edges_within(spot, metres, edges) {
                let nearest = edge.segment().nearest(spot.at.as_dvec2()).as_vec2();
                if nearest.distance(spot.at) <= metres
                    && (edge.b - edge.a).perp_dot(spot.at - edge.a) >= 0.0
                    && bars(world.model.building(), &world.gates.open, edge, spot.at)
                {
                    let mut wall = Wall::default();
                    [wall.from, wall.to, wall.nearest] = [edge.a, edge.b, nearest].map(in_plan);
                    walls.push(wall);
                }
            }
        }
        walls.get(nth).copied()
    }

    /// The floor ends at a wall, a closed door, a stair and an exit.
    pub(super) fn density_round(&self, index: usize, metres: f32) -> f32 {
        let (world, spot) = (self.world, self.world.spot(index));
        let [low, high] = world.sheet(spot).bounds();
        let metres = metres
            .max(world.people[index].radius)
            .min(low.distance(high));
        let lists = &mut **self.lists.borrow_mut();
        let edges = self
            .edges_within(spot, metres, &mut lists.edges)
            .filter(|edge| {
                matches!(edge.kind, EdgeKind::Portal { .. }) || is_opaque(edge, &world.gates.open)
            });
        let share = |number: u32| {
            let ray = Vec2::from_angle(TAU * (number as f32 + 0.5) / RAYS as f32) * metres;
            let ends = edges.clone().filter_map(|edge| edge.meets(spot.at, ray));
            ends.fold(1.0, f32::min)
        };
        let covered = (0..RAYS).map(share).map(|it| it * it).sum::<f32>() / RAYS as f32;
        self.hearers(spot, metres).count() as f32 / (PI * metres * metres * covered)
    }

    pub(super) fn nth_door(&self, index: usize, number: u32) -> Option<Door> {
        let (world, plan) = (self.world, &self.world.model.setup().plan);
        plan.doors.get(number as usize)?;
        let at = plan.exits.len() + number as usize;
        let (gate, mut door) = (&world.model.building().gates()[at], Door::default());
        (door.index, door.floor, door.width) = (number, gate.floor as u32, gate.width as f32);
        (door.position, door.open) = (gate.line[0].midpoint(gate.line[1]), world.gates.open[at]);
        let (eye, middle) = (
            self.eye(index),
            Spot::from_plan(world.model.building(), gate.floor, door.position),
        );
        door.in_sight = self.sees_up_to(&eye, middle);
        Some(door)
    }
}
