//! Who stands where, while people are being placed.

use crate::environment::Spot;

const NOBODY: u32 = u32::MAX;

/// A hash grid. Cells that collide only make a list longer.
pub(super) struct Occupancy {
    cell: f32,
    /// The last body added to each bucket.
    buckets: Vec<u32>,
    /// Each body with its radius, and the one added to its bucket before it.
    bodies: Vec<(Spot, f32, u32)>,
}

impl Occupancy {
    pub fn new(people: usize, largest_radius: f32) -> Self {
        Self {
            cell: 2.0 * largest_radius,
            buckets: vec![NOBODY; (4 * people).next_power_of_two()],
            bodies: Vec::with_capacity(people),
        }
    }

    pub fn count(&self) -> usize {
        self.bodies.len()
    }

    pub fn add(&mut self, spot: Spot, radius: f32) {
        let bucket = self.bucket(spot, 0, 0);
        self.bodies.push((spot, radius, self.buckets[bucket]));
        self.buckets[bucket] = self.bodies.len() as u32 - 1;
    }

    /// Takes away all but the first `count` bodies.
    pub fn truncate(&mut self, count: usize) {
        for index in (count..self.bodies.len()).rev() {
            let (spot, _, before) = self.bodies[index];
            let bucket = self.bucket(spot, 0, 0);
            self.buckets[bucket] = before;
        }
        self.bodies.truncate(count);
    }

    /// A body whose centre is nearer than `share` of the two radii.
    pub fn overlap(&self, spot: Spot, radius: f32, share: f32) -> Option<Spot> {
        for (east, north) in [0, -1, 1]
            .into_iter()
            .flat_map(|north| [0, -1, 1].map(|east| (east, north)))
        {
            let mut next = self.buckets[self.bucket(spot, east, north)];
            while let Some(&(other, its_radius, before)) = self.bodies.get(next as usize) {
                if other.sheet == spot.sheet
                    && other.at.distance(spot.at) < (radius + its_radius) * share
                {
                    return Some(other);
                }
                next = before;
            }
        }
        None
    }

    fn bucket(&self, spot: Spot, east: i64, north: i64) -> usize {
        let cell = (spot.at / self.cell).floor().as_i64vec2();
        let hash = cell.x + east + (cell.y + north) * 92_821 + i64::from(spot.sheet) * 689_287_499;
        hash as usize & (self.buckets.len() - 1)
    }
}
