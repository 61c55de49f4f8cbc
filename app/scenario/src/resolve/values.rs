//! The values that a scenario attaches to people and to parts of the building.

use super::{Resolver, quantity::VALUE};
use crate::{
    format::{File, Numbers},
    key::{Fault, Key},
};
use outflow_engine::{Setup, Values};
use outflow_sdk::Kind;

impl Resolver<'_> {
    pub(super) fn add_values(&mut self, file: &File, setup: &mut Setup) -> Result<(), Fault> {
        let mut add = |table, kind, entries: Vec<(&String, &Numbers)>| {
            for (index, (name, numbers)) in entries.into_iter().enumerate() {
                if let Some((key, _)) = numbers.iter().find(|it| !it.1.is_finite()) {
                    return Err(Key::top(table)
                        .index(index)
                        .field("values")
                        .field(key)
                        .must("be finite"));
                } else if !numbers.is_empty() {
                    let (name, numbers) = (name.clone(), numbers.clone());
                    setup.values.push(Values {
                        kind,
                        name,
                        numbers,
                    });
                }
            }
            Ok(())
        };
        add(
            "exit",
            Kind::Exit,
            file.exit.iter().map(|it| (&it.name, &it.values)).collect(),
        )?;
        add(
            "door",
            Kind::Door,
            file.door.iter().map(|it| (&it.name, &it.values)).collect(),
        )?;
        add(
            "room",
            Kind::Room,
            file.room.iter().map(|it| (&it.name, &it.values)).collect(),
        )?;
        add(
            "place",
            Kind::Place,
            file.place.iter().map(|it| (&it.name, &it.values)).collect(),
        )?;
        add(
            "floor",
            Kind::Floor,
            file.floor.iter().map(|it| (&it.name, &it.values)).collect(),
        )?;
        add(
            "stair",
            Kind::Floor,
            file.stair.iter().map(|it| (&it.name, &it.values)).collect(),
        )?;
        for (index, (given, own)) in file
            .population
            .iter()
            .zip(&mut setup.populations)
            .enumerate()
        {
            let at = Key::top("population").index(index).field("values");
            for (name, value) in &given.values {
                let quantity =
                    VALUE
                        .of(name)
                        .resolve(value, &at, &given.name, &mut self.warnings)?;
                own.values.insert(name.clone(), quantity);
            }
        }
        Ok(())
    }
}
