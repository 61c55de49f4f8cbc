//! `outflow import` of an IR-SIM world, which is a whole scenario already.

use crate::terminal;
use outflow_study::{At, Error, Result};

use outflow_sdk::Catalogue;
use std::{fs, path::Path};

pub(super) fn write(world: &Path, out: &Path, catalogue: &Catalogue) -> Result {
    if outflow_import::is_world(out) {
        return Err(Error::input(
            "a scenario is TOML: give an --out such as world.toml",
        ));
    }
    let scenario = outflow_import::open(world, &[], catalogue)?.build(catalogue)?;
    if let Some(folder) = out.parent() {
        fs::create_dir_all(folder).at(folder)?;
    }
    fs::write(out, &scenario.text).at(out)?;
    for warning in &scenario.warnings {
        terminal::note(&format!("warning: {warning}"));
    }
    terminal::print(format!(
        "Wrote {0}. Next: `outflow run {0}`.",
        out.display()
    ))
}
