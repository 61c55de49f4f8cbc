//! What is built behind a doorway on the edge of several floors, as a stairwell or a lift is.

use crate::{
    Building, Item, Plan, Problem,
    geometry::{Segment, coord, outline, show},
    openings::{SNAP, Walls},
};
use geo::{Area, BooleanOps, Intersects, MultiPolygon, Polygon};
use glam::{DVec2, Vec2};

/// Metres above a shaft's highest floor that must be clear too.
const HEADROOM: f64 = 2.0;
/// Metres by which an enclosure reaches into its floor, so that rounding leaves no crack.
const OVERLAP: f64 = 0.005;

/// A part of a shaft that is joined on to a floor, such as a stairwell's landing. It is in no
/// room, nobody is placed in it at random, and whoever steps into it has left the floor.
#[derive(Clone, Debug)]
pub struct Enclosure {
    /// The floor's index.
    pub floor: usize,
    /// In plan. It may lie in an obstacle.
    pub shape: Polygon,
    /// The entry that it belongs to.
    pub owner: Item,
}

/// The ground behind a doorway.
#[derive(Clone, Debug)]
pub struct Shaft {
    /// The doorway on each of its floors, with that floor on its left.
    pub doorways: Vec<Segment>,
    middle: DVec2,
    right: DVec2,
    away: DVec2,
}

impl Shaft {
    /// Metres that its walls are thick.
    pub const WALL: f64 = 0.15;

    /// The point so many metres to the right of the doorway's middle and behind it, for someone
    /// who comes in.
    pub fn at(&self, right: f64, behind: f64) -> DVec2 {
        self.middle + self.right * right + self.away * behind
    }

    /// The rectangle between two such distances to the right and two behind.
    pub fn rect(&self, [left, right]: [f64; 2], [near, far]: [f64; 2]) -> Polygon {
        let corners = [[left, near], [right, near], [right, far], [left, far]];
        polygon(corners.map(|[right, behind]| self.at(right, behind)))
    }

    /// The same with left and right swapped.
    #[must_use]
    pub(crate) fn mirrored(self) -> Self {
        let right = -self.right;
        Self { right, ..self }
    }

    /// An outline behind the wall, with the way through the wall from doorway number `doorway`.
    /// `corners` are as [`at`](Self::at) takes them, from the near right round to the near left.
    pub(crate) fn entered(&self, doorway: usize, corners: &[[f64; 2]]) -> Polygon {
        let Segment { a, b } = self.doorways[doorway];
        let [left, right] = match (b - a).dot(self.right) > 0.0 {
            true => [a, b],
            false => [b, a],
        };
        let inner = |post: DVec2| self.at((post - self.middle).dot(self.right), Self::WALL);
        let outer = |post: DVec2| post - self.away * OVERLAP;
        let mouth = [inner(left), outer(left), outer(right), inner(right)];
        let rest = (corners.iter()).map(|&[right, behind]| self.at(right, behind));
        polygon(mouth.into_iter().chain(rest))
    }
}

fn polygon(corners: impl IntoIterator<Item = DVec2>) -> Polygon {
    Polygon::new(corners.into_iter().map(coord).collect(), Vec::new())
}

/// A floor as it was drawn, about an origin of its own.
struct Drawn {
    name: String,
    elevation: f64,
    origin: DVec2,
    outline: MultiPolygon,
    walls: Walls,
}

/// The floors of a plan, and the room that shafts have taken beside them.
pub struct Shafts {
    floors: Vec<Drawn>,
    /// What each is called, what it covers, and its lowest and highest floor's elevation.
    taken: Vec<(String, Polygon, [f64; 2])>,
}

impl Shafts {
    /// For a plan to which nothing has been added yet.
    pub fn new(plan: &Plan) -> Result<Self, Problem> {
        let floors = plan.floors.iter().enumerate().map(|(index, floor)| {
            let (origin, _, outline) = floor.outlines(index)?;
            Ok(Drawn {
                name: floor.name.clone(),
                elevation: floor.elevation,
                walls: Walls::new(&outline::straightened(&outline), std::iter::empty()),
                origin,
                outline,
            })
        });
        Ok(Self {
            floors: floors.collect::<Result<_, _>>()?,
            taken: Vec::new(),
        })
    }

    /// What lies behind a line on the edge of each of one or more floors.
    /// An error is the end of a sentence about the shaft.
    pub fn behind(&self, floors: &[usize], line: [DVec2; 2]) -> Result<Shaft, String> {
        let mut doorways: Vec<Segment> = Vec::new();
        for floor in floors.iter().map(|&floor| &self.floors[floor]) {
            let (name, line) = (&floor.name, Segment::from(line));
            let faces = floor.walls.lie(line.map(|end| end - floor.origin)).on_edge;
            let face = (faces.into_iter()).find(|face| face.length() > line.length() - 2.0 * SNAP);
            let face = face.map(|face| face.map(|end| end + floor.origin)).ok_or_else(|| {
                format!(
                    "has its `line` off the edge of floor `{name}`: it must lie within 5 cm of an outer wall, or of the side of a hole or an obstacle"
                )
            })?;
            if (doorways.first()).is_some_and(|first| first.direction().dot(face.direction()) < 0.0)
            {
                let first = &self.floors[floors[0]].name;
                return Err(format!(
                    "has floor `{first}` on one side of its `line` and floor `{name}` on the other"
                ));
            }
            doorways.push(face);
        }
        let right = -doorways[0].direction();
        Ok(Shaft {
            middle: doorways[0].at(0.5),
            right,
            away: right.perp(),
            doorways,
        })
    }

    /// Takes a rectangle of a shaft, as [`Shaft::rect`] does, between two elevations. `what` names
    /// it to later shafts. An error is the end of a sentence about the shaft.
    pub fn take(
        &mut self,
        what: String,
        shaft: &Shaft,
        [[left, right], [_, far]]: [[f64; 2]; 2],
        [low, high]: [f64; 2],
    ) -> Result<(), String> {
        let wall = Shaft::WALL;
        let (sides, far) = ([left - wall, right + wall], far + wall);
        let hit = |thing: &str| {
            format!(
                "hits {thing}: with its walls it takes {:.2} m by {far:.2} m behind its `line`, from {} to {}",
                sides[1] - sides[0],
                show(shaft.at(sides[0], 0.0)),
                show(shaft.at(sides[1], far))
            )
        };
        // What is drawn to fit may be out by as much as a line may.
        let walled = shaft.rect([sides[0] + SNAP, sides[1] - SNAP], [2.0 * SNAP, far - SNAP]);
        let overlaps = |other: &MultiPolygon, origin: DVec2| {
            let own = outline::shifted(&walled.clone().into(), -origin);
            own.intersection(other).unsigned_area() > 1e-4
        };
        for floor in &self.floors {
            if (low - 0.01..high + HEADROOM).contains(&floor.elevation)
                && overlaps(&floor.outline, floor.origin)
            {
                return Err(hit(&format!("floor `{}`", floor.name)));
            }
        }
        // Two shafts may share a wall.
        let inside = shaft.rect([left, right], [wall, far - wall]);
        for (other, theirs, [from, to]) in &self.taken {
            if *from <= high && low <= *to && theirs.intersects(&walled) {
                return Err(hit(other));
            }
        }
        self.taken.push((what, inside, [low, high]));
        Ok(())
    }
}

impl Building {
    /// Whether a point of a sheet is in an [`Enclosure`]. Allocates nothing.
    pub fn is_enclosed(&self, sheet: usize, point: Vec2) -> bool {
        let at = coord(point.as_dvec2());
        (self.enclosures.get(sheet)).is_some_and(|parts| parts.intersects(&at))
    }
}
