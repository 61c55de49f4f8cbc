//! Holds the map to the checks that the simulator will make.

use crate::{geometry::middle, map::Map, notes::Notes};
use outflow_building::{Building, Item};
use outflow_formats::{Error, Result};

/// The most exits, doors and stairs that are left out before the plan is given up.
const MOST_FAULTS: usize = 30;

/// Leaves out, with a warning, what the plan has and the simulator refuses. Exits from
/// `users_from` on are the user's own, and a fault in one is an error.
pub(crate) fn verify(map: &mut Map, mut users_from: usize, notes: &mut Notes) -> Result {
    let mut faults = 0;
    while !map.exits.is_empty() {
        let Err(problem) = Building::new(map.plan()) else {
            break;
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
    Ok(())
}
