//! JuPedSim's layers in DXF, its WKT and its legacy XML.

use crate::{Imported, assert_near, common::Sandbox, draw::*, import, refused};

#[test]
fn layers_give_exits_and_starting_areas() {
    let entities = [
        rectangle("JPS-WalkableArea", [0.0, 0.0, 20.0, 4.0]),
        line("jps-walkablearea", [3.0, 3.0, 3.5, 3.0]),
        rectangle("jps-obstacles", [8.0, 1.0, 9.0, 2.0]),
        rectangle("turnstiles", [12.0, 1.0, 13.0, 3.0]),
        rectangle("jps-exits", [19.0, 0.0, 20.0, 4.0]),
        rectangle("jps-exits", [0.5, 1.0, 1.5, 3.0]),
        rectangle("jps-distributions", [3.0, 0.0, 6.0, 4.0]),
        rectangle("jps-distributions", [15.0, 0.0, 16.0, 4.0]),
        line("jps-journeys", [10.0, -1.0, 10.0, 5.0]),
    ];
    let hall = import("hall.dxf", dxf(METRES, "", &entities), &["--people", "20"]);
    hall.says(&[
        "obstacles: \"jps-obstacles\", \"turnstiles\"",
        "encloses nothing",
    ]);
    assert_near(hall.area(), 77.0, 1e-6);
    assert_eq!(hall.widths("exits"), [200, 400]);
    assert!(hall.map().contains("count = 15") && hall.map().contains("count = 5"));
    hall.empties(20);
}

#[test]
fn wkt_may_have_heights_and_an_srid() {
    let raised = "SRID=25832;POLYGON Z ((0 0 7, 10 0 7, 10 6 7, 0 6 7, 0 0 7))";
    let hall = import("hall.wkt", raised, &WEST_EXIT);
    assert_near(hall.area(), 60.0, 1e-6);
    assert!(hall.map().contains("elevation = 7"));
    // On the equator a degree is 111,319.5 m to the east and 110,574.3 m to the north.
    let degrees = "SRID=4326;POLYGON ((9 0, 9.0001 0, 9.0001 0.0001, 9 0.0001, 9 0))";
    assert_near(import("hall.wkt", degrees, &WEST_EXIT).area(), 123.09, 0.01);
}

#[test]
fn subrooms_become_floors_and_flights() {
    let station = import("station.xml", station(), &["--people", "12"]);
    station.says(&[
        "closed a gap of 0.5 mm",
        "12.0 m² in subroom 1 of room 0 (\"Büro\")",
        "sealed off",
    ]);
    assert_eq!(station.figures("floors", "area"), [42.0, 1.0, 1.0]);
    assert_eq!(
        (station.widths("stairs"), station.widths("exits")),
        (vec![200, 200], vec![200])
    );
    for part in [
        "walls = [\n  [[0, 5], [6, 5]],\n]",
        "kind = \"escalator\"",
        "elevation = 4",
        "length = 4.472",
    ] {
        assert!(
            station.map().contains(part),
            "no {part} in {}",
            station.map()
        );
    }
    station.empties(12);
}

#[test]
fn transitions_may_be_in_a_file_of_their_own() {
    let room = subroom(
        "id=\"0\"",
        &[&[[5.0, 0.0], [0.0, 0.0], [0.0, 2.0], [5.0, 2.0]]],
    );
    let sandbox = Sandbox::new();
    sandbox.write(
        "plan/geo.xml",
        geometry(&[room], &["<file>doors.xml</file>".to_owned()]),
    );
    sandbox.write(
        "plan/doors.xml",
        format!(
            "<JPScore><transitions>{}</transitions></JPScore>",
            transition(0, -1, 5.0)
        ),
    );
    assert_eq!(
        Imported::with(sandbox, &["plan/geo.xml"]).widths("exits"),
        [200]
    );
}

#[test]
fn faults_in_the_xml_name_their_line() {
    refused(
        "s.xml",
        station().replace("px=\"14\"", "px=\"far\""),
        &[],
        &["line 15", "`px`", "far"],
    );
    refused(
        "s.xml",
        station().replace("subroom2_id=\"3\"", "subroom2_id=\"9\""),
        &[],
        &["no subroom 9 in room 0"],
    );
    refused(
        "s.xml",
        "<JuPedSim><geometry>geo.xml</geometry></JuPedSim>",
        &[],
        &["project file"],
    );
}
