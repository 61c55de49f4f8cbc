//! Measures the model for `tests/fit/fit.py`: a JSON request on each line in, its checks on each line out.

use outflow_verify::{Options, Sample, office_drill, verify};
use serde::Deserialize;
use serde_json::json;
use std::{error::Error, path::PathBuf};

#[derive(Deserialize)]
struct Request {
    only: Vec<String>,
    sample: Sample,
    /// The office drill's scenario.
    drill: Option<PathBuf>,
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let request: Request = serde_json::from_str(&line?)?;
        let mut options = Options::default();
        (options.only, options.sample) = (request.only, Some(request.sample));
        let mut findings = verify(&options, || ());
        if let Some(path) = request.drill {
            findings.push(office_drill(&std::fs::read_to_string(path)?, &options));
        }
        let checks = findings.iter().flat_map(|finding| {
            let row = |check: &outflow_verify::Check| {
                json!([check.id, check.measured, check.bounds, finding.notes])
            };
            finding.checks.iter().map(row)
        });
        println!("{}", json!(Vec::from_iter(checks)));
    }
    Ok(())
}
