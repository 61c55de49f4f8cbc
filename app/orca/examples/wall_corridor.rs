//! Two files pass in a corridor. Neighbours may be pressed; walls never are.

use outflow_orca::{Agent, Crowd, CrowdOptions, Member, Vec2, Wall};

const STEP: f32 = 0.05;
const RADIUS: f32 = 0.3;
const HALF_WIDTH: f32 = 0.8;

fn main() {
    let walls = [-HALF_WIDTH, HALF_WIDTH].map(|y| [Vec2::new(-50.0, y), Vec2::new(50.0, y)]);
    let member = |key: u64| {
        let wish = [Vec2::X, -Vec2::X][key as usize % 2];
        let start = wish * -(3.0 + (key / 2) as f32);
        Member::new(key, Agent::new(start, Vec2::ZERO, RADIUS), wish, 1.4)
    };
    let mut members: Vec<Member> = (0..8).map(member).collect();
    let (mut crowd, options) = (Crowd::default(), CrowdOptions::new(4.0));
    let mut widest = 0.0_f32;
    for _ in 0..400 {
        let walls_of = |index: usize, list: &mut Vec<Wall>| {
            list.extend(walls.map(|ends| Wall::from_segment(&members[index].agent, ends, 0.5)));
        };
        let velocities = crowd.solve(&members, &options, STEP, |_, _| true, walls_of);
        for (Member { agent, .. }, velocity) in members.iter_mut().zip(velocities) {
            agent.velocity = velocity.unwrap_or_default();
            agent.position += agent.velocity * STEP;
            widest = widest.max(agent.position.y.abs() + RADIUS);
        }
    }
    let is_through = |m: &&Member| m.agent.position.dot(m.preferred.unwrap_or_default()) > 3.0;
    let through = members.iter().filter(is_through).count();
    println!("{through} of 8 got through; no body went over {widest:.3} m from the middle");
    println!("the walls are {HALF_WIDTH:.3} m from it");
}
