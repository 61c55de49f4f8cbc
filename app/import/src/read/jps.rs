//! JuPedSim's legacy geometry XML: rooms of subrooms, joined by crossings and transitions.

use super::{
    Reader, read_text,
    xml::{attribute, fault, named, numeric, parse, required},
};
use crate::{
    error::{Result, excerpt},
    geometry::{Segment, segments, snap},
    limits,
    notes::NoteKind,
    options::Unit,
};
use glam::{DVec2, DVec3};
use roxmltree::Node;
use std::{collections::HashMap, path::Path};

#[derive(Default)]
pub(crate) struct Geometry {
    pub(crate) subrooms: Vec<Subroom>,
    pub(crate) passages: Vec<Passage>,
}

pub(crate) struct Subroom {
    /// How a message names it.
    pub(crate) title: String,
    pub(crate) caption: Option<String>,
    pub(crate) room_caption: Option<String>,
    pub(crate) class: String,
    /// Its height is this times (x, y, 1).
    pub(crate) plane: DVec3,
    pub(crate) walls: Vec<Segment>,
    pub(crate) obstacles: Vec<Vec<Vec<DVec2>>>,
    /// The numbers of its passages.
    pub(crate) passages: Vec<usize>,
}

/// A crossing or a transition.
pub(crate) struct Passage {
    pub(crate) id: String,
    pub(crate) caption: Option<String>,
    pub(crate) is_transition: bool,
    pub(crate) line: Segment,
    /// The subrooms' numbers; one alone if it leads outside.
    pub(crate) joins: Vec<usize>,
}

struct Parser {
    geometry: Geometry,
    /// Subrooms by the ids of their room and themselves.
    numbers: HashMap<(String, String), usize>,
    metres: f64,
}

pub(super) fn read(text: &str, path: &Path, reader: &mut Reader) -> Result<Geometry> {
    let document = parse(text, reader)?;
    let root = document.root_element();
    if !root.tag_name().name().eq_ignore_ascii_case("geometry") {
        let cause = format!(
            "expected JuPedSim's <geometry>, but found <{}>; a project file names its geometry file",
            excerpt(root.tag_name().name())
        );
        return Err(fault(root, cause));
    }
    let stated = attribute(root, "unit").unwrap_or("m").parse().ok();
    let Some(Unit::Length(metres)) = reader.options.unit.or(stated) else {
        return Err(fault(root, "the unit is no length: give --unit"));
    };
    let mut parser = Parser {
        geometry: Geometry::default(),
        numbers: HashMap::new(),
        metres,
    };
    for room in named(root, "room") {
        named(room, "subroom").try_for_each(|subroom| parser.subroom(room, subroom))?;
        named(room, "crossing").try_for_each(|crossing| parser.passage(crossing, Some(room)))?;
    }
    named(root, "transition").try_for_each(|transition| parser.passage(transition, None))?;
    for file in named(root, "transitions")
        .flat_map(|list| named(list, "file"))
        .filter_map(|file| file.text())
    {
        let path = path.with_file_name(file.trim());
        parser
            .more_transitions(&path, reader)
            .map_err(|error| error.in_file(&path))?;
    }
    if reader.options.unit.is_none() && metres != 1.0 {
        reader.notes.add(
            NoteKind::Assumed,
            format!(
                "the unit is {}: the file says so",
                crate::options::unit_name(metres)
            ),
        );
    }
    limits::extent(parser.geometry.lines().flatten())?;
    limits::crossings(parser.geometry.lines())?;
    Ok(parser.geometry)
}

fn caption(node: Node) -> Option<String> {
    let blank = |caption: &&str| matches!(&*caption.to_lowercase(), "" | "nan" | "no name");
    attribute(node, "caption")
        .filter(|caption| !blank(caption))
        .map(excerpt)
}

impl Parser {
    fn vertices(&self, node: Node) -> Result<Vec<DVec2>> {
        let point = |vertex| {
            Ok(snap(
                DVec2::new(numeric(vertex, "px")?, numeric(vertex, "py")?) * self.metres,
            ))
        };
        named(node, "vertex").map(point).collect()
    }

    fn polygons(&self, node: Node) -> Result<Vec<Vec<DVec2>>> {
        let polygons = node
            .children()
            .filter(|child| child.tag_name().name().eq_ignore_ascii_case("polygon"));
        polygons.map(|polygon| self.vertices(polygon)).collect()
    }

    fn subroom(&mut self, room: Node, node: Node) -> Result<()> {
        let key = (required(room, "id")?, required(node, "id")?);
        let quoted = caption(node).map(|caption| format!(" (\"{caption}\")"));
        let title = format!(
            "subroom {} of room {}{}",
            key.1,
            key.0,
            quoted.unwrap_or_default()
        );
        if self
            .numbers
            .insert(key, self.geometry.subrooms.len())
            .is_some()
        {
            return Err(fault(node, format!("{title} is there twice")));
        }
        // The manual spells the coefficients in two ways.
        let coefficient = |names: [&str; 2]| {
            let name = names
                .into_iter()
                .find(|name| attribute(node, name).is_some());
            name.map_or(Ok(0.0), |name| numeric(node, name))
        };
        let plane = DVec3::new(
            coefficient(["A_x", "A"])?,
            coefficient(["B_y", "B"])?,
            coefficient(["C_z", "C"])? * self.metres,
        );
        self.geometry.subrooms.push(Subroom {
            title,
            caption: caption(node),
            room_caption: caption(room),
            class: attribute(node, "class").unwrap_or_default().to_lowercase(),
            plane,
            walls: self
                .polygons(node)?
                .iter()
                .flat_map(|wall| segments(wall))
                .collect(),
            obstacles: named(node, "obstacle")
                .map(|obstacle| self.polygons(obstacle))
                .collect::<Result<_>>()?,
            passages: Vec::new(),
        });
        Ok(())
    }

    /// A crossing lies in a room; a transition names its rooms.
    fn passage(&mut self, node: Node, room: Option<Node>) -> Result<()> {
        let mut joins = Vec::new();
        for side in 1..=2 {
            let room_id = room.map_or_else(
                || required(node, &format!("room{side}_id")),
                |room| required(room, "id"),
            )?;
            if room_id == "-1" {
                continue;
            }
            let key = (room_id, required(node, &format!("subroom{side}_id"))?);
            match self.numbers.get(&key) {
                Some(&number) => joins.push(number),
                None if key.1 == "-1" => {}
                None => {
                    return Err(fault(
                        node,
                        format!("there is no subroom {} in room {}", key.1, key.0),
                    ));
                }
            }
        }
        let line = match self.vertices(node)?[..] {
            [first, .., last] if first != last => [first, last],
            _ => {
                return Err(fault(
                    node,
                    "a crossing or a transition needs two different vertices",
                ));
            }
        };
        for &subroom in &joins {
            self.geometry.subrooms[subroom]
                .passages
                .push(self.geometry.passages.len());
        }
        let id = attribute(node, "id").map(excerpt).unwrap_or_default();
        self.geometry.passages.push(Passage {
            id,
            caption: caption(node),
            is_transition: room.is_none(),
            line,
            joins,
        });
        Ok(())
    }

    fn more_transitions(&mut self, path: &Path, reader: &mut Reader) -> Result<()> {
        let text = read_text(path)?;
        let document = parse(text.trim_start(), reader)?;
        named(document.root(), "transition")
            .try_for_each(|transition| self.passage(transition, None))
    }
}

impl Geometry {
    fn lines(&self) -> impl Iterator<Item = Segment> {
        let walls = self
            .subrooms
            .iter()
            .flat_map(|subroom| subroom.walls.iter().copied());
        let obstacles = self
            .subrooms
            .iter()
            .flat_map(|subroom| subroom.obstacles.iter().flatten());
        let passages = self.passages.iter().map(|passage| passage.line);
        walls
            .chain(obstacles.flat_map(|path| segments(path)))
            .chain(passages)
    }
}
