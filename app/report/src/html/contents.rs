//! The numbered sections of a long page, and what stands at the foot of its printed sheets.

use super::{Text, put};

/// Each heading's number and title.
#[derive(Default)]
pub(super) struct Contents {
    sections: Vec<(String, String)>,
    appendices: Vec<(String, String)>,
}

impl Contents {
    /// Lists a heading, and gives its number and its markup.
    pub fn add(&mut self, title: &str, is_appendix: bool) -> (String, String) {
        let (list, letter, tag) = match is_appendix {
            true => (&mut self.appendices, "A", "h3"),
            false => (&mut self.sections, "", "h2"),
        };
        let number = format!("{letter}{}", list.len() + 1);
        list.push((number.clone(), title.to_owned()));
        let heading = format!(
            "<{tag} id=\"s{number}\"><span>{number}</span> {}</{tag}>\n",
            Text(title)
        );
        (number, heading)
    }

    pub fn markup(&self) -> String {
        let mut out = String::from("<nav><h3>Contents</h3><ol>");
        for (number, title) in self.sections.iter().chain(&self.appendices) {
            put!(
                out,
                "<li><a href=\"#s{number}\"><span>{number}</span> {}</a></li>",
                Text(title)
            );
        }
        out + "</ol></nav>\n"
    }
}

/// The style that prints a text at the foot of every sheet.
pub(super) fn running_foot(text: &str) -> String {
    const LONGEST: usize = 110;
    let mut out = String::from("@page { @bottom-left { content: \"");
    for letter in text.chars().take(LONGEST) {
        match letter {
            _ if letter.is_control() => out.push(' '),
            _ if letter.is_alphanumeric() || letter == ' ' => out.push(letter),
            _ => put!(out, "\\{:x} ", u32::from(letter)),
        }
    }
    out + "\"; } }\n"
}
