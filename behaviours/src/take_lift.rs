use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Destination, Intent, Lift, Pedestrian};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<TakeLift>(
        "take_lift",
        "Waits for the nearest lift, by preference or for want of another way. Walks once patience is spent, or on seeing smoke.",
    )
}

/// Seconds between the looks of someone who has no way out and no lift.
const LOOK_INTERVAL: f64 = 2.0;

#[derive(Clone, Default, Deserialize, Serialize)]
struct TakeLift {
    #[serde(skip)]
    chosen: Option<u32>,
    /// Whether they have weighed the lifts since they last came out of one.
    #[serde(skip)]
    has_looked: bool,
    #[serde(skip)]
    next_look: f64,
    #[serde(skip)]
    has_given_up: bool,
}

fn can_walk(me: &Pedestrian) -> bool {
    me.way_to(Destination::NearestExit).is_some()
}

fn is_smoky(me: &Pedestrian, lift: &Lift) -> bool {
    (me.way_to(Destination::Lift(lift.index))).is_some_and(|way| way.smoke > 0.0)
}

impl TakeLift {
    fn choose(&self, me: &Pedestrian) -> Option<u32> {
        let can_walk = can_walk(me);
        let appeals = |lift: &Lift| lift.is_preferred && !self.has_given_up && !is_smoky(me, lift);
        let lifts = me.lifts().filter(|lift| !can_walk || appeals(lift));
        let best = lifts.min_by_key(|lift| (lift.rides, lift.distance.to_bits()));
        best.map(|lift| lift.index)
    }

    fn reconsider(&mut self, me: &Pedestrian, chosen: u32) -> Option<u32> {
        let Some(lift) = me.lift(chosen) else {
            return self.choose(me);
        };
        let has_had_enough = lift.waited > lift.patience || is_smoky(me, &lift);
        let gives_up = has_had_enough && !lift.is_boarding && can_walk(me);
        self.has_given_up |= gives_up;
        (!gives_up).then_some(chosen)
    }
}

impl BehaviourStrategy for TakeLift {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        if me.waypoint.is_some() {
            return false;
        }
        if let Some(chosen) = self.chosen.take() {
            if me.destination == Some(Destination::Lift(chosen)) {
                self.chosen = self.reconsider(me, chosen);
                return true;
            }
            self.has_looked = false;
        }
        let is_due = me.cut_off || me.time >= self.next_look;
        if is_due {
            self.next_look = me.time + LOOK_INTERVAL;
        }
        if !std::mem::replace(&mut self.has_looked, true) || is_due && !can_walk(me) {
            self.chosen = self.choose(me);
        }
        self.chosen.is_some()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        match self.chosen {
            Some(lift) => {
                intent.create_path(Destination::Lift(lift));
                intent.follow_path();
            }
            None => {
                intent.drop_path();
                intent.decide_again_at(me.time);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use outflow_sdk::{Surroundings, Way};

    /// What someone who is bound for the lift does after waiting 61 s of the 60 s that they would.
    fn after_too_long(can_walk: bool, is_boarding: bool) -> Option<Destination> {
        let (mut lift, mut world) = (Lift::default(), Surroundings::default());
        (lift.is_preferred, lift.patience) = (true, 60.0);
        (lift.waited, lift.is_boarding) = (61.0, is_boarding);
        world.lifts.push(lift);
        (world.ways).extend(can_walk.then(|| (Destination::NearestExit, Way::default())));
        let (mut strategy, mut me) = (TakeLift::default(), Pedestrian::new(&world));
        for _ in 0..3 {
            let mut intent = Intent::default();
            strategy.decide(&me, &mut intent);
            me.destination = intent.destination;
        }
        me.destination
    }

    #[test]
    fn only_those_who_can_walk_give_up_and_not_before_an_open_car() {
        assert_eq!(after_too_long(true, false), None);
        assert_eq!(after_too_long(true, true), Some(Destination::Lift(0)));
        assert_eq!(after_too_long(false, false), Some(Destination::Lift(0)));
    }
}
