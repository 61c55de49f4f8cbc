//! The curves of a drawing, and the straight lines that stand in for them.

use crate::geometry::simplified;
use glam::{DAffine2, DVec2, DVec3};
use std::f64::consts::TAU;

pub(super) enum Curve {
    Straight(Vec<DVec2>),
    /// The points `centre + major cos t + minor sin t`, for `sweep` radians from `start`.
    Arc {
        centre: DVec2,
        major: DVec2,
        minor: DVec2,
        start: f64,
        sweep: f64,
    },
    /// A rational B-spline; each control point is multiplied by its weight, which is its z.
    Spline {
        degree: usize,
        knots: Vec<f64>,
        control: Vec<DVec3>,
    },
}

pub(super) fn unit(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

/// Radians anticlockwise from one angle to another; a whole turn if they are the same.
pub(super) fn sweep(start: f64, end: f64) -> f64 {
    let sweep = (end - start).rem_euclid(TAU);
    if sweep < 1e-9 { TAU } else { sweep }
}

impl Curve {
    pub(super) fn circular(centre: DVec2, radius: f64, start: f64, sweep: f64) -> Self {
        Self::Arc {
            centre,
            major: DVec2::X * radius,
            minor: DVec2::Y * radius,
            start,
            sweep,
        }
    }

    /// A polyline. The bulge beside a vertex is the tangent of a quarter of the next arc's angle.
    pub(super) fn polyline(vertices: &[(DVec2, f64)], closed: bool) -> Vec<Self> {
        let next = vertices.iter().cycle().skip(1);
        let count = vertices.len().saturating_sub(usize::from(!closed));
        let (mut curves, mut run) = (
            Vec::new(),
            Vec::from_iter(vertices.first().map(|first| first.0)),
        );
        for (&(from, bulge), &(to, _)) in vertices.iter().zip(next).take(count) {
            if bulge.abs() > 1e-6 && from != to {
                let centre = from.midpoint(to) + (to - from).perp() * (1.0 / bulge - bulge) / 4.0;
                let major = from - centre;
                curves.push(Self::Straight(std::mem::take(&mut run)));
                curves.push(Self::Arc {
                    centre,
                    major,
                    minor: major.perp(),
                    start: 0.0,
                    sweep: 4.0 * libm::atan(bulge),
                });
            }
            run.push(to);
        }
        curves.push(Self::Straight(run));
        curves
    }

    /// `None` if the knots do not suit the control points.
    pub(super) fn spline(
        degree: f64,
        knots: Vec<f64>,
        points: &[DVec2],
        weights: &[f64],
    ) -> Option<Self> {
        let degree = degree as usize;
        let sound = (1..=15).contains(&degree)
            && points.len() > degree
            && knots.len() == points.len() + degree + 1
            && knots.is_sorted()
            && weights.iter().all(|&weight| weight > 0.0);
        let weights = weights.iter().copied().chain(std::iter::repeat(1.0));
        let control = points
            .iter()
            .zip(weights)
            .map(|(point, weight)| point.extend(1.0) * weight);
        sound.then(|| Self::Spline {
            degree,
            knots,
            control: control.collect(),
        })
    }

    /// About how many vertices it stands for.
    pub(super) fn vertices(&self) -> usize {
        match self {
            Self::Straight(points) => points.len(),
            Self::Arc { .. } => 2,
            Self::Spline { control, .. } => control.len(),
        }
    }

    /// Points on the placed curve whose chords stray at most `sag` from it.
    pub(super) fn flatten(&self, place: DAffine2, sag: f64) -> Vec<DVec2> {
        let placed = |point| place.transform_point2(point);
        match self {
            Self::Straight(points) => points.iter().copied().map(placed).collect(),
            &Self::Arc {
                centre,
                major,
                minor,
                start,
                sweep,
            } => {
                let [major, minor] = [major, minor].map(|axis| place.transform_vector2(axis));
                let step = (8.0 * sag / major.length().max(minor.length()))
                    .sqrt()
                    .min(TAU / 12.0);
                let steps = (sweep.abs() / step - 1e-6).ceil().clamp(1.0, 4096.0) as u32;
                let at = |k: u32| unit(start + sweep * f64::from(k) / f64::from(steps));
                (0..=steps)
                    .map(at)
                    .map(|at| placed(centre) + major * at.x + minor * at.y)
                    .collect()
            }
            Self::Spline {
                degree,
                knots,
                control,
            } => {
                const STEPS: u32 = 16;
                let spans = (*degree..control.len()).filter(|&span| knots[span] < knots[span + 1]);
                let samples = spans.flat_map(|span| {
                    (0..=STEPS).map(move |k| (span, f64::from(k) / f64::from(STEPS)))
                });
                let points = samples
                    .map(|(span, share)| placed(de_boor(*degree, knots, control, span, share)));
                let points: Vec<_> = points.collect();
                if points
                    .iter()
                    .all(|point| point.abs().max_element() < 1e15 && point.is_finite())
                {
                    simplified(&points, sag)
                } else {
                    points
                }
            }
        }
    }

    /// The centre and the ends of the placed curve, if it is about a circular arc.
    pub(super) fn as_arc(&self, place: DAffine2) -> Option<[DVec2; 3]> {
        let &Self::Arc {
            centre,
            major,
            minor,
            start,
            sweep,
        } = self
        else {
            return None;
        };
        let end = |angle| centre + major * unit(angle).x + minor * unit(angle).y;
        let arc =
            [centre, end(start), end(start + sweep)].map(|point| place.transform_point2(point));
        let ratio = arc[0].distance(arc[1]) / arc[0].distance(arc[2]);
        (sweep.abs() < TAU / 2.0 && (0.6..1.67).contains(&ratio)).then_some(arc)
    }
}

/// The point at a share of the way through one span of a spline.
fn de_boor(degree: usize, knots: &[f64], control: &[DVec3], span: usize, share: f64) -> DVec2 {
    let at = knots[span] + share * (knots[span + 1] - knots[span]);
    let mut points = control[span - degree..=span].to_vec();
    for round in 1..=degree {
        for k in (round..=degree).rev() {
            let (low, high) = (knots[span - degree + k], knots[span + 1 + k - round]);
            points[k] = points[k - 1].lerp(points[k], (at - low) / (high - low));
        }
    }
    points[degree].truncate() / points[degree].z
}
