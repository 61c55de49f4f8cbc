//! The window of a batch: its number of runs, its progress and its figures.

use super::Editor;
use crate::{
    widgets::{button, colour, error_lines, paragraph, pill, select_all, text},
    workspace::{Wish, Workspace},
};
use egui_macroquad::egui::{
    Align, Align2, Area, Context, Frame, Id, Key, Label, Layout, Margin, ProgressBar, RichText,
    ScrollArea, TextEdit, Ui,
};
use outflow_draw::{canvas::Font, theme};
use outflow_study::{Error, batch::Runs, folder::Stored};

/// Enough for an interval of the 95th percentile.
const USUAL_RUNS: &str = "60";
const RUNS_TIP: &str = "Each run draws the people's places, speeds and delays anew. \"auto\" goes on \
    until the mean and the 95th percentile are known to 5%.";
const STALE: &str = "Out of date: the scenario has changed since this batch began.";

pub(super) struct Panel {
    pub is_open: bool,
    runs: String,
    /// Whether the number of runs is to take the keys.
    wants_focus: bool,
    refusal: Option<String>,
}

impl Default for Panel {
    fn default() -> Self {
        Self {
            is_open: false,
            runs: USUAL_RUNS.into(),
            wants_focus: false,
            refusal: None,
        }
    }
}

impl Panel {
    pub fn show(&mut self) {
        (self.is_open, self.wants_focus) = (true, true);
    }

    fn run(&mut self, workspace: &mut Workspace) {
        let runs = self.runs.trim().parse::<Runs>();
        self.refusal = runs.map(|it| workspace.start(Wish::Run(it))).err();
    }

    fn controls(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        if let Some(batch) = workspace.batch.as_ref().filter(|it| it.is_running()) {
            let (done, planned) = batch.progress();
            if button(ui, "Cancel", false).clicked() {
                batch.cancel();
            }
            ui.label(format!("{} of {planned} runs", done.floor()));
            let bar = ProgressBar::new(done / planned.max(1) as f32).desired_height(10.0);
            ui.add(bar.fill(colour(theme::ACCENT)));
            return;
        }
        let id = Id::new("runs");
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            select_all(ui, id, &self.runs);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        ui.label("Runs");
        let edit = TextEdit::singleline(&mut self.runs)
            .id(id)
            .margin(Margin::symmetric(4, 3));
        let edit = ui.add(edit.desired_width(60.0)).on_hover_text(RUNS_TIP);
        let ends_with = |key| edit.lost_focus() && ui.input(|input| input.key_pressed(key));
        let is_entered = ends_with(Key::Enter);
        self.is_open &= !ends_with(Key::Escape);
        let outcome = workspace.batch.as_ref().and_then(|it| it.outcome.as_ref());
        let has_report = outcome.is_some_and(Result::is_ok);
        let is_next = !has_report || workspace.is_stale();
        let run = ui.add_enabled(!workspace.is_starting(), pill("Run", theme::BODY, is_next));
        if run.clicked() || is_entered {
            self.run(workspace);
        }
        if has_report && button(ui, "Open the report", !is_next).clicked() {
            workspace.open_report();
        }
    }
}

impl Editor {
    pub(super) fn batch_window(&mut self, context: &Context) {
        if !self.batch.is_open {
            return;
        }
        let (panel, workspace) = (&mut self.batch, &mut self.workspace);
        let screen = context.screen_rect();
        let area = Area::new(Id::new("batch")).anchor(Align2::RIGHT_TOP, [-10.0, 68.0]);
        area.show(context, |ui| {
            Frame::window(ui.style()).show(ui, |ui| {
                ui.set_width((screen.width() - 50.0).min(590.0));
                ui.set_max_height(screen.height() - 110.0);
                ui.spacing_mut().item_spacing.y = 8.0;
                ui.horizontal(|ui| {
                    ui.label(text("Run a batch", Font::new(15.0, theme::INK).bold()));
                    let close = |ui: &mut Ui| button(ui, "Close", false).clicked();
                    let layout = Layout::right_to_left(Align::Center);
                    panel.is_open &= !ui.with_layout(layout, close).inner;
                });
                ui.horizontal(|ui| panel.controls(ui, workspace));
                if let Some(why) = &panel.refusal {
                    paragraph(ui, why, theme::BODY.coloured(theme::CLOSED));
                }
                outcome(ui, workspace);
            })
        });
    }
}

fn outcome(ui: &mut Ui, workspace: &Workspace) {
    let is_stale = workspace.is_stale();
    if is_stale {
        paragraph(ui, STALE, theme::HEADING.coloured(theme::NOTE));
    }
    match workspace.batch.as_ref().and_then(|it| it.outcome.as_ref()) {
        Some(Ok(stored)) => figures(ui, stored, (workspace.summarise)(stored), is_stale),
        Some(Err(Error::Cancelled(said))) => drop(paragraph(ui, said, theme::BODY)),
        Some(Err(error)) => error_lines(ui, &error.to_string()),
        None => {
            let words =
                "It runs the scenario as it is now, saved or not, into a new result folder.";
            paragraph(ui, words, theme::SMALL);
        }
    }
}

/// The command's own lines. Those of a failure are red, and only a certain pass is green.
fn figures(ui: &mut Ui, stored: &Stored, lines: Vec<String>, is_stale: bool) {
    let (verdict, passed) = (stored.summary.verdict(), stored.summary.passed());
    ScrollArea::vertical().show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for line in lines {
            let ink = match (verdict.as_ref() == Some(&line), passed) {
                _ if is_stale => theme::IDLE,
                (true, Some((true, true))) => theme::OPEN,
                (true, Some((false, _))) => theme::CLOSED,
                (true, _) => theme::NOTE,
                _ if line.starts_with("INCOMPLETE") => theme::CLOSED,
                _ if line.starts_with("Note") => theme::NOTE,
                _ => theme::INK,
            };
            ui.add(Label::new(RichText::new(line).monospace().color(colour(ink))).wrap());
        }
    });
}
