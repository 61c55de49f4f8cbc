//! From an intent and a route to a point to walk towards and a pace.

use super::{
    Ranks, Routes,
    parameters::{CORE_SHARE, RAMP_GRADIENTS, crowd::FITTED_SPEED},
    state::{Body, ExitRule, HOLDING, LAST_RANK, Mode, Walker, vector},
};
use crate::{
    environment::Spot,
    model::Movements,
    people::{Person, Speeds},
};
use glam::Vec2;
use outflow_building::{Building, Ground, Portal, StairKind};
use outflow_sdk::Motion;
use outflow_simd::Pair;

/// Metres to the aim of someone who only has a direction.
const FAR: f32 = 1000.0;
/// Metres that someone who veers walks before they turn back to their route.
const VEER: f32 = 1.0;
/// Seconds in which someone would cover the rest of the way to a point, so that they stop there.
const BRAKING: f32 = 0.5;

/// Someone who stands at a spot.
pub(super) fn start(index: usize, person: &Person, spot: Spot) -> (Body, Walker) {
    let mut body = Body {
        sheet: spot.sheet,
        index: index as u32,
        ..Body::default()
    };
    let mut walker = Walker {
        route: u32::MAX,
        ..Walker::default()
    };
    body.change(|shape| {
        shape.position = Pair::splat(spot.at);
        (shape.radius, shape.core) = (person.radius, person.radius * CORE_SHARE);
    });
    walker.change(|_, condition| {
        (condition.radius, condition.exit) = (person.radius, ExitRule::None.in_lane())
    });
    hold(&mut body, &mut walker);
    (body, walker)
}

pub(super) fn hold(body: &mut Body, walker: &mut Walker) {
    (walker.mode, walker.density) = (Mode::Holding, 0);
    walker.change(|course, condition| {
        (course.speed, course.turn) = (0.0, 0.0);
        (condition.blocked, condition.yielding, condition.swing) = (0.0, 0.0, 0.0);
    });
    body.heading = Vec2::ZERO;
    body.change(|shape| {
        (shape.velocity, shape.radius) = (Pair::default(), walker.condition().radius);
        (shape.rank, shape.stance) = (LAST_RANK, HOLDING);
    });
}

/// Has someone stay where they are, and give way to anyone.
pub(super) fn stand(body: &Body, walker: &mut Walker) {
    walker.lane = 0;
    walker.change(|course, _| {
        (course.aim, course.leeway, course.to_go) = (body.shape().position, 0.05, LAST_RANK)
    });
}

pub(crate) struct Navigator<'a> {
    pub building: &'a Building,
    pub boundaries: &'a crate::environment::Boundaries,
    pub bends: &'a crate::environment::BroadBends,
    pub surroundings: &'a crate::environment::Surroundings,
    pub movements: &'a Movements,
    pub ranks: &'a Ranks,
    pub routes: &'a Routes,
    pub people: &'a [Person],
    pub speeds: &'a Speeds,
}

impl Navigator<'_> {
    /// Changes how someone moves.
    pub fn set_motion(&self, body: &mut Body, walker: &mut Walker, motion: Motion) {
        if walker.mode == Mode::Holding {
            body.change(|shape| shape.stance = 0.0);
        }
        match motion {
            Motion::Veer(direction) if !walker.is_rigid => self.veer(body, walker, direction),
            Motion::FollowPath | Motion::Veer(_) => {
                walker.mode = Mode::Following;
                self.set_pace(body, walker, Vec2::ZERO);
                walker.change(|course, _| course.leeway = 0.0);
            }
            // A vehicle steers by itself, and takes only the pace of the ground from here.
            Motion::Steer(_) | Motion::Drive { .. } if walker.is_rigid => {
                self.steer(body, walker, Vec2::X, f32::INFINITY)
            }
            Motion::Steer(velocity) | Motion::Exact(velocity) => self.steer(
                body,
                walker,
                velocity.normalize_or_zero(),
                velocity.length(),
            ),
            _ if walker.mode == Mode::MakingWay => {}
            _ => hold(body, walker),
        }
    }

    /// Takes a new aim from the route, good for a few strides. Returns where the way stops being straight.
    pub fn look_at_route(&self, body: &Body, walker: &mut Walker) -> Option<Vec2> {
        let at = body.position();
        let route = self.routes.guide(walker.route);
        let way = route.and_then(|route| route.way_from(body.spot(), &mut walker.node));
        let Some(way) = way else {
            walker.mode = Mode::CutOff;
            walker.change(|_, condition| condition.exit = ExitRule::None.in_lane());
            stand(body, walker);
            return None;
        };
        walker.mode = Mode::Following;
        let ground = &self.building.sheets()[body.sheet as usize].ground;
        if matches!(ground, Ground::Slope(_)) || way.exit.is_none() {
            self.set_pace(body, walker, way.heading);
        }
        walker.change(|course, condition| {
            course.aim = Pair::splat(at + way.heading * way.straight.max(0.5));
            course.leeway = (way.straight * 0.6).clamp(0.05, 3.0);
            course.to_go = way.distance - self.ranks.head_start(body.index) + tie_break(body);
            condition.exit = way.exit.map_or(ExitRule::None, ExitRule::Only).in_lane();
            if way.exit.is_none() {
                course.free_speed = course.free_speed.min(way.distance / BRAKING);
            }
        });
        (way.exit.is_some() || way.straight < way.distance).then(|| at + way.heading * way.straight)
    }

    fn veer(&self, body: &Body, walker: &mut Walker, direction: Vec2) {
        self.set_pace(body, walker, Vec2::ZERO);
        self.look_at_route(body, walker);
        let (sheet, at) = (
            &self.building.sheets()[body.sheet as usize],
            body.position(),
        );
        if let (Mode::Following, Some(direction)) = (walker.mode, direction.try_normalize()) {
            let aim = at + sheet.direction_from_plan(at, direction) * 3.0 * VEER;
            walker.change(|course, _| {
                (course.aim, course.leeway) = (Pair::splat(aim), course.leeway.min(VEER));
            });
        }
    }

    fn steer(&self, body: &Body, walker: &mut Walker, in_plan: Vec2, top_speed: f32) {
        let direction = self.building.sheets()[body.sheet as usize]
            .direction_from_plan(body.position(), in_plan);
        (walker.mode, walker.lane) = (Mode::Steering, 0);
        self.set_pace(body, walker, direction);
        walker.change(|course, condition| {
            course.aim = Pair::splat(body.position() + direction * FAR);
            (course.leeway, course.to_go) = (f32::INFINITY, FAR + tie_break(body));
            course.free_speed = course.free_speed.min(top_speed);
            condition.exit = ExitRule::Any.in_lane();
        });
    }

    /// Sets up someone whose body has just been carried through `portal`.
    pub fn arrive(&self, body: &Body, walker: &mut Walker, portal: &Portal) {
        if let Ground::Outside { away, .. } = self.building.sheets()[body.sheet as usize].ground {
            (walker.mode, walker.lane) = (Mode::Leaving, 0);
            return walker.change(|course, _| {
                course.aim = Pair::splat(body.position() + away * FAR);
                (course.leeway, course.to_go) = (f32::INFINITY, 0.0);
            });
        }
        let (before, steers) = (walker.course(), walker.mode == Mode::Steering);
        self.set_pace(body, walker, body.velocity());
        walker.change(|course, _| {
            course.aim = Pair::splat(portal.carry(vector(course.aim)));
            if steers {
                course.free_speed = course.free_speed.min(before.free_speed);
            } else {
                course.leeway = 0.0;
            }
        });
    }

    /// Sets the speeds that go with the ground, for someone who faces along `heading`.
    pub(super) fn set_pace(&self, body: &Body, walker: &mut Walker, heading: Vec2) {
        let index = body.index as usize;
        let person = &self.people[index];
        // In a crowd, slow and fast people differ less than they do alone.
        let crowd = (person.speed / FITTED_SPEED).sqrt();
        let (free, crowd, slope) = match &self.building.sheets()[body.sheet as usize].ground {
            Ground::Level { speed_factor, .. } => {
                (person.speed * speed_factor, crowd * speed_factor, 1.0)
            }
            Ground::Outside { .. } => (person.speed, crowd, 1.0),
            Ground::Slope(flight) => {
                let (way, slope) = (
                    usize::from(heading.dot(flight.up) > 0.0),
                    (flight.length / flight.run) as f32,
                );
                let [gentle, steep] = RAMP_GRADIENTS;
                let steps = match flight.kind {
                    StairKind::Ramp => (((slope * slope - 1.0).max(0.0).sqrt() - gentle)
                        / (steep - gentle))
                        .clamp(0.0, 1.0),
                    _ => 1.0,
                };
                let blend = |level: f32, stair: f32| level + (stair - level) * steps;
                let free = (self.speeds.given_on_stair(index, way)).unwrap_or_else(|| {
                    blend(person.speed, self.speeds.on_stair(index, person, way))
                });
                (free * flight.pace / slope, crowd * flight.pace, slope)
            }
        };
        let free = free * self.speeds.pace(index).get();
        walker.change(|course, condition| {
            (course.free_speed, course.crowd_factor, condition.slope) = (free, crowd, slope);
        });
    }
}

/// A few millimetres that differ from person to person, so that no two ranks are the same.
pub(super) fn tie_break(body: &Body) -> f32 {
    personal_share(body) * 0.01
}

/// A number from 0 to 1 that differs from person to person.
#[inline(always)]
pub(super) fn personal_share(body: &Body) -> f32 {
    (body.index.wrapping_mul(0x9E37_79B9) >> 16) as f32 / 65536.0
}
