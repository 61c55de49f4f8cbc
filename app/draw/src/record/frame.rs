//! One moment of a run.

use super::{SmokeStrip, Spot};
use crate::{canvas::Colour, theme};
use glam::Vec2;
use outflow_engine::{CarState, Footprint};
use std::sync::Arc;

/// Everything that moves or changes, after one step.
#[derive(Default)]
pub struct Frame {
    /// How many steps have been taken.
    pub tick: u32,
    /// Seconds from the start.
    pub time: f64,
    /// Everyone who is inside, by rising id.
    pub people: Vec<Dot>,
    /// Those of them who are more than a plain disc, by rising id.
    pub figures: Vec<Figure>,
    /// How many the run has, those who are yet to come in included.
    pub total: usize,
    /// How many have left.
    pub out: usize,
    /// Whether each gate is open.
    pub open: Vec<bool>,
    /// Each lift's car; none in a recording.
    pub cars: Vec<CarState>,
    /// How many have passed each gate.
    pub passed: Vec<u32>,
    /// The names of the behaviours seen so far.
    pub behaviours: Arc<Vec<String>>,
    /// Where there is smoke.
    pub smoke: Arc<Vec<SmokeStrip>>,
    /// Whether the run has ended.
    pub is_over: bool,
    /// At the end, how many did not get where they had to.
    pub remaining: usize,
    /// At the end, how many wait in a refuge.
    pub in_refuge: usize,
    /// At the end, seconds from the alarm until the last person was through, if all are.
    pub egress_time: Option<f64>,
}

impl Frame {
    /// A person, if they are inside.
    pub fn person(&self, id: u32) -> Option<&Dot> {
        let index = self.people.binary_search_by_key(&id, |dot| dot.id);
        Some(&self.people[index.ok()?])
    }

    /// How the run ended, if it has.
    pub fn ending(&self) -> Option<String> {
        self.is_over.then(|| match self.egress_time {
            Some(time) if self.people.is_empty() => format!("All out in {time:.1} s"),
            Some(_) if self.in_refuge == self.total => format!("All {} in a refuge", self.total),
            Some(time) if self.in_refuge > 0 => {
                format!("Finished in {time:.1} s, {} in a refuge", self.in_refuge)
            }
            Some(time) => format!("Finished in {time:.1} s"),
            None => format!("Ended with {} inside", self.remaining + self.in_refuge),
        })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.figures.capacity() * size_of::<Figure>()
            + size_of_val(&self.smoke[..])
            + size_of_val(&self.cars[..])
            + self.people.capacity() * size_of::<Dot>()
            + self.open.len() * 5
    }
}

/// One person in a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dot {
    /// From 1.
    pub id: u32,
    /// The floor or the flight.
    pub surface: u32,
    /// In the drawing's metres.
    pub at: Vec2,
    /// Metres, at their feet.
    pub elevation: f32,
    /// Whether they are in a lift's car. Their surface is then the floor that it is nearest to.
    pub is_in_lift: bool,
    /// Metres a second in plan.
    pub velocity: Vec2,
    /// Metres.
    pub radius: f32,
    /// People a square metre ahead of them; not a number in a recording.
    pub density: f32,
    /// The population's index.
    pub population: u32,
    /// The colour that the scenario gives them.
    pub colour: Option<Colour>,
    /// Their group's number.
    pub group: Option<u32>,
    /// The exit that they are making for.
    pub exit: Option<u16>,
    /// An index into [`Frame::behaviours`].
    pub behaviour: Option<u8>,
    /// Whether they stand of their own accord.
    pub is_waiting: bool,
    /// Why they should stand out.
    pub trouble: Option<Trouble>,
}

impl Dot {
    pub(crate) fn spot(&self) -> Spot {
        (self.surface as usize, self.at.extend(self.elevation))
    }
}

/// What is drawn of a wheelchair, a bed, a robot, a patient or their staff beyond its [`Dot`].
pub struct Figure {
    pub(crate) id: u32,
    pub(crate) footprint: Option<Footprint>,
    pub(crate) goal: Option<Spot>,
    /// Whether they are a patient in a device.
    pub(crate) is_in_device: bool,
    /// The id of the patient whom they are preparing or moving.
    pub(crate) patient: Option<u32>,
}

/// What keeps someone from leaving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// They have no way out.
    CutOff,
    /// The run was given up because they made no progress.
    Stuck,
    /// They want to walk, and have not moved for a minute.
    Stalled,
    /// Gases or heat have overcome them.
    Fallen,
}

impl Trouble {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::CutOff, Self::Stuck, Self::Stalled, Self::Fallen];

    /// That of the ring round them.
    pub(crate) fn colour(self) -> Colour {
        match self {
            Self::CutOff => theme::ALERT,
            Self::Fallen => theme::CLOSED,
            Self::Stuck | Self::Stalled => theme::INK,
        }
    }

    /// What the legend calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::CutOff => "cut off",
            Self::Stuck => "stuck",
            Self::Fallen => "fallen",
            Self::Stalled => "held for over 60 s",
        }
    }
}
