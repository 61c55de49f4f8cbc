//! Numbers, distributions and presets.

use super::range::{Range, TIME};
use crate::{
    format::{self, Distribution, Family},
    key::{Fault, Key},
    names,
    presets::{self, Presets},
};
use outflow_engine::Quantity;
use std::f64::consts::SQRT_2;

/// A cut that keeps less of a distribution than this is surely a mistake.
const LEAST_KEPT: f64 = 1e-3;
/// Cutting more than this at a bound that the user did not give deserves a word.
const MOST_CUT_SILENTLY: f64 = 1e-3;
/// The 99th percentile of the standard normal distribution.
const P99: f64 = 2.326_347_874_040_841;
pub(super) const LARGEST_GROUP: usize = 100;
const GROUP: Range = Range::new(1.0, LARGEST_GROUP as f64, " people");
const WALKING: Range = Range::new(0.01, 10.0, " m/s");

/// A key of a population that takes a quantity.
pub(super) struct Measure<'a> {
    field: &'a str,
    range: Range,
    presets: fn() -> Presets,
}

pub(super) const SPEED: Measure = Measure::new("speed", WALKING, presets::level_speeds);
pub(super) const SPEED_DOWN: Measure = Measure::new("speed_down", WALKING, presets::speeds_down);
pub(super) const SPEED_UP: Measure = Measure::new("speed_up", WALKING, presets::speeds_up);
pub(super) const RADIUS: Measure = Measure::new("radius", Range::new(0.05, 1.0, " m"), Vec::new);
pub(super) const PRE_MOVEMENT: Measure = Measure::new("pre_movement", TIME, presets::pre_movement);
pub(super) const ARRIVAL: Measure = Measure::new("arrival", TIME, Vec::new);
pub(super) const DWELL: Measure = Measure::new("dwell", TIME, Vec::new);
pub(super) const VALUE: Measure = Measure::new("values", Range::new(-1e12, 1e12, ""), Vec::new);
pub(super) const WAIT: Measure = Measure::new("wait", TIME, Vec::new);
pub(super) const INCAPACITATION: Measure =
    Measure::new("incapacitation", Range::new(1e-6, 1e6, ""), Vec::new);
pub(super) const LIFT_PATIENCE: Measure = Measure::new("lift_patience", TIME, Vec::new);
pub(super) const PREPARATION: Measure = Measure::new("preparation", TIME, Vec::new);
pub(super) const GROUP_SIZE: Measure = Measure::new("group_size", GROUP, Vec::new);

impl<'a> Measure<'a> {
    /// The same for a key that the user names.
    pub(super) fn of<'b>(&self, field: &'b str) -> Measure<'b> {
        Measure::new(field, self.range, self.presets)
    }

    const fn new(field: &'a str, range: Range, presets: fn() -> Presets) -> Self {
        Self {
            field,
            range,
            presets,
        }
    }

    pub(super) fn preset(&self, name: &str) -> Option<Quantity> {
        let mut presets = (self.presets)().into_iter();
        presets.find_map(|(known, quantity)| presets::is_named(known, name).then_some(quantity))
    }

    fn known_preset(&self, name: &str, at: &Key) -> Result<Quantity, Fault> {
        self.preset(name).ok_or_else(|| {
            if name.replace(',', ".").parse::<f64>().is_ok() {
                return at.must("be a number without quotes, with a decimal point");
            }
            let known: Vec<_> = (self.presets)().iter().map(|(name, _)| *name).collect();
            let what = format!("`{}` preset", self.field);
            at.fault(names::unknown(&what, name, &known))
        })
    }

    /// Adds an `offset`, if there is one.
    fn offset(&self, quantity: Quantity, offset: Option<f64>, at: &Key) -> Result<Quantity, Fault> {
        let room = (self.range.max - quantity.quantile(0.5, 0.999)).max(0.0);
        Ok(
            match Range::new(0.0, (room * 100.0).floor() / 100.0, "")
                .optional(offset, at, "offset")?
            {
                Some(offset) => Quantity::Offset(offset, Box::new(quantity)),
                None => quantity,
            },
        )
    }

    pub(super) fn resolve(
        &self,
        quantity: &format::Quantity,
        entry: &Key,
        name: &str,
        warnings: &mut Vec<String>,
    ) -> Result<Quantity, Fault> {
        let at = entry.field(self.field);
        match quantity {
            format::Quantity::Number(number) => self.range.check(*number, &at).map(Quantity::Fixed),
            format::Quantity::Preset(name) => self.known_preset(name, &at),
            format::Quantity::Distribution(given) => {
                let family = match (given.distribution, &given.preset) {
                    (Some(family), None) => family,
                    (None, Some(name)) => {
                        let ends = [("min", given.min), ("max", given.max)];
                        let mut others = ends.into_iter().chain(shape_keys(given));
                        if let Some((field, _)) = others.find(|it| it.1.is_some()) {
                            return at
                                .refuse(field, "does not go with `preset`; only `offset` does");
                        }
                        let quantity = self.known_preset(name, &at.field("preset"))?;
                        return self.offset(quantity, given.offset, &at);
                    }
                    (None, None) => return Err(at.fault("the key `distribution` is missing")),
                    _ => return Err(at.must("have `distribution` or `preset`, not both")),
                };
                let quantity = self.distribution(family, given, &at)?;
                let Range { min, max, .. } = self.range;
                let lost = [
                    ("min", given.min, min, share_below(&quantity, min)),
                    ("max", given.max, max, 1.0 - share_below(&quantity, max)),
                ];
                let (field, kind) = (self.field, entry.entry().unwrap_or_default().0);
                for (side, given, bound, share) in lost {
                    if given.is_none() && share > MOST_CUT_SILENTLY {
                        warnings.push(format!(
                            "`{field}` of {kind} `{name}` has no `{side}`, so the {:.1}% of \
                             its distribution beyond {bound} is cut off",
                            100.0 * share
                        ));
                    }
                }
                self.offset(quantity, given.offset, &at)
            }
        }
    }

    fn distribution(
        &self,
        family: Family,
        given: &Distribution,
        at: &Key,
    ) -> Result<Quantity, Fault> {
        let range = self.range;
        let min = range.optional(given.min, at, "min")?.unwrap_or(range.min);
        let max = range.optional(given.max, at, "max")?.unwrap_or(range.max);
        if min > max {
            let predicate = format!("not be more than `max`, {max}");
            return Err(at.field("min").must(predicate));
        }
        let [first, second] = parameters(family, given, at)?;
        let typical = |field| range.check(first, &at.field(field));
        let positive = |field| match typical(field)? {
            0.0 => Err(at.field(field).must("be more than 0")),
            number => Ok(number),
        };
        let sd = || Range::new(0.0, range.max, "").check(second, &at.field("sd"));
        let quantity = match family {
            Family::Triangular => {
                let mode = given
                    .mode
                    .ok_or_else(|| at.must("have a `mode`, its most likely value"))?;
                let mode = Range::new(min, max, "").check(mode, &at.field("mode"))?;
                return Ok(match min == max {
                    true => Quantity::Fixed(min),
                    false => Quantity::Triangular { min, mode, max },
                });
            }
            Family::LogNormal if given.p01.is_some() => {
                let low = positive("p01")?;
                let high = Range::new(low, range.max, "").check(second, &at.field("p99"))?;
                let variance = libm::pow(libm::log(high / low) / (2.0 * P99), 2.0);
                let mean = (low * high).sqrt() * libm::exp(variance / 2.0);
                match mean * libm::expm1(variance).sqrt() {
                    0.0 => return Ok(Quantity::Fixed(low.clamp(min, max))),
                    sd if sd.is_finite() => Quantity::LogNormal { mean, sd, min, max },
                    _ => return Err(at.field("p01").must("not be so far below `p99`")),
                }
            }
            Family::Uniform if min == max => return Ok(Quantity::Fixed(min)),
            Family::Uniform => return Ok(Quantity::Uniform { min, max }),
            Family::Normal | Family::LogNormal if second == 0.0 && (min..=max).contains(&first) => {
                return Ok(Quantity::Fixed(first));
            }
            Family::Normal => Quantity::Normal {
                mean: typical("mean")?,
                sd: sd()?,
                min,
                max,
            },
            Family::LogNormal => Quantity::LogNormal {
                mean: positive("mean")?,
                sd: sd()?,
                min,
                max,
            },
            Family::Weibull => Quantity::Weibull {
                scale: positive("scale")?,
                shape: Range::new(0.05, 1000.0, "").check(second, &at.field("shape"))?,
                min,
                max,
            },
        };
        if share_below(&quantity, max) - share_below(&quantity, min) >= LEAST_KEPT {
            return Ok(quantity);
        }
        Err(at.fault(format!(
            "cutting `{}` to {min} … {max} leaves next to nothing of its distribution",
            self.field
        )))
    }
}

/// The keys that only some families take.
fn shape_keys(given: &Distribution) -> [(&'static str, Option<f64>); 7] {
    [
        ("mean", given.mean),
        ("sd", given.sd),
        ("scale", given.scale),
        ("shape", given.shape),
        ("p01", given.p01),
        ("p99", given.p99),
        ("mode", given.mode),
    ]
}

/// The two parameters that the family takes, beside a `mode`; it must be given no others.
fn parameters(family: Family, given: &Distribution, at: &Key) -> Result<[f64; 2], Fault> {
    let keys @ [mean, sd, scale, shape, p01, p99, _] = shape_keys(given);
    let needed = match family {
        Family::Uniform | Family::Triangular => [("min", given.min), ("max", given.max)],
        Family::LogNormal if p01.1.or(p99.1).is_some() => [p01, p99],
        Family::Normal | Family::LogNormal => [mean, sd],
        Family::Weibull => [scale, shape],
    };
    let [(first, a), (second, b)] = needed;
    let takes = format!(
        "this distribution of `{}` takes `{first}` and `{second}`",
        at.label_in_entry()
    );
    for (field, value) in keys {
        let is_mode = field == "mode" && matches!(family, Family::Triangular);
        if value.is_some() && field != first && field != second && !is_mode {
            return Err(at.field(field).fault(format!("{takes}, not `{field}`")));
        }
    }
    let both = a.zip(b).map(Into::into);
    both.ok_or_else(|| at.fault(format!("{takes}: give both")))
}

/// The share of a distribution below `x` before its cut; 0 or 1 outside one that needs no cut.
fn share_below(quantity: &Quantity, x: f64) -> f64 {
    let normal = |z: f64| libm::erfc(-z / SQRT_2) / 2.0;
    match *quantity {
        Quantity::Normal { mean, sd, .. } => normal((x - mean) / sd),
        Quantity::LogNormal { mean, sd, .. } => {
            let variance = libm::log1p((sd / mean) * (sd / mean));
            normal((libm::log(x / mean) + variance / 2.0) / variance.sqrt())
        }
        Quantity::Weibull { scale, shape, .. } => 1.0 - libm::exp(-libm::pow(x / scale, shape)),
        Quantity::Fixed(value)
        | Quantity::Uniform { min: value, .. }
        | Quantity::Triangular { min: value, .. } => f64::from(x > value),
        Quantity::Mixture(_) | Quantity::Offset(..) => unreachable!("no family makes these"),
    }
}
