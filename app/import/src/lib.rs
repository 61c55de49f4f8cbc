//! Turns other tools' floor plans and worlds into scenarios for the outflow evacuation simulator.
//!
//! `read` makes drawings of files, `interpret` finds floors, exits and stairs in them, and `write`
//! gives the map as text and as a picture. Each stage leaves [`Note`]s on what it assumed, what it
//! repaired and what it doubts. An IR-SIM world is a whole scenario already, and [`open`] runs it.

mod drawing;
mod geometry;
mod interpret;
mod irsim;
mod limits;
mod map;
mod notes;
mod options;
mod read;
mod role;
#[cfg(test)]
mod tests;
mod verify;
mod write;

pub use irsim::is_world;
pub use notes::{Note, NoteKind};
pub use options::{Options, Unit};
pub use outflow_formats::Error;
pub use role::Role;

use notes::{Notes, count};
use outflow_formats::text::excerpt;
use outflow_scenario::Draft;
use outflow_sdk::Catalogue;
use read::Content;
use role::Given;
use std::path::{Path, PathBuf};

/// An imported plan.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    /// The map in the scenario format; a scenario if the options give people.
    pub text: String,
    /// What was understood, as SVG.
    pub picture: String,
    /// What was assumed, repaired and doubted, with the gravest last.
    pub notes: Vec<Note>,
    /// The floors, their area, the exits and the stairs, in a few words.
    pub summary: String,
    /// Whether there is a way out, without which the map cannot be run.
    pub has_exit: bool,
    /// The floors that are all but wholly cut off from the exits.
    pub cut_off_floors: Vec<String>,
    /// Every file that was read.
    pub files: Vec<PathBuf>,
}

impl Import {
    /// Whether a text is a picture that an import drew.
    pub fn is_picture(text: &str) -> bool {
        text.starts_with(&outflow_draw::canvas::Svg::signature(write::CLASS))
    }
}

/// Reads a scenario or a map as [`Draft::from_path`] does, or else an IR-SIM world.
pub fn open(
    path: &Path,
    overrides: &[String],
    catalogue: &Catalogue,
) -> Result<Draft, outflow_scenario::Error> {
    let (mut source, mut world) = (outflow_scenario::Source::read(path)?, None);
    if is_world(path) {
        // Worlds are pasted from web pages, whose spaces may be no-break ones.
        source.text = source.text.replace('\u{a0}', " ");
        let translation = irsim::translate(&source.text, catalogue);
        world = Some(translation.map_err(|error| source.at(error.offset, &error.message))?);
    }
    Draft::new(source, world, overrides, catalogue)
}

/// Imports a file, a folder of floors, or one file for each floor from the lowest up.
pub fn import(paths: &[PathBuf], options: &Options) -> Result<Import, Error> {
    options.check()?;
    let (given, mut notes) = (Given::new(options), Notes::default());
    let (source, files) = read::read(paths, options, &given, &mut notes)?;
    let mut map = understand(source, options, &given, &mut notes)
        .map_err(|error| error.in_file(&paths[0]))?;
    interpret::report_cut_off(&mut map, &mut notes);
    let notes = notes.finish();
    let names = paths
        .iter()
        .map(|path| path.file_name().unwrap_or(path.as_os_str()));
    let names = names.map(|name| name.to_string_lossy());
    let source = excerpt(&Vec::from_iter(names).join(", "));
    let area: f64 = map.floors.iter().map(|floor| floor.area.size()).sum();
    let floors = count(map.floors.len(), "floor");
    let exits = count(map.exits.len(), "exit");
    let stairs = count(map.stairs.len(), "stair");
    let cut_off = map
        .floors
        .iter()
        .filter(|floor| floor.cut_off.size() > 0.9 * floor.area.size());
    Ok(Import {
        cut_off_floors: cut_off.map(|floor| floor.name.clone()).collect(),
        text: write::text(&map, &source, &notes, options.people),
        picture: write::picture(&map, &source, &notes),
        summary: format!("{floors} of {area:.2} m², {exits}, {stairs}"),
        has_exit: !map.exits.is_empty(),
        notes,
        files,
    })
}

/// A table of a plan's layers or types of feature, the role that each has, and what it holds.
pub fn list_layers(paths: &[PathBuf], options: &Options) -> Result<String, Error> {
    match read::read(paths, options, &Given::new(options), &mut Notes::default())?.0 {
        Content::Drawings(drawings) => Ok(drawing::layer_table(&drawings)),
        Content::Fire(..) => Err(Error::new("an FDS case has no layers").in_file(&paths[0])),
        Content::Rooms(_) => {
            Err(Error::new("a JuPedSim geometry has no layers").in_file(&paths[0]))
        }
    }
}

fn understand(
    source: Content,
    options: &Options,
    given: &Given,
    notes: &mut Notes,
) -> Result<map::Map, Error> {
    if let Some(name) = given.unused() {
        let table = match &source {
            Content::Drawings(drawings) => format!(":\n\n{}", drawing::layer_table(drawings)),
            Content::Rooms(_) | Content::Fire(..) => String::new(),
        };
        return Err(Error::new(format!(
            "it has no layer or block \"{name}\"{table}"
        )));
    }
    let mut map = match source {
        Content::Drawings(drawings) => interpret::drawings(drawings, options, notes)?,
        Content::Fire(case, path) => interpret::fds(&case, path, notes)?,
        Content::Rooms(geometry) => interpret::subrooms(&geometry, notes)?,
    };
    let proposed = map.exits.len();
    interpret::add_given_exits(options, &mut map)?;
    verify::verify(&mut map, proposed, notes)?;
    Ok(map)
}
