use outflow_engine::Simulation;
use outflow_scenario::Scenario;

pub fn load(text: &str) -> Scenario {
    let text = format!("format = 1\n{text}");
    outflow_scenario::load_text(
        &text,
        "test.toml".as_ref(),
        &[],
        &outflow_behaviours::catalogue(),
    )
    .unwrap_or_else(|error| panic!("{error}"))
}

pub fn start(text: &str) -> Simulation {
    Simulation::new(&load(text).model, 1, 1).unwrap()
}

/// Two crowded floors with a stair, doors, furniture, people who wait and people in counterflow.
pub const BUSY: &str = r#"
[[floor]]
name = "ground"
walkable = [[0, 0], [40, 0], [40, 20], [0, 20]]
obstacles = [[[10, 5], [14, 6], [13, 9]]]
walls = [[[20, 0], [20, 8]], [[20, 10], [20, 20]]]
[[floor]]
name = "first"
elevation = 3
walkable = [[45, 0], [65, 0], [65, 20], [45, 20]]
[[stair]]
name = "stair"
bottom = { floor = "ground", line = [[40, 4], [40, 6]] }
top = { floor = "first", line = [[45, 4], [45, 6]] }
[[door]]
name = "middle"
floor = "ground"
line = [[20, 8], [20, 10]]
max_flow = 2.5
[[exit]]
name = "west"
floor = "ground"
line = [[0, 9], [0, 11]]
[[exit]]
name = "north"
floor = "ground"
line = [[30, 20], [31.2, 20]]
[[population]]
name = "most"
count = 1300
pre_movement = { distribution = "uniform", min = 0, max = 12 }
[[population]]
name = "contrary"
floor = "ground"
count = 200
exits = ["west"]
"#;
