//! From the obstructions of an FDS case to floors and exits.
//!
//! A floor is where something bears at one height, there is room to stand, and a roof is overhead.
//! An exit is where that meets open ground or an open vent.

use super::carve::carve;
use crate::{
    geometry::{Area, Segment, bounds, length, middle, reading_order},
    limits,
    map::Map,
    notes::{Notes, count, decimal, distance, span},
};
use glam::DVec2;
use outflow_formats::{Error, Result, fds::Case};
use outflow_scenario::limits::{FLOORS, VERTICES};
use std::path::PathBuf;

/// Metres: the highest step that is still the same floor, the headroom that people need, and the
/// least rise from one floor to the next.
const STEP: f64 = 0.25;
const HEADROOM: f64 = 1.75;
const LEAST_RISE: f64 = 1.9;
/// Heights that differ by less are the same, and lines that are nearer touch.
const SAME: f64 = 0.005;
/// The least square metres of a floor, and its least metres of area over outline: the tops of walls
/// are none.
const LEAST_AREA: f64 = 2.0;
const LEAST_BREADTH: f64 = 0.3;
/// The most heights that are tried as floors, those with most to stand on first.
const MOST_LEVELS: usize = 300;
/// Metres of the narrowest exit, and of one so wide that it is rather the open side of the meshes.
const NARROWEST_EXIT: f64 = 0.5;
const WIDEST_EXIT: f64 = 6.0;

/// The least and the greatest x, y and z.
type Extent = [[f64; 2]; 3];

struct Boxes {
    meshes: Vec<Extent>,
    /// The obstructions that are always there.
    solids: Vec<Extent>,
    open_vents: Vec<Extent>,
}

struct Level {
    elevation: f64,
    indoors: Area,
    outdoors: Area,
    /// The square metres of it that are at this very height.
    even: f64,
}

fn is_thin([x, y, _]: &Extent) -> bool {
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
    fn new(case: &Case) -> Self {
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
    fn in_the_way(&self, elevation: f64) -> impl Iterator<Item = &Extent> {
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
    fn levels(&self) -> Vec<Level> {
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
    fn openings(&self, level: &Level) -> Vec<Segment> {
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

/// `path` is that of its `.smv` file.
pub(crate) fn interpret(case: &Case, path: PathBuf, notes: &mut Notes) -> Result<Map> {
    let (boxes, mut map) = (Boxes::new(case), Map::default());
    map.fire = Some(path);
    VERTICES.check(4 * boxes.solids.len())?;
    let corners = |[x, y, _]: &Extent| [0, 1].map(|end| DVec2::new(x[end], y[end]));
    limits::extent(
        bounds(boxes.meshes.iter().flat_map(corners))
            .into_iter()
            .flatten(),
    )?;
    let levels = boxes.levels();
    FLOORS.check(levels.len())?;
    let openings = Vec::from_iter(levels.iter().map(|level| boxes.openings(level)));
    let away = |&floor: &usize| {
        (
            openings[floor].is_empty(),
            (levels[floor].elevation.abs() * 1e3) as u64,
        )
    };
    let nowhere = || Error::new("its meshes and obstructions leave no floor with room to stand on");
    map.ground = (0..levels.len()).min_by_key(away).ok_or_else(nowhere)?;
    for (floor, level) in levels.iter().enumerate() {
        let name = match floor == map.ground {
            true => "ground".to_owned(),
            false => format!("level{}", floor as i64 - map.ground as i64),
        };
        map.add_floor(&name, level.elevation);
    }
    let mut all = case.meshes.iter().flat_map(|mesh| &mesh.obstructions);
    if all.any(|it| !it.changes.is_empty()) {
        notes.assume(
            "obstructions that appear or vanish during the fire, such as doors, are left out",
        );
    }
    if case.has_geometry {
        notes.warn("solids made with &GEOM are not read: add them as obstacles");
    }
    if levels.len() > 1 {
        let heights = Vec::from_iter(levels.iter().map(|it| decimal(it.elevation, 2).to_string()));
        notes.warn(format!(
            "there are {} (at z = {}), and FDS has no stairs as such: join them with [[stair]]",
            count(levels.len(), "floor"),
            heights.join(", ")
        ));
    }
    for (floor, (level, openings)) in levels.into_iter().zip(openings).enumerate() {
        notes.turn_to(floor, map.floor_name(floor));
        let walls = Vec::from_iter(
            boxes
                .in_the_way(level.elevation)
                .filter(|it| is_thin(it))
                .map(corners),
        );
        let walls = Vec::from_iter(walls.into_iter().filter(|&wall| length(wall) > SAME));
        map.floors[floor].area = level.indoors.tidied(0.0005);
        if !walls.is_empty() {
            carve(&mut map.floors[floor], &walls);
        }
        for line in openings {
            let described = format!("{} {}", distance(length(line)), span(line));
            if floor != map.ground {
                let name = map.add_spare_exit(floor, line);
                notes.assume(format!(
                    "{name}, {described}, is no exit unless its # is removed"
                ));
                continue;
            }
            let name = map.propose_exit(floor, line);
            if length(line) > WIDEST_EXIT {
                let text =
                    format!("{name}, {described}, is very wide: the floor may take in open ground");
                notes.warn_at(middle(line), text);
            } else {
                notes.assume(format!(
                    "{name} is where the floor is open to the outside: {described}"
                ));
            }
        }
    }
    Ok(map)
}
