//! GeoJSON in metres and in degrees, as one file and as many.

use crate::{Imported, assert_near, common::Sandbox, draw::*, import, refused};
use serde_json::json;

const GROUND_AREA: f64 = 96.0 - 1.0 + 0.24;

/// Metres about a point in Dundee.
fn degrees([x, y]: [f64; 2]) -> [f64; 2] {
    [-2.977_999 + x / 61_649.8, 56.459_92 + y / 111_350.2]
}

#[test]
fn metres_degrees_and_web_mercator_agree() {
    let mut mercator = storey(true, |point| {
        let [longitude, latitude] = degrees(point).map(f64::to_radians);
        [longitude, latitude.tan().asinh()].map(|angle| angle * 6_378_137.0)
    });
    mercator["crs"] = json!({"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3857"}});
    for plan in [storey(true, |point| point), storey(true, degrees), mercator] {
        let floor = import("floor.geojson", plan.to_string(), &[]);
        assert_near(floor.area(), GROUND_AREA, 0.02);
        assert_eq!(floor.widths("exits"), [120]);
    }
}

#[test]
fn floors_are_stacked_and_joined_by_their_stairs() {
    let sandbox = Sandbox::new();
    for (name, is_ground) in [("level 10", false), ("level 2", false), ("ground", true)] {
        sandbox.write(
            &format!("house/{name}.geojson"),
            storey(is_ground, degrees).to_string(),
        );
    }
    let house = Imported::with(
        sandbox,
        &["house", "--people", "30", "--storey-height", "3.5"],
    );
    assert!(house.map().contains("name = \"level-10\"\nelevation = 7"));
    assert_eq!(house.never_says("sealed").widths("stairs"), [120, 120]);
    house.empties(30);
}

#[test]
fn one_file_may_hold_all_levels() {
    let mut features = Vec::new();
    for level in [0, -1] {
        for mut feature in storey(level == 0, |point| point)["features"]
            .as_array()
            .unwrap()
            .clone()
        {
            feature["properties"]["level"] = json!(level);
            features.push(feature);
        }
    }
    let house = import(
        "house.geojson",
        json!({"type": "FeatureCollection", "features": features}).to_string(),
        &["--people", "10"],
    );
    assert!(house.map().contains("name = \"-1\"\nelevation = -3"));
    house.empties(10);
}

#[test]
fn rooms_with_doors_have_walls_between_them() {
    let point = |tags, at: [f64; 2]| json!({"properties": tags, "geometry": {"type": "Point", "coordinates": at}});
    let features = [
        feature("room", [0.0, 0.0, 5.0, 4.0], |point| point),
        feature("room", [5.0, 0.0, 9.0, 4.0], |point| point),
        point(json!({"door": "hinged", "width": "1"}), [5.0, 2.0]),
        point(
            json!({"entrance": "main", "name": "Front door", "width": 1.4}),
            [0.0, 2.0],
        ),
    ];
    let flat = import(
        "flat.json",
        json!({"features": features}).to_string(),
        &["--people", "8"],
    );
    assert!(
        flat.map().contains("[[5, 0], [5, 1.5]]") && flat.map().contains("Front-door"),
        "{}",
        flat.map()
    );
    assert_eq!(flat.widths("exits"), [140]);
    flat.empties(8);
}

#[test]
fn a_bad_feature_is_named() {
    let plan = json!({"features": [{"geometry": null}, {"geometry": {"type": "Polygon", "coordinates": [[0, 0], [1, 1]]}}]});
    refused(
        "plan.geojson",
        plan.to_string(),
        &[],
        &["feature 2", "expected a position"],
    );
}
