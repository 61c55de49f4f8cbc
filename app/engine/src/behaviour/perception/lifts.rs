//! The lifts as ways out.

use super::Perception;
use crate::{people::Stage, setup::Place};
use outflow_sdk::{Destination, Lift, PlaceKind};

/// The most rides on one way out.
const MOST_RIDES: u32 = 4;

impl Perception<'_> {
    pub(super) fn weigh_lift(&self, index: usize, number: u32) -> Option<Lift> {
        let (world, at) = (self.world, number as usize);
        let shaft = world.model.setup().plan.lifts.get(at)?;
        let mut lift = Lift::default();
        (lift.index, lift.position, lift.distance) = (number, shaft.at(0.0, 0.0), f32::INFINITY);

        // A group is of one mind.
        let (person, spot) = (&world.people[index], world.spot(index));
        let (habit, key) = (
            &person.population(&world.model).lifts,
            world.people[world.groups.first_of(index)].key,
        );
        let is_willing = habit.share.map(|share| key.named("lift").draw() < share);
        if is_willing == Some(false)
            || world.places_in(at, index).is_none()
            || spot.sheet as usize == shaft.discharge
        {
            return Some(lift);
        }
        let way = |destination| {
            world
                .guide(index, destination)
                .way_near(spot, world.crowd.walker(index).node)
        };
        let Some(rides) = (1..=MOST_RIDES).find(|&rides| self.leads_to_safety(index, at, rides))
        else {
            return Some(lift);
        };
        lift.distance = way(Destination::Lift(number)).map_or(f32::INFINITY, |way| way.distance);
        lift.rides = rides;
        let leaves_here = || {
            let exit = way(Destination::NearestExit).and_then(|way| way.exit);
            exit.is_some_and(|exit| {
                world.model.setup().plan.exits[exit as usize].floor == spot.sheet as usize
            })
        };
        lift.is_preferred = is_willing
            .unwrap_or(person.wheels().is_some() || !habit.via.is_empty())
            && shaft.floors.contains(&(spot.sheet as usize))
            && !leaves_here();
        lift.patience = habit.patience.as_ref().map_or(f32::INFINITY, |patience| {
            patience.quantile(key.named("kind").draw(), key.named("lift patience").draw()) as f32
        });
        if let Some(waiter) = world.lifts.waiter(index) {
            lift.waited = waiter
                .lobby
                .map_or(0.0, |(_, since)| (world.time - since) as f32);
            lift.is_boarding = waiter
                .car
                .is_some_and(|car| world.lifts.cars[car].is_open());
        }
        Some(lift)
    }

    /// Whether so many rides, the first in `lift`, bring someone to an exit or to a refuge with room.
    fn leads_to_safety(&self, index: usize, lift: usize, rides: u32) -> bool {
        let (world, setup) = (self.world, self.world.model.setup());
        let floor = setup.plan.lifts[lift].discharge;
        let doorstep = world.doorstep(index, lift, floor);
        let reaches = |destination| {
            world
                .guide_from(index, destination, doorstep)
                .way(doorstep)
                .is_some()
        };
        if rides > 1 {
            return (0..setup.lifts.len()).any(|next| {
                setup.plan.lifts[next]
                    .landings()
                    .any(|landing| landing == floor)
                    && world.places_in(next, index).is_some()
                    && reaches(Destination::Lift(next as u32))
                    && self.leads_to_safety(index, next, rides - 1)
            });
        }
        let shelters = |(number, place): (u32, &Place)| {
            place.kind == PlaceKind::Refuge
                && world.share_of(index, number) > 0.0
                && world.has_room(index, number)
                && reaches(Destination::Place(number))
        };
        // Nobody rides from one refuge to another.
        let is_sheltered = || matches!(world.life.stage(index), Stage::InRefuge { .. });
        reaches(Destination::NearestExit)
            || !is_sheltered() && (0..).zip(&setup.places).any(shelters)
    }
}
