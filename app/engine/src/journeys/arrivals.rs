//! People who come in during ordinary life.

use crate::{
    environment::{Spot, doorstep},
    model::Model,
    people::{Groups, Person},
    walking::Crowd,
    world::World,
};
use std::collections::BTreeMap;

/// Metres kept between someone who comes in and anyone else: a stride of the fastest.
const ROOM: f32 = 0.3;
/// How many of those who are waiting at an entrance try it in one step.
const HEAD_OF_QUEUE: usize = 32;

pub(crate) struct Arrivals {
    /// For each entrance, when and who, the next one last. A full or closed one holds up no other.
    to_come: BTreeMap<u32, Vec<(f64, usize)>>,
    /// Who comes in at the end of this step.
    admitted: Vec<usize>,
}

impl Arrivals {
    /// Gives everyone who arrives a time and a doorstep. A group comes together.
    pub fn draw(model: &Model, people: &mut [Person], groups: &Groups) -> Self {
        let (building, mut end) = (model.building(), 0);
        let mut to_come = BTreeMap::<_, Vec<_>>::new();
        for (population, site) in model.setup().populations.iter().zip(&model.sites) {
            let members = end..end + site.count;
            end = members.end;
            let Some(arrival) = &population.arrival else {
                continue;
            };
            let portals = model.places.entrances(building, population);
            for index in members {
                let key = people[groups.first_of(index)].key.named("arrival");
                let portal =
                    portals[(key.named("entrance").draw() * portals.len() as f64) as usize];
                let person = &mut people[index];
                let share = person.key.named("doorstep").draw() as f32;
                person.start = doorstep(building, portal, person.radius, share);
                person.extras().entrance = building.exit_of(building.portal(portal));
                let queue = to_come.entry(person.entrance().unwrap_or_default());
                queue.or_default().push((
                    arrival.quantile(key.named("kind").draw(), key.draw()),
                    index,
                ));
            }
        }
        for queue in to_come.values_mut() {
            queue.sort_by(|a: &(f64, usize), b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        }
        let admitted = Vec::with_capacity(HEAD_OF_QUEUE * to_come.len());
        Self { to_come, admitted }
    }

    /// Nobody comes in once the alarm has sounded.
    pub fn are_expected(&self, world: &World) -> bool {
        !world.alarm_has_sounded && self.to_come.values().any(|queue| !queue.is_empty())
    }

    /// Picks those who are due by the end of this step, and have room at an open entrance.
    pub fn pick(&mut self, world: &World) {
        let time = world.span().end();
        if !self.are_expected(world) || time >= world.model.setup().settings.alarm {
            return;
        }
        let entrances = self.to_come.iter_mut();
        for (_, queue) in entrances.filter(|(exit, _)| world.gates.open[**exit as usize]) {
            for at in (0..queue.len()).rev().take(HEAD_OF_QUEUE) {
                let (due, index) = queue[at];
                if due > time {
                    break;
                }
                let person = &world.people[index];
                let is_apart = |&other: &usize| {
                    let other = &world.people[other];
                    other.start.sheet != person.start.sheet
                        || other.start.at.distance(person.start.at) > other.radius + person.radius
                };
                if has_room(&world.crowd, person) && self.admitted.iter().all(is_apart) {
                    queue.remove(at);
                    self.admitted.push(index);
                }
            }
        }
    }

    /// Adds those who were picked to the sorted crowd.
    pub fn admit(&mut self, world: &mut World) {
        self.admitted.sort_unstable();
        while let Some(index) = self.admitted.pop() {
            world.life.enter(index, world.span().end());
            let person = &world.people[index];
            world.crowd.add(index, person, person.start);
        }
    }
}

fn has_room(crowd: &Crowd, person: &Person) -> bool {
    let Spot { sheet, at } = person.start;
    let reach = person.radius + ROOM + 2.0;
    let mut near = crowd.grid.in_box(sheet, at - reach, at + reach).flatten();
    near.all(|slot| {
        let other = &crowd.bodies[slot];
        other.position().distance(at) > person.radius + other.shape().radius + ROOM
    })
}
