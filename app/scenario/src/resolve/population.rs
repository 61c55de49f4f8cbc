//! Who is in the building.

use super::{
    Resolver,
    quantity::{Measure, PRE_MOVEMENT, RADIUS, SPEED, SPEED_DOWN, SPEED_UP},
    range::Range,
    types::DEFAULT_TYPE,
};
use crate::{
    format::{self, Positions},
    key::{Fault, Key},
    limits::PEOPLE,
    names, presets,
};
use outflow_building::DVec2;
use outflow_engine::{Placement, Population};
use outflow_formats::csv;
use outflow_sdk::PedestrianType;
use toml::Value;

const ONE_OF: &str = "give exactly one of `count`, `density`, `load`, `positions` and `rate`";
const DENSITY: Range = Range::new(0.0, 10.0, " people per m² (more do not fit)");
const LOAD: Range = Range::new(0.1, 10_000.0, " m² for each person");

impl Resolver<'_> {
    pub(super) fn populations(
        &mut self,
        all: &[format::Population],
        types: &[PedestrianType],
    ) -> Result<Vec<Population>, Fault> {
        let mut people = 0_usize;
        let populations = self.each(&Key::top("population"), all, |this, given, at| {
            let mut population = this.population(given, at)?;
            let kind = &types[population.pedestrian_type];
            this.mobility(given, &mut population, kind, at)?;
            let (field, count) = match &population.placement {
                Placement::Count(count) if population.source.is_some() => ("rate", *count),
                Placement::Count(count) => ("count", *count),
                Placement::Positions(positions) => ("positions", positions.len()),
                _ => ("", 0),
            };
            let floors = population.each_floor.len().max(1);
            people = people.saturating_add(count.saturating_mul(floors));
            PEOPLE
                .check(people)
                .map_err(|limit| at.field(field).fault(limit))?;
            Ok(population)
        })?;
        let prompt = all.iter().zip(&populations).filter(|(given, population)| {
            given.pre_movement.is_none()
                && given.assistance.is_none()
                && given.rate.is_none()
                && !population.journey.is_obstacle
        });
        let prompt: Vec<_> = prompt.map(|(given, _)| given.name.as_str()).collect();
        if !prompt.is_empty() {
            self.warnings.push(format!(
                "no pre-movement time is given for {}: they set off at the alarm, sooner than \
                 real people do (set `pre_movement`)",
                names::listed(&prompt, 3)
            ));
        }
        Ok(populations)
    }

    fn population(&mut self, given: &format::Population, at: &Key) -> Result<Population, Fault> {
        let source = self.source(given, at)?;
        let placement = match source {
            Some(source) => Placement::Count(source.count()),
            None => self.placement(given, at)?,
        };
        let mut population = Population::new(&given.name, placement);
        population.source = source;
        if let Some(name) = &given.floor {
            match self.floors.matching(name, &at.field("floor"))?[..] {
                [floor] => population.floor = Some(floor),
                ref floors => population.each_floor = floors.to_vec(),
            }
        }
        if let Some(area) = &given.area {
            population.area = Some(self.area(area, &at.field("area"))?);
        }
        if let Some(rooms) = &given.rooms {
            let places = [
                given.area.is_some(),
                given.positions.is_some(),
                given.circle.is_some(),
                given.arrival.is_some(),
            ];
            if places.contains(&true) {
                return at.refuse(
                    "rooms",
                    "says where they start: leave out `area`, `positions`, `circle` and `arrival`",
                );
            } else if rooms.is_empty() {
                return at.refuse("rooms", "is empty: name a room, or leave it out");
            }
            population.rooms = rooms.clone();
        }
        population.movement = given.movement.map(Into::into);
        population.exits = self.exits.find_all(&given.exits, &at.field("exits"))?;
        let type_name = given.r#type.as_deref().unwrap_or(DEFAULT_TYPE);
        population.pedestrian_type = self.types.find(type_name, &at.field("type"))?;

        let mut quantity = |measure: &Measure, quantity: &Option<format::Quantity>| {
            let resolve = |quantity| measure.resolve(quantity, at, &given.name, &mut self.warnings);
            quantity.as_ref().map(resolve).transpose()
        };
        population.speed = quantity(&SPEED, &given.speed)?.unwrap_or(population.speed);
        population.radius = quantity(&RADIUS, &given.radius)?.unwrap_or(population.radius);
        population.pre_movement =
            quantity(&PRE_MOVEMENT, &given.pre_movement)?.unwrap_or(population.pre_movement);
        // A preset for the level brings its stair speeds with it.
        let preset = match &given.speed {
            Some(format::Quantity::Preset(name)) => Some(name),
            Some(format::Quantity::Distribution(given)) => given.preset.as_ref(),
            _ => None,
        };
        let mut on_stairs = |measure: &Measure, own| match (quantity(measure, own)?, preset) {
            (None, Some(name)) => Ok(measure.preset(name)),
            (own, _) => Ok(own),
        };
        population.speed_down = on_stairs(&SPEED_DOWN, &given.speed_down)?;
        population.speed_up = on_stairs(&SPEED_UP, &given.speed_up)?;
        self.habits(given, &mut population, at)?;
        Ok(population)
    }

    fn placement(&mut self, given: &format::Population, at: &Key) -> Result<Placement, Fault> {
        let others = [
            given.density.is_some(),
            given.positions.is_some(),
            given.circle.is_some(),
        ];
        if given.seated {
            if others.contains(&true) || given.load.is_some() || given.arrival.is_some() {
                return at.refuse("seated", "goes with a `count`, or alone for all the seats");
            }
            let count = given
                .count
                .map(|count| count.try_into().unwrap_or(usize::MAX));
            return Ok(Placement::Seated(count));
        }
        if let Some(given_load) = &given.load {
            if others.contains(&true) || given.count.is_some() {
                return Err(at.fault(ONE_OF));
            }
            return load(given_load, &at.field("load"));
        }
        if let Some(circle) = &given.circle {
            return super::mobility::ring(given, circle, at);
        }
        match (given.count, given.density, &given.positions) {
            (Some(count), None, None) => {
                Ok(Placement::Count(count.try_into().unwrap_or(usize::MAX)))
            }
            (None, Some(density), None) => DENSITY
                .check(density, &at.field("density"))
                .map(Placement::Density),
            (None, None, Some(_)) if given.area.is_some() => {
                at.refuse("area", "has no use with `positions`: leave one out")
            }
            (None, None, Some(positions)) => self
                .positions(positions, given, at.field("positions"))
                .map(Placement::Positions),
            _ => Err(at.fault(ONE_OF)),
        }
    }

    fn positions(
        &mut self,
        positions: &Positions,
        given: &format::Population,
        at: Key,
    ) -> Result<Vec<DVec2>, Fault> {
        let name = match positions {
            Positions::Points(points) => return Ok(points.iter().map(|p| p.0.into()).collect()),
            Positions::File(name) => name,
        };
        let source = self.document.open(&at, &name.file)?;
        let csv::Points { rows, floor } = csv::points(&source.text, PEOPLE).map_err(|error| {
            self.document
                .in_file(&at, source.at_row(error.offset, &error.message))
        })?;
        if rows.is_empty() {
            return Err(at.fault(format!("{} lists nobody", name.file)));
        }
        if let (Some(listed), Some(floor)) = (floor, &given.floor)
            && listed != *floor
            && self.floors.find(&listed, &at).is_ok()
        {
            self.warnings.push(format!(
                "population `{}` is placed on its floor `{floor}`, though {} says `{listed}`",
                given.name, name.file
            ));
        }
        let (offsets, points): (_, Vec<_>) = rows.into_iter().unzip();
        let listed = points.iter().map(|point| Value::from(point.to_vec()));
        self.document.inline(&at, Value::Array(listed.collect()));
        self.document.origins.tabulated(at, source, offsets);
        Ok(points.into_iter().map(DVec2::from).collect())
    }
}

fn load(given: &format::Load, at: &Key) -> Result<Placement, Fault> {
    let (area_each, is_gross) = match given {
        format::Load::Area(area) => (LOAD.check(*area, at)?, false),
        format::Load::Preset(name) => {
            let found = (presets::LOADS.iter()).find(|load| presets::is_named(load.0, name));
            let known = presets::LOADS.map(|load| load.0);
            let found =
                found.ok_or_else(|| at.fault(names::unknown("`load` preset", name, &known)))?;
            (found.1, found.2)
        }
    };
    Ok(Placement::Load {
        area_each,
        is_gross,
    })
}
