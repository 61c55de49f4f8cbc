//! Finds a chain of arcs, forwards and in reverse, along which a long body clears the walls.
//!
//! This is hybrid A* (Dolgov, Thrun, Montemerlo and Diebel, 2010), led by the distances of the
//! shared route and stopped a few metres on.

use super::{
    lane::{LANE_REACH, out_of_lane},
    rider::Rider,
    shape::{Capsule, Pose},
    survey::{Terrain, Walls},
};
use crate::environment::DistanceField;
use glam::Vec2;
use outflow_building::{Ground, Node};
use outflow_sdk::Kinematics;
use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

/// Metres of one arc.
pub(super) const ARC: f32 = 0.3;
/// The arcs that are tried: the share of the tightest curve, and the direction.
const ARCS: [(f32, f32); 12] = [
    (0.0, 1.0),
    (0.2, 1.0),
    (-0.2, 1.0),
    (0.5, 1.0),
    (-0.5, 1.0),
    (1.0, 1.0),
    (-1.0, 1.0),
    (0.0, -1.0),
    (0.3, -1.0),
    (-0.3, -1.0),
    (1.0, -1.0),
    (-1.0, -1.0),
];
/// More for a body that is close beside a wall, which its tail would hit in any sharper turn.
const GENTLE_ARCS: [(f32, f32); 4] = [(0.015, 1.0), (-0.015, 1.0), (0.06, 1.0), (-0.06, 1.0)];
/// And for one that has found no way, to turn to and fro in a space little longer than itself.
const SHORT_ARCS: [(f32, f32); 4] = [(1.0, 0.4), (-1.0, 0.4), (1.0, -0.4), (-1.0, -0.4)];
/// Metres from a wall that a plan must keep, that touch, that are close, and that it likes to keep.
const CLEARANCE: f32 = -0.004;
const TOUCHING: f32 = 0.01;
const CLOSE: f32 = 0.08;
pub(super) const ROOMY: f32 = 0.3;
/// What a metre in reverse, and a change of direction, cost in metres.
const REVERSE_COST: f32 = 2.0;
const CUSP_COST: f32 = 1.0;
/// What a metre costs for each metre out of its lane, while it keeps right.
const LANE_COST: f32 = 2.0;
/// How much more the distance to go counts than the cost so far.
const GREED: f32 = 1.8;

#[derive(Clone, Copy, Default)]
pub(super) struct Leg {
    pub curvature: f32,
    /// Metres; negative in reverse.
    pub length: f32,
    /// Metres from the nearest wall at its end.
    pub clearance: f32,
}

/// The plan that a long body is carrying out.
#[derive(Clone, Default)]
pub(super) struct Manoeuvre {
    /// The next leg is the last.
    pub legs: Vec<Leg>,
    /// Metres to go at which to plan further.
    pub renew_at: f32,
    /// Whether it was made to keep right.
    pub keeps_right: bool,
    /// Radians by which braking has taken the body off it.
    pub drift: f32,
    /// Seconds until the next search, and how many in a row have failed.
    pub pause: f32,
    pub failures: u8,
}

impl Manoeuvre {
    pub fn new(kinematics: Kinematics) -> Self {
        let room = if kinematics == Kinematics::Acker {
            128
        } else {
            0
        };
        Self {
            legs: Vec::with_capacity(room),
            ..Self::default()
        }
    }
}

/// What a search is for.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    /// Along a route, until this many metres are left.
    Route(&'a DistanceField, f32),
    /// Straight for a point, until this many metres are left.
    Point(Vec2, f32),
    /// Clear of someone else's way.
    Aside(&'a [Capsule]),
}

pub(super) struct Request<'a> {
    pub terrain: Terrain<'a>,
    pub target: Target<'a>,
    /// Bodies to go round, on the rider's sheet.
    pub obstacles: &'a [Capsule],
    /// The most poses to go on from.
    pub effort: usize,
}

#[derive(Clone, Copy)]
struct State {
    pose: Pose,
    /// The same on the rider's sheet, where the obstacles are.
    unfolded: Pose,
    node: Node,
    exit: Option<u32>,
    leg: Leg,
    parent: u32,
    cost: f32,
    is_there: bool,
}

#[derive(Default)]
pub(super) struct Planner {
    states: Vec<State>,
    open: BinaryHeap<Reverse<(i32, u32)>>,
    closed: HashSet<(u32, [i32; 5])>,
    walls: Walls,
}

impl Planner {
    /// Replaces the rider's legs if it finds a way.
    pub fn plan(&mut self, rider: &mut Rider, request: &Request) -> bool {
        let lane = if keeps_right(rider) { LANE_REACH } else { 0.0 };
        let reach = ARC + lane.max(rider.size.half_length() + ROOMY);
        self.walls.find(request.terrain, rider.pose, reach);
        let clearance = self.clearance(rider, request, rider.pose, rider.pose);
        self.states.clear();
        self.open.clear();
        self.closed.clear();
        self.states.push(State {
            pose: rider.pose,
            unfolded: rider.pose,
            node: Node::default(),
            exit: (request.terrain.exit >= 0.0).then_some(request.terrain.exit as u32),
            leg: Leg {
                curvature: 0.0,
                length: rider.speed(),
                clearance,
            },
            parent: 0,
            cost: 0.0,
            is_there: false,
        });
        self.open.push(Reverse((0, 0)));
        let short = if is_cramped(rider, request) {
            &SHORT_ARCS[..]
        } else {
            &[]
        };
        while let Some(Reverse((_, number))) = self.open.pop()
            && self.closed.len() < request.effort
        {
            let state = self.states[number as usize];
            if state.is_there {
                self.write_legs(number, &mut rider.manoeuvre);
                return true;
            }
            if !self.closed.insert(cell(&state, is_cramped(rider, request))) {
                continue;
            }
            self.walls.find(request.terrain, state.pose, reach);
            let gentle = if state.leg.clearance < CLOSE {
                &GENTLE_ARCS[..]
            } else {
                &[]
            };
            for &(share, direction) in ARCS.iter().chain(gentle).chain(short) {
                let curvature = share / rider.chassis.turning_radius;
                if let Some((next, to_go)) =
                    self.extend(rider, request, number, curvature, direction * ARC)
                {
                    let estimate = (next.cost + GREED * to_go) * 1000.0;
                    self.open
                        .push(Reverse((estimate as i32, self.states.len() as u32)));
                    self.states.push(next);
                }
            }
        }
        false
    }

    fn write_legs(&self, mut number: u32, manoeuvre: &mut Manoeuvre) {
        manoeuvre.legs.clear();
        manoeuvre.drift = 0.0;
        while number != 0 {
            manoeuvre.legs.push(self.states[number as usize].leg);
            number = self.states[number as usize].parent;
        }
    }

    /// The state after one more arc, and the metres that it seems to have left.
    fn extend(
        &self,
        rider: &Rider,
        request: &Request,
        parent: u32,
        curvature: f32,
        length: f32,
    ) -> Option<(State, f32)> {
        let from = &self.states[parent as usize];
        let (mut next, mut clearance) = (State { parent, ..*from }, 0.0);
        let least = if is_cramped(rider, request) {
            2.0 * CLEARANCE
        } else {
            CLEARANCE
        };
        // A body that touches something must not swing into it on its way off.
        let shares = match from.leg.clearance < TOUCHING {
            true => &[0.05, 0.2, 0.5, 1.0][..],
            false => &[0.5, 1.0],
        };
        for share in shares {
            next.pose = from.pose.along(curvature, length * share);
            next.unfolded = from.unfolded.along(curvature, length * share);
            clearance = self.clearance(rider, request, next.pose, next.unfolded);
            if clearance < least.min(from.leg.clearance - 1e-4) {
                return None;
            }
        }
        next.pose = self.through_portal(request.terrain, from, next.pose)?;
        next.leg = Leg {
            curvature,
            length,
            clearance,
        };
        let tightness = 1.0 - clearance / ROOMY;
        let bend = (curvature * rider.chassis.turning_radius).abs();
        next.cost += ARC * (if length < 0.0 { REVERSE_COST } else { 1.0 })
            + ARC
                * (0.6 * tightness * tightness
                    + 0.1 * bend
                    + (1.0 - 3.0 * clearance / CLOSE).max(0.0))
            + if length * from.leg.length < 0.0 {
                CUSP_COST
            } else {
                0.0
            };
        let (to_go, onward) = judge(rider, request, &mut next)?;
        let astray = match keeps_right(rider) {
            true => out_of_lane(&self.walls.solid, next.pose.at, onward, rider.size.radius),
            false => 0.0,
        };
        next.cost += ARC * LANE_COST * astray.min(1.0);
        Some((next, to_go + astray))
    }

    fn clearance(&self, rider: &Rider, request: &Request, pose: Pose, unfolded: Pose) -> f32 {
        let least = |pose: Pose, shapes: &[Capsule]| {
            let (body, reach) = (rider.size.at(pose), rider.size.half_length() + ROOMY);
            let is_near = |shape: &&Capsule| {
                shape.nearest(pose.at).distance_squared(pose.at) < (reach + shape.radius).powi(2)
            };
            (shapes.iter().filter(is_near)).fold(ROOMY, |least, shape| body.gap(shape).min(least))
        };
        // Bodies do not give as walls do.
        least(pose, &self.walls.solid).min(least(unfolded, request.obstacles) - 0.02)
    }

    /// The pose on the sheet that its centre has come to, unless it may not go there.
    fn through_portal(&self, terrain: Terrain, from: &State, to: Pose) -> Option<Pose> {
        let stride = Capsule::new(from.pose.at, to.at, 0.0);
        if self.walls.bar(from.pose.at, to.at).is_some() {
            return None;
        }
        for &number in &self.walls.portals {
            let portal = &terrain.building.portals()[number as usize];
            let [a, b] = portal.line;
            if (b - a).perp_dot(to.at - a) < 0.0 && stride.gap(&Capsule::new(a, b, 0.0)) < 1e-5 {
                let is_exit = (portal.gate as usize) < terrain.building.plan().exits.len();
                let is_allowed = !is_exit || (number % 2 == 0 && from.exit == Some(portal.gate));
                return is_allowed.then(|| to.carried(portal));
            }
        }
        Some(to)
    }
}

/// Whether the walls alone have left it no way, so that it must take shorter arcs and brush them.
fn is_cramped(rider: &Rider, request: &Request) -> bool {
    rider.manoeuvre.failures > 0 && request.obstacles.is_empty()
}

/// Any way at all is better than none.
fn keeps_right(rider: &Rider) -> bool {
    rider.wary > 0.0 && rider.manoeuvre.failures == 0
}

/// Notes whether a state is at the target, and gives the metres that it seems to have left and the
/// direction in which they lie.
fn judge(rider: &Rider, request: &Request, state: &mut State) -> Option<(f32, Vec2)> {
    let (pose, building) = (state.pose, request.terrain.building);
    let (to_go, heading, enough) = match request.target {
        Target::Aside(way) => {
            let body = rider.size.at(state.unfolded);
            let depth = way
                .iter()
                .fold(0.0, |depth, part| (0.1 - body.gap(part)).max(depth));
            state.is_there = depth == 0.0;
            // One that ends up across the way would bar it for everyone.
            let onward = rider.onward.rotate(relative(state));
            let across = onward.perp_dot(pose.facing).abs() * rider.size.half_axis;
            return Some((depth * 2.0 + across, onward));
        }
        Target::Point(point, enough) => {
            let offset = point - state.unfolded.at;
            let heading = offset.normalize_or_zero().rotate(relative(state));
            (offset.length(), heading, enough)
        }
        Target::Route(guide, enough) => match building.sheets()[pose.sheet as usize].ground {
            Ground::Outside { away } => {
                let exit = building
                    .portals()
                    .iter()
                    .find(|portal| portal.from == pose.sheet)?;
                (away.dot(exit.line[0] - pose.at), away, enough)
            }
            _ => {
                state.node = guide
                    .network
                    .locate(pose.sheet as usize, pose.at, state.node)?;
                let way = guide.route.way(&guide.network, state.node, pose.at)?;
                state.exit = way.exit;
                (way.distance, way.heading, enough)
            }
        },
    };
    state.is_there = to_go <= enough;
    let askew = (1.0 - heading.dot(pose.facing)) * rider.chassis.turning_radius;
    Some((to_go + askew * to_go.abs().min(1.0), heading))
}

/// The turn from the rider's sheet to the state's.
fn relative(state: &State) -> Vec2 {
    let (from, to) = (state.unfolded.facing, state.pose.facing);
    Vec2::new(from.dot(to), from.perp_dot(to))
}

/// States in one cell are so alike that only the best is followed.
fn cell(state: &State, is_cramped: bool) -> (u32, [i32; 5]) {
    // The way off a wall that it touches starts with a fraction of a degree.
    let is_fine = is_cramped && state.leg.clearance < TOUCHING;
    let (at, facing) = (
        (state.pose.at / 0.12).floor(),
        (state.pose.facing * if is_fine { 200.0 } else { 10.0 }).round(),
    );
    // Beside a wall, millimetres count.
    let room = (state.leg.clearance - CLEARANCE).clamp(0.0, CLOSE).sqrt() * 14.0;
    (
        state.pose.sheet,
        [at.x, at.y, facing.x, facing.y, room].map(|value| value as i32),
    )
}
