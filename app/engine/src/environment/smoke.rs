//! The air at any place and time: that of the hazards and of a computed fire together.

use super::{
    INSTANT, RouteCache, Spot,
    plume::{Plume, plumes},
};
use crate::setup::Setup;
use glam::Vec2;
use outflow_building::{Building, Item, Problem, SpaceId, geometry::point};
use outflow_fire::{Air, Channel, Field, Limits, Moment, NOTICED, Onsets};
use std::sync::Arc;

/// The most hazards in a scenario: a route has one bit for each that it avoids.
pub const MAX_HAZARDS: usize = u64::BITS as usize;

/// The share of their speed that people keep in smoke of this extinction coefficient, in 1/m:
/// Frantzich and Nilsson's fit as FDS+Evac uses it.
pub(crate) fn speed_share(extinction: f32) -> f32 {
    (1.0 - 0.057 / 0.706 * extinction).clamp(0.1, 1.0)
}

pub(crate) struct Smoke {
    building: Arc<Building>,
    pub plumes: Vec<Plume>,
    pub computed: Option<ComputedFire>,
    /// The scenario's, and then the others that rooms have.
    limits: Vec<Limits>,
    /// Which of them each room has; empty if all have the first.
    room_limits: Vec<usize>,
}

/// A fire model's results, and when each place first has what matters.
pub(crate) struct ComputedFire {
    pub field: Field,
    /// Smoke that people notice: at each point, and anywhere in each space and on each sheet.
    noticed: Onsets,
    noticed_in_space: Vec<f32>,
    noticed_on_sheet: Vec<f32>,
    /// For each of the limits.
    too_thick: Vec<Onsets>,
    too_hot: [Onsets; 2],
}

/// The air at one time.
#[derive(Clone, Copy)]
pub(crate) struct Snapshot<'a> {
    smoke: &'a Smoke,
    pub time: f64,
    moment: Moment,
    /// A bit for each plume that is looked at.
    plumes: u64,
}

impl ComputedFire {
    fn new(field: Field, building: &Building, limits: &[Limits]) -> Self {
        let noticed = field.onsets(Channel::Extinction, NOTICED);
        let mut noticed_on_sheet = vec![f32::INFINITY; building.sheets().len()];
        let in_space = building.spaces().iter().map(|space| {
            let outline = space
                .shape
                .exterior()
                .coords()
                .map(|&at| point(at).as_vec2());
            let onset = field.first_onset_within(&noticed, space.sheet, outline);
            noticed_on_sheet[space.sheet] = noticed_on_sheet[space.sheet].min(onset);
            onset
        });
        let too_thick = |limits: &Limits| field.onsets(Channel::Extinction, limits.extinction());
        Self {
            noticed_in_space: in_space.collect(),
            noticed_on_sheet,
            too_thick: limits.iter().map(too_thick).collect(),
            too_hot: [
                field.onsets(Channel::Temperature, limits[0].temperature as f32),
                field.onsets(Channel::Radiation, limits[0].radiation as f32),
            ],
            noticed,
            field,
        }
    }

    /// Seconds from the start at which a spot first has smoke that people notice.
    #[inline]
    pub fn noticed_from(&self, spot: Spot) -> f32 {
        (self.field).onset(&[&self.noticed], spot.sheet as usize, spot.at)
    }

    #[inline]
    pub fn has_reached_space(&self, space: SpaceId, time: f64) -> bool {
        self.noticed_in_space[space.index()] <= time as f32
    }

    #[inline]
    pub fn has_reached_sheet(&self, sheet: u32, time: f64) -> bool {
        self.noticed_on_sheet[sheet as usize] <= time as f32
    }
}

impl Smoke {
    pub fn new(
        setup: &Setup,
        building: &Arc<Building>,
        cache: &RouteCache,
    ) -> Result<Self, Problem> {
        let fire = &setup.fire;
        // A computed fire is one more hazard to those who see it.
        let most = MAX_HAZARDS - usize::from(fire.source.is_some());
        if setup.hazards.len() > most {
            let message = format!("there are more than the limit of {most} hazards");
            return Err(Problem::new(Item::Hazard(most), "", message));
        }
        let (mut limits, mut room_limits) = (vec![fire.limits], Vec::new());
        for room in building
            .rooms()
            .iter()
            .filter(|_| !fire.room_visibility.is_empty())
        {
            let own = fire
                .room_visibility
                .iter()
                .find(|it| Some(it.0) == room.entry);
            let own = Limits {
                visibility: own.map_or(fire.limits.visibility, |own| own.1),
                ..fire.limits
            };
            room_limits.push(
                limits
                    .iter()
                    .position(|&known| known == own)
                    .unwrap_or_else(|| {
                        limits.push(own);
                        limits.len() - 1
                    }),
            );
        }
        let field = (fire.source.as_ref())
            .map(|source| source.field(building, setup.settings.max_time))
            .transpose()
            .map_err(|cause| Problem::new(Item::Fire, "fds", cause))?;
        Ok(Self {
            building: building.clone(),
            plumes: plumes(setup, building, cache)?,
            computed: field.map(|field| ComputedFire::new(field, building, &limits)),
            limits,
            room_limits,
        })
    }

    /// Whether the scenario has any.
    #[inline]
    pub fn exists(&self) -> bool {
        self.computed.is_some() || !self.plumes.is_empty()
    }

    #[inline]
    pub fn at(&self, time: f64) -> Snapshot<'_> {
        let moment = self.computed.as_ref().map(|fire| fire.field.moment(time));
        Snapshot {
            smoke: self,
            time,
            moment: moment.unwrap_or_default(),
            plumes: u64::MAX
                .checked_shr(64 - self.plumes.len() as u32)
                .unwrap_or(0),
        }
    }

    /// The limits that hold at a spot, and their number.
    #[inline]
    pub fn limits_at(&self, spot: Spot) -> (usize, &Limits) {
        let room = (!self.room_limits.is_empty())
            .then(|| self.building.room_at(spot.sheet as usize, spot.at));
        let number = room.flatten().map_or(0, |room| self.room_limits[room]);
        (number, &self.limits[number])
    }

    /// Seconds from the start at which the air at a spot first passes the limits of this number.
    /// Times after `latest` may be given as infinite.
    pub fn untenable_from(&self, spot: Spot, limits: usize, latest: f64) -> f64 {
        let computed = self.computed.as_ref().map_or(f32::INFINITY, |fire| {
            let onsets = [&fire.too_thick[limits], &fire.too_hot[0], &fire.too_hot[1]];
            fire.field.onset(&onsets, spot.sheet as usize, spot.at)
        });
        if self.plumes.is_empty() {
            return computed.into();
        }
        let (mut arrivals, mut count) = ([(0.0, 0); MAX_HAZARDS], 0);
        for arrival in self.arrivals(spot, latest.min(computed.into())) {
            (arrivals[count], count) = (arrival, count + 1);
        }
        arrivals[..count].sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut air = Air::CLEAN;
        let first = arrivals[..count].iter().find(|(_, plume)| {
            air = air.with(self.plumes[*plume].air);
            self.limits[limits].passed_by(&air).contains(&true)
        });
        first.map_or(computed.into(), |first| first.0)
    }

    /// When each plume reaches a spot that does by `latest`, and its index.
    fn arrivals(&self, spot: Spot, latest: f64) -> impl Iterator<Item = (f64, usize)> {
        let point = spot.to_plan(&self.building);
        (self.plumes.iter().zip(0..))
            .filter(move |it| latest.is_infinite() || it.0.may_be_near(point, 0.0, latest))
            .filter_map(move |(plume, index)| Some((plume.arrival(spot, latest)?, index)))
    }

    /// Times after `from` and up to `until` between which the air at a spot changes evenly.
    pub fn changes(&self, spot: Spot, from: f64, until: f64) -> Vec<f64> {
        let frames = self.computed.iter().flat_map(|fire| &fire.field.times);
        let edges = (self.arrivals(spot, until)).flat_map(|(time, _)| [time - 1e3 * INSTANT, time]);
        let mut times = Vec::from_iter(frames.copied().chain(edges).chain([until]));
        times.retain(|&time| from < time && time <= until);
        times.sort_by(f64::total_cmp);
        times
    }

    /// Seconds from the start until which the air is known, in a run of at most `max_time`.
    pub fn horizon(&self, max_time: f64) -> f64 {
        let fire = self.computed.as_ref().filter(|_| self.plumes.is_empty());
        fire.map_or(max_time, |fire| fire.field.end.min(max_time))
    }
}

impl Snapshot<'_> {
    /// The same, and quicker, for spots within `metres` of this one.
    #[must_use]
    pub fn near(mut self, spot: Spot, metres: f32) -> Self {
        if self.plumes != 0 {
            let point = spot.to_plan(&self.smoke.building);
            for (index, plume) in self.smoke.plumes.iter().enumerate() {
                self.plumes &= !(u64::from(!plume.may_be_near(point, metres, self.time)) << index);
            }
        }
        self
    }

    /// Whether any hazard is left to look at.
    pub fn has_plumes(&self) -> bool {
        self.plumes != 0
    }

    fn plumes_at(&self, spot: Spot) -> impl Iterator<Item = &Plume> {
        let mut rest = self.near(spot, 0.0).plumes;
        let all = std::iter::from_fn(move || {
            let plume = self.smoke.plumes.get(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(plume)
        });
        all.filter(move |plume| plume.arrival(spot, self.time).is_some())
    }

    #[inline]
    pub fn air(&self, spot: Spot) -> Air {
        let computed = (self.smoke.computed.as_ref())
            .map(|fire| fire.field.air(spot.sheet as usize, spot.at, self.moment));
        (self.plumes_at(spot)).fold(computed.unwrap_or(Air::CLEAN), |air, it| air.with(it.air))
    }

    /// In 1/m.
    #[inline]
    pub fn extinction(&self, spot: Spot) -> f32 {
        let own = self.computed_extinction(spot.sheet, spot.at);
        (self.plumes_at(spot)).fold(own, |sum, plume| sum + plume.air.extinction)
    }

    /// That of the computed fire alone.
    #[inline]
    pub fn computed_extinction(&self, sheet: u32, at: Vec2) -> f32 {
        let fire = self.smoke.computed.as_ref();
        fire.and_then(|it| {
            it.field
                .value(Channel::Extinction, sheet as usize, at, self.moment)
        })
        .map_or(0.0, |extinction| extinction.max(0.0))
    }
}
