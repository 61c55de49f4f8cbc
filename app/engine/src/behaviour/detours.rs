//! Takes people round the smoke that they know of, and has those who turn back tell the others.

use super::{Decisions, Perception, Request, Scratch};
use crate::{
    environment::{Route, Spot},
    people::SmokeReport,
    walking::Mode,
    world::World,
};
use outflow_building::PassageId;
use outflow_fire::NOTICED;
use outflow_routing::{Planner, Way};
use outflow_sdk::Destination;

/// Seconds between looks at those who have turned, and for which they tell whom they meet.
const INTERVAL: f64 = 1.0;
const TELLING: f64 = 20.0;
/// Seconds for which someone keeps to a way that they have weighed, unless its smoke gets worse.
const SETTLED: f64 = 10.0;
/// How often someone leaves their way because of smoke, before they press on through it.
const MOST_TURNS: u8 = 4;

/// Someone who has turned, and is still inside.
struct Turned {
    index: usize,
    /// What they turned from, the metres within which they tell of it, and until when.
    report: SmokeReport,
    within: f32,
    until: f64,
}

#[derive(Default)]
pub(crate) struct Detours {
    turned: Vec<Turned>,
    next_round: f64,
    planner: Planner,
    scratch: Scratch,
    /// The passages of someone's present way and of their new one, and who hears them.
    present: Vec<PassageId>,
    path: Vec<PassageId>,
    hearers: Vec<u32>,
}

fn way_of(world: &World, index: usize) -> Option<(Route, Way)> {
    let walker = world.crowd.walker(index);
    // A patient has no way of their own until their staff set off.
    let route = (world.routes.guide(walker.route)).filter(|_| !world.teams.holds(index))?;
    let way = route.way_near(world.spot(index), walker.node)?;
    (world.routes.leads_out(walker.route)).then(|| (route.clone(), way))
}

impl Detours {
    /// People choose one after another, since they share routes and tell each other.
    pub fn update(&mut self, world: &mut World, decisions: &mut Decisions) {
        if world.smoke_memories.is_empty() {
            return;
        }
        for live in 0..decisions.live.len() {
            let chunk = decisions.live[live];
            for at in 0..decisions.outboxes[chunk].requests.len() {
                if let (index, Request::Detour { metres, warn }) =
                    decisions.outboxes[chunk].requests[at]
                {
                    self.weigh(world, decisions, index, metres, warn);
                }
            }
        }
        if world.time >= self.next_round {
            self.next_round = world.time + INTERVAL;
            (self.turned).retain(|it| world.whereabouts(it.index).is_some());
            for at in 0..self.turned.len() {
                if world.life.is_inside(self.turned[at].index) {
                    self.keep_off_smoke(world, decisions, at);
                    self.tell(world, decisions, at);
                }
            }
        }
    }

    /// Someone would walk so many metres to avoid what they were told of, or else what they see.
    fn weigh(
        &mut self,
        world: &mut World,
        decisions: &mut Decisions,
        index: usize,
        metres: f32,
        warn: f32,
    ) {
        let warning = world.smoke_memories[index].warning.take();
        let Some((route, way)) = way_of(world, index) else {
            return;
        };
        let seen = || {
            let ahead = Perception::new(world, &mut self.scratch).smoke_ahead(index, &route, &way);
            Some((ahead.passage?, ahead.extinction))
        };
        let Some((passage, extinction)) =
            warning.map(|it| (it.passage, it.extinction)).or_else(seen)
        else {
            return;
        };
        let (report, memory) = (
            SmokeReport {
                passage,
                metres,
                extinction,
            },
            &mut world.smoke_memories[index],
        );
        if memory.is_news(&report) {
            memory.learn(report);
        } else if world.time < memory.settled_until {
            return;
        }
        memory.settled_until = world.time + SETTLED;
        if memory.turns >= MOST_TURNS || !self.find_other_way(world, index, &report) {
            return;
        }
        self.turn(world, decisions, index, report, warn);
        let members = world.groups.of(index).map_or(0..0, |group| group.1);
        for member in members.filter(|&member| member != index) {
            world.smoke_memories[member].learn(report);
            if world.life.is_inside(member) && self.find_other_way(world, member, &report) {
                self.turn(world, decisions, member, report, 0.0);
            }
        }
    }

    /// Sends someone along `path`, and has them tell those `within` so many metres why.
    fn turn(
        &mut self,
        world: &mut World,
        decisions: &mut Decisions,
        index: usize,
        report: SmokeReport,
        within: f32,
    ) {
        self.take_path(world, decisions, index);
        let turns = &mut world.smoke_memories[index].turns;
        if *turns > 0 {
            self.turned.retain(|it| it.index != index);
        }
        *turns = turns.saturating_add(1);
        let until = world.time + TELLING;
        self.turned.push(Turned {
            index,
            report,
            within,
            until,
        });
        self.tell(world, decisions, self.turned.len() - 1);
    }

    /// The destination of a way round smoke: any of their exits, whichever they had chosen.
    fn destination(world: &World, index: usize) -> Destination {
        match world.routes.destination(world.crowd.walker(index).route) {
            Some(own @ Destination::ExitAvoiding(_)) => own,
            _ => Destination::ExitAvoiding(0),
        }
    }

    /// Leaves in `path` the shortest way out with the smoke that they know of counted in. Says whether
    /// that avoids the reported smoke, and their present way does not.
    fn find_other_way(&mut self, world: &World, index: usize, report: &SmokeReport) -> bool {
        let Some((route, way)) = way_of(world, index) else {
            return false;
        };
        let onward = way
            .passage
            .into_iter()
            .flat_map(|first| route.passages(first));
        self.present.clear();
        (self.present).extend(
            onward
                .take(world.model.building().passages().len())
                .map(|it| it.0),
        );
        if !self.present.contains(&report.passage) {
            return false;
        }
        let plain = Route(
            world
                .guide(index, Self::destination(world, index))
                .shortest(),
        );
        let (spot, senses) = (world.spot(index), Perception::new(world, &mut self.scratch));
        let request = outflow_routing::Request {
            space: way.space,
            at: spot.at,
            // So that seconds are metres.
            speed: 1.0,
            exit: None,
            via: &[],
            has_passed: true,
            way_out: 0.0,
            within: f32::INFINITY,
        };
        let as_bad = (report.extinction / 2.0).max(world.extinction(index) + NOTICED);
        let toll = |passage| match world.smoke_memories[index].toll(passage) {
            0.0 if !self.present.contains(&passage)
                && senses.sees_smoke_at(index, passage, as_bad) =>
            {
                report.metres
            }
            known => known,
        };
        let path = (self.planner).plan(plain.field(), &request, |it, metres, _| metres + toll(it));
        self.path.clear();
        self.path.extend(path.unwrap_or_default());
        !self.path.is_empty() && !self.path.contains(&report.passage)
    }

    fn take_path(&self, world: &mut World, decisions: &mut Decisions, index: usize) {
        let destination = Some(Self::destination(world, index));
        let decider = &mut decisions.deciders[index];
        if decider.intend(destination, decider.motion()) {
            world.set_route(index, destination);
        }
        world.set_path(index, &self.path);
    }

    /// Someone who has lost their path, to a push or to a door, does not fall back on the smoky way.
    fn keep_off_smoke(&mut self, world: &mut World, decisions: &mut Decisions, at: usize) {
        let Turned { index, report, .. } = self.turned[at];
        let is_astray = world.crowd.walker(index).mode == Mode::Following
            && way_of(world, index).is_some_and(|(route, way)| !route.passes(way.space));
        if is_astray && self.find_other_way(world, index, &report) {
            self.take_path(world, decisions, index);
        }
    }

    /// Those to whom it is news decide in the next step. A group's leader hears for all of it.
    fn tell(&mut self, world: &mut World, decisions: &mut Decisions, at: usize) {
        let Turned {
            index,
            report,
            within,
            until,
        } = self.turned[at];
        if within <= 0.0 || world.time > until {
            return;
        }
        let (senses, spot) = (Perception::new(world, &mut self.scratch), world.spot(index));
        self.hearers.extend(senses.hearers(spot, within));
        // A voice carries on to a flight, and off it.
        let portals = world.model.building().portals().iter();
        for portal in portals
            .filter(|it| it.from == spot.sheet && world.model.building().exit_of(it).is_none())
        {
            let line = portal.segment;
            let [near, far] = [1.0, -1.0]
                .map(|side| (line.at(0.5) + line.direction().perp() * 0.05 * side).as_vec2());
            let rest = within - near.distance(spot.at);
            if rest > 0.0 && senses.first_wall(spot, near).is_none() {
                let beyond = Spot::new(portal.to as usize, portal.carry(far));
                self.hearers.extend(senses.hearers(beyond, rest));
            }
        }
        for hearer in self.hearers.drain(..).map(|hearer| hearer as usize) {
            let group = world.groups.of(hearer);
            let hearer = group.and_then(|it| world.leader(it.1)).unwrap_or(hearer);
            let memory = &mut world.smoke_memories[hearer];
            if memory.warning.is_none() && memory.toll(report.passage) == 0.0 {
                memory.warning = Some(report);
                decisions.wake(hearer);
            }
        }
    }
}
