//! An edit rewrites what it must, and nothing else.

use crate::*;
use outflow_editor::Key;

#[test]
fn moving_an_exit_changes_only_the_numbers_that_move() {
    let mut document = of(ROOM);
    let exit = find(&document, "exit", "west");
    let moved = line([[0.0, 4.1 + 0.2], [0.0, 5.2]]);
    document.set_shapes(exit, "line", &[moved]).unwrap();
    assert_eq!(text(&document), ROOM.replace("[0, 4]", "[0, 4.3]"));
}

#[test]
fn moving_any_exit_of_a_built_in_scenario_changes_only_its_line() {
    for example in outflow_maps::ALL {
        let mut document = open(example.name);
        for exit in document.entries("exit") {
            let mut shapes = document.shapes(exit, "line").unwrap();
            shapes[0].transform(|point| point + 0.25);
            document.set_shapes(exit, "line", &shapes).unwrap();
            let new = text(&document);
            let changed = example
                .text
                .lines()
                .zip(new.lines())
                .filter(|(a, b)| a != b);
            let changed = Vec::from_iter(changed.map(|(_, new)| &new[..6]));
            assert_eq!(changed, ["line ="]);
            assert_eq!(new.lines().count(), example.text.lines().count());
            assert!(document.undo());
        }
    }
}

/// Sets a key of the first floor to a TOML value, or removes it.
#[track_caller]
fn assert_edit(before: &str, key: impl Into<Key>, value: Option<&str>, after: &str) {
    let mut document = of(&format!("[[floor]]\n{before}"));
    let floor = document.entries("floor")[0];
    match value {
        Some(value) => document.set(floor, key, value.parse::<toml::Value>().unwrap()),
        None => document.remove(floor, key),
    }
    .unwrap();
    assert_eq!(text(&document), format!("[[floor]]\n{after}"));
}

#[test]
fn comments_in_a_list_stay_with_their_items() {
    let item = |index| Key::top("w").index(index);
    let list = "w = [\n  1, # one\n  # two\n  2,\n  3 # three\n]\n";
    assert_edit(
        list,
        item(1),
        None,
        "w = [\n  1, # one\n  # two\n  3 # three\n]\n",
    );
    assert_edit(
        list,
        item(0),
        None,
        "w = [\n  # two\n  2,\n  3 # three\n]\n",
    );
    assert_edit(list, item(2), None, "w = [\n  1, # one\n  # two\n  2\n]\n");
    let list = "w = [\n  1, # one\n  3, # three\n]\n";
    assert_edit(
        list,
        "w",
        Some("[1, 2, 3]"),
        "w = [\n  1, # one\n  2,\n  3, # three\n]\n",
    );
    assert_edit(
        list,
        item(2),
        Some("4"),
        "w = [\n  1, # one\n  3, # three\n  4,\n]\n",
    );
    assert_edit("w = [1, 2]\n", "w", Some("[0, 1, 2]"), "w = [0, 1, 2]\n");
    assert_edit("w = [1, 2, 3]\n", "w", Some("[2]"), "w = [2]\n");
}

#[test]
fn every_way_to_write_a_table_stays_that_way() {
    assert_edit(
        "v = { a = 1 }\n",
        "v.b",
        Some("2"),
        "v = { a = 1, b = 2 }\n",
    );
    assert_edit("v = { a = 1, b = 2 }\n", "v.b", None, "v = { a = 1 }\n");
    assert_edit("v = { a = 1 }\nx = 1\n", "v.a", None, "x = 1\n");
    assert_edit(
        "v = {\n  a = 1, # one\n}\n",
        "v.a",
        Some("2"),
        "v = {\n  a = 2, # one\n}\n",
    );
    assert_edit(
        "[floor.v]\na = 1\n",
        "v.b",
        Some("2"),
        "[floor.v]\na = 1\nb = 2\n",
    );
    assert_edit(
        "x = 1\n[floor.v]\na = 1\n",
        "v",
        Some("2"),
        "x = 1\nv = 2\n",
    );
    let apart = "v.a = 1\nx = 1\nv.b = 2\n";
    assert_edit(apart, "v.b", Some("3"), "v.a = 1\nx = 1\nv.b = 3\n");
    assert_edit(apart, "y", Some("3"), "v.a = 1\nx = 1\ny = 3\nv.b = 2\n");
    let seats = "[[floor.seats]]\nrows = 1\n\n[[exit]]\n\n[[floor.seats]]\nrows = 2";
    let rows = Key::top("seats").index(1).field("rows");
    assert_edit(seats, rows, Some("3"), &seats.replace('2', "3"));
}

#[test]
fn the_comment_over_a_removed_key_stays() {
    assert_edit("# x = 2\nx = 1\ny = 1\n", "x", None, "# x = 2\ny = 1\n");
}

#[test]
fn entries_join_their_kind_and_take_their_comments_with_them() {
    let mut document = of(ROOM);
    let west = find(&document, "exit", "west");
    document
        .add("exit", keys("line = [[20, 4], [20, 5]]"))
        .unwrap();
    document.duplicate(west).unwrap();
    document.delete(&[west]).unwrap();
    document
        .set(EntryId::table("report"), "client", "A")
        .unwrap();
    document.set(EntryId::TOP, "name", "B").unwrap();
    let expected = ROOM
        .replace(
            "format = 1\n",
            "format = 1\nname = \"B\"\n\n[report]\nclient = \"A\"\n",
        )
        .replace(
            "# The way to the street.\n",
            "[[exit]]\nname = \"exit 1\"\nline = [[20, 4], [20, 5]]\n\n",
        )
        .replace("'west'", "\"west 2\"");
    assert_eq!(text(&document), expected);
}

#[test]
fn entries_that_are_written_inline_are_edited_there() {
    let mut document = of("exit = [{ name = \"a\" }, { name = \"b\" }]\nsimulation.seed = 1\n");
    document.delete(&[find(&document, "exit", "a")]).unwrap();
    document.add("exit", keys("name = 'c'")).unwrap();
    document
        .set(EntryId::table("simulation"), "alarm", 2)
        .unwrap();
    let exits = "exit = [{ name = \"b\" }, { name = \"c\" }]\n";
    assert_eq!(
        text(&document),
        format!("{exits}simulation.seed = 1\nsimulation.alarm = 2\n")
    );
}

#[test]
fn a_drag_is_one_step_and_a_failed_transaction_is_none() {
    let mut document = of(ROOM);
    let (exit, first) = (find(&document, "exit", "west"), document.revision());
    document.set(exit, "name", "west").unwrap();
    document
        .set_shapes(exit, "line", &[line([[0.0, 4.0], [0.0, 5.2]])])
        .unwrap();
    let failed = document.transaction("Fail", |document| {
        document.set(exit, "open", false)?;
        document.rename(exit, "")
    });
    assert!(failed.is_err());
    assert_eq!(
        (text(&document), document.undo_label()),
        (ROOM.into(), None)
    );

    document.begin("Move exit");
    for y in [1.0, 2.0, 3.0] {
        document.rewind();
        document
            .set_shapes(exit, "line", &[line([[0.0, y], [0.0, y + 1.0]])])
            .unwrap();
    }
    document.commit();
    assert!(document.is_modified() && document.revision() > first);
    assert_eq!(document.undo_label(), Some("Move exit"));
    assert!(document.undo() && !document.undo() && !document.is_modified());
    assert_eq!(document.redo_label(), Some("Move exit"));
}
