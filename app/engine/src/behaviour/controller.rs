//! The behaviour hierarchy: a controller holds collections, and a collection holds strategies.

use crate::{
    model::{CollectionSpec, ControllerSpec, StrategySpec},
    random::Key,
};
use outflow_sdk::{BehaviourStrategy, Destination, Intent, Motion, Pedestrian, StrategyFactory};

/// [`BehaviourController::active`] where the type has none of the active name, and before any is.
const MISSING: u16 = u16::MAX - 1;
const UNBORN: u16 = u16::MAX;
/// [`BehaviourController::performed`] when nothing triggered, and before anything was asked.
const NOTHING: u8 = u8::MAX - 1;
const FRESH: u8 = u8::MAX;

/// One person's copies of the strategies for one context that have state, highest priority first.
/// The rest are kept with the group, or with the spec.
struct BehaviourCollection {
    /// Its index in the spec.
    index: u16,
    /// Their places in the spec, one bit each.
    places: u32,
    strategies: Box<[Box<dyn BehaviourStrategy>]>,
}

impl BehaviourCollection {
    fn new(order: &CollectionSpec, index: u16, own: u32) -> Self {
        let mut strategies = Vec::with_capacity(own.count_ones() as usize);
        strategies.extend(
            places(own).filter_map(|place| match &order.strategies[place].make {
                StrategyFactory::Person(make) => Some(make()),
                _ => None,
            }),
        );
        Self {
            index,
            places: own,
            strategies: strategies.into(),
        }
    }
}

fn places(mut present: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (present != 0).then_some(present.trailing_zeros() as usize)?;
        present &= present - 1;
        Some(place)
    })
}

/// What most people do not have.
#[derive(Default)]
struct State {
    /// Those that have been active and have strategies with state, with the active one last.
    collections: Vec<BehaviourCollection>,
    unusual_intent: Option<(Option<Destination>, Motion)>,
}

/// All of one person's collections, and which is active.
pub(crate) struct BehaviourController {
    /// The active collection's index in the spec.
    active: u16,
    /// The place of the strategy that was last performed.
    performed: u8,
    /// Which of the active collection's strategies the person has, one bit each.
    present: u32,
    state: Option<Box<State>>,
}

impl Default for BehaviourController {
    fn default() -> Self {
        Self {
            active: UNBORN,
            performed: FRESH,
            present: 0,
            state: None,
        }
    }
}

impl BehaviourController {
    /// Whether no collection has been made active yet.
    pub fn is_new(&self) -> bool {
        self.active == UNBORN
    }

    /// Says whether the active collection changed.
    pub fn switch_collection(
        &mut self,
        spec: &ControllerSpec,
        index: Option<usize>,
        person: Key,
    ) -> bool {
        let number = index.map_or(MISSING, |index| index as u16);
        if self.active == number {
            return false;
        }
        (self.active, self.performed, self.present) = (number, FRESH, 0);
        let Some(order) = index.map(|index| &spec.collections[index]) else {
            return true;
        };
        for (place, entry) in order.strategies.iter().enumerate() {
            self.present |= u32::from(entry.falls_to(person)) << place;
        }
        let own = self.present & order.with_state;
        if own != 0 {
            let made = &mut self.state.get_or_insert_default().collections;
            match made.iter().position(|known| known.index == number) {
                Some(at) => made[at..].rotate_left(1),
                None => {
                    made.reserve_exact(1);
                    made.push(BehaviourCollection::new(order, number, own));
                }
            }
        }
        true
    }

    /// Performs the first strategy that triggers, and returns its place in the spec. One whose
    /// actions are `unsound` counts as performed, so that the fault is its own.
    /// This is for someone whose type has no group strategy.
    #[inline]
    pub fn perform_behaviours(
        &mut self,
        spec: &ControllerSpec,
        me: &Pedestrian,
        intent: &mut Intent,
        unsound: impl Fn(&Intent) -> bool,
    ) -> Option<usize> {
        let order = &spec.collections[self.active_index()?];
        places(self.present).find(|&place| self.ask(order, place, me, intent) || unsound(intent))
    }

    /// Says whether the person's own strategy at this place of the active collection, `order`, triggers.
    #[inline]
    pub fn ask(
        &mut self,
        order: &CollectionSpec,
        place: usize,
        me: &Pedestrian,
        intent: &mut Intent,
    ) -> bool {
        if let StrategyFactory::Stateless { decide, .. } = &order.strategies[place].make {
            return decide(me, intent);
        }
        let active = (self.state.as_mut()).and_then(|state| state.collections.last_mut());
        let active = active.expect("a collection with state is made as it becomes active");
        let above = active.places & ((1 << place) - 1);
        active.strategies[above.count_ones() as usize].decide(me, intent)
    }

    /// Whether only steady strategies were asked in the last decision.
    #[inline]
    pub fn asked_only_steady(&self, spec: &ControllerSpec) -> bool {
        let asked = self.present & u32::MAX >> 31_u8.saturating_sub(self.performed);
        (self.active_index()).is_none_or(|index| asked & !spec.collections[index].steady == 0)
    }

    /// The person's own strategies that have state, in the order in which they were last active.
    pub fn strategies<'a>(
        &'a mut self,
        spec: &'a ControllerSpec,
    ) -> impl Iterator<Item = (&'a StrategySpec, &'a mut Box<dyn BehaviourStrategy>)> {
        let made = self
            .state
            .iter_mut()
            .flat_map(|state| &mut state.collections);
        made.flat_map(|collection| {
            let order = &spec.collections[usize::from(collection.index)];
            (places(collection.places).map(|place| &order.strategies[place]))
                .zip(&mut collection.strategies)
        })
    }

    /// The destination and the motion, where the [`Decider`](super::Decider) has no room for them.
    #[inline]
    pub(super) fn unusual_intent(&self) -> Option<&(Option<Destination>, Motion)> {
        self.state.as_ref()?.unusual_intent.as_ref()
    }

    #[inline]
    pub(super) fn keep_unusual_intent(&mut self, intent: Option<(Option<Destination>, Motion)>) {
        if intent.is_some() || self.state.is_some() {
            self.state.get_or_insert_default().unusual_intent = intent;
        }
    }

    /// Whether the person has the strategy at this place of the active collection.
    pub fn has(&self, place: usize) -> bool {
        self.present >> place & 1 != 0
    }

    /// Notes which strategy was performed, and says whether that or the collection is a change.
    pub fn note_performed(&mut self, place: Option<usize>) -> bool {
        let place = place.map_or(NOTHING, |place| place as u8);
        std::mem::replace(&mut self.performed, place) != place
    }

    /// The strategy that was last performed.
    pub fn performed<'a>(&self, spec: &'a ControllerSpec) -> Option<&'a StrategySpec> {
        let order = &spec.collections[self.active_index()?].strategies;
        order.get(usize::from(self.performed))
    }

    pub fn describe<'a>(&self, spec: &'a ControllerSpec, person: Key) -> Vec<CollectionState<'a>> {
        let describe = |(index, collection): (usize, &'a CollectionSpec)| {
            let active = self.active_index() == Some(index);
            let performed = |place| active && usize::from(self.performed) == place;
            let strategies = (collection.strategies.iter().enumerate())
                .filter(|(_, entry)| entry.falls_to(person))
                .map(|(place, entry)| (entry.behaviour.as_str(), performed(place)));
            CollectionState {
                name: &collection.name,
                active,
                strategies: strategies.collect(),
            }
        };
        spec.collections.iter().enumerate().map(describe).collect()
    }

    pub fn active_index(&self) -> Option<usize> {
        (self.active < MISSING).then_some(self.active.into())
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
