//! The `outflow` command.

mod batch;
mod commands;
mod failure;
mod input;
mod plugins;
mod stdout;

use clap::Parser;
use std::process::ExitCode;

/// An agent-based building evacuation simulator
#[derive(Parser)]
#[command(name = "outflow", version)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::parse().command.execute() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}
