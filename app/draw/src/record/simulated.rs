//! A simulation that is being watched.

use super::{Dot, Figure, Frame, Run, Trouble};
use crate::canvas::Colour;
use glam::Vec2;
use outflow_engine::{Device, Fault, PersonState, Simulation, Status};
use std::{ops::Deref, sync::Arc};

/// Seconds for which someone who wants to walk must stay within [`STALL_REACH`] to stand out.
const STALL_TIME: f64 = 60.0;
/// Metres.
const STALL_REACH: f32 = 0.5;
/// Seconds between looks at who has moved.
const STALL_LOOKS: f64 = 2.0;

/// The engine's state, and what pictures note beside it.
pub(super) struct Simulated<S = Box<Simulation>> {
    pub run: Run,
    pub simulation: S,
    pub total: usize,
    pub behaviours: Arc<Vec<String>>,
    /// For each person, where and when they were last seen to move or to wait.
    last_moved: Vec<(Vec2, f64)>,
}

impl Simulated {
    /// Takes the step that ends at `tick`, and counts who passed each gate in it.
    pub fn step(&mut self, tick: u32, passed: &mut [u32]) -> Result<(), Fault> {
        self.simulation.step()?;
        for crossing in self.simulation.crossings() {
            passed[crossing.gate] += 1;
        }
        if tick.is_multiple_of(self.run.tick_at(STALL_LOOKS)) {
            self.note_who_moved();
        }
        Ok(())
    }
}

impl<S: Deref<Target = Simulation>> Simulated<S> {
    pub fn new(run: &Run, simulation: S) -> Self {
        let (total, time) = (simulation.outcomes().count(), simulation.time());
        Self {
            run: run.clone(),
            simulation,
            total,
            behaviours: Arc::default(),
            last_moved: vec![(Vec2::ZERO, time); total],
        }
    }

    /// The people and the gates.
    pub fn frame(&mut self) -> Frame {
        let mut behaviours = self.behaviours.clone();
        let mut by_id = vec![None; self.total];
        for person in self.simulation.people() {
            by_id[person.id as usize - 1] = Some(self.dot(&person, &mut behaviours));
        }
        self.behaviours = behaviours.clone();
        let mut people = Vec::with_capacity(self.simulation.inside());
        people.extend(by_id.into_iter().flatten());
        let mut frame = Frame {
            figures: people.iter().filter_map(|dot| self.figure(dot)).collect(),
            people,
            total: self.total,
            open: self.simulation.open_gates().to_vec(),
            cars: self.simulation.cars().collect(),
            behaviours,
            ..Frame::default()
        };
        if self.simulation.is_over() {
            self.conclude(&mut frame);
        }
        frame
    }

    fn conclude(&self, frame: &mut Frame) {
        let mut last = 0.0_f64;
        for outcome in self.simulation.outcomes() {
            match outcome.status {
                Status::Out { egress_time, .. } => last = last.max(egress_time),
                Status::InRefuge { .. } => frame.in_refuge += 1,
                Status::Arrived { time } => last = last.max(time),
                Status::NoRoute
                | Status::RefugeFull
                | Status::Stuck
                | Status::TimeLimit
                | Status::Incapacitated => frame.remaining += 1,
                _ => {}
            }
            if outcome.status == Status::Stuck
                && let Ok(index) = frame.people.binary_search_by_key(&outcome.id, |dot| dot.id)
            {
                frame.people[index].trouble = Some(Trouble::Stuck);
            }
        }
        frame.egress_time = (frame.remaining == 0).then_some(last);
    }

    fn figure(&self, dot: &Dot) -> Option<Figure> {
        let look = &self.run.appearances[dot.population as usize];
        let goal = self.simulation.goal_of(dot.id).filter(|_| look.show_goal);
        let footprint = self.simulation.footprint_of(dot.id);
        let (device, patient) = (
            self.simulation.device_of(dot.id),
            self.simulation.patient_of(dot.id),
        );
        (goal.is_some() || footprint.is_some() || device.is_some() || patient.is_some()).then(
            || Figure {
                id: dot.id,
                is_in_device: device.is_some_and(|it| it != Device::Own),
                patient,
                footprint,
                goal: goal.map(|at| self.spot(at)),
            },
        )
    }

    fn dot(&self, person: &PersonState, behaviours: &mut Arc<Vec<String>>) -> Dot {
        let behaviour = self.simulation.behaviour_of(person.id).map(|name| {
            let known = behaviours.iter().position(|known| known == name);
            known.unwrap_or_else(|| {
                Arc::make_mut(behaviours).push(name.to_owned());
                behaviours.len() - 1
            })
        });
        let is_waiting = person.free_speed == 0.0;
        let still_for = self.simulation.time() - self.last_moved[person.id as usize - 1].1;
        let stalled = (!is_waiting && still_for > STALL_TIME).then_some(Trouble::Stalled);
        Dot {
            id: person.id,
            surface: person.location.surface as u32,
            at: self.run.drawing.local(person.location.position.truncate()),
            elevation: person.location.position.z as f32,
            is_in_lift: person.lift.is_some(),
            velocity: person.velocity,
            radius: person.radius,
            density: person.density,
            population: self.simulation.population_of(person.id) as u32,
            colour: self.colour_of(person.id),
            group: self.simulation.group_of(person.id),
            exit: person.exit.and_then(|exit| exit.try_into().ok()),
            behaviour: behaviour.and_then(|index| index.try_into().ok()),
            is_waiting,
            trouble: (person.has_fallen.then_some(Trouble::Fallen))
                .or(person.cut_off.then_some(Trouble::CutOff))
                .or(stalled),
        }
    }

    fn colour_of(&self, id: u32) -> Option<Colour> {
        let population = self.simulation.population_of(id);
        self.run.appearances[population].colours.first()?;
        let before: usize = self.run.model.head_counts()[..population].iter().sum();
        self.run.colour(population, id as usize - 1 - before)
    }

    fn note_who_moved(&mut self) {
        for person in self.simulation.people() {
            let at = self.run.drawing.local(person.location.position.truncate());
            let last = &mut self.last_moved[person.id as usize - 1];
            if person.free_speed == 0.0 || at.distance(last.0) > STALL_REACH {
                *last = (at, self.simulation.time());
            }
        }
    }
}
