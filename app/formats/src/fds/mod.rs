//! The results of NIST's Fire Dynamics Simulator: the `.smv` file, and the slices that it lists.

mod slice;
mod smv;
#[cfg(test)]
mod tests;

pub use slice::Frames;
pub use smv::read;

use std::ops::RangeInclusive;

/// What an `.smv` file says.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Case {
    /// The version of FDS, if the file gives it.
    pub version: String,
    /// In the order in which they are numbered.
    pub meshes: Vec<Mesh>,
    /// One for each mesh that a slice cuts.
    pub slices: Vec<Slice>,
    /// Whether it has solids that are not boxes (`&GEOM`), which are not read.
    pub has_geometry: bool,
}

/// A box of cells.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Mesh {
    /// The rising coordinates of its nodes along x, y and z, in metres.
    pub nodes: [Vec<f64>; 3],
    /// With their holes cut.
    pub obstructions: Vec<Obstruction>,
    /// Where its boundary is open to the outside.
    pub open_vents: Vec<Block>,
}

/// The first and the last index of a box of nodes along x, y and z.
pub type Block = [[usize; 2]; 3];

/// Something solid, as it was fitted to the grid. It may have no thickness.
#[derive(Debug)]
#[non_exhaustive]
pub struct Obstruction {
    /// Its nodes.
    pub block: Block,
    /// When it appears (`true`) or vanishes, in seconds and in order. It is there before the first.
    pub changes: Vec<(f64, bool)>,
}

/// The part of a slice that lies in one mesh.
#[derive(Debug)]
#[non_exhaustive]
pub struct Slice {
    /// The mesh's index.
    pub mesh: usize,
    /// Whether its values are those of cells. Index i is then the cell between nodes i − 1 and i.
    pub is_cell_centred: bool,
    /// The indices that it has values for.
    pub block: Block,
    /// Its name, beside the `.smv` file.
    pub file: String,
    /// Such as `CARBON MONOXIDE VOLUME FRACTION`.
    pub quantity: String,
    /// Such as `mol/mol`.
    pub unit: String,
}

impl Mesh {
    /// The least and the greatest coordinate of a block along each axis, in metres.
    pub fn extent(&self, block: Block) -> [[f64; 2]; 3] {
        [0, 1, 2].map(|axis| block[axis].map(|index| self.nodes[axis][index]))
    }

    /// All its nodes.
    pub fn whole(&self) -> Block {
        [0, 1, 2].map(|axis| [0, self.nodes[axis].len() - 1])
    }
}

impl Obstruction {
    /// Whether it is there at any time after the start, at which FDS hides what comes later.
    pub fn is_ever_there(&self, start: f64) -> bool {
        let settled = self.changes.partition_point(|change| change.0 <= start);
        let (before, after) = self.changes.split_at(settled);
        before.last().is_none_or(|last| last.1) || after.iter().any(|change| change.1)
    }
}

impl Slice {
    /// The indices along an axis whose values are the mesh's. A row of cells starts with one more.
    pub fn indices(&self, axis: usize) -> RangeInclusive<usize> {
        let [first, last] = self.block[axis];
        match self.is_cell_centred {
            true => (first + usize::from(last > first)).max(1)..=last,
            false => first..=last,
        }
    }

    /// How many values it has along each axis.
    pub fn counts(&self) -> [usize; 3] {
        self.block.map(|[first, last]| last - first + 1)
    }

    /// The place of a value in a frame.
    pub fn place(&self, indices: [usize; 3]) -> usize {
        let [columns, rows, _] = self.counts();
        let [i, j, k] = [0, 1, 2].map(|axis| indices[axis] - self.block[axis][0]);
        (k * rows + j) * columns + i
    }
}
