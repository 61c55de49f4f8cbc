//! The values of the named sets. `tests/fit/fit.py` writes them.

use super::{Movement, Parameters};

const OBSERVED: Parameters = Parameters {
    time_gap: 0.851,
    spacing: 0.377,
    compression: 0.0,
    stair_time_gap: 1.155,
    stair_spacing: 0.537,
    landing_spacing: 0.18,
    creep: 0.076,
    relaxation: 0.529,
    own_weight: 0.271,
    oncoming_weight: 0.062,
    crossing_weight: 0.446,
    follow_strip: 0.965,
    follow_trust: 0.491,
    wall_distance: 0.17,
    spread: 1.409,
    turn_limit: 0.339,
    lane_keeping: 1.519,
    outside_weight: 0.347,
    bend_length: 0.972,
    bend_cost: 0.239,
    dodge: 4.412,
    keep_right: 1.207,
    horizon: 0.534,
};

const HURRIED: Parameters = Parameters {
    time_gap: 0.757,
    spacing: 0.22,
    compression: 0.233,
    ..OBSERVED
};

const DRILL: Parameters = Parameters {
    time_gap: 1.404,
    spacing: 0.487,
    ..OBSERVED
};

/// The sets may differ only in the values that the kernel's `Urgency` has for each person.
pub(super) fn named(movement: Movement) -> Parameters {
    match movement {
        Movement::Hurried => HURRIED,
        Movement::Observed => OBSERVED,
        Movement::Drill | Movement::Design => DRILL,
    }
}
