//! The built-in behaviours of the outflow evacuation simulator.
//!
//! They use the SDK alone, so a plugin can do all that they can.

mod leave_building;
mod no_new_behaviour;
mod path_creation;
mod pre_movement;
mod types;

use outflow_sdk::Catalogue;

/// Every built-in behaviour and type.
pub fn catalogue() -> Catalogue {
    let mut catalogue = Catalogue::default();
    catalogue.behaviours = vec![
        pre_movement::definition(),
        path_creation::definition(),
        leave_building::definition(),
        no_new_behaviour::definition(),
    ];
    catalogue.types = types::all();
    catalogue
}
