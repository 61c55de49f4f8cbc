use super::*;

#[test]
fn what_is_written_is_read_back_with_closed_rings() {
    let triangle = |x| Vec::from([[x, 0.0], [x + 4.5, 0.0], [x, -3.0]].map(DVec2::from));
    let closed = |x| [triangle(x), vec![DVec2::new(x, 0.0)]].concat();
    let text = write(&[vec![triangle(0.0), triangle(1.0)], vec![triangle(9.0)]]);
    let parts = read(&text).unwrap().parts.into_iter();
    let expected = [vec![closed(0.0), closed(1.0)], vec![closed(9.0)]].map(Geometry::Polygon);
    assert_eq!(Vec::from_iter(parts.map(|part| part.geometry)), expected);
}

#[test]
fn a_measure_is_no_height() {
    let z = |text| read(text).unwrap().parts[0].z;
    assert_eq!(z("LINESTRING (0 0 1, 1 0 4)"), Some([1.0, 4.0]));
    assert_eq!(z("LINESTRING ZM (0 0 1 7, 1 0 4 8)"), Some([1.0, 4.0]));
    assert_eq!(z("LINESTRING M (0 0 1, 1 0 4)"), None);
}

#[test]
fn an_error_points_at_its_byte() {
    assert_eq!(read("POLYGON ((0 0, 4 x))").unwrap_err().offset, Some(17));
}
