//! Flights from stairs' footprints, which say neither where they start nor which way they go.
//!
//! Footprints that overlap on two floors make a stair. On each floor the part of the footprint by
//! its doors stays as a landing; the rest is cut out, and the flights start from the cut.

use super::{carve::carve, outlines};
use crate::{
    drawing::Drawing,
    geometry::{
        Area, Edges, Oblong, Segment, bounds, canonical, direction, length, longest, middle,
        reading_order, sides, strip,
    },
    map::{Floor, Map},
    notes::{Notes, decimal, place},
    role::Role,
};
use glam::DVec2;
use outflow_building::StairKind;
use std::f64::consts::FRAC_PI_2;

/// Metres along the slope for a metre of rise, with risers of 175 mm and goings of 280 mm.
const SLOPE: f64 = 1.887;
/// A footprint that is broader than so many metres holds two flights side by side.
const TWO_FLIGHTS: f64 = 1.9;
const NARROWEST_FLIGHT: f64 = 0.6;

struct Well {
    area: Area,
    oblong: Oblong,
    /// How many flights start here, and the lines that are still free for them.
    flights: usize,
    lines: Vec<Segment>,
    /// The same for the footprints above each other; from 1.
    number: usize,
}

pub(super) fn connect(drawings: &[Drawing], map: &mut Map, notes: &mut Notes) {
    let mut wells: Vec<_> = drawings.iter().map(wells).collect();
    let (mut pairs, mut stairwells) = (Vec::new(), 0);
    for upper in 1..wells.len() {
        for (low, high) in overlapping(&wells[upper - 1], &wells[upper]) {
            if wells[upper - 1][low].number == 0 {
                stairwells += 1;
                wells[upper - 1][low].number = stairwells;
            }
            wells[upper][high].number = wells[upper - 1][low].number;
            wells[upper - 1][low].flights += 1;
            wells[upper][high].flights += 1;
            pairs.push([(upper - 1, low), (upper, high)]);
        }
    }
    for (floor, wells) in map.floors.iter_mut().zip(&mut wells) {
        cut_wells(floor, wells);
    }
    for pair in pairs {
        let [lower, upper] = pair.map(|(floor, well)| &wells[floor][well]);
        let turns = lower.breadth().max(upper.breadth()) > TWO_FLIGHTS;
        let (number, at) = (lower.number, middle(lower.oblong.axis));
        let ends = pair.map(|(floor, well)| Some((floor, wells[floor][well].lines.pop()?)));
        if let [Some(bottom), Some(top)] = ends {
            add_stair([bottom, top], number, turns, map);
        } else {
            let text = format!(
                "found no room for a flight up from the stair at {}",
                place(at)
            );
            notes.turn_to(pair[0].0, map.floor_name(pair[0].0));
            notes.warn_at(at, text + ": add a [[stair]]");
        }
    }
    if !map.stairs.is_empty() {
        let text = "stairs are only footprints: each flight is taken as half as wide as a broad stairwell, \
                    with risers of 175 mm, goings of 280 mm and a half landing. Check every `line` and `length`";
        notes.warn(text);
    }
    for (floor, wells) in wells.iter().enumerate() {
        notes.turn_to(floor, map.floor_name(floor));
        let idle = wells.iter().filter(|well| well.flights == 0);
        let idle = idle.map(|well| middle(well.oblong.axis));
        let text = |at| format!("the stair at {at} joins no other floor, and is level floor");
        notes.warn_each("stairs join no other floor", idle, text);
    }
}

fn wells(drawing: &Drawing) -> Vec<Well> {
    let areas = outlines::collect(drawing, drawing.with(Role::Stair), &mut Notes::default()).areas;
    let well = |area: Area| {
        Some(Well {
            oblong: Oblong::around(&Vec::from_iter(area.points()))?,
            area,
            flights: 0,
            lines: Vec::new(),
            number: 0,
        })
    };
    // Single treads are drawn closed too.
    let wells = areas
        .into_iter()
        .filter_map(|outline| well(outline.area))
        .filter(|well| well.breadth() > NARROWEST_FLIGHT && well.area.size() > 1.5);
    let mut wells: Vec<_> = wells.take(500).collect();
    wells.sort_by(|a, b| reading_order(a.area.corner(), b.area.corner()));
    wells
}

/// Pairs each footprint with the one above that it shares most with.
fn overlapping(lower: &[Well], upper: &[Well]) -> Vec<(usize, usize)> {
    let mut shares = Vec::new();
    for (low, below) in lower.iter().enumerate() {
        let near = |above: &Well| {
            middle(above.oblong.axis).distance(middle(below.oblong.axis))
                < length(below.oblong.axis) + length(above.oblong.axis)
        };
        for (high, above) in upper.iter().enumerate().filter(|(_, above)| near(above)) {
            let shared = below.area.within(&above.area).size();
            if shared > 0.25 * below.area.size().min(above.area.size()) {
                shares.push((shared, low, high));
            }
        }
    }
    shares.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut pairs = Vec::<(usize, usize)>::new();
    for (_, low, high) in shares {
        if pairs.iter().all(|pair| pair.0 != low && pair.1 != high) {
            pairs.push((low, high));
        }
    }
    pairs.sort_unstable();
    pairs
}

fn cut_wells(floor: &mut Floor, wells: &mut [Well]) {
    if wells.iter().all(|well| well.flights == 0) {
        return;
    }
    let (edges, walls) = (Edges::new(floor.area.edges()), Edges::new(floor.lines()));
    let mut cuts = Vec::new();
    for well in wells.iter_mut().filter(|well| well.flights > 0) {
        let room = well.area.within(&floor.area).tidied(0.01);
        let is_way_in = |edge: &Segment| {
            let beyond = sides(*edge, 0.15);
            length(*edge) > 0.3 && edges.contain(beyond[1]) && walls.hits(beyond).next().is_none()
        };
        let ways_in: Vec<_> = room.edges().flat_map(in_pieces).filter(is_way_in).collect();
        let walled = room.edges().filter(|&edge| edges.cover(edge, 0.03));
        let on_wall = || longest(walled).map(|edge| (Area::default(), edge));
        let whole = || longest(room.edges().filter(is_way_in)).map(|edge| (room.clone(), edge));
        let wide_enough = |(_, line): &(Area, Segment)| {
            length(*line) >= well.flights as f64 * (NARROWEST_FLIGHT + 0.1)
        };
        let choice = well.behind_landing(&room, &ways_in).filter(wide_enough);
        let choice = choice.or_else(|| on_wall().filter(wide_enough));
        if let Some((cut, line)) = choice.or_else(|| whole().filter(wide_enough)) {
            well.lines = well.share(canonical(line));
            cuts.push(cut);
        }
    }
    floor.area = floor.area.minus(&Area::union(&cuts));
    let walls = Vec::from_iter(floor.wall_segments());
    carve(floor, &walls);
}

/// A door may take up any part of a long side.
fn in_pieces(edge: Segment) -> impl Iterator<Item = Segment> {
    let pieces = (length(edge) / 0.35).floor().clamp(1.0, 1000.0);
    (0..pieces as u32).map(move |piece| {
        [piece, piece + 1].map(|end| edge[0].lerp(edge[1], f64::from(end) / pieces))
    })
}

impl Well {
    fn breadth(&self) -> f64 {
        self.area.size() / length(self.oblong.axis)
    }

    fn flight_width(&self) -> f64 {
        let breadth = self.breadth();
        breadth / if breadth > TWO_FLIGHTS { 2.0 } else { 1.0 } - 0.1
    }

    /// The largest end of the room that leaves a landing by every way in, and its edge.
    fn behind_landing(&self, room: &Area, ways_in: &[Segment]) -> Option<(Area, Segment)> {
        let (centre, along) = (middle(self.oblong.axis), direction(self.oblong.axis));
        let reach = length(self.oblong.axis) + 1.0;
        let cut = |ahead: DVec2| {
            let project = |point: DVec2| DVec2::splat((point - centre).dot(ahead));
            let [near, far] = bounds(room.points().map(project))?.map(|end| end.x);
            let last_door = bounds(ways_in.as_flattened().iter().copied().map(project))
                .map_or(near, |ends| ends[1].x);
            let landing = (near + self.flight_width().max(1.2)).max(last_door + 0.3);
            let line = [reach, -reach].map(|side| centre + ahead * landing + ahead.perp() * side);
            let edge = longest(room.lines_inside(&[line]))?;
            (landing < far - 0.2).then(|| (room.within(&Area::ring(strip(line, 0.0, reach))), edge))
        };
        let aheads = [along, -along, along.perp(), -along.perp()];
        let cuts = aheads.into_iter().filter_map(cut);
        cuts.max_by(|a, b| a.0.size().total_cmp(&b.0.size()))
    }

    /// A line for each flight, at the two ends of an edge.
    fn share(&self, edge: Segment) -> Vec<Segment> {
        let room = length(edge) / self.flights as f64 - 0.1;
        let width = self.flight_width().min(room);
        let from = |[start, end]: Segment| {
            [0.05, 0.05 + width].map(|offset| start + direction([start, end]) * offset)
        };
        [edge, [edge[1], edge[0]]].map(from)[..self.flights].to_vec()
    }
}

fn add_stair(ends: [(usize, Segment); 2], stairwell: usize, turns: bool, map: &mut Map) {
    let width = length(ends[0].1).min(length(ends[1].1));
    let ends = ends.map(|(floor, line)| (floor, [line[0], line[0] + direction(line) * width]));
    let [lower, upper] = ends.map(|(floor, _)| &map.floors[floor]);
    let half_landing = if turns { FRAC_PI_2 * width } else { 0.0 };
    let length = (upper.elevation - lower.elevation) * SLOPE + half_landing;
    let name = format!("stair{stairwell}-{}-to-{}", lower.name, upper.name);
    map.add_stair(&name, StairKind::Stair, ends, decimal(length, 2));
}
