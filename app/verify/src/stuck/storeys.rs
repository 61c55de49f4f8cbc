//! Cases with stairwells and with escalators that run.

use super::mixed::LATE;
use crate::builder::{ADULTS, Builder, across, rect};
use rand::Rng;
use rand_pcg::Pcg32;

const SHAPES: [&str; 3] = ["dog-leg", "straight", "spiral"];

/// Storeys with a stairwell of any shape at each end. The alarm may be phased, and one may close.
pub(super) fn stairwells(mut scenario: Builder, random: &mut Pcg32) -> Builder {
    let (length, width) = (
        random.random_range(6.0..14.0),
        random.random_range(4.0..8.0),
    );
    let (floor, height) = (rect(0.0, 0.0, length, width), random.random_range(2.8..4.2));
    let repeat = format!(
        "{{ first = 1, last = {}, height = {height:.2} }}",
        random.random_range(1..5)
    );
    scenario = scenario
        .floor("ground", &floor)
        .exit("main", [[2.0, 0.0], [3.2, 0.0]])
        .floor("L{n}", &floor)
        .with("elevation", format!("{height:.2}"))
        .with("repeat", repeat);
    for (name, x) in [("west", 0.0), ("east", length)] {
        let door = across(x, width / 2.0, random.random_range(0.8..1.5));
        scenario = scenario
            .entry("stairwell")
            .with("name", format!("{name:?}"))
            .with("floors", r#"["*"]"#)
            .with_points("line", &door)
            .with("width", format!("{:.2}", random.random_range(0.8..1.5)))
            .with("shape", format!("{:?}", SHAPES[random.random_range(0..3)]))
            .with("turn", ["\"left\"", "\"right\""][random.random_range(0..2)]);
        if random.random_bool(0.6) {
            scenario = scenario.with(
                "exit_width",
                format!("{:.2}", random.random_range(0.8..2.0)),
            );
        }
    }
    if random.random_bool(0.5) {
        scenario = scenario.event(random.random_range(0.0..40.0), "close", "west");
    }
    for floors in [r#"["L1"]"#, r#"["*"]"#] {
        let time = random.random_range(-20..30).max(0);
        scenario = scenario
            .entry("alarm")
            .with("floors", floors)
            .with("time", time);
    }
    let count = length * width * random.random_range(0.2..1.0);
    scenario
        .on("*")
        .crowd("staff", count as usize, &floor, ADULTS)
}

/// An escalator that may stop, lead to a narrow exit, or have people waiting at its ends.
pub(super) fn escalators(scenario: Builder, random: &mut Pcg32) -> Builder {
    let (size, clear) = (random.random_range(4.0..8.0), random.random_range(0.6..1.1));
    let (rise, beyond) = (random.random_range(2.0..7.0), random.random_range(2.0..5.0));
    let (run, y) = (rise * 3.0_f64.sqrt(), random.random_range(0.7..size - 0.7));
    let (near, far) = (
        ("before", across(0.0, y, clear)),
        ("after", across(run, y, clear)),
    );
    let (way, bottom, top, elevation) = match random.random_bool(0.5) {
        true => ("up", near, far, rise),
        false => ("down", far, near, -rise),
    };
    let (hall, exit) = (rect(-size, 0.0, 0.0, size), random.random_range(0.6..1.6));
    let mut scenario = scenario
        .stair("escalator", bottom, top)
        .running(
            way,
            random.random_range(0.4..0.8),
            random.random_range(0.0..1.0),
        )
        .floor("before", &hall)
        .crowd(
            "people",
            (size * size * random.random_range(0.3..2.0)) as usize,
            &hall,
            ADULTS,
        )
        .floor("after", &rect(run, 0.0, run + beyond, size))
        .with("elevation", format!("{elevation:.3}"))
        .exit("out", across(run + beyond, size / 2.0, exit));
    if random.random_bool(0.3) {
        scenario = scenario.event(random.random_range(1.0..40.0), "stop", "escalator");
    }
    if random.random_bool(0.4) {
        let before_it = [[run + random.random_range(0.25..0.8), y]];
        scenario = scenario
            .waiting(LATE)
            .people("in the way", &before_it, ADULTS);
    }
    scenario
}
