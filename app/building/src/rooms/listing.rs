//! The rooms and doorways that a user is shown, with their names.

use super::{
    Doorway, Layout, PassageKind, Room,
    divide::{Cut, Drawn, SMALLEST_ROOM},
};
use crate::{
    Building, GateId, GateKind, Item, Problem, Region, RoomExtent,
    geometry::{
        Segment, coord, outline,
        partition::{Partition, breadth, cut},
        point, show,
    },
};
use geo::{
    Area, BooleanOps, BoundingRect, ConvexHull, InteriorPoint, Intersects, MultiPolygon, Orient,
    Polygon, orient::Direction,
};
use glam::DVec2;
use petgraph::unionfind::UnionFind;

/// Metres from a doorway at which its rooms are looked for.
const BESIDE: f64 = 0.02;

impl Layout {
    pub(super) fn list_rooms(
        &mut self,
        building: &Building,
        floor: usize,
        is_landing: bool,
        drawn: &Drawn,
        cuts: &[Cut],
    ) -> Result<(), Problem> {
        let (sheet, plan) = (&building.sheets()[floor], building.plan());
        let mut rooms: Vec<(Option<usize>, MultiPolygon)> = Vec::new();
        let mut found = find_rooms(building, floor, drawn, cuts);
        let entries = || (plan.rooms.iter().enumerate()).filter(|(_, entry)| entry.floor == floor);
        let problem = |index: usize, field, cause: String| {
            let message = format!("room `{}` {cause}", plan.rooms[index].name);
            Problem::new(Item::Room(index), field, message)
        };
        for (index, entry) in entries() {
            let RoomExtent::Area(area) = &entry.extent else {
                continue;
            };
            let region = Region::drawn(building, floor, area)
                .map_err(|cause| problem(index, "area", cause))?;
            let shape = region.shape().orient(Direction::Default);
            let meets = |other: &MultiPolygon| {
                other
                    .bounding_rect()
                    .zip(shape.bounding_rect())
                    .is_some_and(|(a, b)| a.intersects(&b))
            };
            for (other, theirs) in rooms.iter().filter(|room| meets(&room.1)) {
                if let Some(other) =
                    other.filter(|_| theirs.intersection(&shape).unsigned_area() > 0.01)
                {
                    return Err(problem(
                        index,
                        "area",
                        format!("overlaps room `{}`", plan.rooms[other].name),
                    ));
                }
            }
            for room in found.iter_mut().filter(|room| meets(room)) {
                *room = room.difference(&shape).orient(Direction::Default);
                room.0.retain(is_room);
            }
            rooms.push((Some(index), shape));
        }
        rooms.extend(
            found
                .into_iter()
                .filter(|room| !room.0.is_empty())
                .map(|room| (None, room)),
        );
        let index_from = |rooms: &[(_, MultiPolygon)], first: usize| {
            let numbered = rooms.iter().zip(first..);
            Partition::new(
                numbered.flat_map(|(room, at)| room.1.iter().map(move |part| (part, at))),
            )
        };
        let partition = index_from(&rooms, 0);
        for (index, entry) in entries() {
            let RoomExtent::At(at) = entry.extent else {
                continue;
            };
            let Some(room) = partition
                .at(at - sheet.origin)
                .or_else(|| around(&rooms, at - sheet.origin))
            else {
                let (at, floor) = (show(at), &plan.floors[floor].name);
                let cause = format!(
                    "is at {at}, which is in no room of floor `{floor}`; move the point, or give an `area`"
                );
                return Err(problem(index, "at", cause));
            };
            if let Some(other) = rooms[room].0.replace(index) {
                let other = &plan.rooms[other].name;
                let cause = format!(
                    "is the same room as `{other}`; give one of them an `area`, or put a door between them"
                );
                return Err(problem(index, "at", cause));
            }
        }
        if is_landing {
            rooms.retain(|room| room.0.is_some());
        }
        self.room_index.push(index_from(&rooms, self.rooms.len()));
        let taken = |name: &String| plan.rooms.iter().any(|entry| entry.name == *name);
        let names = (1..).map(|number| format!("{} room {number}", plan.floors[floor].name));
        let mut names = names.filter(|name| !taken(name));
        self.rooms
            .extend(rooms.into_iter().map(|(entry, shape)| Room {
                name: entry.map_or_else(
                    || names.next().unwrap_or_default(),
                    |entry| plan.rooms[entry].name.clone(),
                ),
                floor,
                area: (shape.unsigned_area() * 10.0).round() / 10.0,
                outline: outline::shifted(&shape, sheet.origin),
                inside: shape.interior_point().map_or(DVec2::ZERO, |at| point(at.0)) + sheet.origin,
                doorways: Vec::new(),
                entry,
            }));
        Ok(())
    }

    pub(super) fn list_doorways(&mut self, building: &Building, floor: usize, cuts: &[Cut]) {
        let (origin, rooms) = (building.sheets()[floor].origin, &self.room_index[floor]);
        let mut add = |name, line: Segment, width, gate| {
            let across = line.direction().perp() * BESIDE;
            self.doorways.push(Doorway {
                name,
                floor,
                width,
                line: [line.a, line.b],
                gate,
                rooms: [across, -across].map(|side| rooms.at(line.at(0.5) - origin + side)),
            });
        };
        for (index, gate) in building.gates().iter().enumerate() {
            if gate.kind == GateKind::Door && gate.floor == floor {
                add(
                    gate.name.clone(),
                    gate.line.into(),
                    gate.width,
                    Some(GateId::new(index)),
                );
            }
        }
        let unmarked = cuts.iter().filter(|cut| cut.kind == PassageKind::Doorway);
        let to_millimetre = |end: DVec2| ((end + origin) * 1e3).round() / 1e3;
        let mut lines: Vec<_> = unmarked.map(|cut| cut.line.map(to_millimetre)).collect();
        lines.sort_by_key(|line| reading_order(line.at(0.5)));
        for (line, number) in lines.into_iter().zip(1..) {
            let name = format!("{} doorway {number}", building.plan().floors[floor].name);
            add(name, line, (line.length() * 1e3).round() / 1e3, None);
        }
    }
}

/// The rooms of a floor in reading order, less the ground that is drawn round the building.
fn find_rooms(building: &Building, floor: usize, drawn: &Drawn, cuts: &[Cut]) -> Vec<MultiPolygon> {
    let between: Vec<_> = cuts
        .iter()
        .filter(|cut| cut.parts_rooms)
        .map(|cut| cut.line)
        .collect();
    let parts = cut(
        drawn.area,
        drawn.fixed_cuts().chain(between.iter().copied()),
    );
    let partition = Partition::new(parts.iter().zip(0..));
    let sides = |line: &Segment| partition.beside(*line).into_iter().map(|stretch| stretch.1);
    let mut joined = UnionFind::new(parts.len());
    for [left, right] in between.iter().chain(&drawn.doors).flat_map(sides) {
        joined.union(left, right);
    }
    // The outdoors meets the building only at its exits, and reaches round it.
    let exits = building
        .portals()
        .iter()
        .filter(|portal| portal.from as usize == floor && building.gate(portal.gate).lies_across);
    let mut outdoors = vec![false; parts.len()];
    for [near, far] in exits.flat_map(|portal| sides(&portal.segment)) {
        if !outdoors[far] && !joined.equiv(near, far) {
            let beyond = parts[near].difference(&parts[far].convex_hull());
            outdoors[far] = beyond.unsigned_area() < 0.1 * parts[near].unsigned_area()
                && parts[far].convex_hull().unsigned_area()
                    > parts[near].convex_hull().unsigned_area();
        }
    }
    let is_enclosed = |part: &Polygon| {
        let enclosures = &building.enclosures[floor];
        !enclosures.0.is_empty()
            && (part.interior_point()).is_some_and(|inside| enclosures.intersects(&inside))
    };
    let indoors = parts
        .into_iter()
        .zip(outdoors)
        .filter(|(part, is_out)| !is_out && is_room(part) && !is_enclosed(part));
    let mut rooms: Vec<_> = indoors.map(|(part, _)| part).collect();
    rooms.sort_by_cached_key(|room| {
        let corner = room
            .bounding_rect()
            .map(|bounds| point(bounds.min()).with_y(bounds.max().y));
        reading_order(corner.unwrap_or_default())
    });
    rooms.into_iter().map(MultiPolygon::from).collect()
}

/// The smallest room that surrounds a point, as of a table in its middle.
fn around<T>(rooms: &[(T, MultiPolygon)], at: DVec2) -> Option<usize> {
    let surrounds =
        |part: &Polygon| Polygon::new(part.exterior().clone(), Vec::new()).intersects(&coord(at));
    (0..rooms.len())
        .filter(|&room| rooms[room].1.iter().any(surrounds))
        .min_by(|&a, &b| {
            rooms[a]
                .1
                .unsigned_area()
                .total_cmp(&rooms[b].1.unsigned_area())
        })
}

/// Furniture makes a room's outline long, so a large one counts however thin that makes it seem.
fn is_room(part: &Polygon) -> bool {
    let ([least_breadth, least_area], area) = (SMALLEST_ROOM, part.unsigned_area());
    area >= least_area && breadth(part) >= least_breadth / 2.0
}

/// North to south, then west to east, to a decimetre.
fn reading_order(point: DVec2) -> [i64; 2] {
    [-point.y, point.x].map(|metres| (metres * 10.0).round() as i64)
}
