//! The address of a value in a scenario, and faults that carry one.

use crate::Error;
use outflow_building::{Item, Problem};
use std::fmt::Display;

/// One step into a table or a list.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Step {
    /// A key of a table.
    Field(String),
    /// An item of a list, from 0.
    Index(usize),
}

/// The steps to a value, from the top of the document or from an entry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key(pub Vec<Step>);

/// Fields with dots between them, as in `bottom.line`.
impl From<&str> for Key {
    fn from(dotted: &str) -> Self {
        let fields = dotted.split('.').filter(|field| !field.is_empty());
        Self(fields.map(|field| Step::Field(field.into())).collect())
    }
}

impl From<&Key> for Key {
    fn from(key: &Key) -> Self {
        key.clone()
    }
}

pub(crate) enum Fault {
    /// The value at a key is wrong.
    At(Key, String),
    /// Something is wrong inside another file, and has been located there.
    Located(Error),
}

impl Key {
    /// One field, which may have dots in its name.
    pub fn top(field: &str) -> Self {
        Self::default().field(field)
    }

    /// A field of the table at this key.
    pub fn field(&self, field: &str) -> Self {
        self.then(Step::Field(field.to_owned()))
    }

    /// An item of the list at this key.
    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    /// Whether it is `outer`, or leads into it.
    pub fn is_within(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    /// The kind and the index of the entry that holds this key, as in `[[exit]]` number 2.
    pub(crate) fn entry(&self) -> Option<(&str, usize)> {
        match self.0.as_slice() {
            [Step::Field(kind), Step::Index(index), ..] => Some((kind, *index)),
            _ => None,
        }
    }

    /// The same key in another entry of its kind.
    pub(crate) fn in_entry(&self, index: usize) -> Self {
        let mut key = self.clone();
        key.0[1] = Step::Index(index);
        key
    }

    /// Its fields, as the user would write them: `speed.min`.
    pub fn label(&self) -> String {
        let fields = self.0.iter().filter_map(|step| match step {
            Step::Field(field) => Some(field.as_str()),
            Step::Index(_) => None,
        });
        fields.collect::<Vec<_>>().join(".")
    }

    /// The same for a key from the top of the document, without its entry.
    pub(crate) fn label_in_entry(&self) -> String {
        let skipped = if self.entry().is_some() { 2 } else { 0 };
        Self(self.0[skipped..].to_vec()).label()
    }

    pub(crate) fn fault(&self, message: impl Display) -> Fault {
        Fault::At(self.clone(), message.to_string())
    }

    /// A fault whose sentence starts with the key: "`width` must be…".
    pub(crate) fn must(&self, predicate: impl Display) -> Fault {
        self.fault(format!("`{}` must {predicate}", self.label_in_entry()))
    }

    /// Refuses a field of this entry, in a sentence that starts with its name.
    pub(crate) fn refuse<T>(&self, field: &str, predicate: impl Display) -> Result<T, Fault> {
        Err(self.field(field).fault(format!("`{field}` {predicate}")))
    }

    pub(crate) fn of_problem(problem: &Problem, built_in_types: usize) -> Self {
        let entry = |kind, index| Self::top(kind).index(index);
        let mut key = match problem.item {
            Item::Settings => Self::top("simulation"),
            Item::Fire => Self::top("fire"),
            Item::Floor(index) => entry("floor", index),
            Item::Exit(index) => entry("exit", index),
            Item::Door(index) => entry("door", index),
            Item::Stair(index) => entry("stair", index),
            Item::Stairwell(index) => entry("stairwell", index),
            Item::Alarm(index) => entry("alarm", index),
            Item::Room(index) => entry("room", index),
            Item::Population(index) => entry("population", index),
            Item::Place(index) => entry("place", index),
            Item::Hazard(index) => entry("hazard", index),
            Item::Gauge(index) => entry("gauge", index),
            Item::Sign(index) => entry("sign", index),
            Item::Event(index) => entry("event", index),
            Item::Type(index) if index >= built_in_types => entry("type", index - built_in_types),
            Item::Type(_) | Item::Whole => return Self::default(),
        };
        key.0.extend(Self::from(problem.field).0);
        key.0.extend(problem.element.map(Step::Index));
        key
    }
}
