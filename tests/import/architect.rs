//! Drawings that have walls and no walkable outline.

use crate::{assert_near, draw::*, import, refused};

/// A room of 10 × 6 m whose outline stops `gap` millimetres short.
fn messy(layer: &str, gap: f64) -> String {
    let outline = [
        [0.0, 0.0],
        [10_000.0, 0.0],
        [10_000.0, 6000.0],
        [0.0, 6000.0],
        [0.0, gap],
    ];
    let entities = [
        polyline(layer, false, &outline),
        hatched_box("Hatching", [0.0, 5800.0, 10_000.0, 6000.0]),
        lines(
            "Notes",
            &[[-500.0, 3000.0], [5000.0, 3000.0], [5000.0, 7000.0]],
        ),
    ];
    dxf(MILLIMETRES, "", &entities)
}

#[test]
fn a_messy_room_comes_out_whole() {
    for layer in ["Walls", "outline", "jps-walkablearea", "0"] {
        let room = import(
            "room.dxf",
            messy(layer, 2.0),
            &["--exit", "10,2,10,3", "--people", "10"],
        );
        room.says(&[
            "millimetres",
            &format!("closed a gap of 2 mm on layer \"{layer}\" at (0, 0.001)"),
        ]);
        assert!(
            room.map()
                .contains("walkable = [[0, 0], [10, 0], [10, 6], [0, 6]]\n\n"),
            "{}",
            room.map()
        );
        room.never_says("warning").empties(10);
    }
}

#[test]
fn a_large_gap_is_reported_with_its_layer_and_place() {
    for layer in ["Walls", "jps-walkablearea"] {
        let room = import("room.dxf", messy(layer, 500.0), &["--exit", "10,2,10,3"]);
        room.says(&[
            &format!("warning: [1] layer \"{layer}\" has a gap of 0.5 m"),
            "(0, 0.5)",
            "(0, 0)",
        ]);
        assert_near(room.area(), 60.0, 0.001);
    }
}

#[test]
fn doors_are_openings_and_windows_are_not() {
    let office = import("office.dxf", office(), &["--people", "20"]);
    office
        .says(&[
            "opened the wall that is drawn through 1 door",
            "exit-1 is the door of 0.9 m",
        ])
        .never_says("sealed");
    assert_eq!(office.widths("exits"), [90]);
    assert_near(office.area(), OFFICE_AREA, 0.02);
    office.empties(20);
}

#[test]
fn options_overrule_the_names() {
    let furnished = import("office.dxf", office(), &["--obstacles", "MÖ*"]);
    assert_near(furnished.area(), OFFICE_AREA - 2.0, 0.02);
    let unglazed = import("office.dxf", office(), &["--ignore", "fenster 1500"]);
    assert_eq!(unglazed.says(&["closed 1 gap"]).widths("exits"), [90]);
    refused(
        "office.dxf",
        office(),
        &["--walls", "Mauer"],
        &["no layer or block \"Mauer\"", "A-WALL"],
    );
}

#[test]
fn layers_that_say_nothing_are_listed() {
    let plan = dxf(
        METRES,
        "",
        &[
            rectangle("L1", [0.0, 0.0, 8.0, 5.0]),
            line("L2", [1.0, 1.0, 2.0, 2.0]),
        ],
    );
    refused(
        "plan.dxf",
        &plan,
        &[],
        &["L1", "1 LWPOLYLINE", "L2", "1 LINE", "--walls"],
    );
    assert_near(
        import("plan.dxf", plan, &["--walls", "l1", "--exit", "0,1,0,2"]).area(),
        40.0,
        0.001,
    );
}

#[test]
fn a_given_exit_closes_the_other_openings() {
    let office = import("office.dxf", office(), &WEST_EXIT);
    office.says(&[
        "the door of 0.9 m",
        "is closed, since other exits are given",
    ]);
    assert_eq!(office.widths("exits"), [100]);
}

#[test]
fn a_courtyard_and_a_light_well_are_outdoors() {
    let path = [
        [0.0, 1.2],
        [0.0, 20.0],
        [5.0, 20.0],
        [5.0, 14.0],
        [7.0, 14.0],
        [7.0, 20.0],
        [12.0, 20.0],
        [12.0, 8.0],
        [30.0, 8.0],
        [30.0, 0.0],
        [0.0, 0.0],
    ];
    let plan = import("plan.dxf", dxf(METRES, "", &[lines("wall", &path)]), &[]);
    assert_near(plan.area(), 12.0 * 20.0 - 12.0 + 18.0 * 8.0, 0.01);
    assert_eq!(plan.widths("exits"), [120]);
}

#[test]
fn an_open_front_is_reported_and_does_not_empty_the_plan() {
    let path = [
        [7.0, 0.0],
        [0.0, 0.0],
        [0.0, 15.0],
        [20.0, 15.0],
        [20.0, 0.0],
        [13.0, 0.0],
    ];
    let hall = import("hall.dxf", dxf(METRES, "", &[lines("wall", &path)]), &[]);
    assert_near(hall.says(&["behind the gap of 6 m"]).area(), 300.0, 0.01);
}

#[test]
fn walls_may_be_hatches_or_wide_polylines() {
    let boxes = [
        [-0.2, -0.2, 0.0, 5.2],
        [8.0, -0.2, 8.2, 5.2],
        [0.0, 5.0, 8.0, 5.2],
        [1.0, -0.2, 8.0, 0.0],
    ];
    let hatched = boxes.map(|extent| hatched_box("Wände", extent));
    let centre = [
        [-0.1, -0.2],
        [-0.1, 5.1],
        [8.1, 5.1],
        [8.1, -0.1],
        [1.0, -0.1],
    ];
    let wide = [entity("LWPOLYLINE", "Wände", &[(43, 0.2)]) + &points(&centre)];
    for walls in [&hatched[..], &wide] {
        let room = import("room.dxf", dxf(METRES, "", walls), &[]);
        assert_near(room.area(), 40.2, 0.01);
        assert_eq!(room.widths("exits"), [100]);
    }
}

#[test]
fn a_leaf_that_rests_against_a_wall_makes_no_hole_in_it() {
    let walls = lines(
        "wall",
        &[
            [900.0, 0.0],
            [6000.0, 0.0],
            [6000.0, 4000.0],
            [0.0, 4000.0],
            [0.0, 0.0],
        ],
    );
    let plan = dxf(
        MILLIMETRES,
        &door_block("door"),
        &[walls, insert("0", "door", [0.0, 0.0], &[])],
    );
    let room = import("room.dxf", plan, &[]);
    room.never_says("opened").says(&["from (0, 0) to (0.9, 0)"]);
    assert_eq!(room.widths("exits"), [90]);
}
