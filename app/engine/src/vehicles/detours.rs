//! Shows people the side on which they can pass a vehicle. Left to themselves they would go into
//! the notch between it and a wall, and wait there or be driven back along that wall.

use super::{
    grid::{Grid, Ground, Path, RANGE},
    lane::room_on_right,
    parameters::{
        MAKING_WAY, STILL, bypass,
        grid::{self, CELL},
        walkers::*,
    },
    situation::Situation,
    traffic::Sweep,
    vehicle::{Role, Vehicle},
    walls::Terrain,
};
use crate::{
    environment::{Route, Spot},
    model::{Capsule, Size, seen_from},
    walking::{Crowd, Mode, Navigator, Routes, Walker},
};
use glam::Vec2;
use outflow_routing::Hint;
use outflow_sdk::Destination;
use outflow_simd::Pair;

pub(super) struct Detours {
    /// The slots of walkers whom a vehicle meets, and the points that they are to make for.
    aims: Vec<(usize, Vec2)>,
    /// The slots of all who are near a parked vehicle, and whether that has nowhere to go.
    near: Vec<(usize, bool)>,
    grid: Grid,
}

impl Detours {
    pub fn new(vehicles: usize) -> Self {
        Self {
            aims: Vec::with_capacity(32 * vehicles),
            near: Vec::with_capacity(64 * vehicles),
            grid: Grid::new(),
        }
    }

    /// Notes the walkers who come towards a vehicle.
    pub fn meet(&mut self, me: &Vehicle, now: &Situation, routes: &Routes) {
        // One that gives way in a gridlock is not coming, and they would step back from it for ever.
        if matches!(me.orders.role, Role::Waits | Role::MakesWay) {
            return;
        }
        if me.orders.onward == Vec2::ZERO {
            return;
        }
        let walkers = now.walkers().filter(|other| other.through.is_none());
        self.aims.extend(walkers.filter_map(|other| {
            let field = field(&now.traffic.crowd.walkers[other.slot], routes)?;
            Some((other.slot, way_past(me, now, other.shape, field)?))
        }));
    }

    pub fn send_aside(&mut self, crowd: &mut Crowd) {
        for (slot, aim) in self.aims.drain(..) {
            send(&mut crowd.walkers[slot], aim, ASIDE_BY / 2.0);
        }
    }

    /// Gives a way round to each walker and each round vehicle whom parked ones hem in, and the
    /// indices of those who have none to `shut_in`.
    pub fn lead_round_the_parked(
        &mut self,
        (vehicles, sweep): (&mut [Vehicle], &Sweep),
        crowd: &mut Crowd,
        navigator: &Navigator,
        open: &[bool],
        mut shut_in: impl FnMut(usize),
    ) {
        self.find_near(vehicles, crowd);
        vehicles.iter_mut().for_each(|it| it.orders.bypass = None);
        for &(slot, is_by_stray) in &self.near {
            let (body, walker) = (&crowd.bodies[slot], &mut crowd.walkers[slot]);
            let (index, spot) = (body.index as usize, body.spot());
            let number = vehicles.binary_search_by_key(&index, |it| it.index);
            let vehicle = number.ok().map(|at| &vehicles[at]);
            let steers_itself = vehicle
                .is_some_and(|it| it.is_long() || it.is_parked || it.orders.role == Role::MakesWay);
            let Some(field) = field(walker, navigator.routes).filter(|_| !steers_itself) else {
                continue;
            };
            let size = Size::round(walker.condition().radius);
            let near = sweep
                .near(spot.facing(Vec2::X), RANGE)
                .map(|at| &vehicles[at]);
            self.grid.obstacles.clear();
            (self.grid.obstacles).extend(near.filter(|it| it.is_parked).map(|it| it.envelope));
            let is_stalled = body.velocity().length() < STILL;
            if !is_stalled && is_way_clear(&self.grid.obstacles, field, spot, size.radius) {
                continue;
            }
            let destination = navigator.routes.destination(walker.route);
            let seeks_person = matches!(destination, Some(Destination::Person(_)));
            let terrain = Terrain::new(navigator, open, walker, size);
            let Some((path, gained)) =
                way_round(&mut self.grid, terrain, field, spot, seeks_person)
            else {
                continue;
            };
            let may_ask = vehicle.is_none_or(|it| it.can_make_way && !it.orders.is_in_refuge);
            if may_ask && is_stalled && (is_by_stray || !path.end.is_goal) {
                shut_in(index);
            }
            let is_detour = gained > CELL && (is_stalled || path.cost > gained + bypass::DETOUR);
            match (is_detour.then_some(path.points[0]), number) {
                (aim, Ok(at)) => vehicles[at].orders.bypass = aim,
                (Some(aim), _) => send(walker, aim, aim.distance(spot.at)),
                (None, _) => {}
            }
        }
    }

    fn find_near(&mut self, vehicles: &[Vehicle], crowd: &Crowd) {
        self.near.clear();
        let is_led = |it: &Vehicle| !(it.is_gone || it.is_parked || it.is_long());
        if !vehicles.iter().any(is_led) && crowd.walkers.iter().all(|it| it.is_rigid) {
            return;
        }
        for parked in vehicles.iter().filter(|it| it.is_parked && !it.is_gone) {
            let (pose, reach) = (parked.pose, parked.size.half_length() + bypass::NEAR);
            let slots = (crowd.grid).in_box(pose.sheet, pose.at - reach, pose.at + reach);
            let is_stray = crowd.walker(parked.index).mode == Mode::CutOff;
            let near = slots.flatten().filter(|&slot| {
                let centre = Capsule::disc(crowd.bodies[slot].position(), 0.0);
                crowd.walkers[slot].mode == Mode::Following
                    && parked.envelope.gap(&centre) < bypass::NEAR
            });
            self.near.extend(near.map(|slot| (slot, is_stray)));
        }
        (self.near).sort_unstable_by_key(|&(slot, is_stray)| (slot, !is_stray));
        self.near.dedup_by_key(|it| it.0);
    }
}

fn field<'a>(walker: &Walker, routes: &'a Routes) -> Option<&'a Route> {
    // One who is making way in a gridlock, has been sent somewhere already.
    let is_free = walker.mode == Mode::Following && walker.course().to_go > MAKING_WAY;
    (routes.guide(walker.route)).filter(|_| is_free)
}

/// Whether a round body that keeps to a route passes well clear of all obstacles, as far as a way
/// round them would go.
fn is_way_clear(obstacles: &[Capsule], field: &Route, mut spot: Spot, radius: f32) -> bool {
    let (mut rest, mut hint) = (bypass::HORIZON + CELL, Hint::default());
    while let Some(way) = field.way_from(spot, &mut hint) {
        let stride = way.straight.min(rest).max(2.0 * CELL);
        let part = Capsule::new(spot.at, spot.at + way.heading * stride, radius);
        if obstacles
            .iter()
            .any(|it| it.gap(&part) < bypass::WELL_CLEAR)
        {
            return false;
        } else if stride >= rest.min(way.distance) {
            return true;
        }
        (spot.at, rest) = (part.b, rest - stride);
    }
    false
}

/// The way along a route round the grid's obstacles, and the metres of the route that it covers.
/// Where it is shut or its end is taken, the furthest that the body can get will do.
fn way_round(
    grid: &mut Grid,
    terrain: Terrain,
    field: &Route,
    from: Spot,
    seeks_person: bool,
) -> Option<(Path, f32)> {
    let (way, mut node) = (field.way(from)?, Hint::default());
    let (start, radius) = (way.distance, terrain.size.radius);
    // A patient lies on their bed, so the end of their staff's way is always taken.
    let is_in_sight = seeks_person && way.passage.is_none() && way.straight > start - 1e-3;
    // One who is too close to an obstacle already may stay that close.
    let is_apart = |it: &Capsule| it.gap(&Capsule::disc(from.at, radius.max(CELL))) > grid::BERTH;
    let least = match is_in_sight && grid.obstacles.iter().all(is_apart) {
        true => grid.least_to_go(from.at + way.heading * start, radius, |at| {
            Some(field.way(Spot { at, ..from })?.distance)
        }),
        false => f32::NEG_INFINITY,
    };
    let path = grid.find(terrain, from, |body, walls| {
        let to_go = field
            .way_from(Spot { at: body.a, ..from }, &mut node)?
            .distance;
        let is_at = |&portal| {
            let [a, b] = terrain.portal(portal).line;
            let post = (b - a).clamp_length_max((body.radius + CELL).min(a.distance(b) / 2.0));
            Capsule::line([a + post, b - post]).gap(&body) < CELL
        };
        let leaves = to_go < start && walls.portals.iter().any(is_at);
        let is_goal = start - to_go > bypass::HORIZON || to_go < CELL || leaves;
        Some(Ground {
            to_go,
            toll: 1.0,
            is_goal,
            is_nearest: to_go <= least,
        })
    })?;
    let gained = start - path.end.to_go;
    Some((path, gained))
}

/// Has a walker make for `aim`, and look at their route again after `metres`.
fn send(walker: &mut Walker, aim: Vec2, metres: f32) {
    walker.change(|course, _| (course.aim, course.leeway) = (Pair::splat(aim), metres));
}

/// The point beside a vehicle's path for a walker who comes towards it along that path.
fn way_past(me: &Vehicle, now: &Situation, walker: Capsule, field: &Route) -> Option<Vec2> {
    let (onward, size, sheet, at) = (me.orders.onward, me.size, me.pose.sheet, walker.a);
    let Vec2 { x: ahead, y: left } = seen_from(onward, at - me.pose.at);
    let clear = size.radius + walker.radius + PASSING_GAP;
    let is_in_path =
        ahead > size.half_axis && ahead < size.half_length() + ASIDE_FROM && left.abs() < clear;
    if !is_in_path || field.way(Spot { sheet, at })?.heading.dot(onward) > -0.5 {
        return None;
    }
    let front = me.pose.at + onward * size.half_length();
    let room = |side: f32| room_on_right(&now.walls.solid, front, onward * -side);
    let first = if me.keep_right > 0.0 {
        1.0
    } else {
        left.signum()
    };
    let side = ([first, -first].into_iter()).find(|&side| room(side) > clear + walker.radius)?;
    Some(front + onward * ASIDE_BY + onward.perp() * side * (clear + PASSING_GAP))
}
