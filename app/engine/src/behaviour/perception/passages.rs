//! The passages that someone sees, or notices round a corner.

use super::{Perception, sight::Eye};
use crate::walking::Count;
use glam::Vec2;
use outflow_building::{Building, Edge, EdgeKind, Passage, PassageId, PassageKind, SpaceId};
use outflow_routing::Way;

/// Metres beyond what is in sight within which a queue is still noticed.
const ROUND_THE_CORNER: f32 = 3.0;
/// The most passages that someone looks at.
const MOST_SEEN: usize = 48;
/// The shares of a passage's width at which they look.
const TARGETS: [f64; 3] = [0.5, 0.1, 0.9];

#[derive(Clone, Copy)]
pub(super) struct Seen {
    pub passage: PassageId,
    /// Metres before it that are too far off to be seen.
    pub hidden: f32,
    /// Whether no wall hides it, and whether they see through it.
    has_sight: bool,
    is_clear: bool,
}

/// What a look round has found of one passage. A space is looked into through each of its
/// doorways, and lines of sight are dear.
#[derive(Clone, Copy, Default, PartialEq)]
enum Finding {
    #[default]
    None,
    /// It leads nowhere, and nobody is making for it.
    Idle,
    /// It is behind walls.
    Hidden,
    /// It has this place among those that are seen.
    Seen(u8),
}

/// What the last person to look round has found.
#[derive(Default)]
pub(super) struct InSight {
    pub seen: Vec<Seen>,
    unseen: Vec<PassageId>,
    /// By passage.
    findings: Vec<Finding>,
    /// By passage, the ends of the wall that last hid each of its [`TARGETS`]. People look round in
    /// the order of their places, so it is likely to hide it from the next too.
    screens: Vec<[[Vec2; 2]; TARGETS.len()]>,
}

impl InSight {
    #[inline]
    pub fn get(&self, passage: PassageId) -> Option<&Seen> {
        match self.findings[passage.index()] {
            Finding::Seen(at) => Some(&self.seen[usize::from(at)]),
            _ => None,
        }
    }

    /// Whether they have sight of a passage, if that is known from the way back through it.
    fn sight_of_twin(&self, building: &Building, passage: &Passage) -> Option<bool> {
        let twin = passage.twin?;
        let has_sight = match self.findings[twin.index()] {
            Finding::Seen(at) => self.seen[usize::from(at)].has_sight,
            Finding::Hidden => false,
            _ => return None,
        };
        let is_portal = matches!(passage.kind, PassageKind::Portal(_));
        (!is_portal && building.passage(twin).line == passage.line.reversed()).then_some(has_sight)
    }

    fn note_unseen(&mut self, passage: PassageId, finding: Finding) {
        self.findings[passage.index()] = finding;
        self.unseen.push(passage);
    }

    fn clear(&mut self, passages: usize) {
        let seen = self.seen.drain(..).map(|seen| seen.passage);
        for passage in seen.chain(self.unseen.drain(..)) {
            self.findings[passage.index()] = Finding::None;
        }
        self.findings.resize(passages, Finding::None);
        self.screens.resize(passages, Default::default());
        self.unseen.reserve(passages);
        self.seen.reserve(MOST_SEEN + 1);
    }
}

impl Perception<'_> {
    /// Finds the passages in sight, from their own space outwards.
    pub(super) fn look_round(&self, eye: &Eye, way: &Way, count: &Count, found: &mut InSight) {
        let building = self.world.model.building();
        found.clear(building.passages().len());
        self.look_into(way.space, None, (eye, way, count), found);
        let mut next = 0;
        while let Some(seen) = found.seen.get(next) {
            let through = building.passage(seen.passage);
            if let Some(space) = through.to.filter(|_| seen.is_clear) {
                self.look_into(space, Some(through), (eye, way, count), found);
            }
            next += 1;
        }
    }

    fn look_into(
        &self,
        space: SpaceId,
        through: Option<&Passage>,
        (eye, way, count): (&Eye, &Way, &Count),
        found: &mut InSight,
    ) {
        let model = &self.world.model;
        let (building, network) = (model.building(), model.route_cache.network());
        // On another sheet, they see the flight that they stand before and no more.
        let is_on_flight = through.is_some_and(|it| matches!(it.kind, PassageKind::Portal(_)));
        for id in network.out_of(space) {
            let (finding, is_own) = (found.findings[id.index()], Some(id) == way.passage);
            if matches!(finding, Finding::Seen(_) | Finding::Idle)
                || !is_own && found.seen.len() >= MOST_SEEN
            {
                continue;
            }
            let passage = building.passage(id);
            let leads_on = |to| !network.is_dead_end(to) && to != way.space;
            let is_new = finding == Finding::None;
            if is_new && !is_own && !passage.to.is_none_or(leads_on) && count.at(id).is_empty() {
                found.note_unseen(id, Finding::Idle);
                continue;
            }
            let has_sight = !is_on_flight
                && is_new
                && found.sight_of_twin(building, passage).unwrap_or_else(|| {
                    self.has_sight_of(eye, passage, &mut found.screens[id.index()])
                });
            let metres = || match is_on_flight {
                true => 0.0,
                false => passage.line.distance(eye.spot.at.as_dvec2()) as f32,
            };
            let behind =
                || through.map_or_else(metres, |it| it.line.distance(passage.line.at(0.5)) as f32);
            if is_own || has_sight || is_on_flight || behind() < ROUND_THE_CORNER {
                let is_open = (passage.gate).is_none_or(|gate| self.world.gates.open[gate.index()]);
                let metres = metres();
                found.findings[id.index()] = Finding::Seen(found.seen.len() as u8);
                found.seen.push(Seen {
                    passage: id,
                    hidden: (metres - eye.range - ROUND_THE_CORNER).max(0.0),
                    has_sight,
                    is_clear: has_sight && is_open && metres <= eye.range,
                });
            } else if is_new {
                found.note_unseen(id, Finding::Hidden);
            }
        }
    }

    /// Whether the line to one of a passage's [`TARGETS`] is clear as far as they see.
    #[inline]
    fn has_sight_of(&self, eye: &Eye, passage: &Passage, screens: &mut [[Vec2; 2]]) -> bool {
        TARGETS.into_iter().zip(screens).any(|(share, screen)| {
            let offset = passage.line.at(share).as_vec2() - eye.spot.at;
            let offset = (offset * 0.99).clamp_length_max(eye.range);
            let ([a, b], kind) = (*screen, EdgeKind::Wall);
            if (Edge { a, b, kind }).meets(eye.spot.at, offset).is_some() {
                return false;
            }
            let wall = self.any_wall(eye.spot, offset);
            // A door may open.
            if let Some(wall) = wall.filter(|it| it.kind == kind) {
                *screen = [wall.a, wall.b];
            }
            wall.is_none()
        })
    }
}
