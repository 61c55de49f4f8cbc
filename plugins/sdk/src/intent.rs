use glam::Vec2;

/// Where a path leads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Destination {
    /// The nearest open exit by walking distance, among the person's assigned exits while any
    /// of those is open. It changes as the person moves and as the building does.
    NearestExit,
    /// One exit, by its place in the scenario, from 0.
    Exit(u32),
}

/// How a person wants to move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Motion {
    /// Hold this ground; others go round.
    #[default]
    Wait,
    /// Walk along the path to the destination.
    FollowPath,
    /// Move at this velocity in plan, in metres a second, as far as the person's own speed,
    /// the crowd and the walls allow.
    Steer(Vec2),
}

/// What a strategy asks for. Each request holds until a later one replaces it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// A new destination.
    pub destination: Option<Destination>,
    /// A new way to move.
    pub motion: Option<Motion>,
    /// The name of the collection to make active.
    pub collection: Option<&'static str>,
    /// The latest time for the next decision, in seconds since the start of the run.
    pub next_decision: Option<f64>,
}

impl Intent {
    /// Makes a path to `destination`, without setting off.
    pub fn create_path(&mut self, destination: Destination) {
        self.destination = Some(destination);
    }

    /// Walks along the path.
    pub fn follow_path(&mut self) {
        self.motion = Some(Motion::FollowPath);
    }

    /// Stands still.
    pub fn wait(&mut self) {
        self.motion = Some(Motion::Wait);
    }

    /// Moves at `velocity`, in metres a second, and leaves the path aside.
    pub fn steer(&mut self, velocity: Vec2) {
        self.motion = Some(Motion::Steer(velocity));
    }

    /// Makes another of the person's collections the active one.
    pub fn switch_collection(&mut self, name: &'static str) {
        self.collection = Some(name);
    }

    /// Asks for the next decision no later than `time`, in seconds since the start of the run.
    /// The present time asks for one more before the person moves.
    pub fn decide_again_at(&mut self, time: f64) {
        self.next_decision = Some(time);
    }
}
