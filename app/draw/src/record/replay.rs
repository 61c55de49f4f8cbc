//! A run as its result folder has it, for when this version would simulate it otherwise.

use super::{Dot, Frame, Run, Trouble};
use crate::Error;
use glam::{DVec2, Vec3};
use outflow_results::{TrajectoryFormat, TrajectoryReader};
use std::{path::PathBuf, sync::Arc};

/// Seconds by which a time in a table may be off.
const ROUNDING: f64 = 0.001;

/// What is stored of a run. Times are seconds from the start.
pub struct Recording {
    /// The trajectories of each floor, and then of each flight.
    pub files: Vec<PathBuf>,
    /// How they are stored.
    pub format: TrajectoryFormat,
    /// Their frames a second.
    pub fps: f64,
    /// In the order of their ids.
    pub people: Vec<RecordedPerson>,
    /// When a gate was passed, and which, in the order of time.
    pub crossings: Vec<(f64, usize)>,
    /// How many did not get where they had to.
    pub remaining: usize,
    /// How many wait in a refuge.
    pub in_refuge: usize,
    /// Seconds from the alarm, if there was one.
    pub egress_time: Option<f64>,
}

/// What the tables say of one person.
pub struct RecordedPerson {
    /// The population's index.
    pub population: u32,
    /// Their group's number.
    pub group: Option<u32>,
    /// Metres.
    pub radius: f32,
    /// When they set off, if they did.
    pub set_off: Option<f64>,
    /// When they left, and by which exit.
    pub left: Option<(f64, usize)>,
    /// Where they crossed the exit, or were at the end.
    pub end: DVec2,
    /// What kept them inside.
    pub trouble: Option<Trouble>,
}

/// Everyone's surface and position in one stored frame, by id from 1.
type Positions = Vec<Option<(u32, Vec3)>>;

pub(super) struct Replay {
    run: Run,
    recording: Arc<Recording>,
    readers: Vec<TrajectoryReader>,
    time: f64,
    /// The last stored frame that is not after `time`, with its positions and the next one's.
    frame: u64,
    before: Positions,
    after: Positions,
    /// How many of the crossings have happened.
    crossed: usize,
}

impl Replay {
    pub fn new(run: &Run, recording: &Arc<Recording>) -> Result<Self, Error> {
        let reader = |path: &PathBuf| TrajectoryReader::new(path.clone(), recording.format);
        let mut replay = Self {
            run: run.clone(),
            recording: recording.clone(),
            readers: recording.files.iter().map(reader).collect(),
            time: 0.0,
            frame: 0,
            before: Vec::new(),
            after: Vec::new(),
            crossed: 0,
        };
        replay.before = replay.read(0)?;
        let populations = &run.model.setup().populations;
        let mut starts = recording.people.iter().zip(&replay.before);
        let is_missing = |(person, start): (&RecordedPerson, &Option<_>)| {
            start.is_none() && !populations[person.population as usize].comes_later()
        };
        if let Some(index) = starts.position(is_missing) {
            let (folder, id) = (recording.files[0].with_file_name(""), index + 1);
            let cause = format!("no file has the start of person {id}; one is cut short");
            return Err(Error::Recording(format!("{}: {cause}", folder.display())));
        }
        replay.after = replay.read(1)?;
        Ok(replay)
    }

    pub fn go_to(&mut self, time: f64, passed: &mut [u32]) -> Result<(), Error> {
        self.time = time;
        while self.time_of(self.frame + 1) <= time + 1e-9 && !self.is_last(&self.after) {
            self.frame += 1;
            self.before = std::mem::take(&mut self.after);
            self.after = self.read(self.frame + 1)?;
        }
        let to_come = &self.recording.crossings[self.crossed..];
        for &(_, gate) in to_come.iter().take_while(|it| it.0 <= time) {
            passed[gate] += 1;
            self.crossed += 1;
        }
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        let alarm = self.run.model.setup().settings.alarm;
        self.crossed == self.recording.crossings.len()
            && self.time + ROUNDING >= alarm + self.recording.egress_time.unwrap_or(0.0)
            && self.is_last(&self.after)
    }

    fn open_gates(&self) -> Vec<bool> {
        let model = &self.run.model;
        let mut open = Vec::from_iter(model.building().gates().iter().map(|gate| gate.open));
        let mut past = Vec::from_iter(model.setup().events.iter().filter(|it| it.time < self.time));
        past.sort_by(|a, b| a.time.total_cmp(&b.time));
        past.iter().for_each(|it| open[it.gate] = it.open);
        open
    }

    /// The people and the gates.
    pub fn frame(&self) -> Frame {
        let (recording, is_over) = (&self.recording, self.is_over());
        let people = (0..recording.people.len()).filter_map(|index| self.dot(index, is_over));
        Frame {
            people: people.collect(),
            total: recording.people.len(),
            open: self.open_gates(),
            remaining: recording.remaining,
            in_refuge: recording.in_refuge,
            egress_time: recording.egress_time.filter(|_| is_over),
            ..Frame::default()
        }
    }

    /// Someone who is inside, on the straight line from one of their rows to the next or their exit.
    fn dot(&self, index: usize, is_over: bool) -> Option<Dot> {
        let (people, (surface, from)) = (&self.recording.people, self.before[index]?);
        let (person, start, end) = (
            &people[index],
            self.time_of(self.frame),
            self.time_of(self.frame + 1),
        );
        let (end, (next, to)) = match person.left {
            Some((time, _)) if time <= self.time => return None,
            Some((time, _)) if time <= end => (
                time,
                (surface, self.run.drawing.local(person.end).extend(from.z)),
            ),
            _ => (end, self.after[index].unwrap_or((surface, from))),
        };
        let share = ((self.time - start) / (end - start)) as f32;
        let first = people.partition_point(|other| other.population < person.population);
        let (surface, at) = (
            if share < 0.5 { surface } else { next },
            from.lerp(to, share),
        );
        Some(Dot {
            id: index as u32 + 1,
            surface,
            at: at.truncate(),
            elevation: at.z,
            is_in_lift: self
                .run
                .drawing
                .is_in_shaft(surface as usize, at.truncate()),
            velocity: (to - from).truncate() / (end - start) as f32,
            radius: person.radius,
            density: f32::NAN,
            population: person.population,
            colour: self.run.colour(person.population as usize, index - first),
            group: person.group,
            exit: person.left.and_then(|(_, exit)| exit.try_into().ok()),
            behaviour: None,
            is_waiting: from == to && person.set_off.is_none_or(|time| self.time < time),
            trouble: person.trouble.filter(|_| is_over),
        })
    }

    fn time_of(&self, frame: u64) -> f64 {
        frame as f64 / self.recording.fps
    }

    /// Whether a frame that has just been read lies past the last.
    fn is_last(&self, positions: &Positions) -> bool {
        self.readers.iter().all(TrajectoryReader::is_finished)
            && positions.iter().all(Option::is_none)
    }

    /// Reads the frame after `before`. Nobody may vanish from it, as they would from a cut file.
    fn read(&mut self, frame: u64) -> Result<Positions, Error> {
        let Recording { files, people, .. } = &*self.recording;
        let fault = |surface: usize, cause| {
            Error::Recording(format!("{}: {cause}", files[surface].display()))
        };
        let mut positions = vec![None; people.len()];
        for (surface, reader) in self.readers.iter_mut().enumerate() {
            let unreadable = |error: std::io::Error| Error::Recording(error.to_string());
            while let Some(row) = reader.next_up_to(frame).map_err(unreadable)? {
                let place = positions.get_mut((row.id as usize).wrapping_sub(1));
                let Some(place) = place.filter(|_| row.frame == frame) else {
                    let cause = format!(
                        "person {} is unknown, or out of order in frame {}",
                        row.id, row.frame
                    );
                    return Err(fault(surface, cause));
                };
                // Not every format has heights.
                let before = self.before.get(row.id as usize - 1).copied().flatten();
                let (drawing, near) = (&self.run.drawing, before.map_or(0.0, |it| it.1.z));
                let (_, at) = drawing.spot_near(surface, drawing.local(row.at), near);
                *place = Some((surface as u32, at));
            }
        }
        let (time, is_last) = (self.time_of(frame), self.is_last(&positions));
        for (index, before) in self.before.iter().enumerate() {
            let may_end = (people[index].left).map_or(is_last, |left| left.0 <= time + ROUNDING);
            if let Some((surface, _)) = before.filter(|_| positions[index].is_none() && !may_end) {
                let id = index + 1;
                let cause = format!(
                    "person {id} vanishes at {time:.1} s; this file or the next on their way is cut short"
                );
                return Err(fault(surface as usize, cause));
            }
        }
        Ok(positions)
    }
}
