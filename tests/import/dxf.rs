//! The entities, blocks and units of DXF, each against an area that is known.

use crate::{assert_near, draw::*, import, refused};
use std::f64::consts::PI;

/// The area that obstacles take from a hall of 20 × 20 m, and the map.
#[track_caller]
fn taken(blocks: &str, obstacles: String) -> (f64, String) {
    let plan = dxf(
        METRES,
        blocks,
        &[rectangle("walkable", [0.0, 0.0, 20.0, 20.0]), obstacles],
    );
    let hall = import("hall.dxf", plan, &WEST_EXIT);
    (400.0 - hall.area(), hall.map())
}

/// Chords that stray 2 cm lose two thirds of that along the curve.
#[track_caller]
fn assert_curved(obstacle: String, area: f64, curve: f64) {
    assert_near(taken("", obstacle).0, area - curve * 0.007, curve * 0.007);
}

#[test]
fn a_bulge_turns_the_way_its_sign_says() {
    for bulge in [1.0, -1.0] {
        let side = points(&[[5.0, 5.0]])
            + &pairs(&[(42, bulge)])
            + &points(&[[9.0, 5.0], [9.0, 9.0], [5.0, 9.0]]);
        let area = taken("", entity("LWPOLYLINE", "obstacles", &[(70, 1.0)]) + &side).0;
        assert_near(area, 16.0 + bulge * 2.0 * PI, 0.09);
    }
}

#[test]
fn curves_enclose_their_area() {
    let centre = [(10, 10.0), (20, 10.0)];
    let curve = |kind, more: &[_]| entity(kind, "obstacles", &[&centre, more].concat());
    assert_curved(curve("CIRCLE", &[(40, 3.0)]), 9.0 * PI, 19.0);
    assert_curved(
        curve("ELLIPSE", &[(11, 0.0), (21, 4.0), (40, 0.5)]),
        8.0 * PI,
        19.4,
    );
    let arc = curve("ARC", &[(40, 3.0), (50, 270.0), (51, 90.0)]);
    assert_curved(
        arc + &line("obstacles", [10.0, 7.0, 10.0, 13.0]),
        4.5 * PI,
        9.5,
    );
    // A quarter circle is exactly a rational spline of the second degree.
    let knots = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0].map(|knot| (40, knot));
    let spline = entity(
        "SPLINE",
        "obstacles",
        &[
            &[(71, 2.0), (41, 1.0), (41, 0.5_f64.sqrt()), (41, 1.0)],
            &knots[..],
        ]
        .concat(),
    );
    let sides = lines("obstacles", &[[10.0, 14.0], [10.0, 10.0], [14.0, 10.0]]);
    assert_curved(
        spline + &points(&[[14.0, 10.0], [14.0, 14.0], [10.0, 14.0]]) + &sides,
        4.0 * PI,
        6.3,
    );
}

#[test]
fn a_hatch_edge_that_runs_clockwise_counts_its_angles_clockwise() {
    let arc = [
        (92, 1.0),
        (93, 2.0),
        (72, 2.0),
        (10, 10.0),
        (20, 10.0),
        (40, 3.0),
        (50, 180.0),
        (51, 360.0),
        (73, 0.0),
    ];
    let chord = [(72, 1.0), (10, 13.0), (20, 10.0), (11, 7.0), (21, 10.0)];
    let (area, map) = taken("", hatch("obstacles", &(pairs(&arc) + &pairs(&chord))));
    assert_near(area, 4.5 * PI, 0.15);
    assert!(map.contains("[10, 13]"), "{map}");
}

#[test]
fn old_polylines_and_solids_are_read() {
    let vertices = corners([2.0, 2.0, 5.0, 4.0])
        .map(|corner| entity("VERTEX", "obstacles", &[]) + &points(&[corner]));
    let polyline =
        entity("POLYLINE", "obstacles", &[(70, 1.0)]) + &vertices.concat() + "0\nSEQEND\n";
    let zigzag = [
        (10, 8.0),
        (20, 8.0),
        (11, 9.0),
        (21, 8.0),
        (12, 8.0),
        (22, 9.0),
        (13, 9.0),
        (23, 9.0),
    ];
    assert_near(
        taken("", polyline + &entity("SOLID", "obstacles", &zigzag)).0,
        7.0,
        1e-6,
    );
}

#[test]
fn blocks_nest_scale_turn_and_mirror() {
    let inner = block("inner", [1.0, 1.0], &rectangle("0", [1.0, 1.0, 2.0, 3.0]));
    let outer = block(
        "Outer",
        [0.0, 0.0],
        &insert("0", "INNER", [1.0, 0.0], &[(41, 2.0), (50, 90.0)]),
    );
    let blocks = inner + &outer;
    let (area, map) = taken(
        &blocks,
        insert("obstacles", "outer", [10.0, 10.0], &[(41, -2.0)]),
    );
    assert_near(area, 8.0, 1e-6);
    assert!(
        map.contains("[[8, 10], [8, 12], [12, 12], [12, 10]]"),
        "{map}"
    );
    let (_, from_below) = taken(
        &blocks,
        insert(
            "obstacles",
            "outer",
            [-10.0, 10.0],
            &[(41, 2.0), (230, -1.0)],
        ),
    );
    assert_eq!(from_below, map);
    let rows = insert(
        "obstacles",
        "inner",
        [3.0, 3.0],
        &[(70, 3.0), (71, 2.0), (44, 4.0), (45, 5.0)],
    );
    assert_near(taken(&blocks, rows).0, 12.0, 1e-6);
}

#[test]
fn paper_space_is_not_the_building() {
    assert_near(
        taken("", rectangle("obstacles", [2.0, 2.0, 4.0, 4.0]) + "67\n1\n").0,
        0.0,
        1e-6,
    );
}

#[test]
fn what_cannot_be_read_is_reported() {
    let plan = dxf(
        METRES,
        "",
        &[
            rectangle("wall", [0.0, 0.0, 5.0, 5.0]),
            entity("REGION", "wall", &[]),
            insert("0", "annex", [0.0, 0.0], &[]),
        ],
    );
    import("plan.dxf", plan, &[]).says(&[
        "cannot read REGION on layer \"wall\"",
        "\"annex\", which is not in this file",
    ]);
}

#[test]
fn the_unit_comes_from_the_header_the_doors_or_the_user() {
    let room = |unit, size: f64| dxf(unit, "", &[rectangle("wall", [0.0, 0.0, size, size])]);
    assert_near(
        import("room.dxf", room(1, 400.0), &WEST_EXIT)
            .says(&["inches"])
            .area(),
        10.16 * 10.16,
        1e-3,
    );
    refused("room.dxf", room(0, 400.0), &[], &["no unit", "--unit"]);
    refused(
        "room.dxf",
        room(MILLIMETRES, 10.0),
        &[],
        &["0.01 m across", "--unit"],
    );
    assert_near(
        import(
            "room.dxf",
            room(METRES, 400.0),
            &["--unit", "cm", "--exit", "0,1,0,2"],
        )
        .area(),
        16.0,
        1e-6,
    );
    let unitless = office().replace("$INSUNITS\n70\n4", "$INSUNITS\n70\n0");
    assert_near(
        import("office.dxf", unitless, &[])
            .says(&["doors' size"])
            .area(),
        OFFICE_AREA,
        0.02,
    );
}

#[test]
fn a_binary_file_reads_as_its_text() {
    let (text, mut bytes) = (office(), b"AutoCAD Binary DXF\r\n\x1a\0".to_vec());
    for pair in Vec::from_iter(text.lines()).chunks(2) {
        let code: u16 = pair[0].parse().unwrap();
        bytes.extend(code.to_le_bytes());
        match code {
            10..=59 => bytes.extend(pair[1].parse::<f64>().unwrap().to_le_bytes()),
            60..=79 => bytes.extend(pair[1].parse::<i16>().unwrap().to_le_bytes()),
            90..=99 => bytes.extend(pair[1].parse::<i32>().unwrap().to_le_bytes()),
            _ => bytes.extend(pair[1].bytes().chain([0])),
        }
    }
    assert_eq!(
        import("office.dxf", bytes, &[]).map(),
        import("office.dxf", text, &[]).map()
    );
}
