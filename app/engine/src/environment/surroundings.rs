//! The edges that can be in sight from each patch of ground, as rows of floats for vector lanes.

use super::Spot;
use outflow_building::{
    Building, Edge, EdgeKind, Ground, Portal, SIGHT, Sheet, StairKind,
    geometry::{CellLists, SquareGrid},
};
use std::f32::consts::SQRT_2;

/// Metres: a patch's side, unless the sheet is wide and bare.
const PATCH: f32 = 0.4;
/// Metres allowed for rounding.
const SLACK: f32 = 0.01;

/// One [`Edge`], with all that the building says about passing it.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    /// The x and y of its start, and of its end.
    pub ends: [f32; 4],
    /// A point and a direction: it counts only for those to their left. Zero for no such rule.
    pub seen_from: [f32; 4],
    /// Its [`Kind`]; its portal; the exit whose takers may pass, or [`Self::ANYONE`] or
    /// [`Self::NOBODY`]; and the gate that can shut it, or [`Self::NO_GATE`].
    pub passing: [f32; 4],
}

/// Portals come last.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Wall,
    Door,
    /// The face of a one-way door that people come out of.
    BackOfDoor,
    Portal,
    TopOfSteps,
    FootOfSteps,
}

impl Kind {
    #[inline(always)]
    pub fn in_lane(self) -> f32 {
        f32::from(self as u8)
    }
}

impl Face {
    pub const ANYONE: f32 = -3.0;
    pub const NOBODY: f32 = -4.0;
    pub const NO_GATE: f32 = -1.0;
    /// A wall that is out of everyone's sight.
    pub const FAR: Self = Self {
        ends: [1e8; 4],
        seen_from: [0.0; 4],
        passing: [0.0, 0.0, Self::NOBODY, Self::NO_GATE],
    };

    fn new(building: &Building, edge: &Edge) -> Self {
        let mut face = Self {
            ends: [edge.a.x, edge.a.y, edge.b.x, edge.b.y],
            ..Self::FAR
        };
        match edge.kind {
            EdgeKind::Wall => {}
            EdgeKind::WallBehind { portal } => {
                let [a, b] = building.portal(portal).line;
                face.seen_from = [a.x, a.y, b.x - a.x, b.y - a.y];
            }
            EdgeKind::Door { gate, forward } => {
                let kind = match building.bars(gate, forward) {
                    true => Kind::BackOfDoor,
                    false => Kind::Door,
                };
                face.passing = [kind.in_lane(), 0.0, Self::ANYONE, gate.index() as f32];
            }
            EdgeKind::Portal { portal: id } => {
                let portal = building.portal(id);
                let admits = match building.exit_of(portal) {
                    Some(exit) if portal.leaves_floor => exit as f32,
                    None if !building.is_wrong_end(portal) => Self::ANYONE,
                    _ => Self::NOBODY,
                };
                // Whoever is on a stair when it closes may still step off it.
                let gate = match portal.leaves_floor {
                    true => portal.gate.index() as f32,
                    false => Self::NO_GATE,
                };
                let kind = kind_of(building, portal).in_lane();
                face.passing = [kind, id.index() as f32, admits, gate];
            }
        }
        face
    }
}

fn kind_of(building: &Building, portal: &Portal) -> Kind {
    let inward = portal.turn((portal.line[0] - portal.line[1]).perp());
    match &building.sheets()[portal.to as usize].ground {
        Ground::Slope(flight) if flight.kind == StairKind::Ramp => Kind::Portal,
        Ground::Slope(flight) if flight.up.dot(inward) > 0.0 => Kind::FootOfSteps,
        Ground::Slope(_) => Kind::TopOfSteps,
        _ => Kind::Portal,
    }
}

struct Patches {
    grid: SquareGrid,
    edges: CellLists,
    faces: Vec<Face>,
}

/// For each sheet.
pub(crate) struct Surroundings(Vec<Patches>);

impl Surroundings {
    pub fn new(building: &Building) -> Self {
        let sheets = building.sheets().iter();
        Self(sheets.map(|sheet| Patches::new(building, sheet)).collect())
    }

    /// The rising indices of the edges that may be in sight of a spot, and the faces of all its sheet's.
    #[inline(always)]
    pub fn near(&self, spot: Spot) -> (&[u32], &[Face]) {
        let sheet = &self.0[spot.sheet as usize];
        let patch = sheet.grid.at(spot.at);
        (sheet.edges.of(patch..patch + 1), &sheet.faces)
    }
}

impl Patches {
    fn new(building: &Building, sheet: &Sheet) -> Self {
        let faces = Vec::from_iter(sheet.edges().iter().map(|edge| Face::new(building, edge)));
        let grid = SquareGrid::new(sheet.bounds(), PATCH, 256 * faces.len() + 4096);
        let half = grid.side() / 2.0 + SLACK;
        let (reach, mut pairs) = (SIGHT + half * SQRT_2, Vec::new());
        for (index, (edge, face)) in (0..).zip(sheet.edges().iter().zip(&faces)) {
            let span = edge.b - edge.a;
            let per_square = span.length_squared().max(1e-12).recip();
            for patch in grid.along(edge.a, edge.b, SIGHT + SLACK).flatten() {
                let centre = grid.centre(patch);
                let reaches_left_of = |[x, y, east, north]: [f32; 4]| {
                    let left = east * (centre.y - y) - north * (centre.x - x);
                    left + (east.abs() + north.abs()) * half > -1e-3
                };
                let share = ((centre - edge.a).dot(span) * per_square).clamp(0.0, 1.0);
                if reaches_left_of([edge.a.x, edge.a.y, span.x, span.y])
                    && reaches_left_of(face.seen_from)
                    && centre.distance_squared(edge.a + span * share) < reach * reach
                {
                    pairs.push((patch as u32, index));
                }
            }
        }
        let edges = grid.lists(&pairs);
        Self { grid, edges, faces }
    }
}
