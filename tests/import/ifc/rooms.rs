//! Rooms, furniture and people.

use super::{
    build::{HALL, Ifc},
    house, imported,
};
use crate::{Imported, assert_near, refused};

impl Imported {
    /// Each population's rooms and load.
    fn loads(&self) -> Vec<String> {
        let load =
            |keys: &toml::Table| format!("{} {}", keys["rooms"], keys["load"]).replace('"', "");
        self.entries("population").iter().map(load).collect()
    }
}

#[test]
fn rooms_are_filled_by_their_use() {
    let house = imported(&house(), &["--load", "adb"]);
    assert_eq!(house.names("room"), ["Shop", "Store", "Office"]);
    assert_eq!(
        house.loads(),
        [
            "[Shop] adb-shop",
            "[Store] adb-warehouse",
            "[Office] adb-office"
        ]
    );
    assert!(house.map().contains("movement = \"drill\""));
    // 68.8 m² at 2, 23.2 m² at 30 and 91.05 m² at 6, each rounded up.
    house.empties(35 + 1 + 16);
}

#[test]
fn a_gross_load_counts_corridors_and_no_load_counts_shafts() {
    let mut ifc = Ifc::new();
    let walls = ifc.walls(HALL, 0.0);
    ifc.door("Front door", walls[0], [-0.2, 1.0, 0.0, 2.0], 0.0);
    ifc.space("Flur", [0.0, 0.0, 2.0, 8.0], 0.0);
    ifc.space("B\\X\\FCro *1", [2.0, 0.0, 10.0, 8.0], 0.0);
    ifc.space("Klassenzimmer", [10.0, 0.0, 12.0, 6.0], 0.0);
    ifc.space("Schacht", [10.0, 6.0, 12.0, 8.0], 0.0);
    let ibc = imported(&ifc, &["--load", "ibc"]);
    assert_near(ibc.says(&["no slabs at 0 m"]).area(), 92.1, 0.01);
    assert_eq!(
        ibc.loads(),
        ["[Klassenzimmer] ibc-classroom", "[Flur, Büro 1] ibc-office"]
    );
    let adb = imported(&ifc, &["--load", "adb"]);
    assert_eq!(
        adb.loads(),
        ["[Klassenzimmer] ibc-classroom", "[Büro 1] adb-office"]
    );
}

#[test]
fn a_few_people_start_on_every_storey() {
    let house = imported(&house(), &["--people", "2"]);
    assert_eq!(house.names("population"), ["Ground", "Upper"]);
    house.empties(2);
}

#[test]
fn furniture_and_unknown_things_are_obstacles_on_request() {
    let mut ifc = house();
    ifc.boxed("IFCFURNITURE", "Counter", [3.0, 3.0, 5.0, 4.0], [0.0, 0.9]);
    ifc.boxed(
        "IFCBUILDINGELEMENTPROXY",
        "Press",
        [6.0, 3.0, 7.0, 4.0],
        [0.0, 2.0],
    );
    let bare = imported(&ifc, &[]);
    bare.says(&["--furniture", "\"Press\""]);
    assert_near(
        bare.area() - imported(&ifc, &["--furniture"]).area(),
        2.0,
        0.01,
    );
    assert_near(
        bare.area() - imported(&ifc, &["--obstacles", "press"]).area(),
        1.0,
        0.01,
    );
    refused(
        "a.ifc",
        ifc.text(),
        &["--obstacles", "lathe"],
        &["no class, name or GlobalId \"lathe\""],
    );
}

/// The hall of 96 m² with a door, and no floor yet.
fn shell() -> Ifc {
    let mut ifc = Ifc::new();
    let walls = ifc.walls(HALL, 0.0);
    ifc.door("Front door", walls[0], [-0.2, 1.0, 0.0, 2.8], 0.0);
    ifc
}

#[test]
fn no_name_empties_a_room_that_people_stay_in() {
    for (name, load) in [
        ("Sports hall", "adb-dining"),
        ("Main Hall", "adb-chairs"),
        ("Hall 2", "adb-office"),
        ("Electronics lab", "ibc-classroom"),
        ("Garden office", "adb-office"),
    ] {
        let mut ifc = shell();
        ifc.slab(HALL, 0.0);
        ifc.boxed("IFCROOF", "Roof", HALL, [2.8, 3.0]);
        ifc.space(name, HALL, 0.0);
        let loads = imported(&ifc, &["--load", "adb"]).loads();
        assert_eq!(loads, [format!("[{name}] {load}")]);
    }
}

#[test]
fn floor_in_no_space_is_filled_too() {
    let mut ifc = shell();
    ifc.slab(HALL, 0.0);
    ifc.space("Store", [4.3, 0.0, 12.0, 8.0], 0.0);
    // 61.6 m² at 30 and 34.6 m² at 6, each rounded up.
    imported(&ifc, &["--load", "adb"])
        .says(&["35 m² of"])
        .empties(3 + 6);
    assert_eq!(
        imported(&ifc, &["--people", "9"]).names("population").len(),
        2
    );
}

#[test]
fn a_room_with_a_door_and_no_slab_is_floor_and_a_void_is_none() {
    for has_door in [true, false] {
        let mut ifc = shell();
        ifc.slab([0.0, 0.0, 8.0, 8.0], 0.0);
        let partition = ifc.wall([8.0, 0.0, 8.1, 8.0], 0.0);
        if has_door {
            ifc.door("Door", partition, [8.0, 3.0, 8.1, 4.0], 0.0);
        }
        ifc.space("Office", [0.0, 0.0, 8.0, 8.0], 0.0);
        let wing = ifc.space("Wing", [8.1, 0.0, 12.0, 8.0], 0.0);
        let area = imported(&ifc, &[]).says(&[&Ifc::global_id(wing)]).area();
        assert_near(area, if has_door { 95.5 } else { 64.2 }, 0.1);
    }
}

#[test]
fn an_auditorium_is_filled_on_its_rake_or_its_tiers() {
    for is_raked in [true, false] {
        let mut ifc = shell();
        ifc.slab([0.0, 0.0, 4.0, 8.0], 0.0);
        if is_raked {
            let wedge = ifc.profile(&[[4.0, 0.0], [12.0, 0.0], [12.0, 1.2]], [0.0, 8.0]);
            ifc.element("IFCSLAB", "Rake", &[wedge], "$,$");
        }
        for tier in (0..8).map(f64::from).filter(|_| !is_raked) {
            ifc.slab([4.0 + tier, 0.0, 5.0 + tier, 8.0], 0.18 * (tier + 1.0));
        }
        let solid = ifc.block(HALL, [0.0, 6.0]);
        ifc.element(
            "IFCSPACE",
            "Auditorium",
            &[solid],
            "$,.ELEMENT.,.INTERNAL.,$",
        );
        let theatre = imported(&ifc, &["--load", "ibc"]);
        let run = ["run", "map.toml", "--out", "results", "--no-report"];
        theatre
            .never_says("warning")
            .sandbox
            .outflow(&run)
            .expect(0);
        let people = theatre.sandbox.table("results/people.csv").len();
        assert_near(people as f64, 96.0 / 0.65, 8.0);
    }
}

#[test]
fn furniture_takes_nothing_off_a_load() {
    let mut ifc = shell();
    ifc.slab(HALL, 0.0);
    ifc.space("Office", HALL, 0.0);
    ifc.boxed("IFCFURNITURE", "Shelves", [0.0, 6.5, 12.0, 8.0], [0.0, 2.0]);
    ifc.boxed("IFCFURNITURE", "Desk", [5.0, 3.0, 7.0, 4.0], [0.0, 0.7]);
    for options in [&["--load", "ibc"][..], &["--load", "ibc", "--furniture"]] {
        // 96 m² at 13.94, rounded up.
        imported(&ifc, options).empties(7);
    }
}
