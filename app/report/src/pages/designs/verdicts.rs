//! Whether a design passes, and which way out is the worst to lose.

use super::Design;
use crate::html::Tone;
use outflow_results::text::seconds;

impl Design {
    /// A word or a few, if it has a limit to keep or left someone inside.
    pub fn verdict(&self) -> Option<(Tone, &'static str)> {
        let summary = &self.summary;
        Some(match summary.passed() {
            _ if summary.incomplete_runs > 0 => (Tone::Bad, "incomplete"),
            _ if summary.overlooks_late_refuge() => (Tone::Bad, "refuge reached late"),
            Some((false, _)) => (Tone::Bad, "fail"),
            Some((true, true)) => (Tone::Good, "pass"),
            Some((true, false)) => (Tone::Warning, "pass, not certain"),
            None if summary.available_time.is_some() => (Tone::Warning, "nobody to escape"),
            None => return None,
        })
    }

    /// For each design of a sweep that discounts ways out, a sentence that names the worst to lose.
    pub fn worst_cases(designs: &[Self]) -> Vec<String> {
        let by_design = designs.chunk_by(|_, next| next.discounted.is_some());
        let sentence = |cases: &[Self]| {
            let worst = (cases[1..].iter().rev()).max_by(|a, b| {
                a.badness()
                    .partial_cmp(&b.badness())
                    .unwrap_or(std::cmp::Ordering::Equal)
            })?;
            let outcome = match (worst.summary.incomplete_warning(), worst.verdict()) {
                (Some(warning), _) => warning,
                (None, verdict) => format!(
                    "The 95th percentile of the time until everyone is safe is {}, against {} with nothing discounted{}.",
                    seconds(worst.safe_time()),
                    seconds(cases[0].safe_time()),
                    verdict.map_or(String::new(), |(_, word)| format!(": {word}"))
                ),
            };
            Some(format!("The worst case is {}. {outcome}", worst.name))
        };
        by_design.filter_map(sentence).collect()
    }

    fn safe_time(&self) -> Option<f64> {
        (self.summary.safe_time.as_ref())
            .unwrap_or(&self.summary.egress_time)
            .p95
    }

    /// People left inside count first, then a fail, then people in untenable air, then the time.
    fn badness(&self) -> (f64, bool, f64, f64) {
        let summary = &self.summary;
        let left: u64 = summary.left_inside.iter().map(|it| it.people).sum();
        let failed_air = summary.tenability.as_ref().filter(|air| !air.passed);
        (
            left as f64 / summary.runs as f64,
            summary.passed().is_some_and(|(passed, _)| !passed),
            failed_air.map_or(0.0, |air| air.people_over),
            self.safe_time().unwrap_or(0.0),
        )
    }
}
