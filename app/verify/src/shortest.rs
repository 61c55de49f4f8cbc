//! The shortest way that a round body can take, by a visibility graph: slow, and sure.

use crate::walls::{self, Segment};
use outflow_building::DVec2;
use petgraph::{algo::dijkstra, graph::UnGraph};
use std::f64::consts::TAU;

/// Points round each corner; the polygon that they make is under 0.6% longer than the arc.
const SIDES: usize = 24;

/// Metres from `start` until the centre reaches `exit`, keeping `radius` from all walls.
pub(crate) fn length(walls: &[Segment], start: DVec2, exit: Segment, radius: f64) -> f64 {
    let clear = |a: DVec2, b: DVec2| walls.iter().all(|&wall| gap([a, b], wall) > radius - 1e-6);
    let mut corners = walls.concat();
    corners.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    corners.dedup();
    let reach = radius / libm::cos(TAU / SIDES as f64 / 2.0);
    let ring = (0..SIDES).map(|side| DVec2::from_angle(TAU * side as f64 / SIDES as f64) * reach);
    let round = corners
        .iter()
        .flat_map(|&corner| ring.clone().map(move |offset| corner + offset));
    let points: Vec<_> = [start]
        .into_iter()
        .chain(round.filter(|&at| clear(at, at)))
        .collect();

    let inward = (exit[1] - exit[0]).normalize() * radius;
    let goal = points.len() as u32;
    let mut edges = Vec::new();
    for (from, &a) in (0..).zip(&points) {
        let out = walls::nearest(a, [exit[0] + inward, exit[1] - inward]);
        let others = (0..from).zip(points.iter().copied()).chain([(goal, out)]);
        edges.extend(
            others
                .filter(|&(_, b)| clear(a, b))
                .map(|(to, b)| (from, to, a.distance(b))),
        );
    }
    let graph = UnGraph::<(), f64>::from_edges(edges);
    let lengths = dijkstra(&graph, 0.into(), Some(goal.into()), |edge| *edge.weight());
    lengths
        .get(&petgraph::graph::NodeIndex::from(goal))
        .copied()
        .unwrap_or(f64::NAN)
}

fn gap(first: Segment, second: Segment) -> f64 {
    let ends = |[a, b]: Segment, other| walls::distance(a, other).min(walls::distance(b, other));
    if walls::crosses(first, second) {
        0.0
    } else {
        ends(first, second).min(ends(second, first))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hairpin_is_two_straights_and_half_a_circle() {
        let at = DVec2::new;
        let walls = [[at(-9.0, 0.0), at(5.0, 0.0)]];
        let found = length(&walls, at(0.0, -0.2), [at(0.0, 0.0), at(0.0, 1.0)], 0.2);
        let exact = 10.0 + 0.2 * TAU / 2.0;
        assert!((exact..exact + 0.01).contains(&found), "{found}");
    }
}
