//! The walls round a body, among which are the gates that it may not pass.

use super::{
    boxes::{Bounds, Boxes},
    parameters::KEEP_OFF,
};
use crate::{
    model::{Capsule, Pose, Size},
    walking::{ExitRule, Navigator, Walker},
};
use glam::Vec2;
use outflow_building::{Building, Edge, EdgeKind, Ground, Portal, PortalId, Sheet, StairKind};
use outflow_routing::WALL_GIVE;

/// The building as it is for one body now.
#[derive(Clone, Copy)]
pub(super) struct Terrain<'a> {
    pub building: &'a Building,
    pub open: &'a [bool],
    /// The exit that it is making for, as the crowd keeps it.
    pub exit: ExitRule,
    pub size: Size,
}

impl<'a> Terrain<'a> {
    pub fn new(navigator: &Navigator<'a>, open: &'a [bool], walker: &Walker, size: Size) -> Self {
        let (building, exit) = (navigator.building, walker.exit_rule());
        Self {
            building,
            open,
            exit,
            size,
        }
    }

    pub fn portal(&self, number: PortalId) -> &'a Portal {
        self.building.portal(number)
    }

    /// Whether a wall is hidden from a centre by a portal among `near` that it stands before.
    #[inline]
    fn is_hidden(&self, wall: &Edge, at: Vec2, near: &[Edge]) -> bool {
        let hides = |edge: &Edge| match *edge {
            Edge {
                a,
                b,
                kind: EdgeKind::Portal { portal },
            } => {
                (b - a).perp_dot(at - a) > -1e-4
                    && (at - a).dot(b - a) > 0.0
                    && (at - b).dot(a - b) > 0.0
                    && self.portal(portal).hides(wall)
            }
            _ => false,
        };
        !near.is_empty() && (wall.b - wall.a).perp_dot(at - wall.a) < 0.0 && near.iter().any(hides)
    }

    /// Whoever is on a ramp when it closes may still leave it.
    fn admits(&self, number: PortalId) -> bool {
        let portal = self.portal(number);
        let is_exit = self.building.exit_of(portal).is_some();
        let takes_wheels = match &self.building.sheets()[portal.to as usize].ground {
            Ground::Slope(flight) => flight.kind == StairKind::Ramp,
            _ => !is_exit || self.exit != ExitRule::None,
        };
        !portal.leaves_floor || (self.open[portal.gate.index()] && takes_wheels)
    }
}

/// The edges of a sheet round a place, kept for as long as the questions stay near it.
pub(super) struct Edges {
    /// Metres that it takes in beyond what was asked for.
    spare: f32,
    covered: Option<(u32, Bounds)>,
    /// Their places among the sheet's, rising, and their boxes.
    numbers: Vec<u32>,
    boxes: Boxes,
    portals: Vec<Edge>,
}

impl Edges {
    pub fn new(capacity: usize, spare: f32) -> Self {
        Self {
            spare,
            covered: None,
            numbers: Vec::with_capacity(capacity),
            boxes: Boxes::with_capacity(capacity),
            portals: Vec::with_capacity(capacity / 16),
        }
    }

    /// `found` is room to work in.
    fn cover(&mut self, building: &Building, sheet: u32, wanted: Bounds, found: &mut Vec<u32>) {
        if (self.covered).is_some_and(|(own, bounds)| own == sheet && bounds.holds(wanted)) {
            return;
        }
        let bounds = Bounds(wanted.0 - self.spare, wanted.1 + self.spare);
        self.covered = Some((sheet, bounds));
        let sheet = &building.sheets()[sheet as usize];
        sheet.edges_near(bounds.0, bounds.1, found);
        self.numbers.clone_from(found);
        let edges = found.iter().map(|&number| sheet.edges()[number as usize]);
        (self.boxes).fill(edges.clone().map(|edge| Capsule::line([edge.a, edge.b])));
        self.portals.clear();
        (self.portals).extend(edges.filter(|edge| matches!(edge.kind, EdgeKind::Portal { .. })));
    }
}

pub(super) struct Walls {
    pub solid: Vec<Capsule>,
    /// The closed lines, solid or not, which its centre may not cross.
    barred: Vec<Capsule>,
    /// The portals that can be seen through.
    pub portals: Vec<PortalId>,
    /// Whether a line that counts or carries people is in reach.
    pub has_gate: bool,
    found: Vec<u32>,
}

impl Default for Walls {
    /// With room to spare, so that a warm step allocates nothing.
    fn default() -> Self {
        Self {
            solid: Vec::with_capacity(256),
            barred: Vec::with_capacity(64),
            portals: Vec::with_capacity(64),
            has_gate: false,
            found: Vec::with_capacity(2048),
        }
    }
}

impl Walls {
    /// The closed line that a centre would run into between two points.
    pub fn bar(&self, from: Vec2, to: Vec2) -> Option<&Capsule> {
        self.barred.iter().find(|line| {
            let least = KEEP_OFF.min(line.gap(&Capsule::disc(from, 0.0)) - 1e-5);
            Capsule::line([from, to]).gap(line) < least
        })
    }

    /// The portal through which a centre leaves the sheet between two points.
    pub fn portal_between<'a>(
        &self,
        terrain: Terrain<'a>,
        from: Vec2,
        to: Vec2,
    ) -> Option<&'a Portal> {
        let mut portals = self.portals.iter().map(|&number| terrain.portal(number));
        portals.find(|&&Portal { line: [a, b], .. }| {
            (b - a).perp_dot(to - a) < 0.0
                && Capsule::line([from, to]).gap(&Capsule::line([a, b])) < 1e-5
        })
    }

    /// Whether a centre may come to a closed line or a portal within so many metres.
    pub fn has_line_within(&self, terrain: Terrain, at: Vec2, metres: f32) -> bool {
        let bounds = Bounds::round(&Capsule::disc(at, KEEP_OFF), metres);
        let portals = (self.portals.iter()).map(|&it| Capsule::line(terrain.portal(it).line));
        (portals.chain(self.barred.iter().copied())).any(|line| bounds.meets(&line))
    }

    /// The edges in a box, and some beside it.
    pub fn edges_in(&mut self, sheet: &Sheet, bounds: Bounds) -> impl Iterator<Item = Edge> {
        sheet.edges_near(bounds.0, bounds.1, &mut self.found);
        (self.found.iter()).map(|&number| sheet.edges()[number as usize])
    }

    /// Finds those within `reach` metres of the centre.
    pub fn find(&mut self, edges: &mut Edges, terrain: Terrain, pose: Pose, reach: f32) {
        self.find_portals(edges, terrain, pose, reach);
        self.add_lines(edges, terrain, pose, reach);
    }

    /// Finds only the portals.
    pub fn find_portals(&mut self, edges: &mut Edges, terrain: Terrain, pose: Pose, reach: f32) {
        let bounds = Bounds::round(&Capsule::disc(pose.at, 0.0), reach);
        edges.cover(terrain.building, pose.sheet, bounds, &mut self.found);
        self.solid.clear();
        self.barred.clear();
        self.portals.clear();
        self.has_gate = false;
        for edge in edges
            .portals
            .iter()
            .filter(|it| is_within(it, pose.at, reach))
        {
            if let EdgeKind::Portal { portal } = edge.kind {
                self.portals.push(portal);
            }
        }
    }

    /// Then adds the walls and the gates, as far as the portals or less far.
    pub fn add_lines(&mut self, edges: &Edges, terrain: Terrain, pose: Pose, reach: f32) {
        let (size, at) = (terrain.size, pose.at);
        let bounds = Bounds::round(&Capsule::disc(at, 0.0), reach);
        let all = terrain.building.sheets()[pose.sheet as usize].edges();
        for place in edges.boxes.meeting(bounds) {
            let edge = &all[edges.numbers[place] as usize];
            let line = Capsule::line([edge.a, edge.b]);
            if !is_within(edge, at, reach) {
                continue;
            }
            // A long body that is caught has to swing to get out, to the side that its centre is on.
            let mut shuts = |is_open: bool| {
                self.has_gate = true;
                if !is_open {
                    self.barred.push(line);
                }
                !(is_open || (size.half_axis > 0.0 && size.at(pose).gap(&line) < -WALL_GIVE))
            };
            let is_solid = match edge.kind {
                EdgeKind::Wall => !terrain.is_hidden(edge, at, &edges.portals),
                EdgeKind::WallBehind { portal } => {
                    let [a, b] = terrain.portal(portal).line;
                    (b - a).perp_dot(at - a) > -1e-4
                }
                EdgeKind::Door { gate, .. } => shuts(terrain.open[gate.index()]),
                EdgeKind::Portal { portal } => shuts(terrain.admits(portal)),
            };
            if is_solid {
                self.solid.push(line);
            }
        }
    }
}

#[inline]
fn is_within(edge: &Edge, at: Vec2, reach: f32) -> bool {
    let nearest = Capsule::line([edge.a, edge.b]).nearest(at);
    nearest.distance_squared(at) <= reach * reach
}
