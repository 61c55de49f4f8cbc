//! The names and the values that behaviours look up.

use crate::setup::Setup;
use outflow_building::Building;
use outflow_sdk::Kind;
use std::collections::BTreeMap;

/// The names of one kind.
struct Names {
    in_order: Vec<String>,
    indices: BTreeMap<String, u32>,
    /// By index.
    values: BTreeMap<u32, BTreeMap<String, f64>>,
}

pub(crate) struct Directory(BTreeMap<Kind, Names>);

impl Directory {
    pub fn new(setup: &Setup, building: &Building) -> Self {
        let of_kind = |&kind: &Kind| {
            let in_order = names(kind, setup, building);
            let indices = BTreeMap::from_iter(in_order.iter().cloned().zip(0..));
            let own = setup.values.iter().filter(|it| it.kind == kind);
            let values = own.filter_map(|it| Some((*indices.get(&it.name)?, it.numbers.clone())));
            let values = values.collect();
            (
                kind,
                Names {
                    in_order,
                    indices,
                    values,
                },
            )
        };
        Self(Kind::ALL.iter().map(of_kind).collect())
    }

    pub fn names(&self, kind: Kind) -> &[String] {
        &self.0[&kind].in_order
    }

    pub fn index(&self, kind: Kind, name: &str) -> Option<u32> {
        self.0[&kind].indices.get(name).copied()
    }

    pub fn value(&self, kind: Kind, index: u32, name: &str) -> Option<f64> {
        self.0[&kind].values.get(&index)?.get(name).copied()
    }

    /// Says what is wrong with an index that a strategy has given.
    pub fn check(&self, kind: Kind, index: u32) -> Result<(), String> {
        match self.names(kind).len() {
            count if (index as usize) < count => Ok(()),
            count => Err(format!(
                "there is no {} number {index}; the scenario has {count}, counted from 0",
                kind.name()
            )),
        }
    }
}

fn names(kind: Kind, setup: &Setup, building: &Building) -> Vec<String> {
    let plan = &setup.plan;
    match kind {
        Kind::Exit => plan.exits.iter().map(|it| it.name.clone()).collect(),
        Kind::Door => plan.doors.iter().map(|it| it.name.clone()).collect(),
        Kind::Room => building.rooms().iter().map(|it| it.name.clone()).collect(),
        Kind::Place => setup.places.iter().map(|it| it.name.clone()).collect(),
        Kind::Floor => building
            .surfaces()
            .iter()
            .map(|it| it.name.clone())
            .collect(),
        Kind::Lift => plan.lifts.iter().map(|it| it.name.clone()).collect(),
        Kind::Population => setup.populations.iter().map(|it| it.name.clone()).collect(),
        _ => Vec::new(),
    }
}
