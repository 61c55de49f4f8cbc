//! The worked study of the manual.

use crate::{
    common::Sandbox,
    scenes::{assert_has, assert_near},
};

const STUDY: &str = include_str!("../../docs/study.md");

#[test]
#[ignore = "a dozen runs of the tower"]
fn the_commands_of_the_study_run_and_reach_its_conclusions() {
    let sandbox = Sandbox::new();
    let blocks = STUDY.split("```").filter_map(|it| it.strip_prefix("sh\n"));
    // One run in place of each batch: the conclusions are far beyond the spread.
    let run = |line: &str| {
        let mut words = Vec::from_iter(line.split(' ').skip(1).map(|it| it.trim_matches('\'')));
        if let Some(at) = words.iter().position(|&word| word == "--runs") {
            words[at + 1] = "1";
        }
        sandbox.outflow(&words).expect(0).stdout
    };
    let printed = Vec::from_iter(blocks.flat_map(str::lines).map(run));
    println!("{}", printed.join("\n"));

    assert_has(&printed[0], &["Pass:"]);
    let by_hand = &sandbox.json("phased/summary.json")["hand_calculation"];
    assert_near(&by_hand["seconds"], 705.0, 10.0);

    assert_has(&printed[1], &["The worst case is without west", ": fail."]);
    assert_has(&printed[3], &["alarm.2.time", "faster on average"]);

    let rows = sandbox.table("width/sweep.csv");
    let least = rows.iter().find(|row| row["passed"] == "true").unwrap();
    let width = &least["stairwell.east.width"];
    assert!(["1.5", "1.6"].contains(&width.as_str()), "{width}");
    assert_has(&printed[4], &[&format!("that passes is {width},")]);
}
