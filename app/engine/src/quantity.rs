//! Numbers that differ from person to person.

/// A number, or a distribution cut to `min..=max` (infinite where it is not cut).
#[derive(Clone, Debug, PartialEq)]
#[allow(
    missing_docs,
    reason = "the fields are the distributions' usual parameters"
)]
pub enum Quantity {
    /// The same for everyone.
    Fixed(f64),
    /// Evenly spread.
    Uniform { min: f64, max: f64 },
    /// Normal, with the mean and standard deviation before the cut.
    Normal {
        mean: f64,
        sd: f64,
        min: f64,
        max: f64,
    },
    /// Log-normal, with the mean and standard deviation of the values before the cut.
    LogNormal {
        mean: f64,
        sd: f64,
        min: f64,
        max: f64,
    },
    /// Weibull.
    Weibull {
        scale: f64,
        shape: f64,
        min: f64,
        max: f64,
    },
    /// One of several, each with its weight. A person falls in the same part of every mixture
    /// with the same weights, so their level and stair speeds belong together.
    Mixture(Vec<(f64, Quantity)>),
}
