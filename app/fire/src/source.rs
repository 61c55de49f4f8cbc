//! Where a field comes from.

use crate::Field;
use outflow_building::Building;
use std::fmt::Debug;

/// The results of a fire model.
pub trait Source: Debug + Send + Sync {
    /// Samples them at head height over every surface, for so many seconds from the start of a run.
    /// An error is a whole sentence.
    fn field(&self, building: &Building, seconds: f64) -> Result<Field, String>;
}

/// What a field was made from, for whoever reads the results.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    /// The program that computed the fire.
    pub program: String,
    /// The names of the files that were read, the one that lists the rest first.
    pub files: Vec<String>,
    /// Of all that was read from them.
    pub fingerprint: String,
    /// What was sampled for each surface.
    pub slices: Vec<SliceChoice>,
    /// The names of the quantities that no surface has.
    pub missing: Vec<String>,
    /// What is doubtful, as whole sentences.
    pub warnings: Vec<String>,
}

/// One quantity over a part of one surface.
#[derive(Clone, Debug, PartialEq)]
pub struct SliceChoice {
    /// The index among the floors, then the stairs.
    pub surface: usize,
    /// As the fire model names it.
    pub quantity: String,
    /// The plane's height in the plan's metres; none for a volume, which is cut at head height.
    pub height: Option<f64>,
    /// Whether it has the values of cells, and not of nodes.
    pub is_cell_centred: bool,
}
