//! JuPedSim's legacy geometry XML: rooms of subrooms, joined by crossings and transitions.

use super::{Reader, read_text};
use crate::{
    geometry::{Segment, segments, snap},
    limits,
    options::{Unit, unit_name},
};
use glam::{DVec2, DVec3};
use outflow_formats::{
    Result,
    text::excerpt,
    xml::{Node, attribute, fault, named, numeric, parse, required},
};
use std::{collections::HashMap, path::Path};

#[derive(Default)]
pub(crate) struct Model {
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

#[derive(Default)]
struct Parser {
    geometry: Model,
    /// Subrooms by the ids of their room and themselves.
    numbers: HashMap<(String, String), usize>,
    metres: f64,
}

pub(super) fn read(text: &str, path: &Path, reader: &mut Reader) -> Result<Model> {
    let document = parse(text)?;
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
        metres,
        ..Parser::default()
    };
    for room in named(root, "room") {
        named(room, "subroom").try_for_each(|subroom| parser.subroom(room, subroom))?;
        named(room, "crossing").try_for_each(|crossing| parser.passage(crossing, Some(room)))?;
    }
    named(root, "transition").try_for_each(|transition| parser.passage(transition, None))?;
    let files = named(root, "transitions").flat_map(|list| named(list, "file"));
    for file in files.filter_map(|file| file.text()) {
        let path = path.with_file_name(file.trim());
        let more = parser.more_transitions(&path);
        more.map_err(|error| error.in_file(&path))?;
        reader.files.push(path);
    }
    if reader.options.unit.is_none() && metres != 1.0 {
        let text = format!("the unit is {}: the file says so", unit_name(metres));
        reader.notes.assume(text);
    }
    reader.count_vertices(parser.geometry.lines().count())?;
    limits::extent(parser.geometry.lines().flatten())?;
    limits::crossings(parser.geometry.lines())?;
    Ok(parser.geometry)
}

fn caption(node: Node) -> Option<String> {
    let blank = |caption: &&str| matches!(&*caption.to_lowercase(), "" | "nan" | "no name");
    let caption = attribute(node, "caption");
    caption.filter(|caption| !blank(caption)).map(excerpt)
}

impl Parser {
    fn vertices(&self, node: Node) -> Result<Vec<DVec2>> {
        let point = |vertex| {
            let [x, y] = ["px", "py"].map(|name| numeric(vertex, name));
            Ok(snap(DVec2::new(x?, y?) * self.metres))
        };
        named(node, "vertex").map(point).collect()
    }

    fn polygons(&self, node: Node) -> Result<Vec<Vec<DVec2>>> {
        let is_polygon = |own: &Node| own.tag_name().name().eq_ignore_ascii_case("polygon");
        let polygons = node.children().filter(is_polygon);
        polygons.map(|polygon| self.vertices(polygon)).collect()
    }

    fn subroom(&mut self, room: Node, node: Node) -> Result {
        let key = (required(room, "id")?, required(node, "id")?);
        let quoted = caption(node).map(|caption| format!(" (\"{caption}\")"));
        let title = format!("subroom {} of room {}", key.1, key.0) + &quoted.unwrap_or_default();
        let number = self.geometry.subrooms.len();
        if self.numbers.insert(key, number).is_some() {
            return Err(fault(node, format!("{title} is there twice")));
        }
        // The manual spells the coefficients in two ways.
        let coefficient = |names: [&str; 2]| {
            let name = names.iter().find(|name| attribute(node, name).is_some());
            name.map_or(Ok(0.0), |name| numeric(node, name))
        };
        let plane = DVec3::new(
            coefficient(["A_x", "A"])?,
            coefficient(["B_y", "B"])?,
            coefficient(["C_z", "C"])? * self.metres,
        );
        let walls = self.polygons(node)?;
        let obstacles = named(node, "obstacle").map(|obstacle| self.polygons(obstacle));
        let obstacles = obstacles.collect::<Result<_>>()?;
        self.geometry.subrooms.push(Subroom {
            title,
            caption: caption(node),
            room_caption: caption(room),
            class: attribute(node, "class").unwrap_or_default().to_lowercase(),
            plane,
            walls: walls.iter().flat_map(|wall| segments(wall)).collect(),
            obstacles,
            passages: Vec::new(),
        });
        Ok(())
    }

    /// A crossing lies in a room; a transition names its rooms.
    fn passage(&mut self, node: Node, room: Option<Node>) -> Result {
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
                    let cause = format!("there is no subroom {} in room {}", key.1, key.0);
                    return Err(fault(node, cause));
                }
            }
        }
        let line = match self.vertices(node)?[..] {
            [first, .., last] if first != last => [first, last],
            _ => {
                let cause = "a crossing or a transition needs two different vertices";
                return Err(fault(node, cause));
            }
        };
        let number = self.geometry.passages.len();
        for &subroom in &joins {
            self.geometry.subrooms[subroom].passages.push(number);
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

    fn more_transitions(&mut self, path: &Path) -> Result {
        let text = read_text(path)?;
        let document = parse(text.trim_start())?;
        named(document.root(), "transition")
            .try_for_each(|transition| self.passage(transition, None))
    }
}

impl Model {
    fn lines(&self) -> impl Iterator<Item = Segment> {
        let obstacles = self.subrooms.iter().flat_map(|own| &own.obstacles);
        let obstacles = obstacles.flatten().flat_map(|path| segments(path));
        let walls = self.subrooms.iter().flat_map(|own| &own.walls).copied();
        let passages = self.passages.iter().map(|passage| passage.line);
        walls.chain(obstacles).chain(passages)
    }
}
