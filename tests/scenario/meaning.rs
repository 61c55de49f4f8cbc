//! Sound scenarios mean what they say.

use crate::{ROOM, Sandbox, assert_says, changed, draft, draft_file, setup_of};
use outflow_engine::{Placement, Quantity};

#[test]
fn an_override_is_the_same_as_an_edit() {
    for (set, edited) in [
        (
            "population.staff.count=400",
            changed("count = 10", "count = 400"),
        ),
        (
            "population.*.density=.5",
            changed("count = 10", "density = 0.5"),
        ),
        ("population.staff.speed=imo", format!("{ROOM}speed = 'imo'")),
        (
            "exit.\"west\".open=false",
            changed("3.2]]", "3.2]]\nopen = false"),
        ),
        (
            "simulation.max_time = 60",
            format!("{ROOM}[simulation]\nmax_time = 60"),
        ),
    ] {
        assert_eq!(
            setup_of(draft(ROOM, &[set])),
            setup_of(draft(&edited, &[])),
            "{set}"
        );
    }
}

#[test]
fn an_override_finds_dotted_names_and_numbered_events() {
    let text = changed("west", "No. 1.2") + "[[event]]\ntime = 5\nclose = 'No. 1.2'";
    let setup = draft(&text, &["exit.No. 1.2.max_flow=2", "event.1.time=9"])
        .unwrap()
        .setup;
    assert_eq!(setup.plan.exits[0].max_flow, Some(2.0));
    assert_eq!((setup.events[0].time, setup.events[0].open), (9.0, false));
}

#[test]
fn width_resizes_a_line_about_its_middle_and_walls_off_the_rest() {
    let text = changed("[[0, 2], [0, 3.2]]", "[[2, 0], [2, 6]]\nwidth = 1");
    let building = draft(&text, &[]).unwrap().building().unwrap();
    let plan = building.plan();
    assert_eq!(
        plan.exits[0].line.map(|end| end.to_array()),
        [[2.0, 2.5], [2.0, 3.5]]
    );
    let walls = plan.floors[0].walls.iter();
    let spans: Vec<_> = walls.map(|wall| [wall[0].y, wall[1].y]).collect();
    assert_eq!(spans, [[0.0, 2.5], [6.0, 3.5]]);
}

#[test]
fn the_text_as_run_stands_alone_and_gives_the_same_setup() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "plans/p.wkt",
        "# it's \"ours\"\nPOLYGON ((0 0, 9.1 0,\n9.1 6, 0 6, 0 0))",
    );
    sandbox.write("plans/m.toml", "[[floor]]\nwalkable = { file = 'p.wkt' }");
    sandbox.write("p.csv", "x;y\n1,1;0,30000000000000004\n2;2\n3;3\n4;4\n5;5");
    sandbox.write(
        "Wing B.toml",
        "map = 'plans\\m.toml'\n[[exit]]\nname = 'a \"b\"'\nline = [[0, 1], [0, 2]]\n\
         [[type]]\nname = 't'\ncollections.'odd one' = [{ behaviour = 'pre_movement' }]\n\
         [[population]]\npositions = { file = 'p.csv' }\ntype = 't'",
    );
    let seed = format!("simulation.seed={}", u64::MAX);
    let first = draft_file(&sandbox, "Wing B.toml", &[&seed, "exit.*.width=0.7"]).unwrap();
    let again = draft(&first.text, &[]).unwrap();
    assert_eq!((again.name.as_str(), again.seed), ("Wing B", u64::MAX));
    assert_eq!(again.text, first.text);
    assert!(
        matches!(&again.setup.populations[0].placement, Placement::Positions(p) if p.len() == 5)
    );
    assert_eq!(setup_of(Ok(again)), setup_of(Ok(first)));

    for example in outflow_maps::ALL {
        let first = draft(example.text, &[]).unwrap();
        assert_eq!(setup_of(draft(&first.text, &[])), setup_of(Ok(first)));
    }
}

#[test]
fn a_type_inherits_in_any_order_of_entries() {
    let text = format!(
        "{ROOM}type = 'child'\n\
         [[type]]\nname = 'child'\nextends = 'parent'\n\
         collections.evacuation = [{{ behaviour = 'pre_movement', chance = 0.3 }}, 'inherited']\n\
         [[type]]\nname = 'parent'\ncollections.evacuation = ['leave_building']"
    );
    let setup = draft(&text, &[]).unwrap().setup;
    let child = &setup.types[setup.populations[0].pedestrian_type].collections;
    let order = child["evacuation"].iter();
    let order: Vec<_> = order
        .map(|entry| (entry.behaviour.as_str(), entry.chance))
        .collect();
    assert_eq!(order, [("pre_movement", 0.3), ("leave_building", 1.0)]);
    let adult = setup
        .types
        .iter()
        .find(|known| known.name == "adult")
        .unwrap();
    assert_eq!(child["normal"], adult.collections["normal"]);
}

#[test]
fn a_speed_preset_brings_its_stair_speeds() {
    let text = format!("{ROOM}speed = 'IMO men 30-50'\nspeed_up = 0.4");
    let population = draft(&text, &[]).unwrap().setup.populations.remove(0);
    let uniform = |min, max| Quantity::Uniform { min, max };
    assert_eq!(population.speed, uniform(0.97, 1.62));
    assert_eq!(population.speed_down, Some(uniform(0.64, 1.07)));
    assert_eq!(population.speed_up, Some(Quantity::Fixed(0.4)));
}

#[test]
fn defaults_that_flatter_or_surprise_are_pointed_out() {
    let warnings = |text: &str| draft(text, &[]).unwrap().warnings.join("\n");
    assert_eq!(warnings(ROOM), "");
    assert_says(
        &warnings(&changed("pre_movement = 0", "")),
        &["pre-movement", "`staff`"],
    );
    let uncut = format!("{ROOM}speed = {{ distribution = 'normal', mean = 1.01, sd = 0.5 }}");
    assert_says(&warnings(&uncut), &["no `min`", "2.3%"]);
    assert_says(
        &warnings(&format!("{ROOM}[[event]]\ntime = 4000\nopen = 'west'")),
        &["never"],
    );
}
