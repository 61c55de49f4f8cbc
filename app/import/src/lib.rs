//! Turns other tools' floor plans and worlds into scenarios for the outflow evacuation simulator.
//!
//! `read` makes drawings or a model of files, `interpret` finds floors, exits and stairs in them, and `write`
//! gives the map as text and as a picture. Each stage leaves [`Note`]s on what it assumed, what it
//! repaired and what it doubts. An IR-SIM world is a whole scenario already, and [`open`] runs it.

mod drawing;
mod geometry;
mod interpret;
mod irsim;
mod limits;
mod map;
mod model;
mod notes;
mod occupancy;
mod options;
mod read;
mod role;
#[cfg(test)]
mod tests;
mod verify;
mod write;

pub use irsim::is_world;
pub use notes::{Note, NoteKind};
pub use occupancy::Code;
pub use options::{Options, Unit};
pub use outflow_formats::Error;
pub use role::Role;

use glam::DVec2;
use notes::{Notes, count};
use outflow_formats::text::excerpt;
use outflow_scenario::Draft;
use outflow_sdk::Catalogue;
use read::Content;
use role::Given;
use std::path::{Path, PathBuf};

/// The comment over an exit that the plan does not mark as one.
pub const PROPOSED: &str = "# Proposed: is it a way out?";

/// Told what is being done, how many steps of it are done, and how many it has.
pub type Progress<'a> = &'a dyn Fn(&'static str, usize, usize);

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
    /// The drawing's own lines, for each floor that has some.
    pub underlay: Vec<Underlay>,
}

/// The lines of one floor of a drawing, to trace over.
#[derive(Clone, Debug, PartialEq)]
pub struct Underlay {
    /// The floor's name.
    pub floor: String,
    /// In the map's metres.
    pub lines: Vec<Vec<DVec2>>,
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
pub fn import(paths: &[PathBuf], options: &Options, progress: Progress) -> Result<Import, Error> {
    options.check()?;
    let (given, mut notes) = (Given::new(options), Notes::default());
    let (source, files) = read::read(paths, options, &given, progress, &mut notes)?;
    let mut map = understand(source, options, &given, progress, &mut notes)
        .map_err(|error| error.in_file(&paths[0]))?;
    interpret::report_cut_off(&mut map, &mut notes);
    let unsaid = &mut Notes::default();
    let populations = write::populations(
        &map,
        options,
        if options.has_people() {
            &mut notes
        } else {
            unsaid
        },
    );
    let notes = notes.finish();
    let names = paths
        .iter()
        .map(|path| path.file_name().unwrap_or(path.as_os_str()));
    let names = names.map(|name| name.to_string_lossy());
    let source = excerpt(&Vec::from_iter(names).join(", "));
    let area: f64 = map.floors.iter().map(|floor| floor.area.size()).sum();
    let landings = map.floors.iter().filter(|floor| floor.is_landing).count();
    let mut floors = count(map.floors.len() - landings, "floor");
    if landings > 0 {
        floors += &format!(" and {}", count(landings, "landing"));
    }
    let exits = count(map.exits.len(), "exit");
    let stairs = count(map.stairs.len(), "stair");
    // A model's rooms are filled one by one, so a floor is lost only if all of it is.
    let is_lost = |floor: &&map::Floor| match map.has_all_rooms {
        true => {
            !floor.is_landing
                && !floor.cut_off.is_empty()
                && floor.area.size() - floor.cut_off.size() < 0.5
        }
        false => floor.cut_off.size() > 0.9 * floor.area.size(),
    };
    let cut_off = map.floors.iter().filter(is_lost);
    let drawn = map.floors.iter().filter(|it| !it.background.is_empty());
    let underlay = drawn.map(|floor| Underlay {
        floor: floor.name.clone(),
        lines: floor.background.clone(),
    });
    Ok(Import {
        underlay: underlay.collect(),
        cut_off_floors: cut_off.map(|floor| floor.name.clone()).collect(),
        text: write::text(&map, &source, &notes, &populations, options.has_people()),
        picture: write::picture(&map, &source, &notes),
        summary: format!("{floors} of {area:.2} m², {exits}, {stairs}"),
        has_exit: !map.exits.is_empty(),
        notes,
        files,
    })
}

/// A table of a plan's layers or types of feature, the role that each has, and what it holds.
pub fn list_layers(paths: &[PathBuf], options: &Options) -> Result<String, Error> {
    match read::read(
        paths,
        options,
        &Given::new(options),
        &|_, _, _| {},
        &mut Notes::default(),
    )?
    .0
    {
        Content::Drawings(drawings) => Ok(drawing::layer_table(&drawings)),
        Content::Fire(..) => Err(Error::new("an FDS case has no layers").in_file(&paths[0])),
        Content::Model(model) => Ok(model.class_table()),
        Content::Rooms(_) => {
            Err(Error::new("a JuPedSim geometry has no layers").in_file(&paths[0]))
        }
    }
}

fn understand(
    source: Content,
    options: &Options,
    given: &Given,
    progress: Progress,
    notes: &mut Notes,
) -> Result<map::Map, Error> {
    if let Some(name) = given.unused() {
        let table = match &source {
            Content::Drawings(drawings) => format!(":\n\n{}", drawing::layer_table(drawings)),
            Content::Rooms(_) | Content::Fire(..) => String::new(),
            Content::Model(model) => {
                let table = model.class_table();
                return Err(Error::new(format!(
                    "it has no class, name or GlobalId \"{name}\":\n\n{table}"
                )));
            }
        };
        return Err(Error::new(format!(
            "it has no layer or block \"{name}\"{table}"
        )));
    }
    if options.stair_exits && !matches!(source, Content::Drawings(_)) {
        return Err(Error::new(
            "--stair-exits is for drawings of upper floors, and this is a whole building",
        ));
    }
    let mut map = match source {
        Content::Model(model) => interpret::model(&model, options, progress, notes)?,
        Content::Drawings(drawings) => interpret::drawings(drawings, options, notes)?,
        Content::Fire(case, path) => interpret::fds(&case, path, notes)?,
        Content::Rooms(geometry) => interpret::subrooms(&geometry, notes)?,
    };
    let proposed = map.exits.len();
    interpret::add_given_exits(options, &mut map)?;
    progress("Checking the map", 0, 2);
    let building = verify::verify(&mut map, proposed, notes)?;
    progress("Checking the map", 1, 2);
    interpret::settle_rooms(&mut map, building.as_ref());
    Ok(map)
}
