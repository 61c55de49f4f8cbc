//! Warnings of what is drawn, but has no effect or is unlike any real building.

use crate::{
    Flight, Floor, Gate, Stair, StairKind,
    geometry::{Segment, SegmentIndex, coord, point, show},
    openings::{BODY_WIDTH, SNAP, Walls, overlap},
};
use geo::{Area, BoundingRect, Contains, LineString, MultiPolygon, Polygon};
use glam::DVec2;

/// The most rise for a metre of run that is likely: 50° on a stair, and 1 in 4 on a ramp.
const STEEPEST_STAIR: f64 = 1.2;
const STEEPEST_RAMP: f64 = 0.25;
/// The most lines whose new places are given.
const MOST_MOVES: usize = 20;

/// The walls and obstacles that change nothing. `walkable` is drawn about `origin`.
pub(super) fn floor(floor: &Floor, walkable: &MultiPolygon, origin: DVec2) -> Vec<String> {
    if floor.obstacles.is_empty() && floor.walls.is_empty() {
        return Vec::new();
    }
    let sides = Segment::around(walkable).map(|side| side.map(|end| end + origin));
    let sides = SegmentIndex::new(sides);
    let touches = |line: Segment| {
        let meets = |(side, _): (Segment, _)| {
            side.crossing(line).is_some()
                || side.distance(line.a).min(line.distance(side.a)) <= SNAP
        };
        sides.near(line, SNAP).any(meets)
    };
    let is_off =
        |line: &LineString| !sides.encloses(point(line.0[0])) && !Segment::along(line).any(touches);
    let holds_floor = |obstacle: &Polygon| {
        let corners = obstacle
            .bounding_rect()
            .map(|own| [own.min(), own.max()].map(point));
        let mut near = sides.near(corners.unwrap_or_default().into(), 0.0);
        near.any(|(side, _)| obstacle.contains(&coord(side.a)))
    };
    let obstacles = || floor.obstacles.iter();
    let flat = obstacles().filter(|obstacle| obstacle.unsigned_area() < 1e-9);
    let stray = obstacles().filter(|own| is_off(own.exterior()) && !holds_floor(own));
    let stray_walls = floor.walls.iter().filter(|wall| is_off(wall));
    let outside = "outside its walkable area, with no effect";
    let no_area = "without area, with no effect (a line belongs in `walls`)";
    let found = [
        ("obstacle", no_area, flat.map(Polygon::exterior).collect()),
        ("obstacle", outside, stray.map(Polygon::exterior).collect()),
        ("wall", outside, stray_walls.collect()),
    ];
    let warning = |(what, doubt, lines): (_, _, Vec<&LineString>)| {
        let (name, place) = (&floor.name, show(point(lines.first()?.0[0])));
        Some(match lines.len() {
            1 => format!("floor `{name}` has 1 {what} {doubt}: at {place}"),
            all => format!("floor `{name}` has {all} {what}s {doubt}: the first at {place}"),
        })
    };
    found.into_iter().filter_map(warning).collect()
}

/// A wall that was perhaps meant to reach another. `openings` are the floor's exits and doors, in plan.
pub(super) fn slit(
    floor: &Floor,
    walls: &Walls,
    origin: DVec2,
    openings: &SegmentIndex,
) -> Option<String> {
    let mut slits = walls.slits().map(|slit| slit.map(|end| end + origin));
    let slit = slits.find(|slit| openings.nearest(slit.at(0.5), 2.0 * SNAP).is_none())?;
    Some(format!(
        "a wall of floor `{}` stops {:.2} m short of another at {}, and people pass there: close the gap, or give it a door",
        floor.name,
        slit.length(),
        show(slit.a)
    ))
}

/// `ends` are the flight's lines in plan, each with its floor on its left.
pub(super) fn stair(stair: &Stair, flight: &Flight, ends: [Segment; 2], rise: f64) -> Vec<String> {
    let (name, run, mut warnings) = (&stair.name, flight.run, Vec::new());
    // Lines that are opposite each other, a flight's run apart, were meant to face each other.
    let are_opposite = overlap(ends[0], ends[1]) > ends[0].length() / 2.0
        && (ends[0].at(0.5).distance(ends[1].at(0.5)) - run).abs() < 0.5
        && run > 1.0;
    let is_crooked = stair.through.is_empty() && !flight.is_straight();
    if stair.length.is_none() && is_crooked {
        warnings.push(format!(
            "the two lines of stair `{name}` do not face each other, so it is taken as a straight flight {:.2} m long; give its `length` if that is wrong",
            flight.length
        ));
    } else if are_opposite && is_crooked {
        let is_bottom = ends[0].offset(ends[1].at(0.5)) > 0.0;
        warnings.push(format!(
            "people step off the {} of stair `{name}` towards its other end: is that line on the wrong side of its wall or hole?",
            if is_bottom { "bottom" } else { "top" }
        ));
    }
    let (what, steepest) = match stair.kind {
        StairKind::Ramp => ("ramp", STEEPEST_RAMP),
        _ => ("stair", STEEPEST_STAIR),
    };
    if rise == 0.0 && stair.kind != StairKind::Ramp && stair.length.is_none() {
        warnings.push(format!(
            "stair `{name}` has no rise, so it is only {:.2} m long: give its floors their `elevation`",
            flight.length
        ));
    } else if rise > run * steepest {
        warnings.push(format!(
            "stair `{name}` rises {rise:.2} m in {run:.2} m, more steeply than a real {what}: check its lines, its `length` and its floors' `elevation`"
        ));
    }
    warnings
}

/// One warning for all the lines that were moved, so that they crowd out no graver one.
pub(super) fn moves(moves: &[String]) -> Option<String> {
    let (shown, rest) = moves.split_at(moves.len().min(MOST_MOVES));
    let subject = match moves.len() {
        0 => return None,
        1 => "a line that missed its walls was".to_owned(),
        all => format!("{all} lines that missed their walls were"),
    };
    let more = if rest.is_empty() { "" } else { "; and more" };
    Some(format!("{subject} moved: {}{more}", shown.join("; ")))
}

pub(super) fn gate(gate: &Gate) -> Option<String> {
    let (name, width) = (&gate.name, gate.width);
    (width < BODY_WIDTH).then(|| format!("`{name}` is {width:.2} m wide, too narrow for an adult"))
}
