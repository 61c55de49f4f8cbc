//! The levels that can be stood on among an FDS case's boxes, and their openings.

use crate::geometry::{Area, Segment, length, middle, reading_order};
use glam::DVec2;
use outflow_formats::fds::Case;

/// Metres: the highest step that is still the same floor, the headroom that people need, and the
/// least rise from one floor to the next.
const STEP: f64 = 0.25;
const HEADROOM: f64 = 1.75;
const LEAST_RISE: f64 = 1.9;
/// Heights that differ by less are the same, and lines that are nearer touch.
pub(super) const SAME: f64 = 0.005;
/// The least square metres of a floor, and its least metres of area over outline: the tops of walls
/// are none.
const LEAST_AREA: f64 = 2.0;
const LEAST_BREADTH: f64 = 0.3;
/// The most heights that are tried as floors, those with most to stand on first.
const MOST_LEVELS: usize = 300;
/// Metres of the narrowest exit.
const NARROWEST_EXIT: f64 = 0.5;

/// The least and the greatest x, y and z.
pub(super) type Extent = [[f64; 2]; 3];

pub(super) struct Boxes {
    pub(super) meshes: Vec<Extent>,
    /// The obstructions that are always there.
    pub(super) solids: Vec<Extent>,
    open_vents: Vec<Extent>,
}

pub(super) struct Level {
    pub(super) elevation: f64,
    pub(super) indoors: Area,
    outdoors: Area,
    /// The square metres of it that are at this very height.
    even: f64,
}

pub(super) fn is_thin([x, y, _]: &Extent) -> bool {
    x[0] == x[1] || y[0] == y[1]
}

fn is_at(height: f64, other: f64) -> bool {
    (height - other).abs() < SAME
}

/// What boxes cover in plan, each grown by `margin` metres where it has no thickness.
fn cover<'a>(boxes: impl Iterator<Item = &'a Extent>, margin: f64) -> Area {
    let rectangle = |extent: &Extent| {
        let [[x0, x1], [y0, y1]] = [extent[0], extent[1]].map(|[low, high]| match low == high {
            true => [low - margin, high + margin],
            false => [low, high],
        });
        Area::ring(
            [[x0, y0], [x1, y0], [x1, y1], [x0, y1]]
                .map(DVec2::from)
                .into(),
        )
    };
    Area::union(
        boxes
            .filter(|it| margin > 0.0 || !is_thin(it))
            .map(rectangle),
    )
}

fn is_broad(part: &Area) -> bool {
    part.size() >= LEAST_AREA
        && part.size() / part.edges().map(length).sum::<f64>() >= LEAST_BREADTH
}

impl Boxes {
    pub(super) fn new(case: &Case) -> Self {
        let (mut solids, mut open_vents) = (Vec::new(), Vec::new());
        for mesh in &case.meshes {
            let lasting = mesh.obstructions.iter().filter(|it| it.changes.is_empty());
            solids.extend(lasting.map(|it| mesh.extent(it.block)));
            open_vents.extend(mesh.open_vents.iter().map(|&block| mesh.extent(block)));
        }
        Self {
            meshes: case.meshes.iter().map(|it| it.extent(it.whole())).collect(),
            solids,
            open_vents,
        }
    }

    /// What the meshes cover at a height.
    fn domain(&self, height: f64) -> Area {
        cover(
            self.meshes
                .iter()
                .filter(|it| it[2][0] <= height && height < it[2][1]),
            0.0,
        )
    }

    /// The bottoms (0) or the tops (1) of the meshes at a height, where neither a vent nor another
    /// mesh makes them open.
    fn closed_ends(&self, end: usize, height: f64) -> Area {
        let beyond = self.domain(height + [-2.0 * SAME, 2.0 * SAME][end]);
        let vents = cover(
            self.open_vents
                .iter()
                .filter(|it| is_at(it[2][end], height)),
            0.0,
        );
        let ends = cover(
            self.meshes.iter().filter(|it| is_at(it[2][end], height)),
            0.0,
        );
        ends.minus(&beyond).minus(&vents)
    }

    /// What can be stood on within so many metres of a height.
    fn bearing(&self, height: f64, within: f64) -> Area {
        let is_near = |at: f64| (at - height).abs() < within;
        let tops = cover(self.solids.iter().filter(|it| is_near(it[2][1])), 0.0);
        let bottoms = self.mesh_heights(0).into_iter().filter(|&it| is_near(it));
        Area::union(bottoms.map(|it| self.closed_ends(0, it)).chain([tops]))
    }

    fn mesh_heights(&self, end: usize) -> Vec<f64> {
        let mut heights = Vec::from_iter(self.meshes.iter().map(|it| it[2][end]));
        heights.sort_by(f64::total_cmp);
        heights.dedup_by(|a, b| is_at(*a, *b));
        heights
    }

    /// Those that stand in the way of someone on a floor.
    pub(super) fn in_the_way(&self, elevation: f64) -> impl Iterator<Item = &Extent> {
        let is_in_the_way =
            move |it: &&Extent| it[2][1] > elevation + STEP && it[2][0] < elevation + HEADROOM;
        self.solids.iter().filter(is_in_the_way)
    }

    /// Where there is room to stand.
    fn free(&self, elevation: f64) -> Area {
        (self.bearing(elevation, STEP))
            .within(&self.domain(elevation + HEADROOM))
            .minus(&cover(self.in_the_way(elevation), 0.0))
    }

    fn level(&self, elevation: f64) -> Level {
        let (domain, free) = (self.domain(elevation + HEADROOM), self.free(elevation));
        let overhead = cover(
            self.solids
                .iter()
                .filter(|it| it[2][0] >= elevation + HEADROOM),
            0.0,
        );
        let tops = self
            .mesh_heights(1)
            .into_iter()
            .filter(|&it| it > elevation);
        let roofed = Area::union(tops.map(|it| self.closed_ends(1, it)).chain([overhead]));
        // What is under a vent in the roof is still indoors.
        let sides = Vec::from_iter(domain.edges().map(|side| strip(side, 2.0 * SAME)));
        let rim = cover(sides.iter(), 0.0);
        let outdoors = Area::union(
            free.minus(&roofed)
                .parts()
                .filter(|it| !it.within(&rim).is_empty()),
        );
        // The top of a roof bears too, and has nothing over any of it.
        let is_floor = |part: &Area| is_broad(part) && !part.within(&roofed).is_empty();
        let indoors = Area::union(free.minus(&outdoors).parts().filter(is_floor));
        Level {
            elevation,
            even: indoors.within(&self.bearing(elevation, SAME)).size(),
            indoors,
            outdoors,
        }
    }

    /// From the lowest up. Of two that are too close the larger is the floor, and the other furniture.
    pub(super) fn levels(&self) -> Vec<Level> {
        let size = |it: &Extent| (it[0][1] - it[0][0]) * (it[1][1] - it[1][0]);
        let tops = self.solids.iter().map(|it| (it[2][1], size(it)));
        let mut heights =
            Vec::from_iter(tops.chain(self.meshes.iter().map(|it| (it[2][0], size(it)))));
        heights.sort_by(|a, b| a.0.total_cmp(&b.0));
        let sum = |same: &[(f64, f64)]| (same[0].0, same.iter().map(|it| it.1).sum::<f64>());
        let mut heights = Vec::from_iter(heights.chunk_by(|a, b| is_at(a.0, b.0)).map(sum));
        heights.retain(|it| it.1 >= LEAST_AREA);
        heights.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut tried = Vec::from_iter(heights.iter().take(MOST_LEVELS).map(|it| self.level(it.0)));
        tried.sort_by(|a, b| b.even.total_cmp(&a.even));
        let lowest = self.mesh_heights(0)[0];
        let mut levels = Vec::<Level>::new();
        for level in tried.into_iter().filter(|it| it.even >= LEAST_AREA) {
            if (levels.iter()).all(|it| (it.elevation - level.elevation).abs() >= LEAST_RISE) {
                levels.push(level);
            }
        }
        // A case with no roof at all is all floor.
        if levels.is_empty() {
            let indoors = Area::union(self.free(lowest).parts().filter(is_broad));
            levels.extend((!indoors.is_empty()).then(|| Level {
                elevation: lowest,
                even: indoors.size(),
                indoors,
                outdoors: Area::default(),
            }));
        }
        levels.sort_by(|a, b| a.elevation.total_cmp(&b.elevation));
        levels
    }

    /// The stretches of a floor's edge that lead outside.
    pub(super) fn openings(&self, level: &Level) -> Vec<Segment> {
        let is_doorway = |it: &&Extent| {
            is_thin(it)
                && it[2][0] <= level.elevation + STEP
                && it[2][1] >= level.elevation + HEADROOM - STEP
        };
        let vents = cover(self.open_vents.iter().filter(is_doorway), 2.0 * SAME);
        let walls = cover(self.in_the_way(level.elevation), 2.0 * SAME);
        let open = Area::union([&vents, &level.outdoors]).minus(&walls);
        let mut openings = Vec::new();
        for along in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
            let outward = -along.perp() * SAME;
            let edges = level
                .indoors
                .edges()
                .filter(|[a, b]| (*b - *a).dot(along) > SAME);
            let beyond = Vec::from_iter(edges.map(|edge| edge.map(|end| end + outward)));
            let pieces = open.lines_inside(&beyond).into_iter();
            openings.extend(pieces.map(|piece| piece.map(|end| end - outward)));
        }
        openings.retain(|&line| length(line) >= NARROWEST_EXIT);
        openings.sort_by(|&a, &b| reading_order(middle(a), middle(b)));
        openings
    }
}

/// A box of so many metres on every side of a line along an axis.
fn strip([a, b]: Segment, margin: f64) -> Extent {
    let (low, high) = (a.min(b) - margin, a.max(b) + margin);
    [[low.x, high.x], [low.y, high.y], [0.0; 2]]
}
