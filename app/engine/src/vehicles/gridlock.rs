//! Undoes the jams that giving way to a neighbour cannot: a knot at a door, a meeting where there
//! is no room to pass, or someone shut in by those who are parked.
//!
//! Whoever has waited longest at the head of their queue gets a turn, in which `clearing` makes
//! everyone near serve them alone. If that gets them nowhere, the turn passes on.

use super::{
    clearing::Clearing,
    parameters::{LOOK_EVERY, gridlock::*},
    scene::Scene,
    situation::Situation,
    vehicle::{Role, Vehicle},
};
use crate::walking::{Crowd, Mode, Navigator, Walker};

/// How someone on a route is getting on.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// The route, and the metres that were left of it when they last made headway.
    mark: Option<(u32, f32)>,
    /// Seconds since then, or since their last turn.
    waited: f32,
    failures: u8,
}

struct Turn {
    index: usize,
    route: u32,
    /// Metres to go at its start, and when it last got them further; and the seconds since.
    start: Option<f32>,
    nearest: f32,
    idle: f32,
    was_passed_on: bool,
    /// Metres on each side by which their way is cleared more than it should need to be.
    wider: f32,
    /// Once vehicles may drive them back, the most metres that they have had to go.
    pushed_to: Option<f32>,
}

pub(super) struct Gridlock {
    /// By index of id.
    progress: Vec<Progress>,
    /// Seconds since anyone at all made headway.
    standstill: f32,
    /// The indices of those who may need a turn, and whether parked vehicles shut them in.
    waiting: Vec<(usize, bool)>,
    turns: Vec<Turn>,
    clearing: Clearing,
}

impl Gridlock {
    pub fn new(people: usize, vehicles: usize) -> Self {
        Self {
            progress: vec![Progress::default(); people],
            standstill: 0.0,
            waiting: Vec::with_capacity(64 * vehicles),
            turns: Vec::with_capacity(2 * vehicles),
            clearing: Clearing::new(),
        }
    }

    /// Makes room for so many people in all.
    pub fn grow(&mut self, people: usize) {
        self.progress.resize(people, Progress::default());
    }

    /// Forgets how everyone was getting on, since the routes have changed.
    pub fn reset(&mut self) {
        self.progress.fill(Progress::default());
        self.turns.clear();
    }

    /// Notes a vehicle and the walkers beside it, if they have waited for long.
    pub fn meet(&mut self, me: &Vehicle, now: &Situation) {
        let beside =
            (now.walkers()).filter(|it| me.can_make_way && me.envelope.gap(&it.shape) < BESIDE);
        let walkers = beside.map(|it| now.traffic.crowd.bodies[it.slot].index as usize);
        let own = (me.can_make_way && !me.orders.is_in_refuge).then_some(me.index);
        let waiting = walkers
            .chain(own)
            .filter(|&index| self.progress[index].waited > PATIENCE);
        self.waiting.extend(waiting.map(|index| (index, false)));
    }

    /// Notes someone for whom there is no way round those who are parked.
    pub fn note_shut_in(&mut self, index: usize) {
        let has_waited = self.progress[index].waited > PATIENCE_SHUT_IN;
        self.waiting.extend(has_waited.then_some((index, true)));
    }

    /// Lets go of the walkers who were told what to do at the last look.
    pub fn release(&mut self, crowd: &mut Crowd, navigator: &Navigator) {
        self.clearing.release(crowd, navigator);
    }

    /// Gives every vehicle its role until the next look.
    pub fn look(&mut self, scene: &mut Scene) {
        self.follow_progress(scene);
        for me in scene.vehicles.iter_mut() {
            me.orders.last_role = std::mem::take(&mut me.orders.role);
            if me.orders.last_role != Role::Free {
                self.progress[me.index].waited = 0.0;
            }
        }
        let mut turns = std::mem::take(&mut self.turns);
        let before = turns.len();
        turns.retain_mut(|turn| self.go_on(scene, turn));
        if turns.len() < before {
            // Its roles stand until the next look.
            self.waiting.clear();
        }
        self.turns = turns;

        let claim = |it: Progress| (it.failures, std::cmp::Reverse(it.waited.to_bits()));
        (self.waiting).sort_unstable_by_key(|&(index, is_shut_in)| {
            (claim(self.progress[index]), index, !is_shut_in)
        });
        self.waiting.dedup_by_key(|it| it.0);
        for at in 0..self.waiting.len() {
            let (index, is_shut_in) = self.waiting[at];
            if self.deserves_turn(scene, index, is_shut_in) {
                let mut turn = Turn::new(index, scene.crowd.walker(index), false);
                if self.go_on(scene, &mut turn) {
                    self.turns.push(turn);
                }
            }
        }
        self.waiting.clear();
        scene.vehicles.iter_mut().for_each(Vehicle::change_role);
    }

    fn follow_progress(&mut self, scene: &Scene) {
        self.standstill += LOOK_EVERY;
        for (body, walker) in scene.crowd.bodies.iter().zip(&scene.crowd.walkers) {
            let own = &mut self.progress[body.index as usize];
            match (scene.to_go(body.index as usize), own.mark) {
                _ if walker.mode != Mode::Following => *own = Progress::default(),
                (Some(metres), mark)
                    if mark.is_none_or(|(route, best)| {
                        route != walker.route || metres < best - HEADWAY
                    }) =>
                {
                    (*own, self.standstill) = (Progress::default(), 0.0);
                    own.mark = Some((walker.route, metres));
                }
                // Whoever has been driven back makes headway from there.
                (Some(metres), Some((route, best))) if metres > best + 2.0 * HEADWAY => {
                    (own.mark, own.waited) = (Some((route, metres - HEADWAY)), 0.0);
                }
                _ => own.waited += LOOK_EVERY,
            }
        }
    }

    fn deserves_turn(&mut self, scene: &Scene, index: usize, is_shut_in: bool) -> bool {
        let number = scene.number_of(index);
        let place = |index| (scene.crowd.body(index).spot()).to_plan(scene.model.building());
        let is_near = |turn: &Turn| {
            let offset = (place(turn.index) - place(index)).as_vec3();
            offset.truncate().length() < APART[0] && offset.z.abs() < APART[1]
        };
        let is_busy = number.is_some_and(|at| scene.vehicles[at].orders.role != Role::Free);
        if is_busy
            || scene.to_go(index).is_none()
            || self.turns.iter().any(is_near)
            || self
                .clearing
                .survey
                .make(scene, index, WIDEST / 2.0)
                .is_none()
        {
            return false;
        }
        let is_first = is_shut_in
            || self.standstill > STANDSTILL
            || !self.clearing.survey.is_queueing(scene, index);
        if !is_first {
            // They are looked at again before long, but not at every look.
            let waited = &mut self.progress[index].waited;
            *waited = waited.min(PATIENCE - QUEUE_LOOK);
        }
        // A crush of those who all go one way mostly eases by itself, and sooner without a turn.
        let is_overdue =
            self.progress[index].waited > PATIENCE_IN_CRUSH || self.standstill > STANDSTILL;
        let metres = |index: usize| scene.to_go(index).unwrap_or(0.0);
        let is_vehicle = |index: usize| scene.crowd.walker(index).is_rigid;
        let others = || {
            (self.clearing.survey.in_the_way(scene))
                .filter(|it| number.is_some() || is_vehicle(it.0))
        };
        // Whoever has come further through a narrow place is not sent all the way back.
        let goes_first = |(other, goes_along): (usize, bool)| {
            let own = &self.progress[other];
            let is_further = own.mark.is_some() && metres(other) < metres(index) - PAST;
            !goes_along && is_vehicle(other) && own.failures == 0 && is_further
        };
        // Beds take long over any meeting, and longer over making way.
        let is_long =
            |index| (scene.number_of(index)).is_some_and(|at| scene.vehicles[at].is_long());
        let is_urgent = |(other, goes_along): (usize, bool)| {
            let is_parked = scene.crowd.walker(other).mode != Mode::Following;
            is_parked || (!goes_along && !is_long(index) && !is_long(other))
        };
        is_first
            && others().any(|it| is_overdue || is_urgent(it))
            && (is_overdue || !others().any(goes_first))
    }

    /// Clears the way for one more look, and says whether the turn lasts.
    fn go_on(&mut self, scene: &mut Scene, turn: &mut Turn) -> bool {
        let slot = scene.crowd.slots[turn.index] as usize;
        let is_there =
            (scene.crowd.bodies.get(slot)).is_some_and(|it| it.index as usize == turn.index);
        let own = &mut self.progress[turn.index];
        own.waited = 0.0;
        if !is_there
            || scene.crowd.walkers[slot].route != turn.route
            || self
                .clearing
                .survey
                .make(scene, turn.index, turn.wider)
                .is_none()
        {
            return false;
        }
        turn.idle += LOOK_EVERY;
        turn.wider = (turn.wider - WIDENING * LOOK_EVERY / 4.0)
            .max(WIDENING * turn.idle)
            .min(WIDEST);
        if let Some(metres) = scene
            .to_go(turn.index)
            .filter(|&it| it < turn.nearest - GAIN)
        {
            (turn.nearest, turn.idle) = (metres, 0.0);
            turn.start = turn.start.or(Some(metres));
        }
        if let Some((metres, most)) = scene.to_go(turn.index).zip(turn.pushed_to)
            && metres > most + GAIN
        {
            (turn.nearest, turn.pushed_to, turn.idle) = (metres, Some(metres), 0.0);
        }
        let found = self
            .clearing
            .clear(scene, turn.index, turn.pushed_to.is_some());
        let is_long = (scene.number_of(turn.index)).is_some_and(|at| scene.vehicles[at].is_long());
        let is_early = turn.start.is_none_or(|start| start - turn.nearest < PAST);
        let patience =
            IDLE[usize::from(is_long || found.has_long)] + IDLE_EACH * found.oncoming as f32;
        if turn.idle > patience.min(2.0 * IDLE[1]) {
            // One who is parked has no way of its own for which it could have a turn.
            if turn.pushed_to.is_none()
                && found.furthest.is_none()
                && !scene.crowd.walkers[slot].is_rigid
            {
                (turn.pushed_to, turn.idle) = (Some(turn.nearest), 0.0);
                return true;
            }
            own.failures = own.failures.saturating_add(is_early.into());
            // The furthest is most likely the one who has no room to make way.
            let next = found.furthest.filter(|_| is_early && !turn.was_passed_on);
            return next
                .map(|next| *turn = Turn::new(next, scene.crowd.walker(next), true))
                .is_some();
        }

        if !is_early && turn.idle == 0.0 {
            // The run is getting somewhere, even if they have been further before.
            scene.crowd.walkers[slot].nearest_yet = f32::INFINITY;
        }
        match is_early {
            true => found.oncoming + found.on_way + found.parked > 0,
            // A bed is not driven the length of a corridor for one walker.
            false => found.oncoming > 0 && (scene.crowd.walkers[slot].is_rigid || !found.has_long),
        }
    }
}

impl Turn {
    fn new(index: usize, walker: &Walker, was_passed_on: bool) -> Self {
        Self {
            index,
            route: walker.route,
            start: None,
            nearest: f32::INFINITY,
            idle: 0.0,
            was_passed_on,
            wider: 0.0,
            pushed_to: None,
        }
    }
}
