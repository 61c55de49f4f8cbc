//! Safe velocities for everyone at once.

use crate::{Agent, Solver, Timing, Wall, nearest::Rows};
use glam::Vec2;

/// One of a crowd.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Member {
    /// A number of its own that stays with it. It breaks ties and sizes the nudge.
    pub key: u64,
    /// Its body.
    pub agent: Agent,
    /// The velocity that it wants; `None` if it keeps the one that it has and others go round.
    pub preferred: Option<Vec2>,
    /// Its top speed.
    pub max_speed: f32,
}

impl Member {
    /// A member that wants to move at `preferred`.
    pub fn new(key: u64, agent: Agent, preferred: Vec2, max_speed: f32) -> Self {
        Self {
            key,
            agent,
            preferred: Some(preferred),
            max_speed,
        }
    }

    /// A member that stands, or that something else moves.
    pub fn passive(key: u64, agent: Agent) -> Self {
        Self {
            preferred: None,
            ..Self::new(key, agent, Vec2::ZERO, 0.0)
        }
    }
}

/// How a crowd looks about it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct CrowdOptions {
    /// The distance between centres within which members are neighbours.
    pub range: f32,
    /// How many of the nearest each member avoids. Default 10.
    pub max_neighbours: usize,
    /// See [`Timing::horizon`]. Default 2.
    pub horizon: f32,
    /// The greatest share of its speed by which a member with neighbours leans to its right, so
    /// that a symmetric meeting does not stall. Default 0.05; with 0, symmetry is kept.
    pub nudge: f32,
}

impl CrowdOptions {
    /// The defaults, for neighbours within `range`.
    pub fn new(range: f32) -> Self {
        Self {
            range,
            max_neighbours: 10,
            horizon: 2.0,
            nudge: 0.05,
        }
    }
}

/// The buffers for solving a crowd. They carry nothing from one call to the next.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    rows: Rows,
    neighbours: Vec<Agent>,
    walls: Vec<Wall>,
    solver: Solver,
    velocities: Vec<Option<Vec2>>,
}

impl Crowd {
    /// Each member's safe velocity for the next `time_step`, or `None` if it prefers none.
    ///
    /// `sees(i, j)` says whether member `i` avoids member `j`, and `walls(i, list)` adds the walls
    /// of member `i` to an empty list. While keys differ, the members' order changes no result.
    pub fn solve(
        &mut self,
        members: &[Member],
        options: &CrowdOptions,
        time_step: f32,
        mut sees: impl FnMut(usize, usize) -> bool,
        mut walls: impl FnMut(usize, &mut Vec<Wall>),
    ) -> &[Option<Vec2>] {
        let most = options.max_neighbours.min(members.len());
        self.prepare(members, options.range, most);
        for at in 0..self.rows.entries.len() {
            let index = self.rows.entries[at].index;
            let member = &members[index];
            let Some(mut preferred) = member.preferred else {
                continue;
            };
            let found = self.rows.nearest(at, |other| sees(index, other));
            self.neighbours.clear();
            self.neighbours
                .extend(found.map(|other| as_seen(&members[other], member)));
            self.walls.clear();
            walls(index, &mut self.walls);
            if !self.neighbours.is_empty() {
                preferred = nudged(preferred, member.key, options.nudge);
            }
            self.velocities[index] = Some(self.solver.safe_velocity(
                &member.agent,
                preferred,
                member.max_speed,
                &self.neighbours,
                &self.walls,
                Timing::new(options.horizon, time_step),
            ));
        }
        &self.velocities
    }

    /// Sizes the buffers for the closest crowding, so that its coming allocates nothing.
    fn prepare(&mut self, members: &[Member], range: f32, most: usize) {
        self.rows.fill(members, range, most);
        self.neighbours.clear();
        self.neighbours.reserve(most);
        self.solver.reserve(most + self.walls.capacity());
        self.velocities.clear();
        let stopped = |member: &Member| member.preferred.map(|_| Vec2::ZERO);
        self.velocities.extend(members.iter().map(stopped));
    }
}

fn as_seen(other: &Member, by: &Member) -> Agent {
    let mut agent = other.agent;
    agent.avoids &= other.preferred.is_some();
    // Two on one spot would both leave it the same way.
    if agent.position == by.agent.position && other.key < by.key {
        agent.position.x = (agent.position.x - agent.radius * 1e-3).next_down();
    }
    agent
}

/// Everyone leans the same way, as opposite sides would cancel, but no two by as much.
fn nudged(preferred: Vec2, key: u64, nudge: f32) -> Vec2 {
    let scatter = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as f32 / 65536.0;
    let lean = if nudge > 0.0 { nudge.min(1.0) } else { 0.0 } * (0.5 + scatter / 2.0);
    (preferred - preferred.perp() * lean) / (1.0 + lean * lean).sqrt()
}
