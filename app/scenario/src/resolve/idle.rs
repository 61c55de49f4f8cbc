//! Warnings of keys and events that are valid, but have no effect.

use super::Resolver;
use crate::key::Key;
use outflow_building::{Item, Plan};
use outflow_engine::{GateChange, Placement, Population, Quantity, Setup};
use outflow_sdk::{BehaviourType, Catalogue, ExitChoice};

/// The most events that are each given a warning.
const MOST_EVENTS: usize = 5;

impl Resolver<'_> {
    pub(super) fn report_idle(&mut self, setup: &Setup, catalogue: &Catalogue) {
        for population in &setup.populations {
            let warning = |doubt| format!("population `{}` {doubt}", population.name);
            let doubts = idle_keys(population, setup, catalogue);
            self.warnings.extend(doubts.into_iter().map(warning));
        }
        let phases = setup.alarms.iter().filter_map(|phase| phase.time);
        let (first, max_time) = (setup.settings.alarm, setup.settings.max_time);
        if let Some(last) = phases.reduce(f64::max)
            && first < max_time
            && first + last >= max_time
        {
            self.warnings.push(format!(
                "the alarm's phase at {last} s never sounds: `max_time` ends the run at {max_time} s"
            ));
        }
        for hazard in &setup.hazards {
            let (name, start) = (&hazard.name, hazard.start);
            if start > setup.settings.max_time {
                self.warnings.push(format!(
                    "hazard `{name}` never starts: `max_time` ends the run before {start} s"
                ));
            }
        }
    }

    /// Each event is the changes that it makes, and is in doubt only if all of them are.
    pub(super) fn idle_events(&mut self, events: &[Vec<GateChange>], plan: &Plan, max_time: f64) {
        let exits = (plan.exits.iter().zip(0..)).map(|(own, at)| ("exit", at, &own.name, own.open));
        let doors = (plan.doors.iter().zip(0..)).map(|(own, at)| ("door", at, &own.name, own.open));
        let stairs =
            (plan.stairs.iter().zip(0..)).map(|(own, at)| ("stair", at, &own.name, own.open));
        let mut gates = Vec::from_iter(exits.chain(doors).chain(stairs));
        let mut events = Vec::from_iter(events);
        events.retain(|changes| changes.first().is_some_and(|it| it.time <= max_time));
        events.sort_by(|a, b| a[0].time.total_cmp(&b[0].time));
        let mut last = vec![None; gates.len()];
        let mut doubt = |change: &GateChange, is_one_of_many: bool| {
            let (time, (kind, index, name, is_open)) = (change.time, &mut gates[change.gate]);
            let was_open = std::mem::replace(is_open, change.open);
            let before = last[change.gate].replace(time);
            let stairwell = plan.stairwell_of(match *kind {
                "exit" => Item::Exit(*index),
                "door" => Item::Door(*index),
                _ => Item::Stair(*index),
            });
            let entry = stairwell.map_or((*kind, *index), |index| ("stairwell", index));
            let open = Key::top(entry.0).index(entry.1).field("open");
            let is_set = before.is_none() && self.document.origins.is_set(&open);
            let doubt = match (was_open, change.open) {
                (true, true) if before.is_none() => "is open already: give it `open = false`",
                (true, true) => "is open already",
                (false, false) => "is closed already",
                _ if before == Some(time) => "another event changes at the same time",
                (false, true) if is_set => "`--set` has closed only until then",
                _ => return None,
            };
            let verb = if change.open { "opens" } else { "closes" };
            let what = match stairwell.filter(|_| is_one_of_many) {
                Some(index) => format!("stairwell `{}`", plan.stairwells[index].entry.name),
                None => format!("{kind} `{name}`"),
            };
            Some(format!(
                "the event at {time} s {verb} {what}, which {doubt}"
            ))
        };
        let warnings = events.into_iter().filter_map(|changes| {
            let mut doubts = Vec::from_iter(changes.iter().map(|it| doubt(it, changes.len() > 1)));
            let is_idle = doubts.iter().all(Option::is_some);
            doubts.swap_remove(0).filter(|_| is_idle)
        });
        let warnings = Vec::from_iter(warnings.take(MOST_EVENTS));
        self.warnings.extend(warnings);
    }
}

/// Each is the end of a sentence about the population.
fn idle_keys(population: &Population, setup: &Setup, catalogue: &Catalogue) -> Vec<String> {
    let mut doubts = Vec::new();
    if let Placement::Count(0) | Placement::Seated(Some(0)) | Placement::Density(0.0) =
        population.placement
    {
        doubts.push("has nobody in it".to_owned());
    }
    let kind = &setup.types[population.pedestrian_type];
    let entries = || kind.collections.values().flatten();
    let is_plugin = |entry: &BehaviourType| {
        let definition = catalogue.behaviour(&entry.behaviour);
        definition.is_some_and(|definition| definition.plugin.is_some())
    };
    // Nothing is known of what a plugin reads.
    if entries().any(is_plugin) || population.journey.is_obstacle {
        return doubts;
    }
    let chooser = match population.exit_choice {
        ExitChoice::Quickest => Some("quickest_exit"),
        ExitChoice::Familiar => Some("familiar_exit"),
        ExitChoice::Follow => Some("follow_others"),
        _ => None,
    };
    let waiter = (population.pre_movement != Quantity::Fixed(0.0)).then_some("pre_movement");
    let traveller = (!population.journey.stops.is_empty()).then_some("follow_journey");
    for (key, behaviour) in [
        ("pre_movement", waiter),
        ("exit_choice", chooser),
        ("journey", traveller),
    ] {
        if let Some(behaviour) = behaviour
            && !entries().any(|entry| entry.behaviour == behaviour)
        {
            doubts.push(format!(
                "gives `{key}`, which has no effect: type `{}` lacks the behaviour `{behaviour}`",
                kind.name
            ));
        }
    }
    let (known, allowed) = (&population.familiar_exits, &population.exits);
    let is_followed = population.exit_choice == ExitChoice::Familiar
        || entries().any(|entry| entry.behaviour == "familiar_exit" && entry.need.is_none());
    let doubt = if known.is_empty() || population.arrival.is_some() {
        return doubts;
    } else if !is_followed {
        "gives `familiar_exits`, which has no effect without `exit_choice = \"familiar\"`"
    } else if !allowed.is_empty() && !known.iter().any(|exit| allowed.contains(exit)) {
        "may use none of its `familiar_exits`: they are not among its `exits`"
    } else {
        return doubts;
    };
    doubts.push(doubt.to_owned());
    doubts
}
