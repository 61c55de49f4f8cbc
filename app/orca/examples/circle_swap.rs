//! Twenty agents cross a circle, all through its centre. The roundabout is not scripted.

use outflow_orca::{Agent, Crowd, CrowdOptions, Member, Vec2};
use std::f32::consts::TAU;

const STEP: f32 = 0.05;
const RING: f32 = 8.0;

fn main() {
    let goals: Vec<Vec2> = (0..20)
        .map(|at| Vec2::from_angle(TAU * at as f32 / 20.0) * RING)
        .collect();
    let member = |(key, goal): (u64, &Vec2)| {
        Member::new(key, Agent::new(-*goal, Vec2::ZERO, 0.4), Vec2::ZERO, 1.5)
    };
    let mut members: Vec<Member> = (0..).zip(&goals).map(member).collect();
    let (mut crowd, mut options) = (Crowd::default(), CrowdOptions::new(4.0));
    (options.horizon, options.nudge) = (1.5, 0.2);
    for step in 0..2400 {
        let mut furthest = 0.0_f32;
        for (member, goal) in members.iter_mut().zip(&goals) {
            let to_go = *goal - member.agent.position;
            member.preferred = Some((to_go * 2.0).clamp_length_max(1.2));
            furthest = furthest.max(to_go.length());
        }
        if step % 100 == 0 || furthest < 0.1 {
            println!("{:.1} s\n{}", step as f32 * STEP, picture(&members));
        }
        if furthest < 0.1 {
            return println!("Everyone has arrived.");
        }
        let velocities = crowd.solve(&members, &options, STEP, |_, _| true, |_, _| {});
        for (Member { agent, .. }, velocity) in members.iter_mut().zip(velocities) {
            agent.velocity = velocity.unwrap_or_default();
            agent.position += agent.velocity * STEP;
        }
    }
    println!("Not everyone has arrived.");
}

/// One letter an agent, on a grid of half metres by metres.
fn picture(members: &[Member]) -> String {
    let mut rows = [[' '; 37]; 19];
    for (member, letter) in members.iter().zip('a'..) {
        let at = (member.agent.position * Vec2::new(2.0, -1.0) + Vec2::new(18.0, 9.0)).round();
        rows[(at.y as usize).min(18)][(at.x as usize).min(36)] = letter;
    }
    rows.map(String::from_iter).join("\n")
}
