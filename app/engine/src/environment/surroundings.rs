//! The edges that can be in sight from each patch of ground, as rows of floats for vector lanes.

use outflow_building::{
    Building, Edge, EdgeKind, Ground, Portal, SIGHT, Sheet, StairKind, geometry::SquareGrid,
};
use outflow_simd::{Pair, Simd, WIDTH};
use std::f32::consts::SQRT_2;

/// Metres: the least and the most that a patch's side is, unless its sheet is wide and bare.
const PATCH: [f32; 2] = [0.3, 1.2];
/// With more edges than this in all, patches grow, so that each edge is in fewer lists.
const MANY_EDGES: f32 = 5000.0;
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
    const FAR: Self = Self {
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

/// Lists of faces, one for each patch of each sheet.
pub(crate) struct Surroundings {
    /// For each sheet, with the number of its first patch.
    grids: Vec<(SquareGrid, usize)>,
    /// Where each patch's list begins.
    starts: Vec<u32>,
    /// Indices of faces, rising within a list. The very first is of [`Face::FAR`].
    listed: Vec<u32>,
    faces: Vec<Face>,
}

/// Where the list of each lane begins, and its length.
pub(crate) struct Lists {
    starts: [u32; WIDTH],
    lengths: [u32; WIDTH],
}

impl Lists {
    #[inline(always)]
    pub fn longest(&self) -> u32 {
        self.lengths.into_iter().fold(0, u32::max)
    }
}

impl Surroundings {
    pub fn new(building: &Building) -> Self {
        let mut all = Self {
            grids: Vec::new(),
            starts: vec![1],
            listed: vec![0],
            faces: vec![Face::FAR],
        };
        let edges: usize = building.sheets().iter().map(|it| it.edges().len()).sum();
        let side = (PATCH[0] * (edges as f32 / MANY_EDGES).sqrt()).clamp(PATCH[0], PATCH[1]);
        (building.sheets().iter()).for_each(|sheet| all.add(building, sheet, side));
        all
    }

    fn add(&mut self, building: &Building, sheet: &Sheet, side: f32) {
        let grid = SquareGrid::new(sheet.bounds(), side, 256 * sheet.edges().len() + 4096);
        let mut pairs = Vec::new();
        for edge in sheet.edges() {
            let (index, face) = (self.faces.len() as u32, Face::new(building, edge));
            pairs.extend(seen_from(&grid, edge, &face).map(|patch| (patch as u32, index)));
            self.faces.push(face);
        }
        let (lists, first) = (grid.lists(&pairs), self.starts.len() - 1);
        let mut end = self.listed.len() as u32;
        self.starts.extend((0..grid.count()).map(|patch| {
            end += lists.of(patch..patch + 1).len() as u32;
            end
        }));
        self.listed.extend(lists.of(0..grid.count()));
        self.grids.push((grid, first));
    }

    /// The faces that may be in sight of a point in each lane.
    #[inline(always)]
    pub fn near<L: Simd>(&self, sheets: [u32; WIDTH], at: Pair<L>) -> Lists {
        let (mut grids, mut frames) = ([&self.grids[0]; WIDTH], [&[0.0; 4]; WIDTH]);
        for lane in 0..WIDTH {
            grids[lane] = &self.grids[sheets[lane] as usize];
            frames[lane] = grids[lane].0.frame();
        }
        let [west, south, cells_a_metre, _] = L::transpose_four(frames);
        let columns = ((at.x - west) * cells_a_metre).whole_parts();
        let rows = ((at.y - south) * cells_a_metre).whole_parts();
        let (mut starts, mut lengths) = ([0; WIDTH], [0; WIDTH]);
        for (lane, (grid, first)) in grids.into_iter().enumerate() {
            let ends = &self.starts[first + grid.cell(columns[lane], rows[lane])..][..2];
            (starts[lane], lengths[lane]) = (ends[0], ends[1] - ends[0]);
        }
        Lists { starts, lengths }
    }

    /// The face at a place in each list, or one that is far off where the list is shorter.
    #[inline(always)]
    pub fn faces(&self, lists: &Lists, place: u32) -> [&Face; WIDTH] {
        let mut entries = [0; WIDTH];
        for (lane, entry) in entries.iter_mut().enumerate() {
            *entry = (lists.starts[lane] + place) * u32::from(place < lists.lengths[lane]);
        }
        let mut faces = [&Face::FAR; WIDTH];
        for (face, entry) in faces.iter_mut().zip(entries) {
            *face = &self.faces[self.listed[entry as usize] as usize];
        }
        faces
    }
}

/// The patches in which anyone may see a face.
fn seen_from(grid: &SquareGrid, edge: &Edge, face: &Face) -> impl Iterator<Item = usize> {
    let (half, span) = (grid.side() / 2.0 + SLACK, edge.b - edge.a);
    let (reach, per_square) = (
        SIGHT + half * SQRT_2,
        span.length_squared().max(1e-12).recip(),
    );
    (grid.along(edge.a, edge.b, SIGHT + SLACK).flatten()).filter(move |&patch| {
        let centre = grid.centre(patch);
        let reaches_left_of = |[x, y, east, north]: [f32; 4]| {
            let left = east * (centre.y - y) - north * (centre.x - x);
            left + (east.abs() + north.abs()) * half > -1e-3
        };
        let share = ((centre - edge.a).dot(span) * per_square).clamp(0.0, 1.0);
        reaches_left_of([edge.a.x, edge.a.y, span.x, span.y])
            && reaches_left_of(face.seen_from)
            && centre.distance_squared(edge.a + span * share) < reach * reach
    })
}
