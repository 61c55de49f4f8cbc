//! Drawing from nothing.

use crate::user::User;
use glam::DVec2;
use outflow_building::geometry::Segment;
use outflow_editor::{
    Document,
    tools::{Side, Stroke, Tool},
};

#[test]
fn two_storeys_with_a_stairwell_a_door_an_exit_and_people_run_as_drawn() {
    let mut user = User::on_a_floor();
    user.take(Tool::Exit).click([10.04, 0.1]);
    user.tools.add_storey(&mut user.document, Side::Above);
    user.take(Tool::Wall).drag([12.1, 0.1], [11.9, 9.9]);
    user.take(Tool::Door).click([12.0, 5.0]);
    user.take(Tool::Stairwell).click([0.1, 5.0]);
    user.take(Tool::People).drag([12.0, 0.0], [20.0, 6.0]);
    assert_eq!(user.notices(), "");
    assert_eq!(user.says("exit", 0, "line"), "[[9.4,0],[10.6,0]]");
    assert_eq!(user.says("floor", 1, "elevation").parse(), Ok(3.5));
    assert_eq!(user.says("floor", 1, "walls"), "[[[12,0],[12,10]]]");
    assert_eq!(user.says("door", 0, "line"), "[[12,4.55],[12,5.45]]");
    assert_eq!(
        user.says("stairwell", 0, "floors"),
        r#"["ground","floor1"]"#
    );
    assert_eq!(user.evacuates(), 8);
}

#[test]
fn every_other_tool_makes_something_that_passes_and_runs() {
    let mut user = User::on_a_floor();
    user.take(Tool::Door).click([10.0, 0.0]);
    assert!(user.notices().contains("that is the exit"));
    user.take(Tool::Obstacle).drag([3.0, 7.0], [9.0, 8.5]);
    user.take(Tool::Seats).drag([14.0, 2.0], [18.0, 6.0]);
    user.take(Tool::Room)
        .double_click([2.0, 2.0])
        .drag([13.0, 1.0], [19.0, 7.0]);
    user.take(Tool::Place).drag([1.0, 1.0], [3.0, 3.0]);
    user.take(Tool::Hazard).drag([18.0, 8.0], [20.0, 10.0]);
    user.take(Tool::Person).click([5.0, 3.0]).click([6.0, 3.0]);
    user.tools.add_storey(&mut user.document, Side::Above);
    user.take(Tool::Obstacle).drag([3.0, 7.0], [9.0, 8.5]);
    user.take(Tool::Lift).click([20.0, 8.0]);
    user.take(Tool::People).enter("5").double_click([12.0, 3.0]);
    user.take(Tool::Stair).click([9.0, 7.75]);
    assert_eq!(user.tools.floor(), Some("ground"));
    user.click([3.0, 7.9]);
    assert_eq!(user.notices(), "");
    assert!(
        user.text()
            .contains(r#"rows = 4, per_row = 8, facing = "south""#)
    );
    assert_eq!(user.says("population", 0, "positions"), "[[5,3],[6,3]]");
    let across = |end| {
        user.says("stair", 0, end)
            .split(['[', ',', ']'])
            .filter_map(|it| it.parse::<f64>().ok())
            .skip(1)
            .step_by(2)
            .sum::<f64>()
    };
    assert_eq!(across("bottom.line"), across("top.line"));
    assert_eq!(user.says("stair", 0, "bottom.floor"), r#""ground""#);
    assert_eq!(user.evacuates(), 7);
}

#[test]
fn lengths_and_sizes_are_typed() {
    let mut user = User::of(Document::new());
    user.take(Tool::Floor)
        .click([0.0, 0.0])
        .point([3.0, 3.0])
        .enter("12,3 x 7.1");
    assert_eq!(
        user.says("floor", 0, "walkable"),
        "[[0,0],[12.3,0],[12.3,7.1],[0,7.1]]"
    );
    user.take(Tool::Wall)
        .click([2.0, 0.0])
        .point([2.1, 3.0])
        .enter("0.1")
        .enter("0.2");
    user.enter("3<0").key(Stroke::Enter);
    assert_eq!(
        user.says("floor", 0, "walls"),
        "[[[2,0],[2,0.1],[2,0.3],[5,0.3]]]"
    );
    user.take(Tool::Exit).enter("2").click([12.3, 6.9]);
    assert_eq!(user.says("exit", 0, "line"), "[[12.3,5.1],[12.3,7.1]]");
    user.take(Tool::Select).enter("1.5");
    assert_eq!(user.says("exit", 0, "line"), "[[12.3,5.35],[12.3,6.85]]");
    let before = user.text();
    user.enter("1..5");
    assert!(user.notices().contains("`1..5` is no measure"));
    assert_eq!(user.text(), before);
}

#[test]
fn ctrl_suspends_snapping_and_sizes_show_while_drawing() {
    let mut user = User::on_a_floor();
    user.take(Tool::Obstacle)
        .press([2.0, 2.0])
        .point([5.1, 3.9]);
    let texts = user.paint().texts;
    assert!(
        texts.contains(&"3 m".into()) && texts.contains(&"2 m".into()),
        "{texts:?}"
    );
    user.held.ctrl = true;
    user.release([5.13, 3.92]);
    assert_eq!(
        user.says("floor", 0, "obstacles"),
        "[[[2,2],[5.13,2],[5.13,3.92],[2,3.92]]]"
    );
}

#[test]
fn an_exit_lies_on_a_slanted_wall_in_a_survey_grid() {
    let [a, b] = [[512_345.678, 5_712_345.678], [512_362.901, 5_712_352.789]];
    let mut user = User::with(&format!(
        "[simulation]\nmovement = \"drill\"\n[[floor]]\nwalkable = [{a:?}, {b:?}, [512350.5, 5712365.25]]\n"
    ));
    let wall = Segment::new(a.into(), b.into());
    user.take(Tool::Exit).click(wall.at(0.4).into());
    user.take(Tool::Select)
        .drag(wall.at(0.4).into(), (wall.at(0.7) + 0.2).into());
    let exit = user.document.entries("exit")[0];
    let ends = Vec::<DVec2>::from_iter(user.document.shapes(exit, "line").unwrap()[0].points());
    assert!(
        ends.iter().all(|&end| wall.distance(end) < 2e-6),
        "{ends:?}"
    );
    assert!((ends[0].distance(ends[1]) - 1.2).abs() < 3e-6);
    assert!((wall.share(ends[0].midpoint(ends[1])) - 0.71).abs() < 0.03);
    assert!(
        user.says("exit", 0, "line")
            .split(['[', ',', ']'])
            .all(|it| it.len() <= 14)
    );
    user.take(Tool::People)
        .enter("3")
        .double_click([512_352.0, 5_712_355.0]);
    assert_eq!(user.evacuates(), 3);
}

#[test]
fn a_door_is_cut_through_a_thick_wall_or_fills_a_doorway() {
    let mut user = User::on_a_floor();
    user.take(Tool::Obstacle)
        .click([12.0, 0.0])
        .point([13.0, 5.0])
        .enter("0.3x10");
    user.take(Tool::Door).click([11.95, 5.0]);
    assert_eq!(user.says("door", 0, "line").matches("12.15").count(), 2);
    let floor = user.document.entries("floor")[0];
    assert_eq!(user.document.shapes(floor, "obstacles").unwrap().len(), 2);
    let cut = user.says("door", 0, "line");
    user.key(Stroke::Delete).click([12.15, 5.0]);
    assert!(cut.contains("4.55") && user.says("door", 0, "line").contains("4.55"));
    user.take(Tool::Exit).click([0.0, 5.0]);
    user.take(Tool::People)
        .enter("4")
        .drag([14.0, 1.0], [19.0, 9.0]);
    assert_eq!(user.evacuates(), 4);
}

#[test]
fn what_cannot_work_is_refused_with_its_reason() {
    let mut user = User::on_a_floor();
    user.take(Tool::Exit).click([10.0, 0.0]);
    let before = user.text();
    assert!(
        user.click([10.5, 0.0])
            .notices()
            .contains("has its exit already")
    );
    assert!(
        user.take(Tool::Stairwell)
            .click([0.0, 5.0])
            .notices()
            .contains("add a storey first")
    );
    assert!(
        user.take(Tool::People)
            .drag([22.0, 1.0], [24.0, 3.0])
            .notices()
            .contains("off the floor")
    );
    assert!(
        user.take(Tool::Floor)
            .drag([2.0, 2.0], [4.0, 4.0])
            .notices()
            .contains("floor already")
    );
    user.take(Tool::Obstacle)
        .click([2.0, 2.0])
        .click([6.0, 6.0])
        .click([6.0, 2.0])
        .click([2.0, 5.0]);
    assert!(user.key(Stroke::Enter).notices().contains("cross"));
    assert_eq!(user.text(), before);
}

#[test]
fn a_shaft_serves_the_floors_with_its_edge_and_new_storeys() {
    let mut user = User::on_a_floor();
    user.tools.add_storey(&mut user.document, Side::Above);
    user.tools.add_storey(&mut user.document, Side::Above);
    user.take(Tool::Select).drag([20.0, 3.0], [15.0, 3.0]);
    user.tools.set_floor(&user.document, "ground");
    user.take(Tool::Lift)
        .click([20.0, 5.0])
        .take(Tool::Stairwell)
        .click([0.0, 5.0]);
    assert_eq!(user.says("lift", 0, "floors"), r#"["ground","floor1"]"#);
    user.tools.add_storey(&mut user.document, Side::Below);
    assert_eq!(
        user.says("stairwell", 0, "floors"),
        r#"["ground","floor1","floor2","basement1"]"#
    );
    assert_eq!(user.says("floor", 3, "elevation").parse(), Ok(-3.5));
}

#[test]
fn a_repeated_floor_is_edited_as_it_is_written() {
    let mut user = User::with(outflow_maps::find("tower").unwrap().text);
    user.tools.set_floor(&user.document, "L4");
    assert!(user.tools.hint().contains("L1 to L11"));
    user.take(Tool::Wall)
        .drag([10.0, 0.0], [10.0, 20.0])
        .take(Tool::Door)
        .click([10.0, 5.0]);
    user.take(Tool::Hazard)
        .drag([30.0, 2.0], [33.0, 5.0])
        .take(Tool::Lift)
        .click([30.0, 20.0]);
    assert_eq!(user.says("floor", 1, "walls"), "[[[10,0],[10,20]]]");
    assert_eq!(user.says("door", 0, "floor"), r#""L*""#);
    assert_eq!(user.says("hazard", 0, "floor"), r#""L4""#);
    assert_eq!(user.says("lift", 2, "floors"), r#"["ground","L*"]"#);
    user.tools.add_storey(&mut user.document, Side::Above);
    assert_eq!(user.tools.floor(), Some("L12"));
    assert!(user.paint().texts.contains(&"west".into()));
}
