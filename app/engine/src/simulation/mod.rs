//! One run, and its step.

mod observe;

use crate::{
    Crossing, Event, Fault, Model,
    crowd::Crowd,
    decide::Minds,
    ending::Watch,
    gates::{Gates, INSTANT},
    movement::{self, Mode, Mover, Navigator},
    passing::{Passing, Span},
    person::{Departure, Person},
    placing,
    random::Key,
    routes::Routes,
};
use outflow_building::Problem;
use outflow_lanes::Instructions;
use outflow_sdk::Motion;
use std::sync::Arc;

/// One run. A large one spreads over the current rayon pool, with the same result on any.
pub struct Simulation {
    model: Arc<Model>,
    tick: u32,
    /// By index of id, as are the minds and the departures.
    people: Vec<Person>,
    minds: Minds,
    departures: Vec<Option<Departure>>,
    crowd: Crowd,
    gates: Gates,
    routes: Routes,
    mover: Mover,
    passing: Passing,
    watch: Watch,
    inside: usize,
    person_steps: u64,
}

/// Borrows only what a navigator needs, so that the crowd can still be changed.
macro_rules! navigator {
    ($simulation:ident) => {
        Navigator {
            building: $simulation.model.building(),
            movement: $simulation.model.setup().settings.movement,
            routes: &$simulation.routes,
            people: &$simulation.people,
        }
    };
}

impl Simulation {
    /// Places the people of run `run` (from 1); fails if they do not fit.
    pub fn new(model: &Arc<Model>, seed: u64, run: u64) -> Result<Self, Problem> {
        let people = placing::populate(model, Key::of_run(seed, run))?;
        let (bodies, walkers) = people
            .iter()
            .enumerate()
            .map(|(index, person)| movement::start(index, person))
            .unzip();
        let count = people.len();
        Ok(Self {
            model: model.clone(),
            tick: 0,
            people,
            minds: Minds::new(count),
            departures: vec![None; count],
            crowd: Crowd::new(model.building(), bodies, walkers),
            gates: Gates::new(model),
            routes: Routes::default(),
            mover: Mover::new(count),
            passing: Passing::new(
                count,
                model.building().gates().iter().map(|gate| gate.width).sum(),
            ),
            watch: Watch::default(),
            inside: count,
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
        self.minds.decide(
            &self.model,
            &self.people,
            &self.crowd,
            (self.tick, span.start),
            building_changed,
        )?;
        self.adopt_intents(span.start);
        let navigator = navigator!(self);
        self.mover.advance(
            &mut self.crowd,
            &navigator,
            &self.gates.open,
            span.length as f32,
        );
        self.passing.commit(
            self.mover.at_gates(),
            &mut self.crowd,
            &mut self.gates,
            &navigator,
            span,
        );
        self.record_departures();
        self.crowd.sort();
        self.tick += 1;
        if self.minds.alarm_has_sounded() {
            self.watch
                .look(&mut self.crowd, &self.gates, span.start + span.length);
        }
        Ok(())
    }

    /// Whether everyone is out, time is up, or nothing more can happen.
    pub fn is_over(&self) -> bool {
        self.inside == 0
            || self.watch.gave_up
            || self.time() + INSTANT >= self.model.setup().settings.max_time
    }

    /// Seconds from the start.
    pub fn time(&self) -> f64 {
        (f64::from(self.tick) * self.model.setup().settings.time_step * 1e9).round() / 1e9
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
    pub fn schedule(&mut self, event: Event) {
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

    fn adopt_intents(&mut self, time: f64) {
        let since_alarm = time - self.model.setup().settings.alarm;
        for index in self.minds.changed() {
            let (mind, person, slot) = (
                &self.minds.minds[index],
                &mut self.people[index],
                self.crowd.slots[index] as usize,
            );
            if mind.motion != Motion::Wait
                && person.set_off.is_nan()
                && self.minds.alarm_has_sounded()
            {
                person.set_off = since_alarm.max(0.0) as f32;
            }
            let (body, walker) = (&mut self.crowd.bodies[slot], &mut self.crowd.walkers[slot]);
            walker.route = mind.destination.map_or(u32::MAX, |destination| {
                self.routes.number(
                    &self.model,
                    &self.gates.open,
                    person.population,
                    person.radius,
                    destination,
                )
            });
            // Without a path there is nothing to follow, which is not the same as being cut off.
            let is_lost = mind.motion == Motion::FollowPath && mind.destination.is_none();
            movement::set_motion(
                &navigator!(self),
                body,
                walker,
                if is_lost { Motion::Wait } else { mind.motion },
            );
        }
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
