//! The shape of a flight, and the lines with which it is drawn in plan.

use glam::{FloatExt, Vec2};
use outflow_building::{Stair, StairKind};

/// Metres between the treads that are drawn.
const GOING: f32 = 0.28;
/// Metres that a barb of an arrow is long, and between the arrows of a moving escalator.
const BARB: f32 = 0.3;
const CHEVRONS: f32 = 1.2;

/// The lines across a flight from its bottom, with the metres along its middle up to each.
pub(crate) struct Course {
    lines: Vec<[Vec2; 2]>,
    metres: Vec<f32>,
    /// Metres at its bottom and its top.
    pub elevation: [f32; 2],
    pub kind: StairKind,
    pub has_drive: bool,
}

impl Course {
    pub fn new(stair: &Stair, lines: Vec<[Vec2; 2]>, elevation: [f32; 2]) -> Self {
        let mut metres = vec![0.0];
        for (index, pair) in lines.windows(2).enumerate() {
            metres.push(metres[index] + middle(pair[0]).distance(middle(pair[1])).max(1e-6));
        }
        Self {
            lines,
            metres,
            elevation,
            kind: stair.kind,
            has_drive: stair.drive.is_some(),
        }
    }

    /// The shares of the way up at which it turns, from 0 to 1.
    pub fn bends(&self) -> impl Iterator<Item = f32> {
        self.metres.iter().map(|metres| metres / self.run())
    }

    /// Metres, at a share of the way up.
    pub fn elevation_at(&self, share: f32) -> f32 {
        self.elevation[0].lerp(self.elevation[1], share)
    }

    /// The elevation at a point. Where it passes over itself, the one nearest to `near`.
    pub fn elevation_under(&self, point: Vec2, near: f32) -> f32 {
        let guess = |(index, pair): (usize, &[[Vec2; 2]])| {
            let [from, to] = [pair[0], pair[1]].map(|[a, b]| {
                let up = (b - a).perp().normalize_or_zero();
                up.dot(point - a) * up.dot(middle(pair[1]) - middle(pair[0])).signum()
            });
            let part = (from / (from - to).max(1e-6)).clamp(0.0, 1.0);
            let share = self.metres[index].lerp(self.metres[index + 1], part) / self.run();
            let [a, b] = self.across(share);
            let (along, width) = (b - a).normalize_and_length();
            let off = point.distance(a + along * along.dot(point - a).clamp(0.0, width));
            let elevation = self.elevation_at(share);
            (off + 0.01 * (elevation - near).abs(), elevation)
        };
        let guesses = self.lines.windows(2).enumerate().map(guess);
        (guesses.min_by(|a, b| a.0.total_cmp(&b.0))).map_or(near, |best| best.1)
    }

    /// Metres in plan along its middle.
    pub fn run(&self) -> f32 {
        self.metres[self.metres.len() - 1]
    }

    /// The line across it at a share of the way up.
    pub fn across(&self, share: f32) -> [Vec2; 2] {
        let metres = share * self.run();
        let next = (self.metres.partition_point(|&at| at < metres)).clamp(1, self.lines.len() - 1);
        let part = (metres - self.metres[next - 1]) / (self.metres[next] - self.metres[next - 1]);
        [0, 1].map(|side| self.lines[next - 1][side].lerp(self.lines[next][side], part))
    }

    pub fn walls(&self) -> Vec<[Vec2; 2]> {
        let sides = |pair: &[[Vec2; 2]]| [0, 1].map(|side| [pair[0][side], pair[1][side]]);
        self.lines.windows(2).flat_map(sides).collect()
    }

    /// Its treads and the arrow that points up it; on a moving escalator, arrows the way it runs.
    pub fn markings(&self, stair: &Stair) -> Vec<[Vec2; 2]> {
        let count = match stair.kind {
            StairKind::Ramp => 1,
            _ if stair.drive.is_some() => 1,
            _ => ((self.run() / GOING) as u16).clamp(1, 200),
        };
        let treads = (0..=count).map(|step| self.across(f32::from(step) / f32::from(count)));
        let mut lines = Vec::from_iter(treads);
        let along = |share: f32| middle(self.across(share));
        if stair.drive.is_some() {
            let back = match stair.one_way {
                Some(outflow_building::OneWay::Down) => 0.01,
                _ => -0.01,
            };
            let count = ((self.run() / CHEVRONS) as u16).clamp(1, 100);
            let shares = (0..count).map(|at| (f32::from(at) + 0.5) / f32::from(count));
            lines.extend(shares.flat_map(|at| barbs(along(at + back), along(at), 1.2)));
            return lines;
        }
        let pieces = self.lines.len() - 1;
        let shares = (0..=pieces).map(|at| 0.1 + 0.8 * at as f32 / pieces as f32);
        let shaft = Vec::from_iter(shares.map(along));
        lines.extend(shaft.windows(2).map(|piece| [piece[0], piece[1]]));
        lines.extend(barbs(shaft[pieces - 1], shaft[pieces], 0.7));
        lines
    }
}

fn middle([a, b]: [Vec2; 2]) -> Vec2 {
    a.midpoint(b)
}

/// The head of an arrow that comes from a point to its tip, `spread` times as wide as long a side.
fn barbs(from: Vec2, tip: Vec2, spread: f32) -> [[Vec2; 2]; 2] {
    let back = (from - tip).normalize_or_zero() * BARB;
    [back.perp(), -back.perp()].map(|side| [tip, tip + back + side * spread])
}
