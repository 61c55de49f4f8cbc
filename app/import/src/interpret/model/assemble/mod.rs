//! Writes what was found into a map, under the model's names.

mod openings;
mod stairs;

use super::{
    Findings,
    flights::NARROWEST,
    levels::Source,
    lifts::Shaft,
    names::storey_of,
    parts::Place,
    section::TIDY,
    ways::{Layout, Way, Ways},
};
use crate::{
    geometry::{Area, Edges, Segment, canonical, direction, longest, middle, shifted},
    map::{Floor, Lift, Map},
    notes::{NoteKind, decimal},
    occupancy::Use,
};

struct Assembly<'a, 'm> {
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
            let name = self.map.title(&name);
            self.edges.push(Edges::new(area.edges()));
            self.map.floors.push(Floor {
                name,
                elevation: decimal(z, 3),
                area: area.clone(),
                is_landing: level.source == Source::Landing,
                rooms: self.layout.rooms(number, area),
                furniture: (self.layout.sections[number].as_ref())
                    .map_or(Area::default(), |own| own.furniture.clone()),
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
