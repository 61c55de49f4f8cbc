use crate::Action;
use glam::{DVec2, Vec2};

/// Where a path leads.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Destination {
    /// The nearest open exit by walking distance, among the person's assigned exits while any
    /// of those is open. It changes as the person moves and as the building does.
    NearestExit,
    /// One exit, by its place in the scenario, from 0.
    Exit(u32),
    /// As [`NearestExit`](Self::NearestExit), by a way that keeps out of the areas in which
    /// these hazards start. Bit `n` stands for hazard `n`.
    ExitAvoiding(u64),
    /// One place, by its position in the scenario, from 0.
    Place(u32),
    /// A point. Each new one costs a search of the building, so steer to what is in sight,
    /// and follow people as a [`Person`](Self::Person).
    Point {
        /// An index among the scenario's floors, then its stairs.
        floor: u32,
        /// In plan, in metres.
        position: DVec2,
    },
    /// Someone else, by their id, wherever they go. Whoever follows the path comes up to them and
    /// keeps close behind, at little cost. For staff, a [`Patient`](crate::Patient) as the
    /// destination is a place in that patient's team; the path is dropped if there is none.
    Person(u32),
    /// One lift, by its place in the scenario, from 0. Whoever follows the path queues at its
    /// nearest landing and rides it, or another of its bank. They come out without a path.
    Lift(u32),
    /// One stop of a journey, as [`Pedestrian::waypoint`](crate::Pedestrian::waypoint) gives it.
    Waypoint(u32),
    /// The nearer side of one door, by its place in the scenario, from 0. It may be closed.
    Door(u32),
    /// A point well inside one [`Room`](crate::Room), by its index.
    Room(u32),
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
    /// Take a stride or two in this direction in plan, then go on along the path.
    Veer(Vec2),
    /// Move at this velocity in plan, in metres a second, as far as the person's own speed,
    /// the crowd and the walls allow.
    Steer(Vec2),
    /// Move along the heading while turning it.
    Drive {
        /// Metres a second.
        speed: f32,
        /// Radians a second, anticlockwise.
        turn_rate: f32,
    },
    /// Move at just this velocity in plan, in metres a second. See [`Intent::move_at`].
    Exact(Vec2),
}

impl Motion {
    /// Whether it leads along the path.
    pub fn follows_path(self) -> bool {
        matches!(self, Self::FollowPath | Self::Veer(_))
    }
}

/// What a strategy asks for. Path, motion and pace hold until a later intent replaces them.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// A new destination.
    pub destination: Option<Destination>,
    /// Whether to forget the old destination.
    pub drop_path: bool,
    /// A new way to move.
    pub motion: Option<Motion>,
    /// A new limit on the speed on the level, in metres a second.
    pub pace: Option<f32>,
    /// Metres within which to alert everyone in sight.
    pub alert_within: Option<f32>,
    /// Whether the person alerts themselves.
    pub take_alarm: bool,
    /// The name of the collection to make active.
    pub collection: Option<String>,
    /// The latest time for the next decision, in seconds since the start of the run.
    pub next_decision: Option<f64>,
    /// A new goal in plan, one of an endless series.
    pub roam_to: Option<DVec2>,
    /// Whether the person counts as having arrived.
    pub arrive: bool,
    /// Why the run cannot go on.
    pub failure: Option<String>,
    /// Metres further that they would walk to avoid smoke.
    pub detour: Option<f32>,
    /// Metres within which to tell others, if they turn back from it.
    pub warn_within: Option<f32>,
    /// What they do once, in order.
    pub actions: Vec<Action>,
}

impl Intent {
    /// Makes a path to `destination`, without setting off.
    pub fn create_path(&mut self, destination: Destination) {
        self.destination = Some(destination);
    }

    /// Forgets the destination.
    pub fn drop_path(&mut self) {
        (self.destination, self.drop_path) = (None, true);
    }

    /// Walks along the path.
    pub fn follow_path(&mut self) {
        self.motion = Some(Motion::FollowPath);
    }

    /// Stands still.
    pub fn wait(&mut self) {
        self.motion = Some(Motion::Wait);
    }

    /// Takes a stride or two along `direction`, then goes on along the path.
    pub fn veer(&mut self, direction: Vec2) {
        self.motion = Some(Motion::Veer(direction));
    }

    /// Moves at `velocity`, in metres a second, and leaves the path aside.
    pub fn steer(&mut self, velocity: Vec2) {
        self.motion = Some(Motion::Steer(velocity));
    }

    /// Moves a walker at just `velocity`, up to 20 metres a second, in place of the movement model.
    /// Their own speed, smoke and other people count for nothing. Walls, closed doors and limits of
    /// flow still hold, and a running escalator carries them as it does anyone.
    pub fn move_at(&mut self, velocity: Vec2) {
        self.motion = Some(Motion::Exact(velocity));
    }

    /// Moves along the heading at `speed` metres a second, turning anticlockwise at `turn_rate`
    /// radians a second.
    pub fn drive(&mut self, speed: f32, turn_rate: f32) {
        self.motion = Some(Motion::Drive { speed, turn_rate });
    }

    /// Keeps below `speed` metres a second on the level, and to the same share of the person's
    /// own speed on stairs and in smoke. Their own speed, or more, lifts the limit.
    pub fn set_pace(&mut self, speed: f32) {
        self.pace = Some(speed);
    }

    /// Alerts everyone else within `metres` whom no wall hides. From the next step their
    /// pre-movement is over, and they leave the `normal` collection for `evacuation`.
    pub fn alert(&mut self, metres: f32) {
        self.alert_within = Some(metres);
    }

    /// Does to the person what [`alert`](Self::alert) does to others.
    pub fn take_alarm(&mut self) {
        self.take_alarm = true;
    }

    /// Has them keep in mind the smoke of their [warning](crate::Pedestrian::warning), or else the
    /// thickest in sight on their way out, as if it made that way `metres` longer. If another way to
    /// any of their exits is then shorter they take it, with their group, and their destination
    /// becomes an [`ExitAvoiding`](Destination::ExitAvoiding).
    pub fn avoid_smoke(&mut self, metres: f32) {
        self.detour = Some(metres);
    }

    /// Goes with [`avoid_smoke`](Self::avoid_smoke). If they take another way, then for 20 s
    /// everyone within `metres` whom no wall hides is warned of that smoke.
    pub fn warn_of_smoke(&mut self, metres: f32) {
        self.warn_within = Some(metres);
    }

    /// Replaces the goal with a point of the floor that the person is on. From now on they never
    /// arrive, and the run lasts until `max_time`.
    pub fn roam_to(&mut self, point: DVec2) {
        self.roam_to = Some(point);
    }

    /// Has someone with a goal stop for good and count as arrived, however far from it they are.
    pub fn arrive(&mut self) {
        self.arrive = true;
    }

    /// Makes another of the person's collections the active one.
    pub fn switch_collection(&mut self, name: &str) {
        self.collection = Some(name.to_owned());
    }

    /// Asks for the next decision no later than `time`, in seconds since the start of the run.
    /// The present time asks for one more before the person moves.
    pub fn decide_again_at(&mut self, time: f64) {
        self.next_decision = Some(time);
    }

    /// Ends the batch with an error that names the behaviour, the person, the time and `cause`.
    pub fn fail(&mut self, cause: &str) {
        self.failure = Some(cause.to_owned());
    }
}
