//! Each level's floor in parts, indoors and out, and the thresholds between them.

use super::{
    doorways::Doorway,
    section::{SLIVER, Section, TIDY},
};
use crate::geometry::{Area, Edges, Segment, boxes_meet, in_pieces, length, middle, sides, strip};
use glam::DVec2;

/// Metres below which a gap is no way out.
const NARROWEST_GAP: f64 = 0.6;

/// A floor in one piece.
pub(super) struct Part {
    pub(super) level: usize,
    pub(super) area: Area,
    pub(super) place: Place,
    bounds: Segment,
    edges: Edges,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Indoors,
    /// Between flights, whether those are indoors or not.
    Landing,
    /// Outdoors, with an edge that people can step off.
    Open,
    /// Outdoors, with a railing or a wall all round.
    Fenced,
}

/// A way through the outer wall.
pub(super) struct Threshold<'a> {
    pub(super) level: usize,
    /// With the inside on its left.
    pub(super) line: Segment,
    /// None for a bare gap.
    pub(super) door: Option<Doorway<'a>>,
    /// The parts on its two sides.
    pub(super) inner: usize,
    pub(super) outer: Option<usize>,
    /// A point before it.
    pub(super) outside: DVec2,
    /// The floor that was taken out to part the two.
    pub(super) bridge: Area,
}

#[derive(Default)]
pub(super) struct Parts<'a> {
    pub(super) all: Vec<Part>,
    pub(super) thresholds: Vec<Threshold<'a>>,
    /// The doors that are not in the outer wall, each with its level.
    pub(super) inner_doors: Vec<(usize, Doorway<'a>)>,
}

impl<'a> Parts<'a> {
    pub(super) fn at(&self, level: usize, point: DVec2) -> Option<usize> {
        let first = self.all.partition_point(|part| part.level < level);
        let mut here = (first..self.all.len()).take_while(|&at| self.all[at].level == level);
        here.find(|&at| {
            boxes_meet(self.all[at].bounds, [point; 2], 0.0) && self.all[at].edges.contain(point)
        })
    }

    /// The part that lies along the left of a line.
    pub(super) fn left_of(&self, level: usize, line: Segment, distance: f64) -> Option<usize> {
        let spot = |share| sides(line, distance)[0] + (line[1] - line[0]) * share;
        [0.0, -0.25, 0.25]
            .into_iter()
            .find_map(|share| self.at(level, spot(share)))
    }

    /// Levels are added from the lowest up.
    pub(super) fn add(&mut self, level: usize, section: &Section<'a>, widest_opening: f64) {
        let Some(indoors) = &section.indoors else {
            return self.add_parts(level, &section.floor.opened(SLIVER), |_| Place::Landing);
        };
        let (outline, mut doors) = (Edges::new(indoors.edges()), Vec::new());
        for &door in section.doorways.iter().filter(|own| own.is_door()) {
            // The outer wall may have more leaves than the one that holds the door.
            let is_outside = |side: usize| {
                let mut spots = [0.15, 0.45, 0.8]
                    .into_iter()
                    .map(|gap| door.sides(gap)[side]);
                spots.any(|at| {
                    !outline.contain(at)
                        && section.walls.hits([middle(door.line), at]).next().is_none()
                })
            };
            match [0, 1].map(is_outside) {
                [false, true] => doors.push(door),
                [true, false] => doors.push(Doorway {
                    line: [door.line[1], door.line[0]],
                    ..door
                }),
                _ => self.inner_doors.push((level, door)),
            }
        }
        let outer_half =
            |door: &Doorway| Area::ring(strip(door.line, -door.depth / 2.0 - 0.14, 0.0));
        let floor = section
            .floor
            .minus(&Area::union(doors.iter().map(outer_half)))
            .opened(SLIVER);
        let shut = Edges::new(
            doors
                .iter()
                .flat_map(|door| Vec::from_iter(outer_half(door).edges())),
        );
        let is_open = |&edge: &Segment| {
            length(edge) >= NARROWEST_GAP
                && !section.walls.cover(edge, 0.15)
                && !shut.touch(middle(edge), 0.05)
        };
        let first = self.all.len();
        self.add_parts(level, &floor.within(indoors), |_| Place::Indoors);
        let edges = self.all[first..].iter().flat_map(|part| part.area.edges());
        let gaps = Vec::from_iter(edges.filter(|edge| {
            is_open(edge)
                && length(*edge) <= widest_opening
                && edge.iter().all(|&end| section.walls.touch(end, 0.15))
                && !outline.contain(sides(*edge, 0.7)[1])
        }));
        // A gate may take up any part of a long side.
        let leads_off = |edge: Segment| {
            in_pieces(edge, NARROWEST_GAP + 0.1)
                .any(|piece| is_open(&piece) && !outline.contain(sides(piece, 0.1)[1]))
        };
        self.add_parts(level, &floor.minus(indoors), |part| {
            match part.edges().any(leads_off) {
                true => Place::Open,
                false => Place::Fenced,
            }
        });
        for door in doors {
            self.add_threshold(
                level,
                door.line,
                Some(door),
                outer_half(&door).within(&section.floor),
            );
        }
        for gap in gaps {
            self.add_threshold(level, gap, None, Area::ring(strip(gap, -0.02, 0.02)));
        }
    }

    fn add_parts(&mut self, level: usize, floor: &Area, place: impl Fn(&Area) -> Place) {
        for area in floor.tidied(TIDY).parts().filter(|part| part.size() > 0.15) {
            self.all.push(Part {
                level,
                place: place(&area),
                bounds: area.bounds(),
                edges: Edges::new(area.edges()),
                area,
            });
        }
    }

    fn add_threshold(
        &mut self,
        level: usize,
        line: Segment,
        door: Option<Doorway<'a>>,
        bridge: Area,
    ) {
        let wall = door.map_or(0.0, |door| door.depth / 2.0 + 0.14);
        let mut before = [0.1, 0.4, 0.7]
            .into_iter()
            .filter_map(|gap| self.left_of(level, [line[1], line[0]], wall + gap));
        let outer = before.find(|&part| self.all[part].place != Place::Indoors);
        if let Some(inner) = self.left_of(level, line, 0.02) {
            let outside = sides(line, wall + 0.7)[1];
            self.thresholds.push(Threshold {
                level,
                line,
                door,
                inner,
                outer,
                outside,
                bridge,
            });
        }
    }
}
