//! The shape of a stair or a ramp.

use crate::{Drive, Stair, StairKind, geometry::Segment, winding::Winding};
use glam::{DVec2, DVec3, Vec2};

/// The least horizontal length of a flight, in metres: a stride must not jump it.
const SHORTEST_RUN: f64 = 0.25;
/// Metres from each end in which a winding flight narrows to the width that is walked.
const TAPER: f64 = 0.3;

/// A flight. Its sheet has horizontal metres, as a floor's has.
#[derive(Clone, Debug)]
pub struct Flight {
    /// What is underfoot.
    pub kind: StairKind,
    /// The unit vector up the flight, on its sheet.
    pub up: Vec2,
    /// Metres along the slope.
    pub length: f64,
    /// Horizontal metres.
    pub run: f64,
    /// The share of the usual speed that its steps allow.
    pub pace: f32,
    /// Anticlockwise on the sheet, starting with the two at the bottom.
    pub(crate) corners: [DVec2; 4],
    /// The same corners in plan.
    pub(crate) drawn: [DVec2; 4],
    /// Whether the sheet is the drawn shape, or a straight flight that stands in for it.
    as_drawn: bool,
    winding: Option<Box<Winding>>,
    elevation: [f64; 2],
}

impl Flight {
    /// `bottom` and `top` are in plan, each with its floor on its left.
    /// An error is the end of a sentence about the stair.
    pub(crate) fn new(
        stair: &Stair,
        [bottom, top]: [Segment; 2],
        elevation: [f64; 2],
        pace: f64,
    ) -> Result<Self, String> {
        let (kind, length) = (stair.kind, stair.length);
        let rise = elevation[1] - elevation[0];
        if rise < 0.0 {
            return Err(format!(
                "has its top {:.2} m below its bottom; swap them",
                -rise
            ));
        }
        let drawn = [bottom.b, bottom.a, top.b, top.a];
        let winding = (!stair.through.is_empty())
            .then(|| Winding::new([bottom, top], &stair.through).map(Box::new))
            .transpose()?;
        let drawn_run =
            (winding.as_deref()).map_or(bottom.at(0.5).distance(top.at(0.5)), Winding::run);
        let run = length.map_or(drawn_run, |length| {
            (length * length - rise * rise).max(0.0).sqrt()
        });
        if run < SHORTEST_RUN {
            return Err(match length {
                Some(length) => {
                    format!("is {length} m long, too short for its rise of {rise:.2} m")
                }
                None => "has its two lines at the same place in plan; give its `length`".to_owned(),
            });
        }
        let as_drawn = winding.is_none() && is_convex(drawn) && (run - drawn_run).abs() < 0.01;
        let corners = if as_drawn {
            drawn.map(|corner| corner - drawn[0])
        } else {
            let [low, high] = [bottom.length() / 2.0, top.length() / 2.0];
            [[-low, 0.0], [low, 0.0], [high, run], [-high, run]].map(DVec2::from)
        };
        Ok(Self {
            kind,
            up: (corners[2] + corners[3] - corners[0] - corners[1])
                .normalize()
                .as_vec2(),
            length: (run * run + rise * rise).sqrt(),
            run,
            pace: pace as f32,
            corners,
            drawn,
            as_drawn,
            winding,
            elevation,
        })
    }

    /// Whether a straight flight can join the two lines as they are drawn.
    pub(crate) fn is_straight(&self) -> bool {
        is_convex(self.drawn)
    }

    /// The bottom, one side, the top and the other side, on the sheet.
    pub(crate) fn sides(&self) -> [Segment; 4] {
        [0, 1, 2, 3].map(|side| Segment::new(self.corners[side], self.corners[(side + 1) % 4]))
    }

    /// The metres on the left and on the right that nobody walks on.
    fn margins(&self) -> [f64; 2] {
        let [bottom, _, top, _] = self.sides();
        let width = bottom.length().min(top.length());
        (self.winding.as_ref()).map_or([0.0; 2], |winding| winding.margins(width))
    }

    /// The metres that are walked on where it is narrowest.
    pub(crate) fn width(&self) -> f64 {
        let ([bottom, _, top, _], [left, right]) = (self.sides(), self.margins());
        bottom.length().min(top.length()) - left - right
    }

    /// The corners of its right wall from the bottom, and of its left from the top, on the sheet.
    pub(crate) fn walls(&self) -> [Vec<DVec2>; 2] {
        let ([_, right, _, left], margins) = (self.sides(), self.margins());
        let taper = (TAPER / self.run).min(1.0 / 3.0);
        [(right, margins[1]), (left, margins[0])].map(|(side, margin)| {
            let inner =
                [taper, 1.0 - taper].map(|at| side.at(at) + side.direction().perp() * margin);
            match margin > 0.005 {
                true => vec![side.a, inner[0], inner[1], side.b],
                false => vec![side.a, side.b],
            }
        })
    }

    pub(crate) fn to_plan(&self, point: DVec2) -> DVec3 {
        let [bottom, _, top, _] = self.sides();
        let [climbed, left] = [bottom.offset(point), top.offset(point)];
        let share = climbed / (climbed + left).max(1e-9);
        let across = |[a, b, c, d]: [DVec2; 4]| Segment::new(a.lerp(d, share), b.lerp(c, share));
        let plan = if self.as_drawn {
            point + self.drawn[0]
        } else {
            let drawn = match &self.winding {
                Some(winding) => winding.across(share),
                None => across(self.drawn),
            };
            drawn.at(across(self.corners).share(point))
        };
        plan.extend(self.elevation[0] + (self.elevation[1] - self.elevation[0]) * share)
    }
}

impl Drive {
    /// The most people a second who board an escalator of this width in metres: two abreast on a
    /// metre, each leaving a step of 0.4 m and then 0.4 s before the next.
    pub fn flow(&self, width: f64) -> f64 {
        2.0 * width.min(1.0) * self.speed / (0.4 + 0.4 * self.speed)
    }
}

fn is_convex(corners: [DVec2; 4]) -> bool {
    (0..4).all(|at| {
        Segment::new(corners[at], corners[(at + 1) % 4]).offset(corners[(at + 2) % 4]) > 1e-3
    })
}
