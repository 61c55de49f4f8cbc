//! The report as it is handed in: its first sheet, its charts' numbers and its length.

use crate::{
    common::{Row, Sandbox, number},
    names::TITLE,
    scenes::{ROOM, STOREYS, assert_has, with},
};

/// Four floors of twenty over one stairwell. The top hears the alarm first, and a wheelchair user
/// there takes the lift.
const BLOCK: &str = r#"
[simulation]
movement = "design"

[[floor]]
name = "L{n}"
repeat = { first = 0, last = 3, height = 3 }
walkable = [[0, 0], [10, 0], [10, 6], [0, 6]]

[[stairwell]]
name = "west"
floors = ["*"]
line = [[0, 2.5], [0, 3.4]]
width = 1.1
exit_width = 1.2

[[exit]]
name = "main"
floor = "L0"
line = [[4, 0], [6, 0]]

[[lift]]
name = "car"
floors = ["*"]
line = [[10, 2.4], [10, 3.6]]
start = 90

[[alarm]]
floors = ["L3"]
time = 0

[[alarm]]
floors = ["*"]
time = 20

[[population]]
name = "staff"
floor = "L*"
count = 20
pre_movement = 5

[[population]]
name = "wheelchair"
type = "wheelchair"
floor = "L3"
positions = [[7, 3]]
pre_movement = 30
"#;

fn run(scenario: &str, options: &str) -> (Sandbox, String) {
    let sandbox = with(scenario);
    sandbox
        .line(&format!("run s.toml --out a {options}"))
        .expect(0);
    let page = sandbox.read("a/report.html");
    (sandbox, page)
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    let rest = text
        .split_once(start)
        .unwrap_or_else(|| panic!("no {start}"));
    rest.1.split_once(end).unwrap().0
}

fn first_sheet(page: &str) -> &str {
    between(page, "<div class=\"front\">", "</nav>")
}

/// The file behind the link of the figure with this title.
fn numbers(page: &str, title: &str) -> Vec<Row> {
    let link = format!("download=\"{title}.csv\" href=\"data:text/csv;charset=utf-8,");
    let mut parts = between(page, &link, "\"").split('%');
    let mut bytes = parts.next().unwrap().as_bytes().to_vec();
    for part in parts {
        bytes.push(u8::from_str_radix(&part[..2], 16).unwrap());
        bytes.extend(part[2..].bytes());
    }
    let mut reader = csv::Reader::from_reader(&bytes[..]);
    reader.deserialize().map(Result::unwrap).collect()
}

/// The numbers in the first row of a table that starts with this text.
fn row(page: &str, name: &str) -> Vec<f64> {
    let cells = between(page, &format!("<tr><td>{name}</td>"), "</tr>").split("<td class=\"n\">");
    let cells = cells.map(|cell| cell.split([' ', '<', '%']).next().unwrap().parse::<f64>());
    cells.flatten().collect()
}

#[test]
fn floors_and_stairs_hold_whoever_is_not_yet_out() {
    let (sandbox, page) = run(BLOCK, "");
    let on_floor = |floor: &str| {
        let mut rows = numbers(&page, floor);
        rows.retain(|row| row["series"] == "People on the floor");
        Vec::from_iter(
            rows.iter()
                .map(|it| [number(it, "Time (s)"), number(it, "People")]),
        )
    };
    let (people, stair) = (
        sandbox.table("a/people.csv"),
        numbers(&page, "People on the stairwell “west” (S1)"),
    );
    for time in [0.0, 20.0, 35.0, 50.0, 70.0] {
        let at = |floor| on_floor(floor).iter().rfind(|it| it[0] <= time).unwrap()[1];
        let below = |floor: &str| {
            let mut own = stair.iter().filter(|row| row["down from"] == floor);
            number(
                own.rfind(|it| number(it, "time (s)") <= time).unwrap(),
                "people",
            )
        };
        let counted = ["L0", "L1", "L2", "L3"].map(at).iter().sum::<f64>()
            + ["L1", "L2", "L3"].map(below).iter().sum::<f64>();
        let inside = people.iter().filter(|it| number(it, "egress_time") > time);
        assert_eq!(counted, inside.count() as f64, "at {time} s");
    }
    for floor in sandbox
        .table("a/clearing.csv")
        .iter()
        .filter(|it| it["kind"] == "floor")
    {
        let last = on_floor(&floor["name"])
            .into_iter()
            .rfind(|it| it[1] > 0.0)
            .unwrap();
        assert!(
            (number(floor, "clear") - last[0] - 0.5).abs() < 0.6,
            "{floor:?} {last:?}"
        );
    }
    // The floors over the ground are alike, and so have one map.
    assert_eq!(page.matches(": peak density (people/m²)</h4>").count(), 2);
    assert_has(
        &page,
        &["<h4>L1 to L3</h4>", "people at 0 s", "The cars in run 1"],
    );
    let charts = page.matches("<figure").count() - 2;
    assert_eq!(page.matches("class=\"csv\"").count(), charts);
}

#[test]
fn the_first_sheet_says_who_was_last_and_the_waits_are_those_of_the_people() {
    let (sandbox, page) = run(BLOCK, "");
    let people = sandbox.table("a/people.csv");
    let last = people.last().unwrap();
    assert_has(
        first_sheet(&page),
        &[
            "one of “wheelchair”, going from “L3” to the exit “main” (E1)",
            "They wait longest for the lift “car”.",
            "1 relies on a lift.",
            "No verdict",
            "Phases of the alarm",
        ],
    );
    let near = |a: f64, b: f64, by: f64| assert!((a - b).abs() <= by, "{a} is not {b}");
    near(
        row(first_sheet(&page), "wheelchair")[1],
        number(last, "egress_time"),
        0.06,
    );
    near(
        row(&page, "the lift “car”")[1],
        number(last, "queueing"),
        10.0,
    );

    // The alarm, the people, the last of them, their wait for the alarm and their pre-movement.
    let later = row(&page, "all other floors");
    assert_eq!([later[0], later[1], later[3]], [20.0, 60.0, 20.0]);
    near(later[4], 5.0, 0.2);
    let own = people.iter().filter(|it| number(it, "alarm") > 0.0);
    near(
        later[2],
        own.map(|it| number(it, "egress_time")).fold(0.0, f64::max),
        0.06,
    );
}

#[test]
fn a_queue_is_put_down_to_its_door_its_unmarked_doorway_or_its_aisle() {
    let crowded = ROOM.replace("count = 12", "count = 50");
    let door = "[[door]]\nname = \"inner\"\nline = [[5, 2], [5, 3]]\n";
    let aisle = "[[floor]]\nname = 'hall'\nwalkable = [[0, 0], [20, 0], [20, 5], [0, 5]]\n\
        obstacles = [[[5, 0], [6, 0], [6, 2], [5, 2]], [[5, 2.9], [6, 2.9], [6, 5], [5, 5]]]\n\
        [[room]]\nname = 'stalls'\narea = [[0, 0], [20, 0], [20, 5], [0, 5]]\n\
        [[exit]]\nline = [[20, 1], [20, 4]]\n\
        [[population]]\ncount = 50\narea = [[0, 0], [5, 0], [5, 5], [0, 5]]\n";
    for (scenario, name) in [
        (aisle.to_owned(), "the way through “stalls”"),
        (crowded.clone(), "the door “inner” (D1)"),
        (
            crowded.replace(door, ""),
            "the doorway at (5.0, 2.5) on “ground”",
        ),
    ] {
        let (sandbox, page) = run(&scenario, "");
        let people = sandbox.table("a/people.csv");
        let queueing: f64 = people.iter().map(|it| number(it, "queueing")).sum();
        let queue = row(&page, name);
        let (share, own) = (queue[3] / 100.0, queue[0] * queue[1] / queueing);
        assert!(
            share > 0.7 && (0.9..1.02).contains(&(own / share)),
            "{queue:?} {queueing}"
        );
        assert_has(
            first_sheet(&page),
            &[&format!("most time is lost in the queue for {name}")],
        );
    }
}

#[test]
fn someone_in_a_refuge_has_left_their_floor_also_after_a_merge_or_more_runs() {
    let refuge = "[[place]]\nname = 'lobby'\nkind = 'refuge'\nfloor = 'L3'\narea = [[7, 4], [10, 4], [10, 6], [7, 6]]";
    let small = "--set lift.car.open=false --set population.staff.count=3";
    let (sandbox, page) = run(&format!("{BLOCK}{refuge}"), &format!("{small} --runs 2"));
    assert_eq!(numbers(&page, "L3").last().unwrap()["People"], "0");
    assert_eq!(
        numbers(&page, "People in refuges").last().unwrap()["People"],
        "1"
    );
    assert_has(
        first_sheet(&page),
        &["Closed at the start</dt><dd>car<", "1 inside in a refuge"],
    );

    for more in [
        "--runs 1 --out b",
        "--runs 2 --out b --resume",
        "--runs 2 --shard 1/2 --out one",
        "--runs 2 --shard 2/2 --out two",
    ] {
        sandbox
            .line(&format!("run s.toml {small} {more}"))
            .expect(0);
    }
    sandbox.line("merge two one --out c").expect(0);
    sandbox.assert_same("a", "b");
    sandbox.assert_same("a", "c");
}

#[test]
fn a_chain_of_flights_is_one_stair_and_long_tables_go_in_the_appendix() {
    let page = run(STOREYS, "").1;
    assert_eq!(
        row(
            &page,
            "S2, S1</td><td>lower + upper</td><td>ground and first"
        )[1],
        12.0
    );

    let tall = "--set floor.L{n}.repeat.last=19 --set population.staff.count=1";
    let page = run(BLOCK, tall).1;
    let (body, appendix) = page.split_once(">Appendix</h2>").unwrap();
    assert_eq!(body.matches("<figure class=\"small\">").count(), 8);
    assert!(!body.contains("</td><td>west L"));
    assert_eq!(appendix.matches("<td>west L").count(), 20);
    assert_eq!(page.matches("<figure class=\"small\">").count(), 20);
    assert_has(first_sheet(&page), &["All floors&#39; clearing times"]);
}

#[test]
fn the_title_block_and_the_sources_are_the_users_text() {
    let scenario = format!(
        "{ROOM}reference = 'Survey <b>'\nspeed = 'imo'\n\
         [report]\nproject = \"\\\"}} </style>{TITLE}\"\nclient = 'Müller & Söhne'\nrevision = 2\n\
         date = 2026-03-01\nnotes = ['One <i>', 'Two']\n"
    );
    let (sandbox, page) = run(&scenario, "--set report.author=1.10");
    assert_has(
        first_sheet(&page),
        &[
            "&lt;script&gt;",
            "Müller &amp; Söhne",
            ">2<",
            ">2026-03-01<",
            ">1.10<",
        ],
    );
    assert_has(
        &page,
        &[
            ">One &lt;i&gt;<",
            ">Two<",
            "[1] Survey &lt;b&gt;",
            "[2] The preset “imo”: the passengers of IMO",
        ],
    );
    assert!(!page.contains("<script") && page.matches("</style>").count() == 1);

    sandbox.write(
        "s.toml",
        scenario.replace("revision = 2", "revision = 1.10"),
    );
    (sandbox.line("check s.toml")).fails(2, &["s.toml", "revision", "put it in quotes"]);
}

#[test]
fn warnings_that_would_overfill_the_first_sheet_follow_it() {
    let doubtful = |index| {
        format!(
            "[[population]]\nname = 'p{index}'\ncount = 1\n\
             pre_movement = {{ distribution = 'normal', mean = 1, sd = 1 }}\n"
        )
    };
    let page = run(
        &(ROOM.to_owned() + &String::from_iter((0..20).map(doubtful))),
        "",
    )
    .1;
    assert_has(first_sheet(&page), &["more warnings are in section 1."]);
    assert!(!first_sheet(&page).contains("“p19” has no"));
    assert_eq!(page.matches("” has no “min”").count(), 20);
}
