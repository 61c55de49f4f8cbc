//! The flat pieces that people move on, and the portals that join them.
//!
//! Each sheet has coordinates of its own about a local origin, so floors may lie over each other
//! and single precision is enough anywhere in a survey grid.

use crate::{Flight, GateId, PortalId, edge_grid::EdgeGrid, geometry::Segment};
use geo::MultiPolygon;
use glam::{DAffine2, DVec2, DVec3, Vec2};
use std::ops::ControlFlow;

/// Metres within which people take notice of each other and of walls.
pub const SIGHT: f32 = 1.6;

/// A floor, a flight, or the open ground beyond an exit.
pub struct Sheet {
    /// What is underfoot.
    pub ground: Ground,
    pub(crate) origin: DVec2,
    /// Where people can be, obstacles taken out.
    pub outline: MultiPolygon,
    pub(crate) edges: EdgeGrid,
}

/// What is underfoot.
#[derive(Clone, Debug)]
pub enum Ground {
    /// A floor.
    Level {
        /// Height in metres.
        elevation: f64,
        /// Multiplies everyone's speed.
        speed_factor: f32,
    },
    /// A stair or a ramp.
    Slope(Flight),
    /// Beyond an exit, in the coordinates of its floor. People walk on here for a few metres,
    /// since those behind them would otherwise leave too fast.
    Outside {
        /// The unit vector away from the building.
        away: Vec2,
    },
}

/// A line on a sheet, seen only from its left.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// Its start, in metres.
    pub a: Vec2,
    /// Its end, which for a post is its start.
    pub b: Vec2,
    /// What it does.
    pub kind: EdgeKind,
}

/// What an edge does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EdgeKind {
    /// Stops bodies and sight.
    Wall,
    /// A wall of the sheet behind a portal, for those who stand before that portal.
    WallBehind {
        /// The portal.
        portal: PortalId,
    },
    /// One face of a door: a wall while it is closed.
    Door {
        /// The door.
        gate: GateId,
        /// Whether this face runs as the door was drawn.
        forward: bool,
    },
    /// The way to another sheet.
    Portal {
        /// The portal.
        portal: PortalId,
    },
}

/// A one-way join between two sheets. Portals come in pairs.
#[derive(Clone, Debug)]
pub struct Portal {
    /// Its exit or stair.
    pub gate: GateId,
    /// The portal that leads back.
    pub twin: PortalId,
    /// Whether it leads off a floor, rather than back onto one.
    pub leaves_floor: bool,
    /// The sheet that it leads from.
    pub from: u32,
    /// The sheet that it leads to.
    pub to: u32,
    /// Its ends on the sheet that it leads from, which lies to its left.
    pub line: [Vec2; 2],
    /// The same in double precision.
    pub segment: Segment,
    /// From the coordinates of that sheet to those of the other.
    pub transform: DAffine2,
}

impl Portal {
    /// Both ways between `near` on sheet `from` and `far`, which runs the other way, on `to`.
    /// `from` is a floor, and `first` the index that the first of the two will have.
    pub(crate) fn pair(
        first: usize,
        gate: usize,
        (from, near): (usize, Segment),
        (to, far): (usize, Segment),
    ) -> [Self; 2] {
        let one = |leaves_floor: bool, from: usize, near: Segment, to: usize, far: Segment| {
            let [ours, theirs] = [near.direction(), -far.direction()];
            let turn = DVec2::new(ours.dot(theirs), ours.perp_dot(theirs));
            Self {
                gate: GateId::new(gate),
                twin: PortalId::new(first + usize::from(leaves_floor)),
                leaves_floor,
                from: from as u32,
                to: to as u32,
                line: [near.a.as_vec2(), near.b.as_vec2()],
                segment: near,
                transform: DAffine2::from_cols(turn, turn.perp(), far.b - turn.rotate(near.a)),
            }
        };
        [
            one(true, from, near, to, far),
            one(false, to, far, from, near),
        ]
    }

    /// A point in the coordinates of the sheet behind.
    #[inline]
    pub fn carry(&self, point: Vec2) -> Vec2 {
        self.transform.transform_point2(point.as_dvec2()).as_vec2()
    }

    /// Whether a wall stands behind it with its back to it, as the far side of a thin hole does.
    /// Nobody who passes can touch such a wall.
    pub fn hides(&self, wall: &Edge) -> bool {
        let (line, wall) = (self.segment, wall.segment());
        line.offset(wall.a).max(line.offset(wall.b)) < -1e-3 && wall.offset(line.at(0.5)) < 0.0
    }

    /// A direction in the coordinates of the sheet behind.
    #[inline]
    pub fn turn(&self, vector: Vec2) -> Vec2 {
        self.transform.matrix2.x_axis.as_vec2().rotate(vector)
    }
}

impl Edge {
    pub(crate) fn new(segment: Segment, kind: EdgeKind) -> Self {
        Self {
            a: segment.a.as_vec2(),
            b: segment.b.as_vec2(),
            kind,
        }
    }

    /// In double precision.
    pub fn segment(&self) -> Segment {
        Segment::new(self.a.as_dvec2(), self.b.as_dvec2())
    }

    /// The share of `ray`, which starts at `from`, at which it meets the edge from either side.
    #[inline]
    pub fn meets(&self, from: Vec2, ray: Vec2) -> Option<f32> {
        let (span, to_edge) = (self.b - self.a, self.a - from);
        let turn = ray.perp_dot(span);
        let (along_ray, along_edge) = (to_edge.perp_dot(span) / turn, to_edge.perp_dot(ray) / turn);
        ((0.0..1.0).contains(&along_ray) && (0.0..=1.0).contains(&along_edge)).then_some(along_ray)
    }

    /// Metres from `point`.
    pub fn distance(&self, point: Vec2) -> f32 {
        self.segment().distance(point.as_dvec2()) as f32
    }
}

impl Sheet {
    /// All its edges.
    #[inline]
    pub fn edges(&self) -> &[Edge] {
        self.edges.all()
    }

    /// Replaces `found` with the rising indices of the edges that may touch a box.
    #[inline]
    pub fn edges_near(&self, low: Vec2, high: Vec2, found: &mut Vec<u32>) {
        self.edges.near(low, high, found);
    }

    /// One of the edges that count and that a ray [meets](Edge::meets).
    #[inline]
    pub fn any_met(&self, from: Vec2, ray: Vec2, counts: impl Fn(&Edge) -> bool) -> Option<&Edge> {
        let stop = |edge, _| match counts(edge) {
            true => ControlFlow::Break(edge),
            false => ControlFlow::Continue(()),
        };
        self.edges.cast(from, ray, stop).break_value()
    }

    /// The share of the ray that comes before the first of them.
    #[inline]
    pub fn first_met(&self, from: Vec2, ray: Vec2, counts: impl Fn(&Edge) -> bool) -> Option<f32> {
        let mut least = 1.0;
        let _ = self.edges.cast::<()>(from, ray, |edge, share| {
            if share < least && counts(edge) {
                least = share;
            }
            ControlFlow::Continue(())
        });
        (least < 1.0).then_some(least)
    }

    /// The corners of a box that holds everyone on the sheet.
    pub fn bounds(&self) -> [Vec2; 2] {
        self.edges.bounds()
    }

    /// A point of a floor's plan in the sheet's coordinates.
    pub fn from_plan(&self, point: DVec2) -> Vec2 {
        (point - self.origin).as_vec2()
    }

    /// A point of the sheet in plan, with its height.
    #[inline]
    pub fn to_plan(&self, point: Vec2) -> DVec3 {
        match &self.ground {
            Ground::Level { elevation, .. } => (point.as_dvec2() + self.origin).extend(*elevation),
            Ground::Slope(flight) => flight.to_plan(point.as_dvec2()),
            Ground::Outside { .. } => (point.as_dvec2() + self.origin).extend(0.0),
        }
    }

    /// A direction at `point` of the sheet, in plan.
    #[inline]
    pub fn direction_to_plan(&self, point: Vec2, vector: Vec2) -> Vec2 {
        match &self.ground {
            Ground::Slope(flight) => {
                let [from, to] =
                    [point, point + vector * 0.01].map(|at| flight.to_plan(at.as_dvec2()));
                (to - from).truncate().as_vec2().normalize_or_zero() * vector.length()
            }
            _ => vector,
        }
    }

    /// A direction in plan, at `point` of the sheet.
    pub fn direction_from_plan(&self, point: Vec2, vector: Vec2) -> Vec2 {
        let east = self.direction_to_plan(point, Vec2::X);
        Vec2::new(east.dot(vector), east.perp_dot(vector))
    }

    /// Whether a point of the sheet lies within its outline.
    pub fn contains(&self, point: Vec2) -> bool {
        geo::Contains::contains(&self.outline, &crate::geometry::coord(point.as_dvec2()))
    }
}
