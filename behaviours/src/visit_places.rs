use outflow_sdk::{
    BehaviourDefinition, BehaviourStrategy, Destination, Intent, Pedestrian, Place, PlaceKind,
};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<VisitPlaces>("visit_places", "Creates a path to the next place: first the one that they are in, then others by their area.")
        .parameter("stops", "How many places they visit; 0 for no end.")
        .parameter("kinds", "Those of work, hospitality, recreation and shopping that they visit; empty for all.")
}

/// Seconds until someone who can reach no place tries again.
const RETRY: f64 = 10.0;

#[derive(Clone, Default, Deserialize, Serialize)]
struct VisitPlaces {
    stops: u32,
    kinds: Vec<PlaceKind>,
    #[serde(skip)]
    made: u32,
    #[serde(skip)]
    next_try: f64,
    #[serde(skip)]
    found: Option<u32>,
}

impl VisitPlaces {
    fn choose(&self, me: &Pedestrian) -> Option<u32> {
        let suits = |place: &Place| {
            place.kind != PlaceKind::Refuge
                && (self.kinds.is_empty() || self.kinds.contains(&place.kind))
        };
        let (here, mut others): (Vec<_>, Vec<_>) =
            me.places().filter(suits).partition(|place| place.inside);
        let (here, mut drawn) = (here.last().map(|place| place.index), None);
        // Drawn by area. Only the one that is drawn is tried, since a way costs a search.
        while drawn.is_none() && !others.is_empty() && (self.made > 0 || here.is_none()) {
            let total: f64 = others.iter().map(|place| f64::from(place.area)).sum();
            let mut rest = total
                * me.draw(
                    "next place",
                    u64::from(self.made) << 32 | others.len() as u64,
                );
            let at = others.iter().position(|place| {
                rest -= f64::from(place.area);
                rest < 0.0
            });
            let place = others.swap_remove(at.unwrap_or(0)).index;
            drawn = me.way_to(Destination::Place(place)).map(|_| place);
        }
        drawn.or(here)
    }
}

impl BehaviourStrategy for VisitPlaces {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        let is_free = me.destination.is_none()
            || me.cut_off && matches!(me.destination, Some(Destination::Place(_)));
        if !(is_free
            && me.leads()
            && me.time >= self.next_try
            && (self.stops == 0 || self.made < self.stops))
        {
            return false;
        }
        self.found = self.choose(me);
        if self.found.is_none() {
            self.next_try = me.time + RETRY;
        }
        self.found.is_some()
    }

    fn perform_behaviour(&mut self, _: &Pedestrian, intent: &mut Intent) {
        self.made += 1;
        intent.destination = self.found.map(Destination::Place);
        intent.follow_path();
    }
}
