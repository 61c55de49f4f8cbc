//! Every key of what is selected, with its unit and its help.

mod field;

use super::{Command, Editor, entries::label};
use crate::{
    widgets::{ground, paragraph, text},
    workspace::Workspace,
};
use egui_macroquad::egui::{Context, Id, Label, ScrollArea, SidePanel, TopBottomPanel, Ui};
use outflow_draw::theme;
use outflow_editor::{
    EntryId, Field, Key, fields,
    tools::{Item, Piece, Stroke},
};

const NOTHING_SELECTED: &str = "Click something on the plan, or in the list on the left, to see \
    and change its keys.\n\nThe wheel zooms, and a drag with the right button pans.";

/// What is being typed in a field. It counts once the field is left.
struct Draft {
    field: Id,
    entry: EntryId,
    key: Key,
    text: String,
    /// What the field held before.
    before: String,
}

#[derive(Default)]
pub(super) struct Panel {
    draft: Option<Draft>,
    /// The field whose last value was refused, and why.
    refused: Option<(Id, String)>,
    /// The key whose help shows.
    explained: Option<(&'static str, &'static Field)>,
}

impl Panel {
    /// Puts what was typed into the document, and gives it back if that is refused.
    fn try_commit(&mut self, workspace: &mut Workspace) -> Option<Draft> {
        let draft = self.draft.take().filter(|it| it.text != it.before)?;
        let is_set = self.set(workspace, draft.field, draft.entry, &draft.key, &draft.text);
        (!is_set).then_some(draft)
    }

    pub fn commit(&mut self, workspace: &mut Workspace) {
        self.try_commit(workspace);
    }

    fn set(
        &mut self,
        workspace: &mut Workspace,
        field: Id,
        entry: EntryId,
        key: &Key,
        to: &str,
    ) -> bool {
        let mut why = None;
        workspace.change(|document| {
            (document.set_text(entry, key, to)).inspect_err(|error| why = Some(error.to_string()))
        });
        self.refused = why.map(|why| (field, format!("Not changed: {why}")));
        self.refused.is_none()
    }

    fn help(&self, ui: &mut Ui, entry: EntryId) {
        let Some((_, field)) = self.explained.filter(|it| it.0 == entry.kind) else {
            let words = "Point at a key for its help. Grey values are defaults; empty a field to go back to that.";
            paragraph(ui, words, theme::SMALL);
            return;
        };
        ui.horizontal(|ui| {
            ui.label(text(&field.name, theme::HEADING));
            ui.label(text(&field.unit, theme::SMALL));
        });
        let help = field.help.replace('\n', " ").replace('`', "");
        paragraph(ui, help, theme::SMALL.coloured(theme::INK));
    }
}

impl Editor {
    pub(super) fn keys_panel(&mut self, context: &Context) {
        let width = (context.screen_rect().width() * 0.235).clamp(190.0, 380.0);
        let panel = SidePanel::right("selection").frame(ground(0, 0));
        let panel = panel.resizable(false).exact_width(width.round());
        panel.show(context, |ui| match self.selected() {
            Some(entry) => self.selection(ui, entry),
            None => drop(ground(10, 8).show(ui, |ui| {
                ui.label(text("Nothing is selected", theme::HEADING));
                paragraph(ui, NOTHING_SELECTED, theme::BODY.coloured(theme::MUTED));
            })),
        });
        let focused = context.memory(|memory| memory.focused());
        if (self.keys.draft.as_ref()).is_some_and(|it| Some(it.field) != focused) {
            self.keys.commit(&mut self.workspace);
        }
    }

    fn selection(&mut self, ui: &mut Ui, entry: EntryId) {
        let height = (ui.available_height() * 0.2).min(130.0).round();
        let foot = TopBottomPanel::bottom("help").frame(ground(10, 6));
        foot.exact_height(height).show_inside(ui, |ui| {
            let help = ScrollArea::vertical().auto_shrink(false);
            (help.min_scrolled_height(0.0)).show(ui, |ui| self.keys.help(ui, entry));
        });
        ground(10, 8).show(ui, |ui| self.heading(ui, entry));
        let list = ScrollArea::vertical().id_salt(entry.kind);
        list.auto_shrink(false).show(ui, |ui| {
            ground(10, 0).show(ui, |ui| {
                // A button of the heading may have deleted it.
                if self.workspace.document.contains(entry) {
                    let (panel, workspace) = (&mut self.keys, &mut self.workspace);
                    let mut rows = field::Rows {
                        panel,
                        workspace,
                        entry,
                    };
                    rows.all(ui, &Key::default(), fields(entry.kind));
                }
                ui.add_space(6.0);
            })
        });
    }

    fn heading(&mut self, ui: &mut Ui, entry: EntryId) {
        let (document, selection) = (&self.workspace.document, self.workspace.tools.selection());
        let kind = match (entry.is_listed(), selection) {
            (false, _) => "Settings:".to_owned(),
            (_, [_, _, ..]) => format!("{} things, and last the {}", selection.len(), entry.kind),
            (
                _,
                [
                    Item {
                        piece: Some(piece), ..
                    },
                ],
            ) => match piece {
                Piece::Wall(index) => format!("Wall {} of floor", index + 1),
                Piece::Obstacle(index) => format!("Obstacle {} of floor", index + 1),
                Piece::Seats(index) => format!("Seats {} of floor", index + 1),
                Piece::Hole(..) => "A hole in floor".to_owned(),
                Piece::Position(index) => format!("Person {} of", index + 1),
            },
            _ => format!("{}{}", entry.kind[..1].to_uppercase(), &entry.kind[1..]),
        };
        let name = label(document, entry);
        ui.horizontal(|ui| {
            ui.label(text(kind, theme::BODY.coloured(theme::MUTED)));
            ui.add(Label::new(text(name, theme::HEADING)).truncate());
        });
        if entry.is_listed() {
            ui.horizontal(|ui| {
                self.offer(
                    ui,
                    "Duplicate",
                    Command::Stroke(Stroke::Duplicate),
                    "Make a copy (Ctrl+D)",
                );
                self.offer(
                    ui,
                    "Delete",
                    Command::Stroke(Stroke::Delete),
                    "Delete it (Del)",
                );
            });
        }
    }
}
