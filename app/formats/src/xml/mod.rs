//! XML within the limits, in any letter case, with faults that name their line.

use crate::{
    Error, Result,
    limits::{NESTING, VERTICES},
    text::{excerpt, number},
};
pub use roxmltree::{Document, Node};

/// The parser recurses, so the limits are checked on the bare text first.
pub fn parse(text: &str) -> Result<Document<'_>> {
    let (mut depth, mut tags, mut vertices, mut rest) = (0_usize, 0, 0, text);
    while let Some((_, after)) = rest.split_once('<') {
        let wrappers = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        let wrapper = wrappers.iter().find(|(start, _)| after.starts_with(start));
        let mut quote = None;
        let closes = |byte| {
            match (quote, byte) {
                (None, b'"' | b'\'') => quote = Some(byte),
                (Some(open), _) if open == byte => quote = None,
                _ => {}
            }
            quote.is_none() && byte == b'>'
        };
        let end = wrapper.map_or_else(
            || after.bytes().position(closes),
            |(_, end)| after.find(end),
        );
        let tag;
        (tag, rest) = after.split_at(end.unwrap_or(after.len()));
        match tag.bytes().next() {
            Some(b'!' | b'?') => {}
            Some(b'/') => depth = depth.saturating_sub(1),
            _ => depth += usize::from(!tag.ends_with('/')),
        }
        tags += 1;
        vertices += usize::from(tag.starts_with("vertex"));
        NESTING.check(depth)?;
        VERTICES.check(vertices.max(tags / 4))?;
    }
    Document::parse(text).map_err(|error| Error::new(format!("this is not valid XML: {error}")))
}

/// The elements of a name at any depth below a node.
pub fn named<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.descendants()
        .filter(move |node| node.tag_name().name().eq_ignore_ascii_case(name))
}

/// An attribute's value, without the space round it.
pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let mut all = node.attributes();
    let found = all.find(|own| own.name().eq_ignore_ascii_case(name))?;
    Some(found.value().trim())
}

/// An error that names a node's line.
pub fn fault(node: Node, cause: impl std::fmt::Display) -> Error {
    let place = node.document().text_pos_at(node.range().start);
    Error::at_line(place.row as usize, cause)
}

/// The start of an attribute that must be there.
pub fn required(node: Node, name: &str) -> Result<String> {
    let tag = node.tag_name().name();
    let missing = || fault(node, format!("<{tag}> has no `{name}`"));
    attribute(node, name).map(excerpt).ok_or_else(missing)
}

/// An attribute that must be a number.
pub fn numeric(node: Node, name: &str) -> Result<f64> {
    let text = required(node, name)?;
    let value = number(&text).filter(|value| value.abs() < 1e12);
    let cause = || format!("expected a finite number for `{name}`, but found `{text}`");
    value.ok_or_else(|| fault(node, cause()))
}

#[cfg(test)]
mod tests;
