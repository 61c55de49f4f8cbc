//! A DXF drawing: its unit, and what its layers and blocks stand for.

mod place;
mod walls;

use super::Reader;
use crate::{
    drawing::{Drawing, Feature, Layer},
    geometry::bounds,
    interpret::{radii, swings},
    limits,
    notes::{Notes, count, decimal},
    options::{Unit, unit_name},
    role::Role,
};
use outflow_formats::dxf::File;
use outflow_formats::{Error, Result};
use place::{Placed, place};
use std::collections::BTreeSet;

/// Metres by which a chord may stray from its curve. Every chord is a wall to the engine.
const SAG: f64 = 0.02;

pub(super) fn read(text: &str, reader: &mut Reader) -> Result<Drawing> {
    let file = File::read(text)?;
    let metres = match reader.options.unit {
        Some(Unit::Length(metres)) => metres,
        Some(Unit::Degrees) => {
            let cause = "a DXF in degrees cannot be read: project it first";
            return Err(Error::new(cause));
        }
        None => unit(&file, reader)?,
    };
    let mut placed = place(&file, reader.given, metres, SAG)?;
    reader.count_vertices(placed.vertices)?;
    limits::extent(placed.drawing.read().flat_map(Feature::points))?;
    find_windows(&mut placed, reader.notes);
    for thing in placed.missing.iter().take(20) {
        let text = format!("cannot read {thing}: bind or explode it in your CAD program");
        reader.notes.warn(text);
    }
    for layer in file
        .hidden
        .iter()
        .map(|&layer| &placed.drawing.layers[layer])
    {
        if layer.role.is_read() && !layer.given && !layer.holds.is_empty() {
            let text = format!(
                "layer \"{}\" is switched off or frozen, and is read all the same",
                layer.name
            );
            reader.notes.assume(text);
        }
    }
    Ok(placed.drawing)
}

/// The unit that the header gives, or else the one in which the doors or the whole make sense.
fn unit(file: &File, reader: &mut Reader) -> Result<f64> {
    let drawing = place(file, reader.given, 1.0, f64::INFINITY)?.drawing;
    let all = || bounds(drawing.features.iter().flat_map(Feature::points));
    let Some([low, high]) = bounds(drawing.read().flat_map(Feature::points)).or_else(all) else {
        return Ok(1.0);
    };
    let across = (high - low).max_element();
    let by_doors = unit_of_doors(&drawing);
    let by_doors_size = "the header names none, and the doors' size suggests it";
    let by_size = "the header names none, and the plan's size suggests it";
    // JuPedSim knows only metres.
    let is_jupedsim = drawing.has(Role::Walkable) && across < 2000.0;
    let (metres, why) = match (file.unit, by_doors) {
        (Some(metres), _) if across * metres < 1.0 => {
            return Err(Error::new(format!(
                "the header gives the unit as {}, in which the plan is only {} m across: give the true one with --unit",
                unit_name(metres),
                decimal(across * metres, 3)
            )));
        }
        (Some(metres), doors) => {
            if let Some(other) = doors.filter(|other| !(0.5..2.0).contains(&(other / metres))) {
                let other = unit_name(other);
                let text = format!("the doors' size suggests {other} as the unit: check it");
                reader.notes.warn(text);
            }
            (metres, "the header says so")
        }
        (None, Some(metres)) => (metres, by_doors_size),
        (None, None) if across <= 200.0 || is_jupedsim => (1.0, by_size),
        (None, None) if across >= 4000.0 => (0.001, by_size),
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
fn unit_of_doors(drawing: &Drawing) -> Option<f64> {
    let radius = |symbol: &Vec<&Feature>| {
        let arcs = symbol.iter().flat_map(|feature| &feature.arcs);
        arcs.map(|arc| arc[0].distance(arc[1])).reduce(f64::max)
    };
    let mut radii = Vec::from_iter(drawing.symbols(Role::Door).iter().filter_map(radius));
    radii.sort_by(f64::total_cmp);
    let large = *radii.get(radii.len() * 9 / 10)?;
    [1.0, 0.001, 0.01, 0.0254, 0.3048]
        .into_iter()
        .find(|unit| (0.6..1.3).contains(&(large * unit)))
}

/// On a layer that holds both doors and windows, what neither swings nor is called a door is a
/// window.
fn find_windows(placed: &mut Placed, notes: &mut Notes) {
    let drawing = &mut placed.drawing;
    let mixed: BTreeSet<_> = drawing
        .with(Role::Window)
        .map(|feature| feature.layer)
        .collect();
    let is_mixed =
        |(number, layer): (_, &Layer)| mixed.contains(&number) || Role::Window.is_in(&layer.name);
    let mixed = Vec::from_iter(drawing.layers.iter().enumerate().map(is_mixed));
    let swinging = drawing
        .with(Role::Door)
        .filter(|own| swings(own).count() > 0);
    let mut doors: BTreeSet<_> = swinging.filter_map(|feature| feature.symbol).collect();
    doors.extend(&placed.named_doors);
    let radii = radii(drawing, Role::Door);
    let mut windows = BTreeSet::new();
    for (index, feature) in drawing.features.iter_mut().enumerate() {
        let is_door = |feature: &Feature| match feature.symbol {
            Some(symbol) => doors.contains(&symbol),
            None => feature.points().all(|point| radii.touch(point, 0.5)),
        };
        if feature.role == Role::Door && mixed[feature.layer] && !is_door(feature) {
            feature.role = Role::Window;
            windows.insert(feature.symbol.ok_or(index));
        }
    }
    if !windows.is_empty() {
        let text = format!(
            "a layer of doors also holds windows; so are {} on it that have no swing and no door's name",
            count(windows.len(), "shape")
        );
        notes.assume(text);
    }
}
