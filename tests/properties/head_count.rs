//! Everyone in a scenario is counted once, and alike in every file and in the terminal.

use crate::{
    common::{Row, Sandbox},
    scenarios::Random,
    seeds,
};
use std::collections::{BTreeMap, BTreeSet};

const RUNS: usize = 2;

/// Each key of `head_count`, with the statuses of `people.csv` that it sums and its words in the
/// headline. The first four had to escape.
const FATES: [(&str, &[&str], &str); 7] = [
    ("out", &["out"], "out"),
    ("arrived", &["arrived"], "at their goal"),
    ("in_refuge", &["refuge"], "inside in a refuge"),
    (
        "remaining",
        &["no_route", "stuck", "time_limit", "refuge_full"],
        "still inside",
    ),
    ("left", &["left"], "gone home"),
    ("absent", &["absent"], "not yet come in"),
    ("obstacles", &["obstacle"], "not counted"),
];

fn fates<'a>(people: impl Iterator<Item = &'a Row> + Clone) -> [usize; 7] {
    FATES.map(|(_, statuses, _)| {
        let has = |person: &&Row| statuses.contains(&person["status"].as_str());
        people.clone().filter(has).count()
    })
}

/// How many people the scenario's text has.
fn written(text: &str) -> usize {
    let scenario: toml::Table = text.parse().unwrap();
    let size = |it: &toml::Value| match it.get("positions") {
        Some(positions) => positions.as_array().unwrap().len(),
        None => it["count"].as_integer().unwrap() as usize,
    };
    scenario["population"]
        .as_array()
        .unwrap()
        .iter()
        .map(size)
        .sum()
}

fn check_tables(sandbox: &Sandbox, people: &[Row], total: usize) {
    let crossings = sandbox.table("a/crossings.csv");
    for run in sandbox.table("a/runs.csv") {
        let own = people.iter().filter(|person| person["run"] == run["run"]);
        let ids = own.clone().map(|it| it["id"].parse::<usize>().unwrap());
        assert!(ids.eq(1..=total));
        let fates @ [out, arrived, in_refuge, remaining, ..] = fates(own.clone());
        assert_eq!(fates.iter().sum::<usize>(), total);
        let columns = ["people", "evacuated", "in_refuge", "remaining"];
        assert_eq!(
            columns.map(|column| run[column].parse::<usize>().unwrap()),
            [fates[..4].iter().sum(), out + arrived, in_refuge, remaining]
        );
        assert!(remaining == 0 || run["egress_time"].is_empty());

        let by_exit =
            |row: &&Row| row["run"] == run["run"] && ["west", "north"].contains(&&*row["line"]);
        let crossed = crossings.iter().filter(by_exit);
        let mut crossed = Vec::from_iter(crossed.map(|row| (&row["id"], &row["line"])));
        let gone = own.filter(|it| !it["exit"].is_empty());
        let mut gone = Vec::from_iter(gone.map(|it| (&it["id"], &it["exit"])));
        crossed.sort();
        gone.sort();
        assert_eq!(crossed, gone);
    }
}

fn check_summary(summary: &serde_json::Value, people: &[Row], printed: &str) {
    let totals = fates(people.iter());
    let mean = |total: usize| total as f64 / RUNS as f64;
    let sum = |list: &str| -> f64 {
        let entries = summary[list].as_array().unwrap().iter();
        entries.map(|it| it["people"].as_f64().unwrap()).sum()
    };
    let all_out = totals[0] == people.len();
    for ((key, _, words), total) in FATES.into_iter().zip(totals) {
        assert_eq!(summary["head_count"][key], mean(total), "{key}");
        let phrase = format!(" {} {words}", mean(total));
        assert!(
            total == 0 || all_out || printed.contains(&phrase),
            "{phrase}: {printed}"
        );
    }
    assert_eq!(sum("exits"), mean(totals[0]));
    assert_eq!(sum("refuges"), mean(totals[2]));
    assert_eq!(sum("left_inside"), totals[3] as f64);
    assert_eq!(sum("populations"), mean(totals[..4].iter().sum()));
    assert!(totals[3] == 0 || summary["available_time"]["passed"] == false);
    assert_eq!(
        totals[5] > 0,
        printed.contains("never came in"),
        "{printed}"
    );

    let mut by_run = BTreeMap::<_, Vec<_>>::new();
    for person in people {
        by_run.entry(&person["run"]).or_default().push(person);
    }
    let escaping = by_run
        .values()
        .map(|run| fates(run.iter().copied())[..4].iter().sum::<usize>());
    let most = escaping.max().unwrap();
    assert_eq!(summary["people"], most);
    assert!(printed.contains(&format!("{most} people")), "{printed}");
}

#[test]
fn the_people_add_up() {
    let mut seen = BTreeSet::new();
    for seed in seeds(24) {
        let (sandbox, text) = (Sandbox::new(), Random::building(seed).with_anything().text);
        println!("scenario {seed}");
        let line =
            format!("run s.toml --runs {RUNS} --seed {seed} --threads 1 --no-report --out a");
        let output = (sandbox.write("s.toml", &text)).line(&line);
        assert!([0, 3].contains(&output.status), "{output:?}\n{text}");
        let people = sandbox.table("a/people.csv");
        assert_eq!(output.status == 3, fates(people.iter())[3] > 0, "{text}");
        check_tables(&sandbox, &people, written(&text));
        let printed = output.stdout + &output.stderr;
        check_summary(&sandbox.json("a/summary.json"), &people, &printed);
        seen.extend(people.into_iter().map(|person| person["status"].clone()));
    }
    for (_, statuses, _) in FATES {
        assert!(
            seen.contains(statuses[0]),
            "no scenario had anyone {}",
            statuses[0]
        );
    }
}
