//! Who the people of a run are, and what has become of each.

mod alarms;
mod exposure;
mod groups;
mod itinerary;
mod life_cycle;
mod person;
mod smoke_memory;
mod sparse;
mod speeds;
mod teams;
#[cfg(test)]
mod tests;

pub(crate) use alarms::Alarms;
pub(crate) use exposure::Breathing;
pub(crate) use groups::Groups;
pub(crate) use itinerary::Itinerary;
pub(crate) use life_cycle::{Departure, Fall, LifeCycles, Stage};
pub(crate) use person::{Goal, Person, Share};
pub(crate) use smoke_memory::{Lookout, RINGS, SmokeMemory, SmokeReport};
pub(crate) use sparse::Sparse;
pub(crate) use speeds::Speeds;
pub(crate) use teams::{Helper, Progress, Team, Teams};
