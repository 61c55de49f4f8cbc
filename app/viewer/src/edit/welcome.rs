//! What someone sees who starts from nothing.

use super::{Command, Editor};
use crate::{
    widgets::{button, colour, ground, paragraph, position, text},
    workspace::{Next, Purpose},
};
use egui_macroquad::egui::{Align2, Area, Context, Id};
use outflow_draw::{canvas::Font, theme};
use outflow_editor::tools::Tool;

const STEPS: &str = "Draw a floor, click its wall for an exit, and drag out an area for the people. \
    Then Space plays it. The line above the plan says what a tool does next.";

impl Editor {
    pub(super) fn welcome(&mut self, context: &Context) {
        if self.workspace.is_waiting() {
            return;
        }
        let (document, tools) = (&self.workspace.document, &self.workspace.tools);
        if !document.all().is_empty() || tools.tool() != Tool::Select || tools.picture().is_some() {
            return;
        }
        let view = self.area.view;
        let area = Area::new(Id::new("welcome")).pivot(Align2::CENTER_CENTER);
        let frame = (ground(20, 16).corner_radius(8)).stroke((1.0, colour(theme::RULE)));
        area.fixed_pos(position(view.centre())).show(context, |ui| {
            frame.show(ui, |ui| {
                ui.set_width((view.size().x - 60.0).clamp(200.0, 430.0));
                ui.spacing_mut().item_spacing.y = 10.0;
                ui.label(text("Start a building", Font::new(18.0, theme::INK).bold()));
                paragraph(ui, STEPS, theme::BODY);
                ui.horizontal_wrapped(|ui| {
                    for (label, command) in [
                        ("Draw a floor", Command::Tool(Tool::Floor)),
                        ("Import a plan", Command::Choose(Purpose::Import)),
                        ("Trace a picture", Command::Choose(Purpose::Underlay)),
                        ("Open", Command::Choose(Purpose::Open)),
                    ] {
                        if button(ui, label, matches!(command, Command::Tool(_))).clicked() {
                            self.obey(command);
                        }
                    }
                });
                ui.label(text("Or change an example:", theme::SMALL));
                ui.horizontal_wrapped(|ui| {
                    for example in outflow_maps::ALL {
                        if button(ui, example.name, false)
                            .on_hover_text(example.about)
                            .clicked()
                        {
                            self.workspace.leave(Next::Open(example.name.into()));
                        }
                    }
                });
            })
        });
    }
}
