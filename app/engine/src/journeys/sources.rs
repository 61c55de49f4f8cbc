//! People who appear at a steady rate, wherever their area has room.

use crate::{
    environment::{INSTANT, Spot},
    model::{Capsule, Model, Site},
    outcome::SourceOutcome,
    people::Person,
    setup::Source,
    walking::Occupancy,
    world::World,
};
use glam::Vec2;
use rand::Rng;
use std::ops::Range;

/// Metres kept between someone who appears and anyone else.
const ROOM: f32 = 0.05;
/// Points that the next person tries in a step. The first half are beside their group, if they have one.
const TRIES: usize = 40;
/// Metres each way that count as beside it.
const BESIDE: f32 = 1.0;
/// Metres from which the end of the longest body may reach a spot.
const REACH: f32 = 2.0;

/// One population's source on one floor, or on all that it shares.
struct Stream {
    source: Source,
    population: usize,
    /// Which of the population's sites it fills.
    part: usize,
    members: Range<usize>,
    next: usize,
    longest_wait: f64,
}

impl Stream {
    fn runs_at(&self, time: f64) -> bool {
        self.next < self.members.end && time + INSTANT < self.source.until
    }
}

pub(crate) struct Sources {
    streams: Vec<Stream>,
    edges: Vec<u32>,
}

impl Sources {
    /// Gives everyone a start, which stands for those who never get a place.
    pub fn new(model: &Model, people: &mut [Person]) -> Self {
        let (mut streams, mut first) = (Vec::new(), 0);
        for (population, site) in model.sites.iter().enumerate() {
            if let Some(source) = model.setup().populations[population].source {
                for (part, (site, own)) in site.parts().enumerate() {
                    let members = first + own.start..first + own.end;
                    for person in &mut people[members.clone()] {
                        person.start = draw(site, &mut person.key.named("place").generator());
                    }
                    streams.push(Stream {
                        source,
                        population,
                        part,
                        next: members.start,
                        members,
                        longest_wait: 0.0,
                    });
                }
            }
            first += site.count;
        }
        let edges = Vec::with_capacity(if streams.is_empty() { 0 } else { 64 });
        Self { streams, edges }
    }

    /// Whether anyone may yet appear.
    pub fn are_running(&self, time: f64) -> bool {
        self.streams.iter().any(|stream| stream.runs_at(time))
    }

    /// Adds those who are due by the end of this step to the sorted crowd, in turn, until one finds no room.
    pub fn admit(&mut self, world: &mut World, occupancy: &mut Occupancy) {
        let next = (world.tick + 1, world.time_at(world.tick + 1));
        for stream in &mut self.streams {
            while stream.runs_at(world.time) {
                let index = stream.next;
                // A group comes together.
                let first = world.groups.first_of(index);
                let due = stream.source.due(first - stream.members.start);
                if due > next.1 + INSTANT {
                    break;
                }
                let Some(spot) = find_room(world, stream, &mut self.edges) else {
                    break;
                };
                stream.next += 1;
                stream.longest_wait = stream.longest_wait.max(world.time - due);
                world.people[index].start = spot;
                world.life.enter(index, next.1);
                world.crowd.add(index, &world.people[index], spot);
                world.alarms.admit(&world.model, index, spot, next);
                let walks_together = world.people[index]
                    .population(&world.model)
                    .group_size
                    .is_some();
                if let Some((_, members)) = world
                    .groups
                    .of(index)
                    .filter(|_| walks_together && first == index)
                {
                    world.ranks.admit(members);
                }
                if world.alarm_has_sounded {
                    occupancy.enter(world.model.building(), index, spot);
                }
            }
        }
    }

    pub fn outcomes(&self) -> impl Iterator<Item = SourceOutcome> {
        let populations = self.streams.chunk_by(|a, b| a.population == b.population);
        populations.map(|streams| SourceOutcome {
            population: streams[0].population,
            due: streams.iter().map(|it| it.members.len()).sum(),
            placed: streams.iter().map(|it| it.next - it.members.start).sum(),
            longest_wait: (streams.iter()).fold(0.0, |most, it| it.longest_wait.max(most)),
        })
    }
}

/// An even draw from the regions of a site.
fn draw(site: &Site, random: &mut impl Rng) -> Spot {
    let total: f64 = site.regions.iter().map(|region| region.area()).sum();
    let mut rest = random.random::<f64>() * total;
    let region = site.regions.iter().find(|region| {
        rest -= region.area();
        rest <= 0.0
    });
    let region = region.unwrap_or(&site.regions[0]);
    Spot::new(region.floor(), region.point(random.random()))
}

/// A spot for the next of a stream, clear of walls and people, from which there is a way out.
fn find_room(world: &World, stream: &Stream, edges: &mut Vec<u32>) -> Option<Spot> {
    let (model, index) = (&world.model, stream.next);
    let (site, _) = model.sites[stream.population].parts().nth(stream.part)?;
    let (person, first) = (&world.people[index], world.groups.first_of(index));
    let mut random = person
        .key
        .named("place")
        .with(world.tick.into())
        .generator();
    (0..TRIES).find_map(|attempt| {
        let spot = match first != index && attempt < TRIES / 2 {
            true => beside(site, world.people[first].start, &mut random)?,
            false => draw(site, &mut random),
        };
        let body = Capsule::disc(spot.at, person.radius);
        let reach = person.radius + REACH;
        let near = (world.crowd.grid).in_box(spot.sheet, spot.at - reach, spot.at + reach);
        let mut others = near.flatten().map(|slot| world.crowd.bodies[slot].index);
        (others.all(|other| world.capsule(other as usize).gap(&body) > ROOM)
            && world.is_clear(spot.sheet, body, edges)
            && (model.route_cache.admission(person.radius, true).way(spot)).is_some())
        .then_some(spot)
    })
}

fn beside(site: &Site, other: Spot, random: &mut impl Rng) -> Option<Spot> {
    let at = other.at + (Vec2::from(random.random::<[f32; 2]>()) * 2.0 - 1.0) * BESIDE;
    let mut regions = site.regions.iter();
    (regions.any(|region| region.floor() as u32 == other.sheet && region.contains(at)))
        .then_some(Spot { at, ..other })
}
