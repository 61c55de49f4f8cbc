use crate::{common::number, scenes::*};

const GAUGES: &str = "gauge = [
    { name = 'wide', line = [[15, -3], [15, 5]] },
    { name = 'on the exit', line = [[30, 2], [30, 0]] },
    { name = 'box', area = [[10, -1], [20, -1], [20, 3], [10, 3]] },
]";

fn stream() -> String {
    format!("population = [{{ name = 'p', {START}, rate = 0.5, until = 100, speed = 1.25 }}]")
}

#[test]
fn a_free_stream_has_the_density_of_its_flow_over_its_speed() {
    let done = run(&[CORRIDOR, GAUGES, &stream()], &[]);
    assert_eq!(
        [0, 1, 2].map(|it| done.figure(it, "size")),
        [2.0, 2.0, 20.0]
    );
    assert_eq!(
        [done.figure(0, "forward"), done.figure(1, "backward")],
        [50.0; 2]
    );
    for (gauge, key, expected) in [
        (0, "specific_flow", 0.25),
        (0, "speed", 1.25),
        (1, "speed", 1.25),
        (2, "density", 0.2),
        (2, "speed", 1.25),
    ] {
        let found = done.figure(gauge, key);
        assert!((found / expected - 1.0).abs() < 0.06, "{key}: {found}");
    }
    let rows = done.table("gauges");
    let seconds = rows.iter().step_by(3).map(|row| number(row, "time"));
    assert!(
        seconds
            .zip(0..)
            .all(|(time, second)| time == f64::from(second))
    );
    let last = Vec::from_iter(rows[rows.len() - 3..].iter().map(|row| &row["count"]));
    assert_eq!(last, ["50", "-50", "0"]);
}

#[test]
fn a_gauge_changes_nothing() {
    let [with, without] = [GAUGES, ""].map(|gauges| run(&[CORRIDOR, gauges, &stream()], &[]));
    assert_eq!(with.table("people"), without.table("people"));
    assert!(!without.0.path("r/gauges.csv").exists());
}

#[test]
fn shards_and_a_longer_batch_give_the_same_bytes() {
    let done = run(&[CORRIDOR, GAUGES, &stream()], &["--runs", "3"]);
    let run = |options: &[&str]| {
        done.0
            .outflow(&[&["run", "s.toml", "--no-report"], options].concat())
            .expect(0)
    };
    run(&["--runs", "3", "--shard", "1/2", "--out", "a"]);
    run(&["--runs", "3", "--shard", "2/2", "--out", "b"]);
    done.0
        .outflow(&["merge", "a", "b", "--out", "merged"])
        .expect(0);
    run(&["--runs", "1", "--out", "longer"]);
    run(&["--runs", "3", "--out", "longer", "--resume"]);
    for file in ["gauges.csv", "summary.json"] {
        let read = |folder| done.0.read(&format!("{folder}/{file}"));
        assert!(
            read("r") == read("merged") && read("r") == read("longer"),
            "{file}"
        );
    }
}

#[test]
fn mistakes_are_refused_at_their_line() {
    for (keys, words) in [
        (
            "line = [[50, 0], [50, 2]]",
            "lies outside the walkable area",
        ),
        (
            "area = [[50, 0], [51, 0], [51, 2]]",
            "lies outside the walkable area",
        ),
        ("floor = 'c'", "exactly one of `line` and `area`"),
    ] {
        refused(
            &[CORRIDOR, &stream(), &format!("gauge = [{{ {keys} }}]")],
            words,
        );
    }
}
