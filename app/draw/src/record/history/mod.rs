//! The past of a run, in bounded memory.

use super::Frame;
use std::{collections::BTreeMap, sync::Arc};

/// Frames at even intervals, which double whenever the frames outgrow their budget.
pub struct History {
    frames: BTreeMap<u32, Arc<Frame>>,
    /// Steps between the frames that are kept.
    stride: u32,
    bytes: usize,
    budget: usize,
    /// Seconds from the start and how many had left, whenever that changed.
    curve: Vec<(f64, usize)>,
}

impl History {
    /// Keeps at most `budget` bytes of frames.
    pub fn new(budget: usize) -> Self {
        Self {
            frames: BTreeMap::new(),
            stride: 1,
            bytes: 0,
            budget,
            curve: vec![(0.0, 0)],
        }
    }

    /// Whether the frame of a step would be kept.
    pub fn wants(&self, tick: u32) -> bool {
        tick.is_multiple_of(self.stride) && !self.frames.contains_key(&tick)
    }

    /// Offers a frame.
    pub fn keep(&mut self, frame: &Arc<Frame>) {
        if !self.wants(frame.tick) || frame.bytes() > self.budget {
            return;
        }
        self.bytes += frame.bytes();
        self.frames.insert(frame.tick, frame.clone());
        while self.bytes > self.budget {
            self.stride *= 2;
            let stride = self.stride;
            self.retain(|tick| tick.is_multiple_of(stride));
        }
    }

    /// Extends the evacuation curve by the result of [`super::Playback::progress`].
    pub fn note(&mut self, (time, out): (f64, usize)) {
        if self.curve.last().is_none_or(|last| out > last.1) {
            self.curve.push((time, out));
        }
    }

    /// How many had left by `time` seconds.
    pub(crate) fn out_by(&self, time: f64) -> usize {
        let after = self.curve.partition_point(|point| point.0 <= time);
        self.curve[after.max(1) - 1].1
    }

    /// The last frame at or before a step.
    pub fn before(&self, tick: u32) -> Option<&Arc<Frame>> {
        Some(self.frames.range(..=tick).next_back()?.1)
    }

    /// Drops all from a step on, whose end is `time` seconds from the start.
    pub fn forget_from(&mut self, tick: u32, time: f64) {
        self.retain(|kept| kept < tick);
        self.curve.retain(|point| point.0 < time || point.1 == 0);
    }

    fn retain(&mut self, keep: impl Fn(u32) -> bool) {
        self.frames.retain(|&tick, _| keep(tick));
        self.bytes = self.frames.values().map(|frame| frame.bytes()).sum();
    }
}

#[cfg(test)]
mod tests;
