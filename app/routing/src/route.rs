//! What someone follows: the shortest way, or a path of passages that they chose.

use crate::{
    DistanceField, Hint, Way,
    funnel_field::{FunnelField, LOOK_ROUND, Source},
};
use glam::Vec2;
use outflow_building::{EdgeKind, GateId, PassageId, SpaceId, geometry::Segment};
use std::sync::Arc;

/// One space of a path.
struct Leg {
    space: SpaceId,
    passage: PassageId,
    field: Arc<FunnelField>,
}

/// A way to a destination from everywhere. Nobody keeps waypoints, so being pushed aside cannot
/// make them lose it: off a chosen path, the way is the shortest.
#[derive(Clone)]
pub struct Route {
    field: Arc<DistanceField>,
    /// In the order of their spaces.
    path: Option<Arc<[Leg]>>,
}

impl From<Arc<DistanceField>> for Route {
    fn from(field: Arc<DistanceField>) -> Self {
        Self { field, path: None }
    }
}

impl Route {
    /// The shortest way through these passages, which enter no space twice and end at an exit.
    #[must_use]
    pub fn along(&self, passages: &[PassageId]) -> Self {
        let (mesh, mut legs) = (self.field.mesh(), Vec::<Leg>::new());
        for &passage in passages.iter().rev() {
            let source = match legs.last() {
                Some(next) => Source::Behind(passage, next.field.clone()),
                None => Source::Passage(passage),
            };
            let space = mesh.building().passage(passage).from;
            legs.push(Leg {
                space,
                passage,
                field: mesh.field(space, &[source]),
            });
        }
        legs.sort_by_key(|leg| leg.space);
        Self {
            field: self.field.clone(),
            path: (!legs.is_empty()).then(|| legs.into()),
        }
    }

    /// The same without a chosen path.
    #[must_use]
    pub fn shortest(&self) -> Self {
        self.field.clone().into()
    }

    /// The shortest ways to its destination.
    #[inline]
    pub fn field(&self) -> &DistanceField {
        &self.field
    }

    /// Whether it has a chosen path that leads through a space.
    pub fn passes(&self, space: SpaceId) -> bool {
        self.leg(space).is_some()
    }

    #[inline]
    fn leg(&self, space: SpaceId) -> Option<&Leg> {
        let legs = self.path.as_ref()?;
        Some(&legs[legs.binary_search_by_key(&space, |leg| leg.space).ok()?])
    }

    /// The way from a point of a sheet, if a body there has one.
    #[inline]
    pub fn way(&self, sheet: usize, point: Vec2, hint: &mut Hint) -> Option<Way> {
        let node = self.field.mesh().locate(sheet, point, hint)?;
        let chosen = self.leg(node.space).and_then(|leg| {
            let point = self
                .field
                .mesh()
                .mesh(node.space)
                .clamp(node.triangle, point.as_dvec2());
            leg.field.way(node.space, node.triangle, point)
        });
        chosen.or_else(|| self.field.way_from(node, point))
    }

    /// A passage and those that follow it, each with about how many metres it is from the first.
    pub fn passages(&self, first: PassageId) -> impl Iterator<Item = (PassageId, f32)> {
        std::iter::successors(Some((first, 0.0)), |&(passage, metres)| {
            let (field, space) = (
                &self.field,
                self.field.mesh().building().passage(passage).to?,
            );
            let (next, between) = match self.leg(space) {
                Some(leg) => (leg.passage, field.mesh().between(passage, leg.passage)?),
                None => field
                    .after(passage)
                    .map(|next| (next, field.metres(passage) - field.metres(next)))?,
            };
            Some((next, metres + between))
        })
    }

    /// Whether a gate of which `is_wanted` holds lies ahead on one of its ways.
    pub fn leads_through(&self, way: &Way, is_wanted: impl Fn(GateId) -> bool) -> bool {
        let building = self.field.mesh().building();
        let ahead = way
            .passage
            .into_iter()
            .flat_map(|first| self.passages(first));
        (ahead
            .take(building.passages().len())
            .map(|(id, _)| building.passage(id)))
        .any(|passage| {
            passage
                .gate
                .iter()
                .chain(&passage.doors)
                .any(|&gate| is_wanted(gate))
        })
    }

    /// The way from a point of a sheet to the destination, as sheets and points that are at most
    /// `stride` metres apart. It is empty where there is none.
    pub fn trace(&self, mut sheet: usize, mut at: Vec2, stride: f32) -> Vec<(usize, Vec2)> {
        let building = self.field.mesh().building();
        let (mut points, mut hint, mut edges) = (Vec::new(), Hint::default(), Vec::new());
        let mut most = usize::MAX;
        while points.len() < most
            && let Some(way) = self.way(sheet, at, &mut hint)
        {
            points.push((sheet, at));
            most = most.min(points.len() + 100 + (way.distance / LOOK_ROUND) as usize * 2);
            let length = way.straight.clamp(LOOK_ROUND / 2.0, stride.max(LOOK_ROUND));
            if way.distance <= length {
                points.push((sheet, at + way.heading * way.distance));
                break;
            }
            let step = Segment::new(at.as_dvec2(), (at + way.heading * length).as_dvec2());
            at = step.b.as_vec2();
            let here = &building.sheets()[sheet];
            here.edges_near(at - stride, at + stride, &mut edges);
            let crossed = edges
                .iter()
                .find_map(|&index| match here.edges()[index as usize].kind {
                    EdgeKind::Portal { portal } => Some(building.portal(portal)).filter(|portal| {
                        let line = portal.segment;
                        line.offset(step.b) < line.offset(step.a).min(0.0)
                            && line.distance(step.b) <= step.length() + 1e-3
                    }),
                    _ => None,
                });
            if let Some(portal) = crossed {
                (sheet, at) = (portal.to as usize, portal.carry(at));
            }
        }
        points
    }
}
