//! What the user can say about a plan.

use crate::{occupancy::Code, role::Role};
use outflow_formats::{Error, Result};
use outflow_scenario::limits::PEOPLE;
use std::str::FromStr;

/// Overrules what the import would guess.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The unit of the plan's coordinates.
    pub unit: Option<Unit>,
    /// Names of layers, blocks or feature types, in any case and with `*` for any letters.
    pub roles: Vec<(Role, String)>,
    /// Exits on the ground floor as `[x1, y1, x2, y2]`, in the map's metres.
    pub exits: Vec<[f64; 4]>,
    /// The widest gap in the outer wall that is an opening and not open ground, in metres.
    pub widest_opening: f64,
    /// Metres from floor to floor, where the plan does not say.
    pub storey_height: f64,
    /// Makes a scenario with so many people instead of a map.
    pub people: Option<usize>,
    /// Makes a scenario with as many people as a code puts in each room.
    pub load: Option<Code>,
    /// Whether furniture is in people's way.
    pub furniture: bool,
    /// Whether the stairs of a drawing's lowest floor are its exits.
    pub stair_exits: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            unit: None,
            roles: Vec::new(),
            exits: Vec::new(),
            widest_opening: 4.0,
            storey_height: 3.0,
            people: None,
            load: None,
            furniture: false,
            stair_exits: false,
        }
    }
}

impl Options {
    /// Whether the import is a scenario, and not only a map.
    pub fn has_people(&self) -> bool {
        self.people.is_some() || self.load.is_some()
    }

    pub(crate) fn adds_obstacles(&self) -> bool {
        self.furniture || self.roles.iter().any(|own| own.0 == Role::Obstacle)
    }

    pub(crate) fn check(&self) -> Result {
        PEOPLE.check(self.people.unwrap_or(0))?;
        let is_line = |&[x1, y1, x2, y2]: &[f64; 4]| {
            (0.1..1000.0).contains(&libm::hypot(x2 - x1, y2 - y1)) && x1.abs().max(y1.abs()) < 1e9
        };
        let cause = match self.people {
            Some(0) => "--people must be at least 1",
            Some(_) if self.load.is_some() => "give --people or --load, and not both",
            _ if !(0.1..=100.0).contains(&self.widest_opening) => {
                "--widest-opening must be from 0.1 to 100 m"
            }
            _ if !(0.5..=50.0).contains(&self.storey_height) => {
                "--storey-height must be from 0.5 to 50 m"
            }
            _ if !self.exits.iter().all(is_line) => "an --exit must be from 0.1 to 1000 m long",
            _ => return Ok(()),
        };
        Err(Error::new(cause))
    }
}

/// A unit of coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Unit {
    /// A length, in metres.
    Length(f64),
    /// Degrees of longitude and latitude.
    Degrees,
}

/// The metres in each unit, its name, and its other spellings with the symbol first.
const LENGTHS: [(f64, &str, &str); 6] = [
    (1.0, "metres", "m metre meter meters"),
    (0.001, "millimetres", "mm millimetre millimeter millimeters"),
    (0.01, "centimetres", "cm centimetre centimeter centimeters"),
    (0.0254, "inches", "in inch"),
    (0.3048, "feet", "ft foot"),
    (1200.0 / 3937.0, "US survey feet", "us-ft"),
];

/// What a unit of so many metres is called.
pub(crate) fn unit_name(metres: f64) -> String {
    match LENGTHS.iter().find(|unit| unit.0 == metres) {
        Some((1.0, ..)) => "metres".to_owned(),
        Some((_, name, others)) => format!("{name} ({})", others.split(' ').next().unwrap_or(name)),
        None => format!("units of {metres} m"),
    }
}

impl FromStr for Unit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_lowercase();
        if matches!(&*text, "deg" | "degrees") {
            return Ok(Self::Degrees);
        }
        let named = LENGTHS.iter().find(|(_, name, others)| {
            *name == text || others.split(' ').any(|other| other == text)
        });
        let metres = named.map(|unit| unit.0).or_else(|| text.parse().ok());
        let metres = metres.filter(|metres| (1e-9..1e6).contains(metres));
        metres
            .map(Self::Length)
            .ok_or("give m, cm, mm, in, ft, us-ft, deg, or the metres in one unit")
    }
}
