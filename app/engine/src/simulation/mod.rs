//! One run: its state and its systems. `step.rs` runs them.

mod exposure;
mod inspect;
mod lifts;
mod observe;
mod steer;

use crate::{
    behaviour::{Decisions, Detours, RouteChoices},
    environment::INSTANT,
    events::{Crossing, Event},
    journeys::{
        Arrivals, Escorts, Falls, Following, GoalSeekers, LiftControl, Refuges, Sources, Waypoints,
    },
    model::Model,
    outcome::{Recorded, SourceOutcome},
    people::Groups,
    placing,
    random::Key,
    setup::GateChange,
    walking::{
        Bystanders, Crossings, Escalators, HoldUps, Occupancy, Reprieves, StallDetector, Walking,
    },
    world::World,
};
use outflow_building::Problem;
use outflow_simd::Instructions;
use std::sync::Arc;

/// One run. A large one spreads over the current rayon pool, with the same result on any.
pub struct Simulation {
    pub(crate) world: World,
    key: Key,
    pub(crate) decisions: Decisions,
    pub(crate) detours: Detours,
    pub(crate) route_choices: RouteChoices,
    pub(crate) arrivals: Arrivals,
    pub(crate) sources: Sources,
    pub(crate) waypoints: Waypoints,
    pub(crate) goals: GoalSeekers,
    pub(crate) refuges: Refuges,
    pub(crate) escorts: Escorts,
    pub(crate) following: Following,
    pub(crate) lifts: LiftControl,
    pub(crate) falls: Falls,
    pub(crate) walking: Walking,
    pub(crate) escalators: Escalators,
    pub(crate) crossings: Crossings,
    pub(crate) occupancy: Occupancy,
    pub(crate) hold_ups: HoldUps,
    pub(crate) reprieves: Reprieves,
    pub(crate) bystanders: Bystanders,
    pub(crate) stall: StallDetector,
    pub(crate) person_steps: u64,
}

impl Simulation {
    /// Places the people of run `run` (from 1); fails if they do not fit.
    pub fn new(model: &Arc<Model>, seed: u64, run: u64) -> Result<Self, Problem> {
        let key = Key::of_run(seed, run);
        let groups = Groups::draw(model, key);
        let mut people = placing::populate(model, key, &groups)?;
        let arrivals = Arrivals::draw(model, &mut people, &groups);
        let sources = Sources::new(model, &mut people);
        let (count, mut world) = (people.len(), World::new(model, people, groups));
        Ok(Self {
            falls: Falls::new(&mut world),
            decisions: Decisions::new(&world),
            detours: Detours::default(),
            route_choices: RouteChoices::new(&world),
            arrivals,
            sources,
            waypoints: Waypoints::new(&world),
            goals: GoalSeekers::new(&world),
            refuges: Refuges::new(&world),
            escorts: Escorts::default(),
            following: Following::default(),
            lifts: LiftControl::new(&world),
            walking: Walking::new(count),
            escalators: Escalators::new(model, count),
            crossings: Crossings::new(count, model),
            occupancy: Occupancy::new(count, model.building()),
            hold_ups: HoldUps::new(count),
            reprieves: Reprieves::new(count),
            bystanders: Bystanders::new(model, count),
            stall: StallDetector::default(),
            person_steps: 0,
            key,
            world,
        })
    }

    /// Whether everyone is out, time is up, or nothing more can happen.
    pub fn is_over(&self) -> bool {
        let world = &self.world;
        (self.inside() == 0 || self.goals.are_done(world))
            && !self.arrivals.are_expected(world)
            && !self.sources.are_running(world.time)
            || self.stall.gave_up
            || self.is_time_up()
    }

    /// Whether it has reached `max_time`.
    pub fn is_time_up(&self) -> bool {
        self.world.time + INSTANT >= self.world.model.setup().settings.max_time
    }

    /// Seconds from the start.
    pub fn time(&self) -> f64 {
        self.world.time
    }

    /// How many people are inside and have not fallen.
    pub fn inside(&self) -> usize {
        self.world.life.inside()
    }

    /// People inside, summed over all steps so far.
    pub fn person_steps(&self) -> u64 {
        self.person_steps
    }

    /// What happened in the last step, by time and then by person.
    pub fn events(&self) -> &[Event] {
        &self.world.life.events
    }

    /// The crossings among them.
    pub fn crossings(&self) -> impl Iterator<Item = &Crossing> {
        self.events().iter().filter_map(Event::crossing)
    }

    /// How each source has fared so far, in the order of their populations.
    pub fn sources(&self) -> impl Iterator<Item = SourceOutcome> {
        self.sources.outcomes()
    }

    /// What behaviours recorded in the last step, by person, and then as the run ended with it.
    pub fn records(&self) -> &[Recorded] {
        &self.decisions.records
    }

    /// Whether each gate is open.
    pub fn open_gates(&self) -> &[bool] {
        &self.world.gates.open
    }

    /// Opens or closes a gate; a change in the past takes effect at the next step.
    pub fn schedule(&mut self, change: GateChange) {
        self.world.gates.schedule(change);
        self.stall.gave_up = false;
    }

    /// Keeps to the instructions that every processor has. The results are the same.
    pub fn use_portable_instructions(&mut self) {
        self.walking.instructions = Instructions::Portable;
    }
}
