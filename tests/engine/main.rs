//! The engine through its own interface.

mod building;
mod draws;
mod hierarchy;
mod repeatable;
mod scenes;
