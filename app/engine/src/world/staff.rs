//! Which staff a team can count on.

use super::World;
use crate::people::{Helper, Team};

impl World {
    pub fn assists(&self, helper: usize, patient: usize) -> bool {
        let population = self.people[patient].population as usize;
        self.people[helper]
            .population(&self.model)
            .assists
            .contains(&population)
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
}
