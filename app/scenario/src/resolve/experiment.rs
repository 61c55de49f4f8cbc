//! Sources, journeys, gauges and signs.

use super::{
    Resolver,
    quantity::WAIT,
    range::{Range, TIME},
    storeys::direction,
};
use crate::{
    format::{self, File, StopEntry},
    key::{Fault, Key},
    limits::{GAUGES, MAX_EXTENT, SIGNS, STOPS},
    names::{self, Names},
};
use outflow_engine::{Gauge, GaugeShape, Quantity, Setup, Sign, Source, Stop, StopSite};

const RATE: Range = Range::new(1e-4, 10_000.0, " people a second");
const METRES: Range = Range::new(0.1, MAX_EXTENT, " m");
const SHARE: Range = Range::new(0.0, 1.0, "");

/// What a stop's name may stand for.
struct Targets<'a> {
    places: Names<'a>,
    doors: Names<'a>,
}

impl Resolver<'_> {
    /// A population's source, if it gives a `rate`.
    pub(super) fn source(
        &mut self,
        given: &format::Population,
        at: &Key,
    ) -> Result<Option<Source>, Fault> {
        let Some(rate) = RATE.optional(given.rate, at, "rate")? else {
            let idle = [("from", given.from), ("until", given.until)];
            return match idle.into_iter().find(|it| it.1.is_some()) {
                Some((key, _)) => at.refuse(key, "is for a source: give its `rate`"),
                None => Ok(None),
            };
        };
        let clashes = [
            ("count", given.count.is_some()),
            ("density", given.density.is_some()),
            ("load", given.load.is_some()),
            ("positions", given.positions.is_some()),
            ("circle", given.circle.is_some()),
            ("seated", given.seated),
            ("arrival", given.arrival.is_some()),
            ("group", given.group.is_some()),
            ("goal", given.goal.is_some()),
            ("role", given.role == Some(format::Role::Obstacle)),
            ("assistance", given.assistance.is_some()),
            ("assists", !given.assists.is_empty()),
        ];
        if let Some((key, _)) = clashes.into_iter().find(|clash| clash.1) {
            return at.refuse(
                key,
                "does not go with a source: leave out either it or `rate`",
            );
        }
        let (name, max_time) = (&given.name, self.max_time);
        let from = TIME.optional(given.from, at, "from")?.unwrap_or(0.0);
        let until = TIME.optional(given.until, at, "until")?;
        if from >= max_time {
            return Err(at
                .field("from")
                .must(format!("be before `simulation.max_time`, {max_time} s")));
        } else if until.is_some_and(|until| until <= from) {
            return Err(at.field("until").must(format!("be after `from`, {from} s")));
        } else if until.is_none_or(|until| until >= max_time) {
            self.warnings.push(format!(
                "the source of population `{name}` runs until the time limit of {max_time} s, so its last people cannot get out (set `until`, or `simulation.max_time`)"
            ));
        }
        let until = until.unwrap_or(max_time).min(max_time);
        Ok(Some(Source { rate, from, until }))
    }

    pub(super) fn add_apparatus(&mut self, file: &File, setup: &mut Setup) -> Result<(), Fault> {
        self.add_journeys(file, setup)?;
        let (gauges, signs) = (Key::top("gauge"), Key::top("sign"));
        (GAUGES.check(file.gauge.len())).map_err(|limit| gauges.index(GAUGES.most).fault(limit))?;
        (SIGNS.check(file.sign.len())).map_err(|limit| signs.index(SIGNS.most).fault(limit))?;
        Names::new("gauge").with("gauge", file.gauge.iter().map(|it| &it.name))?;
        Names::new("sign").with("sign", file.sign.iter().map(|it| &it.name))?;
        let surfaces = Names::new("floor or stair")
            .with("floor", setup.plan.floors.iter().map(|it| &it.name))?
            .with("stair", setup.plan.stairs.iter().map(|it| &it.name))?;
        setup.gauges = self.each(&gauges, &file.gauge, |this, given, at| {
            this.gauge(given, &surfaces, at)
        })?;
        setup.signs = self.each(&signs, &file.sign, Self::sign)?;
        Ok(())
    }

    fn gauge(&mut self, given: &format::Gauge, surfaces: &Names, at: &Key) -> Result<Gauge, Fault> {
        Ok(Gauge {
            name: given.name.clone(),
            surface: match &given.floor {
                Some(name) => surfaces.find(name, &at.field("floor"))?,
                None => self.floor_of(None, at)?,
            },
            shape: match (given.line, &given.area) {
                (Some(line), None) => GaugeShape::Line(self.line(line, None, &at.field("line"))?),
                (None, Some(area)) => GaugeShape::Area(self.area(area, &at.field("area"))?),
                _ => return Err(at.fault("give exactly one of `line` and `area`")),
            },
        })
    }

    fn sign(&mut self, given: &format::Sign, at: &Key) -> Result<Sign, Fault> {
        let facing = given.facing.as_ref();
        self.drawn
            .add([given.at.0.into()].into_iter(), &at.field("at"))?;
        Ok(Sign {
            name: given.name.clone(),
            floor: self.floor_of(given.floor.as_deref(), at)?,
            at: given.at.0.into(),
            facing: facing
                .map(|it| direction(it, &at.field("facing")))
                .transpose()?,
            range: METRES.optional(given.range, at, "range")?.unwrap_or(30.0),
            exit: self.exits.find(&given.exit, &at.field("exit"))?,
            compliance: SHARE
                .optional(given.compliance, at, "compliance")?
                .unwrap_or(1.0),
        })
    }

    fn add_journeys(&mut self, file: &File, setup: &mut Setup) -> Result<(), Fault> {
        let targets = Targets {
            places: Names::new("place").with("place", file.place.iter().map(|it| &it.name))?,
            doors: Names::new("door").with("door", setup.plan.doors.iter().map(|it| &it.name))?,
        };
        let mut count = 0;
        for (index, given) in file.population.iter().enumerate() {
            let entry = Key::top("population").index(index);
            let (list, population) = (entry.field("journey"), &mut setup.populations[index]);
            count += given.journey.len();
            STOPS.check(count).map_err(|limit| list.fault(limit))?;
            let mut floor = population.floor;
            for (number, stop) in given.journey.iter().enumerate() {
                let at = list.index(number);
                let short = self.spelt_out(stop, &targets, &at)?;
                let stop = match stop {
                    StopEntry::Stop(stop) => stop.as_ref(),
                    _ => &short,
                };
                check_keys(stop, &at)?;
                if let Some(exit) = &stop.exit {
                    if number + 1 < given.journey.len() {
                        return Err(
                            at.fault(format!("exit `{exit}` can only be a journey's last stop"))
                        );
                    } else if !given.exits.is_empty() || given.goal.is_some() {
                        return Err(at.fault(
                            "a journey that ends at an exit takes no `exits` and no `goal`",
                        ));
                    }
                    population.exits = vec![self.exits.find(exit, &at)?];
                    break;
                } else if given.assistance.is_some() {
                    return entry.refuse(
                        "journey",
                        "has stops, which nobody makes who needs `assistance`",
                    );
                }
                let (site, mut wait) = if let Some(name) = &stop.place {
                    let place = targets.places.find(name, &at)?;
                    let own = &setup.places[place];
                    floor = Some(own.floor);
                    let dwell = file.place[place].dwell.as_ref().map(|_| own.dwell.clone());
                    (StopSite::Place(place), dwell)
                } else if let Some(name) = &stop.door {
                    let door = targets.doors.find(name, &at)?;
                    floor = Some(setup.plan.doors[door].floor);
                    (StopSite::Door(setup.plan.exits.len() + door), None)
                } else {
                    (self.point(stop, &mut floor, &at)?, None)
                };
                if let Some(seconds) = &stop.wait {
                    wait = Some(WAIT.resolve(seconds, &at, &given.name, &mut self.warnings)?);
                }
                let wait = wait.unwrap_or(Quantity::Fixed(0.0));
                population.journey.stops.push(Stop { site, wait });
            }
        }
        Ok(())
    }

    /// The table that a point or a name stands for.
    fn spelt_out(
        &self,
        entry: &StopEntry,
        targets: &Targets,
        at: &Key,
    ) -> Result<format::Stop, Fault> {
        let mut stop = format::Stop::default();
        match entry {
            StopEntry::Point(point) => stop.at = Some(*point),
            StopEntry::Name(name) => {
                let kinds = [&targets.places, &targets.doors, &self.exits];
                let field = match kinds.map(|names| names.has(name)) {
                    [true, false, false] => &mut stop.place,
                    [false, true, _] => &mut stop.door,
                    [false, _, true] => &mut stop.exit,
                    [false, false, false] => {
                        let known = Vec::from_iter(kinds.into_iter().flat_map(Names::all));
                        return Err(at.fault(names::unknown("place, door or exit", name, &known)));
                    }
                    [true, is_door, _] => {
                        let kind = if is_door { "door" } else { "exit" };
                        return Err(at.fault(format!(
                            "`{name}` is a place too: write {{ place = \"{name}\" }} or {{ {kind} = \"{name}\" }}"
                        )));
                    }
                };
                *field = Some(name.clone());
            }
            StopEntry::Stop(_) => {}
        }
        Ok(stop)
    }

    /// `floor` is that of the stop before, and then this one's.
    fn point(
        &mut self,
        stop: &format::Stop,
        floor: &mut Option<usize>,
        at: &Key,
    ) -> Result<StopSite, Fault> {
        let own = match (&stop.floor, *floor) {
            (None, Some(floor)) => floor,
            (None, None) if self.floors.len() > 1 => {
                return Err(
                    at.fault("there are several floors: write { at = [x, y], floor = \"…\" }")
                );
            }
            (name, _) => self.floor_of(name.as_deref(), at)?,
        };
        *floor = Some(own);
        Ok(StopSite::Point {
            floor: own,
            at: stop
                .at
                .map_or_else(Default::default, |point| point.0.into()),
            within: METRES.optional(stop.within, at, "within")?.unwrap_or(0.5),
        })
    }
}

fn check_keys(stop: &format::Stop, at: &Key) -> Result<(), Fault> {
    let named = [&stop.place, &stop.door, &stop.exit]
        .into_iter()
        .flatten()
        .count();
    if named + usize::from(stop.at.is_some()) != 1 {
        Err(at.fault("give exactly one of `at`, `place`, `door` and `exit`"))
    } else if named == 1 && (stop.floor.is_some() || stop.within.is_some()) {
        Err(at.fault("`floor` and `within` go with `at`"))
    } else if stop.wait.is_some() && stop.at.is_none() && stop.place.is_none() {
        at.refuse("wait", "is for a point or a place")
    } else {
        Ok(())
    }
}
