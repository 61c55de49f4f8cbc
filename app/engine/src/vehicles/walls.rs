//! The walls round a body, among which are the gates that it may not pass.

use super::parameters::KEEP_OFF;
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
    fn is_hidden(&self, wall: &Edge, at: Vec2, sheet: &Sheet, near: &[u32]) -> bool {
        let hides = |&index: &u32| match sheet.edges()[index as usize] {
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
        (wall.b - wall.a).perp_dot(at - wall.a) < 0.0 && near.iter().any(hides)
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

pub(super) struct Walls {
    pub solid: Vec<Capsule>,
    /// The closed lines, solid or not, which its centre may not cross.
    barred: Vec<Capsule>,
    /// The portals that can be seen through.
    pub portals: Vec<PortalId>,
    /// Whether a line that counts or carries people is in reach.
    pub has_gate: bool,
    edges: Vec<u32>,
}

impl Default for Walls {
    /// With room to spare, so that a warm step allocates nothing.
    fn default() -> Self {
        Self {
            solid: Vec::with_capacity(256),
            barred: Vec::with_capacity(64),
            portals: Vec::with_capacity(64),
            has_gate: false,
            edges: Vec::with_capacity(1024),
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

    /// Finds those within `reach` metres of the centre.
    pub fn find(&mut self, terrain: Terrain, pose: Pose, reach: f32) {
        let (size, at) = (terrain.size, pose.at);
        let sheet = &terrain.building.sheets()[pose.sheet as usize];
        sheet.edges_near(at - reach, at + reach, &mut self.edges);
        self.solid.clear();
        self.barred.clear();
        self.portals.clear();
        self.has_gate = false;
        for &index in &self.edges {
            let edge = &sheet.edges()[index as usize];
            let line = Capsule::line([edge.a, edge.b]);
            if line.nearest(at).distance_squared(at) > reach * reach {
                continue;
            }
            // A long body that is caught has to swing to get out, to the side that its centre is on.
            let mut shuts = |is_open: bool| {
                self.has_gate = true;
                self.barred.extend((!is_open).then_some(line));
                !(is_open || (size.half_axis > 0.0 && size.at(pose).gap(&line) < -WALL_GIVE))
            };
            let is_solid = match edge.kind {
                EdgeKind::Wall => !terrain.is_hidden(edge, at, sheet, &self.edges),
                EdgeKind::WallBehind { portal } => {
                    let [a, b] = terrain.portal(portal).line;
                    (b - a).perp_dot(at - a) > -1e-4
                }
                EdgeKind::Door { gate, .. } => shuts(terrain.open[gate.index()]),
                EdgeKind::Portal { portal } => {
                    self.portals.push(portal);
                    shuts(terrain.admits(portal))
                }
            };
            self.solid.extend(is_solid.then_some(line));
        }
    }
}
