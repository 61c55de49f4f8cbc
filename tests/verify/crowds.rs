//! Hard cases with crowds.

use crate::{Run, assert_between, exit, load, people, room};
use outflow_engine::Simulation;

#[test]
fn wall_crush_pushes_nobody_into_a_wall() {
    let text = room(8.0, 8.0)
        + "obstacles = [[[6.4, 3], [6.5, 3], [6.5, 5], [6.4, 5]]]\n"
        + &exit("door", 8.0, [3.6, 4.4])
        + &people("count = 150");
    assert_between(Run::of(&text, 1).audit.deepest, 0.0, 0.01);
}

fn room_with_door(width: f64, keys: &str) -> String {
    room(8.0, 6.0) + &exit("door", 8.0, [3.0 - width / 2.0, 3.0 + width / 2.0]) + &people(keys)
}

#[test]
fn door_arch_a_mirrored_pair_get_through() {
    let run = Run::of(&room_with_door(1.2, "positions = [[6, 2.5], [6, 3.5]]"), 1);
    assert_between(run.time(), 2.0 / 1.3, 5.0);
}

#[test]
fn door_arch_no_seed_jams_and_flow_rises_with_width() {
    let [narrow, wide] = [1.2, 1.6].map(|width| {
        let flow = |seed| {
            let crossings = Run::of(&room_with_door(width, "count = 60"), seed).crossings;
            40.0 / (crossings[49].time - crossings[9].time)
        };
        (1..=20).map(flow).sum::<f64>() / 20.0
    });
    assert_between(narrow / 1.2, 1.0, 2.2);
    assert!(wide > narrow, "{wide} {narrow}");
}

#[test]
fn pushed_too_fast_nobody_beats_their_own_speed() {
    let text = room(20.0, 1.2)
        + &exit("east", 20.0, [0.0, 1.2])
        + "[[population]]\nspeed = 0.5\npositions = [[9, 0.6]]\n"
        + "[[population]]\nspeed = 1.8\ncount = 20\narea = [[0, 0], [8, 0], [8, 1.2], [0, 1.2]]";
    // The margin is for positions in single precision.
    assert_between(Run::of(&text, 1).audit.fastest, 0.9, 1.0001);
}

#[test]
fn long_step_agrees_with_a_short_one() {
    let [short, usual, longest] = [0.01, 0.1, outflow_engine::MAX_TIME_STEP].map(|step| {
        let text = room_with_door(1.2, "count = 60") + &format!("[simulation]\ntime_step = {step}");
        (1..=5).map(|seed| Run::of(&text, seed).time()).sum::<f64>()
    });
    assert_between(usual / short, 0.9, 1.1);
    assert_between(longest / short, 0.9, 1.1);
}

#[test]
fn exit_closes_and_the_rest_turn_round() {
    let text = room(20.0, 6.0)
        + &exit("west", 0.0, [2.5, 3.5])
        + &exit("east", 20.0, [2.5, 3.5])
        + &people("count = 40\narea = [[0, 0], [6, 0], [6, 6], [0, 6]]")
        + "[[event]]\ntime = 5\nclose = 'west'";
    let crossings = Run::of(&text, 1).crossings;
    let west: Vec<_> = crossings
        .iter()
        .filter(|crossing| crossing.gate == 0)
        .collect();
    assert_between(west.len() as f64, 1.0, 15.0);
    assert!(west.iter().all(|crossing| crossing.time <= 5.0));
}

/// Time itself is for the benchmarks; this counts the work.
#[test]
#[ignore = "simulates 10,000 people"]
fn big_crowd_empties_and_only_those_inside_are_stepped() {
    let mut text = room(100.0, 100.0) + &people("count = 10000");
    for (x, y) in [0.0, 100.0]
        .into_iter()
        .flat_map(|x| [12.0, 37.0, 62.0, 87.0].map(|y| (x, y)))
    {
        text += &exit(&format!("{x} {y}"), x, [y, y + 2.0]);
    }
    let mut simulation = Simulation::new(&load(&text).model, 1, 1).unwrap();
    let (mut out, mut inside_summed) = (0, 0);
    while !simulation.is_over() {
        inside_summed += simulation.inside() as u64;
        simulation.step().unwrap();
        out += simulation.crossings().count();
        assert_eq!(out + simulation.inside(), 10_000);
    }
    assert_eq!((out, simulation.person_steps()), (10_000, inside_summed));
    assert_between(10_000.0 / 16.0 / simulation.time(), 1.3, 2.1);
}

#[test]
fn someone_slow_is_overtaken_where_there_is_room() {
    let text = room(40.0, 3.0)
        + &exit("east", 40.0, [0.0, 3.0])
        + &people("positions = [[1, 1.5]]")
        + "[[population]]\nspeed = 0.6\npositions = [[4, 1.5]]";
    assert_between(Run::of(&text, 1).time_of(0), 39.0 / 1.3, 39.0 / 1.3 + 3.0);
}

#[test]
fn nobody_is_jostled_through_a_door_beside_the_stream() {
    let text = "[[floor]]\nwalkable = [[0, 0], [20, 0], [20, 2], [19, 2], [19, 4], [16, 4], [16, 2], [0, 2]]\n\
                [[door]]\nname = 'side'\nline = [[16, 2], [19, 2]]\n"
        .to_owned()
        + &exit("east", 20.0, [0.6, 1.4])
        + &people("count = 60\narea = [[0, 0], [14, 0], [14, 2], [0, 2]]");
    let crossings = (1..=3).flat_map(|seed| Run::of(&text, seed).crossings);
    assert_eq!(crossings.count(), 3 * 60);
}
