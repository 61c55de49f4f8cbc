//! Decides which of a floor's necks are doorways, which are gaps, and which are nothing.
//!
//! The floor is cut at every neck. The pieces are then joined again, widest neck first, unless a
//! neck is clearly narrower than what lies on both its sides.

use super::{
    PassageKind,
    jambs::{Jambs, WIDEST_DOOR},
    necks::Walls,
};
use crate::geometry::{
    Segment, SegmentIndex,
    partition::{Partition, breadth, cut},
};
use geo::{Area, CoordsIter, MultiPolygon};
use petgraph::unionfind::UnionFind;

/// How many times as broad as a neck both its sides are, for a gap and for a doorway that is not
/// known by its jambs.
const GAP_RATIO: f64 = 1.3;
const DOORWAY_RATIO: f64 = 1.6;
/// Metres of breadth on both sides of a doorway between solids that might be furniture.
const OPEN_FLOOR: f64 = 3.0;
/// Metres below which a neck is a crack, which neither joins two rooms nor is a doorway.
const CRACK: f64 = 0.4;
/// The least breadth in metres, and square metres, of a room.
pub(super) const SMALLEST_ROOM: [f64; 2] = [0.75, 1.0];
/// The corners of a space from which it grows no further, since a field costs as much as they do.
const MOST_CORNERS: usize = 200;

/// What is drawn on one floor, in its sheet's coordinates.
pub(super) struct Drawn<'a> {
    pub area: &'a MultiPolygon,
    pub obstacles: MultiPolygon,
    pub walls: Walls,
    pub thin_walls: Vec<Segment>,
    /// Whatever else always parts the floor: exits that lie across it, and seals of cracks.
    pub barriers: Vec<Segment>,
    pub doors: Vec<Segment>,
    /// Exits and the ends of flights.
    pub portals: Vec<Segment>,
}

/// A neck at which the floor is parted.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub line: Segment,
    pub kind: PassageKind,
    pub parts_rooms: bool,
}

#[derive(Clone, Copy)]
struct Neck {
    line: Segment,
    /// The pieces on its two sides.
    sides: [usize; 2],
    is_in_wall: bool,
    /// None where it is no narrower than the floor on one side.
    kind: Option<PassageKind>,
    parts_rooms: bool,
}

/// A piece of floor, or several that have been joined.
#[derive(Clone)]
struct Size {
    area: f64,
    breadth: f64,
    corners: usize,
    /// Metres of the narrowest door or portal on its edge.
    gate: f64,
    /// The pieces beyond its doorways.
    beyond: Vec<usize>,
}

#[derive(Clone)]
struct Pieces {
    sets: UnionFind<usize>,
    sizes: Vec<Size>,
}

impl Drawn<'_> {
    /// The lines that part the floor whatever its necks are.
    pub fn fixed_cuts(&self) -> impl Iterator<Item = Segment> {
        (self
            .thin_walls
            .iter()
            .chain(&self.barriers)
            .chain(&self.doors))
        .copied()
    }

    pub fn divide(&self) -> Vec<Cut> {
        let jambs = Jambs::new(&self.walls, self.area, &self.obstacles);
        let gates = SegmentIndex::new(self.doors.iter().chain(&self.portals).copied());
        let mut lines = self.walls.necks();
        lines.retain(|&line| gates.near(line, 0.06).all(|(gate, _)| !clashes(line, gate)));
        if lines.is_empty() {
            return Vec::new();
        }
        let parts = cut(self.area, self.fixed_cuts().chain(lines.iter().copied()));
        let partition = Partition::new(parts.iter().zip(0..));
        let size = |part: &geo::Polygon| Size {
            area: part.unsigned_area(),
            breadth: breadth(part),
            corners: part.coords_count(),
            gate: f64::INFINITY,
            beyond: Vec::new(),
        };
        let mut pieces = Pieces {
            sets: UnionFind::new(parts.len()),
            sizes: parts.iter().map(size).collect(),
        };
        for (line, _) in gates.iter() {
            for face in [line, line.reversed()] {
                for (piece, _) in partition.left_of(face, 2.0 * crate::SNAP) {
                    pieces.sizes[piece].gate = pieces.sizes[piece].gate.min(line.length());
                }
            }
        }
        let neck = |line: Segment| {
            let stretches = partition.beside(line).into_iter();
            let (_, sides) = stretches.max_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
            Some(Neck {
                line,
                sides,
                is_in_wall: line.length() >= CRACK && jambs.is_in_wall(line),
                kind: None,
                parts_rooms: false,
            })
        };
        let mut necks: Vec<Neck> = lines.into_iter().filter_map(neck).collect();
        let areas = find_narrows(&mut necks, pieces.clone());
        find_doorways(&mut necks, areas, &jambs);
        let doors = self.doors.iter().flat_map(|&door| partition.beside(door));
        find_sections(&mut necks, pieces, doors.map(|door| door.1));
        let kept = |neck: &Neck| {
            Some(Cut {
                line: neck.line,
                kind: neck.kind?,
                parts_rooms: neck.parts_rooms,
            })
        };
        necks.iter().filter_map(kept).collect()
    }
}

/// Whether a neck crosses a gate's line, ends in its opening, or is the same line.
fn clashes(neck: Segment, gate: Segment) -> bool {
    let is_within = |point| {
        let along = gate.share(point) * gate.length();
        gate.distance(point) < 0.06 && along > 0.06 && along < gate.length() - 0.06
    };
    // The middle of a double door is within neither leaf.
    let beside_middle = 0.5 + (0.13 / neck.length()).min(0.25);
    neck.crossing(gate).is_some_and(is_within)
        || [0.0, 0.5, beside_middle, 1.0]
            .iter()
            .any(|&at| is_within(neck.at(at)))
}

/// Marks as gaps the necks that are narrower than both their sides, and joins the rest.
fn find_narrows(necks: &mut [Neck], mut pieces: Pieces) -> Pieces {
    for in_wall in [false, true] {
        for neck in necks.iter_mut().filter(|neck| neck.is_in_wall == in_wall) {
            let width = neck.line.length();
            let is_larger = |side: &Size| {
                // A recess before a wider door or exit does not make this any less the narrowest.
                side.gate.is_finite() && side.gate > width + 0.1 && !side.is_room()
                    || side.is_room() && (in_wall || side.breadth >= GAP_RATIO * width)
            };
            if pieces.on(neck).into_iter().all(is_larger) {
                neck.kind = Some(PassageKind::Gap);
            } else {
                pieces.join(neck.sides);
            }
        }
    }
    for neck in necks {
        let is_door = neck.is_in_wall && neck.line.length() <= WIDEST_DOOR;
        if pieces.are_one(neck.sides) && !is_door {
            neck.kind = None;
        }
    }
    pieces
}

/// Tells the doorways among the gaps: those in a wall, and those that are all that joins two rooms.
fn find_doorways(necks: &mut [Neck], areas: Pieces, jambs: &Jambs) {
    let mut rooms = areas.clone();
    let mut candidates = Vec::new();
    for neck in necks.iter_mut().filter(|neck| neck.kind.is_some()) {
        let (line, [left, right]) = (neck.line, areas.on(neck));
        let narrower = left.breadth.min(right.breadth);
        let is_by_furniture = [line.a, line.b]
            .iter()
            .any(|&end| jambs.solid_at(end).is_some());
        let is_strait = line.length() <= WIDEST_DOOR
            && narrower >= DOORWAY_RATIO * line.length()
            && (!is_by_furniture || narrower >= OPEN_FLOOR && jambs.opens_out(line));
        if line.length() < CRACK {
            neck.parts_rooms = left.is_room() && right.is_room();
        } else if (neck.is_in_wall || is_strait) && left.is_room() && right.is_room() {
            candidates.push(neck);
        } else {
            if neck.is_in_wall {
                neck.kind = Some(PassageKind::Doorway);
            }
            rooms.join(neck.sides);
        }
    }
    for neck in candidates {
        neck.parts_rooms = !rooms.are_one(neck.sides);
        if neck.parts_rooms || neck.is_in_wall && neck.line.length() <= WIDEST_DOOR {
            neck.kind = Some(PassageKind::Doorway);
        }
    }
}

/// Keeps such other necks as hold spaces small, and the two sides of each doorway apart.
fn find_sections(necks: &mut [Neck], mut pieces: Pieces, doors: impl Iterator<Item = [usize; 2]>) {
    let kept = necks.iter().filter(|neck| neck.kind.is_some());
    for [left, right] in kept.map(|neck| neck.sides).chain(doors) {
        pieces.sizes[left].beyond.push(right);
        pieces.sizes[right].beyond.push(left);
    }
    let mut rest: Vec<_> = necks
        .iter_mut()
        .filter(|neck| neck.kind.is_none())
        .collect();
    let is_scrap = |side: &Size| side.area < SMALLEST_ROOM[1];
    rest.sort_by_key(|neck| !pieces.on(neck).into_iter().any(is_scrap));
    // A hall of columns has no neck to cut it at, and each passage out of it costs a field over
    // all of it. So a piece that is far too large already may grow to twice its corners.
    let most_of = |size: &Size| match size.corners > 2 * MOST_CORNERS {
        true => 2 * size.corners,
        false => MOST_CORNERS,
    };
    let most = Vec::from_iter(pieces.sizes.iter().map(most_of));
    for neck in &mut rest {
        let [left, right] = pieces.on(neck);
        let most = most[neck.sides[0]].max(most[neck.sides[1]]);
        let fits = left.corners + right.corners <= most || is_scrap(left) || is_scrap(right);
        let (fewer, other) = match left.beyond.len() < right.beyond.len() {
            true => (left, neck.sides[1]),
            false => (right, neck.sides[0]),
        };
        if fits && !(fewer.beyond.iter()).any(|&piece| pieces.are_one([piece, other])) {
            pieces.join(neck.sides);
        }
    }
    for neck in rest.into_iter().filter(|neck| !pieces.are_one(neck.sides)) {
        neck.kind = Some(PassageKind::Section);
    }
}

impl Size {
    fn is_room(&self) -> bool {
        self.breadth >= SMALLEST_ROOM[0] && self.area >= SMALLEST_ROOM[1]
    }
}

impl Pieces {
    fn on(&self, neck: &Neck) -> [&Size; 2] {
        neck.sides.map(|side| &self.sizes[self.sets.find(side)])
    }

    fn are_one(&self, [a, b]: [usize; 2]) -> bool {
        self.sets.equiv(a, b)
    }

    fn join(&mut self, sides: [usize; 2]) {
        let [a, b] = sides.map(|side| self.sets.find_mut(side));
        if !self.sets.union(a, b) {
            return;
        }
        let root = self.sets.find_mut(a);
        if let Ok([whole, part]) = self.sizes.get_disjoint_mut([root, a + b - root]) {
            (whole.area, whole.corners) = (whole.area + part.area, whole.corners + part.corners);
            (whole.breadth, whole.gate) =
                (whole.breadth.max(part.breadth), whole.gate.min(part.gate));
            whole.beyond.append(&mut part.beyond);
        }
    }
}
