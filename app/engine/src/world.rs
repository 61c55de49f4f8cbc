//! The state of one run, which the systems read and change.

mod bodies;
mod newcomers;
mod staff;

use crate::{
    environment::{Gates, INSTANT, RefugeRoom, Route, Spot},
    lifts::Lifts,
    model::Model,
    people::{
        Alarms, Breathing, Groups, Itinerary, LifeCycles, Lookout, Person, SmokeMemory, Speeds,
        Stage, Teams,
    },
    vehicles::Fleet,
    walking::{
        Cell, Count, Crowd, ExactMovers, Mode, Navigator, Queues, Ranks, Routes, Span, Trip, Walker,
    },
};
use glam::{DVec2, Vec2};
use outflow_building::{PassageId, Sheet};
use outflow_sdk::{Destination, Motion};
use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{Arc, Mutex, RwLockReadGuard},
};

/// People are named by their index: one less than their id.
pub(crate) struct World {
    pub model: Arc<Model>,
    pub tick: u32,
    /// Seconds from the start until this tick.
    pub time: f64,
    /// Whether the first alarm has.
    pub alarm_has_sounded: bool,
    pub alarms: Alarms,
    pub people: Vec<Person>,
    pub speeds: Speeds,
    pub life: LifeCycles,
    pub groups: Groups,
    pub ranks: Ranks,
    pub crowd: Crowd,
    pub exact: ExactMovers,
    /// None where everyone walks.
    pub fleet: Option<Fleet>,
    pub gates: Gates,
    pub routes: Routes,
    pub refuges: RefugeRoom,
    pub lifts: Lifts,
    pub teams: Teams,
    /// By index, and empty where nobody has a journey.
    pub itineraries: Vec<Itinerary>,
    /// Those whose destination is a person, in the order of their ids, each with where their route ends.
    pub followers: Vec<(usize, Option<Spot>)>,
    /// By index, and empty without a fire.
    pub breathing: Vec<Breathing>,
    pub smoke_memories: Vec<SmokeMemory>,
    /// The same without a computed one.
    pub lookouts: Vec<Mutex<Lookout>>,
    /// The values that people have been told, by their index and then by name.
    pub told: BTreeMap<usize, BTreeMap<String, f64>>,
    queues: Queues,
}

/// What moving changes.
pub(crate) struct Moving<'a> {
    pub crowd: &'a mut Crowd,
    pub exact: &'a mut ExactMovers,
    pub fleet: Option<&'a mut Fleet>,
    pub gates: &'a mut Gates,
    pub life: &'a mut LifeCycles,
}

impl World {
    pub fn new(model: &Arc<Model>, people: Vec<Person>, groups: Groups) -> Self {
        let life = LifeCycles::new(
            people
                .iter()
                .map(|person| person.population(model).comes_later()),
        );
        let has_journeys = !model.apparatus.waypoints.is_empty();
        let mut crowd = Crowd::new(model.building(), &people, &life);
        let mut gates = Gates::new(model.setup(), model.building());
        gates.join_leaves(model.setup(), model.building());
        let breathers = people.iter().take_while(|_| model.smoke.exists());
        let lookers = people.iter().take_while(|_| model.smoke.computed.is_some());
        Self {
            smoke_memories: breathers.clone().map(|_| SmokeMemory::default()).collect(),
            breathing: breathers.map(|it| Breathing::new(model, it)).collect(),
            lookouts: lookers.map(|_| Mutex::default()).collect(),
            model: model.clone(),
            tick: 0,
            time: 0.0,
            alarm_has_sounded: false,
            alarms: Alarms::new(model, &people),
            ranks: Ranks::new(model, &people, &groups),
            fleet: Fleet::new(model, &people, &mut crowd),
            gates,
            routes: Routes::default(),
            refuges: RefugeRoom::new(
                model.setup().places.len(),
                people.iter().filter(|it| it.takes_refuge(model)).count(),
            ),
            queues: Queues::default(),
            lifts: Lifts::new(model.setup(), people.len()),
            teams: Teams::new(model, &people),
            itineraries: vec![Itinerary::default(); if has_journeys { people.len() } else { 0 }],
            exact: ExactMovers::default(),
            speeds: Speeds::new(model, &people),
            told: BTreeMap::new(),
            followers: Vec::new(),
            people,
            life,
            groups,
            crowd,
        }
    }

    /// What moving reads, and what it changes.
    pub fn split(&mut self) -> (Navigator<'_>, Moving<'_>) {
        let navigator = Navigator {
            building: self.model.building(),
            boundaries: &self.model.boundaries,
            bends: &self.model.bends,
            surroundings: &self.model.surroundings,
            movements: &self.model.movements,
            ranks: &self.ranks,
            routes: &self.routes,
            people: &self.people,
            speeds: &self.speeds,
        };
        let moving = Moving {
            crowd: &mut self.crowd,
            exact: &mut self.exact,
            fleet: self.fleet.as_mut(),
            gates: &mut self.gates,
            life: &mut self.life,
        };
        (navigator, moving)
    }

    pub fn time_at(&self, tick: u32) -> f64 {
        (f64::from(tick) * self.model.setup().settings.time_step * 1e9).round() / 1e9
    }

    /// The step that starts now.
    pub fn span(&self) -> Span {
        let (start, length) = (self.time, self.model.setup().settings.time_step);
        Span { start, length }
    }

    pub fn advance_clock(&mut self) {
        self.tick += 1;
        self.time = self.time_at(self.tick);
    }

    /// Opens and closes the gates that are due, and says whether any were.
    pub fn change_gates(&mut self) -> bool {
        let changed = self.gates.apply_changes(self.time, self.span().end());
        if changed {
            (self.gates).join_leaves(self.model.setup(), self.model.building());
            self.routes
                .update(&self.model, &self.gates.usable, &mut self.crowd.walkers);
            self.queues.forget();
            self.lookouts.fill_with(Mutex::default);
            self.fleet.iter_mut().for_each(Fleet::reconsider);
            (self.crowd.walkers.iter_mut())
                .filter(|walker| matches!(walker.mode, Mode::Following | Mode::CutOff))
                .for_each(Walker::reconsider);
            self.replan_long_bodies();
        }
        changed
    }

    /// Says whether it sounds now. What people walked and queued before is no part of their evacuation.
    pub fn sound_alarm(&mut self) -> bool {
        if self.alarm_has_sounded || self.time + INSTANT < self.model.setup().settings.alarm {
            return false;
        }
        self.alarm_has_sounded = true;
        for walker in &mut self.crowd.walkers {
            walker.change(|_, condition| (condition.distance, condition.queueing) = (0.0, 0.0));
        }
        true
    }

    /// Sounds the phases that are due, and says whether anyone hears one now.
    pub fn sound_phases(&mut self) -> bool {
        let spot = |index: usize| {
            let listens =
                self.life.is_inside(index) && !self.people[index].is_obstacle(&self.model);
            listens.then(|| self.crowd.body(index).spot())
        };
        (self.alarms).sound(&self.model, (self.tick, self.time), spot)
    }

    /// Seconds from the start to someone's own alarm; infinite where they are to stay put.
    #[inline]
    pub fn alarm_of(&self, index: usize) -> f64 {
        self.alarms.time(index)
    }

    /// Whether someone's evacuation has begun, with the first alarm or after it.
    #[inline]
    pub fn is_evacuating(&self, index: usize) -> bool {
        self.alarm_has_sounded && !self.alarms.is_unaware(index)
    }

    /// Puts someone on the route to a destination, or on none.
    pub fn set_route(&mut self, index: usize, destination: Option<Destination>) {
        self.routes.release(self.crowd.walker(index).route);
        let route = destination.map_or(u32::MAX, |destination| {
            self.note_route(index, destination);
            let (person, sought) = (&self.people[index], self.sought(destination));
            let trip = Trip {
                person,
                from: person.planned_from(),
                destination,
                sought,
            };
            self.routes.number(&self.model, &self.gates.usable, trip)
        });
        let (_, walker) = self.crowd.get_mut(index);
        (walker.route, walker.nearest_yet) = (route, f32::INFINITY);
    }

    /// Sends someone to their destination through these passages, or by the shortest way if none.
    pub fn set_path(&mut self, index: usize, path: &[PassageId]) {
        let (_, walker) = self.crowd.get_mut(index);
        walker.route = self.routes.with_path(walker.route, path);
        if walker.mode == Mode::Following {
            walker.reconsider();
        }
        self.command_vehicle(index, Motion::FollowPath);
    }

    /// Who is making for which passage.
    pub fn queues(&self) -> RwLockReadGuard<'_, Count> {
        (self.queues).count(self.model.building(), &self.crowd, &self.routes, self.time)
    }

    /// Sends someone elsewhere, without a decision of theirs and with the `motion` that they have.
    pub fn reroute(&mut self, index: usize, destination: Destination, motion: Motion) {
        self.set_route(index, Some(destination));
        self.crowd.get_mut(index).1.reconsider();
        self.command_vehicle(index, motion);
    }

    pub fn command_vehicle(&mut self, index: usize, motion: Motion) {
        if let Some(fleet) = &mut self.fleet
            && self.crowd.walker(index).is_rigid
        {
            fleet.command(index, motion);
        }
    }

    pub fn set_motion(&mut self, index: usize, motion: Motion) {
        self.exact.set(index, motion);
        let (navigator, moving) = self.split();
        let (body, walker) = moving.crowd.get_mut(index);
        navigator.set_motion(body, walker, motion);
    }

    /// Stops someone who is where they wanted to be.
    pub fn settle(&mut self, index: usize) {
        self.set_motion(index, Motion::Wait);
        self.crowd.get_mut(index).1.is_settled = true;
    }

    /// Takes someone's body out of the crowd, between the strides of a step and its sorting.
    pub fn remove_body(&mut self, index: usize) {
        self.crowd.moved_cells[self.crowd.slots[index] as usize] = Cell::GONE;
        if let Some(fleet) = &mut self.fleet
            && self.crowd.walker(index).is_rigid
        {
            fleet.remove(index);
        }
    }

    /// The extinction coefficient in 1/m of the air that someone last breathed.
    #[inline]
    pub fn extinction(&self, index: usize) -> f32 {
        self.breathing.get(index).map_or(0.0, |it| it.extinction)
    }

    /// The index of an id, which may come from a plugin, if that person is inside.
    pub fn index_of(&self, id: u32) -> Option<usize> {
        (id as usize)
            .checked_sub(1)
            .filter(|&index| self.life.is_inside(index))
    }

    /// What someone was last told under a name, or else their draw from their population's values.
    pub fn value(&self, index: usize, name: &str) -> Option<f64> {
        let told = self.told.get(&index).and_then(|own| own.get(name));
        told.copied().or_else(|| {
            let person = self.people.get(index)?;
            let (given, key) = (
                person.population(&self.model).values.get(name)?,
                person.key.named("value").named(name),
            );
            Some(given.quantile(key.named("kind").draw(), key.draw()))
        })
    }

    pub fn is_in_pre_movement(&self, index: usize) -> bool {
        let end = self.alarm_of(index) + self.people[index].pre_movement;
        self.time < end && !self.life.is_alerted(index)
    }

    pub fn spot(&self, index: usize) -> Spot {
        self.crowd.body(index).spot()
    }

    pub fn sheet(&self, spot: Spot) -> &Sheet {
        &self.model.building().sheets()[spot.sheet as usize]
    }

    pub fn position(&self, spot: Spot) -> DVec2 {
        spot.to_plan(self.model.building()).truncate()
    }

    /// A direction at a spot, in plan.
    pub fn in_plan(&self, spot: Spot, direction: Vec2) -> Vec2 {
        self.sheet(spot).direction_to_plan(spot.at, direction)
    }

    /// The first member who is inside, and is not cut off, in a refuge or going along with one on wheels.
    pub fn leader(&self, members: Range<usize>) -> Option<usize> {
        let is_on_wheels =
            |index| members.contains(&index) && self.people[index].wheels().is_some();
        members.clone().find(|&index| {
            self.life.is_inside(index)
                && self.crowd.walker(index).mode != Mode::CutOff
                && !matches!(self.life.stage(index), Stage::InRefuge { .. })
                && !matches!(
                    self.routes.destination(self.crowd.walker(index).route),
                    Some(Destination::Person(id)) if is_on_wheels(id as usize - 1)
                )
        })
    }

    /// The share of a place that someone takes up, which is none unless it is a refuge.
    pub fn share_of(&self, index: usize, place: u32) -> f32 {
        let shares = &self.model.refuge_shares[self.people[index].population as usize];
        shares.get(place as usize).copied().unwrap_or(0.0)
    }

    /// Whether a place has room for someone.
    pub fn has_room(&self, index: usize, place: u32) -> bool {
        let (share, size) = (
            self.share_of(index, place),
            self.people[index].size(&self.model),
        );
        share == 0.0 || (self.refuges).admits(index, place, share, 2.0 * size.half_length())
    }

    /// Whether someone could get to a refuge, if it had room.
    pub fn reaches_full_refuge(&self, index: usize) -> bool {
        let mut full =
            (0..self.model.places.areas.len() as u32).filter(|&it| !self.has_room(index, it));
        full.any(|place| {
            self.guide(index, Destination::Place(place))
                .way(self.spot(index))
                .is_some()
        })
    }

    /// The route that would take someone to a destination.
    pub fn guide(&self, index: usize, destination: Destination) -> Route {
        let own = self.crowd.walker(index).route;
        if let Some(route) = self
            .routes
            .guide(own)
            .filter(|_| self.routes.destination(own) == Some(destination))
        {
            return route.clone();
        }
        self.guide_from(index, destination, self.people[index].planned_from())
    }

    /// The same for someone who would set out from a spot.
    pub fn guide_from(&self, index: usize, destination: Destination, from: Spot) -> Route {
        (self.routes).look_up(
            &self.model,
            &self.gates.usable,
            self.trip(index, destination, from),
        )
    }

    pub fn trip(&self, index: usize, destination: Destination, from: Spot) -> Trip<'_> {
        let (person, sought) = (&self.people[index], self.sought(destination));
        Trip {
            person,
            from,
            destination,
            sought,
        }
    }
}
