//! When a narrow place is taken up.

use std::collections::BTreeMap;

/// Seconds between two people below which their stream is unbroken.
const JOINED: f64 = 1e-3;

/// Stretches of time that do not touch, in seconds from 0. Their starts are kept as bits, which
/// sort as such numbers do.
#[derive(Clone, Default)]
pub(super) struct Timetable(BTreeMap<u64, f64>);

impl Timetable {
    /// When someone who comes at `arrival` has had so many free seconds; infinite if never.
    pub fn served(&self, arrival: f64, mut seconds: f64) -> f64 {
        let mut time = self.at(arrival).map_or(arrival, |[_, end]| end);
        for (&start, &end) in self.0.range(time.to_bits()..) {
            let free = f64::from_bits(start) - time;
            if free >= seconds {
                break;
            }
            (time, seconds) = (end, seconds - free);
        }
        time + seconds
    }

    /// Takes all that is free between two times.
    pub fn take(&mut self, mut from: f64, mut until: f64) {
        while let Some((&start, &end)) = self.0.range(..=(until + JOINED).to_bits()).next_back()
            && end + JOINED >= from
        {
            self.0.remove(&start);
            (from, until) = (from.min(f64::from_bits(start)), until.max(end));
        }
        self.0.insert(from.to_bits(), until);
    }

    /// The stretch that a time is in.
    pub fn at(&self, time: f64) -> Option<[f64; 2]> {
        let (&start, &end) = self.0.range(..=time.to_bits()).next_back()?;
        (end >= time).then_some([f64::from_bits(start), end])
    }

    /// The seconds that are taken between two times.
    pub fn taken(&self, from: f64, until: f64) -> f64 {
        let stretches = self.0.range(..until.to_bits()).rev();
        (stretches.take_while(|&(_, &end)| end > from))
            .map(|(&start, &end)| end.min(until) - f64::from_bits(start).max(from))
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn someone_is_served_in_the_gaps_and_never_after_a_closing() {
        let mut timetable = Timetable::default();
        for [from, until] in [[2.0, 4.0], [5.0, 6.0], [20.0, f64::INFINITY]] {
            timetable.take(from, until);
        }
        let served = [(0.0, 1.0), (1.5, 1.0), (3.0, 2.0), (19.5, 1.0)]
            .map(|(arrival, seconds)| timetable.served(arrival, seconds));
        assert_eq!(served, [1.0, 4.5, 7.0, f64::INFINITY]);
        assert_eq!(timetable.taken(3.0, 5.5), 1.5);
        timetable.take(3.0, 7.0);
        assert_eq!(timetable.at(6.5), Some([2.0, 7.0]));
    }
}
