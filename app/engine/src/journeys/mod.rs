//! How a journey begins and ends, other than at the start and at an exit.

mod arrivals;
mod assistance;
mod falls;
mod following;
mod goals;
mod lifts;
mod refuges;
mod sources;
mod waypoints;

pub(crate) use arrivals::Arrivals;
pub(crate) use assistance::Escorts;
pub(crate) use falls::{Falls, breathe_on};
pub use following::CATCHING_UP;
pub(crate) use following::Following;
pub(crate) use goals::GoalSeekers;
pub(crate) use lifts::{Affected, LiftControl, queue_for_lifts};
pub(crate) use refuges::Refuges;
pub(crate) use sources::Sources;
pub(crate) use waypoints::Waypoints;
