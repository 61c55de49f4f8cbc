//! The keys of each kind of entry, as the scenario's schema describes them.

mod typed;

use crate::{LISTS, Step, TABLES};
use serde_json::Value;
use std::{collections::HashMap, sync::LazyLock};

/// What sort of value a key takes, and so how a panel may ask for it. All can be typed as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `true` or `false`.
    Flag,
    /// A whole number.
    Whole,
    /// A number.
    Number,
    /// Any text, or the name of another entry.
    Text,
    /// One of its `choices`.
    Choice,
    /// A number, a preset, or a distribution with the keys in its `fields`.
    Quantity,
    /// Names with commas between them.
    Names,
    /// Points, lines or areas.
    Geometry,
    /// A table: with its `fields`, or with keys of the user's choice if it has none.
    Table,
    /// A list. Its `fields` are those of an item that is a table.
    List,
    /// One of several sorts, which its help tells.
    Other,
}

/// One key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// As it is written.
    pub name: String,
    /// What it means, in a sentence or two.
    pub help: String,
    /// Such as `m/s`. Empty for a pure number, and for what is no number.
    pub unit: String,
    /// What it takes.
    pub form: Form,
    /// The words that it takes. [`Document::choices`](crate::Document::choices) adds names.
    pub choices: Vec<String>,
    /// What holds if it is left out, as a value or in words.
    pub default: Option<String>,
    /// Whether its table must have it.
    pub is_required: bool,
    /// The keys within it.
    pub fields: Vec<Field>,
    /// The JSON types that it may have; none for any.
    types: Vec<String>,
    /// An item of the list, or a value under a key of the user's choice.
    item: Option<Box<Field>>,
}

/// The keys of one of the [`LISTS`] or [`TABLES`] in the order of the reference, or with `""` those
/// of [`EntryId::TOP`](crate::EntryId::TOP).
pub fn fields(kind: &str) -> &'static [Field] {
    KINDS.get(kind).map_or(&[], |kind| &kind.fields)
}

static KINDS: LazyLock<HashMap<&str, Field>> = LazyLock::new(|| {
    let schema = outflow_scenario::schema();
    let mut top = Field::new(&schema, "", &schema, "");
    let mut kinds = HashMap::new();
    for kind in LISTS.into_iter().chain(TABLES) {
        let own = top.fields.extract_if(.., |field| field.name == kind).next();
        let own = own.map(|it| {
            if it.form == Form::List {
                it.item.map(|it| *it)
            } else {
                Some(it)
            }
        });
        kinds.extend(own.flatten().map(|mut own| {
            own.fields
                .retain(|field| !IDLE.contains(&(kind, &*field.name)));
            (kind, own)
        }));
    }
    top.fields.retain(|field| field.name != "format");
    kinds.insert("", top);
    kinds
});

/// Exits share the schema of doors, but not these keys.
const IDLE: [(&str, &str); 2] = [("exit", "one_way"), ("exit", "stops_smoke")];

/// The key at a path within an entry.
fn field_at(kind: &str, path: &[Step]) -> Option<&'static Field> {
    path.iter().try_fold(KINDS.get(kind)?, |outer, step| {
        let is_named = |field: &&Field| matches!(step, Step::Field(name) if *name == field.name);
        outer.fields.iter().find(is_named).or(outer.item.as_deref())
    })
}

/// A schema and all that it refers to or offers as alternatives.
fn branches<'a>(root: &'a Value, schema: &'a Value) -> Vec<&'a Value> {
    let named = (schema["$ref"].as_str()).and_then(|it| root.pointer(it.strip_prefix('#')?));
    let listed = ["allOf", "anyOf", "oneOf"].map(|key| schema[key].as_array());
    let inner = named
        .into_iter()
        .chain(listed.into_iter().flatten().flatten());
    [schema]
        .into_iter()
        .chain(inner.flat_map(|it| branches(root, it)))
        .collect()
}

impl Field {
    /// A number has the `unit` of the key that it is within, unless it says otherwise.
    fn new(root: &Value, name: &str, schema: &Value, unit: &str) -> Self {
        let all = branches(root, schema);
        let texts = |key: &str| {
            let values = all.iter().map(|it| &it[key]);
            let values = values.flat_map(|it| {
                it.as_array()
                    .map_or(std::slice::from_ref(it), Vec::as_slice)
            });
            Vec::from_iter(values.filter_map(Value::as_str).map(str::to_owned))
        };
        let is = |names: &[&str]| {
            texts("$ref")
                .iter()
                .any(|it| names.iter().any(|name| it.rsplit('/').next() == Some(name)))
        };
        let (types, required) = (texts("type"), texts("required"));
        let has = |own: &str| types.iter().any(|it| it == own);
        let unit = texts("x-unit")
            .into_iter()
            .next()
            .unwrap_or(unit.to_owned());
        let items = all
            .iter()
            .flat_map(|it| [&it["items"], &it["additionalProperties"]]);
        let item = items.into_iter().find(|it| it.is_object() || **it == true);
        let item = item.map(|item| Box::new(Self::new(root, "", item, &unit)));
        let keys = all
            .iter()
            .filter_map(|it| it["properties"].as_object())
            .flatten();
        let fields = keys.map(|(name, schema)| Self {
            is_required: required.contains(name),
            ..Self::new(root, name, schema, &unit)
        });
        let mut fields = Vec::from_iter(fields);
        let choices = [texts("enum"), texts("const")].concat();
        let is_only = |own: &str| has(own) && types.iter().all(|it| it == own);
        let form = match item.as_ref().map(|it| it.form) {
            _ if is(&["Area", "Shapes", "Positions", "Point", "Line"]) => Form::Geometry,
            _ if is(&["Quantity"]) => Form::Quantity,
            _ if is(&["Text"]) => Form::Text,
            _ if is(&["Seed"]) || is_only("integer") => Form::Whole,
            _ if !choices.is_empty() => Form::Choice,
            _ if is_only("boolean") => Form::Flag,
            _ if is_only("number") => Form::Number,
            _ if is_only("string") => Form::Text,
            _ if is_only("object") => Form::Table,
            Some(Form::Text) if is_only("array") => Form::Names,
            Some(Form::Geometry) if is_only("array") => Form::Geometry,
            _ if is_only("array") => Form::List,
            _ => Form::Other,
        };
        match (form, &item) {
            (Form::Geometry, _) => fields.clear(),
            (Form::List, Some(item)) => fields.clone_from(&item.fields),
            _ => {}
        }
        let help = texts("description").into_iter().next();
        let help = help
            .or(item.as_ref().map(|it| it.help.clone()))
            .unwrap_or_default();
        let is_measured = has("number") || has("integer") || has("array") && form != Form::Names;
        Self {
            name: name.to_owned(),
            default: default_in(&help)
                .or_else(|| schema["default"].as_bool().map(|it| it.to_string())),
            help,
            unit: match form {
                Form::Geometry => "m".to_owned(),
                _ if is_measured => unit,
                _ => String::new(),
            },
            form,
            choices,
            is_required: false,
            fields,
            types,
            item,
        }
    }

    fn takes(&self, json_type: &str) -> bool {
        self.types.is_empty() || self.types.iter().any(|it| it == json_type)
    }
}

/// The help is the one place that states a default, as in "Default 0.2." or "Default: the lowest."
fn default_in(help: &str) -> Option<String> {
    if let Some((_, value)) = help.split_once("With \"observed\", ") {
        return Some(format!(
            "{} if observed",
            value.split(' ').next()?.trim_end_matches('.')
        ));
    }
    let (_, rest) = help
        .rsplit_once("Default")
        .or(help.rsplit_once("by default"))?;
    let rest = rest.split(';').next()?.trim_matches([':', '.', ' ']);
    let word = rest.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    Some(word.unwrap_or(rest).to_owned())
}
