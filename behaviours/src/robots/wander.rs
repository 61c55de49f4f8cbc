use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, DVec2, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

/// Seconds without getting nearer after which a goal is given up: something may be standing on it.
const PATIENCE: f64 = 20.0;

pub(super) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<Wander>(
        "wander",
        "Draws a new goal whenever the last is reached, for a strategy below it to go to.",
    )
    .parameter(
        "range_low",
        "The south-west corner of the goals, [x, y] in metres.",
    )
    .parameter("range_high", "Their north-east corner.")
}

/// IR-SIM adds a heading, which goals here do not have.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(try_from = "Vec<f64>")]
struct Corner([f64; 2]);

impl TryFrom<Vec<f64>> for Corner {
    type Error = &'static str;

    fn try_from(numbers: Vec<f64>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y] | [x, y, _] => Ok(Self([x, y])),
            _ => Err("must be [x, y]"),
        }
    }
}

#[derive(Clone, Deserialize, Serialize)]
struct Wander {
    range_low: Corner,
    range_high: Corner,
    /// How many goals it has drawn.
    #[serde(skip)]
    drawn: u64,
    /// The least distance to the present goal yet, and when that was.
    #[serde(skip)]
    nearest: (f32, f64),
}

impl Default for Wander {
    fn default() -> Self {
        Self {
            range_low: Corner([0.0; 2]),
            range_high: Corner([10.0; 2]),
            drawn: 0,
            nearest: (0.0, 0.0),
        }
    }
}

impl BehaviourStrategy for Wander {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        let distance = me.goal.map_or(0.0, |goal| me.offset_to(goal).length());
        if distance < self.nearest.0 - 0.1 {
            self.nearest = (distance, me.time);
        }
        self.drawn == 0 || distance <= me.goal_threshold || me.time > self.nearest.1 + PATIENCE
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        let [low, high] = [self.range_low.0, self.range_high.0].map(DVec2::from);
        let share = DVec2::new(
            me.draw("wander east", self.drawn),
            me.draw("wander north", self.drawn),
        );
        intent.roam_to(low + (high - low) * share);
        intent.decide_again_at(me.time + me.time_step);
        (self.drawn, self.nearest) = (self.drawn + 1, (f32::INFINITY, me.time));
    }
}
