//! Errors that show their place in a file.

use crate::Key;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use outflow_formats::text;
use std::{
    ops::Range,
    path::{Path, PathBuf},
};

/// Bytes shown on each side of a fault: a line of WKT can be megabytes long.
const CONTEXT: usize = 60;

/// Why input was refused, ready to print, with its own `error:` heading.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{rendered}")]
pub struct Error {
    rendered: String,
    message: String,
    place: Option<Place>,
    io: bool,
}

/// The key at fault, as it is written: a copy of an entry has the key of that entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// Whether it is in the included map, and not in the scenario's own file.
    pub is_in_map: bool,
    /// From the top of that file.
    pub key: Key,
}

impl Error {
    /// An error that shows the line of `text` that holds the bytes `span`.
    fn in_text(path: &Path, text: &str, span: Range<usize>, message: &str) -> Self {
        let boundary = |at: usize| (0..=at.min(text.len())).rfind(|&i| text.is_char_boundary(i));
        let boundary = |at| boundary(at).unwrap_or(0);
        let start = boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end = boundary(span.end.clamp(start, line_end.min(start + CONTEXT)));
        let from = boundary(start.saturating_sub(CONTEXT).max(line_start));
        let to = boundary((end + CONTEXT / 2).min(line_end));
        let dots = |cut| if cut { "..." } else { "" };
        let (before, after) = (dots(from > line_start), dots(to < line_end));
        let shown = format!("{before}{}{after}", &text[from..to]);
        let mark = start - from + before.len()..end - from + before.len();

        let line = text[..start].bytes().filter(|&b| b == b'\n').count() + 1;
        let place = |before: &str| format!(":{line}:{}\n", before.chars().count() + 1);
        let (apparent, real) = (place(&shown[..mark.start]), place(&text[line_start..start]));
        let snippet = Snippet::source(&shown)
            .path(path.display().to_string())
            .line_start(line)
            .annotation(AnnotationKind::Primary.span(mark));
        let report = Level::ERROR.primary_title(message).element(snippet);
        let rendered = Renderer::plain().term_width(200).render(&[report]);
        Self {
            // The renderer counts columns from the start of the excerpt.
            rendered: rendered.replacen(&apparent, &real, 1),
            message: format!("{}:{line}: {message}", path.display()),
            place: None,
            io: false,
        }
    }

    pub(crate) fn plain(message: &str) -> Self {
        Self {
            rendered: format!("error: {message}"),
            message: message.to_owned(),
            place: None,
            io: false,
        }
    }

    /// Says which key is at fault, or names the file that is.
    pub(crate) fn placed(self, place: Place) -> Self {
        let place = Some(place);
        Self { place, ..self }
    }

    /// With a place, the message needs no file and line.
    pub(crate) fn saying(self, message: &str) -> Self {
        let message = message.to_owned();
        Self { message, ..self }
    }

    /// The cause in one sentence. It names the file and the line unless [`Self::place`] leads there.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The key at fault, if one is.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    pub(crate) fn with_note(mut self, note: &str) -> Self {
        self.rendered += &format!("\n  = note: {note}");
        self
    }

    /// Whether the system failed to read a file, rather than the input being wrong.
    pub fn is_io(&self) -> bool {
        self.io
    }
}

/// A text and where it came from.
#[derive(Default)]
pub struct Source {
    pub(crate) path: PathBuf,
    /// The text, whose lines end with `\n`.
    pub text: String,
}

impl Source {
    /// `path` names the text in errors, and the files that it names are looked for beside that path.
    pub fn new(path: &Path, text: String) -> Self {
        let path = path.to_owned();
        Self { path, text }
    }

    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        text::read(path)
            .map(|text| Self::new(path, text))
            .map_err(|error| Error {
                io: error.is_io(),
                ..Error::plain(&format!("{}: {error}", path.display()))
            })
    }

    /// Its keys, if it is TOML of this format's version and within the limits.
    pub fn table(&self) -> Result<toml::Table, Error> {
        crate::document::parse::table(self)
    }

    pub(crate) fn error(&self, span: Range<usize>, message: &str) -> Error {
        Error::in_text(&self.path, &self.text, span, message)
    }

    /// An error at one byte, if that is known.
    pub fn at(&self, offset: Option<usize>, message: &str) -> Error {
        offset.map_or_else(|| self.whole(message), |at| self.error(at..at + 1, message))
    }

    /// An error that marks the row of a table that starts at a byte, if that is known.
    pub(crate) fn at_row(&self, offset: Option<usize>, message: &str) -> Error {
        let (end, row) = (self.text.len(), offset.map(|at| &self.text[at..]));
        let start = row.map(|row| end - row.trim_start_matches('\n').len());
        start.map_or_else(|| self.whole(message), |at| self.error(at..end, message))
    }

    /// An error that belongs to no one line.
    pub(crate) fn whole(&self, message: &str) -> Error {
        Error::plain(&format!("{}: {message}", self.path.display()))
    }
}
