//! The arcs that a long vehicle tries from a pose, and the room that it has along each, eight at once.

use crate::model::{Capsule, Pose, Size, seen_from};
use crate::vehicles::{boxes::Bounds, parameters::planner::*, vehicle::Leg};
use glam::Vec2;
use outflow_simd::{Instructions, Kernel, Pair, Real, Simd, WIDTH, dispatch};

/// How many there are to try: anywhere, close beside a wall, and in all.
pub(super) const USUAL: usize = both_ways(FORWARD) + both_ways(REVERSE);
pub(super) const BESIDE_WALL: usize = USUAL + both_ways(GENTLE);
pub(super) const ALL: usize = BESIDE_WALL + 4;
const BLOCKS: usize = ALL.div_ceil(WIDTH);

/// The shares of an arc at which the room is measured. Only a body that touches something needs the
/// first two: it must not swing into that on its way off.
const SHARES: [f32; 4] = [0.05, 0.2, 0.5, 1.0];

/// The same share of eight arcs: the cosines and sines of half their turns, and their lengths.
type Samples = [[f32; WIDTH]; 3];

#[derive(Default)]
pub(super) struct Arcs {
    pub legs: [Leg; ALL],
    samples: [[Samples; SHARES.len()]; BLOCKS],
    /// The turning radius, the radius and the half axis that they are for.
    made_for: [f32; 3],
    /// Where something must be to matter on any of them, as the body sees it.
    ground: Bounds,
}

/// Metres from each arc to the nearest shape, up to [`ROOMY`].
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub least: [[f32; WIDTH]; BLOCKS],
    pub at_end: [[f32; WIDTH]; BLOCKS],
}

/// What is measured: from a pose, so many of the arcs, against shapes.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub pose: Pose,
    pub count: usize,
    pub is_touching: bool,
    pub shapes: &'a [Capsule],
}

const fn both_ways(bends: &[f32]) -> usize {
    2 * bends.len() - (bends[0] == 0.0) as usize
}

impl Arcs {
    /// Makes them those of a body.
    pub fn fit(&mut self, size: Size, turning_radius: f32) {
        let body = [turning_radius, size.radius, size.half_axis];
        if std::mem::replace(&mut self.made_for, body) == body {
            return;
        }
        let kinds = [
            (FORWARD, 1.0),
            (REVERSE, -1.0),
            (GENTLE, 1.0),
            (&[1.0], SHORT),
            (&[1.0], -SHORT),
        ];
        let legs = kinds.into_iter().flat_map(|(bends, length)| {
            let to_each_side = |&bend: &f32| [bend].into_iter().chain((bend > 0.0).then(|| -bend));
            (bends.iter().flat_map(to_each_side))
                .map(move |bend| Leg::new(bend / turning_radius, length * ARC))
        });
        let mut corner = Vec2::ZERO;
        for (arc, leg) in legs.enumerate() {
            self.legs[arc] = leg;
            for (samples, share) in self.samples[arc / WIDTH].iter_mut().zip(SHARES) {
                let part = Leg::new(leg.curvature, leg.length * share);
                let values = [part.half_turn.x, part.half_turn.y, part.length];
                (samples.iter_mut().zip(values)).for_each(|(all, one)| all[arc % WIDTH] = one);
                let body = size.at(part.end(Pose::new(0, Vec2::ZERO, Vec2::X)));
                corner = corner.max(body.a.abs()).max(body.b.abs());
            }
        }
        self.ground = Bounds::round(&Capsule::new(-corner, corner, size.radius), ROOMY);
    }

    pub fn room(&self, instructions: Instructions, trial: Trial) -> Room {
        dispatch(instructions, Measure(self, trial))
    }
}

struct Measure<'a>(&'a Arcs, Trial<'a>);

impl Kernel for Measure<'_> {
    type Output = Room;

    #[inline(always)]
    fn run<L: Simd>(self) -> Room {
        let Self(arcs, trial) = self;
        let ([_, radius, half_axis], pose) = (arcs.made_for, trial.pose);
        let shares = if trial.is_touching { 0 } else { 2 }..SHARES.len();
        let blocks = trial.count.div_ceil(WIDTH);
        let mut room = Room::AMPLE;
        let seen = |point: Vec2| seen_from(pose.facing, point - pose.at);
        let matters =
            |it: &&Capsule| (arcs.ground).meets(&Capsule::new(seen(it.a), seen(it.b), it.radius));
        let Some(first) = trial.shapes.iter().position(|it| matters(&it)) else {
            return room;
        };
        let zero = Pair::<L>::splat(Vec2::ZERO);
        let mut axes = [[Axis::new(zero, zero); SHARES.len()]; BLOCKS];
        for (axes, samples) in axes.iter_mut().zip(&arcs.samples).take(blocks) {
            for share in shares.clone() {
                axes[share] = axis_after(pose, half_axis, &samples[share]);
            }
        }
        for shape in trial.shapes[first..].iter().filter(matters) {
            let other = Axis::new(Pair::splat(shape.a), Pair::splat(shape.b));
            for (block, axes) in axes.iter().enumerate().take(blocks) {
                let (mut least, mut gap) = (L::load(&room.least[block]), L::splat(ROOMY));
                for axis in &axes[shares.clone()] {
                    let squared = match shape.a == shape.b {
                        true => axis.squared_to(other.a),
                        false => axis.squared_between(&other),
                    };
                    gap = squared.sqrt() - radius - shape.radius;
                    least = least.min(gap);
                }
                room.least[block] = least.store();
                room.at_end[block] = L::load(&room.at_end[block]).min(gap).store();
            }
        }
        room
    }
}

impl Room {
    const AMPLE: Self = Self {
        least: [[ROOMY; WIDTH]; BLOCKS],
        at_end: [[ROOMY; WIDTH]; BLOCKS],
    };

    /// The least metres along an arc, and those at its end.
    #[inline]
    pub fn of(&self, arc: usize) -> [f32; 2] {
        [&self.least, &self.at_end].map(|metres| metres[arc / WIDTH][arc % WIDTH])
    }
}

/// The axes of eight capsules. The sums are those of [`Capsule::gap`], to the last bit.
#[derive(Clone, Copy)]
struct Axis<L> {
    a: Pair<L>,
    b: Pair<L>,
    span: Pair<L>,
    squared_length: L,
}

impl<L: Real> Axis<L> {
    #[inline(always)]
    fn new(a: Pair<L>, b: Pair<L>) -> Self {
        let span = b - a;
        let squared_length = span.dot(span).at_least(1e-12);
        Self {
            a,
            b,
            span,
            squared_length,
        }
    }

    #[inline(always)]
    fn squared_to(&self, point: Pair<L>) -> L {
        let share = (point - self.a).dot(self.span) / self.squared_length;
        let offset = self.a + self.span * share.at_least(0.0).at_most(1.0) - point;
        offset.dot(offset)
    }

    #[inline(always)]
    fn parts(&self, other: &Self) -> L::Mask {
        (self.span.cross(other.a - self.a) * self.span.cross(other.b - self.a)).under(0.0)
    }

    #[inline(always)]
    fn squared_between(&self, other: &Self) -> L {
        let theirs = self.squared_to(other.a).min(self.squared_to(other.b));
        let ours = other.squared_to(self.a).min(other.squared_to(self.b));
        (theirs.min(ours)).only(!(self.parts(other) & other.parts(self)))
    }
}

/// As [`Leg::end`] and [`Size::at`] give it.
#[inline(always)]
fn axis_after<L: Simd>(pose: Pose, half_axis: f32, [cos, sin, length]: &Samples) -> Axis<L> {
    let (cos, sin) = (L::load(cos), L::load(sin));
    let facing = Pair::<L>::splat(pose.facing);
    let chord = facing * cos + facing.left() * sin;
    let facing = (chord * cos + chord.left() * sin).unit();
    let at = Pair::splat(pose.at) + chord * L::load(length);
    let axis = facing * L::splat(half_axis);
    Axis::new(at - axis, at + axis)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng};
    use std::array::from_fn;

    #[test]
    fn the_room_along_each_arc_is_what_the_capsules_measure() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(1);
        let mut within = |low: f32, high: f32| random.random_range(low..high);
        let (mut arcs, mut tight) = (Arcs::default(), 0);
        for case in 0..600 {
            let (radius, half_axis) = (within(0.2, 0.7), within(0.0, 1.2));
            let size = Size { radius, half_axis };
            arcs.fit(size, within(0.05, 2.0));
            let at = Vec2::new(within(-50.0, 50.0), within(-50.0, 50.0));
            let pose = Pose::new(0, at, Vec2::from_angle(within(-3.2, 3.2)));
            let shapes: [_; 3] = from_fn(|kind| {
                let [a, b] = from_fn(|_| at + Vec2::new(within(-4.0, 4.0), within(-4.0, 4.0)));
                Capsule::new(a, if kind == 0 { a } else { b }, 0.25 * (2 - kind) as f32)
            });
            let trial = Trial {
                pose,
                count: ALL,
                is_touching: case % 2 == 0,
                shapes: &shapes,
            };
            for instructions in [Instructions::Best, Instructions::Portable] {
                let room = arcs.room(instructions, trial);
                for (arc, leg) in arcs.legs.iter().enumerate() {
                    let gaps = SHARES.map(|share| {
                        let body = size.at(pose.along(leg.curvature, leg.length * share));
                        (shapes.iter()).fold(ROOMY, |least, shape| least.min(body.gap(shape)))
                    });
                    let measured = &gaps[if trial.is_touching { 0 } else { 2 }..];
                    let least = measured.iter().copied().fold(ROOMY, f32::min);
                    assert_eq!(room.of(arc), [least, gaps[3]], "case {case}, arc {arc}");
                    tight += usize::from((0.0..ROOMY).contains(&least));
                }
            }
        }
        assert!(tight > 1000);
    }
}
