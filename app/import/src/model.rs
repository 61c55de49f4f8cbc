//! A building model as it was built: elements with bodies, not yet floors.

use crate::{geometry::Solid, occupancy::Use};
use glam::DVec2;
use outflow_formats::text::excerpt;
use std::{collections::BTreeMap, fmt};

/// In metres, with z up.
#[derive(Default)]
pub(crate) struct Model {
    pub(crate) elements: Vec<Element>,
    pub(crate) storeys: Vec<Storey>,
    /// How many elements of each class are read in each way.
    pub(crate) classes: BTreeMap<(String, Kind), usize>,
}

pub(crate) struct Storey {
    pub(crate) name: String,
    pub(crate) z: f64,
    /// Its height over the building's own zero.
    pub(crate) elevation: f64,
}

/// What an element is to those who leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Slab,
    Roof,
    /// Also what else stands in the way and may be part of the outer wall: columns, panes, mullions.
    Wall,
    Window,
    Railing,
    /// Also rafters and braces, which are in the way where they are low.
    Beam,
    Obstacle,
    Door,
    /// An opening in a wall that nothing fills.
    Passage,
    Space,
    Stair,
    Ramp,
    Escalator,
    Lift,
    Terrain,
    Furniture,
    /// Its class and its name do not say what it is.
    Unknown,
    Ignored,
}

pub(crate) struct Element {
    pub(crate) kind: Kind,
    pub(crate) label: Label,
    pub(crate) body: Solid,
    /// The opening that a door or a window fills; a passage is its own.
    pub(crate) opening: Solid,
    /// The wall that the opening is in.
    pub(crate) host: Option<usize>,
    /// A door's stated width.
    pub(crate) width: Option<f64>,
    /// Whether the user made this door an exit.
    pub(crate) is_exit: bool,
    /// A space's use.
    pub(crate) used_as: Use,
    /// A space's storey.
    pub(crate) storey: Option<usize>,
}

/// What the user finds an element by in the program that made it.
#[derive(Clone)]
pub(crate) struct Label {
    pub(crate) class: String,
    pub(crate) name: String,
    pub(crate) global_id: String,
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (class, id) = (&self.class, excerpt(&self.global_id));
        match &*self.name {
            "" => write!(f, "{class} {id}"),
            name => write!(f, "{class} \"{name}\" ({id})"),
        }
    }
}

impl Label {
    /// A name of a few words. Revit's are the family, the type and a number, with colons between.
    pub(crate) fn short(&self, word: &str) -> String {
        match Vec::from_iter(self.or(word).split(':'))[..] {
            [family, _, .., number] if number.parse::<u64>().is_ok() => {
                format!("{family} {number}")
            }
            _ => self.or(word).to_owned(),
        }
    }

    /// Its name, or else a word for it.
    pub(crate) fn or<'a>(&'a self, word: &'a str) -> &'a str {
        if self.name.is_empty() {
            word
        } else {
            &self.name
        }
    }
}

impl Kind {
    pub(crate) fn is_read(self) -> bool {
        self < Self::Furniture
    }

    fn label(self) -> &'static str {
        match self {
            Self::Slab => "floors",
            Self::Roof => "roofs",
            Self::Wall => "walls",
            Self::Window => "windows",
            Self::Railing => "railings",
            Self::Beam => "beams",
            Self::Obstacle => "obstacles",
            Self::Door => "doors",
            Self::Passage => "open doorways",
            Self::Space => "rooms",
            Self::Stair => "stairs",
            Self::Ramp => "ramps",
            Self::Escalator => "escalators",
            Self::Lift => "lifts",
            Self::Terrain => "ground",
            Self::Furniture => "furniture",
            Self::Unknown => "unknown",
            Self::Ignored => "ignored",
        }
    }
}

impl Element {
    pub(crate) fn centre(&self) -> DVec2 {
        self.body.low.midpoint(self.body.high).truncate()
    }
}

impl Model {
    pub(crate) fn with(&self, kind: Kind) -> impl Iterator<Item = &Element> + Clone {
        (self.elements.iter()).filter(move |element| element.kind == kind)
    }

    /// Adds another model of the same building, such as the structural engineer's.
    pub(crate) fn append(&mut self, mut other: Self) {
        for element in &mut other.elements {
            element.host = element.host.map(|host| host + self.elements.len());
            element.storey = element.storey.map(|storey| storey + self.storeys.len());
        }
        self.elements.append(&mut other.elements);
        self.storeys.append(&mut other.storeys);
        for (class, number) in other.classes {
            *self.classes.entry(class).or_default() += number;
        }
    }

    /// A table of the classes, how they are read, and how many elements they have.
    pub(crate) fn class_table(&self) -> String {
        let widths = self.classes.keys().map(|(class, _)| class.len());
        let width = widths.fold(5, usize::max);
        let mut table = format!("  {:width$}  {:14}  elements", "class", "read as");
        for ((class, kind), number) in &self.classes {
            table += &format!("\n  {class:width$}  {:14}  {number}", kind.label());
        }
        table
    }
}
