//! The tests, by subject. To add one, write a function and list it in its module's `TESTS`.

mod assistance;
mod behaviour;
mod bottlenecks;
mod calibration;
mod corridors;
mod data;
mod diagrams;
mod doors;
mod draws;
mod escalators;
mod experiments;
mod hydraulic;
mod landings;
mod lifts;
mod numerics;
mod plans;
mod routes;
mod stairs;
mod stairwells;
mod walkers;
mod wheels;

use crate::{
    Finding,
    harness::{Harness, Outcome},
};

/// What a pass does and does not mean.
pub const SCOPE: &str = "The tests named after RiMEA, IMO MSC.1/Circ.1533, NIST TN 1822 and ISO \
    20414 are modelled on other projects' descriptions of them; the originals were not seen, and no \
    conformity is claimed. Most of those tests are qualitative, so their bars are outflow's own.";

/// What bears on the published tests, and outflow does not model.
pub const NOT_MODELLED: &[&str] = &["pushing and crush", "slowing by irritant gases"];

/// The tests that only a fit runs.
pub(crate) const SMALL: &[Test] = calibration::TESTS;

pub(crate) struct Test {
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    pub(crate) method: &'static str,
    pub(crate) run: fn(&Harness, &mut Finding) -> Outcome,
}

/// Experiments and numerics first, then the published tests by their numbers.
pub(crate) fn all() -> impl Iterator<Item = &'static Test> {
    let modules = [
        doors::TESTS,
        corridors::TESTS,
        experiments::TESTS,
        stairs::TESTS,
        stairwells::TESTS,
        escalators::TESTS,
        hydraulic::TESTS,
        landings::TESTS,
        walkers::TESTS,
        numerics::TESTS,
        crate::stuck::TESTS,
        draws::TESTS,
        diagrams::TESTS,
        bottlenecks::TESTS,
        routes::TESTS,
        behaviour::TESTS,
        wheels::TESTS,
        lifts::TESTS,
        assistance::TESTS,
    ];
    let mut tests: Vec<_> = modules.into_iter().flatten().collect();
    let standards = ["rimea-", "imo-", "nist-", "iso-"];
    let standard = |id: &str| standards.iter().position(|prefix| id.starts_with(prefix));
    tests.sort_by_key(|test| standard(test.id).map(|standard| (standard, test.id)));
    tests.into_iter()
}
