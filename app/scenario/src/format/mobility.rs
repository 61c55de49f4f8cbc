//! The values that describe rigid bodies, goals and looks.

use super::{Point, values::by_shape};
use schemars::JsonSchema;
use serde::Deserialize;

/// How a body can move.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kinematics {
    /// In any direction, as a walker does.
    Omni,
    /// Forwards and turning on the spot, as a wheelchair does.
    Diff,
    /// Within a turning circle, as a bed does.
    Acker,
}

/// What a population is there for.
#[derive(Clone, Copy, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    /// The run waits for them, and counts them.
    Agent,
    /// They are only there to be avoided.
    Obstacle,
}

/// A ring to stand on, evenly spaced from its east anticlockwise, and facing its centre.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Circle {
    #[serde(alias = "center")]
    pub(crate) centre: Point,
    /// Metres.
    #[schemars(extend("x-unit" = "m"))]
    pub(crate) radius: f64,
}

/// A point for all, a list with a point for each, "opposite" or "random".
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Goal {
    Word(String),
    List(Vec<GoalPart>),
}

by_shape!(Goal, "a point, a list of points, \"opposite\" or \"random\"", text => Word, list => List);

#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum GoalPart {
    Coordinate(f64),
    Point(Point),
}

by_shape!(GoalPart, "a number or a point", number => Coordinate, list => Point);

/// Radians for all, a list with one angle for each, or "random".
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Heading {
    Angle(f64),
    Angles(Vec<f64>),
    Word(String),
}

by_shape!(Heading, "an angle, a list of angles or \"random\"",
    number => Angle, list => Angles, text => Word);

/// A CSS colour, or a list of them that is given out in turn.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Colours {
    One(String),
    Several(Vec<String>),
}

by_shape!(Colours, "a colour or a list of colours", text => One, list => Several);
