//! What is solid in each mesh. FDS writes clean air into solid cells, and no oxygen into the nodes
//! between them.

use fixedbitset::FixedBitSet;
use glam::DVec3;
use outflow_formats::fds::{Block, Case, Mesh};
use std::cell::OnceCell;

/// Metres by which two heights may differ and be the same.
const SLACK: f64 = 1e-4;

/// The meshes, each worked out when it is first asked about.
pub(crate) struct Solids<'a> {
    case: &'a Case,
    masks: Vec<OnceCell<Mask>>,
}

/// One bit for each node. A cell or a face has that of its lowest corner.
pub(crate) struct Mask {
    counts: [usize; 3],
    cells: FixedBitSet,
    /// Level faces that are slabs without thickness.
    slabs: FixedBitSet,
    /// Nodes on anything without thickness.
    thin: FixedBitSet,
}

/// The index of the cell of an axis at a coordinate, or of the nearest.
pub(crate) fn cell_at(nodes: &[f64], at: f64) -> usize {
    nodes[1..nodes.len() - 1].partition_point(|&node| node <= at)
}

/// Whether a point lies in a mesh, as far as these axes go.
pub(crate) fn holds(mesh: &Mesh, point: DVec3, axes: usize) -> bool {
    let extent = mesh.extent(mesh.whole());
    (0..axes).all(|axis| (extent[axis][0]..=extent[axis][1]).contains(&point[axis]))
}

impl<'a> Solids<'a> {
    pub fn new(case: &'a Case) -> Self {
        let masks = case.meshes.iter().map(|_| OnceCell::new()).collect();
        Self { case, masks }
    }

    pub fn of(&self, mesh: usize) -> &Mask {
        self.masks[mesh].get_or_init(|| Mask::new(&self.case.meshes[mesh]))
    }

    /// Whether these meshes fill all the way from a point up to a height. Where a case has only some
    /// storeys, the bottom of a mesh is their slab.
    pub fn reach_up(&self, meshes: &[usize], mut point: DVec3, height: f64) -> bool {
        while point.z + SLACK < height {
            let just_above = point + DVec3::Z * SLACK;
            let mut all = meshes.iter().map(|&mesh| &self.case.meshes[mesh]);
            let Some(mesh) = all.find(|mesh| holds(mesh, just_above, 3)) else {
                return false;
            };
            point.z = mesh.extent(mesh.whole())[2][1];
        }
        true
    }

    /// Whether something in one of these meshes lies between a point and another height.
    pub fn part(&self, meshes: &[usize], point: DVec3, height: f64) -> bool {
        let (low, high) = (point.z.min(height) + SLACK, point.z.max(height) - SLACK);
        let has_solid = |&index: &usize| {
            let mesh = &self.case.meshes[index];
            let [i, j] = [0, 1].map(|axis| cell_at(&mesh.nodes[axis], point[axis]));
            let (heights, mask) = (&mesh.nodes[2], self.of(index));
            (cell_at(heights, low)..=cell_at(heights, high) + 1).any(|k| {
                let (bit, bottom) = (mask.bit([i, j, k]), heights[k]);
                let top = heights.get(k + 1).copied().unwrap_or(bottom);
                bottom < high && (mask.cells[bit] && top > low || mask.slabs[bit] && bottom > low)
            })
        };
        low < high
            && (meshes.iter())
                .filter(|&&mesh| holds(&self.case.meshes[mesh], point, 2))
                .any(has_solid)
    }
}

impl Mask {
    /// A door that opens or shuts counts as shut: the air on either side of it stands in for its own.
    fn new(mesh: &Mesh) -> Self {
        let counts = [0, 1, 2].map(|axis| mesh.nodes[axis].len());
        let bits = || FixedBitSet::with_capacity(counts.iter().product());
        let (mut cells, mut slabs, mut thin) = (bits(), bits(), bits());
        // The ends of these blocks are left out.
        let paint = |bits: &mut FixedBitSet, [[i1, i2], [j1, j2], [k1, k2]]: Block| {
            for row in (k1..k2).flat_map(|k| (j1..j2).map(move |j| k * counts[1] + j)) {
                bits.insert_range(row * counts[0] + i1..row * counts[0] + i2);
            }
        };
        for obstruction in mesh.obstructions.iter().filter(|it| it.is_ever_there(0.0)) {
            let block @ [x, y, [bottom, top]] = obstruction.block;
            match block.iter().filter(|[first, last]| first == last).count() {
                0 => paint(&mut cells, block),
                1 => paint(&mut thin, block.map(|[first, last]| [first, last + 1])),
                _ => {}
            }
            if bottom == top {
                paint(&mut slabs, [x, y, [bottom, top + 1]]);
            }
        }
        Self {
            counts,
            cells,
            slabs,
            thin,
        }
    }

    fn bit(&self, [i, j, k]: [usize; 3]) -> usize {
        (k * self.counts[1] + j) * self.counts[0] + i
    }

    /// Whether the cell with this lowest corner is.
    pub fn is_solid(&self, cell: [usize; 3]) -> bool {
        self.cells[self.bit(cell)]
    }

    /// Whether a node, seen from the cells of one layer, has the mean of both sides of a wall: one
    /// without thickness, or a slanting one whose cells touch only at their corners.
    pub fn is_mixed(&self, node @ [i, j, _]: [usize; 3], layer: usize) -> bool {
        let solid = |i, j| self.is_solid([i, j, layer]);
        let is_pinched = || {
            let [a, b, c, d] = [
                solid(i - 1, j - 1),
                solid(i, j - 1),
                solid(i - 1, j),
                solid(i, j),
            ];
            a == d && b == c && a != b
        };
        self.thin[self.bit(node)] || i > 0 && j > 0 && is_pinched()
    }
}
