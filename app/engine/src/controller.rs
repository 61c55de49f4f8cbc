//! The behaviour hierarchy: a controller holds collections, and a collection holds strategies.

use crate::random::Key;
use outflow_building::{Item, Problem};
use outflow_sdk::{
    BehaviourStrategy, Catalogue, Intent, Pedestrian, PedestrianType, StrategyFactory,
};

/// The most strategies in one collection: one bit each records whether a person has it.
const MAX_STRATEGIES: usize = u32::BITS as usize;

/// A type whose behaviours have been found and whose parameters have been checked.
pub(crate) struct Recipe {
    pub collections: Vec<CollectionRecipe>,
}

pub(crate) struct CollectionRecipe {
    pub name: String,
    pub strategies: Vec<StrategyRecipe>,
}

pub(crate) struct StrategyRecipe {
    pub behaviour: String,
    chance: f64,
    /// How many earlier strategies of the collection have the same behaviour.
    repeat: u64,
    make: StrategyFactory,
}

impl Recipe {
    pub fn new(
        index: usize,
        kind: &PedestrianType,
        catalogue: &Catalogue,
    ) -> Result<Self, Problem> {
        let problem = |cause| {
            Problem::new(
                Item::Type(index),
                "collections",
                format!("type `{}`: {cause}", kind.name),
            )
        };
        let mut collections = Vec::new();
        for (name, order) in &kind.collections {
            if order.len() > MAX_STRATEGIES {
                return Err(problem(format!(
                    "`{name}` has more than the limit of {MAX_STRATEGIES} strategies"
                )));
            }
            let mut strategies: Vec<StrategyRecipe> = Vec::new();
            for entry in order {
                let behaviour = entry.behaviour.clone();
                let definition = (catalogue.behaviour(&behaviour))
                    .ok_or_else(|| problem(format!("there is no behaviour `{behaviour}`")))?;
                strategies.push(StrategyRecipe {
                    make: definition.configure(&entry.parameters).map_err(problem)?,
                    chance: entry.chance,
                    repeat: strategies
                        .iter()
                        .filter(|earlier| earlier.behaviour == behaviour)
                        .count() as u64,
                    behaviour,
                });
            }
            collections.push(CollectionRecipe {
                name: name.clone(),
                strategies,
            });
        }
        Ok(Self { collections })
    }

    pub fn collection(&self, name: &str) -> Option<usize> {
        self.collections
            .iter()
            .position(|collection| collection.name == name)
    }
}

impl StrategyRecipe {
    /// Whether a person has this strategy. The roll is theirs for life, in every collection.
    fn falls_to(&self, person: Key) -> bool {
        self.chance >= 1.0
            || person
                .named("chance")
                .named(&self.behaviour)
                .with(self.repeat)
                .draw()
                < self.chance
    }
}

/// One person's strategies for one context, highest priority first.
struct BehaviourCollection {
    /// Its index in the recipe.
    index: u32,
    /// Which of the recipe's strategies the person has, one bit each.
    present: u32,
    strategies: Box<[Box<dyn BehaviourStrategy>]>,
}

impl BehaviourCollection {
    fn new(recipe: &Recipe, index: usize, person: Key) -> Self {
        let order = &recipe.collections[index].strategies;
        let present = (order.iter().enumerate()).fold(0_u32, |present, (place, entry)| {
            present | u32::from(entry.falls_to(person)) << place
        });
        let mut strategies = Vec::with_capacity(present.count_ones() as usize);
        strategies.extend(places(present).map(|place| (order[place].make)()));
        Self {
            index: index as u32,
            present,
            strategies: strategies.into(),
        }
    }

    /// Performs the first strategy that triggers, and returns its place in the recipe.
    fn perform_behaviours(&mut self, me: &Pedestrian, intent: &mut Intent) -> Option<usize> {
        for (strategy, place) in self.strategies.iter_mut().zip(places(self.present)) {
            if strategy.should_trigger_behaviour(me) {
                strategy.perform_behaviour(me, intent);
                return Some(place);
            }
        }
        None
    }
}

fn places(mut present: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (present != 0).then_some(present.trailing_zeros() as usize)?;
        present &= present - 1;
        Some(place)
    })
}

/// All of one person's collections, and which is active.
#[derive(Default)]
pub(crate) struct BehaviourController {
    /// The active collection, if the person's type has one of that name.
    active: Option<BehaviourCollection>,
    /// Those that were active before, with their strategies' state. Others are not made until needed.
    resting: Box<[BehaviourCollection]>,
    /// The place of the strategy that was last performed.
    performed: Option<u8>,
}

impl BehaviourController {
    pub fn switch_collection(&mut self, recipe: &Recipe, index: Option<usize>, person: Key) {
        if self.active_index() == index {
            return;
        }
        let mut resting = std::mem::take(&mut self.resting).into_vec();
        resting.extend(self.active.take());
        self.active = index.map(|index| {
            match resting
                .iter()
                .position(|known| known.index as usize == index)
            {
                Some(at) => resting.swap_remove(at),
                None => BehaviourCollection::new(recipe, index, person),
            }
        });
        self.resting = resting.into();
        self.performed = None;
    }

    pub fn perform_behaviours(&mut self, me: &Pedestrian, intent: &mut Intent) {
        let place = self
            .active
            .as_mut()
            .and_then(|active| active.perform_behaviours(me, intent));
        self.performed = place.map(|place| place as u8);
    }

    /// The name of the behaviour that was last performed.
    pub fn performed<'a>(&self, recipe: &'a Recipe) -> Option<&'a str> {
        let strategies = &recipe.collections[self.active_index()?].strategies;
        Some(&strategies[usize::from(self.performed?)].behaviour)
    }

    pub fn describe<'a>(&self, recipe: &'a Recipe, person: Key) -> Vec<CollectionState<'a>> {
        let describe = |(index, collection): (usize, &'a CollectionRecipe)| {
            let active = self.active_index() == Some(index);
            let strategies = (collection.strategies.iter().enumerate())
                .filter(|(_, entry)| entry.falls_to(person))
                .map(|(place, entry)| {
                    (
                        entry.behaviour.as_str(),
                        active && self.performed == Some(place as u8),
                    )
                });
            CollectionState {
                name: &collection.name,
                active,
                strategies: strategies.collect(),
            }
        };
        recipe
            .collections
            .iter()
            .enumerate()
            .map(describe)
            .collect()
    }

    fn active_index(&self) -> Option<usize> {
        self.active.as_ref().map(|active| active.index as usize)
    }
}

/// One of a person's collections, for display.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollectionState<'a> {
    /// Its name.
    pub name: &'a str,
    /// Whether it is the active one.
    pub active: bool,
    /// The person's behaviours in order, each with whether it was the last one performed.
    pub strategies: Vec<(&'a str, bool)>,
}
