//! Joins loose lines end to end.

use super::{Segment, reading_order};
use glam::DVec2;
use outflow_building::geometry::SegmentIndex;

/// Paths that have been joined.
pub(crate) struct Chain {
    /// Its points; a ring does not repeat its first.
    pub(crate) points: Vec<DVec2>,
    pub(crate) closed: bool,
    /// Where it jumps from one path's end to the next.
    pub(crate) gaps: Vec<Segment>,
}

/// Joins ends that are within `reach`, nearest first. Paths have at least two points.
pub(crate) fn chains(paths: &[Vec<DVec2>], reach: f64) -> Vec<Chain> {
    // Path k has the ends 2k and 2k + 1.
    let partner = pair_ends(paths, reach);
    let mut used = vec![false; paths.len()];
    let loose = (0..partner.len()).filter(|&end| partner[end].is_none());
    let mut chains = Vec::new();
    for start in loose.chain(0..partner.len()) {
        let (mut points, mut gaps) = (Vec::<DVec2>::new(), Vec::new());
        let mut next = Some(start);
        while let Some(end) = next.filter(|&end| !used[end / 2]) {
            used[end / 2] = true;
            let mut path = paths[end / 2].clone();
            if end % 2 == 1 {
                path.reverse();
            }
            gaps.extend(points.last().map(|&last| [last, path[0]]));
            points.extend(path);
            next = partner[end ^ 1];
        }
        points.dedup();
        let Some(&last) = points.last() else { continue };
        let closed = next.is_some();
        if closed {
            gaps.push([last, points[0]]);
            points.pop_if(|_| last == gaps[gaps.len() - 1][1]);
        }
        gaps.retain(|[a, b]| a != b);
        chains.push(Chain {
            points,
            closed,
            gaps,
        });
    }
    chains
}

fn pair_ends(paths: &[Vec<DVec2>], reach: f64) -> Vec<Option<usize>> {
    let ends: Vec<_> = paths
        .iter()
        .flat_map(|path| [path[0], path[path.len() - 1]])
        .collect();
    let mut partner = vec![None; ends.len()];
    let mut order = Vec::from_iter(0..ends.len());
    order.sort_by(|&a, &b| reading_order(ends[a], ends[b]));
    // Ends that coincide need no search. A path that closes by itself keeps to itself.
    for end in (0..ends.len()).filter(|&end| ends[end] == ends[end ^ 1]) {
        partner[end] = Some(end ^ 1);
    }
    order.retain(|&end| partner[end].is_none());
    for group in order.chunk_by(|&a, &b| ends[a] == ends[b]) {
        for pair in group.chunks_exact(2) {
            (partner[pair[0]], partner[pair[1]]) = (Some(pair[1]), Some(pair[0]));
        }
    }
    order.retain(|&end| partner[end].is_none());
    let loose = SegmentIndex::numbered(order.iter().map(|&end| ([ends[end]; 2], end)));
    let mut near = Vec::new();
    for &end in &order {
        let others = loose.within(ends[end], reach);
        let others = others.map(|(_, other)| other).filter(|&other| other != end);
        // A single line is no ring, however short.
        let others = others.filter(|&other| other != end ^ 1 || paths[end / 2].len() > 2);
        near.extend(
            others
                .take(32)
                .map(|other| (ends[end].distance(ends[other]), end, other)),
        );
    }
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (_, end, other) in near {
        if partner[end].is_none() && partner[other].is_none() {
            (partner[end], partner[other]) = (Some(other), Some(end));
        }
    }
    partner
}
