//! The editor's real window, driven by mouse and keys as a new user would. It keeps the order of its
//! input, so these wait only for what other threads do.

use crate::{
    TWO_FLOORS,
    common::{Sandbox, shared},
    desktop::Desktop,
    image::{Image, middle},
};
use outflow_draw::{canvas::Colour, theme};
use std::{fs, ops::Range};
use toml::{Table, Value};

type Pixel = [usize; 2];

/// Buttons, where a window of 1280 by 720 has them.
const IMPORT: Pixel = [138, 16];
const SAVE: Pixel = [265, 16];
const PLAY: Pixel = [1148, 16];
const RUN_A_BATCH: Pixel = [1226, 16];
const WALL: Pixel = [161, 48];
const DOOR: Pixel = [293, 48];
const EXIT: Pixel = [349, 48];
const STAIRWELL: Pixel = [470, 48];
const PEOPLE: Pixel = [707, 48];
const STOREY_ABOVE: Pixel = [42, 99];
const FIRST_PROBLEM: Pixel = [300, 630];
/// The field of a population's `count`, and that of an exit's `name`.
const COUNT: Pixel = [1140, 264];
const NAME: Pixel = [1140, 144];
/// The pixels of the plan, and of the button that opens the report.
const PLAN: [Range<usize>; 2] = [192..979, 102..590];
const REPORT: [Range<usize>; 2] = [810..930, 110..140];

/// The pixel of a point in metres, in the view that an empty plan starts with.
fn at(x: f64, y: f64) -> Pixel {
    [285.5 + 30.0 * x, 526.0 - 30.0 * y].map(|it| it as usize)
}

/// The pixels of a colour in an area, once there are more than `least`.
#[track_caller]
fn find(
    desktop: &Desktop,
    colour: Colour,
    [xs, ys]: [Range<usize>; 2],
    least: usize,
) -> Vec<Pixel> {
    let within = |screen: &Image| {
        let found = screen.find(colour).into_iter();
        Vec::from_iter(found.filter(|[x, y]| xs.contains(x) && ys.contains(y)))
    };
    within(&desktop.until(&format!("{colour} shows"), |it| within(it).len() > least))
}

/// Runs a batch of two, and gives its folder.
fn run(desktop: &Desktop) -> String {
    desktop.click(RUN_A_BATCH);
    desktop.enter("2");
    let said = desktop.says("Results are in ");
    said.split(';').next().unwrap().to_owned()
}

fn entries(sandbox: &Sandbox, file: &str, kind: &str) -> Vec<Value> {
    let scenario: Table = sandbox.read(file).parse().unwrap();
    scenario[kind].as_array().unwrap().clone()
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn from_nothing_two_storeys_are_drawn_saved_run_and_reported() {
    let sandbox = Sandbox::new();
    let desktop = Desktop::edit(&sandbox, &[]);
    let draw_a_floor = find(&desktop, theme::ACCENT, PLAN, 500);
    desktop.click(middle(&draw_a_floor));
    desktop.drag(at(0.0, 0.0), at(14.0, 10.0));
    desktop.click(WALL);
    desktop.drag(at(5.0, 0.0), at(5.0, 10.0));
    desktop.click(DOOR);
    desktop.click(at(5.0, 5.0));
    desktop.click(EXIT);
    desktop.click(at(0.0, 5.0));
    desktop.click(NAME);
    desktop.enter("front door");
    desktop.click(STOREY_ABOVE);
    desktop.click(STAIRWELL);
    desktop.click(at(14.0, 5.0));
    desktop.click(PEOPLE);
    desktop.drag(at(8.0, 2.0), at(13.0, 8.0));
    desktop.click(COUNT);
    desktop.enter("12");

    desktop.click(PLAY);
    desktop.says("Playing");
    desktop.xdotool("key End");
    let watched = desktop.says("All out in ").replace(" s", "");
    desktop.xdotool("key Escape");

    desktop.click(SAVE);
    desktop.enter("school");
    assert_eq!(desktop.says("Saved "), "school.toml");
    let kinds = ["floor", "stairwell", "door", "exit", "population"];
    let counts = kinds.map(|kind| entries(&sandbox, "school.toml", kind).len());
    assert_eq!(counts, [2, 1, 1, 1, 1]);

    let folder = run(&desktop);
    assert_eq!(folder, "results/school-1");
    let people = sandbox.table(&format!("{folder}/people.csv"));
    assert_eq!(people.len(), 2 * 12);
    assert!(people.iter().all(|it| it["exit"] == "front door"));
    let crossings = sandbox.table(&format!("{folder}/crossings.csv"));
    for gate in ["stairwell 1 floor 1", "stairwell 1 ground", "door 1"] {
        let through = crossings
            .iter()
            .filter(|it| it.values().any(|it| it == gate));
        assert!(through.count() >= 2 * 12, "{gate}");
    }
    let first = &sandbox.table(&format!("{folder}/runs.csv"))[0]["egress_time"];
    let [watched, first] = [&watched, first].map(|it| it.parse::<f64>().unwrap());
    assert!((watched - first).abs() < 0.056, "{watched} against {first}");

    desktop.click(middle(&find(&desktop, theme::ACCENT, REPORT, 1500)));
    desktop.until("the browser starts", |_| sandbox.path("opened").exists());
    assert!((sandbox.read("opened").trim()).ends_with("/results/school-1/report.html"));
    assert!(
        sandbox
            .read(&format!("{folder}/report.html"))
            .contains("front door")
    );
    desktop.xdotool("key ctrl+q");
    desktop.closes();

    let command = [
        "run",
        "school.toml",
        "--runs",
        "2",
        "--no-report",
        "--out",
        "again",
    ];
    sandbox.outflow(&command).expect(0);
    assert_eq!(sandbox.table("again/people.csv"), people);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ../shared"]
fn of_a_shared_plan_one_exit_is_rejected_and_another_opening_accepted() {
    let sandbox = Sandbox::new();
    let plan = fs::read(shared("cases/import/unmarked-windows.dxf")).unwrap();
    sandbox.write("unmarked-windows.dxf", plan);
    let desktop = Desktop::edit(&sandbox, &[]);
    desktop.click(IMPORT);
    desktop.enter("unmarked-windows.dxf");
    assert!(desktop.says("Imported ").contains("2 exits"));

    let (east, north_east) = ([800..979, 250..440], [780..850, 102..300]);
    let cross = middle(&find(&desktop, theme::CLOSED, east, 4));
    let plus = middle(&find(&desktop, theme::OPEN, north_east, 4));
    desktop.click(cross);
    desktop.click(plus);
    desktop.click(PEOPLE);
    desktop.enter("40");
    desktop.drag([330, 300], [850, 400]);

    let folder = run(&desktop);
    let exits = entries(&sandbox, &format!("{folder}/scenario.toml"), "exit");
    let names = Vec::from_iter(exits.iter().map(|it| it["name"].as_str().unwrap()));
    assert!(
        matches!(names[..], ["exit-1", other] if other.starts_with("opening")),
        "{names:?}"
    );
    let people = sandbox.table(&format!("{folder}/people.csv"));
    let by = |exit: &str| people.iter().filter(|it| it["exit"] == exit).count();
    let counts = [by(names[0]), by(names[1])];
    assert!(
        counts.iter().sum::<usize>() == 2 * 40 && !counts.contains(&0),
        "{counts:?}"
    );

    desktop.xdotool("key ctrl+q");
    desktop.says("Asking: Save the changes");
    desktop.xdotool("key Return Return");
    assert_eq!(desktop.says("Saved "), "unmarked-windows.toml");
    desktop.closes();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_problem_leads_to_its_entry_and_a_closing_that_was_played_becomes_an_event() {
    let sandbox = Sandbox::new();
    let faulty = TWO_FLOORS.replace("[[20, 3], [20, 5]]", "[[29, 3], [29, 5]]");
    sandbox.write("two.toml", &faulty);
    let desktop = Desktop::edit(&sandbox, &["two.toml"]);
    desktop.xdotool("key space");
    assert!(desktop.says("It cannot be run yet: ").contains("east"));
    desktop.click(FIRST_PROBLEM);
    desktop.xdotool("key Delete ctrl+s");
    desktop.says("Saved ");
    assert!(!sandbox.read("two.toml").contains("east"));
    desktop.xdotool("key ctrl+z ctrl+s");
    desktop.says("Saved ");
    assert_eq!(sandbox.read("two.toml"), faulty);
    desktop.xdotool("key ctrl+shift+z space");
    desktop.says("Playing");
    // The tools have gone once the sidebar's scale shows.
    find(&desktop, theme::SCALE[2], [1024..1280, 32..300], 50);
    let west = find(&desktop, theme::OPEN, [0..500, 64..650], 50);
    desktop.click(*west.iter().max().unwrap());
    desktop.says("Closed west at ");
    desktop.xdotool("key s ctrl+s");
    desktop.says("Saved ");
    let events = entries(&sandbox, "two.toml", "event");
    assert_eq!(events[0]["close"].as_str(), Some("west"));
}
