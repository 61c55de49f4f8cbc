//! From where the building is seen.

use super::projection::Axes;
use crate::plan::Drawing;
use glam::{Vec2, Vec3};
use std::ops::RangeInclusive;

/// Degrees by which the usual camera is turned from the long side at most. It turns less the less
/// it looks down, since a turn then only hides the stairs at the far end.
const TURN: f32 = 24.0;
/// Its least and its most tilt, and the tilt where no storey is over another.
const USUAL_TILTS: [f32; 2] = [6.0, 32.0];
const OPEN_TILT: f32 = 40.0;
/// The height over the width that it aims at for the floors together.
const SLENDERNESS: f32 = 1.3;
/// It looks down less, as far as this tilt, rather than stretch the stairs by more than this.
const LOW_TILT: f32 = 20.0;
const LONG_STAIRS: f32 = 4.0;
/// Metres that the usual camera leaves clear over the far edge of a floor.
const HEADROOM: f32 = 1.4;
/// Metres of height within which floors are levels of one storey, and are not pulled clear.
const SPLIT_LEVEL: f32 = 2.0;
const MOST_USUAL_SPREAD: f32 = 12.0;
/// Degrees for each pixel of a drag.
const ORBIT: f32 = 0.3;

/// What is looked at, and from where.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Degrees round the building: 0 looks from the south, and 90 from the east.
    pub azimuth: f32,
    /// Degrees by which it looks down, within [`Self::TILTS`].
    pub tilt: f32,
    /// Multiplies the heights between floors, within [`Self::SPREADS`]. 1 is to scale.
    pub spread: f32,
    /// The highest storey that is shown, unless all are.
    pub top: Option<usize>,
    /// 1 fits the building.
    pub(super) zoom: f32,
    /// From the building's middle to what is in the view's, in pixels at a zoom of 1.
    pub(super) focus: Vec3,
    /// The azimuth and the tilt at which the building was fitted. It keeps its size in an orbit.
    pub(super) fitted: [f32; 2],
}

impl Camera {
    /// Degrees.
    pub const TILTS: RangeInclusive<f32> = 5.0..=80.0;
    /// Times the true heights.
    pub const SPREADS: RangeInclusive<f32> = 1.0..=30.0;

    /// Faces the long side, with the storeys up to `top` pulled apart until each can be seen.
    pub fn fitting(drawing: &Drawing, top: Option<usize>) -> Self {
        Self::looking(drawing, top, None, None)
    }

    /// The same from an azimuth or with a tilt of one's own.
    pub fn looking(
        drawing: &Drawing,
        top: Option<usize>,
        azimuth: Option<f32>,
        tilt: Option<f32>,
    ) -> Self {
        let side = long_side(drawing);
        let first = Stack::new(drawing, top, azimuth.unwrap_or(side + TURN));
        let tilt = tilt.unwrap_or_else(|| first.tilt());
        let azimuth = azimuth.unwrap_or(side + TURN.min((1.3 * tilt).round()));
        let stack = Stack::new(drawing, top, azimuth);
        Self {
            azimuth,
            tilt,
            spread: stack.spread(tilt),
            top,
            zoom: 1.0,
            focus: Vec3::ZERO,
            fitted: [azimuth, tilt],
        }
    }

    /// Fits the building in the view, as it is turned now.
    pub fn fit(&mut self) {
        (self.zoom, self.focus) = (1.0, Vec3::ZERO);
        self.fitted = [self.azimuth, self.tilt];
    }

    /// Turns the building about the middle of the view, with a drag of so many pixels.
    pub fn orbit(&mut self, drag: Vec2) {
        self.azimuth = (self.azimuth - drag.x * ORBIT).rem_euclid(360.0);
        self.tilt = within(self.tilt + drag.y * ORBIT, Self::TILTS);
    }

    /// Moves the picture by so many pixels.
    pub fn pan_by(&mut self, drag: Vec2) {
        self.focus -= Axes::new([self.azimuth, self.tilt]).vector(drag) / self.zoom;
    }

    /// Zooms about a pixel, given from the middle of the view.
    pub fn zoom_by(&mut self, factor: f32, about: Vec2) {
        self.pan_by(-about);
        self.zoom = (self.zoom * factor).clamp(0.25, 200.0);
        self.pan_by(about);
    }

    /// Pulls the storeys apart, or with a factor under 1 together.
    pub fn spread_by(&mut self, factor: f32) {
        self.spread = within(self.spread * factor, Self::SPREADS);
    }
}

pub(super) fn within(value: f32, range: RangeInclusive<f32>) -> f32 {
    value.clamp(*range.start(), *range.end())
}

/// The azimuth that faces the long side of the smallest rectangle round the largest storey.
fn long_side(drawing: &Drawing) -> f32 {
    let rectangle = |hull: &Vec<Vec2>| {
        let along = |side: &[Vec2]| {
            let way = (side[1] - side[0]).normalize_or(Vec2::X);
            let [length, width] = [way, way.perp()].map(|way| reach(hull, way));
            let (length, width) = (length[1] - length[0], width[1] - width[0]);
            // A square is seen from the south.
            let is_long = length + way.x.abs() * 0.1 > width + way.y.abs() * 0.1;
            (length * width, if is_long { way } else { way.perp() })
        };
        hull.windows(2)
            .map(along)
            .min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let rectangles = drawing.relief().hulls.iter().filter_map(rectangle);
    let way = (rectangles.max_by(|a, b| a.0.total_cmp(&b.0))).map_or(Vec2::X, |it| it.1);
    ((libm::atan2f(way.y, way.x).to_degrees() + 100.0).rem_euclid(180.0) - 100.0).round()
}

/// The least and the most that points lie along a direction.
fn reach(points: &[Vec2], way: Vec2) -> [f32; 2] {
    let widen = |[least, most]: [f32; 2], at: f32| [least.min(at), most.max(at)];
    (points.iter().map(|at| at.dot(way))).fold([f32::INFINITY, f32::NEG_INFINITY], widen)
}

/// How the storeys lie behind and over each other, in metres.
struct Stack {
    width: f32,
    /// For each storey with one above it: the rise, and how far it reaches behind that one's front.
    gaps: Vec<(f32, f32)>,
}

impl Stack {
    fn new(drawing: &Drawing, top: Option<usize>, azimuth: f32) -> Self {
        let back = Vec2::from_angle(-azimuth.to_radians());
        let shown = drawing.storeys.iter().zip(&drawing.relief().hulls);
        let storeys = shown.take(top.map_or(usize::MAX, |top| top + 1));
        let storeys = Vec::from_iter(storeys.map(|(storey, hull)| {
            let hull = Vec::from_iter(hull.iter().map(|&at| back.rotate(at)));
            (storey.elevation as f32, hull)
        }));
        let gap = |(index, (elevation, hull)): (usize, &(f32, Vec<Vec2>))| {
            let above = storeys[index..].iter();
            let mut above = above.filter(|it| it.0 - elevation >= SPLIT_LEVEL);
            above.find_map(|other| Some((other.0 - elevation, hidden_depth(hull, &other.1)?)))
        };
        let all = Vec::from_iter(storeys.iter().flat_map(|it| it.1.iter().copied()));
        let [left, right] = reach(&all, Vec2::X);
        Self {
            width: (right - left).max(1.0),
            gaps: storeys.iter().enumerate().filter_map(gap).collect(),
        }
    }

    /// Looks down as steeply as leaves the building about as high as it is wide.
    fn tilt(&self) -> f32 {
        if self.gaps.is_empty() {
            return OPEN_TILT;
        }
        let depth: f32 = self.gaps.iter().map(|gap| gap.1).sum();
        let sine = (SLENDERNESS * self.width / depth).min(1.0);
        let tilt = libm::asinf(sine).to_degrees().round();
        let mut tilt = tilt.clamp(USUAL_TILTS[0], USUAL_TILTS[1]);
        while tilt > LOW_TILT && self.spread(tilt) > LONG_STAIRS {
            tilt -= 1.0;
        }
        tilt
    }

    fn spread(&self, tilt: f32) -> f32 {
        let slope = libm::tanf(tilt.to_radians());
        let needed = |&(rise, depth): &(f32, f32)| (depth * slope + HEADROOM) / rise;
        let spread = self.gaps.iter().map(needed).fold(1.0, f32::max);
        (spread.min(MOST_USUAL_SPREAD) * 10.0).round() / 10.0
    }
}

/// How far a storey reaches behind the front of one above it, as the median of where it does. Both
/// are convex rings, with x across the view and y away from it.
fn hidden_depth(below: &[Vec2], above: &[Vec2]) -> Option<f32> {
    const SAMPLES: u8 = 15;
    let [left, right] = reach(below, Vec2::X);
    let depth = |sample: u8| {
        let x = left + (right - left) * (f32::from(sample) + 0.5) / f32::from(SAMPLES);
        let [[_, far], [near, _]] = [below, above].map(|ring| {
            let sides = ring.windows(2).filter(|it| (it[0].x < x) != (it[1].x < x));
            let meet = |it: &[Vec2]| it[0].lerp(it[1], (x - it[0].x) / (it[1].x - it[0].x));
            reach(&Vec::from_iter(sides.map(meet)), Vec2::Y)
        });
        Some(far - near).filter(|&depth| depth > 0.0)
    };
    let mut depths = Vec::from_iter((0..SAMPLES).filter_map(depth));
    depths.sort_by(f32::total_cmp);
    depths.get(depths.len() / 2).copied()
}
