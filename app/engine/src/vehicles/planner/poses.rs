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

/// A node, or an arc from one.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    /// Its place among the nodes.
    pub node: u32,
    arc: Option<Arc>,
}

/// An arc whose end has yet to be worked out.
#[derive(Clone, Copy)]
struct Arc {
    /// Its place among the [`Arcs`].
    number: u8,
    /// At its end.
    clearance: f32,
    cost: f32,
}

/// The end of an arc.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pose: Pose,
    /// The same on the vehicle's sheet, where the obstacles are.
    unfolded: Pose,
    hint: Hint,
    exit: Option<u32>,
    pub leg: Leg,
    cost: f32,
    /// Metres that are left, leaving turns aside.
    to_go: f32,
    is_there: bool,
}

/// The poses that one vehicle can reach.
pub(super) struct Poses<'a> {
    pub me: &'a Vehicle,
    pub terrain: Terrain<'a>,
    pub target: Target<'a>,
    pub obstacles: &'a [Capsule],
    pub nodes: &'a mut Vec<Node>,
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
        let node = &self.nodes[state.node as usize];
        let is_fine = |clearance: f32| self.is_cramped && clearance < TOUCHING;
        let Some(arc) = state.arc else {
            let (pose, clearance) = (node.pose, node.leg.clearance);
            return match node.is_there {
                true => Visit::Goal,
                false if self.closed.insert(pose, clearance, is_fine(clearance)) => Visit::Open,
                false => Visit::Closed,
            };
        };
        let pose = self.arcs.legs[usize::from(arc.number)].end(node.pose);
        let may_be_there = node.to_go - self.most_gained() <= self.target.enough();
        if !may_be_there && (self.closed).contains(pose, arc.clearance, is_fine(arc.clearance)) {
            return Visit::Closed;
        }
        match self.add_node(state.node, arc, pose) {
            Some((next, metres)) => {
                *state = next;
                Visit::Later(metres)
            }
            None => Visit::Closed,
        }
    }

    fn expand(&mut self, &State { node, .. }: &State, mut add: impl FnMut(State, f32)) {
        let from = self.nodes[node as usize];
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
        let legs = &self.arcs.legs[..count];
        for (number, leg) in legs.iter().enumerate() {
            let (walls, bodies) = (walls.of(number), bodies.of(number));
            let least = walls[0].min(bodies[0] - BODY_BERTH);
            let is_gentle = (arcs::USUAL..arcs::BESIDE_WALL).contains(&number);
            if least < needed || (is_gentle && !is_beside_wall) {
                continue;
            }
            let clearance = walls[1].min(bodies[1] - BODY_BERTH);
            let arc = Arc {
                number: number as u8,
                clearance,
                cost: from.cost + self.cost(&from.leg, &Leg { clearance, ..*leg }),
            };
            if may_wait {
                let (least, arc) = (arc.cost + GREED * to_go, Some(arc));
                add(State { node, arc }, least);
            } else if let Some(pose) = self.through_portal(&from, leg.end(from.pose))
                && let Some((next, metres)) = self.add_node(node, arc, pose)
            {
                add(next, metres);
            }
        }
    }
}

impl Poses<'_> {
    /// Where the vehicle stands.
    pub fn start(&mut self) -> State {
        let (mut start, pose) = (Node::default(), self.me.pose);
        self.find_walls(pose);
        (start.pose, start.unfolded) = (pose, pose);
        (start.leg.length, start.leg.clearance) = (self.me.speed(), self.clearance());
        (start.exit, start.to_go) = (self.terrain.exit.only(), f32::NEG_INFINITY);
        self.nodes.clear();
        self.nodes.push(start);
        State::default()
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

    /// Adds the end of an arc, which is at `pose`, and gives the metres of the whole way through it.
    fn add_node(&mut self, from: u32, arc: Arc, pose: Pose) -> Option<(State, f32)> {
        let (mut next, clearance) = (self.nodes[from as usize], arc.clearance);
        next.leg = Leg {
            clearance,
            ..self.arcs.legs[usize::from(arc.number)]
        };
        (next.pose, next.unfolded) = (pose, next.leg.end(next.unfolded));
        let (to_go, onward) = self.judge(&mut next)?;
        let astray = match self.keeps_right {
            true => out_of_lane(&self.walls.solid, pose.at, onward, self.me.size.radius),
            false => 0.0,
        };
        next.cost = arc.cost + ARC * LANE_COST * astray.min(1.0);
        let node = self.nodes.len() as u32;
        self.nodes.push(next);
        Some((
            State { node, arc: None },
            next.cost + GREED * (to_go + astray),
        ))
    }

    /// The pose on the sheet that its centre has come to, unless it may not go there.
    fn through_portal(&self, from: &Node, to: Pose) -> Option<Pose> {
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

    /// Notes whether a node is at the target, and gives the metres that it seems to have left and
    /// the direction in which they lie.
    fn judge(&self, node: &mut Node) -> Option<(f32, Vec2)> {
        let (me, pose, building) = (self.me, node.pose, self.terrain.building);
        let turn = seen_from(node.unfolded.facing, pose.facing);
        let ground = &building.sheets()[pose.sheet as usize].ground;
        let (to_go, heading) = match (self.target, ground) {
            (Target::Aside(way, within), _) => {
                let body = me.size.at(node.unfolded);
                let depth = (way.iter()).fold(0.0, |most, part| (0.1 - body.gap(part)).max(most));
                let is_in = |it: &Region| it.floor() == pose.sheet as usize && it.contains(pose.at);
                node.is_there = depth == 0.0 && within.is_none_or(is_in);
                // One that ends up across the way would bar it for everyone.
                let onward = me.orders.onward.rotate(turn);
                let across = onward.perp_dot(pose.facing).abs() * me.size.half_axis;
                node.to_go = depth * ASIDE_COST;
                return Some((node.to_go + across, onward));
            }
            (Target::Point(point, _), _) => {
                let offset = point - node.unfolded.at;
                let heading = offset.normalize_or_zero().rotate(turn);
                (offset.length(), heading)
            }
            (Target::Route(..), &Ground::Outside { away }) => {
                let exit = (building.portals().iter()).find(|portal| portal.from == pose.sheet)?;
                (away.dot(exit.line[0] - pose.at), away)
            }
            (Target::Route(route, _), _) => {
                let way =
                    route.way_from(Spot::new(pose.sheet as usize, pose.at), &mut node.hint)?;
                node.exit = way.exit;
                (way.distance, way.heading)
            }
        };
        (node.to_go, node.is_there) = (to_go, to_go <= self.target.enough());
        let askew = (1.0 - heading.dot(pose.facing)) * me.chassis.turning_radius;
        Some((to_go + askew * to_go.abs().min(1.0), heading))
    }
}
