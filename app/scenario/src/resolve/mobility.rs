//! Rigid bodies, goals and looks.

use super::{
    Resolver,
    range::{Range, TIME},
};
use crate::{
    format::{self, Circle, Colours, Goal, GoalPart, Heading, Role},
    key::{Fault, Key},
    limits::{MAX_EXTENT, PEOPLE},
    names,
};
use outflow_building::DVec2;
use outflow_engine::{Appearance, Goals, Headings, Placement, Population, Quantity};
use outflow_sdk::{Catalogue, Kinematics, PedestrianType};
use std::f64::consts::{PI, TAU};

const SIZE: Range = Range::new(0.02, 100.0, " m");
const SPEED: Range = Range::new(0.0, 30.0, " m/s");
const ACCELERATION: Range = Range::new(0.01, 1000.0, " m/s²");
const TURN_RATE: Range = Range::new(0.01, 1000.0, " rad/s");
const DISTANCE: Range = Range::new(0.01, MAX_EXTENT, " m");
const ANGLE: Range = Range::new(-7.0, 7.0, " (radians, not degrees)");

/// Changes the body that a type has inherited.
pub(super) fn body(
    given: &format::Type,
    kind: &mut PedestrianType,
    catalogue: &Catalogue,
    at: &Key,
) -> Result<(), Fault> {
    kind.kinematics = match given.kinematics {
        None => kind.kinematics,
        Some(format::Kinematics::Omni) => Kinematics::Omni,
        Some(format::Kinematics::Diff) => Kinematics::Diff,
        Some(format::Kinematics::Acker) => Kinematics::Acker,
    };
    // A walker who is given wheels starts from the built-in body that has such wheels.
    let alike = (catalogue.types.iter()).find(|known| known.kinematics == kind.kinematics);
    let inherited = kind.chassis.or(alike.and_then(|known| known.chassis));
    let mut chassis = inherited;
    let turns = kind.kinematics != Kinematics::Omni;
    let is_long = kind.kinematics == Kinematics::Acker;
    type Field = fn(&mut outflow_sdk::Chassis) -> &mut f32;
    #[rustfmt::skip]
let keys: [(&str, _, Range, bool, Field); 6] = [
        ("width",          given.width,          SIZE,         true,    |body| &mut body.width),
        ("length",         given.length,         SIZE,         is_long, |body| &mut body.length),
        ("speed",          given.speed,          SPEED,        true,    |body| &mut body.speed),
        ("acceleration",   given.acceleration,   ACCELERATION, true,    |body| &mut body.acceleration),
        ("turn_rate",      given.turn_rate,      TURN_RATE,    turns,   |body| &mut body.turn_rate),
        ("turning_radius", given.turning_radius, DISTANCE,     is_long, |body| &mut body.turning_radius),
    ];
    for (key, value, range, applies, field) in keys {
        let Some(value) = range.optional(value, at, key)? else {
            continue;
        };
        match &mut chassis {
            Some(chassis) if applies => *field(chassis) = value as f32,
            Some(_) => {
                let name = kind.kinematics.name();
                return at.refuse(key, format!("has no use with `{name}` kinematics"));
            }
            None => {
                let advice = "extend `wheelchair`, `bed` or `robot`, or give walkers' `speed` and \
                              `radius` in their population";
                return at.refuse(key, format!("is for rigid bodies: {advice}"));
            }
        }
    }
    if given.length.is_some() && chassis.is_some_and(|body| body.length < body.width) {
        return Err(at.field("length").must("be no less than `width`"));
    }
    kind.chassis = chassis;
    Ok(())
}

/// The points of a ring, which stand in for a population's `count`.
pub(super) fn ring(
    given: &format::Population,
    circle: &Circle,
    at: &Key,
) -> Result<Placement, Fault> {
    let (Some(count), None, None, None) =
        (given.count, given.density, &given.positions, &given.area)
    else {
        return at.refuse(
            "circle",
            "takes a `count`, and no `area`, `density` or `positions`",
        );
    };
    if count > PEOPLE.most as u64 {
        return Err(at.field("count").fault(PEOPLE));
    }
    let radius = DISTANCE.check(circle.radius, &at.field("circle").field("radius"))?;
    let point = |number| {
        DVec2::from(circle.centre.0)
            + DVec2::from_angle(TAU * number as f64 / count as f64) * radius
    };
    Ok(Placement::Positions((0..count).map(point).collect()))
}

impl Resolver<'_> {
    /// Fills in what depends on a population's type, and where it goes.
    pub(super) fn mobility(
        &mut self,
        given: &format::Population,
        population: &mut Population,
        kind: &PedestrianType,
        at: &Key,
    ) -> Result<(), Fault> {
        if let Some(chassis) = kind.chassis {
            if given.speed.is_none() {
                population.speed = Quantity::Fixed(chassis.speed.into());
            }
            if given.radius.is_none() {
                population.radius = Quantity::Fixed(f64::from(chassis.width) / 2.0);
            }
            if given.seated {
                return at.refuse("seated", "is for walkers: give those on wheels `positions`");
            }
            if given.arrival.is_some() {
                let cause = "only walkers can arrive over time";
                return Err(at.field("arrival").fault(cause));
            }
            if given.rate.is_some() {
                return at.refuse("rate", "is for walkers: give those on wheels a `count`");
            }
        } else if given.heading.is_some() {
            return at.refuse("heading", "is for rigid bodies, not for walkers");
        }
        let goal = given.goal.as_ref();
        let goals = goal.map(|goal| goals(goal, given, &population.placement, &at.field("goal")));
        let journey = &mut population.journey;
        journey.goals = goals.transpose()?;
        if journey.goals.is_some() && !given.exits.is_empty() {
            return Err(at.field("goal").fault("give `goal` or `exits`, not both"));
        }
        if let Some(name) = &given.goal_floor {
            if !matches!(journey.goals, Some(Goals::Listed(_))) {
                return at.refuse("goal_floor", "needs a `goal` that is a point or a list");
            }
            journey.goal_floor = Some(self.floors.find(name, &at.field("goal_floor"))?);
        }
        journey.goal_threshold = DISTANCE.optional(given.goal_threshold, at, "goal_threshold")?;
        journey.headings = headings(given, &population.placement, &at.field("heading"))?;
        let never_moves = kind.chassis.is_some_and(|chassis| chassis.speed == 0.0);
        journey.is_obstacle = never_moves || given.role == Some(Role::Obstacle);

        self.appearances.push(Appearance {
            colours: colours(given.colour.as_ref(), &at.field("colour"))?,
            trail: TIME.optional(given.trail, at, "trail")?.unwrap_or(0.0),
            show_goal: given.show_goal,
        });
        Ok(())
    }
}

fn goals(
    goal: &Goal,
    given: &format::Population,
    placement: &Placement,
    at: &Key,
) -> Result<Goals, Fault> {
    let points = match (goal, &given.circle, placement) {
        (Goal::Word(word), Some(circle), Placement::Positions(starts)) if word == "opposite" => {
            let opposite = |&start| DVec2::from(circle.centre.0) * 2.0 - start;
            starts.iter().map(opposite).collect()
        }
        (
            Goal::Word(word),
            _,
            Placement::Count(_) | Placement::Density(_) | Placement::Load { .. },
        ) if word == "random" => {
            return Ok(Goals::Random);
        }
        (Goal::Word(word), ..) => {
            return Err(at.fault(match word.as_str() {
                "opposite" => "an \"opposite\" goal needs a `circle`".to_owned(),
                "random" => "a \"random\" goal needs people who are placed at random".to_owned(),
                _ => names::unknown("goal", word, &["opposite", "random"]),
            }));
        }
        (Goal::List(parts), ..) => match parts[..] {
            [GoalPart::Coordinate(x), GoalPart::Coordinate(y)] if (x + y).is_finite() => {
                vec![DVec2::new(x, y)]
            }
            _ => {
                let point = |part: &GoalPart| match part {
                    GoalPart::Point(point) => Ok(point.0.into()),
                    GoalPart::Coordinate(_) => {
                        Err(at.must("be [x, y] in finite numbers, or a list of such points"))
                    }
                };
                let points = parts.iter().map(point).collect::<Result<_, _>>()?;
                one_or_each(points, placement, at)?
            }
        },
    };
    Ok(Goals::Listed(points))
}

fn headings(
    given: &format::Population,
    placement: &Placement,
    at: &Key,
) -> Result<Headings, Fault> {
    let angles = match (&given.heading, given.circle.as_ref().and(given.count)) {
        (None, None) => return Ok(Headings::Onward),
        (None, Some(count)) => (0..count)
            .map(|number| TAU * number as f64 / count as f64 - PI)
            .collect(),
        (Some(Heading::Word(word)), _) if word == "random" => return Ok(Headings::Random),
        (Some(Heading::Word(word)), _) => {
            return Err(at.fault(names::unknown("heading", word, &["random"])));
        }
        (Some(Heading::Angle(angle)), _) => vec![*angle],
        (Some(Heading::Angles(angles)), _) => one_or_each(angles.clone(), placement, at)?,
    };
    let checked = angles.into_iter().map(|angle| ANGLE.check(angle, at));
    checked.collect::<Result<_, _>>().map(Headings::Listed)
}

fn one_or_each<T>(list: Vec<T>, placement: &Placement, at: &Key) -> Result<Vec<T>, Fault> {
    let people = match placement {
        Placement::Count(count) | Placement::Seated(Some(count)) => *count,
        Placement::Positions(positions) => positions.len(),
        _ => 1,
    };
    match list.len() {
        listed if listed == 1 || listed == people => Ok(list),
        listed => Err(at.must(format!(
            "list one for all or one for each of the {people}, not {listed}"
        ))),
    }
}

fn colours(given: Option<&Colours>, at: &Key) -> Result<Vec<[u8; 3]>, Fault> {
    let names = match given {
        None => &[],
        Some(Colours::One(name)) => std::slice::from_ref(name),
        Some(Colours::Several(names)) => &names[..],
    };
    let colour = |name: &String| match csscolorparser::parse(name).map(|colour| colour.to_rgba8()) {
        Ok([red, green, blue, _]) => Ok([red, green, blue]),
        Err(_) => Err(at.fault(format!(
            "`{name}` is no colour: give a CSS name or \"#rrggbb\""
        ))),
    };
    names.iter().map(colour).collect()
}
