//! Between shapes and the values that say them.

use crate::{Error, Geometry, Key, Result, Step, document::floors::number};
use glam::DVec2;
use outflow_formats::wkt;
use outflow_scenario::write;
use toml::Value;

/// What a key draws.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Point,
    Points,
    /// One point or several.
    Goal,
    Line,
    Lines,
    Area,
    Areas,
}

impl Role {
    pub fn of(path: &[Step]) -> Option<Self> {
        let (field, is_item) = match path {
            [.., Step::Field(field)] => (field, false),
            [.., Step::Field(field), Step::Index(_)] => (field, true),
            _ => return None,
        };
        Some(match (field.as_str(), is_item) {
            ("at" | "one_way" | "centre" | "center", false) => Self::Point,
            ("journey" | "positions", true) => Self::Point,
            ("positions", false) => Self::Points,
            ("goal", false) => Self::Goal,
            ("line", false) | ("walls" | "through", true) => Self::Line,
            ("walls" | "through", false) => Self::Lines,
            ("walkable" | "area", false) | ("obstacles", true) => Self::Area,
            ("obstacles", false) => Self::Areas,
            _ => return None,
        })
    }

    /// Whether a value is geometry: `one_way`, `goal` and a journey's stops may be words too.
    pub(super) fn is_drawn(self, value: &Value) -> bool {
        value.is_array() || !matches!(self, Self::Point | Self::Goal)
    }

    /// The role of each item, for a list of shapes.
    pub(super) fn item(self) -> Option<Self> {
        match self {
            Self::Points | Self::Goal => Some(Self::Point),
            Self::Lines => Some(Self::Line),
            Self::Areas => Some(Self::Area),
            Self::Point | Self::Line | Self::Area => None,
        }
    }
}

pub(super) fn role(key: &Key) -> Result<Role> {
    Role::of(&key.0).ok_or_else(|| Error::refused(format!("`{}` holds no shapes", key.label())))
}

pub(super) fn point(value: &Value) -> Result<DVec2, String> {
    let numbers = match value.as_array().map(Vec::as_slice) {
        Some([x, y]) => number(x).zip(number(y)).map(DVec2::from),
        _ => None,
    };
    (numbers.filter(|it| it.is_finite())).ok_or_else(|| "a point is two numbers, [x, y]".into())
}

pub(super) fn from_wkt(role: Role, text: &str) -> Result<Vec<Geometry>, String> {
    let parts = wkt::read(text).map_err(|error| error.message)?.parts;
    Ok(parts
        .into_iter()
        .flat_map(|it| in_role(role, it.geometry))
        .collect())
}

/// A line is an outline and a polygon is walls, if the key calls for that.
pub(super) fn in_role(role: Role, shape: Geometry) -> Vec<Geometry> {
    let open = |mut ring: Vec<DVec2>| {
        if ring.len() > 1 && ring.first() == ring.last() {
            ring.pop();
        }
        ring
    };
    match (role.item().unwrap_or(role), shape) {
        (Role::Area, Geometry::Line(ring)) => vec![Geometry::Polygon(vec![open(ring)])],
        (Role::Area, Geometry::Polygon(rings)) => {
            vec![Geometry::Polygon(rings.into_iter().map(open).collect())]
        }
        (Role::Line, Geometry::Polygon(rings)) => rings.into_iter().map(Geometry::Line).collect(),
        (_, shape) => vec![shape],
    }
}

/// One point, line or area, in the form of the `old` value if that can say it.
pub(super) fn written(role: Role, shapes: &[Geometry], old: Option<&Value>) -> Result<Value> {
    let mut shapes = shapes.to_vec();
    (shapes.iter_mut()).for_each(|shape| shape.transform(|point| point.map(tidy)));
    let rings = |shape: &Geometry| match shape {
        Geometry::Polygon(rings) if rings.iter().map(Vec::len).min() >= Some(3) => {
            Some(rings.clone())
        }
        _ => None,
    };
    let polygons: Option<Vec<_>> = shapes.iter().map(rings).collect();
    match (role, &shapes[..], polygons) {
        (Role::Point, [Geometry::Point(point)], _) => Ok(write::point(*point)),
        (Role::Line, [Geometry::Line(line)], _) => Ok(write::points(line)),
        (Role::Area, _, Some(polygons)) => Ok(match (old, write::area(&polygons)) {
            (Some(Value::String(_)), _) => wkt::write(&polygons).into(),
            (Some(Value::Array(old)), Value::Array(mut ring)) => {
                let [first, last] = [old.first(), old.last()].map(|it| it.map(point));
                let was_closed = old.len() > 3 && first == last;
                ring.extend(ring.first().cloned().filter(|_| was_closed));
                ring.into()
            }
            (_, area) => area,
        }),
        (Role::Area, ..) => Err(Error::refused("an area has at least three corners")),
        _ => Err(Error::refused("that key takes another kind of shape")),
    }
}

/// Drops the last bits that arithmetic leaves, as in 0.30000000000000004.
fn tidy(metres: f64) -> f64 {
    let round = (metres * 1e6).round() / 1e6;
    match (metres - round).abs() <= 1e-11 + metres.abs() * 1e-15 {
        true => round + 0.0,
        false => metres,
    }
}

/// The files that a value takes its shapes from.
pub(super) fn files_in(value: &Value) -> Vec<String> {
    let items = value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice);
    let names = items.iter().filter_map(|item| item.get("file")?.as_str());
    names.map(str::to_owned).collect()
}
