//! Gives rigid bodies a place and a heading, and everyone with a goal that goal.

use super::{ALLOWANCE, Occupancy, Placer};
use crate::{
    environment::{Route, Spot},
    model::{Capsule, Pose, Site, Size, show, too_many},
    people::Person,
    setup::{Goals, Headings},
};
use glam::Vec2;
use outflow_building::{EdgeKind, Item, Problem, Region};

use rand::Rng;
use std::{f32::consts::TAU, ops::Range};

/// Throws that one body gets.
const THROWS: u32 = 4000;
/// The headings that are tried for a long body.
const HEADINGS: u32 = 24;
/// Metres between the discs that stand for a long body, and that it keeps from the walls.
const SPACING: f32 = 0.1;
const ELBOW_ROOM: f32 = 0.05;

impl Placer<'_> {
    pub(super) fn park(
        &mut self,
        index: usize,
        site: &Site,
        people: &mut [Person],
    ) -> Result<(), Problem> {
        let population = &self.model.setup().populations[index];
        for (number, person) in people.iter_mut().enumerate() {
            let ways = match person.speed == 0.0 {
                true => Vec::new(),
                false => self.model.ways_out(index, person.access()),
            };
            let heading = match &population.journey.headings {
                Headings::Listed(all) => Some(Vec2::from_angle(all[number % all.len()] as f32)),
                _ => None,
            };
            let pose = match site.spots.get(number) {
                Some(&spot) => self.fit(person, spot, heading, &ways, 0.0).ok_or_else(|| {
                    let at = self.model.building().sheets()[spot.sheet as usize].to_plan(spot.at);
                    let message = format!(
                        "the body at {} in population `{}` does not fit there, clear of the walls and of everyone else",
                        show(at.truncate()),
                        population.name
                    );
                    Problem::new(Item::Population(index), "positions", message).at(number)
                }),
                None => (self.throw(site, person, heading, &ways))
                    .ok_or_else(|| too_many(index, population, site.count, site.area)),
            }?;
            person.start = Spot {
                sheet: pose.sheet,
                at: pose.at,
            };
            person.extras().facing = pose.facing;
            for spot in discs(Size::of(person.kind(self.model), person.radius), pose) {
                self.occupancy.add(spot, person.radius);
            }
        }
        Ok(())
    }

    /// A floor with no way out for this body still gets its share, and the run reports them.
    fn throw(
        &mut self,
        site: &Site,
        person: &Person,
        heading: Option<Vec2>,
        ways: &[Route],
    ) -> Option<Pose> {
        let mut random = person.key.named("place").generator();
        let journey = &self.model.setup().populations[person.population as usize].journey;
        let faces_its_way = heading.is_none() && !matches!(journey.headings, Headings::Random);
        (0..THROWS).find_map(|throw| {
            let (region, spot) = random_spot(site, &mut random)?;
            let pose = self.fit(person, spot, heading, ways, ELBOW_ROOM)?;
            // A bed across a corridor is the last resort.
            let onward = ways.iter().find_map(|way| way.way(spot));
            let is_across = onward.is_some_and(|way| way.heading.dot(pose.facing) < 0.5);
            if faces_its_way && is_across && throw < THROWS / 4 {
                return None;
            }
            let is_served = |way: &Route| way.field().reaches_region(region);
            (onward.is_some() || !ways.iter().any(is_served)).then_some(pose)
        })
    }

    /// The first heading in which the body fits at `spot`.
    fn fit(
        &mut self,
        person: &Person,
        spot: Spot,
        given: Option<Vec2>,
        ways: &[Route],
        room: f32,
    ) -> Option<Pose> {
        let journey = &self.model.setup().populations[person.population as usize].journey;
        let onward = ways
            .iter()
            .find_map(|way| way.way(spot))
            .map(|way| way.heading);
        let first = given.unwrap_or_else(|| match journey.headings {
            Headings::Random => Vec2::from_angle(person.key.named("heading").draw() as f32 * TAU),
            _ => onward.unwrap_or(Vec2::X),
        });
        let size = Size::of(person.kind(self.model), person.radius);
        let choices = if given.is_none() && size.half_axis > 0.0 {
            HEADINGS
        } else {
            0
        };
        // Beds stand square to the walls of most rooms, which the way out seldom is.
        let square = (0..choices.min(2)).map(|at| Vec2::AXES[at as usize]);
        let turned = (1..choices / 2)
            .map(|at| Vec2::from_angle(at as f32 * TAU / HEADINGS as f32).rotate(first));
        // A body that fits one way round fits the other.
        let onwards = |facing: Vec2| facing * facing.dot(first).signum();
        let headings = std::iter::once(first).chain(square.chain(turned).map(onwards));
        let mut poses = headings.map(|facing| Pose::new(spot.sheet, spot.at, facing));
        // Things that never move may overlap, as the parts of one obstacle do.
        let may_overlap = person.speed == 0.0 && room == 0.0;
        poses.find(|&pose| {
            let is_taken = |spot| {
                self.occupancy
                    .overlap(spot, person.radius + room - ALLOWANCE, 1.0)
                    .is_some()
            };
            may_overlap
                || (!discs(size, pose).any(is_taken)
                    && self.clears_walls(size, pose, room - ALLOWANCE))
        })
    }

    fn clears_walls(&mut self, size: Size, pose: Pose, room: f32) -> bool {
        let (sheet, reach) = (
            &self.model.building().sheets()[pose.sheet as usize],
            size.half_length() + room,
        );
        sheet.edges_near(pose.at - reach, pose.at + reach, &mut self.edges);
        let mut edges = self
            .edges
            .iter()
            .map(|&index| &sheet.edges()[index as usize]);
        edges.all(|edge| match edge.kind {
            EdgeKind::WallBehind { .. } => true,
            _ => size.at(pose).gap(&Capsule::line([edge.a, edge.b])) >= room,
        })
    }

    /// Draws the goals, once everyone has a place. `members` are each population's indices.
    pub(super) fn send_all(
        &mut self,
        people: &mut [Person],
        members: &[Range<usize>],
    ) -> Result<(), Problem> {
        let mut populations = self.model.setup().populations.iter();
        if populations.all(|population| population.journey.goals.is_none()) {
            return Ok(());
        }
        let mut taken = Occupancy::new(people.len(), super::largest_radius(people));
        for fixture in people.iter().filter(|person| person.speed == 0.0) {
            taken.add(fixture.start, fixture.radius);
        }
        for (index, range) in members.iter().enumerate() {
            for (site, own) in self.model.sites[index].parts() {
                self.send(index, site, &mut people[range.clone()][own], &mut taken)?;
            }
        }
        Ok(())
    }

    fn send(
        &mut self,
        index: usize,
        site: &Site,
        people: &mut [Person],
        taken: &mut Occupancy,
    ) -> Result<(), Problem> {
        let population = &self.model.setup().populations[index];
        let journey = &population.journey;
        let problem = |cause: String| {
            Problem::new(
                Item::Population(index),
                "goal",
                format!("population `{}` {cause}", population.name),
            )
        };
        for (number, person) in people.iter_mut().enumerate() {
            let spot = match &journey.goals {
                None => return Ok(()),
                Some(Goals::Listed(points)) => {
                    let (floor, point) = (
                        journey.goal_floor.unwrap_or(person.start.sheet as usize),
                        points[number % points.len()],
                    );
                    let sheet = &self.model.building().sheets()[floor];
                    if !sheet.contains(sheet.from_plan(point)) {
                        return Err(problem(format!(
                            "has a goal at {}, outside the walkable area",
                            show(point)
                        )));
                    }
                    Spot {
                        sheet: floor as u32,
                        at: sheet.from_plan(point),
                    }
                }
                Some(Goals::Random) => (self.free_goal(site, person, taken)).ok_or_else(|| {
                    problem("has no room in its area for everyone's goal".to_owned())
                })?,
            };
            person.set_goal(self.model, spot);
        }
        Ok(())
    }

    fn free_goal(&mut self, site: &Site, person: &Person, taken: &mut Occupancy) -> Option<Spot> {
        let mut random = person.key.named("goal").generator();
        let size = Size::round(person.radius);
        let spot = (0..THROWS)
            .filter_map(|_| Some(random_spot(site, &mut random)?.1))
            .find(|&spot| {
                let pose = Pose::new(spot.sheet, spot.at, Vec2::X);
                taken.overlap(spot, person.radius, 1.0).is_none()
                    && self.clears_walls(size, pose, ELBOW_ROOM)
            })?;
        taken.add(spot, person.radius);
        Some(spot)
    }
}

fn random_spot<'a>(site: &'a Site, random: &mut impl Rng) -> Option<(&'a Region, Spot)> {
    let mut rest = random.random::<f64>() * site.regions.iter().map(Region::area).sum::<f64>();
    let region = site.regions.iter().find(|region| {
        rest -= region.area();
        rest <= 0.0
    })?;
    Some((
        region,
        Spot {
            sheet: region.floor() as u32,
            at: region.point(random.random()),
        },
    ))
}

fn discs(size: Size, pose: Pose) -> impl Iterator<Item = Spot> {
    let count = (size.half_axis / SPACING).ceil() as i32;
    (-count..=count).map(move |at| Spot {
        sheet: pose.sheet,
        at: pose.at + pose.facing * (size.half_axis * at as f32 / count.max(1) as f32),
    })
}
