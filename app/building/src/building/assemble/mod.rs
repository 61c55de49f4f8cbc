//! From a plan to sheets, gates and portals.

use super::{Building, Gate, GateKind, Surface, SurfaceKind, doubts};
use crate::{
    Edge, EdgeKind, Flight, Floor, GateId, Ground, Item, Opening, Plan, Portal, PortalId, Problem,
    SIGHT, Sheet, Stair, StairEnd,
    edge_grid::EdgeGrid,
    geometry::{Segment, SegmentIndex, coord, outline, point},
    openings::{Fitter, SNAP, Walls},
};
use geo::{Area, BooleanOps, BoundingRect, MultiPolygon, Orient, Polygon, orient::Direction};
use glam::DVec2;

/// A sheet whose edges are still being collected.
pub(super) struct Draft {
    ground: Ground,
    origin: DVec2,
    outline: MultiPolygon,
    /// Square metres, without the enclosures.
    area: f64,
    enclosures: MultiPolygon,
    pub edges: Vec<Edge>,
}

pub(super) struct Assembly {
    pub plan: Plan,
    pub walls: Vec<Walls>,
    /// The floors, then the flights.
    pub drafts: Vec<Draft>,
    outside: Vec<Draft>,
    pub gates: Vec<Gate>,
    pub portals: Vec<Portal>,
    pub warnings: Vec<String>,
    moves: Vec<String>,
}

pub(super) fn assemble(plan: Plan) -> Result<Building, Problem> {
    let mut warnings = Vec::new();
    let drafts: Vec<Draft> = (0..plan.floors.len())
        .map(|index| draft_floor(&plan, index, &mut warnings))
        .collect::<Result<_, _>>()?;
    let walls = plan.floors.iter().zip(&drafts).map(|(floor, draft)| {
        let thin: Vec<_> = floor.walls.iter().map(outline::straightened_line).collect();
        let thin = thin
            .iter()
            .flat_map(Segment::along)
            .map(|wall| wall.map(|end| end - draft.origin));
        Walls::new(&outline::straightened(&draft.outline), thin)
    });
    let mut assembly = Assembly {
        walls: walls.collect(),
        plan,
        drafts,
        outside: Vec::new(),
        gates: Vec::new(),
        portals: Vec::new(),
        warnings,
        moves: Vec::new(),
    };
    let none = vec![Vec::new(); assembly.plan.floors.len()];
    assembly.fit(GateKind::Exit, &none);
    for (index, exit) in assembly.plan.exits.clone().iter().enumerate() {
        assembly.add_exit(index, exit)?;
    }
    let thresholds = assembly.thresholds();
    assembly.fit(GateKind::Door, &thresholds);
    let mut on_thresholds = Vec::new();
    for (index, door) in assembly.plan.doors.clone().iter().enumerate() {
        on_thresholds.extend(assembly.add_door(index, door, &thresholds[door.floor])?);
    }
    for (index, stair) in assembly.plan.stairs.clone().iter().enumerate() {
        assembly.add_stair(index, stair)?;
    }
    assembly.hang_doors(&on_thresholds);
    assembly.join_leaves();
    assembly
        .warnings
        .extend(assembly.gates.iter().filter_map(doubts::gate));
    let surfaces = assembly.raise_walls();
    assembly.warnings.extend(doubts::moves(&assembly.moves));
    let Assembly {
        plan,
        mut drafts,
        outside,
        gates,
        portals,
        warnings,
        ..
    } = assembly;
    let floors = drafts[..plan.floors.len()].iter();
    let enclosures = floors.map(|floor| floor.enclosures.clone()).collect();
    drafts.extend(outside);
    let sheets = join(drafts, &portals);
    Ok(Building {
        plan,
        surfaces,
        gates,
        sheets,
        portals,
        warnings,
        enclosures,
        layout: Default::default(),
    })
}

impl Floor {
    /// Its origin, and about that what is walkable before and after the obstacles are taken out.
    pub(crate) fn outlines(
        &self,
        index: usize,
    ) -> Result<(DVec2, MultiPolygon, MultiPolygon), Problem> {
        let name = &self.name;
        let problem = |field, message| Problem::new(Item::Floor(index), field, message);
        let origin = self
            .walkable
            .bounding_rect()
            .map_or(DVec2::ZERO, |bounds| point(bounds.center()).round());
        let walkable = outline::join(&self.walkable.0, origin).map_err(|(_, cause)| {
            problem("walkable", format!("the outline of floor `{name}` {cause}"))
        })?;
        let obstacles = outline::join(&self.obstacles, origin).map_err(|(at, cause)| {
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
        Ok((origin, walkable, outline))
    }
}

fn draft_floor(plan: &Plan, index: usize, warnings: &mut Vec<String>) -> Result<Draft, Problem> {
    let floor = &plan.floors[index];
    let (origin, walkable, mut outline) = floor.outlines(index)?;
    warnings.extend(doubts::floor(floor, &walkable, origin));
    let area = outline.unsigned_area();
    let own = plan.enclosures.iter().filter(|own| own.floor == index);
    let enclosures = own.map(|own| own.shape.orient(Direction::Default));
    let enclosures = outline::shifted(&enclosures.collect(), -origin);
    if !enclosures.0.is_empty() {
        outline = outline.union(&enclosures).orient(Direction::Default);
    }
    let ground = Ground::Level {
        elevation: floor.elevation,
        speed_factor: floor.speed_factor as f32,
    };
    Ok(Draft {
        ground,
        origin,
        outline,
        area,
        enclosures,
        edges: Vec::new(),
    })
}

impl Assembly {
    /// Fits the exits or the doors to the walls, and to each floor's thresholds.
    fn fit(&mut self, kind: GateKind, thresholds: &[Vec<Segment>]) {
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
    fn join_leaves(&mut self) {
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

    /// For each floor, the exits on its edge and the ends of its stairs.
    fn thresholds(&self) -> Vec<Vec<Segment>> {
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
    fn add_door(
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

    fn add_stair(&mut self, index: usize, stair: &Stair) -> Result<(), Problem> {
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
    fn stair_end(&self, end: &StairEnd, next: [DVec2; 2]) -> Option<Segment> {
        let [line, next] = [end.line, next].map(|line| self.on_floor(end.floor, line));
        self.walls[end.floor].stair_end(line, next.at(0.5))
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
                      ..
                  }| Sheet {
        ground,
        origin,
        outline,
        edges: EdgeGrid::new(edges),
    };
    drafts.into_iter().map(finish).collect()
}

fn polygon(corners: &[DVec2]) -> MultiPolygon {
    Polygon::new(corners.iter().copied().map(coord).collect(), Vec::new()).into()
}

fn to_micrometre(metres: f64) -> f64 {
    (metres * 1e6).round() / 1e6
}
