//! The way of a round body among parked ones. Routes know nothing of those, and a look ahead finds
//! no way out of the pocket between a bed and a wall. This is A* on a small grid, led by the route.

use super::{
    shape::{Capsule, Pose},
    survey::{Terrain, Walls},
};
use crate::environment::DistanceField;
use glam::{IVec2, Vec2};
use outflow_building::Node;
use std::{cmp::Reverse, collections::BinaryHeap};

/// Metres of a cell, and the cells from the middle of the grid to its edge.
const CELL: f32 = 0.1;
const HALF: i32 = 50;
const SIDE: i32 = 2 * HALF + 1;
/// Metres from the body to that edge.
pub(super) const RANGE: f32 = CELL * HALF as f32;
/// Metres along the route at which a search ends, and the most turns that it takes.
const HORIZON: f32 = 3.5;
const EFFORT: usize = 6_000;
/// Metres that a way must add to the route to count: less is left to the body's own steering.
const DETOUR: f32 = 0.4;
/// Metres kept from parked bodies.
const BERTH: f32 = 0.05;
/// The cells along the way at which the body aims.
const AIM: usize = 5;

#[derive(Clone, Copy)]
struct Cell {
    cost: f32,
    /// Metres that the route has left from here; infinite where the body cannot stand.
    to_go: f32,
    parent: IVec2,
    node: Node,
    is_done: bool,
}

pub(super) struct Bypass {
    /// The bodies to go round.
    pub parked: Vec<Capsule>,
    walls: Walls,
    cells: Vec<Option<Cell>>,
    open: BinaryHeap<Reverse<(i32, [i32; 2])>>,
    touched: Vec<usize>,
}

impl Bypass {
    pub fn new() -> Self {
        Self {
            parked: Vec::with_capacity(256),
            walls: Walls::new(),
            cells: vec![None; (SIDE * SIDE) as usize],
            open: BinaryHeap::with_capacity(8 * EFFORT),
            touched: Vec::with_capacity((SIDE * SIDE) as usize),
        }
    }

    /// The point to make for, if there is a way and it is a detour or the body is stalled.
    pub fn aim(
        &mut self,
        terrain: Terrain,
        guide: &DistanceField,
        from: Pose,
        is_stalled: bool,
    ) -> Option<Vec2> {
        self.walls.find(terrain, from, RANGE);
        (self.touched.drain(..)).for_each(|index| self.cells[index] = None);
        self.open.clear();
        let start = self.survey(terrain, guide, from, IVec2::ZERO, Node::default())?;
        self.reach(IVec2::ZERO, Cell { cost: 0.0, ..start });
        // Where the way is shut or its end is taken, the furthest that it can get will do.
        let (mut end, mut last) = (IVec2::ZERO, start);
        for _ in 0..EFFORT {
            let Some(Reverse((_, at))) = self.open.pop() else {
                break;
            };
            let at = IVec2::from(at);
            let known = self.cells[index(at)].as_mut()?;
            let cell = *known;
            if std::mem::replace(&mut known.is_done, true) {
                continue;
            }
            if cell.to_go < last.to_go {
                (end, last) = (at, cell);
                if start.to_go - cell.to_go > HORIZON
                    || self.is_an_end(terrain, point(from, at), cell)
                {
                    break;
                }
            }
            for step in (0..9).map(|at| IVec2::new(at % 3 - 1, at / 3 - 1)) {
                let (next, cost) = (at + step, cell.cost + CELL * step.as_vec2().length());
                if let Some(known) = self.survey(terrain, guide, from, next, cell.node)
                    && !known.is_done
                    && cost < known.cost - 1e-3
                {
                    self.reach(
                        next,
                        Cell {
                            cost,
                            parent: at,
                            ..known
                        },
                    );
                }
            }
        }
        let gained = start.to_go - last.to_go;
        (gained > CELL && (is_stalled || last.cost > gained + DETOUR))
            .then(|| point(from, self.first_stretch(end)))
    }

    fn reach(&mut self, at: IVec2, cell: Cell) {
        self.cells[index(at)] = Some(cell);
        let estimate = (cell.cost + 1.2 * cell.to_go) * 1000.0;
        self.open.push(Reverse((estimate as i32, at.into())));
    }

    /// What is known of a cell, if the body can stand there.
    fn survey(
        &mut self,
        terrain: Terrain,
        guide: &DistanceField,
        from: Pose,
        at: IVec2,
        hint: Node,
    ) -> Option<Cell> {
        if at.abs().max_element() > HALF {
            return None;
        }
        let cell = self.cells[index(at)].get_or_insert_with(|| {
            let (here, radius) = (point(from, at), terrain.size.radius);
            // What it starts too close to, it may leave.
            let clears = |shape: &Capsule, least: f32| {
                let gap = |at| shape.gap(&Capsule::disc(at, radius));
                gap(here) > least || gap(here) >= gap(from.at)
            };
            let is_free = at == IVec2::ZERO
                || (self.parked.iter().all(|body| clears(body, BERTH))
                    && self.walls.solid.iter().all(|wall| clears(wall, -0.01)));
            let node = is_free
                .then(|| guide.network.locate(from.sheet as usize, here, hint))
                .flatten();
            let way = node.and_then(|node| guide.route.way(&guide.network, node, here));
            self.touched.push(index(at));
            Cell {
                cost: f32::INFINITY,
                to_go: way.map_or(f32::INFINITY, |way| way.distance),
                parent: IVec2::ZERO,
                node: node.unwrap_or(hint),
                is_done: false,
            }
        });
        cell.to_go.is_finite().then_some(*cell)
    }

    /// Whether the route ends here or leaves the sheet.
    fn is_an_end(&self, terrain: Terrain, at: Vec2, cell: Cell) -> bool {
        let body = Capsule::disc(at, terrain.size.radius + CELL);
        let touches = |&portal: &u32| {
            let [a, b] = terrain.building.portals()[portal as usize].line;
            let post = (b - a).clamp_length_max(body.radius.min(a.distance(b) / 2.0));
            Capsule::new(a + post, b - post, 0.0).gap(&body) < 0.0
        };
        cell.to_go < CELL || self.walls.portals.iter().any(touches)
    }

    fn first_stretch(&self, end: IVec2) -> IVec2 {
        let back = std::iter::successors(Some(end), |&at| {
            (at != IVec2::ZERO).then_some(self.cells[index(at)]?.parent)
        });
        let surplus = back.clone().count().saturating_sub(AIM + 1);
        back.clone().nth(surplus).unwrap_or(end)
    }
}

fn index(at: IVec2) -> usize {
    ((at.y + HALF) * SIDE + at.x + HALF) as usize
}

/// The grid is fixed to the sheet, so that a gap does not come and go as the body moves.
fn point(from: Pose, at: IVec2) -> Vec2 {
    ((from.at / CELL).round() + at.as_vec2()) * CELL
}
