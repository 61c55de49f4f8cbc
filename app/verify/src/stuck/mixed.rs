//! Cases in which people differ, or the building changes under them.

use super::tight::{fill, furnished_room, narrow_doors, sharp_corners};
use crate::builder::{ADULTS, Builder, Point, across, rect};
use rand::Rng;
use rand_pcg::Pcg32;

/// The pre-movement in seconds of late starters. Everyone else must be safe by then.
pub(super) const LATE: f64 = 600.0;

const TIGHT: [fn(Builder, &mut Pcg32) -> Builder; 3] =
    [furnished_room, narrow_doors, sharp_corners];

/// A line of `width` somewhere on the wall at `x`, which runs from `low` to `high`.
fn opening(random: &mut Pcg32, x: f64, [low, high]: [f64; 2], width: f64) -> [Point; 2] {
    let margin = width / 2.0 + 0.1;
    across(x, random.random_range(low + margin..high - margin), width)
}

/// The pieces of a wall from south to north that its doorways leave, as obstacles.
fn partition(doorways: &[[Point; 2]], width: f64) -> Vec<Vec<Point>> {
    let x = doorways[0][0][0];
    let posts = doorways.iter().flatten().map(|post| post[1]);
    let ends: Vec<_> = [0.0].into_iter().chain(posts).chain([width]).collect();
    (ends
        .chunks(2)
        .map(|piece| rect(x - 0.05, piece[0], x + 0.05, piece[1])))
    .collect()
}

/// Crowds that start mixed in one room, each bound for an exit of its own.
pub(super) fn crossing_exits(scenario: Builder, random: &mut Pcg32) -> Builder {
    let size = [
        random.random_range(6.0..14.0),
        random.random_range(4.0..9.0),
    ];
    let (room, exits) = (rect(0.0, 0.0, size[0], size[1]), random.random_range(2..5));
    let mut scenario = scenario.floor("room", &room);
    for (side, name) in ["west", "east", "south", "north"][..exits]
        .iter()
        .enumerate()
    {
        let (axis, width) = (side / 2, random.random_range(0.7..1.4));
        let line = opening(
            random,
            size[axis] * (side % 2) as f64,
            [0.0, size[1 - axis]],
            width,
        );
        let count = size[0] * size[1] * random.random_range(0.2..2.2) / exits as f64;
        scenario = scenario
            .exit(name, line.map(|post| [post[axis], post[1 - axis]]))
            .crowd(name, count as usize + 1, &room, ADULTS)
            .bound_for(name);
    }
    scenario
}

/// Rooms in a row, some with benches, whose crowds go opposite ways through narrow doors.
pub(super) fn door_counterflow(scenario: Builder, random: &mut Pcg32) -> Builder {
    let (rooms, size) = (random.random_range(2..5), random.random_range(4.0..6.0));
    let (mut obstacles, mut lines) = (Vec::new(), Vec::new());
    for wall in 0..=rooms {
        let (x, width) = (size * f64::from(wall), random.random_range(0.6..1.0));
        let line = opening(random, x, [0.0, size], width);
        lines.push(line);
        if 0 < wall && wall < rooms {
            obstacles.extend(partition(&[line], size));
        }
        if wall < rooms && random.random_bool(0.5) {
            let bench = |row| {
                rect(
                    x + 1.15,
                    0.9 * f64::from(row),
                    x + size - 1.15,
                    0.9 * f64::from(row) + 0.4,
                )
            };
            obstacles.extend((1..(size / 0.9) as u32).map(bench));
        }
    }
    let mut scenario = scenario
        .floor("rooms", &rect(0.0, 0.0, size * f64::from(rooms), size))
        .with_shapes("obstacles", &obstacles)
        .exit("west", lines[0])
        .exit("east", lines[rooms as usize]);
    for room in 0..rooms {
        let area = rect(
            size * f64::from(room),
            0.0,
            size * f64::from(room + 1),
            size,
        );
        let count = size * size * random.random_range(0.3..1.0);
        scenario = scenario
            .crowd(&format!("room {room}"), count as usize, &area, ADULTS)
            .bound_for(["east", "west"][room as usize % 2]);
    }
    scenario
}

/// People who wait anywhere in a tight plan; or in a doorway, in a narrow passage and in the crowd.
pub(super) fn late_starters(scenario: Builder, random: &mut Pcg32) -> Builder {
    if let Some(plan) = TIGHT.get(random.random_range(0..2 * TIGHT.len())) {
        let late = plan(scenario, random)
            .waiting(LATE)
            .population("late", ADULTS);
        return late.with("density", format!("{:.2}", random.random_range(0.1..0.5)));
    }
    let (size, passage) = (random.random_range(4.0..7.0), random.random_range(1.0..6.0));
    let [door, exit] = [0.7..1.2, 0.7..1.5].map(|widths| random.random_range(widths));
    let door = opening(random, size, [size / 2.0 - 1.0, size / 2.0 + 1.0], door);
    let (y, end) = (door[0][1].midpoint(door[1][1]), 2.0 * size + passage);
    let mut obstacles = partition(&[door], size);
    obstacles.push(rect(2.0 * size, 0.0, end, y - exit / 2.0));
    obstacles.push(rect(2.0 * size, y + exit / 2.0, end, size));
    let spots = [size, size + 0.5, 2.0 * size, end - 0.3];
    let spots = spots
        .into_iter()
        .filter(|&x| x == size || random.random_bool(0.5));
    let (spots, all) = (
        Vec::from_iter(spots.map(|x| [x, y])),
        rect(0.0, 0.0, end, size),
    );
    let [prompt, late] =
        [0.05..1.5, 0.05..1.5].map(|per_area| size * size * random.random_range(per_area));
    scenario
        .floor("rooms", &all)
        .with_shapes("obstacles", &obstacles)
        .exit("out", across(end, y, exit))
        .crowd(
            "prompt",
            prompt as usize + 1,
            &rect(0.0, 0.0, size, size),
            ADULTS,
        )
        .waiting(LATE)
        .people("in the way", &spots, ADULTS)
        .crowd("late", late as usize + 1, &all, ADULTS)
}

/// Wheelchairs among walkers: on the way to an exit, or upstairs to a refuge beside the stair.
pub(super) fn wheelchairs(scenario: Builder, random: &mut Pcg32) -> Builder {
    let (length, width) = (
        random.random_range(8.0..14.0),
        random.random_range(6.0..9.0),
    );
    let (room, clear) = (rect(0.0, 0.0, length, width), random.random_range(0.9..1.6));
    let way_out = opening(random, length, [0.0, width - 3.2], clear);
    let scenario = if random.random_bool(0.5) {
        scenario.floor("room", &room).exit("out", way_out)
    } else {
        let foot = way_out.map(|[x, y]| [x + 4.0, y]);
        scenario
            .stair("stair", ("ground", foot), ("room", way_out))
            .floor("ground", &rect(length + 4.0, 0.0, length + 7.0, width))
            .exit("out", across(length + 7.0, width / 2.0, 1.2))
            .floor("room", &room)
            .with("elevation", 2.5)
            .placed("place", "refuge")
            .with("kind", "\"refuge\"")
            .with_points("area", &rect(length - 4.0, width - 3.0, length, width))
    };
    let walkers = length * width * random.random_range(0.1..1.0);
    scenario
        .crowd("walkers", walkers as usize, &room, ADULTS)
        .of_type(Some("wheelchair"))
        .crowd("chairs", random.random_range(1..5), &room, 0.7)
}

/// Plans of the tight kinds, with bodies from a small child's up to the widest that fits.
pub(super) fn mixed_radii(scenario: Builder, random: &mut Pcg32) -> Builder {
    let least = random.random_range(0.05..0.2_f64);
    let most = if random.random_bool(0.3) {
        least
    } else {
        random.random_range(least..0.27)
    };
    TIGHT[random.random_range(0..TIGHT.len())](scenario, random).with(
        "radius",
        format!(
            r#"{{ distribution = "uniform", min = {least:.3}, max = {:.3} }}"#,
            most + 0.001
        ),
    )
}

/// Two doors and two exits. One of each closes on its queue, and may open again.
pub(super) fn closing_doors(scenario: Builder, random: &mut Pcg32) -> Builder {
    let (size, width) = (
        random.random_range(3.0..7.0),
        random.random_range(5.0..10.0),
    );
    let [doors, exits] = [size, 2.0 * size].map(|x| {
        [[0.0, width / 2.0], [width / 2.0, width]].map(|half| {
            let clear = random.random_range(0.6..1.4);
            opening(random, x, half, clear)
        })
    });
    let mut scenario = scenario
        .floor("rooms", &rect(0.0, 0.0, 2.0 * size, width))
        .with_shapes("obstacles", &partition(&doors, width));
    for (kind, lines) in [("door", doors), ("exit", exits)] {
        let names = [0, 1].map(|number| format!("{kind} {number}"));
        for (name, line) in names.iter().zip(lines) {
            scenario = scenario.placed(kind, name).with_points("line", &line);
        }
        let (name, time) = (
            &names[random.random_range(0..2)],
            random.random_range(1.0..25.0),
        );
        scenario = scenario.event(time, "close", name);
        if random.random_bool(0.3) {
            scenario = scenario.event(time + random.random_range(0.5..15.0), "open", name);
        }
    }
    fill(scenario, random.random_range(0.6..2.0))
}

/// Storeys with a dog-leg stair at each end. One is shut, or closes, to all storeys or to one.
pub(super) fn shut_stair(mut scenario: Builder, random: &mut Pcg32) -> Builder {
    let (storeys, length) = (random.random_range(2..5), random.random_range(6.0..14.0));
    let clear = random.random_range(0.9..1.4);
    let width = 2.0 * clear + random.random_range(0.6..3.0);
    let (floor, name) = (rect(0.0, 0.0, length, width), |storey: u32| {
        format!("floor {storey}")
    });
    let only = random
        .random_bool(0.5)
        .then(|| random.random_range(1..=storeys));
    let time = random.random_range(-20.0..40.0_f64).max(0.0);
    scenario = scenario.floor(&name(0), &floor);
    for (exit, x) in [("west", 0.5), ("east", length - 1.7)] {
        scenario = scenario.exit(exit, [[x, 0.0], [x + 1.2, 0.0]]);
    }
    for storey in 1..=storeys {
        let count = length * width * random.random_range(0.2..1.0);
        scenario = scenario
            .floor(&name(storey), &floor)
            .with("elevation", 3 * storey)
            .crowd(&name(storey), count as usize, &floor, ADULTS);
        for (side, near, outward) in [("west", 0.0, -1.0), ("east", length, 1.0)] {
            let (far, middle, half) = (near + 2.5 * outward, width / 2.0, clear + 0.1);
            let landing = format!("{side} landing {storey}");
            scenario = scenario
                .floor(
                    &landing,
                    &rect(far, middle - half, far + clear * outward, middle + half),
                )
                .with("elevation", f64::from(3 * storey) - 1.5);
            let [south, north] = [-1.0, 1.0].map(|way| middle + way * (clear / 2.0 + 0.1));
            let (upper, lower) = (
                format!("{side} upper {storey}"),
                format!("{side} lower {storey}"),
            );
            scenario = scenario
                .stair(
                    &upper,
                    (&landing, across(far, north, clear)),
                    (&name(storey), across(near, north, clear)),
                )
                .stair(
                    &lower,
                    (&name(storey - 1), across(near, south, clear)),
                    (&landing, across(far, south, clear)),
                );
            if side == "west" && only.is_none_or(|only| only == storey) {
                scenario = scenario.event(time, "close", &upper);
            }
        }
    }
    scenario
}
