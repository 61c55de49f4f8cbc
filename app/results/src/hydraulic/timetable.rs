//! When a narrow place is taken up.

/// Seconds between two people below which their stream is unbroken.
const JOINED: f64 = 1e-3;

/// Stretches of time that do not touch, in seconds from 0 and in rising order.
#[derive(Clone, Default)]
pub(super) struct Timetable(Vec<[f64; 2]>);

impl Timetable {
    /// When someone who comes at `arrival` has had so many free seconds; infinite if never.
    pub fn served(&self, arrival: f64, mut seconds: f64) -> f64 {
        let next = self.0.partition_point(|it| it[0] <= arrival);
        let mut time = self.0[..next]
            .last()
            .map_or(arrival, |it| it[1].max(arrival));
        for &[start, end] in &self.0[next..] {
            let free = start - time;
            if free >= seconds {
                break;
            }
            (time, seconds) = (end, seconds - free);
        }
        time + seconds
    }

    /// Takes all that is free between two times.
    pub fn take(&mut self, mut from: f64, mut until: f64) {
        loop {
            let next = self.0.partition_point(|it| it[0] <= until + JOINED);
            let Some(&[start, end]) = self.0[..next].last().filter(|it| it[1] + JOINED >= from)
            else {
                return self.0.insert(next, [from, until]);
            };
            self.0.remove(next - 1);
            (from, until) = (from.min(start), until.max(end));
        }
    }

    /// The stretch that a time is in.
    pub fn at(&self, time: f64) -> Option<[f64; 2]> {
        let begun = &self.0[..self.0.partition_point(|it| it[0] <= time)];
        begun.last().copied().filter(|it| it[1] >= time)
    }

    /// The seconds that are taken between two times.
    pub fn taken(&self, from: f64, until: f64) -> f64 {
        let begun = &self.0[..self.0.partition_point(|it| it[0] < until)];
        (begun.iter().rev().take_while(|it| it[1] > from))
            .map(|&[start, end]| end.min(until) - start.max(from))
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
