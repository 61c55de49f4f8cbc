//! When each part of the building hears the alarm.

use crate::{
    environment::Spot,
    setup::{AlarmPhase, Setup},
};
use outflow_building::{Building, Item, Problem, fits};

/// Seconds after the first alarm; infinite where people stay put. Empty without phases.
#[derive(Default)]
pub(crate) struct Phases {
    /// For each surface, outside the rooms that have their own.
    surfaces: Vec<f64>,
    rooms: Vec<Option<f64>>,
}

impl Phases {
    pub fn new(setup: &Setup, building: &Building) -> Result<Self, Problem> {
        let phases = &setup.alarms;
        if phases.is_empty() {
            return Ok(Self::default());
        }
        check_rooms(phases, building)?;
        let rooms = (building.rooms().iter()).map(|room| time_of(phases, "rooms", &room.name));
        let rooms = rooms.collect::<Result<Vec<_>, _>>()?;
        // Stairs and landings hear the first.
        let first = (phases.iter().filter_map(|phase| phase.time)).fold(f64::INFINITY, f64::min);
        let mut surfaces = vec![first; building.surfaces().len()];
        let storeys = building.storeys();
        for (floor, drawn) in setup.plan.floors.iter().enumerate() {
            if setup.plan.stairwell_of(Item::Floor(floor)).is_some() {
                continue;
            } else if let Some(time) = time_of(phases, "floors", &drawn.name)? {
                surfaces[floor] = time;
            } else if storeys.iter().any(|storey| storey.floors.contains(&floor)) {
                surfaces[floor] = between_rooms(building, floor, &rooms)?;
            }
        }
        Ok(Self { surfaces, rooms })
    }

    pub fn is_empty(&self) -> bool {
        self.surfaces.is_empty()
    }

    pub fn at(&self, building: &Building, spot: Spot) -> f64 {
        let room = building.room_at(spot.sheet as usize, spot.at);
        (room.and_then(|room| self.rooms[room])).unwrap_or(self.surfaces[spot.sheet as usize])
    }
}

fn check_rooms(phases: &[AlarmPhase], building: &Building) -> Result<(), Problem> {
    for (index, phase) in phases.iter().enumerate() {
        let is_unknown = |name: &String| !building.rooms().iter().any(|it| fits(name, &it.name));
        if let Some(at) = phase.rooms.iter().position(is_unknown) {
            let message = format!(
                "an alarm sounds in `{}`, but no room has such a name; there are {}",
                phase.rooms[at],
                super::site::listed(building.rooms().iter())
            );
            return Err(Problem::new(Item::Alarm(index), "rooms", message).at(at));
        }
    }
    Ok(())
}

/// The time of the phase that has a name among its "floors" or its "rooms". The name itself comes
/// before a pattern, and a longer pattern before a shorter.
fn time_of(phases: &[AlarmPhase], field: &'static str, name: &str) -> Result<Option<f64>, Problem> {
    let mut found = Vec::new();
    for (index, phase) in phases.iter().enumerate() {
        let patterns = match field {
            "rooms" => &phase.rooms,
            _ => &phase.floors,
        };
        let fitting = (patterns.iter().enumerate()).filter(|(_, pattern)| fits(pattern, name));
        found.extend(fitting.map(|(at, pattern)| {
            let letters = pattern.chars().filter(|&letter| letter != '*').count();
            ((pattern == name, letters), index, at)
        }));
    }
    let closest = found.iter().map(|it| it.0).max();
    found.retain(|it| Some(it.0) == closest);
    let Some(&(_, first, _)) = found.first() else {
        return Ok(None);
    };
    match found
        .iter()
        .find(|it| phases[it.1].time != phases[first].time)
    {
        Some(&(_, other, at)) => {
            let message = format!(
                "`{name}` is in two phases of the alarm, numbers {} and {}: leave it out of one",
                first + 1,
                other + 1
            );
            Err(Problem::new(Item::Alarm(other), field, message).at(at))
        }
        None => Ok(Some(phases[first].time.unwrap_or(f64::INFINITY))),
    }
}

/// For a floor that has no phase, all of whose rooms must: its nooks hear the last of those.
fn between_rooms(building: &Building, floor: usize, times: &[Option<f64>]) -> Result<f64, Problem> {
    let own = (building.rooms().iter().zip(times)).filter(|(room, _)| room.floor == floor);
    let name = &building.surfaces()[floor].name;
    let missing = match own.clone().find(|(_, time)| time.is_none()) {
        _ if own.clone().all(|(_, time)| time.is_none()) => format!("floor `{name}`"),
        Some((room, _)) => format!("room `{}` of floor `{name}`", room.name),
        None => {
            let finite = own.filter_map(|(_, time)| time.filter(|time| time.is_finite()));
            return Ok(finite.reduce(f64::max).unwrap_or(f64::INFINITY));
        }
    };
    let message = format!(
        "{missing} is in no phase of the alarm: add it to an `[[alarm]]`, with `time = false` if its people stay put"
    );
    Err(Problem::new(Item::Floor(floor), "name", message))
}
