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

#[test]
fn the_cells_along_a_line_hold_every_point_near_it() {
    use glam::Vec2;
    let grid = super::SquareGrid::new([Vec2::splat(-12.0), Vec2::splat(12.0)], 0.7, 10_000);
    let ends = [
        [0.0, 0.0],
        [9.1, 0.0],
        [0.0, -7.0],
        [8.3, 9.9],
        [-9.0, 0.001],
    ]
    .map(Vec2::from);
    for (a, b) in ends.iter().flat_map(|&a| ends.map(|b| (a, b))) {
        for reach in [1e-3, 1.6] {
            let cells = Vec::from_iter(grid.along(a, b, reach).flatten());
            for step in 0..=400 {
                let aside = Vec2::from_angle(step as f32) * reach * 0.99;
                let point = a.lerp(b, step as f32 / 400.0) + aside;
                assert!(cells.contains(&grid.at(point)), "{a} to {b} misses {point}");
            }
        }
    }
}
