//! The values among which `size` looks.

use crate::{Error, Result};
use outflow_results::text::thousands;
use std::str::FromStr;

const MAX_VALUES: f64 = 1e6;

/// One key, and the least and the greatest value that it may take.
#[derive(Clone)]
pub struct Range {
    /// As for `--set`.
    pub key: String,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl FromStr for Range {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.abs() < 1e9);
        let range = text.rsplit_once('=').and_then(|(key, ends)| {
            let (low, high) = ends.split_once("..").filter(|it| !it.1.starts_with('.'))?;
            Some(Self {
                key: Some(key.trim()).filter(|it| !it.is_empty())?.into(),
                low: number(low)?,
                high: number(high)?,
            })
        });
        match range {
            Some(range) if range.low < range.high => Ok(range),
            Some(_) => {
                Err("LOW must be less than HIGH; for the greatest value that passes, add --most")
            }
            None => Err("expected KEY=LOW..HIGH, such as exit.north.width=0.8..3"),
        }
    }
}

/// The values of a range at a step, numbered from the one that is hardest to pass with.
pub(super) struct Steps {
    pub range: Range,
    pub step: f64,
    pub count: usize,
    /// Whether that is the greatest.
    pub most: bool,
}

impl Steps {
    /// The range's upper end is among them, also where the step does not come out at it.
    pub fn new(range: &Range, step: f64, most: bool) -> Result<Self> {
        let steps = ((range.high - range.low) / step - 1e-6).ceil().max(1.0);
        if !(step >= 1e-6 && step.is_finite()) {
            return Err(Error::input(
                "--step must be a positive number, from 0.000001",
            ));
        } else if steps > MAX_VALUES {
            let limit = thousands(MAX_VALUES as u64);
            return Err(Error::input(format!(
                "--step cuts the range into more than the limit of {limit} steps"
            )));
        }
        Ok(Self {
            range: range.clone(),
            count: steps as usize + 1,
            step,
            most,
        })
    }

    /// The greatest power of ten that cuts a range into ten steps or more.
    pub fn usual_step(range: &Range) -> f64 {
        let powers = (-6..9).filter_map(|power| format!("1e{power}").parse().ok());
        let fine = powers.take_while(|step| 9.999 * step <= range.high - range.low);
        fine.last().unwrap_or(1e-6)
    }

    pub fn value(&self, index: usize) -> f64 {
        let steps = if self.most {
            self.count - 1 - index
        } else {
            index
        };
        let value = (self.range.low + self.step * steps as f64).min(self.range.high);
        (value * 1e6).round() / 1e6 + 0.0
    }

    /// A value as the argument of `--set`.
    pub fn setting(&self, index: usize) -> String {
        format!("{}={}", self.range.key, self.value(index))
    }
}
