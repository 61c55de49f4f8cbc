//! Shares networks and routes between people and between runs.

use super::{PlaceArea, Smoke, Spot};
use outflow_building::{Building, GateId};
use outflow_routing::{Access, DistanceField, Network, Node, Way};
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
pub(crate) struct Route {
    pub network: Arc<Network>,
    pub route: Arc<DistanceField>,
}

impl Route {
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
pub(crate) struct RouteCache {
    networks: Memo<Access, Network>,
    routes: Memo<(Access, Vec<u32>), DistanceField>,
    /// By the hazards that they avoid as well.
    detours: Memo<(Access, Vec<u32>, u64), Route>,
    to_places: Memo<(Access, u32), DistanceField>,
    anywhere: Memo<Access, DistanceField>,
}

impl RouteCache {
    pub fn network(&self, building: &Building, access: &Access) -> Arc<Network> {
        self.networks
            .get(access.clone(), || Network::new(building, access.clone()))
    }

    /// The way to the nearest of `exits`, or of all exits if there are none.
    pub fn to_exits(&self, building: &Building, access: Access, exits: Vec<u32>) -> Route {
        let network = self.network(building, &access);
        let wanted = |exit| exits.is_empty() || exits.contains(&exit);
        let route = self.routes.get((access, exits.clone()), || {
            DistanceField::to_exits(building, &network, wanted)
        });
        Route { network, route }
    }

    /// A route that reaches wherever someone on foot may be placed.
    pub fn admission(&self, building: &Building, radius: f32, needs_exit: bool) -> Route {
        let access = Access::on_foot(radius);
        if needs_exit {
            return self.to_exits(building, access, Vec::new());
        }
        let network = self.network(building, &access);
        let route = self
            .anywhere
            .get(access, || DistanceField::anywhere(&network));
        Route { network, route }
    }

    pub fn to_place(
        &self,
        building: &Building,
        access: Access,
        index: u32,
        area: &PlaceArea,
    ) -> Route {
        let network = self.network(building, &access);
        let route = self.to_places.get((access, index), || {
            DistanceField::to_point(building, &network, area.region.floor(), area.anchor)
        });
        Route { network, route }
    }

    /// As `to_exits`, outside the areas of the hazards whose bits are set.
    pub fn round_hazards(
        &self,
        building: &Building,
        smoke: &Smoke,
        access: Access,
        exits: Vec<u32>,
        hazards: u64,
    ) -> Route {
        let make = || {
            let plumes = smoke.plumes.iter().enumerate();
            let avoided = plumes.filter(|(index, _)| hazards >> index & 1 != 0);
            let avoided: Vec<_> = avoided.map(|(_, plume)| &plume.region).collect();
            let network = Network::avoiding(building, access.clone(), &avoided);
            let wanted = |exit| exits.is_empty() || exits.contains(&exit);
            let route = DistanceField::to_exits(building, &network, wanted);
            Route {
                network: Arc::new(network),
                route: Arc::new(route),
            }
        };
        Route::clone(
            &self
                .detours
                .get((access.clone(), exits.clone(), hazards), make),
        )
    }
}

pub(crate) fn closed(open: &[bool]) -> Vec<GateId> {
    (0..open.len())
        .filter(|&gate| !open[gate])
        .map(GateId::new)
        .collect()
}
