//! Doors and open doorways in plan, and the levels that they are on.

use super::{Findings, HEADROOM, STEP, levels::Level, lifts};
use crate::{
    geometry::{Area, Oblong, Segment, Solid, boxes_meet, direction, length, middle, sides, strip},
    model::{Element, Kind, Model},
    notes::distance,
};
use glam::DVec2;

/// The most metres from a floor up to a door's sill. A cubicle's door hangs free.
const HIGHEST_SILL: f64 = 0.4;
/// Metres of height and of width below which a door is a hatch.
const HATCH: [f64; 2] = [1.4, 0.4];
/// Metres of frame by which a door's body may be narrower than its opening.
const FRAME: f64 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Doorway<'a> {
    pub(super) element: &'a Element,
    /// From jamb to jamb, in the middle of the wall.
    pub(super) line: Segment,
    /// The wall's thickness.
    pub(super) depth: f64,
    /// Of its sill and its head.
    pub(super) heights: [f64; 2],
}

impl Doorway<'_> {
    pub(super) fn is_door(&self) -> bool {
        self.element.kind == Kind::Door || self.element.is_exit
    }

    /// The ground that it takes, and so many metres more before each face of the wall.
    pub(super) fn area(&self, more: f64) -> Area {
        let half = self.depth / 2.0 + more;
        Area::ring(strip(self.line, -half, half))
    }

    /// The points so many metres before the wall, on its left and on its right.
    pub(super) fn sides(&self, distance: f64) -> Segment {
        sides(self.line, self.depth / 2.0 + distance)
    }

    /// Whether it is a copy of another door.
    fn repeats(&self, other: &Self) -> bool {
        self.element.kind == other.element.kind
            && self.element.is_exit <= other.element.is_exit
            && middle(self.line).distance(middle(other.line)) < 0.03
    }

    /// How many of its sides have a level's floor.
    fn sides_on(&self, level: &Level) -> usize {
        let [near, far] = [0.1, 0.35].map(|distance| self.sides(distance));
        (0..2)
            .filter(|&side| level.holds(near[side]) || level.holds(far[side]))
            .count()
    }
}

/// Where a door, a window or a passage is in its wall.
pub(super) fn in_plan<'a>(element: &'a Element, model: &Model) -> Option<Doorway<'a>> {
    let has_opening = !element.opening.is_empty();
    let solid = if has_opening {
        &element.opening
    } else {
        &element.body
    };
    let oblong = Oblong::around(&solid.points())?;
    let wall = element.host.map(|host| &model.elements[host].body);
    let (mut line, mut depth) = along_wall(oblong, wall, element.width);
    // An opening may be deeper than its wall.
    let in_wall = match wall {
        Some(wall) => Some(wall.footprint().within(&Area::ring(oblong.ring()))),
        None => wall_round(element, line, model),
    };
    if let Some([from, to]) =
        in_wall.and_then(|area| extent(area.points(), line[0], direction(line).perp()))
    {
        (line, depth) = (
            line.map(|end| end + direction(line).perp() * from.midpoint(to)),
            to - from,
        );
    }
    // It may also hold a fixed pane beside the door, and a door without one has its trim.
    let leaf = extent(element.body.points(), line[0], direction(line));
    if let Some([from, to]) =
        leaf.filter(|[from, to]| (HATCH[1]..length(line) - FRAME).contains(&(to - from)))
    {
        line = [from, to].map(|along| line[0] + direction(line) * along);
    } else if let Some(width) = element
        .width
        .filter(|&width| !has_opening && (HATCH[1]..length(line)).contains(&width))
    {
        line = [-0.5, 0.5].map(|side| middle(line) + direction(line) * width * side);
    }
    let heights = [solid.low.z, solid.high.z];
    Some(Doorway {
        element,
        line,
        depth,
        heights,
    })
}

/// A slice across the wall that a door stands in, where the model does not say which that is.
fn wall_round(door: &Element, line: Segment, model: &Model) -> Option<Area> {
    let at = middle(line);
    let wall = model.with(Kind::Wall).find(|wall| {
        door.kind == Kind::Door
            && boxes_meet(wall.body.bounds(), [at; 2], 0.0)
            && wall
                .body
                .reaches([door.body.low.z + 1.0, door.body.high.z - STEP])
            && wall.body.height_at(at).is_some()
    })?;
    let across = strip([at, at + direction(line) * 0.05], -1.0, 1.0);
    let slices = wall.body.footprint().within(&Area::ring(across));
    slices
        .parts()
        .find(|own| own.contains(at + direction(line) * 0.02))
}

/// The least and the most metres from `origin` in a direction.
fn extent(
    points: impl IntoIterator<Item = DVec2>,
    origin: DVec2,
    ahead: DVec2,
) -> Option<[f64; 2]> {
    let along = points
        .into_iter()
        .map(|point| [(point - origin).dot(ahead); 2]);
    along.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

/// The middle line of a rectangle that runs along the wall, and its other side. A doorway in a
/// thick wall is deeper than wide.
fn along_wall(oblong: Oblong, wall: Option<&Solid>, width: Option<f64>) -> (Segment, f64) {
    let long = (oblong.axis, oblong.depth);
    let short = (sides(oblong.axis, oblong.depth / 2.0), length(oblong.axis));
    let jambs = |line: Segment| {
        let beyond = [
            line[0] - direction(line) * 0.03,
            line[1] + direction(line) * 0.03,
        ];
        beyond
            .iter()
            .filter(|&&at| wall.is_some_and(|own| own.height_at(at).is_some()))
            .count()
    };
    let fits = |line| width.is_some_and(|width| (length(line) - width).abs() < FRAME);
    let rank = |line| (jambs(line), fits(line));
    if oblong.depth >= HATCH[1] && rank(short.0) > rank(long.0) {
        short
    } else {
        long
    }
}

/// The doorways of each level.
pub(super) fn by_level<'a>(
    model: &'a Model,
    levels: &[Level],
    findings: &mut Findings,
) -> Vec<Vec<Doorway<'a>>> {
    let mut found = vec![Vec::new(); levels.len()];
    let lift_doors = model
        .with(Kind::Lift)
        .filter(|own| lifts::car(own).is_none());
    for element in model
        .with(Kind::Door)
        .chain(model.with(Kind::Passage))
        .chain(lift_doors)
    {
        let Some(doorway) = in_plan(element, model) else {
            if element.kind == Kind::Door {
                findings.unplaced.push(format!(
                    "{} has no body and no opening, and is left out",
                    element.label
                ));
            }
            continue;
        };
        let [sill, head] = doorway.heights;
        if head - sill < HATCH[0] || length(doorway.line) < HATCH[1] {
            continue;
        }
        let heights = match doorway.is_door() {
            true => sill - HIGHEST_SILL..(head - HATCH[0]).min(sill + 0.6),
            false => sill - STEP..head - HEADROOM,
        };
        let near = (0..levels.len()).filter(|&at| heights.contains(&levels[at].z));
        let rank = |&at: &usize| {
            (
                doorway.sides_on(&levels[at]),
                -((levels[at].z - sill).abs() * 1e3) as i64,
            )
        };
        match near.max_by_key(rank).filter(|at| rank(at).0 > 0) {
            Some(level) if found[level].iter().any(|own| doorway.repeats(own)) => {}
            Some(level) => found[level].push(doorway),
            None if doorway.is_door() => note_stray(doorway, levels, findings),
            None => {}
        }
    }
    found
}

fn note_stray(doorway: Doorway, levels: &[Level], findings: &mut Findings) {
    let (label, sill) = (&doorway.element.label, doorway.heights[0]);
    let mut below = levels
        .iter()
        .rev()
        .filter(|own| (sill - 2.0..sill).contains(&own.z));
    let (z, text) = match below.find(|level| doorway.sides_on(level) > 0) {
        Some(level) => (
            level.z,
            format!(
                "{label} hangs {} above the floor, and stays shut",
                distance(sill - level.z)
            ),
        ),
        None => (
            sill,
            format!("{label} has no floor on either side, and is left out"),
        ),
    };
    findings.warn(
        "doors are off the floor",
        middle(doorway.line).extend(z),
        text,
    );
}
