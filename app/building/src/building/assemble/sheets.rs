//! The drafts are finished as surfaces and sheets.

use super::{Assembly, Draft, doubts, polygon};
use crate::{
    Edge, EdgeKind, Ground, Portal, PortalId, SIGHT, Sheet, Surface, SurfaceKind,
    edge_grid::EdgeGrid,
    geometry::{Segment, SegmentIndex, outline},
};

impl Assembly {
    /// Turns what is left of the floors' walls into edges, and describes every surface.
    pub(super) fn raise_walls(&mut self) -> Vec<Surface> {
        let mut surfaces = Vec::new();
        for ((walls, draft), floor) in self
            .walls
            .drain(..)
            .zip(&mut self.drafts)
            .zip(&self.plan.floors)
        {
            let gates = self
                .gates
                .iter()
                .filter(|gate| gate.floor == surfaces.len());
            let openings = SegmentIndex::new(gates.map(|gate| gate.line));
            self.warnings
                .extend(doubts::slit(floor, &walls, draft.origin, &openings));
            let (outline, thin) = walls.standing();
            let faces = thin
                .iter()
                .flat_map(|&wall| [wall, wall.reversed()])
                .chain(outline);
            draft
                .edges
                .extend(faces.map(|face| Edge::new(face, EdgeKind::Wall)));
            surfaces.push(Surface {
                name: floor.name.clone(),
                kind: SurfaceKind::Floor,
                outline: outline::shifted(&draft.outline, draft.origin),
                thin_walls: thin
                    .iter()
                    .map(|wall| [wall.a + draft.origin, wall.b + draft.origin])
                    .collect(),
                area: draft.area,
                elevation: [floor.elevation; 2],
            });
        }
        for (draft, stair) in self.drafts[surfaces.len()..].iter().zip(&self.plan.stairs) {
            if let Ground::Slope(flight) = &draft.ground {
                surfaces.push(Surface {
                    name: stair.name.clone(),
                    kind: SurfaceKind::Stair(stair.kind),
                    outline: match stair.through.is_empty() {
                        true => polygon(&flight.drawn),
                        false => stair.footprint(),
                    },
                    thin_walls: Vec::new(),
                    area: draft.area,
                    elevation: [stair.bottom, stair.top]
                        .map(|end| self.plan.floors[end.floor].elevation),
                });
            }
        }
        surfaces
    }
}

/// Gives each sheet its portals, their posts, and the walls that show through them.
pub(super) fn join(mut drafts: Vec<Draft>, portals: &[Portal]) -> Vec<Sheet> {
    let own: Vec<EdgeGrid> = drafts
        .iter()
        .map(|draft| EdgeGrid::new(draft.edges.clone()))
        .collect();
    let mut near = Vec::new();
    for (index, portal) in portals.iter().enumerate() {
        let (line, back) = (portal.segment, &portals[portal.twin.index()]);
        let is_way_back_in = matches!(drafts[portal.from as usize].ground, Ground::Outside { .. });
        let edges = &mut drafts[portal.from as usize].edges;
        let index = PortalId::new(index);
        edges.push(Edge::new(line, EdgeKind::Portal { portal: index }));
        edges.extend(
            [line.a, line.b].map(|post| Edge::new(Segment::new(post, post), EdgeKind::Wall)),
        );
        if is_way_back_in {
            continue;
        }
        let ([a, b], behind) = (back.line, &own[portal.to as usize]);
        behind.near(a.min(b) - SIGHT, a.max(b) + SIGHT, &mut near);
        let walls = near
            .iter()
            .map(|&at| behind.all()[at as usize])
            .filter(|edge| edge.kind == EdgeKind::Wall);
        for wall in walls {
            let wall = wall
                .segment()
                .map(|end| back.transform.transform_point2(end));
            let beyond = line.a - line.direction().perp() * 1e-3;
            if let Some(part) = wall.left_of(beyond, -line.direction()) {
                edges.push(Edge::new(part, EdgeKind::WallBehind { portal: index }));
            }
        }
    }
    let finish = |Draft {
                      ground,
                      origin,
                      outline,
                      edges,
                      ..
                  }| Sheet {
        ground,
        origin,
        outline,
        edges: EdgeGrid::new(edges),
    };
    drafts.into_iter().map(finish).collect()
}
