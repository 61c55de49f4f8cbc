use outflow_sdk::{
    BehaviourDefinition, BehaviourStrategy, Destination, Intent, Member, Pedestrian, PlaceKind,
};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<Accompany>(
        "accompany",
        "Stays with a member of the group who is on wheels, until they are out, at a refuge or in a lift.",
    )
}

/// Metres from the middle of a refuge at which they part. Whoever went in too could be parked in.
const PARTING: f32 = 3.0;

#[derive(Clone, Default, Deserialize, Serialize)]
struct Accompany {
    /// Those whom they have seen to a refuge.
    #[serde(skip)]
    brought: Vec<u32>,
    #[serde(skip)]
    friend: Option<u32>,
}

fn is_at_refuge(me: &Pedestrian, member: &Member) -> bool {
    let Some(to @ Destination::Place(index)) = member.destination else {
        return false;
    };
    let refuge = me.place(index).filter(|it| it.kind == PlaceKind::Refuge);
    refuge.is_some_and(|it| it.inside || me.way_to(to).is_some_and(|way| way.distance < PARTING))
}

impl BehaviourStrategy for Accompany {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        let needs_company =
            |it: &Member| it.on_wheels && !it.has_arrived && !it.cut_off && me.waypoint.is_none();
        let was_along = self.friend.take().is_some();
        for member in me.members().filter(needs_company) {
            if self.brought.contains(&member.id) {
                continue;
            } else if !is_at_refuge(me, &member) {
                self.friend = Some(member.id);
                return true;
            }
            self.brought.push(member.id);
        }
        was_along
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        match self.friend {
            Some(friend) => {
                intent.create_path(Destination::Person(friend));
                intent.follow_path();
            }
            None => {
                intent.drop_path();
                intent.wait();
                intent.decide_again_at(me.time);
            }
        }
    }
}
