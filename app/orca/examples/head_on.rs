//! Two agents meet head on. Between equals each steps aside by half.

use outflow_orca::{Agent, Timing, Vec2, safe_velocity};

const STEP: f32 = 0.05;

fn main() {
    for (title, both_avoid) in [("both avoid", true), ("one keeps its line", false)] {
        let [first, second] = widest_swerves(both_avoid);
        println!("{title}: they step aside by {first:.2} m and {second:.2} m");
    }
}

fn widest_swerves(both_avoid: bool) -> [f32; 2] {
    let wishes = [Vec2::X, -Vec2::X];
    let mut agents = wishes.map(|wish| Agent::new(wish * -5.0, wish, 0.5));
    // Exactly in line, neither has a reason to choose a side.
    agents[0].position.y = -0.001;
    agents[1].avoids = both_avoid;
    let mut widest = [0.0_f32; 2];
    for _ in 0..200 {
        let before = agents;
        for (index, agent) in agents.iter_mut().enumerate() {
            if agent.avoids {
                let (other, timing) = ([before[1 - index]], Timing::new(2.0, STEP));
                agent.velocity = safe_velocity(agent, wishes[index], 1.5, &other, &[], timing);
            }
            agent.position += agent.velocity * STEP;
            widest[index] = widest[index].max(agent.position.y.abs());
        }
    }
    widest
}
