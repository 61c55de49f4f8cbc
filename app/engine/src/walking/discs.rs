//! The discs that stand for vehicles in the walkers' eyes, beside each one's own body in the crowd.

use super::Body;
use glam::Vec2;
use outflow_building::SIGHT;
use outflow_simd::WIDTH;
use std::ops::Range;

pub(crate) struct Discs(pub Vec<Body>);

impl Discs {
    /// By sheet and then from south to north, as [`Self::find_near`] needs them.
    pub fn sort(&mut self) {
        let northwards = |a: &Body, b: &Body| a.position().y.total_cmp(&b.position().y);
        (self.0).sort_unstable_by(|a, b| a.sheet.cmp(&b.sheet).then(northwards(a, b)));
    }

    /// Replaces `found` with those in sight of the box round any run of some people.
    #[inline]
    pub(super) fn find_near(
        &self,
        people: [&Body; WIDTH],
        runs: impl Iterator<Item = Range<usize>> + Clone,
        found: &mut Vec<Body>,
    ) {
        found.clear();
        let boxes = runs.map(|run| {
            let (first, places) = (
                people[run.start],
                people[run].iter().map(|it| it.position()),
            );
            let widened = |[low, high]: [Vec2; 2], at| [low.min(at), high.max(at)];
            (first.sheet, places.fold([first.position(); 2], widened))
        });
        let covers = |(sheet, [low, high]): (u32, [Vec2; 2]), disc: &Body| {
            disc.sheet == sheet
                && disc.position().clamp(low - SIGHT, high + SIGHT) == disc.position()
        };
        for (at, (sheet, [low, high])) in boxes.clone().enumerate() {
            let south_of = |y: f32| {
                self.0
                    .partition_point(|disc| (disc.sheet, disc.position().y) < (sheet, y))
            };
            let near = self.0[south_of(low.y - SIGHT)..south_of(high.y + SIGHT)].iter();
            found.extend(near.filter(|disc| {
                covers((sheet, [low, high]), disc)
                    && !boxes.clone().take(at).any(|earlier| covers(earlier, disc))
            }));
        }
    }
}
