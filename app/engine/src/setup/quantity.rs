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
    /// Triangular, with `min` less than `max`.
    Triangular { min: f64, mode: f64, max: f64 },
    /// Another quantity, with so much added to every value.
    Offset(f64, Box<Quantity>),
    /// One of several, each with its weight. A person falls in the same part of every mixture
    /// with the same weights, so their level and stair speeds belong together.
    Mixture(Vec<(f64, Quantity)>),
}

impl Quantity {
    /// The value below which the share `share` lies. For a mixture, `part` (from 0 to 1) first
    /// picks one of its quantities.
    pub fn quantile(&self, part: f64, share: f64) -> f64 {
        match *self {
            Self::Fixed(value) => value,
            Self::Uniform { min, max } => min + (max - min) * share,
            Self::Normal { mean, sd, min, max } => {
                cut_normal(mean, sd, [min, max], share).max(min).min(max)
            }
            Self::LogNormal { mean, sd, min, max } => {
                let variance = libm::log1p(sd * sd / (mean * mean));
                let cut = [min, max].map(|end| libm::log(end.max(0.0)));
                let log = cut_normal(
                    libm::log(mean) - variance / 2.0,
                    variance.sqrt(),
                    cut,
                    share,
                );
                libm::exp(log).max(min).min(max)
            }
            Self::Weibull {
                scale,
                shape,
                min,
                max,
            } => {
                let [from, to] = [min, max].map(|end| libm::pow(end.max(0.0) / scale, shape));
                let hazard = from - libm::log1p(share * libm::expm1(from - to));
                (scale * libm::pow(hazard, 1.0 / shape)).max(min).min(max)
            }
            Self::Triangular { min, mode, max } => match share * (max - min) < mode - min {
                true => min + (share * (max - min) * (mode - min)).sqrt(),
                false => max - ((1.0 - share) * (max - min) * (max - mode)).sqrt(),
            },
            Self::Offset(offset, ref quantity) => offset + quantity.quantile(part, share),
            Self::Mixture(ref parts) => {
                let mut rest = part * parts.iter().map(|(weight, _)| weight).sum::<f64>();
                let chosen = parts.iter().find(|(weight, _)| {
                    rest -= weight;
                    rest < 0.0
                });
                chosen
                    .or(parts.last())
                    .map_or(0.0, |(_, quantity)| quantity.quantile(part, share))
            }
        }
    }
}

fn cut_normal(mean: f64, sd: f64, cut: [f64; 2], share: f64) -> f64 {
    if sd <= 0.0 {
        return mean;
    }
    let [low, high] = cut.map(|end| (end - mean) / sd);
    // Shares near 1 have few digits, so a cut in the upper tail is mirrored.
    let sign = if low > 0.0 { -1.0 } else { 1.0 };
    let [from, to] = [low, high].map(|end| normal_share(sign * end));
    mean + sign * sd * normal_quantile(from + (to - from) * share)
}

fn normal_share(z: f64) -> f64 {
    libm::erfc(-z / std::f64::consts::SQRT_2) / 2.0
}

/// Abramowitz and Stegun's 26.2.22, polished by Newton's method.
fn normal_quantile(share: f64) -> f64 {
    let tail = share.min(1.0 - share).max(1e-300);
    let t = (-2.0 * libm::log(tail)).sqrt();
    let mut z = (2.30753 + 0.27061 * t) / (1.0 + t * (0.99229 + 0.04481 * t)) - t;
    for _ in 0..2 {
        z -= (normal_share(z) - tail) * std::f64::consts::TAU.sqrt() / libm::exp(-z * z / 2.0);
    }
    if share < 0.5 { z } else { -z }
}
