//! Tries a plugin's behaviours with their defaults.

use crate::{commands::behaviours::describe, failure::Failure, plugins::PluginArgs, stdout::print};
use outflow_engine::{Model, PersonOutcome, Simulation};
use outflow_sdk::{BehaviourDefinition, Catalogue};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// Something for every sense: company, groups, two exits, a wall, a place and smoke.
const ROOM: &str = r#"
format = 1
simulation = { alarm = 2, max_time = 60 }
floor = [{ name = "room", walkable = [[0, 0], [24, 0], [24, 16], [0, 16]], walls = [[[12, 0], [12, 5]]] }]
exit = [{ name = "west", line = [[0, 7], [0, 10]] }, { name = "east", line = [[24, 7], [24, 10]] }]
place = [{ name = "desk", area = [[2, 11], [7, 11], [7, 15], [2, 15]] }]
hazard = [{ name = "bin", area = [[22, 0], [24, 0], [24, 2], [22, 2]], start = 4, spread = 0.1 }]
population = [{ name = "people", count = 9, group_size = 3, type = "tried", pre_movement = 1 }]
"#;

pub(super) fn execute(library: PathBuf) -> Result<(), Failure> {
    let shown = library.display().to_string();
    let catalogue = PluginArgs {
        plugin: vec![library],
    }
    .catalogue()?;
    for behaviour in catalogue
        .behaviours
        .iter()
        .filter(|each| each.plugin.is_some())
    {
        print(describe(behaviour))?;
        let model = room(behaviour, &catalogue)?;
        let (outcomes, performed) = run(&model, &behaviour.name)?;
        if run(&model, &behaviour.name)?.0 != outcomes {
            return Err(Failure::runtime(format!(
                "plugin {shown}: behaviour `{}` gave two different runs from one seed; take chance from `Pedestrian::random`, and keep no global state",
                behaviour.name
            )));
        }
        print(if performed {
            "    Tried in a small evacuation: no fault, and the run repeats.\n"
        } else {
            "    Tried in a small evacuation: no fault, but it never triggered there.\n"
        })?;
    }
    print(format!("{shown} is a usable plugin."))
}

/// The room, with the behaviour on top of both orders of a type that it supports.
fn room(behaviour: &BehaviourDefinition, catalogue: &Catalogue) -> Result<Arc<Model>, Failure> {
    let name = &behaviour.name;
    let kind = catalogue
        .types
        .iter()
        .find(|kind| behaviour.kinematics.contains(&kind.kinematics));
    let kind = kind.ok_or_else(|| {
        Failure::input(format!(
            "behaviour `{name}` supports the kinematics of no built-in type"
        ))
    })?;
    let mut text = format!(
        "{ROOM}[[type]]\nname = \"tried\"\nextends = \"{}\"\n",
        kind.name
    );
    for collection in kind.collections.keys() {
        text += &format!("collections.{collection} = [\"{name}\", \"inherited\"]\n");
    }
    Ok(outflow_scenario::load_text(&text, Path::new("plugin check"), &[], catalogue)?.model)
}

/// How everyone fared, and whether the behaviour was ever performed.
fn run(model: &Arc<Model>, behaviour: &str) -> Result<(Vec<PersonOutcome>, bool), Failure> {
    let mut simulation = Simulation::new(model, 1, 1).map_err(Failure::runtime)?;
    simulation.keep_decisions();
    let mut performed = false;
    while !simulation.is_over() {
        simulation.step().map_err(Failure::runtime)?;
        performed |= simulation
            .decisions()
            .any(|decision| decision.behaviour == Some(behaviour));
    }
    Ok((simulation.outcomes().collect(), performed))
}
