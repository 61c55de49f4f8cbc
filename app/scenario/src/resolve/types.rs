//! Types of people, with their inheritance resolved.

use super::{Resolver, range::Range};
use crate::{
    format::{self, Strategy, StrategyEntry, Tuning},
    key::{Fault, Key},
    limits::NESTING,
    names,
};
use outflow_engine::Setup;
use outflow_sdk::{
    BehaviourType, BehaviourTypeOrder, Catalogue, EVACUATION, NORMAL, PedestrianType,
};
use std::collections::BTreeMap;
use toml::Value;

pub(super) const DEFAULT_TYPE: &str = "adult";
const INHERITED: &str = "inherited";

impl Resolver<'_> {
    /// The built-in types, then the scenario's own.
    pub(super) fn types(
        &mut self,
        own: &[format::Type],
        catalogue: &Catalogue,
    ) -> Result<Vec<PedestrianType>, Fault> {
        let at = Key::top("type");
        let parents = self.each(&at, own, |this, given, at| {
            let parent = given.extends.as_deref().unwrap_or(DEFAULT_TYPE);
            this.types.find(parent, &at.field("extends"))
        })?;
        let built_in = catalogue.types.len();
        let generation = |index| generation(index, &parents, built_in, &at.index(index));
        let mut order = (0..own.len())
            .map(|index| Ok((generation(index)?, index)))
            .collect::<Result<Vec<_>, _>>()?;
        order.sort_unstable();

        let mut types = catalogue.types.clone();
        types.extend(own.iter().map(|given| PedestrianType::new(&given.name)));
        for (_, index) in order {
            let mut collections = types[parents[index]].collections.clone();
            for (name, entries) in &own[index].collections {
                let at = at.index(index).field("collections").field(name);
                let inherited = collections.remove(name);
                if inherited.is_none()
                    && let Some(meant) = names::nearest(name, [NORMAL, EVACUATION])
                {
                    self.warnings.push(format!(
                        "type `{}` has a collection `{name}`, which is active only if a strategy \
                         switches to it; did you mean `{meant}`?",
                        own[index].name
                    ));
                }
                collections.insert(
                    name.clone(),
                    collection(entries, inherited, catalogue, &at)?,
                );
            }
            let mut kind = types[parents[index]].clone();
            (kind.name, kind.collections) = (own[index].name.clone(), collections);
            let tuning = at.index(index).field("parameters");
            for (name, parameters) in &own[index].parameters {
                if !tune(&mut kind, name, parameters, catalogue, &tuning)? {
                    let message = format!("type `{}` has no behaviour `{name}`", kind.name);
                    return Err(tuning.field(name).fault(message));
                }
            }
            super::mobility::body(&own[index], &mut kind, catalogue, &at.index(index))?;
            types[built_in + index] = kind;
        }
        Ok(types)
    }

    /// Gives every type the parameters of the table `behaviour`.
    pub(super) fn tune_all(
        &mut self,
        tuning: &Tuning,
        setup: &mut Setup,
        catalogue: &Catalogue,
    ) -> Result<(), Fault> {
        for (name, parameters) in tuning {
            let mut is_used = false;
            for (index, kind) in setup.types.iter_mut().enumerate() {
                is_used |= tune(kind, name, parameters, catalogue, &Key::top("behaviour"))?
                    && setup
                        .populations
                        .iter()
                        .any(|it| it.pedestrian_type == index);
            }
            if !is_used {
                self.warnings.push(format!(
                    "`behaviour.{name}` has no effect: no population's type has that behaviour"
                ));
            }
        }
        Ok(())
    }
}

/// Replaces parameters wherever a type has a behaviour, and says whether it does.
fn tune(
    kind: &mut PedestrianType,
    name: &str,
    parameters: &BTreeMap<String, Value>,
    catalogue: &Catalogue,
    table: &Key,
) -> Result<bool, Fault> {
    let (at, mut parameters) = (table.field(name), parameters.clone());
    let chance = parameters.remove("chance").map(Value::try_into).transpose();
    let given = Strategy {
        behaviour: name.to_owned(),
        chance: chance.map_err(|_| at.field("chance").must("be a number from 0 to 1"))?,
        parameters,
    };
    let mut is_there = false;
    for entry in (kind.collections.values_mut().flatten()).filter(|it| it.behaviour == name) {
        (*entry, is_there) = (amended(entry.clone(), &given, catalogue, &at)?, true);
    }
    match is_there {
        true => Ok(true),
        false => strategy(&given, catalogue, &at).map(|_| false),
    }
}

/// How many of the scenario's own types lie between this one and a built-in one.
fn generation(index: usize, parents: &[usize], built_in: usize, at: &Key) -> Result<usize, Fault> {
    let ancestors = std::iter::successors(Some(index), |&own| parents[own].checked_sub(built_in));
    let line: Vec<_> = ancestors.skip(1).take(NESTING.most).collect();
    match line.last() {
        Some(last) if line.contains(&index) || line[..line.len() - 1].contains(last) => Err(at
            .field("extends")
            .fault("types extend each other in a circle")),
        _ if line.len() == NESTING.most => Err(at.field("extends").fault(NESTING)),
        _ => Ok(line.len()),
    }
}

fn collection(
    entries: &[StrategyEntry],
    mut inherited: Option<BehaviourTypeOrder>,
    catalogue: &Catalogue,
    at: &Key,
) -> Result<BehaviourTypeOrder, Fault> {
    let mut order = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let at = at.index(index);
        match entry {
            StrategyEntry::Name(name) if name == INHERITED => {
                order.extend(inherited.take().ok_or_else(|| {
                    at.fault(
                        "a list can be \"inherited\" only once, and only from a type that has it",
                    )
                })?);
            }
            StrategyEntry::Name(name) => {
                let bare = Strategy {
                    behaviour: name.clone(),
                    chance: None,
                    parameters: Default::default(),
                };
                order.push(strategy(&bare, catalogue, &at)?);
            }
            StrategyEntry::Strategy(given) => order.push(strategy(given, catalogue, &at)?),
        }
    }
    Ok(order)
}

fn strategy(given: &Strategy, catalogue: &Catalogue, at: &Key) -> Result<BehaviourType, Fault> {
    amended(BehaviourType::new(&given.behaviour), given, catalogue, at)
}

fn amended(
    mut strategy: BehaviourType,
    given: &Strategy,
    catalogue: &Catalogue,
    at: &Key,
) -> Result<BehaviourType, Fault> {
    let name = &given.behaviour;
    let definition = catalogue.behaviour(name);
    if definition.is_none() && !catalogue.is_open {
        let known = catalogue.behaviours.iter().map(|known| known.name.as_str());
        let known: Vec<_> = known.chain([INHERITED]).collect();
        let unknown = names::unknown("behaviour", name, &known);
        let message = format!("{unknown} (a plugin's behaviour needs `--plugin`)");
        return Err(at.field("behaviour").fault(message));
    }
    let chance = Range::new(0.0, 1.0, "").optional(given.chance, at, "chance")?;
    strategy.chance = chance.unwrap_or(strategy.chance);
    let Some(definition) = definition else {
        return Ok(strategy);
    };
    for (key, value) in &given.parameters {
        let at = at.field(key);
        if !definition.defaults.contains_key(key) {
            let known = definition.defaults.keys().map(String::as_str);
            let known: Vec<_> = known.chain(["chance"]).collect();
            return Err(at.fault(names::unknown(&format!("`{name}` parameter"), key, &known)));
        }
        let value = serde_json::to_value(value)
            .ok()
            .filter(|_| is_finite(value));
        let value = value.ok_or_else(|| at.must("be finite"))?;
        strategy.parameters.insert(key.clone(), value);
    }
    match definition.configure(&strategy.parameters) {
        Ok(_) => Ok(strategy),
        Err(cause) => Err(at.fault(format!("behaviour `{name}`: {cause}"))),
    }
}

fn is_finite(value: &Value) -> bool {
    match value {
        Value::Float(number) => number.is_finite(),
        Value::Array(items) => items.iter().all(is_finite),
        Value::Table(table) => table.values().all(is_finite),
        _ => true,
    }
}
