//! The way of a round body among parked vehicles. Routes know nothing of those, and a look ahead
//! finds no way out of the pocket between a bed and a wall. This is A* on a grid, led by the route.

use super::{
    parameters::bypass::*,
    search::{Search, Space, Visit},
    walls::{Terrain, Walls},
};
use crate::{
    environment::Route,
    model::{Capsule, Pose},
};
use glam::{IVec2, Vec2};
use outflow_routing::Node;

const SIDE: i32 = 2 * HALF + 1;
/// Metres from the body to the edge of the grid.
pub(super) const RANGE: f32 = CELL * HALF as f32;

#[derive(Clone, Copy)]
struct Cell {
    cost: f32,
    /// Metres that the route has left from here; infinite where the body cannot stand.
    to_go: f32,
    node: Node,
    is_closed: bool,
}

pub(super) struct Bypass {
    /// The bodies to go round.
    pub parked: Vec<Capsule>,
    walls: Walls,
    search: Search<IVec2>,
    cells: Vec<Option<Cell>>,
    touched: Vec<usize>,
}

/// The cells round one body.
struct Cells<'a> {
    terrain: Terrain<'a>,
    field: &'a Route,
    from: Pose,
    parked: &'a [Capsule],
    walls: &'a Walls,
    cells: &'a mut [Option<Cell>],
    touched: &'a mut Vec<usize>,
    /// The start, and the cell that is furthest on so far.
    ends: Option<[Cell; 2]>,
}

impl Bypass {
    pub fn new() -> Self {
        Self {
            parked: Vec::with_capacity(256),
            walls: Walls::default(),
            search: Search::with_capacity(8 * EFFORT),
            cells: vec![None; (SIDE * SIDE) as usize],
            touched: Vec::with_capacity((SIDE * SIDE) as usize),
        }
    }

    /// The point to make for, if there is a way and it is a detour or the body is stalled. Where
    /// the way is shut or its end is taken, the furthest that it can get will do.
    pub fn aim(
        &mut self,
        terrain: Terrain,
        field: &Route,
        from: Pose,
        is_stalled: bool,
    ) -> Option<Vec2> {
        self.walls.find(terrain, from, RANGE);
        (self.touched.drain(..)).for_each(|index| self.cells[index] = None);
        let mut cells = Cells {
            terrain,
            field,
            from,
            parked: &self.parked,
            walls: &self.walls,
            cells: &mut self.cells,
            touched: &mut self.touched,
            ends: None,
        };
        cells.free(IVec2::ZERO, Node::default())?.cost = 0.0;
        self.search.run(&mut cells, IVec2::ZERO, EFFORT);
        let [start, end] = cells.ends?;
        let gained = start.to_go - end.to_go;
        let beyond = self.search.way().count().saturating_sub(AIM);
        let aim = self.search.way().nth(beyond)?;
        (gained > CELL && (is_stalled || end.cost > gained + DETOUR)).then(|| point(from, *aim))
    }
}

impl Space for Cells<'_> {
    type State = IVec2;

    fn visit(&mut self, &at: &IVec2) -> Visit {
        let Some(cell) = self.cells[index(at)].as_mut().filter(|it| !it.is_closed) else {
            return Visit::Closed;
        };
        cell.is_closed = true;
        let [start, furthest] = self.ends.get_or_insert([*cell; 2]);
        if cell.to_go >= furthest.to_go {
            return Visit::Open;
        }
        *furthest = *cell;
        match start.to_go - cell.to_go > HORIZON || cell.to_go < CELL || self.is_at_portal(at) {
            true => Visit::Goal,
            false => Visit::Nearest,
        }
    }

    fn expand(&mut self, &at: &IVec2, mut add: impl FnMut(IVec2, f32)) {
        let Some(from) = self.cells[index(at)] else {
            return;
        };
        for step in (0..9).map(|at| IVec2::new(at % 3 - 1, at / 3 - 1)) {
            let cost = from.cost + CELL * step.as_vec2().length();
            if let Some(next) = self.free(at + step, from.node)
                && !next.is_closed
                && cost < next.cost - 1e-3
            {
                next.cost = cost;
                add(at + step, cost + GREED * next.to_go);
            }
        }
    }

    fn tie_break(at: &IVec2) -> i32 {
        at.x * SIDE + at.y
    }
}

impl Cells<'_> {
    /// A cell, if the body can stand there.
    fn free(&mut self, at: IVec2, hint: Node) -> Option<&mut Cell> {
        if at.abs().max_element() > HALF {
            return None;
        }
        let cell = self.cells[index(at)].get_or_insert_with(|| {
            let (from, Route { network, route }) = (self.from, self.field);
            let here = point(from, at);
            // What it starts too close to, it may leave.
            let clears = |shape: &Capsule, least: f32| {
                let gap = |at| shape.gap(&Capsule::disc(at, self.terrain.size.radius));
                gap(here) > least || gap(here) >= gap(from.at)
            };
            let is_free = at == IVec2::ZERO
                || (self.parked.iter().all(|body| clears(body, BERTH))
                    && self.walls.solid.iter().all(|wall| clears(wall, -0.01)));
            let locate = || network.locate(from.sheet as usize, here, hint);
            let node = is_free.then(locate).flatten();
            let way = node.and_then(|node| route.way(network, node, here));
            self.touched.push(index(at));
            Cell {
                cost: f32::INFINITY,
                to_go: way.map_or(f32::INFINITY, |way| way.distance),
                node: node.unwrap_or(hint),
                is_closed: false,
            }
        });
        cell.to_go.is_finite().then_some(cell)
    }

    fn is_at_portal(&self, at: IVec2) -> bool {
        let body = Capsule::disc(point(self.from, at), self.terrain.size.radius + CELL);
        self.walls.portals.iter().any(|&portal| {
            let [a, b] = self.terrain.portal(portal).line;
            let post = (b - a).clamp_length_max(body.radius.min(a.distance(b) / 2.0));
            Capsule::line([a + post, b - post]).gap(&body) < 0.0
        })
    }
}

fn index(at: IVec2) -> usize {
    ((at.y + HALF) * SIDE + at.x + HALF) as usize
}

/// The grid is fixed to the sheet, so that a gap does not come and go as the body moves.
fn point(from: Pose, at: IVec2) -> Vec2 {
    ((from.at / CELL).round() + at.as_vec2()) * CELL
}
