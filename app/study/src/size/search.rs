//! Which value gets the next runs. A few runs each find where passing starts; only the value that
//! may be the answer gets more, until it passes with all or is seen to fail.

use crate::batch::{Options, Runs};
use outflow_results::{Summary, stats::RUNS_FOR_P95_INTERVAL};
use std::collections::BTreeMap;

const FIRST_RUNS: u64 = 4;
/// Runs of one value at which `--runs auto` gives up.
const DEFAULT_MAX_RUNS: u64 = 200;
/// The chance, at each look, of dropping a value that passes before it has had all its runs.
const HASTY: f64 = 0.001;
/// The same chance at which a fail is called certain.
const DOUBT: f64 = 0.025;

/// What the runs of one value show so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Evidence {
    pub runs: u64,
    /// How many took too long, or had someone over a tenability limit.
    pub runs_over: u64,
    pub is_incomplete: bool,
    /// As [`Summary::passed`], by which someone who need not escape passes.
    pub passed: bool,
    is_sure_pass: bool,
    is_precise: bool,
}

impl Evidence {
    pub fn of(summary: &Summary, options: &Options) -> Self {
        let (passed, certain) = summary.passed().unwrap_or((true, true));
        let late = summary.available_time.as_ref().map(|it| it.runs_over);
        let exposed = summary.tenability.as_ref().map(|it| it.runs_over);
        let time = summary.safe_time.as_ref().unwrap_or(&summary.egress_time);
        Self {
            runs: summary.runs,
            runs_over: late.max(exposed).unwrap_or(0),
            is_incomplete: summary.incomplete_runs > 0,
            passed,
            is_sure_pass: passed && certain,
            is_precise: options.precision.is_some_and(|it| it.is_reached(time)),
        }
    }

    /// Whether chance could hardly have given the verdict.
    pub fn is_certain(self) -> bool {
        self.is_sure_pass || !self.passed && (self.is_incomplete || self.chance() <= DOUBT)
    }

    /// That of so many runs over or more, if one in twenty is.
    fn chance(self) -> f64 {
        outflow_results::stats::chance_over_p95(self.runs as usize, self.runs_over as usize)
    }
}

/// What to do next.
#[derive(Debug, PartialEq)]
pub(super) enum Next {
    /// Bring the value of this index to so many runs.
    Try(usize, u64),
    /// The index of the first value that passes, if any does.
    Answer(Option<usize>),
}

pub(super) struct Search {
    /// By the index of the value.
    pub tried: BTreeMap<usize, Evidence>,
    values: usize,
    most_runs: u64,
    is_auto: bool,
}

impl Search {
    pub fn new(values: usize, options: &Options) -> Self {
        Self {
            tried: BTreeMap::new(),
            values,
            most_runs: match options.runs {
                Runs::Count(runs) => runs,
                Runs::Auto => options.max_runs.unwrap_or(DEFAULT_MAX_RUNS),
            },
            is_auto: options.runs == Runs::Auto,
        }
    }

    /// Depends only on what has been tried, and so not on the threads or on an interruption.
    pub fn next(&self) -> Next {
        let first_runs = FIRST_RUNS.min(self.most_runs);
        let hopeful = self.tried.iter().find(|(_, it)| !self.has_failed(it));
        let high = hopeful.map_or(self.values, |(&index, _)| index);
        let low = (self.tried.range(..high).next_back()).map_or(0, |(&index, _)| index + 1);
        match hopeful {
            Some((_, it)) if !it.passed => Next::Try(high, self.more(it.runs)),
            _ if low < high => Next::Try(low.midpoint(high), first_runs),
            Some((_, it)) if self.is_settled(it) => Next::Answer(Some(high)),
            Some((_, it)) => Next::Try(high, self.more(it.runs)),
            // Passing may lie at the other end than was asked for.
            None if !self.tried.contains_key(&0) => Next::Try(0, first_runs),
            None => Next::Answer(None),
        }
    }

    fn has_failed(&self, it: &Evidence) -> bool {
        let is_past_hope = it.is_incomplete || 20 * it.runs_over > self.most_runs;
        !it.passed && (is_past_hope || it.chance() < HASTY || self.is_settled(it))
    }

    fn is_settled(&self, it: &Evidence) -> bool {
        let has_interval = it.runs >= RUNS_FOR_P95_INTERVAL as u64;
        it.runs >= self.most_runs
            || self.is_auto && has_interval && (it.is_certain() || it.is_precise)
    }

    fn more(&self, runs: u64) -> u64 {
        let stages = [8, 16, 32, 60, 100].into_iter().find(|&stage| stage > runs);
        stages.unwrap_or(2 * runs).min(self.most_runs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives the answer and the runs spent, if run r of value v is over where `is_over(v, r)`.
    fn search(
        values: usize,
        runs: Runs,
        is_over: impl Fn(usize, u64) -> bool,
    ) -> (Option<usize>, u64) {
        let options = Options {
            runs,
            ..Options::default()
        };
        let mut search = Search::new(values, &options);
        loop {
            let (index, runs) = match search.next() {
                Next::Try(index, runs) => (index, runs),
                Next::Answer(it) => return (it, search.tried.values().map(|it| it.runs).sum()),
            };
            let runs_over = (1..=runs).filter(|&run| is_over(index, run)).count() as u64;
            let evidence = Evidence {
                runs,
                runs_over,
                is_incomplete: false,
                passed: 20 * runs_over <= runs,
                is_sure_pass: runs >= 59 && runs_over == 0,
                is_precise: false,
            };
            search.tried.insert(index, evidence);
        }
    }

    #[test]
    fn it_finds_what_a_full_sweep_would_in_a_third_of_its_runs() {
        for shift in 0..45 {
            // Each run needs its own width, and the slowest come late.
            let is_over =
                |value: usize, run: u64| value + 8 < shift + (run * 37 % 61 / 12) as usize;
            let passes = |&value: &usize| (1..=60).filter(|&run| is_over(value, run)).count() <= 3;
            let (answer, runs) = search(30, Runs::Count(60), is_over);
            assert_eq!(answer, (0..30).find(passes), "{shift}");
            assert!(runs <= 30 * 60 / 3, "{shift}: {runs}");
        }
    }

    #[test]
    fn auto_stops_once_a_pass_is_certain_and_goes_on_while_it_is_not() {
        assert_eq!(search(2, Runs::Auto, |value, _| value == 0), (Some(1), 64));
        let doubtful = search(2, Runs::Auto, |value, run| value == 0 || run % 25 == 0);
        assert_eq!(doubtful, (Some(1), 204));
    }

    #[test]
    fn it_finds_a_pass_at_the_wrong_end() {
        assert_eq!(search(20, Runs::Count(1), |value, _| value > 2).0, Some(0));
    }
}
