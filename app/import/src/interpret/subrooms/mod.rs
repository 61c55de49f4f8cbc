//! JuPedSim's subrooms to floors and flights: level subrooms of one height make a floor, and each
//! sloping one a flight.

mod flights;
mod shape;

use super::{carve::joined, outlines::SMALL_GAP};
use crate::{
    geometry::{Area, Edges, Segment, bounds, length, longest, middle, segments, sides, strip},
    map::{Map, Room},
    notes::{NoteKind, Notes, count, distance, place},
    read::jps::{Model, Passage, Subroom},
};
use glam::DVec2;
use outflow_formats::{Error, Result};
use outflow_scenario::limits::FLOORS;

/// Metres of height within which subrooms are on one floor.
const LEVEL: f64 = 0.1;

struct Builder<'a> {
    geometry: &'a Model,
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
    let caption = passage.caption.as_deref().unwrap_or(sort);
    format!("{caption}-{}", passage.id)
}

pub(crate) fn interpret(geometry: &Model, notes: &mut Notes) -> Result<Map> {
    let subrooms = geometry.subrooms.iter();
    let shapes = subrooms.map(|subroom| shape::shape(subroom, geometry));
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
    builder.map.has_door_lines = true;
    builder.find_floors()?;
    builder.add_passages();
    for subroom in 0..gaps.len() {
        if builder.floors[subroom].is_none() {
            builder.add_flight(subroom)?;
        }
    }
    builder.shape_floors();
    let floors = &builder.map.floors;
    if floors.is_empty() || floors.iter().any(|floor| floor.area.is_empty()) {
        let cause = "the geometry has no level <subroom> with any floor in it";
        return Err(Error::new(cause));
    }
    builder.note_gaps(&gaps);
    Ok(builder.map)
}

impl Builder<'_> {
    fn find_floors(&mut self) -> Result {
        let subrooms = &self.geometry.subrooms;
        let mut level = Vec::new();
        for (number, subroom) in subrooms.iter().enumerate() {
            let points = self.areas[number].points();
            let heights = points.map(|point| DVec2::splat(height(subroom, point)));
            let [low, high] = bounds(heights).unwrap_or_default();
            if high.x - low.x <= LEVEL {
                level.push((low.x.midpoint(high.x), number));
            }
        }
        let is_stair = |own: &&(f64, usize)| subrooms[own.1].class.contains("stair");
        let flat_stairs = level.iter().filter(is_stair).count();
        if flat_stairs > 0 {
            let text = format!(
                "{} of class stair without a slope in `A_x` and `B_y`: read as level floor",
                count(flat_stairs, "subroom")
            );
            self.notes.warn(text);
        }
        level.sort_by(|a, b| a.0.total_cmp(&b.0));
        for group in level.chunk_by(|a, b| b.0 - a.0 <= LEVEL) {
            let size = |own: &(f64, usize)| self.areas[own.1].size();
            let largest = group.iter().max_by(|a, b| size(a).total_cmp(&size(b)));
            let largest = largest.unwrap_or(&group[0]);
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
        self.map.add_floor(name, elevation);
        FLOORS.check(self.map.floors.len())?;
        Ok(self.map.floors.len() - 1)
    }

    /// The exits and doors of the level subrooms.
    fn add_passages(&mut self) {
        for passage in &self.geometry.passages {
            let (name, line) = (|sort| passage_name(passage, sort), passage.line);
            match Vec::from_iter(passage.joins.iter().map(|&subroom| self.floors[subroom]))[..] {
                [Some(floor)] => drop(self.map.add_exit(Some(&name("exit")), floor, line)),
                [Some(one), Some(other)] if one != other => self.add_step(passage, [one, other]),
                [Some(floor), Some(_)] if passage.is_transition => {
                    let door = self.map.opening(&name("door"), floor, line);
                    self.map.doors.push(door);
                }
                _ => {}
            }
        }
    }

    fn shape_floors(&mut self) {
        for (number, floor) in self.map.floors.iter_mut().enumerate() {
            let mut members = Vec::from_iter(0..self.areas.len());
            members.retain(|&subroom| self.floors[subroom] == Some(number));
            let landings = self.landings.iter().filter(|landing| landing.0 == number);
            let areas = members.iter().map(|&subroom| &self.areas[subroom]);
            let whole = Area::union(areas.chain(landings.map(|landing| &landing.1)));
            // A flight starts from an edge, so the floor may not run on under it.
            let edges = Edges::new(whole.edges());
            let heads = self.heads.iter().filter(|(floor, _)| *floor == number);
            let heads = heads.filter(|(_, line)| edges.contain(sides(*line, 0.06)[1]));
            let heads = Area::union(heads.map(|&(_, line)| Area::ring(strip(line, -0.1, 0.0))));
            floor.area = whole.minus(&heads).tidied(0.0005);
            let mut walls = Vec::new();
            for &member in &members {
                let subroom = &self.geometry.subrooms[member];
                walls.extend(&subroom.walls);
                walls.extend(
                    subroom
                        .obstacles
                        .iter()
                        .flatten()
                        .flat_map(|path| segments(path)),
                );
                let name = subroom.caption.as_ref().or(subroom.room_caption.as_ref());
                floor.rooms.push(Room {
                    source: Some(subroom.title.clone()),
                    ..Room::new(name.map_or("", |name| name), self.areas[member].clone())
                });
            }
            let edges = Edges::new(floor.area.edges());
            let mut inner = floor.area.lines_inside(&walls);
            inner.retain(|&wall| !edges.cover(wall, 0.002));
            floor.walls = joined(&inner);
        }
    }

    fn note_gaps(&mut self, gaps: &[Vec<Segment>]) {
        for floor in 0..self.map.floors.len() {
            let (mut small, mut large) = (Vec::new(), Vec::new());
            for (number, subroom) in self.geometry.subrooms.iter().enumerate() {
                if self.floors[number].unwrap_or(0) == floor
                    && let Some(gap) = longest(gaps[number].iter().copied())
                {
                    let (at, width, title) = (middle(gap), distance(length(gap)), &subroom.title);
                    let text = format!("closed a gap of {width} at {} in {title}", place(at));
                    match length(gap) > SMALL_GAP {
                        true => large.push((at, text)),
                        false => small.push((at, text)),
                    }
                }
            }
            self.notes.turn_to(floor, self.map.floor_name(floor));
            for (kind, found) in [(NoteKind::Repaired, small), (NoteKind::Trouble, large)] {
                self.notes.mark_each(kind, "subrooms had gaps", found);
            }
        }
    }
}
