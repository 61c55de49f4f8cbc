//! The model's values that differ from person to person, one for each lane.

use super::{Scene, navigate::personal_share, parameters::turn::PERSONAL};
use outflow_simd::{Simd, WIDTH};

/// See [`Parameters`](crate::Parameters).
pub(super) struct Urgency<L> {
    pub time_gap: L,
    pub spacing: L,
    pub compression: L,
    pub wall_distance: L,
}

impl<L: Simd> Urgency<L> {
    #[inline(always)]
    pub fn load(scene: &Scene, slots: &[usize]) -> Self {
        let (movements, people) = (scene.navigator.movements, scene.navigator.people);
        let common = &movements.common;
        let [mut time_gap, mut spacing, mut compression, mut shares] =
            [common.time_gap, common.spacing, common.compression, 0.0].map(|value| [value; WIDTH]);
        for (lane, body) in slots.iter().map(|&slot| &scene.bodies[slot]).enumerate() {
            shares[lane] = personal_share(body);
            if !movements.by_population.is_empty() {
                let own = movements.of(people[body.index as usize].population);
                (time_gap[lane], spacing[lane], compression[lane]) =
                    (own.time_gap, own.spacing, own.compression);
            }
        }
        let [least, most] = PERSONAL;
        Self {
            time_gap: L::load(&time_gap),
            spacing: L::load(&spacing),
            compression: L::load(&compression),
            wall_distance: (L::load(&shares) * (most - least) + least) * common.wall_distance,
        }
    }
}
