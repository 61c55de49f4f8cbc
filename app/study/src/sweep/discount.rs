//! What `--discount` shuts: each exit and each stair core in turn.

use crate::{Error, Result};
use outflow_building::{Building, GateId, GateKind, SNAP, fits};
use outflow_results::stair_cores;
use outflow_scenario::{Draft, unknown};
use toml::{Table, Value};

/// A way out that can be lost as a whole.
#[derive(Clone, PartialEq)]
struct WayOut {
    name: String,
    /// Indices among the gates.
    gates: Vec<usize>,
}

/// Each name, with the arguments of `--set` that shut it. Without `names` they are all the exits
/// and stair cores that are ever open.
pub(super) fn cases(draft: &Draft, names: &[String]) -> Result<Vec<(String, Vec<String>)>> {
    let building = draft.building()?;
    let mut ways = ways_out(&building);
    if names.is_empty() {
        let opens = |gate| (draft.setup.events.iter()).any(|it| it.open && it.gate == gate);
        ways.retain(|way| (way.gates.iter()).any(|&it| building.gates()[it].open || opens(it)));
    } else {
        ways = named(&building, &ways, names)?;
    }
    let case = |way: WayOut| Ok((way.name, shut(draft, &building, &way.gates)?));
    ways.into_iter().map(case).collect()
}

/// A stairwell's final exit goes with it, and the leaves of an exit go together.
fn ways_out(building: &Building) -> Vec<WayOut> {
    let gates = building.gates();
    let in_stairwell = |gate| building.stairwell_of(GateId::new(gate));
    let are_leaves = |a: usize, b: usize| {
        let ends = gates[a].line.into_iter();
        gates[a].floor == gates[b].floor && { ends }
            .any(|end| gates[b].line.iter().any(|it| it.distance(end) < SNAP))
    };
    let mut exits: Vec<Vec<usize>> = Vec::new();
    for (exit, _) in building.gates_of(GateKind::Exit) {
        if in_stairwell(exit).is_none() {
            let joined = exits.extract_if(.., |set| set.iter().any(|&it| are_leaves(it, exit)));
            let set = joined.flatten().chain([exit]).collect();
            exits.push(set);
        }
    }
    let name = |gate: &usize| gates[*gate].name.as_str();
    let mut ways = Vec::from_iter(exits.into_iter().map(|gates| WayOut {
        name: Vec::from_iter(gates.iter().map(name)).join(" + "),
        gates,
    }));
    let (cores, first_stair) = (
        stair_cores(building),
        gates.len() - building.plan().stairs.len(),
    );
    for core in &cores {
        let own = match core.stairwell {
            Some(_) => {
                Vec::from_iter((0..gates.len()).filter(|&it| in_stairwell(it) == core.stairwell))
            }
            None => core
                .flights
                .iter()
                .map(|flight| first_stair + flight)
                .collect(),
        };
        // A chain's name is made up, and may be another's.
        let is_taken = core.stairwell.is_none()
            && own.len() > 1
            && (gates.iter().any(|gate| gate.name == core.name)
                || cores.iter().filter(|it| it.name == core.name).count() > 1);
        ways.push(WayOut {
            name: match is_taken {
                true => format!("{} … {}", name(&own[0]), name(&own[own.len() - 1])),
                false => core.name.clone(),
            },
            gates: own,
        });
    }
    ways
}

/// A name may have `*`, be a list with commas, or be that of a single door, leaf or flight.
fn named(building: &Building, ways: &[WayOut], names: &[String]) -> Result<Vec<WayOut>> {
    let singles = (building.gates().iter().enumerate()).map(|(index, gate)| WayOut {
        name: gate.name.clone(),
        gates: vec![index],
    });
    let singles = Vec::from_iter(singles);
    let find = |name: &str| {
        let fitting = |among: &[WayOut]| {
            let exact = among.iter().find(|way| way.name == name);
            let fitting = among
                .iter()
                .filter(|way| exact.is_none() && fits(name, &way.name));
            Some(Vec::from_iter(exact.into_iter().chain(fitting).cloned()))
                .filter(|it| !it.is_empty())
        };
        fitting(ways).or_else(|| fitting(&singles))
    };
    let mut chosen = Vec::new();
    for given in names {
        let parts = match find(given) {
            Some(_) => vec![given.as_str()],
            None => given.split(',').map(str::trim).collect(),
        };
        for name in parts {
            let known = Vec::from_iter(ways.iter().map(|way| way.name.as_str()));
            let refuse = |why| Error::input(format!("--discount: {why}"));
            let found =
                find(name).ok_or_else(|| refuse(unknown("exit or stair core", name, &known)))?;
            for way in found {
                if let Some(well) = building.stairwell_of(GateId::new(way.gates[0]))
                    && way.gates.len() == 1
                {
                    let (part, well) = (way.name, &building.plan().stairwells[well].entry.name);
                    return Err(refuse(format!(
                        "`{part}` is a part of stairwell `{well}`; name that"
                    )));
                } else if !chosen.contains(&way) {
                    chosen.push(way);
                }
            }
        }
    }
    Ok(chosen)
}

/// The arguments of `--set` that keep some gates shut from the start to the end.
fn shut(draft: &Draft, building: &Building, gates: &[usize]) -> Result<Vec<String>> {
    let (plan, mut overrides) = (building.plan(), Vec::new());
    let mut set = |kind, name: &str, key| {
        // A key ends at the first `=`.
        overrides.push(format!("{kind}.{}.{key}=false", name.replace('=', "*")));
    };
    if let Some(well) = building.stairwell_of(GateId::new(gates[0])) {
        set("stairwell", &plan.stairwells[well].entry.name, "open");
    } else {
        for gate in gates.iter().map(|&gate| &building.gates()[gate]) {
            let (kind, is_awaited) = match gate.kind {
                GateKind::Exit => ("exit", plan.exits[gate.index].queue_when_closed),
                GateKind::Door => ("door", plan.doors[gate.index].queue_when_closed),
                GateKind::Stair => ("stair", false),
            };
            set(kind, &gate.name, "open");
            if is_awaited {
                set(kind, &gate.name, "queue_when_closed");
            }
        }
    }
    // An event that would open one is undone at once, and still opens whatever else it names.
    let openings = (draft.setup.events.iter()).filter(|it| it.open && gates.contains(&it.gate));
    let closings = Vec::from_iter(openings.map(|event| {
        let name = building.gates()[event.gate].name.as_str();
        Value::from(outflow_scenario::write::table([
            ("time", event.time.into()),
            ("close", name.into()),
        ]))
    }));
    if !closings.is_empty() {
        let table: Table = draft.text.parse().map_err(Error::runtime)?;
        let events = table
            .get("event")
            .and_then(Value::as_array)
            .into_iter()
            .flatten();
        let events = Value::Array(events.cloned().chain(closings).collect());
        overrides.push(format!("event={events}"));
    }
    Ok(overrides)
}
