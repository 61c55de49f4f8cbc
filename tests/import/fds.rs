//! The obstructions of an FDS case as a plan.

use crate::{Imported, assert_near, common::Sandbox, import, refused};

/// One mesh of 10 × 6 × 4 m with cells of 0.5 m, and obstructions by the indices of their nodes.
fn case(solids: &[&str], open_vents: &[&str]) -> String {
    let mut text = "SURFACE\n OPEN\nGRID\n 20 12 8\n".to_owned();
    for (axis, cells) in [("X", 20), ("Y", 12), ("Z", 8)] {
        text += &format!("TRN{axis}\n 0\n");
        text.extend((0..=cells).map(|node| format!(" {node} {}\n", f64::from(node) / 2.0)));
    }
    let lines = |all: &[&str]| String::from_iter(all.iter().map(|it| format!(" {it} 1 0\n")));
    text + &format!("OBST\n {}\n{1}{1}", solids.len(), lines(solids))
        + &format!("VENT\n {} 0\n{1}{1}", open_vents.len(), lines(open_vents))
}

#[test]
fn the_built_in_case_gives_its_two_floors_and_its_street_door() {
    let sandbox = Sandbox::new();
    sandbox.outflow(&["example", "fire"]).expect(0);
    let plan = Imported::with(sandbox, &["fire/two_storey.smv"]);
    plan.says(&["z = 0, 3.2", "[[stair]]", "such as doors"]);
    // 9.6 × 4 m less a wall with a doorway, and upstairs less the stair well too.
    let areas = plan.figures("floors", "area");
    assert_near(areas[0], 38.4 - 0.4 * 2.8, 0.01);
    assert_near(areas[1], 38.4 - 0.4 * 2.8 - 4.0 * 1.2, 0.01);
    assert_eq!(plan.widths("exits"), [120]);
}

#[test]
fn open_ground_is_no_floor_and_a_window_is_no_exit() {
    // A hut from x = 0 to 6 with a door and a window, a wall without thickness, and a table.
    let hut = [
        "0 12 0 12 6 7",
        "11 12 0 2 0 6",
        "11 12 2 4 4 6",
        "11 12 4 8 0 6",
        "11 12 8 10 0 2",
        "11 12 10 12 0 6",
        "6 6 0 8 0 6",
        "0 4 0 4 0 2",
    ];
    let sky = ["0 20 0 12 8 8", "20 20 0 12 0 8"];
    let plan = import("hut.smv", case(&hut, &sky), &[]);
    assert_near(plan.area(), 5.5 * 6.0 + 0.5 - 4.0, 0.25);
    assert_eq!(plan.widths("exits"), [100]);
}

#[test]
fn the_top_of_a_roof_is_no_floor() {
    // A hut of 2 m in open ground, with 2 m of air over it.
    let hut = [
        "2 14 2 10 4 4",
        "2 14 2 3 0 4",
        "2 14 9 10 0 4",
        "2 3 2 10 0 4",
        "13 14 2 7 0 4",
    ];
    let plan = import("hut.smv", case(&hut, &["0 20 0 12 8 8"]), &[]);
    assert_eq!(plan.figures("floors", "area"), [5.0 * 3.0 + 0.5]);
    assert_eq!(plan.widths("exits"), [100]);
}

#[test]
fn fdss_input_and_a_solid_case_are_refused() {
    refused("a.fds", "&MESH IJK=1,1,1 /", &[], &["give the .smv file"]);
    refused("a.smv", case(&["0 20 0 12 0 8"], &[]), &[], &["no floor"]);
}
