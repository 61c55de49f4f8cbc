//! The storey that a floor is named after, and the rooms that it has.

use super::{
    HEADROOM,
    levels::{Level, Source},
    parts::Place,
    ways::Layout,
};
use crate::{
    geometry::Area,
    map::Room,
    model::{Element, Kind, Model},
    occupancy::Use,
};

/// The name of the storey that holds a level's rooms, or else of the nearest; and its height.
pub(super) fn storey_of<'m>(level: &Level, model: &'m Model) -> Option<(&'m str, f64)> {
    let largest = level
        .spaces
        .iter()
        .max_by(|a, b| a.1.size().total_cmp(&b.1.size()));
    let own = largest.and_then(|(space, _)| Some(&model.storeys[space.storey?]));
    let below = model.storeys.iter().filter(|own| own.z < level.z + 0.6);
    let storey = own
        .or_else(|| below.min_by(|a, b| (a.z - level.z).abs().total_cmp(&(b.z - level.z).abs())))?;
    Some((&storey.name, storey.z))
}

impl Layout<'_, '_> {
    /// The rooms of a level whose floor is `floor`.
    pub(super) fn rooms(&self, number: usize, floor: &Area) -> Vec<Room> {
        let level = &self.levels[number];
        let room = |space: &Element, area: Area| Room {
            source: Some(space.label.to_string()),
            used_as: match space.used_as {
                Use::Outdoors if self.is_indoors(number, &area.within(floor)) => {
                    Use::indoors(&space.label.name)
                }
                used_as => used_as,
            },
            ..Room::new(space.label.or("room"), area)
        };
        let own = level.spaces.iter();
        let mut rooms = Vec::from_iter(own.map(|(space, area)| room(space, area.clone())));
        // The tiers of a theatre and the gallery of a hall are in the space that starts below them.
        let reaches_up = |space: &&Element| {
            level.source != Source::Landing
                && space.used_as < Use::Ancillary
                && (space.body.low.z + 0.05..space.body.high.z - HEADROOM).contains(&level.z)
        };
        let mut free = None;
        for space in self.model.with(Kind::Space).filter(reaches_up) {
            let taken = || Area::union(level.spaces.iter().map(|own| &own.1));
            let free = free.get_or_insert_with(|| floor.minus(&taken()));
            let area = space.body.footprint().within(free).opened(0.3);
            if area.size() > 2.0 {
                rooms.push(room(space, area));
            }
        }
        rooms
    }

    /// Whether a place has walls and a roof, as a garden room or a theatre's balcony has.
    fn is_indoors(&self, level: usize, area: &Area) -> bool {
        let (at, z) = (area.inside(), self.levels[level].z);
        let part = self.parts.at(level, at).filter(|_| !area.is_empty());
        let mut roofs = (self.model.with(Kind::Slab)).chain(self.model.with(Kind::Roof));
        part.is_some_and(|part| self.parts.all[part].place == Place::Indoors)
            && roofs.any(|roof| {
                roof.body
                    .height_at(at)
                    .is_some_and(|top| top > z + HEADROOM)
            })
    }
}
