//! `outflow view`, `outflow edit` and `outflow render`.

#[path = "../common/mod.rs"]
mod common;
mod desktop;
mod edit;
mod image;
mod render;
mod replay;
mod window;

/// Thirty people near the west exit, and one upstairs. Nobody moves for 20 s.
const TWO_FLOORS: &str = r#"format = 1
name = "Two floors"

[[floor]]
name = "ground"
walkable = [[0, 0], [20, 0], [20, 8], [0, 8]]

[[floor]]
name = "first"
elevation = 3
walkable = [[6, 13], [16, 13], [16, 18], [6, 18]]

[[stair]]
name = "main"
bottom = { floor = "ground", line = [[7, 8], [8.5, 8]] }
top = { floor = "first", line = [[7, 13], [8.5, 13]] }

[[exit]]
name = "west"
floor = "ground"
line = [[0, 3], [0, 5]]

[[exit]]
name = "east"
floor = "ground"
line = [[20, 3], [20, 5]]

[[population]]
name = "crowd"
floor = "ground"
area = [[2, 0], [8, 0], [8, 8], [2, 8]]
count = 30
pre_movement = 20

[[population]]
name = "warden"
floor = "first"
positions = [[13, 16]]
pre_movement = 20
"#;
