use crate::Intent;

/// What has a name in a scenario. Each kind is numbered from 0, in the scenario's order.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// An exit.
    #[default]
    Exit,
    /// A door.
    Door,
    /// A room, in the order of `outflow check`.
    Room,
    /// A place.
    Place,
    /// A floor, or after the last of those a stair.
    Floor,
    /// A lift.
    Lift,
    /// A population.
    Population,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Exit,
        Self::Door,
        Self::Room,
        Self::Place,
        Self::Floor,
        Self::Lift,
        Self::Population,
    ];

    /// Its name in scenarios.
    pub fn name(self) -> &'static str {
        [
            "exit",
            "door",
            "room",
            "place",
            "floor",
            "lift",
            "population",
        ][self as usize]
    }
}

/// Something that a person does once, to the world or to the results. Unlike the rest of an
/// [`Intent`], it is done whether or not the strategy triggers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// See [`Intent::record`].
    #[non_exhaustive]
    Record {
        /// The row's `name`.
        name: String,
        /// Its `value`.
        value: f64,
    },
    /// See [`Intent::alert_person`]; it holds their id.
    Alert(u32),
    /// See [`Intent::tell`].
    #[non_exhaustive]
    Tell {
        /// Who is told.
        id: u32,
        /// The name of the value.
        name: String,
        /// What it becomes.
        value: f64,
    },
    /// See [`Intent::open`] and [`Intent::close`].
    #[non_exhaustive]
    Operate {
        /// An exit or a door.
        kind: Kind,
        /// Its place among those.
        index: u32,
        /// Whether it opens.
        open: bool,
    },
}

impl Intent {
    /// Writes a row of `records.csv`, with the person and the time. Someone who decides twice in
    /// a step keeps only what their last decision recorded under a name.
    pub fn record(&mut self, name: &str, value: f64) {
        let name = name.to_owned();
        self.actions.push(Action::Record { name, value });
    }

    /// Does to one person, wherever they are, what [`alert`](Self::alert) does to those nearby.
    pub fn alert_person(&mut self, id: u32) {
        self.actions.push(Action::Alert(id));
    }

    /// Sets one of a person's [values](crate::Pedestrian::value), wherever they are, from the next
    /// step on. If that is news to someone else, they decide then.
    pub fn tell(&mut self, id: u32, name: &str, value: f64) {
        let name = name.to_owned();
        self.actions.push(Action::Tell { id, name, value });
    }

    /// Opens an exit or a door, from the next step on and from any distance.
    pub fn open(&mut self, kind: Kind, index: u32) {
        self.actions.push(Action::Operate {
            kind,
            index,
            open: true,
        });
    }

    /// Closes one.
    pub fn close(&mut self, kind: Kind, index: u32) {
        self.actions.push(Action::Operate {
            kind,
            index,
            open: false,
        });
    }

    /// Drops all but the actions, as for a strategy that has not triggered.
    pub(crate) fn withdraw(&mut self) {
        *self = Self {
            actions: std::mem::take(&mut self.actions),
            ..Self::default()
        };
    }
}

/// How a run ended for one person, or for the first member of a group.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ending {
    /// The person's number in the results, from 1.
    pub id: u32,
    /// Seconds from the start to the end of the run.
    pub time: f64,
    /// The exit that they left by.
    pub exit: Option<u32>,
    /// When they did, in seconds from the start.
    pub left_at: Option<f64>,
    /// What has been recorded, by name.
    pub(crate) records: Vec<(String, f64)>,
    /// Why the run's results cannot stand.
    pub(crate) failure: Option<String>,
}

impl Ending {
    /// Writes a row of `records.csv`, with the person and the time.
    pub fn record(&mut self, name: &str, value: f64) {
        self.records.push((name.to_owned(), value));
    }

    /// Ends the batch with an error, as [`Intent::fail`] does.
    pub fn fail(&mut self, cause: &str) {
        self.failure = Some(cause.to_owned());
    }

    /// For the simulator: what was recorded, or why the run's results cannot stand.
    #[doc(hidden)]
    pub fn into_records(self) -> Result<Vec<(String, f64)>, String> {
        self.failure.map_or(Ok(self.records), Err)
    }
}
