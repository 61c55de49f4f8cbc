//! Keeps walkers off vehicles. They steer round a row of discs, and a limit on their stride does
//! the rest.

use super::{
    boxes::Bounds,
    norm::Norm,
    parameters::walkers::*,
    situation::Situation,
    vehicle::{Obstacle, Role, Vehicle},
};
use crate::{
    model::Capsule,
    walking::{Body, Cell, Crowd, Discs, HOLDING, LAST_RANK, PRESSING},
};
use glam::Vec2;
use outflow_simd::Pair;

/// What the vehicles are to the walkers in one step.
pub(super) struct Constraints {
    pub discs: Discs,
    /// The slots of walkers, each with a direction and the most metres that they may go in it.
    limits: Vec<(usize, Vec2, f32)>,
}

impl Constraints {
    pub fn new(vehicles: usize) -> Self {
        Self {
            discs: Discs(Vec::with_capacity(16 * vehicles)),
            limits: Vec::with_capacity(64 * vehicles),
        }
    }

    /// Shows a vehicle, whose body in the crowd is `body`, to the walkers round it.
    pub fn add(&mut self, me: &Vehicle, body: &Body, now: &Situation) {
        let bounds = Bounds::round(&me.envelope, STRIDE);
        for walker in now.walkers().filter(|it| bounds.meets(&it.shape)) {
            let (at, gap) = (walker.shape.a, me.envelope.gap(&walker.shape));
            if gap < STRIDE {
                let towards = (me.envelope.nearest(at) - at).unit_or_zero();
                let onto_theirs = |back| {
                    now.terrain
                        .portal(now.terrain.portal(back).twin)
                        .turn(towards)
                };
                let towards = walker.through.map_or(towards, onto_theirs);
                self.limits.push((walker.slot, towards, gap.max(0.0)));
            }
        }
        if now.walkers().next().is_none() && now.walls.portals.is_empty() {
            return;
        }
        // Its own body faces as it does, so one that presses elsewhere needs a disc there too.
        let own = body.is_pressing().then_some(me.pose.at);
        let onward = me.wanted.unit_or_zero();
        for centre in row(me.envelope, me.pose.at).chain(own) {
            let heading = match me.blocker {
                Some((Obstacle::Walker, at)) => (at - centre).unit_or(onward),
                _ => onward,
            };
            let mut disc = Body { heading, ..*body };
            disc.change(|shape| shape.position = Pair::splat(centre));
            self.discs.0.push(disc);
            for &portal in &now.walls.portals {
                self.discs.0.push(disc.carried(now.terrain.portal(portal)));
            }
        }
    }

    /// Cuts short the strides that would enter an envelope. A part of a safe stride is safe.
    pub fn enforce(&mut self, crowd: &mut Crowd) {
        self.discs.0.clear();
        for (slot, towards, room) in self.limits.drain(..) {
            let (from, body) = (crowd.bodies[slot].position(), &mut crowd.moved[slot]);
            let stride = body.position() - from;
            if stride.dot(towards) <= room || crowd.moved_cells[slot] == Cell::GONE {
                continue;
            }
            let share = room / stride.dot(towards);
            body.change(|shape| {
                shape.position = Pair::splat(from + stride * share);
                shape.velocity = shape.velocity * share;
            });
            crowd.moved_cells[slot] = crowd.grid.cell(body.sheet, body.position());
            let lost = stride.norm() * (1.0 - share);
            crowd.walkers[slot].change(|course, condition| {
                course.to_go += lost;
                condition.distance -= lost * condition.slope;
            });
        }
    }
}

/// Sets what walkers and strategies see of a vehicle's centre.
pub(super) fn show(me: &Vehicle, body: &mut Body, to_go: f32) {
    let presses = me.blocked >= PRESS_AFTER[0] && me.blocked % PULSE[1] < PULSE[0] + PRESS_AFTER[0];
    let stance = if presses { PRESSING } else { 0.0 };
    body.heading = me.pose.facing;
    body.change(|shape| {
        (shape.position, shape.velocity) = (Pair::splat(me.pose.at), Pair::splat(me.velocity));
        (shape.radius, shape.core) = (me.size.radius + BERTH, me.size.radius);
        (shape.stance, shape.rank) =
            match me.blocked < PRESS_AFTER[1] && me.orders.role == Role::Free {
                // Nobody queues behind one that is parked.
                _ if me.is_parked => (HOLDING, LAST_RANK),
                true => (stance, to_go - me.size.half_length() - 0.5),
                false => (stance, -10.0),
            };
    });
}

/// Points along an envelope, but for the centre itself, which the vehicle's own body stands for.
fn row(envelope: Capsule, centre: Vec2) -> impl Iterator<Item = Vec2> {
    [envelope.a, envelope.b].into_iter().flat_map(move |end| {
        let count = (((end - centre).norm() - 0.08) / SPACING).ceil().max(0.0);
        (1..=count as u32).map(move |at| centre.lerp(end, at as f32 / count))
    })
}
