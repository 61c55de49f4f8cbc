//! What a scenario says of a population that has somewhere else to be than outside.

use glam::DVec2;

/// Where a population goes, and how it starts.
#[derive(Clone, Debug, Default)]
pub struct Journey {
    /// What they visit first, in order.
    pub stops: Vec<super::Stop>,
    /// Where they go instead of an exit.
    pub goals: Option<Goals>,
    /// The index of the floor that the goals are on; each person's own if `None`.
    pub goal_floor: Option<usize>,
    /// Metres from the goal within which they have arrived; their radius if `None`.
    pub goal_threshold: Option<f64>,
    /// Which way rigid bodies face at the start.
    pub headings: Headings,
    /// Whether they are only there to be avoided: a run neither waits for them nor counts them.
    pub is_obstacle: bool,
}

/// The goals of a population.
#[derive(Clone, Debug)]
pub enum Goals {
    /// In plan: one for all, or one for each.
    Listed(Vec<DVec2>),
    /// In its area, clear of each other.
    Random,
}

/// Which way the rigid bodies of a population face at the start.
#[derive(Clone, Debug, Default)]
pub enum Headings {
    /// Along their way, as far as there is room.
    #[default]
    Onward,
    /// Radians anticlockwise from east: one for all, or one for each.
    Listed(Vec<f64>),
    /// Any way that there is room for.
    Random,
}

impl Journey {
    /// Whether they are of no use without a way out.
    pub(crate) fn needs_exit(&self) -> bool {
        self.goals.is_none() && !self.is_obstacle
    }
}
