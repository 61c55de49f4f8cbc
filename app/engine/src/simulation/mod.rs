//! One run, and its step.

/// Borrows only what a navigator needs, so that the crowd can still be changed.
macro_rules! navigator {
    ($simulation:ident) => {
        $crate::walking::Navigator {
            building: $simulation.model.building(),
            movement: $simulation.model.setup().settings.movement,
            ranks: &$simulation.ranks,
            routes: &$simulation.routes,
            people: &$simulation.people,
        }
    };
}

/// Borrows only what decisions read, so that the minds can still be changed.
macro_rules! world {
    ($simulation:ident) => {
        $crate::behaviour::World {
            model: &$simulation.model,
            people: &$simulation.people,
            departures: &$simulation.departures,
            crowd: &$simulation.crowd,
            open: &$simulation.gates.open,
            routes: &$simulation.routes,
            groups: &$simulation.groups,
            arrivals: &$simulation.arrivals,
            queues: &$simulation.queues,
            alerted: &$simulation.alerted,
            tick: $simulation.tick,
            time: $simulation.time(),
        }
    };
}

mod inspect;
mod intents;
mod journeys;
mod observe;
mod refuges;

use crate::{
    behaviour::{Decisions, Fault, Queues},
    environment::{Gates, INSTANT},
    model::Model,
    outcome::Crossing,
    people::{Departure, Groups, Person},
    placing::{self},
    random::Key,
    setup::GateChange,
    vehicles::Fleet,
    walking::{
        self, Arrivals, Cornered, Crossings, Crowd, GroupRanks, Mode, Routes, Span, StallDetector,
        Walking,
    },
};
use journeys::Journeys;
use outflow_building::Problem;
use outflow_simd::Instructions;
use std::sync::Arc;

/// One run. A large one spreads over the current rayon pool, with the same result on any.
pub struct Simulation {
    model: Arc<Model>,
    tick: u32,
    /// By index of id, as are the minds and the departures.
    people: Vec<Person>,
    minds: Decisions,
    departures: Vec<Option<Departure>>,
    /// Empty until someone is alerted.
    alerted: Vec<bool>,
    newly_alerted: Vec<u32>,
    groups: Groups,
    ranks: GroupRanks,
    arrivals: Arrivals,
    queues: Queues,
    crowd: Crowd,
    gates: Gates,
    routes: Routes,
    mover: Walking,
    /// None where everyone walks.
    fleet: Option<Fleet>,
    journeys: Journeys,
    passing: Crossings,
    cornered: Cornered,
    watch: StallDetector,
    inside: usize,
    person_steps: u64,
}

impl Simulation {
    /// Places the people of run `run` (from 1); fails if they do not fit.
    pub fn new(model: &Arc<Model>, seed: u64, run: u64) -> Result<Self, Problem> {
        let key = Key::of_run(seed, run);
        let groups = Groups::draw(model, key);
        let mut people = placing::populate(model, key, &groups)?;
        let arrivals = Arrivals::draw(model, &mut people, &groups)?;
        let (mut bodies, walkers): (Vec<_>, _) = people
            .iter()
            .enumerate()
            .map(|(index, person)| walking::start(index, person))
            .unzip();
        let count = people.len();
        let mut minds = Decisions::new(model, &people, &groups);
        for index in arrivals.to_come() {
            Arrivals::park(model, &mut bodies[index]);
            minds.retire(index);
        }
        let inside = count - arrivals.to_come().len();
        let mut crowd = Crowd::new(model.building(), bodies, walkers);
        Ok(Self {
            fleet: Fleet::new(model, &people, &mut crowd),
            journeys: Journeys::new(model, &people),
            model: model.clone(),
            tick: 0,
            ranks: GroupRanks::new(model, &people, &groups),
            people,
            minds,
            inside,
            alerted: Vec::new(),
            newly_alerted: Vec::new(),
            groups,
            arrivals,
            queues: Queues::default(),
            departures: vec![None; count],
            crowd,
            gates: Gates::new(model.setup(), model.building()),
            routes: Routes::default(),
            mover: Walking::new(count),
            passing: Crossings::new(
                count,
                model.building().gates().iter().map(|gate| gate.width).sum(),
            ),
            cornered: Cornered::new(count),
            watch: StallDetector::default(),
            person_steps: 0,
        })
    }

    /// Advances by one time step.
    pub fn step(&mut self) -> Result<(), Fault> {
        let span = Span {
            start: self.time(),
            length: self.model.setup().settings.time_step,
        };
        self.person_steps += self.inside as u64;
        let building_changed = self.apply_events(span);
        let is_ordinary_life = !self.minds.alarm_has_sounded();
        let world = world!(self);
        self.minds.decide(&world, building_changed)?;
        if is_ordinary_life && self.minds.alarm_has_sounded() {
            self.restart_counts();
        }
        self.spread_alerts();
        self.adopt_intents(span.start);
        self.follow_journeys(span.start);
        let is_out = |index: usize| self.departures[index].is_some();
        self.ranks
            .update(&mut self.crowd, span.length as f32, is_out);
        self.move_everyone(span);
        self.record_departures();
        self.admit_arrivals(span.start + span.length);
        self.crowd.sort();
        self.cornered.relieve(&mut self.crowd, span.start);
        self.tick += 1;
        if self.minds.alarm_has_sounded() {
            self.watch.look(
                &mut self.crowd,
                &self.gates,
                &self.arrivals,
                span.start + span.length,
            );
        }
        Ok(())
    }

    /// Whether everyone is out, time is up, or nothing more can happen.
    pub fn is_over(&self) -> bool {
        (self.inside == 0 || self.journeys_are_over()) && !self.expects_arrivals()
            || self.watch.gave_up
            || self.time() + INSTANT >= self.model.setup().settings.max_time
    }

    /// Seconds from the start.
    pub fn time(&self) -> f64 {
        self.time_at(self.tick)
    }

    fn time_at(&self, tick: u32) -> f64 {
        (f64::from(tick) * self.model.setup().settings.time_step * 1e9).round() / 1e9
    }

    /// How many people are inside.
    pub fn inside(&self) -> usize {
        self.inside
    }

    /// People inside, summed over all steps so far.
    pub fn person_steps(&self) -> u64 {
        self.person_steps
    }

    /// The crossings of the last step, by time and then by person.
    pub fn crossings(&self) -> &[Crossing] {
        &self.passing.crossings
    }

    /// Whether each gate is open.
    pub fn open_gates(&self) -> &[bool] {
        &self.gates.open
    }

    /// Adds an event; one in the past takes effect at the next step.
    pub fn schedule(&mut self, event: GateChange) {
        self.gates.schedule(event);
        self.watch.gave_up = false;
    }

    /// Keeps to the instructions that every processor has. The results are the same.
    pub fn use_portable_instructions(&mut self) {
        self.mover.instructions = Instructions::Portable;
    }

    fn apply_events(&mut self, span: Span) -> bool {
        let changed = self
            .gates
            .apply_events(span.start, span.start + span.length);
        if changed {
            self.routes.update(&self.model, &self.gates.open);
            self.fleet.iter_mut().for_each(Fleet::reconsider);
            self.watch.note_progress(span.start);
            for walker in self
                .crowd
                .walkers
                .iter_mut()
                .filter(|walker| matches!(walker.mode, Mode::Following | Mode::CutOff))
            {
                walker.nearest_yet = f32::INFINITY;
                walker.change(|course, _| course.leeway = 0.0);
            }
        }
        changed
    }

    fn move_everyone(&mut self, span: Span) {
        let (navigator, crowd, time_step) = (navigator!(self), &mut self.crowd, span.length as f32);
        let open = &self.gates.open;
        let discs =
            (self.fleet.as_mut()).map(|fleet| fleet.drive(crowd, &navigator, open, time_step));
        self.mover
            .advance(crowd, &navigator, open, discs, time_step);
        if let Some(fleet) = &mut self.fleet {
            fleet.place(crowd);
        }
        let at_gates = (self.mover.at_gates()).chain(self.fleet.iter().flat_map(Fleet::at_gates));
        self.passing
            .commit(at_gates, crowd, &mut self.gates, &navigator, span);
    }

    fn record_departures(&mut self) {
        for &(index, departure) in &self.passing.departures {
            self.departures[index] = Some(departure);
            self.minds.retire(index);
            self.watch.note_progress(departure.time);
            self.inside -= 1;
        }
    }
}
