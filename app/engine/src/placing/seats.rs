//! Gives people seats at random.

use super::Placer;
use crate::{model::Site, people::Person, walking::CORE_SHARE};
use outflow_building::{Item, Problem};
use rand::seq::SliceRandom;

impl Placer<'_> {
    /// The members of a group take the free seats that follow their leader's.
    pub(super) fn seat(
        &mut self,
        index: usize,
        site: &Site,
        people: &mut [Person],
        leader_of: impl Fn(usize) -> usize,
    ) -> Result<(), Problem> {
        let seats = site.spots.len();
        let mut drawn = Vec::from_iter(0..seats);
        drawn.shuffle(&mut people[0].key.named("seat").generator());
        let (mut drawn, mut last, count) = (drawn.into_iter(), 0, people.len());
        for (at, person) in people.iter_mut().enumerate() {
            let is_free = |&seat: &usize| {
                (self
                    .occupancy
                    .overlap(site.spots[seat], person.radius, CORE_SHARE))
                .is_none()
            };
            let seat = match leader_of(at) == at {
                true => drawn.find(is_free),
                false => (last..seats).chain((0..last).rev()).find(is_free),
            };
            last = seat.ok_or_else(|| {
                let name = &self.model.setup().populations[index].name;
                let message = format!(
                    "population `{name}` has {count} people, and others have left them {at} of its {seats} seats"
                );
                Problem::new(Item::Population(index), "seated", message)
            })?;
            self.settle(person, site.spots[last]);
        }
        Ok(())
    }
}
