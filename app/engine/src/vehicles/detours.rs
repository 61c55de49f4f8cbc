//! Shows people the side on which they can pass a vehicle. Left to themselves they would go into
//! the notch between it and a wall, and wait there or be driven back along that wall.

use super::{
    bypass::{Bypass, RANGE},
    lane::room_on_right,
    parameters::{STILL, bypass, walkers::*},
    situation::Situation,
    traffic::Sweep,
    vehicle::Vehicle,
    walls::Terrain,
};
use crate::{
    environment::{Route, Spot},
    model::{Capsule, Pose, Size, seen_from},
    walking::{Crowd, Mode, Navigator, Routes, Walker},
};
use glam::Vec2;
use outflow_simd::Pair;

pub(super) struct Detours {
    /// The slots of walkers whom a vehicle meets, and the points that they are to make for.
    aims: Vec<(usize, Vec2)>,
    /// The slots of all who are near a parked vehicle.
    near: Vec<usize>,
    bypass: Bypass,
    /// Seconds until they next look for a way round.
    pause: f32,
}

impl Detours {
    pub fn new(vehicles: usize) -> Self {
        Self {
            aims: Vec::with_capacity(32 * vehicles),
            near: Vec::with_capacity(64 * vehicles),
            bypass: Bypass::new(),
            pause: 0.0,
        }
    }

    /// Notes the walkers who come towards a vehicle.
    pub fn meet(&mut self, me: &Vehicle, now: &Situation, routes: &Routes) {
        let walkers = now.walkers().filter(|other| other.through.is_none());
        self.aims.extend(walkers.filter_map(|other| {
            let field = field(&now.traffic.crowd.walkers[other.slot], routes)?;
            Some((other.slot, way_past(me, now, other.shape, field)?))
        }));
    }

    /// Sends those walkers aside, and gives a way round to each walker and each round vehicle whom
    /// parked ones hem in.
    pub fn give(
        &mut self,
        (vehicles, sweep): (&mut [Vehicle], &Sweep),
        crowd: &mut Crowd,
        navigator: &Navigator,
        open: &[bool],
        time_step: f32,
    ) {
        for (slot, aim) in self.aims.drain(..) {
            send(&mut crowd.walkers[slot], aim, ASIDE_BY / 2.0);
        }
        if self.pause >= time_step / 2.0 {
            return self.pause -= time_step;
        }
        self.pause = bypass::INTERVAL - time_step;
        self.find_near(vehicles, crowd);
        vehicles.iter_mut().for_each(|it| it.orders.bypass = None);
        for &slot in &self.near {
            let (body, walker) = (&crowd.bodies[slot], &mut crowd.walkers[slot]);
            let number = vehicles.binary_search_by_key(&(body.index as usize), |it| it.index);
            let is_long = number.is_ok_and(|at| vehicles[at].is_long());
            let Some(field) = field(walker, navigator.routes).filter(|_| !is_long) else {
                continue;
            };
            let pose = Pose::new(body.sheet, body.position(), Vec2::X);
            let terrain = Terrain {
                building: navigator.building,
                open,
                exit: walker.exit_rule(),
                size: Size::round(walker.condition().radius),
            };
            let near = sweep.near(pose, RANGE).map(|at| &vehicles[at]);
            self.bypass.parked.clear();
            (self.bypass.parked).extend(near.filter(|it| it.is_parked).map(|it| it.envelope));
            let is_stalled = body.velocity().length() < STILL;
            match (self.bypass.aim(terrain, field, pose, is_stalled), number) {
                (aim, Ok(at)) => vehicles[at].orders.bypass = aim,
                (Some(aim), _) => send(walker, aim, aim.distance(pose.at)),
                (None, _) => {}
            }
        }
    }

    fn find_near(&mut self, vehicles: &[Vehicle], crowd: &Crowd) {
        self.near.clear();
        for parked in vehicles.iter().filter(|it| it.is_parked && !it.is_gone) {
            let (pose, reach) = (parked.pose, parked.size.half_length() + bypass::NEAR);
            let slots = (crowd.grid).in_box(pose.sheet, pose.at - reach, pose.at + reach);
            self.near.extend(slots.flatten().filter(|&slot| {
                let centre = Capsule::disc(crowd.bodies[slot].position(), 0.0);
                crowd.walkers[slot].mode == Mode::Following
                    && parked.envelope.gap(&centre) < bypass::NEAR
            }));
        }
        self.near.sort_unstable();
        self.near.dedup();
    }
}

fn field<'a>(walker: &Walker, routes: &'a Routes) -> Option<&'a Route> {
    (routes.guide(walker.route)).filter(|_| walker.mode == Mode::Following)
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
