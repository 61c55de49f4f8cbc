//! What must have no effect on the result.

use super::{
    Test,
    plans::{Flight, Way, room_with_door},
};
use crate::{
    Finding,
    builder::{Builder, LABORATORY, across, rect},
    finding::Bar,
    harness::{Harness, Outcome, Run},
};

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "time-step",
        title: "Halving the time step changes little",
        method: "The mean egress time of ten runs with half the default step, against that with the \
                 default: 100 people through a 1 m door, and 80 down a 1.2 m stair.",
        run: time_step,
    },
    Test {
        id: "thin-wall",
        title: "People behind a wall have no effect",
        method: "One person walks 19 m along a wall without thickness, with nobody behind it and \
                 then with an oncoming crowd of 3 people/m².",
        run: thin_wall,
    },
];

fn time_step(harness: &Harness, finding: &mut Finding) -> Outcome {
    let default = outflow_engine::Settings::default().time_step;
    for (name, scenario) in [
        ("door", room_with_door(1.0, 100, LABORATORY)),
        (
            "stair",
            Flight::ordinary(Way::Down, 1.2).with_crowd(80, LABORATORY),
        ),
    ] {
        let time = |step: f64| {
            let scenario = scenario.clone().setting("time_step", step);
            harness
                .load(format!("{name}-{step}"), &scenario)?
                .mean(10, Run::egress_time)
        };
        let change = 100.0 * (time(default / 2.0)? / time(default)? - 1.0);
        finding.check(name, change, Bar::Near(0.0, 5.0), "% change");
    }
    Ok(())
}

fn thin_wall(harness: &Harness, finding: &mut Finding) -> Outcome {
    let plan = Builder::new()
        .floor("corridors", &rect(0.0, 0.0, 20.0, 3.0))
        .with_shapes("walls", &[vec![[0.0, 1.0], [20.0, 1.0]]])
        .exit("east", across(20.0, 0.5, 1.0))
        .exit("west", across(0.0, 2.0, 1.0))
        .people("walker", &[[1.0, 0.7]], 1.3);
    let crowded = plan
        .clone()
        .crowd("crowd", 120, &rect(0.0, 1.0, 20.0, 3.0), LABORATORY);
    let time =
        |name, scenario| Outcome::Ok(harness.load(name, scenario)?.run(1)?.last_through("east"));
    let delay = time("crowded", &crowded)? - time("alone", &plan)?;
    finding.check("delay", delay, Bar::Near(0.0, 0.001), "s");
    Ok(())
}
