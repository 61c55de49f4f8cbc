//! Student's t distribution.

use std::f64::consts::FRAC_PI_2;

/// The value that |t| stays under 95% of the time.
pub(super) fn critical_value(freedom: usize) -> f64 {
    if freedom > 200 {
        return expansion(freedom as f64);
    }
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    for _ in 0..60 {
        let angle = f64::midpoint(low, high);
        if central_share(angle, freedom) < 0.95 {
            low = angle;
        } else {
            high = angle;
        }
    }
    (freedom as f64).sqrt() * libm::tan(low)
}

/// The chance that |t| < √freedom · tan(angle), which is a finite series in the cosine.
fn central_share(angle: f64, freedom: usize) -> f64 {
    let (sin, cos) = libm::sincos(angle);
    let odd = freedom % 2 == 1;
    let mut term = if odd { cos } else { 1.0 };
    let mut sum = 0.0;
    for power in (freedom % 2..freedom - 1).step_by(2) {
        sum += term;
        term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
    }
    if odd {
        (angle + sin * sum) / FRAC_PI_2
    } else {
        sin * sum
    }
}

/// Cornish and Fisher's expansion about the normal, good to nine digits where it is used.
fn expansion(freedom: f64) -> f64 {
    const Z: f64 = 1.959_963_984_540_054;
    let z2 = Z * Z;
    let first = (z2 + 1.0) / 4.0;
    let second = ((5.0 * z2 + 16.0) * z2 + 3.0) / 96.0;
    let third = (((3.0 * z2 + 19.0) * z2 + 17.0) * z2 - 15.0) / 384.0;
    Z * (1.0 + (first + (second + third / freedom) / freedom) / freedom)
}
