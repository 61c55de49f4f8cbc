//! The built-in types and their orders.

use outflow_sdk::{BehaviourType, EVACUATION, ExitChoice, NORMAL, Need, PedestrianType};

pub(crate) fn all() -> Vec<PedestrianType> {
    let mut friends = adult("friends");
    friends.group_size = Some([3, 5]);
    vec![adult("adult"), friends]
}

fn adult(name: &str) -> PedestrianType {
    let always = BehaviourType::new;
    let with = |need, behaviour| BehaviourType::new(behaviour).needing(need);
    let mut short_visit = with(Need::Arrivals, "visit_places");
    short_visit.parameters.insert("stops".to_owned(), 3.into());
    let normal = vec![
        with(Need::Hazards, "react_to_smoke"),
        with(Need::Journey, "follow_journey"),
        with(Need::Groups, "follow_leader"),
        short_visit,
        with(Need::Arrivals, "go_home"),
        with(Need::Source, "go_home"),
        with(Need::Signs, "follow_signs"),
        with(Need::Places, "visit_places"),
        with(Need::Places, "wait_at_destination"),
        with(Need::Groups, "wait_for_followers"),
        with(Need::Groups, "group_boids"),
        always("no_new_behaviour"),
    ];
    let evacuation = vec![
        with(Need::Hazards, "react_to_smoke"),
        always("pre_movement"),
        with(Need::Journey, "follow_journey"),
        with(Need::Patients, "fetch_patient"),
        with(Need::Companion, "accompany"),
        with(Need::Lifts, "take_lift"),
        with(Need::Assistance, "take_refuge"),
        with(Need::Groups, "follow_leader"),
        always("path_creation"),
        with(Need::Hazards, "avoid_smoke"),
        with(Need::Signs, "follow_signs"),
        with(Need::ExitChoice(ExitChoice::Quickest), "quickest_exit"),
        with(Need::ExitChoice(ExitChoice::Familiar), "familiar_exit"),
        with(Need::ExitChoice(ExitChoice::Follow), "follow_others"),
        with(Need::Groups, "wait_for_followers"),
        always("leave_building"),
        with(Need::Groups, "group_boids"),
        always("no_new_behaviour"),
    ];
    let mut adult = PedestrianType::new(name);
    adult.collections = [
        (NORMAL.to_owned(), normal),
        (EVACUATION.to_owned(), evacuation),
    ]
    .into();
    adult
}
