//! The values of the named sets. `tests/fit/fit.py` writes them.

use super::{Movement, Parameters};

const OBSERVED: Parameters = Parameters {
    time_gap: 0.873,
    spacing: 0.382,
    compression: 0.0,
    stair_time_gap: 1.139,
    stair_spacing: 0.545,
    landing_spacing: 0.271,
    creep: 0.092,
    relaxation: 0.544,
    own_weight: 0.258,
    oncoming_weight: 0.124,
    crossing_weight: 0.55,
    follow_strip: 0.89,
    follow_trust: 0.521,
    wall_distance: 0.164,
    spread: 1.362,
    turn_limit: 0.336,
    lane_keeping: 1.632,
    outside_weight: 0.282,
    bend_length: 0.973,
    bend_cost: 0.236,
    dodge: 4.241,
    keep_right: 0.598,
    horizon: 0.485,
};

const HURRIED: Parameters = Parameters {
    time_gap: 0.75,
    spacing: 0.236,
    compression: 0.303,
    ..OBSERVED
};

const DRILL: Parameters = Parameters {
    time_gap: 1.435,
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
