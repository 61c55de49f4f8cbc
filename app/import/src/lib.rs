//! Turns other tools' floor plans into maps for the outflow evacuation simulator.
//!
//! `read` makes drawings of files, `interpret` finds floors, exits and stairs in them, and `write`
//! gives the map as text and as a picture. Each stage leaves [`Note`]s on what it assumed, what it
//! repaired and what it doubts.

mod drawing;
mod error;
mod geometry;
mod interpret;
mod limits;
mod map;
mod notes;
mod options;
mod read;
mod role;
mod verify;
mod write;

pub use error::Error;
pub use notes::{Note, NoteKind};
pub use options::{Options, Unit};
pub use role::Role;

use notes::{Notes, count};
use read::Source;
use role::Given;
use std::path::PathBuf;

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
}

impl Import {
    /// Whether a text is a picture that an import drew.
    pub fn is_picture(text: &str) -> bool {
        text.starts_with(write::SIGNATURE)
    }
}

/// Imports a file, a folder of floors, or one file for each floor from the lowest up.
pub fn import(paths: &[PathBuf], options: &Options) -> Result<Import, Error> {
    options.check()?;
    let (given, mut notes) = (Given::new(options), Notes::default());
    let source = read::read(paths, options, &given, &mut notes)?;
    let mut map = understand(source, options, &given, &mut notes)
        .map_err(|error| error.in_file(&paths[0]))?;
    interpret::report_cut_off(&mut map, &mut notes);
    let notes = notes.finish();
    let names = paths.iter().map(|path| {
        path.file_name()
            .unwrap_or(path.as_os_str())
            .to_string_lossy()
    });
    let source = error::excerpt(&Vec::from_iter(names).join(", "));
    let area: f64 = map.floors.iter().map(|floor| floor.area.size()).sum();
    let (floors, exits, stairs) = (
        count(map.floors.len(), "floor"),
        count(map.exits.len(), "exit"),
        count(map.stairs.len(), "stair"),
    );
    Ok(Import {
        text: write::text(&map, &source, &notes, options.people),
        picture: write::picture(&map, &source, &notes),
        summary: format!("{floors} of {area:.2} m², {exits}, {stairs}"),
        has_exit: !map.exits.is_empty(),
        notes,
    })
}

/// A table of a plan's layers or types of feature, the role that each has, and what it holds.
pub fn list_layers(paths: &[PathBuf], options: &Options) -> Result<String, Error> {
    match read::read(paths, options, &Given::new(options), &mut Notes::default())? {
        Source::Sheets(sheets) => Ok(drawing::layer_table(&sheets)),
        Source::Rooms(_) => Err(Error::new("a JuPedSim geometry has no layers").in_file(&paths[0])),
    }
}

fn understand(
    source: Source,
    options: &Options,
    given: &Given,
    notes: &mut Notes,
) -> Result<map::Map, Error> {
    if let Some(name) = given.unused() {
        let table = match &source {
            Source::Sheets(sheets) => format!(":\n\n{}", drawing::layer_table(sheets)),
            Source::Rooms(_) => String::new(),
        };
        return Err(Error::new(format!(
            "it has no layer or block \"{name}\"{table}"
        )));
    }
    let mut map = match source {
        Source::Sheets(sheets) => interpret::sheets(sheets, options, notes)?,
        Source::Rooms(geometry) => interpret::subrooms(&geometry, notes)?,
    };
    let proposed = map.exits.len();
    interpret::add_given_exits(options, &mut map)?;
    verify::verify(&mut map, proposed, notes)?;
    Ok(map)
}
