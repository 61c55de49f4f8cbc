//! Where a group's objects start, and their goals.

use super::{World, group::Objects, point, rectangle};
use outflow_building::DVec2;
use outflow_formats::{Result, yaml::Node};
use outflow_scenario::{
    unknown,
    write::{point as pair, table},
};
use std::f64::consts::{PI, TAU};
use toml::{Table, Value};

/// Metres from the world's edge that the default circle and range keep.
const MARGIN: f64 = 0.5;

const NAMES: [&str; 3] = ["manual", "circle", "random"];

pub(super) enum Spread<'a> {
    /// The group's `state`.
    Manual(Option<&'a Node>),
    /// So many round a centre, at a radius.
    Circle(usize, DVec2, f64),
    /// Between two corners.
    Random([DVec2; 2]),
}

/// The corners that `range_low` and `range_high` give.
pub(super) fn range(map: &Node, default: [DVec2; 2]) -> Result<[DVec2; 2]> {
    let corner = |key, default| {
        map.get(key)
            .map_or(Ok(default), |at| at.state(key).map(point))
    };
    let low = corner("range_low", default[0])?;
    let high = corner("range_high", default[1])?;
    match low.cmple(high).all() {
        true => Ok([low, high]),
        false => Err(map.fault("`range_low` must not be above `range_high`")),
    }
}

impl<'a> Spread<'a> {
    pub fn read(group: &'a Node, count: usize, [low, high]: [DVec2; 2]) -> Result<Self> {
        let Some(given) = group.read("distribution", Node::map)? else {
            return Ok(Self::Manual(group.get("state")));
        };
        match given.read("name", Node::text)?.unwrap_or("manual") {
            "manual" => Ok(Self::Manual(group.get("state"))),
            "random" => range(given, [low + MARGIN, high - MARGIN]).map(Self::Random),
            "circle" => {
                let centre = given.read("center", Node::state)?;
                let radius = given.read("radius", Node::positive)?;
                let centre = centre.map_or(low.midpoint(high), point);
                let radius = radius.unwrap_or((high - low).min_element() / 2.0 - MARGIN);
                Ok(Self::Circle(count, centre, radius))
            }
            other => Err(given.fault(unknown("distribution", other, &NAMES))),
        }
    }

    /// An object's place and heading, unless that is left to chance.
    pub fn start(&self, number: usize) -> Result<[f64; 3]> {
        match *self {
            Self::Manual(Some(states)) => states.choice(number).state("state"),
            Self::Circle(count, centre, radius) => {
                let angle = TAU * number as f64 / count as f64;
                let at = centre + DVec2::from_angle(angle) * radius;
                Ok([at.x, at.y, angle - PI])
            }
            _ => Ok([1.0, 1.0, 0.0]),
        }
    }
}

impl World<'_> {
    /// The keys of a population that say where it starts and where it goes.
    pub(super) fn place(
        &mut self,
        objects: &Objects,
        spread: &Spread,
        size: f64,
        moves: bool,
    ) -> Result<Table> {
        let count = Value::from(objects.numbers.len() as i64);
        let (mut keys, natural_goal) = match *spread {
            Spread::Random(corners) => {
                self.include(corners[0], size);
                self.include(corners[1], size);
                let keys = [
                    ("count", count),
                    ("area", rectangle(corners)),
                    ("heading", "random".into()),
                ];
                (table(keys), "random".into())
            }
            Spread::Circle(all, centre, radius) if all == objects.numbers.len() => {
                self.include(centre, radius + size);
                let circle = table([("centre", pair(centre)), ("radius", radius.into())]);
                let keys = [("count", count), ("circle", circle.into())];
                (table(keys), "opposite".into())
            }
            _ => self.list(objects, spread, size)?,
        };
        if moves {
            let goal = self.goals(objects, spread, size)?;
            keys.insert("goal".into(), goal.unwrap_or(natural_goal));
        }
        Ok(keys)
    }

    fn list(&mut self, objects: &Objects, spread: &Spread, size: f64) -> Result<(Table, Value)> {
        let (mut positions, mut headings, mut opposites) = (Vec::new(), Vec::new(), Vec::new());
        for number in objects.numbers.clone() {
            let state = spread.start(number)?;
            if positions.last() == Some(&pair(point(state))) {
                let message = "two objects start on one spot: give each a `state`, or the group a `distribution`";
                return Err(objects.group.fault(message));
            }
            self.include(point(state), size);
            positions.push(pair(point(state)));
            headings.push(state[2] % TAU);
            if let Spread::Circle(_, centre, radius) = *spread {
                self.include(centre, radius + size);
                opposites.push(pair(centre * 2.0 - point(state)));
            }
        }
        let keys = table([
            ("positions", positions.into()),
            ("heading", headings.into()),
        ]);
        Ok((keys, opposites.into()))
    }

    /// The goals that are written down; without a distribution, IR-SIM's default.
    fn goals(&mut self, objects: &Objects, spread: &Spread, size: f64) -> Result<Option<Value>> {
        let Some(given) = objects.group.get("goal") else {
            let default = matches!(spread, Spread::Manual(_)).then_some(DVec2::new(1.0, 9.0));
            return Ok(default.inspect(|&goal| self.include(goal, size)).map(pair));
        };
        let mut goals = Vec::new();
        let is_shared = given.choices().len() == 1;
        let most = if is_shared { 1 } else { usize::MAX };
        for number in objects.numbers.clone().take(most) {
            let stops = given.choice(number).choices();
            if stops.len() > 1 {
                self.warn("a `goal` of several stops is not supported: only its last is used");
            }
            let goal = point(stops[stops.len() - 1].state("goal")?);
            self.include(goal, size);
            goals.push(pair(goal));
        }
        if given.choices().len() > objects.numbers.end && objects.group.peek("number").is_none() {
            self.warn("`goal` lists more goals than there are objects: the rest are not used");
        }
        let shared = goals.pop_if(|_| is_shared);
        Ok(Some(shared.unwrap_or(goals.into())))
    }
}
