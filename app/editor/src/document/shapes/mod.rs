//! Geometry, in whichever form the file has it: lists of points, WKT, or the name of a file.

mod forms;

pub(crate) use forms::Role;

use super::{Document, EntryId};
use crate::{Error, Geometry, Key, Result, text::Part};
use forms::{files_in, from_wkt, in_role, point, role, written};
use outflow_formats::{csv, text};
use outflow_scenario::{FLOOR, limits::PEOPLE};
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::SystemTime,
};
use toml::Value;

/// The shapes in the files that entries name, with the time at which each file was written.
pub(super) type Files = Mutex<HashMap<(PathBuf, Role), (Option<SystemTime>, Vec<Geometry>)>>;

impl Document {
    /// The keys of an entry that hold geometry, such as `walkable`, `top.line` or `seats[1].area`.
    pub fn geometry_keys(&self, id: EntryId) -> Vec<Key> {
        fn collect(value: &Value, at: Key, keys: &mut Vec<Key>) {
            match value {
                _ if Role::of(&at.0).is_some_and(|role| role.is_drawn(value)) => keys.push(at),
                Value::Array(items) => (items.iter().zip(0..))
                    .for_each(|(it, index)| collect(it, at.index(index), keys)),
                Value::Table(fields) if at != Key::top("values") => {
                    (fields.iter()).for_each(|(field, it)| collect(it, at.field(field), keys));
                }
                _ => {}
            }
        }
        let mut keys = Vec::new();
        if let Some(entry) = self
            .get(id, "")
            .filter(|_| id.is_listed() && id.kind != "type")
        {
            collect(entry, Key::default(), &mut keys);
        }
        keys
    }

    /// The shapes at a key, in metres and in the order of the file; none if it is not written.
    /// Rings do not repeat their first point. A wall that is written as a polygon is closed lines.
    pub fn shapes(&self, id: EntryId, key: impl Into<Key>) -> Result<Vec<Geometry>> {
        let key = key.into();
        let (role, value) = (role(&key)?, self.get(id, &key));
        let value = value.filter(|value| role.is_drawn(value));
        let shapes = value.map_or(Ok(Vec::new()), |value| self.read(id, role, value));
        shapes.map_err(|cause| Error::refused(format!("`{}`: {cause}", key.label())))
    }

    /// Makes a key hold these shapes, and takes it out if there are none. What has not changed stays
    /// as it is written. Shapes from another file are written here, and that file is left alone.
    pub fn set_shapes(&mut self, id: EntryId, key: impl Into<Key>, shapes: &[Geometry]) -> Result {
        let key = key.into();
        let (role, old) = (role(&key)?, self.get(id, &key));
        let earlier = self.shapes(id, &key)?;
        if earlier == shapes {
            return Ok(());
        } else if shapes
            .iter()
            .flat_map(Geometry::points)
            .any(|it| !it.is_finite())
        {
            return Err(Error::refused("coordinates must be finite"));
        }
        let value = match (role.item(), old) {
            _ if shapes.is_empty() => None,
            (Some(Role::Point), _) if role == Role::Goal && shapes.len() == 1 => {
                Some(written(Role::Point, shapes, None)?)
            }
            (Some(item), Some(Value::Array(items))) if role != Role::Goal => {
                Some(self.list(id, item, items, shapes)?)
            }
            (Some(Role::Area), Some(Value::String(_))) => Some(written(Role::Area, shapes, old)?),
            (Some(item), _) => Some(self.list(id, item, &[], shapes)?),
            (None, _) => Some(written(role, shapes, old)?),
        };
        let kept = value.as_ref().map(files_in).unwrap_or_default();
        let mut left = old.map(files_in).unwrap_or_default();
        left.retain(|file| !kept.contains(file) && !shapes.is_empty());
        self.transaction(&format!("Change {}", key.label()), |document| {
            match value {
                Some(value) => document.set(id, &key, value)?,
                None => document.remove(id, &key)?,
            }
            for file in left {
                let key = key.label();
                let notice = format!(
                    "`{key}` is now written out, and no longer read from {file}, which is unchanged"
                );

                document.notify(notice);
            }
            document.update_remark(id, &earlier, shapes)
        })
    }

    /// A list of shapes that has those of its `old` items which are unchanged.
    fn list(
        &self,
        id: EntryId,
        role: Role,
        old: &[Value],
        mut shapes: &[Geometry],
    ) -> Result<Value> {
        let read = |item| self.read(id, role, item).map_err(Error::Refused);
        let held = old.iter().map(read).collect::<Result<Vec<_>>>()?;
        let (mut items, mut next) = (Vec::new(), 0);
        // With as many shapes as before, each has only been changed in its place.
        let is_in_step = held.iter().map(Vec::len).sum::<usize>() == shapes.len();
        while !shapes.is_empty() {
            let is_next = |&at: &usize| !held[at].is_empty() && shapes.starts_with(&held[at]);
            let end = if is_in_step { next + 1 } else { old.len() };
            let taken = match (next..end.min(old.len())).find(is_next) {
                Some(at) => {
                    items.push(old[at].clone());
                    next = at + 1;
                    held[at].len()
                }
                None if is_in_step => {
                    for shape in shapes[..held[next].len()].chunks(1) {
                        items.push(written(role, shape, old.get(next))?);
                    }
                    next += 1;
                    held[next - 1].len()
                }
                None => {
                    items.push(written(role, &shapes[..1], None)?);
                    1
                }
            };
            shapes = &shapes[taken..];
        }
        Ok(items.into())
    }

    pub(super) fn read(
        &self,
        id: EntryId,
        role: Role,
        value: &Value,
    ) -> Result<Vec<Geometry>, String> {
        match (role, value) {
            (Role::Goal, _) if point(value).is_ok() => self.read(id, Role::Point, value),
            (Role::Point, _) => Ok(vec![Geometry::Point(point(value)?)]),
            (_, Value::String(text)) => from_wkt(role, text),
            (_, Value::Array(items)) => match role.item() {
                Some(role) => {
                    let each = items.iter().map(|item| self.read(id, role, item));
                    Ok(each.collect::<Result<Vec<_>, _>>()?.concat())
                }
                None => {
                    let line = items.iter().map(point).collect::<Result<_, _>>()?;
                    Ok(in_role(role, Geometry::Line(line)))
                }
            },
            _ => match value.get("file").and_then(Value::as_str) {
                Some(name) if name.contains(FLOOR) => {
                    Err("each floor has a file of its own".into())
                }
                Some(name) => self.read_file(role, &self.path_of(id.file, name)),
                None => Err("this is no list of points, WKT text or file".into()),
            },
        }
    }

    fn read_file(&self, role: Role, path: &Path) -> Result<Vec<Geometry>, String> {
        let (key, time) = (
            (path.to_owned(), role),
            path.metadata().and_then(|it| it.modified()).ok(),
        );
        let files = || {
            self.shape_files
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some((_, shapes)) = files().get(&key).filter(|known| known.0 == time) {
            return Ok(shapes.clone());
        }
        let text = text::read(path).map_err(|error| error.to_string());
        let shapes = text.and_then(|text| match role {
            Role::Points => {
                let rows = csv::points(&text, PEOPLE)
                    .map_err(|error| error.message)?
                    .rows;
                Ok(Vec::from_iter(
                    rows.iter().map(|row| Geometry::Point(row.1.into())),
                ))
            }
            _ => from_wkt(role, &text),
        });
        let shapes = shapes.map_err(|cause| format!("{}: {cause}", path.display()))?;
        files().insert(key, (time, shapes.clone()));
        Ok(shapes)
    }

    /// An import notes an opening's width beside its line, which must not be left to mislead.
    fn update_remark(&mut self, id: EntryId, old: &[Geometry], new: &[Geometry]) -> Result {
        let remark = |shapes: &[Geometry]| match shapes {
            [Geometry::Line(line)] if line.len() == 2 => Some(format!(
                "]]  # {} m\n",
                (line[0].distance(line[1]) * 100.0).round() / 100.0
            )),
            _ => None,
        };
        let text = self.file_mut(id.file)?;
        if let (Some(old), Some(new), Some(at)) =
            (remark(old), remark(new), text.own_part(id.kind, id.index))
            && old != new
            && text.parts()[at].text.contains(&old)
        {
            text.replace(
                at,
                Part::new(text.parts()[at].text.replacen(&old, &new, 1))?,
            );
        }
        Ok(())
    }
}
