//! Reads where people are and how they fared, without changing the run.

use super::Simulation;
use crate::{
    environment::{Spot, closed},
    outcome::{Barrier, Footprint, Location, Occupants, PersonOutcome, PersonState, Status},
    people::Stage,
    walking::{Body, DENSITY_AREA, Mode, Walker},
};
use outflow_routing::Access;
use outflow_sdk::Destination;

/// The radius of a slim adult, in centimetres.
const SLIM: u16 = 15;

impl Simulation {
    /// Everyone who is inside, in a repeatable order that is not that of their ids.
    pub fn people(&self) -> impl Iterator<Item = PersonState> + '_ {
        let crowd = &self.world.crowd;
        (crowd.bodies.iter().zip(&crowd.walkers))
            .filter(|(_, walker)| walker.mode != Mode::Leaving)
            .map(|(body, walker)| self.state(body, walker))
            .chain(self.passengers())
            .chain(self.world.life.fallen().filter_map(|it| self.fallen(it)))
    }

    /// One person, if they are inside.
    pub fn person(&self, id: u32) -> Option<PersonState> {
        let (crowd, index) = (&self.world.crowd, (id as usize).checked_sub(1)?);
        match self.world.life.is_inside(index) {
            true => Some(self.state(crowd.body(index), crowd.walker(index))),
            false => self.passenger_state(index),
        }
    }

    /// Where someone is, or will come in, or crossed their exit.
    pub fn location_of(&self, id: u32) -> Location {
        self.last_seen(id as usize - 1)
    }

    /// The index of a person's population.
    pub fn population_of(&self, id: u32) -> usize {
        self.world.people[id as usize - 1].population as usize
    }

    /// The number of a person's group, from 1.
    pub fn group_of(&self, id: u32) -> Option<u32> {
        Some(self.world.groups.of((id as usize).checked_sub(1)?)?.0)
    }

    /// The length and the heading of someone inside who has a rigid body.
    pub fn footprint_of(&self, id: u32) -> Option<Footprint> {
        let (world, index) = (&self.world, (id as usize).checked_sub(1)?);
        let kinematics = world.people.get(index)?.wheels()?;
        let facing = match self.passenger(index) {
            Some((_, lift)) => {
                world
                    .model
                    .landing(lift, world.lifts.cars[lift].floor)
                    .outward
            }
            None => world.in_plan(
                world.spot(world.index_of(id)?),
                world.crowd.body(index).heading,
            ),
        };
        Some(Footprint {
            kinematics,
            facing,
            length: 2.0 * world.people[index].size(&world.model).half_length(),
        })
    }

    /// The point that someone is making for instead of an exit.
    pub fn goal_of(&self, id: u32) -> Option<Location> {
        let person = self.world.people.get((id as usize).checked_sub(1)?)?;
        Some(self.location(person.goal()?.spot))
    }

    /// The seconds that someone has spent queueing since the alarm.
    pub fn queueing_of(&self, id: u32) -> f32 {
        let index = id as usize - 1;
        match self.world.life.stage(index) {
            Stage::Expected => 0.0,
            Stage::InLift { .. } => self.passenger(index).map_or(0.0, |(it, _)| it.queueing),
            Stage::Fallen(fall) => fall.queueing,
            Stage::Out(departure) => departure.queueing,
            _ => self.world.crowd.walker(index).condition().queueing,
        }
    }

    /// Who was where when the alarm sounded; nobody before then.
    pub fn occupants_at_alarm(&self) -> &Occupants {
        &self.occupancy.at_alarm
    }

    /// Everyone's run so far, in the order of their ids.
    pub fn outcomes(&self) -> impl Iterator<Item = PersonOutcome> + '_ {
        self.world.people.iter().enumerate().map(|(index, person)| {
            let exposure = self.exposure_of(index as u32 + 1);
            let status = match exposure.and_then(|it| it.fell) {
                Some(_) => Status::Incapacitated,
                _ => self.status(index),
            };
            let (life, alarm) = (&self.world.life, self.world.model.setup().settings.alarm);
            let fled = life.has_fled(index);
            let mut set_off = life.set_off_after(index).map(f64::from);
            let (distance, queueing) = match life.stage(index) {
                Stage::Expected => (0.0, 0.0),
                Stage::InLift { .. } => {
                    (self.passenger(index)).map_or((0.0, 0.0), |(it, _)| (it.distance, it.queueing))
                }
                Stage::Fallen(fall) => (fall.distance, fall.queueing),
                Stage::Out(departure) if departure.time < alarm => {
                    set_off = fled.then_some(0.0);
                    (0.0, 0.0)
                }
                Stage::Out(departure) => {
                    // Queueing is counted in whole steps, and their last was cut short.
                    let under_way = set_off.map_or(0.0, |since| departure.time - alarm - since);
                    (
                        departure.distance,
                        departure.queueing.min(under_way.max(0.0) as f32),
                    )
                }
                _ => {
                    let condition = self.world.crowd.walker(index).condition();
                    (condition.distance, condition.queueing)
                }
            };
            PersonOutcome {
                id: index as u32 + 1,
                population: person.population as usize,
                group: self.group_of(index as u32 + 1),
                start: self.location(person.start),
                end: self.last_seen(index),
                room: self.occupancy.room_of(index),
                radius: person.radius,
                speed: person.speed,
                pre_movement: person.pre_movement,
                alarm: Some(self.world.alarm_of(index) - alarm).filter(|it| it.is_finite()),
                status,
                barrier: (status == Status::NoRoute)
                    .then(|| self.barrier(index))
                    .flatten(),
                fled,
                distance,
                set_off,
                queueing,
                exposure,
                lift: (self.world.lifts.ridden.get(index)).and_then(|lift| lift.map(usize::from)),
                assisted_by: (self.world.teams.of_patient(index)).map_or(Vec::new(), |team| {
                    team.helpers.iter().map(|&it| it as u32 + 1).collect()
                }),
            }
        })
    }

    fn status(&self, index: usize) -> Status {
        let world = &self.world;
        let alarm = world.model.setup().settings.alarm;
        match world.life.stage(index) {
            Stage::Expected => Status::Absent,
            Stage::Fallen(_) => Status::Incapacitated,
            Stage::Out(departure) => match (departure.exit as usize, departure.time - alarm) {
                (exit, ..0.0) if !world.life.has_fled(index) => Status::Left { exit },
                (exit, time) => Status::Out {
                    exit,
                    egress_time: time.max(0.0),
                },
            },
            _ if world.people[index].is_obstacle(&world.model) => Status::Obstacle,
            Stage::Roaming => Status::Roaming,
            Stage::Arrived { since } => Status::Arrived {
                time: since - alarm,
            },
            Stage::InRefuge { place, since } => Status::InRefuge {
                place: place as usize,
                time: since - alarm,
            },
            Stage::Inside if world.alarms.stays(index) => Status::Stayed,
            Stage::InLift { .. } if self.stall.gave_up => Status::Stuck,
            Stage::InLift { .. } => Status::TimeLimit,
            Stage::Inside => match (
                self.status_without_staff(index),
                world.crowd.walker(index).mode,
            ) {
                (Some((status, _)), _) => status,
                (_, Mode::CutOff) if world.reaches_full_refuge(index) => Status::RefugeFull,
                (_, Mode::CutOff) => Status::NoRoute,
                _ if self.stall.gave_up => Status::Stuck,
                _ => Status::TimeLimit,
            },
        }
    }

    /// Lifts one restriction after another from someone who is cut off, until there is a way out.
    fn barrier(&self, index: usize) -> Option<Barrier> {
        let (world, person) = (&self.world, &self.world.people[index]);
        let (model, open) = (&world.model, &world.gates.open);
        let has_way = |[steps, climbs]: [bool; 2], centimetres| {
            let access = Access {
                centimetres,
                steps,
                climbs,
                closed: closed(open),
                ..person.access()
            };
            let exits =
                (0..model.setup().plan.exits.len() as u32).filter(|&exit| open[exit as usize]);
            let route = model.route_cache.to_exits(access, exits.collect());
            route.way(world.spot(index)).is_some()
        };
        let Access {
            steps, centimetres, ..
        } = person.access();
        let way_out = world.trip(index, Destination::NearestExit, person.planned_from());
        if let Some((_, Some(barrier))) = self.status_without_staff(index) {
            Some(barrier)
        } else if let Some(Destination::Point { floor, position }) =
            world.routes.destination(world.crowd.walker(index).route)
            && let spot = Spot::from_plan(model.building(), floor as usize, position)
            && !world.sheet(spot).contains(spot.at)
        {
            Some(Barrier::OffPlan)
        } else if person.goal().is_some() {
            Some(Barrier::Destination)
        } else if world
            .routes
            .is_too_long(model, &world.gates.usable, way_out)
        {
            Some(Barrier::Length)
        } else if has_way([steps, person.climbs(model)], centimetres) {
            let own = world.guide(index, Destination::NearestExit);
            Some(match own.way(world.spot(index)) {
                Some(_) => Barrier::Destination,
                None if person.population(model).avoid.is_empty() => Barrier::OwnExits,
                None => Barrier::Avoided,
            })
        } else if has_way([true; 2], centimetres) {
            Some(Barrier::Steps)
        } else {
            has_way([true; 2], centimetres.min(SLIM)).then_some(Barrier::Width)
        }
    }

    /// Where they are, or will come in, or crossed the exit.
    pub(super) fn last_seen(&self, index: usize) -> Location {
        let world = &self.world;
        if let Some(passenger) = self.passenger_state(index) {
            return passenger.location;
        }
        self.location(match world.life.stage(index) {
            Stage::Expected => world.people[index].start,
            Stage::Fallen(fall) => fall.spot,
            Stage::Out(departure) => Spot::new(
                world.model.building().gates()[departure.exit as usize].floor,
                departure.at,
            ),
            _ => world.spot(index),
        })
    }

    #[inline]
    pub(super) fn location(&self, spot: Spot) -> Location {
        Location {
            surface: spot.sheet as usize,
            position: spot.to_plan(self.world.model.building()),
        }
    }

    #[inline]
    fn state(&self, body: &Body, walker: &Walker) -> PersonState {
        let (course, spot) = (walker.course(), body.spot());
        let waits = walker.mode.waits() || walker.mode == Mode::CutOff;
        PersonState {
            id: body.index + 1,
            location: self.location(spot),
            velocity: self.world.in_plan(spot, body.velocity()),
            wanted_velocity: self.world.in_plan(spot, body.heading * course.speed),
            free_speed: if waits { 0.0 } else { course.free_speed },
            radius: walker.condition().radius,
            density: f32::from(walker.density) / DENSITY_AREA,
            exit: walker.exit_rule().only().map(|exit| exit as usize),
            cut_off: walker.mode == Mode::CutOff,
            has_fallen: false,
            lift: None,
        }
    }
}
