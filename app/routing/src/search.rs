//! Dijkstra's search from a destination, carrying funnels in place of single distances.
//!
//! Distances between the triangles' centres mislead in long thin triangles. A funnel that spreads
//! from triangle to triangle knows the true distance at each point that it covers, and every
//! corner that the search reaches starts new ones into its shadow. This is the continuous Dijkstra
//! method of Mitchell, Mount and Papadimitriou (1987), with the overlaps trimmed by sampling.

use crate::{Network, funnel::Funnel};
use glam::DVec2;
use outflow_building::{Building, Ground, PortalId, geometry::Segment};
use petgraph::{graph::NodeIndex, visit::EdgeRef};
use std::{cmp::Ordering, collections::BinaryHeap};

/// Metres within which two ways are equally long.
const TIE: f64 = 1e-6;
/// Metres added at each corner, so that of two equal ways the straight one is taken.
const CORNER_COST: f64 = 1e-4;
/// The finest sampling of a window: in metres, and as a share of it.
const SAMPLE_STEP: (f64, f64) = (0.1, 1.0 / 24.0);

enum Task {
    /// A funnel comes in by a side of a triangle, from another on the same sheet or not.
    Enter {
        from: Option<NodeIndex>,
        node: NodeIndex,
        side: u8,
        funnel: Funnel,
    },
    /// The shortest way from a corner is known.
    Settle { corner: u32 },
}

struct Queued {
    distance: f64,
    task: Task,
}

pub(crate) struct Search<'a> {
    building: &'a Building,
    network: &'a Network,
    queue: BinaryHeap<Queued>,
    funnels: Vec<Vec<Funnel>>,
    /// The best way so far from each corner, as a funnel with its apex there.
    from_corner: Vec<Option<Funnel>>,
    /// The triangles at each corner; emptied when it is settled.
    fans: Vec<Vec<NodeIndex>>,
}

impl<'a> Search<'a> {
    pub fn new(building: &'a Building, network: &'a Network) -> Self {
        let mut fans = vec![Vec::new(); network.corners.len()];
        for node in network.graph.node_indices() {
            for corner in network.graph[node].corners {
                fans[corner as usize].push(node);
            }
        }
        Self {
            building,
            network,
            queue: BinaryHeap::new(),
            funnels: vec![Vec::new(); network.graph.node_count()],
            from_corner: vec![None; network.corners.len()],
            fans,
        }
    }

    /// Runs to the end, and returns each node's funnels.
    pub fn finish(mut self) -> Vec<Vec<Funnel>> {
        while let Some(Queued { task, .. }) = self.queue.pop() {
            match task {
                Task::Enter {
                    from,
                    node,
                    side,
                    funnel,
                } => {
                    if let Some(window) = self.useful_part(&funnel, funnel.window, node, from) {
                        self.cover(node, Some(side), Funnel { window, ..funnel });
                    }
                }
                Task::Settle { corner } => self.settle(corner),
            }
        }
        self.funnels
    }

    pub fn offer(&mut self, from: Option<NodeIndex>, node: NodeIndex, side: u8, funnel: Funnel) {
        let distance = funnel.straight(funnel.window.nearest(funnel.apex));
        self.queue.push(Queued {
            distance,
            task: Task::Enter {
                from,
                node,
                side,
                funnel,
            },
        });
    }

    /// Gives a triangle a funnel, and passes it on to the corners and through the other sides.
    pub fn cover(&mut self, node: NodeIndex, entered_by: Option<u8>, funnel: Funnel) {
        let network = self.network;
        self.funnels[node.index()].push(funnel);
        for corner in network.graph[node].corners {
            self.reach(corner, &funnel);
        }
        for edge in network.graph.edges(node) {
            let passage = edge.weight();
            if entered_by == Some(passage.leaves_by) {
                continue;
            }
            let Some(window) = funnel.clip(network.side(node, passage.leaves_by)) else {
                continue;
            };
            let mut next = Funnel { window, ..funnel };
            if let Some(portal) = passage.portal {
                next = self.carried(next, portal, network.side(edge.target(), passage.enters_by));
            }
            if next.window.length() <= 1e-9 {
                continue;
            }
            if next.window.offset(next.apex) > 1e-9 {
                let from = passage.portal.is_none().then_some(node);
                self.offer(from, edge.target(), passage.enters_by, next);
            } else if passage.portal.is_some() {
                // The apex is on the threshold itself, and the two sheets share no corners.
                let apex = next.window.nearest(next.apex);
                let (beyond, window) = (next.straight(apex), Segment::new(apex, apex));
                if self.best(edge.target(), apex) > beyond - 10.0 * CORNER_COST {
                    self.cover(
                        edge.target(),
                        Some(passage.enters_by),
                        Funnel {
                            apex,
                            beyond,
                            window,
                            ..next
                        },
                    );
                }
            }
        }
    }

    /// A funnel in the coordinates of the sheet behind a portal, cut to a side there.
    fn carried(&self, funnel: Funnel, portal: PortalId, side: Segment) -> Funnel {
        let portal = self.building.portal(portal);
        let carry = |point: DVec2| portal.transform.transform_point2(point);
        let [from, to] = side.shadow(funnel.window.map(carry));
        // Half of the slope's extra length at each end, so that both ways count the same.
        let slope: f64 = [portal.from, portal.to]
            .map(
                |sheet| match &self.building.sheets()[sheet as usize].ground {
                    Ground::Slope(flight) => (flight.length - flight.run) / 2.0,
                    _ => 0.0,
                },
            )
            .iter()
            .sum();
        Funnel {
            apex: carry(funnel.apex),
            beyond: funnel.beyond + slope + CORNER_COST,
            window: side.part(to, from),
            onward: portal.turn(funnel.onward),
            exit: funnel.exit,
        }
    }

    fn reach(&mut self, corner: u32, funnel: &Funnel) {
        let apex = self.network.corners[corner as usize];
        let beyond = funnel.distance(apex) + CORNER_COST;
        let known = &mut self.from_corner[corner as usize];
        if known.is_none_or(|known| beyond < known.beyond - TIE) {
            let (next, onward) = funnel.corner(apex);
            let onward = if next.distance(apex) < 1e-6 {
                onward
            } else {
                (next - apex).normalize().as_vec2()
            };
            *known = Some(Funnel {
                apex,
                beyond,
                window: Segment::new(apex, apex),
                onward,
                exit: funnel.exit,
            });
            self.queue.push(Queued {
                distance: beyond,
                task: Task::Settle { corner },
            });
        }
    }

    fn settle(&mut self, corner: u32) {
        let Some(funnel) = self.from_corner[corner as usize] else {
            return;
        };
        for node in std::mem::take(&mut self.fans[corner as usize]) {
            let corners = self.network.graph[node].corners;
            let at = corners
                .iter()
                .position(|&other| other == corner)
                .unwrap_or(0) as u8;
            let opposite = self.network.side(node, (at + 1) % 3);
            let wins_nearby = self.best(node, funnel.apex) > funnel.beyond;
            if wins_nearby || self.useful_part(&funnel, opposite, node, None).is_some() {
                self.cover(node, None, funnel);
            }
        }
    }

    /// The stretch of `window` on which `funnel` may beat all that `node` and `from` have.
    fn useful_part(
        &self,
        funnel: &Funnel,
        window: Segment,
        node: NodeIndex,
        from: Option<NodeIndex>,
    ) -> Option<Segment> {
        let length = window.length().max(1e-12);
        let step = (SAMPLE_STEP.0 / length).max(SAMPLE_STEP.1);
        let (mut at, mut before, mut useful) = (0.0_f64, 0.0, None::<[f64; 2]>);
        loop {
            let point = window.at(at);
            // `from` holds this very funnel, so there a tie is no defeat.
            let rival = from.map_or(f64::INFINITY, |from| self.best(from, point) + 2.0 * TIE);
            let lead = self.best(node, point).min(rival) - funnel.straight(point);
            // A lead changes by at most two metres a metre, so a large loss allows a long stride.
            let next = (at + step.max(-lead / (2.0 * length))).min(1.0);
            if lead > TIE {
                useful = Some([useful.map_or(before, |[first, _]| first), next]);
            }
            if at >= 1.0 {
                return useful.map(|[first, last]| window.part(first, last));
            }
            (before, at) = (at, next);
        }
    }

    /// The shortest straight way that a triangle has from a point.
    fn best(&self, node: NodeIndex, point: DVec2) -> f64 {
        (self.funnels[node.index()].iter())
            .filter(|funnel| funnel.bend(point).is_none())
            .fold(f64::INFINITY, |best, funnel| {
                best.min(funnel.straight(point))
            })
    }
}

impl Ord for Queued {
    fn cmp(&self, other: &Self) -> Ordering {
        other.distance.total_cmp(&self.distance)
    }
}

impl PartialOrd for Queued {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Queued {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Queued {}
