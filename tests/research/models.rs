//! The example plugins that are whole movement models.

use crate::{
    common::{number, plugin},
    scenes::*,
};

/// A room with a door of 1 m, and 4 m of floor behind it.
const DOOR: &str = "
    floor = [{ name = 'f', walkable = [[0, 0], [8, 0], [8, 3.5], [8.2, 3.5], [8.2, 0], [12, 0], [12, 8], [8.2, 8], [8.2, 4.5], [8, 4.5], [8, 8], [0, 8]] }]
    exit = [{ name = 'out', line = [[12, 0], [12, 8]] }]
    gauge = [{ name = 'door', line = [[8.1, 3.5], [8.1, 4.5]] }]";

fn flow(model: &str, step: f64) -> f64 {
    let people = format!(
        "simulation = {{ time_step = {step}, max_time = 90 }}
        population = [{{ type = '{model}_walker', count = 30, speed = 1.2, area = [[4, 1], [7.5, 1], [7.5, 7], [4, 7]] }}]"
    );
    let library = plugin(&format!("outflow-{}", model.replace('_', "-")));
    run(&[DOOR, &people], &["--plugin", &library]).figure(0, "flow")
}

#[test]
#[ignore = "builds a plugin"]
fn the_speed_model_passes_a_door() {
    let flow = flow("speed_model", 0.02);
    assert!((0.8..1.4).contains(&flow), "{flow}");
}

#[test]
#[ignore = "builds a plugin"]
fn the_social_force_model_passes_a_door_and_refuses_a_long_step() {
    let flow = flow("social_force", 0.01);
    assert!((1.0..3.5).contains(&flow), "{flow}");
    let sandbox = written(&[
        DOOR,
        "population = [{ type = 'social_force_walker', count = 1 }]",
    ]);
    let output = sandbox.outflow(&[
        "check",
        "s.toml",
        "--plugin",
        &plugin("outflow-social-force"),
    ]);
    assert!(output.expect(2).stderr.contains("at most 0.01 s"));
}

#[test]
#[ignore = "builds a plugin"]
fn a_model_takes_a_journey_and_a_stair_at_the_speed_of_the_ground() {
    let time = |kind: &str| {
        let people = format!(
            "population = [{{ type = '{kind}', floor = 'up', positions = [[10, 2]], speed = 1, journey = [[4, 4]] }}]"
        );
        let done = run(
            &[TWO_FLOORS, &people],
            &["--plugin", &plugin("outflow-speed-model")],
        );
        number(&done.table("people")[0], "egress_time")
    };
    let (own, model) = (time("adult"), time("speed_model_walker"));
    assert!((model / own - 1.0).abs() < 0.06, "{model} against {own}");
}
