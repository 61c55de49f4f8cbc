//! Spiral and winding flights. They are walked unrolled, and without their shallowest treads.

use crate::{Stair, geometry::Segment};
use glam::DVec2;

/// The share of the going in the middle under which a tread is too shallow to be walked on.
const SHALLOWEST: f64 = 2.0 / 3.0;
/// Metres of width that are walked in single file, however tight the turn.
const SINGLE_FILE: f64 = 0.6;

/// The course of a flight that turns, in plan.
#[derive(Clone, Debug)]
pub(crate) struct Winding {
    /// The lines across it from the bottom, each from the left to the right of someone who climbs.
    lines: Vec<Segment>,
    /// Metres along its middle up to each.
    metres: Vec<f64>,
}

impl Winding {
    /// `bottom` and `top` each have their floor on their left.
    /// An error is the end of a sentence about the stair.
    pub fn new([bottom, top]: [Segment; 2], through: &[[DVec2; 2]]) -> Result<Self, String> {
        let mut lines = aligned([bottom.b, bottom.a], through.iter().copied());
        lines.push([top.a, top.b]);
        let lines = Vec::from_iter(lines.into_iter().map(Segment::from));
        let mut metres = vec![0.0];
        for (index, pair) in lines.windows(2).enumerate() {
            let [from, to] = [pair[0].at(0.5), pair[1].at(0.5)];
            if pair[0].offset(to) <= 0.0 || pair[1].offset(from) >= 0.0 {
                return Err(format!(
                    "turns back at line {} of `through`: give the lines in order from the bottom, with under half a turn between two",
                    (index + 1).min(through.len())
                ));
            }
            metres.push(metres[index] + from.distance(to));
        }
        Ok(Self { lines, metres })
    }

    /// Horizontal metres along its middle.
    pub fn run(&self) -> f64 {
        self.metres[self.metres.len() - 1]
    }

    /// The line across it at a share of the way up.
    pub fn across(&self, share: f64) -> Segment {
        let metres = share * self.run();
        let next = self.metres.partition_point(|&at| at < metres);
        let next = next.clamp(1, self.lines.len() - 1);
        let [(below, from), (above, to)] =
            [next - 1, next].map(|at| (self.lines[at], self.metres[at]));
        let part = (metres - from) / (to - from);
        Segment::new(below.a.lerp(above.a, part), below.b.lerp(above.b, part))
    }

    /// The metres on the left and on the right that nobody walks on, of a flight `width` wide.
    pub fn margins(&self, width: f64) -> [f64; 2] {
        let mut margins = [0.0_f64; 2];
        for pair in self.lines.windows(2) {
            let goings = [pair[0].a.distance(pair[1].a), pair[0].b.distance(pair[1].b)];
            let least = SHALLOWEST * goings[0].midpoint(goings[1]);
            let clear = pair[0].length().min(pair[1].length()).min(width);
            for (side, margin) in margins.iter_mut().enumerate() {
                let (own, other) = (goings[side], goings[1 - side]);
                let shallow = match own < least {
                    true => (least - own) / (other - own),
                    false => 0.0,
                };
                *margin = margin.max((width - clear) / 2.0 + shallow * clear);
            }
        }
        let (lost, spare) = (margins[0] + margins[1], (width - SINGLE_FILE).max(0.0));
        margins.map(|margin| margin * (spare / lost.max(1e-9)).min(1.0))
    }
}

/// `first` and then `rest`, each turned so that the sides between them do not cross.
fn aligned(first: [DVec2; 2], rest: impl Iterator<Item = [DVec2; 2]>) -> Vec<[DVec2; 2]> {
    let mut lines = vec![first];
    for [c, d] in rest {
        let [a, b] = lines[lines.len() - 1];
        let is_twisted = a.distance(c) + b.distance(d) > a.distance(d) + b.distance(c);
        lines.push(if is_twisted { [d, c] } else { [c, d] });
    }
    lines
}

impl Stair {
    /// The lines across it from its bottom to its top, turned so that its sides do not cross.
    pub fn lines(&self) -> Vec<[DVec2; 2]> {
        let rest = self.through.iter().copied().chain([self.top.line]);
        aligned(self.bottom.line, rest)
    }

    /// The next line across it from its bottom, and from its top.
    pub(crate) fn next_lines(&self) -> [[DVec2; 2]; 2] {
        [
            *self.through.first().unwrap_or(&self.top.line),
            *self.through.last().unwrap_or(&self.bottom.line),
        ]
    }
}
