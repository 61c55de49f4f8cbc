//! The published tests of queues.

use super::{
    Test,
    plans::{Flight, Way, suite_of_rooms},
};
use crate::{
    Finding,
    builder::{Builder, IMO_ADULTS, RIMEA_ADULTS, across, rect},
    finding::{Bar, Series},
    gauge::{Gauge, Tracks, greatest},
    harness::{Harness, Outcome, RUNS, curve},
};

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "rimea-12a",
        title: "The goal's distance behind a door (RiMEA 12a)",
        method: "150 people pass a 1 m door between two 10 × 10 m rooms, bound for a line 0.3 to 10 m \
                 behind it. The test asks only for the first room's clearing time; a modeller's \
                 choice of goal should hardly change it. The mean of three runs.",
        run: goal_position,
    },
    Test {
        id: "rimea-12b",
        title: "The length of a bottleneck (RiMEA 12b)",
        method: "The same rooms, with a link 0.2 or 5 m long. The first room clears later with the \
                 long one. The mean of ten runs.",
        run: bottleneck_length,
    },
    Test {
        id: "rimea-12c",
        title: "Two bottlenecks in a row (RiMEA 12c)",
        method: "Three rooms with two equal doors: no lasting queue forms at the second.",
        run: two_bottlenecks,
    },
    Test {
        id: "rimea-12d",
        title: "The width of a bottleneck (RiMEA 12d)",
        method: "The 5 m link of rimea-12b, 0.8, 1.0 and 1.2 m wide. The mean of three runs.",
        run: bottleneck_width,
    },
    Test {
        id: "imo-08",
        title: "Counterflow between two rooms (IMO 8, NIST 2.8, ISO 6)",
        method: "100 people take a 10 × 2 m corridor to a second room, against 0, 10, 50 and 100 who \
                 come from it. The time is the last of the 100's, as the mean of three runs; a \
                 gridlock fails.",
        run: counterflow,
    },
    Test {
        id: "imo-11",
        title: "Queues at a door and at a stair (IMO 11, NIST 5.1, ISO 10)",
        method: "150 people leave an 8 × 6 m room by a 12 × 2 m corridor that ends in a stair up. The \
                 peak density over 5 s in the 2 m before each is held against that in the corridor's \
                 middle.",
        run: stair_congestion,
    },
];

/// Two rooms joined by a link that starts at x = 0 and has the door `link` just inside it.
fn two_rooms(length: f64, width: f64, goal: f64) -> Builder {
    Builder::new()
        .floor(
            "rooms",
            &suite_of_rooms(-10.0, &[[10.0, 10.0], [length, width], [10.0, 10.0]]),
        )
        .door("link", across(0.1, 0.0, width))
        .exit("goal", across(length + goal, 0.0, 10.0))
        .crowd("people", 150, &rect(-10.0, -5.0, -5.0, 5.0), RIMEA_ADULTS)
}

fn goal_position(harness: &Harness, finding: &mut Finding) -> Outcome {
    let times = curve(&[0.3, 1.0, 3.0, 10.0], |goal| {
        harness
            .load(goal, &two_rooms(0.2, 1.0, goal))?
            .mean(RUNS, |run| run.last_through("link"))
    })?;
    let change = greatest(
        times
            .iter()
            .map(|point| 100.0 * (point[1] / times[3][1] - 1.0).abs()),
    );
    finding.check(
        "change",
        change,
        Bar::AtMost(10.0),
        "% from the time with the goal at 10 m",
    );
    finding.plot(
        "Goal behind the door (m)",
        "Clearing time (s)",
        vec![Series::line("outflow", times)],
    );
    Ok(())
}

fn bottleneck_length(harness: &Harness, finding: &mut Finding) -> Outcome {
    let times = curve(&[0.2, 5.0], |length| {
        harness
            .load(length, &two_rooms(length, 1.0, 10.0))?
            .mean(10, |run| run.last_through("link"))
    })?;
    finding.check_rising("longer-is-later", &times, "s later");
    Ok(())
}

fn two_bottlenecks(harness: &Harness, finding: &mut Finding) -> Outcome {
    let (room, door) = ([10.0, 10.0], [0.2, 1.0]);
    let scenario = Builder::new()
        .floor(
            "rooms",
            &suite_of_rooms(-10.0, &[room, door, room, door, [5.0, 10.0]]),
        )
        .door("first", across(0.1, 0.0, 1.0))
        .door("second", across(10.3, 0.0, 1.0))
        .exit("goal", across(15.4, 0.0, 10.0))
        .crowd("people", 150, &rect(-10.0, -5.0, -5.0, 5.0), RIMEA_ADULTS);
    let tracks = Tracks::record(&harness.load("rooms", &scenario)?, 1)?;
    let [first, second] = ["first", "second"].map(|door| tracks.run.flow(door));
    finding.check(
        "second-door",
        second / first,
        Bar::AtLeast(0.9),
        "of the first door's flow",
    );
    finding.notes.push(format!(
        "The doors pass {first:.2} and {second:.2} people/s."
    ));
    let head_count = |(name, x): (&str, f64)| {
        let history = tracks
            .history(Gauge::new([x, -5.0], [x + 10.0, 5.0]), 1.0)
            .into_iter();
        Series::line(
            name,
            history
                .map(|(time, [density, _])| [time, 100.0 * density])
                .collect::<Vec<_>>(),
        )
    };
    finding.plot(
        "Time (s)",
        "People",
        [("First room", -10.0), ("Second room", 0.2)]
            .map(head_count)
            .into(),
    );
    Ok(())
}

fn bottleneck_width(harness: &Harness, finding: &mut Finding) -> Outcome {
    let flows = curve(&[0.8, 1.0, 1.2], |width| {
        harness
            .load(format!("{width:.1}"), &two_rooms(5.0, width, 10.0))?
            .mean(RUNS, |run| run.flow("link"))
    })?;
    finding.check_rising("wider-is-more", &flows, "people/s gained by the least step");
    finding.plot(
        "Width (m)",
        "Flow (people/s)",
        vec![Series::line("outflow", flows)],
    );
    Ok(())
}

fn counterflow(harness: &Harness, finding: &mut Finding) -> Outcome {
    let times = curve(&[0.0, 10.0, 50.0, 100.0], |oncoming| {
        let scenario = Builder::new()
            .floor(
                "rooms",
                &suite_of_rooms(-10.0, &[[10.0, 10.0], [10.0, 2.0], [10.0, 10.0]]),
            )
            .door("second room", across(9.9, 0.0, 2.0))
            .exit("west", across(-10.0, 0.0, 10.0))
            .exit("east", across(20.0, 0.0, 10.0))
            .crowd("eastward", 100, &rect(-10.0, -5.0, -7.0, 5.0), IMO_ADULTS)
            .bound_for("east")
            .crowd(
                "westward",
                oncoming as usize,
                &rect(17.0, -5.0, 20.0, 5.0),
                IMO_ADULTS,
            )
            .bound_for("west");
        harness
            .load(oncoming, &scenario)?
            .mean(RUNS, |run| run.last_through("second room"))
    })?;
    finding.check_rising("more-is-later", &times, "s added by the least step");
    finding.plot(
        "Oncoming people",
        "Time (s)",
        vec![Series::line("outflow", times)],
    );
    Ok(())
}

fn stair_congestion(harness: &Harness, finding: &mut Finding) -> Outcome {
    let scenario = Flight {
        way: Way::Up,
        width: 2.0,
        run: 3.0,
        rise: 1.9,
    }
    .after(&suite_of_rooms(-18.0, &[[6.0, 8.0], [12.0, 2.0]]))
    .crowd("people", 150, &rect(-18.0, -4.0, -12.0, 4.0), IMO_ADULTS);
    let tracks = Tracks::record(&harness.load("stair", &scenario)?, 1)?;
    let series = [
        ("Before the door", -14.0),
        ("Corridor", -7.0),
        ("Before the stair", -2.0),
    ]
    .map(|(name, x)| {
        let history = tracks
            .history(Gauge::new([x, -1.0], [x + 2.0, 1.0]).on(1), 5.0)
            .into_iter();
        Series::line(
            name,
            history
                .map(|(time, [density, _])| [time + 2.5, density])
                .collect::<Vec<_>>(),
        )
    });
    let peak = |place: usize| greatest(series[place].points.iter().map(|point| point[1]));
    finding.check("door", peak(0), Bar::Over(peak(1)), "people/m²");
    finding.check("stair", peak(2), Bar::Over(peak(1)), "people/m²");
    finding.plot("Time (s)", "Density (people/m²)", series.into());
    Ok(())
}
