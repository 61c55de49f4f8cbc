use crate::common::{Output, Row, Sandbox};
use std::process::Command;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// A 20 × 8 m room with one exit, and a type `t` with these strategies above the adult's.
pub fn room(strategies: &str, populations: &str) -> String {
    format!(
        "format = 1
        floor = [{{ name = 'room', walkable = [[0, 0], [20, 0], [20, 8], [0, 8]] }}]
        exit = [{{ name = 'door', line = [[20, 3], [20, 5]] }}]
        type = [{{ name = 't', collections.evacuation = [{strategies}, 'inherited'] }}]
        population = [{populations}]\n"
    )
}

/// Runs a scenario into the folder `out`.
pub fn run(sandbox: &Sandbox, scenario: &str, options: &[&str]) -> Output {
    let usual = [
        "run",
        "s.toml",
        "--out",
        "out",
        "--overwrite",
        "--no-report",
    ];
    sandbox
        .write("s.toml", scenario)
        .outflow(&[&usual, options].concat())
}

pub fn column(people: &[Row], name: &str) -> Vec<f64> {
    people
        .iter()
        .map(|person| person[name].parse().unwrap())
        .collect()
}

#[track_caller]
pub fn succeed(command: &mut Command) {
    let output = command.output().unwrap();
    let [said, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(output.status.success(), "{said}{errors}");
}
