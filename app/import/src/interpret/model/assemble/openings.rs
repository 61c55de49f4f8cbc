//! Exits and doors, and the reasons why other ways through the outer wall are none.

use super::Assembly;
use crate::{
    geometry::{length, middle},
    interpret::model::{doorways::Doorway, ground::STOOP, parts::Threshold, ways::Way},
    map::Map,
    notes::{NoteKind, distance},
    role::mentions,
};

/// Metres of width above which a door is likely to be for vehicles.
const WIDEST_DOOR: f64 = 2.6;

impl Assembly<'_, '_> {
    pub(super) fn add_threshold(&mut self, threshold: &Threshold, way: Way) {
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
                    let name = self.map.propose_exit(floor, line);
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
                if !door.is_some_and(|door| door.element.is_exit) {
                    self.map.proposed.insert(exit.name.clone());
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

    pub(super) fn add_door(&mut self, level: usize, door: Doorway) {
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
}
