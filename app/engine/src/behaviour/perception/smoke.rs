//! The smoke that someone sees: round them, and along a way.

use super::Perception;
use crate::{
    environment::{ComputedFire, Plume, Route, Spot},
    people::{Lookout, RINGS},
};
use glam::Vec2;
use outflow_building::{PassageId, PassageKind, SIGHT};
use outflow_fire::{NOTICED, VISIBILITY_FACTOR};
use outflow_routing::{Hint, Way};
use outflow_sdk::Hazard;
use std::{f32::consts::TAU, sync::PoisonError};

/// The most points of a hazard's outline that are looked at when its nearest edge is hidden.
const GLANCES: usize = 12;
/// The directions in which someone looks round for a computed fire's smoke.
const RAYS: u8 = 16;
/// Metres of a look along a way: its shortest leg, the most between two samples, and how far a leg
/// goes past a passage.
const SHORTEST_LEG: f32 = 0.3;
const SAMPLE_SPACING: f32 = 1.0;
const PAST: f32 = 0.05;
/// People see on to a flight and off its other end, and no further.
const MOST_PORTALS: u32 = 2;
const MOST_LEGS: u32 = 100;

/// The smoke on the part of a way that is in sight.
#[derive(Clone, Copy, Default)]
pub(crate) struct SmokeAhead {
    /// Metres that lie in it, and metres to the first of them.
    pub metres: f32,
    pub distance: f32,
    /// The thickest of it in 1/m, and the sum of its extinction over those metres.
    pub extinction: f32,
    pub obscuration: f32,
    /// The passage into the space that has the thickest, or out of it if they are there.
    pub passage: Option<PassageId>,
}

fn ray(number: u8) -> Vec2 {
    Vec2::from_angle(TAU * f32::from(number) / f32::from(RAYS))
}

impl Perception<'_> {
    /// The scenario's hazards in their order, and then its computed fire.
    pub(super) fn nth_hazard(&self, index: usize, nth: u32) -> Option<Hazard> {
        let (world, smoke) = (self.world, &self.world.model.smoke);
        let seen = match smoke.plumes.get(nth as usize) {
            Some(plume) => self.see_plume(index, plume),
            None if nth as usize == smoke.plumes.len() => {
                self.see_fire(index, smoke.computed.as_ref()?)
            }
            None => return None,
        };
        let mut hazard = Hazard::default();
        (hazard.index, hazard.distance) = (nth, f32::INFINITY);
        hazard.extinction = (smoke.plumes.get(nth as usize)).map_or(0.0, |it| it.air.extinction);
        if let Some((distance, direction, extinction)) = seen {
            (hazard.distance, hazard.extinction) = (distance, extinction);
            hazard.direction = world.in_plan(world.spot(index), direction);
        }
        Some(hazard)
    }

    /// The distance, the direction and the extinction of the nearest edge of a plume in sight.
    fn see_plume(&self, index: usize, plume: &Plume) -> Option<(f32, Vec2, f32)> {
        let (world, spot, extinction) = (self.world, self.world.spot(index), plume.air.extinction);
        let sight = world.people[index].population(&world.model).sight as f32;
        let point = spot.to_plan(world.model.building());
        if extinction < NOTICED || !plume.may_be_near(point, sight, world.time) {
            return None;
        }
        let front = plume.front(spot, world.time);
        if plume.starts_at(spot) || front.is_some_and(|(gap, _)| gap <= 0.0) {
            return Some((0.0, Vec2::ZERO, extinction));
        }
        let eye = self.eye(index);
        let is_open_to = |offset: Vec2| eye.faces(offset) && self.is_clear(spot, offset);
        // A way is straight only as far as the end of a flight, and sight goes a little further.
        let beyond = |way: &Way| match way
            .passage
            .map(|it| world.model.building().passage(it).kind)
        {
            Some(PassageKind::Portal(_)) => SIGHT,
            _ => 0.01,
        };
        // Behind a door that stops it, all that can be seen is its area.
        let (gap, reach) = match front {
            Some((gap, _)) if gap > eye.range => return None,
            Some((gap, way))
                if gap <= way.straight + beyond(&way)
                    && is_open_to(way.heading * gap.min(way.straight)) =>
            {
                return Some((gap, way.heading, extinction));
            }
            Some((gap, _)) => (gap, plume.reach(world.time)?),
            None => (0.0, 0.0),
        };
        if spot.sheet as usize != plume.region.floor() {
            return None;
        }
        let glances = (plume.outline.iter()).step_by(plume.outline.len().div_ceil(GLANCES).max(1));
        glances
            .map(|&point| (point - spot.at).normalize_and_length())
            .map(|(direction, length)| ((length - reach).max(gap), direction, length))
            .filter(|&(gap, direction, length)| gap <= eye.range && is_open_to(direction * length))
            .map(|(gap, direction, _)| (gap, direction, extinction))
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The same for the nearest smoke of a computed fire.
    fn see_fire(&self, index: usize, fire: &ComputedFire) -> Option<(f32, Vec2, f32)> {
        let (world, spot) = (self.world, self.world.spot(index));
        if !fire.has_reached_sheet(spot.sheet, world.time) {
            return None;
        }
        let now = world.model.smoke.at(world.time);
        let smoke_at = |distance: f32, direction: Vec2| {
            let extinction = now.computed_extinction(spot.sheet, spot.at + direction * distance);
            (extinction >= NOTICED).then_some((distance, direction, extinction))
        };
        if world.extinction(index) >= NOTICED
            && let Some(here) = smoke_at(0.0, Vec2::ZERO)
        {
            return Some(here);
        }
        let lookout = &mut *(world.lookouts[index].lock()).unwrap_or_else(PoisonError::into_inner);
        let from = Some((spot.sheet, spot.at, world.crowd.body(index).heading));
        if lookout.from != from {
            self.look_out(index, fire, lookout);
            lookout.from = from;
        }
        (RINGS.into_iter().zip(lookout.rings))
            .filter(|(_, (onset, _))| *onset <= world.time as f32)
            .take_while(|&(metres, _)| metres * world.extinction(index) <= VISIBILITY_FACTOR)
            .find_map(|(metres, (_, number))| smoke_at(metres, ray(number)))
    }

    fn look_out(&self, index: usize, fire: &ComputedFire, lookout: &mut Lookout) {
        let (eye, world) = (self.eye(index), self.world);
        let sight = world.people[index].population(&world.model).sight as f32;
        lookout.rings.fill((f32::INFINITY, 0));
        for (number, direction) in (0..RAYS)
            .map(|it| (it, ray(it)))
            .filter(|it| eye.faces(it.1))
        {
            let mut last = eye.spot;
            for (metres, ring) in RINGS.into_iter().zip(&mut lookout.rings) {
                let at = eye.spot.at + direction * metres;
                if metres > sight || self.first_wall(last, at).is_some() {
                    break;
                }
                last.at = at;
                let onset = fire.noticed_from(last);
                if onset < ring.0 {
                    *ring = (onset, number);
                }
            }
        }
    }

    /// `first` is the way from where they are. Whoever weighs a way turns to look along it.
    pub fn smoke_ahead(&self, index: usize, guide: &Route, first: &Way) -> SmokeAhead {
        let (world, mut ahead) = (self.world, SmokeAhead::default());
        if !world.model.smoke.exists() {
            return ahead;
        }
        let (building, mut spot, range) =
            (world.model.building(), world.spot(index), self.range(index));
        let now = world.model.smoke.at(world.time).near(spot, range);
        if !(now.has_plumes() || self.fire_is_on(guide, first, range)) {
            return ahead;
        }
        let (mut eye, mut way, mut hint) = (spot, *first, Hint::default());
        let (mut seen, mut portals, mut entered, mut has_turned) = (0.0, 0, None, false);
        for _ in 0..MOST_LEGS {
            let passage = way.passage.map(|id| building.passage(id));
            let to_passage = passage.and_then(|it| {
                let closing = -it.line.direction().perp_dot(way.heading.as_dvec2());
                (closing > 1e-3).then(|| (it.line.offset(spot.at.as_dvec2()) / closing) as f32)
            });
            let (left, straight) = (
                way.distance.min(range - seen),
                way.straight.max(SHORTEST_LEG),
            );
            let passes = to_passage.filter(|&metres| metres <= straight + PAST && metres < left);
            let length = passes.unwrap_or(straight.min(left)).max(0.0);
            let samples = (length / SAMPLE_SPACING).ceil();
            for sample in 0..samples as u32 {
                let (stride, along) = (length / samples, (sample as f32 + 0.5) * length / samples);
                let at = spot.at + way.heading * along;
                let extinction = now.extinction(Spot { at, ..spot });
                if extinction < NOTICED {
                    continue;
                } else if has_turned && !self.is_clear(eye, at - eye.at) {
                    return ahead;
                }
                if ahead.metres == 0.0 {
                    ahead.distance = seen + along;
                }
                if extinction > ahead.extinction {
                    (ahead.extinction, ahead.passage) = (extinction, entered.or(way.passage));
                }
                ahead.metres += stride;
                ahead.obscuration += extinction * stride;
                if ahead.obscuration > VISIBILITY_FACTOR {
                    return ahead;
                }
            }
            (spot.at, seen) = (spot.at + way.heading * length, seen + length);
            match passage.filter(|_| passes.is_some()) {
                None if length >= left => break,
                None => {}
                Some(passage) => {
                    let gates = || passage.gate.iter().chain(&passage.doors);
                    let is_shut = gates().any(|gate| !world.gates.open[gate.index()]);
                    if passage.to.is_none() || is_shut && gates().count() == 1 {
                        break;
                    }
                    let through = spot.at - passage.line.direction().perp().as_vec2() * PAST;
                    entered = way.passage;
                    if let PassageKind::Portal(portal) = passage.kind {
                        portals += 1;
                        let offset = spot.at - way.heading * PAST - eye.at;
                        if portals > MOST_PORTALS || has_turned && !self.is_clear(eye, offset) {
                            break;
                        }
                        let portal = building.portal(portal);
                        spot = Spot::new(portal.to as usize, portal.carry(through));
                        eye = spot;
                    } else {
                        spot.at = through;
                    }
                }
            }
            let Some(next) = guide.way_from(spot, &mut hint) else {
                break;
            };
            has_turned |= next.heading.dot(way.heading) < 0.999;
            way = next;
        }
        ahead
    }

    /// Whether a computed fire's smoke has reached any space within so many metres along a way.
    fn fire_is_on(&self, guide: &Route, way: &Way, metres: f32) -> bool {
        let (world, building) = (self.world, self.world.model.building());
        let onward = way
            .passage
            .into_iter()
            .flat_map(|first| guide.passages(first));
        let onward = onward
            .take_while(|next| next.1 < metres)
            .take(MOST_LEGS as usize);
        let spaces = onward.filter_map(|next| building.passage(next.0).to);
        (world.model.smoke.computed.as_ref()).is_some_and(|fire| {
            ([way.space].into_iter().chain(spaces)).any(|it| fire.has_reached_space(it, world.time))
        })
    }

    /// Whether someone sees smoke of at least this extinction at a passage.
    pub fn sees_smoke_at(&self, index: usize, passage: PassageId, extinction: f32) -> bool {
        let (world, building) = (self.world, self.world.model.building());
        let (passage, spot) = (building.passage(passage), world.spot(index));
        let at =
            (passage.line.at(0.5) + passage.line.direction().perp() * f64::from(PAST)).as_vec2();
        building.spaces()[passage.from.index()].sheet == spot.sheet as usize
            && at.distance(spot.at) <= self.range(index)
            && world
                .model
                .smoke
                .at(world.time)
                .extinction(Spot { at, ..spot })
                >= extinction
            && self.is_clear(spot, at - spot.at)
    }
}
