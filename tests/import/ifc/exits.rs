//! Which ways through the outer wall are exits.

use super::{
    build::{self, HALL, Ifc},
    imported,
};
use crate::assert_near;

#[test]
fn windows_balconies_and_doors_in_the_air_are_no_exits() {
    let mut ifc = Ifc::new();
    let [ground, upper] = build::house(&mut ifc);
    ifc.fill(
        "IFCWINDOW",
        "Shop window",
        ground[1],
        [2.0, -0.2, 5.0, 0.0],
        0.0,
    );
    ifc.opening(ground[1], [6.0, -0.3, 7.5, 0.1], [0.0, 2.1]);
    ifc.door("Balcony door", upper[1], [2.0, -0.2, 3.0, 0.0], 3.0);
    ifc.slab([1.0, -2.0, 5.0, -0.2], 3.0);
    let hoist = ifc.door("Hoist door", upper[2], [12.0, 3.0, 12.2, 4.0], 3.0);
    let house = imported(&ifc, &[]);
    house.says(&[
        "balcony",
        &Ifc::global_id(hoist),
        "3 m above the ground",
        "gap of 1.5 m",
    ]);
    assert_eq!(house.names("exit"), ["Front door"]);
    assert_near(
        house.figures("floors", "area")[1],
        96.0 - 4.5 * 1.1 + 0.2,
        0.05,
    );
    assert_eq!(
        imported(&ifc, &["--exits", "hoist*"]).names("exit"),
        ["Hoist door"]
    );
    let shut = imported(&ifc, &["--ignore", "Front door"]);
    assert_eq!(shut.says(&["is it a way out?"]).widths("exits"), [150]);
}

#[test]
fn paving_is_cut_off_and_an_outside_stair_leads_to_an_exit_at_its_foot() {
    let mut ifc = Ifc::new();
    let (_, [_, upper]) = build::two_storeys(&mut ifc);
    ifc.slab([-10.0, -10.0, 30.0, 20.0], -0.1);
    ifc.door("Escape door", upper[1], [8.0, -0.2, 9.0, 0.0], 3.0);
    ifc.slab([7.5, -1.4, 9.5, -0.2], 3.0);
    let steps = ifc.steps([[3.0, -0.1], [7.5, 3.0]], 17, [-1.4, -0.2]);
    ifc.element("IFCSTAIR", "Escape", &[steps], "$,$");
    let house = imported(&ifc, &["--people", "20"]);
    assert_eq!(
        house.never_says("warning").names("exit"),
        ["Front door", "Escape exit"]
    );
    assert_eq!(house.names("door"), ["Escape door"]);
    assert_near(house.area(), 2.0 * 96.0 + 0.12 + 0.2 + 2.4 + 1.2, 0.1);
    house.empties(20);
}

#[test]
fn a_door_in_a_curtain_wall_needs_no_opening_and_one_in_a_thick_wall_keeps_its_width() {
    let mut ifc = Ifc::new();
    ifc.slab([-1.5, -1.0, 13.0, 9.0], 0.0);
    let thick = ifc.wall([-1.5, 0.0, 0.0, 8.0], 0.0);
    ifc.door("Postern", thick, [-1.6, 3.0, 0.1, 3.9], 0.0);
    ifc.wall([0.0, 8.0, 12.0, 8.2], 0.0);
    ifc.wall([12.0, 0.0, 12.2, 8.0], 0.0);
    let facade = ifc.element("IFCCURTAINWALL", "Facade", &[], "$,$");
    let parts = [
        ifc.boxed("IFCPLATE", "Pane", [0.0, -0.02, 4.95, 0.0], [0.0, 2.8]),
        ifc.boxed("IFCMEMBER", "Mullion", [4.95, -0.1, 5.0, 0.05], [0.0, 2.8]),
        ifc.boxed("IFCDOOR", "Entrance", [5.0, -0.04, 6.8, 0.0], [0.0, 2.2]),
        ifc.boxed("IFCMEMBER", "Mullion", [6.8, -0.1, 6.85, 0.05], [0.0, 2.8]),
        ifc.boxed("IFCPLATE", "Pane", [6.85, -0.02, 12.0, 0.0], [0.0, 2.8]),
    ];
    ifc.parts(facade, &parts);
    let hall = imported(&ifc, &[]);
    assert_eq!(hall.never_says("warning").widths("exits"), [90, 180]);
    assert_near(hall.area(), 96.0 + 0.9 * 0.75, 0.1);
}

#[test]
fn a_door_into_a_courtyard_is_no_exit() {
    let mut ifc = Ifc::new();
    ifc.slab(HALL, 0.0);
    let (outer, inner) = (ifc.walls(HALL, 0.0), ifc.walls([3.0, 2.0, 9.0, 6.0], 0.0));
    ifc.door("Front door", outer[0], [-0.2, 1.0, 0.0, 2.0], 0.0);
    ifc.door("Yard door", inner[0], [2.8, 3.0, 3.0, 4.0], 0.0);
    assert_eq!(imported(&ifc, &[]).names("exit"), ["Front door"]);
}

#[test]
fn a_door_that_hangs_over_the_floor_stays_shut_and_is_named() {
    let mut ifc = Ifc::new();
    ifc.slab(HALL, 0.0);
    let (walls, partition) = (ifc.walls(HALL, 0.0), ifc.wall([9.0, 0.0, 9.1, 8.0], 0.0));
    ifc.door("Front door", walls[0], [-0.2, 1.0, 0.0, 2.0], 0.0);
    let door = ifc.door("High", partition, [9.0, 1.0, 9.1, 2.0], 0.6);
    ifc.space("Office", [0.0, 0.0, 9.0, 8.0], 0.0);
    ifc.space("Meeting", [9.1, 0.0, 12.0, 8.0], 0.0);
    let office = imported(&ifc, &["--load", "adb"]);
    office
        .says(&[
            &Ifc::global_id(door),
            "hangs 0.6 m above",
            "\"Meeting\"",
            "sealed off",
        ])
        .empties(72 / 6 + 1);
}

#[test]
fn the_ground_is_at_the_lowest_door_where_the_models_zero_is_its_basement() {
    let mut ifc = Ifc::new();
    let [_, upper] = build::house(&mut ifc);
    ifc.door("Street door", upper[1], [2.0, -0.2, 3.0, 0.0], 3.0);
    let house = imported(&ifc, &["--ignore", "Front door"]);
    assert_eq!(
        house.says(&["taken to be at 3 m"]).names("exit"),
        ["Street door"]
    );
}

#[test]
fn a_door_into_a_fenced_yard_is_an_exit_if_the_fence_has_a_gate() {
    for (gate, exits) in [(0.8, 1), (0.0, 0)] {
        let mut ifc = super::house();
        ifc.slab([-5.0, 0.0, -0.2, 8.0], -0.05);
        for fence in [
            [-5.2, 0.0, -5.0, 3.0],
            [-5.2, 3.0 + gate, -5.0, 8.0],
            [-5.2, -0.2, -0.2, 0.0],
            [-5.2, 8.0, -0.2, 8.2],
        ] {
            ifc.boxed("IFCWALL", "Fence", fence, [0.0, 1.2]);
        }
        assert_eq!(imported(&ifc, &[]).names("exit").len(), exits);
    }
}

#[test]
fn a_wall_round_the_garden_is_not_the_buildings() {
    let mut ifc = super::house();
    for wall in [
        [-8.2, -8.0, -8.0, 16.0],
        [20.0, -8.0, 20.2, 16.0],
        [-8.0, -8.2, 20.0, -8.0],
        [-8.0, 16.0, 20.0, 16.2],
    ] {
        ifc.boxed("IFCWALL", "Boundary", wall, [0.0, 2.0]);
    }
    assert_eq!(imported(&ifc, &[]).names("exit"), ["Front door"]);
}

#[test]
fn a_door_at_the_outer_face_of_a_wall_that_is_cut_already_is_an_exit() {
    for has_opening in [true, false] {
        let mut ifc = Ifc::new();
        ifc.slab(HALL, 0.0);
        for wall in [
            [0.0, -0.2, 12.0, 0.0],
            [0.0, 8.0, 12.0, 8.2],
            [12.0, 0.0, 12.2, 8.0],
        ] {
            ifc.wall(wall, 0.0);
        }
        let pieces = [(0.0, 3.0, 0.0), (3.0, 4.0, 2.1), (4.0, 8.0, 0.0)]
            .map(|(south, north, low)| ifc.block([-0.6, south, 0.0, north], [low, 2.8]));
        let wall = ifc.element("IFCWALL", "Wall", &pieces, "$,$");
        if has_opening {
            ifc.door("Front door", wall, [-0.6, 3.0, 0.0, 4.0], 0.0);
        } else {
            ifc.boxed(
                "IFCDOOR",
                "Front door",
                [-0.58, 3.0, -0.53, 4.0],
                [0.0, 2.1],
            );
        }
        // The opening's shape is the last, and a Reference View gives it this name.
        let mut text = ifc.text();
        if let Some(at) = text.rfind("'Body'").filter(|_| has_opening) {
            text.replace_range(at..at + 6, "'Reference'");
        }
        let hall = crate::import("model.ifc", text, &[]);
        assert_eq!(hall.never_says("warning").widths("exits"), [100]);
    }
}
