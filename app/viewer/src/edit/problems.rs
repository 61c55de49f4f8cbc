//! What the check found, and what an import leaves to decide.

use super::Editor;
use crate::widgets::{button, ground, row, text};
use egui_macroquad::egui::{
    Align, Context, CursorIcon, Label, Layout, ScrollArea, Sense, TopBottomPanel, Ui,
};
use outflow_draw::theme;
use outflow_editor::{Problem, Proposal, Severity};

/// The rest is for `outflow check` to list.
const MOST_PROBLEMS: usize = 200;

fn count(problems: &[Problem], severity: Severity, word: &str) -> Option<String> {
    match problems.iter().filter(|it| it.severity == severity).count() {
        0 => None,
        1 => Some(format!("1 {word}")),
        count => Some(format!("{count} {word}s")),
    }
}

impl Editor {
    pub(super) fn problems_panel(&mut self, context: &Context) {
        let (document, tools) = (&self.workspace.document, &self.workspace.tools);
        if self.proposals.0 != document.revision() && !tools.is_busy() {
            self.proposals = (document.revision(), document.proposals());
        }
        let height = (context.screen_rect().height() * 0.18).min(170.0).round();
        let panel = TopBottomPanel::bottom("problems").frame(ground(10, 6));
        panel
            .exact_height(height)
            .show(context, |ui| match self.proposals.1.is_empty() {
                true => self.problems(ui),
                false => ui.columns_const(|[problems, proposals]| {
                    self.problems(problems);
                    self.proposals(proposals);
                }),
            });
    }

    fn problems(&mut self, ui: &mut Ui) {
        let checked = self.workspace.checker.latest().unwrap_or_default();
        let is_current = checked.revision == self.workspace.document.revision();
        let counts = [(Severity::Error, "error"), (Severity::Warning, "warning")];
        let counts = counts.map(|(severity, word)| count(&checked.problems, severity, word));
        let state = match (is_current, &checked.study) {
            (false, _) => Some("checking…"),
            (true, Some(_)) => Some("ready to run"),
            (true, None) => None,
        };
        let state = counts.iter().flatten().map(String::as_str).chain(state);
        ui.horizontal(|ui| {
            ui.label(text("Problems", theme::HEADING));
            ui.add(Label::new(text(Vec::from_iter(state).join(", "), theme::SMALL)).truncate());
            if let Some(at) = self
                .workspace
                .tools
                .pointer()
                .filter(|_| ui.available_width() > 170.0)
            {
                let at = text(format!("x {:.2}  y {:.2} m", at.x, at.y), theme::SMALL);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(at));
            }
        });
        let list = ScrollArea::vertical()
            .id_salt("problems")
            .auto_shrink(false);
        list.min_scrolled_height(0.0).show(ui, |ui| {
            self.offer_people(ui);
            ui.spacing_mut().interact_size.y = 0.0;
            for problem in checked.problems.iter().take(MOST_PROBLEMS) {
                if problem_row(ui, problem) {
                    self.go_to(problem);
                }
            }
            if let Some(more @ 1..) = checked.problems.len().checked_sub(MOST_PROBLEMS) {
                ui.label(text(format!("… and {more} more"), theme::SMALL));
            }
        });
    }

    fn offer_people(&mut self, ui: &mut Ui) {
        let document = &self.workspace.document;
        let lacks_people = document.entries("population").is_empty();
        if lacks_people && !document.entries("exit").is_empty() {
            let tip = "By an import's rooms, or else 10 m² for each person on all floors";
            let fill = ui
                .horizontal(|ui| button(ui, "Fill it with people", false))
                .inner;
            if fill.on_hover_text(tip).clicked() {
                self.add("population");
            }
        }
    }

    fn go_to(&mut self, problem: &Problem) {
        let workspace = &mut self.workspace;
        workspace.tools.cancel(&mut workspace.document);
        self.orbit.take_if(|_| problem.point.is_some());
        workspace.tools.go_to(&workspace.document, problem);
    }

    fn proposals(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label(text("Which are exits?", theme::HEADING));
            ui.add(Label::new(text("the import's guesses", theme::SMALL)).truncate());
        });
        let list = ScrollArea::vertical()
            .id_salt("proposals")
            .auto_shrink(false);
        let (list, count) = (list.min_scrolled_height(0.0), self.proposals.1.len());
        ui.spacing_mut().item_spacing.y = 2.0;
        list.show_rows(ui, 22.0, count, |ui, shown| {
            for proposal in Vec::from(&self.proposals.1[shown]) {
                let layout = Layout::right_to_left(Align::Center);
                ui.horizontal(|ui| ui.with_layout(layout, |ui| self.proposal(ui, &proposal)));
            }
        });
    }

    fn proposal(&mut self, ui: &mut Ui, proposal: &Proposal) {
        let workspace = &mut self.workspace;
        let name = &proposal.name;
        ui.add_space(6.0);
        if button(ui, "Reject", false).clicked()
            && workspace.change(|it| it.reject(proposal)).is_some()
        {
            workspace.notice.tell(format!("Rejected {name}"));
        }
        if button(ui, "Accept", false).clicked()
            && workspace.change(|it| it.accept(proposal)).is_some()
        {
            workspace.notice.tell(format!("Accepted {name}"));
        }
        let state = proposal.exit.map_or("now wall", |_| "now an exit");
        let aside = format!(
            "{:.1} m, {state}",
            proposal.line[0].distance(proposal.line[1])
        );
        if row(ui, name, &aside, false).clicked() {
            self.orbit = None;
            workspace.tools.show(&workspace.document, proposal);
        }
    }
}

/// Gives whether it was clicked.
fn problem_row(ui: &mut Ui, problem: &Problem) -> bool {
    let (word, ink) = match problem.severity {
        Severity::Error => ("Error", theme::CLOSED),
        Severity::NextStep => ("Next", theme::ACCENT),
        Severity::Warning => ("Warning", theme::NOTE),
    };
    let line = ui.horizontal_top(|ui| {
        let word = ui.label(text(word, theme::HEADING.coloured(ink)));
        ui.add_space((58.0 - word.rect.width()).max(0.0));
        let message = text(&problem.message, theme::BODY);
        ui.add(Label::new(message).wrap());
    });
    let has_place = problem.entry.is_some() || problem.floor.is_some();
    let response = || line.response.interact(Sense::CLICK);
    has_place
        && response()
            .on_hover_cursor(CursorIcon::PointingHand)
            .clicked()
}
