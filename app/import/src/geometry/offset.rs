//! Areas with their edges moved out or in. Corners stay sharp.

use super::{Area, direction, ring_segments, signed_area, strip};
use glam::DVec2;

/// The ground that the edges sweep when they move so many metres to their left.
fn swept(area: &Area, left: f64) -> Area {
    let mut pieces = Vec::new();
    for ring in area.rings() {
        let edges = Vec::from_iter(ring_segments(ring));
        for (&edge, &next) in edges.iter().zip(edges.iter().cycle().skip(1)) {
            pieces.push(strip(edge, 0.0, left));
            let (ahead, onward) = (direction(edge), direction(next));
            if ahead.perp_dot(onward) * left < 0.0 {
                pieces.push(mitre(edge[1], [ahead, onward], left));
            }
        }
    }
    for piece in pieces.iter_mut().filter(|piece| signed_area(piece) < 0.0) {
        piece.reverse();
    }
    Area::wound(&pieces)
}

/// The wedge that opens between two edges at their corner. A very sharp one is cut short.
fn mitre(corner: DVec2, [ahead, onward]: [DVec2; 2], left: f64) -> Vec<DVec2> {
    let half_turn = ahead.perp_dot(onward).abs() / (1.0 + ahead.dot(onward)).max(1e-9);
    let reach = left.abs() * half_turn.min(2.0);
    let [from, to] = [ahead, onward].map(|along| corner + along.perp() * left);
    vec![corner, from, from + ahead * reach, to - onward * reach, to]
}

impl Area {
    pub(crate) fn grown(&self, metres: f64) -> Self {
        let area = self.cleaned();
        area.plus(&swept(&area, -metres))
    }

    pub(crate) fn shrunk(&self, metres: f64) -> Self {
        let area = self.cleaned();
        area.minus(&swept(&area, metres))
    }

    /// With the gaps filled that are narrower than so many metres.
    pub(crate) fn closed(&self, gap: f64) -> Self {
        self.grown(gap / 2.0).shrunk(gap / 2.0).plus(self).cleaned()
    }

    /// Without the parts that are narrower than so many metres.
    pub(crate) fn opened(&self, width: f64) -> Self {
        let core = self.shrunk(width / 2.0);
        core.grown(width / 2.0 + 0.002).within(self).cleaned()
    }
}
