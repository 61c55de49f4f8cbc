//! The meshes of a whole building for one size of body, each made when it is first needed.

use crate::{
    Network,
    free_space::free_space,
    funnel_field::{FunnelField, Source},
    hints::{Hint, Hints},
    mesh::{Mesh, OVERHANG, Threshold},
    search::{Funnels, Seed},
};
use geo::{BooleanOps, BoundingRect, Buffer, Intersects, MultiPolygon};
use glam::Vec2;
use outflow_building::{
    Building, GateId, PassageId, PassageKind, Region, SpaceId, geometry::Segment,
};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError, Weak},
};

/// Metres by which a centre keeps clear of a region that it avoids.
const BERTH: f64 = 0.15;

/// A triangle of a space's mesh.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    pub space: SpaceId,
    pub triangle: u32,
}

/// What bodies of one size can use of a building.
pub struct NavMesh {
    network: Arc<Network>,
    radius: f64,
    shut: Vec<GateId>,
    /// Areas to keep out of, by sheet.
    avoided: Vec<(usize, MultiPolygon)>,
    spaces: Vec<OnceLock<Box<Meshed>>>,
    /// For each passage, the metres to it from each that leads into its space.
    approaches: Vec<OnceLock<Box<[Approach]>>>,
    /// The low bits of a hint, which hold one more than the space.
    space_bits: u32,
    hints: Hints,
}

/// A passage into a space, and the metres from it to one that leads out.
type Approach = (PassageId, f32);

struct Meshed {
    mesh: Mesh,
    /// Its number in the network's cache of searches.
    shape: Option<u32>,
    /// The fields that anyone still holds, by their sources.
    fields: Mutex<BTreeMap<Vec<u64>, Weak<FunnelField>>>,
}

impl NavMesh {
    /// For a body of `radius` metres that walks round the doors in `shut`, which are those of
    /// [`Network::obstacles`], and round some regions.
    pub fn new(network: Arc<Network>, radius: f64, shut: Vec<GateId>, avoided: &[&Region]) -> Self {
        let (spaces, passages) = (network.building().spaces(), network.building().passages());
        let widened = |region: &&Region| (region.floor(), region.shape().buffer(BERTH));
        Self {
            radius,
            shut,
            avoided: avoided.iter().map(widened).collect(),
            spaces: spaces.iter().map(|_| OnceLock::new()).collect(),
            approaches: passages.iter().map(|_| OnceLock::new()).collect(),
            space_bits: spaces.len().max(1).ilog2() + 1,
            hints: Hints::new(),
            network,
        }
    }

    /// The graph that it belongs to.
    #[inline]
    pub fn network(&self) -> &Network {
        &self.network
    }

    #[inline]
    pub(crate) fn building(&self) -> &Building {
        self.network.building()
    }

    pub(crate) fn radius(&self) -> f64 {
        self.radius
    }

    /// Whether a body can stand at a point of a sheet, or all but.
    pub fn fits(&self, sheet: usize, point: Vec2) -> bool {
        self.locate(sheet, point, &mut Hint::default()).is_some()
    }

    /// The space in which a body at a point of a sheet stands.
    pub fn space_at(&self, sheet: usize, point: Vec2) -> Option<SpaceId> {
        Some(self.search(sheet, point)?.space)
    }

    /// For each of some points of a space, the metres to each of some passages out of it. Any that
    /// this body cannot get to is left out.
    pub fn walks(
        &self,
        space: SpaceId,
        points: &[Vec2],
        passages: impl Iterator<Item = PassageId>,
    ) -> Vec<Vec<(PassageId, f32)>> {
        let sheet = self.building().spaces()[space.index()].sheet;
        let on_mesh = |&point: &Vec2| {
            let node = self.search(sheet, point).filter(|it| it.space == space)?;
            Some((
                node.triangle,
                self.mesh(space).clamp(node.triangle, point.as_dvec2()),
            ))
        };
        let places = Vec::from_iter(points.iter().map(on_mesh));
        let mut walks = vec![Vec::new(); points.len()];
        for id in passages {
            let field = self.field(space, &[Source::Passage(id)]);
            for (place, walks) in places.iter().zip(&mut walks) {
                let way = place.and_then(|(triangle, point)| field.best(triangle, point));
                walks.extend(way.map(|(_, metres)| (id, metres.max(0.0) as f32)));
            }
        }
        walks
    }

    pub(crate) fn spaces_on(&self, sheet: usize) -> impl Iterator<Item = SpaceId> + use<> {
        let first = |sheet| {
            self.building()
                .spaces()
                .partition_point(|space| space.sheet < sheet)
        };
        (first(sheet)..first(sheet + 1)).map(SpaceId::new)
    }

    /// The triangle under a point of a sheet, or the nearest that a body there touches.
    #[inline]
    pub(crate) fn locate(&self, sheet: usize, point: Vec2, hint: &mut Hint) -> Option<Node> {
        let node = self
            .follow(sheet, point, *hint)
            .or_else(|| self.search(sheet, point))?;
        *hint = self.hint(node);
        Some(node)
    }

    #[inline]
    fn hint(&self, node: Node) -> Hint {
        Hint((node.triangle << self.space_bits) | (node.space.index() as u32 + 1))
    }

    #[inline]
    fn follow(&self, sheet: usize, point: Vec2, Hint(bits): Hint) -> Option<Node> {
        let index = (bits as usize % (1 << self.space_bits)).checked_sub(1)?;
        let (space, triangle) = (SpaceId::new(index), bits >> self.space_bits);
        let mesh =
            (self.building().spaces().get(index)?.sheet == sheet).then(|| self.mesh(space))?;
        mesh.triangles.get(triangle as usize)?;
        let triangle = mesh.walk(triangle, point.as_dvec2())?;
        Some(Node { space, triangle })
    }

    fn search(&self, sheet: usize, point: Vec2) -> Option<Node> {
        // Only one triangle has a point well inside it, however that is found.
        let holds = |node: &Node| self.mesh(node.space).holds(node.triangle, point.as_dvec2());
        let guess = self.follow(sheet, point, self.hints.get(sheet, point));
        guess.filter(holds).or_else(|| {
            let node = self.nearest(sheet, point)?;
            self.hints.set(sheet, point, self.hint(node));
            Some(node)
        })
    }

    fn nearest(&self, sheet: usize, point: Vec2) -> Option<Node> {
        let nearest = |space, reach| {
            let (squared, triangle) = self.mesh(space).nearest(point.as_dvec2(), reach)?;
            Some((squared, Node { space, triangle }))
        };
        // A wall is a radius from the triangles behind it, so this cannot reach through one.
        let reach = self.radius - 0.002;
        let own = self.building().space_at(sheet, point);
        let mut best =
            own.and_then(|own| nearest(own, OVERHANG.min(reach)).or_else(|| nearest(own, reach)));
        if best.is_none() {
            self.building().spaces_near(sheet, point, reach, |space| {
                let found = nearest(space, reach).into_iter().chain(best);
                best = found.min_by(|a, b| a.0.total_cmp(&b.0));
            });
        }
        best.map(|best| best.1)
    }

    #[inline]
    pub(crate) fn mesh(&self, space: SpaceId) -> &Mesh {
        &self.meshed(space).mesh
    }

    #[inline]
    fn meshed(&self, id: SpaceId) -> &Meshed {
        self.spaces[id.index()].get_or_init(|| {
            let (building, space) = (self.building(), &self.building().spaces()[id.index()]);
            let mut free = free_space(building, space, self.radius, &self.shut);
            for (_, area) in self.avoided.iter().filter(|area| area.0 == space.sheet) {
                let bounds = area.bounding_rect().zip(space.shape.bounding_rect());
                if bounds.is_some_and(|(a, b)| a.intersects(&b)) {
                    free = free.difference(area);
                }
            }
            let passages = self
                .network
                .out_of(id)
                .map(|way| (way, building.passage(way)));
            let mesh = Mesh::new(free, self.radius, passages);
            Box::new(Meshed {
                shape: self.network.searches.shape_of(&mesh),
                mesh,
                fields: Mutex::default(),
            })
        })
    }

    pub(crate) fn funnels(&self, space: SpaceId, seeds: &[Seed]) -> Arc<Funnels> {
        let Meshed { mesh, shape, .. } = self.meshed(space);
        self.network.searches.search(mesh, *shape, seeds)
    }

    /// The field of a space towards some sources, shared with whoever has the same.
    pub(crate) fn field(&self, space: SpaceId, sources: &[Source]) -> Arc<FunnelField> {
        let key: Vec<u64> = sources.iter().flat_map(Source::key).collect();
        let fields = || {
            self.meshed(space)
                .fields
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        if let Some(known) = fields().get(&key).and_then(Weak::upgrade) {
            return known;
        }
        let field = Arc::new(FunnelField::new(self, space, sources));
        let mut fields = fields();
        if fields.len().is_multiple_of(16) {
            fields.retain(|_, field| field.strong_count() > 0);
        }
        fields.insert(key, Arc::downgrade(&field));
        field
    }

    /// The stretches on which a body can cross between two spaces: each as it lies before the
    /// passage, and as it lies behind.
    pub(crate) fn crossings(&self, id: PassageId) -> Vec<[Threshold; 2]> {
        let (building, passage) = (self.building(), self.building().passage(id));
        let Some((to, twin)) = passage.to.zip(passage.twin) else {
            return Vec::new();
        };
        let carried = |line: Segment, through: PassageId| match building.passage(through).kind {
            PassageKind::Portal(portal) => {
                line.map(|end| building.portal(portal).transform.transform_point2(end))
            }
            _ => line,
        };
        let overlap = |ours: &Threshold, theirs: Segment| {
            let [from, to] = ours.line.shadow(theirs);
            (to > from).then(|| Threshold {
                line: ours.line.part(from, to),
                ..*ours
            })
        };
        let mut crossings = Vec::new();
        for near in self.mesh(passage.from).thresholds(id) {
            for far in self.mesh(to).thresholds(twin) {
                let both = overlap(near, carried(far.line, twin))
                    .zip(overlap(far, carried(near.line, id)));
                crossings.extend(both.map(<[_; 2]>::from));
            }
        }
        crossings
    }

    /// The metres to a passage from the middle of each other that leads into its space, in the
    /// order of those. Any from which this body cannot get there is left out.
    #[inline]
    pub fn approaches(&self, id: PassageId) -> &[(PassageId, f32)] {
        self.approaches[id.index()].get_or_init(|| {
            let passage = self.building().passage(id);
            if self.network.is_dead_end(passage.from) {
                return Box::default();
            }
            let field = FunnelField::new(self, passage.from, &[Source::Passage(id)]);
            let entrances = self.network.leading_to(passage.from);
            let mut found: Vec<_> = (entrances.filter(|&entrance| Some(entrance) != passage.twin))
                .filter_map(|entrance| Some((entrance, self.entering(&field, entrance)?.0)))
                .collect();
            found.sort_unstable_by_key(|found| found.0);
            found.into()
        })
    }

    /// Metres from the middle of a passage to one that leads out of the space behind it.
    #[inline]
    pub(crate) fn between(&self, entrance: PassageId, next: PassageId) -> Option<f32> {
        let approaches = self.approaches(next);
        let at = approaches.binary_search_by_key(&entrance, |approach| approach.0);
        Some(approaches[at.ok()?].1)
    }

    /// Metres in a straight line from a point of a passage's sheet to where a body can cross it.
    pub(crate) fn straight_to(&self, id: PassageId, point: Vec2) -> Option<f32> {
        let thresholds = self
            .mesh(self.building().passage(id).from)
            .thresholds(id)
            .iter();
        (thresholds.map(|threshold| threshold.line.distance(point.as_dvec2()) as f32))
            .reduce(f32::min)
    }

    /// Metres by a space's field for someone who comes in by the middle of a passage, and the
    /// passage by which they leave.
    pub(crate) fn entering(
        &self,
        field: &FunnelField,
        id: PassageId,
    ) -> Option<(f32, Option<PassageId>)> {
        let passage = self.building().passage(id);
        let (middle, twin) = passage
            .twin
            .map(|twin| (self.building().passage(twin).line.at(0.5), twin))?;
        let ways = self
            .mesh(passage.to?)
            .thresholds(twin)
            .iter()
            .filter_map(|threshold| {
                let point = threshold.line.nearest(middle);
                let (funnel, metres) = field.best(threshold.triangle, point)?;
                Some((point.distance(middle), metres, field.ending(funnel).passage))
            });
        let (_, metres, next) = ways.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(((metres.max(0.0) + self.network.slope(passage)) as f32, next))
    }
}
