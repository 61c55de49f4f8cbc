use crate::{
    crowd::{ROOM_TO_PASS, has_width, is_in_crowd, is_on_another_leg},
    parameter::Amount,
};
use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Intent, Member, Motion, Pedestrian};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<WaitForFollowers>("wait_for_followers", "Has the leader, and whoever else is ahead, wait for those of the group who are behind or not yet ready.")
        .parameter("gap", "Metres that someone may fall behind, over what the group takes up in single file. The wait ends at half of it.")
        .parameter("timeout", "Seconds after which they stop waiting for someone, for good.")
}

/// Metres that must be left to the next door or corner.
const CLEAR_OF_DOORS: f32 = 1.5;
/// The directions in which they look for the posts of a door, mostly behind them.
const SLANTS: [f32; 7] = [1.0, 0.0, -0.05, -0.15, -0.4, -1.0, -2.0];
/// Metres that each member in between takes up in single file.
const FILE: f32 = 0.4;
/// Metres a second at which they move on from where they would be in the way.
const CREEP: f32 = 0.3;

#[derive(Clone, Deserialize, Serialize)]
struct WaitForFollowers {
    gap: Amount,
    timeout: Amount,
    #[serde(skip)]
    waiting_since: Option<f64>,
    #[serde(skip)]
    given_up: Vec<u32>,
    #[serde(skip)]
    is_needed: bool,
}

impl Default for WaitForFollowers {
    fn default() -> Self {
        Self {
            gap: Amount(3.0),
            timeout: Amount(60.0),
            waiting_since: None,
            given_up: Vec::new(),
            is_needed: false,
        }
    }
}

impl WaitForFollowers {
    /// Those who are cut off, or bound elsewhere, are not waited for.
    fn awaits(&self, me: &Pedestrian, member: &Member, own_exit: Option<u32>) -> bool {
        let gap = self.gap.0
            / if self.waiting_since.is_some() {
                2.0
            } else {
                1.0
            };
        let is_unready = me.time >= me.alarm && member.in_pre_movement;
        let is_coming =
            (member.exit.is_none() || member.exit == own_exit) && !is_on_another_leg(me, member);
        let allowed = gap + FILE * me.group_size.saturating_sub(2) as f32;
        let lags = is_coming
            && !member.has_arrived
            && !member.cut_off
            && member.behind.is_some_and(|behind| behind > allowed);
        (is_unready || lags) && !self.given_up.contains(&member.id)
    }
}

impl BehaviourStrategy for WaitForFollowers {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        let Some(destination) = me.destination else {
            self.waiting_since = None;
            return false;
        };
        let own_exit = me.way_to(destination).and_then(|way| way.exit);
        if self
            .waiting_since
            .is_some_and(|since| me.time - since >= f64::from(self.timeout.0))
        {
            let late = me
                .members()
                .filter(|member| self.awaits(me, member, own_exit));
            let late: Vec<_> = late.map(|member| member.id).collect();
            self.given_up.extend(late);
        }
        self.is_needed = me
            .members()
            .any(|member| self.awaits(me, &member, own_exit));
        self.is_needed || self.waiting_since.is_some()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        self.waiting_since = self
            .is_needed
            .then(|| self.waiting_since.unwrap_or(me.time));
        if self.is_needed && (me.motion == Motion::Wait || is_out_of_the_way(me)) {
            return intent.wait();
        }
        intent.follow_path();
        let creeps = self.is_needed && !is_in_crowd(me);
        intent.set_pace(if creeps { CREEP } else { me.speed });
    }
}

/// Whether standing here would block no door, narrow passage or crowd.
fn is_out_of_the_way(me: &Pedestrian) -> bool {
    let Some(way) = me
        .destination
        .and_then(|destination| me.way_to(destination))
    else {
        return true;
    };
    way.straight > CLEAR_OF_DOORS
        && !is_in_crowd(me)
        && SLANTS
            .into_iter()
            .all(|slant| has_width(me, way.heading, slant, ROOM_TO_PASS))
}
