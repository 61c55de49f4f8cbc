//! Who the people of a run are, and what has become of each.

mod alarms;
mod groups;
mod life_cycle;
mod person;
#[cfg(test)]
mod tests;

pub(crate) use alarms::Alarms;
pub(crate) use groups::Groups;
pub(crate) use life_cycle::{Departure, LifeCycles, Stage};
pub(crate) use person::{Goal, Person, Share};
