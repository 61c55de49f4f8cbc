//! The values of the named sets.

use super::{Movement, Parameters};

pub(super) fn named(movement: Movement) -> Parameters {
    let time_gap = match movement {
        Movement::Hurried => 0.75,
        Movement::Observed => 1.0,
        Movement::Drill | Movement::Design => 1.0 / 0.85,
    };
    Parameters { time_gap }
}
