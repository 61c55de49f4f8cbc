//! Corners with room for a broad stream to go round them.

use glam::{DVec2, Vec2};
use outflow_building::{Building, EdgeKind, Sheet, geometry::Segment};

/// Metres of room from which a bend is broad, and beyond which more is of no use.
const ROOM: [f64; 2] = [5.0, 24.0];

/// The end of a long wall, with open floor beyond it.
#[derive(Clone, Copy)]
pub(crate) struct BroadBend {
    corner: Vec2,
    pub wall: Segment,
    /// Metres: the lesser of the wall's length and the clear way past its end.
    pub room: f32,
}

/// For each sheet, from west to east.
pub(crate) struct BroadBends(Vec<Vec<BroadBend>>);

impl BroadBends {
    pub fn new(building: &Building) -> Self {
        Self(building.sheets().iter().map(bends_of).collect())
    }

    /// Those whose corner is within `reach` metres of a point.
    pub fn near(&self, sheet: u32, point: Vec2, reach: f32) -> impl Iterator<Item = &BroadBend> {
        let bends = &self.0[sheet as usize];
        let first = bends.partition_point(|bend| bend.corner.x < point.x - reach);
        (bends[first..].iter())
            .take_while(move |bend| bend.corner.x <= point.x + reach)
            .filter(move |bend| bend.corner.distance(point) <= reach)
    }
}

fn bends_of(sheet: &Sheet) -> Vec<BroadBend> {
    let (mut bends, mut near) = (Vec::new(), Vec::new());
    let walls = sheet.edges().iter().filter(|it| it.kind == EdgeKind::Wall);
    for wall in walls.map(|edge| edge.segment()) {
        for (corner, onward) in [(wall.a, -wall.direction()), (wall.b, wall.direction())] {
            // The short look first, which rules out nearly all.
            let mut room = |reach| room_beyond(sheet, corner, onward, reach, &mut near);
            if wall.length() > ROOM[0] && room(ROOM[0]) >= ROOM[0] {
                bends.push(BroadBend {
                    corner: corner.as_vec2(),
                    wall,
                    room: room(wall.length().min(ROOM[1])) as f32,
                });
            }
        }
    }
    bends.sort_by(|a, b| a.corner.x.total_cmp(&b.corner.x));
    bends
}

/// Metres, up to `reach`, to the nearest edge that stands in the way past the end of a wall.
fn room_beyond(sheet: &Sheet, end: DVec2, onward: DVec2, reach: f64, near: &mut Vec<u32>) -> f64 {
    sheet.edges_near((end - reach).as_vec2(), (end + reach).as_vec2(), near);
    let edges = near.iter().map(|&index| &sheet.edges()[index as usize]);
    let walls = (edges.filter(|edge| edge.kind == EdgeKind::Wall)).map(|edge| edge.segment());
    walls
        .filter(|wall| (wall.nearest(end) - end).dot(onward) > 0.01)
        .map(|wall| wall.distance(end))
        .fold(reach, f64::min)
}
