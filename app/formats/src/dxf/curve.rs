//! The curves of a drawing, and the straight lines that stand in for them.

use super::polyline::Vertex;
use glam::{DAffine2, DVec2, DVec3};
use std::f64::consts::TAU;

/// A line in a drawing's own coordinates.
pub enum Curve {
    /// Straight from point to point.
    Straight(Vec<DVec2>),
    /// A part of a circle or an ellipse.
    Arc(Arc),
    /// A rational B-spline.
    Spline(Spline),
}

/// The points `centre + axes[0] cos t + axes[1] sin t`, for `t` from `start` over `sweep` radians.
#[derive(Clone, Copy)]
pub struct Arc {
    centre: DVec2,
    axes: [DVec2; 2],
    start: f64,
    sweep: f64,
}

pub struct Spline {
    degree: usize,
    knots: Vec<f64>,
    /// Each point is multiplied by its weight, which is its z.
    control: Vec<DVec3>,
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
    pub(super) fn arc(centre: DVec2, axes: [DVec2; 2], start: f64, sweep: f64) -> Self {
        Self::Arc(Arc {
            centre,
            axes,
            start,
            sweep,
        })
    }

    pub(super) fn polyline(vertices: &[Vertex], closed: bool) -> Vec<Self> {
        let next = vertices.iter().cycle().skip(1);
        let count = vertices.len().saturating_sub(usize::from(!closed));
        let mut curves = Vec::new();
        let mut run = Vec::from_iter(vertices.first().map(|first| first.at));
        for (vertex, next) in vertices.iter().zip(next).take(count) {
            let (from, bulge, to) = (vertex.at, vertex.bulge, next.at);
            if bulge.abs() > 1e-6 && from != to {
                let centre = from.midpoint(to) + (to - from).perp() * (1.0 / bulge - bulge) / 4.0;
                let (major, sweep) = (from - centre, 4.0 * libm::atan(bulge));
                curves.push(Self::Straight(std::mem::take(&mut run)));
                curves.push(Self::arc(centre, [major, major.perp()], 0.0, sweep));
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
        let weighted = |(point, weight): (&DVec2, f64)| point.extend(1.0) * weight;
        let control = points.iter().zip(weights).map(weighted).collect();
        sound.then_some(Self::Spline(Spline {
            degree,
            knots,
            control,
        }))
    }

    /// About how many vertices it stands for.
    pub(super) fn vertices(&self) -> usize {
        match self {
            Self::Straight(points) => points.len(),
            Self::Arc(_) => 2,
            Self::Spline(spline) => spline.control.len(),
        }
    }

    /// Points on the placed curve. An arc's chords stray at most `sag` from it; a spline has a
    /// fixed number to each span, to be thinned out.
    pub fn flatten(&self, place: DAffine2, sag: f64) -> Vec<DVec2> {
        let placed = |point| place.transform_point2(point);
        match self {
            Self::Straight(points) => points.iter().copied().map(placed).collect(),
            Self::Arc(arc) => {
                let [major, minor] = arc.axes.map(|axis| place.transform_vector2(axis));
                let radius = major.length().max(minor.length());
                let step = (8.0 * sag / radius).sqrt().min(TAU / 12.0);
                let steps = (arc.sweep.abs() / step - 1e-6).ceil().clamp(1.0, 4096.0) as u32;
                let at = |k: u32| unit(arc.start + arc.sweep * f64::from(k) / f64::from(steps));
                let point = |at: DVec2| placed(arc.centre) + major * at.x + minor * at.y;
                (0..=steps).map(at).map(point).collect()
            }
            Self::Spline(spline) => {
                let spans = spline.degree..spline.control.len();
                let spans = spans.filter(|&span| spline.knots[span] < spline.knots[span + 1]);
                let samples = |span| (0..=16).map(move |k| spline.at(span, f64::from(k) / 16.0));
                spans.flat_map(samples).map(placed).collect()
            }
        }
    }

    /// The centre and the ends of the placed curve, if it is about a circular arc.
    pub fn as_arc(&self, place: DAffine2) -> Option<[DVec2; 3]> {
        let Self::Arc(arc) = self else { return None };
        let end = |angle| arc.centre + arc.axes[0] * unit(angle).x + arc.axes[1] * unit(angle).y;
        let points = [arc.centre, end(arc.start), end(arc.start + arc.sweep)];
        let points = points.map(|point| place.transform_point2(point));
        let ratio = points[0].distance(points[1]) / points[0].distance(points[2]);
        (arc.sweep.abs() < TAU / 2.0 && (0.6..1.67).contains(&ratio)).then_some(points)
    }
}

impl Spline {
    /// The point at a share of the way through one span, by de Boor's method.
    fn at(&self, span: usize, share: f64) -> DVec2 {
        let (degree, knots) = (self.degree, &self.knots);
        let at = knots[span] + share * (knots[span + 1] - knots[span]);
        let mut points = self.control[span - degree..=span].to_vec();
        for round in 1..=degree {
            for k in (round..=degree).rev() {
                let (low, high) = (knots[span - degree + k], knots[span + 1 + k - round]);
                points[k] = points[k - 1].lerp(points[k], (at - low) / (high - low));
            }
        }
        points[degree].truncate() / points[degree].z
    }
}
