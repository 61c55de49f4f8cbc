//! The discs that stand for vehicles in the walkers' eyes, beside each one's own body in the crowd.

use super::Body;
use glam::Vec2;
use outflow_building::SIGHT;

pub(crate) struct Discs(pub Vec<Body>);

impl Discs {
    /// By sheet and then from south to north, as [`Self::add_near`] needs them.
    pub fn sort(&mut self) {
        let northwards = |a: &Body, b: &Body| a.position().y.total_cmp(&b.position().y);
        (self.0).sort_unstable_by(|a, b| a.sheet.cmp(&b.sheet).then(northwards(a, b)));
    }

    /// Adds those in sight of any box, each of which is a sheet and two corners.
    #[inline]
    pub fn add_near(
        &self,
        boxes: impl Iterator<Item = (u32, [Vec2; 2])> + Clone,
        found: &mut Vec<Body>,
    ) {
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
