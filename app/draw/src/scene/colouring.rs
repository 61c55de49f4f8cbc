//! What people's colours mean.

use super::Scene;
use crate::{canvas::Colour, record::Dot, theme};
use outflow_engine::{Appearance, Population};

/// Metres a second between the bands, from the fastest.
const SPEEDS: [f32; 4] = [1.1, 0.8, 0.5, 0.25];
/// People a square metre between the bands.
pub(super) const DENSITIES: [f32; 4] = [0.5, 1.0, 2.0, 3.0];

/// What people are coloured by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colouring {
    /// How fast they move in plan.
    #[default]
    Speed,
    /// How crowded it is ahead of them.
    Density,
    /// Their population.
    Population,
    /// The group that they walk with.
    Group,
    /// The exit that they are making for.
    Exit,
    /// The strategy that fired.
    Behaviour,
}

pub(super) enum Legend {
    /// A scale from left to right, with the numbers between its bands.
    Bands([Colour; 5], [f32; 4]),
    Names(Vec<(Colour, String)>),
}

pub(super) fn category(index: usize) -> Colour {
    theme::CATEGORIES[index % theme::CATEGORIES.len()]
}

impl Colouring {
    /// Every colouring.
    pub const ALL: [Self; 6] = [
        Self::Speed,
        Self::Density,
        Self::Population,
        Self::Group,
        Self::Exit,
        Self::Behaviour,
    ];

    /// By population where the scenario gives colours, and otherwise by speed.
    pub fn usual(appearances: &[Appearance]) -> Self {
        match appearances.iter().all(|it| it.colours.is_empty()) {
            true => Self::Speed,
            false => Self::Population,
        }
    }

    /// Its name on the command line and on screen.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// Whether a result folder holds what it shows.
    pub(super) fn is_recorded(self) -> bool {
        !matches!(self, Self::Density | Self::Behaviour)
    }

    /// Its name, the legend's heading, and what grey stands for.
    pub(super) fn words(self) -> [&'static str; 3] {
        match self {
            Self::Speed => ["speed", "Speed, m/s", "waiting"],
            Self::Density => ["density", "People per m² ahead", "waiting"],
            Self::Population => ["population", "Population", ""],
            Self::Group => ["group", "A colour for each group", "alone"],
            Self::Exit => ["exit", "Making for", "no exit yet"],
            Self::Behaviour => ["behaviour", "Behaviour", "none yet"],
        }
    }

    #[inline]
    pub(super) fn colour(self, dot: &Dot) -> Colour {
        let index = match self {
            Self::Speed | Self::Density if dot.is_waiting => None,
            Self::Density if dot.density.is_nan() => None,
            Self::Speed => {
                let speed = dot.velocity.length();
                return theme::SCALE[SPEEDS.partition_point(|&edge| speed < edge)];
            }
            Self::Density => {
                return theme::SCALE[DENSITIES.partition_point(|&edge| dot.density >= edge)];
            }
            Self::Population => return dot.colour.unwrap_or(category(dot.population as usize)),
            Self::Group => dot.group.map(|group| group as usize),
            Self::Exit => dot.exit.map(usize::from),
            Self::Behaviour => dot.behaviour.map(usize::from),
        };
        index.map_or(theme::IDLE, category)
    }

    pub(super) fn legend(self, scene: &Scene) -> Legend {
        let setup = scene.run.model.setup();
        let names: Vec<&String> = match self {
            Self::Speed => {
                let (mut colours, mut edges) = (theme::SCALE, SPEEDS);
                colours.reverse();
                edges.reverse();
                return Legend::Bands(colours, edges);
            }
            Self::Density => return Legend::Bands(theme::SCALE, DENSITIES),
            Self::Population => {
                let entry = |(index, it): (usize, &Population)| match scene.run.appearances[index]
                    .colours[..]
                {
                    [[red, green, blue], ..] => (Colour([red, green, blue, 255]), it.name.clone()),
                    [] => (category(index), it.name.clone()),
                };
                return Legend::Names(setup.populations.iter().enumerate().map(entry).collect());
            }
            Self::Group => Vec::new(),
            Self::Exit => setup.plan.exits.iter().map(|it| &it.name).collect(),
            Self::Behaviour => scene.frame.behaviours.iter().collect(),
        };
        let entry = |(index, name): (usize, &String)| (category(index), name.clone());
        Legend::Names(names.into_iter().enumerate().map(entry).collect())
    }
}
