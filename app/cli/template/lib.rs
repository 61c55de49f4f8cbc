use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

outflow_sdk::export_behaviours![
    BehaviourDefinition::of::<Strategy>("linger", "Stands still for a while after the alarm.")
        .parameter("seconds", "How long after the alarm.")
];

/// Each person gets a copy. Its fields are parameters; mark state with `#[serde(skip)]`.
#[derive(Clone, Serialize, Deserialize)]
struct Strategy {
    seconds: f64,
}

impl Default for Strategy {
    fn default() -> Self {
        Self { seconds: 10.0 }
    }
}

impl BehaviourStrategy for Strategy {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        me.time < me.alarm + self.seconds
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        intent.wait();
        intent.decide_again_at(me.alarm + self.seconds);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use outflow_sdk::Motion;

    #[test]
    fn stands_still_until_the_time_is_up() {
        let mut strategy = Strategy::default();
        let (mut me, mut intent) = (Pedestrian::default(), Intent::default());
        me.time = 9.0;
        assert!(strategy.decide(&me, &mut intent));
        assert_eq!(intent.motion, Some(Motion::Wait));
        me.time = 10.0;
        assert!(!strategy.decide(&me, &mut intent));
    }
}
