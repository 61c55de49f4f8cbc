//! Edits a scenario, with no window: its text and history, the drawing tools, and the checks.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.
