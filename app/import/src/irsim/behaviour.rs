//! An object's `behavior` or `group_behavior`, as a list of strategies.

use super::{World, body::Outline, group::Objects, spread};
use outflow_building::DVec2;
use outflow_formats::{Result, yaml::Node};
use outflow_scenario::{
    unknown,
    write::{point as pair, table},
};
use toml::Value;

impl World<'_> {
    /// Empty for an object that has no behaviour, and so stays where it is.
    pub(super) fn strategies(&mut self, objects: &Objects, shape: &Outline) -> Result<Vec<Value>> {
        let given = objects.get("behavior");
        let Some(given) = given.or_else(|| objects.get("group_behavior")) else {
            return Ok(Vec::new());
        };
        let named = match given.text("behavior") {
            Ok(_) => Some(given),
            Err(_) => given.map("behavior")?.get("name"),
        };
        let named = named.ok_or_else(|| given.fault("a behaviour needs a `name`"))?;
        let name = named.text("name")?;
        let definition = self.catalogue.behaviour(name).ok_or_else(|| {
            let known = self.catalogue.behaviours.iter().map(|own| &*own.name);
            let unknown = unknown("behaviour", name, &Vec::from_iter(known));
            named.fault(format!("{unknown} (a custom behaviour needs `--plugin`)"))
        })?;
        let mut strategy = table([("behaviour", name.into())]);
        for key in definition.defaults.keys() {
            let value = match definition.defaults[key].is_boolean() {
                true => given.read(key, Node::flag)?.map(Value::from),
                false => given.read(key, Node::to_toml)?,
            };
            strategy.extend(value.map(|value| (key.clone(), value)));
        }
        let mut strategies = Vec::new();
        if given.read("wander", Node::flag)? == Some(true) {
            let [low, high] = spread::range(given, [DVec2::ZERO, DVec2::splat(10.0)])?;
            self.include(low, shape.radius());
            self.include(high, shape.radius());
            let keys = [
                ("behaviour", "wander".into()),
                ("range_low", pair(low)),
                ("range_high", pair(high)),
            ];
            strategies.push(table(keys).into());
        }
        strategies.extend([strategy.into(), "no_new_behaviour".into()]);
        Ok(strategies)
    }
}
