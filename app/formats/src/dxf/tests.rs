use super::*;
use glam::DAffine2;

/// A DXF from its codes and values, with spaces between them.
fn dxf(blocks: &str, entities: &str) -> String {
    let sections = format!("2 BLOCKS {blocks} 0 ENDSEC 0 SECTION 2 ENTITIES {entities}");
    let text = format!("0 SECTION {sections} 0 ENDSEC 0 EOF");
    Vec::from_iter(text.split_whitespace()).join("\n")
}

fn flattened(entity: &str) -> Vec<DVec2> {
    let text = dxf("", entity);
    let Entity { place, body, .. } = File::read(&text).unwrap().model.remove(0);
    let Body::Stroke(curves, ..) = body else {
        panic!("no stroke");
    };
    let points = curves.iter().flat_map(|curve| curve.flatten(place, 0.01));
    points.collect()
}

#[test]
fn a_bulge_of_one_is_a_half_circle_anticlockwise() {
    let points = flattened("0 LWPOLYLINE 10 -2 20 0 42 1 10 2 20 0");
    for pair in points.windows(2) {
        assert!((pair[0].length() - 2.0).abs() < 1e-9 && pair[0].y < 1e-9);
        assert!(pair[0].midpoint(pair[1]).length() > 1.99);
    }
}

#[test]
fn a_normal_that_points_down_mirrors_x() {
    let points = flattened("0 LWPOLYLINE 10 1 20 2 10 3 20 4 210 0 220 0 230 -1");
    assert_eq!(points, [[-1.0, 2.0], [-3.0, 4.0]].map(DVec2::from));
}

#[test]
fn a_rational_spline_can_be_a_circular_arc() {
    let corners = [DVec2::X, DVec2::ONE, DVec2::Y];
    let knots = vec![0.0, 0.0, 0.0, 1.0, 1.0, 1.0];
    let quarter = Curve::spline(2.0, knots, &corners, &[1.0, 0.5_f64.sqrt(), 1.0]).unwrap();
    let points = quarter.flatten(DAffine2::IDENTITY, 0.01);
    assert!(points.iter().all(|at| (at.length() - 1.0).abs() < 1e-12));
}

#[test]
fn a_block_that_inserts_itself_is_refused() {
    let text = dxf("0 BLOCK 2 a 0 INSERT 2 A 0 ENDBLK", "0 INSERT 2 a");
    let message = File::read(&text).err().unwrap().message;
    assert!(message.contains("inserts itself"), "{message}");
}
