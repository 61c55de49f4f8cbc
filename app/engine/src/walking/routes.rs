//! The routes that one run's people follow.

use crate::{
    environment::{Route, closed},
    model::Model,
    people::Person,
};
use glam::DVec2;
use outflow_routing::{Access, DistanceField};
use outflow_sdk::Destination;
use std::{
    collections::BTreeMap,
    sync::{Arc, PoisonError, RwLock},
};

/// What a route is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    Exits {
        population: u32,
        avoiding: Option<u64>,
    },
    Exit(u32),
    Place(u32),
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
    goal: Goal,
}

impl RouteKey {
    fn new(model: &Model, person: &Person, destination: Destination) -> Self {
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
            Destination::Point { floor, position } => Goal::point(floor, position),
            _ => exits(None),
        };
        let Access {
            centimetres, steps, ..
        } = person.access();
        Self {
            centimetres,
            steps,
            goal,
        }
    }

    fn find(self, model: &Model, open: &[bool]) -> Route {
        let (route_cache, building) = (&model.route_cache, model.building());
        let access = Access {
            centimetres: self.centimetres,
            steps: self.steps,
            closed: closed(open),
        };
        match self.goal {
            Goal::Exit(exit) => route_cache.to_exits(building, access, vec![exit]),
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
                        route_cache.round_hazards(building, &model.smoke, access, exits, hazards)
                    }
                    None => route_cache.to_exits(building, access, exits),
                }
            }
            Goal::Place(index) => {
                route_cache.to_place(building, access, index, &model.places.areas[index as usize])
            }
            Goal::Point { floor, position } => {
                let (network, floor) = (route_cache.network(building, &access), floor as usize);
                let at =
                    building.sheets()[floor].from_plan(DVec2::from(position.map(f64::from_bits)));
                let route = Arc::new(DistanceField::to_point(building, &network, floor, at));
                Route { network, route }
            }
        }
    }
}

struct Followed {
    guide: Route,
    key: RouteKey,
    destination: Destination,
    followers: u32,
}

/// The routes that one run's people follow, kept up with the gates.
#[derive(Default)]
pub(crate) struct Routes {
    numbers: BTreeMap<RouteKey, u32>,
    followed: Vec<Followed>,
    /// The numbers of routes to points that nobody follows any more.
    unused: Vec<u32>,
    /// Those that strategies have asked about.
    considered: RwLock<BTreeMap<RouteKey, Route>>,
}

impl Routes {
    #[inline]
    pub fn guide(&self, number: u32) -> Option<&Route> {
        Some(&self.followed.get(number as usize)?.guide)
    }

    #[inline]
    pub fn destination(&self, number: u32) -> Option<Destination> {
        Some(self.followed.get(number as usize)?.destination)
    }

    /// The number of the route that takes a person to `destination`, which they now follow.
    pub fn number(
        &mut self,
        model: &Model,
        open: &[bool],
        person: &Person,
        destination: Destination,
    ) -> u32 {
        let key = RouteKey::new(model, person, destination);
        let number = *self.numbers.entry(key).or_insert_with(|| {
            let new = Followed {
                guide: key.find(model, open),
                key,
                destination,
                followers: 0,
            };
            if let Some(number) = self.unused.pop() {
                self.followed[number as usize] = new;
                return number;
            }
            self.followed.push(new);
            self.followed.len() as u32 - 1
        });
        self.followed[number as usize].followers += 1;
        number
    }

    /// Someone no longer follows a route. There is no end to points, so those are not kept.
    pub fn release(&mut self, number: u32) {
        let Some(route) = self.followed.get_mut(number as usize) else {
            return;
        };
        route.followers -= 1;
        if route.followers == 0 && matches!(route.key.goal, Goal::Point { .. }) {
            self.numbers.remove(&route.key);
            self.unused.push(number);
        }
    }

    /// The route that would take a person to `destination`.
    pub fn look_up(
        &self,
        model: &Model,
        open: &[bool],
        person: &Person,
        destination: Destination,
    ) -> Route {
        let key = RouteKey::new(model, person, destination);
        if let Some(&number) = self.numbers.get(&key) {
            return self.followed[number as usize].guide.clone();
        }
        if let Some(guide) = self
            .considered
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&key)
        {
            return guide.clone();
        }
        let guide = key.find(model, open);
        if !matches!(key.goal, Goal::Point { .. }) {
            self.considered
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(key, guide.clone());
        }
        guide
    }

    /// Finds every route anew after a gate has changed.
    pub fn update(&mut self, model: &Model, open: &[bool]) {
        self.considered = RwLock::default();
        for (key, &number) in &self.numbers {
            self.followed[number as usize].guide = key.find(model, open);
        }
    }
}
