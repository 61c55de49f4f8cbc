//! Draws one run's people and gives each a place to start.

mod occupancy;
mod rigid;

use crate::{
    environment::{Route, Spot},
    model::{Model, Site, show, too_many},
    people::{Groups, Person},
    random::Key,
    walking::CORE_SHARE,
};
use occupancy::Occupancy;
use outflow_building::{EdgeKind, Item, Problem};
use outflow_routing::{Access, Node};
use rand::{Rng, seq::SliceRandom};
use std::collections::BTreeMap;

/// Throws in a row that hit someone else, after which a population is packed instead.
const CROWDED: u32 = 300;
/// Throws that one person gets in all, those into walls and cut-off rooms included.
const THROWS: u32 = 100_000;
/// Metres kept clear on top of the radii, so that rounded results show no overlap.
const ALLOWANCE: f32 = 0.001;

pub(crate) fn populate(model: &Model, run: Key, groups: &Groups) -> Result<Vec<Person>, Problem> {
    let populations = &model.setup().populations;
    let mut people = Vec::with_capacity(model.sites.iter().map(|site| site.count).sum());
    let mut members = Vec::new();
    for (index, site) in model.sites.iter().enumerate() {
        members.push(people.len()..people.len() + site.count);
        people.extend((0..site.count).map(|number| Person::draw(run, model, index, number)));
    }
    let mut placer = Placer {
        model,
        occupancy: Occupancy::new(people.len(), largest_radius(&people) + ALLOWANCE),
        guides: BTreeMap::new(),
        needs_exit: true,
        edges: Vec::new(),
    };

    // Listed positions come first, then the densest crowds, which have the least room to spare.
    let crowding = |index: usize| model.sites[index].count as f64 / model.sites[index].area;
    let mut order: Vec<usize> = (0..populations.len())
        .filter(|&index| model.sites[index].count > 0 && populations[index].arrival.is_none())
        .collect();
    order.sort_by(|&a, &b| crowding(b).floor().total_cmp(&crowding(a).floor()));
    // Of those placed at random, rigid bodies go first, as they are the hardest to fit in.
    let first = |index: usize| &people[members[index].start];
    order.sort_by_key(|&index| {
        (
            model.sites[index].spots.is_empty(),
            first(index).speed > 0.0,
            first(index).wheels().is_none(),
        )
    });
    for index in order {
        let first = members[index].start;
        let (site, members) = (&model.sites[index], &mut people[members[index].clone()]);
        let is_grouped = populations[index].group_size.is_some();
        let leader_of = |at: usize| {
            if is_grouped {
                groups.first_of(first + at).saturating_sub(first)
            } else {
                at
            }
        };
        placer.needs_exit = populations[index].journey.needs_exit();
        if members[0].wheels().is_some() {
            placer.park(index, members)?;
        } else if !site.spots.is_empty() {
            placer.list(index, members)?;
        } else if !(placer.scatter(site, members, leader_of)
            || placer.pack(site, members, is_grouped))
        {
            return Err(too_many(index, &populations[index], site.count, site.area));
        }
    }
    placer.send_all(&mut people, &members)?;
    Ok(people)
}

fn largest_radius(people: &[Person]) -> f32 {
    people
        .iter()
        .fold(0.0, |largest, person| person.radius.max(largest))
}

struct Placer<'a> {
    model: &'a Model,
    occupancy: Occupancy,
    /// The way out with every gate open, by radius in centimetres.
    guides: BTreeMap<(u16, bool), Route>,
    /// Whether the population that is being placed has no goal instead.
    needs_exit: bool,
    edges: Vec<u32>,
}

impl Placer<'_> {
    fn list(&mut self, index: usize, people: &mut [Person]) -> Result<(), Problem> {
        for (number, (person, &spot)) in people
            .iter_mut()
            .zip(&self.model.sites[index].spots)
            .enumerate()
        {
            if let Some(other) = self.occupancy.overlap(spot, person.radius, CORE_SHARE) {
                let sheet = &self.model.building().sheets()[spot.sheet as usize];
                let [here, there] =
                    [spot, other].map(|spot| show(sheet.to_plan(spot.at).truncate()));
                let name = &self.model.setup().populations[index].name;
                let message = format!(
                    "the person at {here} in population `{name}` overlaps the one at {there}"
                );
                return Err(Problem::new(Item::Population(index), "positions", message).at(number));
            }
            self.settle(person, spot);
        }
        Ok(())
    }

    /// Throws each person in at random until they land clear. Leaves nobody placed if it fails.
    fn scatter(
        &mut self,
        site: &Site,
        people: &mut [Person],
        leader_of: impl Fn(usize) -> usize,
    ) -> bool {
        let before = self.occupancy.count();
        let total: f64 = site.regions.iter().map(|region| region.area()).sum();
        let placed = (0..people.len()).all(|at| {
            let (leader, person) = (people[leader_of(at)].start, &mut people[at]);
            if leader_of(at) != at && self.join(site, leader, person) {
                return true;
            }
            let mut random = person.key.named("place").generator();
            let mut collisions = 0;
            for _ in 0..THROWS {
                let mut rest = random.random::<f64>() * total;
                let region = site.regions.iter().find(|region| {
                    rest -= region.area();
                    rest <= 0.0
                });
                let Some(region) = region else { continue };
                let spot = Spot {
                    sheet: region.floor() as u32,
                    at: region.point(random.random()),
                };
                if self.is_taken(spot, person.radius) {
                    collisions += 1;
                    if collisions > CROWDED {
                        break;
                    }
                } else if self.has_room_and_way_out(spot, person.radius) {
                    self.settle(person, spot);
                    return true;
                }
            }
            false
        });
        if !placed {
            self.occupancy.truncate(before);
        }
        placed
    }

    /// Puts someone beside their leader, as near as there is room and with no wall between.
    fn join(&mut self, site: &Site, leader: Spot, person: &mut Person) -> bool {
        let mut random = person.key.named("join").generator();
        let region = site
            .regions
            .iter()
            .find(|region| region.floor() == leader.sheet as usize);
        let sheet = &self.model.building().sheets()[leader.sheet as usize];
        for throw in 0..CROWDED {
            let reach = 4.0 * person.radius * (1.0 + throw as f32 / 20.0);
            let offset = (glam::Vec2::from(random.random::<[f32; 2]>()) * 2.0 - 1.0) * reach;
            let spot = Spot {
                at: leader.at + offset,
                ..leader
            };
            if self.is_taken(spot, person.radius)
                || !region.is_some_and(|region| region.contains(spot.at))
            {
                continue;
            }
            sheet.edges_near(
                spot.at.min(leader.at),
                spot.at.max(leader.at),
                &mut self.edges,
            );
            let mut edges = self
                .edges
                .iter()
                .map(|&index| &sheet.edges()[index as usize]);
            if edges.all(|edge| edge.meets(leader.at, offset).is_none())
                && self.has_room_and_way_out(spot, person.radius)
            {
                self.settle(person, spot);
                return true;
            }
        }
        false
    }

    /// Fills random points of the widest lattice that holds everyone: throwing jams near 4 per m².
    fn pack(&mut self, site: &Site, people: &mut [Person], is_grouped: bool) -> bool {
        let radius = largest_radius(people);
        let tightest = 2.0 * f64::from(radius + 2.0 * ALLOWANCE);
        let mut spacing = (site.area / people.len() as f64 / 0.75_f64.sqrt())
            .sqrt()
            .max(tightest);
        loop {
            let mut spots = Vec::new();
            for region in &site.regions {
                let points = region.lattice(spacing, tightest / 2.0).into_iter();
                spots.extend(points.map(|at| Spot {
                    sheet: region.floor() as u32,
                    at,
                }));
            }
            spots.retain(|&spot| {
                !self.is_taken(spot, radius) && self.has_room_and_way_out(spot, radius)
            });
            if spots.len() >= people.len() {
                spots.shuffle(&mut people[0].key.named("pack").generator());
                if is_grouped {
                    // Along strips two metres wide, there and back, so that a group stands together.
                    spots.truncate(people.len());
                    spots.sort_by_key(|spot| {
                        let (strip, along) =
                            ((spot.at.y / 2.0).floor() as i32, (spot.at.x * 100.0) as i32);
                        (
                            spot.sheet,
                            strip,
                            if strip % 2 == 0 { along } else { -along },
                        )
                    });
                }
                let play = (spacing - tightest) as f32 / 8.0_f32.sqrt();
                for (person, spot) in people.iter_mut().zip(spots) {
                    let shift = glam::Vec2::from(
                        person.key.named("shift").generator().random::<[f32; 2]>(),
                    );
                    let shifted = Spot {
                        at: spot.at + (shift * 2.0 - 1.0) * play,
                        ..spot
                    };
                    let fits = !self.is_taken(shifted, person.radius)
                        && self.has_room_and_way_out(shifted, person.radius);
                    self.settle(person, if fits { shifted } else { spot });
                }
                return true;
            }
            if spacing <= tightest {
                return false;
            }
            spacing = (spacing * 0.97).max(tightest);
        }
    }

    fn settle(&mut self, person: &mut Person, spot: Spot) {
        person.start = spot;
        self.occupancy.add(spot, person.radius);
    }

    fn is_taken(&self, spot: Spot, radius: f32) -> bool {
        self.occupancy
            .overlap(spot, radius + ALLOWANCE, 1.0)
            .is_some()
    }

    fn has_room_and_way_out(&mut self, spot: Spot, radius: f32) -> bool {
        let building = self.model.building();
        let (sheet, reach) = (&building.sheets()[spot.sheet as usize], radius + ALLOWANCE);
        sheet.edges_near(spot.at - reach, spot.at + reach, &mut self.edges);
        // Exits and doors count as walls, so that resizing or closing one moves nobody.
        let mut edges = self
            .edges
            .iter()
            .map(|&index| &sheet.edges()[index as usize]);
        if edges.any(|edge| {
            !matches!(edge.kind, EdgeKind::WallBehind { .. }) && edge.distance(spot.at) < reach
        }) {
            return false;
        }
        let access = Access::on_foot(radius);
        let guide =
            (self.guides.entry((access.centimetres, self.needs_exit))).or_insert_with(|| {
                self.model
                    .route_cache
                    .admission(building, radius, self.needs_exit)
            });
        let node = guide
            .network
            .locate(spot.sheet as usize, spot.at, Node::default());
        node.is_some_and(|node| guide.route.reaches(node))
    }
}
