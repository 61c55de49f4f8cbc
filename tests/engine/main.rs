//! The engine through its own interface.

mod building;
mod draws;
mod hierarchy;
mod jams;
mod placing;
mod repeatable;
mod routes;
mod scenes;
