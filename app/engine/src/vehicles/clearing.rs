//! Clears the way of one person, whose turn it is in a gridlock.
//!
//! The vehicles on that way move to the nearest room beside it, those in their way move in turn,
//! and the rest wait. Where there is no room they go on ahead, as far as it takes.

use super::{
    grid::{Grid, Ground},
    lane::out_of_lane,
    parameters::{MAKING_WAY, clearing::*, lane},
    planner::{Planner, Target},
    vehicle::{Role, Vehicle},
    walls::{Terrain, Walls},
};
use crate::{
    environment::{Route, Spot},
    model::{Capsule, Model, Size},
    walking::{Crowd, Mode, Navigator},
};
use glam::Vec2;
use outflow_building::Region;
use outflow_sdk::Destination;
use outflow_simd::Pair;

/// What the clearing of a way reads and changes.
pub(super) struct Scene<'a> {
    pub model: &'a Model,
    pub navigator: &'a Navigator<'a>,
    pub open: &'a [bool],
    pub crowd: &'a mut Crowd,
    pub vehicles: &'a mut [Vehicle],
}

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

/// How someone near stands to the one whose turn it is.
#[derive(Clone, Copy)]
struct Bystander {
    index: usize,
    /// Their place in the fleet.
    number: Option<usize>,
    spot: Spot,
    shape: Capsule,
    /// Metres by which they are further along the way.
    ahead: f32,
    /// Its direction there, and whether that is theirs too.
    heading: Vec2,
    goes_along: bool,
    /// The order in which they are told what to do.
    distance: f32,
}

pub(super) struct Clearing {
    /// The ground that is wanted, with its sheets, and that of one sheet.
    wanted: Vec<(u32, Capsule)>,
    here: Vec<Capsule>,
    /// Where the way enters each sheet, and after how many metres.
    entries: Vec<(Spot, f32)>,
    bystanders: Vec<Bystander>,
    /// The indices of the walkers who have been told what to do, each with their `nearest_yet`.
    sent: Vec<(usize, f32)>,
    walls: Walls,
    grid: Grid,
    planner: Planner,
}

impl<'a> Scene<'a> {
    pub fn number_of(&self, index: usize) -> Option<usize> {
        (self.vehicles.binary_search_by_key(&index, |it| it.index)).ok()
    }

    /// The metres that someone has left, unless a rank stands in for them.
    pub fn to_go(&self, index: usize) -> Option<f32> {
        let rank = self.crowd.walker(index).course().to_go;
        (rank > MAKING_WAY).then(|| rank + self.navigator.ranks.head_start(index as u32))
    }

    fn route(&self, index: usize) -> Option<&'a Route> {
        let walker = self.crowd.walker(index);
        (self.navigator.routes.guide(walker.route)).filter(|_| walker.mode == Mode::Following)
    }

    /// The refuge that someone is making for.
    fn refuge(&self, index: usize) -> Option<u32> {
        match self
            .navigator
            .routes
            .destination(self.crowd.walker(index).route)?
        {
            Destination::Place(place) if self.crowd.walker(index).is_rigid => Some(place),
            _ => None,
        }
    }

    fn region(&self, place: u32) -> &'a Region {
        &self.model.places.areas[place as usize].region
    }

    fn terrain(&self, index: usize) -> Terrain<'a> {
        let walker = self.crowd.walker(index);
        let round = Size::round(walker.condition().radius);
        let size = (self.number_of(index)).map_or(round, |at| self.vehicles[at].size);
        Terrain::new(self.navigator, self.open, walker, size)
    }
}

impl Clearing {
    pub fn new() -> Self {
        Self {
            wanted: Vec::with_capacity(256),
            here: Vec::with_capacity(256),
            entries: Vec::with_capacity(16),
            bystanders: Vec::with_capacity(1024),
            sent: Vec::with_capacity(1024),
            walls: Walls::default(),
            grid: Grid::new(),
            planner: Planner::default(),
        }
    }

    /// Finds the first metres of someone's way, `wider` by so many metres on each side, and who is near it.
    pub fn survey(&mut self, scene: &Scene, leader: usize, wider: f32) -> Option<()> {
        let (route, start) = (scene.route(leader)?, scene.crowd.body(leader).spot());
        let to_go = route.way(start)?.distance;
        self.trace(scene, leader, route, wider);
        self.bystanders.clear();
        for &(entry, metres) in &self.entries {
            let [low, high] = [entry.at - LENGTH, entry.at + LENGTH];
            for slot in scene.crowd.grid.in_box(entry.sheet, low, high).flatten() {
                let (body, walker) = (&scene.crowd.bodies[slot], &scene.crowd.walkers[slot]);
                let (index, spot) = (body.index as usize, body.spot());
                let number = scene.number_of(index);
                let disc = Capsule::disc(spot.at, walker.condition().radius);
                let shape = number.map_or(disc, |at| scene.vehicles[at].envelope);
                let is_near = || {
                    spot.at.distance(entry.at) < LENGTH / 2.0 || self.gap(spot.sheet, &shape) < NEAR
                };
                if number.map_or_else(|| !is_near(), |_| index == leader) {
                    continue;
                }
                let way = route.way(spot);
                let heading = way.map_or(Vec2::ZERO, |way| way.heading);
                let own = scene
                    .route(index)
                    .and_then(|own| own.way_near(spot, walker.node));
                self.bystanders.push(Bystander {
                    index,
                    number,
                    spot,
                    shape,
                    ahead: way.map_or(0.0, |way| to_go - way.distance),
                    heading,
                    goes_along: own.is_some_and(|own| own.heading.dot(heading) > ALONG),
                    distance: metres + spot.at.distance(entry.at),
                });
            }
        }
        let order = |it: &Bystander| (it.distance.to_bits(), it.index);
        self.bystanders.sort_unstable_by_key(order);
        Some(())
    }

    fn trace(&mut self, scene: &Scene, leader: usize, route: &Route, wider: f32) {
        let (terrain, mut spot) = (scene.terrain(leader), scene.crowd.body(leader).spot());
        let margin = MARGIN[usize::from(terrain.size.half_axis > 0.0)] + wider;
        let refuge = scene.refuge(leader).map(|place| scene.region(place));
        self.wanted.clear();
        self.entries.clear();
        self.entries.push((spot, 0.0));
        if let Some(me) = scene.number_of(leader).map(|at| &scene.vehicles[at]) {
            let parts = me.reservation.iter().flatten().chain([&me.envelope]);
            (self.wanted).extend(parts.map(|part| (spot.sheet, part.grown(margin))));
        }
        let keeps_right =
            (scene.number_of(leader)).is_some_and(|at| scene.vehicles[at].keep_right > 0.0);
        let (mut metres, mut is_in) = (0.0, false);
        while let Some(way) = route.way(spot).filter(|_| metres < LENGTH) {
            let stride = way.straight.clamp(0.2, 0.6);
            self.walls
                .find(terrain, spot.facing(way.heading), lane::REACH);
            let astray = match keeps_right && way.straight > lane::STRETCH {
                true => out_of_lane(&self.walls.solid, spot.at, way.heading, terrain.size.radius),
                false => 0.0,
            };
            let to =
                spot.at + Vec2::from_angle(-astray.min(lane::TURN)).rotate(way.heading) * stride;
            let part = Capsule::new(spot.at, to, terrain.size.radius + margin);
            self.wanted.push((spot.sheet, part));
            if is_in || way.distance < stride {
                break;
            }

            let portal = self.walls.portal_between(terrain, spot.at, to);
            (spot.at, metres) = (to, metres + stride);
            if let Some(portal) = portal {
                spot = Spot::new(portal.to as usize, portal.carry(to));
                self.wanted.push((spot.sheet, part.carried(portal)));
                let is_new = self.entries.iter().all(|(it, _)| it.sheet != spot.sheet);
                self.entries.extend(is_new.then_some((spot, metres)));
            }
            is_in = refuge.is_some_and(|it| it.floor() == spot.sheet as usize && it.contains(to));
        }
    }

    /// Metres from a body to the ground that is wanted.
    fn gap(&self, sheet: u32, body: &Capsule) -> f32 {
        let parts = self.wanted.iter().filter(|part| part.0 == sheet);
        parts.fold(f32::INFINITY, |least, part| least.min(part.1.gap(body)))
    }

    /// Whether the one surveyed stands in a queue behind someone who is going the same way.
    pub fn is_queueing(&self, scene: &Scene, leader: usize) -> bool {
        let (me, size) = (scene.crowd.body(leader).spot(), scene.terrain(leader).size);
        let body = scene
            .number_of(leader)
            .map(|at| scene.vehicles[at].envelope);
        let body = body.unwrap_or(Capsule::disc(me.at, size.radius));
        self.bystanders.iter().any(|it| {
            it.leads_the_way(size)
                && self.gap(it.spot.sheet, &it.shape) < 0.0
                && match it.spot.sheet == me.sheet {
                    true => it.shape.gap(&body) < QUEUE_GAP,
                    false => it.ahead < size.half_length() + 2.0 * QUEUE_GAP,
                }
        })
    }

    /// The indices of those on the first metres of the way who could leave it, each with whether
    /// they go the same way.
    pub fn in_the_way(&self, scene: &Scene) -> impl Iterator<Item = (usize, bool)> {
        let near = self.bystanders.iter().filter(|it| {
            (it.number).is_none_or(|at| scene.vehicles[at].can_make_way)
                && it.distance < it.shape.radius + it.shape.a.distance(it.shape.b) + 2.0 * NEAR
                && it.distance > 0.0
                && self.gap(it.spot.sheet, &it.shape) < 0.0
        });
        near.map(|it| (it.index, it.goes_along))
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
        for at in 0..self.bystanders.len() {
            let it = self.bystanders[at];
            let Some(number) = it.number.filter(|_| !it.leads_the_way(size)) else {
                continue;
            };
            let them = &scene.vehicles[number];
            if !them.can_make_way || them.orders.role != Role::Free {
                continue;
            }
            let (gap, follows) = (
                self.gap(it.spot.sheet, &it.shape),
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
                match them.is_long() {
                    true if is_under_way && them.blocked < REST => self.want_reserved(them),
                    true => self.move_long(scene, at, number, leader, may_push),
                    false => self.move_round(scene, at, number, leader, may_push),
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
        for at in 0..self.bystanders.len() {
            let it = self.bystanders[at];
            let gap = self.gap(it.spot.sheet, &it.shape);
            // Those who have the furthest to go back go first.
            let (aim, precedence) = match it.number {
                None if scene.route(it.index).is_none() => continue,
                None if it.goes_along && it.ahead < backs_from => {
                    (it.spot.at - it.heading, Some(-it.ahead))
                }
                None if it.is_to_be_passed() && gap < ASIDE => {
                    let room = self.room_aside(scene, at, leader, false);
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

    fn move_round(
        &mut self,
        scene: &mut Scene,
        at: usize,
        number: usize,
        leader: usize,
        may_push: bool,
    ) -> Role {
        let it = self.bystanders[at];
        let way = match self.room_aside(scene, at, leader, may_push) {
            Some(way) => way,
            None if may_push || keeps_place(scene, number, leader) => return Role::Waits,
            None => [it.on_ahead(); 4],
        };
        let starts = [it.spot.at].into_iter().chain(way);
        let parts = (starts.zip(way)).map(|(from, to)| Capsule::new(from, to, it.shape.radius));
        (self.wanted).extend(parts.map(|part| (it.spot.sheet, part)));
        scene.vehicles[number].priority.retreat = way[0];
        Role::MakesWay
    }

    fn move_long(
        &mut self,
        scene: &mut Scene,
        at: usize,
        number: usize,
        leader: usize,
        may_push: bool,
    ) -> Role {
        let it = self.bystanders[at];
        if scene.vehicles[number].manoeuvre.rest > 0.0 {
            return Role::Waits;
        }
        self.gather(scene, at, leader, may_push);
        let (terrain, keeps_place) = (scene.terrain(it.index), keeps_place(scene, number, leader));
        let refuge = scene.vehicles[number]
            .orders
            .refuge
            .map(|place| scene.region(place));
        let on_ahead =
            (scene.route(leader).filter(|_| !keeps_place && !may_push)).and_then(|route| {
                Some(Target::Route(
                    route,
                    route.way(it.spot)?.distance - ON_AHEAD,
                ))
            });
        let others = self.bystanders[at + 1..].iter();
        let others =
            others.filter(|other| other.number.is_some() && other.spot.sheet == it.spot.sheet);
        let me = &mut scene.vehicles[number];
        let aside = |within| Target::Aside(&self.here, within);
        let targets = [
            refuge.map(|it| aside(Some(it))),
            (!keeps_place).then(|| aside(None)),
            on_ahead,
        ];
        (me.manoeuvre.rest, me.blocked) = (REST, 0.0);
        // It goes round the others if it can, and else they have to move too.
        for is_polite in [true, false] {
            self.planner.obstacles.clone_from(&self.grid.obstacles);
            (self.planner.obstacles)
                .extend(others.clone().filter(|_| is_polite).map(|it| it.shape));
            if (targets.into_iter().flatten()).any(|target| self.planner.plan(me, terrain, target))
            {
                return self.want_reserved(&scene.vehicles[number]);
            }
        }
        Role::Waits
    }

    fn want_reserved(&mut self, me: &Vehicle) -> Role {
        let parts = me.reservation.iter().flatten();
        (self.wanted).extend(parts.map(|part| (me.pose.sheet, *part)));
        Role::MakesWay
    }

    /// Lists the ground that a bystander has to leave, and the bodies that will not move for them.
    fn gather(&mut self, scene: &Scene, at: usize, leader: usize, may_push: bool) {
        let (sheet, size) = (self.bystanders[at].spot.sheet, scene.terrain(leader).size);
        self.here.clear();
        let parts = self.wanted.iter().filter(|part| part.0 == sheet);
        self.here.extend(parts.map(|part| part.1));
        let moves_none = may_push || self.bystanders[at].number.is_none();
        let obstacles = &mut self.grid.obstacles;
        obstacles.clear();
        for (place, it) in self.bystanders.iter().enumerate() {
            let stays = |number: usize| {
                place < at
                    || moves_none
                    || it.leads_the_way(size)
                    || !scene.vehicles[number].can_make_way
            };
            let stays = place != at && it.spot.sheet == sheet && it.number.is_some_and(stays);
            obstacles.extend(stays.then_some(it.shape));
        }
        let spot = scene.crowd.body(leader).spot();
        obstacles.extend(match scene.number_of(leader) {
            _ if spot.sheet != sheet => None,
            Some(number) => Some(scene.vehicles[number].envelope),
            None => (!may_push).then(|| Capsule::disc(spot.at, size.radius)),
        });
    }

    /// The way to the nearest room off the wanted ground, within their refuge if there is any.
    fn room_aside(
        &mut self,
        scene: &Scene,
        at: usize,
        leader: usize,
        may_push: bool,
    ) -> Option<[Vec2; 4]> {
        self.gather(scene, at, leader, may_push);
        let it = self.bystanders[at];
        let terrain = scene.terrain(it.index);
        let others = self.bystanders[at + 1..].iter();
        let others =
            others.filter(|other| other.number.is_some() && other.spot.sheet == it.spot.sheet);
        let aside = if it.number.is_some() {
            ASIDE
        } else {
            2.0 * ASIDE
        };
        let may_leave = !(it.number).is_some_and(|number| keeps_place(scene, number, leader));
        let mut find = |within: Option<&Region>| {
            let path = self.grid.find(terrain, it.spot, |body, walls| {
                let leaves = |&portal| Capsule::line(terrain.portal(portal).line).gap(&body) < 0.0;
                let to_go =
                    (self.here.iter()).fold(0.0, |most, part| (aside - part.gap(&body)).max(most));
                let is_taken = others.clone().any(|other| other.shape.gap(&body) < 0.0);
                let is_start = body.a.distance(it.spot.at) < body.radius;
                let is_at_portal = walls.portals.iter().any(leaves);
                let is_in = within.is_none_or(|it| it.contains(body.a));
                ((is_start || !is_at_portal) && (is_in || may_leave)).then_some(Ground {
                    to_go,
                    toll: if is_taken { TOLL } else { 1.0 },
                    is_goal: to_go == 0.0 && !is_at_portal && is_in,
                })
            })?;
            // One that stays in its refuge gives what room it can.
            (path.end.is_goal || !may_leave).then_some(path.points)
        };
        let refuge = it
            .number
            .and_then(|number| scene.vehicles[number].orders.refuge);
        (refuge.and_then(|place| find(Some(scene.region(place)))))
            .or_else(|| may_leave.then(|| find(None))?)
    }
}

impl Bystander {
    /// Whether they go before one of this size, the same way.
    fn leads_the_way(&self, size: Size) -> bool {
        self.goes_along && self.ahead > (size.radius + self.shape.radius) / 2.0
    }

    fn is_to_be_passed(&self) -> bool {
        !self.goes_along && self.ahead > -PASSED
    }

    fn on_ahead(&self) -> Vec2 {
        self.spot.at + self.heading * self.shape.radius.max(0.5)
    }
}

/// Nobody leaves a refuge for someone who wants their place in it.
fn keeps_place(scene: &Scene, number: usize, leader: usize) -> bool {
    (scene.vehicles[number].orders.refuge).is_some_and(|place| scene.refuge(leader) == Some(place))
}
