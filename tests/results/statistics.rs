//! The summary against a calculation of its own from the tables.

use crate::{
    common::number,
    scenes::{ROOM, assert_has, assert_near, with},
};

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn the_summary_agrees_with_the_tables() {
    let sandbox = with(ROOM);
    sandbox
        .line("run s.toml --runs 100 --set exit.west.open=true --no-report --out a")
        .expect(0);
    let summary = sandbox.json("a/summary.json");
    let [runs, people, crossings] =
        ["runs", "people", "crossings"].map(|name| sandbox.table(&format!("a/{name}.csv")));
    for (run, rows) in runs.iter().zip(people.chunks(12)) {
        let last = rows
            .iter()
            .map(|row| number(row, "egress_time"))
            .fold(0.0, f64::max);
        assert_eq!(number(run, "egress_time"), last);
    }

    let mut times: Vec<f64> = runs.iter().map(|row| number(row, "egress_time")).collect();
    times.sort_by(f64::total_cmp);
    let average = mean(&times);
    let sd = (times
        .iter()
        .map(|time| (time - average).powi(2))
        .sum::<f64>()
        / 99.0)
        .sqrt();
    let half = 1.984_216_95 * sd / 10.0;
    for (figure, expected) in [
        ("mean", average),
        ("sd", sd),
        ("min", times[0]),
        ("median", mean(&times[49..51])),
        ("p95", times[94]),
        ("max", times[99]),
        ("mean_ci/0", average - half),
        ("mean_ci/1", average + half),
        ("p95_ci/0", times[90]),
        ("p95_ci/1", times[99]),
    ] {
        assert_near(
            summary.pointer(&format!("/egress_time/{figure}")).unwrap(),
            expected,
            1e-8,
        );
    }

    for exit in summary["exits"].as_array().unwrap() {
        let crossed = crossings
            .iter()
            .filter(|row| exit["name"] == row["line"])
            .count();
        assert_eq!(
            people
                .iter()
                .filter(|row| exit["name"] == row["exit"])
                .count(),
            crossed
        );
        assert_near(&exit["people"], crossed as f64 / 100.0, 1e-9);
    }
    for (figure, column) in [
        ("egress_time", "egress_time"),
        ("pre_movement", "set_off"),
        ("queueing", "queueing"),
        ("distance", "distance"),
    ] {
        let values: Vec<_> = people.iter().map(|row| number(row, column)).collect();
        assert_near(&summary["populations"][0][figure], mean(&values), 0.002);
    }
}

#[test]
fn too_few_runs_give_no_interval_for_the_95th_percentile_and_say_so() {
    let sandbox = with(ROOM);
    let output = sandbox.line("run s.toml --runs 5 --out a").expect(0);
    assert_has(&output.stdout, &["at least 59"]);
    assert!(sandbox.json("a/summary.json")["egress_time"]["p95_ci"].is_null());
}

#[test]
fn incomplete_runs_are_not_averaged_away() {
    let sandbox = with(ROOM);
    sandbox.line("run s.toml --runs 9 --out whole").expect(0);
    let whole = sandbox.json("whole/summary.json");
    let limit = whole["egress_time"]["median"].as_f64().unwrap() + 0.1;
    sandbox
        .line(&format!(
            "run s.toml --runs 9 --set simulation.max_time={limit} --out cut"
        ))
        .expect(3);
    let cut = sandbox.json("cut/summary.json");
    assert_eq!(cut["egress_time"]["median"], whole["egress_time"]["median"]);
    assert!(
        ["mean", "sd", "p95", "max", "mean_ci"]
            .iter()
            .all(|figure| cut["egress_time"][figure].is_null())
    );
}

#[test]
fn auto_stops_at_the_precision_whatever_the_threads() {
    let sandbox = with(&ROOM.replace("count = 12", "count = 2\nspeed = 1.3"));
    let auto = "run s.toml --runs auto --no-report --precision";
    sandbox
        .line(&format!("{auto} 4% --threads 3 --out auto"))
        .expect(0);
    let summary = sandbox.json("auto/summary.json");
    let time = &summary["egress_time"];
    for (figure, interval) in [("mean", "mean_ci"), ("p95", "p95_ci")] {
        let value = time[figure].as_f64().unwrap();
        (0..2).for_each(|end| assert_near(&time[interval][end], value, 0.04 * value));
    }
    let runs = summary["runs"].as_u64().unwrap();
    assert!(runs > 60, "this case should need more than the first look");
    sandbox
        .line(&format!(
            "run s.toml --runs {runs} --no-report --threads 1 --out plain"
        ))
        .expect(0);
    sandbox.assert_same("auto", "plain");

    let capped = sandbox
        .line(&format!("{auto} 0.001s --max-runs 65"))
        .expect(0);
    assert_has(&capped.stdout, &["65 runs", "was not reached"]);
}

#[test]
fn the_available_time_gives_a_verdict_and_says_how_sure_it_is() {
    let sandbox = with(&ROOM.replace("count = 12", "count = 2"));
    for (limit, runs, passed, certain) in [
        (60, 3, true, false),
        (60, 59, true, true),
        (2, 59, false, true),
    ] {
        let line = format!(
            "run s.toml --set simulation.available_time={limit} --runs {runs} --out a --overwrite"
        );
        let word = if passed { "Pass:" } else { "Fail:" };
        assert_has(&sandbox.line(&line).expect(0).stdout, &[word]);
        assert_has(&sandbox.read("a/report.html"), &[word]);
        let verdict = &sandbox.json("a/summary.json")["available_time"];
        assert!(
            verdict["passed"] == passed && verdict["certain"] == certain,
            "{verdict}"
        );
    }
}

#[test]
#[ignore = "a thousand runs, and Linux's account of memory"]
fn memory_stays_level_from_100_to_1000_runs() {
    let sandbox = with(ROOM);
    let peak = |runs: &str| {
        let mut child = sandbox
            .command()
            .args(["run", "s.toml", "-q", "--threads", "2", "--runs", runs])
            .spawn()
            .unwrap();
        let mut kilobytes = 0;
        while child.try_wait().unwrap().is_none() {
            let status =
                std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
            kilobytes = line.map_or(kilobytes, |line| {
                line.trim_end_matches("kB").trim().parse().unwrap()
            });
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        assert!(child.wait().unwrap().success());
        kilobytes
    };
    let (few, many): (u64, u64) = (peak("100"), peak("1000"));
    println!("{few} kB for 100 runs, {many} kB for 1,000");
    assert!(few > 0 && many < few + 2048);
}
