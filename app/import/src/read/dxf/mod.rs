//! AutoCAD's drawing exchange format, as text or binary.
//!
//! The `dxf` crate reads no hatches, which is how many walls are drawn.

mod curve;
mod entity;
mod file;
mod hatch;
mod pairs;
mod place;

pub(super) use pairs::{BINARY_SENTINEL, binary_to_text};

use super::Reader;
use crate::{
    drawing::{Shape, Sheet},
    error::{Error, Result},
    geometry::bounds,
    interpret::{radii, swings},
    limits,
    notes::{NoteKind, Notes, count, decimal},
    options::{Unit, unit_name},
    role::Role,
};
use file::File;
use place::{Placed, place};
use std::collections::BTreeSet;

/// Metres by which a chord may stray from its curve. Every chord is a wall to the engine.
const SAG: f64 = 0.02;

pub(super) fn read(text: &str, reader: &mut Reader) -> Result<Sheet> {
    let file = File::read(text)?;
    let metres = match reader.options.unit {
        Some(Unit::Length(metres)) => metres,
        Some(Unit::Degrees) => {
            return Err(Error::new(
                "a DXF in degrees cannot be read: project it first",
            ));
        }
        None => unit(&file, reader)?,
    };
    let mut placed = place(&file, reader.given, metres, SAG)?;
    reader.count_vertices(placed.vertices)?;
    limits::extent(placed.sheet.read().flat_map(Shape::points))?;
    find_windows(&mut placed, reader.notes);
    for thing in placed.missing.iter().take(20) {
        reader.notes.add(
            NoteKind::Trouble,
            format!("cannot read {thing}: bind or explode it in your CAD program"),
        );
    }
    for layer in file.hidden.iter().map(|&layer| &placed.sheet.layers[layer]) {
        if layer.role.is_read() && !layer.given && !layer.holds.is_empty() {
            let text = format!(
                "layer \"{}\" is switched off or frozen, and is read all the same",
                layer.name
            );
            reader.notes.add(NoteKind::Assumed, text);
        }
    }
    Ok(placed.sheet)
}

/// The metres in the unit of an `$INSUNITS` code, for those that plans are drawn in.
fn declared(code: usize) -> Option<f64> {
    let units = [
        (1, 0.0254),
        (2, 0.3048),
        (4, 0.001),
        (5, 0.01),
        (6, 1.0),
        (7, 1000.0),
        (10, 0.9144),
        (14, 0.1),
        (21, 1200.0 / 3937.0),
    ];
    units.iter().find(|unit| unit.0 == code).map(|unit| unit.1)
}

/// The unit that the header gives, or else the one in which the doors or the whole make sense.
fn unit(file: &File, reader: &mut Reader) -> Result<f64> {
    let sheet = place(file, reader.given, 1.0, f64::INFINITY)?.sheet;
    let all = || bounds(sheet.shapes.iter().flat_map(Shape::points));
    let Some([low, high]) = bounds(sheet.read().flat_map(Shape::points)).or_else(all) else {
        return Ok(1.0);
    };
    let across = (high - low).max_element();
    let by_doors = unit_of_doors(&sheet);
    let (metres, why) = match (declared(file.unit_code), by_doors) {
        (Some(metres), _) if across * metres < 1.0 => {
            return Err(Error::new(format!(
                "the header gives the unit as {}, in which the plan is only {} m across: give the true one with --unit",
                unit_name(metres),
                decimal(across * metres, 3)
            )));
        }
        (Some(metres), doors) => {
            if let Some(other) = doors.filter(|other| !(0.5..2.0).contains(&(other / metres))) {
                let text = format!(
                    "the doors' size suggests {} as the unit: check it",
                    unit_name(other)
                );
                reader.notes.add(NoteKind::Trouble, text);
            }
            (metres, "the header says so")
        }
        (None, Some(metres)) => (
            metres,
            "the header names none, and the doors' size suggests it",
        ),
        // JuPedSim knows only metres.
        (None, None) if across <= 200.0 || sheet.has(Role::Walkable) && across < 2000.0 => (
            1.0,
            "the header names none, and the plan's size suggests it",
        ),
        (None, None) if across >= 4000.0 => (
            0.001,
            "the header names none, and the plan's size suggests it",
        ),
        (None, None) => {
            return Err(Error::new(format!(
                "the header names no unit, and a plan {across:.0} units across could be in several: give --unit m, cm, mm, in or ft"
            )));
        }
    };
    reader.note_unit(metres, across * metres, why);
    Ok(metres)
}

/// The unit in which the doors' largest swings are about a door's width.
fn unit_of_doors(sheet: &Sheet) -> Option<f64> {
    let radius = |symbol: &Vec<&Shape>| {
        let arcs = symbol.iter().flat_map(|shape| &shape.arcs);
        arcs.map(|arc| arc[0].distance(arc[1])).reduce(f64::max)
    };
    let mut radii: Vec<_> = sheet
        .symbols(Role::Door)
        .iter()
        .filter_map(radius)
        .collect();
    radii.sort_by(f64::total_cmp);
    let large = *radii.get(radii.len() * 9 / 10)?;
    [1.0, 0.001, 0.01, 0.0254, 0.3048]
        .into_iter()
        .find(|unit| (0.6..1.3).contains(&(large * unit)))
}

/// On a layer that holds both doors and windows, what neither swings nor is called a door is a
/// window.
fn find_windows(placed: &mut Placed, notes: &mut Notes) {
    let sheet = &mut placed.sheet;
    let mixed: BTreeSet<_> = sheet.with(Role::Window).map(|shape| shape.layer).collect();
    let mixed: Vec<_> = sheet
        .layers
        .iter()
        .enumerate()
        .map(|(number, layer)| mixed.contains(&number) || Role::Window.is_in(&layer.name))
        .collect();
    let swinging = || {
        sheet
            .with(Role::Door)
            .filter(|shape| swings(shape).next().is_some())
    };
    let mut doors: BTreeSet<_> = swinging().filter_map(|shape| shape.symbol).collect();
    doors.extend(&placed.named_doors);
    let radii = radii(sheet, Role::Door);
    let mut windows = BTreeSet::new();
    for (index, shape) in sheet.shapes.iter_mut().enumerate() {
        let is_door = |shape: &Shape| match shape.symbol {
            Some(symbol) => doors.contains(&symbol),
            None => shape.points().all(|point| radii.touch(point, 0.5)),
        };
        if shape.role == Role::Door && mixed[shape.layer] && !is_door(shape) {
            shape.role = Role::Window;
            windows.insert(shape.symbol.ok_or(index));
        }
    }
    if !windows.is_empty() {
        let text = format!(
            "a layer of doors also holds windows; so are {} on it that have no swing and no door's name",
            count(windows.len(), "shape")
        );
        notes.add(NoteKind::Assumed, text);
    }
}
