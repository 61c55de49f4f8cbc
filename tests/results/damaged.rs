//! `merge`, `compare` and the library refuse cut, edited and foreign files.

use crate::{
    common::Sandbox,
    scenes::{ROOM, with, with_release},
};
use outflow::{Results, Table};
use std::fs;

/// A file cut in the middle, cut by its last line, emptied, and taken from another batch.
fn damaged(bytes: &[u8], foreign: Option<&Vec<u8>>) -> Vec<Vec<u8>> {
    let last_line = bytes[..bytes.len() - 1]
        .iter()
        .rposition(|&byte| byte == b'\n');
    let cuts = [bytes.len() / 2, last_line.map_or(0, |end| end + 1), 0];
    let mut all = cuts.map(|length| bytes[..length].to_vec()).to_vec();
    all.extend(foreign.filter(|other| *other != bytes).cloned());
    all
}

/// The table with a 9 for the first digit of one field of its second row, or else an 8.
fn edited(table: &str, column: &str) -> Vec<u8> {
    let mut rows = Vec::from_iter(
        table
            .lines()
            .map(|line| Vec::from_iter(line.split(',').map(String::from))),
    );
    let column = rows[0].iter().position(|name| name == column).unwrap();
    let digit = if rows[2][column].starts_with('9') {
        "8"
    } else {
        "9"
    };
    rows[2][column].replace_range(..1, digit);
    String::from_iter(rows.iter().map(|row| row.join(",") + "\n")).into()
}

/// Does each damage to each file of `folder` that `is_read` in turn, for `check` to refuse.
fn damage_each(
    sandbox: &Sandbox,
    [folder, other]: [&str; 2],
    is_read: fn(&str) -> bool,
    check: impl Fn(&str),
) {
    let foreign = sandbox.tree(other);
    for (name, bytes) in sandbox.tree(folder).iter().filter(|file| is_read(file.0)) {
        let (path, text) = (format!("{folder}/{name}"), String::from_utf8_lossy(bytes));
        let mut all = damaged(bytes, foreign.get(name));
        match name.as_str() {
            "people.csv" | "runs.csv" => all.push(edited(&text, "egress_time")),
            "crossings.csv" => all.push(text.replacen(",east,", ",inner,", 1).into()),
            "records.jsonl" => {
                all.push(text.replacen("[{\"people\":4", "[{\"people\":3", 1).into())
            }
            _ => {}
        }
        for (case, content) in all.into_iter().enumerate().filter(|it| it.1 != *bytes) {
            println!("{path}, case {case}");
            sandbox.write(&path, content);
            check(name);
        }
        sandbox.write(&path, bytes);
    }
}

fn assert_merge_refuses(sandbox: &Sandbox, first: &str, folders: [&str; 2]) {
    let line = format!("merge {first} {} --out merged", folders[0]);
    damage_each(
        sandbox,
        folders,
        |_| true,
        |_| {
            sandbox.line(&line).fails(2, &[folders[0]]);
            assert!(!sandbox.path("merged").exists());
        },
    );
    sandbox.line(&line).expect(0);
}

#[test]
fn merge_refuses_any_damaged_file() {
    let sandbox = with(&ROOM.replace("count = 12", "count = 4"));
    let run = "run s.toml --runs 3 --trajectories --fps 2 --decisions --shard";
    for rest in ["1/2 --out one", "2/2 --out two", "2/2 --seed 2 --out other"] {
        sandbox.line(&format!("{run} {rest}")).expect(0);
    }
    assert_merge_refuses(&sandbox, "one", ["two", "other"]);
    fs::remove_file(sandbox.path("two/trajectories/run-3/ground.txt")).unwrap();
    sandbox.line("merge one two").fails(2, &["ground.txt"]);
    let manifest = sandbox.read("one/manifest.json");
    sandbox.write(
        "one/manifest.json",
        manifest.replace("\"count\": 2", "\"count\": 0"),
    );
    sandbox
        .line("merge one")
        .fails(2, &["manifest.json", "damaged"]);
}

#[test]
fn merge_refuses_any_damaged_file_of_the_first_release() {
    let sandbox = with_release(ROOM);
    assert_merge_refuses(&sandbox, "text-1", ["text-2", "reseeded-2"]);
    for file in ["summary.json", "manifest.json"] {
        assert_eq!(sandbox.json(&format!("merged/{file}"))["version"], "0.1.0");
    }
    assert!(sandbox.path("merged/report.html").exists());

    let path = "sqlite/trajectories/run-1/ground.sqlite";
    let bytes = fs::read(sandbox.path(path)).unwrap();
    for cut in [1, 4096, bytes.len() / 2, bytes.len()] {
        sandbox.write(path, &bytes[..bytes.len() - cut]);
        sandbox.line("merge sqlite").fails(2, &["ground.sqlite"]);
    }
    sandbox.write(path, bytes).line("merge sqlite").expect(0);
}

#[test]
fn shards_of_two_versions_never_merge() {
    let sandbox = with_release(ROOM);
    let run = "run text-1/scenario.toml --runs 3 --trajectories --fps 2 --shard 2/2 --out new";
    sandbox.line(run).expect(0);
    sandbox
        .line("merge text-1 new")
        .fails(2, &["version of outflow differs"]);
}

fn assert_compare_refuses(sandbox: &Sandbox, folders: [&str; 2]) {
    let line = format!("compare {} {} --json", folders[1], folders[0]);
    let is_read = |name: &str| name.ends_with(".csv") || name == "summary.json";
    damage_each(sandbox, folders, is_read, |_| {
        sandbox.line(&line).fails(2, &[folders[0]]);
        assert!(Results::open(sandbox.path(folders[0])).is_err());
    });
    let clean = sandbox.line(&line).expect(0).stdout;
    // As a German spreadsheet saves it, sorted and with a column of notes.
    for name in ["runs", "people", "crossings"] {
        let path = format!("{}/{name}.csv", folders[0]);
        let table = sandbox.read(&path).replace(',', ";").replace('.', ",");
        let mut rows = Vec::from_iter(
            table
                .lines()
                .map(|row| format!("{};x\r\n", row.replace("00;", ";").replace(",;", ";"))),
        );
        rows[1..].reverse();
        sandbox.write(&path, "\u{feff}".to_owned() + &rows.concat());
    }
    assert_eq!(sandbox.line(&line).expect(0).stdout, clean);
}

#[test]
fn compare_and_the_library_refuse_a_damaged_table_and_read_one_that_was_saved_again() {
    let sandbox = with(ROOM);
    for rest in ["--out a", "--seed 2 --out b"] {
        sandbox
            .line(&format!("run s.toml --runs 3 {rest}"))
            .expect(0);
    }
    assert_compare_refuses(&sandbox, ["a", "b"]);
    let summary = sandbox.read("b/summary.json");
    sandbox.write(
        "b/summary.json",
        summary.replace("\"people\": 12,", "\"people\": 13,"),
    );
    sandbox
        .line("compare a b")
        .fails(2, &["summary.json", "changed"]);
    assert_compare_refuses(&with_release(ROOM), ["batch", "fuller"]);
}

#[test]
fn the_library_refuses_a_file_that_is_damaged_when_it_is_asked_for() {
    let sandbox = with_release(ROOM);
    sandbox
        .line("run s.toml --trajectories --out new")
        .expect(0);
    for folder in ["new", "traced"] {
        let results = Results::open(sandbox.path(folder)).unwrap();
        let (track, people) = (
            &results.trajectories(1).unwrap()[0],
            results.table(Table::People).unwrap(),
        );
        let rows = damaged(&fs::read(track).unwrap(), None);
        fs::write(track, &rows[1]).unwrap();
        assert!(results.trajectories(1).is_err());
        sandbox.write(&format!("{folder}/people.csv"), &people[..people.len() / 2]);
        assert!(results.table(Table::People).is_err());
    }
}
