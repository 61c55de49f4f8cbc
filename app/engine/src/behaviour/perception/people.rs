//! The people whom someone sees, and those of their group.

use super::{Perception, sight::Eye};
use crate::{environment::Spot, people::Stage, walking::Mode};
use outflow_sdk::{Member, Neighbour};

/// Those round the person who last looked. Whether one is in sight is checked only when the
/// strategy has come to them, so asking for the nearest few is cheap.
#[derive(Default)]
pub(super) struct Nearby {
    /// Whose it is, and the metres that it covers.
    of: Option<(usize, f32)>,
    eye: Eye,
    /// Distances and indices, nearest first. Those before `seen` are in sight, and those from
    /// `checked` on are still to be checked.
    near: Vec<(f32, u32)>,
    seen: usize,
    checked: usize,
}

impl Nearby {
    pub fn forget(&mut self) {
        self.of = None;
    }
}

impl Perception<'_> {
    pub(super) fn nth_neighbour(&self, index: usize, nth: usize, metres: f32) -> Option<Neighbour> {
        let nearby = &mut **self.nearby.borrow_mut();
        if nearby
            .of
            .is_none_or(|(whose, covered)| whose != index || covered < metres)
        {
            nearby.eye = self.eye(index);
            nearby.near.clear();
            nearby.near.extend(
                self.around(nearby.eye.spot, metres.min(nearby.eye.range))
                    .filter(|near| near.1 as usize != index),
            );
            nearby
                .near
                .sort_unstable_by_key(|&(distance, other)| (distance.to_bits(), other));
            (nearby.of, nearby.seen, nearby.checked) = (Some((index, metres)), 0, 0);
        }
        while nearby.seen <= nth {
            let next = *nearby.near.get(nearby.checked)?;
            nearby.checked += 1;
            if self.sees(&nearby.eye, self.world.spot(next.1 as usize)) {
                nearby.near[nearby.seen] = next;
                nearby.seen += 1;
            }
        }
        let (distance, other) = nearby.near[nth];
        (distance <= metres).then(|| self.describe(other as usize))
    }

    /// Adds to `found` the others within `metres` of someone, with no wall between.
    pub fn within_call(&self, index: usize, metres: f32, found: &mut Vec<u32>) {
        let hearers = self.hearers(self.world.spot(index), metres);
        found.extend(hearers.filter(|&other| other as usize != index));
    }

    /// Those within `metres` of a spot, with no wall between.
    pub fn hearers(&self, spot: Spot, metres: f32) -> impl Iterator<Item = u32> {
        let hears = move |&other: &u32| {
            (self.first_wall(spot, self.world.spot(other as usize).at)).is_none()
        };
        self.around(spot, metres).map(|near| near.1).filter(hears)
    }

    /// The distances and indices of those on a spot's sheet within `metres`.
    pub(super) fn around(&self, spot: Spot, metres: f32) -> impl Iterator<Item = (f32, u32)> {
        let crowd = &self.world.crowd;
        let ([low, high], reach) = (self.world.sheet(spot).bounds(), metres.max(0.0));
        let slots = crowd.grid.in_box(
            spot.sheet,
            (spot.at - reach).max(low),
            (spot.at + reach).min(high),
        );
        (slots.flatten().map(|slot| &crowd.bodies[slot]))
            .map(move |body| (body.position().distance(spot.at), body.index))
            .filter(move |&(distance, _)| distance <= metres)
    }

    pub(super) fn describe(&self, index: usize) -> Neighbour {
        let world = self.world;
        let (person, walker, spot) = (
            &world.people[index],
            world.crowd.walker(index),
            world.spot(index),
        );
        let mut neighbour = Neighbour::default();
        (neighbour.id, neighbour.population) = (index as u32 + 1, person.population);
        neighbour.position = world.position(spot);
        neighbour.velocity = world.in_plan(spot, world.crowd.body(index).velocity());
        neighbour.radius = person.radius;
        neighbour.exit = (walker.exit_rule().only()).filter(|_| walker.mode == Mode::Following);
        neighbour.in_pre_movement = world.is_in_pre_movement(index);
        neighbour.holds_ground = walker.mode.waits();
        neighbour.is_obstacle = person.is_obstacle(&world.model);
        neighbour
    }

    pub(super) fn nth_member(&self, index: usize, nth: usize) -> Option<Member> {
        let world = self.world;
        let (_, members) = world.groups.of(index)?;
        let other = members
            .filter(|&other| other != index && world.life.is_inside(other))
            .nth(nth)?;
        Some(self.relate(index, other))
    }

    /// Someone who is inside, as another knows them.
    pub(super) fn relate(&self, index: usize, other: usize) -> Member {
        let world = self.world;
        let (spot, route) = (world.spot(other), world.crowd.walker(other).route);
        let way = |route, index: usize| {
            world
                .routes
                .guide(route)?
                .way_near(world.spot(index), world.crowd.walker(index).node)
        };
        let own_route = world.crowd.walker(index).route;
        let (theirs, own) = (way(own_route, other), way(own_route, index));
        let mut member = Member::default();
        (member.id, member.speed) = (other as u32 + 1, world.people[other].speed);
        member.position = world.position(spot);
        member.velocity = world.in_plan(spot, world.crowd.body(other).velocity());
        member.destination = world.routes.destination(route);
        member.exit = if route == own_route {
            theirs
        } else {
            way(route, other)
        }
        .and_then(|way| way.exit);
        member.behind = theirs
            .zip(own)
            .map(|(theirs, own)| theirs.distance - own.distance);
        member.in_pre_movement = world.is_in_pre_movement(other);
        member.in_sight = self.sees(&self.eye(index), spot);
        (member.floor, member.population) = (spot.sheet, world.people[other].population);
        member.on_wheels = world.people[other].wheels().is_some();
        member.has_arrived = matches!(
            world.life.stage(other),
            Stage::InRefuge { .. } | Stage::Arrived { .. }
        );
        member.cut_off = world.crowd.walker(other).mode == Mode::CutOff;
        member
    }
}
