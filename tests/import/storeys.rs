//! Drawings of several floors, their stairs, and the names of their doors and rooms.

use crate::{Imported, assert_near, common::Sandbox, draw::*, import};

fn text(kind: &str, layer: &str, [x, y]: [f64; 2], words: &str) -> String {
    format!("{}1\n{words}\n", entity(kind, layer, &[(10, x), (20, y)]))
}

/// A hall of 20 × 10 m with a stair room of 2.5 × 6 m in a corner, in which two flights of 1.2 m
/// are drawn by their treads.
fn storey(layer: &str, more: &[String]) -> String {
    let tread = |step: u32| {
        let y = 6.3 + 0.28 * f64::from(step);
        line(layer, [17.5, y, 18.7, y]) + &line(layer, [18.8, y, 20.0, y])
    };
    let walls = rectangle("Walls", [0.0, 0.0, 20.0, 10.0])
        + &lines("Walls", &[[17.5, 10.0], [17.5, 4.0], [18.0, 4.0]])
        + &line("Walls", [19.2, 4.0, 20.0, 4.0]);
    dxf(
        METRES,
        "",
        &[walls, (0..9).map(tread).collect(), more.concat()],
    )
}

#[test]
fn drawings_of_three_floors_are_joined_at_their_treads() {
    for layer in ["A-FLOR-STRS", "0"] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "ground.dxf",
            storey(layer, &[line("Exits", [0.0, 4.0, 0.0, 5.5])]),
        );
        sandbox
            .write("first.dxf", storey(layer, &[]))
            .write("second.dxf", storey(layer, &[]));
        let house = Imported::with(
            sandbox,
            &["ground.dxf", "first.dxf", "second.dxf", "--people", "30"],
        );
        assert_eq!(house.never_says("sealed").widths("stairs"), [120, 120]);
        // The treads and the half landing behind them are no floor.
        assert_near(house.area(), 3.0 * (200.0 - 2.5 * 3.7), 0.1);
        house.empties(30);
    }
}

#[test]
fn the_stairs_of_an_upper_floor_can_be_its_exits() {
    import("upper.dxf", storey("Stairs", &[]), &[]).says(&["no exit", "--stair-exits"]);
    for options in [&["--stair-exits"][..], &["--exits", "Stairs"]] {
        let floor = import(
            "upper.dxf",
            storey("Stairs", &[]),
            &[options, &["--people", "20"]].concat(),
        );
        assert_eq!(floor.says(&["first step"]).widths("exits"), [120]);
        assert_eq!(floor.entries("exit")[0]["max_flow"].as_float(), Some(0.91));
        floor.empties(20);
    }
}

#[test]
fn a_drawing_names_its_doors_and_rooms() {
    let walls = rectangle("Walls", [0.0, 0.0, 10_000.0, 6000.0])
        + &line("Walls", [0.0, 3000.0, 10_000.0, 3000.0]);
    let entities = [
        walls,
        line("Exits", [0.0, 1000.0, 0.0, 2000.0]),
        insert("Doors", "Leaf 900", [2000.0, 3000.0], &[]),
        text("ATTRIB", "Tags", [2000.0, 3500.0], "D-12"),
        insert("Doors", "Leaf 900", [7000.0, 3000.0], &[]),
        text("TEXT", "A-AREA-IDEN", [5000.0, 4200.0], "30.0 m²"),
        text(
            "MTEXT",
            "A-AREA-IDEN",
            [5000.0, 4500.0],
            "{\\fArial|b1;Classroom 2}\\PYear 4",
        ),
        text("TEXT", "Notes", [5000.0, 1500.0], "Corridor"),
        text("TEXT", "Notes", [1000.0, 1500.0], "See detail"),
    ];
    let school = import(
        "school.dxf",
        dxf(MILLIMETRES, &door_block("Leaf 900"), &entities),
        &["--load", "ibc"],
    );
    assert_eq!(school.names("door"), ["D-12", "Leaf-900"]);
    assert_eq!(school.names("room"), ["Classroom 2", "Corridor"]);
    // 30 m² at 1.86 m² each.
    school.empties(17);
}

#[test]
fn rows_of_bare_gaps_are_windows_and_the_likeliest_way_out_comes_first() {
    let piers = (0..12).map(|pier| {
        line(
            "Walls",
            [3.0 * f64::from(pier), 0.0, 3.0 * f64::from(pier) + 1.5, 0.0],
        )
    });
    let walls = lines("Walls", &[[0.0, 0.0], [0.0, 10.0], [20.0, 10.0]])
        + &lines("Walls", &[[21.1, 10.0], [34.5, 10.0], [34.5, 0.0]])
        + &String::from_iter(piers);
    let hall = import(
        "hall.dxf",
        dxf(METRES, "", std::slice::from_ref(&walls)),
        &[],
    );
    assert_eq!(hall.says(&["closed 11 gaps"]).widths("exits"), [110]);
    let inner_door =
        line("Walls", [10.0, 0.0, 10.0, 10.0]) + &line("Doors", [10.0, 4.0, 10.0, 5.0]);
    let upper = import("upper.dxf", dxf(METRES, "", &[walls, inner_door]), &[]);
    let map = upper
        .says(&["closed 12 gaps", "no exit"])
        .sandbox
        .read("map.toml");
    assert!(
        map.contains("\"opening-1\"\n# floor = \"ground\"\n# line = [[20, 10], [21.1, 10]]"),
        "{map}"
    );
}
