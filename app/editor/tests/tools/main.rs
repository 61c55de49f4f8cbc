//! The drawing tools, driven by the events that a window would send.

mod drawing;
mod editing;
mod random;
mod tracing;
mod user;
