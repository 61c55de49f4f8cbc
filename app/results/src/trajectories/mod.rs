//! Streams everyone's position at a steady frame rate, to one file for each surface.

mod sqlite;
mod text;

use crate::text::file_names;
use geo::Intersects;
use outflow_building::{Building, DVec3, GateKind, Vec2, geometry::Segment};
use outflow_engine::{Location, Model, Simulation};
use serde::{Deserialize, Serialize};
use std::{
    io,
    path::{Path, PathBuf},
};

/// Rows held back for one file. Files are opened only to append, so that a tall building does
/// not run out of handles.
const ROWS_A_WRITE: usize = 32_768;
/// Rows held back for all files together.
const ROWS_IN_ALL: usize = 262_144;
/// Seconds within which a frame is taken to fall on a step.
const SAME_MOMENT: f64 = 1e-6;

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

    /// Shows `each` the id and the frame of every row of a file. Fails if the file ends within one.
    pub fn read_frames(self, path: &Path, each: impl FnMut(u32, u64)) -> io::Result<()> {
        match self {
            Self::Txt => text::read_frames(path, each),
            Self::Sqlite => sqlite::read_frames(path, each),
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

/// The trajectory files of one run.
pub struct Trajectories<'a> {
    model: &'a Model,
    format: TrajectoryFormat,
    fps: f64,
    files: Vec<(PathBuf, Vec<Row>)>,
    rows_a_write: usize,
    next_frame: u64,
    before: Snapshot,
    time_before: f64,
    now: Snapshot,
}

impl<'a> Trajectories<'a> {
    /// Starts the files in `folder`, which must exist and be empty.
    pub fn create(
        model: &'a Model,
        folder: &Path,
        format: TrajectoryFormat,
        fps: f64,
    ) -> io::Result<Self> {
        let building = model.building();
        let mut files = Vec::new();
        for (name, surface) in format.file_names(building).iter().zip(building.surfaces()) {
            let path = folder.join(name);
            match format {
                TrajectoryFormat::Txt => text::create(&path, fps)?,
                TrajectoryFormat::Sqlite => sqlite::create(&path, fps, surface)?,
            }
            files.push((path, Vec::new()));
        }
        Ok(Self {
            model,
            format,
            fps,
            rows_a_write: ROWS_A_WRITE.min(ROWS_IN_ALL / files.len().max(1)),
            files,
            next_frame: 0,
            before: Vec::new(),
            time_before: 0.0,
            now: Vec::new(),
        })
    }

    /// Writes the frames up to now. Call it before the first step and after every step.
    pub fn observe(&mut self, simulation: &Simulation) -> io::Result<()> {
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
        self.time_before = time;
        Ok(())
    }

    /// Writes what is still held back.
    pub fn finish(mut self) -> io::Result<()> {
        for surface in 0..self.files.len() {
            self.flush(surface)?;
            if self.format == TrajectoryFormat::Sqlite {
                sqlite::finish(&self.files[surface].0, self.next_frame)?;
            }
        }
        Ok(())
    }

    fn frame_time(&self) -> f64 {
        self.next_frame as f64 / self.fps
    }

    fn take_snapshot(&mut self, simulation: &Simulation) {
        self.now.clear();
        self.now.resize(self.before.len(), None);
        for person in simulation.people() {
            let index = person.id as usize - 1;
            if index >= self.now.len() {
                self.now.resize(index + 1, None);
            }
            self.now[index] = Some((person.location, person.velocity));
        }
    }

    fn write_frame_between_steps(&mut self, simulation: &Simulation) -> io::Result<()> {
        let building = self.model.building();
        let (start, frame_time) = (self.time_before, self.frame_time());
        let share_until = |end: f64| (frame_time - start) / (end - start);
        let mut leavers: Vec<_> = simulation
            .crossings()
            .filter(|c| c.time > frame_time && building.gates()[c.gate].kind == GateKind::Exit)
            .collect();
        leavers.sort_by_key(|crossing| crossing.id);
        self.write_frame(|this, index| {
            let (from, old_velocity) = (*this.before.get(index)?)?;
            if let Some((to, velocity)) = this.now[index] {
                return Some((
                    between(building, from, to, share_until(simulation.time())),
                    velocity,
                ));
            }
            let found = leavers.binary_search_by_key(&(index as u32 + 1), |c| c.id);
            let crossing = leavers[found.ok()?];
            let to = on_exit(building, crossing.gate, from);
            Some((
                between(building, from, to, share_until(crossing.time)),
                old_velocity,
            ))
        })
    }

    fn write_frame(
        &mut self,
        place: impl Fn(&Self, usize) -> Option<(Location, Vec2)>,
    ) -> io::Result<()> {
        for index in 0..self.now.len() {
            let Some((Location { surface, position }, velocity)) = place(self, index) else {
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

/// The point of an exit's line that is nearest to someone who is within a stride of it.
fn on_exit(building: &Building, exit: usize, from: Location) -> Location {
    let gate = &building.gates()[exit];
    let nearest = Segment::from(gate.line).nearest(from.position.truncate());
    let height = building.surfaces()[gate.floor].elevation[0];
    Location {
        surface: gate.floor,
        position: nearest.extend(height),
    }
}
