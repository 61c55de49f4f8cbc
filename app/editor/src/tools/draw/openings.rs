//! Where a click or a drag puts a door, an exit, or the doorway of a stair or a lift.

use crate::{
    Document,
    tools::{
        Outcome, Tool, Tools,
        geometry::{SAME, combined, polygon, ring, shape, tidied},
        input::Gesture,
        sketch::{Role, Side},
        snap::{least, step_along},
    },
};
use geo::{Area, Intersects, MultiPolygon, OpType, Polygon};
use glam::DVec2;
use outflow_building::{
    SNAP,
    geometry::{Segment, coord},
};
use outflow_scenario::write::{points, table};

/// Metres of the shortest wall that takes an opening. A shorter one is the post of a doorway.
const SHORTEST: f64 = 0.6;
/// Metres of the thickest wall that a door is cut through.
const THICKEST: f64 = 0.8;
/// Metres of the widest doorway that a click finds.
const WIDEST: f64 = 4.0;

/// An opening that is about to be made.
pub(in crate::tools) struct Doorway {
    /// What it is for: the tool in hand, but an exit for a door in an outer wall.
    pub tool: Tool,
    /// Its place among the sketch's floors.
    pub floor: usize,
    /// For a stair, a stairwell or a lift, with that floor on its left.
    pub line: Segment,
    /// What must be taken out of a thick wall.
    pub cut: Option<[DVec2; 4]>,
}

/// So many metres of a wall, or all of it, as nearly as can be about a point.
pub(in crate::tools) fn along(wall: Segment, middle: DVec2, width: f64) -> Segment {
    let width = width.min(wall.length());
    let start =
        (wall.share(middle) * wall.length() - width / 2.0).clamp(0.0, wall.length() - width);
    let at = |metres: f64| tidied(wall.a + wall.direction() * metres);
    Segment::new(at(start), at(start + width))
}

impl Tools {
    /// Metres of the next opening.
    pub(in crate::tools) fn width(&self) -> f64 {
        let typed = self.typed.number().ok();
        typed
            .or(self.setting)
            .or(self.tool.usual_width())
            .unwrap_or(1.0)
    }

    pub(in crate::tools) fn doorway_at(&self, point: DVec2) -> Outcome<Doorway> {
        let (sketch, reach) = (&self.sketch, 1.5 * self.view.reach());
        let is_gate = matches!(self.tool, Tool::Door | Tool::Exit);
        // A door may stand on an exit or at the end of a stair.
        let takes_door = |side: &Side| {
            let figure = &sketch.figures[side.figure];
            figure.role == Role::Opening && matches!(figure.item.entry.kind, "exit" | "stair")
        };
        if let Some(under) = sketch.sides_near(point, reach / 2.0).find(takes_door)
            && self.tool == Tool::Door
        {
            let (floor, line) = (sketch.figures[under.figure].floor, under.line);
            let mut doors = sketch
                .openings()
                .filter(|it| it.1.item.entry.kind == "door");
            return match doors.any(|it| it.1.line().distance(line.at(0.5)) < SNAP) {
                true => Err("That has a door already.".into()),
                false => Ok(Doorway {
                    tool: self.tool,
                    floor,
                    line,
                    cut: None,
                }),
            };
        }
        let walls = sketch.walls_near(point, reach).filter(|side| {
            let figure = &sketch.figures[side.figure];
            let foot = along(side.line, point, 0.01);
            let beside = sketch.floor_beside(figure.floor, foot);
            let serves = if is_gate {
                beside != [false; 2]
            } else {
                beside[0] != beside[1]
            };
            serves && sketch.straight(*side).length() >= SHORTEST
        });
        match least(walls, |side| side.line.distance(point)) {
            Some(side) => {
                let wall = sketch.straight(side);
                let line = along(
                    wall,
                    self.middle_on(wall, point, self.width()),
                    self.width(),
                );
                self.doorway_in(side, line)
            }
            None if is_gate => {
                let line = self
                    .gap_at(point)
                    .ok_or("Click on a wall or in a doorway, or drag from post to post.")?;
                self.doorway_between(line.a, line.b)
            }
            None => {
                Err("Click on the floor's edge, or on the side of an obstacle or a hole.".into())
            }
        }
    }

    /// Where the middle of an opening in a wall snaps to: across from a stair's first end, so that
    /// a post is on an end of the drawing under it, or else on the grid.
    pub(in crate::tools) fn middle_on(&self, wall: Segment, point: DVec2, width: f64) -> DVec2 {
        let (foot, reach) = (wall.nearest(point), self.view.reach());
        if let Gesture::Flight(_, first) = self.gesture
            && let across = wall.nearest(first.at(0.5))
            && across.distance(foot) <= (2.0 * reach).max(width / 2.0)
            && !self.modifiers.ctrl
        {
            return across;
        }
        let posts = [-0.5, 0.5].map(|side| foot + wall.direction() * width * side);
        let shifts = posts
            .into_iter()
            .filter(|_| !self.modifiers.ctrl)
            .flat_map(|post| {
                let ends = self
                    .guides
                    .near(post, reach)
                    .flat_map(|line| [line.a, line.b]);
                ends.filter(move |end| end.distance(post) <= reach)
                    .map(move |end| wall.direction().dot(end - post))
            });
        match least(shifts, |shift| shift.abs()) {
            Some(shift) => foot + wall.direction() * shift,
            None => step_along(wall, point, self.step()),
        }
    }

    /// The line from the nearest post to the wall across from it, if a point is in a doorway.
    fn gap_at(&self, point: DVec2) -> Option<Segment> {
        self.sketch.floor_at(point)?;
        let walls = Vec::from_iter(self.sketch.walls_near(point, WIDEST).map(|side| side.line));
        let post = least(walls.iter().map(|wall| wall.nearest(point)), |it| {
            it.distance(point)
        })?;
        let way = (point - post).try_normalize()?;
        let across = walls.iter().map(|wall| wall.nearest(point));
        let other = least(
            across.filter(|&it| (it - point).normalize_or_zero().dot(way) > 0.5),
            |it| it.distance(point),
        )?;
        (post.distance(other) <= WIDEST).then(|| Segment::new(post, other).map(tidied))
    }

    pub(in crate::tools) fn doorway_between(&self, from: DVec2, to: DVec2) -> Outcome<Doorway> {
        self.level()?;
        let line = Segment::new(from, to);
        if line.length() < 0.1 {
            return Err("That opening has no width.".into());
        } else if let Some(side) = self.sketch.walls_along(line).next() {
            return self.doorway_in(side, line);
        } else if !matches!(self.tool, Tool::Door | Tool::Exit) {
            return Err("Its doorway must lie along the floor's edge.".into());
        }
        let floor = self
            .sketch
            .floor_at(line.at(0.5))
            .ok_or("That is off the floor.")?;
        self.unless_taken(Doorway {
            tool: self.tool,
            floor,
            line,
            cut: None,
        })
    }

    fn doorway_in(&self, side: Side, line: Segment) -> Outcome<Doorway> {
        let (sketch, wall) = (&self.sketch, &self.sketch.figures[side.figure]);
        let mut doorway = Doorway {
            tool: self.tool,
            floor: wall.floor,
            line,
            cut: None,
        };
        let edge = sketch.on_edge(wall.floor, line);
        match (self.tool, edge) {
            (Tool::Exit, _) => {}
            (Tool::Door, None) if sketch.floor_beside(wall.floor, line) == [true; 2] => {}
            (Tool::Door, Some(edge)) => match self.thickness(wall.floor, edge) {
                Some(thickness) => {
                    let behind = |metres: f64| {
                        edge.map(|end| tidied(end - edge.direction().perp() * metres))
                    };
                    let (near, far) = (behind(-0.01), behind(thickness + 0.01));
                    doorway.line = behind(thickness / 2.0);
                    doorway.cut = Some([near.a, near.b, far.b, far.a]);
                }
                None if wall.role == Role::Outline => doorway.tool = Tool::Exit,
                None => return Err("There is no floor behind that for a door to lead to.".into()),
            },
            (_, Some(edge)) => doorway.line = edge,
            (_, None) => return Err("Something is in the way of that doorway.".into()),
        }
        self.unless_taken(doorway)
    }

    /// The metres to the floor behind a wall, which has floor on its left.
    fn thickness(&self, floor: usize, edge: Segment) -> Option<f64> {
        let way = -edge.direction().perp();
        let through = |share: f64| {
            let from = edge.at(share);
            let mut met = self.sketch.cast(from, way, THICKEST).into_iter();
            met.find(|&metres| {
                metres > SAME && self.sketch.floors[floor].is_walkable(from + way * (metres + 0.02))
            })
        };
        [0.02, 0.5, 0.98]
            .into_iter()
            .try_fold(0.0, |most: f64, share| Some(most.max(through(share)?)))
    }

    fn unless_taken(&self, doorway: Doorway) -> Outcome<Doorway> {
        match self.sketch.opening_in(doorway.line) {
            Some(other) => Err(format!(
                "That part of the wall has its {} already.",
                other.item.noun()
            )
            .into()),
            None => Ok(doorway),
        }
    }

    pub(super) fn add_doorway(&mut self, document: &mut Document, doorway: Doorway) -> Outcome {
        let kind = match doorway.tool {
            Tool::Door => "door",
            Tool::Exit => "exit",
            Tool::Stair => return self.add_stair_end(document, &doorway),
            _ => return self.add_shaft(document, &doorway),
        };
        let floor = &self.sketch.floors[doorway.floor].floor;
        let keys = table([
            ("floor", self.floor_key(document, kind, floor).into()),
            ("line", points(&[doorway.line.a, doorway.line.b])),
        ]);
        let entry = self.edit(document, &format!("Add {kind}"), |tools, document| {
            if let Some(cut) = doorway.cut {
                tools.cut_wall(document, &doorway, &ring(&cut))?;
            }
            Ok(document.add(kind, keys)?)
        })?;
        self.selection = vec![entry.into()];
        if doorway.tool != self.tool {
            let name = document.name(entry);
            self.notices.push(format!(
                "A door in an outer wall leads out, so that is the exit `{name}`."
            ));
        }
        Ok(())
    }

    fn cut_wall(&self, document: &mut Document, doorway: &Doorway, cut: &Polygon) -> Outcome {
        let level = &self.sketch.floors[doorway.floor];
        let entry = level.floor.id;
        if !level.walkable.intersects(&coord(doorway.line.at(0.5))) {
            let whole = combined(&level.walkable, OpType::Union, cut);
            document.set_shapes(entry, "walkable", &Vec::from_iter(whole.iter().map(shape)))?;
        }
        let written = self.sketch.shapes(entry, "obstacles");
        let mut obstacles = Vec::new();
        for obstacle in written {
            let area = MultiPolygon::from_iter(polygon(obstacle));
            let is_cut = area.intersects(cut)
                && combined(&area, OpType::Intersection, cut).unsigned_area() > 1e-4;
            match is_cut {
                true => {
                    obstacles.extend(combined(&area, OpType::Difference, cut).iter().map(shape))
                }
                false => obstacles.push(obstacle.clone()),
            }
        }
        if obstacles != written {
            document.set_shapes(entry, "obstacles", &obstacles)?;
        }
        Ok(())
    }
}
