//! Shares meshes and distance fields between people and between runs.

use super::{PlaceArea, Plume, Spot};
use outflow_building::{Building, GateId, Problem, Region};
use outflow_routing::{Access, DistanceField, Hint, NavMesh, Network, Target, Way};
use std::{
    collections::BTreeMap,
    ops::Deref,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

/// About how many bytes of fields are kept that nobody follows.
const SPARE_BYTES: usize = 32 << 20;

/// A route that is asked by spots.
#[derive(Clone)]
pub(crate) struct Route(pub outflow_routing::Route);

impl Route {
    pub fn way(&self, from: Spot) -> Option<Way> {
        self.way_near(from, Hint::default())
    }

    /// The same, and quicker if `hint` is where they last were.
    pub fn way_near(&self, from: Spot, mut hint: Hint) -> Option<Way> {
        self.way_from(from, &mut hint)
    }

    /// The same, and moves the hint here.
    #[inline]
    pub fn way_from(&self, from: Spot, hint: &mut Hint) -> Option<Way> {
        self.0.way(from.sheet as usize, from.at, hint)
    }

    /// Whether the body that it is for can stand at a spot.
    pub fn fits(&self, spot: Spot) -> bool {
        self.field().mesh().fits(spot.sheet as usize, spot.at)
    }
}

impl Deref for Route {
    type Target = outflow_routing::Route;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Destination {
    /// Outside the areas of the hazards whose bits are set.
    Exits(Vec<u32>, u64),
    Place(u32),
    Landmark(Landmark),
    Lift(usize),
    ExitsOrLifts,
    Anywhere,
}

/// What many may make for, by its number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Landmark {
    Waypoint(u32),
    Door(u32),
    Room(u32),
}

#[derive(Default)]
struct Kept {
    /// By centimetres of radius.
    plain_meshes: BTreeMap<u16, Arc<NavMesh>>,
    /// By the doors and the hazards that they leave out as well. These last as long as a field.
    other_meshes: BTreeMap<(u16, Vec<GateId>, u64), Weak<NavMesh>>,
    /// Each with the count of requests at its last.
    fields: BTreeMap<(Access, Destination), (Arc<DistanceField>, u64)>,
    requests: u64,
}

/// The fields that runs have needed lately. One that is dropped comes back the same.
pub(crate) struct RouteCache {
    network: Arc<Network>,
    kept: Mutex<Kept>,
}

impl RouteCache {
    pub fn new(building: Arc<Building>) -> Result<Self, Problem> {
        Ok(Self {
            network: Arc::new(Network::new(building)?),
            kept: Mutex::default(),
        })
    }

    pub fn network(&self) -> &Network {
        &self.network
    }

    pub fn mesh(&self, access: &Access) -> Arc<NavMesh> {
        self.mesh_without(access, 0, &[])
    }

    fn mesh_without(&self, access: &Access, hazards: u64, areas: &[&Region]) -> Arc<NavMesh> {
        let (shut, mut kept) = (self.network.obstacles(access), self.kept());
        let make = || {
            Arc::new(NavMesh::new(
                self.network.clone(),
                access.radius(),
                shut.clone(),
                areas,
            ))
        };
        if shut.is_empty() && hazards == 0 {
            return (kept
                .plain_meshes
                .entry(access.centimetres)
                .or_insert_with(make))
            .clone();
        }
        kept.other_meshes.retain(|_, mesh| mesh.strong_count() > 0);
        let known = (kept
            .other_meshes
            .entry((access.centimetres, shut.clone(), hazards)))
        .or_default();
        let mesh = known.upgrade().unwrap_or_else(make);
        *known = Arc::downgrade(&mesh);
        mesh
    }

    /// The way to the nearest of `exits`, or of all exits if there are none.
    pub fn to_exits(&self, access: Access, exits: Vec<u32>) -> Route {
        self.round_hazards(&[], access, exits, 0)
    }

    /// The same, outside the areas of the hazards whose bits are set.
    pub fn round_hazards(
        &self,
        plumes: &[Plume],
        access: Access,
        exits: Vec<u32>,
        hazards: u64,
    ) -> Route {
        // A computed fire has no area to keep out of.
        let hazards = hazards & u64::MAX.checked_shr(64 - plumes.len() as u32).unwrap_or(0);
        self.shared(
            access,
            Destination::Exits(exits.clone(), hazards),
            |access| {
                let plumes = plumes.iter().enumerate();
                let avoided = plumes.filter(|(index, _)| hazards >> index & 1 != 0);
                let areas: Vec<_> = avoided.map(|(_, plume)| &plume.region).collect();
                DistanceField::new(
                    self.mesh_without(&access, hazards, &areas),
                    access,
                    Target::Exits(&exits),
                )
            },
        )
    }

    /// A route that reaches wherever someone on foot may be placed.
    pub fn admission(&self, radius: f32, needs_exit: bool) -> Route {
        let access = Access::on_foot(radius);
        let lifts = 0..self.network.building().plan().lifts.len();
        if needs_exit && lifts.is_empty() {
            return self.to_exits(access, Vec::new());
        } else if needs_exit {
            return self.shared(access, Destination::ExitsOrLifts, |access| {
                let doorsteps =
                    Vec::from_iter(lifts.flat_map(|lift| self.doorsteps(lift, &access)));
                self.field(access, Target::ExitsOrLandings(&doorsteps))
            });
        }
        self.shared(access, Destination::Anywhere, |access| {
            self.field(access, Target::Anywhere)
        })
    }

    pub fn to_place(&self, access: Access, index: u32, area: &PlaceArea) -> Route {
        self.shared(access, Destination::Place(index), |access| {
            self.field(access, Target::Points(area.region.floor(), &[area.anchor]))
        })
    }

    /// The way to the nearest of the points that stand for a landmark.
    pub fn to_landmark(
        &self,
        access: Access,
        landmark: Landmark,
        sheet: usize,
        points: &[glam::Vec2],
    ) -> Route {
        self.shared(access, Destination::Landmark(landmark), |access| {
            self.field(access, Target::Points(sheet, points))
        })
    }

    /// The way to the nearest floor at which a lift takes people in.
    pub fn to_lift(&self, access: Access, lift: usize) -> Route {
        self.shared(access, Destination::Lift(lift), |access| {
            let doorsteps = self.doorsteps(lift, &access);
            self.field(access, Target::Landings(&doorsteps))
        })
    }

    fn doorsteps(&self, lift: usize, access: &Access) -> Vec<(usize, glam::Vec2)> {
        let building = self.network.building();
        let lift = &building.plan().lifts[lift];
        let doorstep =
            |floor: usize| building.sheets()[floor].from_plan(lift.at(0.0, access.radius()));
        lift.landings()
            .map(|floor| (floor, doorstep(floor)))
            .collect()
    }

    /// There is no end to points, so this one is not kept.
    pub fn to_points(&self, access: Access, sheet: usize, points: &[glam::Vec2]) -> Route {
        Route(Arc::new(self.field(access, Target::Points(sheet, points))).into())
    }

    fn field(&self, access: Access, target: Target) -> DistanceField {
        DistanceField::new(self.mesh(&access), access, target)
    }

    fn shared(
        &self,
        access: Access,
        destination: Destination,
        make: impl FnOnce(Access) -> DistanceField,
    ) -> Route {
        let key = (access, destination);
        let known = self.kept().fields.get(&key).map(|known| known.0.clone());
        let (is_new, field) = (
            known.is_none(),
            known.unwrap_or_else(|| Arc::new(make(key.0.clone()))),
        );
        let mut kept = self.kept();
        kept.requests += 1;
        let now = kept.requests;
        let entry = kept.fields.entry(key).or_insert((field, now));
        entry.1 = now;
        let route = Route(entry.0.clone().into());
        if is_new {
            kept.drop_stale_fields();
        }
        route
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Kept {
    /// Drops the older half of the fields that nobody follows, once they are too many.
    fn drop_stale_fields(&mut self) {
        let is_spare = |field: &Arc<DistanceField>| Arc::strong_count(field) == 1;
        let spare = || self.fields.values().filter(|(field, _)| is_spare(field));
        if spare().map(|(field, _)| field.bytes()).sum::<usize>() > SPARE_BYTES {
            let mut ages: Vec<u64> = spare().map(|spare| spare.1).collect();
            ages.sort_unstable();
            (self.fields).retain(|_, (field, asked)| {
                *asked > ages[(ages.len() - 1) / 2] || !is_spare(field)
            });
        }
    }
}

pub(crate) fn closed(open: &[bool]) -> Vec<GateId> {
    (0..open.len())
        .filter(|&gate| !open[gate])
        .map(GateId::new)
        .collect()
}
