//! Fires that come from FDS's results.

use crate::{
    common::{Sandbox, assert_near, number, shared},
    fire::{CALM, run, run_in},
};

/// A folder with the built-in example and its FDS files, and that example's text.
fn example() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.outflow(&["example", "fire"]).expect(0);
    let text = sandbox.read("fire.toml");
    (sandbox, text)
}

/// The doses are those of FDS's own devices in that case.
#[test]
fn people_who_stand_at_the_devices_get_fdss_dose() {
    let (sandbox, text) = example();
    let plan = &text[text.find("[[floor]]").unwrap()..text.find("[[population]]").unwrap()];
    let people = "[[population]]\ntype = 'calm'\npre_movement = 999\n";
    let scenario = format!(
        "{CALM}simulation.max_time = 180\nfire = {{ fds = 'fire/two_storey.smv', incapacitation = false }}\n{plan}
        {people}floor = 'ground'\npositions = [[1.8, 3], [6.2, 1.4]]
        {people}floor = 'upper'\npositions = [[6.2, 1.4], [1.4, 1.8]]"
    );
    let batch = run_in(sandbox, &scenario, 3, &["--no-report"]);
    for (person, fed) in batch
        .people
        .iter()
        .zip([3.5383, 0.094331, 0.056696, 0.023692])
    {
        assert_near(number(person, "fed") / fed, 1.0, 0.01);
        assert_eq!(person["highest_radiation"], "");
    }
    assert_eq!(
        batch.summary["tenability"]["missing"],
        serde_json::json!(["radiation"])
    );
    assert_eq!(batch.summary["fire"]["runs_outlasting"], 0);
}

#[test]
fn a_run_that_outlasts_the_fire_is_no_certain_pass() {
    let (sandbox, text) = example();
    let sets = [
        "fire.time=160",
        "tenability.visibility=0",
        "tenability.temperature=999",
        "fire.incapacitation=false",
        "tenability.fed=99",
        "tenability.fed_heat=99",
    ];
    let options = Vec::from_iter(sets.into_iter().flat_map(|set| ["--set", set]));
    let batch = run_in(sandbox, &text, 0, &options);
    let air = &batch.summary["tenability"];
    assert_eq!(
        [
            &air["passed"],
            &air["certain"],
            &batch.summary["available_time"]["certain"]
        ],
        [true, false, false]
    );
    assert!(
        batch.printed.contains("no certain pass")
            && batch.printed.contains("outlasts the fire's data")
    );
}

#[test]
fn a_missing_cut_or_changed_slice_is_refused_and_the_folder_holds_none() {
    let (sandbox, text) = example();
    let sandbox = run_in(sandbox, &text, 0, &["--runs", "2"]).sandbox;
    let stored = std::fs::read_dir(sandbox.path("out")).unwrap();
    assert!(
        stored
            .map(|it| it.unwrap().metadata().unwrap().len())
            .sum::<u64>()
            < 500_000
    );
    let refusal = |options: &[&str]| {
        let usual = ["run", "s.toml", "--out", "out", "--runs", "3"];
        sandbox
            .outflow(&[&usual, options].concat())
            .expect(2)
            .stderr
    };
    assert!(refusal(&["--set", "fire.offset=[50, 0, 0]"]).contains("does not overlap the plan"));
    let slice = sandbox.path("fire/two_storey_1_2.sf");
    let mut bytes = std::fs::read(&slice).unwrap();
    // A value in the middle of the first frame.
    bytes[146 + 16 + 4 * 130] ^= 1;
    std::fs::write(&slice, &bytes).unwrap();
    assert!(refusal(&["--resume"]).contains("do not go on from"));
    std::fs::write(&slice, &bytes[..50_000]).unwrap();
    assert!(refusal(&[]).contains("two_storey_1_2.sf (TEMPERATURE): it is cut short"));
    std::fs::remove_file(&slice).unwrap();
    assert!(refusal(&[]).contains("it is missing"));
}

#[test]
fn a_pass_says_how_long_those_who_stay_inside_were_judged() {
    let (sandbox, text) = example();
    let text = text.replace("rooms = [\"gallery\"]", "rooms = [\"office\"]")
        + "[[alarm]]\nfloors = ['ground']\ntime = 0\n[[alarm]]\nfloors = ['upper']\ntime = false\n";
    let options = ["--set", "simulation.max_time=60"];
    let printed = run_in(sandbox, &text, 0, &options).printed;
    assert!(
        printed.contains("8 staying put were held to the limits until 50.0 s"),
        "{printed}"
    );
}

#[test]
fn the_commands_of_the_manual_run_and_reach_its_verdicts() {
    let blocks = include_str!("../../docs/fire.md").split("```");
    let lines = blocks
        .filter_map(|block| block.strip_prefix("sh\n"))
        .flat_map(str::lines);
    let sandbox = Sandbox::new();
    let printed = lines.map(|line| sandbox.outflow(&Vec::from_iter(line.split(' ').skip(1))));
    let printed = Vec::from_iter(printed.map(|output| output.expect(0).stdout));
    assert!(sandbox.read("mine.toml").contains("two_storey.smv"));
    assert!(printed[2].contains("cells at z = 5 m"), "{}", printed[2]);
    assert!(
        printed[3].contains("Fail: people were over"),
        "{}",
        printed[3]
    );
    assert!(printed[4].contains("Pass:"), "{}", printed[4]);
}

#[test]
#[ignore = "needs ../shared"]
fn a_shared_case_with_only_visibility_says_what_is_missing() {
    let smv = shared("fire/pub_680_visibility/visibility_adjustment.smv");
    let batch = run(
        &format!(
            "fire = {{ fds = '{smv}', time = 22.1472969, head_height = 2 }}
            simulation = {{ max_time = 0.01, time_step = 0.01 }}
            floor = [{{ walkable = [[0, 0], [12, 0], [12, 10], [0, 10]] }}]
            exit = [{{ line = [[0, 1], [0, 2]] }}]
            population = [{{ positions = [[3, 8.5]] }}]"
        ),
        3,
    );
    assert_near(number(&batch.people[0], "least_visibility"), 5.974, 0.05);
    assert_eq!(
        [
            &batch.people[0]["fed"],
            &batch.people[0]["highest_temperature"]
        ],
        [""; 2]
    );
    let warnings = batch.summary["warnings"].to_string();
    assert!(warnings.contains("carbon monoxide") && warnings.contains("outside every mesh"));
}
