//! Keeps long bodies out of the turns that they cannot take.
//!
//! A route hugs the inside of every corner. A body gets round it if, for each heading that the
//! route takes on there, it can lie along that heading clear of the walls.

use super::{Capsule, Size, angle_between};
use crate::environment::{Route, Spot};
use glam::Vec2;
use outflow_building::{Building, Edge, EdgeKind, PassageId};

/// The most passages that one body is kept out of.
const MOST_BARRED: usize = 6;
/// Metres between the points of a route that are looked at, and between the places tried along a heading.
const STRIDE: f32 = 0.25;
const SHIFT: f32 = 0.04;
/// Metres to either side of the route at which a body is tried.
const OFFSETS: [f32; 7] = [0.0, 0.04, -0.04, 0.15, -0.15, 0.3, -0.3];
/// Radians between the headings that are tried.
const TURN: f32 = 0.08;

/// The passages that a body has to keep out of, or none if that leaves it no way.
pub(crate) type Barred = Option<[Option<PassageId>; MOST_BARRED]>;

pub(crate) const NONE_BARRED: Barred = Some([None; MOST_BARRED]);

/// `find` gives the route that keeps out of some passages.
pub(crate) fn bar_tight_turns(
    building: &Building,
    size: Size,
    from: Spot,
    find: impl Fn(Barred) -> Route,
) -> Barred {
    if find(NONE_BARRED).way(from).is_none() {
        return NONE_BARRED;
    }
    let turns = Turns {
        building,
        size,
        from,
    };
    turns
        .shortest([None; MOST_BARRED], &find)
        .map(|(_, barred)| barred)
}

struct Turns<'a> {
    building: &'a Building,
    size: Size,
    from: Spot,
}

impl Turns<'_> {
    /// The metres of the shortest way without a tight turn, and what has to be barred to get it.
    fn shortest(
        &self,
        barred: [Option<PassageId>; MOST_BARRED],
        find: &impl Fn(Barred) -> Route,
    ) -> Option<(f32, [Option<PassageId>; MOST_BARRED])> {
        let route = find(Some(barred));
        let metres = route.way(self.from)?.distance;
        let free = barred.iter().position(Option::is_none);
        let Some((either_side, free)) = self.first_tight(&route, metres).zip(free) else {
            return Some((metres, barred));
        };
        let others = either_side.into_iter().flatten().filter_map(|passage| {
            let mut more = barred;
            more[free] = Some(passage);
            self.shortest(more, find)
        });
        others.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The passages after and before the first turn of a route that is too tight.
    fn first_tight(&self, route: &Route, metres: f32) -> Option<[Option<PassageId>; 2]> {
        let (mut passages, mut before) = ([None; 2], None::<(usize, Vec2)>);
        let reach = self.size.half_length();
        for (sheet, at) in route.trace(self.from.sheet as usize, self.from.at, STRIDE) {
            let spot = Spot::new(sheet, at);
            let way = route.way(spot)?;
            if way.passage != passages[0] {
                passages = [way.passage, passages[0]];
            }
            // At the start it lies as it likes, and it stops short of a point.
            let is_under_way =
                way.distance < metres - reach && (way.exit.is_some() || way.distance > reach);
            if let Some((_, heading)) = before
                .replace((sheet, way.heading))
                .filter(|it| it.0 == sheet)
                && is_under_way
                && !self.can_turn(spot, heading, way.heading)
            {
                return Some(passages);
            }
        }
        None
    }

    fn can_turn(&self, spot: Spot, from: Vec2, to: Vec2) -> bool {
        let angle = angle_between(from, to);
        let count = (angle.abs() / TURN - 0.1).ceil() as u16;
        if count == 0 {
            return true;
        }
        let (sheet, mut near) = (&self.building.sheets()[spot.sheet as usize], Vec::new());
        let reach = 2.0 * self.size.half_length();
        sheet.edges_near(spot.at - reach, spot.at + reach, &mut near);
        let edges = near.iter().map(|&edge| &sheet.edges()[edge as usize]);
        // A body that goes out by a portal never meets the back of the wall in which that lies.
        let is_hidden = |wall: &Edge| {
            let hides = |edge: &Edge| match edge.kind {
                EdgeKind::Portal { portal } => {
                    (edge.b - edge.a).perp_dot(spot.at - edge.a) > -1e-4
                        && self.building.portal(portal).hides(wall)
                }
                _ => false,
            };
            (wall.b - wall.a).perp_dot(spot.at - wall.a) < 0.0 && edges.clone().any(hides)
        };
        let walls = (edges.clone()).filter(|edge| edge.kind == EdgeKind::Wall && !is_hidden(edge));
        let walls = Vec::from_iter(walls.map(|wall| Capsule::line([wall.a, wall.b])));
        (1..=count).all(|step| {
            let turn = Vec2::from_angle(angle * f32::from(step) / f32::from(count));
            self.lies_along(spot, turn.rotate(from), &walls)
        })
    }

    fn lies_along(&self, spot: Spot, heading: Vec2, walls: &[Capsule]) -> bool {
        let shifts = (0..=(self.size.half_axis / SHIFT) as u16).map(|step| f32::from(step) * SHIFT);
        OFFSETS.into_iter().any(|offset| {
            shifts
                .clone()
                .flat_map(|shift| [shift, -shift])
                .any(|shift| {
                    let at = spot.at + heading.rotate(Vec2::new(shift, offset));
                    let body = self.size.at(Spot { at, ..spot }.facing(heading));
                    walls.iter().all(|wall| body.gap(wall) >= 0.0)
                })
        })
    }
}
