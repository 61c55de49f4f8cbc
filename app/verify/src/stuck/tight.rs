//! Cases in which the plan leaves little room.

use crate::builder::{ADULTS, Builder, Point, across, rect};
use outflow_building::DVec2;
use rand::Rng;
use rand_pcg::Pcg32;

pub(super) fn fill(scenario: Builder, density: f64) -> Builder {
    scenario
        .population("people", ADULTS)
        .with("density", format!("{density:.2}"))
}

/// Tables at any angle with their centres in a rectangle. They may overlap, and leave gaps of any width.
pub(crate) fn furniture(
    random: &mut Pcg32,
    count: usize,
    [low, high]: [Point; 2],
) -> Vec<Vec<Point>> {
    let table = |_| {
        let centre = DVec2::from([0, 1].map(|axis| random.random_range(low[axis]..high[axis])));
        let (length, depth) = (random.random_range(0.2..1.1), random.random_range(0.2..0.5));
        let angle = if random.random_bool(0.5) {
            0.0
        } else {
            random.random_range(0.0..3.2)
        };
        let turn = DVec2::from_angle(angle);
        let corners = rect(-length, -depth, length, depth).into_iter();
        corners
            .map(|corner| (centre + turn.rotate(corner.into())).into())
            .collect()
    };
    (0..count).map(table).collect()
}

pub(super) fn furnished_room(scenario: Builder, random: &mut Pcg32) -> Builder {
    let (length, width) = (
        random.random_range(7.0..14.0),
        random.random_range(5.0..10.0),
    );
    let count = (length * width * random.random_range(0.12..0.35)) as usize;
    let tables = furniture(random, count, [[0.5, 0.3], [length - 2.2, width - 0.3]]);
    let door = across(
        length,
        random.random_range(0.7..width - 0.7),
        random.random_range(0.7..1.3),
    );
    let scenario = scenario.floor("room", &rect(0.0, 0.0, length, width));
    fill(
        scenario
            .with_shapes("obstacles", &tables)
            .exit("door", door),
        random.random_range(0.4..1.2),
    )
}

pub(super) fn seat_rows(scenario: Builder, random: &mut Pcg32) -> Builder {
    let (rows, seats) = (random.random_range(3..9), random.random_range(5..14));
    let (aisle, pitch) = (
        random.random_range(0.8..1.4),
        random.random_range(0.85..1.0),
    );
    let length = 0.55 * f64::from(seats);
    let second_aisle = if random.random_bool(0.5) { aisle } else { 0.0 };
    let back = pitch * f64::from(rows + 1) + 1.0;
    let bench = |row| {
        rect(
            0.0,
            pitch * f64::from(row),
            length,
            pitch * f64::from(row + 1) - 0.5,
        )
    };
    let benches: Vec<_> = (0..=rows).map(bench).collect();
    let row = |row| {
        (0..seats).map(move |seat| {
            [
                0.55 * (f64::from(seat) + 0.5),
                pitch * f64::from(row) - 0.25,
            ]
        })
    };
    let x = random.random_range(0.0..length - 1.0);
    scenario
        .floor("hall", &rect(-second_aisle, 0.0, length + aisle, back))
        .with_shapes("obstacles", &benches)
        .exit(
            "door",
            [[x, back], [x + random.random_range(0.8..1.4), back]],
        )
        .placed("population", "audience")
        .with_points("positions", &(1..=rows).flat_map(row).collect::<Vec<_>>())
        // Those who are ready first may have to wait for their neighbours.
        .with(
            "pre_movement",
            r#"{ distribution = "uniform", min = 0, max = 10 }"#,
        )
}

pub(super) fn narrow_doors(scenario: Builder, random: &mut Pcg32) -> Builder {
    let (rooms, size) = (random.random_range(1..4), random.random_range(3.0..5.5));
    let thickness = if random.random_bool(0.5) {
        0.0
    } else {
        random.random_range(0.1..0.6)
    };
    let mut doorway = |room| {
        across(
            size * f64::from(room),
            random.random_range(0.35..size - 0.35),
            0.6,
        )
    };
    let pieces = (1..rooms)
        .map(&mut doorway)
        .flat_map(|[[x, low], [_, high]]| {
            [[0.0, low], [high, size]].map(|[from, to]| match thickness {
                0.0 => vec![[x, from], [x, to]],
                _ => rect(x, from, x + thickness, to),
            })
        });
    let pieces: Vec<_> = pieces.collect();
    let scenario = scenario
        .floor("rooms", &rect(0.0, 0.0, size * f64::from(rooms), size))
        .with_shapes(
            if thickness == 0.0 {
                "walls"
            } else {
                "obstacles"
            },
            &pieces,
        )
        .exit("door", doorway(rooms));
    fill(scenario, random.random_range(0.6..2.0))
}

/// A corridor that zigzags through bends of 90° to 150°.
pub(super) fn sharp_corners(scenario: Builder, random: &mut Pcg32) -> Builder {
    let (legs, width) = (random.random_range(2..5), random.random_range(0.7..1.6));
    let slope = random.random_range(45.0_f64..75.0).to_radians();
    let leg = DVec2::from_angle(slope) * (width * libm::tan(slope) + random.random_range(3.0..6.0));
    let rise = width / libm::cos(slope);
    let side =
        |lift| (0..=legs).map(move |i| [leg.x * f64::from(i), leg.y * f64::from(i % 2) + lift]);
    let mut outline: Vec<_> = side(0.0).chain(side(rise).rev()).collect();
    // The last leg ends square, at the exit.
    let (lower, upper) = (legs as usize, legs as usize + 1);
    let (cut, back) = if legs % 2 == 1 {
        (upper, -leg)
    } else {
        (lower, leg * DVec2::new(-1.0, 1.0))
    };
    outline[cut] = (DVec2::from(outline[cut]) + back.normalize() * rise * libm::sin(slope)).into();
    let scenario = scenario
        .floor("corridor", &outline)
        .exit("end", [outline[lower], outline[upper]]);
    fill(scenario, random.random_range(0.8..2.2))
}

/// Two groups that meet head on, or that start mixed.
pub(super) fn corridor_counterflow(scenario: Builder, random: &mut Pcg32) -> Builder {
    let (length, width) = (
        random.random_range(10.0..22.0),
        random.random_range(1.0..3.0),
    );
    let reach = if random.random_bool(0.7) {
        0.45 * length
    } else {
        length
    };
    let mut count = || (0.45 * length * width * random.random_range(0.5..2.0)) as usize;
    scenario
        .floor("corridor", &rect(0.0, 0.0, length, width))
        .exit("west", across(0.0, width / 2.0, width))
        .exit("east", across(length, width / 2.0, width))
        .crowd("eastward", count(), &rect(0.0, 0.0, reach, width), ADULTS)
        .bound_for("east")
        .crowd(
            "westward",
            count(),
            &rect(length - reach, 0.0, length, width),
            ADULTS,
        )
        .bound_for("west")
}

pub(super) fn stair_counterflow(scenario: Builder, random: &mut Pcg32) -> Builder {
    let (run, width) = (random.random_range(2.5..6.0), random.random_range(1.1..2.0));
    let half = width / 2.0 + random.random_range(0.3..2.0);
    let (below, above) = (
        rect(-7.0, -half, 0.0, half),
        rect(run, -half, run + 7.0, half),
    );
    let mut count = || (14.0 * half * random.random_range(0.3..1.0)) as usize;
    scenario
        .stair(
            "stair",
            ("lower", across(0.0, 0.0, width)),
            ("upper", across(run, 0.0, width)),
        )
        .floor("lower", &below)
        .exit("lower", across(-7.0, 0.0, 2.0 * half))
        .crowd("going up", count(), &below, ADULTS)
        .bound_for("upper")
        .floor("upper", &above)
        .with("elevation", format!("{:.2}", 0.62 * run))
        .exit("upper", across(run + 7.0, 0.0, 2.0 * half))
        .crowd("going down", count(), &above, ADULTS)
        .bound_for("lower")
}
