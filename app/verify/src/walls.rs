//! The walls as they were drawn, worked out without the engine's sheets.

use geo::LinesIter;
use outflow_building::{DVec2, Plan, geometry};

pub(crate) type Segment = [DVec2; 2];

/// Metres within which an opening lies along a wall.
const ALONG: f64 = 0.05;

/// The walls of each floor and then of each stair. The parts of a floor must not touch.
pub(crate) fn of(plan: &Plan) -> Vec<Vec<Segment>> {
    let floors = plan.floors.iter().enumerate().map(|(index, floor)| {
        let obstacles = floor.obstacles.iter().flat_map(LinesIter::lines_iter);
        let thin = floor.walls.iter().flat_map(LinesIter::lines_iter);
        let enclosures = plan.enclosures.iter().filter(|it| it.floor == index);
        let lines = (floor.walkable.lines_iter().chain(obstacles).chain(thin))
            .chain(enclosures.flat_map(|it| it.shape.lines_iter()));
        let walls = lines.map(|line| [line.start, line.end].map(|end| DVec2::new(end.x, end.y)));

        let gates = plan
            .exits
            .iter()
            .chain(&plan.doors)
            .map(|gate| (gate.floor, gate.line));
        let ends = plan
            .stairs
            .iter()
            .flat_map(|stair| [stair.bottom, stair.top]);
        let openings = gates.chain(ends.map(|end| (end.floor, end.line)));
        let openings = openings.filter(|opening| opening.0 == index);
        openings.fold(walls.collect(), |walls: Vec<_>, (_, opening)| {
            walls
                .into_iter()
                .flat_map(|wall| cut(wall, opening))
                .collect()
        })
    });
    let stairs = plan.stairs.iter().map(|stair| {
        let lines = [&[stair.bottom.line], &stair.through[..], &[stair.top.line]].concat();
        let sides = |pair: &[Segment]| {
            let ([a, b], [c, d]) = (pair[0], pair[1]);
            if crosses([a, c], [b, d]) {
                [[a, d], [b, c]]
            } else {
                [[a, c], [b, d]]
            }
        };
        lines.windows(2).flat_map(sides).collect()
    });
    floors.chain(stairs).collect()
}

/// What is left of a wall beside an opening.
fn cut([start, end]: Segment, opening: Segment) -> Vec<Segment> {
    let (along, length) = (end - start).normalize_and_length();
    if opening
        .iter()
        .any(|point| along.perp_dot(*point - start).abs() > ALONG)
    {
        return vec![[start, end]];
    }
    let [a, b] = opening.map(|point| along.dot(point - start).clamp(0.0, length));
    let pieces = [[0.0, a.min(b)], [a.max(b), length]].into_iter();
    let pieces = pieces.filter(|[from, to]| to - from > 1e-3);
    pieces
        .map(|piece| piece.map(|metres| start + along * metres))
        .collect()
}

/// Whether two segments meet, touching included.
pub(crate) fn crosses(first: Segment, second: Segment) -> bool {
    let straddles = |[a, b]: Segment, [c, d]: Segment| {
        let [left, right] = [c, d].map(|point| (b - a).perp_dot(point - a));
        left * right <= 0.0 && left != right
    };
    straddles(first, second) && straddles(second, first)
}

pub(crate) fn nearest(point: DVec2, segment: Segment) -> DVec2 {
    geometry::Segment::from(segment).nearest(point)
}

pub(crate) fn distance(point: DVec2, segment: Segment) -> f64 {
    point.distance(nearest(point, segment))
}

/// Whether a segment comes within `reach` of a point's surrounding square: a cheap first test.
pub(crate) fn is_near(point: DVec2, reach: f64, [start, end]: Segment) -> bool {
    (start.min(end) - reach).cmple(point).all() && (start.max(end) + reach).cmpge(point).all()
}
