use crate::{
    common::{Sandbox, number},
    scenes::{ROOM, run},
};

const PLACES: &str = "
place = [
    { name = 'desks', kind = 'work', area = [[3, 8], [12, 8], [12, 12], [3, 12]], dwell = 20 },
    { name = 'cafe', kind = 'hospitality', area = [[18, 0], [27, 0], [27, 4], [18, 4]], dwell = 10 },
]
";
const VISITORS: &str =
    "{ name = 'visitors', count = 40, arrival = { distribution = 'uniform', min = 0, max = 240 } }";

#[test]
fn the_alarm_finds_a_building_in_use_and_counts_only_those_inside() {
    let scenario = format!(
        "simulation.alarm = 200{ROOM}{PLACES}population = [{{ name = 'staff', count = 10, pre_movement = 5 }}, {VISITORS}]"
    );
    let results = run(&scenario, &[]);
    let with = |status: &str| {
        Vec::from_iter(
            results
                .people
                .iter()
                .filter(|person| person["status"] == status),
        )
    };
    let (out, left, absent) = (with("out"), with("left"), with("absent"));
    assert!(left.len() > 5 && absent.len() > 2 && out.len() > 15);
    assert_eq!(out.len() + left.len() + absent.len(), 50);
    assert!(
        left.iter()
            .chain(&absent)
            .all(|person| person["egress_time"].is_empty() && person["population"] == "visitors")
    );
    for person in &out {
        assert!((0.0..40.0).contains(&number(person, "egress_time")));
        assert!(
            number(person, "distance") < 20.0,
            "only the walk after the alarm counts"
        );
    }
    for person in left {
        let entrance = if number(person, "x") < 15.0 {
            "west"
        } else {
            "east"
        };
        assert_eq!(person["exit"], entrance);
    }
    assert_eq!(
        results.sandbox.table("out/runs.csv")[0]["evacuated"],
        out.len().to_string()
    );
}

#[test]
fn people_stay_for_the_dwell_time_at_the_kinds_of_place_that_they_visit() {
    let scenario = format!(
        "simulation.alarm = 100{ROOM}{PLACES}
        type = [{{ name = 'guest', collections.normal = [{{ behaviour = 'visit_places', kinds = ['hospitality'], stops = 1 }}, 'go_home', 'wait_at_destination'] }}]
        population = [{{ name = 'p', type = 'guest', positions = [[2, 2]], speed = 1 }}]"
    );
    let results = run(&scenario, &[]);
    let (came, went) = (
        results.performed("wait_at_destination")[0],
        results.performed("go_home")[0],
    );
    assert!((18.0..19.0).contains(&number(came, "x")));
    assert_eq!(number(went, "time") - number(came, "time"), 10.0);
    assert_eq!(results.people[0]["status"], "left");
}

#[test]
fn everything_at_once_gives_the_same_bytes_on_any_number_of_threads() {
    let scenario = format!(
        "simulation = {{ alarm = 4, max_time = 12 }}
        floor = [{{ name = 'hall', walkable = [[0, 0], [50, 0], [50, 30], [0, 30]] }}]
        exit = [{{ name = 'west', line = [[0, 5], [0, 8]] }}, {{ name = 'east', line = [[50, 5], [50, 8]] }}]{PLACES}
        hazard = [{{ area = [[0, 10], [3, 10], [3, 13], [0, 13]], start = 3, spread = 0.5 }}]
        population = [
            {{ name = 'a', count = 300, type = 'friends', exit_choice = 'follow', pre_movement = 3 }},
            {{ name = 'b', count = 800, exit_choice = 'quickest' }},
            {VISITORS},
        ]"
    );
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", format!("format = 1\n{scenario}"));
    for threads in ["1", "4"] {
        let arguments = [
            "run",
            "s.toml",
            "--no-report",
            "--decisions",
            "--threads",
            threads,
            "--out",
            threads,
        ];
        sandbox.outflow(&arguments).expect(3);
    }
    for table in ["people.csv", "decisions.csv"] {
        assert!(sandbox.read(&format!("1/{table}")) == sandbox.read(&format!("4/{table}")));
    }
}
