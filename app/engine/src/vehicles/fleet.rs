//! All of a run's vehicles, and what passes in each step between them and the crowd.

use super::{
    detours::Detours,
    gridlock::Gridlock,
    lane, long,
    orders::{catch_up, keep_counts, take_orders, top_speed},
    parameters::{self, KEEP_OFF, LOOK_EVERY, PATIENCE_OUTSIDE, ROLL_OUT},
    round,
    scene::Scene,
    situation::Situation,
    traffic::{Neighbour, Sweep, Traffic},
    vehicle::{Role, Vehicle},
    walkers::{self, Constraints},
    walls::{Edges, Terrain, Walls},
};
use crate::{
    model::{Capsule, Model, Pose, Size},
    people::Person,
    walking::{Body, Cell, Crowd, Discs, Mode, Navigator},
};
use glam::Vec2;
use outflow_building::SIGHT;
use outflow_orca::kernel::HalfPlane;
use outflow_sdk::Motion;
use std::sync::Arc;

pub(crate) struct Fleet {
    model: Arc<Model>,
    /// In the order of their ids.
    vehicles: Vec<Vehicle>,
    /// Each person's place among them, by index of id.
    numbers: Vec<u32>,
    sweep: Sweep,
    walker_radius: Option<f32>,
    has_long: bool,
    /// Whether any walker has a body in this step, and whether vehicles are bound for different places.
    has_walkers: bool,
    has_streams: bool,
    /// The edges round each vehicle.
    edges: Vec<Edges>,
    /// What is round the vehicle whose turn it is.
    walls: Walls,
    neighbours: Vec<Neighbour>,
    planes: Vec<HalfPlane<f32>>,
    long: long::Controller,
    constraints: Constraints,
    detours: Detours,
    gridlock: Gridlock,
    /// Seconds until the next look for ways round and for gridlocks.
    pause: f32,
    /// The slot and the new body of each vehicle that has moved in this step.
    moved: Vec<(usize, Body)>,
    at_gates: Vec<usize>,
}

impl Fleet {
    /// Takes over the rigid bodies of a crowd, if it has any.
    pub fn new(model: &Arc<Model>, people: &[Person], crowd: &mut Crowd) -> Option<Self> {
        let (mut vehicles, mut numbers) = (Vec::new(), Vec::new());
        for (index, person) in people.iter().enumerate() {
            let (kind, slot) = (person.kind(model), crowd.slots[index] as usize);
            if let Some(chassis) = kind.chassis {
                let pose = Pose::new(person.start.sheet, person.start.at, person.facing());
                let size = Size::of(kind, person.radius);
                let mut vehicle = Vehicle::new(index, kind.kinematics, chassis, size, pose);
                vehicle.can_make_way =
                    person.speed > 0.0 && person.goal().is_none() && !person.is_obstacle(model);
                crowd.walkers[slot].is_rigid = true;
                walkers::show(&vehicle, &mut crowd.bodies[slot], 0.0);
                numbers.resize(index, u32::MAX);
                numbers.push(vehicles.len() as u32);
                vehicles.push(vehicle);
            }
        }
        let walkers = people.iter().filter(|person| person.wheels().is_none());
        let count = vehicles.len();
        (count > 0).then(|| Self {
            model: model.clone(),
            numbers,
            sweep: Sweep::new(count),
            walker_radius: walkers.map(|person| person.radius).reduce(f32::max),
            has_long: vehicles.iter().any(Vehicle::is_long),
            has_walkers: false,
            has_streams: false,
            edges: (0..count).map(|_| Edges::new(128, 1.0)).collect(),
            walls: Walls::default(),
            neighbours: Vec::with_capacity(1024),
            planes: Vec::with_capacity(256),
            long: long::Controller::default(),
            constraints: Constraints::new(count),
            detours: Detours::new(count),
            gridlock: Gridlock::new(people.len(), count),
            pause: 0.0,
            moved: Vec::with_capacity(count),
            at_gates: Vec::with_capacity(count),
            vehicles,
        })
    }

    /// Whether a vehicle is making way in a gridlock, or waiting for someone to pass.
    pub fn gives_way(&self, index: usize) -> bool {
        let role = self.vehicles[self.numbers[index] as usize].orders.role;
        matches!(role, Role::MakesWay | Role::Waits)
    }

    /// Takes note of a walker who was added, with their radius in metres.
    pub fn add_walker(&mut self, index: usize, radius: f32) {
        self.walker_radius = Some(self.walker_radius.map_or(radius, |most| most.max(radius)));
        self.gridlock.grow(index + 1);
    }

    /// Takes the refuge in which a vehicle has a place, and whether it is there.
    pub fn shelter(&mut self, index: usize, refuge: Option<u32>, is_in: bool) {
        let orders = &mut self.vehicles[self.numbers[index] as usize].orders;
        (orders.refuge, orders.is_in_refuge) = (refuge, is_in);
    }

    /// Takes a vehicle's new motion.
    pub fn command(&mut self, index: usize, motion: Motion) {
        let me = &mut self.vehicles[self.numbers[index] as usize];
        (me.orders.motion, me.manoeuvre.renew_at) = (motion, f32::INFINITY);
        me.priority.nearest_yet = f32::INFINITY;
    }

    /// Takes a vehicle out of the traffic.
    pub fn remove(&mut self, index: usize) {
        self.vehicles[self.numbers[index] as usize].is_gone = true;
    }

    /// Puts it back, at rest, once its body is in the crowd again.
    pub fn put_back(&mut self, index: usize, pose: Pose, crowd: &mut Crowd) {
        let (number, (body, walker)) = (self.numbers[index] as usize, crowd.get_mut(index));
        let me = &mut self.vehicles[number];
        *me = Vehicle {
            can_make_way: me.can_make_way,
            ..Vehicle::new(index, me.kinematics, me.chassis, me.size, pose)
        };
        walker.is_rigid = true;
        walkers::show(me, body, 0.0);
        self.sweep.add(number);
    }

    /// Whether some ground of a sheet is clear of all that vehicles need in order to stop.
    pub fn leaves_free(&self, sheet: u32, ground: &Capsule) -> bool {
        let mut here = (self.vehicles.iter()).filter(|it| !it.is_gone && it.pose.sheet == sheet);
        here.all(|it| it.envelope.gap(ground) > 0.0)
    }

    /// Has every long vehicle plan anew, since the building has changed.
    pub fn reconsider(&mut self) {
        self.gridlock.reset();
        for me in &mut self.vehicles {
            me.manoeuvre.legs.clear();
            (me.manoeuvre.pause, me.priority.nearest_yet) = (0.0, f32::INFINITY);
        }
    }

    /// Moves the vehicles, and gives what walkers are to see of them besides their bodies.
    pub fn drive(
        &mut self,
        crowd: &mut Crowd,
        navigator: &Navigator,
        open: &[bool],
        time_step: f32,
    ) -> &Discs {
        self.sweep.extent = 0.0;
        for me in self.vehicles.iter_mut().filter(|me| !me.is_gone) {
            let slot = crowd.slots[me.index] as usize;
            let (body, walker) = (&crowd.bodies[slot], &mut crowd.walkers[slot]);
            catch_up(me, body, navigator.building);
            take_orders(me, body, walker, navigator);
            me.manoeuvre.rest -= time_step;
            let extent = me.extent(top_speed(me, walker, navigator), time_step);
            self.sweep.extent = self.sweep.extent.max(extent);
        }
        self.sweep.update(&self.vehicles);
        self.has_walkers = crowd.walkers.iter().any(|walker| !walker.is_rigid);
        self.has_streams = lane::has_streams(&self.vehicles);
        self.at_gates.clear();
        self.pause -= time_step;
        for number in 0..self.vehicles.len() {
            self.drive_one(number, crowd, navigator, open, time_step);
        }
        self.detours.send_aside(crowd);
        if self.pause < time_step / 2.0 {
            self.pause += LOOK_EVERY;
            self.gridlock.release(crowd, navigator);
            let fleet = (&mut self.vehicles[..], &self.sweep);
            let shut_in = |index| self.gridlock.note_shut_in(index);
            self.detours
                .lead_round_the_parked(fleet, crowd, navigator, open, shut_in);
            let (model, vehicles) = (&*self.model, &mut self.vehicles[..]);
            self.gridlock.look(&mut Scene {
                model,
                navigator,
                open,
                crowd,
                vehicles,
            });
        }
        self.constraints.discs.sort();
        &self.constraints.discs
    }

    fn drive_one(
        &mut self,
        number: usize,
        crowd: &mut Crowd,
        navigator: &Navigator,
        open: &[bool],
        time_step: f32,
    ) {
        let (before, rest) = self.vehicles.split_at_mut(number);
        let Some((me, after)) = rest.split_first_mut().filter(|(me, _)| !me.is_gone) else {
            return;
        };
        let slot = crowd.slots[me.index] as usize;
        let (mut body, walker) = (crowd.bodies[slot], crowd.walkers[slot]);
        let (course, top_speed) = (walker.course(), top_speed(me, &walker, navigator));
        let terrain = Terrain::new(navigator, open, &walker, me.size);
        let traffic = Traffic {
            crowd,
            sweep: &self.sweep,
            before,
            after,
            walker_radius: self.walker_radius.filter(|_| self.has_walkers),
            heeds_vehicles: !me.is_parked,
        };
        let is_met = self.has_streams && lane::is_met(me, traffic);
        let mut look = match self.has_long {
            _ if me.is_parked => 0.0,
            true => parameters::long::NOTICE,
            false => parameters::round::LOOK.max(top_speed * parameters::round::HORIZON),
        };
        look = self.walker_radius.map_or(look, |_| look.max(SIGHT));
        if is_met || me.keep_right > 0.0 {
            look = look.max(parameters::lane::REACH);
        }
        let (extent, edges) = (me.extent(top_speed, time_step), &mut self.edges[number]);
        let (reach, is_at_rest) = (extent + look, me.is_parked && me.velocity == Vec2::ZERO);
        self.walls.find_portals(edges, terrain, me.pose, reach);
        // Lanes and the ways of walkers past it lie by walls that the body itself is far from.
        let shows_way = self.has_walkers && me.orders.onward != Vec2::ZERO;
        if is_met || shows_way || !(me.is_long() || me.is_parked) {
            self.walls.add_lines(edges, terrain, me.pose, reach);
        } else if !is_at_rest {
            (self.walls).add_lines(edges, terrain, me.pose, extent + 2.0 * KEEP_OFF);
        }
        self.neighbours.clear();
        traffic.find(me.pose, reach, None, &mut self.neighbours);
        for &portal in &self.walls.portals {
            let twin = terrain.portal(portal).twin;
            let beyond = me.pose.carried(terrain.portal(portal));
            let back = Some((twin, terrain.portal(twin)));
            traffic.find(beyond, reach, back, &mut self.neighbours);
        }
        let now = &Situation {
            terrain,
            traffic,
            walls: &self.walls,
            neighbours: &self.neighbours,
            field: (navigator.routes.guide(walker.route)).filter(|_| walker.mode != Mode::Steering),
            to_go: course.to_go,
            top_speed,
            time_step,
        };
        lane::run_clock(me, now, is_met);
        let stride = if me.is_parked {
            (me.reservation, me.blocker, me.priority.yielding) = (None, None, 0.0);
            me.manoeuvre.legs.clear();
            me.braking(time_step)
        } else if me.is_long() {
            self.long.steer(me, now)
        } else {
            round::steer(me, now, &mut self.planes)
        };
        me.take_stride(stride, time_step);
        walkers::show(me, &mut body, course.to_go);
        if self.has_walkers {
            self.constraints.add(me, &body, now);
            self.detours.meet(me, now, navigator.routes);
        }
        if self.pause < time_step / 2.0 {
            self.gridlock.meet(me, now);
        }
        (self.at_gates).extend((self.walls.has_gate && me.velocity != Vec2::ZERO).then_some(slot));
        self.moved.push((slot, body));
        keep_counts(me, &mut crowd.walkers[slot], time_step);
    }

    /// Puts the vehicles among the bodies that this step is making, once the walkers have moved.
    pub fn place(&mut self, crowd: &mut Crowd) {
        self.constraints.enforce(crowd);
        for (slot, body) in self.moved.drain(..) {
            let me = &mut self.vehicles[self.numbers[body.index as usize] as usize];
            let walker = &crowd.walkers[slot];
            let is_clear = walker.course().to_go < -ROLL_OUT.max(me.size.half_length());
            me.is_gone =
                walker.mode == Mode::Leaving && (is_clear || me.blocked > PATIENCE_OUTSIDE);
            crowd.moved[slot] = body;
            crowd.moved_cells[slot] = match me.is_gone {
                true => Cell::GONE,
                false => crowd.grid.cell(body.sheet, body.position()),
            };
        }
        (self.at_gates).retain(|&slot| crowd.walkers[slot].mode != Mode::Leaving);
    }

    /// The slots whose stride may cross a door or a portal.
    pub fn at_gates(&self) -> impl Iterator<Item = usize> {
        self.at_gates.iter().copied()
    }
}
