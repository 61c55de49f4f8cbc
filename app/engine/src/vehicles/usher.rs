//! Shows people the side on which they can pass a rigid body. Left to themselves they would go
//! into the notch between it and a wall, and wait there or be driven back along that wall.

use super::{
    Situation,
    bypass::{Bypass, RANGE},
    lane::room_on_right,
    rider::{Cause, Rider, Size},
    shape::{Capsule, Pose},
    survey::{Order, Terrain},
};
use crate::{
    environment::{DistanceField, Spot},
    walking::{Crowd, Mode, Navigator, Routes, Walker},
};
use glam::Vec2;
use outflow_simd::Pair;

/// Metres before a body's front at which walkers start to step aside, and by which they have.
const FROM: f32 = 3.0;
const BY: f32 = 0.4;
/// Metres that they leave as they pass.
const BERTH: f32 = 0.12;
/// Metres from a parked body within which people look for a way round it, and seconds between looks.
const NEAR: f32 = 1.2;
const INTERVAL: f32 = 0.3;
/// Metres a second under which their own steering has failed them.
const STALLED: f32 = 0.1;

pub(super) struct Usher {
    /// The slots of walkers whom a rider meets, and the points that they are to make for.
    aims: Vec<(usize, Vec2)>,
    /// The slots of all who are near a parked body.
    near: Vec<usize>,
    bypass: Bypass,
    pause: f32,
}

impl Usher {
    pub fn new(riders: usize) -> Self {
        Self {
            aims: Vec::with_capacity(32 * riders),
            near: Vec::with_capacity(64 * riders),
            bypass: Bypass::new(),
            pause: 0.0,
        }
    }

    /// Notes the walkers who come towards a rider.
    pub fn meet(&mut self, rider: &Rider, situation: &Situation, routes: &Routes) {
        let walkers = (situation.survey.others.iter())
            .filter(|other| other.cause == Cause::Walker && other.through.is_none());
        self.aims.extend(walkers.filter_map(|other| {
            let guide = guide(&situation.company.crowd.walkers[other.slot], routes)?;
            Some((other.slot, way_past(rider, situation, other.shape, guide)?))
        }));
    }

    pub fn point_the_way(&mut self, crowd: &mut Crowd) {
        for (slot, aim) in self.aims.drain(..) {
            send(&mut crowd.walkers[slot], aim, BY / 2.0);
        }
    }

    /// Runs the clock for [`Self::lead_round_the_parked`].
    pub fn is_due(&mut self, time_step: f32) -> bool {
        let is_due = self.pause < time_step / 2.0;
        self.pause = if is_due { INTERVAL } else { self.pause } - time_step;
        is_due
    }

    /// Gives a way round to each walker and each round rider whom parked bodies hem in.
    pub fn lead_round_the_parked(
        &mut self,
        riders: &mut [Rider],
        order: &Order,
        crowd: &mut Crowd,
        navigator: &Navigator,
        open: &[bool],
    ) {
        self.find_near(riders, crowd);
        riders.iter_mut().for_each(|rider| rider.bypass = None);
        for &slot in &self.near {
            let (body, walker) = (&crowd.bodies[slot], &mut crowd.walkers[slot]);
            let number = riders.binary_search_by_key(&(body.index as usize), |rider| rider.index);
            let (Some(guide), false) = (
                guide(walker, navigator.routes),
                number.is_ok_and(|at| riders[at].is_long()),
            ) else {
                continue;
            };
            let pose = Pose {
                sheet: body.sheet,
                at: body.position(),
                facing: Vec2::X,
            };
            let terrain = Terrain {
                building: navigator.building,
                open,
                exit: walker.condition().exit,
                size: Size::round(walker.condition().radius),
            };
            let parked = order
                .near(pose, RANGE)
                .map(|at| &riders[at])
                .filter(|rider| rider.is_parked);
            self.bypass.parked.clear();
            self.bypass.parked.extend(parked.map(|rider| rider.claim));
            let is_stalled = body.velocity().length() < STALLED;
            match (self.bypass.aim(terrain, guide, pose, is_stalled), number) {
                (aim, Ok(at)) => riders[at].bypass = aim,
                (Some(aim), _) => send(walker, aim, aim.distance(pose.at)),
                (None, _) => {}
            }
        }
    }

    fn find_near(&mut self, riders: &[Rider], crowd: &Crowd) {
        self.near.clear();
        for rider in riders
            .iter()
            .filter(|rider| rider.is_parked && !rider.is_gone)
        {
            let (pose, reach) = (rider.pose, rider.size.half_length() + NEAR);
            let slots = crowd
                .grid
                .in_box(pose.sheet, pose.at - reach, pose.at + reach);
            self.near.extend(slots.flatten().filter(|&slot| {
                let centre = Capsule::disc(crowd.bodies[slot].position(), 0.0);
                crowd.walkers[slot].mode == Mode::Following && rider.claim.gap(&centre) < NEAR
            }));
        }
        self.near.sort_unstable();
        self.near.dedup();
    }
}

fn guide<'a>(walker: &Walker, routes: &'a Routes) -> Option<&'a DistanceField> {
    (routes.guide(walker.route)).filter(|_| walker.mode == Mode::Following)
}

/// Has a walker make for `aim`, and look at their route again after `metres`.
fn send(walker: &mut Walker, aim: Vec2, metres: f32) {
    walker.change(|course, _| (course.aim, course.leeway) = (Pair::splat(aim), metres));
}

/// The point beside a rider's path for a walker who comes towards it along that path.
fn way_past(
    rider: &Rider,
    situation: &Situation,
    walker: Capsule,
    guide: &DistanceField,
) -> Option<Vec2> {
    let (onward, size, sheet) = (rider.onward, rider.size, rider.pose.sheet);
    let offset = walker.a - rider.pose.at;
    let (ahead, left) = (onward.dot(offset), onward.perp_dot(offset));
    let clear = size.radius + walker.radius + BERTH;
    let is_in_path =
        ahead > size.half_axis && ahead < size.half_length() + FROM && left.abs() < clear;
    let spot = Spot {
        sheet,
        at: walker.a,
    };
    if !is_in_path || guide.way(spot)?.heading.dot(onward) > -0.5 {
        return None;
    }
    let front = rider.pose.at + onward * size.half_length();
    let has_room = |side: &f32| {
        room_on_right(&situation.survey.walls.solid, front, onward * -side) > clear + walker.radius
    };
    let first = if rider.wary > 0.0 { 1.0 } else { left.signum() };
    let side = [first, -first].into_iter().find(has_room)?;
    Some(front + onward * BY + onward.perp() * side * (clear + BERTH))
}
