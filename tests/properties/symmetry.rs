//! How a plan is drawn or listed is no part of the answer.

use crate::{common::Sandbox, scenarios::Random, seeds};
use outflow_building::DVec2;
use std::f64::consts::FRAC_PI_2;
use toml::{Table, Value};

/// Moves every point, which is any list of two numbers.
fn move_points(value: &mut Value, to: &impl Fn(DVec2) -> DVec2) {
    let number = |value: &Value| value.as_float().or(value.as_integer().map(|it| it as f64));
    match value {
        Value::Table(table) => table.iter_mut().for_each(|(_, it)| move_points(it, to)),
        Value::Array(items) => match Vec::from_iter(items.iter().filter_map(number))[..] {
            [x, y] => *items = to(DVec2::new(x, y)).to_array().map(Value::Float).into(),
            _ => items.iter_mut().for_each(|it| move_points(it, to)),
        },
        _ => {}
    }
}

/// Reverses every list but a point: the entries, the corners of areas and the ends of lines.
fn reverse(value: &mut Value) {
    match value {
        Value::Table(table) => table.iter_mut().for_each(|(_, it)| reverse(it)),
        Value::Array(items) if items.iter().all(|it| it.is_array() || it.is_table()) => {
            items.reverse();
            items.iter_mut().for_each(reverse);
        }
        _ => {}
    }
}

/// The same scenario, said in other ways.
fn variants(text: &str, seed: u64) -> Vec<(&'static str, String)> {
    let turn = DVec2::from_angle([0.5, FRAC_PI_2, 2.356, 4.0][seed as usize % 4]);
    let changed = |change: &dyn Fn(&mut Value)| {
        let mut value = Value::Table(text.parse::<Table>().unwrap());
        change(&mut value);
        toml::to_string(&value).unwrap()
    };
    let survey = DVec2::new(512_345.678, -5_678_901.234);
    vec![
        (
            "turned",
            changed(&|it| move_points(it, &|at| turn.rotate(at))),
        ),
        ("shifted", changed(&|it| move_points(it, &|at| at + survey))),
        ("reordered", changed(&reverse)),
    ]
}

/// The figures of the egress time.
fn egress_time(text: &str, runs: u32) -> serde_json::Value {
    let (sandbox, runs) = (Sandbox::new(), runs.to_string());
    let options = [
        "--runs",
        &runs,
        "--threads",
        "1",
        "--no-report",
        "--out",
        "a",
    ];
    let output =
        (sandbox.write("s.toml", text)).outflow(&[&["run", "s.toml"], &options[..]].concat());
    assert_eq!(output.status, 0, "{output:?}\n{text}");
    sandbox.json("a/summary.json")["egress_time"].take()
}

/// Either mean is only an estimate, so the two 95% intervals must meet.
#[test]
fn a_crowd_takes_as_long_in_a_plan_that_is_turned_shifted_or_reordered() {
    let interval = |text: &str| {
        let time = egress_time(text, 16);
        [0, 1].map(|end| time["mean_ci"][end].as_f64().unwrap())
    };
    for seed in seeds(4) {
        let text = Random::building(seed).text;
        let [low, high] = interval(&text);
        for (how, text) in variants(&text, seed) {
            let [from, to] = interval(&text);
            let told = format!("{seed} {how}: {from} to {to} s, for {low} to {high} s");
            println!("{told}");
            assert!(from <= high && low <= to, "{told}\n{text}");
        }
    }
}

/// With nothing left to chance, there is no interval to hide in.
#[test]
fn so_does_one_walker() {
    for seed in seeds(8) {
        let Random { text, size, .. } = Random::building(seed);
        let x = size[0] + 10.0;
        let text = format!(
            "{}[[population]]\nname = 'one'\nfloor = 'first'\npositions = [[{x}, 6]]
            speed = 1.2\npre_movement = 0\nexits = ['west']",
            text.split("[[population]]").next().unwrap()
        );
        let seconds = |text: &str| egress_time(text, 1)["max"].as_f64().unwrap();
        let plain = seconds(&text);
        for (how, text) in variants(&text, seed) {
            let time = seconds(&text);
            assert!(
                (time - plain).abs() < 0.15,
                "{seed} {how}: {time} s for {plain} s\n{text}"
            );
        }
    }
}
