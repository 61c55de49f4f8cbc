//! An agent-based building evacuation simulator.
//!
//! Load a [`Scenario`], run a [`Batch`] of it, and read the [`Results`]:
//!
//! ```
//! use outflow::{Batch, Source};
//!
//! fn main() -> Result<(), outflow::Error> {
//!     let scenario = Source::file("office").set("population.staff.count", 20).load()?;
//!     let results = scenario.run(Batch::new(20))?;
//!     match results.egress_time().p95 {
//!         Some(seconds) => println!("95th percentile: {seconds:.1} s"),
//!         None => println!("{}", results.warnings().join("\n")),
//!     }
//!     Ok(())
//! }
//! ```
//!
//! [`Scenario::start`] gives one [`Run`] to step and steer. The same scenario and seed give the same
//! results as the `outflow` command. Nothing here prints or keeps global state, so any number of
//! studies may run at once. Units are metres and seconds.
//!
//! A program that is written against this crate keeps working with its later releases. The default
//! features are `cli`, the command, and `viewer`, its window; a program needs neither.

mod batch;
mod error;
mod layout;
mod results;
mod run;
mod scenario;
mod view;

pub use batch::{Batch, Progress, Trajectories};
pub use error::{Error, ErrorKind};
#[doc(hidden)]
pub use layout::Destinations;
pub use layout::Target;
pub use results::{EgressTime, Results, Table};
pub use run::{Person, Run};
pub use scenario::{Scenario, Source};
#[doc(hidden)]
pub use view::View;

/// The manual's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
