//! Lifts. A car stands behind a wall of each floor that it serves, and is no part of any sheet.

use crate::{
    Plan, SNAP,
    geometry::{Segment, coord},
    openings::overlap,
};
use geo::Polygon;
use glam::DVec2;

/// Metres by which a car's floor is kept from the lobby's, but for the doorway.
const SILL: f64 = 0.02;

/// One car and its shaft.
#[derive(Clone, Debug)]
pub struct Lift {
    /// Its name in results and messages.
    pub name: String,
    /// The indices of the floors that it stops at, from the lowest.
    pub floors: Vec<usize>,
    /// The one of them at which it unloads.
    pub discharge: usize,
    /// Its doorway, with the lobby on the left.
    pub line: [DVec2; 2],
    /// The car's width and depth in metres.
    pub size: [f64; 2],
}

impl Lift {
    /// The point so many metres along the doorway from its middle, and out into the lobby.
    pub fn at(&self, along: f64, out: f64) -> DVec2 {
        let line = Segment::from(self.line);
        line.at(0.5) + line.direction().rotate(DVec2::new(along, out))
    }

    /// The floor of its car, and the way in from a little before the doorway.
    pub fn outline(&self) -> Polygon {
        let [post, side] = [self.line[0].distance(self.line[1]), self.size[0]].map(|it| it / 2.0);
        let half = [
            (post, SNAP),
            (post, -SILL),
            (side, -SILL),
            (side, -self.size[1]),
        ];
        let corners = (half.iter().map(|&(along, out)| self.at(-along, out)))
            .chain(half.iter().rev().map(|&(along, out)| self.at(along, out)));
        Polygon::new(corners.map(coord).collect(), Vec::new())
    }

    /// The floors at which it takes people in.
    pub fn landings(&self) -> impl Iterator<Item = usize> {
        (self.floors.iter().copied()).filter(|&floor| floor != self.discharge)
    }
}

impl Plan {
    /// Says what else opens in a lift's doorway, as the end of a sentence about the lift.
    pub fn check_doorway(&self, lift: &Lift) -> Result<(), String> {
        let exits = (self.exits.iter()).map(|it| ("exit", &it.name, it.floor, it.line));
        let doors = (self.doors.iter()).map(|it| ("door", &it.name, it.floor, it.line));
        let stairs = (self.stairs.iter())
            .flat_map(|it| [it.bottom, it.top].map(|end| ("stair", &it.name, end.floor, end.line)));
        let lifts = (self.lifts.iter()).flat_map(|it| {
            it.floors
                .iter()
                .map(move |&floor| ("lift", &it.name, floor, it.line))
        });
        let own = Segment::from(lift.line);
        let is_in_it = |line: [DVec2; 2]| {
            line.iter().all(|&end| own.offset(end).abs() <= SNAP)
                && overlap(own, line.into()) > SNAP
        };
        let mut others = exits.chain(doors).chain(stairs).chain(lifts);
        match others.find(|&(.., floor, line)| lift.floors.contains(&floor) && is_in_it(line)) {
            Some((kind, name, floor, _)) => Err(format!(
                "has its `line` on that of {kind} `{name}`, on floor `{}`",
                self.floors[floor].name
            )),
            None => Ok(()),
        }
    }
}
