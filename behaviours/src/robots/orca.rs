use super::{Amount, Positive, ROLES, Roles, homing};
use outflow_orca::{Agent, Crowd, CrowdOptions, Member, Solver, Timing};
use outflow_sdk::{
    BehaviourDefinition, DVec2, GroupStrategy, Intent, Kinematics, Pedestrian, Vec2,
};
use serde::{Deserialize, Serialize};

/// How far members lean to their right, so that a symmetric crowd turns into a roundabout.
const NUDGE: f32 = 0.1;
/// Radians by which a member that has come to a stop turns to its right, in about a second. A
/// ring that has closed up has no other way to open.
const SIDESTEP: f32 = 1.9;

pub(super) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of_group::<Orca>("orca", "Takes a whole group to its goals with ORCA.")
        .supports(&[Kinematics::Omni, Kinematics::Diff])
        .parameter("neighborDist", "Metres within which members avoid others.")
        .parameter("maxNeighbors", "How many of the nearest each avoids.")
        .parameter(
            "timeHorizon",
            "Seconds that they look ahead for each other.",
        )
        .parameter(
            "timeHorizonObst",
            "Seconds that they look ahead for those outside the group.",
        )
        .parameter("safe_radius", "Metres added to each member's radius.")
        .parameter(
            "maxSpeed",
            "A limit below the body's own, in metres a second.",
        )
        .parameter("target_roles", ROLES)
}

#[derive(Clone, Deserialize, Serialize)]
struct Orca {
    #[serde(rename = "neighborDist")]
    range: Amount,
    #[serde(rename = "maxNeighbors")]
    max_neighbours: usize,
    #[serde(rename = "timeHorizon")]
    horizon: Positive,
    #[serde(rename = "timeHorizonObst")]
    obstacle_horizon: Positive,
    safe_radius: Amount,
    #[serde(rename = "maxSpeed")]
    max_speed: Option<Positive>,
    target_roles: Roles,
    #[serde(skip)]
    state: State,
}

#[derive(Clone, Default)]
struct State {
    /// Positions are kept about the first one, for their precision.
    origin: Option<DVec2>,
    /// Those who have been asked, in the order of their ids. One who is not asked stays put.
    members: Vec<Member>,
    /// For each, from 0 to 1: how long and how fully it has been held up.
    stalled: Vec<f32>,
    crowd: Crowd,
    solver: Solver,
    outsiders: Vec<Agent>,
}

impl Default for Orca {
    fn default() -> Self {
        Self {
            range: Amount(15.0),
            max_neighbours: 10,
            horizon: Positive(20.0),
            obstacle_horizon: Positive(10.0),
            safe_radius: Amount(0.1),
            max_speed: None,
            target_roles: Roles::All,
            state: State::default(),
        }
    }
}

impl GroupStrategy for Orca {
    fn should_trigger_behaviour(&mut self, members: &[Pedestrian]) -> bool {
        members.iter().any(|member| member.goal.is_some())
    }

    fn perform_behaviour(&mut self, group: &[Pedestrian], intents: &mut [Intent]) {
        self.update_members(group);
        let State {
            members,
            crowd,
            solver,
            outsiders,
            ..
        } = &mut self.state;
        let mut options = CrowdOptions::new(self.range.0);
        (options.max_neighbours, options.horizon) = (self.max_neighbours, self.horizon.0);
        options.nudge = NUDGE;
        let time_step = group[0].time_step;
        let solved = crowd.solve(members, &options, time_step as f32, |_, _| true, |_, _| {});
        let solved = members
            .iter()
            .zip(solved)
            .filter_map(|(member, velocity)| Some((member, (*velocity)?)));
        for ((me, intent), (member, mut velocity)) in group.iter().zip(intents).zip(solved) {
            if me.people as usize > members.len() {
                let is_outside = |id: u32| {
                    members
                        .binary_search_by_key(&id.into(), |member| member.key)
                        .is_err()
                };
                let near = (me.neighbours(self.range.0))
                    .filter(|other| is_outside(other.id) && self.target_roles.include(other));
                outsiders.clear();
                outsiders.extend(near.take(self.max_neighbours).map(|other| {
                    let position = member.agent.position + me.offset_to(other.position);
                    Agent::new(position, other.velocity, other.radius).holding_ground()
                }));
                let timing = Timing::new(self.obstacle_horizon.0, time_step as f32);
                velocity = solver.safe_velocity(
                    &member.agent,
                    velocity,
                    member.max_speed,
                    outsiders,
                    &[],
                    timing,
                );
            }
            intent.steer(velocity);
            intent.decide_again_at(me.time + time_step);
        }
    }
}

impl Orca {
    fn update_members(&mut self, group: &[Pedestrian]) {
        let origin = *self.state.origin.get_or_insert(group[0].position);
        let State {
            members, stalled, ..
        } = &mut self.state;
        for member in members.iter_mut() {
            // A step has passed since it was last seen.
            member.agent.position += member.agent.velocity * group[0].time_step as f32;
            (member.preferred, member.agent.velocity) = (None, Vec2::ZERO);
        }
        let mut at = 0;
        for me in group {
            let speed = self.max_speed.map_or(me.speed, |most| most.0.min(me.speed));
            let agent = Agent::new(
                (me.position - origin).as_vec2(),
                me.velocity,
                me.radius + self.safe_radius.0,
            );
            let wanted = homing(me, speed);
            let mut member = Member::new(me.id.into(), agent, wanted, speed);
            at += members[at..]
                .iter()
                .take_while(|known| known.key < member.key)
                .count();
            if members.get(at).is_none_or(|known| known.key != member.key) {
                members.insert(at, member);
                stalled.insert(at, 0.0);
            }
            let held_up = (1.0 - 4.0 * me.velocity.length() / wanted.length().max(1e-6)).max(0.0);
            stalled[at] += (held_up - stalled[at]) * me.time_step as f32;
            // Between two who have arrived, the last metres are slow but lead home.
            let is_far = |goal| me.offset_to(goal).length() > 4.0 * agent.radius;
            if stalled[at] > 0.2 && me.goal.is_some_and(is_far) {
                member.preferred = Some(Vec2::from_angle(-SIDESTEP * stalled[at]).rotate(wanted));
            }
            members[at] = member;
        }
    }
}
