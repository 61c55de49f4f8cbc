//! Roles that follow from what else the drawing has.

use crate::{
    drawing::{Drawing, Feature, layer_table},
    geometry::{Edges, bounds, length, signed_area},
    role::{Role, mentions},
};
use outflow_formats::{Error, Geometry, Result};
use std::collections::BTreeSet;

pub(super) fn settle(drawing: &mut Drawing) -> Result {
    let mut unknown = BTreeSet::new();
    for feature in drawing.with(Role::Unknown) {
        unknown.extend(feature.points().nth(1).map(|_| feature.layer));
    }
    let has_ground = drawing.has(Role::Walkable) || drawing.has(Role::Outline);
    let has_walls = drawing.has(Role::Wall);
    let are_lines = !has_ground && !drawing.with(Role::Room).all(Feature::is_filled);
    if !has_walls && are_lines
        || drawing.has(Role::Door) && (drawing.is_osm || !walls_bound_rooms(drawing))
    {
        wall_in_rooms(drawing);
    }
    if drawing.has(Role::Walkable) && !has_walls {
        // JuPedSim's drawings keep further obstacles on layers of any name.
        for layer in unknown.into_iter().take(100) {
            if holds_obstacles(drawing, layer) {
                drawing.recast(layer, Role::Obstacle);
            }
        }
    } else if !has_ground && !has_walls && !drawing.has(Role::Room) {
        let &[only] = &Vec::from_iter(unknown)[..] else {
            return Err(cannot_tell(drawing));
        };
        let is_floor = drawing.with(Role::Unknown).all(Feature::is_filled);
        drawing.recast(only, if is_floor { Role::Room } else { Role::Wall });
    }
    Ok(())
}

pub(super) fn take_in_furniture(drawing: &mut Drawing) {
    for layer in drawing
        .layers
        .iter_mut()
        .filter(|own| own.role == Role::Furniture)
    {
        (layer.role, layer.given) = (Role::Obstacle, true);
    }
    for feature in drawing
        .features
        .iter_mut()
        .filter(|own| own.role == Role::Furniture)
    {
        feature.role = Role::Obstacle;
    }
}

/// A layer of stairs that the user made one of exits stays one of stairs. Says whether there is one.
pub(super) fn recast_stair_exits(drawing: &mut Drawing) -> bool {
    let is_meant =
        drawing.by_layer(|own| own.role == Role::Exit && Role::guess(&own.name) == Role::Stair);
    for layer in (0..is_meant.len()).filter(|&layer| is_meant[layer]) {
        drawing.recast(layer, Role::Stair);
    }
    is_meant.contains(&true)
}

/// Whether the walls that are drawn run along most of the rooms' sides, and are not just a few more.
fn walls_bound_rooms(drawing: &Drawing) -> bool {
    let is_wall = |own: &&Feature| matches!(own.role, Role::Wall | Role::Window);
    let walls = Edges::new(
        drawing
            .features
            .iter()
            .filter(is_wall)
            .flat_map(Feature::segments),
    );
    let sides = drawing.with(Role::Room).flat_map(Feature::segments);
    let vote = |side| length(side) * if walls.cover(side, 0.3) { 3.0 } else { -1.0 };
    sides.map(vote).sum::<f64>() > 0.0
}

/// Rooms that have doors have walls too, though nobody drew them. A corridor has none.
fn wall_in_rooms(drawing: &mut Drawing) {
    let is_open = drawing.by_layer(|own| mentions(&own.name, "corridor* hallway* area walkway"));
    let mut walls = Vec::new();
    for room in drawing.with(Role::Room).filter(|room| !is_open[room.layer]) {
        let wall = |line: [_; 2]| Feature::new(Role::Wall, room.layer, Geometry::Line(line.into()));
        walls.extend(room.segments().into_iter().map(wall));
    }
    drawing.features.append(&mut walls);
}

/// Whether a layer holds nothing but closed outlines that are small beside the floor.
fn holds_obstacles(drawing: &Drawing, layer: usize) -> bool {
    let [low, high] =
        bounds(drawing.with(Role::Walkable).flat_map(Feature::points)).unwrap_or_default();
    let small = |ring: &[_]| signed_area(ring).abs() < (high - low).element_product() / 10.0;
    let mut features = drawing.with(Role::Unknown).filter(|own| own.layer == layer);
    features.all(|feature| matches!(&feature.geometry, Geometry::Line(path) if path.len() > 3 && path.first() == path.last() && small(path)))
}

fn cannot_tell(drawing: &Drawing) -> Error {
    if drawing.features.is_empty() {
        return Error::new("nothing is drawn in it");
    }
    Error::new(format!(
        "cannot tell which layers hold the building:\n\n{}\n\n\
         Name the walls with --walls LAYER,LAYER, or an outline of the floor with --walkable LAYER",
        layer_table(std::slice::from_ref(drawing))
    ))
}
