//! Doors that stand on an exit or on the end of a stair.
//!
//! A stride is held against the edges of the sheet that it starts on, so such a door has its faces
//! on both sheets.

use super::Assembly;
use crate::{
    Edge, EdgeKind, GateId,
    geometry::{Segment, SegmentIndex},
    openings::SNAP,
};
use std::collections::BTreeMap;

/// Metres of a threshold beside its doors that are left open as rounding.
const CRACK: f64 = 0.01;

impl Assembly {
    /// For each floor, the exits on its edge and the ends of its stairs.
    pub(super) fn thresholds(&self) -> Vec<Vec<Segment>> {
        let mut faces = vec![Vec::new(); self.plan.floors.len()];
        for portal in self.portals.iter().filter(|portal| portal.leaves_floor) {
            if !self.gates[portal.gate.index()].lies_across {
                faces[portal.from as usize].push(portal.segment);
            }
        }
        for stair in &self.plan.stairs {
            for (end, next) in [stair.bottom, stair.top].iter().zip(stair.next_lines()) {
                faces[end.floor].extend(self.stair_end(end, next));
            }
        }
        faces
    }

    /// Hangs doors, each a gate with its line, on the portals that they lie on. What the doors
    /// leave of a portal is wall.
    pub(super) fn hang_doors(&mut self, doors: &[(usize, Segment)]) {
        let mut portals = vec![Vec::new(); self.plan.floors.len()];
        for (index, portal) in self.portals.iter().enumerate() {
            if portal.leaves_floor {
                portals[portal.from as usize].push((portal.segment, index));
            }
        }
        let portals = Vec::from_iter(portals.into_iter().map(SegmentIndex::numbered));
        let mut hung = BTreeMap::<_, Vec<_>>::new();
        for &(index, line) in doors {
            let (gate, floor) = (GateId::new(index), self.gates[index].floor);
            if let Some((face, portal)) = portals[floor].nearest(line.at(0.5), SNAP) {
                let (shares, forward) =
                    (face.shadow(line), face.share(line.a) < face.share(line.b));
                let faces = [forward, !forward].map(|forward| EdgeKind::Door { gate, forward });
                self.bar(portal, shares, faces);
                hung.entry(portal).or_default().push((shares, index));
            }
        }
        for (portal, mut doors) in hung {
            doors.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
            let (width, mut start, mut walled) = (self.portals[portal].segment.length(), 0.0, 0.0);
            for [from, to] in doors.iter().map(|door| door.0).chain([[1.0; 2]]) {
                if (from - start) * width > CRACK {
                    self.bar(portal, [start, from], [EdgeKind::Wall; 2]);
                    walled += (from - start) * width;
                }
                start = to.max(start);
            }
            if walled > 0.0 {
                let gates = [doors[0].1, self.portals[portal].gate.index()];
                let [door, way] = gates.map(|gate| &self.gates[gate].name);
                self.warnings.push(format!(
                    "door `{door}` leaves {walled:.2} m of the {width:.2} m of `{way}`, which is taken as wall"
                ));
            }
        }
    }

    /// Puts an edge between two shares of a portal that leaves a floor, on both of its sheets.
    /// `faces` are that which runs as the portal does, and that which runs against it.
    fn bar(&mut self, portal: usize, [from, to]: [f64; 2], faces: [EdgeKind; 2]) {
        let portal = &self.portals[portal];
        let twin = self.portals[portal.twin.index()].segment.reversed();
        let [near, far] = [portal.segment, twin].map(|line| line.part(from, to));
        let mut sides = vec![(portal.to, far)];
        match faces[0] {
            EdgeKind::Wall => self.walls[portal.from as usize].jambs.push(near),
            _ => sides.push((portal.from, near)),
        }
        // The ground beyond an exit is not among the drafts, and nobody comes back from it.
        for (sheet, line) in sides {
            if let Some(draft) = self.drafts.get_mut(sheet as usize) {
                draft.edges.push(Edge::new(line, faces[0]));
                draft.edges.push(Edge::new(line.reversed(), faces[1]));
            }
        }
    }
}
