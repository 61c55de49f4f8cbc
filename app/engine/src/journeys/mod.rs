//! How a journey begins and ends, other than at the start and at an exit.

mod arrivals;
mod falls;
mod goals;
mod refuges;

pub(crate) use arrivals::Arrivals;
pub(crate) use falls::{Falls, breathe_on};
pub(crate) use goals::GoalSeekers;
pub(crate) use refuges::Refuges;
