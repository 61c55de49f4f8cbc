//! Published figures. docs/validation.md gives their credits.

use crate::builder::Point;

/// People a metre and second: the line through 35 flows that three studies measured in openings.
pub(super) const DOOR_FLOW: f64 = 1.87;

/// Width in metres and people a second, the mean at each width (Kretz and others, 2006).
pub(super) const NARROW_DOORS: [Point; 3] = [[0.5, 1.022], [0.6, 1.124], [0.7, 1.237]];

/// People a m² and m/s in a 1.8 m corridor (Zhang and others, 2011).
pub(super) const ONE_WAY: [Point; 9] = [
    [0.50, 1.34],
    [0.55, 1.38],
    [0.67, 1.34],
    [1.14, 1.20],
    [1.56, 0.99],
    [1.68, 0.96],
    [2.06, 0.66],
    [2.46, 0.43],
    [3.06, 0.34],
];

/// People a m² and m/s of both directions in a 3.6 m corridor (Zhang and others, 2012).
pub(super) const TWO_WAY: [Point; 2] = [[0.45, 1.47], [1.94, 0.66]];

/// SFPE's people a second on each metre of effective width, in doors and on a 7/11 inch stair.
pub(super) const SFPE_DOOR: f64 = 1.3;
pub(super) const SFPE_STAIR: f64 = 1.01;
/// The metres that SFPE takes off a clear width.
pub(super) const SFPE_BOUNDARY: f64 = 0.3;

/// Weidmann's speed in m/s at a density in people a m².
pub(super) fn weidmann(density: f64) -> f64 {
    (1.34 * (1.0 - libm::exp(-1.913 * (1.0 / density - 1.0 / 5.4)))).max(0.0)
}

/// The spread of field measurements of speed against density.
pub(super) struct Band {
    pub(super) low: &'static [Point],
    pub(super) high: &'static [Point],
}

/// RiMEA 13: people a m² and m/s, in plan.
pub(super) const STAIR_UP: Band = Band {
    low: &[[0.6, 0.40], [1.0, 0.41], [1.5, 0.43]],
    high: &[[0.6, 1.02], [1.0, 0.86], [1.5, 0.74]],
};
pub(super) const STAIR_DOWN: Band = Band {
    low: &[[0.6, 0.52], [1.0, 0.51], [1.5, 0.48]],
    high: &[[0.6, 1.12], [1.0, 0.88], [1.5, 0.73]],
};

/// The most people a second that a metre of stair passes upwards, on Weidmann's curve.
pub(super) const STAIR_UP_FLOW: f64 = 0.85;

/// RiMEA 16: people a metre and m/s.
pub(super) const SINGLE_FILE: Band = Band {
    low: &[
        [0.5, 0.71],
        [0.9, 0.45],
        [1.3, 0.19],
        [1.7, 0.07],
        [2.1, 0.03],
    ],
    high: &[
        [0.5, 1.39],
        [0.9, 1.10],
        [1.3, 0.61],
        [1.7, 0.38],
        [2.1, 0.27],
    ],
};

impl Band {
    /// The percentage of points that lie inside.
    pub(super) fn percent_inside(&self, points: &[Point]) -> f64 {
        use crate::gauge::{interpolate, mean};
        let inside =
            |&[x, y]: &Point| (interpolate(self.low, x)..=interpolate(self.high, x)).contains(&y);
        100.0 * mean(points.iter().map(|point| f64::from(inside(point))))
    }

    /// The band as one closed line.
    pub(super) fn outline(&self) -> Vec<Point> {
        self.low
            .iter()
            .chain(self.high.iter().rev())
            .chain(&self.low[..1])
            .copied()
            .collect()
    }
}
