use crate::scenes::{ROOM, number, run};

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
    assert_eq!(results.performed("avoid_smoke").len(), 1);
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
