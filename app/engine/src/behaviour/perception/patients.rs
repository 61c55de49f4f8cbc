//! What staff know of those whom they assist.

use super::Perception;
use outflow_sdk::Patient;

impl Perception<'_> {
    pub(super) fn nth_patient(&self, index: usize, nth: usize) -> Option<Patient> {
        let world = self.world;
        let (team, helper) = (world.teams.all.get(nth)?, world.teams.helper(index)?);
        let mut patient = Patient::default();
        patient.id = team.patient as u32 + 1;
        let population = world.people[team.patient].population as usize;
        let assists = &world.people[index].population(&world.model).assists;
        let priority = assists.iter().position(|&it| it == population);
        let Some((priority, spot)) = priority.zip(world.whereabouts(team.patient)) else {
            return Some(patient);
        };
        let [own, theirs] = [world.spot(index), spot].map(|it| it.to_plan(world.model.building()));
        (patient.position, patient.height) = (theirs.truncate(), (theirs.z - own.z) as f32);
        (patient.priority, patient.is_ready) = (priority as u32, team.is_ready && team.has_way);
        let staff = world.teams.on_duty[population] + usize::from(!helper.is_on_duty);
        if (team.has_way || world.way_may_open())
            && staff >= team.size
            && !world.alarms.stays(team.patient)
        {
            patient.vacancies = team.vacancies() as u32;
        }
        patient.is_awaiting = world.counts_on(team, index);
        Some(patient)
    }
}
