//! Where the landings and flights of a stairwell lie. Points are metres to the right of its
//! doorway and behind it, for a stair that turns right on the way up.

use super::{StairwellEntry, StairwellShape};
use crate::Shaft;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

type Point = [f64; 2];
type Line = [Point; 2];

/// Metres between two flights that lie side by side, and across a spiral's well at least.
const WELL: f64 = 0.2;
/// Metres of wall beside a door or an exit.
const JAMB: f64 = 0.1;
/// Metres that the landing behind a door is deep at least.
const SHALLOWEST_LANDING: f64 = 1.5;
/// The most steps in a flight of a dog-leg stair. A higher storey has more flights.
const MOST_STEPS: f64 = 18.0;
/// The radians that a spiral turns between two landings, apart from whole turns.
const SWEEP: f64 = 1.5 * PI;
/// The lines across a spiral in a quarter turn.
const LINES_A_QUARTER: f64 = 6.0;

pub(super) struct FlightLines {
    /// Its bottom and its top.
    pub ends: [Line; 2],
    pub through: Vec<Line>,
    /// Horizontal metres along its middle.
    pub run: f64,
    /// The sides, and the near and far edge, of the landing at its top, unless that is a floor's.
    pub landing: Option<[[f64; 2]; 2]>,
}

pub(super) struct Dimensions<'a> {
    entry: &'a StairwellEntry,
    /// The steps of each storey.
    steps: Vec<f64>,
    /// Half the width of the landings behind the doors, and their far edge.
    half: f64,
    back: f64,
    /// Of the middle of a spiral.
    radius: f64,
}

impl<'a> Dimensions<'a> {
    pub fn new(entry: &'a StairwellEntry, rises: &[f64]) -> Self {
        let width = entry.width;
        let steps = Vec::from_iter(rises.iter().map(|rise| (rise / entry.riser - 1e-6).ceil()));
        let fewest = steps.iter().copied().fold(f64::INFINITY, f64::min);
        let radius = (fewest * entry.going / SWEEP).max((width + WELL) / 2.0);
        let is_spiral = entry.shape == StairwellShape::Spiral;
        let (half, least_depth) = match is_spiral {
            true => ((radius + width / 2.0) / 2.0, radius + width / 2.0),
            false => (width + WELL / 2.0, width),
        };
        // No flight comes down to the lowest landing, which leaves room there for an exit.
        let by_exit = (entry.exit).filter(|&(level, _)| is_spiral || level > 0);
        let depth = (entry.landing.unwrap_or(SHALLOWEST_LANDING).max(least_depth))
            .max(by_exit.map_or(0.0, |(_, width)| width + 2.0 * JAMB));
        Self {
            half: half.max(entry.line[0].distance(entry.line[1]) / 2.0 + JAMB),
            back: Shaft::WALL + depth,
            entry,
            steps,
            radius,
        }
    }

    /// The sides, and the near and far edge, of all that it covers.
    pub fn extent(&self) -> [[f64; 2]; 2] {
        let flights = (0..self.steps.len()).flat_map(|storey| self.flights(storey));
        let of_flights = flights.flat_map(|flight| {
            let landing =
                (flight.landing).map(|[[left, right], [_, far]]| [[left, far], [right, far]]);
            flight.through.into_iter().chain(landing).flatten()
        });
        let points = (0..=self.steps.len()).flat_map(|level| self.landing(level));
        let widen = |[[left, right], [near, far]]: [[f64; 2]; 2], [u, v]: Point| {
            [[left.min(u), right.max(u)], [near, far.max(v)]]
        };
        (points.chain(of_flights)).fold([[0.0; 2], [Shaft::WALL; 2]], widen)
    }

    /// The corners of the landing behind a door, from the near right round to the near left.
    pub fn landing(&self, level: usize) -> Vec<Point> {
        let (half, back, inner) = (self.half, self.back, WELL / 2.0);
        let beside_exit = (self.entry.exit.filter(|exit| exit.0 == level))
            .map_or(0.0, |(_, width)| Shaft::WALL + width + 2.0 * JAMB);
        let mut corners = vec![[half, Shaft::WALL]];
        if self.entry.shape == StairwellShape::Straight && level > 0 {
            let head = back + self.steps[level - 1] * self.entry.going;
            let far = head + self.entry.width;
            corners.extend([[half, far], [-half, far], [-half, head]]);
            corners.extend([[inner, head], [inner, back]]);
        } else if beside_exit > back + 1e-6 {
            corners.extend([[half, beside_exit], [inner, beside_exit], [inner, back]]);
        } else {
            corners.push([half, back]);
        }
        corners.extend([[-half, back], [-half, Shaft::WALL]]);
        corners
    }

    /// An exit of this width, in the side wall that no flight is by.
    pub fn exit(&self, width: f64) -> Line {
        let side = match self.entry.shape {
            StairwellShape::Spiral => -self.half,
            _ => self.half,
        };
        [0.0, width].map(|along| [side, Shaft::WALL + JAMB + along])
    }

    /// The flights from one door up to the next.
    pub fn flights(&self, storey: usize) -> Vec<FlightLines> {
        let (steps, width) = (self.steps[storey], self.entry.width);
        let run = steps * self.entry.going;
        let across = |side: f64, v: f64| [WELL / 2.0, WELL / 2.0 + width].map(|u| [side * u, v]);
        let straight = |side, [from, to]: [f64; 2], landing| FlightLines {
            ends: [across(side, from), across(side, to)],
            through: Vec::new(),
            run: (to - from).abs(),
            landing,
        };
        match self.entry.shape {
            StairwellShape::Straight => vec![straight(-1.0, [self.back, self.back + run], None)],
            StairwellShape::Spiral => vec![self.spiral(run)],
            StairwellShape::DogLeg => {
                let pairs = (steps / (2.0 * MOST_STEPS)).ceil();
                let (back, far) = (self.back, self.back + run / (2.0 * pairs));
                let sides = [-1.0, 1.0].map(|side| side * (width + WELL / 2.0));
                let pair = |pair: usize| {
                    let near = (pair < pairs as usize).then_some([sides, [back - width, back]]);
                    [
                        straight(-1.0, [back, far], Some([sides, [far, far + width]])),
                        straight(1.0, [far, back], near),
                    ]
                };
                (1..=pairs as usize).flat_map(pair).collect()
            }
        }
    }

    /// It turns about the far right corner of the landings, from their far edge to their right.
    fn spiral(&self, run: f64) -> FlightLines {
        let turns = ((run / self.radius - SWEEP) / TAU).round().max(0.0);
        let count = ((SWEEP + turns * TAU) / FRAC_PI_2 * LINES_A_QUARTER).round() as u32;
        let line = |number: u32| {
            let (sine, cosine) = libm::sincos(PI - f64::from(number) * FRAC_PI_2 / LINES_A_QUARTER);
            let radii = [-0.5, 0.5].map(|side| self.radius + side * self.entry.width);
            radii.map(|radius| [self.half + radius * cosine, self.back + radius * sine])
        };
        FlightLines {
            ends: [line(0), line(count)],
            through: (1..count).map(line).collect(),
            run,
            landing: None,
        }
    }
}
