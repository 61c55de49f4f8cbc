//! The node network: a graph of triangles that cover the space which a body can use.

use crate::free_space::free_space;
use geo::{BooleanOps, Buffer, Polygon};
use glam::{DVec2, Vec2};
use outflow_building::{
    Building, GateId, Ground, Portal, PortalId, Region, SNAP, StairKind,
    geometry::{Segment, SegmentIndex, triangulate},
};
use petgraph::{
    graph::{DiGraph, NodeIndex},
    visit::EdgeRef,
};
use std::{collections::HashMap, ops::Range};

/// Metres by which a centre that brushes a wall may lie outside its triangle.
const OVERHANG: f64 = 0.02;

/// Metres by which a centre keeps clear of a region that it avoids.
const BERTH: f64 = 0.15;

/// A triangle of the network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Node(pub(crate) NodeIndex);

/// Who a network is for, and when.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Access {
    /// The body's radius in centimetres.
    pub centimetres: u16,
    /// Whether the body can take steps, or only ramps.
    pub steps: bool,
    /// The gates that are closed, in rising order.
    pub closed: Vec<GateId>,
}

impl Access {
    /// For someone on foot, of `radius` metres rounded up, with every gate open.
    pub fn on_foot(radius: f32) -> Self {
        Self {
            centimetres: (radius * 100.0 - 0.01).ceil().max(1.0) as u16,
            steps: true,
            closed: Vec::new(),
        }
    }

    /// The body's radius in metres.
    pub fn radius(&self) -> f64 {
        f64::from(self.centimetres) / 100.0
    }

    pub(crate) fn is_open(&self, gate: GateId) -> bool {
        self.closed.binary_search(&gate).is_err()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    /// Anticlockwise. Side `k` runs from corner `k` to the next.
    pub(crate) corners: [u32; 3],
}

/// An edge of the graph. Searches spread along it from a destination; people walk against it.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub(crate) leaves_by: u8,
    pub(crate) enters_by: u8,
    /// The portal that it goes through, if it changes sheets.
    pub(crate) portal: Option<PortalId>,
}

/// The triangles of one sheet.
struct Patch {
    nodes: Range<usize>,
    boxes: SegmentIndex,
    /// The connected pieces, each with one of its nodes.
    pieces: Vec<(Node, Polygon)>,
}

/// The space that bodies of one size can use while certain gates are closed.
pub struct Network {
    access: Access,
    pub(crate) graph: DiGraph<Triangle, Passage>,
    pub(crate) corners: Vec<DVec2>,
    patches: Vec<Patch>,
    /// For each portal, the sides that lie on it.
    pub(crate) thresholds: Vec<Vec<(NodeIndex, u8)>>,
}

impl Network {
    /// Triangulates every surface and joins them by the stairs.
    pub fn new(building: &Building, access: Access) -> Self {
        Self::avoiding(building, access, &[])
    }

    /// The same, less some regions.
    pub fn avoiding(building: &Building, access: Access, avoided: &[&Region]) -> Self {
        let mut network = Self {
            access,
            graph: DiGraph::new(),
            corners: Vec::new(),
            patches: Vec::new(),
            thresholds: Vec::new(),
        };
        for sheet in 0..building.surfaces().len() {
            network.add_patch(building, sheet, avoided);
        }
        network.thresholds = building
            .portals()
            .iter()
            .map(|portal| network.sides_on(portal))
            .collect();
        for index in 0..building.portals().len() {
            network.join(building, index);
        }
        network
    }

    /// Who it is for.
    pub fn access(&self) -> &Access {
        &self.access
    }

    /// The corners of a sheet's triangles, in its coordinates.
    pub fn triangles(&self, sheet: usize) -> impl Iterator<Item = [Vec2; 3]> {
        (self.patches[sheet].nodes.clone())
            .map(|node| self.corners_of(NodeIndex::new(node)).map(|at| at.as_vec2()))
    }

    /// The triangle under a point of a sheet, or the nearest that a body there touches.
    /// `hint` is where the point was last; any node will do, but a near one is quicker.
    pub fn locate(&self, sheet: usize, point: Vec2, hint: Node) -> Option<Node> {
        let (patch, point) = (self.patches.get(sheet)?, point.as_dvec2());
        if patch.nodes.contains(&hint.0.index())
            && let Some(node) = self.walk(hint.0, point)
        {
            return Some(Node(node));
        }
        // A wall is a radius from the triangles behind it, so this cannot reach through one.
        [OVERHANG, self.access.radius() - 0.002]
            .into_iter()
            .find_map(|reach| {
                let mut best = (reach * reach, None);
                patch
                    .boxes
                    .visit(Segment::new(point, point), reach, |_, index| {
                        let node = NodeIndex::new(patch.nodes.start + index);
                        let squared = self.clamp(node, point).distance_squared(point);
                        if squared < best.0 {
                            best = (squared, Some(Node(node)));
                        }
                    });
                best.1
            })
    }

    pub(crate) fn pieces(&self, sheet: usize) -> impl Iterator<Item = &(Node, Polygon)> {
        self.patches[sheet].pieces.iter()
    }

    fn walk(&self, mut node: NodeIndex, point: DVec2) -> Option<NodeIndex> {
        for _ in 0..12 {
            let outside = self.outside_of(node, point);
            if outside == [false; 3] {
                return Some(node);
            }
            let onward = (self.graph.edges(node)).find(|edge| {
                edge.weight().portal.is_none() && outside[usize::from(edge.weight().leaves_by)]
            });
            match onward {
                Some(edge) => node = edge.target(),
                None => {
                    return (self.clamp(node, point).distance(point) < OVERHANG).then_some(node);
                }
            }
        }
        None
    }

    fn outside_of(&self, node: NodeIndex, point: DVec2) -> [bool; 3] {
        let [a, b, c] = self.corners_of(node).map(|corner| corner - point);
        [
            a.perp_dot(b) < 0.0,
            b.perp_dot(c) < 0.0,
            c.perp_dot(a) < 0.0,
        ]
    }

    /// The point of a triangle that is nearest to `point`.
    pub(crate) fn clamp(&self, node: NodeIndex, point: DVec2) -> DVec2 {
        let outside = self.outside_of(node, point);
        (0..3)
            .filter(|&side| outside[usize::from(side)])
            .map(|side| self.side(node, side).nearest(point))
            .min_by(|a, b| {
                a.distance_squared(point)
                    .total_cmp(&b.distance_squared(point))
            })
            .unwrap_or(point)
    }

    pub(crate) fn corners_of(&self, node: NodeIndex) -> [DVec2; 3] {
        self.graph[node]
            .corners
            .map(|corner| self.corners[corner as usize])
    }

    pub(crate) fn side(&self, node: NodeIndex, side: u8) -> Segment {
        let corners = self.corners_of(node);
        Segment::new(
            corners[usize::from(side)],
            corners[usize::from(side + 1) % 3],
        )
    }

    fn add_patch(&mut self, building: &Building, sheet: usize, avoided: &[&Region]) {
        let first = self.graph.node_count();
        let mut pieces = Vec::new();
        let mut free = free_space(building, &building.sheets()[sheet], &self.access);
        for region in avoided.iter().filter(|region| region.floor() == sheet) {
            free = free.difference(&region.shape().buffer(BERTH));
        }
        for piece in free {
            let (corners, faces) = triangulate(&piece);
            let offset = self.corners.len() as u32;
            self.corners.extend(corners);
            let mut unmatched = HashMap::new();
            let mut last = None;
            for face in faces {
                let corners = face.map(|corner| corner + offset);
                let node = self.graph.add_node(Triangle { corners });
                for side in 0..3 {
                    let (a, b) = (face[usize::from(side)], face[usize::from(side + 1) % 3]);
                    if let Some((other, its_side)) = unmatched.remove(&(b, a)) {
                        self.graph.add_edge(
                            node,
                            other,
                            Passage {
                                leaves_by: side,
                                enters_by: its_side,
                                portal: None,
                            },
                        );
                        self.graph.add_edge(
                            other,
                            node,
                            Passage {
                                leaves_by: its_side,
                                enters_by: side,
                                portal: None,
                            },
                        );
                    } else {
                        unmatched.insert((a, b), (node, side));
                    }
                }
                last = Some(Node(node));
            }
            pieces.extend(last.map(|node| (node, piece)));
        }
        let nodes = first..self.graph.node_count();
        let boxes = SegmentIndex::new(nodes.clone().map(|node| {
            let [a, b, c] = self.corners_of(NodeIndex::new(node));
            Segment::new(a.min(b).min(c), a.max(b).max(c))
        }));
        self.patches.push(Patch {
            nodes,
            boxes,
            pieces,
        });
    }

    /// The outer sides that run along a portal, clear of its posts.
    fn sides_on(&self, portal: &Portal) -> Vec<(NodeIndex, u8)> {
        let mut sides = Vec::new();
        let Some(patch) = self.patches.get(portal.from as usize) else {
            return sides;
        };
        let line = portal.segment;
        patch.boxes.visit(line, SNAP, |_, index| {
            let node = NodeIndex::new(patch.nodes.start + index);
            sides.extend((0..3).map(|side| (node, side)).filter(|&(_, side)| {
                let segment = self.side(node, side);
                // A small body's margin round a post is as near to the line as that.
                let along = line.direction().dot(segment.at(0.5) - line.a);
                along.min(line.length() - along) > self.access.radius() / 2.0
                    && line.distance(segment.a).max(line.distance(segment.b)) < 2.0 * SNAP
                    && segment.direction().dot(line.direction()) > 0.99
                    && self
                        .graph
                        .edges(node)
                        .all(|edge| edge.weight().leaves_by != side)
            }));
        });
        sides.sort_unstable();
        sides
    }

    fn join(&mut self, building: &Building, index: usize) {
        let portal = &building.portals()[index];
        // People walk against the passages, so these are the ones that step onto a flight.
        if let Ground::Slope(flight) = &building.sheets()[portal.from as usize].ground {
            let usable = self.access.steps || flight.kind == StairKind::Ramp;
            if !(usable && self.access.is_open(portal.gate)) {
                return;
            }
        }
        for &(from, leaves_by) in &self.thresholds[index] {
            let carried = self
                .side(from, leaves_by)
                .map(|end| portal.transform.transform_point2(end));
            for &(to, enters_by) in &self.thresholds[portal.twin.index()] {
                let [low, high] = self.side(to, enters_by).shadow(carried);
                if high > low {
                    self.graph.add_edge(
                        from,
                        to,
                        Passage {
                            leaves_by,
                            enters_by,
                            portal: Some(PortalId::new(index)),
                        },
                    );
                }
            }
        }
    }
}
