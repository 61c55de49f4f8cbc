//! What pressing alone cannot clear: people who wait in the way, and people who are told to step
//! back and cannot. Both are rare, so they are dealt with one by one, twice a second.

use super::{
    Body, Crowd, ExitRule, LAST_RANK, Mode, Ranks, Walker,
    aside::{self, Move},
    navigate::{hold, tie_break},
    parameters::{TOUCH, unblock::*},
    vector,
};
use crate::{
    model::Model,
    people::{LifeCycles, Person},
};
use glam::Vec2;

use outflow_simd::Pair;

/// How someone has fared in the last looks.
#[derive(Clone, Copy, Default)]
struct Record {
    /// The last look that found them held up, and how many in a row did.
    last: u32,
    held_up: u8,
    /// How many of those, in a row, found them pinned.
    pinned: u8,
    /// How many times they have had a reprieve.
    reprieves: u8,
}

/// The right of way, for a while, of someone who was cornered.
struct Reprieve {
    index: usize,
    /// It ends at so many metres to go, or at this look.
    target: f32,
    until: u32,
}

/// Someone who waits, and lets others by.
struct Courtesy {
    index: usize,
    /// The way that those others want to go.
    flow: Vec2,
    /// Whether they are still on their way to a place out of it.
    is_seeking: bool,
    /// The look at which they give up seeking, and after that the one at which they stand again.
    until: u32,
}

pub(crate) struct Unblocking {
    next_look: f64,
    look: u32,
    /// By index of id.
    records: Vec<Record>,
    reprieves: Vec<Reprieve>,
    courtesies: Vec<Courtesy>,
    edges: Vec<u32>,
}

impl Unblocking {
    pub fn new(people: usize) -> Self {
        Self {
            next_look: 0.0,
            look: 0,
            records: vec![Record::default(); people],
            reprieves: Vec::with_capacity(people),
            courtesies: Vec::with_capacity(people),
            edges: Vec::with_capacity(1024),
        }
    }

    pub fn update(
        &mut self,
        model: &Model,
        people: &[Person],
        life: &LifeCycles,
        crowd: &mut Crowd,
        ranks: &mut Ranks,
        time: f64,
    ) {
        if time < self.next_look {
            return;
        }
        self.next_look += INTERVAL;
        self.look += 1;
        let anyone_waits =
            (crowd.walkers.iter()).any(|walker| walker.mode.waits() && !walker.is_rigid);
        for slot in 0..crowd.bodies.len() {
            let (body, walker) = (&crowd.bodies[slot], &crowd.walkers[slot]);
            if !is_held_up(body, walker) {
                continue;
            }
            let record = self.records[body.index as usize].note(self.look, body, walker);
            if record.held_up < HELD_UP {
                continue;
            }
            if walker.mode == Mode::Following
                && walker.condition().yielding > 0.0
                && !walker.is_rigid
                && (record.pinned >= PINNED || self.plugs_an_exit(model, body, walker))
            {
                self.grant_reprieve(crowd, ranks, slot);
            }
            if anyone_waits {
                self.ask_for_room(model, people, crowd, slot);
            }
        }
        self.end_reprieves(life, crowd, ranks);
        self.make_way(model, life, crowd);
    }

    /// Whether someone stands in an exit that they will not take.
    fn plugs_an_exit(&mut self, model: &Model, body: &Body, walker: &Walker) -> bool {
        let (building, at) = (model.building(), body.position());
        let sheet = &building.sheets()[body.sheet as usize];
        sheet.edges_near(at - AT_EXIT, at + AT_EXIT, &mut self.edges);
        let mut edges = self.edges.iter().map(|&edge| &sheet.edges()[edge as usize]);
        edges.any(|edge| {
            aside::exit_at(building, edge)
                .is_some_and(|exit| walker.exit_rule() != ExitRule::Only(exit))
                && edge.distance(at) < AT_EXIT
        })
    }

    /// Puts someone before whoever presses them. Each reprieve of theirs is twice as long as the
    /// last, so that two who corner each other by turns do not do so for ever.
    fn grant_reprieve(&mut self, crowd: &mut Crowd, ranks: &mut Ranks, slot: usize) {
        let (body, walker) = (&crowd.bodies[slot], &mut crowd.walkers[slot]);
        let (index, record) = (body.index as usize, &mut self.records[body.index as usize]);
        let metres = REPRIEVE * f32::from(1_u8 << record.reprieves.min(4));
        (record.held_up, record.pinned) = (0, 0);
        record.reprieves = record.reprieves.saturating_add(1);
        let to_go = walker.course().to_go + ranks.head_start(body.index);
        ranks.reprieve(
            index,
            walker,
            to_go - (body.shape().rank.min(0.0) - PRECEDENCE),
        );
        walker.change(|_, condition| condition.yielding = 0.0);
        self.reprieves.retain(|other| other.index != index);
        let (target, until) = (to_go - metres, self.look + (metres * LOOKS_A_METRE) as u32);
        self.reprieves.push(Reprieve {
            index,
            target,
            until,
        });
    }

    /// Someone keeps theirs while they are still among people who would drive them back.
    fn end_reprieves(&mut self, life: &LifeCycles, crowd: &mut Crowd, ranks: &mut Ranks) {
        self.reprieves.retain(
            |&Reprieve {
                 index,
                 target,
                 until,
             }| {
                if !life.is_inside(index) {
                    ranks.forget_reprieve(index);
                    return false;
                }
                let (body, walker) = (crowd.body(index), crowd.walker(index));
                let to_go = walker.course().to_go + ranks.head_start(body.index);
                let opposes = |slot: usize| {
                    let other = &crowd.bodies[slot];
                    other.stream != body.stream && other.heading.dot(body.heading) < 0.0
                };
                let goes_on = walker.mode == Mode::Following
                    && self.look < until
                    && (to_go > target || ahead(crowd, body, body.heading, 1.0).any(opposes));
                if !goes_on {
                    ranks.reprieve(index, crowd.get_mut(index).1, 0.0);
                }
                goes_on
            },
        );
    }

    /// Has those make way who wait just before someone.
    fn ask_for_room(&mut self, model: &Model, people: &[Person], crowd: &mut Crowd, slot: usize) {
        let (body, walker) = (crowd.bodies[slot], &crowd.walkers[slot]);
        let flow = direction(&body, walker);
        let is_asked = |&other: &usize| {
            let (them, person) = (
                &crowd.walkers[other],
                &people[crowd.bodies[other].index as usize],
            );
            them.mode == Mode::Holding && !them.is_rigid && !person.is_obstacle(model)
        };
        let gap = |other: &usize| crowd.bodies[*other].position().distance(body.position());
        let asked = ahead(crowd, &body, flow, 2.0 * TOUCH).filter(is_asked);
        if let Some(other) = asked.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            let (them, walker) = (&mut crowd.bodies[other], &mut crowd.walkers[other]);
            let (index, until) = (them.index as usize, self.look + LONGEST_ASIDE);
            walker.mode = Mode::MakingWay;
            walker.change(|course, condition| {
                (course.free_speed, course.crowd_factor) =
                    (people[index].speed.min(ASIDE_SPEED), 1.0);
                condition.slope = condition.slope.max(1.0);
            });
            them.change(|shape| shape.stance = 0.0);
            self.courtesies.retain(|other| other.index != index);
            self.courtesies.push(Courtesy {
                index,
                flow,
                is_seeking: true,
                until,
            });
        }
    }

    /// Leads each of them to a place out of the way, where they stand again once nobody presses.
    fn make_way(&mut self, model: &Model, life: &LifeCycles, crowd: &mut Crowd) {
        self.courtesies.retain_mut(|courtesy| {
            if !life.is_inside(courtesy.index)
                || crowd.walker(courtesy.index).mode != Mode::MakingWay
            {
                return false;
            }
            courtesy.flow = flow_at(crowd, crowd.body(courtesy.index)).unwrap_or(courtesy.flow);
            let (body, walker) = crowd.get_mut(courtesy.index);
            if !courtesy.is_seeking {
                if walker.condition().yielding == 0.0 {
                    if self.look >= courtesy.until {
                        hold(body, walker);
                    }
                    return true;
                } else if self.look + LINGER < courtesy.until + u32::from(HELD_UP) {
                    return true;
                }
                (courtesy.is_seeking, courtesy.until) = (true, self.look + LONGEST_ASIDE);
            }
            let (at, radius) = (body.position(), walker.condition().radius);
            let next = aside::next_move(
                model.building(),
                body.spot(),
                radius,
                courtesy.flow,
                &mut self.edges,
            )
            .filter(|_| self.look < courtesy.until);
            let (offset, rank) = match next {
                Some(Move::Along(offset) | Move::Aside(offset)) => (offset, -PRECEDENCE),
                None => (Vec2::ZERO, LAST_RANK),
            };
            if !matches!(next, Some(Move::Along(_))) {
                (courtesy.is_seeking, courtesy.until) = (false, self.look + LINGER);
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

impl Record {
    fn note(&mut self, look: u32, body: &Body, walker: &Walker) -> Self {
        if std::mem::replace(&mut self.last, look) + 1 != look {
            (self.held_up, self.pinned) = (0, 0);
        }
        let is_pinned = walker.condition().yielding > 0.0 && body.velocity().length() < STILL;
        self.held_up = self.held_up.saturating_add(1);
        self.pinned = if is_pinned {
            self.pinned.saturating_add(1)
        } else {
            0
        };
        *self
    }
}

/// Whether someone tries to get on and does not. Those who only stand in a queue do not try.
fn is_held_up(body: &Body, walker: &Walker) -> bool {
    let tries =
        body.is_pressing() || walker.condition().yielding > 0.0 || walker.course().speed > TRYING;
    tries
        && !matches!(walker.mode, Mode::Leaving)
        && body.velocity().dot(direction(body, walker)) < HEADWAY
}

/// The way that someone wants to go, or has to.
fn direction(body: &Body, walker: &Walker) -> Vec2 {
    match walker.condition().yielding > 0.0 {
        true => body.heading,
        false => (vector(walker.course().aim) - body.position()).normalize_or_zero(),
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

/// The slots of those before a body, with less than `gap` metres between.
fn ahead(crowd: &Crowd, body: &Body, heading: Vec2, gap: f32) -> impl Iterator<Item = usize> {
    let (at, reach) = (body.position(), body.shape().radius + gap);
    let near = crowd
        .grid
        .in_box(body.sheet, at - reach - 0.5, at + reach + 0.5)
        .flatten();
    near.filter(move |&slot| {
        let offset = crowd.bodies[slot].position() - at;
        offset.dot(heading) > 0.0 && offset.length() < reach + crowd.bodies[slot].shape().radius
    })
}
