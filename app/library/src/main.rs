//! The `outflow` program.

fn main() -> std::process::ExitCode {
    outflow_cli::main(None, std::env::args_os().collect())
}
