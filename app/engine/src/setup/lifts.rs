//! How lifts run, and who takes them.

use super::Quantity;

/// Seconds in which a car levels with a landing (Klote, NISTIR 4730).
const LEVELLING: f64 = 0.5;

/// How the lift of the same index in the plan runs.
#[derive(Clone, Debug)]
pub struct LiftService {
    /// The same for the cars that share their calls.
    pub bank: usize,
    /// Whether it is in service at the start.
    pub open: bool,
    /// Seconds from the start at which it goes into service or out of it, in order.
    pub changes: Vec<(f64, bool)>,
    /// Seconds from the alarm until it answers calls.
    pub start: f64,
    /// The indices of the floors at which it takes people in, in the order in which it serves them.
    pub priority: Vec<usize>,
    /// Places: one for each person on foot.
    pub capacity: u32,
    /// The places that one of each population takes; none if their body does not go in.
    pub places: Vec<Option<u32>>,
    /// Metres a second.
    pub speed: f64,
    /// Metres a second squared, in speeding up and in braking.
    pub acceleration: f64,
    /// Seconds for one opening and one closing.
    pub door_time: f64,
    /// Seconds to fill or to empty one place.
    pub transfer_time: f64,
}

impl LiftService {
    /// Whether it is in service at any time.
    pub fn ever_runs(&self) -> bool {
        self.open || self.changes.iter().any(|&(_, open)| open)
    }

    /// Seconds from rest to level, over so many metres.
    pub fn travel_time(&self, metres: f64) -> f64 {
        match self.top_speed(metres) {
            0.0 => 0.0,
            top => metres / top + top / self.acceleration + LEVELLING,
        }
    }

    /// The metres of such a trip that lie behind it after so many seconds.
    pub(crate) fn travelled(&self, metres: f64, seconds: f64) -> f64 {
        let (top, left) = (
            self.top_speed(metres),
            self.travel_time(metres) - LEVELLING - seconds,
        );
        let (ramp, covered) = (top / self.acceleration, |time: f64| {
            self.acceleration * time * time / 2.0
        });
        if left < ramp {
            metres - covered(left.max(0.0))
        } else if seconds < ramp {
            covered(seconds)
        } else {
            top * (seconds - ramp / 2.0)
        }
    }

    fn top_speed(&self, metres: f64) -> f64 {
        self.speed.min((metres * self.acceleration).sqrt())
    }
}

/// How a population takes to lifts.
#[derive(Clone, Debug, Default)]
pub struct LiftUse {
    /// The share who take one; the rest never do. Without it, those on wheels and those with a
    /// `via` do, and anyone who has no other way.
    pub share: Option<f64>,
    /// Seconds in the lobby after which they walk, if they can. Without it they wait for good.
    pub patience: Option<Quantity>,
    /// Indices of the only lifts that they take while any of those is in service; empty for all.
    pub via: Vec<usize>,
    /// Indices of those that they never take.
    pub avoid: Vec<usize>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_car_moves_smoothly_and_takes_the_time_of_the_formula() {
        let service = LiftService {
            bank: 0,
            open: true,
            changes: Vec::new(),
            start: 0.0,
            priority: Vec::new(),
            capacity: 16,
            places: Vec::new(),
            speed: 3.0,
            acceleration: 1.2,
            door_time: 5.3,
            transfer_time: 1.0,
        };
        // S/V + V/a + 0.5, and 2 √(S/a) + 0.5 where the car never reaches its speed.
        for (metres, seconds) in [(64.0, 24.333), (3.2, 3.766)] {
            assert!((service.travel_time(metres) - seconds).abs() < 1e-3);
            let at = |tick: u32| service.travelled(metres, f64::from(tick) / 10.0);
            assert!((0..300).all(|tick| (0.0..0.301).contains(&(at(tick + 1) - at(tick)))));
            assert_eq!([at(0), at(300)], [0.0, metres]);
        }
    }
}
