//! Result folders of another version.

use crate::{TWO_FLOORS, common::Sandbox};
use std::fs;

/// A folder `old` that says it is of version 0.0.9, and its stored egress time as it is printed.
pub fn old_folder(options: &[&str]) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("two.toml", TWO_FLOORS.replace("\"crowd\"", "\"=a, b\""));
    let batch = [
        "run",
        "two.toml",
        "--runs",
        "2",
        "--no-report",
        "--out",
        "old",
    ];
    sandbox.outflow(&[&batch, options].concat()).expect(0);
    let manifest = sandbox.read("old/manifest.json");
    sandbox.write(
        "old/manifest.json",
        manifest.replace(env!("CARGO_PKG_VERSION"), "0.0.9"),
    );
    let time: f64 = sandbox.table("old/runs.csv")[1]["egress_time"]
        .parse()
        .unwrap();
    (sandbox, outflow_results::text::seconds(Some(time)))
}

/// What the terminal says, and the picture.
fn render(sandbox: &Sandbox, words: &str, status: i32) -> (String, String) {
    let line = format!("render {words} --floor ground --colour population --out it.svg");
    let output = sandbox.outflow(&Vec::from_iter(line.split(' ')));
    let picture = fs::read_to_string(sandbox.path("it.svg")).unwrap_or_default();
    (output.expect(status).stderr, picture)
}

/// A picture's texts, in order.
fn words(picture: &str) -> String {
    let texts = picture
        .lines()
        .filter_map(|line| line.strip_suffix("</text>"));
    Vec::from_iter(texts.filter_map(|text| text.rsplit('>').next())).join(" ")
}

/// The pixels east of the people on the plan.
fn people(picture: &str) -> Vec<f64> {
    let plan = picture.split("Two floors").next().unwrap();
    let centres = plan.split("<circle cx=\"").skip(1);
    centres
        .map(|rest| rest.split('"').next().unwrap().parse().unwrap())
        .collect()
}

#[test]
fn trajectories_of_either_format_give_the_picture_of_their_run() {
    for format in ["--trajectories=txt", "--trajectories=sqlite"] {
        let (sandbox, time) = old_folder(&[format]);
        let (_, simulated) = render(&sandbox, "two.toml --run 2 --time 24", 0);
        let (said, replayed) = render(&sandbox, "old --run 2 --time 24", 0);
        let note = format!(
            "Replayed from the trajectories of outflow 0.0.9, which stored an egress time of {time}."
        );
        assert!(
            said.contains(&note) && words(&replayed).contains(&note),
            "{said}"
        );
        assert_eq!(
            words(&replayed).replace(&format!(" {note}"), ""),
            words(&simulated)
        );
        let (then, now) = (people(&simulated), people(&replayed));
        assert!(then.len() > 5 && then.len() == now.len());
        assert!(then.iter().zip(now).all(|(a, b)| (a - b).abs() < 0.1));
        let (_, end) = render(&sandbox, "old --run 2 --time 999", 0);
        assert!(people(&end).is_empty() && end.contains("All out in"));
    }
}

#[test]
fn it_is_the_file_that_is_shown_and_a_damaged_one_is_named() {
    let (sandbox, _) = old_folder(&["--trajectories", "--fps", "2"]);
    let file = "old/trajectories/run-1/ground.txt";
    let text = sandbox.read(file);
    let before = people(&render(&sandbox, "old", 0).1);
    let first = text.lines().nth(2).unwrap();
    sandbox.write(
        file,
        text.replacen(first, "1 0 19 4 0", 1).replace('\n', "\r\n"),
    );
    let after = people(&render(&sandbox, "old", 0).1);
    assert!(after[0] > before[0] + 300.0 && after[1..] == before[1..]);

    let half = Vec::from_iter(text.lines().take(600)).join("\n") + "\n";
    for (damaged, cause) in [
        (half, "cut short"),
        (text.replacen(first, "1 0 nan 4 0", 1), "damaged"),
        (text.replacen(first, "99 0 1 4 0", 1), "person 99"),
    ] {
        let (said, _) = render(sandbox.write(file, damaged), "old --time 999", 2);
        assert!(
            said.contains("ground.txt") && said.contains(cause),
            "{said}"
        );
    }
}

#[test]
fn without_trajectories_it_is_simulated_again_and_says_so() {
    let (bare, traced) = (old_folder(&[]), old_folder(&["--trajectories"]));
    let check = |(sandbox, time): &(Sandbox, String), options: &str| {
        let (said, picture) = render(sandbox, &format!("old --run 2{options}"), 0);
        for text in [said, words(&picture)] {
            let stored = format!("outflow 0.0.9 stored an egress time of {time}");
            assert!(
                text.contains("Simulated again") && text.contains(&stored),
                "{text}"
            );
        }
    };
    check(&bare, "");
    check(&traced, " --set exit.west.width=1");
    fs::remove_dir_all(traced.0.path("old/trajectories")).unwrap();
    check(&traced, "");
}
