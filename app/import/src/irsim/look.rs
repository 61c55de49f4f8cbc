//! Colours, trails and goal marks.

use super::group::Objects;
use outflow_formats::{Result, yaml::Node};
use outflow_scenario::limits::MAX_TIME;
use outflow_scenario::write::table;
use toml::{Table, Value};

/// Matplotlib's single letters.
const LETTERS: [(&str, &str); 8] = [
    ("b", "#0000ff"),
    ("g", "#008000"),
    ("r", "#ff0000"),
    ("c", "#00bfbf"),
    ("m", "#bf00bf"),
    ("y", "#bfbf00"),
    ("k", "#000000"),
    ("w", "#ffffff"),
];
/// Matplotlib's `tab:` colours, which are also `C0` to `C9`.
const TABLEAU: [(&str, &str); 10] = [
    ("blue", "#1f77b4"),
    ("orange", "#ff7f0e"),
    ("green", "#2ca02c"),
    ("red", "#d62728"),
    ("purple", "#9467bd"),
    ("brown", "#8c564b"),
    ("pink", "#e377c2"),
    ("gray", "#7f7f7f"),
    ("olive", "#bcbd22"),
    ("cyan", "#17becf"),
];

/// The keys of a population that say how it is drawn.
pub(super) fn read(objects: &Objects, time_step: f64) -> Result<Table> {
    let default = match objects.role {
        "robot" => "#009e73",
        _ => "#000000",
    };
    let cycles = |given: &Node| given.text("color").is_ok_and(|name| name == "cycle");
    let colours = match objects.group.get("color") {
        Some(given) if given.choices().len() > 1 || cycles(given) => {
            let own = |number| colour(given.choice(number), number);
            Value::Array(objects.numbers.clone().map(own).collect::<Result<_>>()?)
        }
        Some(given) => colour(given.choice(0), 0)?,
        None => default.into(),
    };
    let mut keys = table([("colour", colours)]);
    let Some(plot) = objects.get("plot") else {
        return Ok(keys);
    };
    let shows = |key| Result::<_>::Ok(plot.map("plot")?.read(key, Node::flag)? == Some(true));
    if shows("show_goal")? {
        keys.insert("show_goal".into(), true.into());
    }
    if shows("show_trail")? | shows("show_trajectory")? {
        let steps = plot.read("keep_traj_length", Node::number)?;
        let steps = steps.or(plot.read("keep_trail_length", Node::number)?);
        let steps = steps.filter(|steps| *steps > 0.0);
        let seconds = steps.map_or(MAX_TIME, |steps| steps * time_step);
        keys.insert("trail".into(), seconds.min(MAX_TIME).into());
    }
    Ok(keys)
}

fn colour(given: &Node, object: usize) -> Result<Value> {
    if let Ok(shares) = given.state("color") {
        let [red, green, blue] = shares.map(|share| (share * 255.0).round() as u8);
        return Ok(format!("#{red:02x}{green:02x}{blue:02x}").into());
    }
    let name = given.text("color")?;
    let find =
        |list: &[(&str, &'static str)], name| Some(list.iter().find(|known| known.0 == name)?.1);
    let number = match name {
        "cycle" => Some(object),
        _ => name.strip_prefix('C').and_then(|rest| rest.parse().ok()),
    };
    let known = (number.map(|number| TABLEAU[number % TABLEAU.len()].1))
        .or_else(|| find(&LETTERS, name))
        .or_else(|| find(&TABLEAU, name.strip_prefix("tab:")?));
    Ok(known.unwrap_or(name).into())
}
