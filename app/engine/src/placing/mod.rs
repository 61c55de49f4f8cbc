//! Draws one run's people and gives each a place to start.

mod lattice;
mod occupancy;
mod rigid;
mod seats;

use crate::{
    environment::{Route, Spot},
    model::{Model, Site, show, too_many},
    parallel::in_parallel,
    people::{Groups, Person},
    random::Key,
    setup::Placement,
    walking::CORE_SHARE,
};
use glam::Vec2;
use occupancy::Occupancy;
use outflow_building::{EdgeKind, Item, Problem, Region};
use outflow_routing::Access;
use rand::Rng;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// Points in a row with a crowd about them, after which a population is packed instead.
const CROWDED: u32 = 20;
/// Points that one person draws in all, those in cut-off rooms included.
const DRAWS: u32 = 100_000;
/// Throws in search of a free spot near a point, and of them, to get clear of the walls.
const THROWS: u32 = 1500;
const THROWS_OFF_WALLS: u32 = 150;
/// The radii that a throw goes each way at most.
const THROW: f32 = 2.5;
/// Metres kept clear on top of the radii, so that rounded results show no overlap.
const ALLOWANCE: f32 = 0.001;

pub(crate) fn populate(model: &Model, run: Key, groups: &Groups) -> Result<Vec<Person>, Problem> {
    let populations = &model.setup().populations;
    let mut people = Vec::with_capacity(model.sites.iter().map(|site| site.count).sum());
    let mut members = Vec::new();
    for (index, site) in model.sites.iter().enumerate() {
        members.push(people.len()..people.len() + site.count);
        let draw = |number| Person::draw(run, model, index, number);
        match in_parallel(site.count) {
            true => people.par_extend((0..site.count).into_par_iter().map(draw)),
            false => people.extend((0..site.count).map(draw)),
        }
    }
    let mut placer = Placer {
        model,
        occupancy: Occupancy::new(people.len(), largest_radius(&people) + ALLOWANCE),
        guides: BTreeMap::new(),
        needs_exit: true,
        edges: Vec::new(),
    };

    // Listed positions come first, then the densest crowds, which have the least room to spare.
    let mut order = Vec::new();
    for (index, site) in model.sites.iter().enumerate() {
        let (first, is_inside) = (members[index].start, !populations[index].comes_later());
        let parts = site.parts().filter(|(part, _)| is_inside && part.count > 0);
        order.extend(parts.map(|(part, own)| (index, part, first + own.start)));
    }
    let crowding = |site: &Site| site.count as f64 / site.area;
    order.sort_by(|a, b| crowding(b.1).floor().total_cmp(&crowding(a.1).floor()));
    // Of those placed at random, rigid bodies go first, as they are the hardest to fit in.
    let is_seated = |index: usize| matches!(populations[index].placement, Placement::Seated(_));
    order.sort_by_key(|&(index, site, first)| {
        (
            site.spots.is_empty(),
            is_seated(index).then_some(site.spots.len()),
            people[first].speed > 0.0,
            people[first].wheels().is_none(),
        )
    });
    for (index, site, first) in order {
        let members = &mut people[first..first + site.count];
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
            placer.park(index, site, members)?;
        } else if is_seated(index) {
            placer.seat(index, site, members, leader_of)?;
        } else if !site.spots.is_empty() {
            placer.list(index, site, members)?;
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

/// Why nobody can stand near a point.
enum NoRoom {
    Crowded,
    /// It is too narrow there, or cut off.
    Walled,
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
    fn list(&mut self, index: usize, site: &Site, people: &mut [Person]) -> Result<(), Problem> {
        for (number, (person, &spot)) in people.iter_mut().zip(&site.spots).enumerate() {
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

    /// Draws a point of the area for each person, who stands there or nearby. Drawing again for a
    /// point too near a wall would leave narrow places emptier than their area has it.
    /// Leaves nobody placed if it fails.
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
            let mut random = person.key.named("place").generator();
            if leader_of(at) != at
                && let Some(region) = site
                    .regions
                    .iter()
                    .find(|it| it.floor() as u32 == leader.sheet)
                && let Ok(spot) = self.near(region, leader, person.radius, &mut random)
            {
                self.settle(person, spot);
                return true;
            }
            let mut crowded = 0;
            for _ in 0..DRAWS {
                let mut rest = random.random::<f64>() * total;
                let region = site.regions.iter().find(|region| {
                    rest -= region.area();
                    rest <= 0.0
                });
                let Some(region) = region else { continue };
                let point = Spot::new(region.floor(), region.point(random.random()));
                match self.near(region, point, person.radius, &mut random) {
                    Ok(spot) => {
                        self.settle(person, spot);
                        return true;
                    }
                    Err(NoRoom::Crowded) if crowded == CROWDED => break,
                    Err(NoRoom::Crowded) => crowded += 1,
                    Err(NoRoom::Walled) => {}
                }
            }
            false
        });
        if !placed {
            self.occupancy.truncate(before);
        }
        placed
    }

    /// A free spot of a region near one of its points. Each throw is from the last spot that was
    /// clear of the walls and passes none, so the search follows a narrow place along.
    fn near(
        &mut self,
        region: &Region,
        mut from: Spot,
        radius: f32,
        random: &mut impl Rng,
    ) -> Result<Spot, NoRoom> {
        let sheet = &self.model.building().sheets()[from.sheet as usize];
        let mut cause = NoRoom::Walled;
        for throw in 0..THROWS {
            let offset = match (throw, &cause) {
                (0, _) => Vec2::ZERO,
                (THROWS_OFF_WALLS, NoRoom::Walled) => break,
                _ => (Vec2::from(random.random::<[f32; 2]>()) * 2.0 - 1.0) * THROW * radius,
            };
            let spot = Spot {
                at: from.at + offset,
                ..from
            };
            if !self.is_clear_of_walls(spot, radius) || throw > 0 && !region.admits(spot.at) {
                continue;
            }
            if sheet.any_met(from.at, offset, |_| true).is_some() {
                continue;
            }
            if !self.is_taken(spot, radius) {
                return (self.has_way_out(spot, radius).then_some(spot)).ok_or(NoRoom::Walled);
            }
            (from, cause) = (spot, NoRoom::Crowded);
        }
        Err(cause)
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
        self.is_clear_of_walls(spot, radius) && self.has_way_out(spot, radius)
    }

    fn is_clear_of_walls(&mut self, spot: Spot, radius: f32) -> bool {
        let building = self.model.building();
        let (sheet, reach) = (&building.sheets()[spot.sheet as usize], radius + ALLOWANCE);
        sheet.edges_near(spot.at - reach, spot.at + reach, &mut self.edges);
        // Exits and doors count as walls, so that resizing or closing one moves nobody.
        let mut edges = self
            .edges
            .iter()
            .map(|&index| &sheet.edges()[index as usize]);
        !edges.any(|edge| {
            !matches!(edge.kind, EdgeKind::WallBehind { .. }) && edge.distance(spot.at) < reach
        })
    }

    fn has_way_out(&mut self, spot: Spot, radius: f32) -> bool {
        let access = Access::on_foot(radius);
        let guide = (self.guides.entry((access.centimetres, self.needs_exit)))
            .or_insert_with(|| self.model.route_cache.admission(radius, self.needs_exit));
        guide.way(spot).is_some()
    }
}
