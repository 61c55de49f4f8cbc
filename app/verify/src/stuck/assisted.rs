//! Cases with lifts, and with staff who fetch patients against the flow.

use crate::builder::{ADULTS, Builder, across, rect};
use rand::Rng;
use rand_pcg::Pcg32;

/// Storeys of one size over the ground, with a stairwell in the west wall.
fn storeys(mut scenario: Builder, random: &mut Pcg32, [length, width]: [f64; 2]) -> Builder {
    let floor = rect(0.0, 0.0, length, width);
    scenario = (scenario.floor("ground", &floor)).exit("out", [[2.0, 0.0], [3.4, 0.0]]);
    for storey in 1..random.random_range(2..4) {
        scenario = (scenario.floor(&format!("L{storey}"), &floor)).with("elevation", 3 * storey);
    }
    let (clear, y) = (
        random.random_range(1.1..1.5),
        random.random_range(1.5..width - 1.5),
    );
    scenario
        .entry("stairwell")
        .with("floors", r#"["ground", "L*"]"#)
        .with_points("line", &across(0.0, y, random.random_range(0.9..1.3)))
        .with("width", format!("{clear:.2}"))
}

/// People on every storey over the ground.
fn upstairs(scenario: Builder, name: &str, count: usize) -> Builder {
    (scenario
        .entry("population")
        .with("name", format!("{name:?}")))
    .with("floor", r#""L*""#)
    .with("count", count)
    .with("pre_movement", 0)
}

/// Cars of one bank or two, for walkers, some of whom give up, and for wheelchairs.
/// A car may go out of service.
pub(super) fn lifts(scenario: Builder, random: &mut Pcg32) -> Builder {
    let size = [
        random.random_range(8.0..14.0),
        random.random_range(6.5..9.0),
    ];
    let (mut scenario, cars) = (storeys(scenario, random, size), random.random_range(1..4));
    for car in 0..cars {
        let y = 1.2 + 2.0 * f64::from(car);
        scenario = (scenario
            .entry("lift")
            .with("name", format!("\"car {car}\"")))
        .with(
            "bank",
            format!("\"bank {}\"", u8::from(random.random_bool(0.3))),
        )
        .with("floors", r#"["ground", "L*"]"#)
        .with_points("line", &across(size[0], y, random.random_range(0.8..1.3)))
        .with("capacity", random.random_range(6..18));
    }
    if cars > 1 && random.random_bool(0.5) {
        scenario = scenario.event(random.random_range(1.0..60.0), "close", "car 0");
    }
    let walkers = size[0] * size[1] * random.random_range(0.05..0.5);
    let scenario = (scenario.crowd(
        "walkers",
        walkers as usize,
        &rect(0.0, 0.0, size[0], size[1]),
        ADULTS,
    ))
    .with(
        "lift_share",
        format!("{:.2}", random.random_range(0.2..1.0)),
    )
    .with("lift_patience", random.random_range(10..300));
    upstairs(scenario, "chairs", random.random_range(1..3)).with("type", r#""wheelchair""#)
}

/// Patients in one of the devices, among walkers who use the same stair. Or they go by a lift, in
/// which their staff come back; then they may be in beds.
pub(super) fn patients(scenario: Builder, random: &mut Pcg32) -> Builder {
    const DEVICES: [(&str, usize); 4] = [
        ("evacuation-chair", 2),
        ("carry-chair", 3),
        ("stretcher", 4),
        ("rescue-sheet", 2),
    ];
    let size = [
        random.random_range(7.0..12.0),
        random.random_range(5.0..8.0),
    ];
    let has_lift = random.random_bool(0.4);
    let in_beds = has_lift && random.random_bool(0.4);
    let (device, staff) = match in_beds {
        true => ("own", 2),
        false => DEVICES[random.random_range(0..DEVICES.len())],
    };
    let (floor, walkers) = (
        rect(0.0, 0.0, size[0], size[1]),
        size[0] * size[1] * random.random_range(0.05..if in_beds { 0.2 } else { 0.8 }),
    );
    let mut scenario =
        (storeys(scenario, random, size).crowd("walkers", walkers as usize, &floor, ADULTS))
            .of_type(None)
            .crowd(
                "staff",
                random.random_range(staff..2 * staff + 2),
                &floor,
                ADULTS,
            )
            .with("assists", r#"["patients"]"#);
    if has_lift {
        scenario = (scenario.with("via", r#"["car"]"#).entry("lift"))
            .with("name", r#""car""#)
            .with("floors", r#"["ground", "L*"]"#)
            .with_points("line", &across(size[0], size[1] / 2.0, 1.3))
            .with("size", "[1.5, 2.6]");
    }
    let (preparation, most) = (random.random_range(0..20), if in_beds { 2 } else { 3 });
    let scenario = upstairs(scenario, "patients", random.random_range(1..=most))
        .with("lift_share", u8::from(has_lift))
        .with(
            "assistance",
            format!("{{ device = {device:?}, preparation = {preparation} }}"),
        );
    match in_beds {
        true => scenario.with("type", r#""bed""#),
        false => scenario,
    }
}
