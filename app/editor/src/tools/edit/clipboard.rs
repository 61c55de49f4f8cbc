//! Copying.

use crate::{
    Document, EntryId, Key,
    tools::{Item, Outcome, Piece, Tools, sketch::Role},
};
use glam::DVec2;
use outflow_building::geometry::Segment;
use outflow_formats::Geometry;
use toml::{Table, Value};

#[derive(Default)]
pub(in crate::tools) struct Clipboard {
    pub(super) things: Vec<Copied>,
    /// The name of the floor that they are from, and their middle there.
    pub(super) from: Option<(String, DVec2)>,
    /// The line of an opening that was copied alone.
    pub(super) opening: Option<Segment>,
}

pub(super) enum Copied {
    /// Its kind, its keys, and its shapes, which may have been in other files.
    Entry(&'static str, Table, Vec<(Key, Vec<Geometry>)>),
    /// A wall or an obstacle, with its key.
    Shape(&'static str, Geometry),
    Seats(Value, Vec<Geometry>),
    /// The keys of a population, and some of its positions.
    People(Table, Vec<Geometry>),
}

impl Tools {
    pub(in crate::tools) fn copy(&mut self, document: &Document) -> Outcome {
        let bounds = self
            .sketch
            .bounds(|it| it.is_among(&self.selection) && it.role != Role::Target);
        if bounds.is_empty() {
            return Err("Select something on the plan to copy.".into());
        }
        let mut things = Vec::new();
        let mut people: Option<EntryId> = None;
        for &Item { entry, piece } in &self.selection {
            let one = |key, index: usize| self.sketch.shapes(entry, key)[index].clone();
            match piece {
                None => {
                    let shapes = |key: Key| Ok((key.clone(), document.shapes(entry, key)?));
                    let shapes: Outcome<_> = document
                        .geometry_keys(entry)
                        .into_iter()
                        .map(shapes)
                        .collect();
                    things.push(Copied::Entry(entry.kind, keys(document, entry), shapes?));
                }
                Some(_) if self.selection.binary_search(&entry.into()).is_ok() => {}
                Some(Piece::Wall(index)) => {
                    things.push(Copied::Shape("walls", one("walls", index)))
                }
                Some(Piece::Obstacle(index)) => {
                    things.push(Copied::Shape("obstacles", one("obstacles", index)))
                }
                Some(Piece::Hole(index, ring)) => {
                    if let Geometry::Polygon(rings) = &self.sketch.shapes(entry, "walkable")[index]
                    {
                        things.push(Copied::Shape(
                            "obstacles",
                            Geometry::Polygon(vec![rings[ring].clone()]),
                        ));
                    }
                }
                Some(Piece::Seats(block)) => {
                    let key = Key::top("seats").index(block);
                    let area = self.sketch.shapes(entry, key.field("area")).to_vec();
                    things.extend(
                        document
                            .get(entry, key)
                            .map(|keys| Copied::Seats(keys.clone(), area)),
                    );
                }
                Some(Piece::Position(index)) => match things.last_mut() {
                    Some(Copied::People(_, all)) if people == Some(entry) => {
                        all.push(one("positions", index))
                    }
                    _ => {
                        people = Some(entry);
                        things.push(Copied::People(
                            keys(document, entry),
                            vec![one("positions", index)],
                        ));
                    }
                },
            }
        }
        let opening = self.sole_figure().filter(|it| it.1.role == Role::Opening);
        self.clipboard = Clipboard {
            things,
            from: Some((self.level()?.name.clone(), bounds.centre())),
            opening: opening.map(|it| it.1.line()),
        };
        Ok(())
    }
}

fn keys(document: &Document, entry: EntryId) -> Table {
    let keys = document
        .get(entry, Key::default())
        .and_then(Value::as_table);
    keys.cloned().unwrap_or_default()
}
