//! Shares networks and routes between people and between runs.

use crate::{
    Model,
    person::{Person, Spot},
    places::Venue,
};
use glam::DVec2;
use outflow_building::{Access, Building, Network, Node, Route, Way};
use outflow_sdk::Destination;
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError, RwLock},
};

/// Makes each value once, without holding up those who want another.
struct Memo<K, V>(Mutex<BTreeMap<K, Arc<OnceLock<Arc<V>>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Ord, V> Memo<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let cell = self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key)
            .or_default()
            .clone();
        cell.get_or_init(|| Arc::new(make())).clone()
    }
}

/// A route with the network that it belongs to.
#[derive(Clone)]
pub(crate) struct Guide {
    pub network: Arc<Network>,
    pub route: Arc<Route>,
}

impl Guide {
    pub fn way(&self, from: Spot) -> Option<Way> {
        self.way_near(from, Node::default())
    }

    /// The same, and quicker if `hint` is where they last were.
    pub fn way_near(&self, from: Spot, hint: Node) -> Option<Way> {
        let node = self.network.locate(from.sheet as usize, from.at, hint)?;
        self.route.way(&self.network, node, from.at)
    }
}

/// Every network and route that any run has needed.
#[derive(Default)]
pub(crate) struct Atlas {
    networks: Memo<Access, Network>,
    routes: Memo<(Access, Vec<u32>), Route>,
    /// By the hazards that they avoid as well.
    detours: Memo<(Access, Vec<u32>, u64), Guide>,
    to_places: Memo<(Access, u32), Route>,
    anywhere: Memo<Access, Route>,
}

impl Atlas {
    pub fn network(&self, building: &Building, access: &Access) -> Arc<Network> {
        self.networks
            .get(access.clone(), || Network::new(building, access.clone()))
    }

    /// The way to the nearest of `exits`, or of all exits if there are none.
    pub fn to_exits(&self, building: &Building, access: Access, exits: Vec<u32>) -> Guide {
        let network = self.network(building, &access);
        let wanted = |exit| exits.is_empty() || exits.contains(&exit);
        let route = self.routes.get((access, exits.clone()), || {
            Route::to_exits(building, &network, wanted)
        });
        Guide { network, route }
    }

    /// A route that reaches wherever someone on foot may be placed.
    pub fn admission(&self, building: &Building, radius: f32, needs_exit: bool) -> Guide {
        let access = Access::on_foot(radius);
        if needs_exit {
            return self.to_exits(building, access, Vec::new());
        }
        let network = self.network(building, &access);
        let route = self.anywhere.get(access, || Route::anywhere(&network));
        Guide { network, route }
    }

    pub fn to_place(
        &self,
        building: &Building,
        access: Access,
        index: u32,
        venue: &Venue,
    ) -> Guide {
        let network = self.network(building, &access);
        let route = self.to_places.get((access, index), || {
            Route::to_point(building, &network, venue.region.floor(), venue.anchor)
        });
        Guide { network, route }
    }

    /// As `to_exits`, outside the areas of the hazards whose bits are set.
    fn round_hazards(&self, model: &Model, access: Access, exits: Vec<u32>, hazards: u64) -> Guide {
        let make = || {
            let plumes = model.smoke.plumes.iter().enumerate();
            let avoided = plumes.filter(|(index, _)| hazards >> index & 1 != 0);
            let avoided: Vec<_> = avoided.map(|(_, plume)| &plume.region).collect();
            let network = Network::avoiding(model.building(), access.clone(), &avoided);
            let wanted = |exit| exits.is_empty() || exits.contains(&exit);
            let route = Route::to_exits(model.building(), &network, wanted);
            Guide {
                network: Arc::new(network),
                route: Arc::new(route),
            }
        };
        Guide::clone(
            &self
                .detours
                .get((access.clone(), exits.clone(), hazards), make),
        )
    }
}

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

/// Who a route is for, and where it leads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Errand {
    centimetres: u16,
    steps: bool,
    goal: Goal,
}

impl Errand {
    fn new(model: &Model, person: &Person, destination: Destination) -> Self {
        // A goal takes the place of the exits.
        let exits = |avoiding| match person.goal().map(|goal| goal.spot) {
            Some(Spot { sheet, at }) => {
                let position = model.building().sheets()[sheet as usize]
                    .to_plan(at)
                    .truncate();
                Goal::Point {
                    floor: sheet,
                    position: position.to_array().map(f64::to_bits),
                }
            }
            None => Goal::Exits {
                population: person.population,
                avoiding,
            },
        };
        let goal = match destination {
            Destination::Exit(exit) => Goal::Exit(exit),
            Destination::ExitAvoiding(hazards) => exits(Some(hazards)),
            Destination::Place(place) => Goal::Place(place),
            Destination::Point { floor, position } => Goal::Point {
                floor,
                position: position.to_array().map(f64::to_bits),
            },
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

    fn find(self, model: &Model, open: &[bool]) -> Guide {
        let (atlas, building) = (&model.atlas, model.building());
        let access = Access {
            centimetres: self.centimetres,
            steps: self.steps,
            closed: closed(open),
        };
        match self.goal {
            Goal::Exit(exit) => atlas.to_exits(building, access, vec![exit]),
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
                    Some(hazards) => atlas.round_hazards(model, access, exits, hazards),
                    None => atlas.to_exits(building, access, exits),
                }
            }
            Goal::Place(index) => atlas.to_place(
                building,
                access,
                index,
                &model.places.venues[index as usize],
            ),
            Goal::Point { floor, position } => {
                let (network, floor) = (atlas.network(building, &access), floor as usize);
                let at =
                    building.sheets()[floor].from_plan(DVec2::from(position.map(f64::from_bits)));
                let route = Arc::new(Route::to_point(building, &network, floor, at));
                Guide { network, route }
            }
        }
    }
}

struct Followed {
    guide: Guide,
    errand: Errand,
    destination: Destination,
    followers: u32,
}

/// The routes that one run's people follow, kept up with the gates.
#[derive(Default)]
pub(crate) struct Routes {
    numbers: BTreeMap<Errand, u32>,
    followed: Vec<Followed>,
    /// The numbers of routes to points that nobody follows any more.
    unused: Vec<u32>,
    /// Those that strategies have asked about.
    considered: RwLock<BTreeMap<Errand, Guide>>,
}

impl Routes {
    #[inline]
    pub fn guide(&self, number: u32) -> Option<&Guide> {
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
        let errand = Errand::new(model, person, destination);
        let number = *self.numbers.entry(errand).or_insert_with(|| {
            let new = Followed {
                guide: errand.find(model, open),
                errand,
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
        if route.followers == 0 && matches!(route.errand.goal, Goal::Point { .. }) {
            self.numbers.remove(&route.errand);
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
    ) -> Guide {
        let errand = Errand::new(model, person, destination);
        if let Some(&number) = self.numbers.get(&errand) {
            return self.followed[number as usize].guide.clone();
        }
        if let Some(guide) = self
            .considered
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&errand)
        {
            return guide.clone();
        }
        let guide = errand.find(model, open);
        if !matches!(errand.goal, Goal::Point { .. }) {
            self.considered
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(errand, guide.clone());
        }
        guide
    }

    /// Finds every route anew after a gate has changed.
    pub fn update(&mut self, model: &Model, open: &[bool]) {
        self.considered = RwLock::default();
        for (errand, &number) in &self.numbers {
            self.followed[number as usize].guide = errand.find(model, open);
        }
    }
}

pub(crate) fn closed(open: &[bool]) -> Vec<u32> {
    (0..open.len() as u32)
        .filter(|&gate| !open[gate as usize])
        .collect()
}
