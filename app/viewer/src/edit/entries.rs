//! The lists of floors, of entries and of settings.

use super::Editor;
use crate::widgets::{button, ground, heading_row, row, text};
use egui_macroquad::egui::{
    Align, Context, Layout, Rect, ScrollArea, SidePanel, Ui, collapsing_header::CollapsingState,
};
use outflow_draw::theme;
use outflow_editor::{Document, EntryId, LISTS, TABLES, tools::Side};
use toml::Table;

/// The kinds that can be added without a tool.
const ADDED_HERE: [&str; 6] = ["population", "event", "alarm", "type", "sign", "gauge"];
/// A longer list is folded at first.
const MOST_UNFOLDED: usize = 6;

/// What an entry is called in a list or a heading.
pub(super) fn label(document: &Document, entry: EntryId) -> String {
    let said = |key: &str| Some(document.text(entry, key)).filter(|it| !it.is_empty());
    match (entry.kind, said("time")) {
        ("", _) => "name and map".into(),
        (kind, _) if !entry.is_listed() => kind.into(),
        ("event", Some(time)) => {
            let mut verbs = ["close", "open", "stop"].into_iter();
            let deed = verbs.find_map(|verb| Some(format!("{verb} {}", said(verb)?)));
            format!("{time} s: {}", deed.unwrap_or("nothing yet".into()))
        }
        _ => document.name(entry),
    }
}

impl Editor {
    pub(super) fn entries_panel(&mut self, context: &Context) {
        let width = (context.screen_rect().width() * 0.15).clamp(156.0, 240.0);
        let panel = SidePanel::left("entries").frame(ground(8, 8));
        let panel = panel.resizable(false).exact_width(width.round());
        panel.show(context, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 20.0;
            self.floors(ui);
            ui.add_space(4.0);
            ui.separator();
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let is_drawn = |kind: &&str| *kind != "floor" && !ADDED_HERE.contains(kind);
                let kinds = LISTS.into_iter().filter(is_drawn).chain(ADDED_HERE);
                kinds.for_each(|kind| self.list(ui, kind));
                ui.separator();
                ui.label(text("Settings", theme::HEADING));
                for entry in [EntryId::TOP].into_iter().chain(TABLES.map(EntryId::table)) {
                    self.entry(ui, entry);
                }
            });
        });
    }

    fn floors(&mut self, ui: &mut Ui) {
        ui.label(text("Floors", theme::HEADING));
        let mut floors = self.workspace.document.floors();
        if floors.is_empty() {
            ui.label(text("None yet", theme::SMALL));
            return;
        }
        self.more_storeys(ui);
        floors.sort_by(|a, b| b.elevation.total_cmp(&a.elevation));
        let shown = self.workspace.tools.floor().map(str::to_owned);
        let was_shown = ui.data_mut(|data| {
            std::mem::replace(data.get_temp_mut_or_default(ui.id()), shown.clone())
        });
        let list = ScrollArea::vertical().id_salt("floors");
        list.max_height(ui.available_height() * 0.3).show(ui, |ui| {
            for floor in floors {
                let is_shown = shown.as_ref() == Some(&floor.name);
                let height = format!("{} m", (floor.elevation * 100.0).round() / 100.0);
                let response = row(ui, &floor.name, &height, is_shown);
                if is_shown && shown != was_shown {
                    response.scroll_to_me(None);
                }
                // Going to a floor does not select it, or a stray drag would move all of it.
                match (response.clicked(), is_shown) {
                    (false, _) => {
                        drop(response.on_hover_text("Click to go there, and again for its keys"))
                    }
                    (true, false) => {
                        (self.workspace.tools).set_floor(&self.workspace.document, &floor.name)
                    }
                    (true, true) => self.select(floor.id),
                }
            }
        });
    }

    fn more_storeys(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            for (label, side) in [("above", Side::Above), ("below", Side::Below)] {
                let tip = format!("Add a storey {label}, with this floor's outline");
                if button(ui, &format!("+ {label}"), false)
                    .on_hover_text(tip)
                    .clicked()
                {
                    let workspace = &mut self.workspace;
                    workspace.tools.add_storey(&mut workspace.document, side);
                }
            }
        });
        ui.add_space(3.0);
    }

    fn list(&mut self, ui: &mut Ui, kind: &'static str) {
        let (entries, may_add) = (
            self.workspace.document.entries(kind),
            ADDED_HERE.contains(&kind),
        );
        if entries.is_empty() && !may_add {
            return;
        }
        let is_short = entries.len() <= MOST_UNFOLDED;
        let id = ui.id().with((kind, self.opened));
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), id, is_short);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().button_padding = [5.0, 1.0].into();
                let mut add = || button(ui, "+", false).on_hover_text(format!("New {kind}"));
                if may_add && add().clicked() {
                    self.add(kind);
                    state.set_open(true);
                }
                let (mark, count) = match (entries.len(), state.is_open()) {
                    (0, _) => ("", String::new()),
                    (count, true) => ("▾ ", count.to_string()),
                    (count, false) => ("▸ ", count.to_string()),
                };
                let heading = format!("{mark}{}{}s", kind[..1].to_uppercase(), &kind[1..]);
                if heading_row(ui, &heading, &count).clicked() {
                    state.toggle(ui);
                }
            });
        });
        if state.is_open() {
            entries.into_iter().for_each(|entry| self.entry(ui, entry));
        }
        state.store(ui.ctx());
    }

    fn entry(&mut self, ui: &mut Ui, entry: EntryId) {
        let (document, selection) = (&self.workspace.document, self.workspace.tools.selection());
        // A plan may have thousands, of which a few are in sight.
        let size = [ui.available_width(), ui.spacing().interact_size.y].into();
        if !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, size)) {
            ui.allocate_space(size);
            return;
        }
        let is_on = selection.iter().any(|it| it.entry == entry);
        if document.contains(entry) && row(ui, &label(document, entry), "", is_on).clicked() {
            self.select(entry);
        }
    }

    pub(super) fn add(&mut self, kind: &'static str) {
        let added = self.workspace.change(|document| match kind {
            "population" => Ok(document.add_people()?.pop()),
            "event" | "alarm" => {
                let keys = Table::from_iter([("time".to_owned(), 0.into())]);
                document.add(kind, keys).map(Some)
            }
            _ => document.add(kind, Table::new()).map(Some),
        });
        added.flatten().into_iter().for_each(|it| self.select(it));
    }
}
