//! Runs the lifts: people queue in the `lobby`, `calls` gives each car a floor and its
//! passengers, and `transfer` takes them in and out. Each trip serves one floor.

mod calls;
mod lobby;
mod transfer;

pub(crate) use lobby::queue_for_lifts;

use crate::{
    behaviour::Decisions, environment::INSTANT, events::LiftStop, lifts::Phase, walking::Occupancy,
    world::World,
};
use calls::Calls;

/// Seconds for which a car waits for the next of those whom it has a place for.
const DWELL: f64 = 20.0;

pub(crate) struct LiftControl {
    calls: Calls,
    edges: Vec<u32>,
}

/// What people's stepping in and out changes.
pub(crate) struct Affected<'a> {
    pub world: &'a mut World,
    pub decisions: &'a mut Decisions,
    pub occupancy: &'a mut Occupancy,
}

impl LiftControl {
    pub fn new(world: &World) -> Self {
        Self {
            calls: Calls::new(world),
            edges: Vec::with_capacity(if world.lifts.cars.is_empty() { 0 } else { 256 }),
        }
    }

    /// Brings the cars up to the end of the step. The crowd is sorted.
    pub fn run(&mut self, mut all: Affected) {
        let now = all.world.span().end();
        all.world.lifts.stops.clear();
        for (car, service) in (all.world.lifts.cars.iter_mut()).zip(&all.world.model.setup().lifts)
        {
            while let Some(&(_, open)) =
                (service.changes.get(car.changes_made)).filter(|it| it.0 <= now)
            {
                (car.in_service, car.changes_made) = (open, car.changes_made + 1);
            }
        }
        self.calls.renew_if_due(all.world);
        for lift in 0..all.world.lifts.cars.len() {
            while all.world.lifts.cars[lift].until <= now + INSTANT {
                if !self.advance(&mut all, lift) {
                    all.world.lifts.cars[lift].until = now + all.world.span().length;
                }
            }
        }
    }

    /// Whether a car is getting anyone anywhere, or is yet to begin.
    pub fn is_busy(&self, world: &World) -> bool {
        let setup = world.model.setup();
        world
            .lifts
            .cars
            .iter()
            .zip(&setup.lifts)
            .any(|(car, service)| {
                let is_due = car.in_service
                    && !world.lifts.waiters.is_empty()
                    && world.time < setup.settings.alarm + service.start;
                car.phase != Phase::Idle && car.waited_in_vain != Some(car.floor)
                    || is_due
                    || car.opens_after(setup, world.time)
            })
    }

    /// Does what is due for a car, and says whether it could. If not, it tries again in the next step.
    fn advance(&mut self, all: &mut Affected, lift: usize) -> bool {
        let model = all.world.model.clone();
        let (setup, car) = (model.setup(), &mut all.world.lifts.cars[lift]);
        let (discharge, half_door) = (
            setup.plan.lifts[lift].discharge,
            setup.lifts[lift].door_time / 2.0,
        );
        let (phase, seconds) = match car.phase {
            Phase::Idle
                if !car.passengers.is_empty() || !car.in_service && car.floor != discharge =>
            {
                let to = (car.bound_for().filter(|_| car.in_service)).unwrap_or(discharge);
                car.passengers.iter_mut().for_each(|it| it.to = to);
                car.travel(setup, to);
                return true;
            }
            Phase::Idle => return self.calls.dispatch(all.world, lift),
            Phase::Travelling { .. } => {
                if car.passengers.is_empty() && !self.calls.has_any(all.world, lift) {
                    all.world.lifts.cars[lift].phase = Phase::Idle;
                    return false;
                }
                (Phase::Opening, half_door)
            }
            Phase::Opening => {
                car.last_transfer = car.until;
                (Phase::Alighting, 0.0)
            }
            Phase::Boarding => {
                let (is_serving, is_overdue) =
                    (car.in_service, car.until - car.last_transfer > DWELL);
                if transfer::board_next(all, lift) {
                    return true;
                }
                let is_wanted = transfer::awaits_staff(all.world, lift)
                    || is_serving && self.calls.has_any(all.world, lift);
                let car = &mut all.world.lifts.cars[lift];
                if is_wanted && !is_overdue {
                    return false;
                } else if is_wanted && car.passengers.is_empty() {
                    car.waited_in_vain = Some(car.floor);
                }
                (Phase::Closing, half_door)
            }
            Phase::Alighting if car.passengers.is_empty() => (Phase::Boarding, 0.0),
            Phase::Alighting => {
                if car.until - car.last_transfer > DWELL {
                    car.waited_in_vain = Some(car.floor);
                }
                return transfer::alight_next(all, lift, &mut self.edges);
            }
            Phase::Closing => {
                let (left, stop) = (Some(car.until), car.stop);
                all.world.lifts.stops.push(LiftStop { left, ..stop });
                (Phase::Idle, 0.0)
            }
        };
        let car = &mut all.world.lifts.cars[lift];
        (car.phase, car.until) = (phase, car.until + seconds);
        true
    }
}
