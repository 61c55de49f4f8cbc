//! The questions, and the chooser of files.

use super::Editor;
use crate::{
    widgets::{button, colour, paragraph, row, select_all, text},
    workspace::{Answer, Chooser, Purpose, Question},
};
use egui_macroquad::egui::{
    Color32, Context, Frame, Id, Key, Label, Margin, Modal, ScrollArea, TextEdit, Ui,
};
use outflow_draw::{canvas::Font, theme};
use outflow_import::{Options, Unit};
use std::path::PathBuf;

const TITLE: Font = Font::new(15.0, theme::INK).bold();

fn modal<T>(context: &Context, heading: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    let modal = Modal::new(Id::new(("question", heading)));
    let modal = modal.frame(Frame::window(&context.style()));
    let modal = modal.backdrop_color(Color32::from_black_alpha(60));
    let contents = |ui: &mut Ui| {
        ui.set_width((context.screen_rect().width() - 50.0).min(480.0));
        ui.spacing_mut().item_spacing.y = 8.0;
        paragraph(ui, heading, TITLE);
        add(ui)
    };
    modal.show(context, contents).inner
}

fn is_pressed(ui: &Ui, key: Key) -> bool {
    ui.input(|input| input.key_pressed(key))
}

impl Editor {
    pub(super) fn dialogs(&mut self, context: &Context) {
        let workspace = &mut self.workspace;
        let Some(question) = &mut workspace.question else {
            let step = workspace.opening().unwrap_or_default();
            let is_cancelled = modal(context, "Opening", |ui| {
                paragraph(ui, format!("{step}…"), theme::BODY);
                button(ui, "Cancel", false).clicked() || is_pressed(ui, Key::Escape)
            });
            if is_cancelled {
                workspace.stop_opening();
            }
            return;
        };
        let (heading, rest) = question.words();
        let (chosen, answer) = modal(context, &heading, |ui| {
            let mut chosen = None;
            if let Question::Choose(chooser) = question {
                files(ui, chooser);
                if chooser.purpose == Purpose::Import {
                    import_options(ui, &mut workspace.import);
                }
            } else {
                let most = context.screen_rect().height() * 0.6;
                let words = ScrollArea::vertical().max_height(most);
                words.show(ui, |ui| paragraph(ui, rest, theme::BODY));
            }
            let buttons = ui.horizontal_wrapped(|ui| {
                if let Question::Choose(chooser) = question {
                    chosen = choice(ui, chooser);
                }
                answers(ui, question)
            });
            (chosen, buttons.inner)
        });
        match (chosen, answer) {
            (Some(path), _) => workspace.chosen(path),
            (_, Some(answer)) => workspace.answer(answer),
            _ => {}
        }
    }
}

fn answers(ui: &mut Ui, question: &Question) -> Option<Answer> {
    let mut given = question.usual().filter(|_| is_pressed(ui, Key::Enter));
    for &(label, answer) in question.answers() {
        if button(ui, label, question.usual() == Some(answer)).clicked() {
            given = Some(answer);
        }
    }
    given.or(is_pressed(ui, Key::Escape).then_some(Answer::Cancel))
}

fn files(ui: &mut Ui, chooser: &mut Chooser) {
    ui.horizontal(|ui| {
        if button(ui, "↑ Up", false).clicked() {
            let above = chooser.folder.parent().map(PathBuf::from);
            above.into_iter().for_each(|it| chooser.enter(&it));
        }
        let folder = chooser.folder.display().to_string();
        ui.add(Label::new(text(folder, theme::SMALL)).truncate());
    });
    let height = (ui.ctx().screen_rect().height() - 260.0).clamp(66.0, 264.0);
    let frame = Frame::NONE.stroke((1.0, colour(theme::RULE)));
    frame.inner_margin(3).corner_radius(4).show(ui, |ui| {
        ui.set_height(height);
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().id_salt(&chooser.folder);
        let mut clicked = None;
        (list.auto_shrink(false)).show_rows(ui, 22.0, chooser.listing.len(), |ui, shown| {
            for listed in &chooser.listing[shown] {
                let kind = if listed.is_folder { "folder" } else { "" };
                let response = row(ui, &listed.name, kind, listed.name == chooser.name);
                if response.clicked() {
                    clicked = Some((listed.clone(), response.double_clicked()));
                }
            }
            if chooser.listing.is_empty() {
                ui.label(text("  No such files here", theme::SMALL));
            }
        });
        if let Some((listed, is_double)) = clicked {
            let is_chosen = is_double && !listed.is_folder && listed.name == chooser.name;
            ui.data_mut(|data| data.insert_temp(Id::new("chosen"), is_chosen));
            chooser.click(&listed);
        }
    });
    name(ui, chooser);
    if let Some(fault) = &chooser.fault {
        paragraph(ui, fault, theme::BODY.coloured(theme::CLOSED));
    }
}

fn name(ui: &mut Ui, chooser: &mut Chooser) {
    let id = Id::new("file name");
    if !ui.input(|input| input.pointer.any_down()) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    if std::mem::take(&mut chooser.is_suggestion) {
        select_all(ui, id, &chooser.name);
    }
    ui.horizontal(|ui| {
        ui.label("Name or path");
        let edit = TextEdit::singleline(&mut chooser.name)
            .id(id)
            .margin(Margin::symmetric(4, 3));
        ui.add(edit.desired_width(ui.available_width()));
    });
}

/// The buttons that choose, and the file once one of them has.
fn choice(ui: &mut Ui, chooser: &mut Chooser) -> Option<PathBuf> {
    let verb = match chooser.purpose {
        Purpose::Open | Purpose::Underlay => "Open",
        Purpose::Import => "Import",
        Purpose::SaveAs => "Save",
    };
    let was_double_clicked = ui.data_mut(|data| data.remove_temp(Id::new("chosen")));
    if button(ui, verb, true).clicked()
        || is_pressed(ui, Key::Enter)
        || was_double_clicked == Some(true)
    {
        return chooser.choose();
    }
    let tip = "Each plan in this folder is one floor";
    let mut whole = || button(ui, "Import this folder", false).on_hover_text(tip);
    (chooser.purpose == Purpose::Import && whole().clicked()).then(|| chooser.folder.clone())
}

fn import_options(ui: &mut Ui, options: &mut Options) {
    ui.horizontal_wrapped(|ui| {
        ui.label("Its unit");
        for name in ["find out", "m", "cm", "mm", "in", "ft"] {
            let unit = name.parse::<Unit>().ok();
            if button(ui, name, options.unit == unit).clicked() {
                options.unit = unit;
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut options.furniture, "Furniture is in the way");
        ui.add_space(10.0);
        ui.checkbox(
            &mut options.stair_exits,
            "An upper floor: stairs are its exits",
        );
    });
}
