//! AutoCAD's drawing exchange format, as text or binary.
//!
//! The `dxf` crate reads no hatches, which is how many walls are drawn.

mod curve;
mod entity;
mod fit;
mod hatch;
mod objects;
mod pairs;
mod polyline;
#[cfg(test)]
mod tests;
mod text;

pub use curve::Curve;
pub use entity::{Body, Entity, Insert};
pub use pairs::decode;

use crate::{
    Error, Result,
    limits::{NESTING, VERTICES},
    text::excerpt,
};
use glam::DVec2;
use objects::Objects;
use pairs::{Group, Records};
use polyline::{Polyline, Vertex};
use std::collections::HashMap;

/// The metres in the unit of each `$INSUNITS` code that plans are drawn in.
const UNITS: [(u8, f64); 9] = [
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

/// A drawing, with its blocks not yet in place.
#[derive(Default)]
pub struct File<'a> {
    /// The metres in one unit, if the header says.
    pub unit: Option<f64>,
    /// The layers' names.
    pub layers: Vec<String>,
    /// The layers that are switched off or frozen.
    pub hidden: Vec<usize>,
    /// The blocks by their names in lower case.
    pub blocks: HashMap<String, Block<'a>>,
    /// The names of dynamic blocks, by those of their nameless copies in lower case.
    pub originals: HashMap<String, String>,
    /// The outlines that inserts are clipped to, in their blocks' coordinates, by their handles.
    pub clips: HashMap<String, Vec<DVec2>>,
    /// What is in model space.
    pub model: Vec<Entity<'a>>,
    layer_numbers: HashMap<String, usize>,
}

/// Entities that are drawn wherever the block is inserted.
#[derive(Default)]
pub struct Block<'a> {
    /// The point that lands on an insert's.
    pub base: DVec2,
    /// Its content.
    pub entities: Vec<Entity<'a>>,
    /// Whether its content is in another file.
    pub external: bool,
}

/// The vertices of each block and how deeply its own nest; `None` while it is being measured.
type Sizes = HashMap<String, Option<(usize, usize)>>;

/// Undoes the `\U+00FC` with which older files write what their code page lacks.
pub fn unescape(name: &str) -> String {
    let mut parts = name.split("\\U+");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let letter = part
            .get(..4)
            .and_then(|hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?));
        text.extend(letter);
        text += &part[if letter.is_some() { 4 } else { 0 }..];
    }
    text
}

impl<'a> File<'a> {
    /// Reads a text DXF. One that would be too large with its blocks in place is refused.
    pub fn read(text: &'a str) -> Result<Self> {
        let (mut file, mut records) = (Self::default(), Records::new(text)?);
        let (mut has_entities, mut objects) = (false, Objects::default());
        while let Some(kind) = records.next(false)? {
            let group = Group(&records.pairs);
            let title = group.text(2).unwrap_or_default().to_ascii_uppercase();
            match (&*kind.to_ascii_uppercase(), &*title) {
                ("SECTION", "BLOCKS") => drop(file.read_entities(&mut records)?),
                ("SECTION", "ENTITIES") => {
                    let mut entities = file.read_entities(&mut records)?;
                    file.model.append(&mut entities);
                    has_entities = true;
                }
                ("SECTION", _) => {
                    let is_unit = |own: &Group| own.0[0].text.eq_ignore_ascii_case("$INSUNITS");
                    if let Some(unit) = group.split(9).find(is_unit) {
                        let code = unit.number(70, 0.0) as u8;
                        file.unit = UNITS.iter().find(|own| own.0 == code).map(|own| own.1);
                    }
                }
                ("LAYER", _) if group.flag(70, 1) || group.number(62, 0.0) < 0.0 => {
                    let layer = file.layer(group.text(2).unwrap_or("0"));
                    file.hidden.push(layer);
                }
                (kind, _) => objects.read(kind, group),
            }
        }
        if !has_entities {
            let cause = "the DXF has no ENTITIES section; it may be cut off";
            return Err(Error::new(cause));
        }
        file.size(&file.model, 0, &mut Sizes::new())?;
        (file.originals, file.clips) = (objects.originals(), objects.clips());
        Ok(file)
    }

    /// Names of layers are the same in any case.
    fn layer(&mut self, name: &str) -> usize {
        let name = unescape(name);
        let number = self.layer_numbers.entry(name.to_lowercase());
        *number.or_insert_with(|| {
            self.layers.push(name);
            self.layers.len() - 1
        })
    }

    /// Reads to the end of a section. It files the blocks, and returns the entities outside them.
    fn read_entities(&mut self, records: &mut Records<'a>) -> Result<Vec<Entity<'a>>> {
        let (mut name, mut block) = (String::new(), Block::default());
        let (mut polyline, mut count) = (None::<Polyline>, 0);
        while let Some(kind) = records.next(true)? {
            let (group, upper) = (Group(&records.pairs), kind.to_ascii_uppercase());
            let text = |code| records.pairs.iter().find(|pair| pair.code == code);
            let [title, handle] = [2, 5].map(|code| text(code).map_or("", |pair| pair.text));
            count += 1;
            VERTICES.check(count)?;
            if let Some(open) = polyline.take_if(|_| upper != "VERTEX")
                && let Some(Entity {
                    body: body @ Body::Stroke(..),
                    ..
                }) = block.entities.last_mut()
            {
                *body = open.body();
            }
            match &*upper {
                "ENDSEC" => return Ok(block.entities),
                "BLOCK" => {
                    (name, block.base, block.external) =
                        (title.to_lowercase(), group.point(10), group.flag(70, 4))
                }
                "ENDBLK" => drop(self.blocks.insert(name.clone(), std::mem::take(&mut block))),
                // A spline's frame is not on the curve.
                "VERTEX" if !group.flag(70, 16) => polyline
                    .iter_mut()
                    .for_each(|open| open.vertices.push(Vertex::read(group, open.widths))),
                "VERTEX" | "SEQEND" => {}
                // On paper, or invisible.
                _ if group.flag(67, 1) || group.flag(60, 1) => {}
                _ => {
                    let layer = self.layer(group.text(8).unwrap_or("0"));
                    block
                        .entities
                        .push(entity::read(kind, layer, group, [title, handle]));
                    polyline = (upper == "POLYLINE").then(|| Polyline::start(group));
                }
            }
        }
        let cause = "the DXF is cut off in the middle of a section";
        Err(Error::at_line(records.line, cause))
    }

    /// The vertices of some entities with their blocks in place, and how deeply those nest.
    fn size(&self, entities: &[Entity], depth: usize, known: &mut Sizes) -> Result<(usize, usize)> {
        NESTING.check(depth)?;
        let (mut vertices, mut levels) = (0_usize, 0);
        for entity in entities {
            let more = match &entity.body {
                Body::Stroke(curves, _) => curves.iter().map(Curve::vertices).sum(),
                Body::Ribbon(parts) => parts
                    .iter()
                    .flat_map(|part| &part.0)
                    .map(Curve::vertices)
                    .sum(),
                Body::Lines(lines) => lines.iter().map(Vec::len).sum(),
                Body::Fill(paths) => paths.iter().flatten().map(Curve::vertices).sum(),
                Body::Text(_) | Body::Annotation | Body::Unreadable => 0,
                Body::Insert(insert) => {
                    let (inner, below) = self.block_size(insert.block, depth + 1, known)?;
                    levels = levels.max(below + 1);
                    let copies = insert.grid[0].saturating_mul(insert.grid[1]);
                    copies.saturating_mul(inner + 1)
                }
            };
            vertices = vertices.saturating_add(more.max(1));
            VERTICES.check(vertices)?;
        }
        NESTING.check(depth + levels)?;
        Ok((vertices, levels))
    }

    fn block_size(&self, name: &str, depth: usize, known: &mut Sizes) -> Result<(usize, usize)> {
        let key = name.to_lowercase();
        match (known.get(&key), self.blocks.get(&key)) {
            (Some(Some(size)), _) => Ok(*size),
            (Some(None), _) => Err(Error::new(format!(
                "the block \"{}\" inserts itself, so it is {NESTING}",
                excerpt(name)
            ))),
            (None, None) => Ok((0, 0)),
            (None, Some(block)) => {
                known.insert(key.clone(), None);
                let size = self.size(&block.entities, depth, known)?;
                known.insert(key, Some(size));
                Ok(size)
            }
        }
    }
}
