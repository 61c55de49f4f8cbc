//! Floors that repeat, stairwells, seats, loads and phases: what they mean, and their mistakes.

use crate::{assert_refused, assert_says, common::Sandbox, draft, draft_file, setup_of};
use outflow_engine::{Setup, Simulation};
use outflow_scenario::Scenario;

const TOWER: &str = r#"
[[floor]]
name = "ground"
walkable = [[0, 0], [20, 0], [20, 10], [0, 10]]
seats = [{ area = [[2, 2], [8, 2], [8, 6.5], [2, 6.5]], rows = 5, per_row = 10, facing = "south" }]

[[floor]]
name = "L{n}"
repeat = { first = 1, last = 3, height = 3.6 }
elevation = 3.6
walkable = [[0, 0], [20, 0], [20, 10], [0, 10]]
obstacles = [[[2, 2], [4, 2], [4, 7], [2, 7]], [[8, 3], [12, 3], [12, 7], [8, 7]]]
walls = [[[15, 0], [15, 10]]]

[[door]]
name = "lobby"
floor = "L*"
line = [[15, 4], [15, 5]]

[[room]]
name = "{floor} office"
floor = "L*"
at = [1, 1]

[[stairwell]]
name = "west"
floors = ["ground", "L*"]
line = [[0, 4.5], [0, 5.5]]
width = 1.1
exit_width = 1.2

[[stairwell]]
name = "east"
floors = ["*"]
line = [[20, 4.5], [20, 5.5]]
width = 1.2

[[population]]
name = "staff"
floor = "L*"
count = 10
pre_movement = 0
"#;

fn setup(more: &str, overrides: &[&str]) -> Setup {
    let draft = draft(&format!("{TOWER}{more}"), overrides);
    draft.unwrap_or_else(|error| panic!("{error}")).setup
}

fn scenario(more: &str, overrides: &[&str]) -> Scenario {
    let draft = draft(&format!("{TOWER}{more}"), overrides);
    let built = draft.and_then(|draft| draft.build(&outflow_behaviours::catalogue()));
    built.unwrap_or_else(|error| panic!("{error}"))
}

fn closed_doors(setup: &Setup) -> Vec<&str> {
    let closed = setup.plan.doors.iter().filter(|door| !door.open);
    closed.map(|door| door.name.as_str()).collect()
}

#[test]
fn what_is_on_each_floor_is_named_after_it() {
    let plan = setup("", &[]).plan;
    let floors = plan
        .floors
        .iter()
        .map(|it| (it.name.as_str(), it.elevation));
    assert_eq!(
        Vec::from_iter(floors.take(4)),
        [("ground", 0.0), ("L1", 3.6), ("L2", 7.2), ("L3", 10.8)]
    );
    let doors = Vec::from_iter(plan.doors.iter().map(|door| door.name.as_str()));
    assert_eq!(
        doors[..5],
        ["lobby L1", "lobby L2", "lobby L3", "west ground", "west L1"]
    );
    assert_eq!(plan.rooms[2].name, "L3 office");
    assert_eq!(plan.exits[0].name, "west exit");
}

#[test]
fn a_count_is_for_each_floor_and_no_group_spans_two() {
    let model = scenario("", &["population.staff.group_size=4"]).model;
    let people = Vec::from_iter(Simulation::new(&model, 1, 1).unwrap().outcomes());
    assert_eq!(people.len(), 30);
    for (person, number) in people.iter().zip(0..) {
        assert_eq!(person.start.surface, 1 + number as usize / 10);
        assert_eq!(person.group, Some(1 + number / 10 * 3 + number % 10 / 4));
        assert!((0.0..20.0).contains(&person.start.position.x));
    }
    assert_ne!(people[0].speed, people[10].speed);
    let apart = setup("", &["population.staff.name={floor} staff"]).populations;
    assert_eq!((apart.len(), apart[1].name.as_str()), (3, "L2 staff"));
}

#[test]
fn an_override_reaches_a_whole_stairwell_some_entries_or_one_copy() {
    let shut = setup("", &["stairwell.west.open=false"]);
    assert_eq!(closed_doors(&shut).len(), 4);
    assert!(!shut.plan.exits[0].open && shut.plan.stairs[..6].iter().all(|it| !it.open));
    let one = setup(
        "",
        &["door.lobby L2.open=false", "stairwell.e*.closed=[\"L3\"]"],
    );
    assert_eq!(closed_doors(&one), ["lobby L2", "east L3"]);
    assert_eq!(
        closed_doors(&setup("", &["door.lobby.open=false"])).len(),
        3
    );
    let wider = scenario("", &["stairwell.*.width=1.4", "floor.L{n}.repeat.last=5"]).model;
    let flights = &wider.building().gates()[1 + 5 + 12..];
    assert!(flights.len() == 20 && flights.iter().all(|flight| flight.width == 1.4));
    let error = draft(TOWER, &["door.west L3.open=false"]).err().unwrap();
    assert_says(&error.to_string(), &["stairwell `west`", "closed"]);
}

#[test]
fn what_misses_a_stairwell_or_a_phase_is_warned_of() {
    let warnings = |more: &str, sets: &[&str]| scenario(more, sets).warnings.join("\n");
    let exit = "[[exit]]\nname = 'main'\nfloor = 'ground'\nline = [[12, 0], [14, 0]]\n";
    assert_says(
        &warnings(exit, &["exit.*.width=1"]),
        &[
            "`exit.*.width` leaves out",
            "stairwell `west`",
            "exit_width",
        ],
    );
    assert_eq!(warnings(exit, &["exit.m*.width=1"]), warnings(exit, &[]));
    let error = draft(TOWER, &["stair.*.width=1.4"]).err().unwrap();
    assert_says(&error.to_string(), &["set stairwell.west."]);
    assert_says(
        &warnings("[[event]]\ntime = 5\nopen = 'west'\n", &[]),
        &["opens stairwell `west`, which is open already"],
    );
    let phase = "[[alarm]]\nfloors = ['*']\ntime = 600\n";
    assert_says(
        &warnings(phase, &["simulation.max_time=500"]),
        &["phase at 600 s never sounds"],
    );
}

#[test]
fn the_stored_text_is_as_short_as_it_can_be_and_loads_to_the_same_setup() {
    let sandbox = Sandbox::new();
    let listed = "[[population]]\nfloor = 'L*'\npositions = { file = '{floor}.csv' }\n";
    for floor in 1..=3 {
        sandbox.write(&format!("L{floor}.csv"), format!("x,y\n1,{floor}\n"));
    }
    sandbox.write("plan.wkt", "POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0))");
    let in_file = format!(
        "floor.L{{n}}.walkable={{ file = {:?} }}",
        sandbox.path("plan.wkt")
    );
    for (more, set, repeats) in [
        ("", in_file.as_str(), true),
        ("", "floor.L2.speed_factor=0.5", false),
        (listed, "stairwell.*.shape=spiral", false),
    ] {
        sandbox.write("s.toml", format!("{TOWER}{more}"));
        let first = draft_file(&sandbox, "s.toml", &[set]);
        let text = first.as_ref().map(|it| it.text.clone()).unwrap_or_default();
        assert_eq!(setup_of(first), setup_of(draft(&text, &[])));
        assert_eq!(text.contains("repeat"), repeats, "{text}");
    }
}

#[test]
fn an_event_keeps_people_out_of_a_stairwell_and_leaves_those_in_it_a_way_out() {
    let changed = |name: &str| {
        let event = format!("[[event]]\ntime = 5\nclose = '{name}'\n");
        let model = scenario(&event, &[]).model;
        let gates = model.setup().events.iter().map(|change| change.gate);
        Vec::from_iter(gates.map(|gate| model.building().gates()[gate].name.clone()))
    };
    assert_eq!(
        changed("west"),
        ["west ground", "west L1", "west L2", "west L3"]
    );
    assert_eq!(changed("west*"), changed("west"));
    assert_eq!(changed("east"), ["east L1", "east L2", "east L3"]);
    assert_eq!(changed("* L2"), ["lobby L2", "west L2", "east L2"]);
}

#[test]
fn a_load_counts_furniture_and_rounds_up_on_each_floor() {
    // A floor has 200 m², of which a desk takes 10 and a core 16. The office has 150 of them.
    for (load, rooms, each) in [
        ("10", "", 19),
        ("adb-office", "", 31),
        ("ibc-office", "", 15),
        ("2", "population.staff.rooms=[\"* office\"]", 67),
    ] {
        let load = format!("population.staff.load={load}");
        let sets = Vec::from_iter([&load, rooms].into_iter().filter(|set| !set.is_empty()));
        assert_eq!(
            scenario("", &sets).model.head_counts(),
            [3 * each],
            "{load}"
        );
    }
}

#[test]
fn people_share_the_seats_and_friends_sit_together() {
    let seated = |keys| format!("[[population]]\nfloor = 'ground'\nseated = true\n{keys}\n");
    assert_eq!(scenario(&seated(""), &[]).model.head_counts()[1], 50);
    let two = seated("count = 4\ngroup_size = 4") + &seated("count = 46");
    let simulation = Simulation::new(&scenario(&two, &[]).model, 1, 1).unwrap();
    let seat = |at: outflow_building::DVec3| {
        // Rows are 0.9 m apart, with 0.5 m to stand in before each.
        let [along, row] = [(at.x - 2.3) / 0.6, (at.y - 2.25) / 0.9];
        assert!(
            (along - along.round()).abs() + (row - row.round()).abs() < 1e-4,
            "{at}"
        );
        (along.round() + 10.0 * row.round()) as u32
    };
    let mut seats = Vec::from_iter(
        simulation
            .outcomes()
            .skip(30)
            .map(|it| seat(it.start.position)),
    );
    let friends = || seats[..4].iter();
    assert!(
        friends().max().unwrap() - friends().min().unwrap() <= 4,
        "{seats:?}"
    );
    seats.sort_unstable();
    assert_eq!(seats, Vec::from_iter(0..50));
}

#[test]
fn the_new_quantities_have_their_percentiles() {
    for (written, shares) in [
        (
            "distribution = 'triangular', min = 10, mode = 20, max = 50",
            [(0.25, 20.0), (0.8125, 35.0)],
        ),
        (
            "distribution = 'lognormal', p01 = 30, p99 = 120",
            [(0.01, 30.0), (0.5, 60.0)],
        ),
        (
            "distribution = 'uniform', min = 0, max = 10, offset = 5",
            [(0.0, 5.0), (1.0, 15.0)],
        ),
        (
            "preset = 'office', offset = 60",
            [(0.0, 60.0), (0.5, 162.5)],
        ),
    ] {
        let set = format!("population.staff.pre_movement={{ {written} }}");
        let quantity = setup("", &[&set]).populations.remove(0).pre_movement;
        for (share, value) in shares {
            assert!(
                (quantity.quantile(0.5, share) - value).abs() < 0.05,
                "{written}"
            );
        }
    }
}

#[test]
fn mistakes_are_named_with_their_line() {
    let phase = "[[alarm]]\nfloors = ['ground', 'L1']\ntime = 0\n[[population]]";
    let twice = "[[alarm]]\nfloors = ['*']\ntime = 0\n[[alarm]]\nfloors = [\"*\"]\ntime = 9\n[[population]]";
    let east = "line = [[20, 4.5], [20, 5.5]]";
    for (from, to, culprit, said) in [
        (
            "[[population]]",
            phase,
            "name = \"L{n}\"",
            "floor `L2` is in no phase",
        ),
        (
            "[[population]]",
            twice,
            "\"*\"]",
            "`ground` is in two phases",
        ),
        (
            east,
            "line = [[0, 6], [0, 7]]",
            "line = [[0, 6]",
            "hits stairwell `west`",
        ),
        (
            east,
            "line = [[19, 4], [19, 5]]",
            "line = [[19",
            "off the edge of floor `ground`",
        ),
        (
            "[\"*\"]\nline = [[20, 4.5], [20, 5.5]]",
            "[\"L*\"]\nline = [[8, 4.5], [8, 5.5]]",
            "line = [[8",
            "hits floor `L1`",
        ),
        ("[\"*\"]", "[\"L2\"]", "floors = [\"L2\"]", "leads nowhere"),
        (
            "\"east\"",
            "\"lobby\"",
            "name = \"lobby\"",
            "is called `lobby L1` too",
        ),
        ("\"L{n}\"", "\"L\"", "name = \"L\"", "must have `{n}`"),
        ("last = 3", "last = 0", "last = 0", "less than `first`"),
        (
            "\"L*\"\nline",
            "\"M*\"\nline",
            "\"M*\"",
            "unknown floor `M*`",
        ),
        (
            "at = [1, 1]",
            "at = [31, 1]",
            "at = [31",
            "room `L1 office`",
        ),
        ("rows = 5", "rows = 9", "rows = 9", "rows 0.50 m apart"),
        ("count = 10", "seated = true", "seated", "has no seats"),
        (
            "count = 10",
            "load = 'ibc-ofice'",
            "load",
            "did you mean `ibc-office`",
        ),
    ] {
        assert!(TOWER.contains(from), "{from}");
        assert_refused(&TOWER.replacen(from, to, 1), culprit, &[said]);
    }
}

#[test]
fn sixty_storeys_with_four_cores_are_within_the_limits() {
    let core =
        |y| format!("[[stairwell]]\nfloors = ['*']\nline = [[5, {y}], [6, {y}]]\nwidth = 1.4\n");
    let sets = ["floor.L{n}.repeat.last=59", "population.staff.count=170"];
    let model = scenario(&(core(0) + &core(10)), &sets).model;
    assert_eq!(model.building().storeys().len(), 60);
    assert_eq!(Simulation::new(&model, 1, 1).unwrap().inside(), 10_030);
}
