//! Pasting, on the same floor or another.

use super::clipboard::Copied;
use crate::{
    Document, Floor, Key,
    tools::{
        Item, Outcome, Piece, Side, Tools,
        draw::{add_block, along, append},
        geometry::{SAME, rounded, tidied},
        snap::least,
    },
};
use glam::DVec2;
use outflow_formats::Geometry;
use toml::{Table, Value};

/// Where pasted things go.
struct Placing {
    floor: Floor,
    is_other_floor: bool,
    /// From where they were.
    map: Box<dyn Fn(DVec2) -> DVec2>,
}

impl Placing {
    fn shapes(&self, shapes: &[Geometry]) -> Vec<Geometry> {
        let mut shapes = shapes.to_vec();
        shapes
            .iter_mut()
            .for_each(|shape| shape.transform(&self.map));
        shapes
    }
}

impl Tools {
    /// A floor is pasted as a storey above all others, with whatever was copied along with it.
    pub(in crate::tools) fn paste(&mut self, document: &mut Document) -> Outcome {
        let (from, middle) = self
            .clipboard
            .from
            .clone()
            .ok_or("Nothing has been copied.")?;
        let loose = self.sketch.loose_openings(document);
        let (items, floor, left_out) = self.edit(document, "Paste", |tools, document| {
            let (mut items, mut left_out) = (Vec::new(), 0);
            let mut things = Vec::from_iter(&tools.clipboard.things);
            let is_floor = |thing: &&Copied| matches!(thing, Copied::Entry("floor", ..));
            let placing = match things.iter().position(is_floor).map(|at| things.remove(at)) {
                Some(Copied::Entry(_, keys, shapes)) => {
                    let floor = tools.paste_floor(document, keys, shapes)?;
                    items.push(floor.id.into());
                    // An exit would open on thin air.
                    things.retain(|it| !matches!(it, Copied::Entry("exit", ..)));
                    Placing {
                        floor,
                        is_other_floor: true,
                        map: Box::new(|point| point),
                    }
                }
                _ => tools.placing(&from, middle)?,
            };
            for thing in things {
                let item = tools.paste_one(document, thing, &placing)?;
                left_out += usize::from(item.is_none());
                items.extend(item);
            }
            Ok((items, placing.floor, left_out))
        })?;
        let is_same_floor = self.floor() == Some(&floor.name);
        self.set_floor(document, &floor.name);
        self.set_selection(items);
        if left_out > 0 {
            self.notices.push("Stairs, stairwells and lifts name their own floors, and so were not pasted on this one.".into());
        }
        self.tell_of_loose(
            document,
            &if is_same_floor {
                loose
            } else {
                Default::default()
            },
        );
        Ok(())
    }

    /// Copies and pastes, and leaves the clipboard as it was.
    pub(in crate::tools) fn duplicate(&mut self, document: &mut Document) -> Outcome {
        if let [Item { entry, piece: None }] = self.selection[..]
            && !self
                .sketch
                .figures
                .iter()
                .any(|it| it.item.entry == entry && it.source.is_some())
        {
            self.selection = vec![document.duplicate(entry)?.into()];
            return Ok(());
        }
        let kept = (std::mem::take(&mut self.clipboard), self.pointer.take());
        let outcome = self.copy(document).and_then(|()| self.paste(document));
        (self.clipboard, self.pointer) = kept;
        outcome
    }

    /// In the same place on another floor; on the same one at the pointer, by whole steps.
    fn placing(&self, from: &str, middle: DVec2) -> Outcome<Placing> {
        let floor = self.level()?.clone();
        let is_own = self
            .floors
            .iter()
            .any(|it| it.name == from && it.id == floor.id);
        if !is_own {
            return Ok(Placing {
                floor,
                is_other_floor: true,
                map: Box::new(|point| point),
            });
        }
        let step = self.view.grid();
        let point = self.raw().unwrap_or(middle);
        let by = (point - middle).map(|metres| rounded(metres, step));
        // Never just over what was copied, where it would not be seen.
        let (by, point) = match self.clipboard.opening {
            _ if by.length() >= SAME => (by, point),
            Some(line) => {
                let along = line.direction() * (line.length() + step);
                (along, middle + along)
            }
            None => (DVec2::new(2.0 * step, -2.0 * step), point),
        };
        let in_wall = self.clipboard.opening.and_then(|old| {
            let walls = self.sketch.walls_near(point, 3.0 * self.view.reach());
            let wall = self
                .sketch
                .straight(least(walls, |side| side.line.distance(point))?);
            let now = along(
                wall,
                self.middle_on(wall, point, old.length()),
                old.length(),
            );
            let now = if now.direction().dot(old.direction()) < 0.0 {
                now.reversed()
            } else {
                now
            };
            (wall.length() >= old.length() - SAME).then_some((old, now))
        });
        let map: Box<dyn Fn(DVec2) -> DVec2> = match in_wall {
            Some((old, now)) => {
                let turn = DVec2::from_angle(old.direction().angle_to(now.direction()));
                Box::new(move |point| tidied(now.a + turn.rotate(point - old.a)))
            }
            None => Box::new(move |point| tidied(point + by)),
        };
        Ok(Placing {
            floor,
            is_other_floor: false,
            map,
        })
    }

    fn paste_floor(
        &self,
        document: &mut Document,
        keys: &Table,
        shapes: &[(Key, Vec<Geometry>)],
    ) -> Outcome<Floor> {
        let (name, elevation) = self.next_storey(document, Side::Above);
        let mut keys = keys.clone();
        keys.remove("repeat");
        keys.insert("name".into(), name.as_str().into());
        keys.insert("elevation".into(), elevation.into());
        let entry = document.add("floor", keys)?;
        for (key, shapes) in shapes {
            document.set_shapes(entry, key.clone(), shapes)?;
        }
        let shafts = self.sketch.openings().map(|it| it.1.item.entry);
        let shafts = shafts.filter(|it| matches!(it.kind, "stairwell" | "lift"));
        self.extend_shafts(document, shafts, &name, Side::Above)?;
        let floor = document.floors().into_iter().find(|it| it.id == entry);
        floor.ok_or("That floor cannot be pasted.".into())
    }

    fn paste_one(
        &self,
        document: &mut Document,
        thing: &Copied,
        placing: &Placing,
    ) -> Outcome<Option<Item>> {
        let floor = &placing.floor;
        let add = |document: &mut Document, kind, keys: &Table| {
            let mut keys = keys.clone();
            if let Some(name) = keys.get("name").and_then(Value::as_str) {
                let stem = name
                    .trim_end_matches(|it: char| it.is_ascii_digit())
                    .trim_end();
                let name = document.free_name(kind, if stem.is_empty() { kind } else { stem });
                keys.insert("name".into(), name.into());
            }
            if placing.is_other_floor {
                keys.insert("floor".into(), self.floor_key(document, kind, floor).into());
            }
            document.add(kind, keys)
        };
        Ok(Some(match thing {
            Copied::Entry("floor", ..) => return Ok(None),
            Copied::Entry("stair" | "stairwell" | "lift", ..) if placing.is_other_floor => {
                return Ok(None);
            }
            Copied::Entry(kind, keys, shapes) => {
                let entry = add(document, *kind, keys)?;
                // People who are copied keep their goals.
                let is_place = |key: &Key| {
                    *kind != "population" || ["area".into(), "positions".into()].contains(key)
                };
                for (key, shapes) in shapes.iter().filter(|it| is_place(&it.0)) {
                    document.set_shapes(entry, key.clone(), &placing.shapes(shapes))?;
                }
                entry.into()
            }
            Copied::Shape(key, shape) => {
                let shape = placing.shapes(std::slice::from_ref(shape)).remove(0);
                let index = append(document, floor.id, *key, shape)?;
                let piece = if *key == "walls" {
                    Piece::Wall(index)
                } else {
                    Piece::Obstacle(index)
                };
                Item {
                    entry: floor.id,
                    piece: Some(piece),
                }
            }
            Copied::Seats(keys, area) => {
                let item = add_block(document, floor, keys.clone())?;
                document.set_shapes(
                    floor.id,
                    item.key().unwrap_or_default().field("area"),
                    &placing.shapes(area),
                )?;
                item
            }
            Copied::People(keys, positions) => {
                let entry = add(document, "population", keys)?;
                document.set_shapes(entry, "positions", &placing.shapes(positions))?;
                entry.into()
            }
        }))
    }
}
