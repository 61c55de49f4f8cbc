//! From a plan to sheets, gates and portals.

use super::{Building, Gate, GateKind, Surface, SurfaceKind};
use crate::{
    Edge, EdgeKind, Flight, Floor, GateId, Ground, Item, Opening, Plan, Portal, PortalId, Problem,
    SIGHT, Sheet, Stair, StairEnd,
    edge_grid::EdgeGrid,
    geometry::{Segment, coord, outline, point, show},
    openings::{Lie, SNAP, Walls},
};
use geo::{Area, BooleanOps, BoundingRect, MultiPolygon, Orient, Polygon, orient::Direction};
use glam::DVec2;

/// Metres that a body needs to slip past the end of a line.
const BODY_WIDTH: f64 = 0.39;

/// A sheet whose edges are still being collected.
struct Draft {
    ground: Ground,
    origin: DVec2,
    outline: MultiPolygon,
    edges: Vec<Edge>,
}

struct Assembly<'a> {
    plan: &'a Plan,
    walls: Vec<Walls<'a>>,
    drafts: Vec<Draft>,
    outside: Vec<Draft>,
    gates: Vec<Gate>,
    portals: Vec<Portal>,
    warnings: Vec<String>,
}

pub(super) fn assemble(plan: Plan) -> Result<Building, Problem> {
    let drafts: Vec<Draft> = plan
        .floors
        .iter()
        .enumerate()
        .map(draft_floor)
        .collect::<Result<_, _>>()?;
    let outlines: Vec<MultiPolygon> = drafts
        .iter()
        .map(|draft| outline::straightened(&draft.outline))
        .collect();
    let walls =
        (plan.floors.iter().zip(&drafts).zip(&outlines)).map(|((floor, draft), outline)| {
            let thin: Vec<_> = floor.walls.iter().map(outline::straightened_line).collect();
            let thin = thin.iter().flat_map(Segment::along);
            Walls::new(outline, thin.map(|wall| wall.map(|end| end - draft.origin)))
        });
    let mut assembly = Assembly {
        plan: &plan,
        walls: walls.collect(),
        drafts,
        outside: Vec::new(),
        gates: Vec::new(),
        portals: Vec::new(),
        warnings: Vec::new(),
    };
    for (index, exit) in plan.exits.iter().enumerate() {
        assembly.add_exit(index, exit)?;
    }
    for (index, door) in plan.doors.iter().enumerate() {
        assembly.add_door(index, door)?;
    }
    for (index, stair) in plan.stairs.iter().enumerate() {
        assembly.add_stair(index, stair)?;
    }
    let surfaces = assembly.raise_walls();
    let Assembly {
        mut drafts,
        outside,
        gates,
        portals,
        warnings,
        ..
    } = assembly;
    drafts.extend(outside);
    let sheets = join(drafts, &portals);
    Ok(Building {
        plan,
        surfaces,
        gates,
        sheets,
        portals,
        warnings,
    })
}

fn draft_floor((index, floor): (usize, &Floor)) -> Result<Draft, Problem> {
    let name = &floor.name;
    let problem = |field, message| Problem::new(Item::Floor(index), field, message);
    let origin = floor
        .walkable
        .bounding_rect()
        .map_or(DVec2::ZERO, |bounds| point(bounds.center()).round());
    let walkable = outline::join(&floor.walkable.0, origin).map_err(|(_, cause)| {
        problem("walkable", format!("the outline of floor `{name}` {cause}"))
    })?;
    let obstacles = outline::join(&floor.obstacles, origin).map_err(|(at, cause)| {
        problem(
            "obstacles",
            format!("an obstacle of floor `{name}` {cause}"),
        )
        .at(at)
    })?;
    let mut outline = walkable.difference(&obstacles).orient(Direction::Default);
    outline.0.retain(|part| part.unsigned_area() > 1e-6);
    if outline.0.is_empty() {
        return Err(problem(
            "walkable",
            format!("floor `{name}` has no walkable area"),
        ));
    }
    let ground = Ground::Level {
        elevation: floor.elevation,
        speed_factor: floor.speed_factor as f32,
    };
    Ok(Draft {
        ground,
        origin,
        outline,
        edges: Vec::new(),
    })
}

impl Assembly<'_> {
    fn add_exit(&mut self, index: usize, exit: &Opening) -> Result<(), Problem> {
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
                edges: Vec::new(),
            });
        }
        self.add_opening(GateKind::Exit, index, &what, exit, &lie);
        Ok(())
    }

    fn add_door(&mut self, index: usize, door: &Opening) -> Result<(), Problem> {
        let (floor, what) = (door.floor, format!("door `{}`", door.name));
        let lie = self.walls[floor].lie(self.on_floor(floor, door.line));
        if lie.across.is_empty() {
            let name = &self.plan.floors[floor].name;
            let message = format!("{what} does not lie across the walkable area of floor `{name}`");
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
        self.add_opening(GateKind::Door, index, &what, door, &lie);
        Ok(())
    }

    fn add_opening(
        &mut self,
        kind: GateKind,
        index: usize,
        what: &str,
        opening: &Opening,
        lie: &Lie,
    ) {
        let lies_across = !lie.across.is_empty();
        let pieces = if lies_across {
            &lie.across
        } else {
            &lie.on_edge
        };
        let drawn = opening.line[0].distance(opening.line[1]);
        let width = pieces
            .iter()
            .map(|piece| piece.length())
            .sum::<f64>()
            .min(drawn);
        if drawn - width > 2.0 * SNAP {
            self.warnings.push(format!(
                "{what} is drawn {drawn:.2} m wide, but only {width:.2} m of it is clear"
            ));
        }
        let mut ends = pieces.iter().flat_map(|piece| [piece.a, piece.b]);
        if let Some(end) = ends.find(|&end| !self.walls[opening.floor].is_near(end, BODY_WIDTH)) {
            let place = show(end + self.drafts[opening.floor].origin);
            self.warnings.push(format!(
                "{what} stops short of the wall at {place}: people can walk round it"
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
            open: opening.open,
            max_flow: opening.max_flow,
        });
    }

    fn add_stair(&mut self, index: usize, stair: &Stair) -> Result<(), Problem> {
        let (item, name, ends) = (Item::Stair(index), &stair.name, [stair.bottom, stair.top]);
        let faces = [
            self.cut_stair_end(item, name, "bottom", ends[0])?,
            self.cut_stair_end(item, name, "top", ends[1])?,
        ];
        let drawn = [0, 1].map(|end| faces[end].map(|at| at + self.drafts[ends[end].floor].origin));
        let elevation = ends.map(|end| self.plan.floors[end.floor].elevation);
        let field = if stair.length.is_some() {
            "length"
        } else {
            "top"
        };
        let flight = Flight::new(stair.kind, drawn, elevation, stair.length)
            .map_err(|cause| Problem::new(item, field, format!("stair `{name}` {cause}")))?;
        if stair.length.is_none() && !flight.is_straight() {
            self.warnings.push(format!(
                "the two lines of stair `{name}` do not face each other, so it is taken as a straight flight {:.2} m long; give its `length` if that is wrong",
                flight.length
            ));
        }
        let (gate, sheet) = (self.gates.len(), self.drafts.len());
        let [bottom, right, top, left] = flight.sides();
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
            width: to_micrometre(bottom.length().min(top.length())),
            lies_across: false,
            open: stair.open,
            max_flow: None,
        });
        self.drafts.push(Draft {
            origin: DVec2::ZERO,
            outline: quadrilateral(flight.corners),
            edges: [right, left]
                .map(|side| Edge::new(side, EdgeKind::Wall))
                .into(),
            ground: Ground::Slope(flight),
        });
        Ok(())
    }

    fn cut_stair_end(
        &mut self,
        item: Item,
        name: &str,
        field: &'static str,
        end: StairEnd,
    ) -> Result<Segment, Problem> {
        let line = self.on_floor(end.floor, end.line);
        let floor = &self.plan.floors[end.floor].name;
        let problem = |cause| {
            Problem::new(
                item,
                field,
                format!("the {field} of stair `{name}` {cause}"),
            )
        };
        let face = (self.walls[end.floor].lie(line).on_edge.into_iter())
            .filter(|face| face.length() > line.length() - 4.0 * SNAP)
            .min_by(|a, b| {
                line.distance(a.at(0.5))
                    .total_cmp(&line.distance(b.at(0.5)))
            })
            .ok_or_else(|| {
                problem(format!(
                    "does not lie on the edge of floor `{floor}`, to within 5 cm"
                ))
            })?;
        if !self.walls[end.floor].cut(face, true) {
            return Err(problem("overlaps an exit or another stair".to_owned()));
        }
        Ok(face)
    }

    fn on_floor(&self, floor: usize, [a, b]: [DVec2; 2]) -> Segment {
        Segment::new(a, b).map(|end| end - self.drafts[floor].origin)
    }

    /// Turns what is left of the floors' walls into edges, and describes every surface.
    fn raise_walls(&mut self) -> Vec<Surface> {
        let mut surfaces = Vec::new();
        for ((walls, draft), floor) in self
            .walls
            .drain(..)
            .zip(&mut self.drafts)
            .zip(&self.plan.floors)
        {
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
                area: draft.outline.unsigned_area(),
                elevation: [floor.elevation; 2],
            });
        }
        for (draft, stair) in self.drafts[surfaces.len()..].iter().zip(&self.plan.stairs) {
            if let Ground::Slope(flight) = &draft.ground {
                surfaces.push(Surface {
                    name: stair.name.clone(),
                    kind: SurfaceKind::Stair(stair.kind),
                    outline: quadrilateral(flight.drawn),
                    thin_walls: Vec::new(),
                    area: draft.outline.unsigned_area(),
                    elevation: [stair.bottom, stair.top]
                        .map(|end| self.plan.floors[end.floor].elevation),
                });
            }
        }
        surfaces
    }
}

/// Gives each sheet its portals, their posts, and the walls that show through them.
fn join(mut drafts: Vec<Draft>, portals: &[Portal]) -> Vec<Sheet> {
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
                  }| Sheet {
        ground,
        origin,
        outline,
        edges: EdgeGrid::new(edges),
    };
    drafts.into_iter().map(finish).collect()
}

fn quadrilateral(corners: [DVec2; 4]) -> MultiPolygon {
    Polygon::new(corners.map(coord).to_vec().into(), Vec::new()).into()
}

fn to_micrometre(metres: f64) -> f64 {
    (metres * 1e6).round() / 1e6
}
