//! `outflow behaviours`

use crate::{arguments::PluginArgs, terminal::print};
use outflow_sdk::{
    BehaviourDefinition, BehaviourType, ExitChoice, Kinematics, Need, PedestrianType,
};
use outflow_study::Result;
use serde_json::{Map, Value, json};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    plugins: PluginArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn execute(args: Args) -> Result {
    let plugins = args.plugins.load()?;
    let catalogue = plugins.catalogue();
    if args.json {
        let behaviours: Vec<_> = catalogue.behaviours.iter().map(behaviour_as_json).collect();
        let types: Vec<_> = catalogue.types.iter().map(type_as_json).collect();
        return print(format!(
            "{:#}",
            json!({ "behaviours": behaviours, "types": types })
        ));
    }
    print("Behaviours")?;
    catalogue
        .behaviours
        .iter()
        .try_for_each(|each| print(format!("\n{}", describe(each))))?;
    print("\nTypes, highest priority first")?;
    for (index, kind) in catalogue.types.iter().enumerate() {
        let twin = catalogue.types[..index]
            .iter()
            .find(|other| other.collections == kind.collections);
        print(describe_type(kind, twin))?;
    }
    Ok(())
}

/// A behaviour and its parameters, for the terminal.
pub(super) fn describe(behaviour: &BehaviourDefinition) -> String {
    let mut notes = Vec::from_iter(
        behaviour
            .plugin
            .as_ref()
            .map(|plugin| format!("from {plugin}")),
    );
    notes.extend(behaviour.for_group.then(|| "for a group".to_owned()));
    if behaviour.kinematics != Kinematics::ALL {
        notes.push(format!("only for {}", kinematics(behaviour).join(", ")));
    }
    let notes = if notes.is_empty() {
        String::new()
    } else {
        format!(" ({})", notes.join("; "))
    };
    let mut text = format!("{}{notes}\n    {}", behaviour.name, behaviour.about);
    for (name, default) in &behaviour.defaults {
        let meaning = behaviour.meanings.get(name).map_or("", String::as_str);
        let setting = if default.is_null() {
            name.clone()
        } else {
            format!("{name} = {default}")
        };
        text += format!("\n    {setting:22} {meaning}").trim_end();
    }
    text
}

fn describe_type(kind: &PedestrianType, twin: Option<&PedestrianType>) -> String {
    let mut text = format!("\n{} ({}", kind.name, kind.kinematics.name());
    text.extend(
        kind.group_size
            .map(|[least, most]| format!("; in groups of {least} to {most}")),
    );
    if let Some(twin) = twin {
        return format!("{text})\n    the orders of {}", twin.name);
    }
    text += ")";
    for (name, order) in &kind.collections {
        text += &format!("\n    {name}");
        for entry in order {
            let given = entry
                .parameters
                .iter()
                .map(|(key, value)| format!(", {key} = {value}"));
            let entry_text = entry.behaviour.clone() + &given.collect::<String>();
            let need = entry
                .need
                .map(|need| format!("with {}", needed(need)))
                .unwrap_or_default();
            text += format!("\n        {entry_text:26} {need}").trim_end();
        }
    }
    text
}

fn needed(need: Need) -> &'static str {
    match need {
        Need::Hazards => "a hazard",
        Need::Places => "a place",
        Need::Arrivals => "arrival",
        Need::Groups => "group_size",
        Need::Lifts => "a lift",
        Need::Assistance => "assistance",
        Need::Patients => "assists",
        Need::Source => "rate",
        Need::Journey => "journey",
        Need::Signs => "a sign",
        Need::Companion => "a group with someone on wheels",
        Need::ExitChoice(ExitChoice::Quickest) => "exit_choice = \"quickest\"",
        Need::ExitChoice(ExitChoice::Familiar) => "exit_choice = \"familiar\"",
        Need::ExitChoice(ExitChoice::Follow) => "exit_choice = \"follow\"",
        _ => "a scenario that has a use for it",
    }
}

fn kinematics(behaviour: &BehaviourDefinition) -> Vec<&'static str> {
    behaviour
        .kinematics
        .iter()
        .map(|kind| kind.name())
        .collect()
}

fn behaviour_as_json(behaviour: &BehaviourDefinition) -> Value {
    let parameter = |(name, default): (&String, &Value)| json!({ "name": name, "default": default, "about": behaviour.meanings.get(name) });
    json!({
        "name": behaviour.name,
        "about": behaviour.about,
        "plugin": behaviour.plugin,
        "for_group": behaviour.for_group,
        "kinematics": kinematics(behaviour),
        "parameters": behaviour.defaults.iter().map(parameter).collect::<Vec<_>>(),
    })
}

fn type_as_json(kind: &PedestrianType) -> Value {
    let entry = |entry: &BehaviourType| {
        json!({
            "behaviour": entry.behaviour,
            "chance": entry.chance,
            "parameters": entry.parameters,
            "only_with": entry.need.map(needed),
        })
    };
    let collections = kind
        .collections
        .iter()
        .map(|(name, order)| (name.clone(), order.iter().map(entry).collect()));
    json!({
        "name": kind.name,
        "kinematics": kind.kinematics.name(),
        "group_size": kind.group_size,
        "collections": collections.collect::<Map<_, _>>(),
    })
}
