//! The state of the lifts in one run: their cars, and who waits for them.

mod car;
mod passenger;

pub(crate) use car::{Car, Phase};
pub(crate) use passenger::Passenger;

use crate::{events::LiftStop, setup::Setup};
use outflow_building::Lift;

/// The ride that takes one of the staff to a patient: the indices of two floors.
#[derive(Clone, Copy)]
pub(crate) struct Ride {
    pub from: usize,
    pub to: usize,
}

/// Someone whose path leads to a lift.
#[derive(Clone, Copy)]
pub(crate) struct Waiter {
    pub index: usize,
    /// The lift whose doorway they make for.
    pub lift: usize,
    /// None for those who escape, whom a car takes to where it unloads.
    pub ride: Option<Ride>,
    /// Once they are in a lobby: its floor, and the seconds from the start at which they came.
    pub lobby: Option<(usize, f64)>,
    /// The car that has a place for them.
    pub car: Option<usize>,
}

impl Waiter {
    /// The floor to which a lift would take them.
    pub fn bound_for(&self, shaft: &Lift) -> usize {
        self.ride.map_or(shaft.discharge, |ride| ride.to)
    }

    /// Whether they would get into a lift at a floor.
    pub fn boards_at(&self, shaft: &Lift, floor: usize) -> bool {
        let to = self.bound_for(shaft);
        self.ride.map_or(floor != to, |ride| floor == ride.from)
            && shaft.floors.contains(&floor)
            && shaft.floors.contains(&to)
    }
}

pub(crate) struct Lifts {
    pub cars: Vec<Car>,
    /// In the order of their ids.
    pub waiters: Vec<Waiter>,
    /// The stops that have ended in this step.
    pub stops: Vec<LiftStop>,
    /// By index of id, the lift that each last rode; empty where there are no lifts.
    pub ridden: Vec<Option<u16>>,
}

impl Lifts {
    pub fn new(setup: &Setup, people: usize) -> Self {
        let cars = Vec::from_iter((0..setup.lifts.len()).map(|lift| Car::new(setup, lift)));
        let riders = if cars.is_empty() { 0 } else { people };
        Self {
            waiters: Vec::with_capacity(riders),
            stops: Vec::with_capacity(2 * cars.len()),
            ridden: vec![None; riders],
            cars,
        }
    }

    fn find(&self, index: usize) -> Result<usize, usize> {
        self.waiters.binary_search_by_key(&index, |it| it.index)
    }

    pub fn waiter(&self, index: usize) -> Option<&Waiter> {
        Some(&self.waiters[self.find(index).ok()?])
    }

    /// Notes that someone's path leads to a lift. Whoever changes lifts keeps the time that they have
    /// waited, but no place in another car.
    pub fn expect(&mut self, index: usize, lift: usize, ride: Option<Ride>) {
        match self.find(index) {
            Ok(at) => {
                let waiter = &mut self.waiters[at];
                (waiter.lift, waiter.ride) = (lift, ride);
                waiter.car.take_if(|car| *car != lift);
            }
            Err(at) => {
                let (lobby, car) = (None, None);
                self.waiters.insert(
                    at,
                    Waiter {
                        index,
                        lift,
                        ride,
                        lobby,
                        car,
                    },
                );
            }
        }
    }

    pub fn forget(&mut self, index: usize) {
        if let Ok(at) = self.find(index) {
            self.waiters.remove(at);
        }
    }

    pub fn passenger(&self, lift: usize, index: usize) -> Option<&Passenger> {
        self.cars[lift]
            .passengers
            .iter()
            .find(|it| it.index == index)
    }
}
