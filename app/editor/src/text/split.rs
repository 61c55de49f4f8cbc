//! Where a file can be cut so that each piece is TOML by itself.

use crate::{Error, Result};
use std::ops::Range;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

/// The head, which may be empty, and then the other parts. The text ends with a newline.
pub(super) fn parts(text: &str) -> Result<Vec<&str>> {
    let root = DeTable::parse(text).map_err(Error::refused)?.into_inner();
    let mut units = Vec::from_iter(root.values().flat_map(|value| units(text, value)));
    units.sort_by_key(|unit| unit.start);
    // The first comment speaks of the file, even with a header right under it.
    let head = 0..comments(text.split_inclusive('\n'));
    let mut merged = Vec::from([head]);
    for unit in units {
        match merged.last_mut() {
            Some(last) if unit.start < last.end || unit.start == 0 && unit.is_head => {
                last.end = last.end.max(unit.end);
            }
            _ => merged.push(unit.start..unit.end),
        }
    }
    let mut cuts = vec![0];
    for (index, unit) in merged.iter().enumerate() {
        let next = merged.get(index + 1).map(|next| next.start);
        cuts.extend(between(
            text,
            unit.end..next.unwrap_or(text.len()),
            next.is_some(),
        ));
    }
    Ok(cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]).collect())
}

/// The whole lines of one entry, table or key.
struct Unit {
    start: usize,
    end: usize,
    is_head: bool,
}

fn units(text: &str, value: &Spanned<DeValue>) -> Vec<Unit> {
    let unit = |value| {
        let Range { start, end } = extent(value);
        let start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let is_head = !text[start..].trim_start().starts_with('[');
        Unit {
            start: if is_head { 0 } else { start },
            end: text[end..].find('\n').map_or(text.len(), |at| end + at + 1),
            is_head,
        }
    };
    match (unit(value), value.get_ref()) {
        (whole, DeValue::Array(entries)) if !whole.is_head => entries.iter().map(unit).collect(),
        (whole, _) => vec![whole],
    }
}

/// The span of a table is only that of its header.
fn extent(value: &Spanned<DeValue>) -> Range<usize> {
    let join = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
    match value.get_ref() {
        DeValue::Table(keys) => keys.values().map(extent).fold(value.span(), join),
        DeValue::Array(items) => items.iter().map(extent).fold(value.span(), join),
        _ => value.span(),
    }
}

/// The bytes of the first lines that are comments.
fn comments<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let comments = lines.take_while(|line| !line.trim().is_empty() && line.trim().starts_with('#'));
    comments.map(str::len).sum()
}

/// The cuts in the comments and blank lines between two units. A comment goes with the header
/// right under it, or else with the keys right above it, or else it is a part of its own.
fn between(text: &str, gap: Range<usize>, has_next: bool) -> Vec<usize> {
    let (mut cuts, mut at, mut was_blank) = (Vec::new(), gap.start, false);
    for line in text[gap.clone()].split_inclusive('\n') {
        let is_blank = line.trim().is_empty();
        cuts.extend((is_blank && !was_blank).then_some(at));
        (at, was_blank) = (at + line.len(), is_blank);
    }
    match has_next {
        true if cuts.is_empty() => cuts.push(gap.start),
        true => {}
        false => cuts.push(gap.end),
    }
    cuts
}
