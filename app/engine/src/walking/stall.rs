//! Notices when nothing more can happen, so that a hopeless run ends early.

use super::{Crowd, Mode, Ranks};
use crate::{environment::Gates, events::Event, people::Alarms};

/// Seconds between looks at the crowd.
const INTERVAL: f64 = 2.0;
/// Seconds in which nobody at all gets further, after which those with a route are stuck.
const PATIENCE: f64 = 90.0;
/// Metres nearer to the destination than ever before that count as getting further.
const HEADWAY: f32 = 0.2;

#[derive(Default)]
pub(crate) struct StallDetector {
    next_look: f64,
    last_progress: f64,
    /// Whether nobody had a way at the last look. Those cut off may yet choose another exit.
    was_still: bool,
    pub gave_up: bool,
}

impl StallDetector {
    /// Someone's leaving or arriving is progress, and so is a change of the gates.
    pub fn follow(&mut self, events: &[Event], gates_changed_at: Option<f64>) {
        let is_an_end =
            |event: &&Event| matches!(event, Event::Left { .. } | Event::Arrived { .. });
        let last_end = events.iter().rfind(is_an_end).map(Event::time);
        self.last_progress = last_end.or(gates_changed_at).unwrap_or(self.last_progress);
    }

    /// Something other than a walk is under way, and may yet get people further.
    pub fn wait(&mut self, time: f64) {
        (self.last_progress, self.was_still, self.gave_up) = (time, false, false);
    }

    /// A queue is not stuck, however long: someone at its head is getting further.
    pub fn look(
        &mut self,
        crowd: &mut Crowd,
        ranks: &Ranks,
        gates: &Gates,
        alarms: &Alarms,
        time: f64,
    ) {
        if time < self.next_look {
            return;
        }
        self.next_look = time + INTERVAL;
        let (mut anyone_follows, mut anyone_may_yet_go) = (false, false);
        for (walker, body) in crowd.walkers.iter_mut().zip(&crowd.bodies) {
            let index = body.index as usize;
            match walker.mode {
                Mode::Leaving => {}
                _ if alarms.is_unaware(index) => anyone_may_yet_go |= !alarms.stays(index),
                Mode::Following => {
                    anyone_follows = true;
                    let to_go = walker.course().to_go + ranks.head_start(body.index);
                    if to_go < walker.nearest_yet - HEADWAY {
                        walker.nearest_yet = to_go;
                        self.last_progress = time;
                    }
                }
                Mode::Holding | Mode::MakingWay | Mode::Steering if walker.is_settled => {}
                Mode::Holding | Mode::MakingWay | Mode::Steering => anyone_may_yet_go = true,
                Mode::CutOff => {}
            }
        }
        let was_still = std::mem::replace(&mut self.was_still, !anyone_follows);
        if anyone_may_yet_go || gates.may_yet_open() {
            self.last_progress = time;
        } else {
            self.gave_up = !anyone_follows && was_still
                || time - self.last_progress > PATIENCE + gates.longest_headway();
        }
    }
}
