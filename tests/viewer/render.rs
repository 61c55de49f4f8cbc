//! Pictures and films, with no display.

mod marks;
mod mp4;
mod three_d;

use crate::{
    TWO_FLOORS,
    common::{Output, Sandbox},
    image::{Image, middle},
};
use outflow_draw::theme;
use std::fs;

fn render(sandbox: &Sandbox, words: &str) -> Output {
    let args = ["render", "--size", "800x500"]
        .into_iter()
        .chain(words.split(' '));
    sandbox.outflow(&args.collect::<Vec<_>>())
}

fn picture(sandbox: &Sandbox, words: &str) -> Image {
    render(sandbox, &format!("{words} --out it.png")).expect(0);
    Image::png(&sandbox.path("it.png"))
}

fn svg(sandbox: &Sandbox, words: &str) -> String {
    render(sandbox, &format!("{words} --out it.svg")).expect(0);
    sandbox.read("it.svg")
}

fn two_floors() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("two.toml", TWO_FLOORS);
    sandbox
}

#[test]
fn people_are_drawn_where_they_are_at_the_time() {
    let sandbox = two_floors();
    let crowd = |time: &str| {
        let words = format!("two.toml --floor ground --colour population --time {time}");
        picture(&sandbox, &words).find_in_plan(theme::CATEGORIES[0])
    };
    assert_eq!(crowd("0"), crowd("19"));
    assert!(middle(&crowd("22"))[0] + 20 < middle(&crowd("0"))[0]);
    assert!(crowd("500").is_empty());
}

#[test]
fn a_plan_in_a_survey_grid_looks_as_it_does_at_the_origin() {
    let sandbox = Sandbox::new();
    let room = |x: f64, y: f64| {
        let [east, north, door] = [x + 8.0, y + 5.0, y + 1.5];
        let text = format!(
            "format = 1\n[[floor]]\nname = 'f'\n\
             walkable = [[{x}, {y}], [{east}, {y}], [{east}, {north}], [{x}, {north}]]\n\
             [[exit]]\nname = 'e'\nline = [[{x}, {y}], [{x}, {door}]]\n"
        );
        picture(sandbox.write("map.toml", text), "map.toml")
    };
    assert!(!room(0.0, 0.0).find(theme::OPEN).is_empty());
    assert!(room(0.0, 0.0) == room(512_345.25, 5_678_901.5));
}

#[test]
fn the_picture_of_a_replay_has_the_figures_of_its_run() {
    let sandbox = two_floors();
    let batch = [
        "run",
        "two.toml",
        "--seed",
        "5",
        "--runs",
        "2",
        "--no-report",
        "--out",
        "out",
    ];
    sandbox.outflow(&batch).expect(0);
    let time: f64 = sandbox.table("out/runs.csv")[1]["egress_time"]
        .parse()
        .unwrap();
    let text = svg(&sandbox, "out --run 2 --time 1000");
    let shown = text.split("All out in ").nth(1).unwrap().split(' ').next();
    assert!((shown.unwrap().parse::<f64>().unwrap() - time).abs() < 0.056);
    assert!(text.contains("seed 5, run 2"));
    assert!(
        render(&sandbox, "out --run 3 --out a.png")
            .expect(2)
            .stderr
            .contains("no run 3")
    );
}

#[test]
fn those_who_are_cut_off_stand_out() {
    let sandbox = two_floors();
    assert!(
        picture(&sandbox, "two.toml --time 25")
            .find(theme::ALERT)
            .is_empty()
    );
    let event = "[[event]]\ntime = 1\nclose = 'main'\n";
    sandbox.write("two.toml", format!("{TWO_FLOORS}{event}"));
    let image = picture(&sandbox, "two.toml --time 25");
    assert!(!image.find_in_plan(theme::ALERT).is_empty());
    assert!(svg(&sandbox, "two.toml --time 900").contains("Ended with 1 inside"));
}

#[test]
fn every_colouring_and_overlay_changes_the_plan() {
    let sandbox = two_floors();
    let colours = ["speed", "density", "population", "group"].map(|it| format!("--colour {it}"));
    let overlays = ["trails", "paths", "network", "density"].map(|it| format!("--overlay {it}"));
    let mut seen = Vec::new();
    for option in colours.iter().chain(&overlays) {
        let text = svg(&sandbox, &format!("two.toml --time 23 {option}"));
        let plan = text.split("Two floors").next().unwrap().to_owned();
        assert!(!seen.contains(&plan), "{option}");
        seen.push(plan);
    }
}

#[test]
fn names_stay_text_in_svg() {
    let sandbox = Sandbox::new();
    sandbox.write("two.toml", TWO_FLOORS.replace("west", "<b>Süd & 西"));
    let text = svg(&sandbox, "two.toml");
    assert!(text.contains("&lt;b&gt;Süd &amp; 西") && !text.contains("<b>"));
}

#[test]
fn a_film_ends_on_the_picture_of_its_last_moment() {
    let sandbox = two_floors();
    render(&sandbox, "two.toml --time 24 --speed 30 --out a/run.gif").expect(0);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let film = options.read_info(fs::File::open(sandbox.path("a/run.gif")).unwrap());
    let (mut screen, mut frames) = (vec![0; 800 * 500 * 4], 0);
    for frame in film.unwrap() {
        let frame = frame.unwrap();
        let pixels = screen.chunks_mut(4).zip(frame.buffer.chunks(4));
        (pixels.filter(|(_, new)| new[3] > 0)).for_each(|(old, new)| old.copy_from_slice(new));
        frames += 1;
    }
    assert_eq!(frames, 9);
    let (last, still) = (
        Image::rgba(800, &screen),
        picture(&sandbox, "two.toml --time 24"),
    );
    let pairs = last
        .pixels
        .as_flattened()
        .iter()
        .zip(still.pixels.as_flattened());
    assert!(pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap() < 32);
    // The curve grows by a strip a frame, and is still of one colour.
    let [a, b] = [last, still].map(|it| it.find(theme::ACCENT.tint(0.12)).len());
    assert!(b > 0 && a * 10 >= b * 9, "{a} {b}");
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let sandbox = two_floors();
    for (words, cause) in [
        ("two.toml --out a.jpg", ".png, .svg, .gif or .mp4"),
        ("two.toml --out a.png --time -1", "from 0 to 86400"),
        ("two.toml --out a.png --time nan", "from 0 to 86400"),
        ("two.toml --out a.png --floor frist", "first"),
        ("two.toml --out a.gif --speed 0.01", "limit of 10000"),
        (". --out a.png", "not the result folder"),
    ] {
        let output = render(&sandbox, words).expect(2);
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn smoke_shows_from_its_start() {
    let sandbox = Sandbox::new();
    let hazard = "[[hazard]]\nname = 'fire'\nfloor = 'ground'\nstart = 2\nextinction = 2\n\
                  area = [[14, 0], [18, 0], [18, 3], [14, 3]]\n";
    sandbox.write("two.toml", format!("{TWO_FLOORS}{hazard}"));
    let bare =
        |time| picture(&sandbox, &format!("two.toml --time {time}")).find_in_plan(theme::WHITE);
    assert!(bare(4).len() + 3000 < bare(1).len());
}

#[test]
fn smoke_shows_on_a_flight_and_so_does_whoever_falls_in_it() {
    let sandbox = Sandbox::new();
    let hazard = "[[hazard]]\nfloor = 'main'\nstart = 2\nextinction = 0.2\nradiation = 100\n\
                  area = [[6, 8], [9, 8], [9, 13], [6, 13]]\n";
    sandbox.write("two.toml", format!("{TWO_FLOORS}{hazard}"));
    let [before, after] = [1, 60].map(|time| picture(&sandbox, &format!("two.toml --time {time}")));
    let pixels = |colour| [&before, &after].map(|it| it.find_in_plan(colour).len());
    let (bare, rings) = (pixels(theme::FLIGHT), pixels(theme::CLOSED));
    assert!(bare[0] > 300 && bare[1] < bare[0] / 10, "{bare:?}");
    assert!(rings[0] == 0 && rings[1] > 10, "{rings:?}");
}

#[test]
fn a_robot_keeps_its_colour_and_arrives() {
    let sandbox = Sandbox::new();
    let world = "world: {height: 10, width: 10}\nrobot:\n  kinematics: {name: diff}\n  \
                 shape: {name: circle, radius: 0.4}\n  state: [1, 1, 0]\n  goal: [8, 8, 0]\n  \
                 behavior: {name: dash}\n  color: '#123456'\n  plot: {show_trajectory: true}\n";
    sandbox.write("world.yaml", world);
    let text = svg(&sandbox, "world.yaml --time 100");
    assert!(
        text.contains("stroke=\"#123456\"") && text.contains("Finished in"),
        "{text}"
    );
}

#[test]
fn the_network_overlay_and_check_name_rooms_and_measure_doorways() {
    let sandbox = Sandbox::new();
    let map = "format = 1
        floor = [{ name = 'f', walkable = [[0, 0], [12, 0], [12, 6], [0, 6]], walls = [[[6, 0], [6, 2]], [[6, 3.1], [6, 6]]] }]
        exit = [{ name = 'e', line = [[0, 2], [0, 3]] }]
        room = [{ name = 'studio', at = [9, 3] }]\n";
    for people in [
        "",
        "population = [{ name = 'p', count = 3, rooms = ['studio'] }]",
    ] {
        sandbox.write("map.toml", format!("{map}{people}"));
        let (plain, text) = (
            svg(&sandbox, "map.toml"),
            svg(&sandbox, "map.toml --overlay network"),
        );
        for label in [">studio<", ">room 1<", ">1.10 m<"] {
            assert!(text.contains(label) && !plain.contains(label), "{label}");
        }
    }
    let said = sandbox.outflow(&["check", "map.toml"]).expect(0).stdout;
    assert!(
        said.contains("studio") && said.contains("1.10 m wide  on f at (6.0, 2."),
        "{said}"
    );
}

#[test]
fn those_in_a_refuge_are_named_beside_the_time() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.toml",
        include_str!("../results/cases/late-to-refuge.toml"),
    );
    let text = svg(&sandbox, "s.toml --time 1000");
    assert!(
        text.contains("Finished in") && text.contains(">1 in a refuge<"),
        "{text}"
    );
}

const CORE: &str = r#"
name = "Block"

[[floor]]
name = "L{n}"
repeat = { first = 0, last = 2, height = 3.6 }
walkable = [[0, 0], [12, 0], [12, 8], [0, 8]]

[[stairwell]]
name = "core"
floors = ["*"]
line = [[0, 3.5], [0, 4.5]]
width = 1.1

[[stair]]
name = "moving"
kind = "escalator"
one_way = "down"
speed = 0.5
bottom = { floor = "L0", line = [[12, 1], [12, 2]] }
top = { floor = "L1", line = [[12, 6], [12, 7]] }
length = 7.2

[[exit]]
name = "main"
floor = "L0"
line = [[5, 0], [7, 0]]

[[event]]
time = 5
stop = "moving"

[[event]]
time = 5
close = "core"

[[population]]
floor = "L1"
count = 1
pre_movement = 30
"#;

#[test]
fn a_stairwell_has_one_label_and_an_escalator_says_when_it_has_stopped() {
    let sandbox = Sandbox::new();
    sandbox.write("core.toml", CORE);
    for (words, labels) in [
        ("--time 1", ["core<", "moving<"]),
        ("--time 9", ["core, closed<", "moving, stopped<"]),
        (
            "--time 1 --set stairwell.core.open=false",
            ["core, closed<", "moving<"],
        ),
    ] {
        let text = svg(&sandbox, &format!("core.toml {words}"));
        assert_eq!(text.matches(">core").count(), 1, "{words}");
        assert!(labels.iter().all(|it| text.contains(it)), "{words}");
    }
}

#[test]
fn a_click_on_a_flight_closes_its_stairwell_as_an_event_does() {
    let catalogue = outflow_behaviours::catalogue();
    let draft = outflow_scenario::Draft::from_text(CORE, "core.toml".as_ref(), &[], &catalogue);
    let model = draft.unwrap().build(&catalogue).unwrap().model;
    let drawing = outflow_draw::plan::Drawing::new(model.building());
    let flight = drawing.gates.len() - 1;
    let closed = Vec::from_iter(model.setup().events.iter().map(|it| it.gate));
    assert_eq!(drawing.switched_with(flight, false), closed);
    assert_eq!(drawing.gates[flight].name, "core");
    let open = Vec::from_iter((0..=flight).map(|gate| !closed.contains(&gate)));
    assert!(!drawing.is_open(flight, &open));
}
