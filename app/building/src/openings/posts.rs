//! Finds the place in the walls that a line which misses them was meant for.

use super::{BODY_WIDTH, SLIVER, SNAP, TOUCH, Walls, are_parallel};
use crate::geometry::Segment;
use glam::DVec2;

/// Metres below which a gap between two walls is a crack, and no doorway.
const CRACK: f64 = 0.3;
/// Metres below which nobody builds a way through.
const NARROWEST_DOORWAY: f64 = 0.59;
/// How many of the walls nearest to an end are tried as its post.
const MOST_POSTS: usize = 24;

/// How much a line is changed by being put elsewhere, in metres.
pub(super) fn change(from: Segment, to: Segment) -> f64 {
    from.a.distance(to.a) + from.b.distance(to.b) + (from.length() - to.length()).abs()
}

/// The metres by which the end that moves farther does so.
pub(super) fn shift(from: Segment, to: Segment) -> f64 {
    from.a.distance(to.a).max(from.b.distance(to.b))
}

impl Walls {
    /// The doorway most like a line, with its posts within `reach` metres of the line's ends.
    pub(super) fn doorway(&self, line: Segment, reach: f64) -> Option<Segment> {
        let [firsts, seconds] = [line.a, line.b].map(|end| {
            let mut near = Vec::from_iter(self.near(end, reach));
            near.sort_by(|a, b| a.distance(end).total_cmp(&b.distance(end)));
            near.truncate(MOST_POSTS);
            near
        });
        let mut gaps = Vec::new();
        for (first, second) in (firsts.iter()).flat_map(|a| seconds.iter().map(move |b| (a, b))) {
            // Two walls are closest at an end of one, or anywhere if they are parallel.
            for from in [line.at(0.5), first.a, first.b] {
                let b = second.nearest(first.nearest(from));
                gaps.push(Segment::new(first.nearest(b), b));
            }
        }
        gaps.retain(|&gap| {
            shift(line, gap) <= reach
                && gap.length() >= CRACK
                && gap.direction().dot(line.direction()) > 0.5
        });
        gaps.sort_by(|&a, &b| change(line, a).total_cmp(&change(line, b)));
        gaps.into_iter().find(|&gap| self.is_doorway(gap))
    }

    /// Whether a line between two walls is free, and cannot be shortened by sliding an end.
    pub(super) fn is_doorway(&self, gap: Segment) -> bool {
        let is_shortest = |post, other| {
            (self.near(post, TOUCH)).all(|wall| wall.distance(other) > gap.length() - TOUCH)
        };
        let inner = SNAP / gap.length();
        let inner = gap.part(inner, 1.0 - inner);
        let is_in_the_way = |(wall, _): (Segment, _)| {
            wall.crossing(inner).is_some()
                || inner.distance(wall.a).min(inner.distance(wall.b)) < TOUCH
                || wall.distance(gap.at(0.5)) < TOUCH
        };
        is_shortest(gap.a, gap.b)
            && is_shortest(gap.b, gap.a)
            && !self.boxes.near(inner, TOUCH).any(is_in_the_way)
            && self.is_floor(gap.at(0.5))
    }

    /// A line put on the wall that it runs beside, within `reach` metres. That is a wall without
    /// thickness unless `outline_too`.
    pub(super) fn onto_wall(
        &self,
        line: Segment,
        reach: f64,
        outline_too: bool,
    ) -> Option<Segment> {
        let middle = line.at(0.5);
        let beside = |&(wall, index): &(Segment, usize)| {
            (outline_too || index >= self.first_thin) && are_parallel(wall, line)
        };
        let (wall, _) = (self.boxes.within(middle, reach).filter(beside))
            .min_by(|a, b| a.0.distance(middle).total_cmp(&b.0.distance(middle)))?;
        let along = wall.direction() * wall.direction().dot(line.direction()).signum();
        let (centre, half) = (wall.at(wall.share(middle)), along * line.length() / 2.0);
        let whole = Segment::new(centre - half, centre + half);
        let [from, to] = whole.shadow(wall);
        let fitted = match self.cover(whole, outline_too) > whole.length() - TOUCH {
            true => whole,
            false => whole.part(from, to),
        };
        (fitted.length() > line.length() / 2.0 && shift(line, fitted) <= reach).then_some(fitted)
    }

    /// The nearest point within `reach` metres at which a wall meets a line or its continuation
    /// past `line.b`.
    pub(super) fn stop(&self, line: Segment, reach: f64) -> Option<DVec2> {
        let (end, along) = (line.b, line.direction());
        let back = reach.min(line.length() / 2.0 - SLIVER);
        let ray = Segment::new(end - along * back, end + along * reach);
        (self.meetings(ray)).min_by(|a, b| a.distance(end).total_cmp(&b.distance(end)))
    }

    /// Where walls cross a line or end on it.
    fn meetings(&self, line: Segment) -> impl Iterator<Item = DVec2> {
        self.boxes.near(line, SNAP).flat_map(move |(wall, _)| {
            let ends = [wall.a, wall.b].map(|at| (line.distance(at) <= SNAP).then_some(at));
            ends.into_iter().chain([line.crossing(wall)]).flatten()
        })
    }

    /// The gaps that a body only just passes, between the end of a wall without thickness and the
    /// wall that it points at.
    pub fn slits(&self) -> impl Iterator<Item = Segment> {
        let thin = self.segments[self.first_thin..].iter();
        let ends = thin.flat_map(|&wall| [wall, wall.reversed()]);
        ends.filter_map(|wall| {
            let ahead = |metres| wall.b + wall.direction() * metres;
            let ray = Segment::new(ahead(BODY_WIDTH), ahead(NARROWEST_DOORWAY));
            let gap = Segment::new(wall.b, self.meetings(ray).next()?);
            ((BODY_WIDTH..NARROWEST_DOORWAY).contains(&gap.length()) && self.is_doorway(gap))
                .then_some(gap)
        })
    }

    /// Metres that a line leaves to pass: less than its length if it slants across a passage.
    pub fn clear_width(&self, line: Segment) -> f64 {
        let cosine = |a: Segment, b: Segment| a.direction().dot(b.direction()).abs();
        let sides = |end| (self.near(end, SNAP)).filter(|&wall| cosine(wall, line) < 0.95);
        let mut width = line.length();
        for one in sides(line.a).take(MOST_POSTS) {
            for other in sides(line.b).filter(|&other| cosine(one, other) > 0.95) {
                let between = other.distance(line.a).max(one.distance(line.b));
                if between < width - TOUCH && between >= CRACK {
                    width = between;
                }
            }
        }
        width
    }
}
