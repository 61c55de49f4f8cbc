//! Where everyone was at a few moments of one run, on its busiest storeys.

use super::{Sums, Zone, Zones};
use outflow_building::Storey;
use outflow_engine::{Model, PersonState, Simulation};
use serde::{Deserialize, Serialize};

/// The run's length is not known beforehand: beyond so many frames, every other one is dropped.
const MOST_FRAMES: usize = 40;
/// A larger crowd is thinned, in a frame and then in a snapshot.
const MOST_PEOPLE: usize = 20_000;
const MOST_DOTS: usize = 2_500;
const STOREYS: usize = 2;
/// How many moments are shown beside that of the alarm.
const MOMENTS: usize = 3;

/// One storey at one moment.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// Its index among the building's storeys.
    pub storey: usize,
    /// From the alarm.
    pub second: u32,
    /// One in so many people is shown.
    pub every: usize,
    /// Those people.
    pub dots: Vec<Dot>,
}

/// What someone is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Activity {
    /// They have not set off, or stand by choice.
    Waiting,
    /// They make at least half their free speed.
    Walking,
    /// They make less.
    Queueing,
    /// They lie where they fell.
    Fallen,
}

/// A person's surface, their position and radius in centimetres, the centimetres by which a long
/// body reaches either way beyond that, and what they are doing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Dot(pub u32, pub [i64; 2], pub u16, pub [i16; 2], pub Activity);

pub(super) struct Frames<'a> {
    zones: &'a Zones,
    every: usize,
    /// Seconds between frames.
    interval: u32,
    /// Everyone, with whether they are on a floor and not in a stair.
    frames: Vec<Vec<(Dot, bool)>>,
}

impl<'a> Frames<'a> {
    pub fn new(model: &Model, zones: &'a Zones) -> Self {
        let people: usize = model.head_counts().iter().sum();
        Self {
            zones,
            every: people.div_ceil(MOST_PEOPLE).max(1),
            interval: 1,
            frames: Vec::new(),
        }
    }

    /// To be called once for each second.
    pub fn observe(&mut self, simulation: &Simulation, second: u32) {
        if !second.is_multiple_of(self.interval) {
            return;
        }
        if self.frames.len() == MOST_FRAMES {
            self.frames = self.frames.drain(..).step_by(2).collect();
            self.interval *= 2;
        }
        let is_shown = |it: &PersonState| (it.id as usize).is_multiple_of(self.every);
        let people = (simulation.people()).filter(|it| it.lift.is_none() && is_shown(it));
        let describe = |person: PersonState| {
            let is_on_floor = matches!(self.zones.at(person.location), Zone::Floor(_));
            (dot(simulation, &person), is_on_floor)
        };
        let frame = people.map(describe).collect();
        self.frames.push(frame);
    }

    pub fn finish(self) -> Vec<Snapshot> {
        let weight = |dot: &Dot| match dot.4 {
            Activity::Waiting => 1,
            Activity::Walking => 10,
            Activity::Queueing | Activity::Fallen => 100_u64,
        };
        let dots = self.frames.iter().flatten();
        let bustle = Sums::from_iter(dots.map(|(dot, _)| (dot.0 as usize, weight(dot))));
        let of = |storey: &Storey| {
            storey
                .surfaces
                .iter()
                .filter_map(|&it| bustle.get(it))
                .sum::<u64>()
        };
        let mut storeys: Vec<(usize, u64)> =
            self.zones.storeys.iter().map(of).enumerate().collect();
        storeys.retain(|storey| storey.1 > 0);
        storeys.sort_by_key(|storey| std::cmp::Reverse(storey.1));
        let busiest = storeys.into_iter().take(STOREYS);
        busiest.flat_map(|it| self.of_storey(it.0)).collect()
    }

    /// At the alarm, and at even steps through the time that all people spent on the move on its floors.
    fn of_storey(&self, storey: usize) -> Vec<Snapshot> {
        let shown = Vec::from_iter(self.zones.storeys[storey].shown());
        let own = |frame: usize| {
            (self.frames[frame].iter()).filter(|it| shown.contains(&(it.0.0 as usize)))
        };
        let mut busy = 0;
        let busy_until = Vec::from_iter((0..self.frames.len()).map(|frame| {
            busy += own(frame)
                .filter(|it| it.1 && it.0.4 != Activity::Waiting)
                .count();
            busy
        }));
        let shares = (0..MOMENTS).map(|step| (2 * step + 1) * busy / (2 * MOMENTS));
        let moments = shares.filter_map(|share| busy_until.iter().position(|&it| it > share));
        let mut moments = Vec::from_iter([0].into_iter().chain(moments));
        moments.dedup();
        let most = moments.iter().map(|&frame| own(frame).count()).max();
        let every = most.unwrap_or(0).div_ceil(MOST_DOTS).max(1);
        let snapshot = |frame: usize| Snapshot {
            storey,
            second: frame as u32 * self.interval,
            every: self.every * every,
            dots: own(frame).step_by(every).map(|it| it.0).collect(),
        };
        moments.into_iter().map(snapshot).collect()
    }
}

fn dot(simulation: &Simulation, person: &PersonState) -> Dot {
    let body = simulation.footprint_of(person.id);
    let reach = body.map(|it| it.facing * (it.length / 2.0 - person.radius));
    let at = person.location.position.truncate();
    Dot(
        person.location.surface as u32,
        (100.0 * at).round().as_i64vec2().into(),
        (100.0 * person.radius).round() as u16,
        (100.0 * reach.unwrap_or_default()).as_i16vec2().into(),
        if person.has_fallen {
            Activity::Fallen
        } else if person.free_speed == 0.0 {
            Activity::Waiting
        } else if person.velocity.length() < 0.5 * person.free_speed {
            Activity::Queueing
        } else {
            Activity::Walking
        },
    )
}
