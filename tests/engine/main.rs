//! The engine through its own interface.

mod building;
mod draws;
mod hierarchy;
mod placing;
mod repeatable;
mod scenes;
