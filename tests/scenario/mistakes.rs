//! Mistakes that need no geometry to find.

use crate::{ROOM, Sandbox, assert_refused, assert_says, changed, draft};

/// Adds a line to the room's population.
#[track_caller]
fn assert_line_refused(line: &str, parts: &[&str]) {
    assert_refused(&changed("pre_movement = 0", line), line, parts);
}

#[test]
fn a_misspelt_key_gets_the_nearest_known_one() {
    assert_line_refused(
        "sped = 1",
        &["population `staff`", "`sped`", "mean `speed`"],
    );
    assert_line_refused("[[exits]]", &["`exits`", "mean `exit`"]);
    assert_line_refused(
        r#"speed = { distribution = "normal", meen = 1 }"#,
        &["mean `mean`"],
    );
    assert_line_refused(r#"speed = { distribution = "nromal" }"#, &["mean `normal`"]);
    assert_refused(
        &changed("walkable", "walkabel"),
        "walkabel",
        &["mean `walkable`"],
    );
    assert_refused(
        &changed("[[exit]]", "[exit]"),
        "[exit]",
        &["double brackets"],
    );
}

#[test]
fn an_unknown_name_gets_the_nearest_known_one() {
    assert_line_refused(r#"floor = "Ground""#, &["floor `Ground`", "mean `ground`"]);
    assert_line_refused(r#"exits = ["wset"]"#, &["exit `wset`", "mean `west`"]);
    assert_line_refused(r#"type = "adlut""#, &["mean `adult`"]);
    assert_line_refused(r#"speed = "rimia""#, &["mean `rimea`"]);
    let event = format!("{ROOM}[[event]]\ntime = 1\nclose = \"lobby\"");
    assert_refused(&event, "close = ", &["event 1", "`lobby`", "`west`"]);
}

#[test]
fn a_name_may_be_used_once() {
    let door = format!("{ROOM}[[door]]\nline = [[5, 0], [5, 6]]\nname = 'west'");
    assert_refused(&door, "name = 'west'", &["duplicate", "exit", "`west`"]);
    let end = "{ floor = 'ground', line = [[0, 0], [1, 0]] }";
    let stair = format!("{ROOM}[[stair]]\nname = 'ground'\ntop = {end}\nbottom = {end}");
    assert_refused(&stair, "name = 'ground'", &["duplicate", "floor"]);
}

#[test]
fn a_bad_number_is_refused_by_its_field() {
    assert_line_refused("radius = -0.2", &["`radius`", "-0.2"]);
    assert_line_refused("speed = 0", &["`speed`", "m/s"]);
    assert_line_refused("speed = inf", &["`speed`", "finite"]);
    assert_line_refused("pre_movement = nan", &["`pre_movement`", "finite"]);
    assert_line_refused("speed = \"1,3\"", &["decimal point"]);
    for count in ["count = -5", "count = 2.5", "count = \"ten\""] {
        assert_refused(
            &changed("count = 10", count),
            count,
            &["`count`", "whole number"],
        );
    }
    assert_refused(
        &changed("[0, 3.2]", "[0, nan]"),
        "nan",
        &["`line`", "finite"],
    );
    assert_refused(&changed("[0, 3.2]", "[0, 3,2]"), "3,2", &["decimal comma"]);
    assert_refused(
        &changed("[0, 3.2]", "[0, 2]"),
        "line",
        &["different points"],
    );
    assert_refused(&changed("[10, 6]", "[1e400, 6]"), "1e400", &[]);
    let limit = outflow_engine::MAX_TIME_STEP.to_string();
    for step in ["time_step = 0", "time_step = 0.5", "time_step = 2"] {
        assert_refused(
            &format!("{ROOM}[simulation]\n{step}"),
            step,
            &["time_step", &limit],
        );
    }
}

#[test]
fn a_distribution_must_leave_something_sensible() {
    for (keys, said) in [
        ("'uniform', min = 2, max = 1", "`speed.min`"),
        ("'uniform', min = 0, max = 1", "`speed.min`"),
        ("'uniform', min = 1", "`max`"),
        ("'uniform', min = 1, max = 2, sd = 1", "not `sd`"),
        ("'normal', mean = 1, sd = -1", "`speed.sd`"),
        ("'normal', mean = 1, sd = 0.01, min = 2", "nothing"),
        ("'normal', mean = 1, sd = 0, min = 2", "nothing"),
        ("'lognormal', mean = -1, sd = 1", "`speed.mean`"),
        ("'weibull', scale = 1, shape = 0", "`speed.shape`"),
    ] {
        assert_line_refused(&format!("speed = {{ distribution = {keys} }}"), &[said]);
    }
}

#[test]
fn a_population_is_placed_in_exactly_one_way() {
    for text in [changed("count = 10", ""), format!("{ROOM}density = 1")] {
        assert_refused(&text, "[[population]]", &["`staff`", "exactly one"]);
    }
}

#[test]
fn types_are_checked_against_the_catalogue() {
    for (line, said) in [
        ("extends = 'slow'", "circle"),
        (
            "collections.evacuation = ['pre_movment']",
            "mean `pre_movement`",
        ),
        (
            "collections.evacuation = [{ behaviour = 'pre_movement', chanse = 1 }]",
            "mean `chance`",
        ),
        (
            "collections.evacuation = [{ behaviour = 'pre_movement', chance = 30 }]",
            "0 to 1",
        ),
        (
            "collections.evacuation = ['inherited', 'inherited']",
            "only once",
        ),
    ] {
        let text = format!("{ROOM}[[type]]\nname = 'slow'\n{line}");
        assert_refused(&text, line, &["type `slow`", said]);
    }
}

#[test]
fn a_later_format_is_refused_before_its_keys() {
    assert_refused(
        &changed("format = 1", "lifts = 3\nformat = 2"),
        "format = 2",
        &["format"],
    );
}

#[test]
fn a_bad_override_is_blamed_and_not_the_file() {
    for (set, said) in [
        ("population.staf.count=4", "mean `staff`"),
        ("population.staff.cuont=4", "mean `count`"),
        ("population.staff.count=-4", "whole number"),
        ("simulaton.seed=4", "mean `simulation`"),
        ("simulation.movement=desing", "mean `design`"),
        ("exit.west.open=no", "`true` or `false`"),
        ("door.west.open=false", "there are none"),
        ("simulation.max_time", "KEY=VALUE"),
    ] {
        let message = draft(ROOM, &[set]).err().unwrap().to_string();
        assert_says(&message, &[&format!("--set {set}"), said]);
    }
}

#[test]
fn a_fault_in_another_file_shows_that_file() {
    let sandbox = Sandbox::new();
    let check = || sandbox.outflow(&["check", "s.toml"]).expect(2).stderr;
    sandbox.write(
        "s.toml",
        "map = 'maps/m.toml'\n[[exit]]\nline = [[0, 0], [0, 0]]",
    );
    assert_says(&check(), &["s.toml:1:", "cannot read", "m.toml"]);
    sandbox.write(
        "maps/m.toml",
        "[[floor]]\n\nwalkable = { file = 'p.wkt' }\n[[exit]]\nline = 1",
    );
    assert_says(&check(), &["m.toml:5:", "`line`"]);
    sandbox.write("maps/m.toml", "[[floor]]\n\nwalkable = { file = 'p.wkt' }");
    sandbox.write("maps/p.wkt", "POLYGON ((0 0, 4 0,\n4 x, 0 0))");
    assert_says(&check(), &["p.wkt:2:3", "number"]);
    sandbox.write("maps/p.wkt", "POLYGON ((0 0, 4 0,\n4 4, 0 0))");
    assert_says(&check(), &["s.toml:3:", "different points"]);
}

#[test]
fn a_long_line_is_shown_only_around_the_fault() {
    let points = "[1, 2], ".repeat(5000);
    let text = changed("[10, 0], ", &format!("{points}[1, true], {points}"));
    let message = draft(&text, &[]).err().unwrap().to_string();
    assert_says(&message, &["s.toml:6:40025", "[1, true]"]);
    assert!(message.len() < 600, "{message}");
}
