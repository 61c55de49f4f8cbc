//! Gives the right of way to people who are told to step back and cannot, or must not.

use super::{
    Body, Crowd, ExitRule, HoldUps, Mode, Ranks, Walker, aside, hold_up::ahead,
    parameters::unblock::*,
};
use crate::people::LifeCycles;
use outflow_building::Building;

/// The right of way, for a while, of someone who was cornered.
struct Reprieve {
    index: usize,
    /// It ends at so many metres to go, or at this look.
    target: f32,
    until: u32,
}

pub(crate) struct Reprieves {
    current: Vec<Reprieve>,
    /// By index of id, how many each has had.
    had: Vec<u8>,
    edges: Vec<u32>,
}

impl Reprieves {
    pub fn new(people: usize) -> Self {
        Self {
            current: Vec::with_capacity(people),
            had: vec![0; people],
            edges: Vec::with_capacity(256),
        }
    }

    /// Makes room for so many people in all.
    pub fn grow(&mut self, people: usize) {
        self.had.resize(people, 0);
    }

    pub fn update(
        &mut self,
        hold_ups: &HoldUps,
        building: &Building,
        life: &LifeCycles,
        crowd: &mut Crowd,
        ranks: &mut Ranks,
    ) {
        for &(slot, is_cornered) in &hold_ups.found {
            let (body, walker) = (&crowd.bodies[slot], &mut crowd.walkers[slot]);
            let gives_way = walker.mode == Mode::Following
                && walker.condition().yielding > 0.0
                && !walker.is_rigid;
            if gives_way && (is_cornered || self.plugs_an_exit(building, body, walker)) {
                self.grant(body, walker, ranks, hold_ups.look);
            }
        }
        self.end(life, crowd, ranks, hold_ups.look);
    }

    /// Whether someone stands in an exit that they will not take.
    fn plugs_an_exit(&mut self, building: &Building, body: &Body, walker: &Walker) -> bool {
        let at = body.position();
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
    fn grant(&mut self, body: &Body, walker: &mut Walker, ranks: &mut Ranks, look: u32) {
        let index = body.index as usize;
        let metres = REPRIEVE * f32::from(1_u8 << self.had[index]);
        let to_go = walker.course().to_go + ranks.head_start(body.index);
        if self.had[index] < MOST_DOUBLINGS {
            self.had[index] += 1;
            // While a longer reprieve may yet help, regaining lost ground is progress.
            walker.nearest_yet = to_go;
        }
        ranks.reprieve(
            index,
            walker,
            to_go - (body.shape().rank.min(0.0) - PRECEDENCE),
        );
        walker.change(|_, condition| condition.yielding = 0.0);
        self.current.retain(|other| other.index != index);
        let (target, until) = (to_go - metres, look + (metres * LOOKS_A_METRE) as u32);
        self.current.push(Reprieve {
            index,
            target,
            until,
        });
    }

    /// Someone keeps theirs while they are still among people who would drive them back.
    fn end(&mut self, life: &LifeCycles, crowd: &mut Crowd, ranks: &mut Ranks, look: u32) {
        self.current.retain(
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
                    && look < until
                    && (to_go > target || ahead(crowd, body, body.heading, 1.0).any(opposes));
                if !goes_on {
                    ranks.reprieve(index, crowd.get_mut(index).1, 0.0);
                }
                goes_on
            },
        );
    }
}
