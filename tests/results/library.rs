//! The root package's library, as a program uses it.

use crate::{
    common::plugin,
    scenes::{ROOM, assert_has, with},
};
use outflow::{Batch, ErrorKind, Results, Scenario, Source, Table, Trajectories};
use serde_json::json;
use std::sync::{
    Barrier, Once,
    atomic::{AtomicBool, Ordering},
};

const TABLES: [(Table, &str); 4] = [
    (Table::Runs, "runs.csv"),
    (Table::People, "people.csv"),
    (Table::Crossings, "crossings.csv"),
    (Table::Clearing, "clearing.csv"),
];

fn room() -> Scenario {
    Source::text(ROOM).load().unwrap()
}

#[test]
fn a_batch_in_memory_or_in_a_folder_is_that_of_the_command() {
    let sandbox = with(ROOM);
    let line = "run s.toml --set population.staff.count=9 --seed 4 --runs 5 --trajectories";
    sandbox.line(&format!("{line} --out command")).expect(0);
    let source = Scenario::load(sandbox.path("s.toml")).unwrap().source();
    let scenario = source.set("population.staff.count", 9).seed(4).load();
    let scenario = scenario.unwrap();
    let batch = Batch::new(5).folder(sandbox.path("program"));
    let written = scenario.run(batch.trajectories(Trajectories::Text, 10.0));
    sandbox.assert_same("command", "program");

    let opened = Results::open(sandbox.path("command")).unwrap();
    let track = sandbox.path("command/trajectories/run-5/ground.txt");
    assert_eq!(opened.trajectories(5).unwrap(), [track]);
    assert!(opened.trajectories(6).is_err() && opened.table(Table::Decisions).is_err());
    for results in [
        scenario.run(Batch::new(5)).unwrap(),
        written.unwrap(),
        opened,
    ] {
        assert_eq!(results.summary(), sandbox.json("command/summary.json"));
        for (table, name) in TABLES {
            let text = sandbox.read(&format!("command/{name}"));
            assert_eq!(results.table(table).unwrap(), text);
        }
        let longest = results.egress_times().iter().flatten().copied();
        assert_eq!(results.egress_time().p95, longest.reduce(f64::max));
    }
}

#[test]
fn a_scenario_built_in_code_takes_the_time_worked_out_by_hand() {
    let corridor = Source::tables(&json!({
        "simulation": { "available_time": 25 },
        "floor": [{ "name": "hall", "walkable": [[0, 0], [21, 0], [21, 2], [0, 2]] }],
        "exit": [{ "name": "end", "line": [[21, 0], [21, 2]] }],
        "population": [{ "name": "one", "positions": [[1, 1]], "speed": 1, "pre_movement": 3 }],
    }));
    let corridor = corridor.unwrap();
    let results = corridor.load().unwrap().run(Batch::new(1)).unwrap();
    assert!((23.0..24.0).contains(&results.egress_times()[0].unwrap()));
    assert_eq!(results.passed(), Some(true));

    let cut = corridor.set("simulation.max_time", 5).load().unwrap();
    let results = cut.run(Batch::new(2)).unwrap();
    assert_eq!(
        (results.incomplete_runs(), results.passed()),
        (2, Some(false))
    );
    assert_eq!(results.egress_time().p95, None);
}

#[test]
fn a_stepped_run_is_that_run_of_the_batch_and_can_be_steered() {
    let scenario = room();
    let mut run = scenario.start(2).unwrap();
    let people = run.people();
    assert!(people.iter().map(|person| person.id).eq(1..=12));
    assert_eq!((people[0].population, people[0].floor), ("staff", "ground"));
    while !run.is_over() {
        run.step().unwrap();
    }
    assert!(run.people().is_empty());
    let batch = scenario.run(Batch::new(2)).unwrap();
    assert_eq!(
        run.finish().unwrap().egress_times(),
        &batch.egress_times()[1..]
    );

    let mut run = scenario.start(1).unwrap();
    (0..5).for_each(|_| run.step().unwrap());
    run.close("east").and(run.open("west")).unwrap();
    assert_has(&run.close("wets").unwrap_err().to_string(), &["west"]);
    let events = format!(
        "{ROOM}[[event]]\ntime = {0}\nclose = 'east'\n[[event]]\ntime = {0}\nopen = 'west'",
        run.time()
    );
    let steered = run.finish().unwrap();
    assert_eq!(steered.summary()["exits"][1]["people"], 12.0);
    let written = Source::text(events).load().unwrap().run(Batch::new(1));
    assert_eq!(steered.egress_times(), written.unwrap().egress_times());
}

#[test]
fn two_studies_run_at_once_and_cancelling_one_leaves_the_other_alone() {
    let sandbox = with(ROOM);
    let small = Source::text(ROOM).set("population.staff.count", 5);
    let (small, large) = (small.load().unwrap(), room());
    let (both, stop) = (Barrier::new(2), AtomicBool::new(false));
    let (met, mut last) = ([Once::new(), Once::new()], None);
    let folder = || Batch::new(8).threads(1).folder(sandbox.path("cut"));
    let (cancelled, finished) = std::thread::scope(|scope| {
        // The second stands in its first run until the first has been told to stop.
        let first = folder().cancel_when(|| stop.load(Ordering::Relaxed));
        let first = first.on_progress(|progress| {
            if progress.done > 2.5 {
                stop.store(true, Ordering::Relaxed);
                met[0].call_once(|| _ = both.wait());
            }
        });
        let second = Batch::new(6).threads(2).on_progress(|progress| {
            if progress.done > 0.0 {
                met[1].call_once(|| _ = both.wait());
            }
            last = Some((progress.done, progress.runs));
        });
        let first = scope.spawn(|| large.run(first));
        let second = small.run(second);
        (first.join().unwrap(), second)
    });
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(last, Some((6.0, 6)));
    let alone = small.run(Batch::new(6)).unwrap();
    assert_eq!(finished.unwrap().summary(), alone.summary());

    let mut left = 0;
    let resumed = large.run(folder().on_progress(|progress| left = progress.runs));
    assert_eq!(
        resumed.unwrap().summary(),
        large.run(Batch::new(8)).unwrap().summary()
    );
    assert_eq!(left, 6);
}

#[test]
fn bad_input_is_refused_with_the_message_of_the_command() {
    let sandbox = with(ROOM);
    let path = sandbox.path("s.toml");
    let error = Source::file(&path).set("exit.eats.width", 2).load();
    let said = sandbox.line("run s.toml --set exit.eats.width=2").expect(2);
    assert_eq!(format!("{}\n", error.unwrap_err()), said.stderr);
    let scenario = room();
    for batch in [
        Batch::new(0),
        Batch::new(u64::MAX),
        Batch::until_within(f64::NAN, 100),
        Batch::until_within(5.0, 0),
        Batch::new(1).decisions(true),
        (Batch::new(1).folder(sandbox.path("a"))).trajectories(Trajectories::Text, 0.0),
        Batch::new(1).folder(sandbox.path("")),
    ] {
        assert_eq!(scenario.run(batch).unwrap_err().kind(), ErrorKind::Input);
    }
    assert!(scenario.start(0).is_err() && Source::tables(&[1, 2]).is_err());
    assert_eq!(Vec::from_iter(sandbox.tree("").into_keys()), ["s.toml"]);
}

#[test]
#[ignore = "builds a plugin"]
fn a_plugin_belongs_to_the_scenario_that_loaded_it() {
    let text =
        format!("{ROOM}[[type]]\nname = 't'\ncollections.evacuation = ['warden', 'inherited']");
    let (source, sandbox) = (Source::text(text), with(ROOM));
    for _ in 0..2 {
        source
            .clone()
            .plugin(plugin("outflow-warden"))
            .load()
            .unwrap();
        assert_has(&source.load().unwrap_err().to_string(), &["warden"]);
    }
    room().run(Batch::new(1).folder(sandbox.path("a"))).unwrap();
    assert!(sandbox.json("a/manifest.json")["plugins"].is_null());
}

#[test]
fn a_lift_is_closed_as_an_event_would_close_it() {
    let text = include_str!("../mobility/cases/lift.toml");
    let scenario = Source::text(text).load().unwrap();
    let mut run = scenario.start(1).unwrap();
    run.close("a").unwrap();
    let steered = run.finish().unwrap();
    assert_eq!(steered.summary()["lifts"][0]["people"], 0.0);
    let event = format!("{text}[[event]]\ntime = 0\nclose = 'a'");
    let written = Source::text(event).load().unwrap().run(Batch::new(1));
    assert_eq!(steered.egress_times(), written.unwrap().egress_times());
}
