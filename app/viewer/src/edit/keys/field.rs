//! The row of one key: its name, its value as text, and what it may say.

use super::{Draft, Panel};
use crate::{
    widgets::{colour, paragraph, row, select_all, text},
    workspace::Workspace,
};
use egui_macroquad::egui::{
    self, Align, Button, Id, Label, Layout, PopupCloseBehavior, Response, ScrollArea, Sense,
    TextEdit, Ui, vec2,
};
use outflow_draw::theme;
use outflow_editor::{EntryId, Field, Form, Key};
use toml::Value;

/// A value with more numbers, or ten times as many letters, is not offered as text.
const MOST_TYPED: usize = 400;
const HEIGHT: f32 = 21.0;

/// Whether a value can be shown in what is `left` of [`MOST_TYPED`].
fn fits(value: &Value, left: &mut usize) -> bool {
    match value {
        Value::Array(items) => items.iter().all(|it| fits(it, left)),
        Value::Table(table) => table.values().all(|it| fits(it, left)),
        _ => {
            *left = left.saturating_sub(1 + value.as_str().map_or(0, str::len) / 10);
            *left > 0
        }
    }
}

pub(super) struct Rows<'a> {
    pub panel: &'a mut Panel,
    pub workspace: &'a mut Workspace,
    pub entry: EntryId,
}

impl Rows<'_> {
    /// The rows of the keys within one.
    pub fn all(&mut self, ui: &mut Ui, outer: &Key, fields: &'static [Field]) {
        ui.spacing_mut().item_spacing.y = 3.0;
        if fields.is_empty() {
            paragraph(ui, "As in: follow_others = { range = 5 }", theme::SMALL);
            self.text_field(ui, outer, "", Form::Table);
            self.refusal(ui, outer);
        }
        for field in fields {
            self.one(ui, outer.field(&field.name), field);
        }
    }

    fn id(&self, key: &Key) -> Id {
        Id::new((self.entry, key))
    }

    fn one(&mut self, ui: &mut Ui, key: Key, field: &'static Field) {
        let value = self.workspace.document.get(self.entry, &key);
        let items = value.and_then(Value::as_array).map_or(0, Vec::len);
        let can_unfold = !field.fields.is_empty() && (field.form != Form::List || items > 0);
        let is_written = value.is_some_and(|it| it.is_table() || it.is_array());
        let folding = self.id(&key).with("unfolded");
        let chosen = ui.data(|data| data.get_temp(folding));
        let is_unfolded =
            can_unfold && chosen.unwrap_or(is_written && field.form != Form::Quantity);
        let mark = match (can_unfold, is_unfolded) {
            (false, _) => "",
            (true, false) => " ▸",
            (true, true) => " ▾",
        };
        let indent = 10.0 * (key.0.len() - 1) as f32;
        let size = vec2((ui.available_width() * 0.42).round() - indent, HEIGHT);
        let line = ui.horizontal(|ui| {
            ui.add_space(indent);
            let layout = Layout::left_to_right(Align::Center);
            ui.allocate_ui_with_layout(size, layout, |ui| {
                ui.set_min_size(size);
                let name = Label::new(text(format!("{}{mark}", field.name), theme::BODY));
                if ui.add(name.truncate().sense(Sense::CLICK)).clicked() {
                    ui.data_mut(|data| data.insert_temp(folding, !is_unfolded));
                }
            });
            let layout = Layout::right_to_left(Align::Center);
            ui.with_layout(layout, |ui| self.value(ui, &key, field));
        });
        let focused = ui.memory(|memory| memory.focused());
        if focused.map_or(ui.rect_contains_pointer(line.response.rect), |it| {
            it == self.id(&key)
        }) {
            self.panel.explained = Some((self.entry.kind, field));
        }
        self.refusal(ui, &key);
        match (is_unfolded, field.form) {
            // A distribution has many keys, of which a few say all.
            (false, Form::Quantity) => field.fields.iter().for_each(|inner| {
                let key = key.field(&inner.name);
                if self.workspace.document.get(self.entry, &key).is_some() {
                    self.one(ui, key, inner);
                }
            }),
            (false, _) => {}
            (true, Form::List) => (0..items).for_each(|index| {
                ui.label(text(
                    format!("   {} {}", field.name, index + 1),
                    theme::SMALL,
                ));
                self.all(ui, &key.index(index), &field.fields);
            }),
            (true, _) => self.all(ui, &key, &field.fields),
        }
    }

    fn refusal(&self, ui: &mut Ui, key: &Key) {
        if let Some((_, why)) = (self.panel.refused.as_ref()).filter(|it| it.0 == self.id(key)) {
            paragraph(ui, why, theme::SMALL.coloured(theme::CLOSED));
        }
    }

    /// From the right: the choices, the unit and the text.
    fn value(&mut self, ui: &mut Ui, key: &Key, field: &Field) {
        let document = &self.workspace.document;
        if !(document.get(self.entry, key)).is_none_or(|it| fits(it, &mut { MOST_TYPED })) {
            ui.add(Label::new(text("too long: change it on the plan", theme::SMALL)).truncate());
            return;
        }
        let mut choices = match field.form {
            Form::Flag => vec!["true".into(), "false".into()],
            Form::Geometry | Form::Whole | Form::Number => Vec::new(),
            _ => document.choices(self.entry, key),
        };
        if ["type", "extends"].contains(&&*field.name) {
            let types = self.workspace.plugins.catalogue().types.iter();
            choices.extend(types.map(|it| it.name.clone()));
        }
        ui.spacing_mut().button_padding = vec2(2.0, 0.0);
        let arrow = Button::new(text("▾", theme::BODY)).min_size(vec2(18.0, HEIGHT));
        let arrow = (!choices.is_empty()).then(|| ui.add(arrow.sense(Sense::CLICK)));
        if !field.unit.is_empty() {
            ui.label(text(&field.unit, theme::SMALL));
        }
        let required = field.is_required.then_some("required");
        let hint = field.default.as_deref().or(required).unwrap_or_default();
        let response = self.text_field(ui, key, hint, field.form);
        if let Some(arrow) = arrow {
            let whole = response.rect.union(arrow.rect);
            let below = arrow.with_new_rect(whole);
            self.choices(ui, &below, key, field, &choices);
        }
    }

    fn text_field(&mut self, ui: &mut Ui, key: &Key, hint: &str, form: Form) -> Response {
        let (id, entry) = (self.id(key), self.entry);
        let mut before = self.workspace.document.text(entry, key);
        let is_short = !matches!(form, Form::Geometry | Form::Table | Form::List);
        if !is_short {
            before = Vec::from_iter(before.lines().map(str::trim)).join(" ");
        }
        let draft = self.panel.draft.as_ref().filter(|it| it.field == id);
        let was_typed_in = draft.is_some();
        let mut typed = draft.map_or(&before, |it| &it.text).clone();
        let edit = TextEdit::singleline(&mut typed)
            .id(id)
            .margin(vec2(4.0, 3.0));
        let edit = edit.hint_text(text(
            hint.replace('`', ""),
            theme::BODY.coloured(theme::IDLE),
        ));
        let edit = edit.text_color(colour(theme::INK));
        let output = edit.desired_width(ui.available_width() - 8.0).show(ui);
        let has = |key| ui.input(|input| input.key_pressed(key));
        if output.response.has_focus() && !was_typed_in {
            self.panel.commit(self.workspace);
        }
        if output.response.has_focus() {
            let is_untouched = typed == before && output.response.clicked();
            // The first click selects it all, so that typing replaces it.
            let first_click = id.with("clicked");
            if !was_typed_in {
                ui.data_mut(|data| data.insert_temp(first_click, is_short));
            }
            if is_untouched && ui.data_mut(|data| data.remove_temp(first_click)) == Some(true)
                || !was_typed_in && is_short
            {
                select_all(ui, id, &typed);
            }
            self.panel.draft = Some(Draft {
                field: id,
                entry,
                key: key.clone(),
                text: typed,
                before,
            });
        } else if was_typed_in && has(egui::Key::Escape) {
            (self.panel.draft, self.panel.refused) = (None, None);
        } else if was_typed_in && has(egui::Key::Enter) {
            self.panel.draft = self.panel.try_commit(self.workspace);
            if self.panel.draft.is_some() {
                output.response.request_focus();
            }
        }
        output.response
    }

    fn choices(&mut self, ui: &Ui, arrow: &Response, key: &Key, field: &Field, choices: &[String]) {
        let (id, popup) = (self.id(key), self.id(key).with("choices"));
        if arrow.clicked() {
            ui.memory_mut(|memory| memory.toggle_popup(popup));
        }
        let now = self.workspace.document.text(self.entry, key);
        let (mut picked, closing) = match field.form {
            Form::Names => (
                Vec::from_iter(now.split(", ").filter(|it| !it.is_empty())),
                PopupCloseBehavior::CloseOnClickOutside,
            ),
            _ => (vec![&*now], PopupCloseBehavior::CloseOnClick),
        };
        let list = |ui: &mut Ui| {
            ui.set_min_width(170.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut clicked = None;
            ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
                if !field.is_required && row(ui, "(leave out)", "", now.is_empty()).clicked() {
                    clicked = Some("");
                }
                for choice in choices {
                    if row(ui, choice, "", picked.contains(&&**choice)).clicked() {
                        clicked = Some(choice);
                    }
                }
            });
            clicked
        };
        let Some(clicked) = egui::popup_below_widget(ui, popup, arrow, closing, list).flatten()
        else {
            return;
        };
        match (field.form, picked.iter().position(|it| *it == clicked)) {
            (Form::Names, Some(place)) => drop(picked.remove(place)),
            (Form::Names, None) if !clicked.is_empty() => picked.push(clicked),
            _ => picked = vec![clicked],
        }
        (self.panel).set(self.workspace, id, self.entry, key, &picked.join(", "));
    }
}
