//! The built-in behaviours of the outflow evacuation simulator.
//!
//! They use the SDK alone, so a plugin can do all that they can.

mod accompany;
mod avoid_smoke;
mod boids;
mod choice;
mod crowd;
mod familiar_exit;
mod fetch_patient;
mod follow_journey;
mod follow_leader;
mod follow_others;
mod follow_signs;
mod go_home;
mod leave_building;
mod no_new_behaviour;
mod parameter;
mod path_creation;
mod pre_movement;
mod quickest_exit;
mod react_to_smoke;
mod rigid_types;
mod robots;
mod take_lift;
mod take_refuge;
mod types;
mod visit_places;
mod wait_at_destination;
mod wait_for_followers;

use outflow_sdk::Catalogue;

/// Every built-in behaviour and type.
pub fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::default();
    catalogue.behaviours = vec![
        visit_places::definition(),
        wait_at_destination::definition(),
        go_home::definition(),
        pre_movement::definition(),
        path_creation::definition(),
        leave_building::definition(),
        quickest_exit::definition(),
        familiar_exit::definition(),
        follow_others::definition(),
        follow_signs::definition(),
        follow_journey::definition(),
        react_to_smoke::definition(),
        avoid_smoke::definition(),
        follow_leader::definition(),
        wait_for_followers::definition(),
        boids::group::definition(),
        boids::flock::definition(),
        accompany::definition(),
        fetch_patient::definition(),
        take_lift::definition(),
        take_refuge::definition(),
        no_new_behaviour::definition(),
    ];
    catalogue.behaviours.extend(robots::definitions());
    catalogue.types = types::all();
    catalogue
        .types
        .extend(rigid_types::all(&catalogue.types[0]));
    catalogue
}
