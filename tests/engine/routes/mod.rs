//! Which doors and stairs people take.

mod random;

use crate::scenes::load;
use outflow_building::DVec2;
use outflow_engine::{Event, Simulation};
use outflow_sdk::{BehaviourDefinition, BehaviourStrategy, Doorway, Intent, Pedestrian, Room};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Mutex};

const TWO_DOORS: &str = include_str!("two-doors.toml");
const TWO_STAIRS: &str = include_str!("two-stairs.toml");
const TWO_EXITS: &str = include_str!("two-stairs-two-exits.toml");

/// Means over some runs in which everyone gets out.
#[derive(Debug, Default)]
struct Means {
    seconds: f64,
    /// Crossings by the gate's name and their direction.
    crossings: BTreeMap<(String, i8), f64>,
    changed_way: f64,
    people: f64,
    /// People who turned round more than twice.
    ditherers: f64,
}

impl Means {
    fn by(&self, gate: &str) -> f64 {
        self.crossings
            .iter()
            .filter(|(key, _)| key.0 == gate)
            .map(|(_, people)| people)
            .sum()
    }
}

/// Counts how often someone's path doubles back, in strides of a metre and a half.
#[derive(Clone, Default)]
struct Turns {
    from: Option<DVec2>,
    stride: DVec2,
    count: u32,
}

impl Turns {
    fn add(&mut self, at: DVec2) {
        let stride = at - *self.from.get_or_insert(at);
        if stride.length() > 1.5 {
            self.count += u32::from(stride.normalize().dot(self.stride) < -0.5);
            (self.from, self.stride) = (Some(at), stride.normalize());
        }
    }
}

fn means(text: &str, runs: u32) -> Means {
    let (model, share, mut means) = (load(text).model, 1.0 / f64::from(runs), Means::default());
    for run in 1..=runs {
        let mut run = Simulation::new(&model, 1, run.into()).unwrap();
        let mut turns = vec![Turns::default(); run.inside()];
        while !run.is_over() {
            run.step().unwrap();
            for crossing in run.crossings() {
                let name = model.building().gates()[crossing.gate].name.clone();
                *means
                    .crossings
                    .entry((name, crossing.direction))
                    .or_default() += share;
            }
            let changes = run
                .events()
                .iter()
                .filter(|event| matches!(event, Event::ChangedWay { .. }));
            means.changed_way += share * changes.count() as f64;
            if run.time().fract() == 0.0 {
                for person in run.people() {
                    turns[person.id as usize - 1].add(person.location.position.truncate());
                }
            }
        }
        assert_eq!(run.inside(), 0, "{text}");
        means.seconds += share * run.time();
        means.people = turns.len() as f64;
        means.ditherers += share * turns.iter().filter(|turns| turns.count > 2).count() as f64;
    }
    means
}

/// The same scenario with more keys for its last table, which is its population.
fn with(text: &str, keys: &str) -> String {
    format!("{text}\n{keys}\n")
}

fn with_key(text: &str, name: &str, key: &str) -> String {
    let name = format!("name = \"{name}\"");
    assert!(text.contains(&name));
    text.replace(&name, &format!("{name}\n{key}"))
}

#[test]
fn two_doors_in_sight_take_hardly_longer_than_two_exits() {
    let doors = means(TWO_DOORS, 6);
    let exits = means(&TWO_DOORS.replace("[[door]]", "[[exit]]"), 6);
    assert!(doors.seconds < 1.15 * exits.seconds, "{doors:?} {exits:?}");
    assert!(doors.by("far") > 80.0 && doors.ditherers < 2.0, "{doors:?}");
}

#[test]
fn the_shortest_way_is_kept_by_those_who_do_not_weigh_queues() {
    let found = means(&with(TWO_DOORS, "route_choice = 'shortest'"), 1);
    assert!(
        found.changed_way == 0.0 && found.by("far") < 50.0,
        "{found:?}"
    );
}

#[test]
fn two_stairs_share_a_crowd_that_stands_by_one() {
    let found = means(TWO_STAIRS, 2);
    assert!(
        found.by("north").min(found.by("south")) > 200.0 / 3.0,
        "{found:?}"
    );
    assert!(found.seconds < 125.0 && found.ditherers < 2.0, "{found:?}");
}

#[test]
fn an_exit_is_priced_by_the_narrowest_place_on_the_way_and_by_its_flow_limit() {
    let alone = with(TWO_EXITS, "route_choice = 'shortest'");
    for text in [TWO_EXITS, &alone] {
        let [narrow, wide] = [text, &with_key(text, "s", "width = 4")].map(|text| means(text, 12));
        assert!(
            wide.seconds < 1.03 * narrow.seconds && narrow.seconds < 125.0,
            "{narrow:?} {wide:?}"
        );
    }
    let limited = means(&with_key(&alone, "s", "max_flow = 0.3"), 1);
    // The stairs need some 110 s, in which that exit can pass 33.
    assert!(
        (20.0..40.0).contains(&limited.by("s")) && limited.seconds < 140.0,
        "{limited:?}"
    );
}

#[test]
fn a_row_of_turnstiles_is_used_evenly() {
    let found = means(include_str!("turnstiles.toml"), 2);
    assert!(found.seconds < 150.0 && found.ditherers < 3.0, "{found:?}");
}

#[test]
fn people_wait_at_a_shut_gate_only_if_told_to_and_if_it_will_open() {
    let text = include_str!("late-gate.toml");
    let queued = with_key(text, "gate", "queue_when_closed = true");
    assert!(means(text, 1).seconds > 90.0);
    assert!((64.0..68.0).contains(&means(&queued, 1).seconds));
    let never = queued.replace("open = \"gate\"", "close = \"gate\"");
    let found = means(
        &with(&never, "[[exit]]\nname = 'far'\nline = [[38, 4], [40, 4]]"),
        1,
    );
    assert!(found.seconds < 45.0, "{found:?}");
}

#[test]
fn nobody_passes_a_stair_or_a_door_against_its_direction() {
    let text = include_str!("up-escalator.toml");
    assert_eq!(means(text, 1).by("up escalator"), 0.0);
    assert!(
        means(&text.replace("one_way = \"up\"", "one_way = \"down\""), 1).by("up escalator") > 25.0
    );
    let eastwards = |x| {
        let found = means(
            &with_key(TWO_DOORS, "near", &format!("one_way = [{x}, 5]")),
            1,
        );
        found.crossings.get(&("near".to_owned(), 1)).copied()
    };
    assert!(eastwards(3).is_none() && eastwards(15) > Some(80.0));
}

#[test]
fn people_use_their_via_while_they_can_and_never_what_they_avoid() {
    for (text, keys, gate) in [
        (TWO_STAIRS, "via = ['n*']", "north"),
        (TWO_EXITS, "via = ['north']", "north"),
        (TWO_STAIRS, "avoid = ['south']", "north"),
        (TWO_DOORS, "via = ['far']", "far"),
        (TWO_DOORS, "avoid = ['near']", "far"),
    ] {
        let found = means(&with(&text.replace("count = 200", "count = 80"), keys), 1);
        assert_eq!(found.by(gate), 80.0, "{keys}: {found:?}");
    }
    let shut = means(
        &with(
            TWO_STAIRS,
            "via = ['north']\n[[event]]\ntime = 40\nclose = 'north'",
        ),
        1,
    );
    // It takes them on for some 35 s, at over one a second.
    assert!((30.0..55.0).contains(&shut.by("north")), "{shut:?}");
}

#[test]
fn those_who_are_sent_to_a_stair_stay_on_it_and_nobody_climbs_to_reach_it() {
    let office = include_str!("../../../maps/office.toml").replace("format = 1", "");
    let sent = with_key(&office, "staff", "via = ['east*flight*']");
    let found = means(&with_key(&sent, "visitors", "via = ['east stair 1']"), 1);
    assert!(
        found
            .crossings
            .keys()
            .all(|(gate, way)| !gate.contains("flight") || gate.starts_with("east") && *way == 1),
        "{found:?}"
    );
    assert!(
        found.by("west") > 5.0 && found.by("east lower flight 1") > 150.0,
        "{found:?}"
    );
}

#[test]
fn the_same_ways_are_chosen_on_any_number_of_threads_and_by_any_run_first() {
    let text = TWO_EXITS
        .replace("count = 200", "count = 2600")
        .replace("[14,20],[0,20]]", "[14,20],[-60,20],[-60,0]]");
    let text = text.replace(
        "area = [[0,0],[14,0],[14,8],[0,8]]",
        "radius = { distribution = 'uniform', min = 0.18, max = 0.21 }",
    );
    let ends = |threads, runs: &[u64]| {
        let (model, pool) = (
            load(&text).model,
            rayon::ThreadPoolBuilder::new().num_threads(threads),
        );
        let end = |&run: &u64| {
            let mut run = Simulation::new(&model, 1, run).unwrap();
            (0..100).for_each(|_| run.step().unwrap());
            Vec::from_iter(run.outcomes())
        };
        pool.build()
            .unwrap()
            .install(|| runs.iter().map(end).collect::<Vec<_>>().pop())
    };
    assert!(ends(1, &[1]) == ends(3, &[2, 1]));
}

#[test]
fn a_strategy_sees_its_room_and_the_queues_at_its_doorways() {
    #[derive(Clone, Default, Deserialize, Serialize)]
    struct Look {}
    type View = (Option<Room>, usize, Vec<Doorway>);
    static SEEN: Mutex<Vec<View>> = Mutex::new(Vec::new());
    impl BehaviourStrategy for Look {
        fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool {
            SEEN.lock()
                .unwrap()
                .push((me.room(), me.rooms().count(), me.doorways().collect()));
            true
        }

        fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent) {
            intent.decide_again_at(me.time + 1.0);
        }
    }
    let mut catalogue = outflow_behaviours::catalogue();
    catalogue
        .behaviours
        .push(BehaviourDefinition::of::<Look>("look", "Looks."));
    let watcher = "[[type]]\nname = 't'\ncollections.evacuation = ['look']
        [[population]]\npositions = [[1, 6]]\ntype = 't'";
    let text = format!(
        "format = 1\n{}",
        with(&with_key(TWO_DOORS, "far", "open = false"), watcher)
    );
    let scenario = outflow_scenario::load_text(&text, "s.toml".as_ref(), &[], &catalogue).unwrap();
    let mut run = Simulation::new(&scenario.model, 1, 1).unwrap();
    (0..50).for_each(|_| run.step().unwrap());
    let (room, rooms, doorways) = SEEN.lock().unwrap().pop().unwrap();
    assert_eq!(
        (room.map(|room| (room.index, room.area.round())), rooms),
        (Some((0, 144.0)), 2)
    );
    let facts = doorways
        .iter()
        .map(|it| (it.width, it.capacity, it.beyond, it.open));
    assert_eq!(
        Vec::from_iter(facts),
        [(1.0, 1.5, Some(1), true), (1.0, 1.5, Some(1), false)]
    );
    assert!(
        doorways[0].queue > Some(185.0) && doorways[1].queue == Some(0.0),
        "{doorways:?}"
    );
}

#[test]
fn the_built_in_plans_have_the_rooms_that_a_person_would_count() {
    // A floor of the office has six rooms, a corridor, an open plan and two stair lobbies; the
    // ground floor has a second open plan. The theatre is a hall and a foyer.
    for (text, rooms, doorways) in [
        (include_str!("../../../maps/office.toml"), 41, 40),
        (include_str!("../../../maps/theatre.toml"), 2, 2),
    ] {
        let model = load(&text.replace("format = 1", "")).model;
        let found = model.building();
        assert_eq!(
            (found.rooms().len(), found.doorways().len()),
            (rooms, doorways)
        );
    }
}
