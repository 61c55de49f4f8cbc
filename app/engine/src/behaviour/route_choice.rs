//! Which doors, corridors and stairs people take on the way to their exit.

use super::{
    Perception, Scratch,
    perception::{HORIZON, Survey},
};
use crate::{
    environment::{Route, Spot},
    events::Event,
    people::Sparse,
    setup::RouteChoice,
    walking::{COUNT_INTERVAL, DENSITY_AREA, Mode},
    world::World,
};
use outflow_building::{GateId, PassageId, SpaceId};
use outflow_routing::{Planner, Request, Way};
use outflow_sdk::Destination;
use std::collections::VecDeque;

/// Mean seconds between two looks. They come at random, or a whole queue would turn at once.
const LOOK_INTERVAL: f64 = 4.0;
/// The same in a crowd of over so many people a square metre, where those ahead change quickly.
const CROWDED: f32 = 1.5;
const CLOSE_LOOK_INTERVAL: f64 = 2.0;
/// Seconds that a passage which is nearer than their own must save. Whoever a crowd has carried to
/// a free turnstile takes it.
const SAVING_AT_HAND: f32 = 1.0;
/// Seconds that each metre further takes through a crowd, for each person a square metre, and
/// the metres after which they expect to be clear of it.
const PUSHING: (f32, f32) = (1.0, 3.0);
/// What any other change must save: seconds, and a share of the time until they are through the queue.
const LEAST_SAVING: f32 = 3.0;
const SAVING_SHARE: f32 = 0.15;
/// The share of their own wait that people expect at a narrow place which they cannot see.
const UNSEEN_SHARE: f32 = 0.5;
/// How often someone will turn round to take another way.
const MOST_TURNS: u8 = 2;
/// Fewer people than this before the next passages are no queue worth a look.
const FEW: usize = 4;
const MOST_WEIGHED: usize = 128;

#[derive(Clone, Copy, Default)]
struct Memory {
    /// The queues that they left, each with the time at which it would have let them through.
    given_up: [Option<(PassageId, f32)>; 2],
    /// The changes since they were last on another sheet. Each makes the next harder.
    changes: (u8, u32),
    turns: u8,
    has_changed: bool,
    /// Whether their `via` is behind them.
    has_passed: bool,
    /// The route that they had, and the space that they were in, when that was last planned for.
    planned: Option<(u32, SpaceId)>,
}

/// Sends people by their `via`, and round the queues that they see.
pub(crate) struct RouteChoices {
    memories: Sparse<Memory>,
    /// By population: its `via` in rising order, and whether it weighs queues.
    habits: Vec<(Vec<GateId>, bool)>,
    has_via: bool,
    has_choice: bool,
    next_round: f64,
    planner: Planner,
    scratch: Scratch,
    path: Vec<PassageId>,
    /// The ways that were weighed last, since their fields are likely to be wanted again.
    weighed: VecDeque<Route>,
}

impl RouteChoices {
    pub fn new(world: &World) -> Self {
        let network = world.model.route_cache.network();
        let habits = world.model.setup().populations.iter().map(|population| {
            let mut via: Vec<_> = population.via.iter().copied().map(GateId::new).collect();
            via.sort_unstable();
            (
                via,
                network.has_loops() && population.route_choice != Some(RouteChoice::Shortest),
            )
        });
        let habits: Vec<_> = habits.collect();
        let has_via = habits.iter().any(|(via, _)| !via.is_empty());
        let has_choice = has_via || habits.iter().any(|habit| habit.1);
        Self {
            memories: Sparse::new(if has_choice { world.people.len() } else { 0 }),
            habits,
            has_via,
            has_choice,
            next_round: 0.0,
            planner: Planner::default(),
            scratch: Scratch::default(),
            path: Vec::new(),
            weighed: VecDeque::new(),
        }
    }

    /// Makes room for people who were added.
    pub fn grow(&mut self, world: &World) {
        if self.has_choice {
            self.memories.grow(world.people.len());
        }
    }

    fn memory(&self, index: usize) -> Memory {
        self.memories.get(index).copied().unwrap_or_default()
    }

    /// People choose one after another, since they share routes.
    pub fn update(&mut self, world: &mut World, gates_changed: bool) {
        let is_round = world.time >= self.next_round;
        if !self.has_choice || !(is_round || self.has_via) {
            return;
        }
        if is_round {
            self.next_round = ((world.time / COUNT_INTERVAL).floor() + 1.0) * COUNT_INTERVAL;
        }
        if gates_changed {
            self.memories
                .values_mut()
                .iter_mut()
                .for_each(|memory| memory.planned = None);
        }
        for slot in 0..world.crowd.walkers.len() {
            let (index, walker) = (
                world.crowd.bodies[slot].index as usize,
                &world.crowd.walkers[slot],
            );
            if walker.mode != Mode::Following || !world.routes.leads_out(walker.route) {
                continue;
            }
            let (person, route) = (&world.people[index], walker.route);
            let (via, weighs_queues) = &self.habits[person.population as usize];
            let interval = match f32::from(walker.density) / DENSITY_AREA > CROWDED {
                true => CLOSE_LOOK_INTERVAL,
                false => LOOK_INTERVAL,
            };
            let looks = is_round
                && *weighs_queues
                && !walker.is_rigid
                && person.key.named("look").with(world.tick.into()).draw()
                    < COUNT_INTERVAL / interval;
            let is_new = || (self.memory(index).planned).is_none_or(|planned| planned.0 != route);
            if !via.is_empty() && (is_round || is_new()) {
                self.keep_to_via(world, index);
            } else if is_round && world.routes.has_path(route) {
                self.take_nearer_exit(world, index);
            }
            if looks {
                self.weigh_queues(world, index);
            }
        }
    }

    /// Notes who has passed a gate of their `via`.
    pub fn follow(&mut self, world: &World) {
        let crossings = world.life.events.iter().filter_map(Event::crossing);
        for crossing in crossings.filter(|_| self.has_via && world.alarm_has_sounded) {
            let index = crossing.id as usize - 1;
            let via = &self.habits[world.people[index].population as usize].0;
            if via.binary_search(&GateId::new(crossing.gate)).is_ok() {
                self.memories.entry(index).has_passed = true;
            }
        }
    }

    fn keep_to_via(&mut self, world: &mut World, index: usize) {
        let Some((route, way)) = own_way(world, index) else {
            return;
        };
        let (number, memory) = (world.crowd.walker(index).route, self.memories.entry(index));
        // Someone who leaves their way for another when there is smoke is not sent back into it.
        let flees = memory.planned.is_some()
            && matches!(
                world.routes.destination(number),
                Some(Destination::ExitAvoiding(_))
            );
        if memory.planned.replace((number, way.space)) == Some((number, way.space))
            || route.passes(way.space)
        {
            return;
        }
        let via = &self.habits[world.people[index].population as usize].0;
        let request = Request {
            exit: None,
            has_passed: memory.has_passed,
            ..request(world, index, &way, via)
        };
        let path = (!flees).then(|| {
            self.planner
                .plan(route.field(), &request, |_, seconds, _| seconds)
        });
        world.set_path(index, path.flatten().unwrap_or_default());
        memory.planned = Some((world.crowd.walker(index).route, way.space));
    }

    /// Someone who has gone round a queue leaves by an exit that their new way brings them near.
    fn take_nearer_exit(&mut self, world: &mut World, index: usize) {
        let Some((route, way)) = own_way(world, index) else {
            return;
        };
        let (plain, walker) = (Route(route.shortest()), world.crowd.walker(index));
        let Some(nearest) = plain
            .way_near(world.spot(index), walker.node)
            .filter(|nearest| nearest.exit != way.exit)
        else {
            return;
        };
        let is_given_up =
            |passage| (self.memory(index).given_up.iter().flatten()).any(|left| left.0 == passage);
        if world
            .smoke_memories
            .get(index)
            .is_some_and(|it| it.turns > 0)
        {
            return;
        }
        let is_at_hand = |first: &PassageId| {
            way.passage == Some(*first) || world.model.building().passage(*first).to.is_none()
        };
        let mut onward = nearest
            .passage
            .filter(is_at_hand)
            .map(|first| plain.passages(first).take(HORIZON));
        if onward
            .as_mut()
            .is_some_and(|onward| !onward.any(|(passage, _)| is_given_up(passage)))
        {
            world.set_path(index, &[]);
        }
    }

    fn weigh_queues(&mut self, world: &mut World, index: usize) {
        let members = world
            .groups
            .of(index)
            .map_or(index..index + 1, |group| group.1);
        if world.leader(members.clone()) != Some(index) || self.find_quicker(world, index).is_none()
        {
            return;
        }
        let destination =
            |world: &World, index| world.routes.destination(world.crowd.walker(index).route);
        for member in members {
            if world.life.is_inside(member)
                && destination(world, member) == destination(world, index)
                && !world.crowd.walker(member).is_rigid
            {
                world.set_path(member, &self.path);
                if !std::mem::replace(&mut self.memories.entry(member).has_changed, true) {
                    let (id, time) = (member as u32 + 1, world.time);
                    world.life.events.push(Event::ChangedWay { id, time });
                }
            }
        }
    }

    /// Leaves in `path` a way that is clearly quicker, and remembers the queue that it avoids.
    fn find_quicker(&mut self, world: &World, index: usize) -> Option<()> {
        let (route, way) = own_way(world, index)?;
        let (spot, memory) = (world.spot(index), self.memory(index));
        let own = || {
            route
                .passages(way.passage.unwrap_or_default())
                .take(HORIZON)
                .map(|next| next.0)
        };
        let is_on_flight = spot.sheet as usize >= world.model.setup().plan.floors.len();
        let count = world.queues();
        let heads = || own().take(3).map(|it| count.at(it).len()).sum::<usize>();
        if is_on_flight || own().nth(1).is_none() || heads() < FEW {
            return None;
        }
        drop(count);
        let senses = Perception::new(world, &mut self.scratch);
        let survey = senses.survey(index, &way);
        let passing = |passage, seconds, metres| {
            let left = memory
                .given_up
                .iter()
                .flatten()
                .filter(|left| left.0 == passage && !survey.sees(passage));
            left.fold(survey.passing(passage, seconds, metres), |seconds, left| {
                seconds.max(left.1 - world.time as f32)
            })
        };
        let present = survey.forecast(&route, &way, passing);
        let (queue, through) = present.worst?;
        let changes = if memory.changes.1 == spot.sheet {
            memory.changes.0
        } else {
            0
        };
        let needed =
            LEAST_SAVING.max(SAVING_SHARE * through) * f32::from(changes.saturating_add(1));
        if present.delay <= SAVING_AT_HAND {
            return None;
        }
        let metres_to = |passage| {
            world
                .model
                .building()
                .passage(passage)
                .line
                .distance(spot.at.as_dvec2()) as f32
        };
        let further = |first| metres_to(first) - metres_to(way.passage.unwrap_or(first));
        let density = f32::from(world.crowd.walker(index).density) / DENSITY_AREA;
        // The seconds that a way which starts at this passage must save, beyond the least.
        let reluctance = |first| match further(first) {
            metres if metres < 0.0 => 0.0,
            metres => {
                (needed - SAVING_AT_HAND).max(0.0) + metres.min(PUSHING.1) * density * PUSHING.0
            }
        };
        let via = &self.habits[world.people[index].population as usize].0;
        let within = way.distance / survey.speed() + present.delay - SAVING_AT_HAND;
        let request = Request {
            has_passed: memory.has_passed || !has_via_ahead(&route, &way, via),
            within,
            ..request(world, index, &way, via)
        };
        let path = self
            .planner
            .plan(route.field(), &request, |passage, seconds, metres| {
                let is_first = world.model.building().passage(passage).from == way.space;
                let reluctance = if is_first { reluctance(passage) } else { 0.0 };
                let known = world.smoke_memories.get(index);
                let is_smoky = (known.is_some_and(|it| it.toll(passage) > 0.0)
                    || known.is_some() && survey.sees(passage) && is_in_smoke(world, passage))
                    && !own().any(|own| own == passage);
                if is_smoky {
                    f32::INFINITY
                } else {
                    passing(passage, seconds, metres) + reluctance
                }
            })?;
        if path.iter().copied().take(HORIZON).eq(own()) {
            return None;
        }
        // The search only estimates distances, so the two ways are compared by their true ones.
        let other = Route(route.along(path));
        self.weighed.truncate(MOST_WEIGHED - 1);
        self.weighed.push_front(other.clone());
        let other_way = other
            .way_near(spot, world.crowd.walker(index).node)
            .filter(|it| it.passage == Some(path[0]))?;
        let mut delay = survey.forecast(&other, &other_way, passing).delay;
        let fresh = path
            .iter()
            .copied()
            .take(HORIZON)
            .filter(|&passage| !own().any(|own| own == passage));
        if !sees_narrowest(world, &survey, fresh) {
            delay = delay.max(UNSEEN_SHARE * present.delay);
        }
        let turns = memory.turns + u8::from(other_way.heading.dot(way.heading) < -0.3);
        if other_way.distance / survey.speed() + delay + reluctance(path[0]) >= within
            || turns > MOST_TURNS
        {
            return None;
        }
        self.path.clear();
        self.path.extend(path);
        *self.memories.entry(index) = Memory {
            given_up: [
                Some((queue, world.time as f32 + through)),
                memory.given_up[0],
            ],
            changes: (
                changes.saturating_add(u8::from(further(path[0]) >= 0.0)),
                spot.sheet,
            ),
            turns,
            ..memory
        };
        Some(())
    }
}

fn own_way(world: &World, index: usize) -> Option<(Route, Way)> {
    let walker = world.crowd.walker(index);
    let route = world.routes.guide(walker.route)?;
    let way = route
        .way_near(world.spot(index), walker.node)
        .filter(|way| way.passage.is_some())?;
    Some((route.clone(), way))
}

/// For a path to the exit that someone is making for.
fn request<'a>(world: &World, index: usize, way: &Way, via: &'a [GateId]) -> Request<'a> {
    let plan = &world.model.setup().plan;
    let floor = way.exit.map(|exit| plan.exits[exit as usize].floor);
    Request {
        space: way.space,
        at: world.spot(index).at,
        speed: world.people[index].speed.max(0.01),
        exit: way.exit,
        via,
        has_passed: true,
        way_out: floor.map_or(0.0, |floor| plan.floors[floor].elevation),
        within: f32::INFINITY,
    }
}

/// Whether a gate of `via` lies ahead on a way.
fn has_via_ahead(route: &Route, way: &Way, via: &[GateId]) -> bool {
    !via.is_empty() && route.leads_through(way, |gate| via.contains(&gate))
}

/// Whether one of some passages that is nearly their narrowest is in sight.
fn sees_narrowest(
    world: &World,
    survey: &Survey,
    passages: impl Iterator<Item = PassageId>,
) -> bool {
    let (mut least, mut least_seen) = (f32::INFINITY, f32::INFINITY);
    for passage in passages {
        let capacity = world.model.capacities[passage.index()];
        least = least.min(capacity);
        if survey.sees(passage) {
            least_seen = least_seen.min(capacity);
        }
    }
    least_seen <= 1.5 * least
}

fn is_in_smoke(world: &World, passage: PassageId) -> bool {
    let (building, smoke) = (world.model.building(), &world.model.smoke);
    let passage = building.passage(passage);
    let middle = Spot::new(
        building.spaces()[passage.from.index()].sheet,
        passage.line.at(0.5).as_vec2(),
    );
    smoke.at(world.time).extinction(middle) >= outflow_fire::NOTICED
}
