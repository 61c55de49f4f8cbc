//! A sweep's combinations, side by side.

use crate::scenes::{ROOM, with};
use outflow::{Batch, ErrorKind, Source};
use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

fn counts(values: &[u32]) -> [(String, Vec<String>); 1] {
    let values = values.iter().map(u32::to_string).collect();
    [("population.staff.count".into(), values)]
}

/// How many combinations of the sweep in this folder are being worked on.
fn under_way(folder: &Path) -> usize {
    let batches = fs::read_dir(folder.join("unfinished/work/results"));
    (batches.into_iter().flatten().flatten())
        .filter(|batch| batch.path().join("unfinished/work").exists())
        .count()
}

#[test]
fn any_number_of_threads_gives_the_same_bytes_and_the_same_lines() {
    let sandbox = with(&ROOM.replace("open = false", ""));
    let outputs = [1, 2, 7].map(|threads| {
        let run = |rest: &str| {
            let sweep = "sweep s.toml --vary population.staff.count=12,2 --discount";
            let output = sandbox.line(&format!("{sweep} --threads {threads} --out a {rest}"));
            let output = output.expect(0);
            output.stdout + &output.stderr
        };
        let lines = run("--runs 2") + &run("--runs 3 --resume");
        fs::rename(sandbox.path("a"), sandbox.path(&format!("on-{threads}"))).unwrap();
        lines
    });
    assert_eq!(outputs[0].matches("Resuming after 2").count(), 6);
    for (threads, output) in [2, 7].iter().zip(&outputs[1..]) {
        sandbox.assert_same("on-1", &format!("on-{threads}"));
        assert_eq!(*output, outputs[0]);
    }
}

#[test]
fn the_first_bad_combination_is_named_even_if_a_later_one_fails_sooner() {
    let sandbox = with(ROOM);
    let errors = [1, 4].map(|threads| {
        let sweep = "sweep s.toml --vary population.staff.count=4,5,190,many --out a --threads";
        let output = sandbox.line(&format!("{sweep} {threads}")).expect(2);
        assert!(!sandbox.path("a").exists());
        output.stderr
    });
    assert!(errors[0].contains("190"), "{}", errors[0]);
    assert_eq!(errors[0], errors[1]);
}

#[test]
fn small_combinations_run_at_once_and_are_cancelled_and_resumed_together() {
    let sandbox = with(ROOM);
    let (source, vary) = (Source::text(ROOM), counts(&[12, 3, 5, 7]));
    let batch = |name, threads| Batch::new(3).threads(threads).folder(sandbox.path(name));
    let mut seen = Vec::new();
    let plain = batch("plain", 3).on_progress(|now| seen.push((now.done, now.runs)));
    source.sweep(&vary, None, plain).unwrap();
    assert!(seen.is_sorted() && seen.iter().all(|now| now.1 == 12));
    assert_eq!(seen.last(), Some(&(12.0, 12)));

    let (cut, start) = (sandbox.path("cut"), Instant::now());
    let were_two = AtomicBool::new(false);
    let once_two_have_begun = || {
        loop {
            let now = under_way(&cut);
            were_two.fetch_or(now == 2, Relaxed);
            if now == 0 || were_two.load(Relaxed) {
                return were_two.load(Relaxed);
            }
            assert!(start.elapsed() < Duration::from_secs(60), "one at a time");
            thread::sleep(Duration::from_millis(1));
        }
    };
    let cancelled = source.sweep(
        &vary,
        None,
        batch("cut", 2).cancel_when(once_two_have_begun),
    );
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
    source.sweep(&vary, None, batch("cut", 2)).unwrap();
    sandbox.assert_same("plain", "cut");
}

#[test]
fn large_combinations_take_turns() {
    let hall = "simulation.max_time = 0.2
        floor = [{ walkable = [[0, 0], [150, 0], [150, 150], [0, 150]] }]
        exit = [{ line = [[0, 2], [0, 4]] }]
        population = [{ name = 'staff', count = 1 }]";
    let sandbox = with(hall);
    let folder = sandbox.path("a");
    let batch = Batch::new(1).threads(3).folder(&folder).report(false);
    let batch = batch.cancel_when(|| under_way(&folder) > 1);
    let table = Source::text(hall).sweep(&counts(&[10_001, 5, 10_002]), None, batch);
    assert_eq!(table.unwrap().lines().count(), 4);
}
