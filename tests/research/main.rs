//! Experiments: sources, journeys, gauges and signs; and what behaviours can do in them.

#[path = "../common/mod.rs"]
mod common;
mod flocks;
mod gauges;
mod journeys;
mod models;
mod scenes;
mod sdk;
mod signs;
mod sources;
