//! The stops that the lifts made in one run.

use crate::text::to_thousandth;
use outflow_engine::LiftStop;
use serde::{Deserialize, Serialize};

/// A row of `lifts.csv`. Lifts and floors are indices, and times are seconds from the start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stop {
    pub lift: usize,
    pub floor: usize,
    pub arrived: f64,
    pub left: Option<f64>,
    pub boarded: u32,
    pub alighted: u32,
}

impl From<LiftStop> for Stop {
    fn from(stop: LiftStop) -> Self {
        Self {
            lift: stop.lift,
            floor: stop.floor,
            arrived: to_thousandth(stop.arrived),
            left: stop.left.map(to_thousandth),
            boarded: stop.boarded,
            alighted: stop.alighted,
        }
    }
}

/// Sums over runs for one lift.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LiftTotals {
    pub trips: u64,
    pub people: u64,
    pub most: u32,
    /// Of the last arrival with passengers in each run that had one, and how many had.
    pub last: f64,
    pub runs: u32,
}

impl LiftTotals {
    /// Takes the stops of one run, in the order of their arrival.
    pub fn add(all: &mut Vec<Self>, stops: &[Stop]) {
        let count = stops
            .iter()
            .fold(all.len(), |count, stop| count.max(stop.lift + 1));
        all.resize(count, Self::default());
        let mut has_last = vec![false; count];
        for stop in stops.iter().rev() {
            let totals = &mut all[stop.lift];
            totals.trips += u64::from(stop.alighted > 0);
            totals.people += u64::from(stop.alighted);
            totals.most = totals.most.max(stop.boarded);
            if stop.alighted > 0 && !std::mem::replace(&mut has_last[stop.lift], true) {
                (totals.last, totals.runs) = (totals.last + stop.arrived, totals.runs + 1);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trip_is_a_stop_at_which_someone_gets_out() {
        let stop = |arrived, boarded, alighted| Stop {
            lift: 1,
            floor: 0,
            arrived,
            left: None,
            boarded,
            alighted,
        };
        let stops = [
            stop(10.0, 8, 0),
            stop(30.0, 0, 8),
            stop(50.0, 3, 0),
            stop(70.0, 0, 3),
            stop(90.0, 0, 0),
        ];
        let mut all = Vec::new();
        LiftTotals::add(&mut all, &stops);
        let LiftTotals {
            trips,
            people,
            most,
            last,
            runs,
        } = all[1];
        assert_eq!((trips, people, most, last, runs), (2, 11, 8, 70.0, 1));
        assert_eq!(all[0].runs, 0);
    }
}
