//! Shards and their merge.

use crate::{
    common::Sandbox,
    designs::SWEEP,
    scenes::{ROOM, STOREYS, with},
};

fn shard_and_run(sandbox: &Sandbox, line: &str, status: i32) {
    sandbox.line(&format!("{line} --out plain")).expect(status);
    for shard in 1..=3 {
        sandbox
            .line(&format!("{line} --shard {shard}/3 --out part{shard}"))
            .expect(status);
    }
}

#[test]
fn shards_merged_in_any_order_give_the_bytes_of_one_batch() {
    for (line, status) in [
        ("run s.toml --runs 5 --seed 9 --trajectories --fps 2", 0),
        (
            "run s.toml --runs 3 --no-report --set simulation.max_time=5",
            3,
        ),
    ] {
        let sandbox = with(STOREYS);
        shard_and_run(&sandbox, line, status);
        std::fs::remove_file(sandbox.path("s.toml")).unwrap();
        for order in ["part1 part2 part3", "part3 part1 part2"] {
            sandbox
                .line(&format!("merge {order} --out merged --overwrite"))
                .expect(status);
            sandbox.assert_same("plain", "merged");
        }
    }
}

#[test]
fn the_shards_of_a_sweep_merge_to_the_sweep() {
    let sandbox = with(ROOM);
    shard_and_run(&sandbox, SWEEP, 0);
    sandbox
        .line("merge part2 part1 --out merged")
        .fails(2, &["3/3"]);
    sandbox
        .line("merge part2 part3 part1 --out merged")
        .expect(0);
    sandbox.assert_same("plain", "merged");
}

#[test]
fn merge_refuses_missing_doubled_foreign_and_damaged_shards_by_name() {
    let sandbox = with(ROOM);
    shard_and_run(&sandbox, "run s.toml --runs 4", 0);
    for options in [
        "--runs 4 --shard 2/3 --out copy",
        "--runs 4 --shard 2/3 --seed 2 --out reseeded",
        "--runs 4 --shard 2/3 --set exit.east.width=2 --out wider",
        "--runs 5 --shard 2/3 --out longer",
        "--runs 4 --shard 2/4 --out finer",
    ] {
        sandbox.line(&format!("run s.toml {options}")).expect(0);
    }
    sandbox.write("part2/people.csv", &sandbox.read("part2/people.csv")[..300]);
    for (first, words) in [
        ("", ["2/3", "missing"]),
        ("copy copy", ["copy", "twice"]),
        ("reseeded", ["error: reseeded", "seed differs"]),
        ("wider", ["error: wider", "scenario differs"]),
        ("longer", ["error: longer", "number of runs"]),
        ("finer", ["error: finer", "number of shards"]),
        ("plain", ["plain", "no shard"]),
        ("nowhere", ["nowhere", "no such folder"]),
        ("part2", ["people.csv", "300 bytes"]),
    ] {
        sandbox
            .line(&format!("merge {first} part1 part3 --out merged"))
            .fails(2, &words);
        assert!(!sandbox.path("merged").exists());
    }
    sandbox
        .line("merge part1 copy part3 --out copy --overwrite")
        .fails(2, &["one of the shards"]);
    sandbox.write("copy/records.jsonl", "");
    sandbox
        .line("merge part1 copy part3 --out merged")
        .fails(2, &["copy", "records.jsonl", "0 bytes"]);
}
