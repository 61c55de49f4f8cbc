//! The routes that one run's people follow.

use super::Walker;
use crate::{
    environment::{Landmark, Route, Spot, closed},
    model::{Barred, Model, NONE_BARRED, bar_tight_turns},
    people::Person,
};
use glam::{DVec2, Vec2};
use outflow_building::{GateId, PassageId};
use outflow_routing::Access;
use outflow_sdk::Destination;
use std::{
    collections::BTreeMap,
    sync::{PoisonError, RwLock},
};

/// The most routes that are kept at hand because a strategy asked about them.
const MOST_CONSIDERED: usize = 256;

/// What a route is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Exits {
        population: u32,
        avoiding: Option<u64>,
    },
    Exit(u32),
    Place(u32),
    Lift(u32),
    Landmark(Landmark),
    /// Someone's id, and where they were, if they were anywhere.
    Person(u32, Option<SpotBits>),
    /// The bits of its coordinates.
    Point {
        floor: u32,
        position: [u64; 2],
    },
}

impl Goal {
    fn point(floor: u32, position: DVec2) -> Self {
        let position = position.to_array().map(f64::to_bits);
        Self::Point { floor, position }
    }
}

/// Who a route is for, and where it leads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RouteKey {
    centimetres: u16,
    steps: bool,
    climbs: bool,
    barred: Barred,
    /// Their population, if it avoids any gates.
    avoider: Option<u32>,
    has_via: bool,
    goal: Goal,
}

impl RouteKey {
    /// `sought` is where the person is who is the destination.
    fn new(model: &Model, person: &Person, destination: Destination, sought: Option<Spot>) -> Self {
        // A goal takes the place of the exits.
        let exits = |avoiding| match person.goal().map(|goal| goal.spot) {
            Some(spot) => Goal::point(spot.sheet, spot.to_plan(model.building()).truncate()),
            None => Goal::Exits {
                population: person.population,
                avoiding,
            },
        };
        let goal = match destination {
            Destination::Exit(exit) => Goal::Exit(exit),
            Destination::ExitAvoiding(hazards) => exits(Some(hazards)),
            Destination::Place(place) => Goal::Place(place),
            Destination::Lift(lift) => Goal::Lift(lift),
            Destination::Waypoint(number) => Goal::Landmark(Landmark::Waypoint(number)),
            Destination::Door(door) => Goal::Landmark(Landmark::Door(door)),
            Destination::Room(room) => Goal::Landmark(Landmark::Room(room)),
            Destination::Person(id) => Goal::Person(id, sought.map(bits)),
            Destination::Point { floor, position } => Goal::point(floor, position),
            _ => exits(None),
        };
        let Access {
            centimetres, steps, ..
        } = person.access();
        Self {
            centimetres,
            steps,
            climbs: person.climbs(model),
            barred: NONE_BARRED,
            avoider: Some(person.population).filter(|_| !person.population(model).avoid.is_empty()),
            has_via: !person.population(model).via.is_empty(),
            goal,
        }
    }

    fn find(self, model: &Model, open: &[bool]) -> Route {
        let (route_cache, building) = (&model.route_cache, model.building());
        let mut closed = closed(open);
        if let Some(population) = self.avoider {
            let avoided = &model.setup().populations[population as usize].avoid;
            closed.extend(avoided.iter().copied().map(GateId::new));
            closed.sort_unstable();
        }
        let access = Access {
            centimetres: self.centimetres,
            steps: self.steps,
            climbs: self.climbs,
            both_ways: false,
            closed,
            barred: self.barred.into_iter().flatten().flatten().collect(),
        };
        match self.goal {
            _ if self.barred.is_none() => route_cache.to_points(access, 0, &[]),
            Goal::Person(_, None) => route_cache.to_points(access, 0, &[]),
            Goal::Person(_, Some((sheet, at))) => route_cache.to_points(
                access,
                sheet as usize,
                &[Vec2::from(at.map(f32::from_bits))],
            ),
            Goal::Lift(lift) => route_cache.to_lift(access, lift as usize),
            Goal::Landmark(landmark) => {
                let (sheet, points) = model.points_of(landmark, access.radius() as f32);
                route_cache.to_landmark(access, landmark, sheet, &points)
            }
            Goal::Exit(exit) => route_cache.to_exits(access, vec![exit]),
            Goal::Exits {
                population,
                avoiding,
            } => {
                let assigned = model.setup().populations[population as usize].exits.iter();
                let exits = assigned
                    .filter(|&&exit| open[exit])
                    .map(|&exit| exit as u32)
                    .collect();
                match avoiding {
                    Some(hazards) => {
                        route_cache.round_hazards(&model.smoke.plumes, access, exits, hazards)
                    }
                    None => route_cache.to_exits(access, exits),
                }
            }
            Goal::Place(index) => {
                route_cache.to_place(access, index, &model.places.areas[index as usize])
            }
            Goal::Point { floor, position } => {
                let position = DVec2::from(position.map(f64::from_bits));
                let at = Spot::from_plan(building, floor as usize, position).at;
                route_cache.to_points(access, floor as usize, &[at])
            }
        }
    }

    fn leads_out(self) -> bool {
        matches!(self.goal, Goal::Exit(_) | Goal::Exits { .. })
    }
}

/// A spot in a form that has an order.
type SpotBits = (u32, [u32; 2]);

fn bits(spot: Spot) -> SpotBits {
    (spot.sheet, spot.at.to_array().map(f32::to_bits))
}

/// Someone's wish to get somewhere.
#[derive(Clone, Copy)]
pub(crate) struct Trip<'a> {
    pub person: &'a Person,
    /// Where the turns of a long body are tried from.
    pub from: Spot,
    pub destination: Destination,
    /// Where the person is who is the destination.
    pub sought: Option<Spot>,
}

struct Followed {
    guide: Route,
    key: RouteKey,
    /// The passages that they chose; none for the shortest way.
    path: Vec<PassageId>,
    /// For those who have a `via`, the gates on that path, in rising order.
    gates: Vec<GateId>,
    destination: Destination,
    followers: u32,
}

/// The routes that one run's people follow, kept up with the gates.
#[derive(Default)]
pub(crate) struct Routes {
    numbers: BTreeMap<(RouteKey, Vec<PassageId>), u32>,
    followed: Vec<Option<Followed>>,
    /// The numbers that nobody follows any more.
    unused: Vec<u32>,
    /// Whether anyone has had a `via` or an `avoid`.
    bars_any: bool,
    /// Those that strategies have asked about.
    considered: RwLock<BTreeMap<RouteKey, Route>>,
    /// What a long body is kept out of: by its route, its length's bits and where it set out.
    tight_turns: RwLock<BTreeMap<(RouteKey, u32, SpotBits), Barred>>,
}

impl Routes {
    #[inline]
    fn get(&self, number: u32) -> Option<&Followed> {
        self.followed.get(number as usize)?.as_ref()
    }

    #[inline]
    pub fn guide(&self, number: u32) -> Option<&Route> {
        Some(&self.get(number)?.guide)
    }

    #[inline]
    pub fn destination(&self, number: u32) -> Option<Destination> {
        Some(self.get(number)?.destination)
    }

    /// Whether a route ends at an exit.
    pub fn leads_out(&self, number: u32) -> bool {
        self.get(number).is_some_and(|route| route.key.leads_out())
    }

    /// Whether those on a route refuse to be pushed through an open door or on to an open stair:
    /// one that they avoid, or that would take them off the way by their `via`.
    #[inline]
    pub fn bars(&self, number: u32, gate: GateId) -> bool {
        self.get(number).is_some_and(|route| {
            route.guide.field().is_closed(gate)
                || !route.gates.is_empty() && route.gates.binary_search(&gate).is_err()
        })
    }

    #[inline]
    pub fn bars_any(&self) -> bool {
        self.bars_any
    }

    pub fn has_path(&self, number: u32) -> bool {
        self.get(number).is_some_and(|route| !route.path.is_empty())
    }

    /// The number of the route for a trip, which its person now follows.
    pub fn number(&mut self, model: &Model, open: &[bool], trip: Trip) -> u32 {
        let key = self.key(model, open, trip);
        self.follow(key, &[], trip.destination, || key.find(model, open))
    }

    fn key(&self, model: &Model, open: &[bool], trip: Trip) -> RouteKey {
        let key = RouteKey::new(model, trip.person, trip.destination, trip.sought);
        let size = trip.person.size(model);
        if size.half_axis == 0.0 || matches!(key.goal, Goal::Point { .. } | Goal::Person(..)) {
            return key;
        }
        let mut known = (self.tight_turns.write()).unwrap_or_else(PoisonError::into_inner);
        let barred = known
            .entry((key, size.half_axis.to_bits(), bits(trip.from)))
            .or_insert_with(|| {
                let find = |barred| RouteKey { barred, ..key }.find(model, open);
                bar_tight_turns(model.building(), size, trip.from, find)
            });
        RouteKey {
            barred: *barred,
            ..key
        }
    }

    /// Whether a trip would have a way, but for the length of the body.
    pub fn is_too_long(&self, model: &Model, open: &[bool], trip: Trip) -> bool {
        self.key(model, open, trip).barred.is_none()
    }

    /// The number of a route with another path, or with none, which one of its followers now takes.
    pub fn with_path(&mut self, number: u32, path: &[PassageId]) -> u32 {
        let Some(old) = self.get(number) else {
            return number;
        };
        let (key, destination, guide) = (old.key, old.destination, old.guide.clone());
        let new = self.follow(key, path, destination, || Route(guide.along(path)));
        self.release(number);
        new
    }

    fn follow(
        &mut self,
        key: RouteKey,
        path: &[PassageId],
        destination: Destination,
        make: impl FnOnce() -> Route,
    ) -> u32 {
        let number = *self.numbers.entry((key, path.to_vec())).or_insert_with(|| {
            let number = self.unused.pop().unwrap_or_else(|| {
                self.followed.push(None);
                self.followed.len() as u32 - 1
            });
            let (guide, path) = (make(), path.to_vec());
            let building = guide.field().mesh().network().building();
            let passages = path
                .iter()
                .filter(|_| key.has_via)
                .map(|&id| building.passage(id));
            let mut gates: Vec<_> = passages
                .flat_map(|it| it.gate.iter().chain(&it.doors))
                .copied()
                .collect();
            gates.sort_unstable();
            self.bars_any |= key.has_via || key.avoider.is_some();
            self.followed[number as usize] = Some(Followed {
                gates,
                guide,
                key,
                path,
                destination,
                followers: 0,
            });
            number
        });
        self.follow_too(number)
    }

    /// Someone no longer follows a route. Only the shortest ways out are few enough to be kept.
    pub fn release(&mut self, number: u32) {
        let Some(Some(route)) = self.followed.get_mut(number as usize) else {
            return;
        };
        route.followers -= 1;
        if route.followers == 0 && !(route.key.leads_out() && route.path.is_empty()) {
            self.numbers
                .remove(&(route.key, std::mem::take(&mut route.path)));
            self.followed[number as usize] = None;
            self.unused.push(number);
        }
    }

    /// The route that a trip would take.
    pub fn look_up(&self, model: &Model, open: &[bool], trip: Trip) -> Route {
        let key = self.key(model, open, trip);
        let number = self.numbers.get(&(key, Vec::new()));
        if let Some(guide) = number.and_then(|&number| self.guide(number)) {
            return guide.clone();
        }
        if let Some(guide) = (self
            .considered
            .read()
            .unwrap_or_else(PoisonError::into_inner))
        .get(&key)
        {
            return guide.clone();
        }
        let guide = key.find(model, open);
        if !matches!(key.goal, Goal::Point { .. } | Goal::Person(..)) {
            let mut considered = self
                .considered
                .write()
                .unwrap_or_else(PoisonError::into_inner);
            if considered.len() >= MOST_CONSIDERED {
                considered.clear();
            }
            considered.insert(key, guide.clone());
        }
        guide
    }

    /// Finds the routes of those inside anew after a gate has changed. A path is kept while all of
    /// it is open.
    pub fn update(&mut self, model: &Model, open: &[bool], walkers: &mut [Walker]) {
        let old = std::mem::take(self);
        let mut numbers = vec![None; old.followed.len()];
        for walker in walkers {
            let Some(route) = old.get(walker.route) else {
                continue;
            };
            walker.route = match numbers[walker.route as usize] {
                Some(number) => self.follow_too(number),
                None => {
                    let plain = self.follow(route.key, &[], route.destination, || {
                        route.key.find(model, open)
                    });
                    let is_open = |&passage: &PassageId| {
                        self.guide(plain)
                            .is_some_and(|it| it.field().allows(passage))
                    };
                    let path = if route.path.iter().all(is_open) {
                        &route.path[..]
                    } else {
                        &[]
                    };
                    *numbers[walker.route as usize].insert(self.with_path(plain, path))
                }
            };
        }
    }

    fn follow_too(&mut self, number: u32) -> u32 {
        if let Some(route) = &mut self.followed[number as usize] {
            route.followers += 1;
        }
        number
    }
}
