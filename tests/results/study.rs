//! The worked study of the manual.

use crate::{common::Sandbox, scenes::assert_has};

const STUDY: &str = include_str!("../../docs/study.md");

fn blocks(language: &str) -> impl Iterator<Item = &str> {
    STUDY
        .split("```")
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
#[ignore = "several hundred runs"]
fn the_commands_of_the_study_run_and_reach_its_conclusions() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.toml", blocks("toml").next().unwrap());
    let commands = blocks("sh")
        .flat_map(str::lines)
        .map(|line| line.strip_prefix("outflow ").unwrap());
    let printed: Vec<_> = commands
        .map(|line| sandbox.line(line).expect(0).stdout)
        .collect();
    println!("{}", printed.join("\n"));
    assert_has(&printed[0], &["Fail:"]);
    assert_has(&printed[1], &["Pass:"]);
    assert_has(
        &printed[2],
        &["faster on average, distinguishable from noise"],
    );
    let widths = sandbox.table("widths/sweep.csv");
    assert_eq!(
        [&widths[0]["passed"], &widths[widths.len() - 1]["passed"]],
        ["false", "true"]
    );
}
