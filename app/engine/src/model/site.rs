//! Where a population can stand. This is the same in every run.

use crate::{
    environment::{Route, RouteCache, Spot},
    setup::{Placement, Population, Setup},
};
use glam::DVec2;
use outflow_building::{Building, Gate, GateKind, Item, Problem, Region, Room, fits};
use std::ops::Range;

/// The radius in metres of an average walker.
const WALKER: f64 = 0.2;
/// Square metres below which a cut-off nook is not worth a warning.
const NOOK: f64 = 0.5;
/// Square metres over a whole number of people that an occupant load does not round up.
const ROUNDING: f64 = 1e-3;
/// People a square metre that no placing need be tried for.
const HOPELESS: f64 = 30.0;

#[derive(Default)]
pub(crate) struct Site {
    pub count: usize,
    /// Square metres from which an exit can be reached.
    pub area: f64,
    /// Where random placing draws from.
    pub regions: Vec<Region>,
    /// The listed positions, or the seats to choose among.
    pub spots: Vec<Spot>,
    /// In place of those two, a site for each floor of a population that is on several.
    floors: Vec<Site>,
}

impl Site {
    pub fn survey(
        building: &Building,
        route_cache: &RouteCache,
        setup: &Setup,
        index: usize,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Problem> {
        let (population, known) = (&setup.populations[index], warnings.len());
        let mut on = |floor| Self::on(building, route_cache, setup, (index, floor), warnings);
        if population.each_floor.is_empty() {
            return on(population.floor);
        }
        let floors = population.each_floor.iter().map(|&floor| on(Some(floor)));
        let floors = floors.collect::<Result<Vec<_>, _>>()?;
        // Floors that repeat would repeat their warnings.
        warnings.truncate(known + 2);
        Ok(Self {
            count: (floors.iter()).fold(0, |sum, floor| floor.count.saturating_add(sum)),
            area: floors.iter().map(|floor| floor.area).sum(),
            floors,
            ..Self::default()
        })
    }

    /// The sites that people are placed in, each with the numbers of the members that it gets.
    pub fn parts(&self) -> impl Iterator<Item = (&Self, Range<usize>)> {
        let parts = match self.floors.is_empty() {
            true => std::slice::from_ref(self),
            false => &self.floors,
        };
        parts.iter().scan(0, |first, part| {
            *first += part.count;
            Some((part, *first - part.count..*first))
        })
    }

    /// For the population of an index, on one floor or on all.
    fn on(
        building: &Building,
        route_cache: &RouteCache,
        setup: &Setup,
        (index, floor): (usize, Option<usize>),
        warnings: &mut Vec<String>,
    ) -> Result<Self, Problem> {
        let population = &setup.populations[index];
        let name = &population.name;
        let problem = |field, message| Problem::new(Item::Population(index), field, message);
        let mut radius = population.radius.quantile(0.5, 0.5);
        if setup.types[population.pedestrian_type].chassis.is_some() {
            // Wheels may be wherever a walker could get out. If they cannot, the run says so.
            radius = radius.min(WALKER);
        }
        let guide = || route_cache.admission(radius as f32, population.journey.needs_exit());
        let floors = floor.map_or(0..building.plan().floors.len(), |floor| floor..floor + 1);

        if let Placement::Positions(positions) = &population.placement {
            let spot = |(at, &position): (usize, &DVec2)| {
                let person = format!("the person at {} in population `{name}`", show(position));
                let problem = |cause| problem("positions", format!("{person} {cause}")).at(at);
                let spot = find_floor(building, floors.clone(), position).map_err(problem)?;
                let (guide, floor) = (guide(), &building.surfaces()[spot.sheet as usize].name);
                match guide.way(spot) {
                    Some(_) => Ok(spot),
                    None if guide.fits(spot) => Err(problem(format!(
                        "has no way out: no exit can be reached from that room of floor `{floor}`"
                    ))),
                    None => Err(problem(format!(
                        "has no way out: a body of radius {radius:.2} m does not fit there"
                    ))),
                }
            };
            let spots: Vec<Spot> = positions
                .iter()
                .enumerate()
                .map(spot)
                .collect::<Result<_, _>>()?;
            return Ok(Self {
                count: spots.len(),
                spots,
                ..Self::default()
            });
        }

        let mut regions = rooms(building, index, population, floor)?;
        for floor in floors.filter(|_| population.rooms.is_empty()) {
            let region =
                Region::occupied(building, floor, population.area.as_ref()).map_err(|cause| {
                    problem("area", format!("the area of population `{name}` {cause}"))
                })?;
            regions.extend((region.area() > 0.0).then_some(region));
        }
        if regions.is_empty() {
            return Err(problem(
                "area",
                format!("the area of population `{name}` lies outside the walkable area"),
            ));
        }
        let drawn: f64 = regions.iter().map(Region::area).sum();
        let guide = guide();
        if let Placement::Seated(count) = population.placement {
            let spots = seats(building, &guide, &regions, count)
                .map_err(|cause| problem("seated", format!("population `{name}` {cause}")))?;
            return Ok(Self {
                count: count.unwrap_or(spots.len()),
                spots,
                ..Self::default()
            });
        }
        let (mut lost, mut largest, mut any_reached) = (0.0, (0.0, String::new()), false);
        for region in &regions {
            let (sheet, floor) = (
                &building.sheets()[region.floor()],
                &building.surfaces()[region.floor()].name,
            );
            any_reached |= guide.field().reaches_region(region);
            for (area, inside) in guide.field().cut_off(region) {
                lost += area;
                if area > largest.0 {
                    largest = (
                        area,
                        format!(
                            "the room at {} on floor `{floor}`",
                            show(sheet.to_plan(inside).truncate())
                        ),
                    );
                }
            }
        }
        let area = if any_reached {
            (drawn - lost).max(0.0)
        } else {
            0.0
        };
        let count = match population.placement {
            Placement::Count(count) => count,
            Placement::Density(density) => {
                (density * if any_reached { area } else { drawn }).round() as usize
            }
            Placement::Load {
                area_each,
                is_gross,
            } => {
                let covered = regions
                    .iter()
                    .map(|it| it.obstacle_area(building, is_gross));
                let whole = if any_reached { area } else { drawn } + covered.sum::<f64>();
                ((whole - ROUNDING) / area_each).ceil() as usize
            }
            Placement::Positions(_) | Placement::Seated(_) => 0,
        };
        if count > 0 && !any_reached {
            let cause = match largest {
                _ if building.plan().exits.is_empty() => "the building has no exit".to_owned(),
                (area, room) if area > 0.0 => {
                    format!("no exit can be reached from {room} by a body of radius {radius:.2} m")
                }
                _ => format!("its area has no room for a body of radius {radius:.2} m"),
            };
            return Err(problem(
                if population.rooms.is_empty() {
                    "area"
                } else {
                    "rooms"
                },
                format!("the {count} people of population `{name}` have no way out: {cause}"),
            ));
        }
        if lost >= NOOK {
            warnings.push(format!(
                "population `{name}` is kept out of {lost:.1} m² from which no exit can be reached; the largest part is {} ({:.1} m²)",
                largest.1, largest.0
            ));
        }
        if count > 0
            && population.area.is_none()
            && population.rooms.is_empty()
            && population.journey.needs_exit()
            && let Some(exit) = exit_across(building, &regions)
        {
            warnings.push(format!(
                "population `{name}` has no `area`, so it starts on both sides of exit `{exit}`; if one side is outdoors, too few people are inside"
            ));
        }
        // Those who arrive need no room until they do.
        if !population.comes_later()
            && count <= crate::setup::MAX_PEOPLE
            && count as f64 > HOPELESS * area + 4.0
        {
            return Err(too_many(index, population, count, area));
        }
        Ok(Self {
            count,
            area,
            regions,
            ..Self::default()
        })
    }
}

/// The seats in some regions, of which there must be `count`. An error is the end of a sentence.
fn seats(
    building: &Building,
    guide: &Route,
    regions: &[Region],
    count: Option<usize>,
) -> Result<Vec<Spot>, String> {
    let mut spots = Vec::new();
    for region in regions {
        let floor = region.floor();
        for seat in building.plan().seats.iter().filter(|it| it.floor == floor) {
            let spot = Spot::from_plan(building, floor, seat.at);
            if !region.admits(spot.at) {
                continue;
            } else if guide.way(spot).is_none() {
                return Err(format!(
                    "has no way out from the seat at {} on floor `{}`: is there an aisle at an end of its row?",
                    show(seat.at),
                    building.surfaces()[floor].name
                ));
            }
            spots.push(spot);
        }
    }
    match (count, spots.len()) {
        (_, 0) => Err("has no seats where it starts: give its floor `seats`".to_owned()),
        (Some(count), seats) if count > seats => {
            Err(format!("has {count} people for {seats} seats"))
        }
        _ => Ok(spots),
    }
}

/// The rooms that a population names, as one region for each floor.
fn rooms(
    building: &Building,
    index: usize,
    population: &Population,
    floor: Option<usize>,
) -> Result<Vec<Region>, Problem> {
    let on_floor = |room: &&Room| floor.is_none_or(|floor| floor == room.floor);
    let all = building.rooms().iter().filter(on_floor);
    let is_unknown = |pattern: &String| !all.clone().any(|room| fits(pattern, &room.name));
    if let Some(at) = population.rooms.iter().position(is_unknown) {
        let floor = floor.map(|floor| &building.surfaces()[floor].name);
        let message = format!(
            "population `{}` is in `{}`, but no room{} has such a name; there are {}",
            population.name,
            population.rooms[at],
            floor.map_or(String::new(), |floor| format!(" of floor `{floor}`")),
            listed(all)
        );
        return Err(Problem::new(Item::Population(index), "rooms", message).at(at));
    }
    let is_named = |room: &&Room| {
        population
            .rooms
            .iter()
            .any(|pattern| fits(pattern, &room.name))
    };
    let named = Vec::from_iter(all.filter(is_named));
    let floors = named.chunk_by(|a, b| a.floor == b.floor);
    Ok(floors
        .map(|rooms| Region::of_rooms(building, rooms[0].floor, rooms))
        .collect())
}

/// Those that the user named come first.
pub(super) fn listed<'a>(rooms: impl Iterator<Item = &'a Room>) -> String {
    const MOST: usize = 20;
    let mut rooms = Vec::from_iter(rooms);
    rooms.sort_by_key(|room| room.entry.is_none());
    let names = Vec::from_iter(
        rooms
            .iter()
            .take(MOST)
            .map(|room| format!("`{}`", room.name)),
    );
    match rooms.len() {
        0 => "none".into(),
        1..=MOST => names.join(", "),
        count => format!("{}, and {} more", names.join(", "), count - MOST),
    }
}

/// The name of an exit that has floor on both sides, on the floor of one of `regions`.
fn exit_across<'a>(building: &'a Building, regions: &[Region]) -> Option<&'a str> {
    let is_theirs = |gate: &Gate| regions.iter().any(|region| region.floor() == gate.floor);
    (building.gates().iter())
        .find(|gate| gate.kind == GateKind::Exit && gate.lies_across && is_theirs(gate))
        .map(|gate| gate.name.as_str())
}

/// An error is the end of a sentence about the person.
fn find_floor(building: &Building, floors: Range<usize>, position: DVec2) -> Result<Spot, String> {
    let name = |floor: u32| &building.surfaces()[floor as usize].name;
    let mut spots = (floors.clone())
        .map(|floor| Spot::from_plan(building, floor, position))
        .filter(|spot| building.sheets()[spot.sheet as usize].contains(spot.at));
    match (spots.next(), spots.next()) {
        (Some(spot), None) => Ok(spot),
        (Some(one), Some(other)) => Err(format!(
            "could be on floor `{}` or `{}`; give the population a `floor`",
            name(one.sheet),
            name(other.sheet)
        )),
        _ if floors.len() == 1 => Err(format!(
            "is outside the walkable area of floor `{}`",
            name(floors.start as u32)
        )),
        _ => Err("is outside the walkable area of every floor".to_owned()),
    }
}

pub(crate) fn show(point: DVec2) -> String {
    format!(
        "({}, {})",
        (point.x * 100.0).round() / 100.0,
        (point.y * 100.0).round() / 100.0
    )
}

pub(crate) fn too_many(index: usize, population: &Population, count: usize, area: f64) -> Problem {
    let message = format!(
        "the {count} people of population `{}` do not fit in its area of {area:.1} m² ({:.1} per m²), clear of the walls and of everyone else",
        population.name,
        count as f64 / area
    );
    Problem::new(
        Item::Population(index),
        population.placement.field(),
        message,
    )
}
