//! One module a command.

mod behaviours;
mod check;
mod compare;
mod example;
mod import;
mod import_world;
mod merge;
mod plugin;
mod render;
mod run;
mod schema;
mod sweep;
mod verify;
mod view;
mod watching;

use crate::failure::Failure;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Simulate a scenario and write a result folder
    Run(run::Args),
    /// Validate a scenario or a map without simulating, and describe it
    Check(check::Args),
    /// Watch a scenario or a result folder in a window
    View(view::Args),
    /// Draw a moment to PNG or SVG, or a run to GIF, without a display
    Render(render::Args),
    /// Turn a floor plan into a map or a scenario
    Import(import::Args),
    /// Run every combination of the varied values
    Sweep(sweep::Args),
    /// Show how later result folders differ from the first
    Compare(compare::Args),
    /// Join the shards of one batch
    Merge(merge::Args),
    /// Run the built-in verification tests
    Verify(verify::Args),
    /// List the behaviours, their parameters, and the types' orders
    Behaviours(behaviours::Args),
    /// Start a plugin crate, or test a built one
    Plugin(plugin::Args),
    /// List the built-in scenarios, or write one out to edit
    Example(example::Args),
    /// Print the scenario's JSON Schema, for editors
    Schema(schema::Args),
}

impl Command {
    pub(crate) fn execute(self) -> Result<(), Failure> {
        match self {
            Self::Run(args) => run::execute(args),
            Self::Check(args) => check::execute(args),
            Self::View(args) => view::execute(args),
            Self::Render(args) => render::execute(args),
            Self::Import(args) => import::execute(args),
            Self::Sweep(args) => sweep::execute(args),
            Self::Compare(args) => compare::execute(args),
            Self::Merge(args) => merge::execute(args),
            Self::Verify(args) => verify::execute(args),
            Self::Behaviours(args) => behaviours::execute(args),
            Self::Plugin(args) => plugin::execute(args),
            Self::Example(args) => example::execute(args),
            Self::Schema(args) => schema::execute(args),
        }
    }
}
