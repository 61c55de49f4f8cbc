//! The values of the named sets. `tests/fit/fit.py` writes them.

use super::{Movement, Parameters};

const OBSERVED: Parameters = Parameters {
    time_gap: 0.947,
    spacing: 0.359,
    compression: 0.0,
    stair_time_gap: 1.098,
    stair_spacing: 0.507,
    landing_spacing: 0.367,
    creep: 0.076,
    relaxation: 0.565,
    own_weight: 0.208,
    oncoming_weight: 0.106,
    crossing_weight: 0.39,
    follow_strip: 0.926,
    follow_trust: 0.312,
    wall_distance: 0.181,
    spread: 2.035,
    wall_weight: 0.388,
    turn_limit: 0.415,
    overtaking: 1.071,
    lane_keeping: 2.327,
    outside_weight: 0.417,
    bend_length: 1.06,
    bend_cost: 0.205,
    dodge: 4.442,
    keep_right: 1.376,
    horizon: 0.476,
};

const HURRIED: Parameters = Parameters {
    time_gap: 0.755,
    spacing: 0.216,
    compression: 0.092,
    ..OBSERVED
};

const DRILL: Parameters = Parameters {
    time_gap: 1.386,
    spacing: 0.493,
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
