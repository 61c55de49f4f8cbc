//! `sweep --discount`.

use crate::{
    common::{Sandbox, number},
    scenes::{ROOM, STOREYS, assert_has, with},
};

const STAIRWELL: &str = "[[stairwell]]\nname = 'north'\nfloors = ['ground', 'first']\n\
                         line = [[4, 4], [5, 4]]\nwidth = 1.1\nexit_width = 1\n";

fn discounted(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let rows = sandbox.table(&format!("{folder}/sweep.csv"));
    rows.iter().map(|row| row["discounted"].clone()).collect()
}

/// How many passed a gate in one row of a sweep.
fn people(sandbox: &Sandbox, folder: &str, row: usize, gate: &str) -> usize {
    let batch = &sandbox.table(&format!("{folder}/sweep.csv"))[row]["folder"];
    let crossings = sandbox.read(&format!("{folder}/{batch}/crossings.csv"));
    crossings.matches(&format!(",{gate},")).count()
}

#[test]
fn each_exit_and_each_core_is_shut_as_a_whole_and_the_worst_is_named() {
    let sandbox = with(&format!("{STOREYS}{STAIRWELL}"));
    let printed = sandbox
        .line("sweep s.toml --discount --runs 2 --out a")
        .expect(0);
    assert_eq!(
        discounted(&sandbox, "a"),
        ["", "street", "lower + upper", "north"]
    );
    for (row, shut, used) in [
        (1, "street", "north exit"),
        (2, "upper", "north exit"),
        (3, "north first", "upper"),
    ] {
        let [shut, used] = [shut, used].map(|gate| people(&sandbox, "a", row, gate));
        assert!(shut == 0 && used >= 24, "{row}: {shut}, {used}");
    }
    let rows = sandbox.table("a/sweep.csv");
    let p95 = |row: &&crate::common::Row| (1000.0 * number(row, "p95")) as u64;
    let worst = &rows[1..].iter().max_by_key(p95).unwrap()["discounted"];
    let words = format!("The worst case is without {worst}.");
    assert_has(&printed.stdout, &[&words]);
    assert_has(&sandbox.read("a/report.html"), &[&words]);

    for (names, folder) in [("north,street", "b"), ("nor* street", "c")] {
        (sandbox.line(&format!("sweep s.toml --discount {names} --out {folder}"))).expect(0);
        assert_eq!(discounted(&sandbox, folder), ["", "north", "street"]);
    }
    sandbox
        .line("sweep s.toml --discount nort")
        .fails(2, &["did you mean `north`"]);
}

#[test]
fn no_event_opens_what_is_discounted() {
    let sandbox = with(&format!("{ROOM}[[event]]\ntime = 1\nopen = '*st'\n"));
    sandbox.line("sweep s.toml --discount --out a").expect(0);
    assert_eq!(discounted(&sandbox, "a"), ["", "east", "west"]);
    assert_eq!(
        [(1, "west"), (2, "east")].map(|(row, exit)| people(&sandbox, "a", row, exit)),
        [12, 12]
    );
}

#[test]
fn each_varied_design_loses_its_own_exits_and_shards_give_the_same() {
    let sandbox = with(ROOM);
    let sweep = "sweep s.toml --vary exit.west.open=false,true --discount --runs 2";
    let printed = sandbox.line(&format!("{sweep} --out a")).expect(3);
    assert_eq!(discounted(&sandbox, "a"), ["", "east", "", "east", "west"]);
    assert_has(
        &printed.stdout,
        &["The worst case is west.open=false, without east. 2 of 2 runs left"],
    );
    for shard in 1..=2 {
        (sandbox.line(&format!("{sweep} --shard {shard}/2 --out {shard}"))).expect(3);
    }
    sandbox.line("merge 1 2 --out b").expect(3);
    sandbox.assert_same("a", "b");
}

#[test]
fn the_leaves_of_an_exit_are_lost_together() {
    let sandbox = with(&format!(
        "{ROOM}[[exit]]\nname = 'leaf'\nline = [[8, 3], [8, 4]]\n"
    ));
    sandbox.line("sweep s.toml --discount --out a").expect(3);
    assert_eq!(discounted(&sandbox, "a"), ["", "east + leaf"]);
}
