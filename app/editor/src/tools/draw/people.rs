//! People: in an area, over a whole floor, or one by one.

use super::append;
use crate::{
    Document, EntryId, Floor,
    tools::{
        Item, Outcome, Piece, Tools,
        geometry::{rectangle, ring},
        sketch::Role,
    },
};
use glam::DVec2;
use outflow_formats::Geometry;
use outflow_scenario::write::{points, table};
use toml::Table;

/// Square metres for each person, until a count is typed.
pub(in crate::tools) const LOAD: f64 = 6.0;
/// Metres from the middle of a usual body to its rim.
const RADIUS: f64 = 0.2;

/// A typed number as one of people.
pub(in crate::tools) fn count(number: f64) -> Outcome<f64> {
    match number.fract() == 0.0 {
        true => Ok(number),
        false => Err(format!("{number} is no whole number of people.").into()),
    }
}

impl Tools {
    /// `place` are the keys that say where, and `metres` the square metres of that.
    pub(super) fn add_people(
        &mut self,
        document: &mut Document,
        floor: &Floor,
        mut place: Table,
        metres: f64,
    ) -> Outcome {
        let count = self
            .setting
            .unwrap_or((metres / LOAD - 1e-3).ceil().max(1.0));
        place.insert("count".into(), (count as i64).into());
        self.add_on(document, "population", floor, place)
    }

    pub(super) fn fill_floor(&mut self, document: &mut Document, at: DVec2) -> Outcome {
        let floor = self.standing_room(at)?;
        let bounds = self.sketch.bounds(|it| it.item.entry == floor.id);
        let (_, metres) = self.floor_under(&ring(&rectangle(bounds.min, bounds.max)))?;
        self.add_people(document, &floor, Table::new(), metres)
    }

    /// The floor on which someone could stand at a point.
    pub(super) fn standing_room(&self, at: DVec2) -> Outcome<Floor> {
        let floor = self
            .sketch
            .floor_at(at)
            .ok_or("Nobody can stand there: click on the floor.")?;
        match self.sketch.walls_near(at, RADIUS - 1e-6).next() {
            Some(_) => Err("That is too near a wall.".into()),
            None => Ok(self.sketch.floors[floor].floor.clone()),
        }
    }

    pub(super) fn add_person(&mut self, document: &mut Document, at: DVec2) -> Outcome {
        let floor = self.standing_room(at)?;
        let mut near = self.sketch.sides_near(at, 2.0 * RADIUS - 1e-6);
        if near.any(|it| {
            matches!(
                self.sketch.figures[it.figure].item.piece,
                Some(Piece::Position(_))
            )
        }) {
            return Err("Someone stands there already.".into());
        }
        let selected = self.selection.first().map(|item| item.entry);
        let listed = |entry: &EntryId| {
            let mut figures = self.sketch.figures.iter();
            figures.any(|it| {
                let is_person = it.role == Role::Point && it.item.piece.is_some();
                is_person
                    && it.item.entry == *entry
                    && self.sketch.floors[it.floor].floor.name == floor.name
            })
        };
        let population = selected.filter(listed);
        let item = self.edit(document, "Add a person", |tools, document| {
            tools.add_position(document, population, &floor, at)
        })?;
        self.selection = vec![item];
        Ok(())
    }

    /// To a population that lists its positions, or else to a new one.
    pub(in crate::tools) fn add_position(
        &self,
        document: &mut Document,
        population: Option<EntryId>,
        floor: &Floor,
        at: DVec2,
    ) -> Outcome<Item> {
        let (entry, index) = match population {
            Some(entry) => (
                entry,
                append(document, entry, "positions", Geometry::Point(at))?,
            ),
            None => {
                let floor = self.written_name(document, floor);
                let keys = table([("floor", floor.into()), ("positions", points(&[at]))]);
                (document.add("population", keys)?, 0)
            }
        };
        Ok(Item {
            entry,
            piece: Some(Piece::Position(index)),
        })
    }
}
