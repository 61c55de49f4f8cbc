//! The shortest way to one destination from everywhere.

use crate::{Network, Node, funnel::Funnel, search::Search};
use geo::{Area, BooleanOps, Buffer, InteriorPoint};
use glam::Vec2;
use outflow_building::{
    Building, EdgeKind, Region,
    geometry::{Segment, point},
};

/// Metres behind an exit at which its ways meet: far enough for them to be parallel.
const FAR: f64 = 1e5;
/// Metres from a corner within which people already look round it.
const LOOK_ROUND: f32 = 0.1;
const NO_EXIT: u32 = u32::MAX;

/// Everyone's shortest way to one destination, made once and shared.
pub struct DistanceField {
    /// Where each node's funnels begin in `funnels`.
    starts: Vec<u32>,
    funnels: Vec<Funnel>,
}

/// The way on from one point.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    /// The unit vector to walk along.
    pub heading: Vec2,
    /// Metres for which the way is straight.
    pub straight: f32,
    /// Metres to the destination, along the slope on stairs.
    pub distance: f32,
    /// The exit at the end, if the destination is one.
    pub exit: Option<u32>,
}

impl DistanceField {
    /// The way to the nearest of the open exits for whose index `wanted` holds.
    pub fn to_exits(building: &Building, network: &Network, wanted: impl Fn(u32) -> bool) -> Self {
        let mut search = Search::new(building, network);
        for (portal, sides) in building.portals().iter().zip(&network.thresholds) {
            let is_wanted = |&exit: &u32| wanted(exit) && network.access().is_open(portal.gate);
            let Some(exit) = building.exit_of(portal).filter(is_wanted) else {
                continue;
            };
            for &(node, side) in sides {
                let window = network.side(node, side);
                let out = -portal.segment.direction().perp();
                let apex = window.at(0.5) + out * FAR;
                let funnel = Funnel {
                    apex,
                    beyond: -FAR,
                    window: window.reversed(),
                    onward: out.as_vec2(),
                    exit,
                };
                search.offer(None, node, side, funnel);
            }
        }
        Self::from_lists(search.finish())
    }

    /// The way to a point of a sheet, or to the nearest place that a body can reach beside it.
    pub fn to_point(building: &Building, network: &Network, sheet: usize, point: Vec2) -> Self {
        Self::to_points(building, network, sheet, &[point])
    }

    /// The way to the nearest of several points of a sheet.
    pub fn to_points(
        building: &Building,
        network: &Network,
        sheet: usize,
        points: &[Vec2],
    ) -> Self {
        let mut search = Search::new(building, network);
        for &point in points {
            let Some(Node(node)) = network.locate(sheet, point, Node::default()) else {
                continue;
            };
            let apex = network.clamp(node, point.as_dvec2());
            let window = Segment::new(apex, apex);
            search.cover(
                node,
                None,
                Funnel {
                    apex,
                    beyond: 0.0,
                    window,
                    onward: Vec2::ZERO,
                    exit: NO_EXIT,
                },
            );
        }
        Self::from_lists(search.finish())
    }

    /// For those who need no way out: every node is its own destination.
    pub fn anywhere(network: &Network) -> Self {
        let stay = |node| {
            let apex = network.corners_of(node)[0];
            let window = Segment::new(apex, apex);
            vec![Funnel {
                apex,
                beyond: 0.0,
                window,
                onward: Vec2::ZERO,
                exit: NO_EXIT,
            }]
        };
        Self::from_lists(network.graph.node_indices().map(stay).collect())
    }

    fn from_lists(lists: Vec<Vec<Funnel>>) -> Self {
        let mut starts = vec![0];
        let mut funnels = Vec::with_capacity(lists.iter().map(Vec::len).sum());
        for list in lists {
            funnels.extend(list);
            starts.push(funnels.len() as u32);
        }
        Self { starts, funnels }
    }

    /// Whether there is a way from this node.
    pub fn reaches(&self, node: Node) -> bool {
        !self.funnels_of(node).is_empty()
    }

    /// Whether there is a way from anywhere in a region.
    pub fn reaches_region(&self, network: &Network, region: &Region) -> bool {
        (network.pieces(region.floor())).any(|(node, piece)| {
            self.reaches(*node) && !piece.intersection(region.shape()).0.is_empty()
        })
    }

    /// The parts of a region that have no way: for each its square metres and a point in it.
    pub fn cut_off(&self, network: &Network, region: &Region) -> Vec<(f64, Vec2)> {
        (network.pieces(region.floor()))
            .filter(|(node, _)| !self.reaches(*node))
            .filter_map(|(_, piece)| {
                let room = (piece.buffer(network.access().radius())).intersection(region.shape());
                let inside = point(room.interior_point()?.0).as_vec2();
                Some((room.unsigned_area(), inside))
            })
            .collect()
    }

    /// The way from `point`, which [`Network::locate`] found at `node` of the field's network.
    pub fn way(&self, network: &Network, node: Node, point: Vec2) -> Option<Way> {
        let point = network.clamp(node.0, point.as_dvec2());
        let (funnel, distance) = (self.funnels_of(node).iter())
            .map(|funnel| (funnel, funnel.distance(point)))
            .reduce(|best, next| if next.1 < best.1 { next } else { best })?;
        let (corner, onward) = funnel.corner(point);
        let ahead = (corner - point).as_vec2();
        let straight = ahead.length();
        Some(Way {
            heading: (ahead + onward * (LOOK_ROUND - straight).max(0.0)).normalize_or(onward),
            straight: straight.min(distance.max(0.0) as f32),
            distance: distance.max(0.0) as f32,
            exit: (funnel.exit != NO_EXIT).then_some(funnel.exit),
        })
    }

    /// The way from a point of a sheet to the destination, as sheets and points that are at most
    /// `stride` metres apart. It is empty where there is none.
    pub fn trace(
        &self,
        building: &Building,
        network: &Network,
        mut sheet: usize,
        mut at: Vec2,
        stride: f32,
    ) -> Vec<(usize, Vec2)> {
        let (mut points, mut node, mut edges) = (Vec::new(), Node::default(), Vec::new());
        let mut most = usize::MAX;
        while points.len() < most
            && let Some(found) = network.locate(sheet, at, node)
            && let Some(way) = self.way(network, found, at)
        {
            points.push((sheet, at));
            most = most.min(points.len() + 100 + (way.distance / LOOK_ROUND) as usize * 2);
            let step = Segment::new(
                at.as_dvec2(),
                (at + way.heading * way.straight.clamp(LOOK_ROUND / 2.0, stride.max(LOOK_ROUND)))
                    .as_dvec2(),
            );
            (node, at) = (found, step.b.as_vec2());
            if way.distance <= step.length() as f32 {
                points.push((sheet, step.a.as_vec2() + way.heading * way.distance));
                break;
            }
            let here = &building.sheets()[sheet];
            here.edges_near(at - stride, at + stride, &mut edges);
            let crossed = edges
                .iter()
                .find_map(|&index| match here.edges()[index as usize].kind {
                    EdgeKind::Portal { portal } => Some(building.portal(portal)).filter(|portal| {
                        let line = portal.segment;
                        line.offset(step.b) < line.offset(step.a).min(0.0)
                            && line.distance(step.b) <= step.length() + 1e-3
                    }),
                    _ => None,
                });
            if let Some(portal) = crossed {
                (sheet, at) = (portal.to as usize, portal.carry(at));
            }
        }
        points
    }

    fn funnels_of(&self, Node(node): Node) -> &[Funnel] {
        &self.funnels[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }
}
