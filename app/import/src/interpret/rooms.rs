//! Matches a plan's named rooms with those that the simulator finds between its walls and doors.

use crate::{
    geometry::{Area, Segment, boxes_meet, snap},
    map::{Extent, Map, Room},
    occupancy::Use,
};
use outflow_building::{Building, Item};

/// Square metres below which a room is not worth an entry.
const SMALLEST: f64 = 1.0;
/// Metres across from which a room is no corridor.
const WIDE: f64 = 6.0;

struct Found {
    area: Area,
    bounds: Segment,
    is_named: bool,
}

/// Gives each room its name and its extent. One without floor gets none, and is not written.
pub(crate) fn settle(map: &mut Map, building: Option<&Building>) {
    for floor in 0..map.floors.len() {
        let mut rooms = std::mem::take(&mut map.floors[floor].rooms);
        let own = building
            .iter()
            .flat_map(|building| building.rooms())
            .filter(|room| room.floor == floor);
        if rooms.is_empty() {
            continue;
        }
        let mut areas = Vec::from_iter(own.map(|room| Area::from_geo(&room.outline)));
        // The simulator finds no room on a landing, and a theatre's tier is one to it.
        let is_named = areas.is_empty();
        if is_named {
            areas.extend(map.floors[floor].area.parts());
        }
        let mut found = Vec::from_iter(areas.into_iter().map(|area| Found {
            bounds: area.bounds(),
            area,
            is_named,
        }));
        // Where rooms overlap, as a flat's does its kitchen's, the smaller has the ground.
        let mut order = Vec::from_iter((0..rooms.len()).filter(|&at| !rooms[at].name.is_empty()));
        order.sort_by_cached_key(|&at| {
            (
                rooms[at].label.is_some(),
                (rooms[at].area.size() * 100.0) as i64,
            )
        });
        let mut taken = Vec::new();
        for at in order {
            place(&mut rooms[at], &mut found, &mut taken);
        }
        for room in rooms.iter_mut().filter(|room| room.extent.is_some()) {
            if room.used_as == Use::Ancillary && !room.area.shrunk(WIDE / 2.0).is_empty() {
                room.used_as = room.used_as.in_wide_room(&room.name);
            }
            room.name = map.title(&room.name);
            map.sources.extend(
                room.source
                    .clone()
                    .map(|source| (room.name.clone(), source)),
            );
        }
        map.floors[floor].rooms = rooms;
    }
    drop_refused(map);
}

fn place(room: &mut Room, found: &mut [Found], taken: &mut Vec<(Segment, Area)>) {
    if let Some(at) = room.label {
        let holds = |own: &&mut Found| {
            boxes_meet(own.bounds, [at; 2], 0.0) && own.area.without_holes().contains(at)
        };
        let own = found
            .iter_mut()
            .filter(holds)
            .min_by(|a, b| a.area.size().total_cmp(&b.area.size()));
        let is_free = !taken.iter().any(|(_, area)| area.contains(at));
        if let Some(own) = own.filter(|own| !own.is_named && is_free) {
            let at = if own.area.contains(at) {
                at
            } else {
                own.area.inside()
            };
            (own.is_named, room.area, room.extent) =
                (true, own.area.clone(), Some(Extent::At(snap(at))));
        }
        return;
    }
    let bounds = room.area.bounds();
    let near = taken.iter().filter(|own| boxes_meet(own.0, bounds, 0.0));
    let outline = room
        .area
        .minus(&Area::union(near.map(|own| &own.1)))
        .only(|part| part.breadth() > 0.1);
    let near = found
        .iter_mut()
        .filter(|own| boxes_meet(own.bounds, bounds, 0.0));
    let mut shares = Vec::from_iter(near.map(|own| (own.area.within(&outline), own)));
    let usable = Area::union(shares.iter().map(|own| &own.0));
    shares.sort_by(|a, b| a.0.size().total_cmp(&b.0.size()));
    let Some((share, own)) = shares.pop().filter(|_| usable.size() >= SMALLEST) else {
        return;
    };
    let is_same = share.size() > 0.95 * usable.size() && share.size() > 0.8 * own.area.size();
    room.extent = Some(if is_same && !std::mem::replace(&mut own.is_named, true) {
        let rounded = (share.inside() * 10.0).round() / 10.0;
        Extent::At(if share.shrunk(0.05).contains(rounded) {
            rounded
        } else {
            snap(share.inside())
        })
    } else {
        Extent::Area(outline.clone())
    });
    room.area = usable;
    taken.push((bounds, outline));
}

/// A point can fall in what is left of a room, once others are declared, and that may be no room.
fn drop_refused(map: &mut Map) {
    while map
        .floors
        .iter()
        .flat_map(|floor| &floor.rooms)
        .any(|room| room.extent.is_some())
    {
        let Some(Item::Room(number)) = Building::new(map.plan()).err().map(|problem| problem.item)
        else {
            return;
        };
        let rooms = map.floors.iter_mut().flat_map(|floor| &mut floor.rooms);
        if let Some(room) = rooms.filter(|room| room.extent.is_some()).nth(number) {
            let is_point = matches!(room.extent, Some(Extent::At(_)));
            room.extent = is_point.then(|| Extent::Area(room.area.clone()));
        }
    }
}
