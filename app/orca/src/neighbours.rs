//! The half-planes of an agent's neighbours, eight at a time.

use crate::{
    Agent, Timing,
    kernel::{Encounter, HalfPlane},
};
use glam::Vec2;
use outflow_lanes::{Kernel, Lanes, Pair, WIDTH};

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
    fn run<L: Lanes>(mut self) {
        let (agent, timing) = (self.agent, self.timing);
        for others in self.others.chunks(WIDTH) {
            let mut fields = [[1.0; WIDTH]; 6];
            for (lane, other) in others.iter().enumerate() {
                for (field, value) in fields.iter_mut().zip(as_met(agent, other)) {
                    field[lane] = value;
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
            for lane in 0..others.len() {
                let (normal, limit) = (Pair::new(x[lane], y[lane]), limit[lane]);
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
