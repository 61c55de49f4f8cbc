//! The cells that are laid over one surface. A floor has the columns and rows of all the meshes
//! that reach it, so that each cell lies within one of FDS's. A flight has small squares.

use crate::{Context, quantity::Usable, solids::cell_at};
use glam::{DVec2, DVec3};
use outflow_building::{Building, EdgeKind, Ground, Sheet, geometry::Segment};
use outflow_fire::Lattice;
use std::ops::RangeInclusive;

/// Metres from head height beyond which a slice says nothing of it.
pub(crate) const FURTHEST: f64 = 3.0;
/// Metres: the side of a flight's cells, and the least width of a floor's.
const ON_FLIGHTS: f64 = 0.2;
const NARROWEST: f64 = 1e-3;
const MOST_CELLS: usize = 20_000_000;

/// Points are on the lattice's axes, unless they are said to be FDS's.
pub(crate) struct Cover<'a> {
    context: &'a Context<'a>,
    building: &'a Building,
    pub surface: usize,
    turn: DVec2,
    /// For a floor, where the lattice's origin is in FDS.
    origin: Option<DVec3>,
    pub edges: [Vec<f64>; 2],
    /// Whether the middle of each cell is on the surface, and whether a wall or an edge is near.
    pub is_inside: Vec<bool>,
    pub is_at_wall: Vec<bool>,
    /// The slices that come near.
    pub near: Vec<Usable>,
}

impl<'a> Cover<'a> {
    /// None if no slice comes near.
    pub fn new(
        context: &'a Context<'a>,
        building: &'a Building,
        surface: usize,
    ) -> Result<Option<Self>, String> {
        let (sheet, alignment) = (&building.sheets()[surface], context.alignment);
        let is_level = !matches!(sheet.ground, Ground::Slope(_));
        let turn = if is_level { alignment.turn() } else { DVec2::X };
        let sides = Segment::around(&sheet.outline).map(|side| side.map(|end| turn.rotate(end)));
        let sides = Vec::from_iter(sides);
        let near = slices_near(context, building, surface);
        let mut cover = Self {
            origin: is_level.then(|| alignment.in_fds(sheet.to_plan(glam::Vec2::ZERO))),
            edges: Default::default(),
            is_inside: Vec::new(),
            is_at_wall: Vec::new(),
            context,
            building,
            surface,
            turn,
            near,
        };
        cover.edges = [0, 1].map(|axis| {
            let ends = || sides.iter().map(|side| side.a[axis]);
            let (low, high) = (
                ends().fold(f64::MAX, f64::min),
                ends().fold(f64::MIN, f64::max),
            );
            cover.edges_between(axis, low, high)
        });
        if cover.near.is_empty() || cover.edges.iter().any(|edges| edges.len() < 2) {
            return Ok(None);
        } else if cover.count() > MOST_CELLS {
            return Err(format!(
                "the fire's meshes cut `{}` into more than the limit of 20 million cells",
                building.surfaces()[surface].name
            ));
        }
        cover.is_inside = cover.middles_within(&sides);
        cover.is_at_wall = cover.cells_along_walls();
        Ok(Some(cover))
    }

    fn edges_between(&self, axis: usize, low: f64, high: f64) -> Vec<f64> {
        let Some(origin) = self.origin else {
            let count = ((high - low) / ON_FLIGHTS).ceil().max(1.0);
            let edge = |index| low + (high - low) * f64::from(index) / count;
            return (0..=count as u32).map(edge).collect();
        };
        let case = self.context.case;
        let mut meshes = Vec::from_iter(self.near.iter().map(|it| case.slices[it.slice].mesh));
        meshes.sort_unstable();
        meshes.dedup();
        let mut edges = Vec::new();
        for nodes in meshes.iter().map(|&mesh| &case.meshes[mesh].nodes[axis]) {
            let [first, last] = [low, high].map(|end| cell_at(nodes, end + origin[axis]));
            edges.extend(nodes[first..=last + 1].iter().map(|at| at - origin[axis]));
        }
        edges.sort_by(f64::total_cmp);
        edges.dedup_by(|next, kept| *next - *kept < NARROWEST);
        edges
    }

    fn middles_within(&self, sides: &[Segment]) -> Vec<bool> {
        let [columns, rows] = (self.edges.each_ref())
            .map(|edges| Vec::from_iter(edges.windows(2).map(|it| it[0].midpoint(it[1]))));
        let mut crossings = vec![Vec::new(); rows.len()];
        for &Segment { a, b } in sides {
            let [first, end] =
                [a.y.min(b.y), a.y.max(b.y)].map(|y| rows.partition_point(|&row| row < y));
            for row in first..end {
                crossings[row].push(a.x + (b.x - a.x) * (rows[row] - a.y) / (b.y - a.y));
            }
        }
        let mut is_inside = vec![false; self.count()];
        for (row, mut crossings) in is_inside.chunks_mut(columns.len()).zip(crossings) {
            crossings.sort_by(f64::total_cmp);
            for span in crossings.as_chunks::<2>().0 {
                let [first, end] = span.map(|x| columns.partition_point(|&column| column < x));
                row[first..end].fill(true);
            }
        }
        is_inside
    }

    fn cells_along_walls(&self) -> Vec<bool> {
        const PIECE: f64 = 0.25;
        let mut is_at_wall = vec![false; self.count()];
        for edge in self.sheet().edges() {
            let line = edge.segment().map(|end| self.turn.rotate(end));
            let pieces = (line.length() / PIECE).ceil().max(1.0);
            for piece in 0..pieces as u32 {
                let [a, b] = [piece, piece + 1].map(|end| line.at(f64::from(end) / pieces));
                for cell in self.cells_between(a.min(b), a.max(b)) {
                    is_at_wall[cell] = true;
                }
            }
        }
        is_at_wall
    }

    fn sheet(&self) -> &Sheet {
        &self.building.sheets()[self.surface]
    }

    pub fn is_level(&self) -> bool {
        self.origin.is_some()
    }

    pub fn columns(&self) -> usize {
        self.edges[0].len() - 1
    }

    pub fn count(&self) -> usize {
        self.columns() * (self.edges[1].len() - 1)
    }

    /// Whether anyone can be in a cell.
    pub fn is_walked(&self, cell: usize) -> bool {
        self.is_inside[cell] || self.is_at_wall[cell]
    }

    /// The point at some shares of a cell's width and depth.
    pub fn point(&self, cell: usize, shares: DVec2) -> DVec2 {
        let (column, row) = (cell % self.columns(), cell / self.columns());
        let corner = |step| DVec2::new(self.edges[0][column + step], self.edges[1][row + step]);
        corner(0) + (corner(1) - corner(0)) * shares
    }

    pub fn middle(&self, cell: usize) -> DVec2 {
        self.point(cell, DVec2::splat(0.5))
    }

    /// The cells that a box touches, or the nearest.
    pub fn cells_between(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = usize> + use<> {
        let [columns, rows]: [RangeInclusive<usize>; 2] = [0, 1].map(|axis| {
            cell_at(&self.edges[axis], low[axis])..=cell_at(&self.edges[axis], high[axis])
        });
        let width = self.columns();
        rows.flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    /// The cells that may lie under a box of FDS's.
    pub fn cells_under(&self, [x, y, _]: [[f64; 2]; 3]) -> impl Iterator<Item = usize> + use<> {
        let [low, high] = match self.origin {
            Some(origin) => [0, 1].map(|end| DVec2::new(x[end], y[end]) - origin.truncate()),
            None => [DVec2::MIN, DVec2::MAX],
        };
        self.cells_between(low, high)
    }

    /// Where in FDS the head is of someone who stands at a point.
    pub fn head(&self, point: DVec2) -> DVec3 {
        let alignment = self.context.alignment;
        let feet = match self.origin {
            Some(origin) => origin + point.extend(0.0),
            None => alignment.in_fds(self.sheet().to_plan(point.as_vec2())),
        };
        feet + DVec3::Z * alignment.head_height
    }

    fn on_sheet(&self, point: DVec2) -> glam::Vec2 {
        DVec2::new(self.turn.x, -self.turn.y)
            .rotate(point)
            .as_vec2()
    }

    pub fn is_on_surface(&self, point: DVec2) -> bool {
        (self.building.space_at(self.surface, self.on_sheet(point))).is_some()
    }

    /// Whether a wall or a door of the plan lies between two points.
    pub fn is_parted(&self, from: DVec2, to: DVec2, near: &mut Vec<u32>) -> bool {
        let (sheet, from, to) = (self.sheet(), self.on_sheet(from), self.on_sheet(to));
        sheet.edges_near(from.min(to), from.max(to), near);
        (near.iter().map(|&index| &sheet.edges()[index as usize]))
            .filter(|edge| matches!(edge.kind, EdgeKind::Wall | EdgeKind::Door { .. }))
            .any(|edge| edge.meets(from, (to - from) * 1.001).is_some())
    }

    pub fn lattice(&self) -> Lattice {
        let single = |edges: &Vec<f64>| edges.iter().map(|&edge| edge as f32).collect();
        Lattice::new(self.turn.as_vec2(), self.edges.each_ref().map(single))
    }
}

/// The corners in FDS of a box that holds the heads of all who can be on a surface.
pub(crate) fn heads(context: &Context, building: &Building, surface: usize) -> [DVec3; 2] {
    let (surface, alignment) = (&building.surfaces()[surface], context.alignment);
    let (mut low, mut high) = (DVec3::MAX, DVec3::MIN);
    for side in Segment::around(&surface.outline) {
        for elevation in surface.elevation {
            let head = alignment.in_fds(side.a.extend(elevation + alignment.head_height));
            (low, high) = (low.min(head), high.max(head));
        }
    }
    [low, high]
}

/// Whether a box overlaps that between two corners.
pub(crate) fn overlaps(extent: [[f64; 2]; 3], [low, high]: [DVec3; 2]) -> bool {
    (0..3).all(|axis| extent[axis][0] < high[axis] && low[axis] < extent[axis][1])
}

fn slices_near(context: &Context, building: &Building, surface: usize) -> Vec<Usable> {
    let [low, high] = heads(context, building, surface);
    let below = DVec3::Z * context.alignment.head_height.min(FURTHEST);
    let reach = [low - below, high + DVec3::Z * FURTHEST];
    let is_near = |usable: &Usable| {
        let slice = &context.case.slices[usable.slice];
        overlaps(crate::sampler::extent(context.case, slice), reach)
    };
    context.usable.iter().copied().filter(is_near).collect()
}
