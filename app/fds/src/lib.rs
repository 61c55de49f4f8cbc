//! Samples the results of NIST's Fire Dynamics Simulator at head height over a building.
//!
//! For each floor and flight, `cover` lays cells over it, `sampler` finds the slice nearest head
//! height for each, and `layout` gives them points that lie in no wall. `frames` then reads just
//! those points, once, and `notes` says what was used and what is missing.
//!
//! This crate is a part of the `outflow` program and has no stable interface of its own.

mod cover;
mod files;
mod frames;
mod layout;
mod notes;
mod quantity;
mod sampler;
mod solids;
mod surface;

pub use files::Files;

use cover::Cover;
use frames::Reader;
use glam::{DVec2, DVec3};
use outflow_building::Building;
use outflow_fire::{Field, Provenance, Source};
use outflow_formats::fds::{self, Case};
use quantity::Usable;
use solids::Solids;
use surface::Sampling;

/// The most bytes of values that are kept. A larger case is thinned, first in plan and then in time.
const BUDGET: usize = 160 << 20;
/// Frames are never thinned to fewer than this.
const FEWEST_FRAMES: usize = 50;

/// How FDS's results lie against the plan and the run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alignment {
    /// Seconds on FDS's clock at the start of the run.
    pub time: f64,
    /// Degrees anticlockwise by which FDS's coordinates are turned.
    pub rotation: f64,
    /// Metres by which they are then shifted, to give the plan's.
    pub offset: DVec3,
    /// The factor C with which FDS wrote visibility as C/K.
    pub visibility_factor: f64,
    /// Metres over the floor at which people breathe and look.
    pub head_height: f64,
}

impl Default for Alignment {
    fn default() -> Self {
        Self {
            time: 0.0,
            rotation: 0.0,
            offset: DVec3::ZERO,
            visibility_factor: 3.0,
            head_height: 1.8,
        }
    }
}

impl Alignment {
    /// The unit vector that turns a direction of the plan into FDS's.
    fn turn(&self) -> DVec2 {
        DVec2::from_angle(-self.rotation.to_radians())
    }

    fn in_fds(&self, plan: DVec3) -> DVec3 {
        let shifted = plan - self.offset;
        self.turn().rotate(shifted.truncate()).extend(shifted.z)
    }
}

/// A case whose `.smv` file has been read, and none of its slices yet.
#[derive(Debug)]
pub struct Results {
    case: Case,
    /// The name of the `.smv` file, and the checksum of its text.
    name: String,
    checksum: u32,
    files: Files,
    alignment: Alignment,
}

/// What every stage of the sampling reads.
struct Context<'a> {
    case: &'a Case,
    alignment: &'a Alignment,
    solids: Solids<'a>,
    usable: Vec<Usable>,
}

impl Results {
    /// Takes the name and the text of an `.smv` file, and where its slices are.
    pub fn new(
        name: &str,
        text: &str,
        files: Files,
        alignment: Alignment,
    ) -> outflow_formats::Result<Self> {
        Ok(Self {
            case: fds::read(text)?,
            name: name.to_owned(),
            checksum: crc32fast::hash(text.as_bytes()),
            files,
            alignment,
        })
    }

    fn sample(&self, building: &Building, seconds: f64, budget: usize) -> Result<Field, String> {
        let context = Context {
            case: &self.case,
            alignment: &self.alignment,
            solids: Solids::new(&self.case),
            usable: quantity::usable(&self.case, &self.files)?,
        };
        let covers = (0..building.surfaces().len()).map(|it| Cover::new(&context, building, it));
        let covers: Vec<_> = covers.collect::<Result<_, _>>()?;
        let most_bytes = (covers.iter().flatten()).map(surface::most_bytes);
        let merges = most_bytes.sum::<usize>() > budget;
        let sampling = |cover: Option<Cover>| Sampling::new(&context, cover?, merges);
        let samplings = Vec::from_iter(covers.into_iter().map(sampling));
        if samplings.iter().all(Option::is_none) {
            return Err(notes::no_overlap(&context, building));
        }
        let used = samplings.iter().flatten().flat_map(Sampling::slices);
        let mut reader = Reader::new(self, used)?;
        let frame_bytes = 4 * samplings
            .iter()
            .flatten()
            .map(Sampling::points)
            .sum::<usize>();
        let (times, stride) = reader.times(seconds, (budget / frame_bytes).max(FEWEST_FRAMES))?;

        let mut provenance = Provenance {
            program: self.case.version.clone(),
            slices: notes::choices(&context, &samplings),
            missing: notes::missing(&samplings),
            warnings: notes::of_slices(&context, building, &samplings),
            ..Provenance::default()
        };
        let has_merged = samplings.iter().flatten().any(Sampling::has_merged);
        (provenance.warnings).extend(notes::of_frames(&reader, &times, stride, has_merged));
        let read = |it: Option<Sampling>| it.map(|it| it.read(&mut reader, &times)).transpose();
        let surfaces = samplings.into_iter().map(read).collect::<Result<_, _>>()?;
        let start = self.alignment.time;
        let mut field = Field {
            times: times.iter().map(|time| time - start).collect(),
            end: reader.end() - start,
            surfaces,
            provenance,
        };
        let gaps = notes::of_gaps(&context, building, &field);
        field.provenance.warnings.splice(..0, gaps);
        (field.provenance.files, field.provenance.fingerprint) = reader.finish();
        Ok(field)
    }
}

impl Source for Results {
    fn field(&self, building: &Building, seconds: f64) -> Result<Field, String> {
        self.sample(building, seconds, BUDGET)
    }
}

#[cfg(test)]
mod tests;
