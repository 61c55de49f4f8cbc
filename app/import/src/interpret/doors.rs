//! Finds the doorway in a door's symbol, and opens a wall that is drawn through it.

use super::barriers::{Barriers, points};
use crate::{
    drawing::{Drawing, Feature},
    geometry::{
        Area, Edges, Oblong, Segment, closest, direction, length, middle, shifted, sides, strip,
    },
    notes::{NoteKind, Notes, count},
    role::Role,
};
use glam::DVec2;
use outflow_formats::Geometry;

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

/// The arcs of a feature that a door's leaf could sweep: its hinge, then the ends.
pub(crate) fn swings(feature: &Feature) -> impl Iterator<Item = [DVec2; 3]> {
    feature.arcs.iter().copied().filter(|&[hinge, a, b]| {
        let cosine = direction([hinge, a]).dot(direction([hinge, b]));
        (0.4..1.7).contains(&hinge.distance(a)) && (-0.35..0.9).contains(&cosine)
    })
}

/// The lines from the hinges to the ends of the swings of a role.
pub(crate) fn radii(drawing: &Drawing, role: Role) -> Edges {
    let all = drawing.with(role).flat_map(swings);
    Edges::new(all.flat_map(|[hinge, a, b]| [[hinge, a], [hinge, b]]))
}

/// The doorways that the features of a role show. Walls across them are cut.
pub(super) fn open(
    drawing: &Drawing,
    role: Role,
    barriers: &mut Barriers,
    notes: &mut Notes,
) -> Vec<Segment> {
    let (mut lines, mut cuts) = (Vec::new(), Vec::new());
    for doorway @ Doorway { line, .. } in find(drawing, role, &barriers.drawn) {
        let wall = doorway.barred(&barriers.drawn);
        let offset = wall.map_or(0.0, |[from, to]| 0_f64.clamp(from, to));
        lines.push(shifted(line, direction(line).perp() * offset));
        cuts.extend(wall.map(|wall| (line, wall)));
    }
    if !cuts.is_empty() {
        let hole = |&(line, [from, to]): &(_, [f64; 2])| strip(line, from - 0.02, to + 0.02);
        let holes = Area::union(cuts.iter().map(hole).map(Area::ring));
        barriers.solid = barriers.solid.minus(&holes);
        barriers.lines = holes.lines_outside(&barriers.lines);
        // Jambs keep people out of the hollow between a wall's two lines.
        let jambs = cuts.iter().map(|&(line, [from, to])| strip(line, from, to));
        let jambs = jambs.flat_map(|corners| [[corners[0], corners[3]], [corners[1], corners[2]]]);
        barriers.lines.extend(jambs);
        let doors = count(cuts.len(), "door");
        let text = format!("opened the wall that is drawn through {doors}");
        notes.add(NoteKind::Repaired, text);
    }
    lines
}

fn find(drawing: &Drawing, role: Role, walls: &Edges) -> Vec<Doorway> {
    let leaves = Edges::new(drawing.with(role).flat_map(Feature::segments));
    let (radii, all) = (radii(drawing, role), drawing.with(role).flat_map(swings));
    let swinging = all.filter_map(|swing| swung(swing, walls, &leaves));
    let symbols = drawing.symbols(role).into_iter();
    let plain = symbols
        .filter(|_| role == Role::Door)
        .filter_map(|symbol| plain(&symbol, walls));
    // The leaf of a swing may be a feature of its own.
    let plain = plain.filter(|doorway| !radii.cover(doorway.line, 0.1));
    swinging.chain(plain).collect()
}

/// A door that is a point, a line or a box.
fn plain(symbol: &[&Feature], walls: &Edges) -> Option<Doorway> {
    if let Geometry::Point(point) = symbol[0].geometry {
        let (line, reach) = (along_wall(point, symbol[0].width, walls)?, [-0.3, 0.3]);
        return Some(Doorway { line, reach });
    }
    if symbol
        .iter()
        .any(|feature| swings(feature).next().is_some())
    {
        return None;
    }
    let oblong = Oblong::around(&points(symbol))?;
    let (mut line, mut depth) = (oblong.axis, oblong.depth);
    // A door that fills a thick wall may be deeper than wide.
    let between_jambs = |line: Segment| line.iter().all(|&end| walls.touch(end, 0.05));
    let across = sides(line, depth / 2.0);
    if symbol[0].is_filled() && depth >= 0.5 && between_jambs(across) && !between_jambs(line) {
        (line, depth) = (across, length(line));
    }
    let is_door = (0.4..12.0).contains(&length(line))
        && (symbol[0].is_filled() || depth < 0.6 * length(line));
    let reach = depth / 2.0 + if depth < 0.01 { 0.16 } else { 0.03 };
    let reach = [-reach, reach];
    is_door.then_some(Doorway { line, reach })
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
        let is_left = (tip - hinge).perp_dot(other - hinge) > 0.0;
        let line = if is_left { [hinge, tip] } else { [tip, hinge] };
        let reach = [-THICKEST_WALL, 0.12];
        let doorway = Doorway { line, reach };
        let is_leaf = leaves.cover([hinge.lerp(tip, 0.2), hinge.lerp(tip, 0.8)], 0.06);
        let at_wall = walls.touch(tip, 0.2);
        // A clear gap that ends at a jamb is the best sign, and the lack of a leaf the next best.
        let is_clear = at_wall && doorway.barred(walls).is_none();
        (doorway, (is_clear, !is_leaf, at_wall))
    });
    let better = if first.1 > second.1 { first } else { second };
    (first.1 != second.1).then_some(better.0)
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
        let has = |hits: &[f64], offset: f64| hits.iter().any(|hit| (hit - offset).abs() < 0.05);
        let mut offsets = met(middle(self.line));
        offsets.retain(|&offset| has(&near, offset) && has(&far, offset));
        let nearest = offsets.iter().map(|offset| offset.abs()).reduce(f64::min)?;
        let range = [f64::min, f64::max].map(|pick| offsets.iter().copied().fold(offsets[0], pick));
        (nearest < 0.3).then_some(range)
    }
}
