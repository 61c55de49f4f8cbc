//! People who come in during ordinary life. Until then their bodies stand far off the plan.

use super::{Body, Crowd};
use crate::{
    environment::{Spot, doorstep},
    model::Model,
    people::{Groups, Person},
};
use glam::Vec2;
use outflow_building::{Item, Problem};
use outflow_simd::Pair;

/// Metres kept between someone who comes in and anyone else: a stride of the fastest.
const ROOM: f32 = 0.3;
/// How many of those who are waiting try their entrance in one step.
const HEAD_OF_QUEUE: usize = 32;

#[derive(Default)]
pub(crate) struct Arrivals {
    /// When and who, the next one last.
    to_come: Vec<(f64, u32)>,
    /// By index, as far as the last person who arrives: their exit, and whether they are away.
    entrances: Vec<Option<(u32, bool)>>,
    /// Who came in during the last step.
    pub admitted: Vec<usize>,
}

/// The portals by which a population comes in: its familiar exits, or else its assigned ones.
pub(crate) fn entrances(model: &Model, index: usize) -> Result<Vec<u32>, Problem> {
    let (population, building) = (&model.setup().populations[index], model.building());
    let named = [&population.familiar_exits, &population.exits];
    let named = named.into_iter().find(|exits| !exits.is_empty());
    let is_theirs = |portal: &u32| {
        let exit = building.portals()[*portal as usize].gate as usize;
        building.gates()[exit].open && named.is_none_or(|exits| exits.contains(&exit))
    };
    let found: Vec<u32> = model
        .places
        .entrances
        .iter()
        .copied()
        .filter(is_theirs)
        .collect();
    if found.is_empty() {
        let message = format!(
            "population `{}` arrives over time, which needs a `[[place]]` that can be reached from one of its open exits",
            population.name
        );
        return Err(Problem::new(Item::Population(index), "arrival", message));
    }
    Ok(found)
}

impl Arrivals {
    /// Gives everyone who arrives a time and a doorstep. A group comes together.
    pub fn draw(model: &Model, people: &mut [Person], groups: &Groups) -> Result<Self, Problem> {
        let mut arrivals = Self::default();
        let mut end = 0;
        for (number, population) in model.setup().populations.iter().enumerate() {
            let members = end..end + model.sites[number].count;
            end = members.end;
            let Some(arrival) = &population.arrival else {
                continue;
            };
            let portals = entrances(model, number)?;
            arrivals.entrances.resize(members.start, None);
            for index in members {
                let key = people[groups.first_of(index)].key.named("arrival");
                let portal =
                    portals[(key.named("entrance").draw() * portals.len() as f64) as usize];
                let person = &mut people[index];
                let share = person.key.named("doorstep").draw() as f32;
                person.start = doorstep(model.building(), portal, person.radius, share);
                let exit = model.building().portals()[portal as usize].gate;
                arrivals.entrances.push(Some((exit, true)));
                let time = arrival.quantile(key.named("kind").draw(), key.draw());
                arrivals.to_come.push((time, index as u32));
            }
        }
        arrivals
            .to_come
            .sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        Ok(arrivals)
    }

    #[inline]
    pub fn is_away(&self, index: usize) -> bool {
        matches!(self.entrances.get(index), Some(Some((_, true))))
    }

    /// The exit by which someone comes in.
    pub fn entrance(&self, index: usize) -> Option<u32> {
        Some((*self.entrances.get(index)?)?.0)
    }

    pub fn to_come(&self) -> impl ExactSizeIterator<Item = usize> {
        self.to_come.iter().map(|&(_, index)| index as usize)
    }

    /// Puts a body where nobody sees or meets it.
    pub fn park(model: &Model, body: &mut Body) {
        let [low, high] = model.building().sheets()[0].bounds();
        put(
            body,
            Spot {
                sheet: 0,
                at: Vec2::new(high.x + 50.0, low.y),
            },
        );
    }

    /// Lets in those who are due and find room, among the bodies that this step has moved.
    pub fn admit(&mut self, crowd: &mut Crowd, people: &[Person], open: &[bool], time: f64) {
        self.admitted.clear();
        for at in (0..self.to_come.len()).rev().take(HEAD_OF_QUEUE) {
            let (due, index) = (self.to_come[at].0, self.to_come[at].1 as usize);
            if due > time {
                break;
            }
            let person = &people[index];
            let is_apart = |&other: &usize| {
                people[other].start.at.distance(person.start.at)
                    > people[other].radius + person.radius
            };
            let Some((exit, away)) = &mut self.entrances[index] else {
                continue;
            };
            if open[*exit as usize] && has_room(crowd, person) && self.admitted.iter().all(is_apart)
            {
                let slot = crowd.slots[index] as usize;
                put(&mut crowd.moved[slot], person.start);
                crowd.moved_cells[slot] = crowd.grid.cell(person.start.sheet, person.start.at);
                *away = false;
                self.to_come.remove(at);
                self.admitted.push(index);
            }
        }
    }
}

fn put(body: &mut Body, spot: Spot) {
    body.sheet = spot.sheet;
    body.change(|shape| shape.position = Pair::splat(spot.at));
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
