//! A population's orders of strategies, with their behaviours found and their parameters checked.

use super::directory::Directory;
use crate::{random::Key, setup::Setup};
use outflow_building::{Item, Problem};
use outflow_sdk::{BehaviourDefinition, BehaviourType, Catalogue, Need, StrategyFactory};

/// The most strategies in one collection: one bit each records whether a person has it.
const MAX_STRATEGIES: usize = u32::BITS as usize;
const MAX_COLLECTIONS: usize = 1000;

pub(crate) struct ControllerSpec {
    pub collections: Vec<CollectionSpec>,
    /// Whether any strategy decides for a whole group at once.
    pub has_group_strategy: bool,
    /// Whether any decides for all who have it at once.
    pub has_crowd_strategy: bool,
    /// The type's index, and for each of its entries whether the population gets it.
    order: (usize, Vec<bool>),
}

pub(crate) struct CollectionSpec {
    pub name: String,
    pub strategies: Vec<StrategySpec>,
    /// The strategies of which each person has a copy, and the steady ones, one bit each.
    pub with_state: u32,
    pub steady: u32,
}

pub(crate) struct StrategySpec {
    pub behaviour: String,
    pub plugin: Option<String>,
    pub make: StrategyFactory,
    /// Its place in the type's order, of which a population may lack some entries.
    pub place_in_type: usize,
    chance: f64,
    /// How many earlier strategies of the collection have the same behaviour.
    repeat: u64,
}

impl ControllerSpec {
    pub fn new(
        setup: &Setup,
        index: usize,
        directory: &Directory,
        catalogue: &Catalogue,
    ) -> Result<Self, Problem> {
        let population = &setup.populations[index];
        let kind = &setup.types[population.pedestrian_type];
        let problem = |cause| {
            let message = format!("type `{}`: {cause}", kind.name);
            Problem::new(
                Item::Type(population.pedestrian_type),
                "collections",
                message,
            )
        };
        if kind.collections.len() > MAX_COLLECTIONS {
            return Err(problem(format!(
                "it has more than the limit of {MAX_COLLECTIONS} collections"
            )));
        }
        let mut collections = Vec::new();
        for (name, order) in &kind.collections {
            if order.len() > MAX_STRATEGIES {
                return Err(problem(format!(
                    "`{name}` has more than the limit of {MAX_STRATEGIES} strategies"
                )));
            }
            let (mut strategies, mut with_state, mut steady) = (Vec::new(), 0, 0);
            for (place, entry) in order.iter().enumerate() {
                if entry.need.is_some_and(|need| !is_met(need, setup, index)) {
                    continue;
                }
                let definition = (catalogue.behaviour(&entry.behaviour)).ok_or_else(|| {
                    problem(format!("there is no behaviour `{}`", entry.behaviour))
                })?;
                if !definition.kinematics.contains(&kind.kinematics) {
                    let supported: Vec<_> =
                        definition.kinematics.iter().map(|k| k.name()).collect();
                    return Err(problem(format!(
                        "its kinematics are `{}`, and behaviour `{}` supports only `{}`",
                        kind.kinematics.name(),
                        entry.behaviour,
                        supported.join("`, `")
                    )));
                }
                check_fit(entry, definition, setup, directory).map_err(problem)?;
                let strategy =
                    StrategySpec::new(entry, &order[..place], definition).map_err(problem)?;
                let bit = 1 << strategies.len();
                match strategy.make {
                    StrategyFactory::Person(_) => with_state |= bit,
                    StrategyFactory::Stateless { is_steady, .. } if is_steady => steady |= bit,
                    _ => {}
                }
                strategies.push(strategy);
            }
            collections.push(CollectionSpec {
                name: name.clone(),
                strategies,
                with_state,
                steady,
            });
        }
        let all = || collections.iter().flat_map(|each| &each.strategies);
        Ok(Self {
            order: (
                population.pedestrian_type,
                (kind.collections.values().flatten())
                    .map(|entry| entry.need.is_none_or(|need| is_met(need, setup, index)))
                    .collect(),
            ),
            has_group_strategy: all().any(|it| matches!(it.make, StrategyFactory::Group(_))),
            has_crowd_strategy: all().any(|it| matches!(it.make, StrategyFactory::Crowd(_))),
            collections,
        })
    }

    /// Whether two populations' strategies have the same places and parameters.
    pub fn is_like(&self, other: &Self) -> bool {
        self.order == other.order
    }

    /// Whether each person decides by themselves.
    #[inline]
    pub fn is_individual(&self) -> bool {
        !(self.has_group_strategy || self.has_crowd_strategy)
    }

    pub fn collection(&self, name: &str) -> Option<usize> {
        self.collections
            .iter()
            .position(|collection| collection.name == name)
    }
}

/// Says what a behaviour misses in the scenario: a short enough step, or something that it names.
fn check_fit(
    entry: &BehaviourType,
    definition: &BehaviourDefinition,
    setup: &Setup,
    directory: &Directory,
) -> Result<(), String> {
    const MOST_LISTED: usize = 20;
    let behaviour = &entry.behaviour;
    if let Some(most) = (definition.max_time_step).filter(|&most| setup.settings.time_step > most) {
        return Err(format!(
            "behaviour `{behaviour}` needs a `simulation.time_step` of at most {most} s"
        ));
    }
    for (parameter, &kind) in &definition.references {
        let Some(given) = entry
            .parameters
            .get(parameter)
            .or(definition.defaults.get(parameter))
        else {
            continue;
        };
        let given = given
            .as_array()
            .map_or(std::slice::from_ref(given), Vec::as_slice);
        let mut names = given.iter().filter_map(|it| it.as_str());
        if let Some(name) = names.find(|it| !it.is_empty() && directory.index(kind, it).is_none()) {
            let known = directory.names(kind).iter().take(MOST_LISTED);
            let known = Vec::from_iter(known.map(|it| format!("`{it}`"))).join(", ");
            return Err(format!(
                "parameter `{parameter}` of behaviour `{behaviour}`: there is no {} `{name}`; there are {}",
                kind.name(),
                if known.is_empty() { "none" } else { &known }
            ));
        }
    }
    Ok(())
}

/// Whether a population walks, and is one group with another that is on wheels.
fn is_companion(setup: &Setup, index: usize) -> bool {
    let all = &setup.populations;
    let rolls = |at: usize| setup.types[all[at].pedestrian_type].chassis.is_some();
    let before = (0..index)
        .rev()
        .take_while(|&at| all[at + 1].joins_previous);
    let after = (index + 1..all.len()).take_while(|&at| all[at].joins_previous);
    !rolls(index) && before.chain(after).any(rolls)
}

fn is_met(need: Need, setup: &Setup, index: usize) -> bool {
    let population = &setup.populations[index];
    match need {
        Need::Hazards => !setup.hazards.is_empty() || setup.fire.source.is_some(),
        Need::Places => !setup.places.is_empty(),
        Need::Lifts => !setup.lifts.is_empty(),
        Need::Assistance => population.assistance.is_some(),
        Need::Patients => !population.assists.is_empty(),
        Need::Arrivals => population.arrival.is_some(),
        Need::Source => population.source.is_some(),
        Need::Journey => !population.journey.stops.is_empty(),
        Need::Signs => !setup.signs.is_empty(),
        Need::Companion => is_companion(setup, index),
        Need::Groups => population.group_size.is_some(),
        Need::ExitChoice(choice) => population.exit_choice == choice,
        _ => true,
    }
}

impl StrategySpec {
    fn new(
        entry: &BehaviourType,
        earlier: &[BehaviourType],
        definition: &BehaviourDefinition,
    ) -> Result<Self, String> {
        let same = |other: &&BehaviourType| other.behaviour == entry.behaviour;
        Ok(Self {
            behaviour: entry.behaviour.clone(),
            plugin: definition.plugin.clone(),
            make: definition.configure(&entry.parameters)?,
            place_in_type: earlier.len(),
            chance: entry.chance,
            repeat: earlier.iter().filter(same).count() as u64,
        })
    }

    /// Whether a person has this strategy. The roll is theirs for life, in every collection.
    pub fn falls_to(&self, person: Key) -> bool {
        let roll = || {
            person
                .named("chance")
                .named(&self.behaviour)
                .with(self.repeat)
                .draw()
        };
        self.chance >= 1.0 || roll() < self.chance
    }
}
