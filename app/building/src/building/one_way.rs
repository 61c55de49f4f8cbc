//! Doors and stairs that are passed in one direction only.

use crate::{
    Building, GateId, GateKind, Ground, Item, OneWay, Passage, PassageKind, Portal, Problem,
    geometry::Segment,
};

impl Building {
    /// Whether a door bars those who come from the left of its line, or else from the right.
    #[inline]
    pub fn bars(&self, door: GateId, from_left: bool) -> bool {
        let gate = self.gate(door);
        let towards = (gate.kind == GateKind::Door).then(|| self.plan.doors[gate.index].one_way);
        (towards.flatten())
            .is_some_and(|point| (Segment::from(gate.line).offset(point) > 0.0) == from_left)
    }

    /// Whether a portal leads on to a one-way flight at the end where people step off.
    #[inline]
    pub fn is_wrong_end(&self, portal: &Portal) -> bool {
        let one_way = self
            .stair(self.gate(portal.gate))
            .and_then(|stair| stair.one_way);
        one_way.is_some_and(|one_way| match &self.sheets[portal.to as usize].ground {
            Ground::Slope(flight) => {
                let inward = portal.turn((portal.line[0] - portal.line[1]).perp());
                (flight.up.dot(inward) > 0.0) != (one_way == OneWay::Up)
            }
            _ => false,
        })
    }

    /// Whether a passage runs against a one-way door or stair.
    pub fn is_wrong_way(&self, passage: &Passage) -> bool {
        let (mut along, mut is_wrong_end) = (passage.line.direction(), false);
        if let PassageKind::Portal(portal) = passage.kind {
            let portal = self.portal(portal);
            is_wrong_end = self.is_wrong_end(portal);
            if !portal.leaves_floor {
                along = portal.transform.transform_vector2(along);
            }
        }
        let bars = |&door: &GateId| {
            self.bars(
                door,
                Segment::from(self.gate(door).line).direction().dot(along) > 0.0,
            )
        };
        is_wrong_end
            || passage.gate.iter().any(bars)
            || !passage.doors.is_empty() && passage.doors.iter().all(bars)
    }

    pub(super) fn check_one_way_doors(&self) -> Result<(), Problem> {
        for (index, door) in self.plan.doors.iter().enumerate() {
            if (door.one_way)
                .is_some_and(|point| Segment::from(door.line).offset(point).abs() < 0.01)
            {
                let message = format!(
                    "`one_way` of door `{}` is in line with the door; give a point on the side that people pass to",
                    door.name
                );
                return Err(Problem::new(Item::Door(index), "one_way", message));
            }
        }
        Ok(())
    }
}
