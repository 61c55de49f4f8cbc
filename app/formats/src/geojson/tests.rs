use super::*;

#[test]
fn what_strays_from_the_rfc_is_read_all_the_same() {
    let strict = r#"{"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {},
        "geometry": {"type": "LineString", "coordinates": [[0, 0], [4, 3]]}}]}"#;
    for text in [
        strict,
        r#"[{"geometry": {"type": "linestring", "coordinates": [[0, 0, null], [4, 3, 1]]}}]"#,
        r#"{"type": "GeometryCollection", "bbox": "", "geometries": [null,
            {"type": "MULTILINESTRING", "coordinates": [[[0, 0], [4, 3]]]}]}"#,
    ] {
        let line = Geometry::Line(vec![DVec2::ZERO, DVec2::new(4.0, 3.0)]);
        assert_eq!(read(text).unwrap().features[0].parts, [line], "{text}");
    }
}

#[test]
fn a_position_of_one_number_is_refused() {
    let text = r#"{"type": "LineString", "coordinates": [[0, 0], [4]]}"#;
    let message = read(text).err().unwrap().message;
    assert!(message.starts_with("feature 1: expected a position"));
}
