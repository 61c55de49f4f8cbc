//! Text back to bytes, the way that its file had them.

use super::{decode, unmarked};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::collections::{HashMap, VecDeque};

/// Encodes a text with the encoding, byte-order mark and line ends of an `earlier` version of its
/// file. It is UTF-8 if Windows-1252 cannot say it.
pub fn encode_like(text: &str, earlier: &[u8]) -> Vec<u8> {
    if decode(earlier).is_ok_and(|same| same == text) {
        return earlier.to_vec();
    }
    let (encoding, mark) =
        Encoding::for_bom(earlier).unwrap_or_else(|| (unmarked(earlier, WINDOWS_1252), 0));
    let (mark, body) = earlier.split_at(mark);
    let ended = with_line_ends(text, &encoding.decode_without_bom_handling(body).0);
    let body = if encoding == UTF_16LE {
        ended.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        ended.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(&ended).0.into_owned()
    };
    let bytes = [mark, &body].concat();
    match decode(&bytes) {
        Ok(same) if same == text => bytes,
        _ => ended.into_bytes(),
    }
}

/// Ends each line as the same line of `earlier` ended, and a new one as the line before it.
fn with_line_ends(text: &str, earlier: &str) -> String {
    let mut rest = earlier.trim_end_matches('\x1a');
    let end_of_file = &earlier[rest.len()..];
    let (mut ends, mut first) = (HashMap::<_, VecDeque<_>>::new(), None);
    while let Some(at) = rest.find(['\r', '\n']) {
        let after = at + if rest[at..].starts_with("\r\n") { 2 } else { 1 };
        (ends.entry(&rest[..at]).or_default()).push_back(&rest[at..after]);
        first.get_or_insert(&rest[at..after]);
        rest = &rest[after..];
    }
    let (mut ended, mut end) = (String::new(), first.unwrap_or("\n"));
    for line in text.split_inclusive('\n') {
        let Some(line) = line.strip_suffix('\n') else {
            ended += line;
            break;
        };
        end = (ends.get_mut(line).and_then(VecDeque::pop_front)).unwrap_or(end);
        ended += line;
        // After a lone carriage return, a line feed would be part of the same line end.
        ended += if end == "\n" && ended.ends_with('\r') {
            "\r"
        } else {
            end
        };
    }
    ended + end_of_file
}
