//! From the obstructions of an FDS case to floors and exits.
//!
//! A floor is where something bears at one height, there is room to stand, and a roof is overhead.
//! An exit is where that meets open ground or an open vent.

mod boxes;

use super::carve::carve;
use crate::{
    geometry::{bounds, length, middle},
    limits,
    map::Map,
    notes::{Notes, count, decimal, distance, span},
};
use boxes::{Boxes, Extent, SAME, is_thin};
use glam::DVec2;
use outflow_formats::{Error, Result, fds::Case};
use outflow_scenario::limits::{FLOORS, VERTICES};
use std::path::PathBuf;

/// Metres of an exit so wide that it is rather the open side of the meshes.
const WIDEST_EXIT: f64 = 6.0;

/// `path` is that of its `.smv` file.
pub(crate) fn interpret(case: &Case, path: PathBuf, notes: &mut Notes) -> Result<Map> {
    let (boxes, mut map) = (Boxes::new(case), Map::default());
    map.fire = Some(path);
    VERTICES.check(4 * boxes.solids.len())?;
    let corners = |[x, y, _]: &Extent| [0, 1].map(|end| DVec2::new(x[end], y[end]));
    limits::extent(
        bounds(boxes.meshes.iter().flat_map(corners))
            .into_iter()
            .flatten(),
    )?;
    let levels = boxes.levels();
    FLOORS.check(levels.len())?;
    let openings = Vec::from_iter(levels.iter().map(|level| boxes.openings(level)));
    let away = |&floor: &usize| {
        (
            openings[floor].is_empty(),
            (levels[floor].elevation.abs() * 1e3) as u64,
        )
    };
    let nowhere = || Error::new("its meshes and obstructions leave no floor with room to stand on");
    map.ground = (0..levels.len()).min_by_key(away).ok_or_else(nowhere)?;
    for (floor, level) in levels.iter().enumerate() {
        let name = match floor == map.ground {
            true => "ground".to_owned(),
            false => format!("level{}", floor as i64 - map.ground as i64),
        };
        map.add_floor(&name, level.elevation);
    }
    let mut all = case.meshes.iter().flat_map(|mesh| &mesh.obstructions);
    if all.any(|it| !it.changes.is_empty()) {
        notes.assume(
            "obstructions that appear or vanish during the fire, such as doors, are left out",
        );
    }
    if case.has_geometry {
        notes.warn("solids made with &GEOM are not read: add them as obstacles");
    }
    if levels.len() > 1 {
        let heights = Vec::from_iter(levels.iter().map(|it| decimal(it.elevation, 2).to_string()));
        notes.warn(format!(
            "there are {} (at z = {}), and FDS has no stairs as such: join them with [[stair]]",
            count(levels.len(), "floor"),
            heights.join(", ")
        ));
    }
    for (floor, (level, openings)) in levels.into_iter().zip(openings).enumerate() {
        notes.turn_to(floor, map.floor_name(floor));
        let walls = Vec::from_iter(
            boxes
                .in_the_way(level.elevation)
                .filter(|it| is_thin(it))
                .map(corners),
        );
        let walls = Vec::from_iter(walls.into_iter().filter(|&wall| length(wall) > SAME));
        map.floors[floor].area = level.indoors.tidied(0.0005);
        if !walls.is_empty() {
            carve(&mut map.floors[floor], &walls);
        }
        for line in openings {
            let described = format!("{} {}", distance(length(line)), span(line));
            if floor != map.ground {
                let name = map.add_spare_exit(floor, line);
                notes.assume(format!(
                    "{name}, {described}, is no exit unless its # is removed"
                ));
                continue;
            }
            let name = map.propose_exit(floor, line);
            if length(line) > WIDEST_EXIT {
                let text =
                    format!("{name}, {described}, is very wide: the floor may take in open ground");
                notes.warn_at(middle(line), text);
            } else {
                notes.assume(format!(
                    "{name} is where the floor is open to the outside: {described}"
                ));
            }
        }
    }
    Ok(map)
}
