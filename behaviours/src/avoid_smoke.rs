use crate::{
    parameter::{Amount, Share},
    react_to_smoke::{FEAR_DISTANCE, FEAR_DISTANCE_MEANS},
};
use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Destination, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<AvoidSmoke>(
        "avoid_smoke",
        "Takes another way out, if there is one, on seeing smoke on their own.",
    )
    .parameter("fear_distance", FEAR_DISTANCE_MEANS)
    .parameter("fear", "The least fear at which they turn away.")
}

#[derive(Clone, Deserialize, Serialize)]
struct AvoidSmoke {
    fear_distance: Amount,
    fear: Share,
    /// The hazards that they have seen, one bit each.
    #[serde(skip)]
    seen: u64,
    /// The ways that they have given up, each with the metres of smoke that they saw on it.
    #[serde(skip)]
    given_up: Vec<(Destination, f32)>,
    #[serde(skip)]
    found: Option<Destination>,
}

impl Default for AvoidSmoke {
    fn default() -> Self {
        Self {
            fear_distance: FEAR_DISTANCE,
            fear: Share(0.25),
            seen: 0,
            given_up: Vec::new(),
            found: None,
        }
    }
}

impl AvoidSmoke {
    /// A way must have less than half the smoke of the present one, as they see or remember it.
    /// Every return to a way doubles what it takes, so nobody turns back and forth for long.
    fn find_other_way(&mut self, me: &Pedestrian) -> Option<Destination> {
        let present = me.destination?;
        let way = me.way_to(present).filter(|way| way.smoke > 0.0)?;
        let present = if present == Destination::NearestExit {
            Destination::Exit(way.exit?)
        } else {
            way.exit.and(Some(present))?
        };
        self.seen |= me
            .hazards()
            .fold(0, |bits, hazard| bits | 1 << hazard.index);
        let detour = Destination::ExitAvoiding(self.seen);
        let exits = me
            .exits()
            .map(|exit| (Destination::Exit(exit.index), exit.smoke, exit.distance));
        let others = exits.chain(
            me.way_to(detour)
                .map(|way| (detour, way.smoke, way.distance)),
        );
        let (best, ..) = others
            .map(|(other, smoke, distance)| {
                let remembered = self.given_up.iter().filter(|(known, _)| *known == other);
                (
                    other,
                    remembered.fold(smoke, |most, known| most.max(known.1)),
                    distance,
                )
            })
            .filter(|&(_, smoke, _)| smoke < way.smoke / 2.0)
            .min_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2)))?;
        self.given_up.push((present, way.smoke));
        Some(best)
    }
}

impl BehaviourStrategy for AvoidSmoke {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        let is_afraid = me.leads() && me.fear(self.fear_distance.0) >= self.fear.0;
        self.found = is_afraid.then(|| self.find_other_way(me)).flatten();
        self.found.is_some()
    }

    fn perform_behaviour(&mut self, _: &Pedestrian, intent: &mut Intent) {
        intent.destination = self.found;
        intent.follow_path();
    }
}
