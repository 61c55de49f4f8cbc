use crate::{Intent, Pedestrian};

/// One behaviour of one person.
///
/// Of the strategies in a person's active collection, the first that triggers is performed and
/// the rest are not asked. People decide twice a second, whenever the building changes, and at
/// any earlier time that [`Intent::decide_again_at`] asks for.
pub trait BehaviourStrategy: Send {
    /// Whether this behaviour applies now.
    fn should_trigger_behaviour(&mut self, me: &Pedestrian) -> bool;

    /// Says what the person wants. Whatever it leaves unsaid stays as it was.
    fn perform_behaviour(&mut self, me: &Pedestrian, intent: &mut Intent);
}
