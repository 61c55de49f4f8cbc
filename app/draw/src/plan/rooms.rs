//! The rooms and doorways that were found in a plan.

use super::{Drawing, Label, Labels, Layout, OnPlan, Underfoot};
use crate::{
    canvas::{Canvas, Colour, Polygons, Rect},
    theme,
};
use geo::{Centroid, InteriorPoint, Intersects, MultiPolygon, Polygon};
use glam::Vec2;
use outflow_building::Building;

/// Pixels across a doorway from which its width is written beside it.
const WIDE_ENOUGH: f32 = 16.0;

/// A room made ready to draw.
pub(super) struct Room {
    area: Polygons,
    bounds: Rect,
    /// A point well inside it.
    middle: Vec2,
    /// Unlike that of any room next door, while there are colours enough.
    colour: Colour,
}

/// Furniture is passed over, or it would push the point against a wall.
fn middle(outline: &MultiPolygon) -> Option<geo::Point> {
    let bare = |part: &Polygon| Polygon::new(part.exterior().clone(), Vec::new());
    let bare = MultiPolygon::from_iter(outline.iter().map(bare));
    let centroid = bare.centroid().filter(|centroid| bare.intersects(centroid));
    centroid.or_else(|| bare.interior_point())
}

impl Drawing {
    /// Made when first needed, as most pictures have no use for them.
    fn rooms(&self, building: &Building) -> &[Room] {
        self.rooms.get_or_init(|| {
            let mut next_door = vec![Vec::new(); building.rooms().len()];
            for doorway in building.doorways() {
                if let [Some(a), Some(b)] = doorway.rooms {
                    next_door[a.max(b)].push(a.min(b));
                }
            }
            let mut rooms: Vec<Room> = Vec::new();
            for (index, room) in building.rooms().iter().enumerate() {
                let known = || {
                    next_door[index]
                        .iter()
                        .filter_map(|&other| rooms.get(other))
                };
                let colours = theme::ROOMS
                    .into_iter()
                    .cycle()
                    .skip(index % theme::ROOMS.len());
                let mut colours = colours.take(theme::ROOMS.len());
                let free = colours.find(|&colour| known().all(|other| other.colour != colour));
                let area = self.polygons(&room.outline);
                let middle = middle(&room.outline).unwrap_or_default();
                rooms.push(Room {
                    bounds: Rect::around(area.rings().flatten().copied()),
                    middle: self.local(middle.x_y().into()),
                    colour: free.unwrap_or(theme::FLIGHT),
                    area,
                });
            }
            rooms
        })
    }

    /// Tints the rooms and marks the doorways of the building that this is a drawing of.
    pub(crate) fn paint_rooms(
        &self,
        canvas: &mut dyn Canvas,
        layout: &Layout,
        building: &Building,
    ) {
        self.lay_rooms(&mut OnPlan { canvas, layout }, building);
    }

    pub(crate) fn lay_rooms(&self, ground: &mut dyn Underfoot, building: &Building) {
        for (room, found) in self.rooms(building).iter().zip(building.rooms()) {
            if (ground.seen(found.floor)).is_some_and(|seen| seen.overlaps(room.bounds)) {
                ground.fill(found.floor, &room.area, room.colour);
            }
        }
        let doorways = building.doorways().iter();
        let lines = doorways.map(|it| self.line(it.line).map(|end| self.spot(it.floor, end)));
        let width = super::paint::gate_width(ground.scale());
        ground.lines(&Vec::from_iter(lines), width, theme::DOORWAY);
    }

    /// Writes the names of the rooms on their floors, and the widths of the doorways.
    pub(crate) fn lay_room_names(&self, ground: &mut dyn Underfoot, building: &Building) {
        for (room, found) in self.rooms(building).iter().zip(building.rooms()) {
            let half = room.bounds.size() / 2.0;
            let area = Rect::around([room.middle - half, room.middle + half]);
            ground.name(found.floor, area, &found.name);
        }
        for doorway in building.doorways() {
            let area = Rect::around(self.line(doorway.line)).grown(0.6);
            ground.name(doorway.floor, area, &format!("{:.2} m", doorway.width));
        }
    }

    /// Writes the names of the rooms and the widths of the doorways that are large enough for that.
    pub fn name_rooms(&self, canvas: &mut dyn Canvas, layout: &Layout, building: &Building) {
        let mut free = Labels::new(layout.view);
        for (room, found) in self.rooms(building).iter().zip(building.rooms()) {
            let Some(transform) = layout.place(found.floor) else {
                continue;
            };
            let (size, middle) = (
                transform.rect(room.bounds).size(),
                transform.apply(room.middle),
            );
            // The plan has the floor's name already, and a small room has space only for its number.
            let floor = format!("{} ", building.plan().floors[found.floor].name);
            let made_up = found
                .name
                .strip_prefix(&floor)
                .filter(|_| found.entry.is_none());
            let names = [
                made_up.or(Some(&found.name)),
                made_up.and_then(|it| it.rsplit(' ').next()),
            ];
            let name = names
                .into_iter()
                .flatten()
                .find(|it| theme::BODY.width(it) + 8.0 < size.x);
            let name = name.map_or_else(|| theme::BODY.fit(&found.name, size.x), String::from);
            if size.min_element() > 14.0 && layout.view.contains(middle) {
                let half = Vec2::new(theme::BODY.width(&name), 12.0) / 2.0;
                let place = Rect::around([middle - half, middle + half]);
                canvas.centred(place, &name, theme::BODY);
                free.taken.push(place);
            }
        }
        let doorways = self.doorways(layout, building);
        let labels = doorways
            .filter(|([a, b], _)| a.distance(*b) > WIDE_ENOUGH)
            .map(|(line, width)| {
                let mut label = Label::of_line(line, format!("{width:.2} m"), theme::DOORWAY);
                label.tries = 2;
                label
            });
        free.paint(canvas, labels.collect(), 9.5);
    }

    /// The pixels and the width in metres of each that is shown.
    fn doorways(
        &self,
        layout: &Layout,
        building: &Building,
    ) -> impl Iterator<Item = ([Vec2; 2], f64)> {
        building.doorways().iter().filter_map(move |doorway| {
            let transform = layout.place(doorway.floor)?;
            Some((
                self.line(doorway.line).map(|end| transform.apply(end)),
                doorway.width,
            ))
        })
    }
}
