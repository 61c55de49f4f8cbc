//! A warden who goes through the places of their floor, alerts everyone there, and then leaves.

use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Destination, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

outflow_sdk::export_behaviours![
    BehaviourDefinition::of::<Warden>(
        "warden",
        "Sweeps the places of their floor, nearest first, and alerts people."
    )
    .parameter("voice", "Metres within which people hear the warden.")
];

/// Metres from the middle of a place at which it has been swept.
const NEAR: f32 = 1.5;

#[derive(Clone, Serialize, Deserialize)]
struct Warden {
    voice: f32,
    /// The places that are still to be swept, once the round has begun.
    #[serde(skip)]
    round: Option<Vec<u32>>,
}

impl Default for Warden {
    fn default() -> Self {
        Self {
            voice: 8.0,
            round: None,
        }
    }
}

impl BehaviourStrategy for Warden {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        !me.is_in_pre_movement() && self.round.as_ref().is_none_or(|round| !round.is_empty())
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        let round = self.round.get_or_insert_with(|| {
            let here = me.places().filter(|place| place.floor == me.floor);
            here.map(|place| place.index).collect()
        });
        let distance = |place: u32| {
            me.way_to(Destination::Place(place))
                .map_or(0.0, |way| way.distance)
        };
        round.retain(|&place| distance(place) > NEAR);
        match round
            .iter()
            .min_by(|&&a, &&b| distance(a).total_cmp(&distance(b)))
        {
            Some(&next) => {
                intent.create_path(Destination::Place(next));
                intent.follow_path();
            }
            None => {
                intent.drop_path();
                intent.decide_again_at(me.time);
            }
        }
        intent.alert(self.voice);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use outflow_sdk::{Place, Surroundings, Way};

    #[test]
    fn goes_to_the_nearest_place_that_is_not_yet_swept() {
        let mut world = Surroundings::default();
        for (index, distance) in [(0, 20.0), (1, 1.0), (2, 9.0)] {
            let (mut place, mut way) = (Place::default(), Way::default());
            (place.index, way.distance) = (index, distance);
            world.places.push(place);
            world.ways.push((Destination::Place(index), way));
        }
        let mut intent = Intent::default();
        assert!(Warden::default().decide(&Pedestrian::new(&world), &mut intent));
        assert_eq!(intent.destination, Some(Destination::Place(2)));
        assert_eq!(intent.alert_within, Some(8.0));
    }
}
