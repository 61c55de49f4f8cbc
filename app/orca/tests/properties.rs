//! What holds for any input, on seeded random cases.

use outflow_orca::{Agent, Crowd, CrowdOptions, Member, Timing, Vec2, Wall, safe_velocity};
use rand::{
    Rng, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_pcg::Pcg64Mcg;
use std::borrow::Cow;

const TOP: f32 = 1.5;
const HORIZON: f32 = 2.0;
const STEP: f32 = 0.1;

fn cases(count: u64) -> impl Iterator<Item = (u64, Pcg64Mcg)> {
    (0..count).map(|seed| (seed, Pcg64Mcg::seed_from_u64(seed)))
}

fn vector(random: &mut Pcg64Mcg, size: f32) -> Vec2 {
    (Vec2::from(random.random::<[f32; 2]>()) * 2.0 - 1.0) * size
}

/// Agents that do not overlap, within `size` of the origin each way.
fn scatter(random: &mut Pcg64Mcg, count: usize, size: f32) -> Vec<Agent> {
    let mut agents: Vec<Agent> = Vec::new();
    while agents.len() < count {
        let (position, velocity) = (vector(random, size), vector(random, 1.0));
        let new = Agent::new(position, velocity, random.random_range(0.15..0.4));
        if agents.iter().all(|old| gap(old, &new, 0.0) > 0.01) {
            agents.push(new);
        }
    }
    agents
}

/// The least gap between two agents that keep their velocities for `time`.
fn gap(a: &Agent, b: &Agent, time: f32) -> f32 {
    let (offset, closing) = (b.position - a.position, a.velocity - b.velocity);
    let when = (offset.dot(closing) / closing.length_squared().max(1e-12)).clamp(0.0, time);
    (offset - closing * when).length() - a.radius - b.radius
}

fn solve(agent: &Agent, preferred: Vec2, neighbours: &[Agent], walls: &[Wall]) -> Vec2 {
    let timing = Timing::new(HORIZON, STEP);
    safe_velocity(agent, preferred, TOP, neighbours, walls, timing)
}

fn wild(random: &mut Pcg64Mcg) -> f32 {
    let odd = [
        0.0,
        1.0,
        1e-44,
        1e-38,
        1e-20,
        1e19,
        f32::MAX,
        f32::INFINITY,
        f32::NAN,
    ];
    match random.random_range(0..8) {
        0 => *odd.choose(random).unwrap(),
        1 => -odd.choose(random).unwrap(),
        2 => f32::from_bits(random.random()),
        _ => random.random_range(-1.0..3.0),
    }
}

#[test]
fn any_input_gives_a_finite_velocity_within_the_top_speed() {
    let mut crowd = Crowd::default();
    for (seed, mut random) in cases(5000) {
        let mut number = || wild(&mut random);
        let mut members = Vec::new();
        for key in 0..5 {
            let [at, velocity, wish] = [(); 3].map(|()| Vec2::new(number(), number()));
            let agent = Agent::new(at, velocity, number());
            members.push(Member::new(key, agent, wish, number()));
        }
        members[4].agent.position = members[3].agent.position;
        let walls = [(); 2].map(|()| Wall::new(Vec2::new(number(), number()), number()));
        let mut options = CrowdOptions::new(number());
        (options.horizon, options.nudge) = (number(), number());
        let timing = Timing::new(number(), number());
        let agents: Vec<Agent> = members.iter().map(|member| member.agent).collect();

        let add_walls = |_, list: &mut Vec<Wall>| list.extend(walls);
        let together = crowd.solve(&members, &options, number(), |_, _| true, add_walls);
        for (member, together) in members.iter().zip(together) {
            let (wish, top) = (member.preferred.unwrap(), member.max_speed);
            let alone = safe_velocity(&member.agent, wish, top, &agents, &walls, timing);
            for velocity in [alone, together.unwrap()] {
                let speed = velocity.as_dvec2().length();
                assert!(velocity.is_finite(), "seed {seed}");
                assert!(speed <= f64::from(top.max(0.0)), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_pause_gives_the_preferred_velocity_cut_to_the_top_speed() {
    let agent = Agent::new(Vec2::ZERO, Vec2::X, 0.5);
    let ahead = [Agent::new(Vec2::X, Vec2::ZERO, 0.5)];
    let velocity = safe_velocity(
        &agent,
        Vec2::X * 9.0,
        2.0,
        &ahead,
        &[],
        Timing::new(2.0, 0.0),
    );
    assert!(velocity.abs_diff_eq(Vec2::X * 2.0, 1e-5));
}

#[test]
fn two_who_both_avoid_stay_clear_for_the_horizon() {
    for (seed, mut random) in cases(5000) {
        let mut pair = scatter(&mut random, 2, 2.0);
        let new = [0, 1].map(|me| solve(&pair[me], vector(&mut random, 1.5), &[pair[1 - me]], &[]));
        [pair[0].velocity, pair[1].velocity] = new;
        assert!(gap(&pair[0], &pair[1], HORIZON) > -1e-3, "seed {seed}");
    }
}

/// From rest, standing still is safe, so a safe velocity exists however close the crowd is.
#[test]
fn a_crowd_that_has_safe_velocities_takes_them() {
    for (seed, mut random) in cases(300) {
        let mut before = scatter(&mut random, 12, 1.6);
        for agent in &mut before {
            (agent.velocity, agent.avoids) = (Vec2::ZERO, random.random_bool(0.7));
        }
        let mut after = before.clone();
        for (index, agent) in after.iter_mut().enumerate().filter(|(_, a)| a.avoids) {
            let others = [&before[..index], &before[index + 1..]].concat();
            agent.velocity = solve(agent, vector(&mut random, 1.5), &others, &[]);
        }
        for (index, agent) in after.iter().enumerate() {
            let is_clear = |other| gap(agent, other, HORIZON) > -1e-3;
            assert!(after[..index].iter().all(is_clear), "seed {seed}");
        }
    }
}

#[test]
fn walls_hold_in_a_crush() {
    for (seed, mut random) in cases(5000) {
        let mut agent = || Agent::new(vector(&mut random, 0.6), vector(&mut random, 1.0), 0.3);
        let agents = [(); 7].map(|()| agent());
        let mut wall = || Wall::new(vector(&mut random, 1.0), random.random_range(-0.2..0.4));
        let walls = [(); 3].map(|()| wall());
        let velocity = solve(&agents[0], vector(&mut random, 1.5), &agents[1..], &walls);
        for wall in walls {
            let approach = velocity.dot(wall.towards.normalize());
            assert!(approach <= wall.max_approach.max(0.0) + 1e-4, "seed {seed}");
        }
    }
}

/// With a neighbour that is not on a collision course, dodgy_2d takes all of the room to spare
/// where the paper takes half. Such neighbours hold their ground here, on which the two agree.
#[test]
fn it_agrees_with_dodgy() {
    let vector_of = |vector: Vec2| dodgy_2d::Vec2::new(vector.x, vector.y);
    let agent_of = |agent: &Agent| dodgy_2d::Agent {
        position: vector_of(agent.position),
        velocity: vector_of(agent.velocity),
        radius: agent.radius,
        avoidance_responsibility: f32::from(agent.avoids),
    };
    let options = dodgy_2d::AvoidanceOptions {
        obstacle_margin: 0.0,
        time_horizon: HORIZON,
        obstacle_time_horizon: HORIZON,
    };
    for (seed, mut random) in cases(5000) {
        let mut agents = scatter(&mut random, 2 + seed as usize % 8, 2.5);
        for other in 1..agents.len() {
            agents[other].avoids = gap(&agents[0], &agents[other], HORIZON) < -1e-3;
        }
        let wish = vector(&mut random, 1.5);
        let others: Vec<_> = agents[1..].iter().map(agent_of).map(Cow::Owned).collect();
        let theirs = agent_of(&agents[0]).compute_avoiding_velocity(
            &others,
            &[],
            vector_of(wish),
            TOP,
            STEP,
            &options,
        );
        let ours = vector_of(solve(&agents[0], wish, &agents[1..], &[]));
        // In a crush, dodgy_2d's rounding can take it over the top speed.
        let excess = (theirs.length() - TOP).clamp(0.0, 0.01);
        assert!(
            ours.distance(theirs) < 2e-3 + excess,
            "seed {seed}: {ours} {theirs}"
        );
    }
}

#[test]
fn a_crowd_is_each_member_against_its_nearest_in_any_order() {
    let (mut crowd, mut options) = (Crowd::default(), CrowdOptions::new(2.5));
    (options.max_neighbours, options.nudge) = (4, 0.0);
    for (seed, mut random) in cases(100) {
        // Whole coordinates make many neighbours equally near.
        let spots = (0..64).map(|at| Vec2::new((at % 8 - 4) as f32, (at / 8 - 4) as f32));
        let mut members = Vec::new();
        for (key, spot) in (0..).zip(spots) {
            let agent = Agent::new(spot, vector(&mut random, 1.0), 0.3);
            let member = Member::new(key, agent, vector(&mut random, 1.5), TOP);
            members.extend(random.random_bool(0.7).then_some(member));
        }
        members.shuffle(&mut random);
        let same_team = |a: &Member, b: &Member| a.key % 2 == b.key % 2;
        let sees = |a: usize, b: usize| same_team(&members[a], &members[b]);
        let solved = crowd.solve(&members, &options, STEP, sees, |_, _| {});
        for (me, solved) in members.iter().zip(solved) {
            let squared = |other: &Member| other.agent.position.distance_squared(me.agent.position);
            let mut near = members.clone();
            near.retain(|other| {
                other.key != me.key && same_team(me, other) && squared(other) < 6.25
            });
            near.sort_by_key(|other| (squared(other) as u32, other.key));
            let mut near: Vec<Agent> = near.iter().take(4).map(|other| other.agent).collect();
            near.shuffle(&mut random);
            let alone = solve(&me.agent, me.preferred.unwrap(), &near, &[]);
            assert_eq!(*solved, Some(alone), "seed {seed}");
        }
    }
}

#[test]
fn the_nudge_ends_a_dead_heat_and_two_on_one_spot_part() {
    let run = |starts: [Vec2; 2], wishes: [Vec2; 2], nudge| {
        let member = |at: usize| {
            Member::new(
                at as u64,
                Agent::new(starts[at], Vec2::ZERO, 0.5),
                wishes[at],
                TOP,
            )
        };
        let mut members = [0, 1].map(member);
        let (mut crowd, mut options) = (Crowd::default(), CrowdOptions::new(5.0));
        options.nudge = nudge;
        for _ in 0..100 {
            let solved = crowd.solve(&members, &options, STEP, |_, _| true, |_, _| {});
            for (member, velocity) in members.iter_mut().zip(solved) {
                member.agent.velocity = velocity.unwrap();
                member.agent.position += member.agent.velocity * STEP;
            }
        }
        members[0].agent.position - members[1].agent.position
    };
    let (starts, wishes) = ([Vec2::X * -2.0, Vec2::X * 2.0], [Vec2::X, -Vec2::X]);
    assert!(run(starts, wishes, 0.0).x < 0.0);
    assert!(run(starts, wishes, 0.05).x > 5.0);
    assert!(run([Vec2::ONE; 2], [Vec2::ZERO; 2], 0.05).length() > 0.99);
}
