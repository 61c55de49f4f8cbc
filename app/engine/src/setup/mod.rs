//! What is to be simulated, as plain data. Numbers are finite and in range and indices are
//! valid; what needs the geometry is checked by [`Model::new`](crate::Model::new).

mod appearance;
mod assistance;
mod experiment;
mod fire;
mod fitted;
mod journey;
mod lifts;
mod movement;
mod quantity;

pub use appearance::Appearance;
pub use assistance::{Assistance, Device};
pub use experiment::{Gauge, GaugeShape, Sign, Source, Stop, StopSite, Values};
pub use fire::{Fire, Hazard};
pub use journey::{Goals, Headings, Journey};
pub use lifts::{LiftService, LiftUse};
pub use movement::{Movement, Overrides, Parameter, Parameters};
pub use quantity::Quantity;

use geo::MultiPolygon;
use glam::DVec2;
use outflow_building::Plan;
use outflow_sdk::{ExitChoice, PedestrianType, PlaceKind};

/// The longest time step in seconds: beyond it people cannot react to each other in time.
pub const MAX_TIME_STEP: f64 = 0.2;
/// The most people in one run.
pub const MAX_PEOPLE: usize = 5_000_000;

/// A building, its people and what happens to them.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The clock and the movement model.
    pub settings: Settings,
    /// The building.
    pub plan: Plan,
    /// How each of the plan's lifts runs.
    pub lifts: Vec<LiftService>,
    /// The types that populations refer to, with inheritance resolved.
    pub types: Vec<PedestrianType>,
    /// The people.
    pub populations: Vec<Population>,
    /// The phases of the alarm. Without any, everyone hears it at once.
    pub alarms: Vec<AlarmPhase>,
    /// Timed changes, in any order.
    pub events: Vec<GateChange>,
    /// When escalators halt, in any order.
    pub escalator_stops: Vec<EscalatorStop>,
    /// Where people go in ordinary life.
    pub places: Vec<Place>,
    /// Smoke.
    pub hazards: Vec<Hazard>,
    /// A computed fire, and what people can bear of it and of the hazards.
    pub fire: Fire,
    /// Where the crowd is measured.
    pub gauges: Vec<Gauge>,
    /// What points people to exits.
    pub signs: Vec<Sign>,
    /// What behaviours may read of parts of the building.
    pub values: Vec<Values>,
}

/// A part of the building that hears the alarm at one time. Names may have `*` for any letters.
#[derive(Clone, Debug)]
pub struct AlarmPhase {
    /// The names of its floors.
    pub floors: Vec<String>,
    /// The names of its rooms, which hear it whatever their floor does.
    pub rooms: Vec<String>,
    /// Seconds after the first alarm; `None` where people stay put.
    pub time: Option<f64>,
}

/// Where people go in ordinary life.
#[derive(Clone, Debug)]
pub struct Place {
    /// Its name in messages.
    pub name: String,
    /// The floor's index.
    pub floor: usize,
    /// In plan.
    pub area: MultiPolygon,
    /// What people do there.
    pub kind: PlaceKind,
    /// Seconds that a visit lasts.
    pub dwell: Quantity,
    /// How many people a refuge holds. Without it, as many as fit.
    pub capacity: Option<usize>,
}

/// The clock and the movement model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Seconds from the start after which a run is given up.
    pub max_time: f64,
    /// Seconds a step, at most [`MAX_TIME_STEP`].
    pub time_step: f64,
    /// Seconds from the start to the alarm.
    pub alarm: f64,
    /// The named set of the model's values, and whether design flows cap doorways.
    pub movement: Movement,
    /// Whether the scenario chose that.
    pub names_movement: bool,
    /// What replaces single values of every named set.
    pub overrides: Overrides,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_time: 3600.0,
            time_step: 0.1,
            alarm: 0.0,
            movement: Movement::default(),
            names_movement: false,
            overrides: Overrides::default(),
        }
    }
}

/// People who are placed and drawn alike.
#[derive(Clone, Debug)]
pub struct Population {
    /// Its name in results and messages.
    pub name: String,
    /// The floor's index; all floors if `None`.
    pub floor: Option<usize>,
    /// In place of that, the floors that each get the whole `placement`.
    pub each_floor: Vec<usize>,
    /// Where random placing may put them; the whole floor if `None`.
    pub area: Option<MultiPolygon>,
    /// Or the names of the rooms that it may put them in, with `*` for any letters.
    pub rooms: Vec<String>,
    /// How many there are, or where.
    pub placement: Placement,
    /// Free walking speed on the level, in metres a second.
    pub speed: Quantity,
    /// Free speed down a stair, along the slope; by default a share of `speed`.
    pub speed_down: Option<Quantity>,
    /// Free speed up a stair, along the slope; by default a share of `speed`.
    pub speed_up: Option<Quantity>,
    /// Their own named set of the model's values, in place of the scenario's.
    pub movement: Option<Movement>,
    /// The body's radius in metres.
    pub radius: Quantity,
    /// Seconds from the alarm until they set off.
    pub pre_movement: Quantity,
    /// Indices of the only exits that they use while any of them is open; empty for all.
    pub exits: Vec<usize>,
    /// Index into [`Setup::types`].
    pub pedestrian_type: usize,
    /// How they choose between exits.
    pub exit_choice: ExitChoice,
    /// How they choose their way to an exit, if the scenario says; otherwise the quickest.
    pub route_choice: Option<RouteChoice>,
    /// Indices among the gates of the doors and stairs that they use one of while they can.
    pub via: Vec<usize>,
    /// The same for those that they never use.
    pub avoid: Vec<usize>,
    /// Indices of the exits that they know from everyday use.
    pub familiar_exits: Vec<usize>,
    /// How many walk together, rounded to a whole number.
    pub group_size: Option<Quantity>,
    /// Whether all of them make one group with the population before, which is one group too.
    pub joins_previous: bool,
    /// Seconds from the start at which they come in; they are inside from the start if `None`.
    pub arrival: Option<Quantity>,
    /// In place of that, how they appear in their area. Their `placement` is then its count.
    pub source: Option<Source>,
    /// Their goals, if they have any, and how they start.
    pub journey: Journey,
    /// How they take to lifts.
    pub lifts: LiftUse,
    /// The help that they need, if they cannot leave alone.
    pub assistance: Option<Assistance>,
    /// Indices of the populations that they fetch, in order.
    pub assists: Vec<usize>,
    /// Degrees that they see about their heading.
    pub field_of_view: f64,
    /// Metres that they see in clear air.
    pub sight: f64,
    /// What behaviours may read of each of them, by name.
    pub values: std::collections::BTreeMap<String, Quantity>,
}

impl Population {
    /// Adults with the default speeds and bodies, of the first type, who set off at once.
    pub fn new(name: &str, placement: Placement) -> Self {
        Self {
            name: name.to_owned(),
            floor: None,
            each_floor: Vec::new(),
            area: None,
            rooms: Vec::new(),
            placement,
            // Weidmann's mean and spread of free walking speeds.
            speed: Quantity::Normal {
                mean: 1.34,
                sd: 0.26,
                min: 0.6,
                max: 2.0,
            },
            speed_down: None,
            speed_up: None,
            movement: None,
            radius: Quantity::Fixed(0.2),
            pre_movement: Quantity::Fixed(0.0),
            exits: Vec::new(),
            pedestrian_type: 0,
            exit_choice: ExitChoice::Nearest,
            route_choice: None,
            via: Vec::new(),
            avoid: Vec::new(),
            familiar_exits: Vec::new(),
            group_size: None,
            joins_previous: false,
            arrival: None,
            source: None,
            journey: Journey::default(),
            lifts: LiftUse::default(),
            assistance: None,
            assists: Vec::new(),
            field_of_view: 300.0,
            sight: 30.0,
            values: Default::default(),
        }
    }

    /// Whether they are not there at the start.
    pub fn comes_later(&self) -> bool {
        self.arrival.is_some() || self.source.is_some()
    }
}

/// How people choose among the doors, corridors and stairs that lead to their exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteChoice {
    /// They weigh the queues that they see.
    Quickest,
    /// By distance alone.
    Shortest,
}

/// How many people a population has, or where they stand.
#[derive(Clone, Debug)]
pub enum Placement {
    /// This many, at random.
    Count(usize),
    /// This many a square metre, at random.
    Density(f64),
    /// As many as an occupant load gives, at random.
    Load {
        /// Square metres for each person, furniture included.
        area_each: f64,
        /// Whether larger obstacles, such as cores, count too.
        is_gross: bool,
    },
    /// This many in seats at random, or one in every seat.
    Seated(Option<usize>),
    /// One at each point, in plan.
    Positions(Vec<DVec2>),
}

/// A gate closes or opens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GateChange {
    /// Seconds from the start.
    pub time: f64,
    /// Index among the exits, then the doors, then the stairs.
    pub gate: usize,
    /// Whether it opens.
    pub open: bool,
}

/// An escalator halts for good.
#[derive(Clone, Copy, Debug)]
pub struct EscalatorStop {
    /// Seconds from the start.
    pub time: f64,
    /// Its index among the stairs.
    pub stair: usize,
}

impl Placement {
    /// The field of a population that it comes from.
    pub(crate) fn field(&self) -> &'static str {
        match self {
            Self::Count(_) => "count",
            Self::Density(_) => "density",
            Self::Load { .. } => "load",
            Self::Seated(_) => "seated",
            Self::Positions(_) => "positions",
        }
    }
}
