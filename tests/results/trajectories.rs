//! Tracks that a body could have walked.

use crate::{
    common::{Sandbox, shared},
    scenes::{STOREYS, with},
    tracks,
};

#[test]
fn any_frame_rate_goes_with_any_time_step() {
    let sandbox = with(STOREYS);
    for (step, fps) in [
        (0.1, 10.0),
        (0.2, 25.0),
        (0.07, 10.0),
        (0.1, 59.94),
        (0.05, 7.0),
    ] {
        let options = format!("--set simulation.time_step={step} --trajectories --fps {fps}");
        sandbox
            .line(&format!(
                "run s.toml {options} --no-report --out a --overwrite"
            ))
            .expect(0);
        tracks::check(&sandbox, "a", fps);
    }
}

#[test]
fn a_slow_frame_rate_picks_frames_of_a_fast_one_and_changes_no_result() {
    let sandbox = with(STOREYS);
    for options in [
        "--out none",
        "--trajectories --fps 0.75 --out slow",
        "--trajectories --fps 15 --out fast",
    ] {
        sandbox
            .line(&format!("run s.toml --no-report {options}"))
            .expect(0);
    }
    assert_eq!(
        sandbox.read("none/people.csv"),
        sandbox.read("fast/people.csv")
    );
    let rows = |folder: &str, every: u32| -> Vec<String> {
        let text = sandbox.read(&format!("{folder}/trajectories/run-1/upper.txt"));
        let kept = text.lines().skip(2).filter_map(|line| {
            let fields: Vec<_> = line.splitn(3, ' ').collect();
            let frame: u32 = fields[1].parse().unwrap();
            frame
                .is_multiple_of(every)
                .then(|| format!("{} {} {}", fields[0], frame / every, fields[2]))
        });
        kept.collect()
    };
    assert!(rows("slow", 1).len() > 12);
    assert_eq!(rows("slow", 1), rows("fast", 20));
}

fn empties_soundly_on_20_seeds(name: &str) {
    let (sandbox, scenario) = (Sandbox::new(), shared(&format!("scenarios/{name}.toml")));
    for seed in (1..=20).map(|seed: u32| seed.to_string()) {
        println!("seed {seed}");
        let options = [
            "--trajectories",
            "--no-report",
            "--threads",
            "1",
            "--out",
            "a",
            "--overwrite",
        ];
        sandbox
            .outflow(&[&["run", &scenario, "--seed", &seed], options.as_slice()].concat())
            .expect(0);
        tracks::check(&sandbox, "a", 10.0);
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn the_shared_university_floor_empties_soundly_on_20_seeds() {
    empties_soundly_on_20_seeds("university");
}

#[test]
#[ignore = "needs the shared folder"]
fn the_shared_three_floors_empty_soundly_on_20_seeds() {
    empties_soundly_on_20_seeds("three_floors");
}
