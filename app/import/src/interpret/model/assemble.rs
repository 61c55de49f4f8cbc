//! Writes what was found into a map, under the model's names.

use super::{
    Findings,
    doorways::Doorway,
    flights::{Flight, NARROWEST},
    ground::STOOP,
    joints::Joint,
    levels::{Level, Source},
    lifts::Shaft,
    parts::{Place, Threshold},
    section::TIDY,
    ways::{End, Layout, Way, Ways},
};
use crate::{
    geometry::{
        Area, Edges, Segment, canonical, direction, length, longest, middle, shifted, sides, snap,
        strip,
    },
    map::{Floor, Lift, Map, Room},
    model::{Element, Model},
    notes::{NoteKind, decimal, distance},
    occupancy::Use,
    role::mentions,
};
use outflow_building::{Stair, StairEnd, StairKind};

/// Metres of width above which a door is likely to be for vehicles.
const WIDEST_DOOR: f64 = 2.6;
/// Metres in plan that a single step is given.
const SHORTEST_RUN: f64 = 0.31;
/// Metres of ground that are added at the end of an outside stair.
const PAD: f64 = 1.0;

pub(super) struct Assembly<'a, 'm> {
    layout: &'a Layout<'a, 'm>,
    ways: &'a Ways,
    findings: &'a mut Findings,
    map: Map,
    /// Each level's floor, and each floor's edges.
    floors: Vec<Option<usize>>,
    edges: Vec<Edges>,
}

pub(super) fn assemble(
    layout: &Layout,
    ways: &Ways,
    shafts: &[Shaft],
    findings: &mut Findings,
) -> Map {
    let mut assembly = Assembly {
        layout,
        ways,
        findings,
        map: Map::default(),
        floors: Vec::new(),
        edges: Vec::new(),
    };
    assembly.add_floors();
    assembly.add_lifts(shafts);
    for (threshold, &way) in layout.parts.thresholds.iter().zip(&ways.thresholds) {
        assembly.add_threshold(threshold, way);
    }
    for &(level, door) in &layout.parts.inner_doors {
        assembly.add_door(level, door);
    }
    for (joint, &ends) in layout.joints.iter().zip(&ways.ends) {
        assembly.add_flight(joint, ends);
    }
    assembly.note_parts_left_out();
    let Assembly { mut map, .. } = assembly;
    map.ground = map.floor_near(ways.ground.z);
    map.has_all_rooms = true;
    map
}

/// The name of the storey that holds a level's rooms, or else of the nearest; and its height.
fn storey_of<'m>(level: &Level, model: &'m Model) -> Option<(&'m str, f64)> {
    let largest = level
        .spaces
        .iter()
        .max_by(|a, b| a.1.size().total_cmp(&b.1.size()));
    let own = largest.and_then(|(space, _)| Some(&model.storeys[space.storey?]));
    let below = model.storeys.iter().filter(|own| own.z < level.z + 0.6);
    let storey = own
        .or_else(|| below.min_by(|a, b| (a.z - level.z).abs().total_cmp(&(b.z - level.z).abs())))?;
    Some((&storey.name, storey.z))
}

impl Assembly<'_, '_> {
    fn add_floors(&mut self) {
        let Layout {
            model,
            levels,
            parts,
            ..
        } = *self.layout;
        let mut areas = vec![Vec::new(); levels.len()];
        for (part, _) in parts
            .all
            .iter()
            .zip(&self.ways.is_kept)
            .filter(|own| *own.1)
        {
            areas[part.level].push(&part.area);
        }
        for (own, _) in parts
            .thresholds
            .iter()
            .zip(&self.ways.thresholds)
            .filter(|own| *own.1 == Way::Onward)
        {
            areas[own.level].push(&own.bridge);
        }
        let areas = Vec::from_iter(
            areas
                .into_iter()
                .map(|parts| Area::union(parts).closed(0.012).tidied(TIDY)),
        );
        let storeys = Vec::from_iter(levels.iter().map(|level| storey_of(level, model)));
        for (number, (level, area)) in levels.iter().zip(&areas).enumerate() {
            self.floors
                .push((!area.is_empty()).then_some(self.map.floors.len()));
            if area.is_empty() {
                for (space, _) in level.spaces.iter().filter(|own| own.0.used_as != Use::Lift) {
                    let kind = if space.used_as.holds_people() {
                        NoteKind::Trouble
                    } else {
                        NoteKind::Assumed
                    };
                    let text = format!(
                        "{} has no floor that leads anywhere, and is left out",
                        space.label
                    );
                    self.findings.add(
                        kind,
                        "spaces are left out",
                        space.centre().extend(level.z),
                        text,
                    );
                }
                continue;
            }
            let (storey, z) = storeys[number].unwrap_or(("floor", f64::NAN));
            let z = if (z - level.z).abs() < 0.05 {
                z
            } else {
                level.z
            };
            let is_largest = (0..levels.len()).all(|other| {
                storeys[other] != storeys[number] || areas[other].size() <= area.size()
            });
            let name = match level.source {
                Source::Landing => format!("landing at {}", decimal(z, 2)),
                _ if is_largest => storey.to_owned(),
                _ => format!("{storey} at {}", decimal(z, 2)),
            };
            let room = |(space, area): &(&Element, Area)| Room {
                source: Some(space.label.to_string()),
                used_as: space.used_as,
                ..Room::new(space.label.or("room"), area.clone())
            };
            let name = self.map.title(&name);
            self.edges.push(Edges::new(area.edges()));
            self.map.floors.push(Floor {
                name,
                elevation: decimal(z, 3),
                area: area.clone(),
                is_landing: level.source == Source::Landing,
                rooms: level.spaces.iter().map(room).collect(),
                ..Floor::default()
            });
        }
    }

    fn add_lifts(&mut self, shafts: &[Shaft]) {
        let floors = self
            .floors
            .iter()
            .enumerate()
            .filter_map(|(level, &floor)| Some((level, &self.map.floors[floor?])));
        let floors = floors.map(|(level, own)| {
            (
                level,
                own.elevation,
                Edges::new(own.area.edges().filter(|_| !own.is_landing)),
            )
        });
        let floors = Vec::from_iter(floors);
        for shaft in shafts {
            let (label, at) = (
                &shaft.element.label,
                shaft.element.centre().extend(shaft.element.body.low.z),
            );
            let text = match shaft.served(&floors).filter(|(_, floors)| floors.len() > 1) {
                Some((line, floors)) => {
                    let name = self.map.title_of(label, "lift");
                    let text = format!(
                        "lift \"{name}\" is written shut, as an ordinary lift is no way of escape"
                    );
                    self.map.lifts.push(Lift {
                        name,
                        floors,
                        line: canonical(line),
                    });
                    text
                }
                None => format!(
                    "the lift {label} is no way of escape, and is left out: it has no doorway in the same place on two floors"
                ),
            };
            self.findings
                .add(NoteKind::Assumed, "lifts are shut", at, text);
        }
    }

    fn add_threshold(&mut self, threshold: &Threshold, way: Way) {
        let &Threshold {
            level, line, door, ..
        } = threshold;
        let Some(floor) = self.floors[level].filter(|_| self.ways.is_kept[threshold.inner]) else {
            return;
        };
        let Some(line) = self.on_edge(floor, line).filter(|_| way != Way::Onward) else {
            return door.into_iter().for_each(|door| self.add_door(level, door));
        };
        let (at, width) = (
            middle(line).extend(self.map.floors[floor].elevation),
            distance(length(line)),
        );
        let Some(label) = door.map(|door| &door.element.label) else {
            let (sort, text) = match way {
                Way::Exit => {
                    let name = self.map.add_exit(None, floor, line);
                    (
                        "exits are bare gaps",
                        format!(
                            "{name} is a gap of {width} in the outer wall, where the model has no door: is it a way out?"
                        ),
                    )
                }
                Way::Spare => {
                    let name = self.map.add_spare_exit(floor, line);
                    (
                        "gaps are closed",
                        format!(
                            "a gap of {width} in the outer wall has no door, and is closed; the map has it as \"{name}\" in a comment"
                        ),
                    )
                }
                _ => return,
            };
            return self.findings.warn(sort, at, text);
        };
        let name = self
            .map
            .title_of(label, if way == Way::Exit { "exit" } else { "door" });
        let exit = Map::opening_named(name, floor, line);
        let drop = self.ways.ground.drop_from(threshold.outside.extend(at.z));
        let (kind, why) = match way {
            Way::Exit => {
                let is_gate = length(line) > WIDEST_DOOR
                    || mentions(
                        &label.name,
                        "overhead roller rolling sectional garagentor rolltor ворота",
                    );
                if is_gate && !door.is_some_and(|door| door.element.is_exit) {
                    let text = format!(
                        "{label} is an exit of {width}, but may be for vehicles (--ignore shuts it)"
                    );
                    self.findings.warn("exits may be for vehicles", at, text);
                }
                if drop < -STOOP {
                    let text = format!(
                        "{label} is an exit, though it is {} below the ground: does it lead away?",
                        distance(-drop)
                    );
                    self.findings.warn("exits are below the ground", at, text);
                }
                return self.map.exits.push(exit);
            }
            Way::Spare => (NoteKind::Assumed, "other exits are given".to_owned()),
            _ if threshold.outer.is_some() => (
                NoteKind::Assumed,
                "it leads to a balcony or a closed yard".to_owned(),
            ),
            _ if drop > 0.0 => (
                NoteKind::Trouble,
                format!("it opens {} above the ground", distance(drop)),
            ),
            _ => (
                NoteKind::Trouble,
                format!("it opens {} under the ground", distance(-drop)),
            ),
        };
        self.findings.add(
            kind,
            "outer doors are no exits",
            at,
            format!("{label} is no exit, since {why} (--exits overrules)"),
        );
        self.map.spare_exits.push(exit);
    }

    /// The part of a line that has floor on its left.
    fn on_edge(&self, floor: usize, line: Segment) -> Option<Segment> {
        let inward = direction(line).perp() * 0.02;
        let [a, b] = shifted(self.on_floor(floor, shifted(line, inward))?, -inward);
        (a.distance(b) >= NARROWEST).then_some([a, b])
    }

    /// The longest stretch of a line that is on a floor.
    fn on_floor(&self, floor: usize, line: Segment) -> Option<Segment> {
        let edges = &self.edges[floor];
        let mut cuts = Vec::from_iter(edges.hits(line).map(|hit| hit.0).chain([0.0, 1.0]));
        cuts.sort_by(f64::total_cmp);
        let stretches = cuts
            .windows(2)
            .map(|pair| [pair[0], pair[1]].map(|share| line[0].lerp(line[1], share)));
        longest(stretches.filter(|&stretch| edges.contain(middle(stretch))))
    }

    fn add_door(&mut self, level: usize, door: Doorway) {
        let Some(floor) = self.floors[level] else {
            return;
        };
        let (label, at) = (&door.element.label, middle(door.line));
        let [near, far] =
            [0.15, 0.3].map(|gap| door.sides(gap).map(|side| self.edges[floor].contain(side)));
        let here = self
            .layout
            .joints
            .iter()
            .filter(|joint| joint.levels.contains(&Some(level)));
        let mut ends = here.flat_map(|joint| joint.flight.ends());
        let is_at_stair = ends.any(|end| middle(end).distance(at) < door.depth + 0.8);
        let is_through = near[0] && near[1] || far[0] && far[1] || is_at_stair;
        let across = self
            .on_floor(floor, door.line)
            .filter(|&line| length(line) > 0.4);
        match across.filter(|&line| is_through && !self.edges[floor].touch(middle(line), 0.06)) {
            Some(line) => {
                let opening = Map::opening_named(self.map.title_of(label, "door"), floor, line);
                let list = if door.element.is_exit {
                    &mut self.map.exits
                } else {
                    &mut self.map.doors
                };
                list.push(opening);
            }
            None if is_at_stair || near == [false; 2] => {}
            None => {
                let text = format!(
                    "{label} leads nowhere: it has a wall, a drop or no room to stand on one side"
                );
                self.findings.warn(
                    "doors lead nowhere",
                    at.extend(self.map.floors[floor].elevation),
                    text,
                );
            }
        }
    }

    fn add_flight(&mut self, joint: &Joint, ends: [End; 2]) {
        let flight = &joint.flight;
        let is_kept = |end: End| matches!(end, End::Part(part) if self.ways.is_kept[part]);
        let fitted = [0, 1].map(|end| {
            let floor = self.floors[joint.levels[end]?].filter(|_| is_kept(ends[end]))?;
            Some(StairEnd {
                floor,
                line: self.on_edge(floor, flight.ends()[end])?,
            })
        });
        let (kind, why) = match (fitted, ends) {
            ([Some(foot), Some(head)], _) => return self.add_stair(flight, [foot, head]),
            ([None, Some(head)], [End::Ground, _]) => {
                let foot = self.add_pad(flight, 0);
                return self.add_stair(flight, [foot, head]);
            }
            ([Some(foot), None], [_, End::Ground]) => {
                let head = self.add_pad(flight, 1);
                return self.add_stair(flight, [foot, head]);
            }
            _ if !ends.contains(&End::Nowhere) && !ends.into_iter().any(is_kept) => {
                (NoteKind::Assumed, "is outside, past the exits")
            }
            _ if joint.levels == [None; 2] => (NoteKind::Trouble, "joins no floors"),
            _ if joint.levels[0].is_none() && ends[0] != End::Ground => {
                (NoteKind::Trouble, "has no floor at its foot")
            }
            _ if joint.levels[1].is_none() => (NoteKind::Trouble, "has no floor at its head"),
            _ => (NoteKind::Trouble, "is blocked at one end"),
        };
        if let Some(element) = flight.element.filter(|_| !flight.is_guess) {
            let at = middle(flight.lines[0]).extend(flight.heights[0]);
            let sort = if kind == NoteKind::Assumed {
                "flights are outside"
            } else {
                "flights are left out"
            };
            self.findings.add(
                kind,
                sort,
                at,
                format!("a flight of {} {why}, and is left out", element.label),
            );
        }
    }

    /// A floor with an exit, where an outside stair meets the ground.
    fn add_pad(&mut self, flight: &Flight, end: usize) -> StairEnd {
        let (line, floor) = (flight.ends()[end], self.map.floors.len());
        let stair = flight
            .element
            .map_or("steps".to_owned(), |own| own.label.short("stair"));
        let riser = if end == 0 { flight.riser() } else { 0.0 };
        let name = self.map.title(&format!("{stair} ground"));
        self.map.floors.push(Floor {
            name,
            elevation: decimal(flight.heights[end] - riser, 3),
            area: Area::ring(strip(line, 0.0, PAD)),
            is_landing: true,
            ..Floor::default()
        });
        let name = self.map.title(&format!("{stair} exit"));
        let exit = Map::opening_named(
            name,
            floor,
            shifted(line, sides(line, PAD)[0] - middle(line)),
        );
        self.map.exits.push(exit);
        StairEnd { floor, line }
    }

    fn add_stair(&mut self, flight: &Flight, ends: [StairEnd; 2]) {
        let word = match flight.kind {
            StairKind::Ramp => "ramp",
            StairKind::Escalator => "escalator",
            _ => "stair",
        };
        let name = match flight.element {
            Some(element) => self.map.title_of(&element.label, word),
            None => self.map.title("step"),
        };
        let [low, high] = ends.map(|end| self.map.floors[end.floor].elevation);
        let (at, riser) = (middle(ends[0].line).extend(low), flight.riser());
        if flight.kind == StairKind::Stair
            && flight.treads.len() > 2
            && !(0.1..=0.23).contains(&riser)
        {
            let text = format!(
                "stair \"{name}\" has risers of {} mm, unlike those that its speeds were measured on",
                (riser * 1e3).round()
            );
            self.findings.warn("stairs have odd risers", at, text);
        }
        if flight.kind == StairKind::Escalator {
            self.findings.add(
                NoteKind::Assumed,
                "escalators have stopped",
                at,
                format!("escalator \"{name}\" has stopped"),
            );
        }
        let [bottom, top] = ends.map(|end| StairEnd {
            line: canonical(end.line),
            ..end
        });
        let is_short = flight.run() < SHORTEST_RUN;
        self.map.stairs.push(Stair {
            name,
            kind: flight.kind,
            bottom,
            top,
            through: flight
                .turns()
                .into_iter()
                .map(|line| line.map(snap))
                .collect(),
            length: is_short.then(|| decimal(libm::hypot(SHORTEST_RUN, high - low), 2)),
            open: true,
            one_way: None,
            drive: None,
        });
    }

    /// Large floors that are left out may be ones that the model only fails to join or to wall in.
    fn note_parts_left_out(&mut self) {
        let Layout { levels, parts, .. } = *self.layout;
        for (part, _) in parts
            .all
            .iter()
            .zip(&self.ways.is_kept)
            .filter(|own| !*own.1)
        {
            let (level, size) = (&levels[part.level], part.area.size());
            if size < 15.0 || part.area.breadth() < 1.0 || level.source == Source::Roof {
                continue;
            }
            let (at, z) = (part.area.inside(), decimal(level.z, 2));
            let is_covered = levels[part.level + 1..]
                .iter()
                .any(|above| above.z > level.z + 2.0 && above.holds(at));
            let text = match part.place {
                Place::Indoors => format!(
                    "{size:.0} m² of floor at {z} m have no door, stair or room, and are left out"
                ),
                _ if is_covered && size > 40.0 => format!(
                    "{size:.0} m² of covered floor at {z} m have no walls round them, and are taken as outdoors"
                ),
                _ => continue,
            };
            self.findings
                .warn("floors are left out", at.extend(level.z), text);
        }
    }
}
