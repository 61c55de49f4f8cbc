//! The problems of a document, and where they are.

use crate::*;
use outflow_editor::Checker;

#[test]
fn a_plan_from_nothing_is_drawn_and_led_on_at_each_step() {
    let mut document = Document::new();
    let mut checker = Checker::new(Plugins::default());
    for (next, kind, entry) in [
        (
            "Draw a floor",
            "floor",
            "walkable = [[0, 0], [9, 0], [9, 9], [0, 9]]",
        ),
        ("Add an exit", "population", "count = 5"),
        ("Add an exit", "exit", "line = [[0, 4], [0, 5]]"),
    ] {
        let checked = checker.wait(&document);
        assert_eq!(
            checked.problems[0].severity,
            Severity::NextStep,
            "{:?}",
            checked.problems
        );
        assert!(checked.problems[0].message.starts_with(next) && checked.study.is_none());
        assert_eq!(checked.drawing.is_some(), kind != "floor");
        document.add(kind, keys(entry)).unwrap();
        assert!(checker.current(&document).is_none());
    }
    assert!(checker.wait(&document).study.is_some());

    // A floor that crosses itself leaves nothing to draw, so the last drawing stays.
    let floor = document.entries("floor")[0];
    document
        .set_text(floor, "walkable", "[0, 0], [9, 9]")
        .unwrap();
    let checked = checker.wait(&document);
    assert!(checked.study.is_none() && checked.building().is_some());
    assert_eq!(checked.problems[0].entry, Some(floor));
    assert!(checker.wait(&Document::new()).drawing.is_none());
}

#[test]
fn several_errors_are_listed_with_their_places_and_none_that_follows_from_another() {
    let more = "exits = ['lost']\n\n[[exit]]\nname = 'lost'\nline = [[50, 4], [50, 6]]\n\n\
        [[door]]\nline = [[0, 4], [0, 5.2]]\nwidht = 1\n\n[tenability]\nvisibility = -1\nfed = -1\n";
    let document = of(&format!("{ROOM}{more}"));
    let checked = check(&document, &Plugins::default());
    let places = checked
        .problems
        .iter()
        .map(|it| (it.entry.unwrap().kind, it.key.label()));
    let mut places = Vec::from_iter(places.map(|(kind, key)| format!("{kind}.{key}")));
    places.sort();
    assert_eq!(
        places,
        [
            "door.widht",
            "exit.line",
            "tenability.fed",
            "tenability.visibility"
        ]
    );
    let lost = checked
        .problems
        .iter()
        .find(|it| it.entry == document.find("exit", "lost"))
        .unwrap();
    assert_eq!(
        (lost.floor.as_deref(), lost.point.map(|it| it.x)),
        (Some("ground"), Some(50.0))
    );
    assert_eq!(checked.drawing.unwrap().gates.len(), 2);
    assert!(checked.study.is_none());
}

#[test]
fn people_who_do_not_fit_and_warnings_are_those_of_the_command() {
    let mut document = of(&ROOM.replace("[0, 4], [0, 5.20]", "[0.3, 4], [0.3, 5.2]"));
    let [exit, staff] = ["exit", "population"].map(|kind| document.entries(kind)[0]);
    let checked = check(&document, &Plugins::default());
    let warnings = Vec::from_iter(checked.problems.iter().map(|it| it.message.clone()));
    assert_eq!(warnings, checked.study.unwrap().scenario.warnings);
    assert_eq!(checked.problems[0].entry, Some(exit));

    document.remove(staff, "pre_movement").unwrap();
    let warnings = problems(&document, Severity::Warning);
    assert!(
        warnings
            .iter()
            .any(|it| it.entry == Some(staff) && it.key == "pre_movement".into())
    );

    document
        .set_text(staff, "positions", "[[3, 3], [30, 3]]")
        .unwrap();
    let crowd = document.add(
        "population",
        keys("count = 90\narea = [[1, 1], [3, 1], [3, 3]]"),
    );
    let errors = problems(&document, Severity::Error);
    assert_eq!(
        Vec::from_iter(errors.iter().map(|it| it.entry)),
        [Some(staff), crowd.ok()]
    );
    assert_eq!(errors[0].point, Some(DVec2::new(30.0, 3.0)));
}

#[test]
fn an_error_in_a_map_or_a_copy_leads_to_what_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let map = "[[floor]]\nname = 'L{n}'\nrepeat = { first = 1, last = 2, height = 3 }\n\
        walkable = [[0, 0], [9, 0], [9, 9], [0, 9]]\n\n[[exit]]\nfloor = 'L*'\nline = [[0, 4], [0, 5]]\n";
    write(folder.path(), "map.toml", map);
    let mut document = open(write(folder.path(), "a.toml", "map = 'map.toml'\n"));
    let exit = document
        .add("exit", keys("floor = 'L2'\nline = [[20, 4], [20, 5]]"))
        .unwrap();
    let error = problems(&document, Severity::Error).remove(0);
    assert_eq!(
        (exit.file, error.entry, error.floor),
        (File::Map, Some(exit), Some("L2".into()))
    );

    write(folder.path(), "map.toml", "[[floor]\n");
    let errors = problems(&open(folder.path().join("a.toml")), Severity::Error);
    assert!(errors.len() == 1 && errors[0].message.contains("map.toml:1: not valid TOML"));
}

#[test]
fn an_underlay_is_no_part_of_what_is_run() {
    let mut document = of(ROOM);
    let stored = |it: &Document| check(it, &Plugins::default()).study.unwrap().scenario.text;
    let (before, folder) = (stored(&document), tempfile::tempdir().unwrap());
    let picture = write(&folder.path().canonicalize().unwrap(), "scan.png", "");
    let underlay = document
        .add("underlay", keys("at = [0, 0]\nscale = 0.01"))
        .unwrap();
    document
        .set(underlay, "file", document.name_of_file(&picture).unwrap())
        .unwrap();
    assert_eq!(stored(&document), before);
    document
        .save_as(&folder.path().join("a.toml"), false)
        .unwrap();
    assert_eq!(document.text(underlay, "file"), "scan.png");
}
