//! One car.

use super::Passenger;
use crate::{events::LiftStop, setup::Setup};

/// What a car is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    /// It stands with its doors shut.
    Idle,
    /// From the floor of this index, since so many seconds from the start.
    Travelling {
        from: usize,
        since: f64,
    },
    Opening,
    Boarding,
    Alighting,
    Closing,
}

/// Times are seconds from the start.
pub(crate) struct Car {
    pub phase: Phase,
    /// When its phase next needs attention.
    pub until: f64,
    /// The floor that it is at, or bound for.
    pub floor: usize,
    pub in_service: bool,
    /// How many of its service's changes have been made.
    pub changes_made: usize,
    /// In the order in which they came in, and will go out.
    pub passengers: Vec<Passenger>,
    /// The places that are taken, or kept for the staff of a passenger.
    pub load: u32,
    /// Its last stop, or the one that it is bound for.
    pub stop: LiftStop,
    /// When its doors opened, or someone last stepped in or out.
    pub last_transfer: f64,
    /// The floor at which it last waited in vain, unless someone has stepped in or out since.
    pub waited_in_vain: Option<usize>,
}

impl Car {
    /// It starts where it unloads.
    pub fn new(setup: &Setup, lift: usize) -> Self {
        let (service, floor) = (&setup.lifts[lift], setup.plan.lifts[lift].discharge);
        Self {
            phase: Phase::Idle,
            until: setup.settings.alarm + service.start,
            floor,
            in_service: service.open,
            changes_made: 0,
            passengers: Vec::with_capacity(service.capacity as usize),
            load: 0,
            stop: LiftStop {
                lift,
                floor,
                ..LiftStop::default()
            },
            last_transfer: 0.0,
            waited_in_vain: None,
        }
    }

    /// Whether it is at a stop, from when its doors begin to open until they are shut.
    pub fn is_open(&self) -> bool {
        !matches!(self.phase, Phase::Idle | Phase::Travelling { .. })
    }

    /// Whether it will take people in at the floor that it is at or bound for.
    pub fn collects(&self) -> bool {
        self.in_service
            && match self.phase {
                Phase::Boarding => true,
                Phase::Travelling { .. } | Phase::Opening => self.passengers.is_empty(),
                _ => false,
            }
    }

    /// Whether an event puts it into service after so many seconds from the start.
    pub fn opens_after(&self, setup: &Setup, seconds: f64) -> bool {
        let mut changes = setup.lifts[self.stop.lift].changes.iter();
        changes.any(|&(time, open)| open && seconds < time && time < setup.settings.max_time)
    }

    /// The floor that all of its passengers are going to.
    pub fn bound_for(&self) -> Option<usize> {
        Some(self.passengers.first()?.to)
    }

    /// Sets off for a floor.
    pub fn travel(&mut self, setup: &Setup, to: usize) {
        let (from, since) = (std::mem::replace(&mut self.floor, to), self.until);
        let metres = (setup.plan.floors[to].elevation - setup.plan.floors[from].elevation).abs();
        self.phase = Phase::Travelling { from, since };
        self.until += setup.lifts[self.stop.lift].travel_time(metres);
        self.stop = LiftStop {
            lift: self.stop.lift,
            floor: to,
            arrived: self.until,
            ..LiftStop::default()
        };
    }

    /// Metres.
    pub fn height(&self, setup: &Setup, time: f64) -> f64 {
        let to = setup.plan.floors[self.floor].elevation;
        let Phase::Travelling { from, since } = self.phase else {
            return to;
        };
        let from = setup.plan.floors[from].elevation;
        let metres = setup.lifts[self.stop.lift].travelled((to - from).abs(), time - since);
        from + metres.copysign(to - from)
    }

    /// Of the floors that it stops at, the one that it is nearest to.
    pub fn nearest_floor(&self, setup: &Setup, time: f64) -> usize {
        let height = self.height(setup, time);
        let off = |floor: usize| (setup.plan.floors[floor].elevation - height).abs();
        let floors = setup.plan.lifts[self.stop.lift].floors.iter().copied();
        floors.fold(
            self.floor,
            |best, it| if off(it) < off(best) { it } else { best },
        )
    }
}
