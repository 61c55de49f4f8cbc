//! Standard output, which a reader such as `head` may close at any time, and standard error.

use outflow_results::text::printable;
use outflow_study::{Error, Result};
use std::io::{self, ErrorKind, Write};

/// Prints `text` and a line end.
pub(crate) fn print(text: impl std::fmt::Display) -> Result {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::runtime(format!("standard output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Prints lines that may hold users' text.
pub(crate) fn print_lines(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Result {
    (lines.into_iter()).try_for_each(|line| print(printable(line.as_ref())))
}

/// Prints to standard error.
pub(crate) fn note(text: &str) {
    let _ = text
        .lines()
        .try_for_each(|line| writeln!(io::stderr(), "{}", printable(line)));
}

/// Cuts the lines short, and says how many more `what` there are.
pub(crate) fn at_most(most: usize, mut lines: Vec<String>, what: &str) -> Vec<String> {
    if lines.len() > most {
        let more = lines.split_off(most - 1).len();
        lines.push(format!("  … and {more} more {what}"));
    }
    lines
}

/// Lines up rows under a heading; the first column goes to the left and the rest to the right.
pub(crate) fn columns<const N: usize>(
    heading: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<String> {
    let rows = [heading.map(String::from)].into_iter().chain(rows);
    table(&Vec::from_iter(rows.map(Vec::from)))
}

/// The same for rows of one length, of which the first is the heading.
pub(crate) fn table(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.max().unwrap_or(0).min(48)
    };
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    let line = |row: &Vec<String>| {
        let mut line = format!("{:<1$}", row[0], widths[0]);
        line.extend((1..row.len()).map(|at| format!("  {:>1$}", row[at], widths[at])));
        line.trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
