//! How walkers meet rigid bodies. They steer round a row of discs, and a fence stops the rest.

use super::{
    Situation,
    rider::{Cause, Rider},
    shape::Capsule,
};
use crate::walking::{Body, Cell, Crowd, HOLDING, LAST_RANK, PRESSING};
use glam::Vec2;
use outflow_building::SIGHT;
use outflow_simd::Pair;

/// Metres that walkers keep from a rigid body, which is what they lose by turning sideways.
const BERTH: f32 = 0.09;
/// The most metres between the discs of a row.
const SPACING: f32 = 0.4;
/// Metres that no walker's stride exceeds.
pub(super) const STRIDE: f32 = 0.6;
/// Seconds of being blocked after which a rider asks walkers to make way: first those who are
/// not ahead of it in the queue, and then all.
const PRESS_AFTER: [f32; 2] = [0.3, 2.5];
/// It asks for this many seconds in every so many, so that someone who is cornered can slip out.
const PULSE: [f32; 2] = [2.0, 3.2];

/// The discs that stand for claims, beside each rider's own body in the crowd.
#[derive(Default)]
pub(crate) struct Discs(Vec<Body>);

impl Discs {
    /// Adds those in sight of any box, each of which is a sheet and two corners.
    #[inline]
    pub fn add_near(
        &self,
        boxes: impl Iterator<Item = (u32, [Vec2; 2])> + Clone,
        found: &mut Vec<Body>,
    ) {
        let covers = |(sheet, [low, high]): (u32, [Vec2; 2]), disc: &Body| {
            disc.sheet == sheet
                && disc.position().clamp(low - SIGHT, high + SIGHT) == disc.position()
        };
        for (at, (sheet, [low, high])) in boxes.clone().enumerate() {
            let south_of = |y: f32| {
                self.0
                    .partition_point(|disc| (disc.sheet, disc.position().y) < (sheet, y))
            };
            let near = self.0[south_of(low.y - SIGHT)..south_of(high.y + SIGHT)].iter();
            found.extend(near.filter(|disc| {
                covers((sheet, [low, high]), disc)
                    && !boxes.clone().take(at).any(|earlier| covers(earlier, disc))
            }));
        }
    }
}

/// A walker may go no further than `room` metres along `towards` in this step.
struct Fence {
    slot: usize,
    towards: Vec2,
    room: f32,
}

pub(super) struct Presence {
    pub discs: Discs,
    fences: Vec<Fence>,
}

impl Presence {
    pub fn new(riders: usize) -> Self {
        Self {
            discs: Discs(Vec::with_capacity(16 * riders)),
            fences: Vec::with_capacity(64 * riders),
        }
    }

    pub fn clear(&mut self) {
        self.discs.0.clear();
        self.fences.clear();
    }

    /// Shows a rider, whose body in the crowd is `body`, to the walkers round it.
    pub fn add(&mut self, rider: &Rider, body: &Body, situation: &Situation) {
        let (claim, portals) = (rider.claim, situation.terrain.building.portals());
        let others = situation.survey.others.iter();
        let mut is_seen = false;
        for walker in others.filter(|other| other.cause == Cause::Walker) {
            let (offset, gap) = (
                claim.nearest(walker.shape.a) - walker.shape.a,
                claim.gap(&walker.shape),
            );
            let towards = offset.normalize_or_zero();
            is_seen = true;
            self.fences.extend((gap < STRIDE).then(|| {
                Fence {
                    slot: walker.slot,
                    towards: walker
                        .through
                        .map_or(towards, |back| portals[back as usize ^ 1].turn(towards)),
                    room: gap.max(0.0),
                }
            }));
        }
        if !is_seen && situation.survey.walls.portals.is_empty() {
            return;
        }
        // Its own body faces as it does, so one that presses elsewhere needs a disc there too.
        let own = (body.shape().stance == PRESSING).then_some(rider.pose.at);
        for centre in row(claim, rider.pose.at).chain(own) {
            let mut disc = Body {
                heading: pressing_towards(rider, centre),
                ..*body
            };
            disc.change(|shape| shape.position = Pair::splat(centre));
            self.discs.0.push(disc);
            let beyond = situation.survey.walls.portals.iter();
            self.discs
                .0
                .extend(beyond.map(|&portal| disc.carried(&portals[portal as usize])));
        }
    }

    pub fn sort(&mut self) {
        let place = |disc: &Body| (disc.sheet, disc.position().y);
        self.discs.0.sort_unstable_by(|a, b| {
            (place(a).0.cmp(&place(b).0)).then(place(a).1.total_cmp(&place(b).1))
        });
    }

    /// Cuts short the strides that would enter a claim. A part of a safe stride is safe.
    pub fn fence_off(&self, crowd: &mut Crowd) {
        for &Fence {
            slot,
            towards,
            room,
        } in &self.fences
        {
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
            let lost = stride.length() * (1.0 - share);
            crowd.walkers[slot].change(|course, condition| {
                (course.to_go, condition.distance) = (
                    course.to_go + lost,
                    condition.distance - lost * condition.slope,
                );
            });
        }
    }
}

/// What walkers and strategies see of a rider's centre.
pub(super) fn show(rider: &Rider, body: &mut Body, to_go: f32, holds: bool) {
    let presses =
        rider.blocked >= PRESS_AFTER[0] && rider.blocked % PULSE[1] < PULSE[0] + PRESS_AFTER[0];
    body.heading = rider.pose.facing;
    body.change(|shape| {
        (shape.position, shape.velocity) =
            (Pair::splat(rider.pose.at), Pair::splat(rider.velocity));
        (shape.radius, shape.core) = (rider.size.radius + BERTH, rider.size.radius);
        shape.stance = if holds {
            HOLDING
        } else if presses {
            PRESSING
        } else {
            0.0
        };
        shape.rank = match rider.blocked < PRESS_AFTER[1] {
            // Nobody queues behind one that is parked.
            _ if holds => LAST_RANK,
            true => to_go - rider.size.half_length() - 0.5,
            false => -10.0,
        };
    });
}

/// Points along a claim, but for the centre itself, which the rider's own body stands for.
fn row(claim: Capsule, centre: Vec2) -> impl Iterator<Item = Vec2> {
    [claim.a, claim.b].into_iter().flat_map(move |end| {
        let count = ((end.distance(centre) - 0.08) / SPACING).ceil().max(0.0);
        (1..=count as u32).map(move |at| centre.lerp(end, at as f32 / count))
    })
}

fn pressing_towards(rider: &Rider, from: Vec2) -> Vec2 {
    let onward = rider.wanted.normalize_or_zero();
    match rider.hindrance {
        Some(hindrance) if hindrance.cause == Cause::Walker => {
            (hindrance.at - from).normalize_or(onward)
        }
        _ => onward,
    }
}
