//! Who the people of a run are, and what has become of each.

mod groups;
mod person;

pub(crate) use groups::Groups;
pub(crate) use person::{Departure, Goal, Person, Share};
