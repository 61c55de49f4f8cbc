//! What was understood: a building, and what the picture and the comments add to it.

use crate::{
    geometry::{Area, Segment, canonical, segments, to_geo},
    model::Label,
    notes::decimal,
    occupancy::Use,
};
use glam::DVec2;
use outflow_building::{Opening, Plan, RoomEntry, RoomExtent, Stair, StairEnd, StairKind};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub(crate) struct Map {
    pub(crate) floors: Vec<Floor>,
    pub(crate) exits: Vec<Opening>,
    pub(crate) doors: Vec<Opening>,
    pub(crate) stairs: Vec<Stair>,
    pub(crate) lifts: Vec<Lift>,
    /// The names of the exits that the plan does not mark as exits.
    pub(crate) proposed: HashSet<String>,
    /// Openings that the user may want to make exits.
    pub(crate) spare_exits: Vec<Opening>,
    /// The floor that exits are on unless the plan says otherwise.
    pub(crate) ground: usize,
    /// The results of FDS that it was taken from.
    pub(crate) fire: Option<std::path::PathBuf>,
    /// The names taken, in lower case.
    names: HashSet<String>,
    /// How many have wanted each name.
    twins: HashMap<String, usize>,
    /// The element of a model that each name came from.
    pub(crate) sources: HashMap<String, String>,
    /// Whether the plan names all its rooms, if it names any, so that people belong only in them.
    pub(crate) has_all_rooms: bool,
    /// Whether the plan gives its doors as lines, so that moving one is worth a word.
    pub(crate) has_door_lines: bool,
}

/// A lift, which is written shut.
pub(crate) struct Lift {
    pub(crate) name: String,
    pub(crate) floors: Vec<usize>,
    pub(crate) line: Segment,
}

pub(crate) struct Room {
    /// Empty if the plan gives it none.
    pub(crate) name: String,
    /// What messages call it, if that is more than its name.
    pub(crate) source: Option<String>,
    pub(crate) used_as: Use,
    pub(crate) area: Area,
    /// Where its name stands, if the plan has no outline for it.
    pub(crate) label: Option<DVec2>,
    /// How it is written, once that is settled.
    pub(crate) extent: Option<Extent>,
}

pub(crate) enum Extent {
    At(DVec2),
    Area(Area),
}

impl Room {
    pub(crate) fn new(name: &str, area: Area) -> Self {
        Self {
            name: name.to_owned(),
            source: None,
            used_as: Use::named(name),
            area,
            label: None,
            extent: None,
        }
    }
}

#[derive(Default)]
pub(crate) struct Floor {
    pub(crate) name: String,
    pub(crate) elevation: f64,
    pub(crate) area: Area,
    /// Walls without thickness.
    pub(crate) walls: Vec<Vec<DVec2>>,
    /// What obstacles and the steps of tiers took of it, which occupant loads still count.
    pub(crate) furniture: Area,
    /// Where the plan has people start.
    pub(crate) starts: Vec<Area>,
    /// Parts that the plan has a name for.
    pub(crate) rooms: Vec<Room>,
    /// Whether the plan says that it only lies between flights.
    pub(crate) is_landing: bool,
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
        self.unique(plain(wanted), '-')
    }

    /// The same, but as the plan spells it, less what stands for other names in a scenario.
    pub(crate) fn title(&mut self, wanted: &str) -> String {
        let words = wanted.split(|letter: char| {
            letter.is_whitespace() || letter.is_control() || "*{}=".contains(letter)
        });
        match Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ") {
            blank if blank.is_empty() => self.name(&blank),
            title => self.unique(title.chars().take(80).collect(), ' '),
        }
    }

    /// A title for an element of a model, or else a word for it.
    pub(crate) fn title_of(&mut self, label: &Label, word: &str) -> String {
        let title = self.title(&label.short(word));
        self.sources.insert(
            title.clone(),
            format!("{} {}", label.class, label.global_id),
        );
        title
    }

    fn unique(&mut self, wanted: String, separator: char) -> String {
        let (twins, mut name) = (
            self.twins.entry(wanted.to_lowercase()).or_insert(1),
            wanted.clone(),
        );
        while !self.names.insert(name.to_lowercase()) {
            *twins += 1;
            name = match separator {
                ' ' => format!("{wanted} ({twins})"),
                _ => format!("{wanted}{separator}{twins}"),
            };
        }
        name
    }

    /// The floor, other than a landing if there is one, that is nearest to a height.
    pub(crate) fn floor_near(&self, z: f64) -> usize {
        let away = |&floor: &usize| {
            (
                self.floors[floor].is_landing,
                ((self.floors[floor].elevation - z).abs() * 1e3) as i64,
            )
        };
        (0..self.floors.len()).min_by_key(away).unwrap_or(0)
    }

    pub(crate) fn opening(&mut self, name: &str, floor: usize, line: Segment) -> Opening {
        Self::opening_named(self.name(name), floor, line)
    }

    /// `name` is one that the map gave.
    pub(crate) fn opening_named(name: String, floor: usize, line: Segment) -> Opening {
        Opening {
            name,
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

    /// Adds an exit where the plan has only an opening.
    pub(crate) fn propose_exit(&mut self, floor: usize, line: Segment) -> String {
        let name = self.add_exit(None, floor, line);
        self.proposed.insert(name.clone());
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
            rooms: self
                .floors
                .iter()
                .zip(0..)
                .flat_map(|(floor, number)| floor.entries(number))
                .collect(),
            ..Plan::default()
        }
    }
}

impl Floor {
    fn entries(&self, floor: usize) -> impl Iterator<Item = RoomEntry> {
        self.rooms.iter().filter_map(move |room| {
            let extent = match room.extent.as_ref()? {
                Extent::At(at) => RoomExtent::At(*at),
                Extent::Area(area) => RoomExtent::Area(area.to_geo()),
            };
            Some(RoomEntry {
                name: room.name.clone(),
                floor,
                extent,
            })
        })
    }

    pub(crate) fn wall_segments(&self) -> impl Iterator<Item = Segment> {
        self.walls.iter().flat_map(|wall| segments(wall))
    }

    /// Its edges and its walls.
    pub(crate) fn lines(&self) -> Vec<Segment> {
        self.area.edges().chain(self.wall_segments()).collect()
    }
}
