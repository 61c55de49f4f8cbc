//! Clears the way of one person, whose turn it is in a gridlock.
//!
//! The vehicles on that way move to the nearest room beside it, those in their way move in turn,
//! and the rest wait. Where there is no room they go on ahead, as far as it takes.

mod room;
mod survey;

use super::{
    parameters::{MAKING_WAY, clearing::*},
    scene::Scene,
    vehicle::Role,
};
use crate::walking::{Crowd, Mode, Navigator};
use outflow_simd::Pair;
use room::{Request, Room};
use survey::Survey;

/// Who is in the way.
#[derive(Default)]
pub(super) struct Opposition {
    /// Vehicles that stand on it, and whether one of them is long.
    pub on_way: usize,
    pub has_long: bool,
    /// Those who have yet to be passed: on their own way, and parked.
    pub oncoming: usize,
    pub parked: usize,
    /// The index of the furthest on it who has a way of their own.
    pub furthest: Option<usize>,
}

pub(super) struct Clearing {
    /// Of the way that is to be cleared.
    pub survey: Survey,
    room: Room,
    /// The indices of the walkers who have been told what to do, each with their `nearest_yet`.
    sent: Vec<(usize, f32)>,
}

impl Clearing {
    pub fn new() -> Self {
        Self {
            survey: Survey::new(),
            room: Room::new(),
            sent: Vec::with_capacity(1024),
        }
    }

    /// Tells those near the way what to do. With `may_push`, a vehicle that has no other way out
    /// drives the walkers back before it, and the leader among them.
    pub fn clear(&mut self, scene: &mut Scene, leader: usize, may_push: bool) -> Opposition {
        let (mut found, size) = (Opposition::default(), scene.terrain(leader).size);
        let own = scene.number_of(leader);
        if let Some(at) = own {
            scene.vehicles[at].orders.role = Role::Leads;
        }
        // How far ahead the furthest vehicle is that comes back.
        let mut backs_from = f32::NEG_INFINITY;
        for at in 0..self.survey.bystanders.len() {
            let it = self.survey.bystanders[at];
            let Some(number) = it.number.filter(|_| !it.leads_the_way(size)) else {
                continue;
            };
            let them = &scene.vehicles[number];
            if !them.can_make_way || them.orders.role != Role::Free {
                continue;
            }
            let (gap, follows) = (
                self.survey.gap(it.spot.sheet, &it.shape),
                scene.route(it.index).is_some(),
            );
            let is_to_be_passed = it.is_to_be_passed() && gap < NEAR;
            let is_under_way =
                them.orders.last_role == Role::MakesWay && !them.manoeuvre.legs.is_empty();
            found.oncoming += usize::from(is_to_be_passed && follows);
            found.parked += usize::from(is_to_be_passed && !follows);
            let role = if gap < 0.0 || is_under_way {
                (found.on_way, found.has_long) =
                    (found.on_way + 1, found.has_long || them.is_long());
                found.furthest = follows.then_some(it.index).or(found.furthest);
                let request = Request {
                    at,
                    leader,
                    may_push,
                };
                match them.is_long() {
                    true if is_under_way && them.blocked < REST => self.survey.want_reserved(them),
                    true => self
                        .room
                        .move_long(scene, &mut self.survey, request, number),
                    false => self
                        .room
                        .move_round(scene, &mut self.survey, request, number),
                }
            } else if is_to_be_passed || gap < ELBOW_ROOM {
                Role::Waits
            } else {
                Role::Free
            };
            let them = &mut scene.vehicles[number];
            them.orders.role = role;
            if may_push && role == Role::MakesWay && them.wanted.dot(it.heading) < 0.0 {
                backs_from = backs_from.max(it.ahead);
            }
        }
        if own.is_some() || found.on_way + found.oncoming > 0 {
            self.move_walkers(scene, leader, backs_from, &mut found);
        }
        found
    }

    fn move_walkers(
        &mut self,
        scene: &mut Scene,
        leader: usize,
        backs_from: f32,
        found: &mut Opposition,
    ) {
        let leads_on_wheels = scene.number_of(leader).is_some();
        for at in 0..self.survey.bystanders.len() {
            let it = self.survey.bystanders[at];
            let gap = self.survey.gap(it.spot.sheet, &it.shape);
            // Those who have the furthest to go back go first.
            let (aim, precedence) = match it.number {
                None if scene.route(it.index).is_none() => continue,
                None if it.goes_along && it.ahead < backs_from => {
                    (it.spot.at - it.heading, Some(-it.ahead))
                }
                None if it.is_to_be_passed() && gap < ASIDE => {
                    let request = Request {
                        at,
                        leader,
                        may_push: false,
                    };
                    let room = self.room.aside(scene, &self.survey, request);
                    found.oncoming += usize::from(leads_on_wheels);
                    (room.map_or(it.on_ahead(), |way| way[0]), Some(it.ahead))
                }
                None if it.is_to_be_passed() && gap < 2.0 * ELBOW_ROOM => (it.spot.at, None),
                _ => continue,
            };
            // Their rank is not to be taken for progress.
            let walker = scene.crowd.get_mut(it.index).1;
            let nearest_yet = std::mem::replace(&mut walker.nearest_yet, f32::MIN);
            self.sent.push((it.index, nearest_yet));
            walker.change(|course, _| {
                (course.aim, course.leeway) = (Pair::splat(aim), LENGTH);
                match precedence {
                    Some(metres) => course.to_go = MAKING_WAY - 3.0 * LENGTH - metres,
                    None => course.speed = 0.0,
                }
            });
        }
    }

    /// Puts the walkers who were told what to do back on their routes.
    pub fn release(&mut self, crowd: &mut Crowd, navigator: &Navigator) {
        for (index, nearest_yet) in self.sent.drain(..) {
            let slot = crowd.slots[index] as usize;
            if let Some(body) = crowd
                .bodies
                .get(slot)
                .filter(|body| body.index as usize == index)
                && let walker = &mut crowd.walkers[slot]
                && walker.mode == Mode::Following
            {
                walker.nearest_yet = walker.nearest_yet.max(nearest_yet);
                navigator.look_at_route(body, walker);
            }
        }
    }
}
