//! Other people's models, against the figures that IfcOpenShell measured on them.

use super::line_of;
use crate::{
    Imported, assert_near,
    common::{Sandbox, shared},
};
use serde_json::Value;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Expects floors at these heights, so many flights, the exits of the facts, and everyone out.
#[track_caller]
fn agrees(name: &str, heights: &[f64], flights: usize) {
    let facts: Value =
        serde_json::from_slice(&std::fs::read(shared("ifc/facts.json")).unwrap()).unwrap();
    let (facts, path) = (&facts["files"][name], shared(&format!("ifc/{name}")));
    let model = Imported::with(Sandbox::new(), &[&path, "--load", "ibc"]);
    let found = model.figures("floors", "elevation");
    assert_eq!(
        (found.len(), model.widths("stairs").len()),
        (heights.len(), flights)
    );
    found
        .iter()
        .zip(heights)
        .for_each(|(found, height)| assert_near(*found, *height, 0.03));

    let stairs = facts["stairs"].as_array().unwrap();
    for stair in model.entries("stair") {
        let width = line_of(&stair["bottom"]["line"]).1;
        assert!(
            stairs
                .iter()
                .any(|own| (number(&own["tread_width"]) - width).abs() < 0.08),
            "{stair}"
        );
    }
    let (exits, seen) = (
        model.entries("exit"),
        facts["exits_by_eye"].as_array().unwrap(),
    );
    assert_eq!(exits.len(), seen.len());
    for door in seen {
        let is_it = |exit: &toml::Table| {
            let ([x, y], width) = line_of(&exit["line"]);
            (x - number(&door["centre"][0])).hypot(y - number(&door["centre"][1])) < 0.2
                && (width - number(&door["opening_width"])).abs() < 0.02
        };
        assert!(exits.iter().any(is_it), "no exit is {door}");
    }

    model
        .sandbox
        .outflow(&[
            "run",
            "map.toml",
            "--runs",
            "20",
            "--out",
            "results",
            "--no-report",
            "--quiet",
        ])
        .expect(0);
    let people = model.sandbox.table("results/people.csv");
    assert!(people.iter().all(|person| person["status"] == "out"));
    let occupied = facts["storeys"].as_array().unwrap().iter();
    for storey in occupied.filter(|own| own["spaces"] != 0 && own["name"] != "Roof") {
        assert!(
            people
                .iter()
                .any(|person| storey["name"] == *person["floor"]),
            "nobody is on {storey}"
        );
    }
}

#[test]
#[ignore = "needs the shared models"]
fn shared_houses() {
    agrees("fzk-haus.ifc.gz", &[0.0, 2.7], 1);
    agrees("fzk-haus-4x3-far.ifc.gz", &[110.0, 112.7], 1);
    agrees("duplex.ifc.gz", &[0.0, 3.1], 2);
    agrees("lantern-hollow.ifc", &[-2.49, -0.15, 0.0], 1);
    agrees("renga-house.ifc.gz", &[-0.45, 0.0, 2.85, 3.45], 3);
}

#[test]
#[ignore = "needs the shared models"]
fn shared_offices() {
    agrees("office-a.ifc.gz", &[0.0, 2.13, 4.27], 4);
    agrees(
        "office-four-storeys.ifc.gz",
        &[0.0, 1.6, 3.2, 4.8, 6.4, 8.0, 9.6],
        6,
    );
}

#[test]
#[ignore = "needs the shared models"]
fn shared_tower_without_a_stair() {
    let path = shared("ifc/creative-freedom.ifc.gz");
    let said = Sandbox::new()
        .outflow(&["import", &path, "--people", "10", "--out", "map.toml"])
        .expect(2);
    assert!(said.stderr.contains("no way down") && said.stdout.contains("living-space/3"));
}
