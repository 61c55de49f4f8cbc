//! The title block of the report.

use super::values::by_shape;
use schemars::JsonSchema;
use serde::Deserialize;

/// What the report says of itself. It has no effect on a run.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Report {
    /// The project's name or number.
    pub(crate) project: Text,
    /// Whom it is for.
    pub(crate) client: Text,
    /// Who made it.
    pub(crate) author: Text,
    /// Who checked it.
    pub(crate) checker: Text,
    /// Its revision, such as "B" or 2.
    pub(crate) revision: Text,
    /// Its date. outflow adds none, so that the same scenario gives the same page.
    pub(crate) date: Text,
    /// Remarks and assumptions, as one text or a list of paragraphs.
    pub(crate) notes: Option<Notes>,
}

/// A text. A whole number or a date may go without quotes.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(try_from = "toml::Value")]
#[schemars(with = "serde_json::Value", extend("type" = ["string", "integer"]))]
pub(crate) struct Text(pub(crate) String);

impl TryFrom<toml::Value> for Text {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::String(text) => Ok(Self(text.trim().to_owned())),
            toml::Value::Integer(_) | toml::Value::Datetime(_) => Ok(Self(value.to_string())),
            // As a number, 1.10 would be 1.1.
            _ => Err("this is a text: put it in quotes"),
        }
    }
}

/// One text or several.
#[derive(JsonSchema)]
#[schemars(untagged)]
pub(crate) enum Notes {
    One(String),
    Several(Vec<String>),
}

by_shape!(Notes, "a text or a list of texts", text => One, list => Several);
