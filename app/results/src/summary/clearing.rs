//! When floors and rooms are clear.

use crate::{
    record::listed_floors,
    stats::Estimates,
    tally::{ClearingTimes, Tally},
};
use outflow_building::Building;
use serde::{Deserialize, Serialize};

/// The clearing of a floor or a room.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClearingSummary {
    /// Its name.
    pub name: String,
    /// How many were there at the alarm, as a mean over runs.
    pub people: f64,
    /// Seconds from the alarm until the last person left it.
    pub clear: Estimates,
}

impl ClearingSummary {
    fn new(name: &str, times: &ClearingTimes) -> Self {
        Self {
            name: name.to_owned(),
            people: times.people.get().unwrap_or(0.0),
            clear: Estimates::of(&times.seconds()),
        }
    }

    pub(super) fn of_floors(building: &Building, tally: &Tally) -> Vec<Self> {
        let of = |floor: usize| {
            Some(Self::new(
                &building.surfaces()[floor].name,
                tally.floors.get(floor)?,
            ))
        };
        listed_floors(building).into_iter().filter_map(of).collect()
    }

    pub(super) fn of_rooms(building: &Building, tally: &Tally) -> Vec<Self> {
        let rooms = building.rooms().iter().zip(&tally.rooms);
        rooms
            .map(|(room, times)| Self::new(&room.name, times))
            .collect()
    }
}
