//! Stepping into a car and out of it, one at a time.

use super::Affected;
use crate::{
    environment::Spot,
    lifts::Passenger,
    model::{Capsule, Landing, Pose},
    people::Stage,
    world::World,
};

/// Metres between a body and the doorway from which it goes in; further for staff behind a patient.
const REACH: f32 = 0.9;
const STAFF_REACH: f32 = 1.5;
/// Metres that someone who comes out keeps from walls and from others.
const ROOM: f32 = 0.03;
/// Metres along the doorway and further out at which they may come to stand. All but the first few
/// are tried only by those who have been held up for so many seconds.
const ALONG: [f32; 7] = [0.0, 0.3, -0.3, 0.7, -0.7, 1.2, -1.2];
const OUT: [f32; 4] = [0.0, 0.4, 0.8, 1.3];
const HELD_UP: f64 = 2.0;

/// The staff of those in a car who are not yet in it themselves.
fn staff_outside(world: &World, lift: usize) -> impl Iterator<Item = usize> {
    let passengers = world.lifts.cars[lift].passengers.iter();
    let teams = passengers.filter_map(|it| world.teams.of_patient(it.index));
    (teams.flat_map(|team| team.staff.iter().copied()))
        .filter(|&it| world.life.stage(it) == Stage::Inside)
}

pub(super) fn awaits_staff(world: &World, lift: usize) -> bool {
    staff_outside(world, lift).next().is_some()
}

/// Takes in the nearest of those who have a place, and says whether anyone was near enough.
pub(super) fn board_next(all: &mut Affected, lift: usize) -> bool {
    let (world, car) = (&*all.world, &all.world.lifts.cars[lift]);
    let (setup, landing) = (world.model.setup(), world.model.landing(lift, car.floor));
    let (service, shaft) = (&setup.lifts[lift], &setup.plan.lifts[lift]);
    let called = (world.lifts.waiters.iter())
        .filter(|it| it.car == Some(lift) && world.life.is_inside(it.index));
    let called = called.filter_map(|it| Some((it.index, world.places_in(lift, it.index)?, REACH)));
    let staff = staff_outside(world, lift).map(|index| (index, 0, STAFF_REACH));
    let near = staff.chain(called).filter_map(|(index, load, reach)| {
        let (spot, size) = (world.spot(index), world.people[index].size(&world.model));
        let gap = landing.distance(spot.at) - size.half_length();
        let is_before_it = spot.sheet as usize == car.floor
            && (spot.at - landing.doorway.a).dot(landing.outward) > 0.0;
        (is_before_it && gap < reach && car.load + load <= service.capacity)
            .then_some((gap, index, load))
    });
    let Some((_, index, load)) = near.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return false;
    };
    let (person, condition, time) = (
        &world.people[index],
        world.crowd.walker(index).condition(),
        car.until,
    );
    let places = if load == 0 {
        1
    } else {
        service.places[person.population as usize].unwrap_or(1)
    };
    let (taken, reach) = (
        car.passengers.iter().map(|it| it.places).sum(),
        f64::from(person.size(&world.model).half_length()),
    );
    let waiter = world.lifts.waiter(index).copied();
    let to = (car.bound_for()).unwrap_or(waiter.map_or(shaft.discharge, |it| it.bound_for(shaft)));
    let passenger = Passenger {
        index,
        places,
        to,
        boarded: time,
        from: world.position(world.spot(index)),
        stand: Passenger::stand(shaft, service.capacity, taken..taken + places, reach),
        leaving: None,
        reach,
        distance: condition.distance,
        queueing: condition.queueing,
    };
    let seconds = service.transfer_time * f64::from(places);

    let world = &mut *all.world;
    let car = &mut world.lifts.cars[lift];
    car.passengers.push(passenger);
    (car.load, car.stop.boarded, car.waited_in_vain) =
        (car.load + load, car.stop.boarded + 1, None);
    (car.until, car.last_transfer) = (time + seconds, time + seconds);
    world.lifts.forget(index);
    world.lifts.ridden[index] = Some(lift as u16);
    (all.occupancy).leave(world.model.building(), index, time, &mut world.life);
    world.life.board(index, lift, time);
    world.withdraw_body(index);
    // Staff keep to their patient.
    if load > 0 && waiter.is_some_and(|it| it.ride.is_none()) {
        all.decisions.drop_path(world, index);
    }
    true
}

/// Has the first passenger walk out, or gives them their body once they have. Says whether there was room.
pub(super) fn alight_next(all: &mut Affected, lift: usize, edges: &mut Vec<u32>) -> bool {
    let world = &mut *all.world;
    let (car, transfer_time) = (
        &mut world.lifts.cars[lift],
        world.model.setup().lifts[lift].transfer_time,
    );
    let (time, floor, passenger) = (car.until, car.floor, car.passengers[0]);
    let Some([_, due]) = passenger.leaving else {
        car.until += transfer_time * f64::from(passenger.places);
        car.passengers[0].leaving = Some([time, car.until]);
        return true;
    };
    let (index, landing) = (passenger.index, world.model.landing(lift, floor));
    let Some(pose) = room_outside(world, index, &landing, time - due > HELD_UP, edges) else {
        return false;
    };
    let car = &mut world.lifts.cars[lift];
    car.passengers.remove(0);
    car.load = car.passengers.iter().map(|it| it.places).sum();
    (car.stop.alighted, car.last_transfer, car.waited_in_vain) =
        (car.stop.alighted + 1, time, None);
    world.life.alight(index, lift, time);
    world.restore_body(index, pose);
    world.crowd.get_mut(index).1.change(|_, condition| {
        (condition.distance, condition.queueing) = (passenger.distance, passenger.queueing);
    });
    all.occupancy
        .enter(world.model.building(), index, world.spot(index));
    let decider = &all.decisions.deciders[index];
    if decider.destination().is_some() {
        world.set_route(index, decider.destination());
        world.impose(index, decider.motion());
    }
    true
}

/// A free place before a doorway. A long body that cannot stand straight out has turned along the wall.
fn room_outside(
    world: &World,
    index: usize,
    landing: &Landing,
    is_held_up: bool,
    edges: &mut Vec<u32>,
) -> Option<Pose> {
    let (size, sheet) = (world.people[index].size(&world.model), landing.floor as u32);
    let (along, out) = if is_held_up {
        (&ALONG[..], &OUT[..])
    } else {
        (&ALONG[..3], &OUT[..1])
    };
    let (outward, doorstep) = (landing.outward, landing.spot(0.0, 2.0 * ROOM + 0.05).at);
    let facings = [(outward, size.half_length()), (outward.perp(), size.radius)];
    let poses = facings[..if size.half_axis > 0.0 { 2 } else { 1 }]
        .iter()
        .flat_map(|&(facing, least)| {
            let spot = move |along: f32, out: f32| landing.spot(along, least + 3.0 * ROOM + out);
            out.iter().flat_map(move |&out| {
                along
                    .iter()
                    .map(move |&along| spot(along, out).facing(facing))
            })
        });
    poses.into_iter().find(|&pose| {
        let body = size.at(pose).grown(ROOM);
        is_free(world, Spot::new(landing.floor, pose.at), &body)
            && world.is_clear(sheet, body, edges)
            && world.is_clear(sheet, Capsule::new(doorstep, pose.at, ROOM), edges)
    })
}

fn is_free(world: &World, centre: Spot, body: &Capsule) -> bool {
    let reach = body.radius + body.a.distance(body.b) / 2.0 + 1.0;
    let near = world
        .crowd
        .grid
        .in_box(centre.sheet, centre.at - reach, centre.at + reach);
    let mut others = near.flatten().map(|slot| &world.crowd.bodies[slot]);
    others.all(|other| body.gap(&Capsule::disc(other.position(), other.shape().radius)) > 0.0)
        && (world.fleet.as_ref()).is_none_or(|fleet| fleet.leaves_free(centre.sheet, body))
}
