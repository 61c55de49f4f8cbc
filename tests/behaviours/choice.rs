use crate::{
    common::number,
    scenes::{ROOM, run},
};

fn crowd(choice: &str) -> String {
    format!(
        "{ROOM}population = [{{ name = 'p', count = 200, area = [[0, 0], [12, 0], [12, 12], [0, 12]], exit_choice = '{choice}' }}]"
    )
}

#[test]
fn weighing_queues_empties_a_room_a_quarter_sooner_without_dithering() {
    let [nearest, quickest] =
        ["nearest", "quickest"].map(|choice| run(&crowd(choice), &["--runs", "2"]));
    assert_eq!(nearest.by_exit("east"), 0);
    assert!(quickest.mean_egress_time() < 0.75 * nearest.mean_egress_time());
    let turned_back = quickest.performed("quickest_exit").len() - quickest.by_exit("east");
    assert!(
        turned_back <= 40,
        "{turned_back} changes of mind came to nothing"
    );
}

#[test]
fn without_a_queue_the_quickest_exit_is_the_nearest() {
    let results = run(&crowd("quickest"), &["--set", "population.p.count=5"]);
    assert_eq!(results.by_exit("west"), 5);
}

#[test]
fn people_pass_a_near_exit_for_a_familiar_one_until_it_closes() {
    let scenario = format!(
        "{ROOM}population = [{{ name = 'p', positions = [[5, 6]], speed = 1, exit_choice = 'familiar', familiar_exits = ['east'] }}]\n"
    );
    assert_eq!(run(&scenario, &[]).by_exit("east"), 1);
    let closing = run(
        &(scenario + "event = [{ time = 3.9, close = 'east' }]"),
        &[],
    );
    assert_eq!(closing.by_exit("west"), 1);
    assert!((12.0..16.0).contains(&number(&closing.people[0], "egress_time")));
}

/// The exit of someone who follows others, while a guide passes them on the way to the far exit.
fn followers_exit(walls: &str, guide: [f64; 2], keys: &str) -> String {
    let scenario = format!(
        "{ROOM}population = [
            {{ name = 'subject', positions = [[14, 6]], speed = 1, exit_choice = 'follow' {keys} }},
            {{ name = 'guide', positions = [{guide:?}], speed = 1, exits = ['east'] }},
        ]"
    );
    let walls = format!("floor.room.walls={walls}");
    run(&scenario, &["--set", &walls]).people[0]["exit"].clone()
}

#[test]
fn only_those_in_sight_are_followed() {
    let (beside, behind) = ([10.0, 9.0], [17.0, 6.0]);
    assert_eq!(followers_exit("[]", beside, ""), "east");
    assert_eq!(
        followers_exit("[[[2, 7.5], [28, 7.5]]]", beside, ""),
        "west"
    );
    assert_eq!(followers_exit("[]", beside, ", sight = 2"), "west");
    assert_eq!(followers_exit("[]", behind, ""), "west");
    assert_eq!(
        followers_exit("[]", behind, ", field_of_view = 360"),
        "east"
    );
}

#[test]
fn a_run_says_when_many_changed_their_way_unless_they_were_told_to() {
    let is_noted = |keys: &str| {
        let results = run(
            &format!("{}{keys}", include_str!("../engine/routes/two-doors.toml")),
            &[],
        );
        (results.sandbox.json("out/summary.json")["warnings"].to_string())
            .contains("changed their way")
    };
    assert_eq!(
        ["", "route_choice = 'quickest'"].map(is_noted),
        [true, false]
    );
}
