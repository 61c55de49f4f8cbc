//! The HTML pages of the outflow evacuation simulator: results in, one file out.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

pub mod html;
pub mod pages;
