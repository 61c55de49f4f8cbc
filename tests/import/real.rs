//! Other people's plans, against the figures that were measured on them with other tools.

use crate::{
    Imported, assert_near,
    common::{Sandbox, shared},
};

fn plan(name: &str, options: &str) -> Imported {
    let path = shared(&format!("plans/{name}"));
    Imported::with(
        Sandbox::new(),
        &Vec::from_iter([&*path].into_iter().chain(options.split_whitespace())),
    )
}

#[test]
#[ignore = "needs the shared plans"]
fn shared_gallery() {
    let gallery = plan("gallery.dxf", "--people 150");
    assert_near(gallery.area(), 685.52, 0.01);
    assert_eq!(gallery.widths("exits").len(), 2);
    gallery.empties(150);
}

#[test]
#[ignore = "needs the shared plans"]
fn shared_hotel() {
    let hotel = plan("kobes_hotel.jps.xml", "--people 100");
    assert_near(
        hotel
            .says(&["24.0 m² in subroom 0", "Adjacent Room", "sealed"])
            .area(),
        480.25,
        0.01,
    );
    assert_eq!(hotel.widths("exits"), [150, 150, 150, 300]);
    hotel.empties(100);
}

#[test]
#[ignore = "needs the shared plans"]
fn shared_metro() {
    let metro = plan("osloer_strasse_metro.jps.xml", "--people 950");
    let exits = metro.never_says("warning").figures("exits", "width");
    assert_eq!((exits.len(), metro.widths("stairs").len()), (11, 33));
    assert_near(metro.area() - 0.5 * exits.iter().sum::<f64>(), 5739.49, 0.1);
    metro.empties(950);
}

#[test]
#[ignore = "needs the shared plans"]
fn shared_university() {
    let hall = plan("buw_haspel.wkt", "");
    let text = hall.sandbox.read("map.toml");
    let (head, openings) = text.split_at(text.find("# [[exit]]").unwrap());
    hall.sandbox.write(
        "map.toml",
        head.to_owned() + &openings.replace("\n# ", "\n")[2..],
    );
    assert_near(hall.area(), 1377.57, 0.01);
    assert_eq!(
        hall.widths("exits"),
        [180, 200, 200, 140, 335, 112, 111, 100, 160]
    );
    hall.empties(100);
}

#[test]
#[ignore = "needs the shared plans"]
fn shared_entrance_in_both_forms() {
    // The exit is the end of the road behind the gates.
    let options = "--people 10000 --exit -1643.8,-154.34,-1646.93,-115.41";
    let [wkt, dxf] = ["wkt", "dxf"].map(|form| plan(&format!("sib2023_entrance.{form}"), options));
    assert_near(wkt.area(), 62_975.47, 0.1);
    assert_near(dxf.area(), 62_975.47, 0.1);
    dxf.empties(10_000);
}

#[test]
#[ignore = "needs the shared plans"]
fn shared_office() {
    let office = plan(
        "wrld_office_cad.dxf",
        "--people 120 --exit 39.4,31.9,41.1,31.9 --exit 63.9,16.9,64.9,16.9",
    );
    office.never_says("sealed").empties(120);
    let alone = plan("wrld_office_cad.dxf", "--people 120 --stair-exits");
    assert_eq!(alone.widths("exits").len(), 2);
    alone.empties(120);
}

#[test]
#[ignore = "needs the shared plans"]
fn shared_westport_house() {
    let house = plan("westport_house", "--people 500 --storey-height 3.5");
    assert_eq!(
        (
            house.figures("floors", "area").len(),
            house.widths("stairs").len()
        ),
        (7, 20)
    );
    house.empties(500);
}
