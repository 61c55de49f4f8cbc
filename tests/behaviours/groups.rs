use crate::{
    common::{Row, number},
    scenes::{ROOM, Results, run},
};
use std::collections::BTreeMap;

fn groups(results: &Results) -> Vec<Vec<&Row>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for person in &results.people {
        groups
            .entry((&person["run"], &person["group"]))
            .or_default()
            .push(person);
    }
    groups.into_values().collect()
}

fn spread(group: &[&Row], column: &str) -> f64 {
    let values = || group.iter().map(|person| number(person, column));
    values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min)
}

#[test]
fn groups_of_slow_and_fast_people_leave_together() {
    let speed = "{ distribution = 'uniform', min = 0.5, max = 1.6 }";
    let scenario = format!(
        "{ROOM}population = [{{ name = 'p', count = 100, type = 'friends', group_size = 4, speed = {speed} }}]"
    );
    let results = run(&scenario, &["--runs", "4"]);
    let together = |group: &&Vec<&Row>| {
        group
            .iter()
            .all(|person| person["exit"] == group[0]["exit"])
            && spread(group, "egress_time") <= 10.0
    };
    let groups = groups(&results);
    assert_eq!(groups.len(), 100);
    assert!(groups.iter().filter(together).count() >= 95);
}

#[test]
fn friends_start_side_by_side_in_groups_of_three_to_five() {
    let results = run(
        &format!("{ROOM}population = [{{ name = 'p', count = 60, type = 'friends' }}]"),
        &[],
    );
    let groups = groups(&results);
    let mut sizes: Vec<_> = groups.iter().map(Vec::len).collect();
    sizes.sort_unstable();
    assert_eq!((sizes[1], sizes[sizes.len() - 1]), (3, 5));
    assert!(
        groups
            .iter()
            .all(|group| spread(group, "x").max(spread(group, "y")) < 4.0)
    );
}

fn pair(leader: &str, follower: &str) -> String {
    format!(
        "{ROOM}population = [{{ name = 'leader', group = 'g', speed = 1, {leader} }}, {{ name = 'follower', group = 'g', speed = 1, {follower} }}]\n"
    )
}

#[test]
fn a_leader_waits_for_a_follower_until_the_time_out() {
    let set_off = |pre_movement| {
        let follower = format!("positions = [[11, 6]], pre_movement = {pre_movement}");
        number(
            &run(&pair("positions = [[10, 6]]", &follower), &[]).people[0],
            "set_off",
        )
    };
    assert_eq!(set_off(20), 20.0);
    assert_eq!(set_off(200), 60.0);
}

#[test]
fn a_follower_takes_the_leaders_exit_and_not_their_own_nearest() {
    assert_eq!(
        run(&pair("positions = [[14, 6]]", "positions = [[17, 6]]"), &[]).by_exit("west"),
        2
    );
}

#[test]
fn when_the_leader_is_cut_off_the_next_member_leads() {
    let scenario = "
        floor = [{ name = 'f', walkable = [[0, 0], [30, 0], [30, 4], [0, 4]], walls = [[[10, 0], [10, 1.5]], [[10, 2.5], [10, 4]]] }]
        door = [{ name = 'door', line = [[10, 1.5], [10, 2.5]] }]
        exit = [{ name = 'exit', line = [[30, 1], [30, 3]] }]
        event = [{ time = 1, close = 'door' }, { time = 100, open = 'door' }]
        population = [{ name = 'p', positions = [[6, 2], [12, 1], [12, 3]], speed = 1, group_size = 3 }]";
    let times: Vec<_> = run(scenario, &[])
        .people
        .iter()
        .map(|person| number(person, "egress_time"))
        .collect();
    assert!(
        times[0] > 120.0 && times[1] < 25.0 && times[2] < 25.0,
        "{times:?}"
    );
}

#[test]
fn nobody_waits_in_a_door() {
    // The leader's follower is far behind, so the leader would wait in the only way out.
    let scenario = "
        floor = [{ name = 'f', walkable = [[0, 0], [60, 0], [60, 6], [0, 6]], walls = [[[50, 0], [50, 2.65]], [[50, 3.35], [50, 6]]] }]
        exit = [{ name = 'exit', line = [[60, 2], [60, 4]] }]
        population = [
            { name = 'pair', positions = [[50, 3], [1, 3]], speed = 1, group_size = 2 },
            { name = 'other', positions = [[45, 3]], speed = 1 },
        ]";
    let results = run(scenario, &[]);
    assert!(number(&results.people[2], "egress_time") < 20.0);
    assert!(number(&results.people[0], "egress_time") > 50.0);
}
