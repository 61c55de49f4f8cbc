//! Commits the strides that cross doors and portals, one after another, since they share gates.

use super::{Crowd, Mode, Navigator};
use crate::{
    environment::{Gates, next_design_turn},
    events::{Crossing, Event},
    model::Model,
    people::{Departure, LifeCycles},
};
use glam::Vec2;
use outflow_building::{EdgeKind, GateId, Ground, Portal, PortalId, Sheet, geometry::Segment};
use outflow_simd::Pair;

/// How far past a portal's line someone who arrives is put at least, so that rounding cannot
/// leave them before it: a share of the largest coordinate involved.
const FOOTHOLD: f32 = 4.0 * f32::EPSILON;

/// A line that a stride crosses.
#[derive(Clone, Copy)]
struct Cut {
    /// The share of the stride that comes before it.
    share: f32,
    gate: GateId,
    direction: i8,
    portal: Option<PortalId>,
}

pub(crate) struct Crossings {
    /// For each person, by index, the portal by which they last stepped off a floor.
    boarded: Option<Vec<PortalId>>,
    /// When the next person may pass each doorway or gap that no gate governs.
    free_at: Vec<f64>,
    slots: Vec<usize>,
    edges: Vec<u32>,
    cuts: Vec<Cut>,
}

/// One step's clock, in seconds.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub start: f64,
    pub length: f64,
}

impl Span {
    pub fn end(self) -> f64 {
        self.start + self.length
    }
}

impl Crossings {
    pub fn new(people: usize, model: &Model) -> Self {
        let (building, limits) = (model.building(), model.boundaries.headways.len());
        let gate_metres: f64 = building.gates().iter().map(|gate| gate.width).sum();
        let most = people.min(64 + (8.0 * gate_metres) as usize);
        Self {
            boarded: (!building.plan().stairs.is_empty())
                .then(|| vec![PortalId::default(); people]),
            free_at: vec![f64::NEG_INFINITY; limits],
            slots: Vec::with_capacity(2 * most + if limits > 0 { people } else { 0 }),
            edges: Vec::with_capacity(256),
            cuts: Vec::with_capacity(16),
        }
    }

    /// Makes room for so many people in all.
    pub fn grow(&mut self, people: usize) {
        (self.boarded.iter_mut()).for_each(|all| all.resize(people, PortalId::default()));
    }

    pub fn commit(
        &mut self,
        slots: impl Iterator<Item = usize>,
        crowd: &mut Crowd,
        gates: &mut Gates,
        life: &mut LifeCycles,
        navigator: &Navigator,
        span: Span,
    ) {
        self.slots.clear();
        self.slots.extend(slots);
        // Where a gate limits the flow, whoever has queued longest goes first.
        let queueing = |slot: usize| crowd.walkers[slot].condition().queueing;
        self.slots
            .sort_unstable_by(|&a, &b| queueing(b).total_cmp(&queueing(a)).then(a.cmp(&b)));
        self.slots.dedup();
        for at in 0..self.slots.len() {
            self.commit_stride(self.slots[at], crowd, gates, life, navigator, span);
        }
    }

    fn commit_stride(
        &mut self,
        slot: usize,
        crowd: &mut Crowd,
        gates: &mut Gates,
        life: &mut LifeCycles,
        navigator: &Navigator,
        span: Span,
    ) {
        let (building, before) = (navigator.building, crowd.bodies[slot]);
        let (from, to, index) = (
            before.position(),
            crowd.moved[slot].position(),
            before.index as usize,
        );
        self.find_cuts(
            &building.sheets()[before.sheet as usize],
            building.portals(),
            from,
            to,
        );
        let time_of = |cut: &Cut| span.start + f64::from(cut.share) * span.length;
        let is_metered = |cut: &Cut| {
            cut.portal
                .is_none_or(|portal| building.portal(portal).leaves_floor)
        };
        let must_wait = |cut: &Cut| {
            let gate = cut.gate.index();
            is_metered(cut)
                && (gates.is_full(gate) || gates.next_turn(gate, time_of(cut)) > span.end())
        };
        let (boundaries, mut is_held) = (navigator.boundaries, self.cuts.iter().any(must_wait));
        boundaries.limits_near(before.spot(), |line, limit| {
            is_held |= self.free_at[limit] > span.end() && meet(line, from, to).is_some();
        });
        if is_held {
            return wait(crowd, slot, span.length as f32);
        }
        boundaries.limits_near(before.spot(), |line, limit| {
            if let Some((share, _)) = meet(line, from, to) {
                let time = span.start + f64::from(share) * span.length;
                self.free_at[limit] =
                    next_design_turn(self.free_at[limit], time, boundaries.headways[limit]);
            }
        });
        for cut in &self.cuts {
            let (gate, mut time) = (cut.gate.index(), time_of(cut));
            if is_metered(cut) {
                time = gates.next_turn(gate, time);
                gates.pass(gate, before.index, time);
            }
            let mut direction = cut.direction;
            if let Some(number) = cut.portal {
                let portal = building.portal(number);
                let at = from.lerp(to, cut.share);
                if let Some(exit) = building.exit_of(portal) {
                    let condition = crowd.walkers[slot].condition();
                    let distance = condition.distance - at.distance(to);
                    let queueing = condition.queueing;
                    life.leave(
                        index,
                        Departure {
                            time,
                            exit,
                            at,
                            distance,
                            queueing,
                        },
                    );
                } else if portal.leaves_floor {
                    self.boarded.iter_mut().for_each(|all| all[index] = number);
                    direction = 0;
                } else if (self.boarded.as_ref()).is_some_and(|all| all[index] == portal.twin) {
                    // They went back off the end that they came on by.
                    direction = 0;
                } else if let Ground::Slope(flight) =
                    &building.sheets()[portal.from as usize].ground
                {
                    let is_down = flight.up.dot((portal.line[1] - portal.line[0]).perp()) > 0.0;
                    direction = if is_down { 1 } else { -1 };
                }
                carry(crowd, slot, navigator, portal, at);
            }
            if direction != 0 {
                let id = before.index + 1;
                life.events.push(Event::Crossed(Crossing {
                    id,
                    gate,
                    time,
                    direction,
                }));
            }
        }
    }

    /// The lines that a stride crosses, in order and up to the first portal.
    fn find_cuts(&mut self, sheet: &Sheet, portals: &[Portal], from: Vec2, to: Vec2) {
        self.cuts.clear();
        sheet.edges_near(from.min(to), from.max(to), &mut self.edges);
        for edge in self
            .edges
            .iter()
            .map(|&index| &sheet.edges()[index as usize])
        {
            let (gate, portal) = match edge.kind {
                EdgeKind::Door {
                    gate,
                    forward: true,
                } => (gate, None),
                EdgeKind::Portal { portal } => (portals[portal.index()].gate, Some(portal)),
                _ => continue,
            };
            if let Some((share, direction)) =
                meet(edge.segment(), from, to).filter(|found| portal.is_none() || found.1 > 0)
            {
                self.cuts.push(Cut {
                    share,
                    gate,
                    direction,
                    portal,
                });
            }
        }
        // A door that is drawn on a portal counts those who go through both.
        let order = |cut: &Cut| cut.share + if cut.portal.is_some() { 1e-3 } else { 0.0 };
        self.cuts
            .sort_unstable_by(|a, b| order(a).total_cmp(&order(b)).then(a.gate.cmp(&b.gate)));
        if let Some(at) = self.cuts.iter().position(|cut| cut.portal.is_some()) {
            self.cuts.truncate(at + 1);
        }
    }
}

/// The share of a stride at which it crosses a line, and 1 if that is from left to right.
/// The line itself belongs to the left, so resting on it counts nothing twice.
fn meet(line: Segment, from: Vec2, to: Vec2) -> Option<(f32, i8)> {
    let (a, span) = (line.a, line.b - line.a);
    let [before, after] = [from, to].map(|at| span.perp_dot(at.as_dvec2() - a));
    if (before < 0.0) == (after < 0.0) {
        return None;
    }
    let share = (before / (before - after)) as f32;
    let along = span.dot(from.lerp(to, share).as_dvec2() - a);
    (0.0..=span.length_squared())
        .contains(&along)
        .then_some((share, if after < 0.0 { 1 } else { -1 }))
}

/// Takes back a stride. Standing still is safe whatever the others did.
fn wait(crowd: &mut Crowd, slot: usize, time_step: f32) {
    let (at, body) = (crowd.bodies[slot].position(), &mut crowd.moved[slot]);
    let (step, is_rigid) = (body.position() - at, crowd.walkers[slot].is_rigid);
    let stride = step.length();
    body.change(|shape| (shape.position, shape.velocity) = (Pair::splat(at), Pair::default()));
    crowd.moved_cells[slot] = crowd.grid.cell(body.sheet, at);
    crowd.walkers[slot].change(|course, condition| {
        // A stride that made little progress has been counted as queueing already.
        let ahead = (super::vector(course.aim) - at).normalize_or_zero();
        let progress = if is_rigid { stride } else { ahead.dot(step) };
        if progress >= course.free_speed * time_step / 2.0 {
            condition.queueing += time_step;
        }
        condition.distance -= stride * condition.slope;
        course.to_go += stride;
    });
}

/// Moves someone onto the sheet behind a portal, which they crossed at `threshold`.
fn carry(crowd: &mut Crowd, slot: usize, navigator: &Navigator, portal: &Portal, threshold: Vec2) {
    let (body, walker) = (&mut crowd.moved[slot], &mut crowd.walkers[slot]);
    let (speed_before, slope_before) = (walker.course().free_speed, walker.condition().slope);
    let inward = portal.turn((portal.line[0] - portal.line[1]).perp().normalize());
    *body = body.carried(portal);
    navigator.arrive(body, walker, portal);

    // The rest of the stride is taken at the new ground's pace, if that is slower.
    let (threshold, pace) = (
        portal.carry(threshold),
        (walker.course().free_speed / speed_before).min(1.0),
    );
    let rest = body.position() - threshold;
    let extent = threshold.abs().max_element() + portal.line[0].distance(portal.line[1]);
    let at =
        threshold + rest * pace + inward * (FOOTHOLD * extent - inward.dot(rest * pace)).max(0.0);
    body.change(|shape| shape.position = Pair::splat(at));
    if walker.mode != Mode::Leaving {
        walker.change(|_, condition| {
            condition.distance += rest.length() * (pace * condition.slope - slope_before)
        });
    }
    crowd.moved_cells[slot] = crowd.grid.cell(body.sheet, at);
}
