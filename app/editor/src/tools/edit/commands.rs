//! Edits by keys and double clicks: nudging, typed sizes, corners and deleting.

use super::changes::{Before, Changes};
use crate::{
    Document, EntryId, Key,
    tools::{
        Item, Outcome, Piece, Tools,
        draw::count,
        geometry::{SAME, resized, tidied},
        input::Gesture,
        sketch::{Figure, Grip, Role, number, width_key},
        snap::{least, step_along},
        typed::Measure,
    },
};
use glam::{DVec2, dvec2};
use outflow_formats::Geometry;
use std::collections::{BTreeMap, BTreeSet};

impl Tools {
    /// What is selected, for the history.
    pub(in crate::tools) fn selection_noun(&self) -> String {
        match self.selection[..] {
            [only] => only.noun().to_owned(),
            _ => format!("{} things", self.selection.len()),
        }
    }

    /// Makes one step of the history from new points.
    fn change(
        &mut self,
        document: &mut Document,
        verb: &str,
        make: impl FnOnce(&Self, &mut Changes),
    ) -> Outcome {
        let before: Before = self.before(document);
        let mut changes = before.unchanged();
        make(self, &mut changes);
        let label = format!("{verb} {}", self.selection_noun());
        self.edit(document, &label, |_, document| changes.write(document))?;
        self.tell_of_loose(document, &before.loose);
        if verb == "Move" {
            self.tell_of_shared(document, &before);
        }
        Ok(())
    }

    /// The one figure that is selected, apart from those that only follow from it.
    pub(in crate::tools) fn sole_figure(&self) -> Option<(usize, &Figure)> {
        let figures = self.sketch.figures.iter().enumerate();
        let mut selected =
            figures.filter(|(_, it)| it.has_handles(&self.selection) && it.role != Role::Target);
        selected.next().filter(|_| selected.next().is_none())
    }

    pub(in crate::tools) fn nudge(&mut self, document: &mut Document, way: DVec2) -> Outcome {
        self.change(document, "Move", |tools, changes| {
            let (before, by) = (changes.before, way * tools.view.grid());
            let opening = tools.sole_figure().filter(|it| it.1.role == Role::Opening);
            match opening.and_then(|(index, it)| {
                Some((
                    index,
                    it.line(),
                    tools.sketch.walls_along(it.line()).next()?,
                ))
            }) {
                Some((index, line, side)) => {
                    let along =
                        line.direction() * line.direction().dot(way).round() * tools.view.grid();
                    let (_, line) = tools.slid(
                        before,
                        index,
                        tools.sketch.straight(side),
                        line.at(0.5) + along,
                    );
                    changes.set_line(index, line);
                }
                None => changes.shift(&before.moving_with(&tools.selection), by),
            }
        })
    }

    /// Enter after a measure: how far a drag goes, or the size of what is selected.
    pub(in crate::tools) fn edit_as_typed(&mut self, document: &mut Document) -> Outcome {
        if matches!(self.gesture, Gesture::Drag(_)) {
            return self.drag_by(document, self.typed.number()?);
        }
        let measure = self.typed.measure()?;
        if let ([Item { entry, piece: None }], Measure::Length(typed)) =
            (&self.selection[..], measure)
        {
            let entry = *entry;
            let is_wide = width_key(entry)
                .filter(|&key| entry.kind == "stair" || number(document, entry, key).is_some());
            if let Some(key) = is_wide {
                return self.edit(document, "Set the width", |_, document| {
                    Ok(document.set(entry, key, typed)?)
                });
            } else if document.get(entry, "count").is_some() {
                let people = count(typed)? as i64;
                return self.edit(document, "Set the count", |_, document| {
                    Ok(document.set(entry, "count", people)?)
                });
            }
        }
        let sole = self
            .sole_figure()
            .map(|(index, it)| (index, it.role, it.points.clone(), it.line(), it.bounds));
        let (index, points) = match (sole, measure) {
            (Some((index, Role::Opening, _, line, _)), Measure::Length(width)) => {
                let wall = self.sketch.walls_along(line).next().map(|side| self.sketch.straight(side));
                if wall.is_some_and(|wall| wall.length() < width - SAME) {
                    return Err(format!("Its wall is shorter than {width} m.").into());
                }
                let line = wall.map_or(resized(line, width), |wall| crate::tools::draw::along(wall, line.at(0.5), width));
                return self.change(document, "Resize", |_, changes| changes.set_line(index, line));
            }
            (Some((index, Role::Wall, points, line, _)), Measure::Length(metres)) if points.len() == 2 => {
                (index, vec![line.a, tidied(line.a + line.direction() * metres)])
            }
            (Some((index, _, points, _, bounds)), Measure::Size(width, depth)) if bounds.size().min_element() > SAME && points.len() > 2 => {
                let scaled = |point: DVec2| tidied(bounds.min + (point - bounds.min) / bounds.size() * dvec2(width, depth));
                (index, points.into_iter().map(scaled).collect())
            }
            _ => return Err("Select an opening for a width, a wall for a length, people for a count, or an area for 20x10.".into()),
        };
        self.change(document, "Resize", |_, changes| changes.set(index, points))
    }

    /// Takes out the corner at a point, or puts one into the side there.
    pub(in crate::tools) fn toggle_corner(
        &mut self,
        document: &mut Document,
        point: DVec2,
    ) -> Outcome {
        let reach = self.view.reach();
        let Some(hit) = self.sketch.pick(point, reach, &self.selection) else {
            return Ok(());
        };
        let figure = &self.sketch.figures[hit.figure];
        if !figure.has_handles(&self.selection) || !(figure.is_ring || figure.role == Role::Wall) {
            return Ok(());
        }
        let mut points = figure.points.clone();
        let is_closed =
            !figure.is_ring && points.len() > 2 && points[0] == points[points.len() - 1];
        if let Grip::Corner(corner) = hit.grip {
            let fewest = if figure.is_ring {
                3
            } else {
                2 + 2 * usize::from(is_closed)
            };
            if points.len() <= fewest {
                return Err("It needs all its corners. Delete removes the whole of it.".into());
            }
            points.retain(|&it| it != figure.points[corner]);
            if is_closed && points[0] != points[points.len() - 1] {
                points.push(points[0]);
            }
            if points.len() < fewest {
                return Ok(());
            }
        } else {
            let sides = figure
                .sides()
                .enumerate()
                .filter(|it| it.1.distance(point) <= reach);
            let Some((index, side)) = least(sides, |it| it.1.distance(point)) else {
                return Ok(());
            };
            let is_between = |at: &DVec2| (0.001..0.999).contains(&side.share(*at));
            let places = [
                step_along(side, point, self.step()),
                tidied(side.nearest(point)),
            ];
            points.splice(index + 1..=index, places.into_iter().find(is_between));
        }
        self.change(document, "Reshape", |_, changes| {
            changes.set(hit.figure, points)
        })
    }

    pub(in crate::tools) fn delete(&mut self, document: &mut Document) -> Outcome {
        if self.selection.is_empty() {
            return Ok(());
        }
        let loose = self.sketch.loose_openings(document);
        let floor = self.floor().map(str::to_owned);
        self.edit(
            document,
            &format!("Delete {}", self.selection_noun()),
            |tools, document| {
                let whole = tools.selection.iter().filter(|item| item.piece.is_none());
                let mut entries = BTreeSet::from_iter(whole.map(|item| item.entry));
                tools.delete_pieces(document, &mut entries)?;
                if !entries.is_empty() {
                    document.delete(&Vec::from_iter(entries))?;
                }
                Ok(())
            },
        )?;
        self.selection.clear();
        if self.floor() == floor.as_deref() {
            self.tell_of_loose(document, &loose);
        }
        Ok(())
    }

    /// Deletes those of entries that stay. A population that loses all its people joins `entries`.
    fn delete_pieces(&self, document: &mut Document, entries: &mut BTreeSet<EntryId>) -> Outcome {
        let mut lists: BTreeMap<(EntryId, &str), Vec<Geometry>> = BTreeMap::new();
        // From the last, so that the indices of the rest hold.
        for &Item { entry, piece } in self
            .selection
            .iter()
            .rev()
            .filter(|it| !entries.contains(&it.entry))
        {
            let (key, index) = match piece {
                Some(Piece::Wall(index)) => ("walls", index),
                Some(Piece::Obstacle(index)) => ("obstacles", index),
                Some(Piece::Position(index)) => ("positions", index),
                Some(Piece::Hole(index, _)) => ("walkable", index),
                Some(Piece::Seats(block)) => {
                    let is_only = document.get(entry, Key::top("seats").index(1)).is_none();
                    let key = if is_only {
                        Key::top("seats")
                    } else {
                        Key::top("seats").index(block)
                    };
                    document.remove(entry, key)?;
                    continue;
                }
                None => continue,
            };
            let shapes = lists
                .entry((entry, key))
                .or_insert_with(|| self.sketch.shapes(entry, key).to_vec());
            match (piece, &mut shapes[index]) {
                (Some(Piece::Hole(_, ring)), Geometry::Polygon(rings)) => drop(rings.remove(ring)),
                _ => drop(shapes.remove(index)),
            }
        }
        for ((entry, key), shapes) in lists {
            match key == "positions" && shapes.is_empty() {
                true => drop(entries.insert(entry)),
                false => document.set_shapes(entry, key, &shapes)?,
            }
        }
        Ok(())
    }
}
