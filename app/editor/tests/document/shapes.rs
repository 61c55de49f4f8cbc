//! Geometry in each of its forms.

use crate::*;
use outflow_editor::Key;

const SQUARE: &str = "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0), (4 4, 5 4, 5 5, 4 4))";

fn shift(document: &mut Document, id: EntryId, key: &str, index: usize) {
    let mut shapes = document.shapes(id, key).unwrap();
    shapes[index].transform(|point| point + DVec2::X);
    document.set_shapes(id, key, &shapes).unwrap();
    assert_eq!(document.shapes(id, key).unwrap(), shapes);
}

#[test]
fn shapes_keep_their_form_and_their_neighbours_their_spelling() {
    let others = "'polygon((1 1,2 1,2 2,1 1))', [[3, 3], [4, 3], [4, 4], [3, 3]]";
    let mut document = of(&format!(
        "[[floor]]\nwalkable = '{SQUARE}'\nobstacles = [{others}]\n"
    ));
    let floor = document.entries("floor")[0];
    shift(&mut document, floor, "walkable", 0);
    shift(&mut document, floor, "obstacles", 1);
    assert!(document.get(floor, "walkable").unwrap().is_str());
    let expected = "['polygon((1 1,2 1,2 2,1 1))', [[4, 3], [5, 3], [5, 4], [4, 3]]]\n";
    assert!(text(&document).ends_with(expected), "{}", text(&document));
}

#[test]
fn shapes_from_another_file_are_written_out_and_that_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let plan = write(folder.path(), "plan.wkt", SQUARE);
    let table = write(folder.path(), "people.csv", "name;x;y\nA;1,5;2\nB;3;2\n");
    let scenario = "[[floor]]\nwalkable = { file = 'plan.wkt' }\n\n\
        [[exit]]\nline = [[2, 0], [3, 0]]\n\n[[population]]\npositions = { file = 'people.csv' }\n";
    let mut document = open(write(folder.path(), "a.toml", scenario));
    let [floor, staff] = ["floor", "population"].map(|kind| document.entries(kind)[0]);
    let same = document.shapes(floor, "walkable").unwrap();
    document.set_shapes(floor, "walkable", &same).unwrap();
    document.begin("Drag");
    shift(&mut document, floor, "walkable", 0);
    assert!(document.take_notices().is_empty());
    document.cancel();
    assert!(!document.is_modified() && document.take_notices().is_empty());

    shift(&mut document, floor, "walkable", 0);
    shift(&mut document, staff, "positions", 1);
    document.save().unwrap();
    assert!(text(&document).contains("positions = [[1.5, 2], [4, 2]]"));
    assert!(document.take_notices()[0].contains("plan.wkt, which is unchanged"));
    assert_eq!((read(plan), read(table).len()), (SQUARE.into(), 23));
    assert_eq!(people(&document), 2);
}

#[test]
fn the_geometry_of_an_entry_is_found_wherever_it_is() {
    let document = of(
        "[[stair]]\none_way = 'up'\ntop = { floor = 'a', line = [[0, 0], [1, 0]] }\n\
        [[population]]\ngoal = 'random'\njourney = ['hall', [1, 2], { at = [3, 4] }]\n",
    );
    let of_kind = |kind| document.geometry_keys(document.entries(kind)[0]);
    assert_eq!(of_kind("stair"), ["top.line".into()]);
    let stop = |index| Key::top("journey").index(index);
    assert_eq!(of_kind("population"), [stop(1), stop(2).field("at")]);
}

#[test]
fn what_cannot_be_read_is_never_written_over() {
    let mut document = of("[[floor]]\nwalls = [{ file = 'lost.wkt' }]\n");
    let floor = document.entries("floor")[0];
    let refusal = document.set_shapes(floor, "walls", &[line([[0.0, 0.0], [1.0, 0.0]])]);
    assert!(refusal.unwrap_err().to_string().contains("lost.wkt"));
    assert!(!document.is_modified());
}
