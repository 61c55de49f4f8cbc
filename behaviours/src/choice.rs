//! What the strategies that choose an exit have in common.

use outflow_sdk::{Destination, Exit, Intent, Pedestrian};

/// One strategy's memory of its own choices.
#[derive(Clone, Default)]
pub(crate) struct Choice {
    chosen: Option<u32>,
    pub changes: u32,
    next_look: f64,
}

impl Choice {
    /// Whether to think again now. Followers never do, and a destination that another strategy
    /// has set is left alone. Looks come at uneven times, or a whole queue would turn at once.
    pub fn is_due(&mut self, me: &Pedestrian, interval: f32) -> bool {
        let is_ours = match me.destination {
            Some(Destination::NearestExit) => true,
            Some(Destination::Exit(exit)) => self.chosen == Some(exit),
            _ => false,
        };
        let is_due = is_ours && me.leads() && me.time >= self.next_look;
        if is_due {
            self.next_look = me.time + f64::from(interval) * 2.0 * me.random("next look");
        }
        is_due
    }

    pub fn look_at_once(&mut self) {
        self.next_look = 0.0;
    }

    pub fn choose(&mut self, me: &Pedestrian, exit: u32, intent: &mut Intent) {
        self.chosen = Some(exit);
        self.changes += 1;
        intent.create_path(Destination::Exit(exit));
        intent.decide_again_at(me.time);
    }
}

/// The exit that someone's path leads to.
pub(crate) fn current_exit(me: &Pedestrian) -> Option<u32> {
    me.way_to(me.destination?)?.exit
}

/// Nobody chooses a way with smoke on it over a clear one.
pub(crate) fn is_acceptable(me: &Pedestrian, exit: &Exit) -> bool {
    let own_way = || me.way_to(me.destination?);
    exit.smoke == 0.0 || own_way().is_some_and(|way| way.smoke > 0.0)
}

/// The nearest exit that someone knows and can use.
pub(crate) fn nearest_familiar(me: &Pedestrian) -> Option<u32> {
    let known = me
        .exits()
        .filter(|exit| exit.familiar && is_acceptable(me, exit));
    Some(
        known
            .min_by(|a, b| a.distance.total_cmp(&b.distance))?
            .index,
    )
}
