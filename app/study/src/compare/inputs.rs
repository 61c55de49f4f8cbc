//! The inputs in which stored scenarios differ.

use crate::folder::Stored;
use outflow_report::pages::DifferingInput;
use std::collections::{BTreeMap, BTreeSet};
use toml::{Table, Value};

/// The letters of a value that are shown.
const LONGEST: usize = 64;

/// A scenario's values by their entry, such as `exit.north`, and their key in that.
type Values = BTreeMap<(String, String), String>;

/// The scenarios of some batches.
pub(super) struct Inputs(Vec<Values>);

impl Inputs {
    /// An error is the index of a batch whose scenario is missing or was changed.
    pub fn read(batches: &[&Stored]) -> Result<Self, usize> {
        let mut forms = [Self(Vec::new()), Self(Vec::new())];
        for (index, batch) in batches.iter().enumerate() {
            let (manifest, folder) = (&batch.manifest, &batch.folder);
            let text = manifest.source(folder).map_err(|_| index)?;
            let written: Table = text.parse().map_err(|_| index)?;
            let copied = outflow_scenario::written_out(&text).unwrap_or_else(|| written.clone());
            let plugins = (!manifest.plugins.is_empty())
                .then(|| serde_json::json!(manifest.plugins).to_string());
            for (form, table) in forms.iter_mut().zip([written, copied]) {
                let mut values = flatten(&table);
                for (what, value) in [("FDS's results", &manifest.fire), ("plugins", &plugins)] {
                    values.extend(value.clone().map(|it| ((String::new(), what.into()), it)));
                }
                form.0.push(values);
            }
        }
        // A scenario is stored with its repeats written out if one copy was changed.
        let [written, copied] = forms;
        Ok(match copied.differing().len() < written.differing().len() {
            true => copied,
            false => written,
        })
    }

    /// An entry that some designs lack is one row; so is each key in which the others differ.
    pub fn differing(&self) -> Vec<DifferingInput> {
        let keys = BTreeSet::from_iter(self.0.iter().flat_map(Values::keys));
        let mut rows = Vec::new();
        for key @ (entry, field) in keys {
            let mark = (entry.clone(), String::new());
            let has_entry = |values: &&Values| entry.is_empty() || values.contains_key(&mark);
            let among = self.0.iter().filter(|it| field.is_empty() || has_entry(it));
            if BTreeSet::from_iter(among.map(|values| values.get(key))).len() > 1 {
                let absent = |values| match has_entry(&values) {
                    true => "not set",
                    false if field.is_empty() => "absent",
                    false => "–",
                };
                let texts = self
                    .0
                    .iter()
                    .map(|it| it.get(key).map_or(absent(it), String::as_str));
                rows.push(DifferingInput {
                    key: format!("{entry}.{field}").trim_matches('.').into(),
                    values: shortened(&Vec::from_iter(texts)),
                });
            }
        }
        rows
    }

    /// How people move in a design, in words.
    pub fn movement(&self, design: usize) -> String {
        let values = &self.0[design];
        let named = values.get(&(String::new(), "simulation.movement".into()));
        let mut parts = vec![named.map_or("observed", String::as_str).to_owned()];
        for ((entry, field), value) in values {
            match entry.strip_prefix("population.") {
                Some(name) if field == "movement" && *value != parts[0] => {
                    parts.push(format!("{value} for {name}"));
                }
                _ if entry.is_empty() && field.starts_with("model.") => {
                    parts.push(format!("{field} = {value}"));
                }
                _ => {}
            }
        }
        parts.join("; ")
    }
}

fn flatten(scenario: &Table) -> Values {
    let mut values = Values::new();
    let mut add = |entry: &str, field: String, value: &Value| {
        values.insert((entry.to_owned(), field), show(value));
    };
    for (kind, value) in scenario {
        match value {
            _ if ["format", "name", "report"].contains(&kind.as_str()) => {}
            Value::Table(keys) => keys
                .iter()
                .for_each(|(key, it)| add("", format!("{kind}.{key}"), it)),
            Value::Array(entries) => {
                for (keys, number) in entries.iter().filter_map(Value::as_table).zip(1..) {
                    let name = keys.get("name").map_or(format!("{number}"), show);
                    let entry = format!("{kind}.{name}");
                    let is_input =
                        |key: &str| key != "name" && (kind != "population" || key != "reference");
                    let own =
                        Table::from_iter(keys.clone().into_iter().filter(|it| is_input(&it.0)));
                    own.iter()
                        .for_each(|(key, value)| add(&entry, key.clone(), value));
                    add(&entry, String::new(), &"present".into());
                }
            }
            _ => add("", kind.clone(), value),
        }
    }
    values
}

/// The same for values that mean the same: 2 and 2.0, or tables in another order.
fn show(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Float(number) => (number + 0.0).to_string(),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(show)).join(", ")),
        Value::Table(keys) => {
            let fields = keys.iter().map(|(key, it)| format!("{key} = {}", show(it)));
            format!(
                "{{ {} }}",
                Vec::from_iter(BTreeSet::from_iter(fields)).join(", ")
            )
        }
        _ => value.to_string(),
    }
}

/// Long texts are cut to where they start to differ.
fn shortened(texts: &[&str]) -> Vec<String> {
    let long = Vec::from_iter(texts.iter().filter(|it| it.chars().count() > LONGEST));
    let shared = |text: &&&str| {
        text.chars()
            .zip(long[0].chars())
            .take_while(|(a, b)| a == b)
            .count()
    };
    let differing = long.iter().filter(|it| **it != long[0]);
    let skipped = differing
        .map(shared)
        .min()
        .unwrap_or(0)
        .saturating_sub(LONGEST / 2);
    let cut = |text: &&str| match text.chars().count() {
        ..=LONGEST => text.to_string(),
        letters => {
            let part = String::from_iter(text.chars().skip(skipped).take(LONGEST));
            let dots = |is_cut| if is_cut { "…" } else { "" };
            format!(
                "{}{part}{}",
                dots(skipped > 0),
                dots(letters > skipped + LONGEST)
            )
        }
    };
    texts.iter().map(cut).collect()
}
