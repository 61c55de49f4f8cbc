//! Moves rigid bodies: wheelchairs, beds and robots, here called riders.
//!
//! They go one after another, before the walkers, in a pass that exists only where a scenario has
//! any. A pilot (`round` or `long`) proposes strides, `guard` takes the first that is safe, and
//! `presence` keeps the walkers out of the result.

mod bypass;
mod guard;
mod lane;
mod long;
mod orders;
mod planner;
mod presence;
mod priority;
mod rider;
mod round;
mod shape;
mod survey;
mod usher;

pub(crate) use presence::Discs;
pub(crate) use rider::Size;
pub(crate) use shape::{Capsule, Pose};

use crate::{
    environment::DistanceField,
    model::Model,
    people::Person,
    walking::{Body, Cell, Crowd, Mode, Navigator},
};
use glam::Vec2;
use orders::{keep_counts, take_orders, take_stride, travel};
use outflow_building::SIGHT;
use outflow_orca::kernel::HalfPlane;
use outflow_sdk::Motion;
use presence::Presence;
use rider::Rider;
use survey::{Company, Order, Survey, Terrain};
use usher::Usher;

/// Metres that a rider goes on beyond an exit, and seconds that it may be blocked there.
const ROLL_OUT: f32 = 1.2;
const PATIENCE_OUTSIDE: f32 = 2.0;

/// What a pilot knows.
struct Situation<'a> {
    terrain: Terrain<'a>,
    company: Company<'a>,
    survey: &'a Survey,
    /// Its route, if it follows one, and the metres left on that.
    guide: Option<&'a DistanceField>,
    to_go: f32,
    /// Metres a second on this ground.
    top_speed: f32,
    time_step: f32,
}

pub(crate) struct Fleet {
    /// In the order of their ids.
    riders: Vec<Rider>,
    /// Each person's place among them, by index of id.
    numbers: Vec<u32>,
    order: Order,
    walker_radius: Option<f32>,
    has_long: bool,
    survey: Survey,
    planes: Vec<HalfPlane<f32>>,
    workshop: long::Workshop,
    presence: Presence,
    usher: Usher,
    /// The slot and the new body of each rider that has moved in this step.
    moved: Vec<(usize, Body)>,
    at_gates: Vec<usize>,
}

impl Fleet {
    /// Takes over the rigid bodies of a crowd, if it has any.
    pub fn new(model: &Model, people: &[Person], crowd: &mut Crowd) -> Option<Self> {
        let mut riders = Vec::new();
        for (index, person) in people.iter().enumerate() {
            let kind = person.kind(model);
            if let Some(chassis) = kind.chassis {
                let pose = Pose {
                    sheet: person.start.sheet,
                    at: person.start.at,
                    facing: person.facing(),
                };
                let (rider, slot) = (
                    Rider::new(index, kind.kinematics, chassis, person.radius, pose),
                    crowd.slots[index] as usize,
                );
                crowd.walkers[slot].is_rigid = true;
                presence::show(&rider, &mut crowd.bodies[slot], 0.0, true);
                riders.push(rider);
            }
        }
        let mut numbers = vec![u32::MAX; riders.last()?.index + 1];
        (0..)
            .zip(&riders)
            .for_each(|(number, rider)| numbers[rider.index] = number);
        let walkers = people.iter().filter(|person| person.wheels().is_none());
        Some(Self {
            numbers,
            has_long: riders.iter().any(Rider::is_long),
            order: Order::new(riders.len()),
            walker_radius: walkers.map(|person| person.radius).reduce(f32::max),
            survey: Survey::new(),
            planes: Vec::with_capacity(256),
            workshop: long::Workshop::default(),
            presence: Presence::new(riders.len()),
            usher: Usher::new(riders.len()),
            moved: Vec::with_capacity(riders.len()),
            at_gates: Vec::with_capacity(riders.len()),
            riders,
        })
    }

    fn rider(&self, index: usize) -> Option<&Rider> {
        self.riders.get(*self.numbers.get(index)? as usize)
    }

    /// The way that a person's rigid body faces on its sheet, and its size.
    pub fn body_of(&self, index: usize) -> Option<(Vec2, Size)> {
        self.rider(index)
            .map(|rider| (rider.pose.facing, rider.size))
    }

    /// Seconds for which a rider has wanted to move and hardly has.
    pub fn blocked(&self, index: usize) -> f32 {
        self.rider(index).map_or(0.0, |rider| rider.blocked)
    }

    /// Takes a rider's new motion, and gives the one that the crowd is to keep for it.
    pub fn command(&mut self, index: usize, motion: Motion) -> Motion {
        let rider = &mut self.riders[self.numbers[index] as usize];
        (rider.motion, rider.manoeuvre.renew_at) = (motion, f32::INFINITY);
        rider.priority.nearest_yet = f32::INFINITY;
        match motion {
            Motion::Veer(_) => Motion::FollowPath,
            // Only the pace of the ground is taken from this.
            Motion::Steer(_) | Motion::Drive { .. } => Motion::Steer(Vec2::X * 1e3),
            motion => motion,
        }
    }

    /// Has every long body plan anew, since the building has changed.
    pub fn reconsider(&mut self) {
        for rider in &mut self.riders {
            rider.manoeuvre.legs.clear();
            (rider.manoeuvre.pause, rider.priority.nearest_yet) = (0.0, f32::INFINITY);
        }
    }

    /// Moves the riders, and gives what walkers are to see of them besides their bodies.
    pub fn drive(
        &mut self,
        crowd: &mut Crowd,
        navigator: &Navigator,
        open: &[bool],
        time_step: f32,
    ) -> &Discs {
        self.catch_up(crowd, navigator, time_step);
        self.presence.clear();
        self.moved.clear();
        self.at_gates.clear();
        for number in 0..self.riders.len() {
            if !self.riders[number].is_gone {
                self.drive_one(number, crowd, navigator, open, time_step);
            }
        }
        self.usher.point_the_way(crowd);
        if self.usher.is_due(time_step) {
            self.usher
                .lead_round_the_parked(&mut self.riders, &self.order, crowd, navigator, open);
        }
        self.presence.sort();
        &self.presence.discs
    }

    /// Takes in where the last step's portals and gates left the riders, and what they want now.
    fn catch_up(&mut self, crowd: &mut Crowd, navigator: &Navigator, time_step: f32) {
        let mut extent = 0.0_f32;
        for rider in self.riders.iter_mut().filter(|rider| !rider.is_gone) {
            let slot = crowd.slots[rider.index] as usize;
            let (body, walker) = (&crowd.bodies[slot], &mut crowd.walkers[slot]);
            if body.sheet != rider.pose.sheet {
                let portals = navigator.building.portals().iter();
                let joins = portals
                    .filter(|portal| (portal.from, portal.to) == (rider.pose.sheet, body.sheet));
                let miss = |pose: &Pose| pose.at.distance(body.position());
                let carried = joins
                    .map(|portal| rider.pose.carried(portal))
                    .min_by(|a, b| miss(a).total_cmp(&miss(b)));
                let (speed, before) = (rider.velocity, rider.pose.facing);
                (rider.pose, rider.bypass) = (carried.unwrap_or(rider.pose), None);
                rider.velocity = rider
                    .pose
                    .facing
                    .rotate(Vec2::new(before.dot(speed), before.perp_dot(speed)));
            } else if body.position() != rider.pose.at {
                // A gate that limits the flow took its stride back.
                (rider.velocity, rider.manoeuvre.drift) = (Vec2::ZERO, 1.0);
            }
            (rider.pose.sheet, rider.pose.at) = (body.sheet, body.position());
            rider.claim = rider.claim_at(rider.pose, rider.velocity, 0.0);
            if matches!(walker.mode, Mode::Following | Mode::CutOff) {
                navigator.look_at_route(body, walker);
            }
            take_orders(rider, walker, navigator);
            rider.stream = walker.stream(body);
            rider.is_parked = matches!(walker.mode, Mode::Holding | Mode::CutOff);
            extent = extent.max(rider.size.half_length() + travel(rider, walker, time_step));
        }
        self.order.update(&self.riders);
        self.order.extent = extent;
    }

    fn drive_one(
        &mut self,
        number: usize,
        crowd: &mut Crowd,
        navigator: &Navigator,
        open: &[bool],
        time_step: f32,
    ) {
        let (before, rest) = self.riders.split_at_mut(number);
        let Some((rider, after)) = rest.split_first_mut() else {
            return;
        };
        let slot = crowd.slots[rider.index] as usize;
        let (mut body, walker) = (crowd.bodies[slot], crowd.walkers[slot]);
        let (course, holds) = (walker.course(), rider.is_parked);
        let terrain = Terrain {
            building: navigator.building,
            open,
            exit: walker.condition().exit,
            size: rider.size,
        };
        let company = Company {
            crowd,
            order: &self.order,
            before,
            after,
            walker_radius: self.walker_radius,
        };
        let look = match holds {
            true => 0.0,
            false if rider.is_long() || self.has_long => long::NOTICE,
            false => round::LOOK.max(course.free_speed * round::HORIZON),
        };
        let look = self.walker_radius.map_or(look, |_| look.max(SIGHT));
        let is_met = lane::is_met(rider, company);
        let look = match is_met || rider.wary > 0.0 {
            true => look.max(lane::LANE_REACH),
            false => look,
        };
        self.survey.take(
            terrain,
            company,
            rider.pose,
            rider.size.half_length() + travel(rider, &walker, time_step) + look,
        );
        let situation = Situation {
            terrain,
            company,
            survey: &self.survey,
            guide: navigator
                .routes
                .guide(walker.route)
                .filter(|_| walker.mode != Mode::Steering),
            to_go: course.to_go,
            top_speed: course.free_speed,
            time_step,
        };
        lane::stay_wary(rider, &situation, is_met);
        let stride = if holds {
            (rider.way, rider.hindrance, rider.priority.yielding) = (None, None, 0.0);
            rider.manoeuvre.legs.clear();
            rider.braking(time_step)
        } else if rider.is_long() {
            long::pilot(rider, &situation, &mut self.workshop)
        } else {
            round::pilot(rider, &situation, &mut self.planes)
        };
        take_stride(rider, stride, time_step);
        presence::show(rider, &mut body, course.to_go, holds);
        if self.walker_radius.is_some() {
            self.presence.add(rider, &body, &situation);
            self.usher.meet(rider, &situation, navigator.routes);
        }
        self.at_gates
            .extend((self.survey.walls.has_gate && rider.velocity != Vec2::ZERO).then_some(slot));
        self.moved.push((slot, body));
        keep_counts(rider, &mut crowd.walkers[slot], time_step);
    }

    /// Puts the riders among the bodies that this step is making, once the walkers have moved.
    pub fn place(&mut self, crowd: &mut Crowd) {
        self.presence.fence_off(crowd);
        for &(slot, body) in &self.moved {
            let (rider, walker) = (
                &mut self.riders[self.numbers[body.index as usize] as usize],
                &crowd.walkers[slot],
            );
            let is_clear = walker.course().to_go < -ROLL_OUT.max(rider.size.half_length());
            rider.is_gone =
                walker.mode == Mode::Leaving && (is_clear || rider.blocked > PATIENCE_OUTSIDE);
            crowd.moved[slot] = body;
            crowd.moved_cells[slot] = if rider.is_gone {
                Cell::GONE
            } else {
                crowd.grid.cell(body.sheet, body.position())
            };
        }
        self.at_gates
            .retain(|&slot| crowd.walkers[slot].mode != Mode::Leaving);
    }

    /// The slots whose stride may cross a door or a portal.
    pub fn at_gates(&self) -> impl Iterator<Item = usize> {
        self.at_gates.iter().copied()
    }
}
