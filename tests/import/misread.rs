//! Ordinary files that are easily misread. Most are in `cases/`.

use crate::{Imported, assert_near, attempt, common::Sandbox, import, refused};
use serde_json::{Value, json};

fn case(name: &str) -> Vec<u8> {
    std::fs::read(format!(
        "{}/tests/import/cases/{name}",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
}

#[track_caller]
fn imported(name: &str) -> Imported {
    import(name, case(name), &[])
}

fn edited(name: &str, edit: impl Fn(&mut Value)) -> String {
    let mut plan = serde_json::from_slice(&case(name)).unwrap();
    edit(&mut plan);
    plan.to_string()
}

impl Imported {
    /// The walls without thickness of a floor.
    fn walls(&self, floor: usize) -> Vec<Vec<[f64; 2]>> {
        let map: toml::Table = self.map().parse().unwrap();
        let walls = map["floor"][floor].get("walls").cloned();
        walls.map_or(Vec::new(), |walls| walls.try_into().unwrap())
    }

    fn wall_length(&self, floor: usize) -> f64 {
        let walls = self.walls(floor);
        let sides = walls.iter().flat_map(|wall| wall.windows(2));
        sides
            .map(|two| (two[1][0] - two[0][0]).hypot(two[1][1] - two[0][1]))
            .sum()
    }
}

#[test]
fn a_flight_that_starts_in_a_room_joins_its_floors() {
    let house = import("p.xml", case("stair-foot.xml"), &["--people", "20"]);
    house.never_says("warning").empties(20);
    let people = house.sandbox.table("results/people.csv");
    for floor in ["level", "level-2"] {
        assert!(people.iter().any(|person| person["floor"] == floor));
    }
}

#[test]
fn people_are_not_left_off_a_floor_in_silence() {
    let floors =
        "POLYGON Z ((0 0 0, 9 0 0, 9 9 0, 0 9 0)) POLYGON Z ((0 0 3, 9 0 3, 9 9 3, 0 9 3))";
    let (sandbox, output) = attempt("p.wkt", floors, &["--exit", "0,1,0,2", "--people", "9"]);
    assert!(output.expect(2).stderr.contains("floor \"z3\""));
    assert!(sandbox.path("map.toml").exists());
}

#[test]
fn lamps_lintels_and_demolished_walls_are_left_out() {
    assert_eq!(imported("exit-lamp.dxf").widths("exits"), [100]);
    assert_eq!(imported("door-header.dxf").widths("exits"), [100]);
    assert_near(imported("demolished-wall.dxf").wall_length(0), 0.0, 0.0);
}

#[test]
fn blocks_keep_their_layers_their_clips_and_their_names() {
    assert_near(imported("walls-in-block.dxf").wall_length(0), 9.0, 0.01);
    // On a layer of furniture, only a long wall is taken for one.
    let block = String::from_utf8(case("walls-in-block.dxf")).unwrap();
    let furniture = block.replace("INSERT\n8\nA-WALL", "INSERT\n8\nA-FURN");
    let chair = furniture.replace("21\n9\n", "21\n1\n");
    assert!(furniture != block && chair != furniture);
    assert_near(import("p.dxf", furniture, &[]).wall_length(0), 9.0, 0.01);
    assert_near(import("p.dxf", chair, &[]).wall_length(0), 0.0, 0.0);
    assert_near(imported("clipped-block.dxf").wall_length(0), 3.0, 0.01);
    assert_near(
        imported("dynamic-door.dxf")
            .never_says("sealed")
            .wall_length(0),
        9.1,
        0.01,
    );
}

#[test]
fn lines_have_their_widths_and_their_cuts() {
    assert_near(imported("segment-widths.dxf").area(), 197.0, 0.01);
    assert_near(imported("vertex-widths.dxf").area(), 190.0, 0.01);
    assert_near(
        imported("cut-multiline.dxf").never_says("sealed").area(),
        198.3,
        0.05,
    );
}

#[test]
fn a_spline_through_points_is_the_one_that_cad_draws() {
    let wall = imported("fit-spline.dxf").walls(0).remove(0);
    // Points of the curve as ezdxf gives it.
    for [x, y] in [
        [3.045, 2.766],
        [7.126, 6.269],
        [10.245, 7.131],
        [15.395, 4.684],
    ] {
        let side = wall
            .windows(2)
            .find(|two| (two[0][0] - x) * (two[1][0] - x) <= 0.0);
        let ([a, b], [c, d]) = (side.unwrap()[0], side.unwrap()[1]);
        let off = ((c - a) * (y - b) - (d - b) * (x - a)) / (c - a).hypot(d - b);
        assert_near(off, 0.0, 0.021);
    }
}

#[test]
fn names_are_read_in_the_drawings_code_page() {
    let plan = import("p.dxf", case("code-page.dxf"), &["--walls", "Стены"]);
    assert_near(plan.area(), 300.0, 0.01);
}

#[test]
fn beside_doors_bare_gaps_are_only_offered() {
    let plan = imported("unmarked-windows.dxf");
    assert_eq!(plan.says(&["closed 14 gaps"]).widths("exits"), [100, 100]);
    assert_eq!(
        plan.sandbox.read("map.toml").matches("# [[exit]]").count(),
        14
    );
}

#[test]
fn a_small_mark_outside_a_doorway_stands_for_the_doorway() {
    let shape = |kind, shape, at| json!({"properties": {"type": kind}, "geometry": {"type": shape, "coordinates": at}});
    let features = [
        shape(
            "floor",
            "Polygon",
            json!([[[0, 0], [14, 0], [14, 8], [0, 8]]]),
        ),
        shape(
            "wall",
            "MultiLineString",
            json!([[[8, 0], [8, 3.4]], [[8, 4.6], [8, 8]]]),
        ),
        shape(
            "exit",
            "Polygon",
            json!([[[8.9, 3.8], [9.1, 3.8], [9.1, 4.2], [8.9, 4.2]]]),
        ),
    ];
    let plan = import("p.json", json!(features).to_string(), &[]);
    assert!(plan.says(&["moved"]).map().contains("[[8, 3.4], [8, 4.6]]"));

    let sandbox = Sandbox::new();
    sandbox.write("map.toml", case("exit-marker.toml"));
    let said = String::new();
    assert_eq!(Imported { sandbox, said }.widths("exits"), [120]);
}

#[test]
fn rooms_keep_their_walls_beside_a_wall_that_is_drawn() {
    // The room's wall less its door, and the one that is drawn.
    assert_near(imported("one-wall.geojson").wall_length(0), 9.1 + 2.0, 0.01);
    let typed = String::from_utf8(case("one-wall.geojson"))
        .unwrap()
        .replace("indoor", "type");
    assert_near(import("p.json", typed, &[]).wall_length(0), 9.1 + 2.0, 0.01);
}

#[test]
fn a_way_in_is_no_way_out() {
    assert_eq!(imported("way-in-only.geojson").widths("exits"), [90]);
}

#[test]
fn stray_features_are_noted_and_left_out() {
    for (name, stray) in [
        ("osm-platform.geojson", "railway=platform"),
        ("osm-footway.geojson", "level \"2\""),
        ("osm-cafe.geojson", "amenity=cafe"),
    ] {
        assert_near(imported(name).says(&[stray]).area(), 300.0, 0.01);
    }
}

#[test]
fn ranges_repeats_open_doorways_and_units_are_understood() {
    assert_eq!(imported("osm-range.geojson").widths("stairs").len(), 2);
    assert_near(imported("osm-repeat.geojson").wall_length(1), 9.0, 0.01);
    imported("osm-door-no.geojson").never_says("sealed");
    assert_eq!(imported("osm-width.geojson").widths("exits"), [183, 180]);
    let vague = edited("osm-width.geojson", |plan| {
        plan["features"][2]["properties"]["width"] = "wide".into()
    });
    import("p.json", vague, &[]).says(&["cannot read the width \"wide\""]);
}

#[test]
fn levels_are_in_their_true_order_or_asked_for() {
    assert!(
        imported("roof.geojson")
            .map()
            .contains("name = \"Roof\"\nelevation = 9")
    );
    let hill = imported("above-sea.geojson").map();
    assert!(hill.contains("name = \"exit-1\"\nfloor = \"0\""), "{hill}");
    assert_eq!(
        imported("altitude.geojson").figures("floors", "elevation"),
        [0.0, 3.0]
    );

    refused(
        "p.json",
        case("imdf-levels.geojson"),
        &[],
        &["lies over which"],
    );
    let with_levels = edited("imdf-levels.geojson", |plan| {
        for ordinal in 0..3 {
            let id = plan["features"][ordinal]["properties"]["level_id"].clone();
            let level = json!({"id": id, "properties": {"ordinal": 2 - ordinal}, "geometry": null});
            plan["features"].as_array_mut().unwrap().push(level);
        }
    });
    assert_eq!(
        import("p.json", with_levels, &[]).figures("floors", "area"),
        [180.0, 190.0, 200.0]
    );
}

#[test]
fn a_plan_has_its_true_size_in_any_named_system() {
    // At 60.17° north, the scale of the ellipsoid's Mercator is 2.005.
    assert_near(
        imported("mercator.geojson").area(),
        800.0 / (2.005 * 2.005),
        0.1,
    );
    assert_near(imported("gda2020.geojson").area(), 18.50 * 11.09, 0.2);
    // The same numbers on Long Island, in feet, and in a UTM zone, whose coordinates are kept.
    let ring = json!([[
        [600_000, 200_000],
        [600_040, 200_000],
        [600_040, 200_020],
        [600_000, 200_020]
    ]]);
    for (code, area, first) in [(2263, 800.0 * 0.3048 * 0.3048, false), (25832, 800.0, true)] {
        let crs = json!({"properties": {"name": format!("EPSG:{code}")}});
        let plan = json!({"crs": crs, "type": "Polygon", "coordinates": ring});
        let plan = import("p.json", plan.to_string(), &[]);
        assert_near(plan.area(), area, 0.1);
        assert_eq!(plan.map().contains("[600000, 200000]"), first);
    }
}

#[test]
fn the_worlds_that_ir_sim_runs_are_run() {
    for (name, said) in [
        ("irsim-duplicate-key.yaml", "1 person"),
        ("irsim-random-shape.yaml", "`random_shape`"),
        ("irsim-overlap.yaml", "overlaps something at (5, 2)"),
        ("irsim-no-behaviour.yaml", "no `behavior`, so it stays"),
    ] {
        let sandbox = Sandbox::new();
        let output = sandbox
            .write(name, case(name))
            .outflow(&["run", name, "--no-report"])
            .expect(0);
        let printed = output.stdout + &output.stderr;
        assert!(printed.contains(said), "{printed}");
    }
}
