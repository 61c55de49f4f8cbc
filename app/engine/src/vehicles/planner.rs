//! Finds a chain of arcs, forwards and in reverse, along which a long vehicle clears the walls.
//!
//! This is hybrid A* (Dolgov, Thrun, Montemerlo and Diebel, 2010), led by the distances of the
//! shared route and stopped a few metres on.

use super::{
    lane::out_of_lane,
    parameters::{lane, long::EFFORT, planner::*},
    search::{Search, Space, Visit},
    vehicle::{Leg, Vehicle},
    walls::{Terrain, Walls},
};
use crate::{
    environment::{Route, Spot},
    model::{Capsule, Pose, seen_from},
};
use glam::Vec2;
use outflow_building::{Ground, Region};
use outflow_routing::Hint;
use std::collections::HashSet;

/// What a search is for.
#[derive(Clone, Copy)]
pub(super) enum Target<'a> {
    /// Along a route, until this many metres are left.
    Route(&'a Route, f32),
    /// Straight for a point, until this many metres are left.
    Point(Vec2, f32),
    /// Clear of someone else's way, and perhaps within a region.
    Aside(&'a [Capsule], Option<&'a Region>),
}

#[derive(Clone, Copy, Default)]
struct State {
    pose: Pose,
    /// The same on the vehicle's sheet, where the obstacles are.
    unfolded: Pose,
    node: Hint,
    exit: Option<u32>,
    leg: Leg,
    cost: f32,
    is_there: bool,
}

#[derive(Default)]
pub(super) struct Planner {
    /// The bodies to go round, on the vehicle's sheet.
    pub obstacles: Vec<Capsule>,
    search: Search<State>,
    closed: HashSet<(u32, [i32; 5])>,
    walls: Walls,
}

/// The poses that one vehicle can reach.
struct Poses<'a> {
    me: &'a Vehicle,
    terrain: Terrain<'a>,
    target: Target<'a>,
    obstacles: &'a [Capsule],
    closed: &'a mut HashSet<(u32, [i32; 5])>,
    walls: &'a mut Walls,
    /// Whether the walls alone have left it no way, so that it must take shorter arcs and brush them.
    is_cramped: bool,
    keeps_right: bool,
}

impl Planner {
    /// Replaces the vehicle's legs if it finds a way.
    pub fn plan(&mut self, me: &mut Vehicle, terrain: Terrain, target: Target) -> bool {
        let is_alone = self.obstacles.is_empty();
        let effort = EFFORT[usize::from(!is_alone || matches!(target, Target::Aside(..)))];
        self.closed.clear();
        let mut poses = Poses {
            me,
            terrain,
            target,
            obstacles: &self.obstacles,
            closed: &mut self.closed,
            walls: &mut self.walls,
            is_cramped: me.manoeuvre.failures > 0 && is_alone,
            // Any way at all is better than none.
            keeps_right: me.keep_right > 0.0 && me.manoeuvre.failures == 0,
        };
        let mut start = State::default();
        poses.find_walls(me.pose);
        (start.pose, start.unfolded) = (me.pose, me.pose);
        (start.leg.length, start.leg.clearance) = (me.speed(), poses.clearance(&start));
        start.exit = terrain.exit.only();
        if !self.search.run(&mut poses, start, effort) {
            return false;
        }
        me.manoeuvre.legs.clear();
        (me.manoeuvre.legs).extend(self.search.way().map(|it| it.leg));
        me.manoeuvre.drift = 0.0;
        true
    }
}

impl Space for Poses<'_> {
    type State = State;

    /// States in one cell are so alike that only the best is followed.
    fn visit(&mut self, state: &State) -> Visit {
        // The way off a wall that it touches starts with a fraction of a degree.
        let is_fine = self.is_cramped && state.leg.clearance < TOUCHING;
        let facing = (state.pose.facing * if is_fine { 200.0 } else { 10.0 }).round();
        let at = (state.pose.at / 0.12).floor();
        // Beside a wall, millimetres count.
        let room = (state.leg.clearance - CLEARANCE).clamp(0.0, CLOSE).sqrt() * 14.0;
        let cell = [at.x, at.y, facing.x, facing.y, room].map(|value| value as i32);
        match self.closed.insert((state.pose.sheet, cell)) {
            _ if state.is_there => Visit::Goal,
            true => Visit::Open,
            false => Visit::Closed,
        }
    }

    fn expand(&mut self, from: &State, mut add: impl FnMut(State, f32)) {
        self.find_walls(from.pose);
        let arcs = [
            (FORWARD, 1.0, true),
            (REVERSE, -1.0, true),
            (GENTLE, 1.0, from.leg.clearance < CLOSE),
            (&[1.0], SHORT, self.is_cramped),
            (&[1.0], -SHORT, self.is_cramped),
        ];
        for (bends, length, _) in arcs.into_iter().filter(|arc| arc.2) {
            let to_each_side = |&bend: &f32| [bend].into_iter().chain((bend > 0.0).then(|| -bend));
            for bend in bends.iter().flat_map(to_each_side) {
                let curvature = bend / self.me.chassis.turning_radius;
                if let Some((next, to_go)) = self.extend(from, curvature, length * ARC) {
                    add(next, next.cost + GREED * to_go);
                }
            }
        }
    }
}

impl Poses<'_> {
    fn find_walls(&mut self, pose: Pose) {
        let lane = if self.keeps_right { lane::REACH } else { 0.0 };
        let reach = ARC + lane.max(self.me.size.half_length() + ROOMY);
        self.walls.find(self.terrain, pose, reach);
    }

    /// The state after one more arc, and the metres that it seems to have left.
    fn extend(&self, from: &State, curvature: f32, length: f32) -> Option<(State, f32)> {
        let (mut next, mut clearance) = (*from, 0.0);
        let least = CLEARANCE * if self.is_cramped { 2.0 } else { 1.0 };
        // A body that touches something must not swing into it on its way off.
        let shares = match from.leg.clearance < TOUCHING {
            true => &[0.05, 0.2, 0.5, 1.0][..],
            false => &[0.5, 1.0],
        };
        for share in shares {
            next.pose = from.pose.along(curvature, length * share);
            next.unfolded = from.unfolded.along(curvature, length * share);
            clearance = self.clearance(&next);
            if clearance < least.min(from.leg.clearance - 1e-4) {
                return None;
            }
        }
        next.pose = self.through_portal(from, next.pose)?;
        next.leg = Leg {
            curvature,
            length,
            clearance,
        };
        let (tight, touch) = (1.0 - clearance / ROOMY, 1.0 - 3.0 * clearance / CLOSE);
        let bend = (curvature * self.me.chassis.turning_radius).abs();
        let cusps = f32::from(length * from.leg.length < 0.0);
        next.cost += ARC * (if length < 0.0 { REVERSE_COST } else { 1.0 })
            + ARC * (0.6 * tight * tight + 0.1 * bend + touch.max(0.0))
            + cusps * CUSP_COST;
        let (to_go, onward) = self.judge(&mut next)?;
        let astray = match self.keeps_right {
            true => out_of_lane(&self.walls.solid, next.pose.at, onward, self.me.size.radius),
            false => 0.0,
        };
        next.cost += ARC * LANE_COST * astray.min(1.0);
        Some((next, to_go + astray))
    }

    fn clearance(&self, state: &State) -> f32 {
        let least = |pose: Pose, shapes: &[Capsule]| {
            let (body, reach) = (self.me.size.at(pose), self.me.size.half_length() + ROOMY);
            let is_near = |shape: &&Capsule| {
                shape.nearest(pose.at).distance_squared(pose.at) < (reach + shape.radius).powi(2)
            };
            (shapes.iter().filter(is_near)).fold(ROOMY, |least, shape| body.gap(shape).min(least))
        };
        // Bodies do not give as walls do.
        least(state.pose, &self.walls.solid).min(least(state.unfolded, self.obstacles) - 0.02)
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
        let (to_go, heading, enough) = match (self.target, ground) {
            (Target::Aside(way, within), _) => {
                let body = me.size.at(state.unfolded);
                let depth = (way.iter()).fold(0.0, |most, part| (0.1 - body.gap(part)).max(most));
                let is_in = |it: &Region| it.floor() == pose.sheet as usize && it.contains(pose.at);
                state.is_there = depth == 0.0 && within.is_none_or(is_in);
                // One that ends up across the way would bar it for everyone.
                let onward = me.orders.onward.rotate(turn);
                let across = onward.perp_dot(pose.facing).abs() * me.size.half_axis;
                return Some((depth * 2.0 + across, onward));
            }
            (Target::Point(point, enough), _) => {
                let offset = point - state.unfolded.at;
                let heading = offset.normalize_or_zero().rotate(turn);
                (offset.length(), heading, enough)
            }
            (Target::Route(_, enough), &Ground::Outside { away }) => {
                let exit = (building.portals().iter()).find(|portal| portal.from == pose.sheet)?;
                (away.dot(exit.line[0] - pose.at), away, enough)
            }
            (Target::Route(route, enough), _) => {
                let way =
                    route.way_from(Spot::new(pose.sheet as usize, pose.at), &mut state.node)?;
                state.exit = way.exit;
                (way.distance, way.heading, enough)
            }
        };
        state.is_there = to_go <= enough;
        let askew = (1.0 - heading.dot(pose.facing)) * me.chassis.turning_radius;
        Some((to_go + askew * to_go.abs().min(1.0), heading))
    }
}
