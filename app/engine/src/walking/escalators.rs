//! Carries people on escalators that run. They do not walk by the movement model there: the steps
//! move them whatever the density, and they only keep clear of each other.

use super::{Body, Crowd, LAST_RANK, Mode, Navigator, Span, Walker};
use crate::{environment::INSTANT, model::Model};
use glam::Vec2;
use outflow_building::{Building, EdgeKind, Flight, GateKind, Ground, OneWay, PortalId, SIGHT};
use outflow_simd::Pair;
use std::ops::Range;

/// Metres from the entry within which those who board have to mind a rider. Those beyond are being
/// carried off, and slow nobody down.
const BOARDING: f32 = 0.3;
/// Metres a second at which riders move to their side.
const SIDESTEP: f32 = 0.6;
/// Metres from the far end within which someone who has been held for so many seconds walks off by
/// the movement model, which can ask others to make way.
const STEPPING_OFF: (f32, f32) = (0.6, 1.5);
/// Metres kept from the balustrade.
const CLEARANCE: f32 = 0.02;
/// Where a rider is kept while others are not to see them.
const OUT_OF_SIGHT: Vec2 = Vec2::splat(1e4);

/// One that runs. Lengths are horizontal metres on its sheet.
struct Escalator {
    gate: usize,
    sheet: u32,
    /// The middle of the end that people board at, and the unit vector along which they ride.
    entry: Vec2,
    ahead: Vec2,
    run: f32,
    half_width: f32,
    /// Metres along the slope for each horizontal metre.
    slope: f32,
    /// Of the steps, along the slope.
    speed: f32,
    walk_share: f64,
    goes_up: bool,
    /// The portal by which riders step off.
    far_end: PortalId,
    /// Seconds from the start.
    stops_at: f64,
    /// Its part of the list of riders.
    riders: Range<usize>,
}

/// Someone who is carried in this step, as they were before it.
struct Rider {
    slot: usize,
    body: Body,
    mode: Mode,
}

#[derive(Default)]
pub(crate) struct Escalators {
    running: Vec<Escalator>,
    /// Escalator by escalator, the foremost first.
    riders: Vec<Rider>,
    /// By index of id: the seconds for which they have been held at the far end.
    held: Vec<f32>,
    /// The centres and radii of those whom the riders of one escalator keep clear of.
    discs: Vec<(Vec2, f32)>,
    /// The slots whose stride may leave an escalator.
    at_ends: Vec<usize>,
}

impl Escalators {
    pub fn new(model: &Model, people: usize) -> Self {
        let stairs = model.building().gates_of(GateKind::Stair);
        let running = Vec::from_iter(stairs.filter_map(|(gate, _)| Escalator::new(model, gate)));
        let people = if running.is_empty() { 0 } else { people };
        Self {
            running,
            riders: Vec::with_capacity(people),
            held: vec![0.0; people],
            discs: Vec::with_capacity(people),
            at_ends: Vec::with_capacity(people),
        }
    }

    /// Makes room for so many people in all.
    pub fn grow(&mut self, people: usize) {
        if !self.running.is_empty() {
            self.held.resize(people, 0.0);
        }
    }

    /// Halts those that are due, and gives their gates. Their riders walk on as on a stair.
    pub fn stop(&mut self, time: f64) -> impl Iterator<Item = usize> + use<'_> {
        let is_due = move |escalator: &mut Escalator| escalator.stops_at <= time + INSTANT;
        self.running.extract_if(.., is_due).map(|it| it.gate)
    }

    /// Keeps the riders out of the walkers' step, which [`carry`](Self::carry) must follow.
    pub fn take_riders(&mut self, crowd: &mut Crowd) {
        self.riders.clear();
        for escalator in &mut self.running {
            let first = self.riders.len();
            for slot in escalator.slots(crowd) {
                let (body, walker) = (&mut crowd.bodies[slot], &mut crowd.walkers[slot]);
                let (along, held) = (escalator.along(body), &mut self.held[body.index as usize]);
                if along < escalator.run - 2.0 * STEPPING_OFF.0 {
                    *held = 0.0;
                }
                if walker.is_rigid || *held > STEPPING_OFF.1 {
                    continue;
                }
                let mode = std::mem::replace(&mut walker.mode, Mode::Holding);
                self.riders.push(Rider {
                    slot,
                    body: *body,
                    mode,
                });
                if along > BOARDING && along < SIGHT.min(escalator.run / 2.0) {
                    body.change(|shape| shape.position = Pair::splat(OUT_OF_SIGHT));
                }
            }
            escalator.riders = first..self.riders.len();
            self.riders[first..].sort_unstable_by(|a, b| {
                let [of_a, of_b] = [a, b].map(|rider| escalator.along(&rider.body));
                of_b.total_cmp(&of_a).then(a.slot.cmp(&b.slot))
            });
        }
    }

    /// Gives the riders their strides, once everyone else has theirs.
    pub fn carry(&mut self, crowd: &mut Crowd, navigator: &Navigator, open: &[bool], span: Span) {
        let (building, people) = (navigator.building, navigator.people);
        self.at_ends.clear();
        for rider in &self.riders {
            (crowd.bodies[rider.slot], crowd.moved[rider.slot]) = (rider.body, rider.body);
            crowd.walkers[rider.slot].mode = rider.mode;
        }
        let seconds = span.length as f32;
        for escalator in self.running.iter().filter(|it| !it.riders.is_empty()) {
            let first = escalator.slots(crowd).start;
            escalator.gather(crowd, building, &mut self.discs);
            for &Rider { slot, body, mode } in &self.riders[escalator.riders.clone()] {
                let person = &people[body.index as usize];
                let walks =
                    !mode.waits() && person.key.named("escalator").draw() < escalator.walk_share;
                let (index, speeds) = (body.index as usize, navigator.speeds);
                let on_foot = speeds.on_stair(index, person, usize::from(escalator.goes_up))
                    * speeds.pace(index).get();
                let speed = (escalator.speed + if walks { on_foot } else { 0.0 }) / escalator.slope;
                let is_clear = |from: Vec2, to: Vec2| {
                    let others = (self.discs.iter().enumerate()).filter(|it| it.0 != slot - first);
                    let own = person.radius;
                    others.into_iter().all(|(_, &(centre, radius))| {
                        let gap = centre.distance(to);
                        gap >= own + radius || gap >= centre.distance(from) - 1e-5
                    }) && escalator.is_clear_of_walls(building, open, [from, to], own)
                };
                let (from, belt) = (body.position(), escalator.speed / escalator.slope);
                let strides =
                    [speed, belt, belt / 2.0].map(|speed| escalator.ahead * speed * seconds);
                let mut to = (strides.into_iter().map(|stride| from + stride))
                    .find(|&to| is_clear(from, to))
                    .unwrap_or(from);
                let aside = to + escalator.sidestep(to, person.radius, walks, seconds);
                if is_clear(to, aside) {
                    to = aside;
                }
                self.discs[slot - first].0 = to;

                let is_held = escalator.ahead.dot(to - from) < belt * seconds * 0.75;
                let is_at_end = escalator.along(&body) > escalator.run - STEPPING_OFF.0;
                let held = &mut self.held[body.index as usize];
                *held = if is_held && is_at_end {
                    *held + seconds
                } else {
                    0.0
                };
                self.at_ends.extend(is_at_end.then_some(slot));
                let (body, walker) = (&mut crowd.moved[slot], &mut crowd.walkers[slot]);
                escalator.take_stride(body, walker, to, (speed, is_held), seconds);
                // Whoever walks off must not wait for a rider who is waiting for them.
                if is_held && escalator.along(body) > escalator.run - SIGHT {
                    body.change(|shape| shape.rank = LAST_RANK);
                }
                crowd.moved_cells[slot] = crowd.grid.cell(body.sheet, to);
            }
        }
    }

    /// The slots whose stride may leave an escalator.
    pub fn at_gates(&self) -> impl Iterator<Item = usize> {
        self.at_ends.iter().copied()
    }
}

impl Escalator {
    fn new(model: &Model, gate: usize) -> Option<Self> {
        let building = model.building();
        let index = building.gates()[gate].index;
        let stair = &building.plan().stairs[index];
        let (drive, sheet) = (stair.drive?, building.plan().floors.len() + index);
        let Ground::Slope(flight @ Flight { up, .. }) = &building.sheets()[sheet].ground else {
            return None;
        };
        let goes_up = stair.one_way == Some(OneWay::Up);
        let ahead = if goes_up { *up } else { -*up };
        let middle = |[a, b]: [Vec2; 2]| a.midpoint(b);
        let ends = (building.portals().iter().enumerate()).filter(|it| it.1.from as usize == sheet);
        let mut ends = Vec::from_iter(ends.map(|(id, portal)| (PortalId::new(id), portal.line)));
        ends.sort_by(|a, b| ahead.dot(middle(a.1)).total_cmp(&ahead.dot(middle(b.1))));
        let entry = middle(ends[0].1);
        let corners = ends.iter().flat_map(|end| end.1);
        let stops = model.setup().escalator_stops.iter();
        Some(Self {
            gate,
            sheet: sheet as u32,
            entry,
            ahead,
            run: ahead.dot(middle(ends[1].1) - entry),
            half_width: (corners.map(|corner| ahead.perp_dot(corner - entry).abs()))
                .fold(f32::INFINITY, f32::min),
            slope: (flight.length / flight.run) as f32,
            speed: drive.speed as f32,
            walk_share: drive.walk_share,
            goes_up,
            far_end: ends[1].0,
            stops_at: (stops.filter(|stop| stop.stair == index))
                .fold(f64::INFINITY, |first, stop| stop.time.min(first)),
            riders: 0..0,
        })
    }

    /// Those of everyone who is on it: bodies lie in the order of their sheets.
    fn slots(&self, crowd: &Crowd) -> Range<usize> {
        let before = |sheet| crowd.bodies.partition_point(|body| body.sheet < sheet);
        before(self.sheet)..before(self.sheet + 1)
    }

    fn along(&self, body: &Body) -> f32 {
        self.ahead.dot(body.position() - self.entry)
    }

    /// Everyone on it in the order of their slots, and then those who are near its far end.
    fn gather(&self, crowd: &Crowd, building: &Building, discs: &mut Vec<(Vec2, f32)>) {
        let disc = |body: &Body| (body.position(), body.shape().radius);
        discs.clear();
        discs.extend(crowd.moved[self.slots(crowd)].iter().map(disc));
        let back = building.portal(building.portal(self.far_end).twin);
        let [a, b] = back.line;
        let near = (crowd.grid).in_box(back.from, a.min(b) - SIGHT, a.max(b) + SIGHT);
        discs.extend((near.flatten()).map(|slot| disc(&crowd.moved[slot].carried(back))));
    }

    /// Whether a stride brings a body no further into a wall or a closed door.
    fn is_clear_of_walls(
        &self,
        building: &Building,
        open: &[bool],
        [from, to]: [Vec2; 2],
        radius: f32,
    ) -> bool {
        let edges = building.sheets()[self.sheet as usize].edges();
        edges.iter().all(|edge| {
            let is_solid = match edge.kind {
                EdgeKind::Wall => true,
                EdgeKind::WallBehind { portal } => portal == self.far_end,
                EdgeKind::Door { gate, .. } => !open[gate.index()],
                EdgeKind::Portal { .. } => false,
            };
            !is_solid || edge.distance(to) >= radius.min(edge.distance(from)) - 1e-5
        })
    }

    /// Those who stand keep right, and those who walk left.
    fn sidestep(&self, at: Vec2, radius: f32, walks: bool, seconds: f32) -> Vec2 {
        let (left, room) = (
            self.ahead.perp(),
            (self.half_width - radius - CLEARANCE).max(0.0),
        );
        let wanted = if walks { room } else { -room };
        let most = SIDESTEP * seconds;
        left * (wanted - left.dot(at - self.entry)).clamp(-most, most)
    }

    /// `speed` is what the rider would make if nobody were ahead.
    fn take_stride(
        &self,
        body: &mut Body,
        walker: &mut Walker,
        to: Vec2,
        (speed, is_held): (f32, bool),
        seconds: f32,
    ) {
        let stride = to - body.position();
        let (metres, waits) = (self.ahead.dot(stride) * self.slope, walker.mode.waits());
        walker.change(|course, condition| {
            // The route is looked at afresh as soon as they walk.
            // Counted in plan, a rider's rank never gets ahead of someone who is stepping off.
            (course.leeway, course.to_go) = (0.0, course.to_go - self.ahead.dot(stride));
            condition.distance += metres;
            if !waits {
                (course.free_speed, course.speed) = (speed, if is_held { 0.0 } else { speed });
                condition.queueing += if is_held { seconds } else { 0.0 };
            }
        });
        body.change(|shape| {
            shape.position = Pair::splat(to);
            if !waits {
                (shape.velocity, shape.rank) =
                    (Pair::splat(stride / seconds), walker.course().to_go);
            }
        });
        if !waits {
            body.heading = self.ahead;
        }
    }
}
