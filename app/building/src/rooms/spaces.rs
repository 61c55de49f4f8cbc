//! Cuts the surfaces into spaces, and joins those by passages.

use super::{
    Layout, Passage, PassageKind, Space,
    divide::{Cut, Drawn},
    necks::Walls,
};
use crate::{
    Building, EdgeKind, GateId, PassageId, PortalId, SNAP, SpaceId,
    geometry::{
        Segment, outline,
        partition::{Partition, cut},
    },
};
use geo::{MultiPolygon, Polygon};

/// Metres from a wall within which the end of a door or an exit is taken to meet it.
const SEAL: f64 = 0.12;

pub(super) fn drawn(building: &Building, floor: usize) -> Drawn<'_> {
    let sheet = &building.sheets()[floor];
    let on_sheet = |&wall| Segment::from(wall).map(|end| end - sheet.origin);
    let thin_walls: Vec<_> = building.surfaces()[floor]
        .thin_walls
        .iter()
        .map(on_sheet)
        .collect();
    let doors: Vec<_> = doors(building, floor).map(|door| door.1).collect();
    let portals = building
        .portals()
        .iter()
        .filter(|portal| portal.from as usize == floor);
    let across = (portals.clone()).filter(|portal| building.gate(portal.gate).lies_across);
    let mut barriers: Vec<_> = across.map(|portal| portal.segment).collect();
    let walls = Walls::new(&sheet.outline, &thin_walls);
    let ends = doors
        .iter()
        .chain(&barriers)
        .flat_map(|line| [line.a, line.b]);
    let seals: Vec<_> = ends
        .filter_map(|end| {
            Some(Segment::new(
                end,
                walls.faces.nearest(end, SEAL)?.0.nearest(end),
            ))
        })
        .filter(|seal| seal.length() > 1e-4)
        .collect();
    barriers.extend(seals.into_iter().chain(walls.seals()));
    let obstacles = MultiPolygon(building.plan().floors[floor].obstacles.clone());
    Drawn {
        area: &sheet.outline,
        obstacles: outline::shifted(&obstacles, -sheet.origin),
        walls,
        thin_walls,
        barriers,
        doors,
        portals: portals.map(|portal| portal.segment).collect(),
    }
}

/// The clear stretches of the doors that lie across a sheet, as they were drawn.
fn doors(building: &Building, sheet: usize) -> impl Iterator<Item = (GateId, Segment)> {
    (building.sheets()[sheet].edges().iter()).filter_map(|edge| match edge.kind {
        EdgeKind::Door {
            gate,
            forward: true,
        } if building.gate(gate).lies_across => Some((gate, edge.segment())),
        _ => None,
    })
}

impl Layout {
    pub(super) fn add_spaces(
        &mut self,
        building: &Building,
        floor: usize,
        drawn: &Drawn,
        cuts: &[Cut],
    ) {
        let lines = drawn.fixed_cuts().chain(cuts.iter().map(|cut| cut.line));
        self.add_sheet(floor, cut(drawn.area, lines));
        let marked =
            doors(building, floor).map(|(gate, line)| (line, PassageKind::Doorway, Some(gate)));
        for (line, kind, gate) in marked.chain(cuts.iter().map(|cut| (cut.line, cut.kind, None))) {
            for (line, [left, right]) in self.space_index[floor].beside(line) {
                let ways = [(line, left), (line.reversed(), right)];
                self.add_pair(ways.map(|(line, from)| Passage::new(kind, line, from, gate)));
            }
        }
    }

    pub(super) fn add_flights_and_exits(&mut self, building: &Building) {
        for sheet in building.plan().floors.len()..building.surfaces().len() {
            self.add_sheet(sheet, building.sheets()[sheet].outline.0.clone());
        }
        let mut edges = Vec::new();
        for (index, portal) in building.portals().iter().enumerate() {
            if !portal.leaves_floor {
                continue;
            }
            let (sheet, [a, b]) = (&building.sheets()[portal.from as usize], portal.line);
            sheet.edges_near(a.min(b) - SEAL as f32, a.max(b) + SEAL as f32, &mut edges);
            let reach = if building.gate(portal.gate).lies_across {
                0.01
            } else {
                2.0 * SNAP
            };
            for (space, [from, to]) in
                self.space_index[portal.from as usize].left_of(portal.segment, reach)
            {
                let (line, gate) = (portal.segment.part(from, to), Some(portal.gate));
                let mut off =
                    Passage::new(PassageKind::Portal(PortalId::new(index)), line, space, gate);
                for edge in edges.iter().map(|&edge| &sheet.edges()[edge as usize]) {
                    if let EdgeKind::Door {
                        gate,
                        forward: true,
                    } = edge.kind
                        && line.distance(edge.segment().at(0.5)) < 0.01
                    {
                        off.doors.push(gate);
                    }
                }
                if building.exit_of(portal).is_some() {
                    self.passages.push(off);
                    continue;
                }
                let flight = self
                    .spaces
                    .partition_point(|space| space.sheet < portal.to as usize);
                let line = line
                    .reversed()
                    .map(|end| portal.transform.transform_point2(end));
                let mut back = Passage::new(PassageKind::Portal(portal.twin), line, flight, gate);
                back.doors.clone_from(&off.doors);
                self.add_pair([off, back]);
            }
        }
    }

    fn add_sheet(&mut self, sheet: usize, shapes: Vec<Polygon>) {
        self.space_index
            .push(Partition::new(shapes.iter().zip(self.spaces.len()..)));
        self.spaces
            .extend(shapes.into_iter().map(|shape| Space { sheet, shape }));
    }

    fn add_pair(&mut self, [mut there, mut back]: [Passage; 2]) {
        let first = self.passages.len();
        (there.to, there.twin) = (Some(back.from), Some(PassageId::new(first + 1)));
        (back.to, back.twin) = (Some(there.from), Some(PassageId::new(first)));
        self.passages.extend([there, back]);
    }
}

impl Passage {
    fn new(kind: PassageKind, line: Segment, from: usize, gate: Option<GateId>) -> Self {
        Self {
            kind,
            line,
            from: SpaceId::new(from),
            to: None,
            twin: None,
            gate,
            doors: Vec::new(),
        }
    }
}
