//! The half-planes of an agent's neighbours, eight at a time.

use crate::{
    Agent, Timing,
    kernel::{Encounter, HalfPlane},
};
use glam::Vec2;
use outflow_simd::{Kernel, Pair, Simd, WIDTH};

/// Hands each neighbour's half-plane to `take`.
pub(crate) struct Neighbours<'a, F> {
    pub agent: &'a Agent,
    pub others: &'a [Agent],
    pub timing: Timing,
    pub take: F,
}

impl<F: FnMut(HalfPlane<f32>)> Kernel for Neighbours<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Simd>(mut self) {
        let (agent, timing) = (self.agent, self.timing);
        for others in self.others.chunks(WIDTH) {
            let mut fields = [[1.0; WIDTH]; 6];
            for (element, other) in others.iter().enumerate() {
                for (field, value) in fields.iter_mut().zip(as_met(agent, other)) {
                    field[element] = value;
                }
            }
            let encounter = Encounter {
                offset: Pair::new(L::load(&fields[0]), L::load(&fields[1])),
                velocity: Pair::splat(agent.velocity),
                their_velocity: Pair::new(L::load(&fields[2]), L::load(&fields[3])),
                clearance: L::load(&fields[4]),
                share: L::load(&fields[5]),
            };
            let Encounter {
                offset, clearance, ..
            } = encounter;
            // Discs that overlap part within one step.
            let horizon = L::select(
                (clearance * clearance).below(offset.dot(offset)),
                L::splat(timing.horizon.max(timing.time_step)),
                L::splat(timing.time_step.max(0.0)),
            );
            let HalfPlane { normal, limit } = HalfPlane::of_neighbour(&encounter, horizon);
            let (x, y, limit) = (normal.x.store(), normal.y.store(), limit.store());
            for element in 0..others.len() {
                let (normal, limit) = (Pair::new(x[element], y[element]), limit[element]);
                (self.take)(HalfPlane { normal, limit });
            }
        }
    }
}

/// A neighbour's offset and velocity, the two radii together, and the agent's share of the work.
#[inline(always)]
fn as_met(agent: &Agent, other: &Agent) -> [f32; 6] {
    let clearance = agent.radius.max(0.0) + other.radius.max(0.0);
    let mut offset = other.position - agent.position;
    if offset == Vec2::ZERO {
        offset = (other.velocity - agent.velocity).normalize_or(Vec2::X) * clearance * 1e-3;
    }
    let share = if other.avoids { 0.5 } else { 1.0 };
    [
        offset.x,
        offset.y,
        other.velocity.x,
        other.velocity.y,
        clearance,
        share,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use outflow_simd::{Instructions, dispatch};
    use rand::{Rng, SeedableRng};

    #[test]
    fn every_width_gives_the_planes_of_one_neighbour_at_a_time() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(1);
        let mut point = || Vec2::new(random.random(), random.random()) * 4.0 - 2.0;
        let others: Vec<_> = (0..203)
            .map(|_| Agent::new(point(), point(), 0.4))
            .collect();
        let (agent, timing) = (&Agent::new(point(), point(), 0.4), Timing::new(2.0, 0.1));
        let plain = others.iter().map(|other| {
            let offset = other.position - agent.position;
            let encounter = Encounter {
                offset: Pair::splat(offset),
                velocity: Pair::splat(agent.velocity),
                their_velocity: Pair::splat(other.velocity),
                clearance: 0.8,
                share: 0.5,
            };
            HalfPlane::of_neighbour(&encounter, if offset.length() > 0.8 { 2.0 } else { 0.1 })
        });
        let plain: Vec<HalfPlane<f32>> = plain.collect();
        for instructions in [Instructions::Best, Instructions::Portable] {
            let mut planes = Vec::new();
            let take = |plane| planes.push(plane);
            dispatch(
                instructions,
                Neighbours {
                    agent,
                    others: &others,
                    timing,
                    take,
                },
            );
            assert_eq!(planes, plain);
        }
    }
}
