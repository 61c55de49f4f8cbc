//! XML within the limits, in any letter case, with faults that name their line.

use super::{Reader, number};
use crate::{
    error::{Error, Result, excerpt},
    limits,
};
use roxmltree::{Document, Node};

/// The parser recurses, so the limits are checked on the bare text first.
pub(super) fn parse<'a>(text: &'a str, reader: &mut Reader) -> Result<Document<'a>> {
    let (mut depth, mut tags, mut rest) = (0_usize, 0, text);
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
        limits::nesting(depth)?;
        limits::vertices(tags / 4)?;
        reader.count_vertices(usize::from(tag.starts_with("vertex")))?;
    }
    Document::parse(text).map_err(|error| Error::new(format!("this is not valid XML: {error}")))
}

pub(super) fn named<'a, 'i>(
    node: Node<'a, 'i>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'i>> {
    node.descendants()
        .filter(move |node| node.tag_name().name().eq_ignore_ascii_case(name))
}

pub(super) fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let found = node
        .attributes()
        .find(|attribute| attribute.name().eq_ignore_ascii_case(name));
    found.map(|attribute| attribute.value().trim())
}

pub(super) fn fault(node: Node, cause: impl std::fmt::Display) -> Error {
    Error::at_line(
        node.document().text_pos_at(node.range().start).row as usize,
        cause,
    )
}

pub(super) fn required(node: Node, name: &str) -> Result<String> {
    let missing = || {
        fault(
            node,
            format!("<{}> has no `{name}`", node.tag_name().name()),
        )
    };
    attribute(node, name).map(excerpt).ok_or_else(missing)
}

pub(super) fn numeric(node: Node, name: &str) -> Result<f64> {
    let text = required(node, name)?;
    let value = number(&text).filter(|value| value.abs() < 1e12);
    value.ok_or_else(|| {
        fault(
            node,
            format!("expected a finite number for `{name}`, but found `{text}`"),
        )
    })
}
