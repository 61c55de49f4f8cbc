//! Shafts and cars, both seen through so that their passengers show.

use super::{
    Painter, Projection,
    order::Face,
    painter::Mark,
    walls::{GATE_HEIGHT, Panel},
};
use crate::{
    plan::{Drawing, Shaft, Underfoot},
    theme,
};
use glam::Vec2;
use outflow_engine::CarState;

/// The share of its shaft's width that a car is drawn with, so that no two walls coincide.
const CAR: f32 = 0.94;
const SHAFT: f32 = 0.98;

impl Painter<'_> {
    pub(super) fn add_lifts(&mut self, cars: &[CarState]) {
        let (drawing, projection) = (self.drawing, self.projection);
        let width = (projection.scale * 0.06).clamp(0.8, 2.0);
        for (index, shaft) in drawing.shafts.iter().enumerate() {
            let Some(heights) = shaft.heights(drawing, projection) else {
                continue;
            };
            let car = cars.get(index);
            let colour = match car.is_some_and(|car| !car.in_service) {
                true => theme::CLOSED,
                false => theme::LIFT,
            };
            let mut panel = Panel::framed(theme::LIFT, 0.04, width / 2.0);
            panel.ink = theme::LIFT.faded(0.3);
            self.add_box(shaft.inset(SHAFT), heights, [panel; 2]);
            for &floor in &shaft.floors {
                let sill = shaft.doorway.map(|end| drawing.spot(floor, end));
                self.decals.lines(&[sill], 2.0 * width, colour);
            }
            if let Some(car) =
                car.filter(|car| projection.shows_lift(car.floor, car.elevation as f32))
            {
                let (corners, foot) = (shaft.inset(CAR), car.elevation as f32 * projection.spread);
                let face = Face::new(projection, corners.map(|at| at.extend(foot)));
                self.add(foot, face, Mark::Plain(colour.tint(0.45)));
                let front = Panel::framed(colour, 0.08, width);
                let back = Panel {
                    fill: colour.tint(0.25),
                    ..front
                };
                self.add_box(corners, [foot, foot + GATE_HEIGHT], [front, back]);
            }
        }
    }

    /// Stands panels on an anticlockwise ring: the first kind in front, and the second behind.
    fn add_box(&mut self, corners: [Vec2; 4], heights: [f32; 2], [front, back]: [Panel; 2]) {
        for side in [0, 1, 2, 3].map(|side| [corners[side], corners[(side + 1) % 4]]) {
            let is_in_front = self.projection.faces(side);
            self.add_panel(side, heights, if is_in_front { front } else { back });
        }
    }
}

impl Projection {
    /// Whether a car at an elevation is shown, given the floor that it is nearest to.
    pub(crate) fn shows_lift(&self, floor: usize, elevation: f32) -> bool {
        self.shows(floor) && elevation < self.ceiling
    }
}

impl Shaft {
    /// Its corners, anticlockwise, at a share of their way from its middle.
    fn inset(&self, share: f32) -> [Vec2; 4] {
        let middle = self.corners[0].midpoint(self.corners[2]);
        self.corners.map(|corner| middle.lerp(corner, share))
    }

    /// The heights of the points at the bottom and the top of what is shown of it.
    pub(super) fn heights(&self, drawing: &Drawing, projection: &Projection) -> Option<[f32; 2]> {
        let lowest = self.floors.first().filter(|&&it| projection.shows(it))?;
        let [low, high] = [lowest, self.floors.last()?].map(|&it| drawing.surfaces[it].elevation);
        let top = drawing.storeys[..projection.storeys].last()?.elevation as f32;
        let high = high.min(top.max(low));
        Some([
            low * projection.spread,
            high * projection.spread + GATE_HEIGHT + 0.2,
        ])
    }
}
