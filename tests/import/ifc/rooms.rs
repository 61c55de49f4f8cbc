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
