//! The bar of files and modes, the tools, and the line that says what to do next.

use super::{Command, Editor};
use crate::{
    widgets::{button, colour, font, ground, orbit, pill, text},
    workspace::Purpose,
};
use egui_macroquad::egui::{
    Align, Button, Context, Label, Layout, TextFormat, TextWrapMode, TopBottomPanel, Ui,
    text::LayoutJob, vec2,
};
use outflow_draw::{canvas::Font, theme};
use outflow_editor::tools::Tool;

#[rustfmt::skip]
const FILES: [(&str, Command, &str); 6] = [
    ("New", Command::New, "Start from nothing (Ctrl+N)"),
    ("Open", Command::Choose(Purpose::Open), "Open a scenario or a map (Ctrl+O)"),
    ("Import", Command::Choose(Purpose::Import), "Start from a DXF, IFC, GeoJSON or other plan (Ctrl+I)"),
    ("Underlay", Command::Choose(Purpose::Underlay), "Put a PNG or a JPEG under this floor, to trace over (Ctrl+U)"),
    ("Save", Command::Save, "Save the scenario and its map (Ctrl+S)"),
    ("Save as", Command::Choose(Purpose::SaveAs), "Save under another name (Ctrl+Shift+S)"),
];

const KEY: Font = Font::new(10.0, theme::MUTED).bold();
/// Pixels that the bar needs for one row.
const ONE_ROW: f32 = 860.0;

impl Editor {
    /// A button for a command, with a tip.
    pub(super) fn offer(&mut self, ui: &mut Ui, label: &str, command: Command, tip: &str) {
        if button(ui, label, false).on_hover_text(tip).clicked() {
            self.obey(command);
        }
    }

    pub(super) fn top_bar(&mut self, context: &Context) {
        let panel = TopBottomPanel::top("files").frame(ground(10, 5));
        panel.show(context, |ui| {
            let has_room = ui.available_width() >= ONE_ROW;
            ui.horizontal_wrapped(|ui| {
                self.files(ui);
                if has_room {
                    self.modes(ui);
                }
            });
            if !has_room {
                ui.horizontal(|ui| self.modes(ui));
            }
        });
    }

    fn files(&mut self, ui: &mut Ui) {
        for (label, command, tip) in FILES {
            self.offer(ui, label, command, tip);
        }
        ui.add_space(10.0);
        let document = &self.workspace.document;
        let steps = [
            ("Undo", Command::Undo, document.undo_label(), "Ctrl+Z"),
            ("Redo", Command::Redo, document.redo_label(), "Ctrl+Y"),
        ];
        let steps = steps.map(|(label, command, step, keys)| {
            (
                label,
                command,
                step.map(|it| format!("{label}: {it} ({keys})")),
            )
        });
        for (label, command, tip) in steps {
            let response = ui.add_enabled(tip.is_some(), pill(label, theme::BODY, false));
            if response.on_hover_text(tip.unwrap_or_default()).clicked() {
                self.obey(command);
            }
        }
    }

    fn modes(&mut self, ui: &mut Ui) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let label = match self.workspace.is_running() {
                true => "Running…",
                false => "Run a batch",
            };
            let tip = "Run it many times, for figures and a report (Ctrl+R)";
            self.offer(ui, label, Command::Batch, tip);
            ui.add_space(10.0);
            let is_playing = self.playing.is_some();
            let tip = "Watch one run of it as it is now, saved or not (Space)";
            if button(ui, "Play", is_playing).on_hover_text(tip).clicked() {
                self.obey(Command::Play);
            }
            let edit = button(ui, "Edit", !is_playing).on_hover_text("Back to the tools (Esc)");
            if edit.clicked() {
                self.stop_playing();
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.title(ui));
        });
    }

    fn title(&self, ui: &mut Ui) {
        let document = &self.workspace.document;
        let state = match (document.is_modified(), document.path()) {
            (true, _) => text("● unsaved", theme::BODY.coloured(theme::NOTE)),
            (false, None) => text("no file yet", theme::SMALL),
            (false, Some(_)) => text("saved", theme::SMALL),
        };
        ui.add_space(12.0);
        let title = theme::HEADING.fit(&document.title(), ui.available_width() - 90.0);
        let path = document.suggested_path().display().to_string();
        ui.label(text(title, theme::HEADING)).on_hover_text(path);
        ui.label(state);
    }

    pub(super) fn toolbar(&mut self, context: &Context) {
        let panel = TopBottomPanel::top("tools").frame(ground(10, 5));
        panel.show(context, |ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            ui.horizontal_wrapped(|ui| {
                for tool in Tool::ALL {
                    let is_on = self.workspace.tools.tool() == tool && self.orbit.is_none();
                    let tip = format!("{} ({})", tool.help(), tool.shortcut());
                    if ui
                        .add(tool_button(tool, is_on))
                        .on_hover_text(tip)
                        .clicked()
                    {
                        self.obey(Command::Tool(tool));
                    }
                }
            });
        });
    }

    pub(super) fn hint(&mut self, context: &Context) {
        let panel = TopBottomPanel::top("hint").frame(ground(10, 2));
        panel.exact_height(38.0).show(context, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let tip = "The building in 3D, or the plan again (V)";
                if button(ui, "3D", self.orbit.is_some())
                    .on_hover_text(tip)
                    .clicked()
                {
                    self.obey(Command::SwitchView);
                }
                self.offer(ui, "Fit", Command::Fit, "Show all of it (F)");
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.advice(ui));
            });
        });
    }

    fn advice(&mut self, ui: &mut Ui) {
        let has_no_shape = |entry| self.workspace.document.geometry_keys(entry).is_empty();
        let is_undrawn = self.workspace.tools.tool() == Tool::Select
            && (self.selected()).is_some_and(|it| it.kind != "population" && has_no_shape(it));
        let hint = match &mut self.orbit {
            Some(camera) => {
                orbit::slider(ui, camera);
                ui.add_space(8.0);
                ui.checkbox(&mut self.hides_above, "Hide floors above");
                ui.add_space(8.0);
                orbit::HINT.to_owned()
            }
            None if is_undrawn => "Change its keys on the right.".to_owned(),
            None => self.workspace.tools.hint(),
        };
        let (style, width) = (theme::BODY.coloured(theme::ACCENT), ui.available_width());
        let mut job = LayoutJob::simple(hint, font(style), colour(style.colour), width);
        job.wrap.max_rows = 2;
        ui.add(Label::new(ui.fonts(|fonts| fonts.layout_job(job))));
    }
}

/// Its name, and its key in lesser type.
fn tool_button(tool: Tool, is_on: bool) -> Button<'static> {
    let mut job = LayoutJob::default();
    let key = tool.shortcut().to_string();
    for (words, gap, style) in [(tool.name(), 0.0, theme::BODY), (&key, 4.0, KEY)] {
        let ink = if is_on { theme::WHITE } else { style.colour };
        let format = TextFormat {
            valign: Align::Center,
            ..TextFormat::simple(font(style), colour(ink))
        };
        job.append(words, gap, format);
    }
    let button = Button::new(job).corner_radius(11).min_size(vec2(0.0, 22.0));
    let button = button.wrap_mode(TextWrapMode::Extend);
    match is_on {
        true => button.fill(colour(theme::ACCENT)),
        false => button,
    }
}
