//! Types of people that come with a plugin.

use crate::{BehaviourType, Catalogue};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// Stands in an order for that of the extended type.
const INHERITED: &str = "inherited";

/// A type of person that a plugin [ships](crate::BehaviourDefinition::ships). Populations name it,
/// and scenarios extend it, as they do a built-in one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TypeDefinition {
    name: String,
    #[serde(default)]
    extends: Option<String>,
    #[serde(default)]
    collections: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    parameters: BTreeMap<String, Map<String, Value>>,
}

impl TypeDefinition {
    /// A type that is like `adult`.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            extends: None,
            collections: BTreeMap::new(),
            parameters: BTreeMap::new(),
        }
    }

    /// Makes it like another type instead, with that one's body.
    #[must_use]
    pub fn extends(mut self, other: &str) -> Self {
        self.extends = Some(other.to_owned());
        self
    }

    /// Sets a collection's behaviours, highest priority first. `"inherited"` stands for the
    /// extended type's.
    #[must_use]
    pub fn collection(mut self, name: &str, behaviours: &[&str]) -> Self {
        let order = behaviours.iter().map(|&it| it.to_owned()).collect();
        self.collections.insert(name.to_owned(), order);
        self
    }

    /// Sets a parameter of one of its behaviours.
    #[must_use]
    pub fn parameter(mut self, behaviour: &str, name: &str, value: impl Into<Value>) -> Self {
        let own = self.parameters.entry(behaviour.to_owned()).or_default();
        own.insert(name.to_owned(), value.into());
        self
    }
}

impl Catalogue {
    /// Adds a plugin's type, once its behaviours are there. An error is a sentence about the plugin.
    #[doc(hidden)]
    pub fn add_type(&mut self, given: &TypeDefinition) -> Result<(), String> {
        let find = |name: &str| self.types.iter().find(|known| known.name == name);
        let fault = |cause: String| format!("its type `{}` {cause}", given.name);
        if given.name.trim().is_empty() || find(&given.name).is_some() {
            return Err(fault("needs a name that no other type has".into()));
        }
        let parent = given.extends.as_deref().unwrap_or("adult");
        let parent =
            find(parent).ok_or_else(|| fault(format!("extends `{parent}`, which is no type")))?;
        let mut kind = parent.clone();
        kind.name.clone_from(&given.name);
        for (name, behaviours) in &given.collections {
            let mut inherited = kind.collections.remove(name).unwrap_or_default();
            let order = kind.collections.entry(name.clone()).or_default();
            for behaviour in behaviours {
                match behaviour.as_str() {
                    INHERITED => order.append(&mut inherited),
                    _ => order.push(BehaviourType::new(behaviour)),
                }
            }
        }
        let has = |behaviour: &&String| {
            (kind.collections.values().flatten()).any(|it| it.behaviour == **behaviour)
        };
        if let Some(behaviour) = given.parameters.keys().find(|it| !has(it)) {
            return Err(fault(format!(
                "has parameters for `{behaviour}`, but not that behaviour"
            )));
        }
        for entry in kind.collections.values_mut().flatten() {
            let name = &entry.behaviour;
            (entry.parameters).extend(given.parameters.get(name).cloned().unwrap_or_default());
            let definition = self
                .behaviour(name)
                .ok_or_else(|| fault(format!("has `{name}`, which is no behaviour")))?;
            (definition.configure(&entry.parameters))
                .map_err(|cause| fault(format!("is refused by `{name}`: {cause}")))?;
        }
        self.types.push(kind);
        Ok(())
    }
}
