//! Dijkstra's search across one space, carrying funnels in place of single distances.
//!
//! Distances between the triangles' centres mislead in long thin triangles. A funnel that spreads
//! from triangle to triangle knows the true distance at each point that it covers, and every
//! corner that the search reaches starts new ones into its shadow. This is the continuous Dijkstra
//! method of Mitchell, Mount and Papadimitriou (1987), with the overlaps trimmed by sampling.

use crate::{
    funnel::{CORNER_COST, Funnel},
    mesh::Mesh,
};
use glam::DVec2;
use outflow_building::geometry::Segment;
use std::{cmp::Ordering, collections::BinaryHeap, hint::select_unpredictable};

/// Metres within which two ways are equally long.
const TIE: f64 = 1e-6;
/// The finest sampling of a window: in metres, and as a share of it.
const SAMPLE_STEP: (f64, f64) = (0.1, 1.0 / 24.0);

/// Where a search begins: a triangle, and a funnel that leads out of it.
#[derive(Clone, Copy)]
pub(crate) struct Seed {
    pub triangle: u32,
    pub place: Place,
    pub funnel: Funnel,
}

/// Where in its triangle a seed is.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    /// At a goal.
    Inside,
    /// At a point of a side, where ways may bend.
    Corner,
    /// Its window is in this side.
    Side(u8),
}

/// The funnels of all the triangles of a mesh.
pub(crate) struct Funnels {
    /// Where each triangle's begin.
    starts: Vec<u32>,
    all: Vec<Funnel>,
}

impl Funnels {
    pub fn search(mesh: &Mesh, seeds: &[Seed]) -> Self {
        let mut search = Search::new(mesh);
        for seed in seeds {
            match seed.place {
                Place::Inside => search.cover(seed.triangle, None, seed.funnel),
                Place::Corner => search.start_at(seed.triangle, seed.funnel),
                Place::Side(side) => search.offer(None, seed.triangle, side, seed.funnel),
            }
        }
        let (lists, mut starts) = (search.finish(), vec![0]);
        starts.extend(lists.iter().scan(0, |count, list| {
            *count += list.len() as u32;
            Some(*count)
        }));
        let all = lists.concat();
        Self { starts, all }
    }

    #[inline]
    pub fn of(&self, triangle: u32) -> &[Funnel] {
        let [first, end] = [0, 1].map(|next| self.starts[triangle as usize + next] as usize);
        &self.all[first..end]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.all[..])
    }
}

enum Task {
    /// A funnel comes in by a side of a triangle, from another or through a passage.
    Enter {
        from: Option<u32>,
        node: u32,
        side: u8,
        funnel: Funnel,
    },
    /// Ways may bend at a point of a triangle's side.
    Start { node: u32, funnel: Funnel },
    /// The shortest way from a corner is known.
    Settle { corner: u32 },
}

struct Queued {
    distance: f64,
    task: Task,
}

struct Search<'a> {
    mesh: &'a Mesh,
    queue: BinaryHeap<Queued>,
    funnels: Vec<Vec<Funnel>>,
    /// The best way so far from each corner, as a funnel with its apex there.
    from_corner: Vec<Option<Funnel>>,
    /// The triangles at each corner; emptied when it is settled.
    fans: Vec<Vec<u32>>,
}

impl<'a> Search<'a> {
    fn new(mesh: &'a Mesh) -> Self {
        let mut fans = vec![Vec::new(); mesh.corners.len()];
        for (node, triangle) in (0..).zip(&mesh.triangles) {
            for corner in triangle.corners {
                fans[corner as usize].push(node);
            }
        }
        Self {
            mesh,
            queue: BinaryHeap::new(),
            funnels: vec![Vec::new(); mesh.triangles.len()],
            from_corner: vec![None; mesh.corners.len()],
            fans,
        }
    }

    /// Runs to the end, and returns each node's funnels.
    fn finish(mut self) -> Vec<Vec<Funnel>> {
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
                Task::Start { node, funnel } => {
                    if self.best(node, funnel.apex) > funnel.beyond - 20.0 * CORNER_COST {
                        self.cover(node, None, funnel);
                    }
                }
                Task::Settle { corner } => self.settle(corner),
            }
        }
        self.funnels
    }

    fn offer(&mut self, from: Option<u32>, node: u32, side: u8, funnel: Funnel) {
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

    fn start_at(&mut self, node: u32, funnel: Funnel) {
        self.queue.push(Queued {
            distance: funnel.beyond,
            task: Task::Start { node, funnel },
        });
    }

    /// Gives a triangle a funnel, and passes it on to the corners and through the other sides.
    fn cover(&mut self, node: u32, entered_by: Option<u8>, funnel: Funnel) {
        let triangle = &self.mesh.triangles[node as usize];
        self.funnels[node as usize].push(funnel);
        for corner in triangle.corners {
            self.reach(corner, &funnel);
        }
        for (side, beyond) in (0..).zip(triangle.beyond) {
            if let Some((next, its_side)) = beyond
                && entered_by != Some(side)
                && let Some(window) = funnel.clip(self.mesh.side(node, side))
                && window.length() > 1e-9
                && window.offset(funnel.apex) > 1e-9
            {
                self.offer(Some(node), next, its_side, Funnel { window, ..funnel });
            }
        }
    }

    fn reach(&mut self, corner: u32, funnel: &Funnel) {
        let apex = self.mesh.corners[corner as usize];
        let beyond = funnel.distance(apex) + CORNER_COST;
        let known = &mut self.from_corner[corner as usize];
        if known.is_none_or(|known| beyond < known.beyond - TIE) {
            *known = Some(funnel.bending_at(apex));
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
            let corners = self.mesh.triangles[node as usize].corners;
            let at = corners
                .iter()
                .position(|&other| other == corner)
                .unwrap_or(0) as u8;
            let opposite = self.mesh.side(node, (at + 1) % 3);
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
        node: u32,
        from: Option<u32>,
    ) -> Option<Segment> {
        let length = window.length().max(1e-12);
        let step = (SAMPLE_STEP.0 / length).max(SAMPLE_STEP.1);
        let lead_at = |at: f64| {
            let point = window.at(at);
            // `from` holds this very funnel, so there a tie is no defeat.
            let rival = from.map_or(f64::INFINITY, |from| self.best(from, point) + 2.0 * TIE);
            self.best(node, point).min(rival) - funnel.straight(point)
        };
        let (mut at, mut before, mut useful) = (0.0_f64, 0.0, None::<[f64; 2]>);
        loop {
            let lead = lead_at(at);
            // A lead changes by at most two metres a metre, so a large loss allows a long stride.
            let next = (at + step.max(-lead / (2.0 * length))).min(1.0);
            if lead > TIE {
                if useful.is_none() && lead_at(1.0) > TIE {
                    return Some(window.part(before, 1.0));
                }
                useful = Some([useful.map_or(before, |[first, _]| first), next]);
            }
            if at >= 1.0 {
                return useful.map(|[first, last]| window.part(first, last));
            }
            (before, at) = (at, next);
        }
    }

    /// The shortest straight way that a triangle has from a point.
    #[inline]
    fn best(&self, node: u32, point: DVec2) -> f64 {
        let mut best = f64::INFINITY;
        for funnel in &self.funnels[node as usize] {
            let ([left, right], metres) = (funnel.hidden(point), funnel.straight(point));
            best = select_unpredictable(!(left | right) & (metres < best), metres, best);
        }
        best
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
