//! Reads the lifts and who is in them, without changing the run.

use super::Simulation;
use crate::{
    events::LiftStop,
    lifts::Passenger,
    outcome::{Barrier, CarState, Location, PersonState, Status},
    people::Progress,
    setup::Device,
};

impl Simulation {
    /// Each lift's car.
    pub fn cars(&self) -> impl Iterator<Item = CarState> + '_ {
        let (setup, time) = (self.world.model.setup(), self.world.time);
        self.world.lifts.cars.iter().map(move |car| CarState {
            floor: car.nearest_floor(setup, time),
            elevation: car.height(setup, time),
            in_service: car.in_service,
            stop: car.is_open().then_some(car.stop),
        })
    }

    /// Puts a lift into service or takes it out, as an event in the next step would.
    pub fn set_in_service(&mut self, lift: usize, in_service: bool) {
        self.world.lifts.cars[lift].in_service = in_service;
        self.stall.wait(self.world.time);
    }

    /// The stops that ended in the last step.
    pub fn lift_stops(&self) -> &[LiftStop] {
        &self.world.lifts.stops
    }

    /// Everyone who is in a lift.
    pub(super) fn passengers(&self) -> impl Iterator<Item = PersonState> + '_ {
        let all = self.world.lifts.cars.iter().flat_map(|car| &car.passengers);
        all.filter_map(|it| self.passenger_state(it.index))
    }

    /// Someone who is in a lift, and its index.
    pub(super) fn passenger(&self, index: usize) -> Option<(&Passenger, usize)> {
        let lift = usize::from((*self.world.lifts.ridden.get(index)?)?);
        Some((self.world.lifts.passenger(lift, index)?, lift))
    }

    pub(super) fn passenger_state(&self, index: usize) -> Option<PersonState> {
        let (passenger, lift) = self.passenger(index)?;
        let (setup, time) = (self.world.model.setup(), self.world.time);
        let (car, shaft) = (&self.world.lifts.cars[lift], &setup.plan.lifts[lift]);
        let [before, now] =
            [time - setup.settings.time_step, time].map(|it| passenger.position(shaft, it));
        let velocity = ((now - before) / setup.settings.time_step).as_vec2();
        Some(PersonState {
            id: index as u32 + 1,
            location: Location {
                surface: car.nearest_floor(setup, time),
                position: now.extend(car.height(setup, time)),
            },
            velocity,
            wanted_velocity: velocity,
            free_speed: velocity.length(),
            radius: self.world.people[index].radius,
            density: 0.0,
            exit: None,
            cut_off: false,
            has_fallen: false,
            lift: Some(lift),
        })
    }

    /// The device that a patient is in, once their staff have come.
    pub fn device_of(&self, id: u32) -> Option<Device> {
        let (world, index) = (&self.world, (id as usize).checked_sub(1)?);
        let team = world.teams.of_patient(index)?;
        let is_in_it =
            !team.helpers.is_empty() || matches!(team.progress, Progress::Preparing { .. });
        let assistance = world.people[index]
            .population(&world.model)
            .assistance
            .as_ref();
        Some(assistance.filter(|_| is_in_it)?.device)
    }

    /// The id of the patient whom one of the staff is preparing or moving.
    pub fn patient_of(&self, id: u32) -> Option<u32> {
        let teams = &self.world.teams;
        let team = &teams.all[teams.helper((id as usize).checked_sub(1)?)?.team?];
        (team.progress != Progress::Gathering).then_some(team.patient as u32 + 1)
    }

    /// How it ends for a patient who is ready and has never set off, or has been left on the way.
    pub(super) fn status_without_staff(&self, index: usize) -> Option<(Status, Option<Barrier>)> {
        let (world, team) = (&self.world, self.world.teams.of_patient(index)?);
        let staff = world.teams.on_duty[world.people[index].population as usize];
        match team.is_ready && team.progress == Progress::Gathering {
            true if !team.has_way && world.reaches_full_refuge(index) => {
                Some((Status::RefugeFull, None))
            }
            true if !team.has_way => Some((Status::NoRoute, None)),
            true if staff < team.size => Some((Status::NoRoute, Some(Barrier::Staff))),
            _ => None,
        }
    }
}
