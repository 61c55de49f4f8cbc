//! What 3D needs of a drawing beyond its plan, found once.

use crate::{
    canvas::{Polygons, Rect},
    plan::{Drawing, Surface},
};
use geo::{
    Area, BooleanOps, ConvexHull, LineString, MultiPolygon, Orient, Polygon, orient::Direction,
    unary_union,
};
use glam::{Vec2, Vec3};
use outflow_building::geometry::{Segment, SegmentIndex, coord, point};

/// Metres of area over perimeter from which a hole in a floor is a void, such as an atrium, and
/// not a wall or a column. That of a square 2.4 m wide.
const VOID: f64 = 0.6;
/// The same, under which a part is only rounding.
const SLIVER: f64 = 0.004;
/// Metres within which a wall lies on the side of a block.
const TOUCH: f64 = 0.005;

pub(crate) struct Relief {
    /// One for each floor.
    pub(super) floors: Vec<FloorRelief>,
    /// For each floor and flight, points that enclose it, with their true elevations.
    pub(super) corners: Vec<Vec<Vec3>>,
    /// For each storey, a convex ring round its floors.
    pub(super) hulls: Vec<Vec<Vec2>>,
}

/// Rings have their solid on the left.
pub(super) struct FloorRelief {
    /// What people walk on, and the blocks.
    pub slab: Polygons,
    /// Obstacles and thick walls.
    pub blocks: Polygons,
    /// The walls that are no side of a block.
    pub thin_walls: Vec<[Vec2; 2]>,
    /// The corners of a plain landing, which is too small to cut the picture at.
    pub landing: Option<[Vec2; 4]>,
}

impl Drawing {
    pub(super) fn relief(&self) -> &Relief {
        self.relief.get_or_init(|| Relief::new(self))
    }
}

impl Relief {
    fn new(drawing: &Drawing) -> Self {
        let hull = |floors: &[usize]| {
            let rings = floors.iter().map(|&floor| &drawing.surfaces[floor]);
            let corners = rings.flat_map(|it| it.walls.as_flattened()).copied();
            points(ring(&Vec::from_iter(corners)).convex_hull().exterior())
        };
        let corners = |(index, surface): (usize, &Surface)| match &surface.course {
            Some(course) => (course.bends())
                .flat_map(|it| {
                    course
                        .across(it)
                        .map(|at| at.extend(course.elevation_at(it)))
                })
                .collect(),
            None => Vec::from_iter(hull(&[index]).iter().map(|at| at.extend(surface.elevation))),
        };
        let mut is_landing = vec![true; drawing.surfaces.len()];
        (drawing.storeys.iter().flat_map(|it| &it.floors)).for_each(|&it| is_landing[it] = false);
        let floors = drawing.surfaces.iter().take_while(|it| it.course.is_none());
        let floors = floors.zip(is_landing);
        Self {
            floors: floors
                .map(|(it, is_landing)| FloorRelief::new(drawing, it, is_landing))
                .collect(),
            corners: drawing.surfaces.iter().enumerate().map(corners).collect(),
            hulls: drawing.storeys.iter().map(|it| hull(&it.floors)).collect(),
        }
    }
}

impl FloorRelief {
    fn new(drawing: &Drawing, floor: &Surface, is_landing: bool) -> Self {
        let walkable = area(&floor.walkable);
        let filled = unary_union(&area(&floor.drawn)).into_iter().map(|part| {
            let (outer, mut holes) = part.into_inner();
            holes.retain(|hole| thickness(&Polygon::new(hole.clone(), Vec::new())) > VOID);
            Polygon::new(outer, holes)
        });
        let mut blocks = unary_union(&MultiPolygon::from_iter(filled)).difference(&walkable);
        if !blocks.0.is_empty() {
            blocks = blocks.difference(&unary_union(&shafts(drawing, floor)));
        }
        blocks.0.retain(|part| thickness(part) > SLIVER);
        let sides = SegmentIndex::new(Segment::around(&blocks));
        let is_thin = |&[a, b]: &[Vec2; 2]| {
            let mut along = [0.05, 0.5, 0.95].into_iter().map(|share| a.lerp(b, share));
            along.any(|at| sides.nearest(at.as_dvec2(), TOUCH).is_none())
        };
        let corners = floor.walkable.rings().flatten().copied();
        let hull = points(ring(&Vec::from_iter(corners)).convex_hull().exterior());
        let landing = match hull[..] {
            [a, b, c, d, _] if is_landing && blocks.0.is_empty() => {
                let missing = (c - a).perp_dot(d - b).abs() / 2.0 - walkable.unsigned_area() as f32;
                (missing < 0.01).then_some([a, b, c, d])
            }
            _ => None,
        };
        Self {
            slab: polygons(&walkable.union(&blocks)),
            blocks: polygons(&blocks),
            thin_walls: floor.walls.iter().copied().filter(is_thin).collect(),
            landing,
        }
    }
}

/// What the lifts and the flights that reach a floor's level cover, with their landings.
fn shafts(drawing: &Drawing, floor: &Surface) -> MultiPolygon {
    let reaches = |[low, high]: [f32; 2]| (low - 0.01..high + 0.01).contains(&floor.elevation);
    let elevation = |floor: Option<&usize>| floor.map_or(0.0, |&it| drawing.surfaces[it].elevation);
    let lifts = drawing.shafts.iter();
    let lifts = lifts.filter(|it| reaches([it.floors.first(), it.floors.last()].map(elevation)));
    let is_near = |it: &&Surface| Rect::overlaps(it.bounds, floor.bounds);
    let near = Vec::from_iter(drawing.surfaces.iter().filter(is_near));
    let flights = near
        .iter()
        .filter_map(|it| Some((it, it.course.as_ref()?.elevation)));
    let flights = Vec::from_iter(flights.filter(|it| reaches(it.1)));
    let is_landing = |it: &&&Surface| {
        it.course.is_none()
            && it.bounds.size().element_product() < floor.bounds.size().element_product() / 3.0
            && it.elevation != floor.elevation
            && flights
                .iter()
                .any(|flight| flight.1.contains(&it.elevation))
    };
    let stairs = flights
        .iter()
        .map(|it| it.0)
        .chain(near.iter().filter(is_landing));
    let all = stairs
        .map(|it| &it.walkable)
        .chain(lifts.map(|it| &it.area));
    all.flat_map(area).collect()
}

fn thickness(part: &Polygon) -> f64 {
    part.unsigned_area() / Segment::sides(part).map(Segment::length).sum::<f64>()
}

fn ring(corners: &[Vec2]) -> LineString {
    corners.iter().map(|at| coord(at.as_dvec2())).collect()
}

fn points(ring: &LineString) -> Vec<Vec2> {
    ring.coords().map(|&at| point(at).as_vec2()).collect()
}

fn area(polygons: &Polygons) -> MultiPolygon {
    let part = |rings: &Vec<Vec<Vec2>>| {
        let holes = rings[1..].iter().map(|hole| ring(hole));
        Polygon::new(ring(&rings[0]), holes.collect()).orient(Direction::Default)
    };
    polygons.parts().iter().map(part).collect()
}

fn polygons(area: &MultiPolygon) -> Polygons {
    let rings = |part: Polygon| {
        let rings = std::iter::once(part.exterior()).chain(part.interiors());
        rings.map(points).collect()
    };
    Polygons::new(
        area.orient(Direction::Default)
            .into_iter()
            .map(rings)
            .collect(),
    )
}
