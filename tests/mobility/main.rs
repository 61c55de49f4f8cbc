//! Wheelchairs, beds, lifts, staff, robots and IR-SIM's worlds.

#[path = "../common/mod.rs"]
mod common;

mod assistance;
mod audit;
mod goals;
mod gridlock;
mod guide;
mod lifts;
mod refuges;
mod traffic;
mod wheels;
mod worlds;
