//! Floors, exits, doors, stairs and rooms.

use super::{Resolver, range::Range};
use crate::{
    format::{self, File, Line},
    key::{Fault, Key},
    limits::{FLOORS, MAX_EXTENT},
};
use outflow_building::{
    DVec2, Floor, OneWay, Opening, Plan, RoomEntry, RoomExtent, Stair, StairEnd, StairKind,
};

const ELEVATION: Range = Range::new(-MAX_EXTENT / 2.0, MAX_EXTENT / 2.0, " m");
const PEOPLE: Range = Range::new(1.0, outflow_engine::MAX_PEOPLE as f64, " people");
const LENGTH: Range = Range::new(0.01, MAX_EXTENT, " m");
const SPEED_FACTOR: Range = Range::new(0.01, 5.0, "");
const FLOW: Range = Range::new(0.001, 10_000.0, " people a second");

impl Resolver<'_> {
    pub(super) fn plan(&mut self, file: &File) -> Result<Plan, Fault> {
        let floors = Key::top("floor");
        if file.floor.is_empty() {
            return Err(floors.fault("there is no floor: add a `[[floor]]`, or name a `map`"));
        } else if file.floor.len() > FLOORS.most {
            return Err(floors.index(FLOORS.most).fault(FLOORS));
        }
        if let Some(exit) = file.exit.iter().position(|exit| exit.one_way.is_some()) {
            return (Key::top("exit").index(exit)).refuse(
                "one_way",
                "is for doors and stairs: nobody comes back through an exit",
            );
        }
        let mut plan = Plan {
            floors: self.each(&floors, &file.floor, Self::floor)?,
            exits: self.each(&Key::top("exit"), &file.exit, Self::opening)?,
            doors: self.each(&Key::top("door"), &file.door, Self::opening)?,
            stairs: self.each(&Key::top("stair"), &file.stair, Self::stair)?,
            rooms: self.each(&Key::top("room"), &file.room, Self::room)?,
            ..Plan::default()
        };
        self.add_seats(&file.floor, &mut plan)?;
        self.add_stairwells(&file.stairwell, &mut plan)?;
        Ok(plan)
    }

    fn floor(&mut self, floor: &format::Floor, at: &Key) -> Result<Floor, Fault> {
        let elevation = ELEVATION.optional(floor.elevation, at, "elevation")?;
        let speed_factor = SPEED_FACTOR.optional(floor.speed_factor, at, "speed_factor")?;
        Ok(Floor {
            name: floor.name.clone(),
            elevation: elevation.unwrap_or(0.0),
            walkable: self.area(&floor.walkable, &at.field("walkable"))?,
            obstacles: self.polygons(floor.obstacles.as_ref(), &at.field("obstacles"))?,
            walls: self.walls(floor.walls.as_ref(), &at.field("walls"))?,
            speed_factor: speed_factor.unwrap_or(1.0),
        })
    }

    /// The floor of the entry at `at`, which need not name the only one.
    pub(super) fn floor_of(&self, name: Option<&str>, at: &Key) -> Result<usize, Fault> {
        match name {
            Some(name) => self.floors.find(name, &at.field("floor")),
            None if self.floors.len() == 1 => Ok(0),
            None => Err(at.fault("there are several floors: say which, with `floor`")),
        }
    }

    fn opening(&mut self, opening: &format::Opening, at: &Key) -> Result<Opening, Fault> {
        let floor = self.floor_of(opening.floor.as_deref(), at)?;
        let width = LENGTH.optional(opening.width, at, "width")?;
        Ok(Opening {
            name: opening.name.clone(),
            floor,
            line: self.line(opening.line, None, &at.field("line"))?,
            width,
            max_people: (PEOPLE.optional(
                opening.max_people.map(|most| most as f64),
                at,
                "max_people",
            )?)
            .map(|most| most as u32),
            open: opening.open.unwrap_or(true),
            max_flow: FLOW.optional(opening.max_flow, at, "max_flow")?,
            one_way: opening.one_way.map(|point| point.0.into()),
            queue_when_closed: opening.queue_when_closed.unwrap_or(false),
        })
    }

    fn stair(&mut self, stair: &format::Stair, at: &Key) -> Result<Stair, Fault> {
        let width = LENGTH.optional(stair.width, at, "width")?;
        let through = self.each(&at.field("through"), &stair.through, |this, line, at| {
            this.line(*line, width, at)
        })?;
        let mut end = |end: &format::StairEnd, at: Key| {
            Ok(StairEnd {
                floor: self.floors.find(&end.floor, &at.field("floor"))?,
                line: self.line(end.line, width, &at.field("line"))?,
            })
        };
        Ok(Stair {
            name: stair.name.clone(),
            kind: match stair.kind {
                None | Some(format::StairKind::Stair) => StairKind::Stair,
                Some(format::StairKind::Ramp) => StairKind::Ramp,
                Some(format::StairKind::Escalator) => StairKind::Escalator,
            },
            bottom: end(&stair.bottom, at.field("bottom"))?,
            top: end(&stair.top, at.field("top"))?,
            through,
            drive: self.drive(stair, at)?,
            length: LENGTH.optional(stair.length, at, "length")?,
            open: stair.open.unwrap_or(true),
            one_way: stair.one_way.map(|way| match way {
                format::OneWay::Up => OneWay::Up,
                format::OneWay::Down => OneWay::Down,
            }),
        })
    }

    fn room(&mut self, room: &format::Room, at: &Key) -> Result<RoomEntry, Fault> {
        let extent = match (&room.at, &room.area) {
            (Some(point), None) => {
                self.drawn
                    .add([point.0.into()].into_iter(), &at.field("at"))?;
                RoomExtent::At(point.0.into())
            }
            (None, Some(area)) => RoomExtent::Area(self.area(area, &at.field("area"))?),
            _ => return Err(at.fault("give a room either `at`, a point in it, or `area`")),
        };
        Ok(RoomEntry {
            name: room.name.clone(),
            floor: self.floor_of(room.floor.as_deref(), at)?,
            extent,
        })
    }

    pub(super) fn line(
        &mut self,
        line: Line,
        width: Option<f64>,
        at: &Key,
    ) -> Result<[DVec2; 2], Fault> {
        let [start, end] = line.0.map(|end| DVec2::from(end.0));
        self.drawn.add([start, end].into_iter(), at)?;
        let Some(along) = (end - start).try_normalize() else {
            return Err(at.must("join two different points"));
        };
        let middle = start.midpoint(end);
        let resized = |width: f64| [-0.5, 0.5].map(|side| middle + along * width * side);
        Ok(width.map_or([start, end], resized))
    }
}
