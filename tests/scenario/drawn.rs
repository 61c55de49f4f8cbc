//! A door, an exit or a stair either acts as it is drawn, or is reported.

use crate::{assert_says, draft};
use outflow_engine::{Simulation, Status};
use outflow_scenario::Scenario;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// Two rooms, with everyone east of a wall at x = 6 and the exit in the west.
pub fn rooms(wall: &str, more: &str) -> String {
    format!(
        "floor = [{{ name = 'g', walkable = [[0, 0], [12, 0], [12, 6], [0, 6]], {wall} }}]
        exit = [{{ name = 'x', line = [[0, 2], [0, 4]] }}]
        population = [{{ name = 'p', count = 12, area = [[7, 0], [12, 0], [12, 6], [7, 6]], pre_movement = 0 }}]
        {more}"
    )
}

/// Each has a doorway from y = 2 to y = 3.2.
pub const THIN: &str = "walls = [[[6, 0], [6, 2]], [[6, 3.2], [6, 6]]]";
const THICK: &str = "obstacles = [[[5.9, 0], [6.1, 0], [6.1, 2], [5.9, 2]], [[5.9, 3.2], [6.1, 3.2], [6.1, 6], [5.9, 6]]]";
const PASSAGE: &str =
    "walls = [[[6, 0], [6, 2]], [[6, 3.2], [6, 6]], [[2, 2], [6, 2]], [[2, 3.2], [6, 3.2]]]";
const DESIGN: &str = "simulation.movement=design";

fn door(wall: &str, line: &str, keys: &str) -> String {
    rooms(
        wall,
        &format!("[[door]]\nname = 'd'\nline = {line}\n{keys}"),
    )
}

/// A flight down from x = 11 to x = 6, between y = 2 and y = 3.2.
pub fn storeys(more: &str) -> String {
    format!(
        "floor = [{{ name = 'g', walkable = [[0, 0], [6, 0], [6, 6], [0, 6]] }},
                  {{ name = 'u', elevation = 3, walkable = [[11, 0], [17, 0], [17, 6], [11, 6]] }}]
        exit = [{{ name = 'x', floor = 'g', line = [[0, 2], [0, 4]] }}]
        stair = [{{ name = 's', bottom = {{ floor = 'g', line = [[6, 2], [6, 3.2]] }}, top = {{ floor = 'u', line = [[11, 2], [11, 3.2]] }} }}]
        population = [{{ name = 'p', floor = 'u', count = 12, pre_movement = 0 }}]
        {more}"
    )
}

#[track_caller]
fn load(text: &str, overrides: &[&str]) -> Scenario {
    let built = draft(text, overrides).and_then(|own| own.build(&outflow_behaviours::catalogue()));
    built.unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub fn warnings(text: &str, overrides: &[&str]) -> String {
    load(text, overrides).warnings.join("\n")
}

#[derive(Debug)]
struct Run {
    /// When the last who got out did.
    time: f64,
    inside: usize,
    /// The net count of each gate.
    counts: Vec<i32>,
    warnings: String,
}

#[track_caller]
fn run(text: &str, overrides: &[&str]) -> Run {
    let scenario = load(text, overrides);
    let mut simulation = Simulation::new(&scenario.model, 1, 1).unwrap();
    let mut counts = vec![0; scenario.model.building().gates().len()];
    while !simulation.is_over() {
        simulation.step().unwrap();
        for crossing in simulation.crossings() {
            counts[crossing.gate] += i32::from(crossing.direction);
        }
    }
    let times = simulation.outcomes().map(|person| match person.status {
        Status::Out { egress_time, .. } => egress_time,
        _ => 0.0,
    });
    Run {
        time: times.fold(0.0, f64::max),
        inside: simulation.inside(),
        counts,
        warnings: scenario.warnings.join("\n"),
    }
}

/// Over ten runs: in one, a few centimetres can change the order of a queue.
fn mean_time(text: &str, overrides: &[&str]) -> f64 {
    let model = load(text, overrides).model;
    let time = |run| {
        let mut simulation = Simulation::new(&model, 1, run).unwrap();
        while !simulation.is_over() {
            simulation.step().unwrap();
        }
        simulation.time()
    };
    (1..=10).map(time).sum::<f64>() / 10.0
}

#[test]
fn a_door_that_misses_its_doorway_acts_as_in_it_and_is_reported() {
    for wall in [THIN, THICK] {
        for (keys, overrides) in [("", &[DESIGN][..]), ("max_flow = 0.3", &[])] {
            let right = run(&door(wall, "[[6, 2], [6, 3.2]]", keys), overrides);
            assert_eq!((right.counts[1], &*right.warnings), (-12, ""));
            let right_time = mean_time(&door(wall, "[[6, 2], [6, 3.2]]", keys), overrides);
            for line in [
                "[[6.3, 2], [6.3, 3.2]]",
                "[[5.5, 2], [5.5, 3.2]]",
                "[[6, 2.3], [6, 3.2]]",
                "[[6, 2.3], [6, 3.5]]",
                "[[6, 2], [6.5, 3.1]]",
                "[[6.4, 1.6], [6.4, 3.6]]",
            ] {
                let moved = run(&door(wall, line, keys), overrides);
                assert_says(&moved.warnings, &["door `d`", "moved"]);
                assert_eq!(moved.counts[1], -12, "{line}");
                let time = mean_time(&door(wall, line, keys), overrides);
                assert!(
                    (time / right_time - 1.0).abs() < 0.03,
                    "{line}: {time} s for {right_time} s"
                );
            }
        }
    }
}

#[test]
fn a_door_that_misses_its_doorway_still_closes_it() {
    let closes = "[[event]]\ntime = 0.5\nclose = 'd'";
    let run = run(&door(THIN, "[[6.4, 2.3], [6.4, 3.1]]", closes), &[]);
    assert_eq!(run.inside, 12);
}

#[track_caller]
fn width(text: &str, gate: usize) -> f64 {
    let building = draft(text, &[]).unwrap().building().unwrap();
    (building.gates()[gate].width * 100.0).round() / 100.0
}

#[test]
fn a_long_or_slanted_door_is_no_wider_than_its_doorway() {
    for (wall, line, keys) in [
        (THIN, "[[6, 1.7], [6, 3.5]]", ""),
        (PASSAGE, "[[4, 1.7], [4, 3.5]]", ""),
        (PASSAGE, "[[3.5, 2], [4.5, 3.2]]", ""),
        (PASSAGE, "[[3, 2], [5, 3.2]]", ""),
        (THICK, "[[5.9, 2], [6.1, 3.2]]", ""),
        (PASSAGE, "[[4, 2], [4, 3.2]]", "width = 2"),
        (THICK, "[[6, 2], [6, 3.2]]", "width = 2"),
    ] {
        let text = door(wall, line, keys);
        assert_eq!(width(&text, 1), 1.2, "{line}");
        assert_says(&warnings(&text, &[]), &["door `d`", "1.20"]);
    }
    let far_too_long = door(THIN, "[[6, 1], [6, 4.2]]", "");
    assert_says(&warnings(&far_too_long, &[]), &["also opens 2.00 m"]);
}

#[test]
fn a_width_resizes_the_door_where_it_was_fitted() {
    for metres in [0.8, 2.0] {
        let keys = format!("width = {metres}");
        let right = run(&door(THIN, "[[6, 2], [6, 3.2]]", &keys), &[DESIGN]);
        let text = door(THIN, "[[6.3, 2], [6.3, 3.2]]", &keys);
        assert_eq!((width(&text, 1), &*right.warnings), (metres, ""));
        let moved = run(&text, &[DESIGN]);
        assert!(moved.counts[1] == -12 && (moved.time - right.time).abs() < 0.1);
    }
}

#[test]
fn a_door_beside_a_whole_wall_opens_it() {
    let text = door("walls = [[[6, 0], [6, 6]]]", "[[6.3, 2], [6.3, 3]]", "");
    let run = run(&text, &[]);
    assert_says(&run.warnings, &["moved", "(6.00, 2.00)"]);
    assert_eq!(run.counts[1], -12);
}

#[test]
fn a_line_too_far_from_its_walls_is_reported() {
    let text = door(THIN, "[[8, 2], [8, 3.2]]", "");
    assert_says(&warnings(&text, &[]), &["door `d`", "walk round"]);
}

#[test]
fn two_leaves_share_a_doorway() {
    let leaves = |x: f64, [a, b, c, d]: [f64; 4]| {
        let first = format!("{{ name = 'a', line = [[{x}, {a}], [{x}, {b}]] }}");
        let second = format!("{{ name = 'b', line = [[{x}, {d}], [{x}, {c}]], open = false }}");
        run(&rooms(THIN, &format!("door = [{first}, {second}]")), &[])
    };
    let right = leaves(6.0, [2.0, 2.6, 2.6, 3.2]);
    assert_eq!((&right.counts[1..], &*right.warnings), (&[-12, 0][..], ""));
    for moved in [
        leaves(6.3, [2.0, 2.6, 2.6, 3.2]),
        leaves(6.0, [2.0, 2.45, 2.75, 3.2]),
        leaves(6.0, [2.1, 2.7, 2.5, 3.1]),
    ] {
        assert_says(&moved.warnings, &["door `a`", "door `b`", "moved"]);
        assert_eq!(moved.counts, right.counts);
        assert!((moved.time - right.time).abs() < 0.5, "{moved:?}");
    }
}

#[test]
fn open_leaves_have_the_design_flow_of_one_door() {
    let time = |doors: &str| {
        run(
            &rooms(THIN, doors),
            &[DESIGN, "population.p.count=60", "population.p.speed=1.3"],
        )
        .time
    };
    let leaves = "door = [{ name = 'a', line = [[6, 2], [6, 2.6]] }, { name = 'b', line = [[6, 2.6], [6, 3.2]] }]";
    let (whole, both) = (time("door = [{ line = [[6, 2], [6, 3.2]] }]"), time(leaves));
    assert!(
        (0.97..1.12).contains(&(both / whole)),
        "{both} s for {whole} s"
    );
    // 59 gaps at 1.3 × (0.6 - 0.3) people a second, and the walk.
    let one = time(&format!(
        "{leaves}\nevent = [{{ time = 0.1, close = 'b' }}]"
    ));
    assert!((151.0..165.0).contains(&one), "{one} s");
}

#[test]
fn a_doubled_line_is_reported() {
    let twin = "[[door]]\nname = 'e'\nline = [[6.2, 3.2], [6.2, 2]]";
    let text = door(THIN, "[[6, 2], [6, 3.2]]", twin);
    assert_says(&warnings(&text, &[]), &["door `e` lies on door `d`"]);
    let exit = |name| format!("{{ name = '{name}', line = [[6, 2], [6, 3.2]] }}");
    let exits = format!("exit=[{}, {}]", exit("a"), exit("b"));
    assert_says(
        &warnings(&rooms(THIN, ""), &[&exits]),
        &["exit `b` lies on exit `a`"],
    );
}

#[test]
fn an_exit_that_misses_its_wall_or_its_doorway_acts_as_in_it() {
    for (right, drawn) in [
        ("[[0, 2], [0, 3]]", "[[0.3, 2], [0.3, 3]]"),
        ("[[0, 2], [0, 3]]", "[[0, 2.02], [0.28, 2.98]]"),
        ("[[6, 2], [6, 3.2]]", "[[5.6, 2], [5.6, 3.2]]"),
        ("[[6, 2], [6, 3.2]]", "[[6, 2.4], [6, 3.2]]"),
    ] {
        let run = |line| run(&rooms(THIN, ""), &[DESIGN, &format!("exit.x.line={line}")]);
        let (right, moved) = (run(right), run(drawn));
        assert_says(&moved.warnings, &["exit `x`", "moved"]);
        assert!((moved.time - right.time).abs() < 0.1, "{drawn}: {moved:?}");
    }
}

#[test]
fn a_door_on_a_stair_or_an_exit_counts_limits_and_closes() {
    for (floor, line, is_exact) in [
        ("u", "[[11, 2], [11, 3.2]]", true),
        ("g", "[[6, 2], [6, 3.2]]", true),
        ("g", "[[0, 2], [0, 4]]", true),
        ("u", "[[11.3, 2.2], [11.3, 3.4]]", false),
        ("g", "[[6.3, 1.8], [6.3, 3.5]]", false),
        ("u", "[[11, 2.3], [11, 3.2]]", false),
        ("g", "[[6, 2], [6, 2.8]]", false),
        ("g", "[[0, 2.5], [0, 3.5]]", false),
    ] {
        let door =
            format!("[[door]]\nname = 'd'\nfloor = '{floor}'\nline = {line}\nmax_flow = 0.3");
        let open = run(&storeys(&door), &[]);
        assert_eq!((open.inside, open.counts[1]), (0, -12), "{line}");
        assert_eq!(open.warnings.is_empty(), is_exact, "{line}: {open:?}");
        // Eleven gaps of 3.3 s, and the walk of the first and the last.
        assert!((42.0..56.0).contains(&open.time), "{line}: {open:?}");
        let events = "[[event]]\ntime = 0.1\nclose = 'd'\n[[event]]\ntime = 100\nopen = 'd'";
        let closed = run(&storeys(&format!("{door}\n{events}")), &[]);
        assert!(
            closed.inside == 0 && closed.time > 136.0,
            "{line}: {closed:?}"
        );
    }
}

#[test]
fn a_stair_or_an_exit_may_have_any_thickness_behind_it() {
    let plan = |back: f64, line: f64| {
        format!(
            "floor = [{{ name = 'g', walkable = [[0, 0], [12, 0], [12, 8], [0, 8]], obstacles = [[[{back}, 3], [8, 3], [8, 5], [{back}, 5]]] }},
                      {{ name = 'u', elevation = 3, walkable = [[-6, 0], [2, 0], [2, 8], [-6, 8]] }}]
            stair = [{{ name = 's', bottom = {{ floor = 'g', line = [[{line}, 3], [{line}, 5]] }}, top = {{ floor = 'u', line = [[2, 3], [2, 5]] }} }}]
            exit = [{{ name = 'x', floor = 'g', line = [[12, 1], [12, 3]] }}]
            population = [{{ name = 'p', floor = 'u', positions = [[0, 4]], pre_movement = 0 }}]"
        )
    };
    let right = run(&plan(2.0, 8.0), &[]);
    for (back, line) in [(7.85, 8.0), (7.9, 8.0), (7.99, 8.0), (7.96, 7.96)] {
        let thin = run(&plan(back, line), &[]);
        assert!(thin.inside == 0 && thin.warnings.is_empty(), "{thin:?}");
        assert!((thin.time - right.time).abs() < 0.1, "{back}: {thin:?}");
    }
    let wrong_side = warnings(&plan(7.7, 7.7), &["stair.s.length=6.7"]);
    assert_says(&wrong_side, &["bottom of stair `s`", "wrong side"]);

    let wall = "obstacles = [[[5.92, 0], [6, 0], [6, 6], [5.92, 6]]]";
    for kind in ["adult", "wheelchair", "bed"] {
        let kind = format!("population.p.type={kind}");
        let overrides = [
            "exit.x.line=[[6, 2], [6, 3.8]]",
            "population.p.count=2",
            &kind,
        ];
        assert_eq!(run(&rooms(wall, ""), &overrides).inside, 0, "{kind}");
    }
}

#[test]
fn nudging_a_door_gives_the_same_time_or_a_message() {
    // With one speed, the order in which people reach the door does not matter.
    let alike = [DESIGN, "population.p.speed=1.3"];
    let mut random = Pcg32::seed_from_u64(1);
    for (wall, x) in [(THIN, 6.0), (THICK, 6.0), (PASSAGE, 4.0), ("", 11.0)] {
        let plan = |ends: [[f64; 2]; 2]| match wall {
            "" => storeys(&format!(
                "[[door]]\nname = 'd'\nfloor = 'u'\nline = {ends:?}"
            )),
            _ => door(wall, &format!("{ends:?}"), ""),
        };
        let right = run(&plan([[x, 2.0], [x, 3.2]]), &alike);
        for case in 0..30 {
            // An end moves by up to 0.5 m, with the other or by itself.
            let most = [0.02, 0.1, 0.354][case % 3];
            let mut nudge = || [(); 2].map(|()| random.random_range(-most..most));
            let first = nudge();
            let second = if case % 2 == 0 { first } else { nudge() };
            let text = plan([
                [x + first[0], 2.0 + first[1]],
                [x + second[0], 3.2 + second[1]],
            ]);
            let nudged = run(&text, &alike);
            let is_same = (nudged.time / right.time - 1.0).abs() < 0.03;
            assert!(
                is_same || nudged.warnings.contains("door `d`"),
                "{nudged:?} {right:?}\n{text}"
            );
            assert_eq!(nudged.counts[1], -12, "{nudged:?}\n{text}");
        }
    }
}
