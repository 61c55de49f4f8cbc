//! Stairs, ramps, escalators and lifts.

use super::{
    build::{self, HALL, Ifc, two_storeys},
    imported,
};
use crate::{assert_near, attempt};

#[test]
fn a_dog_leg_stair_has_two_flights_and_a_landing_however_it_is_modelled() {
    for (is_one_body, has_opening) in [(true, true), (false, true), (false, false)] {
        let mut ifc = Ifc::new();
        let (slab, _) = two_storeys(&mut ifc);
        if has_opening {
            ifc.opening(slab, [8.5, 5.5, 12.0, 8.0], [2.7, 3.1]);
        }
        let solids = [
            ifc.steps([[8.5, 0.0], [10.8, 1.5]], 9, [5.5, 6.7]),
            ifc.block([10.8, 5.5, 12.0, 8.0], [1.3, 1.5]),
            ifc.steps([[10.8, 1.5], [8.5, 3.0]], 9, [6.8, 8.0]),
        ];
        let stair = ifc.element(
            "IFCSTAIR",
            "Stair",
            if is_one_body { &solids } else { &[] },
            "$,$",
        );
        if !is_one_body {
            let classes = ["IFCSTAIRFLIGHT", "IFCSLAB", "IFCSTAIRFLIGHT"];
            let parts = [0, 1, 2].map(|at| ifc.element(classes[at], "", &[solids[at]], "$,$"));
            ifc.parts(stair, &parts);
        }
        let house = imported(&ifc, &["--people", "20"]);
        assert_eq!(
            house.said.contains("warning"),
            !has_opening,
            "{}",
            house.said
        );
        assert_eq!(house.figures("floors", "elevation"), [0.0, 1.5, 3.0]);
        assert_near(house.figures("floors", "area")[1], 1.2 * 2.5, 0.01);
        assert_eq!(house.widths("stairs"), [120, 120]);
        house.empties(20);
    }
}

#[test]
fn a_spiral_stair_is_as_long_as_its_walking_line() {
    let mut ifc = Ifc::new();
    let (slab, _) = two_storeys(&mut ifc);
    let at = |step: u32, radius: f64| {
        let (sine, cosine) = (f64::from(step) * 22.5).to_radians().sin_cos();
        [6.0 + radius * cosine, 4.0 + radius * sine]
    };
    let treads = Vec::from_iter((0..16).map(|step| {
        let z = f64::from(step + 1) * 3.0 / 17.0;
        ifc.prism(
            &[
                at(step, 0.2),
                at(step, 1.2),
                at(step + 1, 1.2),
                at(step + 1, 0.2),
            ],
            [z - 0.05, z],
        )
    }));
    ifc.element("IFCSTAIR", "Spiral", &treads, "$,$");
    ifc.opening(slab, [4.8, 2.8, 7.2, 4.0], [2.7, 3.1]);
    ifc.opening(slab, [4.8, 4.0, 6.0, 5.2], [2.7, 3.1]);
    let house = imported(&ifc, &["--people", "10"]);
    let run = 16.0 * 2.0 * 0.7 * 11.25_f64.to_radians().sin();
    assert_near(house.never_says("warning").run_of_stair(), run, 0.05);
    house.empties(10);
}

#[test]
fn a_ramp_or_a_sloping_slab_joins_two_levels() {
    for class in ["IFCRAMP", "IFCRAMPFLIGHT", "IFCSLAB"] {
        let mut ifc = Ifc::with("IFC4X3_ADD2", 0.001, 0.0, [0.0; 3]);
        let walls = ifc.walls([0.0, 0.0, 20.0, 8.0], 0.0);
        ifc.door("Front door", walls[0], [-0.2, 1.0, 0.0, 2.2], 0.0);
        ifc.slab([0.0, 0.0, 20.0, 8.0], 0.0);
        ifc.boxed("IFCSLAB", "Stage", [14.0, 0.0, 20.0, 8.0], [0.0, 0.6]);
        let wedge = ifc.profile(&[[6.8, 0.0], [14.0, 0.0], [14.0, 0.6]], [3.0, 4.5]);
        ifc.element(class, "Ramp", &[wedge], "$,$");
        let hall = imported(&ifc, &["--people", "20"]);
        assert_eq!(
            hall.never_says("warning").entries("stair")[0]["kind"].as_str(),
            Some("ramp")
        );
        assert_near(hall.run_of_stair(), 7.2, 0.02);
        assert_near(hall.area(), 160.0 - 7.2 * 1.5 + 0.12, 0.05);
        assert_eq!(hall.widths("stairs"), [150]);
        hall.empties(20);
    }
}

#[test]
fn the_tiers_of_a_lecture_theatre_are_joined_by_their_steps() {
    let mut ifc = Ifc::new();
    let walls = ifc.walls(HALL, 0.0);
    ifc.door("Front door", walls[0], [-0.2, 1.0, 0.0, 2.2], 0.0);
    ifc.slab(HALL, 0.0);
    for tier in [1.0, 2.0, 3.0, 4.0, 5.0] {
        ifc.slab([4.8 + 1.2 * tier, 0.0, 6.0 + 1.2 * tier, 8.0], 0.18 * tier);
    }
    let theatre = imported(&ifc, &["--people", "30"]);
    assert_near(theatre.never_says("sealed").area(), 96.0, 6.0);
    theatre.empties(30);
}

#[test]
fn an_escalator_has_stopped_and_a_slab_without_an_opening_is_reported() {
    let mut ifc = Ifc::new();
    two_storeys(&mut ifc);
    let steps = ifc.steps([[2.0, 0.0], [7.6, 3.0]], 15, [4.0, 5.0]);
    ifc.element("IFCTRANSPORTELEMENT", "E1", &[steps], "$,.ESCALATOR.");
    let store = imported(&ifc, &["--people", "10"]);
    store.says(&["escalator \"E1\" has stopped", "has no opening for it"]);
    assert_eq!(
        store.entries("stair")[0]["kind"].as_str(),
        Some("escalator")
    );
    store.empties(10);
}

/// A shaft of 2 × 2 m in the south-east corner, with a door to the north on both storeys.
fn add_lift(ifc: &mut Ifc) {
    for z in [0.0, 3.0] {
        ifc.wall([9.8, 0.0, 10.0, 2.2], z);
        let front = ifc.wall([10.0, 2.0, 12.0, 2.2], z);
        ifc.door("Landing door", front, [10.5, 2.0, 11.5, 2.2], z);
    }
    let car = ifc.block([10.1, 0.1, 11.9, 1.9], [0.0, 2.3]);
    ifc.element("IFCTRANSPORTELEMENT", "Car 1", &[car], "$,.ELEVATOR.");
}

#[test]
fn a_lift_is_written_shut_and_its_shaft_is_no_floor() {
    let mut ifc = Ifc::new();
    build::house(&mut ifc);
    add_lift(&mut ifc);
    let house = imported(&ifc, &["--people", "12"]);
    let lift: toml::Table = "name = 'Car 1'\nfloors = ['Ground', 'Upper']\nline = [[10.5, 2.2], [11.5, 2.2]]\nopen = false".parse().unwrap();
    assert_eq!(
        house
            .says(&["no way of escape"])
            .never_says("warning")
            .entries("lift"),
        [lift]
    );
    assert_near(
        house.figures("floors", "area")[1],
        96.0 - 4.5 * 1.1 - 2.2 * 2.2,
        0.05,
    );
    house.empties(12);
}

#[test]
fn a_floor_that_only_a_lift_serves_has_no_way_down() {
    let mut ifc = Ifc::new();
    two_storeys(&mut ifc);
    add_lift(&mut ifc);
    let office = ifc.space("Office", HALL, 3.0);
    let said = attempt("model.ifc", ifc.text(), &["--load", "ibc"])
        .1
        .expect(2);
    assert!(
        said.stderr
            .contains("\"Upper\" has no way out, and no way down"),
        "{}",
        said.stderr
    );
    assert!(said.stdout.contains(&Ifc::global_id(office)));
}

#[test]
fn a_partition_across_the_foot_of_a_stair_is_opened_and_a_thick_wall_is_not() {
    for (west, words, flights) in [(1.88, "is opened", 1), (1.7, "is blocked", 0)] {
        let mut ifc = super::house();
        ifc.wall([west, 6.0, 1.98, 8.0], 0.0);
        assert_eq!(
            imported(&ifc, &[])
                .says(&["\"Main stair\"", words])
                .entries("stair")
                .len(),
            flights
        );
    }
}

#[test]
fn a_stair_that_stops_short_is_not_made_longer() {
    let mut ifc = Ifc::new();
    two_storeys(&mut ifc);
    let steps = ifc.steps([[2.0, 0.0], [5.0, 2.0]], 11, [6.9, 8.0]);
    let stair = ifc.element("IFCSTAIR", "Short", &[steps], "$,$");
    let house = imported(&ifc, &[]);
    assert!(
        house
            .says(&[&Ifc::global_id(stair), "has no floor at its head"])
            .entries("stair")
            .is_empty()
    );
}

#[test]
fn a_curved_ramp_is_as_long_as_its_middle_line() {
    let mut ifc = Ifc::new();
    let walls = ifc.walls(HALL, 0.0);
    ifc.door("Front door", walls[0], [-0.2, 1.0, 0.0, 2.2], 0.0);
    ifc.slab(HALL, 0.0);
    ifc.boxed("IFCSLAB", "Stage", [3.0, 5.0, 7.0, 8.0], [0.0, 0.8]);
    let lines = Vec::from_iter((0..=24).map(|piece| {
        let share = f64::from(piece) / 24.0;
        let (sine, cosine) = (180.0 * share).to_radians().sin_cos();
        [2.0, 3.5].map(|radius| [7.0 + radius * sine, 4.0 - radius * cosine, 0.8 * share])
    }));
    let surface = ifc.ribbon(&lines);
    ifc.element("IFCRAMP", "Ramp", &[surface], "$,$");
    let hall = imported(&ifc, &["--people", "10"]);
    assert_near(hall.run_of_stair(), 2.75 * std::f64::consts::PI, 0.1);
    assert_eq!(hall.widths("stairs"), [150]);
    hall.empties(10);
}
