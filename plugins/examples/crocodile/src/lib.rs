//! A group that leaves in single file, as a school class does behind its teacher.

use outflow_sdk::{BehaviourDefinition, Destination, Intent, Pedestrian};
use serde::{Deserialize, Serialize};

outflow_sdk::export_behaviours![
    BehaviourDefinition::group_function(
        "crocodile",
        "Takes the group to its first member's exit in single file.",
        crocodile
    )
    .parameter("spacing", "Metres from each member to the next.")
];

#[derive(Serialize, Deserialize)]
struct Crocodile {
    spacing: f32,
}

impl Default for Crocodile {
    fn default() -> Self {
        Self { spacing: 1.0 }
    }
}

fn crocodile(parameters: &Crocodile, members: &[Pedestrian], intents: &mut [Intent]) -> bool {
    let first = &members[0];
    let Some(exit) = first
        .way_to(first.destination.unwrap_or(Destination::NearestExit))
        .and_then(|way| way.exit)
    else {
        return false;
    };
    let destination = Destination::Exit(exit);
    let mut file = Vec::new();
    for (index, member) in members.iter().enumerate() {
        // If someone cannot come along, everyone is left to the strategies below.
        let Some(way) = member.way_to(destination) else {
            return false;
        };
        file.push((way.distance, index));
    }
    file.sort_by(|a, b| a.0.total_cmp(&b.0));
    let slowest = members
        .iter()
        .fold(f32::INFINITY, |speed, member| speed.min(member.speed));
    let mut ahead = None;
    for (to_go, index) in file {
        let gap = ahead
            .replace(to_go)
            .map_or(parameters.spacing, |ahead| to_go - ahead);
        intents[index].create_path(destination);
        intents[index].follow_path();
        intents[index].set_pace(slowest * (gap / parameters.spacing).max(0.1));
    }
    true
}
