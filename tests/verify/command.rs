//! `outflow verify`.

use crate::common::Sandbox;
use serde_json::Value;

fn verify(sandbox: &Sandbox, args: &[&str]) -> Vec<Value> {
    let output = sandbox.outflow(&[&["verify", "--json"], args].concat());
    let report: Value = serde_json::from_str(&output.stdout).unwrap();
    let checks = report["tests"].as_array().unwrap().clone();
    let failed: Vec<_> = checks
        .iter()
        .filter(|check| check["passed"] != true)
        .collect();
    assert!(failed.is_empty(), "{failed:#?}\n{:#}", report["notes"]);
    output.expect(0);
    checks
}

#[test]
fn a_written_scenario_gives_the_figure_that_was_measured() {
    let sandbox = Sandbox::new();
    let checks = verify(&sandbox, &["--only", "rimea-01", "--out", "v"]);
    assert_eq!(checks[1]["id"], "rimea-01/1.0");
    assert_eq!(checks[1]["expected"], "40 ± 5%");
    sandbox
        .outflow(&[
            "run",
            "v/scenarios/rimea-01-1.0.toml",
            "--out",
            "r",
            "--no-report",
        ])
        .expect(0);
    let time = sandbox.json("r/summary.json")["egress_time"]["mean"]
        .as_f64()
        .unwrap();
    crate::assert_between(checks[1]["measured"].as_f64().unwrap() - time, -0.01, 0.01);
}

#[test]
fn earlier_results_are_replaced_only_on_request_and_other_files_never() {
    let sandbox = Sandbox::new();
    verify(&sandbox, &["--only", "rimea-01", "--out", "v"]);
    sandbox
        .outflow(&["verify", "--only", "imo-12", "--out", "v"])
        .expect(2);
    verify(&sandbox, &["--only", "imo-12", "--out", "v", "--overwrite"]);
    assert!(!sandbox.path("v/scenarios/rimea-01-1.0.toml").exists());
    let page = sandbox.read("v/report.html");
    assert!(page.contains("<svg") && page.contains("Only a selection"));

    sandbox.write("mine/report.html", "mine");
    sandbox
        .outflow(&["verify", "--out", "mine", "--overwrite"])
        .expect(2);
}

#[test]
fn the_table_says_what_is_not_claimed() {
    let table = Sandbox::new()
        .outflow(&["verify", "--only", "nist-4"])
        .expect(0)
        .stdout;
    for said in [
        "expected",
        "measured",
        "no conformity",
        "2 of 2 checks passed",
    ] {
        assert!(table.contains(said), "{table}");
    }
}

#[test]
fn an_unknown_test_is_no_pass() {
    let output = Sandbox::new()
        .outflow(&["verify", "--only", "coridor"])
        .expect(2);
    assert!(
        output.stderr.contains("mean `corridor`"),
        "{}",
        output.stderr
    );
}

#[test]
fn a_sample_of_random_buildings_never_jams() {
    assert_eq!(
        verify(&Sandbox::new(), &["--only", "never-stuck", "--cases", "26"]).len(),
        21
    );
}

#[test]
#[ignore = "takes a minute"]
fn every_test_passes() {
    assert!(verify(&Sandbox::new(), &[]).len() > 100);
}
