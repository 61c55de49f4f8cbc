//! Tries a plugin's behaviour with its defaults.

use crate::{Error, Input, Plugins, Result, Study};
use outflow_engine::PersonOutcome;
use outflow_sdk::{BehaviourDefinition, Kind};

/// Something for every sense: company, groups, two exits, a wall, a door, a place and smoke.
const ROOM: &str = r#"
format = 1
simulation.alarm = 2
simulation.max_time = 60
floor = [{ name = "room", walkable = [[0, 0], [24, 0], [24, 16], [0, 16]], walls = [[[12, 0], [12, 5]]] }]
exit = [{ name = "west", line = [[0, 7], [0, 10]] }, { name = "east", line = [[24, 7], [24, 10]] }]
door = [{ name = "door", line = [[12, 5], [12, 16]] }]
room = [{ name = "hall", at = [2, 2] }]
place = [{ name = "desk", area = [[2, 11], [7, 11], [7, 15], [2, 15]] }]
hazard = [{ name = "bin", area = [[22, 0], [24, 0], [24, 2], [22, 2]], start = 4, spread = 0.1 }]
population = [{ name = "people", count = 9, group_size = 3, type = "tried", pre_movement = 1 }]
"#;

/// Runs a small evacuation twice, and says whether the behaviour ever triggered there. Fails on a
/// fault, or if the two runs differ.
pub fn try_out(behaviour: &BehaviourDefinition, plugins: &Plugins) -> Result<bool> {
    let (study, name) = (room(behaviour, plugins)?, &behaviour.name);
    let (outcomes, performed) = run(&study, name)?;
    if run(&study, name)?.0 != outcomes {
        return Err(Error::runtime(format!(
            "plugin {}: behaviour `{name}` gave two different runs from one seed; take chance \
             from `Pedestrian::random`, and keep no global state",
            behaviour.plugin.as_deref().unwrap_or_default()
        )));
    }
    Ok(performed)
}

/// The room, with the behaviour on top of both orders of a type that it supports.
fn room(behaviour: &BehaviourDefinition, plugins: &Plugins) -> Result<Study> {
    let name = &behaviour.name;
    let mut types = plugins.catalogue().types.iter();
    let Some(kind) = types.find(|kind| behaviour.kinematics.contains(&kind.kinematics)) else {
        return Err(Error::input(format!(
            "behaviour `{name}` supports the kinematics of no built-in type"
        )));
    };
    let base = &kind.name;
    let step = behaviour.max_time_step.map_or(0.1, |most| most.min(0.1));
    let mut text = format!(
        "{ROOM}simulation.time_step = {step}\n[[type]]\nname = \"tried\"\nextends = \"{base}\"\n"
    );
    for collection in kind.collections.keys() {
        text += &format!("collections.{collection} = [\"{name}\", \"inherited\"]\n");
    }
    for (parameter, kind) in &behaviour.references {
        let target = match kind {
            Kind::Exit => "west",
            Kind::Door => "door",
            Kind::Room => "hall",
            Kind::Place => "desk",
            Kind::Floor => "room",
            Kind::Population => "people",
            _ => "",
        };
        let value = match behaviour.defaults[parameter].is_array() {
            true => format!("[{target:?}]"),
            false => format!("{target:?}"),
        };
        text += &format!("parameters.{name:?}.{parameter:?} = {value}\n");
    }
    Input::of_text("plugin check", text, plugins).load()
}

/// How everyone fared, and whether the behaviour was ever performed.
fn run(study: &Study, behaviour: &str) -> Result<(Vec<PersonOutcome>, bool)> {
    let (mut run, mut performed) = (study.start(1)?, false);
    run.simulation.keep_decisions();
    run.finish(|simulation| {
        performed |= (simulation.decisions()).any(|it| it.behaviour == Some(behaviour));
        Ok(())
    })?;
    Ok((run.simulation.outcomes().collect(), performed))
}
