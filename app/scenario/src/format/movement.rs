//! `movement` and `[model]`.

use outflow_engine::{Overrides, Parameter, Parameters};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Map, json};
use std::{borrow::Cow, collections::BTreeMap};

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Movement {
    /// Eager people who close up. Not for design.
    Hurried,
    /// As measured in orderly experiments.
    Observed,
    /// As measured in the drill of a real building.
    Drill,
    /// Capped at the SFPE design flows.
    Design,
}

impl From<Movement> for outflow_engine::Movement {
    fn from(movement: Movement) -> Self {
        match movement {
            Movement::Hurried => Self::Hurried,
            Movement::Observed => Self::Observed,
            Movement::Drill => Self::Drill,
            Movement::Design => Self::Design,
        }
    }
}

/// Values by the keys of [`Parameter::ALL`].
#[derive(Default, Deserialize)]
#[serde(transparent)]
pub(crate) struct ModelValues(pub(crate) BTreeMap<String, f64>);

impl JsonSchema for ModelValues {
    fn schema_name() -> Cow<'static, str> {
        "Model".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let observed = Parameters::new(Default::default(), &Overrides::default()).values();
        let describe = |(parameter, value): (&Parameter, f32)| {
            let value = format!("{value} {}", parameter.unit);
            let description = format!(
                "{} With \"observed\", {}.",
                parameter.meaning,
                value.trim_end()
            );
            let [minimum, maximum] = parameter.range;
            let schema = json!({ "description": description, "type": "number", "minimum": minimum, "maximum": maximum, "x-unit": parameter.unit });
            (parameter.key.to_owned(), schema)
        };
        let properties: Map<_, _> = Parameter::ALL.iter().zip(observed).map(describe).collect();
        json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
    }
}
