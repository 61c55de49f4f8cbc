//! What a stored page carries unseen. It is in no manifest, so that leaving it out changes no other
//! file; it has its own checksum, and the sums behind its maps, for adding runs to them.

use super::{Checksum, REPORT};
use outflow_report::html::GENERATOR;
use std::{fs, path::Path};

const CHECKSUM: &str = "<!-- outflow checksum ";
const MAPS: &str = "<!-- outflow map totals ";
const END: &str = " -->\n";

/// The text to store for a page.
pub(crate) fn signed(page: &str) -> String {
    let checksum = serde_json::json!(Checksum::of(page));
    with_comment(page, &format!("{CHECKSUM}{checksum}"))
}

pub(super) fn with_maps(page: &str, totals: &str) -> String {
    with_comment(page, &format!("{MAPS}{totals}"))
}

fn with_comment(page: &str, comment: &str) -> String {
    let (body, end) = page.split_at(page.rfind("</body>").unwrap_or(page.len()));
    format!("{body}{comment}{END}{end}")
}

/// The page without its last comment that starts so, and the rest of that comment.
fn take_comment<'a>(page: &'a str, start: &str) -> Option<(String, &'a str)> {
    let (before, rest) = page.rsplit_once(start)?;
    let (comment, after) = rest.split_once(END)?;
    Some((before.to_owned() + after, comment))
}

/// Whose page a file is.
#[derive(PartialEq)]
pub(super) enum Author {
    Outflow,
    /// Outflow wrote it, and someone changed it.
    Edited,
    Other,
}

pub(super) fn author(path: &Path) -> Author {
    let page = read(path).unwrap_or_default();
    match take_comment(&page, CHECKSUM) {
        Some((page, sum)) if serde_json::from_str(sum).ok() == Some(Checksum::of(&page)) => {
            Author::Outflow
        }
        Some(_) => Author::Edited,
        // Version 0.1.0 signed no page.
        None if page.contains(GENERATOR) && page.contains("outflow 0.1.0") => Author::Outflow,
        None => Author::Other,
    }
}

/// Whether the folder's `report.html` is outflow's.
pub fn has_report(folder: &Path) -> bool {
    author(&folder.join(REPORT)) != Author::Other
}

/// The sums behind the maps of a page that is as it was written.
pub(crate) fn maps(path: &Path) -> Option<String> {
    let page = read(path).filter(|_| author(path) == Author::Outflow)?;
    Some(take_comment(&page, MAPS)?.1.to_owned())
}

fn read(path: &Path) -> Option<String> {
    path.is_file().then(|| fs::read_to_string(path).ok())?
}
