//! A stair becomes a gate, and a flight with a portal at each end.

use super::{Assembly, Draft, doubts, polygon, to_micrometre};
use crate::{
    Edge, EdgeKind, Flight, Gate, GateKind, Ground, Item, Portal, Problem, Stair, StairEnd,
    geometry::Segment,
};
use geo::{Area, MultiPolygon};
use glam::DVec2;

impl Assembly {
    pub(super) fn add_stair(&mut self, index: usize, stair: &Stair) -> Result<(), Problem> {
        let (item, name, ends) = (Item::Stair(index), &stair.name, [stair.bottom, stair.top]);
        let next = stair.next_lines();
        let faces = [
            self.cut_stair_end(item, name, "bottom", (ends[0], next[0]))?,
            self.cut_stair_end(item, name, "top", (ends[1], next[1]))?,
        ];
        let drawn = [0, 1].map(|end| faces[end].map(|at| at + self.drafts[ends[end].floor].origin));
        let elevation = ends.map(|end| self.plan.floors[end.floor].elevation);
        let field = if !stair.through.is_empty() {
            "through"
        } else if stair.length.is_some() {
            "length"
        } else {
            "top"
        };
        let flight = Flight::new(stair, drawn, elevation, self.plan.pace_on(index))
            .map_err(|cause| Problem::new(item, field, format!("stair `{name}` {cause}")))?;
        self.warnings.extend(doubts::stair(
            stair,
            &flight,
            drawn,
            elevation[1] - elevation[0],
        ));
        let (gate, sheet) = (self.gates.len(), self.drafts.len());
        let [bottom, _, top, _] = flight.sides();
        self.portals.extend(Portal::pair(
            self.portals.len(),
            gate,
            (ends[0].floor, faces[0]),
            (sheet, bottom),
        ));
        self.portals.extend(Portal::pair(
            self.portals.len(),
            gate,
            (ends[1].floor, faces[1]),
            (sheet, top),
        ));
        self.gates.push(Gate {
            name: name.clone(),
            kind: GateKind::Stair,
            index,
            floor: stair.bottom.floor,
            line: stair.bottom.line,
            width: to_micrometre(flight.width()),
            lies_across: false,
            leaves: Vec::new(),
            open: stair.open,
            max_flow: None,
        });
        let walls = flight.walls();
        let sides = walls.iter().flat_map(|wall| wall.windows(2));
        let mut corners = walls.concat();
        corners.rotate_right(1);
        let outline = polygon(&corners);
        self.drafts.push(Draft {
            origin: DVec2::ZERO,
            area: outline.unsigned_area(),
            outline,
            enclosures: MultiPolygon::empty(),
            edges: sides
                .map(|side| Edge::new(Segment::new(side[0], side[1]), EdgeKind::Wall))
                .collect(),
            ground: Ground::Slope(flight),
        });
        Ok(())
    }

    fn cut_stair_end(
        &mut self,
        item: Item,
        name: &str,
        field: &'static str,
        (end, next): (StairEnd, [DVec2; 2]),
    ) -> Result<Segment, Problem> {
        let floor = &self.plan.floors[end.floor].name;
        let problem = |cause| {
            Problem::new(
                item,
                field,
                format!("the {field} of stair `{name}` {cause}"),
            )
        };
        let face = self.stair_end(&end, next).ok_or_else(|| {
            problem(format!(
                "does not lie on the edge of floor `{floor}`, to within 5 cm"
            ))
        })?;
        if !self.walls[end.floor].cut(face, true) {
            return Err(problem("overlaps an exit or another stair".to_owned()));
        }
        Ok(face)
    }

    /// `next` is the next line across the flight.
    pub(super) fn stair_end(&self, end: &StairEnd, next: [DVec2; 2]) -> Option<Segment> {
        let [line, next] = [end.line, next].map(|line| self.on_floor(end.floor, line));
        self.walls[end.floor].stair_end(line, next.at(0.5))
    }
}
