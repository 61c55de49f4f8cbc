//! The `outflow` command: arguments in, and text and an exit status out.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod arguments;
mod commands;
mod progress;
mod summary;
mod terminal;

use clap::Parser;
use outflow_study::Error;
use std::{ffi::OsString, path::PathBuf, process::ExitCode, sync::OnceLock};

/// What starts the command, where that is not the running executable.
static PROGRAM: OnceLock<PathBuf> = OnceLock::new();

/// An agent-based building evacuation simulator
#[derive(Parser)]
#[command(name = "outflow", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the command, once in a process. The first argument is its name. `program` is what Slurm's
/// jobs are to start, if not the running executable.
pub fn main(program: Option<PathBuf>, arguments: Vec<OsString>) -> ExitCode {
    if let Some(program) = program {
        PROGRAM.get_or_init(|| program);
    }
    // A limit on the size of files then shows as a failed write, like a full disk.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    Cli::parse_from(arguments)
        .command
        .execute()
        .unwrap_or_else(|error| {
            if let Error::Cancelled(message) = &error {
                terminal::note(message);
                progress::die_of_signal();
            }
            // Errors that show a line of a file bring their own heading.
            let is_headed = error.to_string().starts_with("error");
            eprintln!("{}{error}", if is_headed { "" } else { "error: " });
            ExitCode::from(if let Error::Input(_) = error { 2 } else { 1 })
        })
}
