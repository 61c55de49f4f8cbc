//! Roles that follow from what else the drawing has.

use crate::{
    drawing::{Form, Shape, Sheet, layer_table},
    error::{Error, Result},
    geometry::{bounds, signed_area},
    role::{Role, mentions},
};
use std::collections::BTreeSet;

pub(super) fn settle(sheet: &mut Sheet) -> Result<()> {
    let drawn = sheet
        .with(Role::Unknown)
        .filter(|shape| shape.points().nth(1).is_some());
    let unknown: BTreeSet<_> = drawn.map(|shape| shape.layer).collect();
    let (has_ground, has_walls) = (
        sheet.has(Role::Walkable) || sheet.has(Role::Outline),
        sheet.has(Role::Wall),
    );
    if !has_walls
        && (sheet.has(Role::Door) || !has_ground && !sheet.with(Role::Room).all(Shape::is_filled))
    {
        wall_in_rooms(sheet);
    }
    if sheet.has(Role::Walkable) && !has_walls {
        // JuPedSim's drawings keep further obstacles on layers of any name.
        for layer in Vec::from_iter(
            unknown
                .into_iter()
                .take(100)
                .filter(|&layer| holds_obstacles(sheet, layer)),
        ) {
            sheet.recast(layer, Role::Obstacle);
        }
    } else if !has_ground && !has_walls && !sheet.has(Role::Room) {
        let &[only] = &Vec::from_iter(unknown)[..] else {
            return Err(cannot_tell(sheet));
        };
        let is_floor = sheet.with(Role::Unknown).all(Shape::is_filled);
        sheet.recast(only, if is_floor { Role::Room } else { Role::Wall });
    }
    Ok(())
}

/// Rooms that have doors have walls too, though nobody drew them. A corridor has none.
fn wall_in_rooms(sheet: &mut Sheet) {
    let is_open = Vec::from_iter(
        sheet
            .layers
            .iter()
            .map(|layer| mentions(&layer.name, "corridor* hallway* area walkway")),
    );
    let walled = sheet.with(Role::Room).filter(|room| !is_open[room.layer]);
    let wall = |room: &Shape| {
        Vec::from_iter(
            room.segments()
                .into_iter()
                .map(|line| Shape::new(Role::Wall, room.layer, Form::Path(line.into()))),
        )
    };
    let mut walls: Vec<_> = walled.flat_map(wall).collect();
    sheet.shapes.append(&mut walls);
}

/// Whether a layer holds nothing but closed outlines that are small beside the floor.
fn holds_obstacles(sheet: &Sheet, layer: usize) -> bool {
    let [low, high] =
        bounds(sheet.with(Role::Walkable).flat_map(Shape::points)).unwrap_or_default();
    let small = |ring: &[_]| signed_area(ring).abs() < (high - low).element_product() / 10.0;
    let mut shapes = sheet
        .with(Role::Unknown)
        .filter(|shape| shape.layer == layer);
    shapes.all(|shape| matches!(&shape.form, Form::Path(path) if path.len() > 3 && path.first() == path.last() && small(path)))
}

fn cannot_tell(sheet: &Sheet) -> Error {
    if sheet.shapes.is_empty() {
        return Error::new("nothing is drawn in it");
    }
    Error::new(format!(
        "cannot tell which layers hold the building:\n\n{}\n\n\
         Name the walls with --walls LAYER,LAYER, or an outline of the floor with --walkable LAYER",
        layer_table(std::slice::from_ref(sheet))
    ))
}
