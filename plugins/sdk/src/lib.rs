//! Write behaviours for the outflow evacuation simulator.
//!
//! A [`BehaviourStrategy`] looks at a [`Pedestrian`] and, if it triggers, fills in an [`Intent`].
//! The simulator turns the intent into motion, so no strategy can move a body or cross a wall.

mod catalogue;
mod intent;
mod order;
mod pedestrian;
mod strategy;

pub use catalogue::{BehaviourDefinition, Catalogue, StrategyFactory};
pub use glam::{DVec2, Vec2};
pub use intent::{Destination, Intent, Motion};
pub use order::{BehaviourType, BehaviourTypeOrder, EVACUATION, NORMAL, PedestrianType};
pub use pedestrian::Pedestrian;
pub use strategy::BehaviourStrategy;
