//! Holds the map to the checks that the simulator will make.

use crate::{
    geometry::{length, middle, snap},
    map::Map,
    notes::{NoteKind, Notes, distance, span},
};
use outflow_building::{Building, Item, SNAP};
use outflow_formats::{Error, Result};

/// The most exits, doors and stairs that are left out before the plan is given up.
const MOST_FAULTS: usize = 30;

/// Leaves out, with a warning, what the plan has and the simulator refuses. Exits from
/// `users_from` on are the user's own, and a fault in one is an error. Gives the building, if
/// the map makes one.
pub(crate) fn verify(
    map: &mut Map,
    mut users_from: usize,
    notes: &mut Notes,
) -> Result<Option<Building>> {
    let mut faults = 0;
    while !map.exits.is_empty() {
        let problem = match Building::new(map.plan()) {
            Ok(building) => {
                adopt_lines(&building, map, notes);
                return Ok(Some(building));
            }
            Err(problem) => problem,
        };
        faults += 1;
        let (floor, line) = match problem.item {
            _ if faults > MOST_FAULTS => return Err(Error::new(problem)),
            Item::Exit(exit) if exit < users_from => {
                users_from -= 1;
                let exit = map.exits.remove(exit);
                (exit.floor, exit.line)
            }
            Item::Door(door) => {
                let door = map.doors.remove(door);
                (door.floor, door.line)
            }
            Item::Stair(stair) => {
                let end = map.stairs.remove(stair).bottom;
                (end.floor, end.line)
            }
            _ => return Err(Error::new(problem)),
        };
        notes.turn_to(floor, map.floor_name(floor));
        notes.warn_at(middle(line), format!("left out of the map: {problem}"));
    }
    Ok(Building::new(map.plan()).ok())
}

/// Writes the exits and doors where the simulator fits them to the walls.
fn adopt_lines(building: &Building, map: &mut Map, notes: &mut Notes) {
    let (plan, mut moves) = (building.plan(), Vec::new());
    let fitted = plan.exits.iter().chain(&plan.doors);
    let told = if map.has_door_lines {
        usize::MAX
    } else {
        map.exits.len()
    };
    let own = map.exits.iter_mut().chain(&mut map.doors);
    for (number, (own, fitted)) in own.zip(fitted).enumerate() {
        let line = fitted.line.map(snap);
        if number < told && (0..2).any(|end| line[end].distance(own.line[end]) > SNAP) {
            let text = format!(
                "{} is moved to fit its walls: {} {}",
                own.name,
                distance(length(line)),
                span(line)
            );
            moves.push((own.floor, middle(line), text));
        }
        own.line = line;
    }
    for floor in 0..map.floors.len() {
        let here = moves.iter().filter(|own| own.0 == floor);
        notes.turn_to(floor, map.floor_name(floor));
        notes.mark_each(
            NoteKind::Trouble,
            "lines are moved",
            here.map(|own| (own.1, own.2.clone())),
        );
    }
}
