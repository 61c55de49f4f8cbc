//! A person's controller, and the intent that it has built up.

use super::controller::BehaviourController;
use crate::{
    model::Model,
    people::{Person, Share},
};
use outflow_sdk::{Destination, Motion};

#[derive(Default)]
pub(crate) struct Decider {
    pub controller: BehaviourController,
    /// Of their own speed: what they have chosen, and what the smoke leaves them.
    pub pace: Share,
    pub in_smoke: Share,
    /// Whether their last decision would come out the same again. Whoever alerts them clears it.
    pub(super) is_steady: bool,
    /// Most people only ever wait or follow their path, to the nearest exit or to nowhere. Any
    /// other destination or motion is kept with the controller's state.
    seeks_exit: bool,
    follows_path: bool,
}

// One of these is kept for everyone.
const _: () = assert!(size_of::<Decider>() <= 24);

impl Decider {
    #[inline]
    pub fn destination(&self) -> Option<Destination> {
        match self.controller.unusual_intent() {
            Some(intent) => intent.0,
            None => self.seeks_exit.then_some(Destination::NearestExit),
        }
    }

    #[inline]
    pub fn motion(&self) -> Motion {
        match self.controller.unusual_intent() {
            Some(intent) => intent.1,
            None if self.follows_path => Motion::FollowPath,
            None => Motion::Wait,
        }
    }

    /// Replaces both, and says whether that is a change.
    #[inline]
    pub(super) fn intend(&mut self, destination: Option<Destination>, motion: Motion) -> bool {
        let before = (self.destination(), self.motion());
        self.is_steady = false;
        self.seeks_exit = destination == Some(Destination::NearestExit);
        self.follows_path = motion == Motion::FollowPath;
        let is_usual = (self.seeks_exit || destination.is_none())
            && (self.follows_path || motion == Motion::Wait);
        (self.controller).keep_unusual_intent((!is_usual).then_some((destination, motion)));
        before != (destination, motion)
    }

    /// Makes a collection active, if it is not, and starts it from a standstill.
    pub(super) fn restart(&mut self, model: &Model, person: &Person, collection: &str) {
        let spec = person.spec(model);
        if (self.controller).switch_collection(spec, spec.collection(collection), person.key) {
            self.intend(None, Motion::Wait);
            self.pace = Share::WHOLE;
        }
    }
}
