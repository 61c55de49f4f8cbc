//! The drawing tools: they take the pointer and the keys, edit a [`Document`], and paint it.
//!
//! In each frame a window calls [`Tools::set_view`], [`Tools::handle`] for each event,
//! [`Tools::follow`], and then [`Tools::paint_floors`] and [`Tools::paint_plan`], between which it
//! draws the [`Tools::picture`].

mod draw;
mod edit;
mod event;
mod geometry;
mod guides;
mod hint;
mod input;
mod navigation;
mod paint;
mod picture;
mod proposals;
mod sketch;
mod snap;
mod tool;
mod typed;
mod view;

pub use draw::Side;
pub use event::{Event, Modifiers, Stroke};
pub use picture::{Pixels, Placed};
pub use sketch::{Item, Piece};
pub use tool::Tool;

use crate::{Checked, Document, Floor, Proposal};
use glam::{DVec2, Vec2};
use input::{Gesture, Press};
use outflow_draw::canvas::Rect;
use sketch::{LiftSizes, Sketch};
use std::sync::Arc;

/// The tool in hand, the floor and the view, the selection, and the gesture under way.
/// Each document needs its own.
#[derive(Default)]
pub struct Tools {
    tool: Tool,
    view: view::View,
    is_fitted: bool,
    /// From the lowest.
    floors: Vec<Floor>,
    floor: Option<Floor>,
    /// The document's revision and its number of entries, when it was last read.
    read: Option<(u64, usize)>,
    sketch: Sketch,
    guides: guides::Guides,
    backdrop: picture::Backdrop,
    proposals: Vec<Proposal>,
    checked: Option<Arc<Checked>>,
    lifts: LiftSizes,
    /// In order.
    selection: Vec<Item>,
    clipboard: edit::Clipboard,
    pointer: Option<Vec2>,
    modifiers: Modifiers,
    press: Option<Press>,
    gesture: Gesture,
    typed: typed::Typed,
    /// The width or the count that was typed for the tool in hand.
    setting: Option<f64>,
    notices: Vec<String>,
}

/// Why something was not done, as the user is told.
#[derive(Debug)]
struct Refusal(String);

type Outcome<T = ()> = Result<T, Refusal>;

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self(cause)
    }
}

impl From<&str> for Refusal {
    fn from(cause: &str) -> Self {
        Self(cause.to_owned())
    }
}

impl From<crate::Error> for Refusal {
    fn from(error: crate::Error) -> Self {
        Self(error.to_string())
    }
}

impl Tools {
    /// With [`Tool::Select`] in hand. It starts on the ground floor, fitted to the view.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives it its pixels. It paints past them, so the canvas should clip.
    pub fn set_view(&mut self, rect: Rect) {
        self.view.rect = rect;
    }

    /// Takes in what has changed in the document, and the latest check of it.
    pub fn follow(&mut self, document: &Document, checked: Option<Arc<Checked>>) {
        if let Some(building) = checked.as_deref().and_then(Checked::building) {
            let lifts = building.plan().lifts.iter();
            let lifts = LiftSizes::from_iter(lifts.map(|lift| (lift.name.clone(), lift.size)));
            if lifts != self.lifts && self.press.is_none() {
                self.lifts = lifts;
                self.read_floor(document);
            }
        }
        self.checked = checked;
        self.refresh(document);
    }

    /// The tool in hand.
    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// Takes another. A wall under way is kept as far as it got.
    pub fn set_tool(&mut self, document: &mut Document, tool: Tool) {
        self.leave_gesture(document);
        (self.tool, self.setting) = (tool, None);
    }

    /// Whether a length is being typed.
    pub fn is_typing(&self) -> bool {
        !self.typed.is_empty()
    }

    /// Whether a gesture is under way.
    pub fn is_busy(&self) -> bool {
        self.press.is_some() || !matches!(self.gesture, Gesture::Idle)
    }

    /// Gives that up, and takes back what it has changed.
    pub fn cancel(&mut self, document: &mut Document) {
        if std::mem::take(&mut self.gesture).is_editing() {
            document.cancel();
        }
        self.press = None;
        self.typed.0.clear();
        self.refresh(document);
    }

    /// What the user should be told, since this was last asked.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// What is selected.
    pub fn selection(&self) -> &[Item] {
        &self.selection
    }

    /// Where the pointer is in the plan, in metres, once it has snapped.
    pub fn pointer(&self) -> Option<DVec2> {
        self.aim().map(|snap| snap.at)
    }

    /// Where a point of the plan is shown.
    pub fn pixel(&self, point: DVec2) -> Vec2 {
        self.view.pixel(point)
    }

    /// Reads the document again if it has changed.
    fn refresh(&mut self, document: &Document) {
        if self.read.is_some_and(|read| read.0 == document.revision()) {
            return;
        }
        let entries = document.all().len();
        if self.read.is_some_and(|read| entries < read.1) {
            // Entries go by their places, which have shifted.
            self.selection
                .retain(|item| !crate::LISTS.contains(&item.entry.kind));
        }
        self.read = Some((document.revision(), entries));
        self.floors = document.floors();
        self.floors
            .sort_by(|a, b| a.elevation.total_cmp(&b.elevation));
        self.floor = match &self.floor {
            // It may have been renamed, raised or deleted.
            Some(old) => snap::least(&self.floors, |it| match it.name == old.name {
                true => -1.0,
                false => (it.elevation - old.elevation).abs() + f64::from(it.id != old.id) * 1e-3,
            })
            .cloned(),
            None => self.ground_floor(document),
        };
        if !self.gesture.is_editing() {
            // What it was on may be gone.
            self.press = None;
        }
        self.read_floor(document);
        let figures = &self.sketch.figures;
        let mut drawn = Vec::from_iter(
            figures
                .iter()
                .map(|it| it.item)
                .filter(|it| it.piece.is_some()),
        );
        drawn.sort();
        (self.selection).retain(|item| match item.piece {
            Some(_) => drawn.binary_search(item).is_ok(),
            None => document.contains(item.entry),
        });
        if !std::mem::replace(&mut self.is_fitted, true) {
            self.fit();
        }
    }

    fn read_floor(&mut self, document: &Document) {
        self.sketch = self.read_sketch(document);
        self.guides
            .read(document, self.floor.as_ref(), &self.floors);
        self.proposals = document.proposals();
        let floors = &self.sketch.floors;
        (self.proposals).retain(|it| floors.iter().any(|level| level.floor.name == it.floor));
        let read = self.backdrop.read(document, self.floor.as_ref());
        self.report(read);
    }

    fn read_sketch(&self, document: &Document) -> Sketch {
        let read = |floor| Sketch::new(document, floor, &self.floors, &self.lifts);
        self.floor.as_ref().map(read).unwrap_or_default()
    }

    /// Makes one step of the history, or no change at all.
    fn edit<T>(
        &mut self,
        document: &mut Document,
        label: &str,
        change: impl FnOnce(&Self, &mut Document) -> Outcome<T>,
    ) -> Outcome<T> {
        document.begin(label);
        let outcome = change(self, document);
        match outcome {
            Ok(_) => document.commit(),
            Err(_) => document.cancel(),
        }
        self.refresh(document);
        outcome
    }

    fn report(&mut self, outcome: Outcome) {
        self.notices.extend(outcome.err().map(|refusal| refusal.0));
    }
}
