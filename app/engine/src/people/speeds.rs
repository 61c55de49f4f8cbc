//! What changes people's free speeds on the level. Where it changes nobody's, it takes no memory.

use super::{Person, Share};
use crate::model::Model;

/// The share of their level speed that people keep along a stair's slope, down and up: the
/// ratios for men of 30 to 50 in the passenger tables of IMO MSC.1/Circ.1533.
const STAIR_SHARE: [f32; 2] = [0.66, 0.49];

/// People are named by their index. Each list reaches as far as the last who needs it.
pub(crate) struct Speeds {
    people: usize,
    /// What their chosen pace and the smoke leave of their free speeds.
    paces: Vec<Share>,
    /// Those given for going down and up a stair, along the slope; not a number where none is.
    on_stairs: Vec<[f32; 2]>,
}

impl Speeds {
    pub fn new(model: &Model, people: &[Person]) -> Self {
        let mut speeds = Self {
            people: 0,
            paces: Vec::with_capacity(people.len()),
            on_stairs: Vec::new(),
        };
        people.iter().for_each(|person| speeds.add(model, person));
        speeds
    }

    /// Takes in the next person. Their speeds on stairs go with that on the level.
    pub fn add(&mut self, model: &Model, person: &Person) {
        let population = person.population(model);
        let given = [&population.speed_down, &population.speed_up].map(Option::as_ref);
        if given.iter().any(Option::is_some) {
            let [part, share] = ["kind", "speed"].map(|purpose| person.key.named(purpose).draw());
            self.on_stairs.resize(self.people, [f32::NAN; 2]);
            (self.on_stairs)
                .push(given.map(|it| it.map_or(f32::NAN, |it| it.quantile(part, share) as f32)));
        }
        self.people += 1;
    }

    #[inline]
    pub fn pace(&self, index: usize) -> Share {
        self.paces.get(index).copied().unwrap_or(Share::WHOLE)
    }

    /// Says whether that is a change.
    pub fn set_pace(&mut self, index: usize, pace: Share) -> bool {
        let is_change = pace != self.pace(index);
        if is_change {
            (self.paces).resize(self.paces.len().max(index + 1), Share::WHOLE);
            self.paces[index] = pace;
        }
        is_change
    }

    /// A person's free speed along the slope of a stair: `way` is 0 for down and 1 for up.
    #[inline]
    pub fn on_stair(&self, index: usize, person: &Person, way: usize) -> f32 {
        (self.given_on_stair(index, way)).unwrap_or(person.speed * STAIR_SHARE[way])
    }

    /// The same if it was given, and so holds on ramps too.
    #[inline]
    pub fn given_on_stair(&self, index: usize, way: usize) -> Option<f32> {
        Some(self.on_stairs.get(index)?[way]).filter(|speed| !speed.is_nan())
    }
}
