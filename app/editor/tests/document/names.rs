//! Renaming and deleting, with all that names an entry.

use crate::*;

const BLOCK: &str = r#"
[[floor]]
name = "ground"
walkable = [[0, 0], [12, 0], [12, 8], [0, 8]]

[[floor]]
name = "L{n}"
repeat = { first = 1, last = 2, height = 3 }
elevation = 3
walkable = [[0, 0], [12, 0], [12, 8], [0, 8]]

[[room]]
name = "{floor} office"
floor = "L*"
at = [6, 4]

[[exit]]
name = "main"
floor = "ground"
line = [[5, 0], [7, 0]]

[[stairwell]]
name = "west"
floors = ["ground", "L*"]
line = [[0, 3.5], [0, 4.5]]
width = 1.1
exit_width = 1.2

[[sign]]
floor = "ground"
at = [6, 2]
exit = "main"

[[population]]
name = "staff"
floor = "L*"
count = 3
exits = ["main", "west exit"]

[[population]]
name = "guests"
rooms = ["L2 office", "ground room 1"]
count = 2
via = ["west"]

[[alarm]]
floors = ["L2"]
time = 0

[[alarm]]
floors = ["*"]
time = 9

[[event]]
time = 5
close = "west L1"
"#;

#[track_caller]
fn assert_renames(kind: &str, old: &str, new: &str, replaced: &[[&str; 2]]) {
    let mut document = of(BLOCK);
    document.rename(find(&document, kind, old), new).unwrap();
    let expected =
        (replaced.iter()).fold(BLOCK.to_owned(), |text, [old, new]| text.replace(old, new));
    assert_eq!(text(&document), expected);
    assert_eq!(people(&document), 8);
    assert!(document.undo() && !document.is_modified());
}

#[test]
fn what_names_an_entry_follows_its_name() {
    assert_renames("floor", "ground", "street", &[["ground", "street"]]);
    assert_renames("floor", "L{n}", "F{n}", &[["L", "F"]]);
    assert_renames("exit", "main", "Tür \"1\"", &[["\"main\"", "'Tür \"1\"'"]]);
    assert_renames("stairwell", "west", "core", &[["west", "core"]]);
    assert_renames(
        "room",
        "{floor} office",
        "{floor} studio",
        &[["office", "studio"]],
    );
}

#[test]
fn a_name_that_would_break_something_is_refused() {
    let mut document = of(BLOCK);
    let [exit, floors] = [
        find(&document, "exit", "main"),
        find(&document, "floor", "L1"),
    ];
    for name in ["west", "west L1", " ", "a*"] {
        assert!(document.rename(exit, name).is_err(), "{name}");
    }
    assert!(document.rename(floors, "upper").is_err());
    // `g*` would mean the ground floor too.
    let refusal = document.rename(floors, "g{n}").unwrap_err().to_string();
    assert!(refusal.contains("would no longer mean `g1`"), "{refusal}");
    assert_eq!(text(&document), BLOCK);
}

#[test]
fn a_pattern_that_loses_a_name_gets_it_back_and_one_that_gains_says_so() {
    let mut document =
        of("[[door]]\nname = 'n1'\n[[door]]\nname = 'n2'\n[[population]]\nvia = ['n*']\n");
    let (door, staff) = (
        find(&document, "door", "n2"),
        document.entries("population")[0],
    );
    document.rename(door, "south").unwrap();
    assert_eq!(document.text(staff, "via"), "n*, south");
    document.rename(door, "n3").unwrap();
    assert!(document.take_notices()[0].ends_with("now means `n3` too"));
}

#[test]
fn a_floor_takes_what_is_on_it_along() {
    let mut document = of(BLOCK);
    document.delete(&[find(&document, "floor", "L1")]).unwrap();
    let left = Vec::from_iter(document.all().into_iter().map(|id| document.name(id)));
    assert_eq!(left, ["ground", "main", "sign 1", "guests", "alarm 1"]);
    let guests = find(&document, "population", "guests");
    assert_eq!(document.text(guests, "rooms"), "ground room 1");
    // Without its `via` it would mean something else.
    let errors = problems(&document, Severity::Error);
    assert_eq!(
        Vec::from_iter(errors.iter().map(|it| it.entry)),
        [Some(guests)]
    );
    assert!(document.take_notices()[0].starts_with("Also deleted: "));
    assert!(document.undo() && !document.is_modified());
}

#[test]
fn entries_without_a_name_keep_their_number() {
    let mut document = of("[[exit]]\n[[exit]]\n[[event]]\nclose = 'exit 2'\n");
    document.delete(&[document.entries("exit")[0]]).unwrap();
    assert_eq!(
        text(&document),
        "[[exit]]\nname = \"exit 2\"\n[[event]]\nclose = 'exit 2'\n"
    );
}

#[test]
fn what_was_on_the_only_floor_stays_there() {
    let mut document = of(ROOM);
    let ground = find(&document, "floor", "ground");
    document.duplicate(ground).unwrap();
    assert_eq!(text(&document).matches("floor = \"ground\"").count(), 2);

    document.undo();
    document.rename(ground, "L{n}").unwrap();
    for (key, typed) in [("first", "1"), ("last", "3"), ("height", "3.5")] {
        document
            .set_text(ground, &*format!("repeat.{key}"), typed)
            .unwrap();
    }
    assert_eq!(text(&document).matches("floor = \"L1\"").count(), 2);
    assert_eq!(document.floors()[2].elevation, 7.0);
    assert_eq!(people(&document), 10);
}
