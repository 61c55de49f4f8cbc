//! Wheelchairs, beds, robots and IR-SIM's worlds.

#[path = "../common/mod.rs"]
mod common;

mod audit;
mod goals;
mod gridlock;
mod guide;
mod refuges;
mod traffic;
mod wheels;
mod worlds;
