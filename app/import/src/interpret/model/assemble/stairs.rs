//! Stairs, ramps and escalators, and the reasons why other flights are left out.

use super::Assembly;
use crate::{
    geometry::{Area, canonical, middle, shifted, sides, snap, strip},
    interpret::model::{flights::Flight, joints::Joint, ways::End},
    map::{Floor, Map},
    notes::{NoteKind, decimal},
};
use outflow_building::{Stair, StairEnd, StairKind};

/// Metres in plan that a single step is given.
const SHORTEST_RUN: f64 = 0.31;
/// Metres of ground that are added at the end of an outside stair.
const PAD: f64 = 1.0;

impl Assembly<'_, '_> {
    pub(super) fn add_flight(&mut self, joint: &Joint, ends: [End; 2]) {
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
        // The architect's and the engineer's models may both have it.
        let is_twin = |own: &Stair| {
            [own.bottom, own.top].iter().zip(&ends).all(|(one, other)| {
                one.floor == other.floor && middle(one.line).distance(middle(other.line)) < 0.4
            })
        };
        if self.map.stairs.iter().any(is_twin) {
            return;
        }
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
}
