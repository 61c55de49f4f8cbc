//! Past a limit the answer is a refusal that names it.

use crate::{ROOM, Sandbox, assert_says, changed, draft};

#[track_caller]
fn assert_past(text: &str, limit: &str) {
    assert_says(
        &draft(text, &[]).err().unwrap().to_string(),
        &["limit", limit],
    );
}

#[test]
fn file_size() {
    let sandbox = Sandbox::new();
    let file = std::fs::File::create(sandbox.path("s.toml")).unwrap();
    file.set_len(257 << 20).unwrap();
    assert_says(
        &sandbox.outflow(&["check", "s.toml"]).expect(2).stderr,
        &["s.toml", "256 MB"],
    );
}

#[test]
fn nesting() {
    assert_past(&format!("a = {}", "[".repeat(100_000)), "64");
    assert_past(&format!("a = {}", "{ b = ".repeat(65)), "64");
    assert_past(&format!("{}a = 1", "a.".repeat(100_000)), "64");
    let wkt = "GEOMETRYCOLLECTION (".repeat(100_000);
    assert_past(&format!("[[floor]]\nwalkable = '{wkt}'"), "64");
    let link = |n| format!("[[type]]\nname = 't{n}'\nextends = 't{}'\n", n + 1);
    let chain: String = (0..70).map(link).collect();
    assert_past(&format!("{ROOM}{chain}[[type]]\nname = 't70'"), "64");
}

#[test]
fn vertices() {
    let floor = |walkable: String| format!("[[floor]]\nwalkable = {walkable}");
    assert_past(
        &floor(format!("[{}]", "[1,2],".repeat(2_000_001))),
        "2 million",
    );
    assert_past(
        &floor(format!("'POLYGON (({}))'", "1 2,".repeat(2_000_001))),
        "2 million",
    );
}

#[test]
fn extent_holds_anywhere_in_a_survey_grid() {
    assert_past(&changed("[10, 6]", "[20001, 6]"), "20 km");
    let far = "[[floor]]\nwalkable = [[5e5, 5.7e6], [519999, 5.7e6], [5e5, 5700010]]";
    assert!(draft(far, &[]).is_ok());
}

#[test]
fn floors() {
    let floors = |count| "[[floor]]\nwalkable = [[0, 0], [1, 0], [0, 1]]\n".repeat(count);
    assert!(draft(&floors(200), &[]).is_ok());
    assert_past(&floors(201), "200");
    assert_past(&floors(201).replace("[[floor]]", "[[ floor ]]"), "200");
}

#[test]
fn people() {
    assert_past(&changed("count = 10", "count = 5_000_001"), "5 million");
    assert_past(
        &format!("{ROOM}[[population]]\ncount = 4_999_991"),
        "5 million",
    );
    let field = changed(
        "[10, 0], [10, 6], [0, 6]",
        "[9000, 0], [9000, 9000], [0, 9000]",
    );
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", field.replace("count = 10", "density = 1"));
    assert_says(
        &sandbox.outflow(&["check", "s.toml"]).expect(2).stderr,
        &["limit", "density"],
    );
}

#[test]
fn time() {
    assert_past(&format!("{ROOM}[simulation]\nmax_time = 86401"), "24 hours");
}
