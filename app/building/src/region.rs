//! A part of a floor from which points can be drawn evenly.

use crate::{
    Building, Ground, Item, Room, Sheet,
    geometry::{Segment, SegmentIndex, coord, outline, partition::breadth, point, triangulate},
};
use geo::{Area, BooleanOps, BoundingRect, Intersects, MultiPolygon};
use glam::{DVec2, Vec2};

/// Metres of breadth up to which an obstacle is furniture, a column or a partition.
const FURNITURE: f64 = 2.5;

/// A part of one floor or flight, in its sheet's coordinates.
pub struct Region {
    floor: usize,
    shape: MultiPolygon,
    /// The area that was drawn, if any, with the floor's walls not taken out.
    limit: Option<MultiPolygon>,
    /// Each triangle, with the area up to and including it.
    triangles: Vec<([DVec2; 3], f64)>,
}

impl Region {
    /// What `area`, drawn in plan, covers of a floor; the whole floor without one.
    /// An error is the end of a sentence about the area.
    pub fn new(
        building: &Building,
        floor: usize,
        area: Option<&MultiPolygon>,
    ) -> Result<Self, String> {
        let sheet = &building.sheets()[floor];
        let limit = area.map(|area| outline::join(&area.0, sheet.origin));
        let mut limit = limit.transpose().map_err(|(_, cause)| cause)?;
        if matches!(sheet.ground, Ground::Slope(_)) {
            limit = limit.map(|area| on_flight(sheet, &area));
        }
        let shape = match &limit {
            Some(limit) => limit.intersection(&sheet.outline),
            None => sheet.outline.clone(),
        };
        Ok(Self::of(floor, shape, limit))
    }

    /// The same without the parts of shafts, where nobody starts.
    pub fn occupied(
        building: &Building,
        floor: usize,
        area: Option<&MultiPolygon>,
    ) -> Result<Self, String> {
        let (whole, enclosures) = (
            Self::new(building, floor, area)?,
            &building.enclosures[floor],
        );
        let shape = if building.plan().stairwell_of(Item::Floor(floor)).is_some() {
            MultiPolygon::empty()
        } else if enclosures.0.is_empty() {
            return Ok(whole);
        } else {
            whole.shape.difference(enclosures)
        };
        Ok(Self::of(floor, shape.clone(), Some(shape)))
    }

    /// Square metres of the furniture in it, or with `cores_too` of all obstacles. One that other
    /// parts of the floor border too is shared by the lengths of those borders.
    pub fn obstacle_area(&self, building: &Building, cores_too: bool) -> f64 {
        let (floor, sheet) = (
            &building.plan().floors[self.floor],
            &building.sheets()[self.floor],
        );
        let counted = (floor.obstacles.iter()).filter(|it| cores_too || breadth(it) <= FURNITURE);
        let [obstacles, walkable] = [&Vec::from_iter(counted.cloned()), &floor.walkable.0]
            .map(|parts| outline::join(parts, sheet.origin).expect("the building was checked"));
        let [own, all] =
            [&self.shape, &sheet.outline].map(|area| SegmentIndex::new(Segment::around(area)));
        let share = |part: &geo::Polygon| {
            let (mut beside_own, mut beside_any) = (0.0, 1e-9);
            for side in Segment::sides(part) {
                let pieces = side.length().ceil();
                for piece in 0..pieces as u32 {
                    let at = side.at((f64::from(piece) + 0.5) / pieces);
                    let across = side.direction().perp() * 0.02;
                    let borders = |area: &SegmentIndex| {
                        f64::from(area.encloses(at + across) || area.encloses(at - across))
                    };
                    beside_own += borders(&own) * side.length() / pieces;
                    beside_any += borders(&all) * side.length() / pieces;
                }
            }
            part.unsigned_area() * (beside_own / beside_any).min(1.0)
        };
        obstacles.intersection(&walkable).iter().map(share).sum()
    }

    /// Some of the rooms of a floor.
    pub fn of_rooms(building: &Building, floor: usize, rooms: &[&Room]) -> Self {
        let outlines = rooms.iter().flat_map(|room| room.outline.iter().cloned());
        let shape = outline::shifted(&outlines.collect(), -building.sheets()[floor].origin);
        Self::of(floor, shape.clone(), Some(shape))
    }

    fn of(floor: usize, shape: MultiPolygon, limit: Option<MultiPolygon>) -> Self {
        let mut total = 0.0;
        let mut triangles = Vec::new();
        for part in &shape {
            let (corners, faces) = triangulate(part);
            for face in faces {
                let [a, b, c] = face.map(|corner| corners[corner as usize]);
                total += (b - a).perp_dot(c - a) / 2.0;
                triangles.push(([a, b, c], total));
            }
        }
        Self {
            floor,
            shape,
            limit,
            triangles,
        }
    }

    /// As [`new`](Self::new), for an area that must cover some of the floor.
    pub fn drawn(building: &Building, floor: usize, area: &MultiPolygon) -> Result<Self, String> {
        let region = Self::new(building, floor, Some(area))?;
        if region.area() <= 0.0 {
            let name = &building.surfaces()[floor].name;
            return Err(match floor < building.plan().floors.len() {
                true => format!("lies outside the walkable area of floor `{name}`"),
                false => format!("does not cover any of stair `{name}`"),
            });
        }
        Ok(region)
    }

    /// Whether a point of the sheet is in it.
    pub fn contains(&self, point: Vec2) -> bool {
        self.shape.intersects(&coord(point.as_dvec2()))
    }

    /// As [`contains`](Self::contains) for a point that is on the floor, and as quick however many
    /// walls that has.
    pub fn admits(&self, point: Vec2) -> bool {
        (self.limit.as_ref()).is_none_or(|limit| limit.intersects(&coord(point.as_dvec2())))
    }

    /// Points spread along its outline, a finger's breadth inside: about `most`, or fewer.
    pub fn outline(&self, most: usize) -> Vec<Vec2> {
        let length: f64 = Segment::around(&self.shape).map(Segment::length).sum();
        let (spacing, mut points) = (
            (length / most as f64).max(0.25).min(length / 4.0),
            Vec::new(),
        );
        let mut next = spacing / 2.0;
        for side in Segment::around(&self.shape) {
            while next < side.length() {
                let (at, across) = (
                    side.at(next / side.length()),
                    side.direction().perp() * 0.04,
                );
                let beside = [at + across, at - across].map(|at| at.as_vec2());
                points.extend(beside.into_iter().find(|&at| self.contains(at)));
                next += spacing;
            }
            next -= side.length();
        }
        points
    }

    /// What it covers.
    pub fn shape(&self) -> &MultiPolygon {
        &self.shape
    }

    /// The floor's index.
    pub fn floor(&self) -> usize {
        self.floor
    }

    /// Square metres.
    pub fn area(&self) -> f64 {
        self.triangles.last().map_or(0.0, |last| last.1)
    }

    /// Maps three even draws from 0..1 to an even draw from a region that is not empty.
    pub fn point(&self, [which, u, v]: [f64; 3]) -> Vec2 {
        let target = which * self.area();
        let index = self
            .triangles
            .partition_point(|&(_, total)| total <= target);
        let [a, b, c] = self.triangles[index.min(self.triangles.len() - 1)].0;
        let (u, v) = if u + v > 1.0 {
            (1.0 - u, 1.0 - v)
        } else {
            (u, v)
        };
        (a + (b - a) * u + (c - a) * v).as_vec2()
    }

    /// The points of a triangular lattice that fall in the region, `spacing` metres apart.
    /// Its rows start `inset` metres from the region's south-west corner.
    pub fn lattice(&self, spacing: f64, inset: f64) -> Vec<Vec2> {
        let Some(bounds) = self.shape.bounding_rect() else {
            return Vec::new();
        };
        let first = point(bounds.min()) + inset;
        let rise = spacing * 0.75_f64.sqrt();
        let mut crossings = Vec::new();
        for Segment { a, b } in Segment::around(&self.shape) {
            let [from, to] =
                [a.y.min(b.y), a.y.max(b.y)].map(|y| ((y - first.y) / rise).ceil() as i64);
            for row in from..to {
                let y = first.y + row as f64 * rise;
                crossings.push((row, a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)));
            }
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut points = Vec::new();
        for span in crossings.chunks_exact(2) {
            let row = span[0].0;
            let start = first + DVec2::new((row & 1) as f64 * spacing / 2.0, row as f64 * rise);
            let [from, to] =
                [span[0].1, span[1].1].map(|x| ((x - start.x) / spacing).ceil() as i64);
            points.extend((from..to).map(|at| (start + DVec2::X * at as f64 * spacing).as_vec2()));
        }
        points
    }
}

/// What an area, shifted as for a floor, covers of a flight's sheet. That need not have the flight's
/// shape in plan, so it is tried in small squares.
fn on_flight(sheet: &Sheet, area: &MultiPolygon) -> MultiPolygon {
    const MOST_SQUARES: f64 = 20_000.0;
    let Some(bounds) = sheet.outline.bounding_rect() else {
        return MultiPolygon::empty();
    };
    let side = (bounds.width() * bounds.height() / MOST_SQUARES)
        .sqrt()
        .max(0.05);
    let [columns, rows] =
        [bounds.width(), bounds.height()].map(|metres| (metres / side).ceil() as u32);
    let at = |column: f64, row: f64| point(bounds.min()) + DVec2::new(column, row) * side;
    let mut strips = Vec::new();
    for row in (0..rows).map(f64::from) {
        let is_covered = |&column: &u32| {
            let plan = sheet.to_plan(at(f64::from(column) + 0.5, row + 0.5).as_vec2());
            area.intersects(&coord(plan.truncate() - sheet.origin))
        };
        let covered = Vec::from_iter((0..columns).filter(is_covered));
        for run in covered.chunk_by(|a, b| a + 1 == *b) {
            let [first, end] = [run[0], run[run.len() - 1] + 1].map(f64::from);
            strips.push(
                geo::Rect::new(coord(at(first, row)), coord(at(end, row + 1.0))).to_polygon(),
            );
        }
    }
    geo::unary_union(&strips)
}
