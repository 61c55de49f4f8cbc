//! What is drawn as a rectangle or a polygon.

use super::append;
use crate::{
    Document, Floor, Key,
    tools::{
        Item, Outcome, Piece, Tool, Tools,
        geometry::{combined, ring, rounded, shape},
        sketch::{COMPASS, seat_block},
    },
};
use geo::{Area, ConvexHull, Intersects, OpType, Polygon, Validation, Winding};
use glam::DVec2;
use outflow_building::{Plan, SeatBlock, geometry::Segment};
use outflow_formats::Geometry;
use outflow_scenario::write::{self, points, table};
use toml::Value;

/// Square metres under which an area is a slip of the hand.
const LEAST_AREA: f64 = 1e-4;
/// Metres from one row of seats to the next, and from one seat to the next.
const SEAT_PITCH: [f64; 2] = [0.9, 0.5];

impl Tools {
    pub(super) fn add_area(&mut self, document: &mut Document, corners: Vec<DVec2>) -> Outcome {
        let area = ring(&corners);
        if area.convex_hull().unsigned_area() < LEAST_AREA {
            return Err("That has no area: drag from one corner to the opposite one.".into());
        } else if !area.is_valid() {
            return Err("The sides of that outline cross.".into());
        } else if self.tool == Tool::Floor {
            return self.add_floor(document, corners);
        }
        let (floor, covered) = self.floor_under(&area)?;
        let outline = table([("area", points(&corners))]);
        match self.tool {
            Tool::Obstacle => {
                let index = self.edit(document, "Draw an obstacle", |_, document| {
                    append(
                        document,
                        floor.id,
                        "obstacles",
                        Geometry::Polygon(vec![corners]),
                    )
                })?;
                self.selection = vec![Item {
                    entry: floor.id,
                    piece: Some(Piece::Obstacle(index)),
                }];
                Ok(())
            }
            Tool::Seats => self.add_seats(document, &floor, &corners),
            Tool::People => self.add_people(document, &floor, outline, covered),
            Tool::Room => self.add_on(document, "room", &floor, outline),
            Tool::Place => self.add_on(document, "place", &floor, outline),
            _ => self.add_on(document, "hazard", &floor, outline),
        }
    }

    /// The floor that an area covers most of, and the square metres of that which can be walked.
    pub(super) fn floor_under(&self, area: &Polygon) -> Outcome<(Floor, f64)> {
        self.level()?;
        let covered = self.sketch.floors.iter().map(|level| {
            let mut part = combined(&level.walkable, OpType::Intersection, area);
            let gross = part.unsigned_area();
            for obstacle in level.obstacles.iter().filter(|it| it.intersects(area)) {
                part = combined(&part, OpType::Difference, obstacle);
            }
            (
                level,
                if self.tool == Tool::Obstacle {
                    gross
                } else {
                    part.unsigned_area()
                },
            )
        });
        let most = covered
            .rev()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|it| it.1 >= LEAST_AREA);
        let (level, metres) =
            most.ok_or("That is off the floor: draw it where people can walk.")?;
        Ok((level.floor.clone(), metres))
    }

    /// One that touches a floor in sight becomes a part of that.
    fn add_floor(&mut self, document: &mut Document, corners: Vec<DVec2>) -> Outcome {
        let area = ring(&corners);
        let Some(level) = self
            .sketch
            .floors
            .iter()
            .find(|it| it.walkable.intersects(&area))
        else {
            let (stem, elevation) = match &self.floor {
                Some(beside) => ("floor", beside.elevation),
                None => ("ground", 0.0),
            };
            let name = if self.floor.is_some() {
                document.free_name("floor", stem)
            } else {
                stem.to_owned()
            };
            let keys = write::floor(&name, elevation, &[vec![corners]], &[]);
            self.add(document, "floor", keys)?;
            self.set_floor(document, &name);
            return Ok(());
        };
        let (entry, whole) = (
            level.floor.id,
            combined(&level.walkable, OpType::Union, &area),
        );
        if whole.unsigned_area() < level.walkable.unsigned_area() + 0.01 {
            return Err("That is floor already. To take a part out, draw an obstacle; for another level, add a storey.".into());
        }
        let loose = self.sketch.loose_openings(document);
        self.edit(document, "Extend the floor", |_, document| {
            Ok(document.set_shapes(entry, "walkable", &Vec::from_iter(whole.iter().map(shape)))?)
        })?;
        self.selection = vec![entry.into()];
        self.tell_of_loose(document, &loose);
        Ok(())
    }

    fn add_seats(&mut self, document: &mut Document, floor: &Floor, corners: &[DVec2]) -> Outcome {
        let (block, _) = usual_seats(corners).ok_or(
            "No rows fit there: a row needs 0.9 m and a seat 0.5 m, and each side of an aisle is a block of its own.",
        )?;
        let degrees = rounded(block.facing.to_angle().to_degrees(), 0.1).rem_euclid(360.0);
        let facing = match degrees % 90.0 == 0.0 {
            true => COMPASS[degrees as usize / 90].into(),
            false => Value::from(rounded(degrees, 0.1)),
        };
        let keys = table([
            ("area", points(corners)),
            ("rows", (block.rows as i64).into()),
            ("per_row", (block.per_row as i64).into()),
            ("facing", facing),
        ]);
        let item = self.edit(document, "Draw seats", |_, document| {
            add_block(document, floor, keys.into())
        })?;
        self.selection = vec![item];
        Ok(())
    }

    pub(super) fn name_room(&mut self, document: &mut Document, at: DVec2) -> Outcome {
        let floor = self.standing_room(at)?;
        self.add_on(document, "room", &floor, table([("at", write::point(at))]))
    }
}

/// Adds a block of seats to a floor.
pub(in crate::tools) fn add_block(
    document: &mut Document,
    floor: &Floor,
    block: Value,
) -> Outcome<Item> {
    let count = document
        .get(floor.id, "seats")
        .and_then(Value::as_array)
        .map(Vec::len);
    match count {
        Some(count) => document.set(floor.id, Key::top("seats").index(count), block)?,
        None => document.set(floor.id, "seats", Value::Array(vec![block]))?,
    }
    Ok(Item {
        entry: floor.id,
        piece: Some(Piece::Seats(count.unwrap_or(0))),
    })
}

/// As many seats as fit an outline at the usual pitch, facing out of its first side.
pub(in crate::tools) fn usual_seats(corners: &[DVec2]) -> Option<(SeatBlock, Plan)> {
    let (area, front) = (ring(corners), Segment::new(corners[0], *corners.get(1)?));
    let facing = front.direction().perp() * if area.exterior().is_ccw() { -1.0 } else { 1.0 };
    let extent = |way: DVec2| {
        let along = || corners.iter().map(|&corner| way.dot(corner - corners[0]));
        along().fold(0.0, f64::max) - along().fold(0.0, f64::min) + 1e-6
    };
    let rows = (extent(facing) / SEAT_PITCH[0]) as usize;
    let mut block = SeatBlock {
        area,
        rows,
        per_row: 1,
        facing,
    };
    // With one seat to a row, the rows show their lengths.
    let lengths = seat_block(&block)?
        .floors
        .swap_remove(0)
        .obstacles
        .into_iter();
    let shortest = lengths
        .filter_map(|row| Segment::sides(&row).next())
        .map(Segment::length)
        .reduce(f64::min)?;
    block.per_row = ((shortest + 1e-6) / SEAT_PITCH[1]) as usize;
    seat_block(&block).map(|plan| (block, plan))
}
