//! Changing what is drawn.

mod carry;
mod changes;
mod clipboard;
mod commands;
mod drag;
mod paste;

pub(super) use clipboard::Clipboard;
pub(super) use drag::Drag;

use super::{
    Item, Tools,
    geometry::Bounds,
    input::Press,
    sketch::{Grip, Hit, Role, Sketch},
};
use crate::Document;
use glam::DVec2;
use std::collections::BTreeSet;

impl Tools {
    /// What a press at a point takes hold of. It is selected at once, so that it can be dragged.
    pub(super) fn hold(&mut self, point: DVec2) -> Option<Hit> {
        let hit = self
            .sketch
            .pick(point, self.view.reach(), &self.selection)?;
        let item = self.sketch.figures[hit.figure].item;
        if hit.grip != Grip::Inside && !self.modifiers.shift && !self.selection.contains(&item) {
            self.selection = vec![item];
        }
        Some(hit)
    }

    /// A click, or a box from the press to a point.
    pub(super) fn select_by(&mut self, press: Press, point: DVec2) {
        let items = match press.is_drag {
            true => self.sketch.within(Bounds::around([press.point, point])),
            false => Vec::from_iter(press.hit.map(|hit| self.sketch.figures[hit.figure].item)),
        };
        match &items[..] {
            _ if !self.modifiers.shift => self.set_selection(items),
            [item] if !press.is_drag && self.selection.contains(item) => {
                self.selection.retain(|it| it != item)
            }
            _ => self.set_selection([&self.selection[..], &items].concat()),
        }
    }

    /// All but the floors themselves, so that it can be pasted on another.
    pub(super) fn select_all(&mut self) {
        let figures = self
            .sketch
            .figures
            .iter()
            .filter(|it| it.role != Role::Target);
        self.set_selection(
            figures
                .map(|it| it.item)
                .filter(|item| !item.is_floor())
                .collect(),
        );
    }

    fn set_selection(&mut self, mut items: Vec<Item>) {
        items.sort();
        items.dedup();
        self.selection = items;
    }

    /// Names the areas and points that have not gone with a floor that was moved.
    fn tell_of_shared(&mut self, document: &Document, before: &changes::Before) {
        let Sketch {
            floors, figures, ..
        } = &before.sketch;
        let stayed = figures.iter().filter(|it| {
            let floor = floors[it.floor].floor.id;
            matches!(it.role, Role::Area | Role::Point)
                && it.source.is_some()
                && before.shared.contains(&it.item.entry)
                && self.selection.contains(&floor.into())
                && !it.is_among(&self.selection)
        });
        let stayed = BTreeSet::from_iter(
            stayed.map(|it| (it.item.entry.kind, document.name(it.item.entry))),
        );
        let named = listed(stayed.iter());
        (self.notices).extend(
            named.map(|it| format!("Also on other floors, and so not moved with this one: {it}.")),
        );
    }

    /// Names the openings that an edit has parted from their walls.
    pub(super) fn tell_of_loose(
        &mut self,
        document: &Document,
        before: &BTreeSet<(&'static str, String)>,
    ) {
        let now = self.sketch.loose_openings(document);
        let named = listed(now.difference(before));
        (self.notices).extend(
            named.map(|it| {
                format!("No longer in a wall: {it}. Move or delete what is left, or undo.")
            }),
        );
    }
}

/// The first few kinds and names, if there are any.
fn listed<'a>(entries: impl Iterator<Item = &'a (&'static str, String)>) -> Option<String> {
    const MOST: usize = 5;
    let mut names = Vec::from_iter(entries.map(|(kind, name)| format!("{kind} `{name}`")));
    if names.len() > MOST {
        names.splice(MOST.., [format!("and {} more", names.len() - MOST)]);
    }
    (!names.is_empty()).then(|| names.join(", "))
}
