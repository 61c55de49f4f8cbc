//! Reads a run without changing it.

use super::Simulation;
use crate::{
    behaviour::CollectionState,
    environment::Spot,
    outcome::{Location, PersonOutcome, PersonState, Status},
    walking::{Mode, vector},
};
use glam::Vec2;

/// Metres between the points of a path that is shown, at most.
const PATH_STRIDE: f32 = 0.25;

impl Simulation {
    /// Everyone who is inside, in a repeatable order that is not that of their ids.
    pub fn people(&self) -> impl Iterator<Item = PersonState> + '_ {
        (0..self.crowd.bodies.len())
            .filter(|&slot| self.crowd.walkers[slot].mode != Mode::Leaving)
            .filter(|&slot| {
                !self
                    .arrivals
                    .is_away(self.crowd.bodies[slot].index as usize)
            })
            .map(|slot| self.state(slot))
    }

    /// One person, if they are inside.
    pub fn person(&self, id: u32) -> Option<PersonState> {
        Some(self.state(self.slot(id)?))
    }

    /// The index of a person's population.
    pub fn population_of(&self, id: u32) -> usize {
        self.people[id as usize - 1].population as usize
    }

    /// The name of the behaviour that a person last performed.
    pub fn behaviour_of(&self, id: u32) -> Option<&str> {
        let index = id as usize - 1;
        let spec = self.people[index].spec(&self.model);
        Some(
            &self.minds.minds[index]
                .controller
                .performed(spec)?
                .behaviour,
        )
    }

    /// A person's collections and their strategies.
    pub fn controller_of(&self, id: u32) -> Vec<CollectionState<'_>> {
        let person = &self.people[id as usize - 1];
        self.minds.minds[id as usize - 1]
            .controller
            .describe(person.spec(&self.model), person.key)
    }

    /// Points along the way that a person's route takes from where they are; none without one.
    pub fn path_of(&self, id: u32) -> Vec<Location> {
        let Some(slot) = self.slot(id) else {
            return Vec::new();
        };
        let (body, walker) = (&self.crowd.bodies[slot], &self.crowd.walkers[slot]);
        let Some(guide) = self.routes.guide(walker.route) else {
            return Vec::new();
        };
        let building = self.model.building();
        let points = guide.route.trace(
            building,
            &guide.network,
            body.sheet as usize,
            body.position(),
            PATH_STRIDE,
        );
        points
            .into_iter()
            .map(|(sheet, at)| {
                self.location(Spot {
                    sheet: sheet as u32,
                    at,
                })
            })
            .collect()
    }

    /// Everyone's run so far, in the order of their ids.
    pub fn outcomes(&self) -> impl Iterator<Item = PersonOutcome> + '_ {
        self.people.iter().enumerate().map(|(index, person)| {
            let (status, end, distance, queueing) = self.ending(index);
            PersonOutcome {
                id: index as u32 + 1,
                population: person.population as usize,
                group: self.group_of(index as u32 + 1),
                start: self.location(person.start),
                end: self.location(end),
                radius: person.radius,
                speed: person.speed,
                pre_movement: person.pre_movement,
                status,
                distance,
                set_off: (!person.set_off.is_nan()).then_some(f64::from(person.set_off)),
                queueing,
            }
        })
    }

    pub(super) fn ending(&self, index: usize) -> (Status, Spot, f32, f32) {
        if self.arrivals.is_away(index) {
            return (Status::Absent, self.people[index].start, 0.0, 0.0);
        }
        if let Some(departure) = self.departures[index] {
            let exit = departure.exit.get() as usize - 1;
            let egress_time = departure.time - self.model.setup().settings.alarm;
            let end = Spot {
                sheet: self.model.building().gates()[exit].floor as u32,
                at: departure.at,
            };
            if egress_time < 0.0 {
                return (Status::Left { exit }, end, 0.0, 0.0);
            }
            let status = Status::Out { exit, egress_time };
            return (status, end, departure.distance, departure.queueing);
        }
        let slot = self.crowd.slots[index] as usize;
        let (body, walker) = (&self.crowd.bodies[slot], &self.crowd.walkers[slot]);
        let status = match walker.mode {
            Mode::CutOff => Status::NoRoute,
            Mode::Following if self.watch.gave_up => Status::Stuck,
            _ => Status::TimeLimit,
        };
        let status = self.journey_status(index).unwrap_or(status);
        (
            status,
            Spot {
                sheet: body.sheet,
                at: body.position(),
            },
            walker.condition().distance,
            walker.condition().queueing,
        )
    }

    fn slot(&self, id: u32) -> Option<usize> {
        let index = (id as usize).checked_sub(1)?;
        (self.departures.get(index)?.is_none() && !self.arrivals.is_away(index))
            .then(|| self.crowd.slots[index] as usize)
    }

    #[inline]
    pub(super) fn location(&self, spot: Spot) -> Location {
        let position = self.model.building().sheets()[spot.sheet as usize].to_plan(spot.at);
        Location {
            surface: spot.sheet as usize,
            position,
        }
    }

    #[inline]
    fn state(&self, slot: usize) -> PersonState {
        let (body, walker) = (&self.crowd.bodies[slot], &self.crowd.walkers[slot]);
        let (course, condition) = (walker.course(), walker.condition());
        let sheet = &self.model.building().sheets()[body.sheet as usize];
        let in_plan = |vector: Vec2| sheet.direction_to_plan(body.position(), vector);
        PersonState {
            id: body.index + 1,
            location: self.location(Spot {
                sheet: body.sheet,
                at: body.position(),
            }),
            velocity: in_plan(vector(body.shape().velocity)),
            wanted_velocity: in_plan(body.heading * course.speed),
            free_speed: if matches!(walker.mode, Mode::Holding | Mode::CutOff) {
                0.0
            } else {
                course.free_speed
            },
            radius: condition.radius,
            density: f32::from(walker.density) / crate::walking::DENSITY_AREA,
            exit: (condition.exit >= 0.0).then_some(condition.exit as usize),
            cut_off: walker.mode == Mode::CutOff,
        }
    }
}
