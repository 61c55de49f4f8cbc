//! Who starts where: so many people in all, or as many as a code puts in each room.

mod loads;

use crate::{
    geometry::Area,
    map::{Floor, Map, Room},
    notes::{Notes, listed},
    occupancy::Use,
    options::Options,
};
use loads::by_load;
use outflow_scenario::write::{self, table};
use toml::Table;

/// Square metres below which a floor without rooms is only passed through.
const SMALLEST_FLOOR: f64 = 10.0;
/// Metres across and square metres from which floor between named rooms is a room too.
const UNNAMED_ROOM: [f64; 2] = [1.5, 8.0];

/// The keys of each population.
pub(crate) fn populations(map: &Map, options: &Options, notes: &mut Notes) -> Vec<Table> {
    let people = options.people.unwrap_or(100);
    match options.load {
        Some(code) => by_load(map, code, notes),
        None if map.has_all_rooms => by_floor(map, people, notes),
        None => by_start(map, people),
    }
}

fn reachable(floor: &Floor) -> f64 {
    floor.area.size() - floor.cut_off.size()
}

/// The rooms from which an exit can be reached.
fn rooms(floor: &Floor) -> impl Iterator<Item = &Room> {
    let rooms = floor.rooms.iter().filter(|room| room.extent.is_some());
    rooms.filter(|room| !floor.cut_off.contains(room.area.inside()))
}

fn size<'a>(rooms: impl IntoIterator<Item = &'a Room>) -> f64 {
    rooms.into_iter().map(|room| room.area.size()).sum()
}

/// Whether people are put anywhere on a floor, since most of it is in no named room.
fn lacks_rooms(floor: &Floor) -> bool {
    !floor.is_landing
        && reachable(floor) >= SMALLEST_FLOOR
        && size(rooms(floor)) < reachable(floor) / 2.0
}

/// The floor that people may be on, although it is in no named room.
fn unnamed(floor: &Floor) -> Area {
    if floor.is_landing || reachable(floor) < SMALLEST_FLOOR {
        return Area::default();
    }
    let named = Area::union(rooms(floor).map(|room| &room.area));
    let rest = floor.area.minus(&floor.cut_off).minus(&named);
    let [width, least] = if lacks_rooms(floor) {
        [0.3, 0.1]
    } else {
        UNNAMED_ROOM
    };
    rest.opened(width)
        .tidied(0.01)
        .only(|part| part.size() >= least)
}

/// The part of a floor that a population starts in.
enum Start<'a> {
    Anywhere,
    Rooms(Vec<&'a Room>),
    Area(Area),
}

impl Start<'_> {
    fn area(&self, floor: &Floor) -> Area {
        match self {
            Self::Anywhere => floor.area.minus(&floor.cut_off),
            Self::Rooms(rooms) => Area::union(rooms.iter().map(|room| &room.area)),
            Self::Area(area) => area.clone(),
        }
    }

    fn population(&self, name: String, floor: &Floor, how_many: (&str, toml::Value)) -> Table {
        let mut keys = table([
            ("name", name.into()),
            ("floor", floor.name.as_str().into()),
            how_many,
        ]);
        keys.extend(match self {
            Self::Anywhere => None,
            Self::Rooms(rooms) => {
                let names = Vec::from_iter(rooms.iter().map(|room| room.name.as_str()));
                Some(("rooms".into(), names.into()))
            }
            Self::Area(area) => Some(("area".into(), write::area(area.polygons()))),
        });
        keys
    }
}

/// Whole numbers in proportion to the sizes, which add up to `people`.
fn shares(people: usize, sizes: &[f64]) -> Vec<f64> {
    let (total, mut covered, mut placed) = (sizes.iter().sum::<f64>(), 0.0, 0.0);
    let share = |size: &f64| {
        covered += size;
        let count = (people as f64 * covered / total).round() - placed;
        placed += count;
        count
    };
    sizes.iter().map(share).collect()
}

fn anywhere(people: usize) -> Vec<Table> {
    vec![table([
        ("name", "occupants".into()),
        ("count", (people as f64).into()),
    ])]
}

/// Everyone anywhere, or shared by area among the plan's starting areas.
fn by_start(map: &Map, people: usize) -> Vec<Table> {
    let starts = map
        .floors
        .iter()
        .flat_map(|floor| floor.starts.iter().map(move |start| (floor, start)));
    let usable =
        |(floor, start): (&Floor, &Area)| start.within(&floor.area).minus(&floor.cut_off).size();
    let sizes = Vec::from_iter(starts.clone().map(usable));
    if sizes.iter().sum::<f64>() < 0.1 {
        return anywhere(people);
    }
    let filled = starts.zip(shares(people, &sizes)).filter(|own| own.1 > 0.0);
    let keys = |(((floor, start), count), number): (((&Floor, &Area), f64), usize)| {
        Start::Area(start.clone()).population(
            format!("start-{number}"),
            floor,
            ("count", count.into()),
        )
    };
    filled.zip(1..).map(keys).collect()
}

/// Shared by area among the rooms that people stay in, with someone on each floor if there are enough.
fn by_floor(map: &Map, people: usize, notes: &mut Notes) -> Vec<Table> {
    let mut starts = Vec::new();
    for floor in &map.floors {
        let (name, other) = (floor.name.clone(), format!("{} other", floor.name));
        let stayed_in = Vec::from_iter(rooms(floor).filter(|room| room.used_as < Use::Ancillary));
        let own = match lacks_rooms(floor) {
            true => vec![(name, Start::Anywhere)],
            false => vec![
                (name, Start::Rooms(stayed_in)),
                (other, Start::Area(unnamed(floor))),
            ],
        };
        let own = own
            .into_iter()
            .map(|(name, start)| (start.area(floor).size(), name, start));
        let own = own.filter(|own| own.0 > 0.0).enumerate();
        starts.extend(own.map(|(at, (size, name, start))| (at == 0, size, name, floor, start)));
    }
    if starts.is_empty() {
        return anywhere(people);
    }
    note_empty_rooms(map, notes);
    let floors = starts.iter().filter(|own| own.0).count();
    let least = usize::from(people >= floors);
    let sizes = Vec::from_iter(starts.iter().map(|own| own.1));
    let counts = shares(people - least * floors, &sizes);
    let mut all = Vec::new();
    for ((is_first, _, name, floor, start), count) in starts.into_iter().zip(counts) {
        let count = count + if is_first { least as f64 } else { 0.0 };
        all.extend((count > 0.0).then(|| start.population(name, floor, ("count", count.into()))));
    }
    all
}

fn note_empty_rooms(map: &Map, notes: &mut Notes) {
    let all = map
        .floors
        .iter()
        .flat_map(|floor| &floor.rooms)
        .filter(|_| map.has_all_rooms);
    let lost = all.filter(|room| {
        room.extent.is_none() && room.used_as < Use::Ancillary && room.area.size() > 5.0
    });
    let lost = listed(lost.filter_map(|room| room.source.clone()), 6);
    if !lost.is_empty() {
        notes.warn(format!(
            "nobody starts in spaces that have no floor of their own: {lost}"
        ));
    }
    let empty = map
        .floors
        .iter()
        .flat_map(rooms)
        .filter(|room| !room.used_as.holds_people());
    let names = listed(empty.map(|room| format!("\"{}\"", room.name)), 6);
    if !names.is_empty() {
        notes.assume(format!(
            "nobody starts on stairs, in shafts or outdoors: {names}"
        ));
    }
}
