//! `outflow plugin`

mod check;
mod new;

use crate::failure::Failure;
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Start a plugin crate, with one behaviour that is named after the folder
    New {
        /// A folder that is new or empty
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Load a built plugin, and try each of its behaviours in a small evacuation
    Check {
        /// The shared library, which runs with your rights
        #[arg(value_name = "LIB")]
        library: PathBuf,
    },
}

pub(crate) fn execute(args: Args) -> Result<(), Failure> {
    match args.command {
        Command::New { folder } => new::execute(&folder),
        Command::Check { library } => check::execute(library),
    }
}
