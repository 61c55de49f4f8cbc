//! `outflow import` of an IR-SIM world, which is a whole scenario already.

use crate::{failure::Failure, stdout};

use outflow_sdk::Catalogue;
use std::{fs, path::Path};

pub(super) fn write(world: &Path, out: &Path, catalogue: &Catalogue) -> Result<(), Failure> {
    if outflow_import::is_world(out) {
        return Err(Failure::input(
            "a scenario is TOML: give an --out such as world.toml",
        ));
    }
    let scenario = outflow_import::open(world, &[], catalogue)?.build(catalogue)?;
    if let Some(folder) = out.parent() {
        fs::create_dir_all(folder).map_err(|error| Failure::io(folder, &error))?;
    }
    fs::write(out, &scenario.text).map_err(|error| Failure::io(out, &error))?;
    for warning in &scenario.warnings {
        crate::batch::terminal::note(&format!("warning: {warning}"));
    }
    stdout::print(format!(
        "Wrote {0}. Next: `outflow run {0}`.",
        out.display()
    ))
}
