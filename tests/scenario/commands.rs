//! `check`, `example` and `schema`.

use crate::{ROOM, Sandbox, assert_says, common::shared};
use serde_json::{Value, json};

fn check(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_str(&sandbox.outflow(&["check", file, "--json"]).expect(0).stdout).unwrap()
}

#[test]
fn check_describes_a_scenario() {
    let described = check(Sandbox::new().write("s.toml", ROOM), "s.toml");
    assert_eq!(described["floors"][0]["area"], 60.0);
    assert_eq!(described["exits"][0]["name"], "west");
    assert_eq!(described["exits"][0]["width"], 1.2);
    assert_eq!(described["people"], 10);
    for empty in ["doors", "stairs", "warnings"] {
        assert_eq!(described[empty], json!([]));
    }
}

#[test]
fn check_says_what_a_bare_map_lacks_and_run_refuses_it() {
    let sandbox = Sandbox::new();
    sandbox.write("m.toml", &ROOM[..ROOM.find("[[exit]]").unwrap()]);
    let output = sandbox.outflow(&["check", "m.toml"]).expect(0);
    assert_says(&output.stdout, &["60.0 m²", "no exit", "[[population]]"]);
    assert_says(
        &sandbox.outflow(&["run", "m.toml"]).expect(2).stderr,
        &["nobody"],
    );
}

#[test]
fn every_example_is_written_out_and_is_sound() {
    let sandbox = Sandbox::new();
    let listed = sandbox.outflow(&["example"]).expect(0).stdout;
    assert_eq!(listed.lines().count(), outflow_maps::ALL.len());
    for name in listed.lines().filter_map(|line| line.split(' ').next()) {
        sandbox
            .outflow(&["example", name, "--out", "new"])
            .expect(0);
        let described = check(&sandbox, &format!("new/{name}.toml"));
        assert_eq!(described["warnings"], json!([]), "{name}");
        assert_eq!(described, check(&sandbox, name));
    }
}

#[test]
fn example_keeps_an_edited_file() {
    let sandbox = Sandbox::new();
    sandbox
        .write("office.toml", "mine")
        .outflow(&["example", "office"])
        .expect(2);
    assert_eq!(sandbox.read("office.toml"), "mine");
    assert_says(
        &sandbox.outflow(&["example", "ofice"]).expect(2).stderr,
        &["mean `office`"],
    );
}

#[test]
fn the_schema_describes_the_keys() {
    let schema = Sandbox::new().outflow(&["schema"]).expect(0).stdout;
    let schema: Value = serde_json::from_str(&schema).unwrap();
    assert_eq!(schema["additionalProperties"], false);
    assert_eq!(
        schema["definitions"]["Floor"]["required"],
        json!(["walkable"])
    );
    let speed = &schema["definitions"]["Population"]["properties"]["speed"];
    assert_says(speed["description"].as_str().unwrap(), &["metres a second"]);
}

#[test]
#[ignore = "needs the shared folder"]
fn shared_scenarios_are_sound() {
    for (name, people) in [("hall", 10_000), ("three_floors", 300), ("university", 600)] {
        let described = check(&Sandbox::new(), &shared(&format!("scenarios/{name}.toml")));
        assert_eq!(described["people"], people);
    }
}
