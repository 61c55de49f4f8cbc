//! The points at which one surface is sampled. None lies in a wall, and the part of a cell that does
//! takes the nearest on its own side.

use crate::{
    cover::Cover,
    sampler::{Choice, Sampler},
};
use glam::DVec2;
use outflow_fire::{Cell, Cells};
use std::ops::Range;

/// Metres within which air is looked for, for a place that FDS has as solid.
const REACH: f64 = 0.75;
/// Metres: the largest cell in which it matters where FDS has moved a wall to.
const LARGEST_PARTED: f64 = 1.0;
/// Metres: the side of the squares into which the cells of a large case are merged.
pub(crate) const MERGED: f64 = 0.5;
const CORNERS: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];
const NONE: u32 = u32::MAX;

/// A point, as its cell and the index of its corner; the middle has none.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    cell: u32,
    corner: Option<u8>,
}

impl Site {
    pub fn cell(self) -> usize {
        self.cell as usize
    }

    pub fn point(self, cover: &Cover) -> DVec2 {
        let shares = self.corner.map(|corner| CORNERS[usize::from(corner)]);
        cover.point(self.cell(), shares.unwrap_or(DVec2::splat(0.5)))
    }
}

pub(crate) struct Layout {
    pub cells: Cells,
    pub sites: Vec<Site>,
    pub has_merged: bool,
}

struct Builder<'a> {
    cover: &'a Cover<'a>,
    sampler: &'a Sampler<'a>,
    layout: Layout,
    /// The point at the middle of each cell, and the last that was put on each node.
    middles: Vec<u32>,
    nodes: Vec<u32>,
    edges: Vec<u32>,
}

impl Layout {
    pub fn new(cover: &Cover, sampler: &Sampler, merges: bool) -> Self {
        let cells = Cells {
            cells: vec![Cell::Empty; cover.count()],
            ..Cells::default()
        };
        let mut builder = Builder {
            cover,
            sampler,
            layout: Self {
                cells,
                sites: Vec::new(),
                has_merged: false,
            },
            middles: vec![NONE; cover.count()],
            nodes: vec![NONE; cover.edges[0].len() * cover.edges[1].len()],
            edges: Vec::new(),
        };
        if merges {
            builder.merge();
        }
        for cell in 0..cover.count() {
            if cover.is_walked(cell) && builder.layout.cells.cells[cell] == Cell::Empty {
                builder.layout.cells.cells[cell] = builder.lay(cell);
            }
        }
        builder.layout.cells.points = builder.layout.sites.len();
        builder.layout
    }
}

/// The cells of an axis, in runs of at most [`MERGED`] metres.
fn runs(edges: &[f64]) -> Vec<Range<usize>> {
    let (mut runs, mut first) = (Vec::new(), 0);
    while first + 1 < edges.len() {
        let within = edges.partition_point(|&edge| edge <= edges[first] + MERGED + 1e-3);
        let end = (within - 1).max(first + 1);
        runs.push(first..end);
        first = end;
    }
    runs
}

impl Builder<'_> {
    /// Gives one point to each square of cells that has no wall in it.
    fn merge(&mut self) {
        let (cover, sampler, width) = (self.cover, self.sampler, self.cover.columns());
        let all_columns = runs(&cover.edges[0]);
        for rows in runs(&cover.edges[1]) {
            for columns in &all_columns {
                let cells = || {
                    (rows.clone()).flat_map(|row| columns.clone().map(move |it| row * width + it))
                };
                let middle =
                    rows.start.midpoint(rows.end) * width + columns.start.midpoint(columns.end);
                let is_open = |cell: usize| {
                    !cover.is_at_wall[cell]
                        && sampler.choices[cell] == sampler.choices[middle]
                        && sampler.is_in_the_open(cell)
                };
                if rows.len() * columns.len() > 1 && cells().all(is_open) {
                    let point = self.middle(middle);
                    cells().for_each(|cell| self.layout.cells.cells[cell] = Cell::Even(point));
                    self.layout.has_merged = true;
                }
            }
        }
    }

    fn lay(&mut self, cell: usize) -> Cell {
        let donors = match self.sampler.choices[cell] {
            Choice::Outside => return Cell::Empty,
            Choice::Slice(_) if !self.cover.is_at_wall[cell] => [Some(cell); 4],
            _ => CORNERS.map(|corner| self.donor(cell, corner * 0.5 + 0.25)),
        };
        let Some(any) = donors.into_iter().flatten().next() else {
            return Cell::Empty;
        };
        let donors = donors.map(|donor| donor.unwrap_or(any));
        let index = self.layout.cells.corners.len() as u32;
        let (corners, kind) =
            if donors == [cell; 4] && self.cover.is_level() && self.sampler.has_nodes(cell) {
                (
                    [0, 1, 2, 3].map(|it| self.corner(cell, it)),
                    Cell::Blended(index),
                )
            } else if donors == [any; 4] {
                return Cell::Even(self.middle(any));
            } else {
                (
                    donors.map(|donor| self.middle(donor)),
                    Cell::Quartered(index),
                )
            };
        self.layout.cells.corners.push(corners);
        kind
    }

    /// The cell whose air is that at some shares of another's width and depth.
    fn donor(&mut self, cell: usize, shares: DVec2) -> Option<usize> {
        let (cover, at) = (self.cover, self.cover.point(cell, shares));
        let size = (cover.point(cell, DVec2::ONE) - cover.point(cell, DVec2::ZERO)).max_element();
        let has_air = |cell: &usize| matches!(self.sampler.choices[*cell], Choice::Slice(_));
        let own = Some(cell).filter(has_air);
        if own.is_some()
            && (size > LARGEST_PARTED || !cover.is_parted(at, cover.middle(cell), &mut self.edges))
        {
            return own;
        }
        let is_on_surface = cover.is_on_surface(at);
        if own.is_some() && !is_on_surface {
            return own;
        }
        let reach = REACH.max(size);
        let near = cover.cells_between(at - reach, at + reach).filter(has_air);
        let mut near = Vec::from_iter(near.map(|it| (cover.middle(it).distance_squared(at), it)));
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut near = near.into_iter().map(|near| near.1);
        let nearest = near.clone().next();
        let is_on_own_side = |&other: &usize| {
            !(is_on_surface && cover.is_parted(at, cover.middle(other), &mut self.edges))
        };
        near.find(is_on_own_side).or(own).or(nearest)
    }

    fn add(&mut self, cell: usize, corner: Option<u8>) -> u32 {
        let cell = cell as u32;
        self.layout.sites.push(Site { cell, corner });
        self.layout.sites.len() as u32 - 1
    }

    fn middle(&mut self, cell: usize) -> u32 {
        if self.middles[cell] == NONE {
            self.middles[cell] = self.add(cell, None);
        }
        self.middles[cell]
    }

    /// Cells share the point on a node, unless they read it differently: a wall runs between them.
    fn corner(&mut self, cell: usize, corner: u8) -> u32 {
        let (cover, columns) = (self.cover, self.cover.columns());
        let (right, up) = (usize::from(corner & 1), usize::from(corner >> 1));
        let node = (cell / columns + up) * (columns + 1) + cell % columns + right;
        let at = cover.point(cell, CORNERS[usize::from(corner)]);
        let is_alike =
            |it: &Site| self.sampler.stencil(it.cell(), at) == self.sampler.stencil(cell, at);
        if !self
            .layout
            .sites
            .get(self.nodes[node] as usize)
            .is_some_and(is_alike)
        {
            self.nodes[node] = self.add(cell, Some(corner));
        }
        self.nodes[node]
    }
}
