//! A YAML document whose values know their place, and which keys of it have been read.

use crate::{Error, Result};
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use serde_saphyr::Spanned;
use std::{cell::Cell, fmt};

/// A value and its place. The methods that take `what` name the value so in their errors.
pub struct Node {
    value: Value,
    /// The byte at which it starts.
    pub start: usize,
}

enum Value {
    Null,
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<Node>),
    Map(Vec<Entry>),
}

struct Entry {
    key: String,
    node: Node,
    start: usize,
    is_read: Cell<bool>,
}

/// Reads a text of one document.
pub fn parse(text: &str) -> Result<Node> {
    let options = serde_saphyr::options! {
            with_snippet: false,
            // As in Python.
    duplicate_keys: serde_saphyr::options::DuplicateKeyPolicy::LastWins,
    // `y` is yellow.
            strict_booleans: true,
            non_finite_float_policy: serde_saphyr::options::NonFiniteFloatPolicy::PassThrough,
        };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| {
        let message = format!("not valid YAML: {error}");
        match error.location() {
            Some(place) => Error::at(byte_in(text, place), message),
            None => Error::new(message),
        }
    })
}

/// An error of syntax has only a line and a column.
fn byte_in(text: &str, place: serde_saphyr::Location) -> usize {
    let [lines, columns] = [place.line(), place.column()].map(|at| at.saturating_sub(1) as usize);
    let start: usize = text.split_inclusive('\n').take(lines).map(str::len).sum();
    let line = text[start..].chars().take(columns);
    start + line.map(char::len_utf8).sum::<usize>()
}

fn byte(place: serde_saphyr::Location) -> usize {
    place.span().byte_offset().unwrap_or(0) as usize
}

impl Node {
    /// An error at this value.
    pub fn fault(&self, message: impl fmt::Display) -> Error {
        Error::at(self.start, message)
    }

    fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Map(entries) => entries,
            _ => &[],
        }
    }

    /// The value of a key, without counting it as read. A null is no value.
    pub fn peek(&self, key: &str) -> Option<&Node> {
        let entry = self.entries().iter().rfind(|entry| entry.key == key)?;
        (!matches!(entry.node.value, Value::Null)).then_some(&entry.node)
    }

    /// The value of a key, which from now on is not named as unsupported.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let entry = self.entries().iter().rfind(|entry| entry.key == key)?;
        entry.is_read.set(true);
        self.peek(key)
    }

    /// Itself, if it has keys.
    pub fn map(&self, what: &str) -> Result<&Self> {
        match self.value {
            Value::Map(_) => Ok(self),
            _ => Err(self.fault(format!("`{what}` must be a set of keys and values"))),
        }
    }

    /// A list's items; anything else is its own only item.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// One value for each object of a group, the last for all the rest. A list of numbers is one.
    pub fn choices(&self) -> &[Node] {
        match self.items().iter().all(|item| item.as_number().is_some()) {
            true => std::slice::from_ref(self),
            false => self.items(),
        }
    }

    /// The value for one object of a group.
    pub fn choice(&self, object: usize) -> &Node {
        let choices = self.choices();
        &choices[object.min(choices.len() - 1)]
    }

    /// The number, which may be infinite.
    pub fn as_number(&self) -> Option<f64> {
        match &self.value {
            Value::Number(number) => Some(*number),
            Value::Text(text) if [".inf", "inf"].contains(&text.to_lowercase().as_str()) => {
                Some(f64::INFINITY)
            }
            _ => None,
        }
    }

    /// A finite number.
    pub fn number(&self, what: &str) -> Result<f64> {
        let number = self.as_number().filter(|number| number.is_finite());
        number.ok_or_else(|| self.fault(format!("`{what}` must be a finite number")))
    }

    /// A finite number above 0.
    pub fn positive(&self, what: &str) -> Result<f64> {
        let number = self.number(what).ok().filter(|number| *number > 0.0);
        number.ok_or_else(|| self.fault(format!("`{what}` must be a number above 0")))
    }

    /// `[x, y]`, `[x, y, theta]` or longer, as three numbers.
    pub fn state(&self, what: &str) -> Result<[f64; 3]> {
        let numbers = self.items().iter().map(|item| item.number(what));
        match numbers.collect::<Result<Vec<_>>>().as_deref() {
            Ok(&[x, y]) => Ok([x, y, 0.0]),
            Ok(&[x, y, theta, ..]) => Ok([x, y, theta]),
            _ => Err(self.fault(format!(
                "`{what}` must be a list of two or more finite numbers"
            ))),
        }
    }

    /// A text.
    pub fn text(&self, what: &str) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.fault(format!("`{what}` must be text"))),
        }
    }

    /// Takes YAML 1.1's spellings, as IR-SIM does.
    pub fn flag(&self, what: &str) -> Result<bool> {
        match &self.value {
            Value::Flag(flag) => Ok(*flag),
            _ => match self.text(what).unwrap_or_default().to_lowercase().as_str() {
                "true" | "yes" | "on" => Ok(true),
                "false" | "no" | "off" => Ok(false),
                _ => Err(self.fault(format!("`{what}` must be true or false"))),
            },
        }
    }

    /// Reads the value of `key`, if there is one, with one of the methods above.
    pub fn read<'a, T>(
        &'a self,
        key: &str,
        method: impl Fn(&'a Node, &str) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(|node| method(node, key)).transpose()
    }

    /// Every key that nothing has read, as its path and its byte.
    pub fn unread(&self, path: &str, found: &mut Vec<(String, usize)>) {
        if let Value::List(items) = &self.value {
            items.iter().for_each(|item| item.unread(path, found));
        }
        for entry in self.entries() {
            let path = format!("{path}{}", entry.key);
            if entry.is_read.get() {
                entry.node.unread(&format!("{path}."), found);
            } else {
                found.push((path, entry.start));
            }
        }
    }

    /// The same value in TOML, all of which counts as read.
    pub fn to_toml(&self, what: &str) -> Result<toml::Value> {
        Ok(match &self.value {
            Value::Number(whole) if whole.fract() == 0.0 && whole.abs() < 1e15 => {
                (*whole as i64).into()
            }
            Value::Number(number) => (*number).into(),
            Value::Flag(flag) => (*flag).into(),
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => {
                let items = items.iter().map(|item| item.to_toml(what));
                toml::Value::Array(items.collect::<Result<_>>()?)
            }
            Value::Map(entries) => {
                let field = |entry: &Entry| {
                    entry.is_read.set(true);
                    Ok((entry.key.clone(), entry.node.to_toml(&entry.key)?))
                };
                toml::Value::Table(entries.iter().map(field).collect::<Result<_>>()?)
            }
            Value::Null => return Err(self.fault(format!("`{what}` must not hold a null"))),
        })
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let spanned = Spanned::<Value>::deserialize(input)?;
        Ok(Self {
            start: byte(spanned.defined),
            value: spanned.value,
        })
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a number, text, a list or a map")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose());
        items.collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, node)) = map.next_entry::<Spanned<String>, _>()? {
            entries.push(Entry {
                start: byte(key.defined),
                key: key.value,
                node,
                is_read: Cell::new(false),
            });
        }
        Ok(Value::Map(entries))
    }
}

#[cfg(test)]
mod tests;
