//! The floors' tabs and the list of keys. Both can be clicked.

use super::{Action, Viewer, action::BINDINGS};
use crate::widgets::{button, font, ground, orbit, pill, text};
use egui_macroquad::egui::{Align, Color32, Context, Layout, TopBottomPanel, Ui, vec2};
use outflow_draw::{canvas::Font, theme};

const CAP: Font = Font::new(11.0, theme::INK).bold();
const HINT: &str = "Click a person to inspect them, or an exit or a door to close it";

fn width(ui: &Ui, words: &str, style: Font) -> f32 {
    let letters = (ui.painter()).layout_no_wrap(words.into(), font(style), Color32::BLACK);
    letters.size().x
}

impl Viewer {
    pub(super) fn keys(&mut self, context: &Context) {
        let panel = TopBottomPanel::bottom("keys").frame(ground(12, 3));
        panel.show_separator_line(false).show(context, |ui| {
            let spacing = ui.spacing_mut();
            (spacing.item_spacing, spacing.button_padding) = (vec2(2.0, 4.0), vec2(5.0, 1.0));
            spacing.interact_size = vec2(18.0, 17.0);
            ui.horizontal_wrapped(|ui| {
                for (keys, meaning) in BINDINGS {
                    let caps = keys.iter().map(|key| width(ui, key.0, CAP) + 12.0);
                    let length = caps.sum::<f32>() + width(ui, meaning, theme::SMALL) + 2.0;
                    if length > ui.available_size_before_wrap().x {
                        ui.end_row();
                    }
                    for &(cap, _, action) in keys {
                        if ui.add(pill(cap, CAP, self.is_on(action))).clicked() {
                            self.act(action);
                        }
                    }
                    ui.add_space(1.0);
                    ui.label(text(meaning, theme::SMALL));
                    ui.add_space(8.0);
                }
            });
        });
    }

    fn is_on(&self, action: Action) -> bool {
        match action {
            Action::Overlay(overlay) => self.look.shows(overlay),
            Action::SwitchView => self.orbit.is_some(),
            _ => false,
        }
    }

    pub(super) fn tabs(&mut self, context: &Context) {
        let panel = TopBottomPanel::top("tabs").frame(ground(12, 5));
        panel.exact_height(32.0).show(context, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if button(ui, "3D", self.orbit.is_some()).clicked() {
                    self.act(Action::SwitchView);
                }
                let has_storeys = self.session.player.run.drawing.storeys.len() > 1;
                if let Some(camera) = self.orbit.as_mut().filter(|_| has_storeys) {
                    let layout = Layout::left_to_right(Align::Center);
                    let slider = |ui: &mut Ui| orbit::slider(ui, camera);
                    ui.allocate_ui_with_layout(vec2(156.0, 22.0), layout, slider);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.floors(ui));
            });
        });
    }

    fn floors(&mut self, ui: &mut Ui) {
        for (name, action) in self.tab_names(ui) {
            if button(ui, &name, action == Action::Show(self.camera.storey)).clicked() {
                self.act(action);
            }
        }
        let hint = self.orbit.map_or(HINT, |_| orbit::HINT);
        let spare = ui.available_width() - width(ui, hint, theme::SMALL) - 8.0;
        if spare > 0.0 {
            ui.add_space(spare);
            ui.label(text(hint, theme::SMALL));
        }
    }

    /// A tab for each storey, or arrows and one name if those would not fit.
    fn tab_names(&self, ui: &Ui) -> Vec<(String, Action)> {
        let storeys = &self.session.player.run.drawing.storeys;
        if storeys.len() < 2 {
            return Vec::new();
        }
        let tab = |storey: usize| {
            let name = theme::BODY.fit(&storeys[storey].name, 140.0);
            (name, Action::Show(Some(storey)))
        };
        let mut tabs = vec![("All floors".to_owned(), Action::Show(None))];
        tabs.extend((0..storeys.len()).map(tab));
        let widths = tabs.iter().map(|tab| width(ui, &tab.0, theme::BODY) + 22.0);
        if widths.sum::<f32>() > ui.available_width() {
            tabs.truncate(1);
            tabs.extend([("↓", -1), ("↑", 1)].map(|(arrow, by)| (arrow.into(), Action::Climb(by))));
            tabs.extend(self.camera.storey.map(tab));
        }
        tabs
    }
}
