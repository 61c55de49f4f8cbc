//! The states of the search: what follows each, what it costs and what it has left.

use super::{
    Target,
    arcs::{self, Arcs, Trial},
    closed::Closed,
};
use crate::{
    environment::Spot,
    model::{Capsule, Pose, seen_from},
    vehicles::{
        lane::out_of_lane,
        parameters::{lane, planner::*},
        search::{Space, Visit},
        vehicle::{Leg, Vehicle},
        walls::{Edges, Terrain, Walls},
    },
};
use glam::Vec2;
use outflow_building::{Ground, Region};
use outflow_routing::Hint;
use outflow_simd::Instructions;

#[derive(Clone, Copy, Default)]
pub(super) struct State {
    pose: Pose,
    /// The same on the vehicle's sheet, where the obstacles are.
    unfolded: Pose,
    node: Hint,
    exit: Option<u32>,
    pub leg: Leg,
    cost: f32,
    /// Metres that are left, leaving turns aside.
    to_go: f32,
    is_there: bool,
    /// Whether the poses are still those before the leg, and `to_go` only the least that it can be.
    is_pending: bool,
}

/// The poses that one vehicle can reach.
pub(super) struct Poses<'a> {
    pub me: &'a Vehicle,
    pub terrain: Terrain<'a>,
    pub target: Target<'a>,
    pub obstacles: &'a [Capsule],
    pub closed: &'a mut Closed,
    pub arcs: &'a Arcs,
    pub edges: &'a mut Edges,
    pub walls: &'a mut Walls,
    /// Whether the walls alone have left it no way, so that it must take shorter arcs and brush them.
    pub is_cramped: bool,
    pub keeps_right: bool,
}

impl Space for Poses<'_> {
    type State = State;

    fn visit(&mut self, state: &mut State) -> Visit {
        let is_fine = self.is_cramped && state.leg.clearance < TOUCHING;
        if state.is_pending {
            state.drive_leg();
            let may_be_there = state.to_go <= self.target.enough();
            if !may_be_there && (self.closed).contains(state.pose, state.leg.clearance, is_fine) {
                return Visit::Closed;
            }
            return self.estimate(state).map_or(Visit::Closed, Visit::Later);
        }
        match state.is_there {
            true => Visit::Goal,
            false if (self.closed).insert(state.pose, state.leg.clearance, is_fine) => Visit::Open,
            false => Visit::Closed,
        }
    }

    fn expand(&mut self, from: &State, mut add: impl FnMut(State, f32)) {
        self.find_walls(from.pose);
        let is_beside_wall = from.leg.clearance < CLOSE;
        let count = match (self.is_cramped, is_beside_wall) {
            (true, _) => arcs::ALL,
            (false, true) => arcs::BESIDE_WALL,
            (false, false) => arcs::USUAL,
        };
        let room = |pose, shapes| {
            let is_touching = from.leg.clearance < TOUCHING;
            let trial = Trial {
                pose,
                count,
                is_touching,
                shapes,
            };
            self.arcs.room(Instructions::Best, trial)
        };
        let walls = room(from.pose, &self.walls.solid);
        let bodies = room(from.unfolded, self.obstacles);
        let needed = CLEARANCE * if self.is_cramped { 2.0 } else { 1.0 };
        let needed = needed.min(from.leg.clearance - 1e-4);
        // Lanes and lines need the walls that are at hand now.
        let may_wait =
            !self.keeps_right && !(self.walls).has_line_within(self.terrain, from.pose.at, ARC);
        let to_go = from.to_go - self.most_gained();
        for (arc, leg) in self.arcs.legs[..count].iter().enumerate() {
            let (walls, bodies) = (walls.of(arc), bodies.of(arc));
            let [least, clearance] = [0, 1].map(|at| walls[at].min(bodies[at] - BODY_BERTH));
            let is_gentle = (arcs::USUAL..arcs::BESIDE_WALL).contains(&arc);
            if least < needed || (is_gentle && !is_beside_wall) {
                continue;
            }
            let leg = Leg { clearance, ..*leg };
            let mut next = State {
                leg,
                cost: from.cost + self.cost(&from.leg, &leg),
                to_go,
                is_pending: true,
                ..*from
            };
            if may_wait {
                add(next, next.cost + GREED * to_go);
                continue;
            }
            next.drive_leg();
            if let Some(pose) = self.through_portal(from, next.pose) {
                next.pose = pose;
                if let Some(metres) = self.estimate(&mut next) {
                    add(next, metres);
                }
            }
        }
    }
}

impl State {
    #[inline]
    fn drive_leg(&mut self) {
        (self.pose, self.unfolded) = (self.leg.end(self.pose), self.leg.end(self.unfolded));
        self.is_pending = false;
    }
}

impl Poses<'_> {
    /// Where the vehicle stands.
    pub fn start(&mut self) -> State {
        let (mut start, pose) = (State::default(), self.me.pose);
        self.find_walls(pose);
        (start.pose, start.unfolded) = (pose, pose);
        (start.leg.length, start.leg.clearance) = (self.me.speed(), self.clearance());
        (start.exit, start.to_go) = (self.terrain.exit.only(), f32::NEG_INFINITY);
        start
    }

    fn find_walls(&mut self, pose: Pose) {
        let lane = if self.keeps_right { lane::REACH } else { 0.0 };
        let reach = ARC + lane.max(self.me.size.half_length() + ROOMY);
        self.walls.find(self.edges, self.terrain, pose, reach);
    }

    /// Metres from the vehicle, where it stands, to what is nearest.
    fn clearance(&self) -> f32 {
        let body = self.me.size.at(self.me.pose);
        let least = |shapes: &[Capsule]| {
            shapes
                .iter()
                .fold(ROOMY, |it, shape| body.gap(shape).min(it))
        };
        least(&self.walls.solid).min(least(self.obstacles) - BODY_BERTH)
    }

    /// The most by which one arc lessens the metres that are left.
    fn most_gained(&self) -> f32 {
        let swing = ARC * self.me.size.half_axis / self.me.chassis.turning_radius;
        match self.target {
            Target::Aside(..) => ASIDE_COST * (ARC + swing),
            _ => ARC + OFF_ROUTE,
        }
    }

    #[inline]
    fn cost(&self, before: &Leg, leg: &Leg) -> f32 {
        let tight = 1.0 - leg.clearance / ROOMY;
        let touch = 1.0 - 3.0 * leg.clearance / CLOSE;
        let bend = (leg.curvature * self.me.chassis.turning_radius).abs();
        let cusps = f32::from(leg.length * before.length < 0.0);
        ARC * (if leg.length < 0.0 { REVERSE_COST } else { 1.0 })
            + ARC * (0.6 * tight * tight + 0.1 * bend + touch.max(0.0))
            + cusps * CUSP_COST
    }

    /// The metres of the whole way through a state, if there is one.
    fn estimate(&self, state: &mut State) -> Option<f32> {
        let (to_go, onward) = self.judge(state)?;
        let astray = match self.keeps_right {
            true => out_of_lane(
                &self.walls.solid,
                state.pose.at,
                onward,
                self.me.size.radius,
            ),
            false => 0.0,
        };
        state.cost += ARC * LANE_COST * astray.min(1.0);
        Some(state.cost + GREED * (to_go + astray))
    }

    /// The pose on the sheet that its centre has come to, unless it may not go there.
    fn through_portal(&self, from: &State, to: Pose) -> Option<Pose> {
        if self.walls.bar(from.pose.at, to.at).is_some() {
            return None;
        }
        let Some(portal) = (self.walls).portal_between(self.terrain, from.pose.at, to.at) else {
            return Some(to);
        };
        let exit = self.terrain.building.exit_of(portal);
        let is_allowed = exit.is_none() || (portal.leaves_floor && from.exit == exit);
        is_allowed.then(|| to.carried(portal))
    }

    /// Notes whether a state is at the target, and gives the metres that it seems to have left and
    /// the direction in which they lie.
    fn judge(&self, state: &mut State) -> Option<(f32, Vec2)> {
        let (me, pose, building) = (self.me, state.pose, self.terrain.building);
        let turn = seen_from(state.unfolded.facing, pose.facing);
        let ground = &building.sheets()[pose.sheet as usize].ground;
        let (to_go, heading) = match (self.target, ground) {
            (Target::Aside(way, within), _) => {
                let body = me.size.at(state.unfolded);
                let depth = (way.iter()).fold(0.0, |most, part| (0.1 - body.gap(part)).max(most));
                let is_in = |it: &Region| it.floor() == pose.sheet as usize && it.contains(pose.at);
                state.is_there = depth == 0.0 && within.is_none_or(is_in);
                // One that ends up across the way would bar it for everyone.
                let onward = me.orders.onward.rotate(turn);
                let across = onward.perp_dot(pose.facing).abs() * me.size.half_axis;
                state.to_go = depth * ASIDE_COST;
                return Some((state.to_go + across, onward));
            }
            (Target::Point(point, _), _) => {
                let offset = point - state.unfolded.at;
                let heading = offset.normalize_or_zero().rotate(turn);
                (offset.length(), heading)
            }
            (Target::Route(..), &Ground::Outside { away }) => {
                let exit = (building.portals().iter()).find(|portal| portal.from == pose.sheet)?;
                (away.dot(exit.line[0] - pose.at), away)
            }
            (Target::Route(route, _), _) => {
                let way =
                    route.way_from(Spot::new(pose.sheet as usize, pose.at), &mut state.node)?;
                state.exit = way.exit;
                (way.distance, way.heading)
            }
        };
        (state.to_go, state.is_there) = (to_go, to_go <= self.target.enough());
        let askew = (1.0 - heading.dot(pose.facing)) * me.chassis.turning_radius;
        Some((to_go + askew * to_go.abs().min(1.0), heading))
    }
}
