//! A page that needs no other file, no script and no network.

use super::{Figure, Table, Text, put};

/// Stands near the start of every page, and tells it from the pages of others.
pub const GENERATOR: &str = "<meta name=\"generator\" content=\"outflow\">";

/// How a statement is to be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Neither good nor bad.
    Plain,
    /// A pass.
    Good,
    /// Something that the reader must know.
    Warning,
    /// A failure.
    Bad,
}

impl Tone {
    pub(super) fn class(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Good => "good",
            Self::Warning => "warning",
            Self::Bad => "bad",
        }
    }
}

/// A page, written from top to bottom.
pub struct Page(String);

impl Page {
    /// `kind` stands small above the title, such as "Evacuation report".
    pub fn new(kind: &str, title: &str, subtitle: &str) -> Self {
        let (kind, title, subtitle) = (Text(kind), Text(title), Text(subtitle));
        let style = include_str!("style.css");
        Self(format!(
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">{GENERATOR}\
             <meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\
             <meta http-equiv=\"Content-Security-Policy\" \
             content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\
             <link rel=\"icon\" href=\"data:,\"><title>{title} · {kind}</title>\n\
             <style>\n{style}</style></head><body>\n\
             <header><p>{kind}</p><h1>{title}</h1><p>{subtitle}</p></header>\n"
        ))
    }

    fn element(&mut self, tag: &str, class: &str, text: &str) -> &mut Self {
        put!(self.0, "<{tag} class=\"{class}\">{}</{tag}>\n", Text(text));
        self
    }

    /// Starts a section.
    pub fn section(&mut self, title: &str) -> &mut Self {
        self.element("h2", "section", title)
    }

    /// Starts a part of a section.
    pub fn subsection(&mut self, title: &str) -> &mut Self {
        self.element("h3", "section", title)
    }

    /// The answer, in large type.
    pub fn lead(&mut self, text: &str) -> &mut Self {
        self.element("p", "lead", text)
    }

    /// Running text.
    pub fn paragraph(&mut self, text: &str) -> &mut Self {
        self.element("p", "text", text)
    }

    /// Small print, such as how to read the table above.
    pub fn note(&mut self, text: &str) -> &mut Self {
        self.element("p", "note", text)
    }

    /// A statement in a coloured box.
    pub fn callout(&mut self, tone: Tone, text: &str) -> &mut Self {
        self.element("p", &format!("callout {}", tone.class()), text)
    }

    /// A row of large figures, each a label, a value and a remark.
    pub fn key_figures(&mut self, figures: &[[&str; 3]]) -> &mut Self {
        self.0.push_str("<div class=\"keys\">");
        for figure in figures {
            let [label, value, remark] = figure.map(Text);
            put!(
                self.0,
                "<div><span>{label}</span><b>{value}</b><span>{remark}</span></div>"
            );
        }
        self.0.push_str("</div>\n");
        self
    }

    /// Pictures, two to a row unless they are wide.
    pub fn figures(&mut self, figures: impl IntoIterator<Item = Figure>) -> &mut Self {
        self.0.push_str("<div class=\"figures\">");
        self.0.extend(figures.into_iter().map(|figure| figure.0));
        self.0.push_str("</div>\n");
        self
    }

    /// A table.
    pub fn table(&mut self, table: &Table) -> &mut Self {
        table.write(&mut self.0);
        self
    }

    /// The text of a file, folded away under its title.
    pub fn listing(&mut self, title: &str, text: &str) -> &mut Self {
        put!(
            self.0,
            "<details><summary>{}</summary><pre>{}</pre></details>\n",
            Text(title),
            Text(text)
        );
        self
    }

    /// The whole page.
    pub fn finish(self) -> String {
        let version = env!("CARGO_PKG_VERSION");
        format!(
            "{}<footer>Made with outflow {version}</footer></body></html>\n",
            self.0
        )
    }
}
