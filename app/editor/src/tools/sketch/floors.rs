//! The floors of a sketch's plan, with their walls, obstacles and seats.

use super::{Piece, Role, Sketch, number};
use crate::{
    Document, Key,
    tools::geometry::{combined, ring},
};
use geo::{Intersects, MultiPolygon, OpType, Polygon};
use glam::DVec2;
use outflow_building::{self as building, Plan, SeatBlock, geometry::coord};
use toml::Value;

/// A block with more seats is shown by its outline alone.
const MOST_SEATS: f64 = 100_000.0;

pub(super) fn level_floor(walkable: MultiPolygon, elevation: f64) -> building::Floor {
    building::Floor {
        name: String::new(),
        elevation,
        walkable,
        obstacles: Vec::new(),
        walls: Vec::new(),
        speed_factor: 1.0,
    }
}

/// The rows and the seats of a block, as the only floor of a plan, if they fit.
pub(in crate::tools) fn seat_block(block: &SeatBlock) -> Option<Plan> {
    let mut plan = Plan::default();
    plan.floors.push(level_floor(MultiPolygon::empty(), 0.0));
    let seats = block.rows as f64 * block.per_row as f64;
    ((1.0..=MOST_SEATS).contains(&seats) && plan.add_seats(0, block).is_ok()).then_some(plan)
}

pub(super) fn floors(sketch: &Sketch, document: &Document) -> Plan {
    let mut plan = Plan::default();
    for level in &sketch.floors {
        plan.floors.push(building::Floor {
            obstacles: level.obstacles.clone(),
            ..level_floor(level.walkable.clone(), level.floor.elevation)
        });
    }
    for figure in &sketch.figures {
        let floor = &mut plan.floors[figure.floor];
        match figure.item.piece {
            Some(Piece::Wall(_)) => {
                let closing = figure.is_ring.then_some(figure.points[0]);
                (floor.walls).push(
                    figure
                        .points
                        .iter()
                        .copied()
                        .chain(closing)
                        .map(coord)
                        .collect(),
                );
            }
            Some(Piece::Seats(block)) if figure.points.len() > 2 => {
                let key = |field| Key::top("seats").index(block).field(field);
                let number = |field| number(document, figure.item.entry, key(field));
                let word = document
                    .get(figure.item.entry, key("facing"))
                    .and_then(Value::as_str);
                let quarters = super::COMPASS.iter().position(|&it| Some(it) == word);
                let degrees = quarters.map(|it| 90.0 * it as f64).or(number("facing"));
                let block = seat_block(&SeatBlock {
                    area: ring(&figure.points),
                    rows: number("rows").unwrap_or(0.0) as usize,
                    per_row: number("per_row").unwrap_or(0.0) as usize,
                    facing: DVec2::from_angle(degrees.unwrap_or(0.0).to_radians()),
                });
                if let Some(mut block) = block {
                    floor.obstacles.append(&mut block.floors[0].obstacles);
                    plan.seats.append(&mut block.seats);
                }
            }
            _ => {}
        }
    }
    plan
}

/// Leaves of the obstacles only their sides, as walls, which is far quicker than to cut them out
/// of the floor. One that holds a stair or a lift is cut out, or it would hide that.
pub(super) fn take_obstacles(plan: &mut Plan, sketch: &Sketch) -> Vec<Polygon> {
    let bodies = sketch.figures.iter().filter(|it| it.role == Role::Body);
    let bodies = Vec::from_iter(bodies.map(|it| coord(it.bounds.centre())));
    let mut solids = Vec::new();
    for floor in &mut plan.floors {
        for obstacle in std::mem::take(&mut floor.obstacles) {
            if bodies.iter().any(|body| obstacle.intersects(body)) {
                floor.walkable = combined(&floor.walkable, OpType::Difference, &obstacle);
            } else {
                floor.walls.push(obstacle.exterior().clone());
                floor.walls.extend_from_slice(obstacle.interiors());
                solids.push(obstacle);
            }
        }
    }
    solids
}
