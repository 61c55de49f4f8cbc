//! Reads the values that are wanted, and no others.

use crate::{Results, files::Opened, quantity::Usable};
use outflow_formats::fds::Frames;
use std::{collections::BTreeMap, io::ErrorKind, ops::Range, rc::Rc};

/// Values that are read and thrown away rather than skipped, since a seek costs more.
const LONGEST_GAP: u32 = 1024;
const MOST_OPEN: usize = 200;
/// Seconds within which the frames of two slices are the same one.
const SAME_TIME: f64 = 1e-4;

/// How the values of one slice add up to those of some points.
pub(crate) struct Taps {
    /// The places in a frame that are read.
    runs: Vec<Range<u32>>,
    /// A point, an index into what was read, and a weight. Those of one point follow each other.
    taps: Vec<(u32, u32, f32)>,
}

impl Taps {
    /// Takes them with their places in the frame.
    pub fn new(mut taps: Vec<(u32, u32, f32)>) -> Self {
        let mut places = Vec::from_iter(taps.iter().map(|tap| tap.1));
        places.sort_unstable();
        let runs = places.chunk_by(|a, b| b - a <= LONGEST_GAP);
        let runs = Vec::from_iter(runs.map(|run| run[0]..run[run.len() - 1] + 1));
        let lengths = runs.iter().map(|run| run.end - run.start);
        let starts = lengths.scan(0, |sum, length| Some(std::mem::replace(sum, *sum + length)));
        let starts = Vec::from_iter(starts);
        for tap in &mut taps {
            let run = runs.partition_point(|run| run.end <= tap.1);
            tap.1 = starts[run] + tap.1 - runs[run].start;
        }
        Self { runs, taps }
    }

    pub fn is_empty(&self) -> bool {
        self.taps.is_empty()
    }
}

/// The slices that are used.
pub(crate) struct Reader<'a> {
    results: &'a Results,
    /// By the slice's index, with its times.
    frames: BTreeMap<usize, (Frames, Vec<f64>)>,
    open: BTreeMap<usize, Box<dyn Opened>>,
    checksum: crc32fast::Hasher,
}

fn longest_interval(times: &[f64]) -> f64 {
    (times.windows(2).map(|pair| pair[1] - pair[0])).fold(0.0, f64::max)
}

impl<'a> Reader<'a> {
    /// Fails if one of them is missing or cut short.
    pub fn new(results: &'a Results, used: impl Iterator<Item = Usable>) -> Result<Self, String> {
        let mut reader = Self {
            results,
            frames: BTreeMap::new(),
            open: BTreeMap::new(),
            checksum: crc32fast::Hasher::new_with_initial(results.checksum),
        };
        for Usable { slice, .. } in used {
            if !reader.frames.contains_key(&slice) {
                let found =
                    Frames::find(&mut reader.take_file(slice)?, &results.case.slices[slice]);
                let frames = found.map_err(|error| reader.fault(slice, error))?;
                let times = frames.times();
                (times.iter()).for_each(|time| reader.checksum.update(&time.to_le_bytes()));
                reader.frames.insert(slice, (frames, times));
            }
        }
        let latest = reader.ends().fold(f64::MIN, f64::max);
        for (&slice, (_, times)) in &reader.frames {
            let last = times[times.len() - 1];
            if latest - last > 1.5 * longest_interval(times) + SAME_TIME {
                let cause =
                    format!("it is cut short: it ends at {last:.1} s, and others at {latest:.1} s");
                return Err(reader.fault(slice, cause));
            }
        }
        Ok(reader)
    }

    fn fault(&self, slice: usize, cause: impl std::fmt::Display) -> String {
        let slice = &self.results.case.slices[slice];
        let file = self.results.files.show(&slice.file);
        format!("cannot read the slice {file} ({}): {cause}", slice.quantity)
    }

    /// Takes a slice's file from those that are open, or opens it.
    fn take_file(&mut self, slice: usize) -> Result<Box<dyn Opened>, String> {
        let (files, name) = (&self.results.files, &self.results.case.slices[slice].file);
        let opened = self
            .open
            .remove(&slice)
            .map_or_else(|| files.open(name), Ok);
        opened.map_err(|error| match error.kind() {
            ErrorKind::NotFound => self.fault(slice, "it is missing"),
            _ => self.fault(slice, error),
        })
    }

    fn ends(&self) -> impl Iterator<Item = f64> {
        self.frames
            .values()
            .map(|(_, times)| times[times.len() - 1])
    }

    /// Until when all of them have values, on FDS's clock.
    pub fn end(&self) -> f64 {
        self.ends().fold(f64::MAX, f64::min)
    }

    /// The longest time in seconds between two frames of a slice, and that slice's quantity.
    pub fn sparsest(&self) -> Option<(f64, &str)> {
        let slices = &self.results.case.slices;
        (self.frames.iter())
            .map(|(&slice, (_, times))| (longest_interval(times), &*slices[slice].quantity))
            .max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The times of all frames in so many seconds of a run, or of one in every few if there would be
    /// more than `most`, and how few.
    pub fn times(&self, seconds: f64, most: usize) -> Result<(Vec<f64>, usize), String> {
        let (start, end) = (self.results.alignment.time, self.end());
        if start > end + 1e-3 {
            return Err(format!(
                "the fire's `time` is {start} s, and its data end at {end:.1} s"
            ));
        }
        let mut all = Vec::from_iter(self.frames.values().flat_map(|it| &it.1).copied());
        all.sort_by(f64::total_cmp);
        all.dedup_by(|next, kept| *next - *kept < SAME_TIME);
        let first = all.partition_point(|&time| time <= start).saturating_sub(1);
        let last = all.partition_point(|&time| time < start + seconds);
        let all = &all[first..=last.clamp(first, all.len() - 1)];
        let stride = all.len().div_ceil(most);
        let mut kept = Vec::from_iter(all.iter().step_by(stride).chain(all.last()).copied());
        kept.dedup();
        Ok((kept, stride))
    }

    fn read(&mut self, slice: usize, frame: usize, taps: &Taps) -> Result<Vec<[u8; 4]>, String> {
        let mut values = vec![[0; 4]; taps.runs.iter().map(ExactSizeIterator::len).sum()];
        let (mut file, mut start) = (self.take_file(slice)?, 0);
        for run in &taps.runs {
            let own = &mut values[start..start + run.len()];
            let read = (self.frames[&slice].0).read(&mut file, frame, run.start as usize, own);
            read.map_err(|error| self.fault(slice, error))?;
            start += run.len();
        }
        if self.open.len() >= MOST_OPEN {
            self.open.clear();
        }
        self.open.insert(slice, file);
        self.checksum.update(values.as_flattened());
        Ok(values)
    }

    /// The names of the files, and the fingerprint of what was read.
    pub fn finish(self) -> (Vec<String>, String) {
        let slices = self
            .frames
            .keys()
            .map(|&it| &self.results.case.slices[it].file);
        let files = [&self.results.name].into_iter().chain(slices).cloned();
        (files.collect(), format!("{:08x}", self.checksum.finalize()))
    }
}

/// Follows one slice through time.
pub(crate) struct Gather {
    usable: Usable,
    taps: Rc<Taps>,
    /// The last two frames that were read, each with its number.
    held: [(usize, Vec<[u8; 4]>); 2],
}

impl Gather {
    pub fn new((usable, taps): (Usable, Rc<Taps>)) -> Self {
        let held = [(usize::MAX, Vec::new()), (usize::MAX, Vec::new())];
        Self { usable, taps, held }
    }

    /// Gives its points their values at a time of FDS's clock.
    pub fn fill(
        &mut self,
        reader: &mut Reader,
        time: f64,
        points: &mut [f32],
    ) -> Result<(), String> {
        let Usable {
            slice, conversion, ..
        } = self.usable;
        let times = &reader.frames[&slice].1;
        let before = times
            .partition_point(|&it| it <= time + SAME_TIME)
            .saturating_sub(1);
        let after = times
            .get(before + 1)
            .filter(|_| time > times[before] + SAME_TIME);
        let share = after.map(|after| ((time - times[before]) / (after - times[before])) as f32);
        if self.held[1].0 == before {
            self.held.swap(0, 1);
        }
        for (held, frame) in self
            .held
            .iter_mut()
            .zip(before..=before + usize::from(share.is_some()))
        {
            if held.0 != frame {
                *held = (frame, reader.read(slice, frame, &self.taps)?);
            }
        }
        let factor = reader.results.alignment.visibility_factor as f32;
        let [first, second] = [&self.held[0].1[..], &self.held[1].1[..]];
        let value = |frame: &[[u8; 4]], index: u32| {
            conversion.apply(f32::from_le_bytes(frame[index as usize]), factor)
        };
        let (mut is_sound, mut last, mut sums) = (true, u32::MAX, [0.0; 2]);
        for &(point, index, weight) in &self.taps.taps {
            if point != last {
                (last, sums) = (point, [0.0; 2]);
            }
            sums[0] += value(first, index) * weight;
            let mut now = sums[0];
            if let Some(share) = share {
                sums[1] += value(second, index) * weight;
                now += (sums[1] - now) * share;
            }
            is_sound &= now.abs() < 1e20;
            points[point as usize] = now;
        }
        let cause = || format!("at {time:.1} s it has a value that is not a finite number");
        is_sound
            .then_some(())
            .ok_or_else(|| reader.fault(slice, cause()))
    }
}
