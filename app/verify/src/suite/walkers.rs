//! The way that people take, and the time that it costs.

use super::{Test, plans::corridor};
use crate::{
    Audit, Finding,
    builder::{Builder, IMO_ADULTS, Point, across, lattice, rect},
    finding::{Bar, Series},
    gauge::{Tracks, greatest},
    harness::{Harness, Outcome, RUNS, Run, each, repeat},
    shortest,
    stuck::furniture,
    walls,
};
use rand::SeedableRng;
use rand_pcg::Pcg32;

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "lone-walker",
        title: "A lone walker takes the shortest way",
        method: "One person crosses a 20 × 10 m room: round screens, through a spiral, and among \
                 random furniture in twelve layouts, of which the worst counts. Their track is held \
                 against the shortest that their body allows, from a visibility graph.",
        run: lone_walker,
    },
    Test {
        id: "rimea-01",
        title: "Set speed in a corridor (RiMEA 1, IMO 1, NIST 2.1, ISO 2)",
        method: "One person walks 40 m along a 2 m corridor: at 1.33 m/s, at 1 m/s, and at 1 m/s \
                 with the corridor at 45°.",
        run: set_speed,
    },
    Test {
        id: "rimea-06",
        title: "Round a corner (RiMEA 6, IMO 6, NIST 2.3, ISO 4)",
        method: "20 people take a left turn in a 2 m corridor, in three runs.",
        run: corner,
    },
    Test {
        id: "rimea-15",
        title: "A crowd at a corner (RiMEA 15)",
        method: "The same 500 people walk corridors 20 m wide: 44 m straight, 75.4 m straight, and a \
                 bend whose inner and outer ways are as long as those.",
        run: crowd_at_a_corner,
    },
];

/// The percentage by which the walk through a room is longer than the shortest.
fn detour(
    harness: &Harness,
    name: &str,
    key: &str,
    shapes: &[Vec<Point>],
    start: Point,
) -> Outcome<f64> {
    let scenario = Builder::new()
        .floor("room", &rect(0.0, 0.0, 20.0, 10.0))
        .with_shapes(key, shapes)
        .exit("door", across(20.0, 8.0, 1.0))
        .people("walker", &[start], 1.3);
    let trial = harness.load(name, &scenario)?;
    let tracks = Tracks::record(&trial, 1)?;
    let (plan, walker) = (&trial.model().setup().plan, &tracks.run.people[0]);
    let track: Vec<_> = tracks.people[0].iter().chain([&walker.end]).collect();
    let walked: f64 = track
        .windows(2)
        .map(|pair| pair[0].position.distance(pair[1].position))
        .sum();
    let best = shortest::length(
        &walls::of(plan)[0],
        start.into(),
        plan.exits[0].line,
        walker.radius.into(),
    );
    let arrived = tracks.run.egress_time().is_finite();
    Ok(if arrived {
        100.0 * (walked / best - 1.0)
    } else {
        f64::NAN
    })
}

fn lone_walker(harness: &Harness, finding: &mut Finding) -> Outcome {
    let screens = [
        (4.0, 0.0, 7.0),
        (8.0, 3.0, 10.0),
        (12.0, 0.0, 8.5),
        (16.0, 2.0, 10.0),
    ];
    let screens = screens.map(|(x, from, to)| vec![[x, from], [x, to]]);
    let spiral = [vec![
        [9.0, 4.5],
        [9.0, 6.0],
        [11.0, 6.0],
        [11.0, 3.0],
        [7.5, 3.0],
        [7.5, 7.5],
        [12.5, 7.5],
        [12.5, 0.0],
    ]];
    let layouts = repeat(12, |seed| {
        let tables = furniture(
            &mut Pcg32::seed_from_u64(seed),
            18,
            [[3.0, 0.5], [17.5, 9.5]],
        );
        detour(
            harness,
            &format!("furniture-{seed:02}"),
            "obstacles",
            &tables,
            [1.0, 1.0],
        )
    })?;
    for (name, percent) in [
        (
            "screens",
            detour(harness, "screens", "walls", &screens, [1.0, 1.0])?,
        ),
        (
            "spiral",
            detour(harness, "spiral", "walls", &spiral, [10.0, 5.0])?,
        ),
        ("furniture", greatest(layouts.into_iter().map(f64::abs))),
    ] {
        finding.check(name, percent, Bar::Near(0.0, 3.0), "% over the shortest");
    }
    Ok(())
}

fn set_speed(harness: &Harness, finding: &mut Finding) -> Outcome {
    for (name, speed, degrees, bar) in [
        ("1.33", 1.33, 0.0, Bar::Between(26.0, 34.0)),
        ("1.0", 1.0, 0.0, Bar::Percent(40.0, 5.0)),
        ("diagonal", 1.0, 45.0, Bar::Percent(40.0, 5.0)),
    ] {
        let scenario =
            corridor(Builder::turned(degrees), 40.5, 2.0).people("walker", &[[0.5, 1.0]], speed);
        finding.check(
            name,
            harness.load(name, &scenario)?.run(1)?.egress_time(),
            bar,
            "s",
        );
    }
    Ok(())
}

/// A corridor that runs east and turns north, with its inner corner at (`before`, `width`).
fn bend(width: f64, before: f64, after: f64) -> Builder {
    let (east, north) = (before + width, width + after);
    let outline = [
        [0.0, 0.0],
        [east, 0.0],
        [east, north],
        [before, north],
        [before, width],
        [0.0, width],
    ];
    Builder::new()
        .floor("corridor", &outline)
        .exit("north", [outline[2], outline[3]])
}

fn corner(harness: &Harness, finding: &mut Finding) -> Outcome {
    let scenario = bend(2.0, 10.0, 10.0).crowd("people", 20, &rect(0.0, 0.0, 4.0, 2.0), IMO_ADULTS);
    let trial = harness.load("corner", &scenario)?;
    let runs = repeat(RUNS, |run| {
        let mut audit = Audit::new(trial.model());
        let remaining = trial
            .watch(run, |simulation| audit.see(simulation))?
            .remaining()
            .count();
        Ok([remaining as f64, 1000.0 * audit.deepest])
    })?;
    let worst = |figure: usize| greatest(runs.iter().map(|run| run[figure]));
    finding.check(
        "all-round",
        worst(0),
        Bar::Exactly(0.0),
        "people left inside",
    );
    finding.check(
        "walls",
        worst(1),
        Bar::AtMost(1.0),
        "mm of a body in a wall",
    );
    let tracks = Tracks::record(&trial, 1)?.people;
    let places = tracks.iter().flat_map(|track| track.iter().step_by(5));
    let places: Vec<_> = places
        .map(|place| place.position.truncate().to_array())
        .collect();
    let outline = trial.model().setup().plan.floors[0].walkable.0[0].exterior();
    let outline: Vec<_> = outline
        .coords()
        .map(|corner| [corner.x, corner.y])
        .collect();
    let series = vec![
        Series::dots("Centres, twice a second", places),
        Series::line("Walls", outline),
    ];
    finding.plan("Where people walked", series);
    Ok(())
}

fn crowd_at_a_corner(harness: &Harness, finding: &mut Finding) -> Outcome {
    let positions = lattice([0.0, 0.0], [6.0, 20.0], 500);
    let plans = [
        ("short", corridor(Builder::new(), 6.0 + 44.0, 20.0)),
        ("long", corridor(Builder::new(), 6.0 + 75.4, 20.0)),
        ("bend", bend(20.0, 6.0 + 34.0, 10.0)),
    ];
    let times = each(&plans, |(name, plan)| {
        let scenario = plan.clone().people("people", &positions, IMO_ADULTS);
        harness.load(name, &scenario)?.mean(1, Run::egress_time)
    })?;
    finding.check("bend", times[2], Bar::Between(times[0], times[1]), "s");
    Ok(())
}
