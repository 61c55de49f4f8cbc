//! Gathers the parts of one picture by level, and paints them.

use super::{
    Body, Projection,
    decals::Decals,
    flights::Stretch,
    order::{Face, order},
    walls::Panel,
};
use crate::{
    canvas::{Canvas, Colour, Polygons},
    plan::{Drawing, SIGN_REACH, paint_sign},
    theme,
};
use glam::{Vec2, Vec3};
use outflow_building::Building;
use outflow_engine::{CarState, Setup};

/// Metres of height within which two things are level.
const LEVEL: f32 = 0.01;
/// Metres that a floor is thick.
pub(super) const THICKNESS: f32 = 0.25;
/// Metres over its floor at which a sign hangs.
pub(super) const SIGN_HEIGHT: f32 = 2.2;

/// What a face stands for.
pub(super) enum Mark {
    Panel(Panel),
    Flight(Stretch),
    /// The index of a floor.
    Landing(usize),
    /// The face itself.
    Plain(Colour),
    /// A body from the height of a point up.
    Body(Body, f32),
    /// In the middle of the face, with the way in pixels that it faces.
    Sign(Option<Vec2>),
}

/// From the level of some floors up to the next.
#[derive(Default)]
pub(super) struct Layer {
    pub floors: Vec<usize>,
    /// The floors whose blocks have their tops in it.
    capped: Vec<usize>,
    pub marks: Vec<(Face, Mark)>,
}

pub(crate) struct Painter<'a> {
    pub(super) drawing: &'a Drawing,
    pub(super) projection: &'a Projection,
    pub decals: Decals<'a>,
    /// The heights of points at which the layers begin, rising from minus infinity.
    levels: Vec<f32>,
    pub(super) layers: Vec<Layer>,
}

impl<'a> Painter<'a> {
    /// Starts with the rooms of a building on its floors, if they are wanted.
    pub fn new(drawing: &'a Drawing, projection: &'a Projection, rooms: Option<&Building>) -> Self {
        let floors = drawing.relief().floors.iter().enumerate();
        let floors = floors.filter(|(index, it)| it.landing.is_none() && projection.shows(*index));
        let heights =
            floors.map(|(index, _)| drawing.surfaces[index].elevation * projection.spread);
        let mut levels = Vec::from_iter(heights.chain([f32::NEG_INFINITY]));
        levels.sort_by(f32::total_cmp);
        levels.dedup_by(|next, kept| *next - *kept < LEVEL / 2.0);
        let mut decals = Decals::new(drawing, projection);
        if let Some(building) = rooms {
            drawing.lay_rooms(&mut decals, building);
            drawing.lay_room_names(&mut decals, building);
        }
        Self {
            drawing,
            projection,
            decals,
            layers: levels.iter().map(|_| Layer::default()).collect(),
            levels,
        }
    }

    /// `open` is for each gate, and `cars` for each lift or empty.
    pub fn add_building(&mut self, open: &[bool], cars: &[CarState], setup: Option<&Setup>) {
        let (drawing, projection) = (self.drawing, self.projection);
        for index in (0..drawing.surfaces.len()).filter(|&index| projection.shows(index)) {
            match &drawing.surfaces[index].course {
                Some(course) => self.add_flight(index, course),
                None => self.add_floor(index),
            }
        }
        self.add_gates(open);
        self.add_lifts(cars);
        let signs = setup.into_iter().flat_map(|it| &it.signs);
        for sign in signs.filter(|it| projection.shows(it.floor)) {
            let (_, at) = drawing.spot(sign.floor, drawing.local(sign.at));
            let (middle, reach) = (projection.point(at), SIGN_REACH / projection.scale);
            let heights = [-reach, reach].map(|it| middle.z + SIGN_HEIGHT + it);
            let facing = sign
                .facing
                .map(|it| projection.direction(it.as_vec2()).normalize());
            let face = self.frontal(middle.truncate(), reach, heights);
            self.add(middle.z + SIGN_HEIGHT, face, Mark::Sign(facing));
        }
    }

    fn add_floor(&mut self, index: usize) {
        let (surface, relief) = (&self.drawing.surfaces[index], self.drawing.relief());
        let height = surface.elevation * self.projection.spread;
        if !self.projection.may_show(surface.bounds, height) {
            return;
        }
        if let Some(corners) = relief.floors[index].landing {
            let face = Face::new(self.projection, corners.map(|at| at.extend(height)));
            // Too small for walls, which would hide who is on the stair.
            return self.add(height, face, Mark::Landing(index));
        }
        let [own, top] = [height, height + self.projection.wall_height() - 2.0 * LEVEL]
            .map(|it| self.layer_of(it));
        self.layers[own].floors.push(index);
        self.layers[top].capped.push(index);
        self.add_walls(&relief.floors[index], height);
    }

    fn layer_of(&self, height: f32) -> usize {
        self.levels[1..].partition_point(|&level| level <= height + LEVEL)
    }

    /// The heights of two points, with the levels between them.
    pub(super) fn cuts(&self, [low, high]: [f32; 2]) -> Vec<f32> {
        let between = self.levels_between([low, high]).iter().copied();
        [low].into_iter().chain(between).chain([high]).collect()
    }

    pub(super) fn levels_between(&self, [low, high]: [f32; 2]) -> &[f32] {
        let above = &self.levels[self.layer_of(low) + 1..];
        &above[..above.partition_point(|&level| level < high - LEVEL)]
    }

    /// Adds what lies within one layer, from the height of a point up.
    pub(super) fn add(&mut self, height: f32, face: Face, mark: Mark) {
        if face.is_near(self.projection.view, self.projection.scale + 8.0) {
            let layer = self.layer_of(height);
            self.layers[layer].marks.push((face, mark));
        }
    }

    /// An upright face that is square to the eye, and reaches so many metres to each side.
    pub(super) fn frontal(&self, at: Vec2, reach: f32, heights: [f32; 2]) -> Face {
        let line = [-reach, reach].map(|side| at + self.projection.axes.right * side);
        let mut face = Face::new(self.projection, upright(line, heights));
        face.is_frontal = true;
        face
    }

    /// Fills the view. It may spill beyond it.
    pub fn paint(mut self, canvas: &mut dyn Canvas) {
        let (projection, floors) = (self.projection, &self.drawing.relief().floors);
        canvas.rect(projection.view, theme::PAPER);
        for mut layer in std::mem::take(&mut self.layers) {
            for &floor in &layer.floors {
                self.paint_edge(canvas, &floors[floor].slab, self.height(floor));
            }
            (layer.floors.iter()).for_each(|&floor| self.paint_floor(canvas, floor));
            for &floor in &layer.capped {
                let top = self.height(floor) + projection.wall_height();
                projection.fill(canvas, &floors[floor].blocks, top, theme::SOLID);
            }
            for index in order(&mut layer.marks, projection) {
                self.paint_mark(canvas, &layer.marks[index]);
            }
            (layer.capped.iter()).for_each(|&floor| self.decals.paint_names(canvas, floor));
        }
    }

    fn height(&self, floor: usize) -> f32 {
        self.drawing.surfaces[floor].elevation * self.projection.spread
    }

    fn paint_edge(&self, canvas: &mut dyn Canvas, slab: &Polygons, height: f32) {
        let thickness = THICKNESS.max(1.2 / self.projection.scale);
        for side in slab.sides().filter(|&side| self.projection.faces(side)) {
            let corners = upright(side, [height - thickness, height]);
            let facing = (side[0] - side[1]).perp().normalize_or_zero();
            let colour = self.projection.lit(theme::SLAB, facing);
            canvas.convex(&corners.map(|at| self.projection.pixel(at)), colour);
        }
    }

    fn paint_floor(&self, canvas: &mut dyn Canvas, floor: usize) {
        let relief = &self.drawing.relief().floors[floor];
        let colour = relief.landing.map_or(theme::WHITE, |_| theme::STEP);
        (self.projection).fill(canvas, &relief.slab, self.height(floor), colour);
        self.decals.paint_floor(canvas, floor);
    }

    fn paint_mark(&self, canvas: &mut dyn Canvas, (face, mark): &(Face, Mark)) {
        match mark {
            Mark::Panel(panel) => panel.paint(canvas, face.corners),
            Mark::Flight(stretch) => self.paint_flight(canvas, stretch),
            &Mark::Landing(floor) => {
                let slab = &self.drawing.relief().floors[floor].slab;
                self.paint_edge(canvas, slab, self.height(floor));
                self.paint_floor(canvas, floor);
            }
            Mark::Plain(colour) => canvas.convex(&face.corners, *colour),
            Mark::Body(body, from) => body.paint(canvas, self.projection, *from),
            Mark::Sign(facing) => {
                paint_sign(canvas, face.corners[0].midpoint(face.corners[2]), *facing);
            }
        }
    }
}

/// The corners of what stands on a line between two heights: along the bottom, and back along the top.
pub(super) fn upright([a, b]: [Vec2; 2], [low, high]: [f32; 2]) -> [Vec3; 4] {
    [a.extend(low), b.extend(low), b.extend(high), a.extend(high)]
}
