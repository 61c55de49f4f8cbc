use super::*;
use glam::vec2;

#[test]
fn an_even_crowd_is_as_dense_in_a_corner_as_in_the_middle() {
    let grid = Grid {
        corner: Vec2::ZERO,
        cell: FINEST,
        columns: 50,
        floor: vec![FINEST * FINEST; 2500],
    };
    let spot = |at: u16| vec2(f32::from(at % 20), f32::from(at / 20)) * 0.5 + 0.25;
    let crowd: Vec<_> = (0..400).map(spot).collect();
    for density in grid.densities(&crowd) {
        assert!((density - 4.0).abs() < 0.4, "{density}");
    }
}
