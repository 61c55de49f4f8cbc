//! The names of exits, doors, stairs and stairwells, and the gates that each stands for.

use super::Resolver;
use crate::{
    key::{Fault, Key},
    names::Names,
};
use outflow_building::{Item, Plan, StairwellGates};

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
        for (index, well) in plan.stairwells.iter().enumerate() {
            (self.gates).add(well.entry.name.clone().into(), "stairwell", index)?;
            self.stairwells.push(StairwellGates::new(plan, well));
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
        gates.extend(wells.iter().flat_map(|well| well.changed(opens)));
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
                found.extend(
                    well.doors
                        .clone()
                        .filter(|_| at.label_in_entry() == "avoid"),
                );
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
