//! Changing what is drawn.

use crate::user::User;
use outflow_editor::{
    check,
    tools::{Piece, Side, Stroke, Tool},
};
use outflow_study::Plugins;

const PLAN: &str = r#"# Two rooms
format = 1

[simulation]
movement = "drill"

[[floor]]
name = "ground"
walkable = [[0, 0], [20, 0], [20, 10], [0, 10]]
walls = [[[12, 0], [12, 10]]]
obstacles = [[[2, 2], [4, 2], [4, 4], [2, 4]], [[6, 2], [8, 2], [8, 4], [6, 4]]]

[[exit]]
name = "north"
line = [[5, 10], [6.2, 10]]  # by the yard

[[door]]
name = "inner"
line = [[12, 6], [12, 7]]
one_way = [11, 6.5]

[[population]]
name = "staff"
area = [[14, 2], [18, 2], [18, 6], [14, 6]]
count = 6
"#;

#[test]
fn an_exit_slides_along_its_wall_and_only_its_line_changes() {
    let mut user = User::with(PLAN);
    user.drag([5.6, 10.0], [8.6, 9.0]);
    assert_eq!(
        user.text(),
        PLAN.replace("[[5, 10], [6.2, 10]]", "[[8, 10], [9.2, 10]]")
    );
    user.drag([8.6, 10.0], [0.0, 7.0]);
    assert_eq!(user.says("exit", 0, "line").matches("[0,").count(), 2);
    assert_eq!(user.evacuates(), 6);
    assert!(user.document.undo() && user.document.undo() && !user.document.undo());
    assert_eq!(user.text(), PLAN);
}

#[test]
fn an_edge_takes_its_exit_and_the_walls_that_meet_it() {
    let mut user = User::with(PLAN);
    user.drag([16.0, 10.0], [16.2, 11.0]);
    assert_eq!(
        user.says("floor", 0, "walkable"),
        "[[0,0],[20,0],[20,11],[0,11]]"
    );
    assert_eq!(user.says("floor", 0, "walls"), "[[[12,0],[12,11]]]");
    assert_eq!(user.says("exit", 0, "line"), "[[5,11],[6.2,11]]");
    assert_eq!(user.says("door", 0, "line"), "[[12,6],[12,7]]");
    user.drag([20.0, 11.0], [20.0, 8.0]);
    assert_eq!(user.says("floor", 0, "walls"), "[[[12,0],[12,9.2]]]");
    assert_eq!((user.notices(), user.evacuates()), (String::new(), 6));
}

#[test]
fn a_wall_takes_its_door_and_that_its_direction() {
    let mut user = User::with(PLAN);
    user.drag([12.0, 3.0], [10.0, 3.0]);
    assert_eq!(user.says("door", 0, "line"), "[[10,6],[10,7]]");
    assert_eq!(user.says("door", 0, "one_way"), "[9,6.5]");
    user.key(Stroke::Delete);
    assert!(user.notices().contains("No longer in a wall: door `inner`"));
}

#[test]
fn a_floor_takes_all_that_is_on_it() {
    let mut user = User::with(PLAN);
    user.click([9.0, 7.0])
        .press([9.0, 7.0])
        .point([11.0, 7.0])
        .enter("100");
    assert_eq!(user.says("floor", 0, "walls"), "[[[112,0],[112,10]]]");
    assert_eq!(
        user.says("population", 0, "area"),
        "[[114,2],[118,2],[118,6],[114,6]]"
    );
    assert_eq!(user.evacuates(), 6);
}

#[test]
fn a_stairwell_that_cannot_follow_one_floor_is_named() {
    let mut user = User::with(PLAN);
    user.tools.add_storey(&mut user.document, Side::Above);
    user.take(Tool::Stairwell).click([0.0, 5.0]);
    let line = user.says("stairwell", 0, "line");
    user.take(Tool::Select).drag([0.0, 8.5], [1.0, 8.5]);
    assert_eq!(user.says("stairwell", 0, "line"), line);
    assert!(user.notices().contains("stairwell `stairwell 1`"));

    let checked = check(&user.document, &Plugins::default());
    user.tools.set_floor(&user.document, "ground");
    user.tools.go_to(&user.document, &checked.problems[0]);
    assert_eq!(user.tools.selection()[0].entry.kind, "stairwell");
    user.tools.follow(&user.document, Some(checked.into()));
    assert!(user.paint().texts.contains(&"!".into()));
}

#[test]
fn pieces_are_selected_by_clicks_and_boxes_and_deleted() {
    let mut user = User::with(PLAN);
    let pieces = |user: &User| Vec::from_iter(user.tools.selection().iter().map(|it| it.piece));
    user.drag([1.0, 1.0], [9.0, 5.0]);
    assert_eq!(
        pieces(&user),
        [Some(Piece::Obstacle(0)), Some(Piece::Obstacle(1))]
    );
    user.held.shift = true;
    user.click([7.0, 3.0]).click([12.0, 3.0]);
    assert_eq!(
        pieces(&user),
        [Some(Piece::Wall(0)), Some(Piece::Obstacle(0))]
    );
    user.key(Stroke::Up).key(Stroke::Down);
    assert_eq!(user.text(), PLAN);
    user.key(Stroke::Delete);
    assert_eq!(user.says("floor", 0, "walls"), "");
    assert_eq!(
        user.says("floor", 0, "obstacles"),
        "[[[6,2],[8,2],[8,4],[6,4]]]"
    );
}

#[test]
fn corners_are_added_dragged_and_removed() {
    let mut user = User::with(PLAN);
    user.double_click([16.0, 6.0])
        .drag([16.0, 6.0], [16.0, 8.0]);
    assert_eq!(
        user.says("population", 0, "area"),
        "[[14,2],[18,2],[18,6],[16,8],[14,6]]"
    );
    user.double_click([16.0, 8.0]);
    assert_eq!(user.text(), PLAN);
    user.press([18.0, 6.0])
        .point([19.0, 8.0])
        .key(Stroke::Escape)
        .release([19.0, 8.0]);
    assert_eq!(user.text(), PLAN);
}

#[test]
fn a_copy_goes_to_the_pointer_or_to_the_same_place_on_another_floor() {
    let mut user = User::with(PLAN);
    user.click([3.0, 3.0])
        .key(Stroke::Copy)
        .point([3.0, 7.0])
        .key(Stroke::Paste);
    assert!(
        user.says("floor", 0, "obstacles")
            .ends_with("[[2,6],[4,6],[4,8],[2,8]]]")
    );
    user.click([5.6, 10.0])
        .key(Stroke::Copy)
        .point([0.0, 5.0])
        .key(Stroke::Paste);
    assert_eq!(user.says("exit", 1, "line").matches("[0,").count(), 2);
    user.held.shift = true;
    user.key(Stroke::SelectAll)
        .click([5.6, 10.0])
        .click([0.0, 5.0])
        .key(Stroke::Copy);
    user.held.shift = false;
    user.tools.add_storey(&mut user.document, Side::Above);
    user.key(Stroke::Paste)
        .take(Tool::Stairwell)
        .click([9.5, 0.0]);
    assert_eq!(
        user.says("floor", 1, "obstacles"),
        user.says("floor", 0, "obstacles")
    );
    assert_eq!(user.says("door", 1, "floor"), r#""floor1""#);
    assert_eq!(user.evacuates(), 12);
}

#[test]
fn a_floor_is_pasted_as_a_storey_without_its_exits() {
    let mut user = User::with(PLAN);
    user.drag([-1.0, -1.0], [21.0, 11.0])
        .key(Stroke::Copy)
        .key(Stroke::Paste);
    assert_eq!(user.tools.floor(), Some("floor 1"));
    assert_eq!(user.document.entries("exit").len(), 1);
    user.take(Tool::Stairwell).click([0.0, 5.0]);
    assert_eq!(user.evacuates(), 12);
}

#[test]
fn a_block_of_seats_is_an_item_of_its_own() {
    let mut user = User::with(PLAN);
    let bare = user.paint().marks;
    user.take(Tool::Seats)
        .drag([2.0, 5.0], [5.0, 9.0])
        .drag([7.0, 5.0], [10.0, 9.0]);
    user.take(Tool::Select).key(Stroke::Escape);
    assert!(
        user.paint().marks > bare + 2 * 4 * 6,
        "the seats are painted"
    );
    user.drag([8.5, 7.0], [9.5, 7.0]);
    assert_eq!(user.tools.selection()[0].piece, Some(Piece::Seats(1)));
    user.click([3.5, 7.0]).key(Stroke::Delete);
    assert_eq!(user.says("floor", 0, "seats").matches("area").count(), 1);
    assert!(
        user.says("floor", 0, "seats")
            .contains("[[8,5],[11,5],[11,9],[8,9]]")
    );
    user.click([9.5, 7.0]).key(Stroke::Delete);
    assert_eq!(user.text(), PLAN);
}

#[test]
fn people_of_all_floors_are_named_when_one_floor_moves_without_them() {
    let mut user = User::with(outflow_maps::find("office").unwrap().text);
    let ground = user
        .document
        .find("floor", user.tools.floor().unwrap())
        .unwrap();
    user.tools.select(&user.document, ground);
    assert!(
        user.key(Stroke::Up)
            .notices()
            .contains("not moved with this one: population `staff`")
    );
}
