//! What the command writes, and what it leaves alone.

use crate::{attempt, draw::*, import, refused};

#[test]
fn a_map_without_an_exit_is_written_and_check_says_what_is_missing() {
    let hall = import("hall.wkt", HALL, &["--people", "5"]);
    let checked = hall
        .says(&["no exit"])
        .sandbox
        .outflow(&["check", "map.toml"]);
    assert!((checked.stdout + &checked.stderr).contains("exit"));
    let edited =
        hall.sandbox.read("map.toml") + "[[exit]]\nname = \"west\"\nline = [[0, 1], [0, 2]]\n";
    hall.sandbox.write("map.toml", edited);
    hall.empties(5);
}

#[test]
fn nothing_is_overwritten_unasked() {
    let sandbox = import("hall.wkt", HALL, &[]).sandbox;
    let again = |more: &[&str]| sandbox.outflow(&[&["import", "hall.wkt"], more].concat());
    sandbox
        .write("map.toml", "# my edits")
        .write("mine.import.svg", "<svg/>");
    assert!(
        again(&["--out", "map.toml"])
            .expect(2)
            .stderr
            .contains("--overwrite")
    );
    again(&["--out", "mine.toml"]).expect(2);
    again(&["--out", "hall.wkt", "--overwrite"]).expect(2);
    assert_eq!(
        [
            sandbox.read("map.toml"),
            sandbox.read("mine.import.svg"),
            sandbox.read("hall.wkt")
        ],
        ["# my edits", "<svg/>", HALL]
    );
    again(&["--out", "map.toml", "--overwrite"]).expect(0);
    assert!(sandbox.read("map.toml").contains("[[floor]]"));
}

#[test]
fn notes_are_in_the_map_and_the_picture_as_text() {
    let station = import(
        "station.xml",
        station().replace("Büro", "&lt;script&gt;&#10;x = 1"),
        &[],
    );
    let (map, picture) = (
        station.sandbox.read("map.toml"),
        station.sandbox.read("map.import.svg"),
    );
    assert!(map.contains("# warning: [2]") && !station.map().contains("x = 1"));
    assert!(
        picture.contains(">[2]<")
            && picture.contains("&lt;script&gt;")
            && picture.contains("exit-3 (2 m)")
    );
}

#[test]
fn layers_can_be_listed() {
    let (sandbox, output) = attempt("office.dxf", office(), &["--list-layers"]);
    assert!(
        output
            .expect(0)
            .stdout
            .contains("A-DOOR  doors           2 block \"D1\", 1 block \"Fenster 1500\"")
    );
    assert!(!sandbox.path("map.toml").exists());
}

#[test]
fn what_is_no_plan_is_refused_with_advice() {
    refused("plan.dxf", "AC1032\0\0\0", &[], &["DWG", "save it as DXF"]);
    refused("plan.wkt", " \n", &[], &["empty"]);
    refused(
        "plan.wkt",
        "POLYGON ((0 0, 5 0, 9 0, 0 0))",
        &[],
        &["no floor"],
    );
    refused(
        "plan.wkt",
        HALL,
        &["--exit", "50,1,50,2"],
        &["not on the floor"],
    );
}
