//! Lifts, as their tables show them.

use crate::{
    audit,
    common::{Row, Sandbox, number},
};

const LIFT: &str = include_str!("cases/lift.toml");

struct Ran {
    people: Vec<Row>,
    stops: Vec<Row>,
    sandbox: Sandbox,
}

fn run(more: &str, sets: &[&str], status: i32) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", format!("{LIFT}\n{more}"));
    let mut args = vec!["run", "s.toml", "--out", "r", "--no-report"];
    args.extend(sets.iter().flat_map(|set| ["--set", set]));
    sandbox.outflow(&args).expect(status);
    Ran {
        people: sandbox.table("r/people.csv"),
        stops: sandbox.table("r/lifts.csv"),
        sandbox,
    }
}

impl Ran {
    fn riders(&self, population: &str, lift: &str) -> usize {
        let rode = |row: &&Row| row["population"] == population && row["lift"] == lift;
        self.people.iter().filter(rode).count()
    }

    fn loads(&self) -> impl Iterator<Item = &Row> {
        self.stops
            .iter()
            .filter(|stop| number(stop, "boarded") > 0.0)
    }
}

#[test]
fn everyone_who_gets_in_gets_out_and_a_floor_is_clear_when_the_last_steps_in() {
    let ran = run("", &[], 0);
    let sum = |column| {
        ran.stops
            .iter()
            .map(|stop| number(stop, column))
            .sum::<f64>()
    };
    assert_eq!([sum("boarded"), sum("alighted")], [32.0; 2]);
    assert!(
        ran.people
            .iter()
            .all(|row| ["a", "b"].contains(&&*row["lift"]))
    );
    let upper = Vec::from_iter(ran.loads().filter(|stop| stop["floor"] == "L2"));
    assert_eq!(
        Vec::from_iter(upper.iter().map(|stop| number(stop, "boarded"))),
        [13.0, 13.0, 4.0]
    );
    // The doors take 2.65 s to shut, after the second in which the last steps in.
    let clearing = ran.sandbox.table("r/clearing.csv");
    let clear = number(
        clearing.iter().find(|row| row["name"] == "L2").unwrap(),
        "clear",
    );
    assert!(
        (number(upper[2], "left") - 3.65 - clear).abs() < 0.11,
        "{clear}"
    );
}

#[test]
fn priority_and_start_say_which_floor_is_first_and_when() {
    let first = |sets| {
        let ran = run("", sets, 0);
        (
            ran.stops[0]["floor"].clone(),
            number(&ran.stops[0], "arrived"),
        )
    };
    // At 1 m/s and 1 m/s² a trip takes 1.5 s more than its metres.
    assert_eq!(first(&["lift.*.start=40"]), ("L2".to_owned(), 48.5));
    assert_eq!(
        first(&["lift.*.start=40", "lift.*.priority=['L1']"]),
        ("L1".to_owned(), 45.0)
    );
}

#[test]
fn wheels_take_their_places() {
    let most = |sets: &[&str]| {
        let sets = [
            sets,
            &[
                "population.upper.lift_share=0",
                "lift.b.open=false",
                "lift.a.start=40",
            ],
        ];
        let ran = run("", &sets.concat(), 0);
        ran.loads()
            .map(|stop| number(stop, "boarded"))
            .fold(0.0, f64::max)
    };
    assert_eq!(most(&["lift.a.capacity=8"]), 2.0);
    // Both cars have 8 places or more, but the first has floor for one wheelchair only.
    assert_eq!(most(&["lift.a.size=[1.1, 1.4]"]), 1.0);
    assert_eq!(most(&["lift.a.size=[1.6, 1.4]"]), 2.0);
    assert_eq!(most(&["lift.a.capacity=7"]), 1.0);
    assert_eq!(
        most(&["lift.a.capacity=7", "lift.a.places.wheelchair=3"]),
        2.0
    );
}

#[test]
fn walkers_give_up_and_wheelchairs_wait() {
    let sets = ["lift.*.start=120", "population.*.lift_patience=30"];
    let ran = run("", &sets, 0);
    assert_eq!([ran.riders("upper", ""), ran.riders("lower", "")], [30, 0]);
    let walkers = ran.people.iter().filter(|row| row["population"] == "upper");
    assert!(
        walkers
            .into_iter()
            .all(|row| (45.0..120.0).contains(&number(row, "egress_time")))
    );
}

#[test]
fn a_car_that_is_closed_brings_its_load_down_and_the_rest_find_another_way() {
    let ran = run("[[event]]\ntime = 20\nclose = 'pair'", &[], 3);
    let carried: f64 = ran.loads().map(|stop| number(stop, "boarded")).sum();
    assert!(carried > 0.0 && ran.loads().all(|stop| number(stop, "arrived") < 20.0));
    let on_foot = ran.people.iter().filter(|row| row["lift"].is_empty());
    assert_eq!(on_foot.count() as f64, 32.0 - carried);
    for row in &ran.people {
        let wanted = if row["type"] == "wheelchair" && row["lift"].is_empty() {
            "no_route"
        } else {
            "out"
        };
        assert_eq!(row["status"], wanted);
    }
    let reopened = "[[event]]\ntime = 20\nclose = 'pair'\n[[event]]\ntime = 300\nopen = 'b'";
    let ran = run(reopened, &[], 0);
    assert!(
        ran.loads()
            .any(|stop| stop["lift"] == "b" && number(stop, "arrived") > 300.0)
    );
}

#[test]
fn those_who_had_places_in_a_closed_car_go_to_another_bank() {
    for time in [10.0, 15.2] {
        let event = format!("[[event]]\ntime = {time}\nclose = 'a'");
        assert!(run(&event, &["lift.b.bank=other"], 0).riders("upper", "b") > 15);
    }
}

#[test]
fn via_and_avoid_choose_among_the_cars_of_a_bank() {
    let ran = run(
        "",
        &["population.upper.via=['a']", "population.lower.avoid=['a']"],
        0,
    );
    assert_eq!(
        [ran.riders("upper", "a"), ran.riders("lower", "b")],
        [30, 2]
    );
}

#[test]
fn people_change_lifts_where_there_is_no_stair() {
    let sets = [
        "stairwell.stair.open=false",
        "lift.a.floors=['L1', 'L2']",
        "lift.a.bank=high",
        "lift.a.discharge=L1",
        "lift.b.floors=['L0', 'L1']",
        "population.upper.count=5",
    ];
    let ran = run("", &sets, 0);
    assert_eq!([ran.riders("upper", "b"), ran.riders("lower", "b")], [5, 2]);
}

#[test]
fn beds_and_wheelchairs_keep_their_limits_and_hit_nobody() {
    for kind in ["bed", "wheelchair"] {
        let model = audit::load("s.toml", LIFT, &[&format!("population.lower.type={kind}")]);
        (0..2).for_each(|seed| drop(audit::run(&model, seed).assert_all_out()));
    }
}

#[test]
fn narrow_doors_and_cars_without_room_are_named_before_the_run() {
    let said = |text: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("s.toml", text);
        let checked = sandbox.outflow(&["check", "s.toml"]).expect(0);
        checked.stdout + &checked.stderr
    };
    assert!(!said(LIFT).contains("warning: lift"));
    let narrow = LIFT.replace("[14, 3.2]", "[14, 2.7]");
    assert!(said(&narrow.replace("[14, 6]", "[14, 5.5]")).contains("`lower` fits in no lift"));
    let wide = LIFT.replace("bank = ", "size = [4, 2]\nbank = ");
    assert!(said(&wide).contains("lift `b` hits lift `a`"));
    let by_stair = LIFT.replace("[[14, 4.8], [14, 6]]", "[[0, 4.6], [0, 5.6]]");
    assert!(said(&by_stair).contains("lift `b` hits a stairwell"));
}

#[test]
fn a_lift_that_cannot_be_is_named_with_its_line() {
    let (floors, line) = (
        "floors = [\"L*\"]\nline = [[14, 2]",
        "line = [[14, 4.8], [14, 6]]",
    );
    for (old, new, place, cause) in [
        (
            floors,
            "floors = []\nline = [[14, 2]",
            ":23:",
            "stops nowhere",
        ),
        (
            floors,
            "floors = ['L1']\nline = [[14, 2]",
            ":23:",
            "stops only at `L1`",
        ),
        (
            line,
            "line = [[13, 4.8], [13, 6]]",
            ":30:",
            "off the edge of floor `L0`",
        ),
        (
            line,
            "line = [[14, 2.5], [14, 4]]",
            ":30:",
            "on that of lift `a`",
        ),
        (
            line,
            "line = [[6, 0], [7, 0]]",
            ":30:",
            "on that of exit `out`",
        ),
        (
            "name = \"b\"",
            "name = 'b'\npriority = ['L0']",
            ":28:",
            "takes nobody in at `L0`",
        ),
        (
            "name = \"b\"",
            "name = 'b'\nplaces = { bedd = 9 }",
            ":28:",
            "did you mean `bed`",
        ),
        (
            "name = \"b\"",
            "name = 'b'\ncapacity = 0",
            ":28:",
            "must be from 1",
        ),
        (
            "name = \"b\"",
            "name = 'b'\ncapacity = 12.5",
            ":28:",
            "must be a whole number",
        ),
        (
            "name = \"b\"",
            "name = 'out'",
            ":27:",
            "has the name of an exit",
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("s.toml", LIFT.replace(old, new));
        let said = sandbox.outflow(&["check", "s.toml"]).expect(2).stderr;
        assert!(said.contains(place) && said.contains(cause), "{said}");
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn the_shared_tower_and_ward_empty() {
    for name in ["tower", "ward"] {
        let path = crate::common::shared(&format!("scenarios/{name}.toml"));
        Sandbox::new()
            .outflow(&["run", &path, "--no-report"])
            .expect(0);
    }
}
