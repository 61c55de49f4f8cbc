//! What was understood: a building, and what the picture and the comments add to it.

use crate::{
    geometry::{Area, Segment, canonical, segments, to_geo},
    notes::decimal,
};
use glam::DVec2;
use outflow_building::{Opening, Plan, Stair, StairEnd, StairKind};
use std::collections::HashSet;

#[derive(Default)]
pub(crate) struct Map {
    pub(crate) floors: Vec<Floor>,
    pub(crate) exits: Vec<Opening>,
    pub(crate) doors: Vec<Opening>,
    pub(crate) stairs: Vec<Stair>,
    /// Openings that the user may want to make exits.
    pub(crate) spare_exits: Vec<Opening>,
    /// The floor that exits are on unless the plan says otherwise.
    pub(crate) ground: usize,
    /// The results of FDS that it was taken from.
    pub(crate) fire: Option<std::path::PathBuf>,
    /// The names taken, in lower case.
    names: HashSet<String>,
}

#[derive(Default)]
pub(crate) struct Floor {
    pub(crate) name: String,
    pub(crate) elevation: f64,
    pub(crate) area: Area,
    /// Walls without thickness.
    pub(crate) walls: Vec<Vec<DVec2>>,
    /// Where the plan has people start.
    pub(crate) starts: Vec<Area>,
    /// Parts that the plan has a name for.
    pub(crate) rooms: Vec<(String, Area)>,
    /// For the picture: where no exit can be reached, the doorways, and the drawing itself.
    pub(crate) cut_off: Area,
    pub(crate) doorways: Vec<Segment>,
    pub(crate) background: Vec<Vec<DVec2>>,
}

/// A name that can stand in a key such as `exit.NAME.open` and in a file's name.
fn plain(name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_alphanumeric() && letter != '_' && letter != '-');
    let joined = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
    if joined.is_empty() {
        "unnamed".to_owned()
    } else {
        joined.chars().take(60).collect()
    }
}

impl Map {
    /// A name like the wanted one that nothing else has.
    pub(crate) fn name(&mut self, wanted: &str) -> String {
        let wanted = plain(wanted);
        // Counting on from the names given so far keeps thousands of twins linear.
        let numbers = (2..10).chain(self.names.len() + 10..);
        let numbered = numbers.map(|number| format!("{wanted}-{number}"));
        let mut candidates = [wanted.clone()].into_iter().chain(numbered);
        let free = candidates.find(|name| self.names.insert(name.to_lowercase()));
        free.unwrap_or_default()
    }

    pub(crate) fn opening(&mut self, name: &str, floor: usize, line: Segment) -> Opening {
        Opening {
            name: self.name(name),
            floor,
            line: canonical(line),
            open: true,
            width: None,
            max_flow: None,
            max_people: None,
            one_way: None,
            queue_when_closed: false,
        }
    }

    pub(crate) fn add_floor(&mut self, name: &str, elevation: f64) {
        let (name, elevation) = (self.name(name), decimal(elevation, 3));
        self.floors.push(Floor {
            name,
            elevation,
            ..Floor::default()
        });
    }

    /// Adds a flight between two lines, each with its floor, and gives its name.
    pub(crate) fn add_stair(
        &mut self,
        name: &str,
        kind: StairKind,
        ends: [(usize, Segment); 2],
        length: f64,
    ) -> String {
        let name = self.name(name);
        let [bottom, top] = ends.map(|(floor, line)| StairEnd {
            floor,
            line: canonical(line),
        });
        self.stairs.push(Stair {
            name: name.clone(),
            kind,
            bottom,
            top,
            through: Vec::new(),
            drive: None,
            length: Some(length),
            open: true,
            one_way: None,
        });
        name
    }

    pub(crate) fn add_exit(&mut self, name: Option<&str>, floor: usize, line: Segment) -> String {
        let numbered = format!("exit-{}", self.exits.len() + 1);
        let exit = self.opening(name.unwrap_or(&numbered), floor, line);
        let name = exit.name.clone();
        self.exits.push(exit);
        name
    }

    pub(crate) fn add_spare_exit(&mut self, floor: usize, line: Segment) -> String {
        let numbered = format!("opening-{}", self.spare_exits.len() + 1);
        let exit = self.opening(&numbered, floor, line);
        let name = exit.name.clone();
        self.spare_exits.push(exit);
        name
    }

    /// The floor's name, where there are several.
    pub(crate) fn floor_name(&self, floor: usize) -> Option<&str> {
        (self.floors.len() > 1).then(|| &*self.floors[floor].name)
    }

    pub(crate) fn plan(&self) -> Plan {
        let floor = |floor: &Floor| outflow_building::Floor {
            name: floor.name.clone(),
            elevation: floor.elevation,
            walkable: floor.area.to_geo(),
            obstacles: Vec::new(),
            walls: floor.walls.iter().map(|wall| to_geo(wall)).collect(),
            speed_factor: 1.0,
        };
        Plan {
            floors: self.floors.iter().map(floor).collect(),
            exits: self.exits.clone(),
            doors: self.doors.clone(),
            stairs: self.stairs.clone(),
            ..Plan::default()
        }
    }
}

impl Floor {
    pub(crate) fn wall_segments(&self) -> impl Iterator<Item = Segment> {
        self.walls.iter().flat_map(|wall| segments(wall))
    }

    /// Its edges and its walls.
    pub(crate) fn lines(&self) -> Vec<Segment> {
        self.area.edges().chain(self.wall_segments()).collect()
    }
}
