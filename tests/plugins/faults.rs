use crate::{
    common::{Sandbox, plugin},
    support::{room, run},
};

const PEOPLE: &str =
    "{ name = 'p', type = 't', count = 3, area = [[0, 0], [4, 0], [4, 8], [0, 8]] }";

#[test]
#[ignore = "builds a plugin"]
fn a_fault_names_the_plugin_the_behaviour_the_person_and_the_time() {
    let (sandbox, library) = (Sandbox::new(), plugin("outflow-fixture"));
    let faults = [
        ("panic", "it panicked at"),
        ("steer", "velocity is not a finite number"),
        ("pace", "pace is not a finite number"),
        ("exit", "no exit number 7"),
        ("collection", "no collection `nowhere`"),
    ];
    for (how, cause) in faults {
        let scenario = room(
            &format!("{{ behaviour = 'faulty', how = '{how}' }}"),
            PEOPLE,
        );
        let error = run(&sandbox, &scenario, &["--plugin", &library])
            .expect(1)
            .stderr;
        let who = format!("plugin {library}: behaviour `faulty` of person 2 at 1.50 s: ");
        assert!(error.contains(&who) && error.contains(cause), "{error}");
        assert_eq!(error.lines().count(), 1, "{error}");
    }
}

#[test]
#[ignore = "builds a plugin"]
fn the_runs_before_a_fault_are_kept() {
    let (sandbox, library) = (Sandbox::new(), plugin("outflow-fixture"));
    let scenario = room("{ behaviour = 'faulty', chance = 0.1 }", PEOPLE);
    let error = run(
        &sandbox,
        &scenario,
        &["--plugin", &library, "--runs", "200", "--threads", "1"],
    )
    .expect(1)
    .stderr;
    let failed: usize = error
        .split(':')
        .nth(1)
        .unwrap()
        .trim_start_matches(" run ")
        .parse()
        .unwrap();
    assert!(
        failed > 1 && error.contains(&format!("\n{} finished run", failed - 1)),
        "{error}"
    );
    assert!(!sandbox.path("out/summary.json").exists());
}
