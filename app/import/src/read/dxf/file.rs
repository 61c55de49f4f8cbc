//! The sections of a DXF file.

use super::{
    curve::Curve,
    entity::{self, Body, Entity},
    pairs::{Group, Records},
};
use crate::{
    error::{Error, Result, excerpt},
    limits,
};
use glam::DVec2;
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct File<'a> {
    /// The header's `$INSUNITS`.
    pub(super) unit_code: usize,
    pub(super) layers: Vec<String>,
    /// The layers that are switched off or frozen.
    pub(super) hidden: Vec<usize>,
    /// By their names in lower case.
    pub(super) blocks: HashMap<String, Block<'a>>,
    pub(super) model: Vec<Entity<'a>>,
    layer_numbers: HashMap<String, usize>,
}

#[derive(Default)]
pub(super) struct Block<'a> {
    pub(super) base: DVec2,
    pub(super) entities: Vec<Entity<'a>>,
    /// Whether its content is in another file.
    pub(super) external: bool,
}

/// Undoes the `\U+00FC` with which older files write what their code page lacks.
pub(super) fn unescape(name: &str) -> String {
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

/// An old-style polyline whose vertices are being read.
struct OpenPolyline {
    closed: bool,
    vertices: Vec<(DVec2, f64)>,
}

impl<'a> File<'a> {
    pub(super) fn read(text: &'a str) -> Result<Self> {
        let (mut file, mut records) = (Self::default(), Records::new(text)?);
        let mut has_entities = false;
        while let Some(kind) = records.next(false)? {
            let group = Group(&records.pairs);
            match (
                &*kind.to_ascii_uppercase(),
                &*group.text(2).unwrap_or_default().to_ascii_uppercase(),
            ) {
                ("SECTION", "BLOCKS") => drop(file.read_entities(&mut records)?),
                ("SECTION", "ENTITIES") => {
                    let mut entities = file.read_entities(&mut records)?;
                    file.model.append(&mut entities);
                    has_entities = true;
                }
                ("SECTION", _) => {
                    let mut variables = group.split(9);
                    let unit = variables
                        .find(|variable| variable.0[0].text.eq_ignore_ascii_case("$INSUNITS"));
                    file.unit_code =
                        unit.map_or(file.unit_code, |unit| unit.number(70, 0.0) as usize);
                }
                ("LAYER", _) if group.flag(70, 1) || group.number(62, 0.0) < 0.0 => {
                    let layer = file.layer(group.text(2).unwrap_or("0"));
                    file.hidden.push(layer);
                }
                _ => {}
            }
        }
        if !has_entities {
            return Err(Error::new(
                "the DXF has no ENTITIES section; it may be cut off",
            ));
        }
        file.check_size()?;
        Ok(file)
    }

    /// Names of layers are the same in any case.
    fn layer(&mut self, name: &str) -> usize {
        let name = unescape(name);
        *self
            .layer_numbers
            .entry(name.to_lowercase())
            .or_insert_with(|| {
                self.layers.push(name);
                self.layers.len() - 1
            })
    }

    /// Reads to the end of a section. It files the blocks, and returns the entities outside them.
    fn read_entities(&mut self, records: &mut Records<'a>) -> Result<Vec<Entity<'a>>> {
        let (mut name, mut block) = (String::new(), Block::default());
        let (mut polyline, mut count) = (None::<OpenPolyline>, 0);
        while let Some(kind) = records.next(true)? {
            let (group, upper) = (Group(&records.pairs), kind.to_ascii_uppercase());
            let title = records
                .pairs
                .iter()
                .find(|pair| pair.code == 2)
                .map_or("", |pair| pair.text);
            count += 1;
            limits::vertices(count)?;
            if let Some(open) = polyline.take_if(|_| upper != "VERTEX")
                && let Some(Entity {
                    body: Body::Stroke(curves, _),
                    ..
                }) = block.entities.last_mut()
            {
                *curves = Curve::polyline(&open.vertices, open.closed);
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
                    .for_each(|open| open.vertices.push(entity::vertex(group))),
                "VERTEX" | "SEQEND" => {}
                // On paper, or invisible.
                _ if group.flag(67, 1) || group.flag(60, 1) => {}
                _ => {
                    let layer = self.layer(group.text(8).unwrap_or("0"));
                    block.entities.push(entity::read(kind, layer, group, title));
                    polyline = (upper == "POLYLINE").then(|| OpenPolyline {
                        closed: group.flag(70, 1),
                        vertices: Vec::new(),
                    });
                }
            }
        }
        Err(Error::at_line(
            records.line,
            "the DXF is cut off in the middle of a section",
        ))
    }

    /// Refuses what would be too large with its blocks in place, without placing any.
    fn check_size(&self) -> Result<()> {
        self.size(&self.model, 0, &mut HashMap::new()).map(drop)
    }

    /// The vertices of some entities, and how deeply their blocks nest. `known` holds `None` for
    /// a block that is being measured.
    fn size(
        &self,
        entities: &[Entity],
        depth: usize,
        known: &mut HashMap<String, Option<(usize, usize)>>,
    ) -> Result<(usize, usize)> {
        limits::nesting(depth)?;
        let (mut vertices, mut levels) = (0_usize, 0);
        for entity in entities {
            let more = match &entity.body {
                Body::Stroke(curves, _) => curves.iter().map(Curve::vertices).sum(),
                Body::Lines(lines) => lines.iter().map(Vec::len).sum(),
                Body::Fill(paths) => paths.iter().flatten().map(Curve::vertices).sum(),
                Body::Annotation | Body::Unreadable => 0,
                Body::Insert(insert) => {
                    let (inner, below) = self.block_size(insert.block, depth + 1, known)?;
                    levels = levels.max(below + 1);
                    insert
                        .grid
                        .iter()
                        .fold(inner + 1, |total, &copies| total.saturating_mul(copies))
                }
            };
            vertices = vertices.saturating_add(more.max(1));
            limits::vertices(vertices)?;
        }
        limits::nesting(depth + levels).map(|()| (vertices, levels))
    }

    fn block_size(
        &self,
        name: &str,
        depth: usize,
        known: &mut HashMap<String, Option<(usize, usize)>>,
    ) -> Result<(usize, usize)> {
        let key = name.to_lowercase();
        match (known.get(&key), self.blocks.get(&key)) {
            (Some(Some(size)), _) => Ok(*size),
            (Some(None), _) => Err(Error::new(format!(
                "the block \"{}\" inserts itself, so it is {}",
                excerpt(name),
                outflow_scenario::limits::Limit::Nesting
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
