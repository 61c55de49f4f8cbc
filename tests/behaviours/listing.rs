use crate::{
    common::{Sandbox, number},
    scenes::{ROOM, run},
};

#[test]
fn a_chance_is_rolled_once_and_a_strategy_that_triggers_hides_those_below() {
    let scenario = format!(
        "{ROOM}type = [{{ name = 't', collections.evacuation = [
            {{ behaviour = 'pre_movement', chance = 0.3 }}, 'path_creation', 'leave_building', 'no_new_behaviour', 'go_home'] }}]
        population = [{{ name = 'p', type = 't', count = 50, pre_movement = 3 }}]"
    );
    let results = run(&scenario, &["--runs", "20"]);
    let waited = results
        .people
        .iter()
        .filter(|person| number(person, "set_off") > 0.0)
        .count();
    assert!(
        (257..=343).contains(&waited),
        "{waited} of 1,000 is over three standard errors from 300"
    );
    assert_eq!(results.performed("pre_movement").len(), waited);
    let planned_late = results
        .performed("path_creation")
        .into_iter()
        .filter(|row| number(row, "time") == 3.0);
    assert_eq!(planned_late.count(), waited);
    assert!(results.performed("go_home").is_empty());
}

#[test]
fn the_decisions_table_tells_each_change() {
    let scenario = format!(
        "simulation.alarm = 2{ROOM}population = [{{ name = 'p', positions = [[5, 6]], pre_movement = 1.2 }}]"
    );
    let results = run(&scenario, &[]);
    let story = results.decisions.iter().map(|row| {
        format!(
            "{} {} {}",
            number(row, "time"),
            row["collection"],
            row["behaviour"]
        )
    });
    let expected = [
        "0 normal no_new_behaviour",
        "2 evacuation pre_movement",
        "3.2 evacuation path_creation",
        "3.2 evacuation leave_building",
        "3.5 evacuation no_new_behaviour",
    ];
    assert_eq!(story.collect::<Vec<_>>(), expected);
}

#[test]
fn every_behaviour_and_parameter_is_explained_and_in_the_manual() {
    let listing = Sandbox::new()
        .outflow(&["behaviours", "--json"])
        .expect(0)
        .stdout;
    let listing: serde_json::Value = serde_json::from_str(&listing).unwrap();
    let docs = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap();
    let manual: String = docs
        .filter_map(|page| std::fs::read_to_string(page.unwrap().path()).ok())
        .collect();
    for behaviour in listing["behaviours"].as_array().unwrap() {
        for item in behaviour["parameters"]
            .as_array()
            .unwrap()
            .iter()
            .chain([behaviour])
        {
            let name = item["name"].as_str().unwrap();
            assert!(item["about"].is_string(), "{name} of {}", behaviour["name"]);
            assert!(
                manual.contains(&format!("`{name}`")),
                "{name} of {}",
                behaviour["name"]
            );
        }
    }
}

#[test]
fn mistakes_are_named() {
    let area = "area = [[1, 1], [2, 1], [2, 2]]";
    let with = |strategy| format!("type = [{{ name = 't', collections.normal = [{strategy}] }}]");
    let mistakes = [
        (with("'group_boid'"), "", "`group_boids`"),
        (
            with("{ behaviour = 'group_boids', rang = 1 }"),
            "",
            "`range`",
        ),
        (
            with("{ behaviour = 'group_boids', range = -1 }"),
            "",
            "parameter `range`: must be from 0",
        ),
        (
            with("{ behaviour = 'visit_places', kinds = ['pub'] }"),
            "",
            "parameter `kinds`",
        ),
        (
            "hazard = [{ name = 'h', area = [[40, 0], [41, 0], [41, 1]] }]".to_owned(),
            "",
            "hazard `h` lies outside",
        ),
        (
            "place = [{ name = 'x', area = [[40, 0], [41, 0], [41, 1]] }]".to_owned(),
            "",
            "place `x` lies outside",
        ),
        (
            format!("hazard = [{{ {area}, extinction = -1 }}]"),
            "",
            "extinction",
        ),
        (String::new(), ", arrival = 5", "needs a `[[place]]`"),
        (String::new(), ", group_size = 2.5", "whole number"),
        (String::new(), ", group_size = 0", "group_size"),
        (String::new(), ", exit_choice = 'fastest'", "quickest"),
        (String::new(), ", familiar_exits = ['wset']", "`west`"),
    ];
    let sandbox = Sandbox::new();
    for (entries, keys, expected) in mistakes {
        sandbox.write(
            "s.toml",
            format!("format = 1{ROOM}{entries}\npopulation = [{{ name = 'p', count = 5 {keys} }}]"),
        );
        let error = sandbox.outflow(&["check", "s.toml"]).expect(2).stderr;
        assert!(
            error.contains(expected) && error.contains("s.toml:"),
            "{error}"
        );
    }
}
