//! The built-in behaviours, through the binary.

#[path = "../common/mod.rs"]
mod common;

mod choice;
mod fds;
mod fire;
mod groups;
mod life;
mod listing;
mod scenes;
mod smoke;
