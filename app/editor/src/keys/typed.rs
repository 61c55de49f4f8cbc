//! Values as the text that a user reads and types.

use super::{Field, Form, field_at};
use crate::{Document, EntryId, Error, Key, Result, Step};
use outflow_formats::text;
use outflow_scenario::{misfit, presets_for, write::readable};
use toml::{Table, Value};

/// The keys that the numbers after a distribution's name stand for. Two more are a `min` and a `max`.
const SHORTHANDS: [(&str, &[&str]); 5] = [
    ("uniform", &["min", "max"]),
    ("normal", &["mean", "sd"]),
    ("lognormal", &["mean", "sd"]),
    ("weibull", &["scale", "shape"]),
    ("triangular", &["min", "mode", "max"]),
];

impl Document {
    /// The value at a key as [`Self::set_text`] takes it; empty if it is not written. A text has no
    /// quotes, and names have commas between them.
    pub fn text(&self, id: EntryId, key: impl Into<Key>) -> String {
        let key = key.into();
        let is_plain =
            |name: &&str| !name.contains([',', '[']) && name.trim() == *name && !name.is_empty();
        match (self.get(id, &key), field_at(id.kind, &key.0)) {
            (None, _) => String::new(),
            (Some(Value::String(text)), _) => text.clone(),
            (Some(number @ Value::Float(_)), _) => number.to_string(),
            (Some(list @ Value::Array(items)), Some(field)) if field.form == Form::Names => {
                let names: Option<Vec<_>> = items
                    .iter()
                    .map(|it| it.as_str().filter(is_plain))
                    .collect();
                names.map_or_else(|| readable(list), |names| names.join(", "))
            }
            (Some(value), _) => readable(value),
        }
    }

    /// Sets a key from what was typed, or removes it if that is nothing. It takes TOML, in which
    /// the outermost quotes or brackets may be left out; a number with its unit or a decimal comma;
    /// and a distribution as in `uniform 30 90`. Whether the value is in range is for the check to say.
    pub fn set_text(&mut self, id: EntryId, key: impl Into<Key>, typed: &str) -> Result {
        let (key, trimmed) = (key.into(), typed.trim());
        let (field, label) = (field_at(id.kind, &key.0), key.label());
        let is_sound = |value: &Value| complaint(id, &key, value).is_none();
        if typed == self.text(id, &key) && self.get(id, &key).is_none_or(is_sound) {
            return Ok(());
        } else if trimmed.is_empty() {
            return match field.is_some_and(|it| it.is_required) && key.0.len() == 1 {
                true => Err(Error::refused(format!("`{label}` is required"))),
                false => self.remove(id, key),
            };
        }
        let field =
            field.ok_or_else(|| Error::refused(format!("there is no key `{label}` here")))?;
        let value = field.read(trimmed);
        let value = value.map_err(|cause| Error::refused(format!("`{label}`: {cause}")))?;
        if let Some(complaint) = complaint(id, &key, &value) {
            return Err(Error::Refused(complaint));
        }
        match (
            &key.0[..],
            self.get(id, Key(key.0[..key.0.len().max(1) - 1].to_vec())),
        ) {
            // A key of a distribution that was a preset, which it then adds to.
            ([outer @ .., Step::Field(name)], Some(Value::String(preset))) if name == "offset" => {
                let keys = [
                    ("preset".to_owned(), preset.as_str().into()),
                    (name.clone(), value),
                ];
                self.set(id, Key(outer.to_vec()), Table::from_iter(keys))
            }
            _ => self.set(id, key, value),
        }
    }

    /// What a key may say: its own words, its presets, or the names of the entries that it can mean.
    /// Types beyond those of the scenario are the catalogue's to add.
    pub fn choices(&self, id: EntryId, key: impl Into<Key>) -> Vec<String> {
        let key = key.into();
        let (label, words) = (
            key.label(),
            field_at(id.kind, &key.0).map(|it| it.choices.clone()),
        );
        let presets = match id.kind {
            "population" => presets_for(label.trim_end_matches(".preset")),
            _ => Vec::new(),
        };
        let presets = presets.into_iter().map(str::to_owned).collect();
        [words.unwrap_or_default(), presets, self.nameable(id, &key)].concat()
    }
}

/// Why the format does not take a value at a key, whatever else the entry has.
fn complaint(id: EntryId, key: &Key, value: &Value) -> Option<String> {
    let first = |step| match step {
        Step::Index(_) => Step::Index(0),
        field => field,
    };
    let path = Key(id.path(key).into_iter().map(first).collect());
    let file = (path.0.iter().rev()).fold(value.clone(), |inner, step| match step {
        Step::Field(name) => Table::from_iter([(name.clone(), inner)]).into(),
        Step::Index(_) => vec![inner].into(),
    });
    let (at, message) = misfit(file.as_table()?.clone())?;
    at.is_within(&path).then_some(message)
}

impl Field {
    fn read(&self, typed: &str) -> Result<Value, String> {
        let toml = |text: &str| text.parse::<Value>().ok();
        let is_bracketed = typed.starts_with(['[', '{']);
        let takes_number = self.takes("number") || self.takes("integer");
        match self.form {
            Form::Text | Form::Choice => return Ok(typed.into()),
            Form::Names if !toml(typed).is_some_and(|it| it.is_array()) => {
                let names = typed.split(',').map(str::trim).filter(|it| !it.is_empty());
                return Ok(Vec::from_iter(names).into());
            }
            // Notes and colours.
            Form::Other
                if self.takes("string")
                    && !takes_number
                    && !self.takes("object")
                    && self.item.as_ref().is_some_and(|it| it.form == Form::Text) =>
            {
                return Ok(toml(typed).filter(Value::is_array).unwrap_or(typed.into()));
            }
            _ => {}
        }
        if takes_number && let Some(number) = self.number(typed)? {
            return Ok(number);
        } else if self.form == Form::Quantity
            && let Some(distribution) = distribution(typed)?
        {
            return Ok(distribution);
        }
        let flag = match &*typed.to_lowercase() {
            "true" | "yes" => Some(true),
            "false" | "no" => Some(false),
            _ => None,
        };
        let wrapped = |open, close, json_type| {
            self.takes(json_type)
                .then(|| toml(&format!("{open}{typed}{close}")))
                .flatten()
        };
        let whole = || toml(typed).filter(|it| is_bracketed || it.is_str() && self.takes("string"));
        let value = (flag.filter(|_| self.takes("boolean")).map(Value::from))
            .or_else(whole)
            .or_else(|| wrapped('{', '}', "object"))
            .or_else(|| wrapped('[', ']', "array"));
        match value {
            Some(value) => Ok(value),
            None if is_bracketed => {
                let error = typed.parse::<Value>().err();
                Err(error.map_or(String::new(), |it| it.message().to_owned()))
            }
            None if self.takes("string")
                && self.form != Form::Whole
                && typed.starts_with(char::is_alphabetic) =>
            {
                Ok(typed.into())
            }
            None => Err(format!(
                "`{}` is not {}",
                text::excerpt(typed),
                self.expected()
            )),
        }
    }

    fn expected(&self) -> String {
        let unit = match &*self.unit {
            "" => String::new(),
            unit => format!(", in {unit}"),
        };
        match self.form {
            Form::Flag => "`true` or `false`".to_owned(),
            Form::Whole => "a whole number".to_owned(),
            Form::Number => format!("a number{unit}"),
            Form::Quantity => {
                format!("a number{unit}, a preset, or a distribution such as `uniform 30 90`")
            }
            Form::Geometry => "a point as in `[2, 3.5]`, or a list of them".to_owned(),
            Form::Table => "a table as in `key = 1, other = \"text\"`".to_owned(),
            Form::List => "a list as in `[1, \"text\"]`".to_owned(),
            _ => "a value that this key takes".to_owned(),
        }
    }

    /// Nothing if it is not meant as one number.
    fn number(&self, typed: &str) -> Result<Option<Value>, String> {
        let digits = typed.strip_suffix(&self.unit).unwrap_or(typed).trim();
        if let Ok(whole) = digits.parse::<i64>() {
            return Ok(Some(whole.into()));
        } else if digits.parse::<u64>().is_ok() && self.takes("string") && self.form == Form::Whole
        {
            // A seed beyond TOML's 63 bits.
            return Ok(Some(digits.into()));
        }
        let number =
            text::number(digits).filter(|_| !(digits.contains(',') && self.takes("array")));
        match (number, digits.split_once(',')) {
            (Some(_), Some((whole, rest))) if rest.len() == 3 && whole != "0" => Err(format!(
                "`{digits}` can be read in two ways: write `{whole}{rest}` or `{whole}.{rest}`"
            )),
            (Some(number), _) if self.takes("number") => Ok(Some(number.into())),
            (Some(number), _) if number.fract() == 0.0 && number.abs() < 1e15 => {
                Ok(Some((number as i64).into()))
            }
            _ => Ok(None),
        }
    }
}

/// `uniform 30 90` or `normal(1.3, 0.2)`; nothing if it does not start with a distribution's name.
fn distribution(typed: &str) -> Result<Option<Value>, String> {
    let words = typed
        .split([' ', '(', ')', ';'])
        .map(|it| it.trim_end_matches(','));
    let mut words = words.filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default().to_lowercase();
    let Some((family, own)) = SHORTHANDS.into_iter().find(|it| it.0 == first) else {
        return Ok(None);
    };
    // A comma within a word could part two numbers or be a decimal one.
    let number = |word: &str| word.parse::<f64>().ok().filter(|it| it.is_finite());
    let numbers: Option<Vec<_>> = words.map(number).collect();
    let cut: &[_] = if own.contains(&"min") {
        &[]
    } else {
        &["min", "max"]
    };
    let numbers = numbers.filter(|it| [own.len(), own.len() + cut.len()].contains(&it.len()));
    let usage = || {
        format!(
            "write `{family} {}`, with decimal points",
            own.join(" ").to_uppercase()
        )
    };
    let keys = own.iter().chain(cut).zip(numbers.ok_or_else(usage)?);
    let keys = keys.map(|(key, number)| ((*key).to_owned(), number.into()));
    let family = ("distribution".to_owned(), family.into());
    Ok(Some(
        Table::from_iter([family].into_iter().chain(keys)).into(),
    ))
}
