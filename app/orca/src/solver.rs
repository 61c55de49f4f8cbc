//! From one agent's preferred velocity to a safe one.

use crate::{
    Agent, Timing, Wall,
    kernel::{HalfPlane, closest_allowed},
    neighbours::Neighbours,
};
use glam::Vec2;
use outflow_simd::{Instructions, Pair, dispatch};

/// A speed, in top speeds, so great that coming closest to it means going furthest its way.
const FAR: f32 = 1e6;

/// The velocity nearest to `preferred` that is safe, and no faster than `max_speed`.
///
/// Where the neighbours leave none, it is the one that intrudes on them least; walls always hold.
/// This allocates two small buffers: keep a [`Solver`] to avoid that.
pub fn safe_velocity(
    agent: &Agent,
    preferred: Vec2,
    max_speed: f32,
    neighbours: &[Agent],
    walls: &[Wall],
    timing: Timing,
) -> Vec2 {
    Solver::default().safe_velocity(agent, preferred, max_speed, neighbours, walls, timing)
}

/// The buffers of [`safe_velocity`]. They carry nothing from one call to the next.
#[derive(Clone, Debug, Default)]
pub struct Solver {
    /// The walls' half-planes and then the neighbours', in units of the top speed.
    planes: Vec<HalfPlane<f32>>,
    bisectors: Vec<HalfPlane<f32>>,
}

impl Solver {
    /// [`safe_velocity`], allocating only when it is given more than ever before.
    pub fn safe_velocity(
        &mut self,
        agent: &Agent,
        preferred: Vec2,
        max_speed: f32,
        neighbours: &[Agent],
        walls: &[Wall],
        timing: Timing,
    ) -> Vec2 {
        if !(preferred.is_finite() && max_speed.is_normal() && max_speed > 0.0) {
            return Vec2::ZERO;
        }
        self.reserve(walls.len() + neighbours.len());
        let mut hard = 0;
        if timing.is_valid() {
            (walls.iter()).for_each(|wall| self.add(of_wall(wall), max_speed));
            hard = self.planes.len();
            let kernel = Neighbours {
                agent,
                others: neighbours,
                timing,
                take: |plane| self.add(plane, max_speed),
            };
            dispatch(Instructions::Best, kernel);
        }
        let scale = f64::from(max_speed);
        let wanted = (preferred.as_dvec2() / scale).clamp_length_max(FAR.into());
        if wanted.length_squared() <= 1.0 && self.allows(Pair::splat(wanted.as_vec2())) {
            return within(preferred, max_speed);
        }
        let velocity = self.solve(Pair::splat(wanted.as_vec2()), hard);
        within(Vec2::new(velocity.x, velocity.y) * max_speed, max_speed)
    }

    /// Empties the buffers, and makes room for this many half-planes.
    pub(crate) fn reserve(&mut self, planes: usize) {
        for buffer in [&mut self.planes, &mut self.bisectors] {
            buffer.clear();
            buffer.reserve(planes);
        }
    }

    /// Adds a half-plane if it forbids anything.
    #[inline]
    fn add(&mut self, HalfPlane { normal, limit }: HalfPlane<f32>, max_speed: f32) {
        // Whatever is not a number fails these comparisons, and so is left out.
        if limit < max_speed && (0.99..1.01).contains(&normal.dot(normal)) {
            let limit = (limit / max_speed).max(-FAR);
            self.planes.push(HalfPlane { normal, limit });
        }
    }

    fn allows(&self, velocity: Pair<f32>) -> bool {
        (self.planes.iter()).all(|plane| intrusion(plane, velocity) <= 0.0)
    }

    fn solve(&mut self, wanted: Pair<f32>, hard: usize) -> Pair<f32> {
        // Rounding depends on the order of the half-planes, so they get one of their own.
        let (walls, neighbours) = self.planes.split_at_mut(hard);
        for planes in [walls, neighbours] {
            planes.sort_unstable_by(|a, b| {
                let direction =
                    |plane: &HalfPlane<f32>| [plane.normal.x, plane.normal.y].map(f32::to_bits);
                (a.limit.total_cmp(&b.limit)).then_with(|| direction(a).cmp(&direction(b)))
            });
        }
        match closest_allowed(&self.planes, wanted, 1.0) {
            (velocity, true) => velocity,
            (velocity, false) => self.least_intrusive(velocity, hard),
        }
    }

    /// Makes the deepest intrusion into a neighbour's half-plane as shallow as the walls allow
    /// (section 5.3 of the paper).
    fn least_intrusive(&mut self, start: Pair<f32>, hard: usize) -> Pair<f32> {
        let (walls, neighbours) = self.planes.split_at(hard);
        let keeps_off_walls = walls.iter().all(|wall| intrusion(wall, start) <= 1e-5);
        let mut velocity = if keeps_off_walls {
            start
        } else {
            Pair::default()
        };
        let mut deepest = 0.0;
        for (index, plane) in neighbours.iter().enumerate() {
            if intrusion(plane, velocity) <= deepest {
                continue;
            }
            // The best velocity now has this half-plane among its deepest.
            self.bisectors.clear();
            self.bisectors.extend_from_slice(walls);
            let earlier = neighbours[..index].iter();
            self.bisectors
                .extend(earlier.filter_map(|other| no_deeper(other, plane)));
            if let (best, true) = closest_allowed(&self.bisectors, plane.normal * -FAR, 1.0) {
                velocity = best;
            }
            deepest = intrusion(plane, velocity);
        }
        velocity
    }
}

fn intrusion(plane: &HalfPlane<f32>, velocity: Pair<f32>) -> f32 {
    velocity.dot(plane.normal) - plane.limit
}

/// The velocities that are no deeper in `other` than in `plane`.
fn no_deeper(other: &HalfPlane<f32>, plane: &HalfPlane<f32>) -> Option<HalfPlane<f32>> {
    let normal = other.normal - plane.normal;
    let length = normal.length();
    (length > 1e-5).then(|| HalfPlane {
        normal: normal * length.recip(),
        limit: (other.limit - plane.limit) / length,
    })
}

fn of_wall(wall: &Wall) -> HalfPlane<f32> {
    HalfPlane {
        normal: Pair::splat(wall.towards.normalize_or_zero()),
        limit: wall.max_approach.max(0.0),
    }
}

/// Takes off what rounding added, so that the promise holds to the last bit.
fn within(velocity: Vec2, max_speed: f32) -> Vec2 {
    let (velocity, most) = (velocity.as_dvec2(), f64::from(max_speed) * (1.0 - 3e-7));
    match velocity.length_squared() {
        squared if squared <= most * most => velocity.as_vec2(),
        squared if squared.is_finite() => (velocity * (most / squared.sqrt())).as_vec2(),
        _ => Vec2::ZERO,
    }
}
