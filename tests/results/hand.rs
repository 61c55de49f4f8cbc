//! The hand calculation, against sums that are written out here.

use crate::scenes::{assert_has, assert_near, with};
use outflow_results::hydraulic::HandCalculation;

const TWO_STAIRS: &str = include_str!("../engine/routes/two-stairs.toml");
const FLAG: &str = "far from the hand calculation";

/// 130 people in the east half of a hall, whose west half has a wide exit. More keys of the
/// population and more entries follow.
const HALL: &str = "[[floor]]\nwalkable = [[0, 0], [20, 0], [20, 10], [0, 10]]\n\
    walls = [[[10, 0], [10, 4.2]], [[10, 5.8], [10, 10]]]\n\
    [[exit]]\nname = 'west'\nline = [[0, 2], [0, 8]]\n\
    [[population]]\nname = 'all'\ncount = 130\npre_movement = 0\n\
    area = [[10, 0], [20, 0], [20, 10], [10, 10]]\n";
/// Seconds from its doorway to its exit.
const CROSSING: f64 = 10.0 / 1.19;
const EAST: &str = "[[exit]]\nname = 'east'\nline = [[20, 4.2], [20, 5.8]]\n";

fn by_hand(text: &str, overrides: &[&str]) -> HandCalculation {
    let overrides = Vec::from_iter(overrides.iter().map(|it| it.to_string()));
    let catalogue = outflow_behaviours::catalogue();
    let scenario = outflow_scenario::load_text(text, "s.toml".as_ref(), &overrides, &catalogue);
    HandCalculation::new(&scenario.unwrap_or_else(|error| panic!("{error}")).model)
}

#[track_caller]
fn assert_sum(hand: &HandCalculation, sum: f64) {
    let seconds = hand.seconds.unwrap();
    assert!((seconds - sum).abs() < 0.025 * sum, "not {sum}: {hand:#?}");
    let terms: f64 = hand.working.iter().map(|term| term.seconds).sum();
    assert!((terms - seconds).abs() < 0.01, "{hand:#?}");
}

#[test]
fn a_late_phase_starts_a_queue_of_its_own_and_a_stair_is_slower_than_a_floor() {
    let phases = by_hand(include_str!("cases/two-phases.toml"), &[]);
    assert_sum(&phases, 210.0 + 15.0 / 1.19 + 100.0 / 1.04);
    assert_eq!(phases.governed_by, "door");
    let stair = by_hand(include_str!("cases/long-stair.toml"), &[]);
    assert_sum(&stair, 47_f64.hypot(30.0) / 0.95 + 1.5 / 1.19);
    assert_eq!(stair.governed_by, "pre-movement and travel");
}

#[test]
fn a_doorway_has_two_boundary_layers_whether_it_has_no_leaf_or_two() {
    let leaves = "[[door]]\nname = 'a'\nline = [[10, 4.2], [10, 5]]\n\
                  [[door]]\nname = 'b'\nline = [[10, 5], [10, 5.8]]\n";
    let (whole, doors) = (130.0 / (1.3 * 1.3) + CROSSING, format!("{HALL}{leaves}"));
    assert_sum(&by_hand(HALL, &[]), whole);
    assert_sum(&by_hand(&doors, &[]), whole);
    let one_leaf = by_hand(&doors, &["door.b.open=false"]);
    assert_sum(&one_leaf, 130.0 / (1.3 * 0.5) + CROSSING);
    let exits = leaves.replace("door", "exit").replace("10,", "20,");
    let exits = by_hand(&format!("{HALL}{exits}"), &["exit.west.open=false"]);
    assert_sum(&exits, 130.0 / (1.3 * 1.3));
}

#[test]
fn its_routes_keep_to_what_the_scenario_says() {
    let (flow, door) = (
        1.3 * 1.3,
        "[[door]]\nname = 'd'\nline = [[10, 4.2], [10, 5.8]]\n",
    );
    let text = format!("{HALL}{EAST}{door}");
    for (setting, sum) in [
        ("exit.east.open=true", 65.0 / flow + CROSSING / 2.0 + 1.0),
        ("population.all.exits=['east']", 130.0 / flow),
        ("population.all.avoid=['d']", 130.0 / flow),
        ("door.d.one_way=[15, 5]", 130.0 / flow),
        ("population.all.via=['d']", 130.0 / flow + CROSSING),
        ("exit.east.max_people=30", 100.0 / flow + CROSSING),
        ("door.d.max_flow=0.01", 129.0 / flow),
    ] {
        assert_sum(&by_hand(&text, &[setting]), sum);
    }
    let event = |action| format!("{text}[[event]]\ntime = 30\n{action} = 'east'\n");
    let shut = by_hand(&event("close"), &["simulation.alarm=10"]);
    assert_sum(&shut, 130.0 / flow - 20.0 + CROSSING);
    let late = by_hand(&event("open"), &["exit.*.open=false"]);
    assert_sum(&late, 30.0 + 130.0 / flow);
    assert_eq!(
        by_hand(&event("close"), &["exit.west.open=false"]).seconds,
        None
    );
}

#[test]
fn a_steep_stairwell_passes_fewer() {
    let tower = outflow_maps::find("tower").unwrap().text;
    let steep = by_hand(tower, &["stairwell.*.riser=0.2", "stairwell.*.going=0.22"]);
    let share = steep.bottlenecks[0].flow / (1.01 * 0.8);
    assert!((0.8..0.9).contains(&share), "{share}");
}

#[test]
fn it_names_those_whom_it_leaves_out() {
    let chair = "[[population]]\nname = 'chair'\ntype = 'wheelchair'\nfloor = 'up'\ncount = 1\n";
    let hand = by_hand(&format!("{TWO_STAIRS}\n{chair}"), &[]);
    assert_eq!((hand.people, &*hand.left_out[0].population), (200, "chair"));
}

#[test]
fn it_uses_both_stairs_and_flags_runs_that_do_not() {
    let sandbox = with(TWO_STAIRS);
    let run = "run s.toml --set simulation.movement=design --set population.p.route_choice";
    let printed = sandbox.line(&format!("{run}=shortest --out one")).expect(0);
    let hand = &sandbox.json("one/summary.json")["hand_calculation"];
    // The north stair is 10 m from the nearest, and the exit 9 m from the foot of each.
    let sum = 100.0 / 0.909 + 5.0 / 1.19 + 6.7 / 0.54 + 9.0 / 1.19;
    assert_near(&hand["seconds"], sum, 0.05 * sum);
    assert_near(&hand["bottlenecks"][1]["people"], 100.0, 10.0);
    assert_has(&printed.stdout, &[FLAG]);
    assert_has(
        &sandbox.read("one/report.html"),
        &[FLAG, "people use south"],
    );
    sandbox
        .line(&format!("{run}=quickest --out both"))
        .expect(0);
    assert!(!sandbox.read("both/report.html").contains(FLAG));
}

#[test]
fn it_says_that_it_is_no_check_of_those_who_are_fetched() {
    let sandbox = with(
        "[[floor]]\nwalkable = [[0, 0], [8, 0], [8, 5], [0, 5]]\n\
         [[exit]]\nline = [[8, 2], [8, 3.5]]\n\
         [[population]]\npositions = [[5, 4]]\npre_movement = 0\n\
         [[population]]\nname = 'patient'\npositions = [[1, 1]]\n\
         assistance = { device = 'carry-chair', staff = 2, preparation = 60 }\n\
         [[population]]\nname = 'nurses'\npositions = [[3, 1], [3, 3]]\nassists = ['patient']\n",
    );
    let printed = sandbox.line("run s.toml --out a").expect(0).stdout;
    assert_has(
        &printed,
        &["is no check of the egress time", "patient and nurses"],
    );
}
