//! Shares networks and routes between people and between runs.

use crate::Model;
use outflow_building::{Access, Building, Network, Route};
use outflow_sdk::Destination;
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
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

/// Every network and route that any run has needed.
#[derive(Default)]
pub(crate) struct Atlas {
    networks: Memo<Access, Network>,
    routes: Memo<(Access, Vec<u32>), Route>,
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
}

/// What a route is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Goal {
    ExitOfPopulation(u32),
    Exit(u32),
}

/// The routes that one run's people follow, kept up with the gates.
#[derive(Default)]
pub(crate) struct Routes {
    numbers: BTreeMap<(u16, Goal), u32>,
    guides: Vec<Guide>,
}

impl Routes {
    #[inline]
    pub fn guide(&self, number: u32) -> Option<&Guide> {
        self.guides.get(number as usize)
    }

    /// The number of the route that takes a body of this radius to `destination`.
    pub fn number(
        &mut self,
        model: &Model,
        open: &[bool],
        population: u32,
        radius: f32,
        destination: Destination,
    ) -> u32 {
        let goal = match destination {
            Destination::Exit(exit) => Goal::Exit(exit),
            _ => Goal::ExitOfPopulation(population),
        };
        let key = (Access::on_foot(radius).centimetres, goal);
        *self.numbers.entry(key).or_insert_with(|| {
            self.guides.push(find(model, open, key));
            self.guides.len() as u32 - 1
        })
    }

    /// Finds every route anew after a gate has changed.
    pub fn update(&mut self, model: &Model, open: &[bool]) {
        for (&key, &number) in &self.numbers {
            self.guides[number as usize] = find(model, open, key);
        }
    }
}

fn find(model: &Model, open: &[bool], (centimetres, goal): (u16, Goal)) -> Guide {
    let exits = match goal {
        Goal::Exit(exit) => vec![exit],
        Goal::ExitOfPopulation(population) => {
            let assigned = &model.setup().populations[population as usize].exits;
            assigned
                .iter()
                .filter(|&&exit| open[exit])
                .map(|&exit| exit as u32)
                .collect()
        }
    };
    model.atlas.to_exits(
        model.building(),
        Access {
            centimetres,
            steps: true,
            closed: closed(open),
        },
        exits,
    )
}

pub(crate) fn closed(open: &[bool]) -> Vec<u32> {
    (0..open.len() as u32)
        .filter(|&gate| !open[gate as usize])
        .collect()
}
