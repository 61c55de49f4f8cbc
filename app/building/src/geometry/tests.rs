use super::triangulate::{MANY, triangulate};
use geo::{Area, Polygon, Rect};

#[test]
fn triangles_cover_a_toothed_tunnel_with_pillars_exactly() {
    for teeth in [MANY / 10, MANY] {
        let top = (0..=teeth).map(|at| (at as f64, 5.0 + (at % 2) as f64));
        let outline = top.chain([(teeth as f64, 0.0), (0.0, 0.0)]);
        let pillar = |at| Rect::new((at as f64, 1.0), (at as f64 + 1.0, 2.0)).to_polygon();
        let holes = (5..teeth).step_by(50).map(|at| pillar(at).into_inner().0);
        let tunnel = Polygon::new(outline.collect(), holes.collect());
        let (corners, faces) = triangulate(&tunnel);
        let area = |face: &[u32; 3]| {
            let [a, b, c] = face.map(|corner| corners[corner as usize]);
            (b - a).perp_dot(c - a) / 2.0
        };
        assert_eq!(faces.iter().map(area).sum::<f64>(), tunnel.unsigned_area());
    }
}
