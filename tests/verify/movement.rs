//! The named movements, and `[model]`.

use crate::{Run, assert_between, common, common::Sandbox, exit, people, room};
use outflow_engine::{Movement, Overrides, Parameter, Parameters};

/// People a second through a door of 1.2 m, with more keys for the people.
fn door_flow(keys: &str) -> f64 {
    let text = room(8.0, 6.0) + &exit("door", 8.0, [2.4, 3.6]) + &people("count = 70") + keys;
    let flow = |seed| {
        let crossings = Run::of(&text, seed).crossings;
        50.0 / (crossings[59].time - crossings[9].time)
    };
    (1..=3).map(flow).sum::<f64>() / 3.0
}

fn moving(movement: Movement) -> String {
    format!("[simulation]\nmovement = '{}'\n", movement.name())
}

#[test]
fn each_movement_passes_fewer_than_the_one_before() {
    let flows = Movement::ALL.map(|movement| door_flow(&moving(movement)));
    assert!(flows.is_sorted_by(|a, b| *a > b * 1.1), "{flows:?}");
    assert_eq!(door_flow(""), flows[1]);
}

#[test]
fn a_movement_is_only_a_set_of_values() {
    let values = Parameters::new(Movement::Drill, &Overrides::default()).values();
    let keys =
        (Parameter::ALL.iter().zip(values)).map(|(it, value)| format!("{} = {value}\n", it.key));
    let model = format!("[model]\n{}", keys.collect::<String>());
    assert_eq!(door_flow(&model), door_flow(&moving(Movement::Drill)));
}

#[test]
fn a_population_has_its_own_movement_but_not_past_the_design_caps() {
    let drill = door_flow(&moving(Movement::Drill));
    assert_eq!(door_flow("movement = 'drill'"), drill);
    let capped = door_flow(&format!(
        "movement = 'hurried'\n{}",
        moving(Movement::Design)
    ));
    assert_between(capped, 1.3 * 0.9 * 0.95, 1.3 * 0.9 * 1.02);
}

#[test]
fn a_value_out_of_range_or_misspelt_is_refused() {
    let sandbox = Sandbox::new();
    for (set, said) in [
        ("model.time_gap=0", "from 0.3 to 4 s"),
        ("model.time_gap=nan", "time_gap"),
        ("model.timegap=1", "time_gap"),
    ] {
        let message = sandbox
            .outflow(&["check", "theatre", "--set", set])
            .expect(2)
            .stderr;
        assert!(message.contains(said), "{message}");
    }
}

#[test]
fn only_a_run_that_names_no_movement_is_told_of_real_drills() {
    let sandbox = Sandbox::new();
    let text = room(8.0, 6.0) + &exit("door", 8.0, [2.4, 3.6]) + &people("count = 3");
    for (keys, is_told) in [("", true), (&moving(Movement::Observed), false)] {
        sandbox.write("s.toml", format!("{text}{keys}"));
        let run = ["run", "s.toml", "--out", "r", "--overwrite", "--no-report"];
        sandbox.outflow(&run).expect(0);
        assert_eq!(
            sandbox.read("r/summary.json").contains("office drill"),
            is_told
        );
    }
}

#[test]
fn the_manual_has_every_parameter_with_its_values_and_range() {
    let manual = include_str!("../../docs/model.md");
    let sets = [Movement::Observed, Movement::Hurried, Movement::Drill]
        .map(|movement| Parameters::new(movement, &Overrides::default()).values());
    for (
        index,
        Parameter {
            key, unit, range, ..
        },
    ) in Parameter::ALL.iter().enumerate()
    {
        let mut values = sets.map(|set| set[index].to_string()).to_vec();
        if values.iter().all(|value| *value == values[0]) {
            values.truncate(1);
        }
        let [low, high] = range;
        let row = format!(
            "| `{key}` | {} | {low} to {high} | {unit} |",
            values.join(", ")
        );
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_office_drill_is_reproduced() {
    let path = common::shared("data/experiments/office-drill.toml");
    let text = std::fs::read_to_string(path).unwrap();
    let checks = outflow_verify::office_drill(&text, &Default::default()).checks;
    assert_eq!(checks.len(), 9, "{checks:#?}");
    assert!(checks.iter().all(|check| check.passed), "{checks:#?}");
}
