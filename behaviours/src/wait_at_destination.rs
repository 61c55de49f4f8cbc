use outflow_sdk::{
    BehaviourDefinition, BehaviourStrategy, Destination, Intent, Motion, Pedestrian, Place,
};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<WaitAtDestination>(
        "wait_at_destination",
        "Goes to a spot of their own in the place that they have reached, and stays for its `dwell`.",
    )
}

/// Seconds after which someone who cannot get to their spot stays where they are.
const SETTLING: f64 = 30.0;
/// Metres from their spot, and from their leader or the place's middle, that are near enough.
const AT_SPOT: f32 = 0.4;
const BESIDE: f32 = 1.2;

#[derive(Clone, Default, Deserialize, Serialize)]
struct WaitAtDestination {
    /// The place as they found it, and when.
    #[serde(skip)]
    visit: Option<(Place, f64)>,
}

impl BehaviourStrategy for WaitAtDestination {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        let Some(destination @ Destination::Place(index)) = me.destination else {
            self.visit = None;
            return false;
        };
        if self.visit.is_none_or(|(place, _)| place.index != index) {
            // A small place may be full, so being next to its middle counts too.
            let is_beside = || {
                me.way_to(destination)
                    .is_some_and(|way| way.distance < BESIDE)
            };
            let place = me.place(index).filter(|place| place.inside || is_beside());
            self.visit = place.map(|place| (place, me.time));
        }
        self.visit.is_some()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        let Some((place, since)) = self.visit else {
            return;
        };
        if me.leads() && me.time >= since + place.dwell {
            self.visit = None;
            intent.drop_path();
            intent.wait();
            return intent.decide_again_at(me.time);
        }
        if me.time > since + SETTLING || me.motion == Motion::Wait && me.leads() && me.time > since
        {
            return intent.wait();
        }
        let leader = me.members().find(|member| member.id == me.leader);
        let (spot, near) = leader.map_or((place.spot, AT_SPOT), |leader| (leader.position, BESIDE));
        let offset = me.offset_to(spot);
        let (distance, reach) = (offset.length(), offset.length() + me.radius);
        let is_far_from_middle = || {
            me.way_to(Destination::Place(place.index))
                .is_some_and(|way| way.distance > BESIDE)
        };
        intent.set_pace(me.speed);
        if distance < near {
            intent.wait();
        } else if me.clearance(offset, reach) >= reach {
            intent.steer(offset);
        } else if is_far_from_middle() {
            intent.follow_path();
        } else {
            intent.wait();
        }
    }
}
