//! Walkers whose velocity a strategy gives exactly. Only walls and closed gates change it.

use super::{Body, Crowd, Mode, Navigator, Walker};
use glam::Vec2;
use outflow_building::{Building, Edge, EdgeKind};
use outflow_sdk::Motion;
use outflow_simd::Pair;

/// How often a stride is slid along the walls, before it is given up.
const SLIDES: usize = 4;
/// Metres by which it may still press into one.
const ROUNDING: f32 = 1e-5;

#[derive(Default)]
pub(crate) struct ExactMovers {
    /// By index of id, in plan, as far as the last person who ever had one.
    velocities: Vec<Option<Vec2>>,
    /// The slots of those who move so in this step, and of those among them who are near a gate.
    slots: Vec<usize>,
    at_gates: Vec<usize>,
    edges: Vec<u32>,
    /// For each wall in reach: the unit vector towards it, and the metres that are free that way.
    limits: Vec<(Vec2, f32)>,
}

impl ExactMovers {
    /// Notes how someone moves from now on.
    #[inline]
    pub fn set(&mut self, index: usize, motion: Motion) {
        if let Motion::Exact(velocity) = motion {
            let count = self.velocities.len().max(index + 1);
            self.velocities.resize(count, None);
            self.velocities[index] = Some(velocity);
        } else if let Some(own) = self.velocities.get_mut(index) {
            *own = None;
        }
    }

    #[inline]
    pub fn velocity(&self, index: usize) -> Option<Vec2> {
        *self.velocities.get(index)?
    }

    /// Keeps them out of the walkers' step, which [`advance`](Self::advance) must follow.
    pub fn take(&mut self, crowd: &mut Crowd) {
        self.slots.clear();
        for slot in (0..crowd.bodies.len()).take_while(|_| !self.velocities.is_empty()) {
            let walker = &mut crowd.walkers[slot];
            let own = self.velocities.get(crowd.bodies[slot].index as usize);
            if walker.mode == Mode::Steering && own.is_some_and(Option::is_some) {
                walker.mode = Mode::Holding;
                self.slots.push(slot);
            }
        }
    }

    pub fn advance(
        &mut self,
        crowd: &mut Crowd,
        navigator: &Navigator,
        open: &[bool],
        seconds: f32,
    ) {
        self.at_gates.clear();
        for at in 0..self.slots.len() {
            let (slot, building) = (self.slots[at], navigator.building);
            let (mut body, walker) = (crowd.bodies[slot], &mut crowd.walkers[slot]);
            let (from, in_plan) = (body.position(), self.velocity(body.index as usize));
            let wanted = building.sheets()[body.sheet as usize]
                .direction_from_plan(from, in_plan.unwrap_or_default());
            if self.survey(building, open, &body, wanted.length() * seconds) {
                self.at_gates.push(slot);
            }
            let velocity = match self.slide(wanted * seconds) {
                stride if stride == wanted * seconds => wanted,
                stride => stride / seconds,
            };
            body.heading = wanted.normalize_or(body.heading);
            body.change(|shape| {
                shape.position = Pair::splat(from + velocity * seconds);
                // They avoid nobody, so walkers of the built-in model give way to them.
                (shape.velocity, shape.rank) = (Pair::splat(velocity), 0.0);
            });
            navigator.set_pace(&body, walker, wanted);
            keep_count(walker, velocity.length(), seconds);
            // Their strategy is likely to ask for their way, which is quick from where it last was.
            if let Some(route) = navigator.routes.guide(walker.route) {
                route.way_from(crowd.bodies[slot].spot(), &mut walker.node);
            }
            crowd.moved_cells[slot] = crowd.grid.cell(body.sheet, body.position());
            crowd.moved[slot] = body;
        }
    }

    /// The slots whose stride may cross a door or a portal.
    pub fn at_gates(&self) -> impl Iterator<Item = usize> {
        self.at_gates.iter().copied()
    }

    /// Finds the limits on a stride of so many metres, and says whether it may cross a gate.
    fn survey(&mut self, building: &Building, open: &[bool], body: &Body, stride: f32) -> bool {
        let (sheet, at, core) = (
            &building.sheets()[body.sheet as usize],
            body.position(),
            body.shape().core,
        );
        sheet.edges_near(at - (stride + core), at + (stride + core), &mut self.edges);
        self.limits.clear();
        let mut is_at_gate = false;
        for edge in self.edges.iter().map(|&it| &sheet.edges()[it as usize]) {
            let line = edge.segment();
            let (towards, metres) =
                (line.nearest(at.as_dvec2()).as_vec2() - at).normalize_and_length();
            if !bars(building, open, edge, at) {
                is_at_gate |= metres <= stride + 0.01;
            } else if metres < stride + core {
                self.limits.push((towards, (metres - core).max(0.0)));
            }
        }
        is_at_gate
    }

    fn slide(&self, mut stride: Vec2) -> Vec2 {
        for _ in 0..SLIDES {
            let excess = |&(towards, free): &(Vec2, f32)| (stride.dot(towards) - free, towards);
            match self
                .limits
                .iter()
                .map(excess)
                .max_by(|a, b| a.0.total_cmp(&b.0))
            {
                Some((metres, towards)) if metres > ROUNDING => stride -= towards * metres,
                _ => return stride,
            }
        }
        Vec2::ZERO
    }
}

/// Whether an edge stops someone who is at a point.
pub(crate) fn bars(building: &Building, open: &[bool], edge: &Edge, at: Vec2) -> bool {
    let faces = || (edge.b - edge.a).perp_dot(at - edge.a) >= 0.0;
    match edge.kind {
        EdgeKind::Wall => true,
        EdgeKind::WallBehind { portal } => {
            faces() && building.portal(portal).segment.offset(at.as_dvec2()) >= 0.0
        }
        EdgeKind::Door { gate, forward } => {
            faces() && (!open[gate.index()] || building.bars(gate, forward))
        }
        EdgeKind::Portal { portal } => {
            let portal = building.portal(portal);
            let is_barred = match portal.leaves_floor {
                true => !open[portal.gate.index()] || building.is_wrong_end(portal),
                false => building.exit_of(portal).is_some(),
            };
            is_barred && faces()
        }
    }
}

fn keep_count(walker: &mut Walker, speed: f32, seconds: f32) {
    walker.mode = Mode::Steering;
    walker.change(|course, condition| {
        course.speed = speed;
        condition.distance += speed * seconds * condition.slope;
        if speed < course.free_speed / 2.0 {
            condition.queueing += seconds;
        }
    });
}
