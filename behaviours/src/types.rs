use outflow_sdk::{EVACUATION, NORMAL, PedestrianType};

pub(crate) fn all() -> Vec<PedestrianType> {
    let evacuation = [
        "pre_movement",
        "path_creation",
        "leave_building",
        "no_new_behaviour",
    ];
    vec![
        PedestrianType::new("adult")
            .with(NORMAL, &["no_new_behaviour"])
            .with(EVACUATION, &evacuation),
    ]
}
