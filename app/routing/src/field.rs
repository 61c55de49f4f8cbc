//! The shortest way to one destination from everywhere in a building.
//!
//! Dijkstra's search over the passages gives each a distance, good to about its own width. That
//! only decides which ways are worth a look. The way itself comes from funnels, which are carried
//! back from the destination through the spaces on those ways, and through no others.

use crate::{
    Access, Hint, NavMesh, Way,
    funnel_field::{FunnelField, Source},
    nav_mesh::Node,
};
use geo::{
    Area, BooleanOps, BoundingRect, Buffer, InteriorPoint, Intersects, Polygon, unary_union,
};
use glam::Vec2;
use outflow_building::{GateId, PassageId, Region, SpaceId, geometry::point};
use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
};

/// Metres, on top of a passage's width, by which a way may seem longer and yet be the shortest.
const DOUBT: f32 = 1.0;

/// What a field leads to.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// The nearest of the exits with these indices, or of all if there are none.
    Exits(&'a [u32]),
    /// The nearest of some points of a sheet, or of the places beside them that a body can reach.
    Points(usize, &'a [Vec2]),
    /// The nearest of some points that each have their own sheet.
    Landings(&'a [(usize, Vec2)]),
    /// The nearest of those, or of all the exits.
    ExitsOrLandings(&'a [(usize, Vec2)]),
    /// For those who need no way out: every place is its own destination.
    Anywhere,
}

#[derive(Clone, Copy)]
struct Label {
    /// Metres on from the passage's middle.
    metres: f32,
    /// The index of the passage after it, or [`Label::LAST`].
    next: u32,
}

impl Label {
    const LAST: u32 = u32::MAX;
    const UNREACHED: Self = Self {
        metres: f32::INFINITY,
        next: Self::LAST,
    };
}

/// Everyone's shortest way to one destination, made once and shared.
pub struct DistanceField {
    mesh: Arc<NavMesh>,
    access: Access,
    is_anywhere: bool,
    /// What the ways end at, by space.
    ends: BTreeMap<SpaceId, Vec<Source>>,
    /// By passage.
    labels: Vec<Label>,
    /// For someone anywhere in each space.
    within: Vec<OnceLock<Arc<FunnelField>>>,
    /// For someone who has come through a passage. Each leads only to passages that are nearer,
    /// so none depends on itself.
    behind: Mutex<BTreeMap<PassageId, Arc<FunnelField>>>,
    bytes: AtomicUsize,
}

impl DistanceField {
    /// `mesh` is for the body of `access`.
    pub fn new(mesh: Arc<NavMesh>, access: Access, target: Target) -> Self {
        let (spaces, passages) = (
            mesh.building().spaces().len(),
            mesh.building().passages().len(),
        );
        let mut field = Self {
            is_anywhere: matches!(target, Target::Anywhere),
            ends: BTreeMap::new(),
            labels: vec![Label::UNREACHED; passages],
            within: (0..spaces).map(|_| OnceLock::new()).collect(),
            behind: Mutex::default(),
            bytes: (passages * size_of::<Label>() + spaces * size_of::<OnceLock<Arc<()>>>()).into(),
            mesh,
            access,
        };
        field.find_ends(target);
        field.search();
        field
    }

    fn find_ends(&mut self, target: Target) {
        let building = self.mesh.building();
        match target {
            Target::Exits(wanted) => {
                let passages = building.passages().iter().enumerate();
                for (index, passage) in passages.filter(|(_, passage)| passage.to.is_none()) {
                    let (id, exit) = (
                        PassageId::new(index),
                        passage.gate.map(|gate| building.gate(gate).index as u32),
                    );
                    if (wanted.is_empty() || exit.is_some_and(|exit| wanted.contains(&exit)))
                        && self.allows(id)
                    {
                        self.ends
                            .entry(passage.from)
                            .or_default()
                            .push(Source::Passage(id));
                        self.labels[index].metres = 0.0;
                    }
                }
            }
            Target::Points(sheet, points) => {
                for &point in points {
                    self.end_at(sheet, point);
                }
            }
            Target::Landings(points) => {
                for &(sheet, point) in points {
                    self.end_at(sheet, point);
                }
            }
            Target::ExitsOrLandings(points) => {
                self.find_ends(Target::Exits(&[]));
                self.find_ends(Target::Landings(points));
            }
            Target::Anywhere => {}
        }
    }

    fn end_at(&mut self, sheet: usize, point: Vec2) {
        if let Some(Node { space, triangle }) =
            (self.mesh).locate(sheet, point, &mut Hint::default())
        {
            let point = self.mesh.mesh(space).clamp(triangle, point.as_dvec2());
            let ends = self.ends.entry(space).or_default();
            ends.push(Source::Point(triangle, point));
        }
    }

    fn search(&mut self) {
        let (mesh, mut queue) = (self.mesh.clone(), BinaryHeap::new());
        let mut firsts = Vec::new();
        for (&space, sources) in &self.ends {
            let mut entrances = mesh.network().leading_to(space).peekable();
            if entrances.peek().is_some() {
                let field = mesh.field(space, sources);
                firsts.extend(entrances.filter_map(|id| Some((id, mesh.entering(&field, id)?))));
            }
        }
        for (id, (metres, next)) in firsts {
            self.relax(id, metres, next, &mut queue);
        }
        while let Some(Reverse((bits, id))) = queue.pop() {
            let metres = f32::from_bits(bits);
            if metres == self.metres(id) && self.leads_on(id) {
                for &(before, between) in mesh.approaches(id) {
                    // Never zero, so that each passage is further off than the next.
                    self.relax(
                        before,
                        (metres + between).max(metres.next_up()),
                        Some(id),
                        &mut queue,
                    );
                }
            }
        }
    }

    fn relax(
        &mut self,
        id: PassageId,
        metres: f32,
        next: Option<PassageId>,
        queue: &mut BinaryHeap<Reverse<(u32, PassageId)>>,
    ) {
        if metres < self.metres(id) && self.allows(id) {
            let next = next.map_or(Label::LAST, |next| next.index() as u32);
            self.labels[id.index()] = Label { metres, next };
            if !self
                .mesh
                .network()
                .is_dead_end(self.mesh.building().passage(id).from)
            {
                queue.push(Reverse((metres.to_bits(), id)));
            }
        }
    }

    /// The mesh that it lies on.
    #[inline]
    pub fn mesh(&self) -> &NavMesh {
        &self.mesh
    }

    /// About how many bytes it holds so far.
    pub fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }

    /// Whether those whom it is for may use a passage.
    pub fn allows(&self, passage: PassageId) -> bool {
        self.mesh.network().allows(&self.access, passage)
    }

    /// Whether a gate is closed to them.
    pub fn is_closed(&self, gate: GateId) -> bool {
        self.access.is_closed(&gate)
    }

    /// About how many metres there are to go beyond a passage; infinite where no way goes on.
    #[inline]
    pub(crate) fn metres(&self, passage: PassageId) -> f32 {
        self.labels[passage.index()].metres
    }

    pub(crate) fn after(&self, passage: PassageId) -> Option<PassageId> {
        let next = self.labels[passage.index()].next;
        (next != Label::LAST).then(|| PassageId::new(next as usize))
    }

    /// Whether a passage leads into another space, and to turn back there is not clearly shorter.
    fn leads_on(&self, id: PassageId) -> bool {
        let twin = self.mesh.building().passage(id).twin;
        twin.is_some_and(|twin| self.metres(id) < self.metres(twin) + self.doubt(id))
    }

    fn doubt(&self, passage: PassageId) -> f32 {
        DOUBT + self.mesh.building().passage(passage).line.length() as f32
    }

    /// The passages that may be next on the shortest way of someone who comes through one.
    fn onward(&self, entrance: PassageId, space: SpaceId) -> Vec<PassageId> {
        let (metres, doubt) = (self.metres(entrance), self.doubt(entrance));
        let is_close = |id| {
            (self.mesh.between(entrance, id))
                .is_some_and(|between| self.metres(id) + between < metres + doubt)
        };
        (self.mesh.network().out_of(space))
            .filter(|&id| self.metres(id) < metres && self.leads_on(id) && is_close(id))
            .collect()
    }

    /// The field of a space towards its ends and some passages.
    fn towards(&self, space: SpaceId, passages: &[PassageId]) -> Arc<FunnelField> {
        let mut behind = self.behind.lock().unwrap_or_else(PoisonError::into_inner);
        let make = |space, passages: &[PassageId], behind: &BTreeMap<_, Arc<FunnelField>>| {
            let mut sources = self.ends.get(&space).cloned().unwrap_or_default();
            sources.extend(
                passages
                    .iter()
                    .map(|id| Source::Behind(*id, behind[id].clone())),
            );
            let field = self.mesh.field(space, &sources);
            self.bytes.fetch_add(field.bytes(), Ordering::Relaxed);
            field
        };
        // A stack in place of recursion: a tower has thousands of spaces in a row.
        let mut waiting = passages.to_vec();
        while let Some(id) = waiting.pop() {
            let Some(space) = self
                .mesh
                .building()
                .passage(id)
                .to
                .filter(|_| !behind.contains_key(&id))
            else {
                continue;
            };
            let onward = self.onward(id, space);
            if onward.iter().all(|next| behind.contains_key(next)) {
                let field = make(space, &onward, &behind);
                behind.insert(id, field);
            } else {
                waiting.push(id);
                waiting.extend(onward);
            }
        }
        make(space, passages, &behind)
    }

    #[inline]
    fn within(&self, space: SpaceId) -> &FunnelField {
        self.within[space.index()].get_or_init(|| {
            let passages = self
                .mesh
                .network()
                .out_of(space)
                .filter(|&id| self.leads_on(id));
            self.towards(space, &Vec::from_iter(passages))
        })
    }

    /// The way from a point of a sheet, if a body there has one.
    #[inline]
    pub fn way(&self, sheet: usize, point: Vec2, hint: &mut Hint) -> Option<Way> {
        self.way_from(self.mesh.locate(sheet, point, hint)?, point)
    }

    #[inline]
    pub(crate) fn way_from(&self, Node { space, triangle }: Node, point: Vec2) -> Option<Way> {
        if self.is_anywhere {
            return Some(Way {
                heading: Vec2::ZERO,
                straight: 0.0,
                distance: 0.0,
                exit: None,
                space,
                passage: None,
            });
        }
        let point = self.mesh.mesh(space).clamp(triangle, point.as_dvec2());
        self.within(space).way(space, triangle, point)
    }

    /// Whether there is a way from anywhere in a region.
    pub fn reaches_region(&self, region: &Region) -> bool {
        self.pieces(region)
            .any(|(has_way, piece)| has_way && !piece.intersection(region.shape()).0.is_empty())
    }

    /// The parts of a region that have no way: for each its square metres and a point in it.
    pub fn cut_off(&self, region: &Region) -> Vec<(f64, Vec2)> {
        // Enough to join the pieces on the two sides of a passage.
        const OVERLAP: f64 = 0.002;
        let lost = self.pieces(region).filter(|(has_way, _)| !has_way);
        let lost: Vec<_> = lost.map(|(_, piece)| piece.buffer(OVERLAP)).collect();
        (unary_union(&lost).iter())
            .filter_map(|piece| {
                let room =
                    (piece.buffer(self.mesh.radius() - OVERLAP)).intersection(region.shape());
                Some((
                    room.unsigned_area(),
                    point(room.interior_point()?.0).as_vec2(),
                ))
            })
            .collect()
    }

    /// The connected pieces of the meshes about a region, each with whether it has a way.
    fn pieces(&self, region: &Region) -> impl Iterator<Item = (bool, &Polygon)> {
        let bounds = region.shape().bounding_rect();
        let is_near = move |space: &SpaceId| {
            let own = self.mesh.building().spaces()[space.index()]
                .shape
                .bounding_rect();
            own.zip(bounds)
                .is_some_and(|(own, bounds)| own.intersects(&bounds))
        };
        self.mesh
            .spaces_on(region.floor())
            .filter(is_near)
            .flat_map(move |space| {
                let pieces = self.mesh.mesh(space).pieces.iter();
                pieces.map(move |(triangle, piece)| {
                    (
                        self.is_anywhere || self.within(space).reaches(*triangle),
                        piece,
                    )
                })
            })
    }
}
