//! The sloping subrooms.

use super::{Builder, LEVEL, height, passage_name};
use crate::{
    geometry::{Area, Edges, Segment, direction, middle, shifted, sides, strip},
    notes::{decimal, distance, span},
    read::jps::Passage,
};
use outflow_building::StairKind;
use outflow_formats::Result;

/// Metres of floor that are added where a flight ends at an exit or at another flight.
const LANDING: f64 = 0.5;

impl Builder<'_> {
    /// JuPedSim lets people through a passage whatever the heights on its two sides.
    pub(super) fn add_step(&mut self, passage: &Passage, mut floors: [usize; 2]) {
        floors.sort_unstable();
        let rise = self.map.floors[floors[1]].elevation - self.map.floors[floors[0]].elevation;
        let ends = floors.map(|floor| (floor, passage.line));
        let (name, length) = (
            passage_name(passage, "step"),
            decimal((2.0 * rise).max(LANDING), 2),
        );
        let name = self.map.add_stair(&name, StairKind::Stair, ends, length);
        let text = format!(
            "the passage {} joins heights {} apart; it becomes the stair \"{name}\"",
            span(passage.line),
            distance(rise)
        );
        let lower = floors[0];
        self.notes.turn_to(lower, self.map.floor_name(lower));
        self.notes.warn_at(middle(passage.line), text);
    }

    pub(super) fn add_flight(&mut self, number: usize) -> Result {
        let (geometry, subroom) = (self.geometry, &self.geometry.subrooms[number]);
        let (title, numbers) = (&subroom.title, subroom.passages.iter());
        let mut passages = Vec::from_iter(numbers.map(|&passage| &geometry.passages[passage]));
        let level = |passage: &Passage| height(subroom, middle(passage.line));
        passages.sort_by(|a, b| level(a).total_cmp(&level(b)));
        let ends = Vec::from_iter(passages.chunk_by(|a, b| level(b) - level(a) <= LEVEL));
        let [low, .., high] = ends[..] else {
            let text = format!("{title} slopes but does not join two heights, and is left out");
            self.notes.warn(text);
            return Ok(());
        };
        if ends.len() > 2 || !subroom.obstacles.is_empty() {
            let text = "is a flight, so its obstacles and its openings to the side are left out";
            self.notes.warn(format!("{title} {text}"));
        }
        let [bottom, top] = [
            self.flight_end(number, low)?,
            self.flight_end(number, high)?,
        ];
        let kind = match &subroom.class {
            class if class.contains("escalator") => StairKind::Escalator,
            class if class.contains("stair") => StairKind::Stair,
            _ => StairKind::Ramp,
        };
        if subroom.class.starts_with("escalator") {
            self.notes.assume("escalators have stopped");
        }
        let rise = level(high[0]) - level(low[0]);
        let length = libm::hypot(rise, rise / subroom.plane.truncate().length());
        let name = subroom.caption.as_deref().unwrap_or("stair");
        self.map
            .add_stair(name, kind, [bottom, top], decimal(length, 3));
        Ok(())
    }

    /// Where a flight ends: the passages at one height, as one line.
    fn flight_end(&mut self, flight: usize, passages: &[&Passage]) -> Result<(usize, Segment)> {
        let (passage, along) = (passages[0], direction(passages[0].line));
        let mut ends = Vec::from_iter(passages.iter().flat_map(|passage| passage.line));
        ends.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
        let mut line = [ends[0], ends[ends.len() - 1]];
        // The flight is to lie on the right of the line.
        if Edges::new(self.areas[flight].edges()).contain(sides(line, 0.02)[0]) {
            line.reverse();
        }
        let beyond = passage.joins.iter().copied().find(|&own| own != flight);
        if let Some(floor) = beyond.and_then(|subroom| self.floors[subroom]) {
            self.heads.push((floor, line));
            return Ok((floor, line));
        }
        let floor = self.landing_floor(height(&self.geometry.subrooms[flight], middle(line)))?;
        let out = direction(line).perp();
        if beyond.is_some() {
            // Each of the two flights gives half of the landing.
            let landing = Area::ring(strip(line, -LANDING / 2.0, LANDING / 2.0));
            self.landings.push((floor, landing));
            return Ok((floor, shifted(line, -out * LANDING / 2.0)));
        }
        let landing = Area::ring(strip(line, 0.0, LANDING));
        self.landings.push((floor, landing));
        for passage in passages {
            let (name, line) = (
                passage_name(passage, "exit"),
                shifted(passage.line, out * LANDING),
            );
            self.map.add_exit(Some(&name), floor, line);
        }
        Ok((floor, line))
    }

    /// The floor that holds the added landings of one height.
    fn landing_floor(&mut self, elevation: f64) -> Result<usize> {
        let text = format!(
            "a flight that ends at an exit or at another flight gets a landing {LANDING} m deep"
        );
        self.notes.assume(text);
        let mut added = self.landings.iter().map(|&(floor, _)| floor);
        let level =
            added.find(|&floor| (self.map.floors[floor].elevation - elevation).abs() < 0.02);
        level.map_or_else(|| self.add_floor("landing", elevation), Ok)
    }
}
