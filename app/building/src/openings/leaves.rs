//! Lines that share a doorway, as the leaves of a double door do.

use super::{SNAP, Walls, are_parallel, overlap};
use crate::geometry::{Segment, SegmentIndex};
use std::collections::VecDeque;

/// Metres from the joint of two leaves within which a wall is a post that parts them.
const POST: f64 = 0.2;

/// Lines end to end, each by its index and turned to run as the first does.
pub(super) struct Leaves(VecDeque<(usize, Segment)>);

impl Walls {
    /// Whether two lines meet end to end, with no wall to part them there.
    pub fn are_leaves(&self, [one, other]: [Segment; 2]) -> bool {
        let is_joint = |end| {
            other.distance(end) <= SNAP && self.near(end, SNAP).all(|wall| are_parallel(wall, one))
        };
        are_parallel(one, other)
            && overlap(one, other) <= SNAP
            && (is_joint(one.a) || is_joint(one.b))
    }
}

impl Leaves {
    /// Each line in one set, with those whose ends are within `reach` metres and by no wall.
    pub fn sets(lines: &[Segment], walls: &Walls, reach: f64) -> Vec<Self> {
        let index = SegmentIndex::new(lines.iter().copied());
        let mut is_taken = vec![false; lines.len()];
        let next = |last: Segment, is_taken: &mut [bool]| {
            let turned = |(line, number): (Segment, usize)| {
                let runs_on = line.direction().dot(last.direction()) > 0.0;
                (number, if runs_on { line } else { line.reversed() })
            };
            let follows = |&(number, line): &(usize, Segment)| {
                !is_taken[number]
                    && are_parallel(last, line)
                    && last.b.distance(line.a) <= reach
                    && overlap(last, line) < last.length().min(line.length()) * 0.6
                    && last.share(line.at(0.5)) > 0.9
                    && !walls.is_near(last.b, SNAP)
                    && !walls.is_near(line.a, SNAP)
                    && !walls.is_near(last.b.midpoint(line.a), POST)
            };
            let gap = |(_, line): &(usize, Segment)| last.b.distance(line.a);
            let near = index.within(last.b, reach).map(turned).filter(follows);
            let leaf = near.min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
            is_taken[leaf.0] = true;
            Some(leaf)
        };
        let mut sets = Vec::new();
        for (number, &line) in lines.iter().enumerate() {
            if std::mem::replace(&mut is_taken[number], true) {
                continue;
            }
            let mut set = Self([(number, line)].into());
            while let Some(leaf) = next(set.0[set.0.len() - 1].1, &mut is_taken) {
                set.0.push_back(leaf);
            }
            while let Some((number, line)) = next(set.0[0].1.reversed(), &mut is_taken) {
                set.0.push_front((number, line.reversed()));
            }
            sets.push(set);
        }
        sets
    }

    /// From the start of the first to the end of the last.
    pub fn whole(&self) -> Segment {
        Segment::new(self.0[0].1.a, self.0[self.0.len() - 1].1.b)
    }

    pub fn holds(&self, number: usize) -> bool {
        self.0.iter().any(|leaf| leaf.0 == number)
    }

    /// Whether each starts within so many metres of where the one before it ends.
    pub fn meet(&self, within: f64) -> bool {
        let mut joints = self.0.iter().zip(self.0.iter().skip(1));
        joints.all(|((_, one), (_, next))| one.b.distance(next.a) <= within)
    }

    /// Shares a line out among them, in proportion to their lengths.
    pub fn share(&self, whole: Segment, lines: &mut [Segment]) {
        let total: f64 = self.0.iter().map(|(_, line)| line.length()).sum();
        let mut before = 0.0;
        for &(number, leaf) in &self.0 {
            let part = whole.part(before / total, (before + leaf.length()) / total);
            before += leaf.length();
            // Crossings are counted by the way that a line was drawn.
            let is_turned = leaf != lines[number];
            lines[number] = if is_turned { part.reversed() } else { part };
        }
    }
}
