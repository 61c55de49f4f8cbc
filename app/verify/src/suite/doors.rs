//! Flow through doors, against experiments and design values.

use super::{
    Test, data,
    plans::{room_with_door, suite_of_rooms, waiting_room},
};
use crate::{
    Finding,
    builder::{ADULTS, Builder, IMO_ADULTS, LABORATORY, across, rect},
    finding::{Bar, Series},
    harness::{Harness, Outcome, RUNS, curve},
};

pub(super) const TESTS: &[Test] = &[
    Test {
        id: "door-flow",
        title: "Flow through a door, against three laboratory studies",
        method: "150 people with free speeds of 1.44 ± 0.21 m/s leave a 10 × 10 m room. Flow is \
                 taken between the 10% and 90% marks of the crossings, as the mean of five runs. \
                 Data: Seyfried and others (2009), Kretz and others (2006), and Forschungszentrum \
                 Jülich (doi:10.34735/ped.2006.2, CC BY 4.0).",
        run: door_flow,
    },
    Test {
        id: "door-depth",
        title: "Flow through an inner door, by its depth",
        method: "As door-flow, but the door is 1.2 m wide and leads to a second room. The openings \
                 in the studies were 0.4 to 4 m deep.",
        run: door_depth,
    },
    Test {
        id: "drill-door",
        title: "Flow through a door in a drill",
        method: "As door-flow with movement = \"drill\" and the default speeds, through 1.07 m, against the \
                 street door of an office in Helsinki (Hostikka and others, VTT Working Papers 85, 2007).",
        run: drill_door,
    },
    Test {
        id: "design-door",
        title: "Design flow through a door, against SFPE",
        method: "As door-flow with movement = \"design\", against 1.3 people a second on each metre \
                 of the width less 0.3 m. The mean of three runs.",
        run: design_door,
    },
    Test {
        id: "imo-04",
        title: "Maximum flow through an exit (IMO 4, NIST 5.2, ISO 11)",
        method: "100 people leave an 8 × 5 m room by a 1 m exit; flow is over the whole run. The \
                 limit is a design value, so it is checked with movement = \"design\" and with \
                 max_flow = 1.33.",
        run: maximum_flow,
    },
];

const PER_METRE: &str = "people/m/s";
const DOOR_RUNS: u64 = 5;

fn door_flow(harness: &Harness, finding: &mut Finding) -> Outcome {
    let widths = [0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.2, 1.5, 2.0, 2.5, 3.5, 5.0];
    let flows = curve(&widths, |width| {
        let trial = harness.load(
            format!("{width:.1}"),
            &room_with_door(width, 150, LABORATORY),
        )?;
        trial.mean(DOOR_RUNS, |run| run.flow("door"))
    })?;
    for (&[width, flow], [_, measured]) in flows.iter().zip(data::NARROW_DOORS) {
        finding.check(width, flow, Bar::Percent(measured, 20.0), "people/s");
    }
    for [width, flow] in flows.iter().filter(|point| (0.8..=2.5).contains(&point[0])) {
        let bar = Bar::Percent(data::DOOR_FLOW, 9.0);
        finding.check(format!("{width:.1}"), flow / width, bar, PER_METRE);
    }
    let per_metre = |width| crate::gauge::interpolate(&flows, width) / width;
    let kept = per_metre(5.0) / per_metre(2.0);
    finding.check(
        "5.0",
        kept,
        Bar::AtLeast(0.9),
        "of the flow per metre at 2 m",
    );
    let fit = [0.8, 2.5].map(|width| [width, data::DOOR_FLOW * width]);
    finding.plot(
        "Width (m)",
        "Flow (people/s)",
        vec![
            Series::dots("outflow", flows),
            Series::line("Experiments, 1.87 a metre", fit),
            Series::dots("Kretz and others", data::NARROW_DOORS),
        ],
    );
    Ok(())
}

fn door_depth(harness: &Harness, finding: &mut Finding) -> Outcome {
    let width = 1.2;
    let flows = curve(&[0.1, 0.4, 4.0], |depth| {
        let scenario = Builder::new()
            .floor(
                "rooms",
                &suite_of_rooms(-10.0, &[[10.0, 10.0], [depth, width], [6.0, 10.0]]),
            )
            .crowd("people", 150, &waiting_room(), LABORATORY)
            .door("door", across(depth / 2.0, 0.0, width))
            .exit("far wall", across(depth + 6.0, 0.0, 10.0));
        harness
            .load(depth, &scenario)?
            .mean(DOOR_RUNS, |run| run.flow("door"))
    })?;
    for [depth, flow] in flows {
        finding.check(
            depth,
            flow / width,
            Bar::Percent(data::DOOR_FLOW, 12.0),
            PER_METRE,
        );
    }
    Ok(())
}

fn drill_door(harness: &Harness, finding: &mut Finding) -> Outcome {
    let trial = harness.load("1.07", &room_with_door(1.07, 150, ADULTS).moving("drill"))?;
    let flows = harness.repeat(RUNS, |run| Ok(trial.run(run)?.flow("door")))?;
    finding.check(
        "1.07",
        crate::gauge::mean(flows),
        Bar::Percent(1.35, 10.0),
        "people/s",
    );
    Ok(())
}

fn design_door(harness: &Harness, finding: &mut Finding) -> Outcome {
    let flows = curve(&[0.8, 1.0, 1.5, 2.5], |width| {
        let scenario = room_with_door(width, 150, LABORATORY).moving("design");
        harness
            .load(format!("{width:.1}"), &scenario)?
            .mean(RUNS, |run| run.flow("door"))
    })?;
    let sfpe = |width| data::SFPE_DOOR * (width - data::SFPE_BOUNDARY);
    for &[width, flow] in &flows {
        finding.check(
            format!("{width:.1}"),
            flow,
            Bar::Percent(sfpe(width), 10.0),
            "people/s",
        );
    }
    let line = Series::line("SFPE", [0.8, 2.5].map(|width| [width, sfpe(width)]));
    finding.plot(
        "Width (m)",
        "Flow (people/s)",
        vec![Series::dots("outflow", flows), line],
    );
    Ok(())
}

fn maximum_flow(harness: &Harness, finding: &mut Finding) -> Outcome {
    let room = rect(0.0, 0.0, 8.0, 5.0);
    let scenario = Builder::new()
        .floor("room", &room)
        .crowd("people", 100, &room, IMO_ADULTS)
        .exit("door", across(8.0, 2.5, 1.0));
    let flow = |name, scenario| {
        harness
            .load(name, &scenario)?
            .mean(RUNS, |run| run.flow_without("door", 0.0))
    };
    let design = flow("design", scenario.clone().moving("design"))?;
    let capped = flow("capped", scenario.clone().with("max_flow", 1.33))?;
    finding.check("design", design, Bar::AtMost(1.33), "people/s");
    finding.check("capped", capped, Bar::AtMost(1.33), "people/s");
    finding.notes.push(format!(
        "With the default, observed movement the flow is not capped, and is {:.2} people/s. Where \
         the limit applies, use one of the two settings.",
        flow("observed", scenario)?
    ));
    Ok(())
}
