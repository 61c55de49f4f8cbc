//! How much of the disc about a cell lies on this side of the walls.

use super::grid::DISC;
use outflow_building::{DVec2, Vec2, geometry::SegmentIndex};

const RAYS: usize = 24;

pub(super) struct Sight {
    walls: SegmentIndex,
    origin: DVec2,
    size: f64,
    /// To the rim of the disc in even turns, then to the middle of each of its cells.
    rays: Vec<Vec2>,
    /// How much of each ray is free.
    free: Vec<f32>,
}

impl Sight {
    pub(super) fn new(walls: &[[DVec2; 2]], origin: DVec2, size: f64) -> Self {
        let lines = walls.iter().map(|wall| wall.map(|end| end - origin));
        let rim = (0..RAYS).map(|ray| {
            let way = Vec2::from_angle((ray as f32 + 0.5) * std::f32::consts::TAU / RAYS as f32);
            // The disc is a cross of two bars, five cells by three.
            let (long, short) = (way.abs().max_element(), way.abs().min_element());
            way * (2.5 / long).min(1.5 / short)
        });
        let middles = DISC.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32));
        let rays: Vec<Vec2> = rim.chain(middles).map(|ray| ray * size as f32).collect();
        Self {
            walls: SegmentIndex::new(lines),
            origin,
            size,
            free: vec![1.0; rays.len()],
            rays,
        }
    }

    /// The cells of the disc that can be seen from a cell's middle, and the square metres seen.
    pub(super) fn from(&mut self, middle: DVec2) -> (u32, f32) {
        // A little off, so that a wall drawn through the middles of cells is on one side of them.
        let eye = middle - self.origin + DVec2::new(1e-3, 0.7e-3);
        self.free.fill(1.0);
        for (wall, _) in self.walls.near([eye; 2].into(), 2.5 * self.size) {
            let [a, b] = [wall.a, wall.b].map(|end| (end - eye).as_vec2());
            for (ray, free) in self.rays.iter().zip(&mut self.free) {
                let turn = ray.perp_dot(b - a);
                let (along_ray, along_wall) = (a.perp_dot(b - a) / turn, a.perp_dot(*ray) / turn);
                let hits = (along_ray >= 0.0) & (0.0..=1.0).contains(&along_wall);
                *free = if hits & (along_ray < *free) {
                    along_ray
                } else {
                    *free
                };
            }
        }
        let (mut seen_area, mut whole_area) = (0.0, 0.0);
        for (ray, free) in self.rays.iter().zip(&self.free).take(RAYS) {
            whole_area += ray.length_squared();
            seen_area += ray.length_squared() * free * free;
        }
        let cells = self.free[RAYS..].iter().enumerate();
        let seen = cells
            .map(|(bit, &free)| u32::from(free >= 1.0) << bit)
            .sum();
        let disc = DISC.len() as f32 * (self.size * self.size) as f32;
        (seen, disc * seen_area / whole_area)
    }
}
