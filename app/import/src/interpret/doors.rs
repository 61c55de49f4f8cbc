//! Finds the doorway in a door's symbol, and opens a wall that is drawn through it.

use super::barriers::{Barriers, points};
use crate::{
    drawing::{Form, Shape, Sheet},
    geometry::{
        Area, Edges, Oblong, Segment, closest, direction, length, middle, shifted, sides, strip,
    },
    notes::{NoteKind, Notes, count},
    role::Role,
};
use glam::DVec2;

/// Metres of width for a door or an exit that is only a point.
const POINT_WIDTH: f64 = 0.9;
/// Metres behind a hinge within which a wall is the door's own.
const THICKEST_WALL: f64 = 0.55;

/// The line across a doorway, and how far to its left the wall may lie.
#[derive(Clone, Copy)]
struct Doorway {
    line: Segment,
    reach: [f64; 2],
}

/// The arcs of a shape that a door's leaf could sweep: its hinge, then the ends.
pub(crate) fn swings(shape: &Shape) -> impl Iterator<Item = [DVec2; 3]> {
    shape.arcs.iter().copied().filter(|&[hinge, a, b]| {
        let cosine = direction([hinge, a]).dot(direction([hinge, b]));
        (0.4..1.7).contains(&hinge.distance(a)) && (-0.35..0.9).contains(&cosine)
    })
}

/// The lines from the hinges to the ends of the swings of a role.
pub(crate) fn radii(sheet: &Sheet, role: Role) -> Edges {
    Edges::new(
        sheet
            .with(role)
            .flat_map(swings)
            .flat_map(|[hinge, a, b]| [[hinge, a], [hinge, b]]),
    )
}

/// The doorways that the shapes of a role show. Walls across them are cut.
pub(super) fn open(
    sheet: &Sheet,
    role: Role,
    barriers: &mut Barriers,
    notes: &mut Notes,
) -> Vec<Segment> {
    let (mut lines, mut cuts) = (Vec::new(), Vec::new());
    for doorway @ Doorway { line, .. } in find(sheet, role, &barriers.drawn) {
        let wall = doorway.barred(&barriers.drawn);
        let offset = wall.map_or(0.0, |[from, to]| 0_f64.clamp(from, to));
        lines.push(shifted(line, direction(line).perp() * offset));
        cuts.extend(wall.map(|wall| (line, wall)));
    }
    if !cuts.is_empty() {
        let holes = Vec::from_iter(
            cuts.iter()
                .map(|&(line, [from, to])| Area::ring(strip(line, from - 0.02, to + 0.02))),
        );
        let holes = Area::union(&holes);
        barriers.solid = barriers.solid.minus(&holes);
        barriers.lines = holes.lines_outside(&barriers.lines);
        // Jambs keep people out of the hollow between a wall's two lines.
        let jambs = cuts.iter().map(|&(line, [from, to])| strip(line, from, to));
        barriers
            .lines
            .extend(jambs.flat_map(|corners| [[corners[0], corners[3]], [corners[1], corners[2]]]));
        notes.add(
            NoteKind::Repaired,
            format!(
                "opened the wall that is drawn through {}",
                count(cuts.len(), "door")
            ),
        );
    }
    lines
}

fn find(sheet: &Sheet, role: Role, walls: &Edges) -> Vec<Doorway> {
    let (radii, leaves) = (
        radii(sheet, role),
        Edges::new(sheet.with(role).flat_map(Shape::segments)),
    );
    let swinging = sheet
        .with(role)
        .flat_map(swings)
        .filter_map(|swing| swung(swing, walls, &leaves));
    let plain = sheet
        .symbols(role)
        .into_iter()
        .filter(|_| role == Role::Door)
        .filter_map(|symbol| plain(&symbol, walls));
    // The leaf of a swing may be a shape of its own.
    swinging
        .chain(plain.filter(|doorway| !radii.cover(doorway.line, 0.1)))
        .collect()
}

/// A door that is a point, a line or a box.
fn plain(symbol: &[&Shape], walls: &Edges) -> Option<Doorway> {
    if let Form::Point(point, width) = symbol[0].form {
        return along_wall(point, width, walls).map(|line| Doorway {
            line,
            reach: [-0.3, 0.3],
        });
    }
    if symbol.iter().any(|shape| swings(shape).next().is_some()) {
        return None;
    }
    let Oblong {
        axis: mut line,
        mut depth,
    } = Oblong::around(&points(symbol))?;
    // A door that fills a thick wall may be deeper than wide.
    let between_jambs = |line: Segment| line.iter().all(|&end| walls.touch(end, 0.05));
    let across = sides(line, depth / 2.0);
    if symbol[0].is_filled() && depth >= 0.5 && between_jambs(across) && !between_jambs(line) {
        (line, depth) = (across, length(line));
    }
    let is_door = (0.4..12.0).contains(&length(line))
        && (symbol[0].is_filled() || depth < 0.6 * length(line));
    let reach = depth / 2.0 + if depth < 0.01 { 0.16 } else { 0.03 };
    is_door.then_some(Doorway {
        line,
        reach: [-reach, reach],
    })
}

/// A line of the given width about a point, along the nearest wall.
pub(super) fn along_wall(point: DVec2, width: Option<f64>, walls: &Edges) -> Option<Segment> {
    let (wall, _) = walls.nearest(point, 0.5)?;
    let half = direction(wall) * width.unwrap_or(POINT_WIDTH) / 2.0;
    Some([closest(wall, point) - half, closest(wall, point) + half])
}

/// One radius of a swing is the open leaf, and the other is the doorway.
fn swung([hinge, a, b]: [DVec2; 3], walls: &Edges, leaves: &Edges) -> Option<Doorway> {
    let [first, second] = [(a, b), (b, a)].map(|(tip, other)| {
        // The leaf swings to the left of the line, so the wall is on it or to the right.
        let line = if (tip - hinge).perp_dot(other - hinge) > 0.0 {
            [hinge, tip]
        } else {
            [tip, hinge]
        };
        let doorway = Doorway {
            line,
            reach: [-THICKEST_WALL, 0.12],
        };
        let is_leaf = leaves.cover([hinge.lerp(tip, 0.2), hinge.lerp(tip, 0.8)], 0.06);
        let at_wall = walls.touch(tip, 0.2);
        // A clear gap that ends at a jamb is the best sign, and the lack of a leaf the next best.
        (
            doorway,
            (
                at_wall && doorway.barred(walls).is_none(),
                !is_leaf,
                at_wall,
            ),
        )
    });
    (first.1 != second.1).then_some(if first.1 > second.1 {
        first.0
    } else {
        second.0
    })
}

impl Doorway {
    /// From where to where on its left the walls lie that run along all of it.
    fn barred(&self, walls: &Edges) -> Option<[f64; 2]> {
        let (left, [from, to]) = (direction(self.line).perp(), self.reach);
        let met = |at: DVec2| {
            let hits = walls.hits([at + left * from, at + left * to]);
            Vec::from_iter(hits.take(100).map(|(share, _)| from + share * (to - from)))
        };
        let [near, far] = [0.3, 0.7].map(|share| met(self.line[0].lerp(self.line[1], share)));
        let runs_along = |offset: &f64| {
            [&near, &far]
                .iter()
                .all(|hits| hits.iter().any(|hit| (hit - offset).abs() < 0.05))
        };
        let offsets: Vec<_> = met(middle(self.line))
            .into_iter()
            .filter(runs_along)
            .collect();
        let nearest = offsets.iter().map(|offset| offset.abs()).reduce(f64::min)?;
        let range = [f64::min, f64::max].map(|pick| offsets.iter().copied().fold(offsets[0], pick));
        (nearest < 0.3).then_some(range)
    }
}
