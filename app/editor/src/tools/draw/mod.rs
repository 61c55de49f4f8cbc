//! Drawing something new: by clicks, by a drag or by typed lengths.

mod areas;
mod draft;
mod openings;
mod people;
mod stairs;
mod storeys;

pub(super) use areas::{add_block, usual_seats};
pub(super) use openings::{Doorway, along};
pub(super) use people::{LOAD, count};
pub use storeys::Side;

use super::{
    Item, Outcome, Piece, Tool, Tools,
    geometry::{SAME, rectangle},
    input::{Gesture, SLIP},
};
use crate::{Document, EntryId, Floor, Key};
use glam::DVec2;
use outflow_building::fits;
use outflow_formats::Geometry;
use toml::Table;

impl Tools {
    /// A click, which snapped from `point` to `at`.
    pub(super) fn draw_at(&mut self, document: &mut Document, at: DVec2, point: DVec2) -> Outcome {
        self.typed.0.clear();
        if self.tool != Tool::Floor && self.tool != Tool::Scale {
            self.level()?;
        }
        match self.tool {
            Tool::Person => self.add_person(document, at),
            tool if tool.usual_width().is_some() => {
                let doorway = self.doorway_at(point)?;
                self.add_doorway(document, doorway)
            }
            _ => self.add_corner(document, at, point),
        }
    }

    /// A drag.
    pub(super) fn draw_between(
        &mut self,
        document: &mut Document,
        from: DVec2,
        to: DVec2,
    ) -> Outcome {
        self.typed.0.clear();
        match self.tool {
            Tool::Wall => self.add_wall(document, vec![from, to]),
            tool if tool.draws_area() => self.add_area(document, rectangle(from, to)),
            _ => {
                let doorway = self.doorway_between(from, to)?;
                self.add_doorway(document, doorway)
            }
        }
    }

    fn add_corner(&mut self, document: &mut Document, at: DVec2, point: DVec2) -> Outcome {
        let Gesture::Corners(corners, last) = &mut self.gesture else {
            self.gesture = Gesture::Corners(vec![at], point);
            return Ok(());
        };
        let is_again = corners[corners.len() - 1].distance(at) < SAME
            || last.distance(point) * self.view.scale <= f64::from(SLIP);
        let closes = corners.len() > 2 && corners[0].distance(at) < SAME;
        if self.tool == Tool::Scale {
            corners.truncate(1);
            corners.extend((corners[0].distance(at) >= SAME).then_some(at));
            return Ok(());
        } else if !is_again && (!closes || self.tool == Tool::Wall) {
            corners.push(if closes { corners[0] } else { at });
            *last = point;
        }
        match is_again || closes {
            true => self.finish_corners(document),
            false => Ok(()),
        }
    }

    pub(super) fn finish_corners(&mut self, document: &mut Document) -> Outcome {
        if self.tool == Tool::Scale {
            return Err("Type the metres between the two points first.".into());
        }
        let Gesture::Corners(corners, _) = std::mem::take(&mut self.gesture) else {
            return Ok(());
        };
        match (self.tool, &corners[..]) {
            (Tool::Room, &[at]) => self.name_room(document, at),
            (Tool::People, &[at]) => self.fill_floor(document, at),
            (_, [_]) => Ok(()),
            (Tool::Wall, _) => self.add_wall(document, corners),
            (_, &[from, to]) => self.add_area(document, rectangle(from, to)),
            _ => self.add_area(document, corners),
        }
    }

    /// Enter, after a measure.
    pub(super) fn draw_as_typed(&mut self, document: &mut Document) -> Outcome {
        self.typed.measure()?;
        let Some((corners, is_rectangle)) =
            self.draft().filter(|_| self.tool.usual_width().is_none())
        else {
            self.take_setting()?;
            return match self.typed.is_empty() {
                true => Ok(()),
                false => Err("Click where it starts, and then type its length.".into()),
            };
        };
        self.press = None;
        match (self.tool, &self.gesture) {
            (Tool::Scale, Gesture::Corners(line, _)) if line.len() == 2 => {
                let line = [line[0], line[1]];
                self.scale_picture(document, line, self.typed.number()?)
            }
            (Tool::Scale, _) => Err("Click two points of the picture first.".into()),
            _ if is_rectangle => {
                self.gesture = Gesture::Idle;
                self.add_area(document, corners)
            }
            _ => {
                let next = corners[corners.len() - 1];
                if matches!(self.gesture, Gesture::Idle) {
                    self.gesture = Gesture::Corners(vec![corners[0]], corners[0]);
                } else if let Gesture::Corners(_, last) = &mut self.gesture {
                    // However short it is, it is no second click.
                    *last = DVec2::INFINITY;
                }
                self.add_corner(document, next, next)
            }
        }
    }

    /// Takes a typed number as the width or the count of what is drawn next.
    pub(super) fn take_setting(&mut self) -> Outcome {
        let is_count = self.tool == Tool::People && matches!(self.gesture, Gesture::Idle);
        if self.typed.is_empty() || !is_count && self.tool.usual_width().is_none() {
            return Ok(());
        }
        let number = self.typed.number();
        self.typed.0.clear();
        self.setting = Some(if is_count {
            people::count(number?)?
        } else {
            number?
        });
        Ok(())
    }

    fn add_wall(&mut self, document: &mut Document, corners: Vec<DVec2>) -> Outcome {
        let middle = corners[0].midpoint(corners[1]);
        if corners[0].distance(corners[1]) < SAME {
            return Err("That wall has no length.".into());
        }
        let floor = self.level_at(middle)?.id;
        let index = self.edit(document, "Draw a wall", |_, document| {
            append(document, floor, "walls", Geometry::Line(corners))
        })?;
        self.selection = vec![Item {
            entry: floor,
            piece: Some(Piece::Wall(index)),
        }];
        Ok(())
    }

    /// The floor in hand.
    pub(super) fn level(&self) -> Outcome<&Floor> {
        self.floor.as_ref().ok_or("Draw a floor first.".into())
    }

    /// The floor that is shown at a point, or else the one in hand.
    pub(super) fn level_at(&self, point: DVec2) -> Outcome<&Floor> {
        let found = self
            .sketch
            .floor_at(point)
            .map(|at| &self.sketch.floors[at].floor);
        found.map_or_else(|| self.level(), Ok)
    }

    /// The name that means a floor as it is written: all its storeys, if it repeats.
    pub(super) fn written_name(&self, document: &Document, floor: &Floor) -> String {
        let pattern = document.floor_pattern(floor.id);
        let means_more = self
            .floors
            .iter()
            .any(|it| it.id != floor.id && fits(&pattern, &it.name));
        if means_more {
            floor.name.clone()
        } else {
            pattern
        }
    }

    /// The `floor` of a new entry. A way out or a fire on every storey is seldom meant.
    pub(super) fn floor_key(&self, document: &Document, kind: &str, floor: &Floor) -> String {
        match kind {
            "exit" | "hazard" => floor.name.clone(),
            _ => self.written_name(document, floor),
        }
    }

    /// Adds an entry on a floor, and selects it.
    fn add_on(
        &mut self,
        document: &mut Document,
        kind: &'static str,
        floor: &Floor,
        rest: Table,
    ) -> Outcome {
        let mut keys = Table::new();
        keys.insert("floor".into(), self.floor_key(document, kind, floor).into());
        keys.extend(rest);
        self.add(document, kind, keys)
    }

    fn add(&mut self, document: &mut Document, kind: &'static str, keys: Table) -> Outcome {
        let entry = self.edit(document, &format!("Add {kind}"), |_, document| {
            Ok(document.add(kind, keys)?)
        })?;
        self.selection = vec![entry.into()];
        Ok(())
    }
}

/// Adds a shape to those of a key, and gives its index.
pub(super) fn append(
    document: &mut Document,
    entry: EntryId,
    key: impl Into<Key>,
    shape: Geometry,
) -> Outcome<usize> {
    let key = key.into();
    let mut shapes = document.shapes(entry, key.clone())?;
    shapes.push(shape);
    document.set_shapes(entry, key, &shapes)?;
    Ok(shapes.len() - 1)
}
