//! Which floor a car goes to, and whom it has places for. The cars of a bank share their calls.

use crate::{lifts::Waiter, world::World};

/// Seconds after which places are given out anew, since people come and go.
const INTERVAL: f64 = 0.5;
/// Metres that someone will walk to another doorway of their bank, beyond the way to their own.
const FURTHEST: f32 = 30.0;

pub(super) struct Calls {
    next_renewal: f64,
    cars: Vec<usize>,
    /// Metres to a doorway, each with the place of a waiter among all and the places that they take.
    queue: Vec<(f32, usize, u32)>,
}

impl Calls {
    pub fn new(world: &World) -> Self {
        Self {
            next_renewal: 0.0,
            cars: Vec::with_capacity(world.lifts.cars.len()),
            queue: Vec::with_capacity(world.lifts.waiters.capacity()),
        }
    }

    pub fn renew_if_due(&mut self, world: &mut World) {
        if world.time >= self.next_renewal {
            self.renew(world);
        }
    }

    /// Whether a car has a place for anyone.
    pub fn has_any(&mut self, world: &mut World, lift: usize) -> bool {
        let has_any = |world: &World| world.lifts.waiters.iter().any(|it| it.car == Some(lift));
        if !has_any(world) {
            self.renew(world);
        }
        has_any(world)
    }

    /// Sends a car to the first floor in its order at which someone has no place yet, if there is one.
    /// Staff on their way to a patient come before all.
    pub fn dispatch(&mut self, world: &mut World, lift: usize) -> bool {
        let (setup, car) = (world.model.setup(), &world.lifts.cars[lift]);
        let mut best = None;
        for waiter in world.lifts.waiters.iter().filter(|it| it.car.is_none()) {
            let Some((floor, _)) = waiter.lobby else {
                continue;
            };
            if !waiter.boards_at(&setup.plan.lifts[lift], floor) {
                continue;
            }
            let mut order = setup.lifts[lift].priority.iter();
            let rank = (waiter.ride.is_none()).then(|| order.position(|&it| it == floor));
            // A floor at which nobody gets to the car must not keep it from the others.
            let rank = Some((car.waited_in_vain == Some(floor), rank, floor));
            if (best.is_none() || rank < best) && way_to_car(world, waiter, lift).is_some() {
                best = rank;
            }
        }
        let Some((.., floor)) = best else {
            return false;
        };
        world.lifts.cars[lift].travel(setup, floor);
        self.fill(world, lift);
        true
    }

    /// The car that comes first takes those who are nearest to it.
    fn renew(&mut self, world: &mut World) {
        self.next_renewal = world.time + INTERVAL;
        world.lifts.waiters.iter_mut().for_each(|it| it.car = None);
        let cars = &world.lifts.cars;
        self.cars.clear();
        (self.cars).extend((0..cars.len()).filter(|&lift| cars[lift].collects()));
        (self.cars).sort_unstable_by_key(|&lift| (cars[lift].stop.arrived.to_bits(), lift));
        for at in 0..self.cars.len() {
            self.fill(world, self.cars[at]);
        }
    }

    /// Gives out a car's free places. Nobody goes before someone who does not fit, and so bars the doorway.
    fn fill(&mut self, world: &mut World, lift: usize) {
        let (car, shaft) = (
            &world.lifts.cars[lift],
            &world.model.setup().plan.lifts[lift],
        );
        self.queue.clear();
        for (at, waiter) in world.lifts.waiters.iter().enumerate() {
            if waiter.car.is_none()
                && waiter.lobby.is_some_and(|(floor, _)| floor == car.floor)
                && waiter.boards_at(shaft, car.floor)
            {
                (self.queue).extend(
                    way_to_car(world, waiter, lift).map(|(metres, places)| (metres, at, places)),
                );
            }
        }
        (self.queue).sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut free = world.model.setup().lifts[lift].capacity - car.load;
        let mut bound_for = car.bound_for();
        for &(_, at, places) in &self.queue {
            let to = world.lifts.waiters[at].bound_for(shaft);
            if *bound_for.get_or_insert(to) != to {
                continue;
            }
            let Some(rest) = free.checked_sub(places) else {
                break;
            };
            (free, world.lifts.waiters[at].car) = (rest, Some(lift));
        }
    }
}

/// The metres from a waiter's front to a car that they would ride, and the places that they take.
fn way_to_car(world: &World, waiter: &Waiter, lift: usize) -> Option<(f32, u32)> {
    let (services, index) = (&world.model.setup().lifts, waiter.index);
    if services[lift].bank != services[waiter.lift].bank || !world.life.is_inside(index) {
        return None;
    }
    let places = world.places_in(lift, index)?;
    let metres = |lift: usize| {
        let route = world.guide(index, world.way_in(index, lift, waiter.ride));
        Some(
            route
                .way_near(world.spot(index), world.crowd.walker(index).node)?
                .distance,
        )
    };
    let there = metres(lift)?;
    let is_near = there < FURTHEST || there < metres(waiter.lift)? + FURTHEST;
    is_near.then(|| {
        (
            there - world.people[index].size(&world.model).half_axis,
            places,
        )
    })
}
