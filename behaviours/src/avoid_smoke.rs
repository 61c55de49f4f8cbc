use crate::{
    parameter::{Amount, Share},
    react_to_smoke::{FEAR_DISTANCE, FEAR_DISTANCE_MEANS},
};
use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Destination, Intent, Pedestrian, Way};
use serde::{Deserialize, Serialize};

pub(crate) fn definition() -> BehaviourDefinition {
    BehaviourDefinition::of::<AvoidSmoke>(
        "avoid_smoke",
        "Takes another way out, if it is worth the walk, on seeing or being told of smoke on their own.",
    )
    .parameter("fear_distance", FEAR_DISTANCE_MEANS)
    .parameter("fear", "The least fear at which they turn away.")
    .parameter(
        "threshold",
        "How much thicker than where they stand smoke must be to turn them, in 1/m.",
    )
    .parameter(
        "detour",
        "Metres further that they would walk to avoid smoke which they cannot see through.",
    )
    .parameter(
        "warn_distance",
        "Metres within which those who turn back tell others.",
    )
}

/// Seconds between looks along their way, for those who walk and those who queue.
const LOOK_INTERVAL: [f64; 2] = [1.0, 3.0];
/// The same between searches for a way round a hazard's area.
const SKIRT_INTERVAL: f64 = 10.0;
/// Metres further that count as stepping round smoke, and not as taking another way.
const SKIRTING: f32 = 10.0;
/// The obscuration through which nothing is seen.
const OPAQUE: f32 = 3.0;
/// Nobody walks more than so many times what is left of their way, to avoid it.
const LONGEST_RATIO: f32 = 10.0;

#[derive(Clone, Copy)]
enum Response {
    Skirt(Destination),
    /// The metres that it is worth.
    Detour(f32),
}

#[derive(Clone, Deserialize, Serialize)]
struct AvoidSmoke {
    fear_distance: Amount,
    fear: Share,
    threshold: Amount,
    detour: Amount,
    warn_distance: Amount,
    #[serde(skip)]
    next_look: f64,
    #[serde(skip)]
    next_skirt: f64,
    /// A way round that was too long to take before they had looked for another way out.
    #[serde(skip)]
    long_way: Option<Destination>,
    #[serde(skip)]
    found: Option<Response>,
}

impl Default for AvoidSmoke {
    fn default() -> Self {
        Self {
            fear_distance: FEAR_DISTANCE,
            fear: Share(0.25),
            threshold: Amount(0.3),
            detour: Amount(100.0),
            warn_distance: Amount(5.0),
            next_look: 0.0,
            next_skirt: 0.0,
            long_way: None,
            found: None,
        }
    }
}

impl AvoidSmoke {
    fn respond(&mut self, me: &Pedestrian) -> Option<Response> {
        if me.warning.is_none() && me.time < self.next_look {
            return None;
        }
        let is_queueing = me.motion.follows_path() && me.velocity.length() < me.speed / 4.0;
        self.next_look = me.time + LOOK_INTERVAL[usize::from(is_queueing)] - me.time_step / 2.0;
        let long_way = self.long_way.take();
        let way = me.way_to(me.destination?)?;
        let longest = self.detour.0.min(LONGEST_RATIO * way.distance);
        way.exit?;
        if let Some(metres) = me.warning {
            return Some(Response::Detour(metres.min(longest)));
        }
        let thickening = way.extinction - me.extinction;
        let is_afraid = self.fear_distance.0 >= self.fear.0 * way.smoke_distance;
        if !(way.smoke > 0.0 && thickening >= self.threshold.0 && is_afraid) {
            return None;
        }
        // Smoke counts as far as it hides the way, and is worse than what they are in.
        let hidden = (way.obscuration / OPAQUE).min(1.0);
        let worth = (self.detour.0 * hidden * hidden * thickening / way.extinction).min(longest);
        // They are still on their way, so no other door was better: as in a corridor that is a ring.
        if let Some(round) = long_way.filter(|&it| self.is_clear(me, it, way.distance + worth)) {
            return Some(Response::Skirt(round));
        }
        let round = self.way_round(me, &way);
        let short = way.distance + worth.min(SKIRTING);
        if let Some(round) = round.filter(|&it| self.is_clear(me, it, short)) {
            return Some(Response::Skirt(round));
        }
        self.long_way = round;
        Some(Response::Detour(worth))
    }

    /// The way past the area of the hazard that is on their own.
    fn way_round(&mut self, me: &Pedestrian, own: &Way) -> Option<Destination> {
        if me.time < self.next_skirt || me.extinction >= self.threshold.0 {
            return None;
        }
        self.next_skirt = me.time + SKIRT_INTERVAL;
        let miss = |hazard: &outflow_sdk::Hazard| {
            (hazard.direction * hazard.distance).distance(own.heading * own.smoke_distance)
        };
        let hazard = me.hazards().min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
        Some(Destination::ExitAvoiding(1 << hazard.index))
    }

    /// Whether they see no smoke on the way to a destination, and it is within so many metres.
    fn is_clear(&self, me: &Pedestrian, destination: Destination, metres: f32) -> bool {
        (me.way_to(destination))
            .is_some_and(|way| way.extinction < self.threshold.0 && way.distance <= metres)
    }
}

impl BehaviourStrategy for AvoidSmoke {
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
        self.found = me.leads().then(|| self.respond(me)).flatten();
        self.found.is_some()
    }

    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
        match self.found {
            Some(Response::Skirt(round)) => intent.create_path(round),
            Some(Response::Detour(metres)) => {
                intent.avoid_smoke(metres);
                intent.warn_of_smoke(self.warn_distance.0);
            }
            None => {}
        }
        // Those after it in the order still have their turn: to set off, or to wait for their group.
        intent.decide_again_at(me.time + me.time_step * f64::from(me.warning.is_some()));
    }
}
