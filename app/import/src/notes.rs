//! What the import tells its user.

use crate::geometry::Segment;
use glam::DVec2;
use std::fmt;

/// How many findings of one sort are told one by one.
pub(crate) const FEW: usize = 8;

/// How much a note matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum NoteKind {
    /// Something that the plan does not say.
    Assumed,
    /// A flaw whose mending is safe.
    Repaired,
    /// Something that may make the results wrong until the user has looked at it.
    Trouble,
}

/// A remark on the plan.
#[derive(Clone, Debug)]
pub struct Note {
    kind: NoteKind,
    text: String,
    pub(crate) mark: Option<Mark>,
}

/// Where the picture shows a note.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) number: usize,
    pub(crate) floor: usize,
    pub(crate) at: DVec2,
}

impl Note {
    /// How much it matters.
    pub fn kind(&self) -> NoteKind {
        self.kind
    }

    /// What it says, without a heading.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The index of the floor and the point in metres that it is about, if it is about one.
    pub fn place(&self) -> Option<(usize, DVec2)> {
        self.mark.map(|mark| (mark.floor, mark.at))
    }
}

/// One line, with the number under which the picture marks it.
impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heading = match self.kind {
            NoteKind::Assumed => "assumed",
            NoteKind::Repaired => "repaired",
            NoteKind::Trouble => "warning",
        };
        let number = self.mark.map(|mark| format!("[{}] ", mark.number));
        write!(f, "{heading}: {}{}", number.unwrap_or_default(), self.text)
    }
}

#[derive(Default)]
pub(crate) struct Notes {
    list: Vec<Note>,
    /// The floor that marks go on.
    floor: usize,
    prefix: String,
}

impl Notes {
    /// Says which floor the next marked notes are about; `name` if they need to say so.
    pub(crate) fn turn_to(&mut self, floor: usize, name: Option<&str>) {
        self.floor = floor;
        self.prefix = name.map_or(String::new(), |name| format!("floor \"{name}\": "));
    }

    pub(crate) fn assume(&mut self, text: impl AsRef<str>) {
        self.add(NoteKind::Assumed, text);
    }

    pub(crate) fn warn(&mut self, text: impl AsRef<str>) {
        self.add(NoteKind::Trouble, text);
    }

    pub(crate) fn warn_at(&mut self, at: DVec2, text: impl AsRef<str>) {
        self.mark(NoteKind::Trouble, at, text);
    }

    /// Adds a note that has no place, unless it is there already.
    pub(crate) fn add(&mut self, kind: NoteKind, text: impl AsRef<str>) {
        let text = text.as_ref().replace(char::is_control, " ");
        if !self.list.iter().any(|note| note.text == text) {
            let mark = None;
            self.list.push(Note { kind, text, mark });
        }
    }

    pub(crate) fn mark(&mut self, kind: NoteKind, at: DVec2, text: impl AsRef<str>) {
        let text = format!("{}{}", self.prefix, text.as_ref()).replace(char::is_control, " ");
        // What was assumed has its name in the picture already.
        let mark = (kind != NoteKind::Assumed).then_some(Mark {
            number: 0,
            floor: self.floor,
            at,
        });
        self.list.push(Note { kind, text, mark });
    }

    /// Marks the first few findings of one sort, and counts the rest as more `things`.
    pub(crate) fn mark_each(
        &mut self,
        kind: NoteKind,
        things: &str,
        found: impl IntoIterator<Item = (DVec2, String)>,
    ) {
        let mut found = found.into_iter();
        for (at, text) in found.by_ref().take(FEW) {
            self.mark(kind, at, text);
        }
        let rest = found.count();
        if rest > 0 {
            self.add(kind, format!("{}{rest} more {things}", self.prefix));
        }
    }

    /// Warns of the first few findings of one sort that have no place, and counts the rest.
    pub(crate) fn warn_few(&mut self, things: &str, found: Vec<String>) {
        found.iter().take(FEW).for_each(|text| self.warn(text));
        if found.len() > FEW {
            self.warn(format!("{} more {things}", found.len() - FEW));
        }
    }

    /// Warns of the first few places of one sort, in a text that is given each as it is shown.
    pub(crate) fn warn_each(
        &mut self,
        things: &str,
        places: impl IntoIterator<Item = DVec2>,
        text: impl Fn(String) -> String,
    ) {
        let found = places.into_iter().map(|at| (at, text(place(at))));
        self.mark_each(NoteKind::Trouble, things, found);
    }

    /// The notes with the gravest last, and their marks numbered.
    pub(crate) fn finish(mut self) -> Vec<Note> {
        self.list.sort_by_key(|note| note.kind);
        let marks = self.list.iter_mut().filter_map(|note| note.mark.as_mut());
        for (mark, number) in marks.zip(1..) {
            mark.number = number;
        }
        self.list
    }
}

/// A number with at most so many decimals.
pub(crate) fn decimal(value: f64, places: i32) -> f64 {
    let scale = 10_f64.powi(places);
    (value * scale).round() / scale + 0.0
}

pub(crate) fn place(point: DVec2) -> String {
    format!("({}, {})", decimal(point.x, 3), decimal(point.y, 3))
}

pub(crate) fn span([a, b]: Segment) -> String {
    format!("from {} to {}", place(a), place(b))
}

pub(crate) fn distance(metres: f64) -> String {
    if metres < 0.1 {
        format!("{} mm", decimal(metres * 1000.0, 1))
    } else {
        format!("{} m", decimal(metres, 2))
    }
}

/// `1 exit`, `2 exits`.
pub(crate) fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// The first so many items with commas between them, and how many more there are.
pub(crate) fn listed(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = Vec::from_iter(items.by_ref().take(most)).join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
