//! `outflow example`

use crate::terminal::print;
use outflow_maps::{ALL, BUILT_IN, Example};
use outflow_study::{At, Error, Result, folder::create_file};
use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The scenario to write out as NAME.toml; without it, they are listed
    name: Option<String>,
    /// The folder to write to [default: the current one]; without NAME, all are written
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(crate) fn execute(args: Args) -> Result {
    match (args.name, args.out) {
        (Some(name), out) => write(find(&name)?, &out.unwrap_or_default()),
        (None, Some(out)) => ALL.iter().try_for_each(|example| write(example, &out)),
        (None, None) => {
            let line = |example: &Example| print(format!("{:9} {}", example.name, example.about));
            ALL.iter().try_for_each(line)
        }
    }
}

fn find(name: &str) -> Result<&'static Example> {
    let known: Vec<_> = ALL.iter().map(|example| example.name).collect();
    let unknown = || Error::Input(outflow_scenario::unknown("example", name, &known));
    outflow_maps::find(name).ok_or_else(unknown)
}

fn write(example: &Example, folder: &Path) -> Result {
    fs::create_dir_all(folder).at(folder)?;
    let path = folder.join(format!("{}.toml", example.name));
    // Its own files go into a folder of its name.
    let text = (example.text).replace(BUILT_IN, &format!("{}/", example.name));
    create(&path, text.as_bytes())?;
    for (name, content) in example.files {
        let own = folder.join(example.name);
        fs::create_dir_all(&own).at(&own)?;
        create(&own.join(name), content)?;
    }
    print(format!(
        "Wrote {0}. Edit it, then: outflow run {0}",
        path.display()
    ))
}

fn create(path: &Path, content: &[u8]) -> Result {
    match create_file(path, content) {
        Ok(()) => {}
        Err(error) if error.kind() != ErrorKind::AlreadyExists => {
            return Err(error).at(path);
        }
        Err(_) if fs::read(path).is_ok_and(|kept| kept == content) => {}
        Err(_) => {
            return Err(Error::Input(format!(
                "{} exists and may hold your changes: move it, or give another folder with --out",
                path.display()
            )));
        }
    }
    Ok(())
}
