//! `--view 3d`, and the counts by floor.

use super::{picture, render, svg, two_floors};
use crate::{
    common::{Sandbox, shared},
    image::middle,
};
use outflow_draw::theme;

/// Two floors of 20 m by 20 m, with one person in the middle of each who does not move for 60 s.
const STACKED: &str = "format = 1
    exit = [{ name = 'e', floor = 'L0', line = [[9, 0], [11, 0]] }]
    stairwell = [{ name = 's', floors = ['*'], line = [[0, 9.5], [0, 10.5]], width = 1.1 }]
    population = [
        { name = 'low', floor = 'L0', positions = [[10, 10]], pre_movement = 60 },
        { name = 'high', floor = 'L1', positions = [[10, 10]], pre_movement = 60 },
    ]
    [[floor]]
    name = 'L{n}'
    repeat = { first = 0, last = 1, height = 3 }
    walkable = [[0, 0], [20, 0], [20, 20], [0, 20]]\n";

/// The pixels of the first and the second population.
fn both(sandbox: &Sandbox, words: &str) -> [Vec<[usize; 2]>; 2] {
    let image = picture(
        sandbox,
        &format!("s.toml --view 3d --colour population {words}"),
    );
    [0, 1].map(|index| image.find_in_plan(theme::CATEGORIES[index]))
}

/// The texts of an SVG, in order.
pub(super) fn texts(svg: &str) -> Vec<&str> {
    let ends = svg.lines().filter_map(|line| line.strip_suffix("</text>"));
    ends.filter_map(|line| line.rsplit('>').next()).collect()
}

#[test]
fn a_floor_hides_who_is_under_it_until_it_is_pulled_away_or_hidden() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", STACKED);
    for azimuth in [0, 100, 225, -60] {
        let [low, high] = both(
            &sandbox,
            &format!("--azimuth {azimuth} --tilt 30 --spread 1"),
        );
        assert!(low.is_empty() && high.len() > 30, "{azimuth}");
    }
    let [low, high] = both(&sandbox, "--time 0").map(|pixels| middle(&pixels));
    assert!(low[0].abs_diff(high[0]) <= 1 && high[1] + 50 < low[1]);
    let [low, high] = both(&sandbox, "--floor L0 --spread 1");
    assert!(low.len() > 30 && high.is_empty());
}

#[test]
fn a_wall_and_a_block_hide_the_legs_of_who_is_behind_them() {
    let sandbox = Sandbox::new();
    for barrier in [
        "walls = [[[1, 4], [7, 4]]]",
        "obstacles = [[[1, 3.95], [7, 3.95], [7, 4.05], [1, 4.05]]]",
    ] {
        let text = format!(
            "format = 1
            floor = [{{ name = 'f', walkable = [[0, 0], [8, 0], [8, 8], [0, 8]], {barrier} }}]
            exit = [{{ name = 'e', line = [[0, 6], [0, 7]] }}]
            population = [
                {{ name = 'south', positions = [[2.8, 3.6]], radius = 0.2 }},
                {{ name = 'north', positions = [[5.2, 4.4]], radius = 0.2 }},
            ]"
        );
        sandbox.write("s.toml", text);
        for (azimuth, near) in [(0, 0), (35, 0), (-35, 0), (180, 1), (150, 1), (215, 1)] {
            let seen = both(&sandbox, &format!("--azimuth {azimuth} --tilt 30")).map(|it| it.len());
            let share = seen[1 - near] as f64 / seen[near] as f64;
            assert!(
                (0.45..0.75).contains(&share),
                "{barrier}, {azimuth}: {seen:?}"
            );
        }
    }
}

#[test]
fn someone_on_a_stair_sinks_from_one_floor_to_the_next() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", STACKED);
    // The other stays where they are.
    let words = "--azimuth 0 --tilt 5 --spread 3 --set population.high.pre_movement=0 --time";
    let at = |time: u8| both(&sandbox, &format!("{words} {time}")).map(|it| middle(&it)[1]);
    let [low, high] = at(0);
    let heights = [11, 14, 17].map(|time| at(time)[1]);
    assert!(heights.is_sorted_by(|a, b| a + 10 < *b), "{heights:?}");
    assert!(
        high < heights[0] && heights[2] < low,
        "{high} {heights:?} {low}"
    );
}

#[test]
fn every_overlay_and_smoke_change_the_picture() {
    let sandbox = two_floors();
    let hazard =
        "[[hazard]]\nfloor = 'main'\nextinction = 0.2\narea = [[6, 8], [9, 8], [9, 13], [6, 13]]";
    sandbox.write("smoke.toml", format!("{}{hazard}", crate::TWO_FLOORS));
    let overlays = ["trails", "paths", "network", "density"];
    let mut seen = Vec::new();
    for words in overlays
        .map(|it| format!("two.toml --overlay {it}"))
        .into_iter()
        .chain(["two.toml".into()])
    {
        let text = svg(&sandbox, &format!("{words} --view 3d --time 23"));
        let building = text.split("Two floors").next().unwrap().to_owned();
        assert!(
            !seen.contains(&building) && !building.contains("NaN"),
            "{words}"
        );
        seen.push(building);
    }
    let steps = |name| {
        let image = picture(&sandbox, &format!("{name}.toml --view 3d --time 2"));
        image.find_in_plan(theme::STEP).len()
    };
    assert!(steps("two") > 100 && steps("smoke") == 0);
}

#[test]
fn a_map_with_nobody_in_it_is_stacked_too() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "map.toml",
        crate::TWO_FLOORS.split("[[population]]").next().unwrap(),
    );
    let text = svg(&sandbox, "map.toml --view 3d --spread 2");
    for name in [
        "ground",
        "first",
        "west",
        "east",
        "Storeys 2.0 times as far apart",
    ] {
        assert!(texts(&text).contains(&name), "{name}");
    }
}

#[test]
fn the_counts_by_floor_add_up_in_both_views_and_in_little_room() {
    let sandbox = Sandbox::new();
    let tall = STACKED.replace("last = 1,", "last = 59,");
    let tall = tall.replace(
        "'L1', positions = [[10, 10]], pre_movement = 60",
        "'L*', count = 3, pre_movement = 0",
    );
    sandbox.write("s.toml", tall);
    for (view, size, rows) in [("plan", "1600x900", 61), ("3d", "960x540", 0)] {
        let words = ["render", "s.toml", "--time", "12", "--out", "a.svg"];
        sandbox
            .outflow(&[&words[..], &["--view", view, "--size", size]].concat())
            .expect(0);
        let text = sandbox.read("a.svg");
        let texts = texts(&text);
        let inside = texts
            .iter()
            .find_map(|it| it.split_once(" inside, "))
            .unwrap()
            .0;
        let list = texts.iter().skip_while(|&&it| it != "By floor").skip(1);
        let list = Vec::from_iter(list.take_while(|&&it| it != "People out"));
        // A count is written before its name.
        let counts = Vec::from_iter(list.iter().step_by(2).map(|it| it.parse::<u32>().unwrap()));
        assert_eq!(counts.iter().sum::<u32>().to_string(), inside, "{list:?}");
        assert!(list[1].ends_with("L59") && *list[list.len() - 1] == "on stairs");
        assert!(
            counts[counts.len() - 1] > 20 && counts.len() >= rows,
            "{list:?}"
        );
    }
}

#[test]
fn a_camera_that_cannot_be_had_is_refused() {
    let sandbox = two_floors();
    for (words, cause) in [
        ("--tilt 30", "--tilt needs --view 3d"),
        ("--view 3d --tilt -10", "from 5 to 80"),
        ("--view 3d --spread 0", "from 1 to 30"),
        ("--view 3d --azimuth nan", "from -360 to 360"),
        ("--view side", "plan, 3d"),
    ] {
        let output = render(&sandbox, &format!("two.toml --out a.png {words}")).expect(2);
        assert!(output.stderr.contains(cause), "{}", output.stderr);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_trajectories_of_an_earlier_release_are_replayed_in_3d() {
    let (sandbox, folder) = (Sandbox::new(), shared("releases/ffc0c07/results/traced"));
    let words = [
        "render", &folder, "--view", "3d", "--time", "15", "--out", "a.svg",
    ];
    sandbox.outflow(&words).expect(0);
    let text = sandbox.read("a.svg");
    // Its three files have 8, 3 and 3 rows for that frame.
    assert!(
        texts(&text)
            .join(" ")
            .contains("By floor 8 first 3 ground 3 on stairs")
    );
}
