//! Streams everyone's position at a steady frame rate, to one file for each surface.

mod area;
mod read;
mod sqlite;
mod text;

pub use read::{Sample, TrajectoryReader};

use crate::text::file_names;
use geo::Intersects;
use outflow_building::{Building, DVec2, DVec3, Lift, Vec2};
use outflow_engine::{Event, Location, Model, Simulation};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Rows held back for one file. Files are opened only to append, so that a tall building does
/// not run out of handles.
const ROWS_A_WRITE: usize = 32_768;
/// Rows held back for all files together.
const ROWS_IN_ALL: usize = 262_144;
/// Seconds within which a frame is taken to fall on a step.
const SAME_MOMENT: f64 = 1e-6;
/// Metres past an exit's line that survive rounding.
const LEAST_PAST_EXIT: f64 = 0.0002;
/// Metres that someone walks outside in one frame at most, at a low frame rate.
const LONGEST_OUTSIDE: f64 = 1.0;

/// How trajectories are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum TrajectoryFormat {
    /// Text as PedPy reads it.
    Txt,
    /// JuPedSim's SQLite schema, version 2.
    Sqlite,
}

impl TrajectoryFormat {
    /// How its files end, which is also its name.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Txt => "txt",
            Self::Sqlite => "sqlite",
        }
    }

    /// The name of each surface's file, in the order of the surfaces.
    pub fn file_names(self, building: &Building) -> Vec<String> {
        let extension = self.extension();
        let stems = file_names(building.surfaces().iter().map(|s| s.name.as_str()));
        stems
            .iter()
            .map(|stem| format!("{stem}.{extension}"))
            .collect()
    }
}

struct Row {
    id: u32,
    frame: u64,
    position: DVec3,
    velocity: Vec2,
}

/// Where each person is, by id from 1.
type Snapshot = Vec<Option<(Location, Vec2)>>;

/// Someone's way out.
#[derive(Clone, Copy)]
struct Departure {
    exit: usize,
    /// Seconds from the start.
    time: f64,
    at: Location,
    /// The unit vector away from the exit, once they have a row outside it.
    outward: Option<DVec2>,
}

/// The trajectory files of one run.
pub struct Trajectories {
    model: Arc<Model>,
    format: TrajectoryFormat,
    fps: f64,
    files: Vec<(PathBuf, Vec<Row>)>,
    rows_a_write: usize,
    next_frame: u64,
    before: Snapshot,
    time_before: f64,
    now: Snapshot,
    /// The indices of those in `before` and of those in `now`, so that the others cost nothing.
    listed: [Vec<usize>; 2],
    /// Everyone's latest row.
    written: Snapshot,
    /// Those who have left and whose track has not ended, by index.
    departures: BTreeMap<usize, Departure>,
    /// The points of tracks outside each exit, after the exit's own ends.
    beyond: BTreeMap<usize, Vec<DVec2>>,
}

impl Trajectories {
    /// Starts the files in `folder`, which must exist and be empty.
    pub fn create(
        model: &Arc<Model>,
        folder: &Path,
        format: TrajectoryFormat,
        fps: f64,
    ) -> io::Result<Self> {
        let building = model.building();
        let mut files = Vec::new();
        for name in format.file_names(building) {
            let path = folder.join(name);
            match format {
                TrajectoryFormat::Txt => text::create(&path, fps)?,
                TrajectoryFormat::Sqlite => sqlite::create(&path)?,
            }
            files.push((path, Vec::new()));
        }
        Ok(Self {
            model: model.clone(),
            format,
            fps,
            rows_a_write: ROWS_A_WRITE.min(ROWS_IN_ALL / files.len().max(1)),
            files,
            next_frame: 0,
            before: Vec::new(),
            time_before: 0.0,
            now: Vec::new(),
            listed: Default::default(),
            written: Vec::new(),
            departures: BTreeMap::new(),
            beyond: BTreeMap::new(),
        })
    }

    /// Writes the frames up to now. Call it before the first step and after every step.
    pub fn observe(&mut self, simulation: &Simulation) -> io::Result<()> {
        for event in simulation.events() {
            if let &Event::Left { id, exit, time } = event {
                let (exit, at) = (exit as usize, simulation.location_of(id));
                self.departures.insert(
                    id as usize - 1,
                    Departure {
                        exit,
                        time,
                        at,
                        outward: None,
                    },
                );
            }
        }
        let time = simulation.time();
        let next_step = time + self.model.setup().settings.time_step;
        if self.frame_time() > next_step + SAME_MOMENT {
            return Ok(());
        }
        self.take_snapshot(simulation);
        while self.frame_time() <= time + SAME_MOMENT {
            if self.frame_time() >= time - SAME_MOMENT {
                self.write_frame(|this, index| this.now[index])?;
            } else {
                self.write_frame_between_steps(simulation)?;
            }
            self.next_frame += 1;
        }
        std::mem::swap(&mut self.before, &mut self.now);
        self.listed.reverse();
        self.time_before = time;
        Ok(())
    }

    /// Writes what is still held back.
    pub fn finish(mut self) -> io::Result<()> {
        // Those who are still inside have no later position to give.
        while !self.departures.is_empty() {
            self.write_frame(|_, _| None)?;
            self.next_frame += 1;
        }
        let model = self.model.clone();
        let building = model.building();
        for (index, surface) in building.surfaces().iter().enumerate() {
            self.flush(index)?;
            if self.format == TrajectoryFormat::Sqlite {
                let exits = self.beyond.iter();
                let own = exits.filter(|exit| building.gates()[*exit.0].floor == index);
                let lifts = (building.plan().lifts.iter()).filter(|it| it.floors.contains(&index));
                let outline = area::with(&surface.outline, lifts.map(Lift::outline).collect());
                let area = area::walkable(&outline, &Vec::from_iter(own.map(|it| it.1)));
                sqlite::finish(&self.files[index].0, self.fps, self.next_frame, &area)?;
            }
        }
        Ok(())
    }

    fn frame_time(&self) -> f64 {
        self.next_frame as f64 / self.fps
    }

    fn take_snapshot(&mut self, simulation: &Simulation) {
        for index in self.listed[1].drain(..) {
            self.now[index] = None;
        }
        for person in simulation.people() {
            let index = person.id as usize - 1;
            if index >= self.now.len() {
                self.now.resize(index + 1, None);
            }
            self.now[index] = Some((person.location, person.velocity));
            self.listed[1].push(index);
        }
        self.listed[1].sort_unstable();
    }

    fn write_frame_between_steps(&mut self, simulation: &Simulation) -> io::Result<()> {
        let model = self.model.clone();
        let building = model.building();
        let (start, frame_time) = (self.time_before, self.frame_time());
        let share_until = |end: f64| (frame_time - start) / (end - start);
        self.write_frame(|this, index| {
            let (from, old_velocity) = (*this.before.get(index)?)?;
            if let Some((to, velocity)) = this.now[index] {
                return Some((
                    between(building, from, to, share_until(simulation.time())),
                    velocity,
                ));
            }
            let out = (this.departures.get(&index)).filter(|it| it.time > frame_time)?;
            Some((
                between(building, from, out.at, share_until(out.time)),
                old_velocity,
            ))
        })
    }

    fn write_frame(
        &mut self,
        place: impl Fn(&Self, usize) -> Option<(Location, Vec2)>,
    ) -> io::Result<()> {
        let mut indices =
            Vec::from_iter((self.listed.iter().flatten().chain(self.departures.keys())).copied());
        indices.sort();
        indices.dedup();
        for all in [&mut self.now, &mut self.written] {
            all.resize(
                indices.last().map_or(0, |last| last + 1).max(all.len()),
                None,
            );
        }
        for index in indices {
            self.written[index] = place(self, index).or_else(|| self.past_exit(index));
            let Some((Location { surface, position }, velocity)) = self.written[index] else {
                continue;
            };
            let rows = &mut self.files[surface].1;
            rows.push(Row {
                id: index as u32 + 1,
                frame: self.next_frame,
                position,
                velocity,
            });
            if rows.len() >= self.rows_a_write {
                self.flush(surface)?;
            }
        }
        Ok(())
    }

    /// The next row of someone who has left. They get two, as PedPy passes over a track's last.
    /// The first is straight on through the point at which they crossed, so that their track meets
    /// the exit's line at any frame rate. The second is further away from it.
    fn past_exit(&mut self, index: usize) -> Option<(Location, Vec2)> {
        let mut departure = self.departures.remove(&index)?;
        let (before, velocity) = self.written[index]?;
        let line = self.model.building().gates()[departure.exit].line;
        let [before, crossed] = [before, departure.at].map(|at| at.position.truncate());
        let walk = |seconds: f64| (f64::from(velocity.length()) * seconds).min(LONGEST_OUTSIDE);
        let end = if let Some(outward) = departure.outward {
            before + outward * walk(self.fps.recip())
        } else {
            let way = (crossed - before).normalize_or(velocity.as_dvec2());
            let end = crossed + way * walk(self.frame_time() - departure.time);
            let across = (line[1] - line[0]).perp().normalize();
            let outward = *departure.outward.insert(across * across.dot(way).signum());
            self.departures.insert(index, departure);
            end + outward * (LEAST_PAST_EXIT - outward.dot(end - line[0])).max(0.0)
        };
        let beyond = self.beyond.entry(departure.exit);
        beyond
            .or_insert_with(|| line.to_vec())
            .extend([crossed, end]);
        let position = end.extend(departure.at.position.z);
        Some((
            Location {
                position,
                ..departure.at
            },
            velocity,
        ))
    }

    fn flush(&mut self, surface: usize) -> io::Result<()> {
        let (path, rows) = &mut self.files[surface];
        match self.format {
            TrajectoryFormat::Txt => text::append(path, rows)?,
            TrajectoryFormat::Sqlite => sqlite::append(path, rows)?,
        }
        rows.clear();
        Ok(())
    }
}

/// A point of one stride, which crosses no wall. Where the stride changes surface, the point
/// goes to the surface that it lies on.
fn between(building: &Building, from: Location, to: Location, share: f64) -> Location {
    let position = from.position.lerp(to.position, share);
    if from.surface == to.surface {
        return Location { position, ..from };
    }
    let point = geo::Point::new(position.x, position.y);
    let ends = if share < 0.5 { [from, to] } else { [to, from] };
    let holds = |end: &&Location| building.surfaces()[end.surface].outline.intersects(&point);
    ends.iter().find(holds).map_or(ends[0], |end| Location {
        surface: end.surface,
        position: position.with_z(end.position.z),
    })
}
