//! Moves exits and doors that miss their walls to where they were meant, and says so.
//!
//! A line that people can walk round neither counts, limits nor stops them, so the result would
//! be too short a time.

use super::{
    BODY_WIDTH, SLIVER, SNAP, TOUCH, Walls, are_parallel,
    leaves::Leaves,
    overlap,
    posts::{change, shift},
};
use crate::{
    GateKind, Opening,
    geometry::{Segment, SegmentIndex, show},
};
use glam::DVec2;

/// The most metres by which an end is moved: a little over half a metre in both x and y.
const REACH: f64 = 0.75;
/// The same for an exit that stands free and is narrower than a doorway, and so only marks it.
const MARKER_REACH: f64 = 2.0;
/// Metres by which a line may differ in length from its doorway without a word.
const GROWTH: f64 = 0.01;

/// Fits the openings of one kind on one floor.
pub(crate) struct Fitter<'a> {
    pub kind: GateKind,
    pub walls: &'a Walls,
    /// Where the floor's own coordinates start, in plan.
    pub origin: DVec2,
    /// The lines on the floor's edge that lead off it, which a door may stand on.
    pub thresholds: SegmentIndex,
    /// The openings of the other kind, which close a gap as a wall does.
    pub others: SegmentIndex,
    pub warnings: &'a mut Vec<String>,
    /// Where each line went that was moved.
    pub moves: &'a mut Vec<String>,
}

impl Fitter<'_> {
    /// Gives each opening its true line and no `width`. Returns the jambs: the walls, in plan,
    /// over what a `width` has cut off.
    pub fn fit(&mut self, openings: &mut [&mut Opening]) -> Vec<Segment> {
        let local = |opening: &Opening| Segment::from(opening.line).map(|end| end - self.origin);
        let drawn = Vec::from_iter(openings.iter().map(|opening| local(opening)));
        let (mut lines, index) = (drawn.clone(), SegmentIndex::new(drawn.iter().copied()));
        for leaves in Leaves::sets(&drawn, self.walls, REACH) {
            let whole = leaves.whole();
            let is_met = |end| self.meets_another(whole, end, &index, |own| leaves.holds(own));
            let fitted = self.place(whole, is_met);
            if fitted.is_some() || !leaves.meet(TOUCH) {
                leaves.share(fitted.unwrap_or(whole), &mut lines);
            }
        }
        let (index, mut jambs) = (SegmentIndex::new(lines.iter().copied()), Vec::new());
        let names = Vec::from_iter(openings.iter().map(|opening| self.name(opening)));
        for (number, opening) in openings.iter_mut().enumerate() {
            let (line, what) = (lines[number], &names[number]);
            if shift(drawn[number], line) > TOUCH {
                opening.line = [line.a, line.b].map(|end| end + self.origin);
                self.report_move(what, drawn[number], line);
            }
            let lies_on = |&(other, at): &(Segment, usize)| {
                at < number && other.distance(line.at(0.5)) <= SNAP && doubles(line, other)
            };
            if let Some((_, twin)) = index.near(line, SNAP).find(lies_on) {
                let effect = match self.kind {
                    GateKind::Exit => "where they overlap, only one counts and limits people",
                    _ => "people must pass both, so they add no width",
                };
                (self.warnings).push(format!("{what} lies on {}: {effect}", names[twin]));
            }
            let is_met = |end| self.meets_another(line, end, &index, |own| own == number);
            let loose = self.loose_ends(line, is_met);
            self.report_doubts(what, line, loose);
            if let Some(width) = opening.width.take() {
                jambs.extend(self.resize(opening, width, loose));
            }
        }
        jambs
    }

    fn name(&self, opening: &Opening) -> String {
        let is_exit = self.kind == GateKind::Exit;
        format!(
            "{} `{}`",
            if is_exit { "exit" } else { "door" },
            opening.name
        )
    }

    /// Where a line belongs, if that is not where it is. `is_met` tells the ends that another
    /// opening closes.
    fn place(&self, line: Segment, is_met: impl Fn(DVec2) -> bool) -> Option<Segment> {
        let (walls, threshold) = (self.walls, self.onto_threshold(line));
        let Some(span) = walls.lie(line).span() else {
            return threshold;
        };
        let ends = [span.a, span.b];
        let are_closed = |within| {
            ends.iter()
                .all(|&end| walls.is_near(end, within) || is_met(end))
        };
        let opened = walls.cover(span, false);
        let is_in_a_wall = opened > span.length() - SNAP;
        let squared = || {
            let doorway = (!walls.is_doorway(span)).then(|| walls.doorway(span, REACH));
            doorway?.filter(|doorway| doorway.length() < span.length() - GROWTH)
        };
        if is_in_a_wall {
            return None;
        } else if opened <= TOUCH && are_closed(TOUCH) {
            return squared();
        } else if opened <= SNAP && are_closed(SNAP) && threshold.is_none() {
            return walls.doorway(span, 2.0 * SNAP).or_else(squared);
        }
        // What is left of a line that lies mostly on the floor's edge is only its overhang.
        let is_across = span.length() > line.length() / 2.0;
        let onto_wall = || walls.onto_wall(line, REACH, self.kind == GateKind::Exit);
        let choices = [walls.doorway(span, REACH), threshold]
            .into_iter()
            .flatten();
        let best = choices.min_by(|&a, &b| change(span, a).total_cmp(&change(span, b)));
        let stop = |line: Segment| {
            let is_closed = walls.is_near(line.b, SNAP) || is_met(line.b);
            let stop = walls.stop(line, REACH).filter(|_| !is_closed);
            stop.unwrap_or(line.b)
        };
        let stopped = Segment::new(stop(span.reversed()), stop(span));
        let marked = || {
            let is_free = !ends.iter().any(|&end| walls.is_near(end, BODY_WIDTH));
            let doorway =
                (is_free && self.kind == GateKind::Exit).then(|| walls.doorway(span, MARKER_REACH));
            // A line that stands in a passage marks no doorway.
            let is_beside = |doorway: &Segment| doorway.distance(span.at(0.5)) > BODY_WIDTH;
            doorway?.filter(|doorway| is_beside(doorway) && doorway.length() > span.length() + SNAP)
        };
        (best.filter(|_| is_across))
            .or_else(|| onto_wall().filter(|_| opened <= SNAP))
            .or(best)
            .or_else(marked)
            .or((stopped != span).then_some(stopped))
    }

    /// A line slid into the threshold that it runs beside, and cut to it if it is longer.
    fn onto_threshold(&self, line: Segment) -> Option<Segment> {
        let middle = line.at(0.5);
        let beside = |&face: &Segment| are_parallel(face, line) && overlap(face, line) > SLIVER;
        let near = self.thresholds.within(middle, REACH).map(|found| found.0);
        let face = (near.filter(beside))
            .min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
        let half = (line.length() / face.length()).min(1.0) / 2.0;
        let centre = face.share(middle).clamp(half, 1.0 - half);
        let half = half * face.direction().dot(line.direction()).signum();
        Some(face.part(centre - half, centre + half))
    }

    /// Whether an end of a line lies on an opening that is not its own and does not double it.
    fn meets_another(
        &self,
        line: Segment,
        end: DVec2,
        same_kind: &SegmentIndex,
        is_own: impl Fn(usize) -> bool,
    ) -> bool {
        let same_kind = same_kind.within(end, SNAP).filter(|found| !is_own(found.1));
        (same_kind.chain(self.others.within(end, SNAP))).any(|(other, _)| !doubles(line, other))
    }

    /// The ends of a line that the smallest body can pass.
    fn loose_ends(&self, line: Segment, is_met: impl Fn(DVec2) -> bool) -> [Option<DVec2>; 2] {
        let is_loose = |&end: &DVec2| !self.walls.is_near(end, SNAP) && !is_met(end);
        let span = self.walls.lie(line).span();
        span.map_or([None; 2], |span| {
            [span.a, span.b].map(|end| Some(end).filter(is_loose))
        })
    }

    fn report_move(&mut self, what: &str, drawn: Segment, line: Segment) {
        let (before, after) = (drawn.length(), line.length());
        if shift(drawn, line) <= SNAP && after <= before + GROWTH {
            return;
        }
        let [from, to] = [line.a, line.b].map(|end| show(end + self.origin));
        let mut text = format!("{what} runs from {from} to {to}");
        if (after - before).abs() > GROWTH {
            text += &format!(" and is {after:.2} m wide, not {before:.2} m (`width` overrules)");
        }
        self.moves.push(text);
    }

    fn report_doubts(&mut self, what: &str, line: Segment, loose: [Option<DVec2>; 2]) {
        let across = self.walls.lie(line).across;
        let opened: f64 = (across.iter().map(|&piece| self.walls.cover(piece, false))).sum();
        let gap = across.iter().map(|piece| piece.length()).sum::<f64>() - opened;
        if let Some(end) = loose[0].or(loose[1]) {
            let place = show(end + self.origin);
            self.warnings.push(format!(
                "{what} stops short of the wall at {place}: people can walk round it"
            ));
        } else if opened > SNAP && gap > SLIVER {
            self.warnings.push(format!(
                "{what} also opens {opened:.2} m of the wall beside a gap of {gap:.2} m"
            ));
        }
    }

    /// Resizes an opening about its middle, and returns its jambs in plan.
    fn resize(
        &mut self,
        opening: &mut Opening,
        width: f64,
        loose: [Option<DVec2>; 2],
    ) -> Vec<Segment> {
        let (old, local) = (opening.line, |end| end - self.origin);
        let (middle, along) = (old[0].midpoint(old[1]), (old[1] - old[0]).normalize());
        let mut new = [-0.5, 0.5].map(|side| middle + along * width * side);
        let is_across = self.walls.lie(old.map(local).into()).span().is_some();
        let length = old[0].distance(old[1]);
        if width > length && is_across {
            // A wall that ends at a post gives way. One that runs past it is the side of a passage.
            for end in (0..2).filter(|&end| loose[end].is_none()) {
                let more = Segment::new(old[end], new[end]);
                let room = self.walls.cover(more.map(local), false);
                if room < more.length() - TOUCH {
                    new[end] = more.at(room / more.length());
                }
            }
            let clear = new[0].distance(new[1]);
            if width - clear > GROWTH {
                self.warnings.push(format!(
                    "{} is given a `width` of {width:.2} m, but only {clear:.2} m of it is clear",
                    self.name(opening)
                ));
            }
        }
        opening.line = new;
        let jambs = (0..2).map(|end| Segment::new(old[end], new[end]));
        jambs.filter(|_| width <= length - TOUCH).collect()
    }
}

/// Whether two lines that touch run over each other, rather than meet at their ends.
fn doubles(line: Segment, other: Segment) -> bool {
    are_parallel(line, other) && overlap(line, other) > SLIVER
}
