//! Every limit is refused by name.

use crate::{attempt, common::Sandbox, draw::*, refused};
use serde_json::json;

/// Blocks that each insert the one before so many times.
fn nested(levels: usize, copies: usize) -> String {
    let level = |level: usize| {
        block(
            &format!("b{level}"),
            [0.0; 2],
            &insert("0", &format!("b{}", level - 1), [0.0; 2], &[]).repeat(copies),
        )
    };
    let blocks = block("b0", [0.0; 2], &rectangle("0", [0.0, 0.0, 5.0, 5.0]))
        + &String::from_iter((1..levels).map(level));
    dxf(
        METRES,
        &blocks,
        &[insert("wall", &format!("b{}", levels - 1), [0.0; 2], &[])],
    )
}

#[test]
fn nesting() {
    let words = ["64 levels"];
    attempt("p.dxf", nested(64, 1), &[]).1.expect(0);
    refused("p.dxf", nested(65, 1), &[], &words);
    refused(
        "p.dxf",
        nested(3, 1).replace("2\nb0\n0\nENDBLK", "2\nb2\n0\nENDBLK"),
        &[],
        &["inserts itself", "64"],
    );
    refused("p.wkt", "GEOMETRYCOLLECTION (".repeat(100_000), &[], &words);
    refused("p.geojson", "[".repeat(100_000), &[], &words);
    refused("p.xml", "<a b=\"/>\">".repeat(100_000), &[], &words);
}

#[test]
fn vertices_that_a_small_file_multiplies() {
    let words = ["2 million"];
    refused("p.dxf", nested(40, 10), &[], &words);
    let square = block("b", [0.0; 2], &rectangle("0", [0.0, 0.0, 1.0, 1.0]));
    refused(
        "p.dxf",
        dxf(
            METRES,
            &square,
            &[insert(
                "wall",
                "b",
                [0.0; 2],
                &[(70, 30_000.0), (71, 30_000.0)],
            )],
        ),
        &[],
        &words,
    );
    let circle = entity("CIRCLE", "wall", &[(40, 9000.0)]);
    refused("p.dxf", dxf(METRES, "", &vec![circle; 2000]), &[], &words);
}

#[test]
#[ignore = "reads millions of vertices"]
fn vertices_that_are_written_out_or_made_by_crossings() {
    let (many, words) = (2_000_001, ["2 million"]);
    refused(
        "p.wkt",
        format!("POLYGON (({}0 0))", "1 1, ".repeat(many)),
        &[],
        &words,
    );
    refused(
        "p.geojson",
        format!("[{}[0,0]]", "[1,1],".repeat(many)),
        &[],
        &words,
    );
    refused(
        "p.xml",
        format!("<geometry>{}", "<vertex/>".repeat(many)),
        &[],
        &words,
    );
    refused(
        "p.dxf",
        dxf(METRES, "", &[polyline("wall", true, &vec![[1.0; 2]; many])]),
        &[],
        &words,
    );
    let cross =
        |at: f64| line("wall", [at, 0.0, at, 2000.0]) + &line("wall", [0.0, at, 2000.0, at]);
    refused(
        "p.dxf",
        dxf(
            METRES,
            "",
            &Vec::from_iter((0..2000).map(f64::from).map(cross)),
        ),
        &[],
        &words,
    );
}

#[test]
fn extent() {
    refused(
        "p.wkt",
        "POLYGON ((0 0, 20001 0, 0 5, 0 0))",
        &[],
        &["20 km"],
    );
    refused(
        "p.wkt",
        "POLYGON ((0 0, 1e300 0, 0 5, 0 0))",
        &[],
        &["20 km"],
    );
    refused(
        "p.dxf",
        dxf(METRES, "", &[rectangle("wall", [0.0, 0.0, 30_000.0, 5.0])]),
        &[],
        &["20 km", "--unit"],
    );
    refused(
        "p.geojson",
        feature("floor", [8.0, 50.0, 8.5, 50.1], |point| point).to_string(),
        &[],
        &["20 km"],
    );
    refused(
        "p.xml",
        station().replace("px=\"14\"", "px=\"25000\""),
        &[],
        &["20 km"],
    );
}

#[test]
fn floors() {
    let level = |level| {
        let mut floor = feature("floor", [0.0, 0.0, 5.0, 5.0], |point| point);
        floor["properties"]["level"] = json!(level);
        floor
    };
    refused(
        "p.geojson",
        json!({"features": Vec::from_iter((0..201).map(level))}).to_string(),
        &[],
        &["floors", "200"],
    );
}

#[test]
fn people_and_bytes() {
    assert!(
        attempt("p.wkt", HALL, &["--people", "5000001"])
            .1
            .expect(2)
            .stderr
            .contains("5 million")
    );
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("p.dxf"))
        .unwrap()
        .set_len(300_000_000)
        .unwrap();
    assert!(
        sandbox
            .outflow(&["import", "p.dxf", "--out", "map.toml"])
            .expect(2)
            .stderr
            .contains("256 MB")
    );
}
