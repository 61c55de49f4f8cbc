//! A building as it is drawn, before any check. Coordinates are the user's, in metres.

use crate::{Enclosure, Lift, Seat, Stairwell};
use geo::{LineString, MultiPolygon, Polygon};
use glam::DVec2;

/// Everything that is drawn. Floors are referred to by their index.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    /// The level surfaces.
    pub floors: Vec<Floor>,
    /// The lines that people leave by.
    pub exits: Vec<Opening>,
    /// The lines that count people and can close.
    pub doors: Vec<Opening>,
    /// The flights between floors.
    pub stairs: Vec<Stair>,
    /// The rooms that have names. The rest are found.
    pub rooms: Vec<RoomEntry>,
    /// The stair cores, whose parts are in the lists above.
    pub stairwells: Vec<Stairwell>,
    /// The parts of shafts that are joined on to floors.
    pub enclosures: Vec<Enclosure>,
    /// The seats, row by row. The rows themselves are obstacles.
    pub seats: Vec<Seat>,
    /// The lifts.
    pub lifts: Vec<Lift>,
}

/// A room that the user names or declares.
#[derive(Clone, Debug)]
pub struct RoomEntry {
    /// Its name in results and messages.
    pub name: String,
    /// The floor's index.
    pub floor: usize,
    /// Which room it is.
    pub extent: RoomExtent,
}

/// Which room an entry means.
#[derive(Clone, Debug)]
pub enum RoomExtent {
    /// The one that is found at a point.
    At(DVec2),
    /// What an area covers of the floor, which is then in no other room.
    Area(MultiPolygon),
}

/// A level surface.
#[derive(Clone, Debug)]
pub struct Floor {
    /// Its name in results and messages.
    pub name: String,
    /// Height in metres.
    pub elevation: f64,
    /// Where people can be. Parts may touch or overlap, and wind either way.
    pub walkable: MultiPolygon,
    /// Areas taken out of `walkable`.
    pub obstacles: Vec<Polygon>,
    /// Walls without thickness.
    pub walls: Vec<LineString>,
    /// Multiplies everyone's speed here; normally 1.
    pub speed_factor: f64,
}

/// An exit or a door.
#[derive(Clone, Debug)]
pub struct Opening {
    /// Its name in results and messages.
    pub name: String,
    /// The floor's index.
    pub floor: usize,
    /// Its ends.
    pub line: [DVec2; 2],
    /// Metres to resize it to about its middle, once it has been fitted to the walls.
    pub width: Option<f64>,
    /// Whether it is open at the start.
    pub open: bool,
    /// The most people a second that it lets through.
    pub max_flow: Option<f64>,
    /// It closes after so many people have passed.
    pub max_people: Option<u32>,
    /// For a door that is passed one way only, a point on the side that people pass to.
    pub one_way: Option<DVec2>,
    /// Whether people walk up to it and wait while it is closed and due to open.
    pub queue_when_closed: bool,
}

/// A flight between the edges of two floors.
#[derive(Clone, Debug)]
pub struct Stair {
    /// Its name in results and messages.
    pub name: String,
    /// What is underfoot.
    pub kind: StairKind,
    /// The lower end.
    pub bottom: StairEnd,
    /// The upper end.
    pub top: StairEnd,
    /// For a flight that turns, lines across it from the bottom up.
    pub through: Vec<[DVec2; 2]>,
    /// Metres along the slope; by default what the lines and the elevations give.
    pub length: Option<f64>,
    /// Whether it is open at the start.
    pub open: bool,
    /// The only direction in which it is walked, if there is one.
    pub one_way: Option<OneWay>,
    /// What moves a one-way escalator, until an event stops it.
    pub drive: Option<Drive>,
}

/// How an escalator runs.
#[derive(Clone, Copy, Debug)]
pub struct Drive {
    /// Metres a second along the slope.
    pub speed: f64,
    /// The share of people who walk on it where they can.
    pub walk_share: f64,
}

/// The direction of a one-way flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OneWay {
    /// From its bottom to its top.
    Up,
    /// From its top to its bottom.
    Down,
}

/// Where a flight meets a floor.
#[derive(Clone, Copy, Debug)]
pub struct StairEnd {
    /// The floor's index.
    pub floor: usize,
    /// A line on that floor's edge.
    pub line: [DVec2; 2],
}

/// What a flight is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StairKind {
    /// Steps.
    #[default]
    Stair,
    /// A slope without steps.
    Ramp,
    /// An escalator, which without a [`Drive`] has stopped.
    Escalator,
}
