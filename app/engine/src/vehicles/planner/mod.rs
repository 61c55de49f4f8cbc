//! Finds a chain of arcs, forwards and in reverse, along which a long vehicle clears the walls.
//!
//! This is hybrid A* (Dolgov, Thrun, Montemerlo and Diebel, 2010), led by the distances of the
//! shared route and stopped a few metres on. Most arcs never get their turn, so each waits with the
//! least estimate that it can have, and only then is its end worked out and the route asked.

mod arcs;
mod closed;
mod flood;
mod poses;

use super::{
    parameters::{long::EFFORT, planner::*},
    search::Search,
    vehicle::Vehicle,
    walls::{Edges, Terrain, Walls},
};
use crate::{
    environment::{Route, Spot},
    model::Capsule,
};
use arcs::Arcs;
use closed::Closed;
use flood::Flood;
use glam::Vec2;
use outflow_building::{EdgeKind, Ground, Region};
use outflow_routing::Hint;
use poses::{Node, Poses, State};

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

impl Target<'_> {
    /// The most metres that may be left at it.
    fn enough(self) -> f32 {
        match self {
            Self::Route(_, metres) | Self::Point(_, metres) => metres,
            Self::Aside(..) => 0.0,
        }
    }
}

pub(super) struct Planner {
    /// The bodies to go round, on the vehicle's sheet.
    pub obstacles: Vec<Capsule>,
    search: Search<State>,
    nodes: Vec<Node>,
    closed: Closed,
    arcs: Arcs,
    edges: Edges,
    walls: Walls,
}

impl Default for Planner {
    fn default() -> Self {
        Self {
            obstacles: Vec::new(),
            search: Search::default(),
            nodes: Vec::new(),
            closed: Closed::default(),
            arcs: Arcs::default(),
            edges: Edges::new(1024, 3.0),
            walls: Walls::default(),
        }
    }
}

impl Planner {
    /// Replaces the vehicle's legs if it finds a way.
    pub fn plan(&mut self, me: &mut Vehicle, terrain: Terrain, target: Target) -> bool {
        let is_alone = self.obstacles.is_empty();
        let effort = EFFORT[usize::from(!is_alone || matches!(target, Target::Aside(..)))];
        self.closed.clear();
        self.arcs.fit(me.size, me.chassis.turning_radius);
        let mut poses = Poses {
            me,
            terrain,
            target,
            obstacles: &self.obstacles,
            nodes: &mut self.nodes,
            closed: &mut self.closed,
            arcs: &self.arcs,
            edges: &mut self.edges,
            walls: &mut self.walls,
            is_cramped: me.manoeuvre.failures > 0 && is_alone,
            // Any way at all is better than none.
            keeps_right: me.keep_right > 0.0 && me.manoeuvre.failures == 0,
        };
        let start = poses.start();
        let is_found = self.search.run(&mut poses, start, DOUBT_AFTER)
            || (self.search.has_more()
                && poses.may_get_there()
                && self.search.go_on(&mut poses, effort - DOUBT_AFTER));
        if !is_found {
            return false;
        }
        me.manoeuvre.legs.clear();
        let way = self.search.way().map(|it| self.nodes[it.node as usize].leg);
        me.manoeuvre.legs.extend(way);
        me.manoeuvre.drift = 0.0;
        true
    }
}

impl Poses<'_> {
    /// False if the obstacles surely shut the way.
    fn may_get_there(&mut self) -> bool {
        let (pose, mut node) = (self.me.pose, Hint::default());
        let sheet = &self.terrain.building.sheets()[pose.sheet as usize];
        let mut to_go = |at: Vec2| match self.target {
            Target::Route(route, _) if !matches!(sheet.ground, Ground::Outside { .. }) => {
                let way = route.way_from(Spot::new(pose.sheet as usize, at), &mut node);
                way.map(|way| way.distance - OFF_ROUTE)
            }
            Target::Point(point, _) => Some(point.distance(at)),
            _ => None,
        };
        let Some(start) = to_go(pose.at).filter(|_| !self.obstacles.is_empty()) else {
            return true;
        };
        let (mut flood, radius) = (Flood::new(pose), self.me.size.radius);
        let least = radius + self.nodes[0].leg.clearance.min(2.0 * CLEARANCE);
        for obstacle in self.obstacles {
            flood.block(obstacle.grown(least + BODY_BERTH));
        }
        for edge in self.walls.edges_in(sheet, flood.bounds()) {
            match edge.kind {
                EdgeKind::Wall => flood.block(Capsule::new(edge.a, edge.b, least)),
                // The walls behind it do not count for one who stands before it.
                EdgeKind::Portal { .. } => flood.add_outlet(Capsule::new(edge.a, edge.b, radius)),
                _ => {}
            }
        }
        flood.reaches(to_go, self.target.enough(), start + WAY_BACK)
    }
}
