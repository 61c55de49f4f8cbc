//! The `serde` feature.

use outflow_orca::{Agent, CrowdOptions, Member, Timing, Vec2, Wall};

#[test]
fn the_input_types_come_back_as_they_went() {
    let agent = Agent::new(Vec2::new(1.0, 2.0), Vec2::X, 0.3).holding_ground();
    let input = (
        Member::new(7, agent, Vec2::Y, 1.5),
        CrowdOptions::new(4.0),
        Wall::new(Vec2::Y, 0.5),
        Timing::new(2.0, 0.1),
    );
    let text = serde_json::to_string(&input).unwrap();
    assert_eq!(input, serde_json::from_str(&text).unwrap());
}
