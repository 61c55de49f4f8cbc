//! Write behaviours for the outflow evacuation simulator.
//!
//! A [`BehaviourStrategy`] looks at a [`Pedestrian`] and, if it triggers, fills in an [`Intent`].
//! The simulator turns the intent into motion, so no strategy can take a body through a wall.
//!
//! | | A function | With state |
//! |---|---|---|
//! | One person | [`BehaviourDefinition::function`] | [`BehaviourDefinition::of`] |
//! | A group | [`BehaviourDefinition::group_function`] | [`BehaviourDefinition::of_group`] |
//!
//! [`export_behaviours!`] makes a plugin of them, and `outflow plugin new` writes one to start from.

#[doc(hidden)]
pub mod abi;
mod action;
mod catalogue;
mod intent;
mod order;
mod pedestrian;
mod percept;
mod senses;
mod shipped;
mod sources;
mod strategy;

pub use action::{Action, Ending, Kind};
pub use catalogue::{BehaviourDefinition, Catalogue, Parameters, StrategyFactory};
pub use glam::{DVec2, Vec2};
pub use intent::{Destination, Intent, Motion};
#[doc(hidden)]
pub use order::{BehaviourType, BehaviourTypeOrder, Chassis, ExitChoice, Need, PedestrianType};
pub use order::{EVACUATION, NORMAL};
pub use pedestrian::{Kinematics, Pedestrian};
pub use percept::{
    Door, Doorway, Exit, Hazard, Lift, Member, Neighbour, Patient, Place, PlaceKind, Room, Sign,
    Wall, Way,
};
pub use senses::{Senses, Surroundings};
pub use shipped::TypeDefinition;
pub use sources::{C_HEADER, SOURCES, VERSION};
#[doc(hidden)]
pub use strategy::{Answer, CrowdStrategy};
pub use strategy::{BehaviourStrategy, GroupStrategy};
