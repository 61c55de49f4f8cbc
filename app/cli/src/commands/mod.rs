//! The commands.

mod behaviours;
mod check;
mod compare;
#[cfg(feature = "viewer")]
mod edit;
mod example;
mod import;
mod plugin;
mod render;
mod run;
mod size;
mod verify;
#[cfg(feature = "viewer")]
mod view;
mod watching;

use crate::terminal::print;
use outflow_study::Result;
use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Simulate a scenario and write a result folder
    Run(run::RunArgs),
    /// Validate a scenario or a map without simulating, and describe it
    Check(check::Args),
    /// Watch a scenario or a result folder in a window
    #[cfg(feature = "viewer")]
    View(view::Args),
    /// Draw or change a building in a window, and play and run it there
    #[cfg(feature = "viewer")]
    Edit(edit::Args),
    /// Draw a moment to PNG or SVG, or a run to GIF, without a display
    Render(render::Args),
    /// Turn a floor plan into a map or a scenario
    Import(import::Args),
    /// Run every combination of the varied values, or lose each exit and stair in turn
    Sweep(run::SweepArgs),
    /// Find the narrowest stair or door, or the most people, that still passes
    Size(size::Args),
    /// Show how later result folders differ from the first
    Compare(compare::Args),
    /// Join the shards of one batch
    Merge(run::MergeArgs),
    /// Run the built-in verification tests
    Verify(verify::Args),
    /// List the behaviours, their parameters, and the types' orders
    Behaviours(behaviours::Args),
    /// Start a plugin crate, or test a built one
    Plugin(plugin::Args),
    /// List the built-in scenarios, or write one out to edit
    Example(example::Args),
    /// Print the scenario's JSON Schema, for editors
    Schema,
}

impl Command {
    pub(crate) fn execute(self) -> Result<ExitCode> {
        match self {
            Self::Run(args) => return run::run(args),
            Self::Check(args) => check::execute(args),
            #[cfg(feature = "viewer")]
            Self::View(args) => view::execute(args),
            #[cfg(feature = "viewer")]
            Self::Edit(args) => edit::execute(args),
            Self::Render(args) => render::execute(args),
            Self::Import(args) => import::execute(args),
            Self::Sweep(args) => return run::sweep(args),
            Self::Size(args) => size::execute(args),
            Self::Compare(args) => compare::execute(args),
            Self::Merge(args) => return run::merge(args),
            Self::Verify(args) => verify::execute(args),
            Self::Behaviours(args) => behaviours::execute(args),
            Self::Plugin(args) => plugin::execute(args),
            Self::Example(args) => example::execute(args),
            Self::Schema => print(format!("{:#}", outflow_scenario::schema())),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
