//! The names of exits, doors, stairs and stairwells, and the gates that each stands for.

use super::Resolver;
use crate::{
    key::{Fault, Key},
    names::Names,
};
use outflow_building::{Item, Plan};
use std::ops::Range;

/// The gates of a stairwell, by their indices among all gates.
pub(super) struct StairwellGates {
    doors: Range<usize>,
    flights: Range<usize>,
    exit: Option<usize>,
    /// The door by which those inside get out, if it has no exit.
    way_out: Option<usize>,
    starts_open: bool,
}

impl StairwellGates {
    fn all(&self) -> impl Iterator<Item = usize> + use<> {
        (self.doors.clone().chain(self.flights.clone())).chain(self.exit)
    }

    /// Closing it keeps people out, and lets those who are in it walk on.
    fn changed_by_event(&self, opens: bool) -> Vec<usize> {
        match opens && !self.starts_open {
            true => self.all().collect(),
            false => (self
                .doors
                .clone()
                .filter(|&door| Some(door) != self.way_out))
            .collect(),
        }
    }
}

impl<'a> Resolver<'a> {
    /// Names the gates of a finished plan in their order, and then its stairwells.
    pub(super) fn name_gates(&mut self, plan: &Plan) -> Result<(), Fault> {
        let add = |names: &mut Names<'a>, name: &str, kind, index, item: fn(usize) -> Item| {
            let (kind, index) = match plan.stairwell_of(item(index)) {
                Some(stairwell) => ("stairwell", stairwell),
                None => (kind, index),
            };
            names.add(name.to_owned().into(), kind, index)
        };
        // Floors and stairs name the trajectory files; exits, doors and stairs the crossings.
        let mut surfaces = Names::new("surface");
        for (index, floor) in plan.floors.iter().enumerate() {
            add(&mut surfaces, &floor.name, "floor", index, Item::Floor)?;
        }
        for (index, exit) in plan.exits.iter().enumerate() {
            add(&mut self.exits, &exit.name, "exit", index, Item::Exit)?;
            add(&mut self.gates, &exit.name, "exit", index, Item::Exit)?;
        }
        for (index, door) in plan.doors.iter().enumerate() {
            add(&mut self.gates, &door.name, "door", index, Item::Door)?;
        }
        for (index, stair) in plan.stairs.iter().enumerate() {
            add(&mut surfaces, &stair.name, "stair", index, Item::Stair)?;
            add(&mut self.gates, &stair.name, "stair", index, Item::Stair)?;
        }
        let shifted = |range: &Range<usize>, by| range.start + by..range.end + by;
        for (index, well) in plan.stairwells.iter().enumerate() {
            (self.gates).add(well.entry.name.clone().into(), "stairwell", index)?;
            let doors = shifted(&well.doors, plan.exits.len());
            let from_street = |&(_, &floor): &(usize, &usize)| {
                let has_exit = plan.exits.iter().any(|exit| exit.floor == floor);
                let centimetres = (plan.floors[floor].elevation.abs() * 100.0) as u64;
                (!has_exit, if has_exit { centimetres } else { 0 })
            };
            let way_out = doors
                .clone()
                .zip(&well.entry.floors)
                .min_by_key(from_street);
            self.stairwells.push(StairwellGates {
                flights: shifted(&well.flights, plan.exits.len() + plan.doors.len()),
                exit: well.exit,
                way_out: way_out.filter(|_| well.exit.is_none()).map(|door| door.0),
                starts_open: well.entry.open,
                doors,
            });
        }
        Ok(())
    }

    /// The stairwells that a name with `*` means, and the gates that it means outside those.
    fn gates_matching(
        &self,
        pattern: &str,
        at: &Key,
    ) -> Result<(Vec<&StairwellGates>, Vec<usize>), Fault> {
        let (mut gates, first) = (
            self.gates_or_lifts(pattern, at)?,
            self.gates.len() - self.stairwells.len(),
        );
        let wells = gates.split_off(gates.partition_point(|&gate| gate < first));
        let wells = Vec::from_iter(wells.iter().map(|well| &self.stairwells[well - first]));
        gates.retain(|&gate| !wells.iter().any(|well| well.all().any(|own| own == gate)));
        Ok((wells, gates))
    }

    /// The gates that an event opens or closes.
    pub(super) fn changed_gates(
        &self,
        pattern: &str,
        opens: bool,
        at: &Key,
    ) -> Result<Vec<usize>, Fault> {
        let (wells, mut gates) = self.gates_matching(pattern, at)?;
        gates.extend(wells.iter().flat_map(|well| well.changed_by_event(opens)));
        Ok(gates)
    }

    /// The gates of `via`, or else of `avoid`, which keeps people off a stairwell's landings too.
    pub(super) fn doors_and_stairs(
        &self,
        patterns: &[String],
        at: &Key,
    ) -> Result<Vec<usize>, Fault> {
        let mut gates = Vec::new();
        for (index, pattern) in patterns.iter().enumerate() {
            let (wells, mut found) = self.gates_matching(pattern, &at.index(index))?;
            found.retain(|&gate| gate >= self.exits.len());
            for well in wells {
                found.extend(well.flights.clone());
                found.extend(well.doors.clone().filter(|_| at.label() == "avoid"));
            }
            if found.is_empty() && self.lifts_matching(pattern).is_empty() {
                let message = format!(
                    "`{pattern}` is an exit, not a door or a stair; choose exits with `exits`"
                );
                return Err(at.index(index).fault(message));
            }
            gates.extend(found);
        }
        Ok(gates)
    }
}
