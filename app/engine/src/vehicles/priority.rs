//! Who goes first, and how a jam is undone.
//!
//! Everyone keeps out of the way that a long body of lower rank has reserved, which prevents most
//! jams. Someone who is in a blocked body's way all the same steps aside, and does so with that
//! body's rank, so that those behind step aside in turn (priority inheritance, after Okumura,
//! Machida, Défago and Tamura, 2019). One who cannot is cornered, and is gone round.

use super::{
    Situation,
    rider::{Cause, Hindrance, Rider, Way},
    shape::Capsule,
    survey::Other,
};
use glam::Vec2;

/// Metres by which a long body counts as further on, since it is the worst at backing out.
const HEAD_START: f32 = 1.0;
/// Metres that those behind a long body leave it for its turns.
const ELBOW_ROOM: f32 = 0.7;
/// Metres all round that it asks for when another rider holds it up.
const SWING: f32 = 0.1;
/// Seconds of being blocked after which a body asks for its way, and its reservation lapses.
const ASK_AFTER: f32 = 1.0;
const LAPSES_AFTER: f32 = 30.0;
/// Seconds of being blocked by a walker after which a body leaves them so many metres.
const PINS_AFTER: f32 = 7.0;
const SLIP_ROOM: f32 = 0.6;
/// Seconds that someone stays aside, tries to get there, and counts as cornered.
const STAY_FOR: f32 = 2.0;
const TRY_FOR: f32 = 6.0;
const CORNERED_FOR: f32 = 8.0;
/// Seconds that the head of a jam may be blocked before it drops back by so many metres of rank.
const TURN_LASTS: f32 = 15.0;
const HANDICAP: f32 = 2.0;

#[derive(Clone, Default)]
pub(super) struct Priority {
    /// The fewest metres that it has had to go, so that backing up costs it nothing.
    pub nearest_yet: f32,
    handicap: f32,
    /// Seconds for which it still makes way, and the rank with which it does.
    pub yielding: f32,
    borrowed: f32,
    /// Seconds for which it is not asked again.
    pub cornered: f32,
}

impl Rider {
    /// Lower ranks have the right of way.
    fn rank(&self) -> f32 {
        let own = &self.priority;
        match own.yielding > 0.0 {
            true => own.borrowed,
            false => own.nearest_yet + own.handicap - if self.is_long() { HEAD_START } else { 0.0 },
        }
    }

    pub fn goes_before(&self, other: &Self) -> bool {
        (self.rank(), self.index) < (other.rank(), other.index)
    }

    pub fn yields(&self) -> bool {
        self.priority.yielding > 0.0
    }

    /// The room that a walker needs who has not made way for so long that they surely cannot.
    pub fn pins(&self) -> Option<Capsule> {
        let hindrance = self.hindrance.filter(|_| self.blocked > PINS_AFTER)?;
        (hindrance.cause == Cause::Walker).then(|| Capsule::disc(hindrance.at, SLIP_ROOM))
    }

    /// Starts to make way for a body of rank `for_rank`, or notes that it cannot.
    pub fn answer(&mut self, for_rank: f32, has_room: bool) {
        let own = &mut self.priority;
        match has_room {
            true => (own.yielding, own.borrowed, self.blocked) = (STAY_FOR, for_rank + 1e-3, 0.0),
            false => (own.yielding, own.cornered) = (0.0, CORNERED_FOR),
        }
    }
}

impl Situation<'_> {
    /// Runs a rider's clocks. `is_under_way` says whether it has yet to get to where it makes way.
    pub fn keep_turn(&self, rider: &mut Rider, is_under_way: bool) {
        let waits_in_line = self.waits_in_line(rider);
        let own = &mut rider.priority;
        own.nearest_yet = own.nearest_yet.min(self.to_go);
        own.cornered = (own.cornered - self.time_step).max(0.0);
        if own.yielding > 0.0 && is_under_way {
            if rider.blocked > TRY_FOR {
                (own.yielding, own.cornered) = (0.0, CORNERED_FOR);
                rider.manoeuvre.legs.clear();
            }
        } else if own.yielding > 0.0 {
            own.yielding = (own.yielding - self.time_step).max(0.0);
        } else if !waits_in_line && rider.blocked % TURN_LASTS > TURN_LASTS - self.time_step {
            own.handicap += HANDICAP;
        } else if rider.blocked == 0.0 {
            own.handicap = (own.handicap - 0.1 * self.time_step).max(0.0);
        }
    }

    /// Whether what holds a rider up is someone who goes before it.
    pub fn waits_in_line(&self, rider: &Rider) -> bool {
        rider
            .hindrance
            .is_some_and(|hindrance| match hindrance.cause {
                Cause::Rider(number) => (self.company.rider(number))
                    .is_some_and(|them| them.way.is_some() && them.goes_before(rider)),
                cause => cause == Cause::Reservation,
            })
    }

    /// The lowest rank among the blocked bodies whose way a rider has to leave.
    pub fn request(&self, rider: &Rider) -> Option<f32> {
        let is_held = rider.blocked > 0.3 || (rider.yields() && rider.wanted == Vec2::ZERO);
        if rider.priority.cornered > 0.0
            || !is_held
            || (rider.yields() && rider.wanted != Vec2::ZERO)
        {
            return None;
        }
        let asking = self.ways_before(rider).filter(|(them, way)| {
            (them.blocked >= ASK_AFTER || them.yields())
                && them
                    .hindrance
                    .is_some_and(|hindrance| hindrance.cause != Cause::Reservation)
                && way.iter().any(|part| rider.claim.gap(part) < 0.0)
        });
        let own = rider.pins().map(|_| rider.rank());
        (asking.map(|(them, _)| them.rank()).chain(own)).reduce(f32::min)
    }

    /// The ground that a rider has to leave when it makes way.
    pub fn wanted_ground<'a>(&'a self, rider: &'a Rider) -> impl Iterator<Item = Capsule> {
        (self.ways_before(rider).flat_map(|(_, way)| way)).chain(rider.pins())
    }

    /// Those near a rider who go before it, with the ground that they need.
    fn ways_before<'a>(&'a self, rider: &'a Rider) -> impl Iterator<Item = (&'a Rider, Way)> {
        self.survey.others.iter().filter_map(move |other| {
            let them = self
                .rider_of(other)
                .filter(|them| them.goes_before(rider))?;
            let mut way = self.way_of(other)?;
            // A long body's tail swings out before it gets anywhere.
            let is_hemmed_in = matches!(
                them.hindrance,
                Some(Hindrance {
                    cause: Cause::Rider(_),
                    ..
                })
            );
            if them.is_long() && is_hemmed_in {
                way[4] = way[5];
                way[5] = Capsule {
                    radius: other.shape.radius + SWING,
                    ..other.shape
                };
            }
            Some((them, way))
        })
    }

    /// Whether `other` will not make way for a rider of rank `rank`.
    pub fn is_fixed(&self, other: &Other, rank: f32) -> bool {
        other.holds
            || (self.rider_of(other))
                .is_some_and(|them| them.priority.cornered > 0.0 || them.rank() <= rank)
    }

    /// Whether the claim `new` would take a rider onto ground that `other` has reserved.
    #[inline]
    pub fn trespasses(&self, rider: &Rider, new: &Capsule, other: &Other) -> bool {
        let binds = |them: &&Rider| {
            them.way.is_some()
                && (them.is_long() || them.yields())
                && them.blocked < LAPSES_AFTER
                && them.goes_before(rider)
        };
        let Some((them, way)) = self
            .rider_of(other)
            .filter(binds)
            .and_then(|them| Some((them, self.way_of(other)?)))
        else {
            return false;
        };
        if rider.yields() || way.iter().any(|part| rider.claim.gap(part) < 0.0) {
            return false;
        }
        let nears =
            |shape: &Capsule, least: f32| new.gap(shape) < least.min(rider.claim.gap(shape) - 1e-4);
        let follows = them.is_long() && them.wanted.dot(rider.wanted) >= 0.0;
        way.iter().any(|part| nears(part, 0.05)) || (follows && nears(&other.shape, ELBOW_ROOM))
    }

    fn way_of(&self, other: &Other) -> Option<Way> {
        let portal = other
            .through
            .map(|at| &self.terrain.building.portals()[at as usize]);
        let way = self.rider_of(other)?.way?;
        Some(way.map(|part| portal.map_or(part, |portal| part.carried(portal))))
    }

    #[inline]
    pub fn rider_of(&self, other: &Other) -> Option<&Rider> {
        match other.cause {
            Cause::Rider(number) => self.company.rider(number),
            _ => None,
        }
    }
}
