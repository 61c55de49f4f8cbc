//! Which staff a team can count on, and which of them come by lift.

use super::World;
use crate::{
    lifts::Ride,
    people::{Helper, Team},
};
use outflow_sdk::Destination;

/// Seconds within which a patient chooses a lift that has come into service.
const NOTICING: f64 = 4.0;

impl World {
    pub fn assists(&self, helper: usize, patient: usize) -> bool {
        let population = self.people[patient].population as usize;
        self.people[helper]
            .population(&self.model)
            .assists
            .contains(&population)
    }

    /// Whether an event will yet open a gate or a lift. Until then staff give up on no patient.
    pub fn way_may_open(&self) -> bool {
        let since = self.time - NOTICING;
        self.gates.may_yet_open()
            || (self.lifts.cars.iter()).any(|car| car.opens_after(self.model.setup(), since))
    }

    /// The staff who could yet join a team, now or after the patient whom they are with.
    pub fn reserves(&self, team: &Team) -> impl Iterator<Item = &Helper> {
        self.teams.staff.iter().filter(|helper| {
            helper.is_on_duty
                && helper
                    .team
                    .is_none_or(|own| !self.teams.all[own].is_short())
                && self.assists(helper.index, team.patient)
        })
    }

    /// Whether a team that is short counts on someone. Staff from another floor are wanted only
    /// if the patient's own has too few.
    pub fn counts_on(&self, team: &Team, helper: usize) -> bool {
        let floor = self.people[team.patient].start.sheet;
        let is_local = |index: usize| self.people[index].start.sheet == floor;
        let locals = || self.reserves(team).filter(|it| is_local(it.index)).count();
        team.is_short()
            && self.assists(helper, team.patient)
            && (is_local(helper) || locals() < team.vacancies())
    }

    /// The lift that leaves one of the staff the shortest walk to a patient. They take it if they
    /// have no way on foot, or if their `via` names it and that way is longer.
    pub fn ride_to(&self, helper: usize, patient: usize) -> Option<(usize, Ride)> {
        let shafts = &self.model.setup().plan.lifts;
        if shafts.is_empty() || !self.assists(helper, patient) {
            return None;
        }
        let (here, node) = (self.spot(helper), self.crowd.walker(helper).node);
        let onward = self.guide(helper, Destination::Person(patient as u32 + 1));
        let on_foot = onward.way_near(here, node).map(|way| way.distance);
        let via = &self.people[helper].population(&self.model).lifts.via;
        let by = |(lift, shaft): (usize, &outflow_building::Lift)| {
            self.places_in(lift, helper)
                .filter(|_| on_foot.is_none() || via.contains(&lift))?;
            let own = here.sheet as usize;
            let from = match shaft.floors.contains(&own) {
                true => own,
                false => shaft.discharge,
            };
            let after =
                |&to: &usize| Some((onward.way(self.doorstep(helper, lift, to))?.distance, to));
            let (after, to) =
                (shaft.floors.iter().filter_map(after)).min_by(|a, b| a.0.total_cmp(&b.0))?;
            let ride = (to != from).then_some(Ride { from, to })?;
            let route = self.guide(helper, self.way_in(helper, lift, Some(ride)));
            Some((route.way_near(here, node)?.distance + after, lift, ride))
        };
        let rides = shafts.iter().enumerate().filter_map(by);
        let (metres, lift, ride) = rides.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (metres < on_foot.unwrap_or(f32::INFINITY)).then_some((lift, ride))
    }
}
