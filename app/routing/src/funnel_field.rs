//! The exact shortest way from everywhere in one space.

use crate::{
    NavMesh,
    funnel::{CORNER_COST, Funnel},
    mesh::Threshold,
    search::{Funnels, Place, Seed},
};
use glam::{DVec2, Vec2};
use outflow_building::{PassageId, PassageKind, SpaceId, geometry::Segment};
use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

/// Metres behind a line at which the ways to it meet: far enough for them to be parallel.
const FAR: f64 = 1e5;
/// Metres from a corner within which people already look round it.
pub(crate) const LOOK_ROUND: f32 = 0.1;

/// The way on from one point.
#[derive(Clone, Copy, Debug)]
pub struct Way {
    /// The unit vector to walk along.
    pub heading: Vec2,
    /// Metres for which the way is straight.
    pub straight: f32,
    /// Metres to the destination, along the slope on stairs.
    pub distance: f32,
    /// The exit at the end, if the destination is one.
    pub exit: Option<u32>,
    /// The space that the point is in.
    pub space: SpaceId,
    /// The passage by which the way leaves that space, unless it ends there.
    pub passage: Option<PassageId>,
}

/// Something that the ways of a space lead to.
#[derive(Clone)]
pub(crate) enum Source {
    /// A point in one of its triangles.
    Point(u32, DVec2),
    /// The line of a passage, such as an exit.
    Passage(PassageId),
    /// Whatever the field behind a passage leads to.
    Behind(PassageId, Arc<FunnelField>),
}

impl Source {
    /// The same for two that give the same field.
    pub fn key(&self) -> [u64; 3] {
        match self {
            Self::Point(_, point) => [0, point.x.to_bits(), point.y.to_bits()],
            Self::Passage(passage) => [1, passage.index() as u64, 0],
            Self::Behind(passage, field) => [2, passage.index() as u64, field.serial],
        }
    }
}

/// What is known of a way beyond its shape. Spaces that are alike differ only in this.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Ending {
    /// The exit at its end.
    pub exit: Option<u32>,
    /// The passage by which it leaves the space.
    pub passage: Option<PassageId>,
}

/// What a search begins with.
#[derive(Default)]
struct Start {
    seeds: Vec<Seed>,
    endings: Vec<Ending>,
}

impl Start {
    fn add(&mut self, triangle: u32, place: Place, mut funnel: Funnel, ending: Ending) {
        if self.endings.last() != Some(&ending) {
            self.endings.push(ending);
        }
        funnel.ending = self.endings.len() as u32 - 1;
        self.seeds.push(Seed {
            triangle,
            place,
            funnel,
        });
    }
}

pub(crate) struct FunnelField {
    /// No other field has it.
    serial: u64,
    funnels: Arc<Funnels>,
    endings: Vec<Ending>,
}

impl FunnelField {
    pub fn new(nav_mesh: &NavMesh, space: SpaceId, sources: &[Source]) -> Self {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let mut start = Start::default();
        for source in sources {
            match *source {
                Source::Point(triangle, point) => {
                    start.add(
                        triangle,
                        Place::Inside,
                        Funnel::at(point),
                        Ending::default(),
                    );
                }
                Source::Passage(passage) => start_at_line(&mut start, nav_mesh, passage),
                Source::Behind(passage, ref field) => {
                    field.carry_into(&mut start, nav_mesh, passage)
                }
            }
        }
        Self {
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            funnels: nav_mesh.funnels(space, &start.seeds),
            endings: start.endings,
        }
    }

    /// That of one of its funnels.
    #[inline]
    pub fn ending(&self, funnel: &Funnel) -> Ending {
        self.endings[funnel.ending as usize]
    }

    /// Continues its funnels back through a passage that leads into its space.
    fn carry_into(&self, start: &mut Start, nav_mesh: &NavMesh, id: PassageId) {
        let (building, passage) = (nav_mesh.building(), nav_mesh.building().passage(id));
        let back = match passage.kind {
            PassageKind::Portal(portal) => Some(building.portal(building.portal(portal).twin)),
            _ => None,
        };
        let carry =
            |point: DVec2| back.map_or(point, |back| back.transform.transform_point2(point));
        let carried = |funnel: Funnel| Funnel {
            apex: carry(funnel.apex),
            beyond: funnel.beyond + nav_mesh.network().slope(passage) + CORNER_COST,
            onward: back.map_or(funnel.onward, |back| back.turn(funnel.onward)),
            ..funnel
        };
        let ending = |funnel: &Funnel| Ending {
            passage: Some(id),
            ..self.ending(funnel)
        };
        for [near, far] in nav_mesh.crossings(id) {
            for funnel in self.funnels.of(far.triangle) {
                let Some(window) = funnel.clip(far.line) else {
                    continue;
                };
                let [from, to] = near.line.shadow(window.map(carry));
                let next = Funnel {
                    window: near.line.part(to, from),
                    ..carried(*funnel)
                };
                if next.window.length() > 1e-9 && window.offset(funnel.apex) > 1e-6 {
                    start.add(near.triangle, Place::Side(near.side), next, ending(funnel));
                }
            }
            // The two meshes share no corners, and a way may bend at either end of the line.
            for (ours, theirs) in [(near.line.a, far.line.b), (near.line.b, far.line.a)] {
                if let Some((funnel, _)) = self.best(far.triangle, theirs) {
                    let mut corner = carried(funnel.bending_at(theirs));
                    corner.beyond += corner.apex.distance(ours);
                    (corner.apex, corner.window) = (ours, Segment::new(ours, ours));
                    start.add(near.triangle, Place::Corner, corner, ending(funnel));
                }
            }
        }
    }

    /// The funnel with the shortest way from a point of a triangle, and its metres.
    #[inline]
    pub fn best(&self, triangle: u32, point: DVec2) -> Option<(&Funnel, f64)> {
        let (first, others) = self.funnels.of(triangle).split_first()?;
        let mut best = (first, first.distance(point));
        for funnel in others {
            // No way is shorter than the straight one, which takes less to find.
            let spare = best.1 + 1e-6 - funnel.beyond;
            if funnel.apex.distance_squared(point) < spare * spare.abs() {
                let metres = funnel.distance(point);
                if metres < best.1 {
                    best = (funnel, metres);
                }
            }
        }
        Some(best)
    }

    #[inline]
    pub fn way(&self, space: SpaceId, triangle: u32, point: DVec2) -> Option<Way> {
        let (funnel, distance) = self.best(triangle, point)?;
        let (corner, onward) = funnel.corner(point);
        let ahead = (corner - point).as_vec2();
        let (straight, distance) = (ahead.length_squared().sqrt(), distance.max(0.0) as f32);
        let heading = ahead + onward * (LOOK_ROUND - straight).max(0.0);
        let Ending { exit, passage } = self.ending(funnel);
        Some(Way {
            heading: match heading.length_squared().sqrt().recip() {
                scale if scale.is_finite() && scale > 0.0 => heading * scale,
                _ => onward,
            },
            straight: straight.min(distance),
            distance,
            exit,
            space,
            passage,
        })
    }

    pub fn reaches(&self, triangle: u32) -> bool {
        !self.funnels.of(triangle).is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.funnels.bytes()
    }
}

fn start_at_line(start: &mut Start, nav_mesh: &NavMesh, id: PassageId) {
    let (building, passage) = (nav_mesh.building(), nav_mesh.building().passage(id));
    let out = -passage.line.direction().perp();
    let exit = passage.gate.filter(|_| passage.to.is_none());
    let ending = Ending {
        exit: exit.map(|gate| building.gate(gate).index as u32),
        passage: Some(id),
    };
    let mut add = |threshold: &Threshold| {
        let funnel = Funnel {
            beyond: -FAR,
            window: threshold.line.reversed(),
            onward: out.as_vec2(),
            ..Funnel::at(threshold.line.at(0.5) + out * FAR)
        };
        start.add(
            threshold.triangle,
            Place::Side(threshold.side),
            funnel,
            ending,
        );
    };
    match exit {
        Some(_) => (nav_mesh.mesh(passage.from).thresholds(id).iter()).for_each(add),
        None => (nav_mesh.crossings(id).iter()).for_each(|[near, _]| add(near)),
    }
}
