//! A stair core that is one entry, and the doors, landings and flights that it stands for.

mod gates;
mod shapes;
#[cfg(test)]
mod tests;

pub use gates::StairwellGates;

use crate::{
    Building, Enclosure, Floor, GateId, GateKind, Item, Opening, Plan, Problem, Shaft, Shafts,
    Stair, StairEnd, StairKind,
};
use glam::DVec2;
use shapes::Dimensions;
use std::ops::Range;

/// Metres of height under which two floors are too close for a stairwell between them.
const LEAST_RISE: f64 = 1.0;

/// How the flights of a stairwell lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StairwellShape {
    /// Two flights side by side for each storey, with a half landing.
    #[default]
    DogLeg,
    /// One flight for each storey, with a corridor back along it.
    Straight,
    /// One flight for each storey round a well.
    Spiral,
}

/// A stairwell as it is described. Lengths are in metres.
#[derive(Clone, Debug)]
pub struct StairwellEntry {
    /// Its name, with which those of its parts start.
    pub name: String,
    /// The indices of the floors that it has a door on, from the lowest.
    pub floors: Vec<usize>,
    /// Its doorway, on the edge of each of them.
    pub line: [DVec2; 2],
    /// The clear width of its flights.
    pub width: f64,
    /// How they lie.
    pub shape: StairwellShape,
    /// Whether someone who climbs it turns left.
    pub turns_left: bool,
    /// The most that a step rises.
    pub riser: f64,
    /// The depth of a step.
    pub going: f64,
    /// The depth of the landing behind each door, if not the least that suits the flights.
    pub landing: Option<f64>,
    /// The place in `floors` of the landing that has a final exit, and that exit's width.
    pub exit: Option<(usize, f64)>,
    /// Whether it is open at the start.
    pub open: bool,
}

impl StairwellEntry {
    /// Metres of the usual step, for which stair speeds and flows are given.
    pub const RISER: f64 = 0.18;
    /// Its depth.
    pub const GOING: f64 = 0.28;

    /// The share of the usual speed and flow that its steps allow. SFPE's go with the root of
    /// going over riser; gentler steps get no credit.
    pub(crate) fn pace(&self) -> f64 {
        let gentleness = (self.going / self.riser) / (Self::GOING / Self::RISER);
        gentleness.sqrt().min(1.0)
    }
}

/// A stairwell whose parts are in the plan.
#[derive(Clone, Debug)]
pub struct Stairwell {
    /// What it was made from.
    pub entry: StairwellEntry,
    /// The indices of its doors, one for each of its floors.
    pub doors: Range<usize>,
    /// The indices of its flights among the stairs, from the lowest.
    pub flights: Range<usize>,
    /// The indices among the floors of the landings that have no door.
    pub landings: Range<usize>,
    /// The index of its final exit.
    pub exit: Option<usize>,
}

impl Stairwell {
    /// Whether an entry of the plan is a part of it.
    pub(crate) fn owns(&self, item: Item) -> bool {
        match item {
            Item::Floor(index) => self.landings.contains(&index),
            Item::Exit(index) => self.exit == Some(index),
            Item::Door(index) => self.doors.contains(&index),
            Item::Stair(index) => self.flights.contains(&index),
            _ => false,
        }
    }
}

impl Plan {
    /// Adds the parts of a stairwell after those that the plan has.
    pub fn add_stairwell(
        &mut self,
        entry: StairwellEntry,
        shafts: &mut Shafts,
    ) -> Result<(), Problem> {
        let (owner, what) = (
            Item::Stairwell(self.stairwells.len()),
            format!("stairwell `{}`", entry.name),
        );
        let problem = |field, cause| Problem::new(owner, field, format!("{what} {cause}"));
        let rises = (self.rises(&entry.floors)).map_err(|cause| problem("floors", cause))?;
        let shaft = shafts.behind(&entry.floors, entry.line);
        let shaft = shaft.map_err(|cause| problem("line", cause))?;
        let shaft = match entry.turns_left {
            true => shaft.mirrored(),
            false => shaft,
        };
        let dimensions = Dimensions::new(&entry, &rises);
        let heights = [0, rises.len()].map(|level| self.floors[entry.floors[level]].elevation);
        (shafts.take(what.clone(), &shaft, dimensions.extent(), heights))
            .map_err(|cause| problem("line", cause))?;

        let (doors, flights, landings) = (self.doors.len(), self.stairs.len(), self.floors.len());
        for (level, &floor) in entry.floors.iter().enumerate() {
            let name = format!("{} {}", entry.name, self.floors[floor].name);
            let doorway = shaft.doorways[level];
            // As it was drawn, since crossings have their direction from that.
            let line = match doorway.direction().dot(entry.line[1] - entry.line[0]) > 0.0 {
                true => [doorway.a, doorway.b],
                false => [doorway.b, doorway.a],
            };
            self.doors.push(opening(name, floor, line, entry.open));
            self.enclosures.push(Enclosure {
                floor,
                shape: shaft.entered(level, &dimensions.landing(level)),
                owner,
            });
        }
        let exit = entry.exit.map(|(level, width)| {
            let line = dimensions.exit(width).map(|[u, v]| shaft.at(u, v));
            let name = format!("{} exit", entry.name);
            (self.exits).push(opening(name, entry.floors[level], line, entry.open));
            self.exits.len() - 1
        });
        for storey in 0..rises.len() {
            self.add_storey(&entry, &shaft, &dimensions, storey, [flights, landings]);
        }
        self.stairwells.push(Stairwell {
            entry,
            doors: doors..self.doors.len(),
            flights: flights..self.stairs.len(),
            landings: landings..self.floors.len(),
            exit,
        });
        Ok(())
    }

    /// The metres from each floor up to the next. An error is the end of a sentence.
    fn rises(&self, floors: &[usize]) -> Result<Vec<f64>, String> {
        if floors.len() < 2 {
            return Err("leads nowhere: `floors` must name two floors or more".to_owned());
        }
        let rise = |pair: &[usize]| {
            let [below, above] = [pair[0], pair[1]].map(|floor| &self.floors[floor]);
            match above.elevation - below.elevation {
                rise if rise >= LEAST_RISE => Ok(rise),
                rise => Err(format!(
                    "joins floors `{}` and `{}`, which are {rise:.2} m apart in height: check their `elevation`, or join them with a `[[stair]]`",
                    below.name, above.name
                )),
            }
        };
        floors.windows(2).map(rise).collect()
    }

    /// The flights and landings between two doors. `first` are the indices of the stairwell's
    /// first flight and first landing, from which they are numbered.
    fn add_storey(
        &mut self,
        entry: &StairwellEntry,
        shaft: &Shaft,
        dimensions: &Dimensions,
        storey: usize,
        first: [usize; 2],
    ) {
        let (mut below, above) = (entry.floors[storey], entry.floors[storey + 1]);
        let [low, high] = [below, above].map(|floor| self.floors[floor].elevation);
        let flights = dimensions.flights(storey);
        let rise = (high - low) / flights.len() as f64;
        for (flight, climbed) in flights.into_iter().zip(1..) {
            let top = flight.landing.map_or(above, |[across, along]| {
                self.floors.push(Floor {
                    name: format!(
                        "{} landing {}",
                        entry.name,
                        self.floors.len() - first[1] + 1
                    ),
                    elevation: low + rise * f64::from(climbed),
                    walkable: shaft.rect(across, along).into(),
                    obstacles: Vec::new(),
                    walls: Vec::new(),
                    speed_factor: 1.0,
                });
                self.floors.len() - 1
            });
            let in_plan = |line: &[[f64; 2]; 2]| line.map(|[u, v]| shaft.at(u, v));
            let end = |floor, line| StairEnd {
                floor,
                line: in_plan(line),
            };
            self.stairs.push(Stair {
                name: format!("{} flight {}", entry.name, self.stairs.len() - first[0] + 1),
                kind: StairKind::Stair,
                bottom: end(below, &flight.ends[0]),
                top: end(top, &flight.ends[1]),
                through: flight.through.iter().map(in_plan).collect(),
                length: Some(libm::hypot(flight.run, rise)),
                open: entry.open,
                one_way: None,
                drive: None,
            });
            below = top;
        }
    }

    /// The index of the stairwell that a floor, an exit, a door or a stair is a part of.
    pub fn stairwell_of(&self, item: Item) -> Option<usize> {
        self.stairwells.iter().position(|well| well.owns(item))
    }

    /// The share of the usual speed and flow on the stair of this index.
    pub fn pace_on(&self, stair: usize) -> f64 {
        let stairwell = self.stairwell_of(Item::Stair(stair));
        stairwell.map_or(1.0, |index| self.stairwells[index].entry.pace())
    }

    /// Lays a problem with a part of a stairwell to its entry, which is all that the user wrote.
    pub(crate) fn blame(stairwells: &[Stairwell], problem: Problem) -> Problem {
        match stairwells.iter().position(|well| well.owns(problem.item)) {
            Some(index) => Problem::new(Item::Stairwell(index), "", problem.message),
            None => problem,
        }
    }
}

impl Building {
    /// The metres that are walked on where the flights of a stairwell are narrowest.
    pub fn width_of(&self, stairwell: &Stairwell) -> f64 {
        let flights = &self.gates()[self.gates().len() - self.plan().stairs.len()..];
        (flights[stairwell.flights.clone()].iter())
            .fold(f64::INFINITY, |least, it| it.width.min(least))
    }

    /// The index of the stairwell that a gate is a door, a flight or the exit of.
    pub fn stairwell_of(&self, gate: GateId) -> Option<usize> {
        let gate = self.gate(gate);
        self.plan().stairwell_of(match gate.kind {
            GateKind::Exit => Item::Exit(gate.index),
            GateKind::Door => Item::Door(gate.index),
            GateKind::Stair => Item::Stair(gate.index),
        })
    }
}

fn opening(name: String, floor: usize, line: [DVec2; 2], open: bool) -> Opening {
    Opening {
        name,
        floor,
        line,
        width: None,
        open,
        max_flow: None,
        max_people: None,
        one_way: None,
        queue_when_closed: false,
    }
}
