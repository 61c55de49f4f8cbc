//! Someone in a car. They have no body in the crowd: the lift's own times say how long it takes to
//! step in and out, and their walk only shows it.

use glam::DVec2;
use outflow_building::Lift;
use std::ops::Range;

/// Metres a second at which they walk to their place.
const WALK_IN: f64 = 1.0;

/// Points are in plan, and times are seconds from the start.
#[derive(Clone, Copy)]
pub(crate) struct Passenger {
    pub index: usize,
    /// Without those of their staff.
    pub places: u32,
    /// The index of the floor at which they get out.
    pub to: usize,
    /// When and from where they walked in, and to where.
    pub boarded: f64,
    pub from: DVec2,
    pub stand: DVec2,
    /// When they began to walk out, and when they will have.
    pub leaving: Option<[f64; 2]>,
    /// Metres from their centre to their front.
    pub reach: f64,
    /// The metres that they have walked and the seconds that they have queued.
    pub distance: f32,
    pub queueing: f32,
}

impl Passenger {
    /// The middle of some of a car's places, which are filled in rows from the back.
    pub fn stand(lift: &Lift, capacity: u32, places: Range<u32>, reach: f64) -> DVec2 {
        let [width, depth] = lift.size;
        let columns = ((f64::from(capacity) * width / depth).sqrt().round() as u32).max(1);
        let cell = DVec2::new(
            width / f64::from(columns),
            depth / f64::from(capacity.div_ceil(columns)),
        );
        let middle = |place: u32| {
            (DVec2::new((place % columns).into(), (place / columns).into()) + 0.5) * cell
        };
        let mean = places.clone().map(middle).sum::<DVec2>() / places.len() as f64;
        lift.at(
            mean.x - width / 2.0,
            mean.y.max(reach.min(depth / 2.0)) - depth,
        )
    }

    pub fn position(&self, lift: &Lift, time: f64) -> DVec2 {
        let doorway = lift.at(0.0, 0.0);
        let (from, to, metres) = match self.leaving {
            Some([start, end]) => {
                let to = lift.at(0.0, self.reach);
                let whole = self.stand.distance(doorway) + self.reach;
                (self.stand, to, whole * (time - start) / (end - start))
            }
            None => (self.from, self.stand, WALK_IN * (time - self.boarded)),
        };
        match metres - from.distance(doorway) {
            beyond if beyond > 0.0 => doorway.move_towards(to, beyond),
            _ => from.move_towards(doorway, metres.max(0.0)),
        }
    }
}
