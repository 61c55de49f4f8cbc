//! Lift shafts, from cars and from spaces that are named so, and the doorways on to them.

use super::{HEADROOM, doorways::Doorway, levels::Level};
use crate::{
    geometry::{
        Area, Edges, Oblong, Segment, boxes_meet, direction, length, middle, shifted, sides,
    },
    model::{Element, Kind, Model},
    occupancy::Use,
};

/// Metres below which a thing that is named after a lift is its door or its button.
const SMALLEST_CAR: f64 = 0.8;
/// The most metres from a car to the wall of its shaft.
const CLEARANCE: f64 = 0.6;

pub(super) struct Shaft<'a> {
    pub(super) element: &'a Element,
    outline: Oblong,
    /// The lowest and the highest point that the model gives it.
    heights: [f64; 2],
    /// The lobby's face of each doorway, with the lobby on its left; and its level.
    doors: Vec<(usize, Segment)>,
}

/// Its outline, unless it is only a door or a part.
pub(super) fn car(element: &Element) -> Option<Oblong> {
    Oblong::around(&element.body.points()).filter(|own| own.depth >= SMALLEST_CAR)
}

pub(super) fn shafts(model: &Model) -> Vec<Shaft<'_>> {
    let spaces = model
        .with(Kind::Space)
        .filter(|space| space.used_as == Use::Lift);
    let mut shafts = Vec::<Shaft>::new();
    for element in model.with(Kind::Lift).chain(spaces) {
        let Some(outline) = car(element) else {
            continue;
        };
        let heights = [element.body.low.z, element.body.high.z];
        let overlaps = |shaft: &&mut Shaft| {
            boxes_meet(shaft.element.body.bounds(), element.body.bounds(), 0.0)
                && shaft.area().within(&Area::ring(outline.ring())).size() > 0.4
        };
        match shafts.iter_mut().find(overlaps) {
            Some(shaft) => {
                shaft.heights = [
                    shaft.heights[0].min(heights[0]),
                    shaft.heights[1].max(heights[1]),
                ]
            }
            None => shafts.push(Shaft {
                element,
                outline,
                heights,
                doors: Vec::new(),
            }),
        }
    }
    shafts
}

/// Takes the lifts' doorways out of a level's, and gives the ground that they and the shafts take.
pub(super) fn shut(
    shafts: &mut [Shaft],
    number: usize,
    level: &Level,
    doorways: &mut Vec<Doorway>,
) -> Area {
    let spaces = level
        .spaces
        .iter()
        .filter(|(space, _)| space.used_as == Use::Lift);
    let mut shut = Vec::from_iter(spaces.map(|(_, area)| area.clone()));
    for shaft in shafts {
        let is_above_door = |doorway: &Doorway| {
            let mut doors = shaft.doors.iter();
            doors.any(|door| middle(door.1).distance(middle(doorway.line)) < 0.3)
        };
        let is_here = shaft.reaches(level.z) || doorways.iter().any(is_above_door);
        let area = shaft.area();
        // Over or under the car, a floor without its doorway is a room's and no shaft's.
        if !is_here && level.holds(middle(shaft.outline.axis)) {
            continue;
        }
        shut.extend(is_here.then(|| area.clone()));
        doorways.retain(|doorway| {
            let leads_in = |side: usize| area.contains(doorway.sides(CLEARANCE)[side]);
            let [a, b] = doorway.line;
            let line = match [0, 1].map(leads_in) {
                [false, true] => [a, b],
                [true, false] => [b, a],
                _ => return true,
            };
            shaft.doors.push((
                number,
                shifted(line, direction(line).perp() * doorway.depth / 2.0),
            ));
            shut.push(doorway.area(0.0));
            false
        });
    }
    doorways.retain(|doorway| doorway.element.kind != Kind::Lift);
    Area::union(shut)
}

impl Shaft<'_> {
    fn area(&self) -> Area {
        Area::ring(self.outline.ring())
    }

    fn reaches(&self, z: f64) -> bool {
        self.heights[0] < z + HEADROOM && self.heights[1] > z + 0.5
    }

    /// The doorway that serves most floors, and those floors. Each floor is given as its level, its
    /// height and its edges. Where the model has no doorway, a side of the shaft stands in.
    pub(super) fn served(&self, floors: &[(usize, f64, Edges)]) -> Option<(Segment, Vec<usize>)> {
        let sides_of_shaft = Vec::from_iter(self.area().edges())
            .into_iter()
            .map(|[a, b]| {
                let half = direction([b, a]) * length([a, b]).min(1.0) / 2.0;
                [middle([a, b]) - half, middle([a, b]) + half]
            });
        let lines = match self.doors[..] {
            [] => Vec::from_iter(sides_of_shaft),
            _ => self.doors.iter().map(|door| door.1).collect(),
        };
        let here = floors.iter().enumerate().filter(|(_, (level, z, _))| {
            self.reaches(*z) || self.doors.iter().any(|door| door.0 == *level)
        });
        let onto_floor = |line: Segment| {
            let across = [sides(line, 0.2)[1], sides(line, 2.0 * CLEARANCE)[0]];
            let hits = here
                .clone()
                .flat_map(|(_, own)| own.2.hits(across).map(|hit| hit.0));
            let at = across[0].lerp(across[1], hits.reduce(f64::min)?);
            let line = shifted(line, at - middle(line));
            let served = here.clone().filter(|(_, own)| own.2.cover(line, 0.04));
            Some((line, Vec::from_iter(served.map(|(floor, _)| floor))))
        };
        lines
            .into_iter()
            .rev()
            .filter_map(onto_floor)
            .max_by_key(|(_, floors)| floors.len())
    }
}
