//! The doors and rooms of a drawing, under the names that it gives them.

use super::{facade::merged, outlines};
use crate::{
    drawing::{Drawing, Feature, Text},
    geometry::{
        Area, Edges, Segment, boxes_meet, closest, direction, length, middle, shifted, sides,
    },
    map::{Map, Room},
    notes::Notes,
    occupancy::Use,
    role::{Role, mentions},
};
use outflow_formats::Geometry;

/// The most metres from the end of a door's leaf to its jamb.
const FRAME: f64 = 0.25;

/// Adds the doorways that have floor on both sides and a jamb at both ends.
pub(super) fn add_doors(drawing: &Drawing, floor: usize, map: &mut Map) {
    let own = &map.floors[floor];
    let (edges, walls) = (Edges::new(own.area.edges()), Edges::new(own.lines()));
    let exits = map
        .exits
        .iter()
        .filter(|exit| exit.floor == floor)
        .map(|exit| exit.line);
    let ends = map
        .stairs
        .iter()
        .flat_map(|stair| [stair.bottom, stair.top]);
    let taken = Edges::new(exits.chain(ends.filter(|end| end.floor == floor).map(|end| end.line)));
    let named = Vec::from_iter(drawing.with(Role::Door).filter(|door| door.name.is_some()));
    let marks = |(door, number): (&&Feature, usize)| {
        let dots = door.points().take(1).map(|at| [at, at + 0.001]);
        Vec::from_iter(
            door.segments()
                .into_iter()
                .chain(dots)
                .map(|line| (line, number)),
        )
    };
    let names = Edges::tagged(named.iter().zip(0..).flat_map(marks));
    let mut placed = Vec::<Segment>::new();
    for doorway in merged(own.doorways.iter().copied()) {
        let Some(line) = between_jambs(doorway, &walls) else {
            continue;
        };
        let is_double = |other: &Segment| middle(*other).distance(middle(line)) < 0.4;
        let is_across = sides(line, 0.15).iter().all(|&side| edges.contain(side));
        if is_across
            && !taken.touch(middle(line), 0.6)
            && !placed.iter().rev().take(200).any(is_double)
        {
            let name = names
                .nearest(middle(doorway), 0.6)
                .and_then(|(_, at)| named[at].name.as_deref());
            let numbered = format!("door-{}", map.doors.len() + 1);
            let door = map.opening(name.unwrap_or(&numbered), floor, line);
            map.doors.push(door);
            placed.push(line);
        }
    }
}

/// A leaf is drawn on the face of its wall, or a little before it.
fn between_jambs(doorway: Segment, walls: &Edges) -> Option<Segment> {
    let fitted = |offset: f64| {
        let line = shifted(doorway, direction(doorway).perp() * offset);
        let jamb = |side: f64| {
            let ray = [
                middle(line),
                middle(line) + direction(line) * side * (length(line) / 2.0 + FRAME),
            ];
            let share = walls.hits(ray).map(|hit| hit.0).reduce(f64::min);
            // A wall without thickness lies along the line, and never crosses it.
            let end = line[usize::from(side > 0.0)];
            let thin = || {
                walls
                    .nearest(end, 0.1)
                    .filter(|_| offset == 0.0)
                    .map(|(wall, _)| closest(wall, end))
            };
            share.map(|share| ray[0].lerp(ray[1], share)).or_else(thin)
        };
        let line = [jamb(-1.0)?, jamb(1.0)?];
        (length(line) > 0.45 && !walls.touch(middle(line), 0.06)).then_some(line)
    };
    let lines = [0.0, 0.03, -0.03, 0.08, -0.08]
        .into_iter()
        .filter_map(fitted);
    lines.min_by_key(|&line| (length(line) * 100.0).round() as i64)
}

/// The outlines that have a name, and the texts that may be the names of rooms.
pub(super) fn rooms(drawing: &Drawing) -> Vec<Room> {
    let is_room =
        |own: &&Feature| own.role == Role::Room || own.role == Role::Unknown && own.is_filled();
    let mut rooms = Vec::new();
    for feature in drawing.features.iter().filter(is_room) {
        if let (Some(name), Geometry::Polygon(rings)) = (&feature.name, &feature.geometry) {
            rooms.push(Room::new(name, Area::even_odd(rings)));
        }
    }
    let is_for_rooms = drawing.by_layer(|own| {
        Role::Room.is_in(&own.name) || mentions(&own.name, "area raum* local locaux")
    });
    let mut texts = Vec::from_iter(drawing.texts.iter().filter(|text| {
        let is_short = text.text.chars().count() <= 40 && text.text.split_whitespace().count() <= 4;
        let is_size = text.text.contains('²') || mentions(&text.text, "m sf sq sqm qm");
        is_short && !is_size && (is_for_rooms[text.layer] || Use::named(&text.text) != Use::Unknown)
    }));
    // A room's stamp has its name, its number and more, and the first to come names it.
    texts.sort_by_key(|text| {
        (
            Use::named(&text.text) == Use::Unknown,
            !text.text.contains(char::is_alphabetic),
        )
    });
    let drawn = drawing
        .with(Role::Room)
        .filter(|room| room.name.is_none() && !texts.is_empty());
    for outline in outlines::collect(drawing, drawn, &mut Notes::default()).areas {
        let bounds = outline.area.bounds();
        let inside = texts
            .iter()
            .find(|own| boxes_meet(bounds, [own.at; 2], 0.0) && outline.area.contains(own.at));
        rooms.extend(inside.map(|text| Room::new(&text.text, outline.area)));
    }
    let label = |text: &&Text| Room {
        label: Some(text.at),
        ..Room::new(&text.text, Area::default())
    };
    rooms.extend(texts.iter().map(label));
    rooms
}
