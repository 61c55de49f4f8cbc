//! What joins floors: stairs, stairwells and lifts.

use super::Doorway;
use crate::{
    Document, Floor,
    tools::{
        Outcome, Tool, Tools,
        geometry::{rounded, shown},
        input::Gesture,
        sketch::{STAIR_WIDTH, Sketch, is_level},
    },
};
use outflow_building::{StairwellEntry, geometry::Segment};
use outflow_scenario::write::{points, table};
use std::collections::BTreeMap;
use toml::Value;

/// Metres of height that a stairwell needs between two of its floors.
const LEAST_RISE: f64 = 1.0;

impl Tools {
    /// The first end leads on to the next floor, and the second makes the stair.
    pub(super) fn add_stair_end(&mut self, document: &mut Document, doorway: &Doorway) -> Outcome {
        let here = (
            self.sketch.floors[doorway.floor].floor.clone(),
            doorway.line,
        );
        let Gesture::Flight(floor, line) = &self.gesture else {
            let others = || self.floors.iter().filter(|it| !is_level(it, &here.0));
            let next = others()
                .find(|it| it.elevation > here.0.elevation)
                .or(others().next_back());
            let next =
                next.ok_or("A stair joins two floors of different heights: add a storey first.")?;
            let next = next.name.clone();
            self.setting = Some(shown(here.1.length()));
            self.gesture = Gesture::Flight(here.0, here.1);
            self.set_floor(document, &next);
            return Ok(());
        };
        if is_level(floor, &here.0) {
            return Err("Its other end is on a floor above or below: go to that first.".into());
        }
        let mut ends = [(floor.clone(), *line), here];
        ends.sort_by(|a, b| a.0.elevation.total_cmp(&b.0.elevation));
        let [bottom, top] = &ends;
        let end = |(floor, line): &(Floor, Segment)| {
            Value::from(table([
                ("floor", floor.name.as_str().into()),
                ("line", points(&[line.a, line.b])),
            ]))
        };
        let mut keys = table([("bottom", end(bottom)), ("top", end(top))]);
        // Ends that lie over each other stand for a stair that turns, and is not drawn.
        let rise = top.0.elevation - bottom.0.elevation;
        let is_too_steep = bottom.1.at(0.5).distance(top.1.at(0.5)) < rise.max(0.3);
        let run = (rise * StairwellEntry::GOING / StairwellEntry::RISER).max(0.3);
        let length = is_too_steep.then(|| rounded(rise.hypot(run), 0.01));
        keys.extend(length.map(|metres| ("length".to_owned(), metres.into())));
        self.gesture = Gesture::Idle;
        self.add(document, "stair", keys)?;
        self.notices.extend(length.map(|metres| {
            format!("Its ends are too close for its rise, so it has the `length` of usual steps, {metres} m.")
        }));
        Ok(())
    }

    /// A stairwell or a lift, which serves every floor that has the same edge.
    pub(super) fn add_shaft(&mut self, document: &mut Document, doorway: &Doorway) -> Outcome {
        let kind = if doorway.tool == Tool::Lift {
            "lift"
        } else {
            "stairwell"
        };
        let (here, line) = (&self.sketch.floors[doorway.floor].floor, doorway.line);
        let mut has_edge = BTreeMap::new();
        let mut served: Vec<&Floor> = Vec::new();
        for floor in &self.floors {
            let is_clear = |other: &Floor| (floor.elevation - other.elevation).abs() >= LEAST_RISE;
            let is_apart = is_clear(here) && served.last().is_none_or(|below| is_clear(below));
            let read = || Sketch::bare(document, [floor]).on_edge(0, line) == Some(line);
            if floor.name == here.name || is_apart && *has_edge.entry(floor.id).or_insert_with(read)
            {
                served.push(floor);
            }
        }
        if served.len() < 2 {
            let advice = if self.floors.len() < 2 {
                "add a storey first"
            } else {
                "no other has this one"
            };
            return Err(format!("A {kind} joins floors that have the same edge: {advice}.").into());
        }
        let name = |floor: &&Floor| {
            let copies = || self.floors.iter().filter(|it| it.id == floor.id);
            match copies().count() == served.iter().filter(|it| it.id == floor.id).count() {
                true => self.written_name(document, floor),
                false => floor.name.clone(),
            }
        };
        let mut names = Vec::new();
        for name in served.iter().map(name) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let mut keys = table([
            ("floors", names.into()),
            ("line", points(&[line.a, line.b])),
        ]);
        keys.extend((kind == "stairwell").then(|| ("width".to_owned(), STAIR_WIDTH.into())));
        self.add(document, kind, keys)
    }
}
