//! People who wait step aside for those whom they hold up.

use super::{
    Body, Crowd, ExitRule, HoldUps, LAST_RANK, Mode, Navigator,
    aside::{self, Move},
    hold_up::{ahead, direction},
    navigate::{hold, tie_break},
    parameters::{TOUCH, unblock::*},
    vector,
};
use crate::{model::Model, people::LifeCycles};
use glam::Vec2;
use outflow_building::{Edge, EdgeKind};
use outflow_simd::Pair;

/// Someone who waits, and lets others by.
struct Bystander {
    index: usize,
    /// The way that those others want to go.
    flow: Vec2,
    /// Whether they are still on their way to a place out of it.
    is_seeking: bool,
    /// The look at which they give up seeking, and after that the one at which they stand again.
    until: u32,
}

pub(crate) struct Bystanders {
    current: Vec<Bystander>,
    /// By population: obstacles stay where they are.
    is_obstacle: Vec<bool>,
    buffers: aside::Buffers,
}

impl Bystanders {
    pub fn new(model: &Model, people: usize) -> Self {
        let populations = model.setup().populations.iter();
        Self {
            current: Vec::with_capacity(people),
            is_obstacle: populations.map(|it| it.journey.is_obstacle).collect(),
            buffers: aside::Buffers::new(),
        }
    }

    pub fn update(
        &mut self,
        hold_ups: &HoldUps,
        navigator: &Navigator,
        life: &LifeCycles,
        crowd: &mut Crowd,
    ) {
        if crowd
            .walkers
            .iter()
            .any(|walker| walker.mode == Mode::Holding)
        {
            for &(slot, _) in &hold_ups.found {
                self.ask_for_room(navigator, crowd, slot, hold_ups.look);
            }
        }
        self.lead(navigator, life, crowd, hold_ups.look);
    }

    /// Has the nearest make way of those who wait just before someone.
    fn ask_for_room(&mut self, navigator: &Navigator, crowd: &mut Crowd, slot: usize, look: u32) {
        let (body, walker) = (crowd.bodies[slot], &crowd.walkers[slot]);
        let flow = direction(&body, walker);
        let is_asked = |&other: &usize| {
            let (them, person) = (
                &crowd.walkers[other],
                &navigator.people[crowd.bodies[other].index as usize],
            );
            them.mode == Mode::Holding
                && !them.is_rigid
                && !self.is_obstacle[person.population as usize]
        };
        let nearest = |body: Body, flow: Vec2| {
            let gap = |other: &usize| crowd.bodies[*other].position().distance(body.position());
            let asked = ahead(crowd, &body, flow, 2.0 * TOUCH).filter(is_asked);
            Some((asked.min_by(|a, b| gap(a).total_cmp(&gap(b)))?, flow))
        };
        // Whoever stands just beyond the end of a flight is on the next sheet.
        let (sheet, at) = (
            &navigator.building.sheets()[body.sheet as usize],
            body.position(),
        );
        let mut near = std::mem::take(&mut self.buffers.near);
        sheet.edges_near(at - 1.0, at + 1.0, &mut near);
        let beyond = |&edge: &u32| match sheet.edges()[edge as usize] {
            edge @ Edge {
                kind: EdgeKind::Portal { portal },
                ..
            } if edge.distance(at) < 1.0 => {
                let portal = navigator.building.portal(portal);
                nearest(body.carried(portal), portal.turn(flow))
            }
            _ => None,
        };
        let asked = nearest(body, flow).or_else(|| near.iter().find_map(beyond));
        self.buffers.near = near;
        if let Some((other, flow)) = asked {
            let (them, walker) = (&mut crowd.bodies[other], &mut crowd.walkers[other]);
            let (index, until) = (them.index as usize, look + LONGEST_ASIDE);
            walker.mode = Mode::MakingWay;
            navigator.set_pace(them, walker, flow);
            walker.change(|course, condition| {
                (course.free_speed, condition.exit) =
                    (course.free_speed.min(ASIDE_SPEED), ExitRule::None.in_lane());
            });
            them.change(|shape| shape.stance = 0.0);
            self.current.retain(|other| other.index != index);
            self.current.push(Bystander {
                index,
                flow,
                is_seeking: true,
                until,
            });
        }
    }

    /// Leads each of them to a place out of the way, where they stand again once nobody presses.
    fn lead(&mut self, navigator: &Navigator, life: &LifeCycles, crowd: &mut Crowd, look: u32) {
        self.current.retain_mut(|bystander| {
            if !life.is_inside(bystander.index)
                || crowd.walker(bystander.index).mode != Mode::MakingWay
            {
                return false;
            }
            bystander.flow = flow_at(crowd, crowd.body(bystander.index)).unwrap_or(bystander.flow);
            let (body, walker) = crowd.get_mut(bystander.index);
            if !bystander.is_seeking {
                if walker.condition().yielding == 0.0 {
                    if look >= bystander.until {
                        hold(body, walker);
                    }
                    return true;
                }
                // Pressed as soon as they have chosen, they go on to that place first.
                if look + LINGER < bystander.until + u32::from(HELD_UP) {
                    return true;
                }
                (bystander.is_seeking, bystander.until) = (true, look + LONGEST_ASIDE);
            }
            let (at, radius) = (body.position(), walker.condition().radius);
            let next = aside::next_move(
                navigator.building,
                body.spot(),
                radius,
                bystander.flow,
                &mut self.buffers,
            )
            .filter(|_| look < bystander.until);
            let (offset, rank) = match next {
                Some(Move::Along(offset) | Move::Aside(offset)) => (offset, -PRECEDENCE),
                None => (Vec2::ZERO, LAST_RANK),
            };
            if !matches!(next, Some(Move::Along(_))) {
                (bystander.is_seeking, bystander.until) = (false, look + LINGER);
            }
            walker.change(|course, _| {
                (course.aim, course.leeway, course.to_go) = (
                    Pair::splat(at + offset * 2.0),
                    offset.length(),
                    rank + tie_break(body),
                );
            });
            true
        });
    }
}

/// The way that the nearest person with a route wants to go, if anyone is near.
fn flow_at(crowd: &Crowd, body: &Body) -> Option<Vec2> {
    let at = body.position();
    let near = crowd.grid.in_box(body.sheet, at - 1.0, at + 1.0).flatten();
    let gap = |slot: &usize| crowd.bodies[*slot].position().distance(at);
    let slot = near
        .filter(|slot| crowd.walkers[*slot].mode == Mode::Following && gap(slot) < 1.0)
        .min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
    (vector(crowd.walkers[slot].course().aim) - crowd.bodies[slot].position()).try_normalize()
}
