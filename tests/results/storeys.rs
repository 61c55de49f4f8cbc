//! The results of buildings with stairwells and a phased alarm.

use crate::{
    common::{Sandbox, number, shared},
    scenes::assert_has,
};

const TOWER: &str = r#"
[simulation]
movement = "design"
available_time = 600

[[floor]]
name = "L{n}"
repeat = { first = 0, last = 3, height = 3.6 }
walkable = [[0, 0], [12, 0], [12, 8], [0, 8]]

[[stairwell]]
name = "west"
floors = ["*"]
line = [[0, 3.5], [0, 4.5]]
width = 1.1
exit_width = 1.8

[[stairwell]]
name = "east"
floors = ["*"]
line = [[12, 3.5], [12, 4.5]]
width = 1.1
exit_width = 1.8
shape = "spiral"

[[population]]
name = "staff"
floor = "L*"
count = 20
pre_movement = 10
"#;

const PHASES: &str = r#"
[[alarm]]
floors = ["L2"]
time = 0
[[alarm]]
floors = ["L*"]
time = 45.05
[[alarm]]
floors = ["L1"]
time = false
"#;

fn run(more: &str, sets: &[&str]) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", format!("{TOWER}{more}"));
    let mut args = vec!["run", "s.toml", "--out", "r"];
    args.extend(sets.iter().flat_map(|set| ["--set", set]));
    let printed = sandbox.outflow(&args).expect(0).stdout;
    (sandbox, printed)
}

#[test]
fn nobody_moves_before_their_alarm_and_those_without_one_are_named() {
    let (sandbox, printed) = run(PHASES, &[]);
    for person in sandbox.table("r/people.csv") {
        if person["floor"] == "L1" {
            let ending = ["status", "alarm", "set_off", "distance"].map(|it| &person[it]);
            assert_eq!(ending, ["stayed", "", "", "0.000"]);
            continue;
        }
        let alarm = if person["floor"] == "L2" { 0.0 } else { 45.05 };
        assert_eq!(
            (&*person["status"], number(&person, "alarm")),
            ("out", alarm)
        );
        assert!((0.0..0.11).contains(&(number(&person, "set_off") - alarm - 10.0)));
    }
    let summary = sandbox.json("r/summary.json");
    let staff = &summary["populations"][0];
    assert_eq!([&summary["people"], &summary["incomplete_runs"]], [60, 0]);
    assert_eq!(summary["head_count"]["stayed"], 20.0);
    assert!((staff["alarm"].as_f64().unwrap() - 45.05 * 2.0 / 3.0).abs() < 0.01);
    assert!((staff["pre_movement"].as_f64().unwrap() - 10.0).abs() < 0.1);
    assert_has(
        &printed,
        &["20 inside and staying put", "leaves out the 20"],
    );
    let page = sandbox.read("r/report.html");
    assert_has(
        &page,
        &["everyone but 20 staying put", "Waiting for the alarm"],
    );
}

#[test]
fn someone_who_walks_into_a_room_where_it_sounds_hears_it() {
    let visitor = "[[room]]\nname = 'hall'\nfloor = 'L0'\narea = [[6, 0], [12, 0], [12, 8], [6, 8]]\n\
        [[place]]\nfloor = 'L0'\narea = [[10, 6], [12, 6], [12, 8], [10, 8]]\n\
        [[alarm]]\nrooms = ['hall']\ntime = 0\n[[alarm]]\nfloors = ['*']\ntime = 500\n";
    let sets = [
        "population.staff.floor=L0",
        "population.staff.positions=[[1, 7]]",
        "population.staff.speed=1",
    ];
    let (sandbox, _) = run(visitor, &sets);
    let person = &sandbox.table("r/people.csv")[0];
    assert!((5.0..7.5).contains(&number(person, "alarm")), "{person:?}");
    assert!(number(person, "egress_time") < 40.0);
}

#[test]
fn a_stairwell_is_one_stair_and_a_floor_is_clear_at_its_door() {
    let (sandbox, _) = run("", &["population.staff.via=['east']"]);
    let summary = sandbox.json("r/summary.json");
    let stairs = summary["stairs"].as_array().unwrap();
    let used = stairs
        .iter()
        .map(|it| (it["name"].as_str().unwrap(), it["people"].as_f64().unwrap()));
    assert_eq!(Vec::from_iter(used), [("west", 0.0), ("east", 60.0)]);
    let (crossings, clearing) = (
        sandbox.table("r/crossings.csv"),
        sandbox.table("r/clearing.csv"),
    );
    let last = |line: &str| {
        number(
            crossings.iter().rfind(|it| it["line"] == line).unwrap(),
            "time",
        )
    };
    assert_eq!(stairs[1]["last"], last("east flight 1"));
    assert_eq!(clearing.len(), 4 + 4);
    for floor in &clearing[1..4] {
        let door = last(&format!("east {}", floor["name"]));
        assert!((number(floor, "clear") - door).abs() < 0.2, "{floor:?}");
    }
    let (sandbox, _) = run("", &["population.staff.avoid=['east']"]);
    assert!(
        sandbox
            .table("r/people.csv")
            .iter()
            .all(|it| it["exit"] == "west exit")
    );
}

#[test]
fn one_stair_takes_as_long_as_by_hand() {
    let sets = ["stairwell.east.open=false", "population.staff.count=70"];
    let (sandbox, _) = run("", &sets);
    // Pre-movement, the first person's 14 m from the floor above, and 210 at the stair's design flow.
    let by_hand = 10.0 + 14.0 / 0.95 + 210.0 / (1.01 * (1.1 - 0.3));
    let time = number(&sandbox.table("r/runs.csv")[0], "egress_time");
    assert!(
        (0.97..1.1).contains(&(time / by_hand)),
        "{time} s for {by_hand} s"
    );
}

#[test]
fn steep_steps_are_slower_as_in_sfpes_table() {
    let steep = ["stairwell.west.riser=0.191", "stairwell.west.going=0.254"];
    let stairwell = |steps: &[&str], people: &str| {
        let (sandbox, _) = run(
            "",
            &[steps, &["stairwell.east.open=false", people]].concat(),
        );
        sandbox.json("r/summary.json")["stairs"][0].clone()
    };
    let flow = |steps| stairwell(steps, "population.staff.count=40")["flow"].as_f64();
    let [usual, less] = [&[], &steep[..]].map(|steps| flow(steps).unwrap());
    assert!(less < 0.94 * 0.8, "{less}");
    assert!(
        (less / usual - 0.94 / 1.01).abs() < 0.04,
        "{less} for {usual}"
    );
    // The flights are 9% shorter, and walked 7% more slowly.
    let alone = |steps| stairwell(steps, "population.staff.count=1")["last"].as_f64();
    assert!(alone(&steep).unwrap() > 0.98 * alone(&[]).unwrap());
}

#[test]
#[ignore = "seven runs of eight storeys"]
fn the_commands_of_the_manual_run() {
    let page = include_str!("../../docs/tall-buildings.md");
    let block = |language| {
        page.split("```")
            .find_map(|it| it.strip_prefix(language))
            .unwrap()
    };
    let sandbox = Sandbox::new();
    sandbox.write("offices.toml", block("toml\n"));
    for command in block("sh\n").lines() {
        sandbox
            .line(command.strip_prefix("outflow ").unwrap())
            .expect(0);
    }
    let time = |folder| {
        number(
            &sandbox.table(&format!("{folder}/runs.csv"))[0],
            "egress_time",
        )
    };
    assert!(time("at-once") < time("phased") && time("phased") < time("one-stair"));
    assert_eq!(sandbox.table("widths/sweep.csv").len(), 2);
}

/// Runs the shared tower, and checks what must hold in any run. Gives the egress time.
fn shared_tower(sets: &[&str]) -> f64 {
    let (sandbox, path) = (Sandbox::new(), shared("scenarios/tower.toml"));
    let mut args = vec!["run", &path, "--no-report", "--out", "r"];
    args.extend(sets.iter().flat_map(|set| ["--set", set]));
    sandbox.outflow(&args).expect(0);
    let people = sandbox.table("r/people.csv");
    assert_eq!(people.len(), 891);
    for person in &people {
        let is_first = ["L6", "L7"].contains(&&*person["floor"]) || sets.contains(&AT_ONCE);
        let alarm = if is_first { 0.0 } else { 120.0 };
        assert_eq!(
            (&*person["status"], number(person, "alarm")),
            ("out", alarm)
        );
        assert!(number(person, "set_off") >= alarm + 30.0, "{person:?}");
    }
    // Only wheelchairs ride, and each takes 4 of a car's 13 places.
    let stops = sandbox.table("r/lifts.csv");
    assert_eq!(
        stops.iter().map(|it| number(it, "boarded")).sum::<f64>(),
        11.0
    );
    assert!(stops.iter().all(|it| number(it, "alighted") <= 3.0));
    number(&sandbox.table("r/runs.csv")[0], "egress_time")
}

const AT_ONCE: &str = "alarm.2.time=0";

#[test]
#[ignore = "needs the shared folder"]
fn the_shared_tower_empties_in_phases_and_by_one_stair_as_by_hand() {
    // Those of the second phase need the two stairs' design flow for 720 people.
    assert!(shared_tower(&[]) > 120.0 + 30.0 + 720.0 / (2.0 * 1.01 * 0.8));
    let time = shared_tower(&["stairwell.west.open=false", AT_ONCE]);
    // SFPE: the least pre-movement, the first person's 6.7 m of flights and 6 m of landings, and
    // 880 people through the stair's effective width, which passes less than its door or its exit.
    let by_hand = 30.0 + 6.7 / 0.92 + 6.0 / 1.19 + 880.0 / (1.01 * (1.1 - 0.3));
    assert!(
        (time / by_hand - 1.0).abs() < 0.1,
        "{time} s for {by_hand} s"
    );
}
