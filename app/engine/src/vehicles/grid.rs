//! The way of a round body among standing ones, by A* on a small grid. Routes know nothing of
//! those, and a look ahead finds no way out of the pocket between a bed and a wall.

use super::{
    boxes::{Bounds, Boxes},
    parameters::grid::*,
    search::{Search, Space, Visit},
    walls::{Edges, Terrain, Walls},
};
use crate::{environment::Spot, model::Capsule};
use glam::{IVec2, Vec2};
use std::f32::consts::SQRT_2;

const SIDE: i32 = 2 * HALF + 1;
/// Metres from the body to the edge of the grid.
pub(super) const RANGE: f32 = CELL * HALF as f32;

/// What a point is to a search.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    /// Metres that seem to be left from it.
    pub to_go: f32,
    /// What a metre costs here.
    pub toll: f32,
    pub is_goal: bool,
    /// Whether no point has less to go, so that a search for a goal is in vain.
    pub is_nearest: bool,
}

/// A way to a goal, or else to the point that has least to go.
pub(super) struct Path {
    /// Points along it, [`AIM`] cells apart. Any that are left over repeat its end.
    pub points: [Vec2; 4],
    pub cost: f32,
    pub end: Ground,
}

#[derive(Clone, Copy)]
struct Cell {
    cost: f32,
    /// None where the body cannot stand.
    ground: Option<Ground>,
    is_closed: bool,
}

pub(super) struct Grid {
    /// The bodies to go round.
    pub obstacles: Vec<Capsule>,
    edges: Edges,
    walls: Walls,
    /// Of the obstacles, and then of the solid walls.
    boxes: Boxes,
    search: Search<IVec2>,
    cells: Vec<Option<Cell>>,
    touched: Vec<usize>,
}

/// The cells round one body.
struct Cells<'a, F> {
    body: Capsule,
    /// The cell that it is in, counted from the origin of the sheet.
    middle: Vec2,
    obstacles: &'a [Capsule],
    walls: &'a Walls,
    boxes: &'a Boxes,
    measure: F,
    cells: &'a mut [Option<Cell>],
    touched: &'a mut Vec<usize>,
    /// The best so far, and what the way to it costs.
    end: Option<(Ground, f32)>,
}

impl Grid {
    pub fn new() -> Self {
        Self {
            obstacles: Vec::with_capacity(256),
            edges: Edges::new(1024, 2.0),
            walls: Walls::default(),
            boxes: Boxes::with_capacity(512),
            search: Search::with_capacity(8 * EFFORT),
            cells: vec![None; (SIDE * SIDE) as usize],
            touched: Vec::with_capacity((SIDE * SIDE) as usize),
        }
    }

    /// The least that is left `to_go` to a goal from any point of the grid at which a body of
    /// `radius` metres clears the obstacles.
    pub fn least_to_go(&self, goal: Vec2, radius: f32, to_go: impl Fn(Vec2) -> Option<f32>) -> f32 {
        let middle = (goal / CELL).round();
        let is_free = |&at: &Vec2| {
            let body = Capsule::disc(at, radius.max(CELL));
            self.obstacles.iter().all(|it| it.gap(&body) > BERTH)
        };
        let mut least = RANGE;
        for ring in 0..HALF {
            if (ring as f32 - 1.0) * CELL > least {
                break;
            }
            let sides = |along| [(along, ring), (along, -ring), (ring, along), (-ring, along)];
            let cells = (-ring..=ring).flat_map(sides).map(IVec2::from);
            let free = cells
                .map(|at| (middle + at.as_vec2()) * CELL)
                .filter(is_free);
            for at in free {
                if at.distance(goal) < least + CELL / 2.0 {
                    least = to_go(at).map_or(least, |metres| metres.min(least));
                }
            }
        }
        least
    }

    /// `measure` is asked about the points at which the body clears the walls and the obstacles.
    /// It is given the body there, and the walls.
    pub fn find(
        &mut self,
        terrain: Terrain,
        from: Spot,
        measure: impl FnMut(Capsule, &Walls) -> Option<Ground>,
    ) -> Option<Path> {
        self.walls
            .find(&mut self.edges, terrain, from.facing(Vec2::X), RANGE);
        (self.boxes).fill(self.obstacles.iter().chain(&self.walls.solid).copied());
        (self.touched.drain(..)).for_each(|index| self.cells[index] = None);
        // The grid is fixed to the sheet, so that a gap does not come and go as the body moves.
        let middle = (from.at / CELL).round();
        let mut cells = Cells {
            middle,
            // A smaller one would step through walls.
            body: Capsule::disc(from.at, terrain.size.radius.max(CELL)),
            obstacles: &self.obstacles,
            walls: &self.walls,
            boxes: &self.boxes,
            measure,
            cells: &mut self.cells,
            touched: &mut self.touched,
            end: None,
        };
        cells.cell(IVec2::ZERO)?.cost = 0.0;
        self.search.run(&mut cells, IVec2::ZERO, EFFORT);
        let ((end, cost), length) = (cells.end?, self.search.way().count());
        let points = [1, 2, 3, 4].map(|aims| {
            let at = self.search.way().nth(length.saturating_sub(aims * AIM));
            (middle + at.copied().unwrap_or_default().as_vec2()) * CELL
        });
        Some(Path { points, cost, end })
    }
}

impl<F: FnMut(Capsule, &Walls) -> Option<Ground>> Space for Cells<'_, F> {
    type State = IVec2;

    fn visit(&mut self, &mut at: &mut IVec2) -> Visit {
        let Some(Cell {
            cost,
            ground: Some(ground),
            is_closed: is_closed @ false,
        }) = &mut self.cells[index(at)]
        else {
            return Visit::Closed;
        };
        *is_closed = true;
        if !ground.is_goal && self.end.is_some_and(|(best, _)| best.to_go <= ground.to_go) {
            return Visit::Open;
        }
        self.end = Some((*ground, *cost));
        match ground.is_goal || ground.is_nearest {
            true => Visit::Goal,
            false => Visit::Nearest,
        }
    }

    fn expand(&mut self, &at: &IVec2, mut add: impl FnMut(IVec2, f32)) {
        let so_far = self.cells[index(at)].map_or(0.0, |cell| cell.cost);
        for step in [0, 1, 2, 3, 5, 6, 7, 8].map(|at| IVec2::new(at % 3 - 1, at / 3 - 1)) {
            let metres = CELL * if step.x * step.y == 0 { 1.0 } else { SQRT_2 };
            if let Some(next) = self.cell(at + step).filter(|next| !next.is_closed)
                && let Some(ground) = next.ground
                && let cost = so_far + metres * ground.toll
                && cost < next.cost - 1e-3
            {
                next.cost = cost;
                add(at + step, cost + GREED * ground.to_go);
            }
        }
    }
}

impl<F: FnMut(Capsule, &Walls) -> Option<Ground>> Cells<'_, F> {
    fn cell(&mut self, at: IVec2) -> Option<&mut Cell> {
        if at.abs().max_element() > HALF {
            return None;
        }
        Some(self.cells[index(at)].get_or_insert_with(|| {
            let there = Capsule::disc((self.middle + at.as_vec2()) * CELL, self.body.radius);
            // What it starts too close to, it may leave.
            let clears = |shape: &Capsule, least: f32| {
                let gap = shape.gap(&there);
                gap > least || gap >= shape.gap(&self.body)
            };
            let mut near = self.boxes.meeting(Bounds::round(&there, BERTH));
            let is_free = at == IVec2::ZERO
                || near.all(|place| match place.checked_sub(self.obstacles.len()) {
                    None => clears(&self.obstacles[place], BERTH),
                    Some(wall) => clears(&self.walls.solid[wall], -0.01),
                });
            self.touched.push(index(at));
            Cell {
                cost: f32::INFINITY,
                ground: is_free.then(|| (self.measure)(there, self.walls)).flatten(),
                is_closed: false,
            }
        }))
    }
}

fn index(at: IVec2) -> usize {
    ((at.y + HALF) * SIDE + at.x + HALF) as usize
}
