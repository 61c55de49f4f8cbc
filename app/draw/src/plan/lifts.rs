//! The shafts of lifts, and their cars.

use super::{Drawing, Label, Layout};
use crate::{
    canvas::{Canvas, Polygons, Rect, Transform},
    theme,
};
use glam::Vec2;
use outflow_building::Lift;
use outflow_engine::CarState;

/// The shaft of one lift.
pub(crate) struct Shaft {
    pub name: String,
    /// From the lowest.
    pub floors: Vec<usize>,
    pub doorway: [Vec2; 2],
    /// The car's corners, from the doorway's wall round to it again.
    pub corners: [Vec2; 4],
    pub area: Polygons,
}

impl Shaft {
    /// Where it is shown, with each of those floors.
    fn places(&self, layout: &Layout) -> impl Iterator<Item = (usize, Transform)> {
        (self.floors.iter()).filter_map(|&floor| Some((floor, layout.place(floor)?)))
    }
}

impl Drawing {
    pub(super) fn add_lift(&mut self, lift: &Lift) {
        let [half, depth] = [lift.size[0] / 2.0, lift.size[1]];
        let corners = [(-half, 0.0), (-half, -depth), (half, -depth), (half, 0.0)];
        let corners = corners.map(|(along, out)| self.local(lift.at(along, out)));
        let doorway = self.line(lift.line);
        for &floor in &lift.floors {
            self.open_wall(floor, doorway);
            let surface = &mut self.surfaces[floor];
            surface
                .walls
                .extend(corners.windows(2).map(|side| [side[0], side[1]]));
            surface.bounds = Rect::around(
                [surface.bounds.min, surface.bounds.max]
                    .into_iter()
                    .chain(corners),
            );
        }
        self.shafts.push(Shaft {
            name: lift.name.clone(),
            floors: lift.floors.clone(),
            area: Polygons::ring(corners.to_vec()),
            doorway,
            corners,
        });
    }

    /// Whether a point of a floor is in the shaft of a lift that stops there.
    pub(crate) fn is_in_shaft(&self, floor: usize, at: Vec2) -> bool {
        (self.shafts.iter()).any(|it| it.area.contains(at) && it.floors.contains(&floor))
    }

    /// Paints every shaft as empty, with its doors shut.
    pub(super) fn paint_shafts(&self, canvas: &mut dyn Canvas, layout: &Layout) {
        for shaft in &self.shafts {
            for (_, transform) in shaft.places(layout) {
                let [a, b, c, d] = shaft.corners.map(|corner| transform.apply(corner));
                canvas.fill(&shaft.area, transform, theme::PAPER);
                canvas.lines(&[[a, c], [b, d]], 0.8, theme::WALL.faded(0.4));
                let doorway = shaft.doorway.map(|end| transform.apply(end));
                canvas.lines(&[doorway], layout.gate_width() * 0.6, theme::LIFT);
            }
        }
    }

    /// Paints each car on the floor that it is nearest to, and in red the doors of those out of service.
    pub(crate) fn paint_cars(&self, canvas: &mut dyn Canvas, layout: &Layout, cars: &[CarState]) {
        for (shaft, car) in self.shafts.iter().zip(cars) {
            for (floor, transform) in shaft.places(layout) {
                let is_here = floor == car.floor;
                if is_here {
                    canvas.fill(&shaft.area, transform, theme::CAR);
                }
                let colour = match (is_here && car.stop.is_some(), car.in_service) {
                    (true, _) => theme::CAR,
                    (false, true) => theme::LIFT,
                    (false, false) => theme::CLOSED,
                };
                let doorway = shaft.doorway.map(|end| transform.apply(end));
                canvas.lines(&[doorway], layout.gate_width() * 0.6, colour);
            }
        }
    }

    /// The name of each lift, on the lowest of its floors that is shown.
    pub fn lift_labels(&self, layout: &Layout) -> impl Iterator<Item = Label> {
        self.shafts.iter().filter_map(|shaft| {
            let (_, transform) = shaft.places(layout).next()?;
            let corners = shaft.corners.map(|corner| transform.apply(corner));
            let name = theme::SMALL.fit(&shaft.name, 150.0);
            // Behind the car, and so clear of its lobby.
            let label = Label::new(Rect::around(corners), name, theme::LIFT);
            Some(label.towards(corners[1] - corners[0]))
        })
    }
}
