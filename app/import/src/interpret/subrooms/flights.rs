//! The sloping subrooms.

use super::{Builder, LEVEL, height, passage_name};
use crate::{
    error::Result,
    geometry::{Area, Edges, canonical, direction, middle, shifted, sides, strip},
    notes::{NoteKind, decimal, distance, span},
    read::jps::Passage,
};
use outflow_building::{Stair, StairEnd, StairKind};

/// Metres of floor that are added where a flight ends at an exit or at another flight.
const LANDING: f64 = 0.5;

impl Builder<'_> {
    /// JuPedSim lets people through a passage whatever the heights on its two sides.
    pub(super) fn add_step(&mut self, passage: &Passage, mut floors: [usize; 2]) {
        floors.sort_unstable();
        let rise = self.map.floors[floors[1]].elevation - self.map.floors[floors[0]].elevation;
        let [bottom, top] = floors.map(|floor| StairEnd {
            floor,
            line: canonical(passage.line),
        });
        let name = self.map.name(&passage_name(passage, "step"));
        self.notes
            .turn_to(floors[0], self.map.floor_name(floors[0]));
        let text = format!(
            "the passage {} joins heights {} apart; it becomes the stair \"{name}\"",
            span(passage.line),
            distance(rise)
        );
        self.notes
            .mark(NoteKind::Trouble, middle(passage.line), text);
        let length = Some(decimal((2.0 * rise).max(LANDING), 2));
        self.map.stairs.push(Stair {
            name,
            kind: StairKind::Stair,
            bottom,
            top,
            length,
            open: true,
        });
    }

    pub(super) fn add_flight(&mut self, number: usize) -> Result<()> {
        let (geometry, subroom) = (self.geometry, &self.geometry.subrooms[number]);
        let mut passages = Vec::from_iter(
            subroom
                .passages
                .iter()
                .map(|&passage| &geometry.passages[passage]),
        );
        let level = |passage: &Passage| height(subroom, middle(passage.line));
        passages.sort_by(|a, b| level(a).total_cmp(&level(b)));
        let ends = Vec::from_iter(passages.chunk_by(|a, b| level(b) - level(a) <= LEVEL));
        let [low, .., high] = ends[..] else {
            self.notes.add(
                NoteKind::Trouble,
                format!(
                    "{} slopes but does not join two heights, and is left out",
                    subroom.title
                ),
            );
            return Ok(());
        };
        if ends.len() > 2 || !subroom.obstacles.is_empty() {
            self.notes.add(
                NoteKind::Trouble,
                format!(
                    "{} is a flight, so its obstacles and its openings to the side are left out",
                    subroom.title
                ),
            );
        }
        let (bottom, top) = (
            self.flight_end(number, low)?,
            self.flight_end(number, high)?,
        );
        let kind = match &subroom.class {
            class if class.contains("escalator") => StairKind::Escalator,
            class if class.contains("stair") => StairKind::Stair,
            _ => StairKind::Ramp,
        };
        if subroom.class.starts_with("escalator") {
            self.notes.add(NoteKind::Assumed, "escalators have stopped");
        }
        let rise = level(high[0]) - level(low[0]);
        let length = Some(decimal(
            libm::hypot(rise, rise / subroom.plane.truncate().length()),
            3,
        ));
        let name = self.map.name(subroom.caption.as_deref().unwrap_or("stair"));
        self.map.stairs.push(Stair {
            name,
            kind,
            bottom,
            top,
            length,
            open: true,
        });
        Ok(())
    }

    /// Where a flight ends: the passages at one height, as one line.
    fn flight_end(&mut self, flight: usize, passages: &[&Passage]) -> Result<StairEnd> {
        let (passage, along) = (passages[0], direction(passages[0].line));
        let mut ends = Vec::from_iter(passages.iter().flat_map(|passage| passage.line));
        ends.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
        let mut line = [ends[0], ends[ends.len() - 1]];
        // The flight is to lie on the right of the line.
        if Edges::new(self.areas[flight].edges()).contain(sides(line, 0.02)[0]) {
            line.reverse();
        }
        let beyond = passage
            .joins
            .iter()
            .copied()
            .find(|&subroom| subroom != flight);
        if let Some(floor) = beyond.and_then(|subroom| self.floors[subroom]) {
            self.heads.push((floor, line));
            return Ok(StairEnd {
                floor,
                line: canonical(line),
            });
        }
        let floor = self.landing_floor(height(&self.geometry.subrooms[flight], middle(line)))?;
        let out = direction(line).perp();
        if beyond.is_some() {
            // Each of the two flights gives half of the landing.
            self.landings.push((
                floor,
                Area::ring(strip(line, -LANDING / 2.0, LANDING / 2.0)),
            ));
            return Ok(StairEnd {
                floor,
                line: canonical(shifted(line, -out * LANDING / 2.0)),
            });
        }
        self.landings
            .push((floor, Area::ring(strip(line, 0.0, LANDING))));
        for passage in passages {
            self.map.add_exit(
                Some(&passage_name(passage, "exit")),
                floor,
                shifted(passage.line, out * LANDING),
            );
        }
        Ok(StairEnd {
            floor,
            line: canonical(line),
        })
    }

    /// The floor that holds the added landings of one height.
    fn landing_floor(&mut self, elevation: f64) -> Result<usize> {
        let text = format!(
            "a flight that ends at an exit or at another flight gets a landing {LANDING} m deep"
        );
        self.notes.add(NoteKind::Assumed, text);
        let mut added = self.landings.iter().map(|&(floor, _)| floor);
        let level =
            added.find(|&floor| (self.map.floors[floor].elevation - elevation).abs() < 0.02);
        level.map_or_else(|| self.add_floor("landing", elevation), Ok)
    }
}
