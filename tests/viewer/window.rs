//! The real window, driven by keys and clicks and judged by its pixels.

use crate::{
    TWO_FLOORS,
    common::Sandbox,
    desktop::{Desktop, SIZE},
    image::{Image, middle},
};
use outflow_draw::{canvas::Colour, theme};

const CROWD: Colour = theme::CATEGORIES[0];
const WARDEN: Colour = theme::CATEGORIES[1];

fn shows(screen: &Image, colour: Colour) -> bool {
    screen.find_in_plan(colour).len() > 20
}

/// A run's egress time as the viewer words it, and how many left by the west exit.
fn run(sandbox: &Sandbox, scenario: &str, out: &str) -> (String, usize) {
    let args = ["run", scenario, "--no-report", "--out", out];
    sandbox.outflow(&args).expect(0);
    let people = sandbox.table(&format!("{out}/people.csv"));
    let by_west = people.iter().filter(|row| row["exit"] == "west").count();
    (egress_time(sandbox, out, 0), by_west)
}

fn egress_time(sandbox: &Sandbox, out: &str, row: usize) -> String {
    sandbox.table(&format!("{out}/runs.csv"))[row]["egress_time"].clone()
}

#[track_caller]
fn assert_ends_in(desktop: &Desktop, time: &str) {
    let watched = desktop.says("All out in ").replace(" s", "");
    let [watched, time] = [&watched, time].map(|it| it.parse::<f64>().unwrap());
    assert!((watched - time).abs() < 0.056, "{watched} against {time}");
}

#[test]
fn without_a_display_view_points_to_render() {
    let sandbox = Sandbox::new();
    let mut view = sandbox.command();
    view.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let output = view.arg("view").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        said.contains("no display") && said.contains("outflow render"),
        "{said}"
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_plays_pauses_changes_floor_selects_and_closes_an_exit() {
    let sandbox = Sandbox::new();
    sandbox.write("two.toml", TWO_FLOORS);
    let desktop = Desktop::view(&sandbox, &["two.toml", "--colour", "population"]);
    let first = desktop.screen();
    assert!(shows(&first, CROWD) && shows(&first, WARDEN));
    desktop.until("it plays", |screen| *screen != first);

    desktop.xdotool("key space");
    assert_ne!(desktop.says("Paused at "), "0.0 s");
    desktop.settled();

    desktop.xdotool("key Down");
    assert_eq!(desktop.says("Showing "), "first");
    desktop.until("only upstairs shows", |it| !shows(it, CROWD));
    desktop.click(middle(&desktop.settled().find_in_plan(WARDEN)));
    assert_eq!(desktop.says("Selected person "), "31");
    desktop.until("the strategy that fired is marked", |screen| {
        screen.find(theme::ACCENT).len() > screen.find_in_plan(theme::ACCENT).len() + 1000
    });

    desktop.xdotool("key Escape Down");
    desktop.until("downstairs shows", |it| {
        shows(it, CROWD) && !shows(it, WARDEN)
    });
    let screen = desktop.settled();
    assert!(!shows(&screen, theme::CLOSED));
    let west = (screen.find_in_plan(theme::OPEN).into_iter()).filter(|at| at[0] < SIZE[0] / 3);
    desktop.click(west.max().unwrap());
    desktop.says("Closed west at ");
    desktop.until("the exit shows as closed", |it| shows(it, theme::CLOSED));

    desktop.xdotool("key s");
    let (time, by_west) = run(&sandbox, &desktop.says("Saved "), "closed");
    assert_eq!(by_west, 0);
    desktop.xdotool("key End");
    assert_ends_in(&desktop, &time);

    desktop.xdotool("key u End");
    let (time, by_west) = run(&sandbox, "two.toml", "open");
    assert!(by_west >= 30);
    assert_ends_in(&desktop, &time);
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_saved_file_reloads_and_an_error_keeps_the_last_plan() {
    let sandbox = Sandbox::new();
    let (map, people) = TWO_FLOORS.split_at(TWO_FLOORS.find("[[population]]").unwrap());
    sandbox.write("map.toml", map);
    sandbox.write(
        "two.toml",
        format!("format = 1\nmap = \"map.toml\"\n{people}"),
    );
    let desktop = Desktop::view(
        &sandbox,
        &["two.toml", "--paused", "--colour", "population"],
    );
    let banner = theme::CLOSED.tint(0.06);

    sandbox.write("map.toml", map.replace("elevation", "elevaton"));
    assert!(desktop.says("error").contains("elevaton"));
    let screen = desktop.until("the error shows", |it| shows(it, banner));
    assert!(shows(&screen, CROWD));

    sandbox.write(
        "map.toml",
        map.replace("\"west\"", "\"west\"\nopen = false"),
    );
    desktop.until("the new plan shows", |it| {
        !shows(it, banner) && shows(it, theme::CLOSED)
    });

    let before = desktop.settled().find_in_plan(CROWD);
    desktop.xdotool("key r");
    desktop.says("Loaded two, seed 2");
    desktop.until("people stand elsewhere", |it| {
        it.find_in_plan(CROWD) != before
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_result_folder_replays_and_scrubs_back_to_the_same_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("two.toml", TWO_FLOORS);
    let batch = [
        "run",
        "two.toml",
        "--seed",
        "7",
        "--runs",
        "2",
        "--no-report",
        "--out",
        "out",
    ];
    sandbox.outflow(&batch).expect(0);
    let desktop = Desktop::view(
        &sandbox,
        &["out", "--run", "2", "--paused", "--colour", "population"],
    );
    let screen = desktop.settled();
    let start = screen.find_in_plan(CROWD);
    let [x, y] = *screen
        .find(theme::ACCENT)
        .iter()
        .filter(|at| at[1] > SIZE[1] * 2 / 3)
        .max()
        .unwrap();

    desktop.xdotool("key End");
    assert_ends_in(&desktop, &egress_time(&sandbox, "out", 1));
    desktop.until("the building is empty", |it| !shows(it, CROWD));
    desktop.xdotool(&format!(
        "mousemove 500 {y} mousedown 1 mousemove {} {y} mouseup 1",
        x - 20
    ));
    desktop.until("everyone is back", |it| it.find_in_plan(CROWD) == start);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn another_versions_trajectories_play_to_their_stored_end() {
    let (sandbox, _) = crate::replay::old_folder(&["--trajectories", "--fps", "2"]);
    let desktop = Desktop::view(&sandbox, &["old", "--paused", "--colour", "population"]);
    desktop.says("Replayed from the trajectories");
    let start = desktop.settled().find_in_plan(CROWD);
    desktop.xdotool("key End");
    assert_ends_in(&desktop, &egress_time(&sandbox, "old", 0));
    desktop.xdotool("key Home");
    desktop.until("it is at the start", |it| it.find_in_plan(CROWD) == start);
    desktop.quit();
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_3d_view_orbits_hides_the_floors_above_and_gives_way_to_the_plan() {
    let sandbox = Sandbox::new();
    sandbox.write("two.toml", TWO_FLOORS);
    let args = [
        "two.toml",
        "--paused",
        "--colour",
        "population",
        "--view",
        "3d",
    ];
    let desktop = Desktop::view(&sandbox, &args);
    let has = |screen: &Image, colour| !screen.find_in_plan(colour).is_empty();
    let first = desktop.until("both floors show", |it| has(it, CROWD) && has(it, WARDEN));
    let mut crowd = first.find_in_plan(CROWD);
    for input in [
        "mousemove 300 60 mousedown 1 mousemove 380 70 mouseup 1",
        "key bracketright",
    ] {
        desktop.xdotool(input);
        let moved = desktop.until(input, |it| it.find_in_plan(CROWD) != crowd);
        crowd = moved.find_in_plan(CROWD);
    }
    desktop.xdotool("key Up");
    assert_eq!(desktop.says("Showing "), "ground");
    desktop.until("upstairs is hidden", |it| {
        has(it, CROWD) && !has(it, WARDEN)
    });
    desktop.xdotool("key v");
    assert_eq!(desktop.says("View: "), "plan");
    desktop.quit();
}
