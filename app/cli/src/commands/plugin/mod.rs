//! `outflow plugin`

mod new;

use super::behaviours::describe;
use crate::terminal::print;
use outflow_study::{Plugins, Result, plugins::try_out};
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

pub(crate) fn execute(args: Args) -> Result {
    match args.command {
        Command::New { folder } => new::execute(&folder),
        Command::Check { library } => check(library),
    }
}

fn check(library: PathBuf) -> Result {
    let plugins = Plugins::load(std::slice::from_ref(&library))?;
    let behaviours = plugins.catalogue().behaviours.iter();
    for behaviour in behaviours.filter(|each| each.plugin.is_some()) {
        print(describe(behaviour))?;
        print(if try_out(behaviour, &plugins)? {
            "    Tried in a small evacuation: no fault, and the run repeats.\n"
        } else {
            "    Tried in a small evacuation: no fault, but it never triggered there.\n"
        })?;
    }
    print(format!("{} is a usable plugin.", library.display()))
}
