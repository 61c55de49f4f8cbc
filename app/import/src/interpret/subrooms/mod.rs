//! JuPedSim's subrooms to floors and flights: level subrooms of one height make a floor, and each
//! sloping one a flight.

mod flights;
mod shape;

use super::{carve::joined, outlines::SMALL_GAP};
use crate::{
    error::{Error, Result},
    geometry::{Area, Edges, Segment, bounds, length, longest, middle, segments, sides, strip},
    limits,
    map::{Floor, Map},
    notes::{NoteKind, Notes, count, decimal, distance, place},
    read::jps::{Geometry, Passage, Subroom},
};
use glam::DVec2;

/// Metres of height within which subrooms are on one floor.
const LEVEL: f64 = 0.1;

struct Builder<'a> {
    geometry: &'a Geometry,
    areas: Vec<Area>,
    /// Each level subroom's floor.
    floors: Vec<Option<usize>>,
    /// The added landings and the ends of the flights, by floor.
    landings: Vec<(usize, Area)>,
    heads: Vec<(usize, Segment)>,
    map: Map,
    notes: &'a mut Notes,
}

fn height(subroom: &Subroom, point: DVec2) -> f64 {
    subroom.plane.dot(point.extend(1.0))
}

fn passage_name(passage: &Passage, sort: &str) -> String {
    format!(
        "{}-{}",
        passage.caption.as_deref().unwrap_or(sort),
        passage.id
    )
}

pub(crate) fn interpret(geometry: &Geometry, notes: &mut Notes) -> Result<Map> {
    let shapes = geometry
        .subrooms
        .iter()
        .map(|subroom| shape::shape(subroom, geometry));
    let (areas, gaps): (Vec<_>, Vec<_>) = shapes.collect::<Result<_>>()?;
    let floors = vec![None; areas.len()];
    let mut builder = Builder {
        geometry,
        areas,
        floors,
        landings: Vec::new(),
        heads: Vec::new(),
        map: Map::default(),
        notes,
    };
    builder.find_floors()?;
    builder.add_passages();
    for subroom in
        Vec::from_iter((0..gaps.len()).filter(|&subroom| builder.floors[subroom].is_none()))
    {
        builder.add_flight(subroom)?;
    }
    builder.shape_floors();
    if builder.map.floors.is_empty() || builder.map.floors.iter().any(|floor| floor.area.is_empty())
    {
        return Err(Error::new(
            "the geometry has no level <subroom> with any floor in it",
        ));
    }
    builder.note_gaps(&gaps);
    Ok(builder.map)
}

impl Builder<'_> {
    fn find_floors(&mut self) -> Result<()> {
        let subrooms = &self.geometry.subrooms;
        let mut level = Vec::new();
        for (number, subroom) in subrooms.iter().enumerate() {
            let heights = self.areas[number]
                .points()
                .map(|point| DVec2::splat(height(subroom, point)));
            let [low, high] = bounds(heights).unwrap_or_default();
            if high.x - low.x <= LEVEL {
                level.push((low.x.midpoint(high.x), number));
            }
        }
        let flat_stairs = level
            .iter()
            .filter(|(_, number)| subrooms[*number].class.contains("stair"))
            .count();
        if flat_stairs > 0 {
            let text = format!(
                "{} of class stair without a slope in `A_x` and `B_y`: read as level floor",
                count(flat_stairs, "subroom")
            );
            self.notes.add(NoteKind::Trouble, text);
        }
        level.sort_by(|a, b| a.0.total_cmp(&b.0));
        for group in level.chunk_by(|a, b| b.0 - a.0 <= LEVEL) {
            let largest = group
                .iter()
                .max_by(|a, b| self.areas[a.1].size().total_cmp(&self.areas[b.1].size()))
                .unwrap_or(&group[0]);
            let subroom = &subrooms[largest.1];
            let name = match group.len() {
                all if all == subrooms.len() => Some("ground"),
                1 => subroom.caption.as_deref(),
                _ => subroom.room_caption.as_deref(),
            };
            let floor = self.add_floor(name.unwrap_or("level"), largest.0)?;
            for &(_, number) in group {
                self.floors[number] = Some(floor);
            }
        }
        Ok(())
    }

    fn add_floor(&mut self, name: &str, elevation: f64) -> Result<usize> {
        let name = self.map.name(name);
        self.map.floors.push(Floor {
            name,
            elevation: decimal(elevation, 3),
            ..Floor::default()
        });
        limits::floors(self.map.floors.len()).map(|()| self.map.floors.len() - 1)
    }

    /// The exits and doors of the level subrooms.
    fn add_passages(&mut self) {
        for passage in &self.geometry.passages {
            match Vec::from_iter(passage.joins.iter().map(|&subroom| self.floors[subroom]))[..] {
                [Some(floor)] => drop(self.map.add_exit(
                    Some(&passage_name(passage, "exit")),
                    floor,
                    passage.line,
                )),
                [Some(one), Some(other)] if one != other => self.add_step(passage, [one, other]),
                [Some(floor), Some(_)] if passage.is_transition => {
                    let door =
                        self.map
                            .opening(&passage_name(passage, "door"), floor, passage.line);
                    self.map.doors.push(door);
                }
                _ => {}
            }
        }
    }

    fn shape_floors(&mut self) {
        for (number, floor) in self.map.floors.iter_mut().enumerate() {
            let members = Vec::from_iter(
                (0..self.areas.len()).filter(|&subroom| self.floors[subroom] == Some(number)),
            );
            let landings = self
                .landings
                .iter()
                .filter(|landing| landing.0 == number)
                .map(|landing| &landing.1);
            let whole = Area::union(
                members
                    .iter()
                    .map(|&subroom| &self.areas[subroom])
                    .chain(landings),
            );
            // A flight starts from an edge, so the floor may not run on under it.
            let edges = Edges::new(whole.edges());
            let heads = self
                .heads
                .iter()
                .filter(|&&(floor, line)| floor == number && edges.contain(sides(line, 0.06)[1]));
            let heads = Vec::from_iter(heads.map(|&(_, line)| Area::ring(strip(line, -0.1, 0.0))));
            floor.area = whole.minus(&Area::union(&heads)).tidied(0.0005);
            let subrooms = || {
                members
                    .iter()
                    .map(|&subroom| &self.geometry.subrooms[subroom])
            };
            let obstacles = subrooms()
                .flat_map(|subroom| subroom.obstacles.iter().flatten())
                .flat_map(|path| segments(path));
            let walls = Vec::from_iter(
                subrooms()
                    .flat_map(|subroom| subroom.walls.iter().copied())
                    .chain(obstacles),
            );
            let edges = Edges::new(floor.area.edges());
            let mut inner = floor.area.lines_inside(&walls);
            inner.retain(|&wall| !edges.cover(wall, 0.002));
            floor.walls = joined(&inner);
            floor.rooms = subrooms()
                .zip(&members)
                .map(|(subroom, &member)| (subroom.title.clone(), self.areas[member].clone()))
                .collect();
        }
    }

    fn note_gaps(&mut self, gaps: &[Vec<Segment>]) {
        for (floor, kind) in (0..self.map.floors.len())
            .flat_map(|floor| [(floor, NoteKind::Repaired), (floor, NoteKind::Trouble)])
        {
            let here = self
                .geometry
                .subrooms
                .iter()
                .zip(gaps)
                .zip(&self.floors)
                .filter(|(_, own)| own.unwrap_or(0) == floor);
            let widest = here
                .filter_map(|((subroom, gaps), _)| Some((subroom, longest(gaps.iter().copied())?)));
            let found = widest
                .filter(|&(_, gap)| (length(gap) > SMALL_GAP) == (kind == NoteKind::Trouble))
                .map(|(subroom, gap)| {
                    (
                        middle(gap),
                        format!(
                            "closed a gap of {} at {} in {}",
                            distance(length(gap)),
                            place(middle(gap)),
                            subroom.title
                        ),
                    )
                });
            self.notes.turn_to(floor, self.map.floor_name(floor));
            self.notes.mark_each(kind, "subrooms had gaps", found);
        }
    }
}
