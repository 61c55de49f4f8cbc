//! The physical bounds of numbers.

use crate::key::{Fault, Key};

#[derive(Clone, Copy)]
pub(super) struct Range {
    pub(super) min: f64,
    pub(super) max: f64,
    /// The unit, and whatever else helps to explain the bounds.
    unit: &'static str,
}

pub(super) const TIME: Range =
    Range::new(0.0, crate::limits::MAX_TIME, " s (the limit is 24 hours)");

impl Range {
    pub(super) const fn new(min: f64, max: f64, unit: &'static str) -> Self {
        Self { min, max, unit }
    }

    pub(super) fn check(self, number: f64, at: &Key) -> Result<f64, Fault> {
        let Self { min, max, unit } = self;
        if !number.is_finite() {
            Err(at.must(format!("be a finite number, not {number}")))
        } else if (min..=max).contains(&number) {
            Ok(number)
        } else {
            let shown = format!("{number:?}");
            let shown = shown.trim_end_matches(".0");
            Err(at.must(format!("be from {min} to {max}{unit}, not {shown}")))
        }
    }

    /// Checks the field `field` of the entry at `at`, if it is given.
    pub(super) fn optional(
        self,
        number: Option<f64>,
        at: &Key,
        field: &str,
    ) -> Result<Option<f64>, Fault> {
        let check = |number| self.check(number, &at.field(field));
        number.map(check).transpose()
    }
}
