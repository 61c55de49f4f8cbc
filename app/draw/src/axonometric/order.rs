//! The order in which to paint faces, so that each comes after those that it hides.

use super::Projection;
use crate::canvas::Rect;
use glam::{UVec2, Vec2, Vec3};

/// Metres of height by which a face must be over another to hide it.
const CLEAR: f32 = 1e-3;
/// Square pixels under which an area is none.
const SPECK: f32 = 0.02;
/// Metres in the side of a cell of the grid, and the most cells across the view.
const CELL: f32 = 1.5;
const MOST_CELLS: f32 = 160.0;

/// A flat convex quadrilateral in the picture.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub corners: [Vec2; 4],
    bounds: Rect,
    /// Its middle, its height there, and how that grows with a pixel across and down.
    middle: Vec2,
    height: f32,
    slope: Vec2,
    /// Twice its square pixels; below 0 if its corners run anticlockwise as they are seen.
    pub area: f32,
    /// Metres in plan from the eye, at its middle.
    distance: f32,
    /// Whether it is upright and square to the eye, as people are. Distance alone orders those.
    pub is_frontal: bool,
}

impl Face {
    pub fn new(projection: &Projection, points: [Vec3; 4]) -> Self {
        let corners = points.map(|point| projection.pixel(point));
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| corners[index].extend(points[index].z));
        let (normal, middle) = ((c - a).cross(d - b), (a + b + c + d) / 4.0);
        Self {
            corners,
            bounds: Rect::around(corners),
            middle: middle.truncate(),
            height: middle.z,
            slope: -normal.truncate() / normal.z,
            area: normal.z,
            distance: (projection.axes.away()).dot(points[0].midpoint(points[2]).truncate()),
            is_frontal: false,
        }
    }

    pub fn is_near(&self, view: Rect, margin: f32) -> bool {
        self.bounds.grown(margin).overlaps(view)
    }

    /// Whether some of this is behind the other. Faces that cross are judged where they overlap most.
    fn is_behind(&self, other: &Self) -> bool {
        self.bounds.overlaps(other.bounds)
            && self.area.abs().min(other.area.abs()) > SPECK
            && (self.shared_pixel(other)).is_some_and(|it| self.at(it) + CLEAR < other.at(it))
    }

    /// Its height at a pixel. The higher, the nearer to the eye.
    pub fn at(&self, pixel: Vec2) -> f32 {
        self.height + self.slope.dot(pixel - self.middle)
    }

    /// The middle of what both cover, by cutting this with each side of the other.
    fn shared_pixel(&self, other: &Self) -> Option<Vec2> {
        let (mut ring, mut count) = ([Vec2::ZERO; 12], 4);
        ring[..4].copy_from_slice(&self.corners);
        for side in 0..4 {
            let from = other.corners[side];
            let inward = (other.corners[(side + 1) % 4] - from).perp() * other.area.signum();
            let (old, mut kept) = (ring, 0);
            let mut last = old[count - 1];
            for &next in &old[..count] {
                let [was, is] = [last, next].map(|corner| inward.dot(corner - from));
                if (was < 0.0) != (is < 0.0) {
                    *ring.get_mut(kept)? = last.lerp(next, was / (was - is));
                    kept += 1;
                }
                if is >= 0.0 {
                    *ring.get_mut(kept)? = next;
                    kept += 1;
                }
                last = next;
            }
            count = Some(kept).filter(|&kept| kept > 2)?;
        }
        let ring = &ring[..count];
        let fan = ring
            .windows(2)
            .map(|it| (it[0] - ring[0]).perp_dot(it[1] - ring[0]));
        (fan.sum::<f32>().abs() > SPECK).then(|| ring.iter().sum::<Vec2>() / count as f32)
    }
}

/// Sorts things from the back, and gives their indices in the order for painting.
pub(super) fn order<T>(things: &mut [(Face, T)], projection: &Projection) -> Vec<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        New,
        /// It waits for those behind it.
        Open,
        Done,
    }
    things.sort_by(|a, b| b.0.distance.total_cmp(&a.0.distance));
    let mut grid = Grid::new(things.iter().map(|it| &it.0), projection);
    let mut states = vec![State::New; things.len()];
    let mut last_compared = vec![usize::MAX; things.len()];
    let (mut order, mut behind) = (Vec::with_capacity(things.len()), Vec::new());
    let mut stack = Vec::from_iter((0..things.len()).rev());
    while let Some(&index) = stack.last() {
        if states[index] != State::New {
            order.extend((states[index] == State::Open).then_some(index));
            states[index] = State::Done;
            stack.pop();
            continue;
        }
        // Where faces hide each other in a circle, the one that was opened first is painted last.
        states[index] = State::Open;
        let own = &things[index].0;
        for cell in grid.cells_under(own) {
            for (is_frontal, list) in [false, true].into_iter().zip(&mut grid.cells[cell]) {
                // The farthest are last, so a crowd that is painted is not looked at again.
                while list.last().is_some_and(|&it| states[it] != State::New) {
                    list.pop();
                }
                let is_by_distance = is_frontal && own.is_frontal;
                let others = list.iter().rev().copied();
                for other in others.take_while(|&other| !is_by_distance || other < index) {
                    if states[other] == State::New
                        && std::mem::replace(&mut last_compared[other], index) != index
                        && match is_by_distance {
                            true => things[other].0.bounds.overlaps(own.bounds),
                            false => things[other].0.is_behind(own),
                        }
                    {
                        behind.push(other);
                    }
                }
            }
        }
        behind.sort_unstable();
        stack.extend(behind.drain(..).rev());
    }
    order
}

/// The faces that touch each square of the picture: the frontal ones apart, and the nearest first.
struct Grid {
    corner: Vec2,
    side: f32,
    size: UVec2,
    cells: Vec<[Vec<usize>; 2]>,
}

impl Grid {
    fn new<'a>(
        faces: impl DoubleEndedIterator<Item = &'a Face> + ExactSizeIterator + Clone,
        projection: &Projection,
    ) -> Self {
        let (view, bounds) = (projection.view, faces.clone().map(|face| face.bounds));
        let all = Rect::around(bounds.flat_map(|it| [it.min, it.max]));
        let side = (projection.scale * CELL).max(view.size().max_element().max(1.0) / MOST_CELLS);
        let corner = all.min.max(view.min);
        let size = ((all.max.min(view.max) - corner) / side).as_uvec2() + 1;
        let mut grid = Self {
            corner,
            side,
            size,
            cells: vec![Default::default(); size.element_product() as usize],
        };
        for (index, face) in faces.enumerate().rev() {
            for cell in grid.cells_under(face) {
                grid.cells[cell][usize::from(face.is_frontal)].push(index);
            }
        }
        grid
    }

    fn cells_under(&self, face: &Face) -> impl Iterator<Item = usize> + use<> {
        let cell = |at: Vec2| {
            ((at - self.corner) / self.side)
                .as_uvec2()
                .min(self.size - 1)
        };
        let (first, last, columns) = (cell(face.bounds.min), cell(face.bounds.max), self.size.x);
        let row = move |y| (first.x..last.x + 1).map(move |x| (y * columns + x) as usize);
        (first.y..last.y + 1).flat_map(row)
    }
}
