//! What is drawn or set to no effect is reported.

use crate::{
    assert_says, draft,
    drawn::{THIN, rooms, storeys, warnings},
};

#[test]
fn what_is_drawn_to_no_effect_or_unlike_any_building_is_reported() {
    for (wall, said) in [
        ("walls = [[[60, 0], [60, 2]]]", "1 wall outside"),
        (
            "obstacles = [[[-3, 0], [-1, 0], [-1, 2]]]",
            "1 obstacle outside",
        ),
        ("obstacles = [[[6, 0], [6, 1], [6, 2]]]", "without area"),
        (
            "walls = [[[6, 0.45], [6, 4]], [[6, 5], [6, 6]]]",
            "0.45 m short",
        ),
    ] {
        assert_says(&warnings(&rooms(wall, ""), &[]), &["floor `g`", said]);
    }
    for (set, said) in [
        ("floor.u.elevation=0", "no rise"),
        ("floor.u.elevation=30", "steeply"),
        ("stair.s.length=3.2", "steeply"),
        ("stair.s.kind=ramp", "real ramp"),
    ] {
        assert_says(&warnings(&storeys(""), &[set]), &["stair `s`", said]);
    }
    let narrow = "exit = [{ name = 'n', line = [[12, 1], [12, 1.3]] }, ";
    let narrow = rooms(THIN, "").replace("exit = [", narrow);
    assert_says(&warnings(&narrow, &[]), &["`n`", "too narrow"]);
}

#[test]
fn what_is_set_to_no_effect_is_reported() {
    let said = |more: &str, overrides: &[&str]| {
        draft(&rooms(THIN, more), overrides)
            .unwrap()
            .warnings
            .join("\n")
    };
    let event = |time, verb| format!("[[event]]\ntime = {time}\n{verb} = 'x'\n");
    for (events, doubt) in [
        (event(9, "open"), "open already: give it `open = false`"),
        (
            event(9, "close") + &event(5, "close"),
            "9 s closes exit `x`, which is closed already",
        ),
        (event(9, "close") + &event(9, "open"), "at the same time"),
    ] {
        assert_says(&said(&events, &[]), &[doubt]);
    }
    assert_says(
        &said(&event(9, "open"), &["exit.x.open=false"]),
        &["only until then"],
    );
    assert_eq!(said(&(event(5, "close") + &event(9, "open")), &[]), "");

    let hasty =
        "type = [{ name = 'hasty', collections.evacuation = ['path_creation', 'leave_building'] }]";
    for (set, doubt) in [
        ("count=0", "nobody"),
        ("familiar_exits=['x']", "no effect without `exit_choice"),
        ("pre_movement=60", "lacks the behaviour `pre_movement`"),
        ("exit_choice=follow", "lacks the behaviour `follow_others`"),
    ] {
        let overrides = ["population.p.type=hasty", &format!("population.p.{set}")];
        assert_says(&said(hasty, &overrides), &[doubt]);
    }
}
