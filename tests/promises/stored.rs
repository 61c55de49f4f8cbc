//! The release's scenarios and result folders.

use crate::{assert_keeps, printed_json, release, succeed};

#[test]
fn its_scenarios_run_and_everyone_is_safe() {
    let sandbox = release();
    for name in ["small", "office", "theatre", "station", "hospital"] {
        let line = format!("run scenarios/{name}.toml --no-report --out {name}");
        succeed(&sandbox, &line);
        let summary = sandbox.json(&format!("{name}/summary.json"));
        assert!(summary["egress_time"]["max"].as_f64() > Some(0.0), "{name}");
    }
}

#[test]
fn the_scenario_in_a_folder_runs_again_with_the_same_people() {
    let sandbox = release();
    succeed(
        &sandbox,
        "run results/batch/scenario.toml --runs 6 --out new",
    );
    let [old, new] = ["results/batch/people.csv", "new/people.csv"].map(|file| sandbox.table(file));
    assert_eq!(old.len(), new.len());
    for (old, new) in old.iter().zip(&new) {
        for column in [
            "run",
            "id",
            "population",
            "type",
            "floor",
            "speed",
            "pre_movement",
        ] {
            assert_eq!(old[column], new[column], "{column}");
        }
    }
}

#[test]
fn its_folders_compare_as_they_did_and_with_new_ones() {
    let sandbox = release();
    let new = printed_json(&sandbox, "compare results/batch results/fuller --json");
    assert_keeps(&sandbox.json("offered/compare.json"), &new, true, "compare");

    succeed(&sandbox, "run scenarios/small.toml --runs 6 --out new");
    let mixed = printed_json(&sandbox, "compare results/batch new --json");
    assert!(mixed["differences"][0]["mean"].is_number(), "{mixed}");

    let designs = "results/sweep/1-west.width=0.9 results/sweep/2-west.width=1.2";
    succeed(&sandbox, &format!("compare {designs} --out page"));
    assert!(sandbox.read("page/report.html").contains("51.1"));
}

#[test]
fn its_shards_merge_into_the_batch_that_it_ran_at_once() {
    let sandbox = release();
    succeed(&sandbox, "merge results/shard-1 results/shard-2 --out new");
    for table in ["runs", "people", "crossings"] {
        let [old, new] =
            ["results/batch", "new"].map(|folder| sandbox.table(&format!("{folder}/{table}.csv")));
        assert_eq!(old.len(), new.len(), "{table}");
        for (old, new) in old.iter().zip(&new) {
            assert!(old.iter().all(|(column, value)| &new[column] == value));
        }
    }
    let [old, new] = ["results/batch/summary.json", "new/summary.json"].map(|f| sandbox.json(f));
    assert_keeps(&old, &new, true, "summary");
}

#[test]
fn its_folders_open_as_pictures() {
    let sandbox = release();
    for folder in ["batch", "traced", "sweep/2-west.width=1.2"] {
        let picture = folder.replace('/', "-") + ".svg";
        succeed(
            &sandbox,
            &format!("render results/{folder} --time 10 --out {picture}"),
        );
        assert!(sandbox.read(&picture).contains("<svg"), "{folder}");
    }
}

#[test]
fn its_runs_are_shown_from_their_trajectories_or_beside_their_stored_time() {
    let sandbox = release();
    let shown = |folder: &str| {
        let line = format!("render results/{folder} --time 999 --out it.svg");
        let said = sandbox.line(&line).expect(0);
        (said.stderr, sandbox.read("it.svg"))
    };
    let (said, picture) = shown("traced");
    assert!(said.contains("Replayed from") && picture.contains("Finished in 51.1 s"));
    let (said, picture) = shown("batch --run 2");
    assert!(said.contains("stored an egress time of 51.2 s"), "{said}");
    assert!(picture.contains("Simulated again") && picture.contains("51.2"));
}
