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
    sketch::{Grip, Hit, Role},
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

    /// Names the openings that an edit has parted from their walls.
    pub(super) fn tell_of_loose(
        &mut self,
        document: &Document,
        before: &BTreeSet<(&'static str, String)>,
    ) {
        let now = self.sketch.loose_openings(document);
        let loose = Vec::from_iter(
            now.difference(before)
                .map(|(kind, name)| format!("{kind} `{name}`")),
        );
        if !loose.is_empty() {
            let named = loose[..loose.len().min(5)].join(", ");
            let more = if loose.len() > 5 {
                format!(" and {} more", loose.len() - 5)
            } else {
                String::new()
            };
            self.notices.push(format!(
                "No longer in a wall: {named}{more}. Move or delete what is left, or undo."
            ));
        }
    }
}
