//! The triangles that cover what a body's centre can use of one space.

use geo::{MultiPolygon, Polygon};
use glam::DVec2;
use outflow_building::{
    Passage, PassageId, PassageKind, SNAP,
    geometry::{SLIT, Segment, SegmentIndex, triangulate},
};
use std::collections::HashMap;

/// Metres by which a centre that brushes a wall may lie outside its triangle.
pub(crate) const OVERHANG: f64 = 0.02;

pub(crate) struct Triangle {
    /// Anticlockwise. Side `k` runs from corner `k` to the next.
    pub corners: [u32; 3],
    /// The triangle beyond each side, and which side of that one it is.
    pub beyond: [Option<(u32, u8)>; 3],
}

/// The stretch of a triangle's side that lies on a passage.
#[derive(Clone, Copy)]
pub(crate) struct Threshold {
    pub passage: PassageId,
    pub triangle: u32,
    pub side: u8,
    pub line: Segment,
}

pub(crate) struct Mesh {
    pub corners: Vec<DVec2>,
    pub triangles: Vec<Triangle>,
    /// The connected pieces, each with one of its triangles.
    pub pieces: Vec<(u32, Polygon)>,
    /// In the order of their passages.
    thresholds: Vec<Threshold>,
    boxes: SegmentIndex,
}

impl Mesh {
    pub fn new<'a>(
        free: MultiPolygon,
        radius: f64,
        passages: impl Iterator<Item = (PassageId, &'a Passage)>,
    ) -> Self {
        let (mut corners, mut triangles, mut pieces) =
            (Vec::new(), Vec::<Triangle>::new(), Vec::new());
        let mut unmatched = HashMap::new();
        for piece in free {
            let (points, faces) = triangulate(&piece);
            for face in &faces {
                let (index, face) = (
                    triangles.len() as u32,
                    face.map(|at| at + corners.len() as u32),
                );
                let beyond = [0, 1, 2].map(|side: u8| {
                    let (a, b) = (face[usize::from(side)], face[usize::from(side + 1) % 3]);
                    let Some((other, its_side)) = unmatched.remove(&(b, a)) else {
                        unmatched.insert((a, b), (index, side));
                        return None;
                    };
                    triangles[other as usize].beyond[usize::from(its_side)] = Some((index, side));
                    Some((other, its_side))
                });
                triangles.push(Triangle {
                    corners: face,
                    beyond,
                });
            }
            corners.extend(points);
            if !faces.is_empty() {
                pieces.push((triangles.len() as u32 - 1, piece));
            }
        }
        let boxes = SegmentIndex::new(triangles.iter().map(|triangle| {
            let [a, b, c] = triangle.corners.map(|corner| corners[corner as usize]);
            [a.min(b).min(c), a.max(b).max(c)]
        }));
        let mut mesh = Self {
            corners,
            triangles,
            pieces,
            thresholds: Vec::new(),
            boxes,
        };
        let mut thresholds: Vec<_> = passages
            .flat_map(|(id, passage)| mesh.sides_on(id, passage, radius))
            .collect();
        thresholds.sort_by_key(|found| (found.passage, found.triangle, found.side));
        mesh.thresholds = thresholds;
        mesh
    }

    /// The outer sides that run along a passage, clear of its jambs.
    fn sides_on(
        &self,
        id: PassageId,
        passage: &Passage,
        radius: f64,
    ) -> impl Iterator<Item = Threshold> {
        // A portal may lie a little off its wall, and so may the top of a small margin round its post.
        let (reach, from_posts) = match passage.kind {
            PassageKind::Portal(_) => (2.0 * SNAP, radius / 2.0),
            _ => (4.0 * SLIT, 0.0),
        };
        let near = self.boxes.near(passage.line, reach);
        let sides = near.flat_map(|(_, triangle)| [0, 1, 2].map(|side| (triangle as u32, side)));
        sides.filter_map(move |(triangle, side)| {
            let whole = self.side(triangle, side);
            let [from, to] = whole.shadow(passage.line);
            let line = whole.part(from, to);
            (self.triangles[triangle as usize].beyond[usize::from(side)].is_none()
                && line.length() > 1e-5
                && (passage.line.share(line.at(0.5)) - 0.5).abs() * passage.line.length()
                    <= passage.line.length() / 2.0 - from_posts
                && whole.direction().dot(passage.line.direction()) > 0.99
                && passage
                    .line
                    .distance(line.a)
                    .max(passage.line.distance(line.b))
                    < reach)
                .then_some(Threshold {
                    passage: id,
                    triangle,
                    side,
                    line,
                })
        })
    }

    /// Where a body can cross a passage that leads out of the space.
    pub fn thresholds(&self, passage: PassageId) -> &[Threshold] {
        let first = self
            .thresholds
            .partition_point(|found| found.passage < passage);
        let rest = &self.thresholds[first..];
        &rest[..rest.partition_point(|found| found.passage == passage)]
    }

    /// The triangle under a point, if it is a few steps from `triangle`.
    #[inline]
    pub fn walk(&self, mut triangle: u32, point: DVec2) -> Option<u32> {
        for _ in 0..12 {
            let outside = self.outside_of(triangle, point);
            if outside == [false; 3] {
                return Some(triangle);
            }
            let beyond = &self.triangles[triangle as usize].beyond;
            match (0..3).find_map(|side| beyond[side].filter(|_| outside[side])) {
                Some((next, _)) => triangle = next,
                None => {
                    return (self.clamp(triangle, point).distance(point) < OVERHANG)
                        .then_some(triangle);
                }
            }
        }
        None
    }

    /// The nearest triangle within `reach` metres, with the square of its distance.
    pub fn nearest(&self, point: DVec2, reach: f64) -> Option<(f64, u32)> {
        let mut best = (reach * reach, None);
        self.boxes.visit([point; 2].into(), reach, |_, triangle| {
            let squared = self.clamp(triangle as u32, point).distance_squared(point);
            if squared < best.0 {
                best = (squared, Some(triangle as u32));
            }
        });
        Some((best.0, best.1?))
    }

    /// Whether a point lies in a triangle, and so far from its sides that no rounding gives it to
    /// another, or to the space beyond a cut.
    pub fn holds(&self, triangle: u32, point: DVec2) -> bool {
        let [a, b, c] = self.corners_of(triangle).map(|corner| corner - point);
        let is_left = |(a, b): (DVec2, DVec2)| a.perp_dot(b) > 1e-5 * (b - a).abs().element_sum();
        [(a, b), (b, c), (c, a)].into_iter().all(is_left)
    }

    #[inline]
    fn outside_of(&self, triangle: u32, point: DVec2) -> [bool; 3] {
        let [a, b, c] = self.corners_of(triangle).map(|corner| corner - point);
        [
            a.perp_dot(b) < 0.0,
            b.perp_dot(c) < 0.0,
            c.perp_dot(a) < 0.0,
        ]
    }

    /// The point of a triangle that is nearest to `point`.
    #[inline]
    pub fn clamp(&self, triangle: u32, point: DVec2) -> DVec2 {
        let outside = self.outside_of(triangle, point);
        (0..3)
            .filter(|&side| outside[usize::from(side)])
            .map(|side| self.side(triangle, side).nearest(point))
            .min_by(|a, b| {
                a.distance_squared(point)
                    .total_cmp(&b.distance_squared(point))
            })
            .unwrap_or(point)
    }

    #[inline]
    pub fn corners_of(&self, triangle: u32) -> [DVec2; 3] {
        (self.triangles[triangle as usize].corners).map(|corner| self.corners[corner as usize])
    }

    #[inline]
    pub fn side(&self, triangle: u32, side: u8) -> Segment {
        let corners = self.corners_of(triangle);
        Segment::new(
            corners[usize::from(side)],
            corners[usize::from(side + 1) % 3],
        )
    }
}
