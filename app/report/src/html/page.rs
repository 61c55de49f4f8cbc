//! A page that needs no other file, no script and no network.

use super::{
    Chart, Figure, Table, Text,
    contents::{Contents, running_foot},
    figure, put,
};
use outflow_results::text::thousands;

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
pub struct Page {
    /// Its title in a browser and at the foot of each printed sheet.
    title: String,
    body: String,
    /// What came before the contents, and those, once the page has any.
    front: Option<(String, Contents)>,
    appendix: String,
    is_in_appendix: bool,
}

impl Page {
    /// `kind` stands small above the title, such as "Evacuation report".
    pub fn new(kind: &str, title: &str, subtitle: &str) -> Self {
        let [kind, heading, subtitle] = [kind, title, subtitle].map(Text);
        Self {
            title: format!("{title} · {}", kind.0),
            body: format!("<header><p>{kind}</p><h1>{heading}</h1><p>{subtitle}</p></header>\n"),
            front: None,
            appendix: String::new(),
            is_in_appendix: false,
        }
    }

    fn element(&mut self, tag: &str, class: &str, text: &str) -> &mut Self {
        put!(
            self.body,
            "<{tag} class=\"{class}\">{}</{tag}>\n",
            Text(text)
        );
        self
    }

    /// Boxes of a label and a text each. `foot` names the page at the foot of its printed sheets.
    pub(crate) fn title_block(&mut self, fields: &[(&str, String)], foot: String) -> &mut Self {
        self.title = foot;
        self.body.push_str("<dl class=\"block\">");
        for (label, text) in fields {
            let [label, text] = [*label, text].map(Text);
            put!(self.body, "<div><dt>{label}</dt><dd>{text}</dd></div>");
        }
        self.body.push_str("</dl>\n");
        self
    }

    /// Ends the first sheet with the list of all later sections, which are then numbered.
    pub(crate) fn contents(&mut self) -> &mut Self {
        self.front = Some((std::mem::take(&mut self.body), Contents::default()));
        self
    }

    /// Starts a section.
    pub fn section(&mut self, title: &str) -> &mut Self {
        self.heading(title);
        self
    }

    /// Gives the section's number, if it has one.
    fn heading(&mut self, title: &str) -> String {
        let Some((_, contents)) = &mut self.front else {
            self.element("h2", "section", title);
            return String::new();
        };
        let (number, heading) = contents.add(title, self.is_in_appendix);
        self.body += &heading;
        number
    }

    /// Writes a section of the appendix, and gives its number.
    pub(crate) fn appendix(&mut self, title: &str, write: impl FnOnce(&mut Self)) -> String {
        let turn = |page: &mut Self| {
            std::mem::swap(&mut page.body, &mut page.appendix);
            page.is_in_appendix ^= true;
        };
        turn(self);
        let number = self.heading(title);
        write(self);
        turn(self);
        number
    }

    /// Starts a part of a section.
    pub(crate) fn subsection(&mut self, title: &str) -> &mut Self {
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

    /// A list of short statements.
    pub(crate) fn list(&mut self, tone: Tone, items: &[String]) -> &mut Self {
        put!(self.body, "<ul class=\"list {}\">", tone.class());
        (items.iter()).for_each(|item| put!(self.body, "<li>{}</li>", Text(item)));
        self.body.push_str("</ul>\n");
        self
    }

    /// A row of large figures, each a label, a value and a remark.
    pub(crate) fn key_figures(&mut self, figures: &[[&str; 3]]) -> &mut Self {
        self.body.push_str("<div class=\"keys\">");
        for figure in figures {
            let [label, value, remark] = figure.map(Text);
            put!(
                self.body,
                "<div><span>{label}</span><b>{value}</b><span>{remark}</span></div>"
            );
        }
        self.body.push_str("</div>\n");
        self
    }

    /// Pictures, two to a row unless they are wide.
    pub fn figures(&mut self, figures: impl IntoIterator<Item = Figure>) -> &mut Self {
        self.body.push_str("<div class=\"figures\">");
        self.body.extend(figures.into_iter().map(|figure| figure.0));
        self.body.push_str("</div>\n");
        self
    }

    /// The legend of a chart, for several small ones.
    pub(crate) fn legend(&mut self, chart: &Chart) -> &mut Self {
        self.body += &figure::legend(&chart.legend());
        self
    }

    /// A table, or else, if it is long, the rows of the greatest weight, with the whole in the
    /// appendix under `title`. `which` describes those rows. Gives the rows that are shown here.
    pub(crate) fn long_table(
        &mut self,
        [title, which]: [&str; 2],
        table: &Table,
        weight: impl Fn(usize) -> f64,
    ) -> Vec<usize> {
        let mut rows = Vec::from_iter(0..table.len());
        if table.len() <= Table::LONG {
            self.table(table);
            return rows;
        }
        rows.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
        rows.truncate(Table::LONG / 2);
        rows.sort_unstable();
        let number = self.appendix(title, |page| _ = page.table(table));
        self.table(&table.excerpt(&rows)).note(&format!(
            "These are the {} {which} of {}. Appendix {number} has all.",
            rows.len(),
            thousands(table.len() as u64)
        ));
        rows
    }

    /// A table.
    pub fn table(&mut self, table: &Table) -> &mut Self {
        table.write(&mut self.body);
        self
    }

    /// The text of a file, folded away under its title.
    pub(crate) fn listing(&mut self, title: &str, text: &str) -> &mut Self {
        put!(
            self.body,
            "<details><summary>{}</summary><pre>{}</pre></details>\n",
            Text(title),
            Text(text)
        );
        self
    }

    /// The whole page.
    pub fn finish(self) -> String {
        let (title, foot) = (Text(&self.title), running_foot(&self.title));
        let (style, version) = (include_str!("style.css"), env!("CARGO_PKG_VERSION"));
        let front = (self.front.as_ref()).map_or(String::new(), |(front, contents)| {
            format!("<div class=\"front\">{front}{}</div>\n", contents.markup())
        });
        let appendix = match self.appendix.is_empty() {
            true => "",
            false => "<h2 class=\"appendix\">Appendix</h2>\n",
        };
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">{GENERATOR}\
             <meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\
             <meta http-equiv=\"Content-Security-Policy\" \
             content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\
             <link rel=\"icon\" href=\"data:,\"><title>{title}</title>\n\
             <style>\n{style}{foot}</style></head><body>\n{front}{}{appendix}{}\
             <footer>Made with outflow {version}</footer></body></html>\n",
            self.body, self.appendix
        )
    }
}
