//! The gates that a stairwell stands for when it is opened, closed or chosen.

use crate::{Plan, Stairwell};
use std::ops::Range;

/// The gates of a stairwell, by their indices among all gates.
#[derive(Clone, Debug)]
pub struct StairwellGates {
    /// Its doors, from the lowest.
    pub doors: Range<usize>,
    /// Its flights, from the lowest.
    pub flights: Range<usize>,
    exit: Option<usize>,
    /// The door by which those inside get out, if it has no exit.
    way_out: Option<usize>,
    starts_open: bool,
}

impl StairwellGates {
    /// For a stairwell of a plan that has all its exits and doors.
    pub fn new(plan: &Plan, stairwell: &Stairwell) -> Self {
        let shifted = |range: &Range<usize>, by| range.start + by..range.end + by;
        let doors = shifted(&stairwell.doors, plan.exits.len());
        let from_street = |&(_, &floor): &(usize, &usize)| {
            let has_exit = plan.exits.iter().any(|exit| exit.floor == floor);
            let centimetres = (plan.floors[floor].elevation.abs() * 100.0) as u64;
            (!has_exit, if has_exit { centimetres } else { 0 })
        };
        let way_out = (doors.clone().zip(&stairwell.entry.floors)).min_by_key(from_street);
        Self {
            flights: shifted(&stairwell.flights, plan.exits.len() + plan.doors.len()),
            exit: stairwell.exit,
            way_out: (way_out.filter(|_| stairwell.exit.is_none())).map(|door| door.0),
            starts_open: stairwell.entry.open,
            doors,
        }
    }

    /// Its doors, its flights and its exit.
    pub fn all(&self) -> impl Iterator<Item = usize> + use<> {
        (self.doors.clone().chain(self.flights.clone())).chain(self.exit)
    }

    /// The doors that are closed to keep people out, while those who are in it walk on.
    pub fn entrances(&self) -> impl Iterator<Item = usize> + use<> {
        let way_out = self.way_out;
        self.doors.clone().filter(move |&it| Some(it) != way_out)
    }

    /// Those that change when it is opened or closed during a run.
    pub fn changed(&self, opens: bool) -> Vec<usize> {
        match opens && !self.starts_open {
            true => self.all().collect(),
            false => self.entrances().collect(),
        }
    }
}
