//! Plugins, through the binary. They are built with the compilers that built it.

#[path = "../common/mod.rs"]
mod common;

mod examples;
mod faults;
#[cfg(unix)] // needs cc, and loads .so files
mod in_c;
mod starting;
mod support;
