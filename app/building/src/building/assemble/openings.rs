//! Exits and doors become gates, and gaps in the walls.

use super::{Assembly, Draft, to_micrometre};
use crate::{
    Edge, EdgeKind, Gate, GateId, GateKind, Ground, Item, Opening, Plan, Portal, Problem,
    geometry::{Segment, SegmentIndex, coord},
    openings::{Fitter, SNAP},
};
use geo::MultiPolygon;

impl Assembly {
    /// Fits the exits or the doors to the walls, and to each floor's thresholds.
    pub(super) fn fit(&mut self, kind: GateKind, thresholds: &[Vec<Segment>]) {
        let Plan {
            floors,
            exits,
            doors,
            ..
        } = &mut self.plan;
        let (own, others) = if kind == GateKind::Exit {
            (exits, doors)
        } else {
            (doors, exits)
        };
        for (number, (floor, walls)) in floors.iter_mut().zip(&mut self.walls).enumerate() {
            let origin = self.drafts[number].origin;
            let others = others.iter().filter(|other| other.floor == number);
            let mut fitter = Fitter {
                kind,
                walls,
                origin,
                thresholds: SegmentIndex::new(thresholds[number].iter().copied()),
                others: SegmentIndex::new(others.map(|other| other.line.map(|end| end - origin))),
                warnings: &mut self.warnings,
                moves: &mut self.moves,
            };
            let own = own.iter_mut().filter(|own| own.floor == number);
            for jamb in fitter.fit(&mut Vec::from_iter(own)) {
                floor.walls.push(vec![coord(jamb.a), coord(jamb.b)].into());
                walls.jambs.push(jamb.map(|end| end - origin));
            }
        }
    }

    /// Tells each door the others that it meets end to end.
    pub(super) fn join_leaves(&mut self) {
        let doors = self.plan.exits.len()..self.plan.exits.len() + self.plan.doors.len();
        let lines = SegmentIndex::numbered(doors.clone().map(|door| (self.gates[door].line, door)));
        for door in doors {
            let Gate { floor, line, .. } = self.gates[door];
            for (_, other) in lines.near(line.into(), SNAP) {
                let pair = [line, self.gates[other].line].map(|own| self.on_floor(floor, own));
                if self.gates[other].floor == floor && self.walls[floor].are_leaves(pair) {
                    self.gates[door].leaves.push(GateId::new(other));
                }
            }
        }
    }

    pub(super) fn add_exit(&mut self, index: usize, exit: &Opening) -> Result<(), Problem> {
        let item = Item::Exit(index);
        let (floor, what) = (exit.floor, format!("exit `{}`", exit.name));
        let lie = self.walls[floor].lie(self.on_floor(floor, exit.line));
        let faces: Vec<Segment> = if lie.across.is_empty() {
            lie.on_edge.clone()
        } else {
            lie.across
                .iter()
                .flat_map(|&piece| [piece, piece.reversed()])
                .collect()
        };
        if faces.is_empty() {
            let message = format!(
                "{what} is off the plan: its line is neither within 5 cm of the edge of floor `{}` nor across it",
                self.plan.floors[floor].name
            );
            return Err(Problem::new(item, "line", message));
        }
        for &face in &faces {
            if !self.walls[floor].cut(face, lie.across.is_empty()) {
                return Err(Problem::new(
                    item,
                    "line",
                    format!("{what} overlaps another exit"),
                ));
            }
            let sheet = self.plan.floors.len() + self.plan.stairs.len() + self.outside.len();
            self.portals.extend(Portal::pair(
                self.portals.len(),
                self.gates.len(),
                (floor, face),
                (sheet, face.reversed()),
            ));
            self.outside.push(Draft {
                ground: Ground::Outside {
                    away: -face.direction().perp().as_vec2(),
                },
                origin: self.drafts[floor].origin,
                outline: MultiPolygon::empty(),
                area: 0.0,
                enclosures: MultiPolygon::empty(),
                edges: Vec::new(),
            });
        }
        let lies_across = !lie.across.is_empty();
        let pieces = if lies_across { lie.across } else { lie.on_edge };
        self.add_opening(GateKind::Exit, index, exit, &pieces, lies_across);
        Ok(())
    }

    /// Returns a door that stands on one of its floor's `thresholds`, as its gate and its line.
    pub(super) fn add_door(
        &mut self,
        index: usize,
        door: &Opening,
        thresholds: &[Segment],
    ) -> Result<Option<(usize, Segment)>, Problem> {
        let (floor, what) = (door.floor, format!("door `{}`", door.name));
        let line = self.on_floor(floor, door.line);
        let lie = self.walls[floor].lie(line);
        if lie.across.is_empty()
            && let Some(face) = thresholds
                .iter()
                .find(|face| face.distance(line.at(0.5)) <= SNAP)
        {
            let [from, to] = face.shadow(line);
            self.add_opening(GateKind::Door, index, door, &[face.part(from, to)], false);
            return Ok(Some((self.gates.len() - 1, line)));
        } else if lie.across.is_empty() {
            let name = &self.plan.floors[floor].name;
            let message = format!(
                "{what} does not lie across the walkable area of floor `{name}`, nor on an exit or the end of a stair"
            );
            return Err(Problem::new(Item::Door(index), "line", message));
        }
        let gate = GateId::new(self.gates.len());
        for &piece in &lie.across {
            self.walls[floor].cut(piece, false);
            for (face, forward) in [(piece, true), (piece.reversed(), false)] {
                self.drafts[floor]
                    .edges
                    .push(Edge::new(face, EdgeKind::Door { gate, forward }));
            }
        }
        self.add_opening(GateKind::Door, index, door, &lie.across, true);
        Ok(None)
    }

    fn add_opening(
        &mut self,
        kind: GateKind,
        index: usize,
        opening: &Opening,
        pieces: &[Segment],
        lies_across: bool,
    ) {
        let drawn = opening.line[0].distance(opening.line[1]);
        let clear = |&piece: &Segment| match lies_across {
            true => self.walls[opening.floor].clear_width(piece),
            false => piece.length(),
        };
        let width = pieces.iter().map(clear).sum::<f64>().min(drawn);
        if drawn - width > 2.0 * SNAP {
            let what = if kind == GateKind::Exit {
                "exit"
            } else {
                "door"
            };
            self.warnings.push(format!(
                "{what} `{}` is drawn {drawn:.2} m wide, but only {width:.2} m of it is clear",
                opening.name
            ));
        }
        self.gates.push(Gate {
            name: opening.name.clone(),
            kind,
            index,
            floor: opening.floor,
            line: opening.line,
            width: to_micrometre(width),
            lies_across,
            leaves: Vec::new(),
            open: opening.open,
            max_flow: opening.max_flow,
        });
    }
}
