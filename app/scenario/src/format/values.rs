//! Values that can be written in more than one way.

use schemars::JsonSchema;
use serde::Deserialize;

/// Deserialises an enum by whether the value is a number, a text, a list or a table. Serde's
/// untagged enums would do the same, but forget where and why the content was wrong.
macro_rules! by_shape {
    ($name:ident, $expecting:literal, $($shape:ident => $variant:ident),+) => {
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                struct Visitor;
                impl<'de> serde::de::Visitor<'de> for Visitor {
                    type Value = $name;
                    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                        write!(out, "{}", $expecting)
                    }
                    $(by_shape!(@$shape $name::$variant);)+
                }
                input.deserialize_any(Visitor)
            }
        }
    };
    (@number $variant:path) => {
        fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
            Ok($variant(number as f64))
        }
        fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
            Ok($variant(number))
        }
    };
    (@flag $variant:path) => {
        fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
            Ok($variant(flag))
        }
    };
    (@text $variant:path) => {
        fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
            Ok($variant(text.to_owned()))
        }
    };
    (@list $variant:path) => {
        fn visit_seq<A: serde::de::SeqAccess<'de>>(self, list: A) -> Result<Self::Value, A::Error> {
            Deserialize::deserialize(serde::de::value::SeqAccessDeserializer::new(list)).map($variant)
        }
    };
    (@table $variant:path) => {
        fn visit_map<A: serde::de::MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
            Deserialize::deserialize(serde::de::value::MapAccessDeserializer::new(table)).map($variant)
        }
    };
}
pub(super) use by_shape;

/// `[x, y]` in metres.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<f64>")]
#[schemars(with = "[f64; 2]", extend("x-unit" = "m"))]
pub(crate) struct Point(pub(crate) [f64; 2]);

impl TryFrom<Vec<f64>> for Point {
    type Error = String;

    fn try_from(numbers: Vec<f64>) -> Result<Self, String> {
        match numbers[..] {
            [x, y] if x.is_finite() && y.is_finite() => Ok(Self([x, y])),
            [x, y] => Err(format!("coordinates must be finite, not [{x}, {y}]")),
            [] | [_] => Err("a point is two numbers, [x, y]".to_owned()),
            _ => Err("a point is two numbers, [x, y], with no z and no decimal comma".to_owned()),
        }
    }
}

/// Two points, `[[x, y], [x, y]]`.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<Point>")]
#[schemars(with = "[Point; 2]", extend("x-unit" = "m"))]
pub(crate) struct Line(pub(crate) [Point; 2]);

impl TryFrom<Vec<Point>> for Line {
    type Error = &'static str;

    fn try_from(mut points: Vec<Point>) -> Result<Self, Self::Error> {
        if points.len() > 2 {
            points.dedup_by_key(|point| point.0);
        }
        let ends = points.try_into();
        ends.map(Self)
            .or(Err("a line is two points, [[x, y], [x, y]]"))
    }
}

/// Content that is kept in another file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FileName {
    /// The path, relative to the file that names it.
    pub(crate) file: String,
}

/// WKT text, a list of points, or a WKT file.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Area {
    Wkt(String),
    Points(Vec<Point>),
    File(FileName),
}

by_shape!(Area, "WKT text, a list of points or `{ file = \"plan.wkt\" }`",
    text => Wkt, list => Points, table => File);

/// A list of shapes, or all of them in one WKT text or file.
#[derive(JsonSchema)]
#[schemars(untagged, rename = "Shapes")]
pub(crate) enum Areas {
    Wkt(String),
    List(Vec<Area>),
    File(FileName),
}

by_shape!(Areas, "a list of shapes, WKT text or `{ file = \"plan.wkt\" }`",
    text => Wkt, list => List, table => File);

/// A list of points, or a CSV file with the columns `x` and `y`.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Positions {
    Points(Vec<Point>),
    File(FileName),
}

by_shape!(Positions, "a list of points or `{ file = \"people.csv\" }`",
    list => Points, table => File);

/// A whole number; in quotes if it is beyond TOML's 63 bits.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "serde_json::Value", extend("type" = ["integer", "string"], "minimum" = 0))]
pub(crate) struct Seed(pub(crate) u64);

impl TryFrom<toml::Value> for Seed {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let seed = match value {
            toml::Value::Integer(number) => number.try_into().ok(),
            toml::Value::String(digits) => digits.parse().ok(),
            _ => None,
        };
        seed.map(Self).ok_or("a seed is a whole number, 0 or more")
    }
}
