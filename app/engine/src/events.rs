//! What happens in a step. Times are seconds from the start, and ids count from 1.

/// Something that happened to one person.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "every event has a person and a time")]
#[non_exhaustive]
pub enum Event {
    /// They came in: during ordinary life, or from a source.
    Entered { id: u32, time: f64 },
    /// They first left their way for another, because of a queue.
    ChangedWay { id: u32, time: f64 },
    /// They passed a gate.
    Crossed(Crossing),
    /// They left by the exit of this index, which they also crossed.
    Left { id: u32, exit: u32, time: f64 },
    /// They left the room of this index, after the alarm.
    LeftRoom { id: u32, room: u32, time: f64 },
    /// They stepped off the floor of this index, after the alarm, unless they only passed through
    /// the enclosure of its stair.
    LeftFloor { id: u32, floor: u32, time: f64 },
    /// They left out the stop of this index in their journey, as they had no way to it.
    SkippedStop { id: u32, stop: u32, time: f64 },
    /// They reached their goal.
    Arrived { id: u32, time: f64 },
    /// They began to step into the lift of this index.
    Boarded { id: u32, lift: u32, time: f64 },
    /// They have stepped out of it.
    Alighted { id: u32, lift: u32, time: f64 },
    /// Their dose passed their own limit, and they fell. That may have been in a step before.
    Fell { id: u32, time: f64 },
}

/// Someone passed an exit or a door, or stepped off the far end of a stair.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// The person, from 1.
    pub id: u32,
    /// Index among the exits, then the doors, then the stairs.
    pub gate: usize,
    /// Seconds from the start, interpolated within the step.
    pub time: f64,
    /// 1 out of an exit, down a stair, or from the left of a door's line to its right as seen
    /// from its first point; -1 the other way.
    pub direction: i8,
}

/// A car opened its doors at a floor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LiftStop {
    /// The lift's index.
    pub lift: usize,
    /// The floor's index.
    pub floor: usize,
    /// When its doors began to open.
    pub arrived: f64,
    /// When they were shut again, once they are.
    pub left: Option<f64>,
    /// How many people stepped in.
    pub boarded: u32,
    /// How many stepped out.
    pub alighted: u32,
}

impl Event {
    /// Whom it happened to.
    pub fn id(&self) -> u32 {
        self.stamp().1
    }

    /// When it happened.
    pub fn time(&self) -> f64 {
        self.stamp().0
    }

    /// The crossing, if it is one.
    pub fn crossing(&self) -> Option<&Crossing> {
        match self {
            Self::Crossed(crossing) => Some(crossing),
            _ => None,
        }
    }

    fn stamp(&self) -> (f64, u32) {
        match *self {
            Self::Entered { id, time }
            | Self::ChangedWay { id, time }
            | Self::Crossed(Crossing { id, time, .. })
            | Self::Left { id, time, .. }
            | Self::LeftRoom { id, time, .. }
            | Self::LeftFloor { id, time, .. }
            | Self::SkippedStop { id, time, .. }
            | Self::Boarded { id, time, .. }
            | Self::Alighted { id, time, .. }
            | Self::Fell { id, time }
            | Self::Arrived { id, time } => (time, id),
        }
    }
}

/// Puts events in the order of time, then of person. Someone's crossings come before their leaving.
pub(crate) fn sort(events: &mut [Event]) {
    let rest = |event: &Event| {
        (
            event.id(),
            event.crossing().map_or(usize::MAX, |it| it.gate),
        )
    };
    events.sort_unstable_by(|a, b| a.time().total_cmp(&b.time()).then(rest(a).cmp(&rest(b))));
}
