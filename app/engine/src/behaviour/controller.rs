//! The behaviour hierarchy: a controller holds collections, and a collection holds strategies.

use crate::{
    model::{CollectionSpec, ControllerSpec, StrategySpec},
    random::Key,
};
use outflow_sdk::{BehaviourStrategy, Intent, Pedestrian, StrategyFactory};

/// [`BehaviourCollection::index`] where the type has none of the active name, and before any is.
const MISSING: u16 = u16::MAX - 1;
const UNBORN: u16 = u16::MAX;
/// [`BehaviourCollection::performed`] when nothing triggered, and before anything was asked.
const NOTHING: u8 = u8::MAX - 1;
const FRESH: u8 = u8::MAX;

/// One person's strategies for one context, highest priority first.
struct BehaviourCollection {
    /// Its index in the spec.
    index: u16,
    /// The place of the strategy that was last performed.
    performed: u8,
    /// Which of the spec's strategies the person has, one bit each.
    present: u32,
    /// Those of them that are the person's own. A group's are kept with the group.
    strategies: Box<[Box<dyn BehaviourStrategy>]>,
}

impl BehaviourCollection {
    fn empty(index: u16) -> Self {
        Self {
            index,
            performed: FRESH,
            present: 0,
            strategies: Box::default(),
        }
    }

    fn new(spec: &ControllerSpec, index: usize, person: Key) -> Self {
        let order = &spec.collections[index].strategies;
        let present = (order.iter().enumerate()).fold(0_u32, |present, (place, entry)| {
            present | u32::from(entry.falls_to(person)) << place
        });
        let mut strategies = Vec::with_capacity(present.count_ones() as usize);
        strategies.extend(
            places(present).filter_map(|place| match &order[place].make {
                StrategyFactory::Person(make) => Some(make()),
                StrategyFactory::Group(_) | StrategyFactory::Crowd(_) => None,
            }),
        );
        Self {
            present,
            strategies: strategies.into(),
            ..Self::empty(index as u16)
        }
    }

    /// Performs the first strategy that triggers, and returns its place in the spec.
    /// One whose actions are `unsound` counts as performed, so that the fault is its own.
    fn perform_behaviours(
        &mut self,
        me: &Pedestrian,
        intent: &mut Intent,
        unsound: impl Fn(&Intent) -> bool,
    ) -> Option<usize> {
        (self.strategies.iter_mut().zip(places(self.present))).find_map(|(strategy, place)| {
            (strategy.decide(me, intent) || unsound(intent)).then_some(place)
        })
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
pub(crate) struct BehaviourController {
    active: BehaviourCollection,
    /// Those that were active before, with their strategies' state. Others are not made until needed.
    #[allow(
        clippy::box_collection,
        reason = "most people have none, and pay for one word"
    )]
    resting: Option<Box<Vec<BehaviourCollection>>>,
}

impl Default for BehaviourController {
    fn default() -> Self {
        Self {
            active: BehaviourCollection::empty(UNBORN),
            resting: None,
        }
    }
}

impl BehaviourController {
    /// Whether no collection has been made active yet.
    pub fn is_new(&self) -> bool {
        self.active.index == UNBORN
    }

    /// Says whether the active collection changed.
    pub fn switch_collection(
        &mut self,
        spec: &ControllerSpec,
        index: Option<usize>,
        person: Key,
    ) -> bool {
        let number = index.map_or(MISSING, |index| index as u16);
        if self.active.index == number {
            return false;
        }
        let known = self.resting.as_mut().and_then(|resting| {
            let at = resting.iter().position(|known| known.index == number)?;
            Some(resting.swap_remove(at))
        });
        let next = known.unwrap_or_else(|| match index {
            Some(index) => BehaviourCollection::new(spec, index, person),
            None => BehaviourCollection::empty(MISSING),
        });
        let last = std::mem::replace(&mut self.active, next);
        self.active.performed = FRESH;
        if last
            .strategies
            .iter()
            .any(|strategy| size_of_val(&**strategy) > 0)
        {
            self.resting.get_or_insert_default().push(last);
        }
        true
    }

    /// For someone whose type has no group strategy.
    pub fn perform_behaviours(
        &mut self,
        me: &Pedestrian,
        intent: &mut Intent,
        unsound: impl Fn(&Intent) -> bool,
    ) -> Option<usize> {
        self.active.perform_behaviours(me, intent, unsound)
    }

    /// The person's own strategies that have been made: those that rest, then the active ones.
    pub fn strategies<'a>(
        &'a mut self,
        spec: &'a ControllerSpec,
    ) -> impl Iterator<Item = (&'a StrategySpec, &'a mut Box<dyn BehaviourStrategy>)> {
        let resting = self.resting.iter_mut().flat_map(|all| all.iter_mut());
        let made = (resting.chain([&mut self.active])).filter(|it| it.index < MISSING);
        made.flat_map(|collection| {
            let order = &spec.collections[usize::from(collection.index)];
            let own = places(collection.present & !order.for_group);
            own.map(|place| &order.strategies[place])
                .zip(&mut collection.strategies)
        })
    }

    /// Whether the person has the strategy at this place of the active collection.
    pub fn has(&self, place: usize) -> bool {
        self.active.present >> place & 1 != 0
    }

    /// The person's own strategy at this place of the active collection, `order`.
    pub fn strategy(&mut self, order: &CollectionSpec, place: usize) -> &mut dyn BehaviourStrategy {
        let above = self.active.present & !order.for_group & ((1 << place) - 1);
        &mut *self.active.strategies[above.count_ones() as usize]
    }

    /// Notes which strategy was performed, and says whether that or the collection is a change.
    pub fn note_performed(&mut self, place: Option<usize>) -> bool {
        let place = place.map_or(NOTHING, |place| place as u8);
        std::mem::replace(&mut self.active.performed, place) != place
    }

    /// The strategy that was last performed.
    pub fn performed<'a>(&self, spec: &'a ControllerSpec) -> Option<&'a StrategySpec> {
        let order = &spec.collections[self.active_index()?].strategies;
        order.get(usize::from(self.active.performed))
    }

    pub fn describe<'a>(&self, spec: &'a ControllerSpec, person: Key) -> Vec<CollectionState<'a>> {
        let describe = |(index, collection): (usize, &'a CollectionSpec)| {
            let active = self.active_index() == Some(index);
            let performed = |place| active && usize::from(self.active.performed) == place;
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
        (self.active.index < MISSING).then_some(self.active.index.into())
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
