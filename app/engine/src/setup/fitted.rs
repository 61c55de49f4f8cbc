//! The values of the named sets. `tests/fit/fit.py` writes them.

use super::{Movement, Parameters};

const OBSERVED: Parameters = Parameters {
    time_gap: 0.96,
    spacing: 0.372,
    compression: 0.0,
    stair_time_gap: 1.13,
    stair_spacing: 0.535,
    landing_spacing: 0.3,
    creep: 0.076,
    relaxation: 0.55,
    own_weight: 0.19,
    oncoming_weight: 0.106,
    crossing_weight: 0.5,
    follow_strip: 0.926,
    follow_trust: 0.36,
    wall_distance: 0.168,
    spread: 2.035,
    wall_weight: 0.388,
    turn_limit: 0.415,
    overtaking: 0.9,
    lane_keeping: 1.75,
    outside_weight: 0.37,
    bend_length: 1.06,
    bend_cost: 0.23,
    dodge: 4.442,
    keep_right: 1.0,
    horizon: 0.476,
};

const HURRIED: Parameters = Parameters {
    time_gap: 0.755,
    spacing: 0.216,
    compression: 0.2,
    ..OBSERVED
};

const DRILL: Parameters = Parameters {
    time_gap: 1.44,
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
