//! IR-SIM worlds of our own.

use crate::{
    audit,
    common::{self, Sandbox},
};
use outflow_engine::{Simulation, Status};

fn ring(number: u32, kinematics: &str, behaviour: &str) -> String {
    format!(
        "world: {{width: 12, height: 12}}
robot:
  - number: {number}
    distribution: {{name: circle, radius: 5}}
    kinematics: {{name: {kinematics}}}
    shape: {{name: circle, radius: 0.25}}
    vel_max: [1.5, 2.5]
    {behaviour}
"
    )
}

#[test]
fn a_ring_swaps_under_every_behaviour() {
    let behaviours = [
        "behavior: {name: dash}",
        "behavior: {name: dash}\n    acce: [0.8, .inf]",
        "behavior: {name: rvo}",
        "behavior: {name: rvo, mode: hrvo}",
        "behavior: {name: rvo, mode: vo}",
        "group_behavior: {name: orca, timeHorizon: 3}",
    ];
    for behaviour in behaviours {
        for kinematics in ["omni", "diff"] {
            println!("{kinematics}, {behaviour}");
            let model = audit::load(
                "w.yaml",
                &ring(12, kinematics, behaviour),
                &["simulation.max_time=45"],
            );
            audit::run(&model, 1).assert_all_arrived();
        }
    }
}

#[test]
fn robots_go_round_static_objects() {
    for kinematics in ["omni", "diff", "acker"] {
        let text = format!(
            "world: {{width: 24, height: 14}}
robot:
  kinematics: {{name: {kinematics}}}
  shape: {{name: rectangle, length: 1.2, width: 0.6, wheelbase: 0.8}}
  state: [2, 7, 1.5]
  goal: [22, 7, 0]
  goal_threshold: 0.3
  behavior: {{name: dash}}
obstacle:
  - {{shape: {{name: circle, radius: 1.5}}, state: [8, 7.5, 0]}}
  - {{shape: {{name: rectangle, length: 1, width: 3}}, state: [15, 6, 0.3]}}
"
        );
        let model = audit::load("w.yaml", &text, &["simulation.max_time=60"]);
        let run = audit::run(&model, 1).assert_all_arrived();
        assert_eq!(run.people[1].start, run.people[1].end);
    }
}

#[test]
fn target_roles_choose_whom_a_robot_swerves_for_early() {
    let swerve = |roles: &str| {
        let text = format!(
            "robot:
  {{kinematics: {{name: omni}}, shape: {{name: circle}}, state: [1, 5], goal: [9, 5],
   behavior: {{name: rvo, target_roles: {roles}}}}}
obstacle: {{shape: {{name: circle, radius: 0.5}}, state: [5, 5]}}"
        );
        let mut simulation = Simulation::new(&audit::load("w.yaml", &text, &[]), 1, 1).unwrap();
        (0..22).for_each(|_| simulation.step().unwrap());
        (simulation.person(1).unwrap().location.position.y - 5.0).abs()
    };
    assert!(swerve("robot") < 1e-6 && swerve("obstacle") > 0.1 && swerve("all") > 0.1);
}

const WANDERERS: &str = "robot:
  number: 20
  distribution: {name: random}
  kinematics: {name: omni}
  shape: {name: circle, radius: 0.3}
  color: [r, 'tab:blue', royalblue]
  plot: {show_goal: True, show_trajectory: yes, keep_traj_length: 30}
  group_behavior: {name: orca, timeHorizon: 2, wander: True, range_low: [1, 1, 0], range_high: [9, 9, 0]}
";

#[test]
fn wanderers_keep_going_and_stop_at_the_time_limit_with_success() {
    let model = audit::load("w.yaml", WANDERERS, &["simulation.max_time=60"]);
    let run = audit::run(&model, 1).assert_all(|status| status == Status::Roaming);
    assert!(run.time == 60.0 && run.people.iter().all(|robot| robot.distance > 20.0));

    let sandbox = Sandbox::new();
    sandbox.write("w.yaml", WANDERERS);
    let output = sandbox
        .outflow(&[
            "run",
            "w.yaml",
            "--out",
            "r",
            "--set",
            "simulation.max_time=5",
        ])
        .expect(0);
    assert!(output.stdout.contains("wandered until max_time"));
    assert!(sandbox.json("r/summary.json")["egress_time"]["max"].is_null());
}

#[test]
fn colours_trails_and_goal_marks_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("w.yaml", WANDERERS);
    let draft = outflow_import::open(
        &sandbox.path("w.yaml"),
        &[],
        &outflow_behaviours::catalogue(),
    );
    let look = &draft.unwrap().appearances[0];
    let colours = [0, 1, 2, 19].map(|member| look.colours[member % look.colours.len()]);
    assert_eq!(
        colours,
        [[255, 0, 0], [31, 119, 180], [65, 105, 225], [65, 105, 225]]
    );
    assert!(look.show_goal && look.trail == 3.0);
}

#[test]
fn an_imported_world_runs_the_same_and_unsupported_keys_are_named() {
    let sandbox = Sandbox::new();
    let text = ring(
        4,
        "diff",
        "behavior: {name: rvo, colour: 3}\n    sensors: [{name: lidar2d}]",
    ) + "gui: {}\n";
    sandbox.write("w.yaml", text);
    let imported = sandbox
        .outflow(&["import", "w.yaml", "--out", "s.toml"])
        .expect(0);
    let ran = sandbox.outflow(&["run", "w.yaml", "--out", "a"]).expect(0);
    for key in [
        "`robot.behavior.colour` (line 8)",
        "`robot.sensors` (line 9)",
        "`gui` (line 10)",
    ] {
        assert!(
            imported.stderr.contains(key) && ran.stdout.contains(key),
            "{}",
            ran.stdout
        );
    }
    sandbox.outflow(&["run", "s.toml", "--out", "b"]).expect(0);
    assert_eq!(sandbox.read("a/people.csv"), sandbox.read("b/people.csv"));
}

#[test]
fn a_world_pasted_with_no_break_spaces_reads_the_same() {
    let clean = ring(3, "diff", "behavior: {name: dash}");
    let times = [clean.replace(' ', "\u{a0}"), clean].map(|text| {
        audit::run(&audit::load("w.yaml", &text, &[]), 1)
            .assert_all_arrived()
            .time
    });
    assert_eq!(times[0], times[1]);
}

#[test]
fn bad_worlds_are_refused_with_their_place() {
    let laughs: String = (1..30)
        .map(|at| format!("k{at}: &a{at} [*a{0}, *a{0}, *a{0}]\n", at - 1))
        .collect();
    let cases = [
        ("robot: [".to_owned(), "not valid YAML"),
        ("# Zoë\nworld:\n\twidth: 9".into(), "w.yaml:3:"),
        ("colour: red".into(), "no IR-SIM world"),
        (format!("k0: &a0 [1]\n{laughs}"), "not valid YAML"),
        ("[".repeat(100_000), "not valid YAML"),
        (ring(3, "dif", "behavior: {name: dash}"), "w.yaml:5"),
        (ring(3, "diff", "behavior: {name: my_own}"), "--plugin"),
        (
            ring(3, "diff", "behavior: {name: rvo, mode: orca}"),
            "`mode`",
        ),
        (ring(3, "acker", "behavior: {name: rvo}"), "supports only"),
        (
            ring(3, "diff", "behavior: {name: dash}\n    goal: [1, .nan]"),
            "w.yaml:9",
        ),
        (ring(300, "diff", "behavior: {name: dash}"), "does not fit"),
        (
            ring(900_000_000, "diff", "behavior: {name: dash}"),
            "5 million",
        ),
    ];
    for (text, words) in cases {
        let sandbox = Sandbox::new();
        let output = sandbox
            .write("w.yaml", text)
            .outflow(&["run", "w.yaml"])
            .expect(2);
        assert!(
            output.stderr.contains(words) && output.stderr.contains("w.yaml"),
            "{}",
            output.stderr
        );
    }
}

/// Where each robot started and ended, once all have arrived.
pub fn with_plugin(text: &str, plugin: &str) -> Vec<[f64; 4]> {
    let (sandbox, library) = (Sandbox::new(), common::plugin(&format!("outflow-{plugin}")));
    sandbox.write("w.yaml", text);
    sandbox
        .outflow(&[
            "run",
            "w.yaml",
            "--out",
            "r",
            "--plugin",
            &library,
            "--set",
            "simulation.max_time=40",
        ])
        .expect(0);
    let people = sandbox.table("r/people.csv");
    assert!(people.iter().all(|robot| robot["status"] == "arrived"));
    people
        .iter()
        .map(|robot| ["x", "y", "end_x", "end_y"].map(|column| robot[column].parse().unwrap()))
        .collect()
}

#[test]
fn the_dash_plugins_swap_a_ring() {
    for plugin in ["dash-custom", "smooth-dash"] {
        let behaviour = format!("behavior: {{name: {}}}", plugin.replace('-', "_"));
        for [x, y, end_x, end_y] in with_plugin(&ring(6, "diff", &behaviour), plugin) {
            assert!((x + end_x - 12.0).hypot(y + end_y - 12.0) < 0.102);
        }
    }
}

#[test]
fn a_formation_keeps_its_shape_and_a_swarm_gathers() {
    let world = |name| {
        ring(
            5,
            "omni",
            &format!("goal: [16, 9]\n    group_behavior: {{name: {name}}}"),
        )
        .replace(": 12", ": 30")
    };
    for [x, y, end_x, end_y] in with_plugin(&world("formation"), "formation") {
        assert!((end_x - x - 1.0).hypot(end_y - y + 6.0) < 0.11);
    }
    for [_, _, end_x, end_y] in with_plugin(&world("swarm"), "swarm") {
        assert!((end_x - 16.0).hypot(end_y - 9.0) < 2.5);
    }
}
