//! Which slice gives one quantity in each cell of a surface, and which of its values.

use crate::{
    Context,
    cover::{Cover, FURTHEST, overlaps},
    quantity::{Measure, Usable},
    solids::cell_at,
};
use glam::{DVec2, DVec3};
use outflow_formats::fds::{Block, Case, Slice};

/// Metres by which a height is moved off a plane of nodes, to name one layer of cells.
const NUDGE: f64 = 1e-4;
/// The share of a cell's size that counts as a distance, so that of two meshes the finer wins.
const COARSENESS: f64 = 1e-3;

/// The slices of one measure that come near a surface. Two measures whose slices are alike share
/// all that is worked out from them.
pub(crate) struct Candidates(pub Vec<Usable>);

/// What a cell has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choice {
    /// No slice lies over or under it.
    Outside,
    /// Some do, but in or behind something solid.
    Blocked,
    /// The index among the candidates.
    Slice(u32),
}

/// Up to eight places in a frame of a candidate, each with its weight.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Stencil {
    pub candidate: u32,
    pub taps: [(u32, f32); 8],
}

pub(crate) struct Sampler<'a> {
    context: &'a Context<'a>,
    cover: &'a Cover<'a>,
    slices: Vec<&'a Slice>,
    pub choices: Vec<Choice>,
}

/// The box that a slice has values for. A plane of cells is at the height of their middles.
pub(crate) fn extent(case: &Case, slice: &Slice) -> [[f64; 2]; 3] {
    let mut extent = case.meshes[slice.mesh].extent(nodes_of(slice));
    if slice.is_cell_centred && slice.counts()[2] == 1 {
        extent[2] = [extent[2][0].midpoint(extent[2][1]); 2];
    }
    extent
}

fn nodes_of(slice: &Slice) -> Block {
    [0, 1, 2].map(|axis| {
        let (first, last) = slice.indices(axis).into_inner();
        [first - usize::from(slice.is_cell_centred), last]
    })
}

impl Candidates {
    pub fn of(context: &Context, cover: &Cover, measure: Measure) -> Self {
        let shape = |it: &Usable| Self::shape(context, it);
        let mut found = cover.near.clone();
        found.retain(|it| it.measure == measure);
        found.sort_by(|a, b| {
            shape(a)
                .cmp(&shape(b))
                .then(a.handicap.total_cmp(&b.handicap))
        });
        found.dedup_by_key(|it| shape(it));
        Self(found)
    }

    fn shape(context: &Context, usable: &Usable) -> (usize, bool, Block) {
        let slice = &context.case.slices[usable.slice];
        (slice.mesh, slice.is_cell_centred, slice.block)
    }

    pub fn are_like(&self, other: &Self, context: &Context) -> bool {
        let traits = |it: &Usable| (Self::shape(context, it), it.handicap);
        self.0.iter().map(traits).eq(other.0.iter().map(traits))
    }
}

impl<'a> Sampler<'a> {
    pub fn new(context: &'a Context<'a>, cover: &'a Cover<'a>, candidates: &Candidates) -> Self {
        let case = context.case;
        let mut sampler = Self {
            context,
            cover,
            slices: Vec::from_iter(candidates.0.iter().map(|it| &case.slices[it.slice])),
            choices: vec![Choice::Outside; cover.count()],
        };
        let mut costs = vec![f32::INFINITY; cover.count()];
        for (index, usable) in (0..).zip(&candidates.0) {
            sampler.offer(index, usable.handicap, &mut costs);
        }
        sampler
    }

    /// Gives a candidate the cells in which it is the nearest yet to head height.
    fn offer(&mut self, candidate: u32, handicap: f64, costs: &mut [f32]) {
        let (context, cover, slice) = (self.context, self.cover, self.slices[candidate as usize]);
        let (case, mesh) = (context.case, &context.case.meshes[slice.mesh]);
        let extent @ [x, y, z] = extent(case, slice);
        let column = [
            DVec3::new(x[0], y[0], z[0] - FURTHEST),
            DVec3::new(x[1], y[1], z[1] + FURTHEST),
        ];
        let is_in_column =
            |&it: &usize| overlaps(case.meshes[it].extent(case.meshes[it].whole()), column);
        let meshes = Vec::from_iter((0..case.meshes.len()).filter(is_in_column));
        for cell in cover.cells_under(extent).filter(|&it| cover.is_walked(it)) {
            let head = cover.head(cover.middle(cell));
            let height = head.z.clamp(z[0], z[1]);
            let distance = (height - head.z).abs();
            if !((x[0]..=x[1]).contains(&head.x) && (y[0]..=y[1]).contains(&head.y))
                || distance > FURTHEST
                || height <= head.z - context.alignment.head_height
            {
                continue;
            }
            let own = self.cell_of(slice, head);
            let size = mesh.nodes[0][own[0] + 1] - mesh.nodes[0][own[0]];
            let cost = (distance + handicap + COARSENESS * size) as f32;
            if cost >= costs[cell] || !context.solids.reach_up(&meshes, head, height) {
                continue;
            }
            // Beside a flight there may be another room, and no height to go by.
            let is_blocked = !(cover.is_level() || cover.is_inside[cell])
                || context.solids.of(slice.mesh).is_solid(own)
                || context.solids.part(&meshes, head, height);
            if !is_blocked {
                (costs[cell], self.choices[cell]) = (cost, Choice::Slice(candidate));
            } else if self.choices[cell] == Choice::Outside {
                self.choices[cell] = Choice::Blocked;
            }
        }
    }

    /// The lowest corner of the mesh's cell in which a slice comes nearest to a head.
    fn cell_of(&self, slice: &Slice, head: DVec3) -> [usize; 3] {
        let (nodes, block) = (&self.context.case.meshes[slice.mesh].nodes, nodes_of(slice));
        let within = |axis: usize, at: f64| {
            let [first, last] = block[axis];
            cell_at(&nodes[axis], at).clamp(first, last - 1)
        };
        let layer = match block[2] {
            [first, last] if first < last => within(2, head.z + NUDGE),
            [plane, _] if head.z > nodes[2][plane] + NUDGE => plane.min(nodes[2].len() - 2),
            [plane, _] => plane.saturating_sub(1),
        };
        [within(0, head.x), within(1, head.y), layer]
    }

    fn chosen(&self, cell: usize) -> Option<(u32, &Slice, [usize; 3])> {
        let Choice::Slice(candidate) = self.choices[cell] else {
            return None;
        };
        let (slice, cover) = (self.slices[candidate as usize], self.cover);
        Some((
            candidate,
            slice,
            self.cell_of(slice, cover.head(cover.middle(cell))),
        ))
    }

    /// Whether a cell's slice has values at its corners.
    pub fn has_nodes(&self, cell: usize) -> bool {
        matches!(self.choices[cell], Choice::Slice(it) if !self.slices[it as usize].is_cell_centred)
    }

    /// Whether a cell has a slice, and no wall without thickness touches it.
    pub fn is_in_the_open(&self, cell: usize) -> bool {
        self.chosen(cell).is_some_and(|(_, slice, [i, j, k])| {
            let mask = self.context.solids.of(slice.mesh);
            let is_mixed =
                |it: usize| mask.is_mixed([i + (it & 1), j + (it >> 1 & 1), k + (it >> 2)], k);
            !(0..8).any(is_mixed)
        })
    }

    /// For a point of a cell.
    pub fn stencil(&self, cell: usize, point: DVec2) -> Option<Stencil> {
        let (candidate, slice, own) = self.chosen(cell)?;
        let mut taps = [(0, 0.0); 8];
        if slice.is_cell_centred {
            taps[0] = (slice.place(own.map(|index| index + 1)) as u32, 1.0);
            return Some(Stencil { candidate, taps });
        }
        let (nodes, head) = (
            &self.context.case.meshes[slice.mesh].nodes,
            self.cover.head(point),
        );
        let shares = [0, 1, 2].map(|axis| {
            let [low, high] = [0, 1].map(|step| nodes[axis][own[axis] + step]);
            match (head[axis] - low) / (high - low) {
                ..1e-4 => 0.0,
                0.9999.. => 1.0,
                share => share as f32,
            }
        });
        // A plane stands for both the bottom and the top of the cell.
        let node = |corner: usize| {
            [0, 1, 2].map(|axis| {
                let [first, last] = slice.block[axis];
                (own[axis] + (corner >> axis & 1)).clamp(first, last)
            })
        };
        let mask = self.context.solids.of(slice.mesh);
        let mut count = 0;
        for corner in 0..8 {
            let along = |axis: usize| [1.0 - shares[axis], shares[axis]][corner >> axis & 1];
            let weight = along(0) * along(1) * along(2);
            if weight == 0.0 {
                continue;
            }
            // The nearest corner that is not on a wall stands in for one that is.
            let mut others = (0..8).map(|flips| node(corner ^ flips));
            let clear = others.find(|&other| !mask.is_mixed(other, own[2]));
            let place = slice.place(clear.unwrap_or(node(corner))) as u32;
            let known = taps[..count].iter().position(|tap| tap.0 == place);
            let tap = &mut taps[known.unwrap_or(count)];
            (*tap, count) = (
                (place, tap.1 + weight),
                count + usize::from(known.is_none()),
            );
        }
        if count == 1 {
            taps[0].1 = 1.0;
        }
        Some(Stencil { candidate, taps })
    }
}
