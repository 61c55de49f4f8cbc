//! Hard cases with a few people.

use crate::{Run, assert_between, exit, people, room};

fn two_way_corridor(eastward: &str, westward: &str) -> String {
    room(12.0, 2.0)
        + &exit("west", 0.0, [0.0, 2.0])
        + &exit("east", 12.0, [0.0, 2.0])
        + &people(&format!("exits = ['east']\n{eastward}"))
        + &people(&format!("exits = ['west']\n{westward}"))
}

#[test]
fn head_on_a_pair_pass_without_overlap_and_repeatably() {
    let text = two_way_corridor("positions = [[1, 1]]", "positions = [[11, 1]]");
    let run = Run::of(&text, 1);
    assert_between(run.time(), 11.0 / 1.3, 12.0);
    assert_between(run.audit.closest, 0.399, 2.0);
    assert_eq!(run.people, Run::of(&text, 1).people);
}

#[test]
fn head_on_two_groups_pass() {
    let text = two_way_corridor(
        "count = 15\narea = [[0, 0], [5, 0], [5, 2], [0, 2]]",
        "count = 15\narea = [[7, 0], [12, 0], [12, 2], [7, 2]]",
    );
    for seed in 1..=5 {
        assert_between(Run::of(&text, seed).time(), 0.0, 60.0);
    }
}

#[test]
fn corner() {
    let run = |keys: &str| {
        let plan = "[[floor]]\nwalkable = [[0, 0], [10, 0], [10, 10], [8, 10], [8, 2], [0, 2]]\n\
                    [[exit]]\nline = [[8, 10], [10, 10]]\n";
        Run::of(&(plan.to_owned() + &people(keys)), 1)
    };
    let alone = run("positions = [[1, 1]]").time();
    assert_between(alone, 11.5, 14.0);
    assert_between(run("positions = [[1.0001, 1]]").time() - alone, -0.2, 0.2);
    let crowd = run("count = 20\narea = [[0, 0], [8, 0], [8, 2], [0, 2]]");
    assert_eq!(crowd.crossings.len(), 20);
}

#[test]
fn standing_people_are_walked_round_and_hold_their_ground() {
    let text = room(12.0, 4.0)
        + &exit("east", 12.0, [0.0, 4.0])
        + &people("positions = [[2, 2]]")
        + &people("positions = [[6, 1.6], [6, 2], [6, 2.4]]\npre_movement = 60");
    let run = Run::watched(&text, 1, |simulation| {
        for (id, y) in (2..)
            .zip([1.6, 2.0, 2.4])
            .filter(|_| simulation.time() < 60.0)
        {
            let at = simulation.person(id).unwrap().location.position;
            assert_between((at.x - 6.0).hypot(at.y - y), 0.0, 1e-3);
        }
    });
    assert_between(run.time_of(0), 10.0 / 1.3, 15.0);
}

#[test]
fn thin_exit_is_taken_at_the_first_crossing() {
    for shift in 0..14 {
        let x = 1.0 + 0.01 * f64::from(shift);
        let text = room(12.0, 2.0)
            + &exit("line", 10.0, [0.0, 2.0])
            + &people(&format!("positions = [[{x}, 1]]"));
        let run = Run::of(&text, 1);
        let unhindered = (10.0 - x) / 1.3;
        assert_between(run.time(), unhindered - 0.01, unhindered + 0.6);
        assert_eq!(run.crossings.len(), 1);
    }
}

#[test]
fn stair_speed_is_along_the_slope_and_a_landing_has_its_factor() {
    const PLAN: &str = "
        [[floor]]
        name = 'low'
        walkable = [[-3, 0], [0, 0], [0, 1.2], [-3, 1.2]]
        [[floor]]
        name = 'high'
        elevation = 3.6
        speed_factor = 0.5
        walkable = [[4.8, 0], [12, 0], [12, 1.2], [4.8, 1.2]]
        [[stair]]
        bottom = { floor = 'low', line = [[0, 0], [0, 1.2]] }
        top = { floor = 'high', line = [[4.8, 0], [4.8, 1.2]] }
    ";
    for (from, start, to, end, on_flight) in [
        ("high", 11.0, "low", -3.0, 10.0),
        ("low", -2.0, "high", 12.0, 12.0),
    ] {
        let walker = format!(
            "floor = '{from}'\npositions = [[{start}, 0.6]]\nspeed_down = 0.6\nspeed_up = 0.5"
        );
        let text = format!(
            "{PLAN}{}floor = '{to}'\n{}",
            exit("end", end, [0.0, 1.2]),
            people(&walker)
        );
        let mut places = Vec::new();
        Run::watched(&text, 1, |simulation| {
            places.extend(
                simulation
                    .person(1)
                    .map(|person| person.location.position.x),
            );
        });
        let seconds =
            |from, to| 0.1 * places.iter().filter(|x| (from..to).contains(*x)).count() as f64;
        assert_between(seconds(0.0, 4.8) / on_flight, 0.9, 1.1);
        assert_between(seconds(4.8, 7.8) / 4.6, 0.9, 1.1);
    }
}
