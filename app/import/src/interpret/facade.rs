//! What the walls enclose, and the openings in the outer wall.

use super::outlines::note_gaps;
use crate::{
    drawing::{Drawing, Feature},
    geometry::{
        Area, Edges, Enclosure, Mesh, Segment, canonical, direction, enclose, hull, length,
        longest, middle, reading_order, ring_segments, sides,
    },
    map::Map,
    notes::{NoteKind, Notes, count, distance, span},
    role::Role,
};
use std::iter::repeat;

/// A gap that is narrower than so many metres is a flaw, and no way out.
const NARROWEST_EXIT: f64 = 0.59;
/// Metres from an opening within which a door or an exit is in the same wall.
const SAME_WALL: f64 = 0.6;

/// Encloses lines and those of the doors, with gaps of up to `widest`.
pub(super) fn find(
    lines: &[Segment],
    doors: &[Segment],
    widest: f64,
    notes: &mut Notes,
) -> Option<Enclosure> {
    let wider = (3.0 * widest).min(150.0);
    let mesh = Mesh::new(&[lines, doors].concat(), wider)?;
    let doors = Edges::new(doors.iter().copied());
    let [strict, loose] = [widest, wider].map(|widest| enclose(&mesh, &doors, widest + 1e-6));
    let (sure, doubtful) = (strict.area.size(), loose.area.size() - strict.area.size());
    let Some(gap) = longest(loose.gaps.iter().copied()).filter(|_| doubtful > sure / 10.0) else {
        return Some(strict);
    };
    let is_open_front = doubtful > sure;
    let verdict = match is_open_front {
        true => "inside, as little else is enclosed",
        false => "outdoors (--widest-opening overrules)",
    };
    let (width, ends) = (distance(length(gap)), span(gap));
    let text = format!("{doubtful:.0} m² behind the gap of {width} {ends} are taken as {verdict}");
    notes.warn_at(middle(gap), text);
    Some(if is_open_front { loose } else { strict })
}

/// The doorways that have floor on one side only. The leaves of a double door make one.
pub(super) fn outer_doors(doorways: &[Segment], area: &Area, reach: f64) -> Vec<Segment> {
    let edges = Edges::new(area.edges());
    let leads_out = |line: &Segment| {
        let [left, right] = sides(*line, reach).map(|point| edges.contain(point));
        left != right
    };
    merged(doorways.iter().copied().filter(leads_out))
}

/// Joins lines that continue each other, and drops those drawn twice.
pub(super) fn merged(lines: impl IntoIterator<Item = Segment>) -> Vec<Segment> {
    let mut lines = Vec::from_iter(lines.into_iter().map(canonical));
    lines.sort_by(|a, b| reading_order(a[0], b[0]));
    let mut whole = Vec::<Segment>::new();
    for line in lines {
        let continues = |other: &&mut Segment| {
            let along = direction(**other);
            let [from, to] = line.map(|end| (end - other[0]).dot(along));
            line.iter()
                .all(|&end| (end - other[0]).perp_dot(along).abs() < 0.05)
                && from.min(to) < length(**other) + 0.08
                && from.max(to) > -0.08
        };
        match whole.iter_mut().rev().take(1000).find(continues) {
            Some(other) => {
                let mut ends = [other[0], other[1], line[0], line[1]];
                let along = direction(*other);
                ends.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
                *other = [ends[0], ends[3]];
            }
            None => whole.push(line),
        }
    }
    whole
}

/// The ways through a floor's outer wall.
pub(super) struct Openings<'a> {
    pub(super) drawing: &'a Drawing,
    pub(super) floor: usize,
    /// The walls as they were drawn, each with its layer.
    pub(super) walls: &'a Edges,
    pub(super) doors: Vec<Segment>,
    pub(super) gaps: Vec<Segment>,
    /// The exits that are marked or given.
    pub(super) exits: Edges,
}

impl Openings<'_> {
    /// Reports every opening, and makes exits of those that look like exits if `proposes`.
    pub(super) fn settle(self, proposes: bool, map: &mut Map, notes: &mut Notes) {
        let floor = &map.floors[self.floor];
        let doorways = Edges::new(floor.doorways.iter().copied());
        let openings = self.wide_ones(&floor.area, &doorways, notes);
        let unread = |feature: &Feature| feature.segments().into_iter().zip(repeat(feature.layer));
        let unread = Edges::tagged(self.drawing.with(Role::Unknown).flat_map(unread));
        let (mut proposed, mut doubts) = (Vec::new(), Vec::new());
        // Where doors are drawn in the outer wall, a bare gap is more likely a window.
        let has_door = |line| doorways.touch(middle(line), SAME_WALL);
        let has_doors = openings.iter().copied().any(has_door);
        let bare = Vec::from_iter(openings.iter().copied().filter(|&line| !has_door(line)));
        let is_window =
            |line| has_doors || looks_like_window(line, &bare, self.drawing.has(Role::Door));
        let mut windows = Vec::new();
        for line in openings {
            let (at, has_door) = (middle(line), has_door(line));
            let sort = if has_door {
                "door".to_owned()
            } else {
                format!("gap in layer \"{}\"", self.layer_at(line))
            };
            let what = format!("the {sort} of {} {}", distance(length(line)), span(line));
            let drawn_over = unread.nearest(at, 0.1);
            let drawn_over = drawn_over.filter(|_| !has_door && unread.cover(line, 0.1));
            let is_closed = if proposes {
                is_window(line)
            } else {
                bare.len() > 3
            };
            if drawn_over.is_none() && !has_door && is_closed {
                windows.push(line);
                continue;
            } else if proposes && drawn_over.is_none() {
                let name = map.propose_exit(self.floor, line);
                if has_door || !self.drawing.has(Role::Door) {
                    proposed.push((at, format!("{name} is {what}")));
                } else {
                    let text =
                        format!("{name} is {what}, where no door is drawn: is it a way out?");
                    doubts.push((at, text));
                }
                continue;
            }
            let why = match drawn_over {
                Some((_, layer)) => format!(
                    "layer \"{}\" has a line across it",
                    self.drawing.layers[layer].name
                ),
                None if self.floor == map.ground => "other exits are given".to_owned(),
                None => "it is not on the ground floor".to_owned(),
            };
            let name = map.add_spare_exit(self.floor, line);
            doubts.push((at, format!("{what} in the outer wall is closed, since {why}; the map has it as \"{name}\" in a comment")));
        }
        if proposes && !map.exits.is_empty() {
            notes.warn("no exit is marked, so the openings in the outer wall are proposed: remove any that is not an escape route");
        }
        windows.sort_by_cached_key(|&line| unlikeliness(line, &bare));
        let names = Vec::from_iter(
            windows
                .iter()
                .map(|&line| map.add_spare_exit(self.floor, line)),
        );
        if let (Some(&likeliest), [first, ..]) = (windows.first(), &names[..]) {
            let gaps = count(windows.len(), "gap");
            notes.warn_at(middle(likeliest), format!("closed {gaps} without a door in the outer wall, as windows; the map has each in a comment, the likeliest ways out first, from \"{first}\" on"));
        }
        let things = |what| format!("openings in the outer wall are {what}");
        notes.mark_each(NoteKind::Assumed, &things("exits"), proposed);
        notes.mark_each(NoteKind::Trouble, &things("doubtful"), doubts);
    }

    /// The openings that are no exits yet and could be. The narrow ones are reported as closed.
    fn wide_ones(&self, floor: &Area, doorways: &Edges, notes: &mut Notes) -> Vec<Segment> {
        let edges = Edges::new(floor.edges());
        let matters = |line: &Segment| {
            edges.touch(middle(*line), 0.05) && !self.exits.touch(middle(*line), SAME_WALL)
        };
        let is_wide = |&line: &Segment| length(line) >= NARROWEST_EXIT;
        let (wide, mut narrow): (Vec<_>, Vec<_>) =
            self.gaps.iter().copied().filter(matters).partition(is_wide);
        // Beside a door's leaf there is its frame.
        narrow.retain(|&gap| !doorways.touch(middle(gap), 0.2));
        let flaws = Vec::from_iter(narrow.iter().map(|&gap| (gap, self.layer_at(gap))));
        note_gaps(&flaws, notes);
        let doors = self.doors.iter().copied().filter(matters);
        merged(doors.filter(is_wide).chain(wide))
    }

    fn layer_at(&self, gap: Segment) -> &str {
        let wall = gap.iter().find_map(|&end| self.walls.nearest(end, 0.01));
        let wall = wall.or_else(|| self.walls.nearest(gap[0], 5.0));
        wall.map_or("", |(_, layer)| &self.drawing.layers[layer].name)
    }
}

/// How many gaps are as wide as one of them. Windows come in rows.
fn twins(gap: Segment, gaps: &[Segment]) -> usize {
    let is_twin = |other: &&Segment| (length(**other) - length(gap)).abs() < 0.02;
    gaps.iter().take(1000).filter(is_twin).count()
}

/// Whether a gap is likely a window, in an outer wall that has no door.
fn looks_like_window(gap: Segment, gaps: &[Segment], draws_doors: bool) -> bool {
    match draws_doors {
        true => gaps.len() > 4,
        false => {
            gaps.len() > 8
                && twins(gap, gaps) > 4
                && gaps.iter().take(100).any(|&own| twins(own, gaps) <= 4)
        }
    }
}

/// Sorts gaps so that those come first which have a door's width, and few twins.
fn unlikeliness(gap: Segment, gaps: &[Segment]) -> (bool, usize) {
    (!(0.75..2.5).contains(&length(gap)), twins(gap, gaps))
}

/// Where a walkable area takes in the ground round a building, the building's walls are
/// holes in it. The openings between them are then worth offering as exits.
pub(super) fn offer_inner_openings(floor: usize, widest: f64, map: &mut Map, notes: &mut Notes) {
    let area = &map.floors[floor].area;
    if area.polygons().iter().all(|polygon| polygon.len() == 1) || area.points().count() > 20_000 {
        return;
    }
    // What reaches the plan's rim bounds the ground, and is no wall.
    let rim = Edges::new(ring_segments(&hull(&Vec::from_iter(area.points()))));
    let mut lines = Vec::from_iter(area.edges());
    lines.retain(|edge| edge.iter().all(|&end| !rim.touch(end, 0.5)));
    let Some(mesh) = Mesh::new(&lines, widest) else {
        return;
    };
    let mut building = enclose(&mesh, &Edges::new([]), widest);
    let edges = Edges::new(area.edges());
    let is_opening = |&gap: &_| length(gap) >= NARROWEST_EXIT && edges.contain(middle(gap));
    building.gaps.retain(is_opening);
    let rim: f64 = building.area.edges().map(length).sum();
    let open: f64 = building.gaps.iter().copied().map(length).sum();
    if open > 0.0 && open < rim / 4.0 && building.area.within(area).size() > area.size() / 3.0 {
        for &gap in &building.gaps {
            map.add_spare_exit(floor, gap);
        }
        let text = "the plan seems to take in ground outside its walls; the openings in them are in the map as comments, to be made exits";
        notes.assume(text);
    }
}
