use outflow_sdk::{
    BehaviourDefinition, BehaviourStrategy, Destination, Intent, Patient, Pedestrian,
};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<FetchPatient>(
        "fetch_patient",
        "Joins the team of the next patient, and stays with them until they are safe.",
    )
}

/// Metres on the level that a metre of height counts as.
const CLIMB: f32 = 10.0;
/// Seconds between the looks of someone who has found nobody to fetch.
const LOOK_INTERVAL: f64 = 2.0;

#[derive(Clone, Default, Deserialize, Serialize)]
struct FetchPatient {
    #[serde(skip)]
    chosen: Option<u32>,
    #[serde(skip)]
    next_look: f64,
}

/// A team that waits for them comes first, then the order of `assists`, then whoever is nearest.
fn next_patient(me: &Pedestrian) -> Option<u32> {
    let order = |it: &Patient| {
        let metres = me.offset_to(it.position).length() + CLIMB * it.height.abs();
        (
            !it.is_awaiting,
            !it.is_ready,
            it.priority,
            metres.to_bits(),
            it.id,
        )
    };
    let mut passed_over = None;
    loop {
        let rest = me.patients().map(|it| order(&it));
        let next = rest.filter(|&it| Some(it) > passed_over).min()?;
        if me.way_to(Destination::Person(next.4)).is_some() {
            return Some(next.4);
        }
        passed_over = Some(next);
    }
}

impl BehaviourStrategy for FetchPatient {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        if me.waypoint.is_some() {
            return false;
        }
        let has_path = me.destination == self.chosen.map(Destination::Person);
        let is_on_duty = self.chosen.is_some() && has_path;
        if (is_on_duty && !me.cut_off) || me.time < self.next_look {
            return is_on_duty;
        }
        self.chosen = next_patient(me);
        if self.chosen.is_none() {
            self.next_look = me.time + LOOK_INTERVAL;
        }
        self.chosen.is_some() || is_on_duty
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        match self.chosen {
            Some(patient) => {
                intent.create_path(Destination::Person(patient));
                intent.follow_path();
            }
            None => {
                intent.drop_path();
                intent.decide_again_at(me.time);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use outflow_sdk::{DVec2, Surroundings, Way};

    #[test]
    fn staff_join_a_team_then_keep_to_their_order_and_pass_over_the_unreachable() {
        let mut world = Surroundings::default();
        for (id, metres, priority) in [(1, 1.0, 1), (2, 9.0, 0), (3, 5.0, 0), (4, 2.0, 0)] {
            let mut patient = Patient::default();
            (patient.id, patient.position) = (id, DVec2::X * metres);
            (patient.priority, patient.vacancies) = (priority, 1);
            world.patients.push(patient);
            (world.ways).extend((id != 4).then(|| (Destination::Person(id), Way::default())));
        }
        assert_eq!(next_patient(&Pedestrian::new(&world)), Some(3));
        world.patients[0].is_awaiting = true;
        assert_eq!(next_patient(&Pedestrian::new(&world)), Some(1));
    }
}
