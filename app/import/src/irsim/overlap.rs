//! Parts bodies that start in a wall or in each other, which IR-SIM allows and outflow does not.

use super::World;
use outflow_building::{
    DVec2,
    geometry::{Segment, SegmentIndex},
};
use outflow_scenario::write;
use std::f64::consts::TAU;

/// The most bodies that are looked at, since each is held against every other.
const MOST_BODIES: usize = 1000;
/// Metres between the rings on which a free spot is sought, and how many there are.
const STEP: f64 = 0.1;
const RINGS: u32 = 100;
/// Metres that a body which is moved keeps clear.
const GAP: f64 = 0.05;

/// A round body whose start is listed.
pub(super) struct Start {
    /// The index of its population, and its own within that.
    pub number: [usize; 2],
    pub at: DVec2,
    pub radius: f64,
    pub moves: bool,
}

impl World<'_> {
    /// Moves each body that overlaps a wall or an earlier body to the nearest free spot.
    pub(super) fn part_bodies(&mut self) {
        let mut starts = std::mem::take(&mut self.starts);
        if starts.len() > MOST_BODIES {
            return;
        }
        // What never moves may overlap, so it stays unless it is inside a wall.
        starts.sort_by_key(|start| start.moves);
        let lines = |line: &Vec<DVec2>| {
            Vec::from_iter(line.windows(2).map(|two| Segment::new(two[0], two[1])))
        };
        let ring = |ring: &Vec<DVec2>| lines(&[ring, &ring[..1]].concat());
        let solids = Vec::from_iter(
            self.obstacles
                .iter()
                .map(|own| SegmentIndex::new(ring(own))),
        );
        let sides = self.obstacles.iter().flat_map(ring);
        let walls = SegmentIndex::new(sides.chain(self.walls.iter().flat_map(lines)));
        for index in 0..starts.len() {
            let Start {
                number,
                at,
                radius,
                moves,
            } = starts[index];
            let is_free = |at: DVec2, radius: f64, others: &[Start]| {
                walls.nearest(at, radius).is_none()
                    && others
                        .iter()
                        .all(|other| other.at.distance(at) > radius + other.radius)
                    && !solids.iter().any(|solid| solid.encloses(at))
            };
            let ring = |ring: u32| {
                let turn = move |k| DVec2::from_angle(TAU * f64::from(k) / f64::from(8 * ring));
                (0..8 * ring).map(move |k| at + turn(k) * STEP * f64::from(ring))
            };
            let mut spots = (1..=RINGS)
                .flat_map(ring)
                .map(|at| (at * 100.0).round() / 100.0);
            let fits = match moves {
                true => is_free(at, radius - 1e-3, &starts[..index]),
                false => !solids.iter().any(|solid| solid.encloses(at)),
            };
            if !fits && let Some(free) = spots.find(|&spot| is_free(spot, radius + GAP, &starts)) {
                starts[index].at = free;
                self.include(free, radius);
                let population = &mut self.populations[number[0]];
                population["positions"][number[1]] = write::point(free);
                let name = population["name"].as_str().unwrap_or_default().to_owned();
                self.warn(format!(
                    "`{name}` overlaps something at ({}, {}), so it starts at ({}, {})",
                    at.x, at.y, free.x, free.y
                ));
            }
        }
    }
}
