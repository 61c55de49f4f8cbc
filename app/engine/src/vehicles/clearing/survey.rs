//! The first metres of someone's way, and who is near them.

use crate::{
    environment::{Route, Spot},
    model::{Capsule, Size},
    vehicles::{
        lane::out_of_lane,
        parameters::{clearing::*, lane},
        scene::Scene,
        vehicle::{Role, Vehicle},
        walls::{Edges, Walls},
    },
};
use glam::Vec2;

/// How someone near stands to the one whose turn it is.
#[derive(Clone, Copy)]
pub(super) struct Bystander {
    pub index: usize,
    /// Their place in the fleet.
    pub number: Option<usize>,
    pub spot: Spot,
    pub shape: Capsule,
    /// Metres by which they are further along the way.
    pub ahead: f32,
    /// Its direction there, and whether that is theirs too.
    pub heading: Vec2,
    pub goes_along: bool,
    /// The order in which they are told what to do.
    pub distance: f32,
}

pub(crate) struct Survey {
    /// The ground that is wanted, with its sheets.
    pub(super) wanted: Vec<(u32, Capsule)>,
    pub(super) bystanders: Vec<Bystander>,
    /// Where the way enters each sheet, and after how many metres.
    entries: Vec<(Spot, f32)>,
    edges: Edges,
    walls: Walls,
}

impl Survey {
    pub fn new() -> Self {
        Self {
            wanted: Vec::with_capacity(256),
            bystanders: Vec::with_capacity(1024),
            entries: Vec::with_capacity(16),
            edges: Edges::new(1024, 2.0),
            walls: Walls::default(),
        }
    }

    /// Finds the first metres of someone's way, `wider` by so many metres on each side, and who is near it.
    pub fn make(&mut self, scene: &Scene, leader: usize, wider: f32) -> Option<()> {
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
            self.walls.find(
                &mut self.edges,
                terrain,
                spot.facing(way.heading),
                lane::REACH,
            );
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
    pub fn gap(&self, sheet: u32, body: &Capsule) -> f32 {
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

    /// Adds the ground that a vehicle has reserved in order to make way.
    pub fn want_reserved(&mut self, me: &Vehicle) -> Role {
        let parts = me.reservation.iter().flatten();
        (self.wanted).extend(parts.map(|part| (me.pose.sheet, *part)));
        Role::MakesWay
    }
}

impl Bystander {
    /// Whether they go before one of this size, the same way.
    pub fn leads_the_way(&self, size: Size) -> bool {
        self.goes_along && self.ahead > (size.radius + self.shape.radius) / 2.0
    }

    pub fn is_to_be_passed(&self) -> bool {
        !self.goes_along && self.ahead > -PASSED
    }

    pub fn on_ahead(&self) -> Vec2 {
        self.spot.at + self.heading * self.shape.radius.max(0.5)
    }
}
