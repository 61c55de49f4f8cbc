//! The directed graph of a building's spaces and passages.

use crate::search_cache::SearchCache;
use outflow_building::{
    Building, EdgeKind, GateId, Ground, Item, Passage, PassageId, PassageKind, Problem, SpaceId,
    StairKind, geometry::show,
};
use petgraph::{
    Direction,
    graph::{DiGraph, NodeIndex},
    unionfind::UnionFind,
};
use std::sync::Arc;

/// The most ways that may lead on from one space, since each needs a field over all of it.
pub const MOST_WAYS: usize = 1000;

/// Who a route is for, and when.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Access {
    /// The body's radius in centimetres.
    pub centimetres: u16,
    /// Whether the body can take steps, or only ramps.
    pub steps: bool,
    /// Whether it can take them upwards too.
    pub climbs: bool,
    /// Whether it passes one-way doors and stairs both ways, as smoke does.
    pub both_ways: bool,
    /// The gates that it may not pass, in rising order.
    pub closed: Vec<GateId>,
    /// The passages that it cannot turn into.
    pub barred: Vec<PassageId>,
}

impl Access {
    /// For someone on foot, of `radius` metres rounded up, with every gate open.
    pub fn on_foot(radius: f32) -> Self {
        Self {
            centimetres: (radius * 100.0 - 0.01).ceil().max(1.0) as u16,
            steps: true,
            climbs: true,
            both_ways: false,
            closed: Vec::new(),
            barred: Vec::new(),
        }
    }

    /// The body's radius in metres.
    pub fn radius(&self) -> f64 {
        f64::from(self.centimetres) / 100.0
    }

    pub(crate) fn is_closed(&self, gate: &GateId) -> bool {
        self.closed.binary_search(gate).is_ok()
    }
}

/// The spaces as nodes, with one more for the outside, and the passages as edges.
pub struct Network {
    building: Arc<Building>,
    graph: DiGraph<(), PassageId>,
    dead_ends: Vec<bool>,
    /// The doors with an end that is on no wall, in rising order.
    loose_doors: Vec<GateId>,
    has_loops: bool,
    /// Whether each passage leads against a one-way door or stair.
    wrong_ways: Vec<bool>,
    pub(crate) searches: SearchCache,
}

impl Network {
    /// Fails if a space has more than [`MOST_WAYS`] ways on.
    pub fn new(building: Arc<Building>) -> Result<Self, Problem> {
        let outside = building.spaces().len();
        let mut graph = DiGraph::with_capacity(outside + 1, building.passages().len());
        for _ in 0..=outside {
            graph.add_node(());
        }
        let (mut joined, mut has_loops) = (UnionFind::new(outside), false);
        for (index, passage) in building.passages().iter().enumerate() {
            let (from, to) = (
                passage.from.index(),
                passage.to.map_or(outside, SpaceId::index),
            );
            graph.add_edge(
                NodeIndex::new(from),
                NodeIndex::new(to),
                PassageId::new(index),
            );
            has_loops |= passage.twin > Some(PassageId::new(index)) && !joined.union(from, to);
        }
        let is_dead_end = |space| graph.edges(NodeIndex::new(space)).nth(1).is_none();
        let network = Self {
            dead_ends: (0..outside).map(is_dead_end).collect(),
            loose_doors: loose_doors(&building),
            wrong_ways: (building
                .passages()
                .iter()
                .map(|it| building.is_wrong_way(it)))
            .collect(),
            searches: SearchCache::default(),
            building,
            graph,
            has_loops,
        };
        (0..outside).try_for_each(|space| network.check_ways(SpaceId::new(space)))?;
        Ok(network)
    }

    /// The building.
    #[inline]
    pub fn building(&self) -> &Building {
        &self.building
    }

    /// Whether any two spaces are joined in more than one way.
    #[inline]
    pub fn has_loops(&self) -> bool {
        self.has_loops
    }

    /// The passages that lead out of a space.
    #[inline]
    pub fn out_of(&self, space: SpaceId) -> impl Iterator<Item = PassageId> {
        self.passages(space, Direction::Outgoing)
    }

    pub(crate) fn leading_to(&self, space: SpaceId) -> impl Iterator<Item = PassageId> {
        self.passages(space, Direction::Incoming)
    }

    #[inline]
    fn passages(&self, space: SpaceId, way: Direction) -> impl Iterator<Item = PassageId> {
        (self
            .graph
            .edges_directed(NodeIndex::new(space.index()), way))
        .map(|edge| *edge.weight())
    }

    /// Whether a space has no more than one passage, so that no route leads through it.
    #[inline]
    pub fn is_dead_end(&self, space: SpaceId) -> bool {
        self.dead_ends[space.index()]
    }

    /// Whether its gates, its direction and its steps let a body use a passage.
    pub(crate) fn allows(&self, access: &Access, id: PassageId) -> bool {
        let passage = self.building.passage(id);
        let flight = passage
            .gate
            .and_then(|gate| self.building.stair(self.building.gate(gate)));
        let is_barred = match passage.kind {
            // Whoever is on a flight may step off it.
            PassageKind::Portal(portal) if !self.building.portal(portal).leaves_floor => false,
            _ => {
                passage.gate.is_some_and(|gate| access.is_closed(&gate))
                    || access.barred.contains(&id)
                    || flight.is_some_and(|stair| {
                        let floor = || self.building.spaces()[passage.from.index()].sheet;
                        let can_step =
                            access.steps && (access.climbs || floor() == stair.top.floor);
                        !can_step && stair.kind != StairKind::Ramp
                    })
            }
        };
        let is_shut =
            !passage.doors.is_empty() && passage.doors.iter().all(|door| access.is_closed(door));
        !(is_barred || is_shut || !access.both_ways && self.wrong_ways[id.index()])
    }

    /// Those of the closed gates that a body has to walk round. The rest lie between walls, where
    /// no shortest way comes near them, so one mesh serves whether they are open or not.
    pub fn obstacles(&self, access: &Access) -> Vec<GateId> {
        (self
            .loose_doors
            .iter()
            .copied()
            .filter(|door| access.is_closed(door)))
        .collect()
    }

    /// Metres that a flight's slope adds at a passage: half at each end, so that both ways count
    /// the same.
    pub(crate) fn slope(&self, passage: &Passage) -> f64 {
        let PassageKind::Portal(portal) = passage.kind else {
            return 0.0;
        };
        let portal = self.building.portal(portal);
        let extra = |sheet: u32| match &self.building.sheets()[sheet as usize].ground {
            Ground::Slope(flight) => (flight.length - flight.run) / 2.0,
            _ => 0.0,
        };
        extra(portal.from) + extra(portal.to)
    }

    fn check_ways(&self, space: SpaceId) -> Result<(), Problem> {
        let ways = self.out_of(space).map(|id| self.building.passage(id));
        let mut ways = ways.filter(|way| way.to.is_some_and(|to| !self.is_dead_end(to)));
        let Some(way) = ways.nth(MOST_WAYS) else {
            return Ok(());
        };
        let floor = self.building.spaces()[space.index()].sheet;
        let at = self.building.sheets()[floor].to_plan(way.line.at(0.5).as_vec2());
        let message = format!(
            "the open area at {} on floor `{}` has more than the limit of {MOST_WAYS} ways that lead on from it",
            show(at.truncate()),
            self.building.surfaces()[floor].name
        );
        Err(Problem::new(Item::Floor(floor), "walkable", message))
    }
}

fn loose_doors(building: &Building) -> Vec<GateId> {
    const NEAR: f32 = 0.06;
    let (mut loose, mut near) = (Vec::new(), Vec::new());
    for sheet in building.sheets() {
        for edge in sheet.edges() {
            // Each door has a face that starts at either end.
            if let EdgeKind::Door { gate, .. } = edge.kind {
                sheet.edges_near(edge.a - NEAR, edge.a + NEAR, &mut near);
                let mut walls = near.iter().map(|&index| &sheet.edges()[index as usize]);
                if !walls.any(|wall| wall.kind == EdgeKind::Wall && wall.distance(edge.a) < NEAR) {
                    loose.push(gate);
                }
            }
        }
    }
    loose.sort_unstable();
    loose.dedup();
    loose
}
