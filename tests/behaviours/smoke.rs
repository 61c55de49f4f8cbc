use crate::{
    common::number,
    scenes::{ROOM, run},
};

fn walker(keys: &str) -> String {
    format!("population = [{{ name = 'p', speed = 1, {keys} }}]\n")
}

#[test]
fn smoke_on_the_way_sends_people_to_another_exit_if_there_is_one() {
    let smoke = "hazard = [{ area = [[0, 0], [4, 0], [4, 12], [0, 12]], extinction = 2 }]\n";
    let scenario = format!("{ROOM}{smoke}{}", walker("positions = [[10, 6]]"));
    assert_eq!(run(&scenario, &[]).by_exit("east"), 1);
    let forced = run(&scenario, &["--set", "exit.east.open=false"]);
    let by_hand = 6.0 + 4.0 / (1.0 - 0.0807 * 2.0);
    assert!((number(&forced.people[0], "egress_time") - by_hand).abs() < 0.7);
}

#[test]
fn people_go_round_smoke_to_the_only_exit() {
    let ring = "
        floor = [{ name = 'f', walkable = 'POLYGON ((0 0, 20 0, 20 10, 0 10, 0 0), (2 2, 18 2, 18 8, 2 8, 2 2))' }]
        exit = [{ name = 'e', line = [[0, 0.4], [0, 1.6]] }]
        hazard = [{ area = [[6, 0], [9, 0], [9, 2], [6, 2]], extinction = 3 }]\n";
    let results = run(&(ring.to_owned() + &walker("positions = [[16, 1]]")), &[]);
    assert!(number(&results.people[0], "distance") > 30.0);
    assert_eq!(number(&results.people[0], "least_visibility"), 30.0);
}

/// When someone at (`x`, 6) with 100 s of pre-movement sets off, with smoke in the east end.
fn set_off(x: f64, hazard: &str, walls: &str) -> f64 {
    let smoke =
        format!("hazard = [{{ area = [[26, 0], [30, 0], [30, 12], [26, 12]] {hazard} }}]\n");
    let scenario = format!(
        "{ROOM}{smoke}{}",
        walker(&format!("positions = [[{x}, 6]], pre_movement = 100"))
    );
    let results = run(&scenario, &["--set", &format!("floor.room.walls={walls}")]);
    number(&results.people[0], "set_off")
}

#[test]
fn fear_cuts_pre_movement_by_five_metres_over_the_distance() {
    for (x, expected) in [(6.0, 75.0), (16.0, 50.0), (22.0, 0.0)] {
        assert!((set_off(x, "", "[]") - expected).abs() < 1.0, "at {x}");
    }
    assert!((set_off(22.0, ", start = 30", "[]") - 30.0).abs() < 1.0);
}

#[test]
fn smoke_spreads_round_walls_and_never_through_them() {
    let spreading = ", spread = 0.5";
    assert_eq!(set_off(22.0, spreading, "[[[24, 0], [24, 12]]]"), 100.0);
    // By the gap at the wall's north end it is 2 m and then 5.4 m to the person.
    let round = set_off(22.0, spreading, "[[[24, 0], [24, 11]]]");
    assert!((3.5..15.0).contains(&round), "{round}");
}

#[test]
fn smoke_shortens_sight() {
    let exit = |extinction| {
        let scenario = format!(
            "{ROOM}hazard = [{{ area = [[0, 0], [30, 0], [30, 12], [0, 12]], extinction = {extinction} }}]
            type = [{{ name = 'calm', collections.evacuation = ['path_creation', 'follow_others', 'leave_building'] }}]
            population = [
                {{ name = 'subject', type = 'calm', positions = [[14, 6]], speed = 1 }},
                {{ name = 'guide', type = 'calm', positions = [[10, 11]], speed = 1, exits = ['east'] }},
            ]"
        );
        run(&scenario, &[]).people[0]["exit"].clone()
    };
    assert_eq!([0.1, 1.0].map(exit), ["east", "west"]);
}

const CORRIDOR: &str = "
floor = [{ name = 'g', walkable = [[0, 0], [60, 0], [60, 3], [0, 3]] }]
exit = [{ name = 'w', line = [[0, 1], [0, 2]] }, { name = 'e', line = [[60, 1], [60, 2]] }]
";

#[test]
fn nobody_turns_from_a_haze_or_walks_further_than_the_smoke_is_worth() {
    let exits = |extinction| {
        let scenario = format!(
            "{CORRIDOR}hazard = [{{ area = [[0, 0], [1, 0], [1, 3], [0, 3]], extinction = {extinction} }}]
            type = [{{ name = 'quiet', collections.evacuation = ['path_creation', {{ behaviour = 'avoid_smoke', warn_distance = 0 }}, 'leave_building'] }}]
            {}",
            walker("type = 'quiet', positions = [[1.5, 1.5], [15, 1.5], [19, 1.5]]")
        );
        String::from_iter(run(&scenario, &[]).people.iter().map(|it| &*it["exit"]))
    };
    // A metre of it is worth 100 (K/3)² m; the other exit is 57, 30 and 22 m further.
    assert_eq!(
        [0.001, 0.03, 1.0, 1.5, 5.0].map(exits),
        ["www", "www", "www", "wwe", "wee"]
    );
}

#[test]
fn those_who_turn_back_tell_those_who_cannot_see_the_smoke() {
    let walked = |metres| {
        let scenario = format!(
            "floor = [{{ walkable = [[0, 0], [60, 0], [60, 2], [2, 2], [2, 10], [0, 10]] }}]
            exit = [{{ name = 'near', line = [[0.5, 10], [1.5, 10]] }}, {{ name = 'far', line = [[60, 0.5], [60, 1.5]] }}]
            hazard = [{{ area = [[0, 7], [2, 7], [2, 10], [0, 10]], extinction = 5 }}]
            type = [{{ name = 't', collections.evacuation = ['path_creation', {{ behaviour = 'avoid_smoke', warn_distance = {metres} }}, 'leave_building'] }}]
            {}",
            walker("type = 't', positions = [[4, 1], [18, 1]]")
        );
        let results = run(&scenario, &[]);
        assert_eq!(results.by_exit("far"), 2);
        number(&results.people[1], "distance")
    };
    // Untold, the second walks the 16 m to the corner and back.
    assert!(
        walked(0) > 70.0 && walked(5) < 62.0,
        "{} and {}",
        walked(0),
        walked(5)
    );
}

const TWO_STAIRS: &str = "
floor = [{ name = 'up', elevation = 3, walkable = [[0, 0], [14, 0], [14, 20], [0, 20]] },
    { name = 'down', walkable = [[20, 0], [26, 0], [26, 20], [20, 20]] }]
stair = [{ name = 'south', top = { floor = 'up', line = [[14, 1.4], [14, 2.6]] }, bottom = { floor = 'down', line = [[20, 1.4], [20, 2.6]] } },
    { name = 'north', top = { floor = 'up', line = [[14, 17.4], [14, 18.6]] }, bottom = { floor = 'down', line = [[20, 17.4], [20, 18.6]] } }]
exit = [{ floor = 'down', line = [[26, 8], [26, 12]] }]
population = [{ floor = 'up', area = [[0, 0], [14, 0], [14, 8], [0, 8]], count = 30, pre_movement = 20 }]
";

#[test]
fn smoke_on_a_stair_sends_people_to_the_other_without_a_knot() {
    for hazard in [
        "floor = 'down', area = [[20, 1], [21, 1], [21, 3], [20, 3]], spread = 0.15",
        "floor = 'down', area = [[20, 1], [21, 1], [21, 3], [20, 3]], start = 28",
        "floor = 'south', area = [[16, 0], [19, 0], [19, 3], [16, 3]]",
    ] {
        let results = run(
            &format!("{TWO_STAIRS}hazard = [{{ {hazard}, extinction = 5 }}]"),
            &[],
        );
        let stairs = &results.sandbox.json("out/summary.json")["stairs"];
        assert!(
            stairs[1]["people"].as_f64().unwrap() >= 27.0,
            "{hazard}: {stairs}"
        );
        assert!(results.mean_egress_time() < 100.0, "{hazard}");
    }
}

#[test]
fn smoke_waits_at_a_door_until_it_opens_and_never_passes_one_that_stops_it() {
    // From the hazard it is 6 m to the door, and 8 m on to the person.
    let arrival = |door: &str, events: &str| {
        let scenario = format!(
            "floor = [{{ walkable = [[0, 0], [30, 0], [30, 10], [0, 10]], walls = [[[10, 0], [10, 4.5]], [[10, 5.5], [10, 10]]] }}]
            exit = [{{ line = [[18.5, 10], [17.5, 10]] }}]
            door = [{{ name = 'd', line = [[10, 4.5], [10, 5.5]] {door} }}]
            event = [{events}]
            hazard = [{{ area = [[1, 4], [4, 4], [4, 6], [1, 6]], spread = 0.1 }}]
            {}",
            walker("positions = [[18, 5]]")
        );
        let margin = run(&scenario, &[]).people[0]["margin"].parse::<f64>();
        margin.ok().map(|seconds| (seconds / 10.0).round() * 10.0)
    };
    assert_eq!(arrival("", ""), Some(140.0));
    assert_eq!(
        arrival(", open = false", "{ time = 500, open = 'd' }"),
        Some(580.0)
    );
    assert_eq!(
        arrival(", open = false", "{ time = 20, open = 'd' }"),
        Some(140.0)
    );
    assert_eq!(arrival("", "{ time = 30, close = 'd' }"), None);
    assert_eq!(arrival(", stops_smoke = true", ""), None);
}

#[test]
fn a_hazard_may_be_on_a_stair_between_floors_that_repeat() {
    let scenario = "
        floor = [{ name = 'L{n}', walkable = [[0, 0], [12, 0], [12, 4], [6, 4], [6, 2], [2, 2], [2, 4], [0, 4]], repeat = { first = 0, last = 1, height = 3 } }]
        stair = [{ name = 's', top = { floor = 'L1', line = [[2, 2], [2, 4]] }, bottom = { floor = 'L0', line = [[6, 2], [6, 4]] } }]
        exit = [{ floor = 'L0', line = [[12, 1], [12, 2]] }]
        hazard = [{ floor = 's', area = [[3, 2], [5, 2], [5, 4], [3, 4]], extinction = 2 }]
        population = [{ floor = 'L*', positions = [[1, 1]] }]";
    let people = run(scenario, &[]).people;
    let seen = Vec::from_iter(people.iter().map(|it| number(it, "least_visibility")));
    assert_eq!(seen, [30.0, 1.5]);
}
