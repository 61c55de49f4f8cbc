//! A table of names on the left and numbers on the right.

use super::{Colour, Text, Tone, put};

/// The content of one cell; text converts into it.
pub struct Cell(String);

impl<T: AsRef<str>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self(Text(text.as_ref()).to_string())
    }
}

impl Cell {
    /// A word on a coloured label, such as "pass".
    pub fn tag(tone: Tone, text: &str) -> Self {
        Self(format!(
            "<span class=\"tag {}\">{}</span>",
            tone.class(),
            Text(text)
        ))
    }

    /// A bar of parts, each a share from 0 to 1 of the cell's width.
    pub fn bar(parts: &[(Colour, f64)]) -> Self {
        let mut out = String::from("<span class=\"bar\">");
        for (colour, share) in parts {
            put!(
                out,
                "<i style=\"background:{colour};width:{:.1}%\"></i>",
                100.0 * share.clamp(0.0, 1.0)
            );
        }
        Self(out + "</span>")
    }

    /// Text after a square of colour.
    pub(crate) fn keyed(colour: Colour, text: &str) -> Self {
        Self(format!(
            "<i class=\"box\" style=\"color:{colour}\"></i>{}",
            Text(text)
        ))
    }
}

/// Rows under a heading.
pub struct Table {
    names: usize,
    head: String,
    rows: Vec<String>,
}

impl Table {
    /// A table with more rows than this may be parted between sheets, and belongs in an appendix.
    pub(crate) const LONG: usize = 16;

    /// Takes the headings of the columns that are set to the left, then of those set to the right.
    pub fn new(names: &[&str], numbers: &[&str]) -> Self {
        Self::with_headings(names.len(), names.iter().chain(numbers))
    }

    /// The first `names` columns are set to the left.
    pub(crate) fn with_headings(
        names: usize,
        headings: impl IntoIterator<Item = impl Into<Cell>>,
    ) -> Self {
        let mut table = Self {
            names,
            head: String::new(),
            rows: Vec::new(),
        };
        table.head = table.line("th", headings);
        table
    }

    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl Into<Cell>>) -> &mut Self {
        self.rows.push(self.line("td", cells));
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    /// Only the rows of these indices.
    pub(crate) fn excerpt(&self, rows: &[usize]) -> Self {
        Self {
            names: self.names,
            head: self.head.clone(),
            rows: rows.iter().map(|&row| self.rows[row].clone()).collect(),
        }
    }

    fn line(&self, tag: &str, cells: impl IntoIterator<Item = impl Into<Cell>>) -> String {
        let mut out = String::from("<tr>");
        for (column, cell) in cells.into_iter().enumerate() {
            let class = if column < self.names {
                ""
            } else {
                " class=\"n\""
            };
            put!(out, "<{tag}{class}>{}</{tag}>", cell.into().0);
        }
        out + "</tr>\n"
    }

    pub(super) fn write(&self, out: &mut String) {
        let long = if self.len() > Self::LONG { " long" } else { "" };
        put!(
            out,
            "<div class=\"table{long}\"><table><thead>{}</thead><tbody>{}</tbody></table></div>\n",
            self.head,
            self.rows.concat()
        );
    }
}
