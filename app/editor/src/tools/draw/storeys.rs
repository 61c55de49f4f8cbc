//! One more storey, above or below all the others.

use crate::{
    Document, EntryId, Floor, Key,
    tools::{
        Outcome, Tools,
        geometry::{polygon, tidy},
        sketch::{Role, STOREY_HEIGHT, number},
    },
};
use geo::Intersects;
use outflow_building::geometry::coord;
use outflow_formats::Geometry;
use outflow_scenario::write::table;
use toml::Value;

/// Where a storey is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Over the highest.
    Above,
    /// Under the lowest.
    Below,
}

impl Tools {
    /// Adds a storey with the outline of the floor in hand, and goes to it. The stairwells and
    /// lifts of that floor serve it too. A floor that repeats at that end repeats once more.
    pub fn add_storey(&mut self, document: &mut Document, side: Side) {
        self.set_tool(document, self.tool);
        let added = self.edit(document, "Add a storey", |tools, document| {
            let floor = tools.level()?;
            match tools.repeat_further(document, floor, side)? {
                true => Ok(()),
                false => tools.copy_outline(document, floor, side),
            }
        });
        let end = if side == Side::Above {
            self.floors.last()
        } else {
            self.floors.first()
        };
        if let Some(Floor { id, name, .. }) = end.cloned().filter(|_| added.is_ok()) {
            self.set_floor(document, &name);
            self.selection = vec![id.into()];
        }
        self.report(added);
    }

    fn repeat_further(&self, document: &mut Document, floor: &Floor, side: Side) -> Outcome<bool> {
        let end = if side == Side::Above {
            self.floors.last()
        } else {
            self.floors.first()
        };
        let height = number(document, floor.id, "repeat.height");
        let last = document
            .get(floor.id, "repeat.last")
            .and_then(Value::as_integer);
        let goes_on = height.is_some_and(|it| (it > 0.0) == (side == Side::Above));
        match last.filter(|_| goes_on && end.is_some_and(|end| end.id == floor.id)) {
            Some(last) => document.set(floor.id, "repeat.last", last.saturating_add(1))?,
            None => return Ok(false),
        }
        Ok(true)
    }

    fn copy_outline(&self, document: &mut Document, floor: &Floor, side: Side) -> Outcome {
        let (name, elevation) = self.next_storey(document, side);
        let entry = document.add(
            "floor",
            table([
                ("name", name.as_str().into()),
                ("elevation", elevation.into()),
            ]),
        )?;
        document.set_shapes(entry, "walkable", self.sketch.shapes(floor.id, "walkable"))?;
        let is_shaft = |entry: EntryId| matches!(entry.kind, "stairwell" | "lift");
        let shafts = Vec::from_iter(
            self.sketch
                .openings()
                .map(|it| it.1)
                .filter(|it| it.floor == 0 && is_shaft(it.item.entry)),
        );
        // A core goes through every storey.
        let is_core = |obstacle: &&Geometry| {
            let mut bodies = self
                .sketch
                .figures
                .iter()
                .filter(|it| it.role == Role::Body && is_shaft(it.item.entry));
            polygon(obstacle)
                .is_some_and(|area| bodies.any(|it| area.intersects(&coord(it.bounds.centre()))))
        };
        let cores = Vec::from_iter(
            self.sketch
                .shapes(floor.id, "obstacles")
                .iter()
                .filter(is_core)
                .cloned(),
        );
        if !cores.is_empty() {
            document.set_shapes(entry, "obstacles", &cores)?;
        }
        self.extend_shafts(document, shafts.iter().map(|it| it.item.entry), &name, side)
    }

    /// Lets those that reach the last storey at one end serve a new one there.
    pub(in crate::tools) fn extend_shafts(
        &self,
        document: &mut Document,
        shafts: impl Iterator<Item = EntryId>,
        name: &str,
        side: Side,
    ) -> Outcome {
        let end = if side == Side::Above {
            self.floors.last()
        } else {
            self.floors.first()
        };
        for shaft in shafts {
            let count = document
                .get(shaft, "floors")
                .and_then(Value::as_array)
                .map(Vec::len);
            let reaches = end.is_some_and(|end| document.is_on(shaft, &end.name));
            let Some(count) = count.filter(|_| reaches && !document.is_on(shaft, name)) else {
                continue;
            };
            document.set(shaft, Key::top("floors").index(count), name)?;
            // Its exit is on its lowest floor unless it says otherwise, and must not sink.
            let has = |key| document.get(shaft, key).is_some();
            if let Some(end) =
                end.filter(|_| side == Side::Below && has("exit_width") && !has("exit_floor"))
            {
                document.set(shaft, "exit_floor", end.name.as_str())?;
            }
        }
        Ok(())
    }

    /// A free name, and an elevation as far on as the last two storeys are apart.
    pub(in crate::tools) fn next_storey(&self, document: &Document, side: Side) -> (String, f64) {
        let mut heights = Vec::from_iter(self.floors.iter().map(|it| it.elevation));
        let (stem, way) = match side {
            Side::Above => ("floor", 1.0),
            Side::Below => ("basement", -1.0),
        };
        heights.sort_by(|a, b| (way * b).total_cmp(&(way * a)));
        // Landings and split levels are no storeys.
        heights.dedup_by(|next, kept| (*kept - *next).abs() < 2.2);
        let end = heights.first().copied().unwrap_or(0.0);
        let height = heights
            .get(1)
            .map_or(STOREY_HEIGHT, |next| (end - next).abs());
        let first = match side {
            Side::Above => heights.iter().filter(|&&it| it > -1.0).count().max(1),
            Side::Below => heights.iter().filter(|&&it| it <= -1.0).count() + 1,
        };
        let is_free = |name: &String| {
            self.floors.iter().all(|it| it.name != *name) && document.find("stair", name).is_none()
        };
        let name = (first..)
            .map(|number| format!("{stem} {number}"))
            .find(is_free);
        (name.unwrap_or_default(), tidy(end + way * height))
    }
}
