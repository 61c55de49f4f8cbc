//! The steady state of a gauge: the time in which the middle 80% of what it saw went by.

use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// The share that is left out at each end.
const TAIL: f64 = 0.1;
/// Seconds within which someone who goes back over a line was only jostled, and has not passed.
const JOSTLED: f64 = 5.0;
/// Fewer passes than this make no flow.
const FEW: usize = 5;

/// Someone crossed a line, at so many metres a second.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub id: u32,
    pub time: f64,
    pub direction: i8,
    pub speed: f64,
}

/// Some people, and the sum of their speeds.
#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub people: u32,
    speeds: f64,
}

impl Sample {
    pub fn add(&mut self, speed: f64) {
        (self.people, self.speeds) = (self.people + 1, self.speeds + speed);
    }

    pub fn speed(self) -> Option<f64> {
        (self.people > 0).then(|| self.speeds / f64::from(self.people))
    }
}

/// What one gauge found in one run. The figures are those of [`GaugeSummary`](crate::GaugeSummary).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reading {
    pub forward: Option<f64>,
    pub backward: Option<f64>,
    pub from: Option<f64>,
    pub until: Option<f64>,
    pub flow: Option<f64>,
    pub specific_flow: Option<f64>,
    pub density: Option<f64>,
    pub speed: Option<f64>,
    pub drift: Option<f64>,
}

impl Reading {
    pub(super) fn of_line(mut all: Vec<Pass>, metres: f64) -> Self {
        all.sort_by(|a, b| a.time.total_cmp(&b.time));
        let passes = without_jostling(&all);
        let forward = passes.iter().filter(|pass| pass.direction > 0).count();
        let counts = Self {
            forward: Some(forward as f64),
            backward: Some((passes.len() - forward) as f64),
            ..Self::default()
        };
        let tail = (passes.len() as f64 * TAIL) as usize;
        let steady = &passes[tail..passes.len() - tail];
        let (from, until) = match steady {
            [first, .., last] if steady.len() >= FEW && last.time > first.time => {
                (first.time, last.time)
            }
            _ => return counts,
        };
        let gaps = steady.len() as f64 - 1.0;
        let flow = gaps / (until - from);
        let speed = steady.iter().map(|pass| pass.speed).sum::<f64>() / steady.len() as f64;
        let early = steady.partition_point(|pass| pass.time < from.midpoint(until));
        Self {
            from: Some(from),
            until: Some(until),
            flow: Some(flow),
            specific_flow: Some(flow / metres),
            speed: Some(speed),
            drift: Some(drift(early as f64, (steady.len() - early) as f64)),
            ..counts
        }
    }

    /// `samples` are a second apart, from the start.
    pub(super) fn of_area(samples: &[Sample], square_metres: f64) -> Self {
        let sum = |samples: &[Sample]| samples.iter().map(|it| f64::from(it.people)).sum::<f64>();
        let total = sum(samples);
        let reaching = |share: f64| {
            let mut so_far = 0.0;
            samples.iter().position(|sample| {
                so_far += f64::from(sample.people);
                so_far > share * total
            })
        };
        let Some((from, until)) = reaching(TAIL).zip(reaching(1.0 - TAIL)) else {
            return Self::default();
        };
        let steady = &samples[from..=until];
        let (people, half) = (sum(steady), steady.len().div_ceil(2));
        let density = people / steady.len() as f64 / square_metres;
        let speed = steady.iter().map(|it| it.speeds).sum::<f64>() / people;
        Self {
            from: Some(from as f64),
            until: Some(until as f64),
            specific_flow: Some(density * speed),
            density: Some(density),
            speed: Some(speed),
            drift: Some(drift(
                sum(&steady[..half]),
                sum(&steady[steady.len() - half..]),
            )),
            ..Self::default()
        }
    }
}

/// The change from one half to the other, as a share of their mean.
fn drift(early: f64, late: f64) -> f64 {
    (late - early) / early.midpoint(late)
}

/// Leaves out each pair of passes by which someone went over the line and straight back.
fn without_jostling(all: &[Pass]) -> Vec<Pass> {
    let (mut kept, mut last) = (Vec::<Option<Pass>>::new(), HashMap::new());
    for &pass in all {
        let undone =
            |it: &mut Pass| it.direction != pass.direction && pass.time - it.time < JOSTLED;
        let earlier = last
            .remove(&pass.id)
            .and_then(|at: usize| kept[at].take_if(undone));
        if earlier.is_none() {
            last.insert(pass.id, kept.len());
            kept.push(Some(pass));
        }
    }
    kept.into_iter().flatten().collect()
}
