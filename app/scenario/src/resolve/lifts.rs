//! Lifts, and who takes them.

use super::{
    Resolver,
    quantity::LIFT_PATIENCE,
    range::{Range, TIME},
};
use crate::{
    format::{self, File},
    key::{Fault, Key},
    limits::LIFTS,
    names::{self, Names},
};
use geo::Intersects;
use outflow_building::{Lift, Plan, Shaft, Shafts, fits};
use outflow_engine::{Device, LiftService, LiftUse, Population, Setup};
use outflow_sdk::Kinematics;

const SIZE: Range = Range::new(0.6, 10.0, " m");
const PLACES: Range = Range::new(1.0, 200.0, "");
const SPEED: Range = Range::new(0.05, 25.0, " m/s");
const ACCELERATION: Range = Range::new(0.05, 10.0, " m/s²");
const DOOR_TIME: Range = Range::new(0.0, 120.0, " s");
const TRANSFER_TIME: Range = Range::new(0.1, 60.0, " s");
const SHARE: Range = Range::new(0.0, 1.0, "");

const CAPACITY: u32 = 13;
/// A car's square metres: so many, and so many more for each place. That gives 8 places for
/// 1.1 × 1.4 m, 13 for 1.1 × 2.1 m and 21 for 1.4 × 2.4 m, as such cars are rated.
const AREA: [f64; 2] = [0.45, 0.135];

/// The places that a car has.
fn capacity(given: &format::Lift) -> u32 {
    let by_size =
        |[width, depth]: [f64; 2]| ((width * depth - AREA[0]) / AREA[1] + 0.05).max(1.0) as u32;
    given
        .capacity
        .or(given.size.map(by_size))
        .unwrap_or(CAPACITY)
}

impl Resolver<'_> {
    /// Adds the lifts to a plan that has all else, and whose gates are named.
    pub(super) fn add_lifts(&mut self, plan: &mut Plan) -> Result<(), Fault> {
        let (all, top) = (self.lifts, Key::top("lift"));
        if all.is_empty() {
            return Ok(());
        }
        LIFTS
            .check(all.len())
            .map_err(|limit| top.index(LIFTS.most).fault(limit))?;
        Names::new("lift").with("lift", all.iter().map(|it| &it.name))?;
        let mut shafts =
            Shafts::new(plan).map_err(|it| Fault::Located(self.document.origins.locate(&it)))?;
        for (index, given) in all.iter().enumerate() {
            let lift = self.lift(given, &top.index(index), plan, &mut shafts)?;
            plan.lifts.push(lift);
        }
        Ok(())
    }

    fn lift(
        &mut self,
        given: &format::Lift,
        at: &Key,
        plan: &Plan,
        shafts: &mut Shafts,
    ) -> Result<Lift, Fault> {
        let name = &given.name;
        let fault = |field, cause: &str| at.field(field).fault(format!("it {cause}"));
        if self.gates.find(name, at).is_ok() {
            return Err(fault("name", "has the name of an exit, a door or a stair"));
        }
        let floors = self.floors_matching(&given.floors, &at.field("floors"), plan)?;
        match floors[..] {
            [] => {
                return Err(fault(
                    "floors",
                    "stops nowhere: give it two or more `floors`",
                ));
            }
            [only] => {
                let only = &plan.floors[only].name;
                return Err(fault(
                    "floors",
                    &format!("stops only at `{only}`: give it two or more `floors`"),
                ));
            }
            _ => {}
        }
        let line = self.line(given.line, None, &at.field("line"))?;
        let shaft = (shafts.behind(&floors, line)).map_err(|cause| fault("line", &cause))?;
        let doorway = shaft.doorways[0];
        let width = doorway.length();
        if !(SIZE.min..=SIZE.max).contains(&(width + 1e-6)) {
            let cause = format!(
                "has a doorway of {width:.2} m: it must be from {} to {} m",
                SIZE.min, SIZE.max
            );
            return Err(fault("line", &cause));
        }
        PLACES.optional(given.capacity.map(f64::from), at, "capacity")?;
        let size = match given.size {
            Some(size) => {
                size.iter()
                    .try_for_each(|&side| SIZE.check(side, &at.field("size")).map(drop))?;
                size
            }
            None => {
                let area = AREA[0] + AREA[1] * f64::from(capacity(given));
                let width = (0.9 * area.sqrt()).clamp(width, width + 0.5);
                [width, (area / width).max(SIZE.min)]
            }
        };
        if f64::from(capacity(given)) > 8.0 * size[0] * size[1] {
            let cause = format!(
                "has no room for {} people in {} by {} m",
                capacity(given),
                size[0],
                size[1]
            );
            return Err(fault("capacity", &cause));
        }
        let lift = Lift {
            name: name.clone(),
            discharge: self.discharge(given, at, plan, &floors)?,
            line: [doorway.a, doorway.b],
            floors,
            size,
        };
        plan.check_doorway(&lift)
            .map_err(|cause| fault("line", &cause))?;
        // Only a warning: the car's own room changes no result, and its `size` may be a guess.
        let [half, depth] = [size[0] / 2.0 - Shaft::WALL, size[1] - Shaft::WALL];
        let heights = [0, lift.floors.len() - 1].map(|at| plan.floors[lift.floors[at]].elevation);
        let what = format!("lift `{name}`");
        let taken = shafts.take(what.clone(), &shaft, [[-half, half], [0.0, depth]], heights);
        let car = shaft.rect([-half, half], [Shaft::WALL, depth]);
        let hits_landing = (plan.enclosures.iter())
            .any(|it| lift.floors.contains(&it.floor) && it.shape.intersects(&car));
        let cause = (taken.err()).or(hits_landing.then(|| "hits a stairwell".to_owned()));
        (self.warnings).extend(cause.map(|cause| format!("{what} {cause}")));
        Ok(lift)
    }

    fn discharge(
        &mut self,
        given: &format::Lift,
        at: &Key,
        plan: &Plan,
        floors: &[usize],
    ) -> Result<usize, Fault> {
        if let Some(name) = &given.discharge {
            let (at, floor) = (
                at.field("discharge"),
                self.floors.find(name, &at.field("discharge"))?,
            );
            return (floors.contains(&floor).then_some(floor))
                .ok_or_else(|| at.must("be one of its `floors`"));
        }
        let has_exit = |floor: &usize| plan.exits.iter().any(|exit| exit.floor == *floor);
        Ok(floors.iter().copied().find(has_exit).unwrap_or_else(|| {
            let (name, lowest) = (&given.name, &plan.floors[floors[0]].name);
            self.warnings.extend((given.open != Some(false)).then(|| {
                format!("lift `{name}` stops at no floor with an exit, so it unloads at its lowest, `{lowest}` (set `discharge`)")
            }));
            floors[0]
        }))
    }

    /// The lifts that a name with `*` means: by their own names, or by their bank's unless it means a gate.
    pub(super) fn lifts_matching(&self, pattern: &str) -> Vec<usize> {
        let is_gate = || self.gates.matching(pattern, &Key::default()).is_ok();
        let is_meant = |it: &format::Lift| {
            fits(pattern, &it.name)
                || it
                    .bank
                    .as_ref()
                    .is_some_and(|bank| fits(pattern, bank) && !is_gate())
        };
        (0..self.lifts.len())
            .filter(|&lift| is_meant(&self.lifts[lift]))
            .collect()
    }

    /// The gates that a name with `*` means, which may be none if it means lifts.
    pub(super) fn gates_or_lifts(&self, pattern: &str, at: &Key) -> Result<Vec<usize>, Fault> {
        self.gates.matching(pattern, at).or_else(|fault| {
            let lifts = Vec::from_iter(self.lifts.iter().map(|it| it.name.as_str()));
            match names::nearest(pattern, lifts.iter().copied()) {
                _ if !self.lifts_matching(pattern).is_empty() => Ok(Vec::new()),
                Some(_) => Err(at.fault(names::unknown("lift", pattern, &lifts))),
                None => Err(fault),
            }
        })
    }

    pub(super) fn lift_use(
        &mut self,
        given: &format::Population,
        at: &Key,
    ) -> Result<LiftUse, Fault> {
        let lifts = |patterns: &[String]| {
            Vec::from_iter(patterns.iter().flat_map(|it| self.lifts_matching(it)))
        };
        let (mut via, avoid) = (lifts(&given.via), lifts(&given.avoid));
        via.retain(|lift| !avoid.contains(lift));
        let patience = given.lift_patience.as_ref();
        let patience =
            patience.map(|it| LIFT_PATIENCE.resolve(it, at, &given.name, &mut self.warnings));
        Ok(LiftUse {
            share: SHARE.optional(given.lift_share, at, "lift_share")?,
            patience: patience.transpose()?,
            via,
            avoid,
        })
    }

    /// Says how the lifts of a finished setup run.
    pub(super) fn add_services(&mut self, file: &File, setup: &mut Setup) -> Result<(), Fault> {
        for (index, given) in file.lift.iter().enumerate() {
            let mut service = self.service(index, given, setup)?;
            for event in &file.event {
                let name = event.open.as_ref().or(event.close.as_ref());
                let is_meant = name.is_some_and(|name| self.lifts_matching(name).contains(&index));
                service
                    .changes
                    .extend(is_meant.then_some((event.time, event.open.is_some())));
            }
            service.changes.sort_by(|a, b| a.0.total_cmp(&b.0));
            setup.lifts.push(service);
        }
        for (index, population) in setup.populations.iter().enumerate() {
            let doubt = idle_keys(population, index, setup);
            (self.warnings)
                .extend(doubt.map(|doubt| format!("population `{}` {doubt}", population.name)));
        }
        Ok(())
    }

    fn service(
        &mut self,
        index: usize,
        given: &format::Lift,
        setup: &Setup,
    ) -> Result<LiftService, Fault> {
        let (at, lift) = (&Key::top("lift").index(index), &setup.plan.lifts[index]);
        let mut priority = Vec::new();
        for (place, pattern) in given.priority.iter().enumerate() {
            let at = at.field("priority").index(place);
            let floors = self.floors.matching(pattern, &at)?;
            let first = Vec::from_iter(lift.landings().filter(|floor| floors.contains(floor)));
            if first.is_empty() {
                return Err(at.fault(format!("it takes nobody in at `{pattern}`")));
            }
            priority.extend(first.into_iter().rev());
        }
        priority.extend(
            lift.floors
                .iter()
                .rev()
                .filter(|&&floor| floor != lift.discharge),
        );
        for (kind, &places) in &given.places {
            let at = at.field("places").field(kind);
            self.types.find(kind, &at)?;
            PLACES.check(places.into(), &at)?;
        }
        let doorway = lift.line[0].distance(lift.line[1]);
        let passes = |it: &Population| 2.0 * it.radius.quantile(0.5, 0.5) <= doorway + 1e-3;
        let is_in_bank = |other: &format::Lift| given.bank.is_some() && other.bank == given.bank;
        Ok(LiftService {
            bank: self.lifts.iter().position(is_in_bank).unwrap_or(index),
            open: given.open.unwrap_or(true),
            changes: Vec::new(),
            start: TIME.optional(given.start, at, "start")?.unwrap_or(0.0),
            priority,
            capacity: capacity(given),
            places: (setup.populations.iter())
                .map(|it| places(it, setup, given).filter(|_| passes(it)))
                .collect(),
            speed: SPEED.optional(given.speed, at, "speed")?.unwrap_or(1.0),
            acceleration: (ACCELERATION.optional(given.acceleration, at, "acceleration")?)
                .unwrap_or(1.0),
            door_time: DOOR_TIME
                .optional(given.door_time, at, "door_time")?
                .unwrap_or(5.3),
            transfer_time: (TRANSFER_TIME.optional(given.transfer_time, at, "transfer_time")?)
                .unwrap_or(1.0),
        })
    }
}

/// The places that one of a population takes, unless they do not go into a car of the given size.
/// A type that is not listed takes those of the wheelchair or the bed that it is like.
fn places(population: &Population, setup: &Setup, given: &format::Lift) -> Option<u32> {
    let kind = &setup.types[population.pedestrian_type];
    let device = (population.assistance.as_ref()).map_or(Device::Own, |it| it.device);
    let (like, usual) = match (device, kind.kinematics) {
        (Device::Stretcher | Device::RescueSheet, _) | (_, Kinematics::Acker) => ("bed", 10),
        (Device::EvacuationChair | Device::CarryChair, _) | (_, Kinematics::Diff) => {
            ("wheelchair", 4)
        }
        _ => return Some(given.places.get(&kind.name).copied().unwrap_or(1)),
    };
    let own = (given.places.get(&kind.name)).filter(|_| device == Device::Own);
    let listed = own.or(given.places.get(like)).copied();
    let Some(car) = given.size else {
        return listed.or(Some(usual));
    };
    let body = match kind.chassis {
        Some(chassis) => [chassis.width, chassis.length].map(f64::from),
        None => [2.0 * population.radius.quantile(0.5, 0.5), device.length()],
    };
    // One more than its floor has room for must be more than its places too.
    let fitting = in_rows(body, car);
    (fitting > 0).then(|| listed.unwrap_or(usual.max(capacity(given) / (fitting + 1) + 1)))
}

/// How many bodies stand in a car, lengthways or across. Both are `[width, length]` in metres.
fn in_rows([width, length]: [f64; 2], car: [f64; 2]) -> u32 {
    let count = |room: f64, each: f64| (room / each + 1e-3) as u32;
    let rows = |[across, along]: [f64; 2]| count(across, width) * count(along, length.max(width));
    rows(car).max(rows([car[1], car[0]]))
}

/// The end of a sentence about a population whose wish for a lift comes to nothing.
fn idle_keys(population: &Population, index: usize, setup: &Setup) -> Option<&'static str> {
    let LiftUse {
        share,
        patience,
        via,
        avoid,
    } = &population.lifts;
    let is_on_wheels = setup.types[population.pedestrian_type].chassis.is_some();
    let would_ride = share.map_or(is_on_wheels || !via.is_empty(), |share| share > 0.0);
    let staff = (population.assistance.as_ref()).map_or(0, |it| it.staff as u32);
    let theirs = (setup.lifts.iter().enumerate())
        .filter(|(lift, it)| it.ever_runs() && !avoid.contains(lift));
    let mut fits = theirs
        .map(|(_, it)| it.places[index].is_some_and(|places| places + staff <= it.capacity))
        .peekable();
    if !would_ride {
        (patience.is_some() && share.is_none())
            .then_some("gives `lift_patience`, which has no effect without `lift_share`")
    } else if fits.peek().is_none() {
        (share.is_some() || !via.is_empty())
            .then_some("would take a lift, but none that it may use is ever in service")
    } else {
        (!fits.any(|fits| fits))
            .then_some("fits in no lift: see the cars' `capacity`, `places` and `size`, and the width of their `line`")
    }
}
