//! Someone at the editor, who points in metres.

use glam::{DVec2, Vec2};
use outflow_draw::canvas::{Canvas, Colour, Disc, Font, Polygons, Rect, Transform};
use outflow_editor::{
    Document, File, Severity, check,
    tools::{Event, Modifiers, Stroke, Tool, Tools},
};
use outflow_study::Plugins;
use std::path::Path;

pub const VIEW: Rect = Rect {
    min: Vec2::ZERO,
    max: Vec2::new(1000.0, 700.0),
};

pub struct User {
    pub document: Document,
    pub tools: Tools,
    pub held: Modifiers,
}

impl User {
    pub fn of(document: Document) -> Self {
        let mut tools = Tools::new();
        tools.set_view(VIEW);
        tools.follow(&document, None);
        Self {
            document,
            tools,
            held: Modifiers::default(),
        }
    }

    pub fn with(text: &str) -> Self {
        Self::of(Document::untitled(Path::new("plan"), text).unwrap())
    }

    /// A floor of 20 by 10 m, drawn from nothing.
    pub fn on_a_floor() -> Self {
        let mut user = Self::of(Document::new());
        user.take(Tool::Floor).drag([0.0, 0.0], [20.0, 10.0]);
        user
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.tools.handle(&mut self.document, event);
        self.tools.follow(&self.document, None);
        self
    }

    pub fn pixel(&self, point: [f64; 2]) -> Vec2 {
        self.tools.pixel(DVec2::from(point))
    }

    pub fn take(&mut self, tool: Tool) -> &mut Self {
        self.send(Event::Text(tool.shortcut().to_ascii_lowercase()))
    }

    pub fn point(&mut self, at: [f64; 2]) -> &mut Self {
        self.send(Event::Move(self.pixel(at), self.held))
    }

    pub fn press(&mut self, at: [f64; 2]) -> &mut Self {
        self.point(at);
        self.send(Event::Press(self.pixel(at), self.held))
    }

    pub fn release(&mut self, at: [f64; 2]) -> &mut Self {
        self.send(Event::Release(self.pixel(at), self.held))
    }

    pub fn click(&mut self, at: [f64; 2]) -> &mut Self {
        self.press(at).release(at)
    }

    pub fn click_pixel(&mut self, pixel: Vec2) {
        self.send(Event::Press(pixel, self.held));
        self.send(Event::Release(pixel, self.held));
    }

    pub fn double_click(&mut self, at: [f64; 2]) -> &mut Self {
        let pixel = self.pixel(at);
        self.click(at).click(at).send(Event::DoubleClick(pixel))
    }

    pub fn drag(&mut self, from: [f64; 2], to: [f64; 2]) -> &mut Self {
        let middle = DVec2::from(from).midpoint(to.into());
        self.press(from).point(middle.into()).point(to).release(to)
    }

    pub fn key(&mut self, stroke: Stroke) -> &mut Self {
        self.send(Event::Key(stroke))
    }

    pub fn enter(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.send(Event::Text(character));
        }
        self.key(Stroke::Enter)
    }

    pub fn text(&self) -> String {
        self.document.source(File::Scenario).unwrap()
    }

    /// What a key of an entry says, without spaces; nothing if it is not written.
    pub fn says(&self, kind: &str, index: usize, key: &str) -> String {
        let entries = self.document.entries(kind);
        let entry = entries
            .get(index)
            .unwrap_or_else(|| panic!("no {kind} {index} in\n{}", self.text()));
        let text = self
            .document
            .get(*entry, key)
            .map(ToString::to_string)
            .unwrap_or_default();
        text.replace(' ', "")
            .replace(".0,", ",")
            .replace(".0]", "]")
            .replace(".0}", "}")
    }

    pub fn notices(&mut self) -> String {
        self.tools.take_notices().join("\n")
    }

    /// Runs it, and gives how many people got out.
    pub fn evacuates(&self) -> usize {
        let checked = check(&self.document, &Plugins::default());
        let is_expected = |it: &outflow_editor::Problem| {
            it.severity == Severity::Warning && it.message.contains("pre_movement")
        };
        assert!(
            checked.problems.iter().all(is_expected),
            "{:#?}\n{}",
            checked.problems,
            self.text()
        );
        let mut run = checked.study.expect("it can be run").start(1).unwrap();
        let people = run.simulation.inside();
        run.finish(|_| Ok(())).unwrap();
        people - run.simulation.inside()
    }

    pub fn paint(&self) -> Tally {
        let mut canvas = Tally::default();
        self.tools.paint_floors(&mut canvas);
        self.tools.paint_plan(&mut canvas);
        canvas
    }
}

/// Counts marks, and cuts areas into triangles as a window must.
#[derive(Default)]
pub struct Tally {
    pub marks: usize,
    pub texts: Vec<String>,
}

impl Canvas for Tally {
    fn fill(&mut self, area: &Polygons, _: Transform, _: Colour) {
        self.marks += area.triangles().len();
    }

    fn rects(&mut self, rects: &[Rect], _: Colour) {
        self.marks += rects.len();
    }

    fn lines(&mut self, lines: &[[Vec2; 2]], _: f32, _: Colour) {
        assert!(lines.as_flattened().iter().all(|end| end.is_finite()));
        self.marks += lines.len();
    }

    fn discs(&mut self, discs: &[Disc]) {
        self.marks += discs.len();
    }

    fn text(&mut self, _: Vec2, text: &str, _: Font) {
        self.texts.push(text.to_owned());
    }
}
