//! DXF's group codes and values, gathered into records.

use crate::{
    Error, Result,
    limits::VERTICES,
    text::{self, excerpt, number},
};
use encoding_rs::{Encoding, WINDOWS_1252};
use glam::{DVec2, DVec3};
use std::fmt::Write;

const BINARY_SENTINEL: &[u8] = b"AutoCAD Binary DXF\r\n\x1a\0";

#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub(super) code: i32,
    pub(super) text: &'a str,
    /// Zero where the code is not a number's.
    pub(super) number: f64,
}

/// Some pairs in the order of the file.
#[derive(Clone, Copy)]
pub(super) struct Group<'a>(pub(super) &'a [Pair<'a>]);

impl<'a> Group<'a> {
    fn find(self, code: i32) -> Option<&'a Pair<'a>> {
        self.0.iter().find(|pair| pair.code == code)
    }

    pub(super) fn text(self, code: i32) -> Option<&'a str> {
        self.find(code).map(|pair| pair.text)
    }

    pub(super) fn number(self, code: i32, default: f64) -> f64 {
        self.find(code).map_or(default, |pair| pair.number)
    }

    pub(super) fn flag(self, code: i32, bits: i64) -> bool {
        self.number(code, 0.0) as i64 & bits != 0
    }

    pub(super) fn point(self, code: i32) -> DVec2 {
        DVec2::new(self.number(code, 0.0), self.number(code + 10, 0.0))
    }

    pub(super) fn normal(self) -> DVec3 {
        let given = self.point(210).extend(self.number(230, 1.0));
        given.normalize_or(DVec3::Z)
    }

    pub(super) fn numbers(self, code: i32) -> Vec<f64> {
        let found = self.0.iter().filter(|pair| pair.code == code);
        found.map(|pair| pair.number).collect()
    }

    pub(super) fn points(self, code: i32) -> Vec<DVec2> {
        self.split(code).map(|group| group.point(code)).collect()
    }

    /// The runs that each start with a code.
    pub(super) fn split(self, code: i32) -> impl Iterator<Item = Self> {
        let runs = self.0.chunk_by(move |_, next| next.code != code);
        runs.filter(move |run| run[0].code == code).map(Self)
    }

    /// The pairs before the first of some codes.
    pub(super) fn until(self, codes: &[i32]) -> Self {
        let end = self.0.iter().position(|pair| codes.contains(&pair.code));
        Self(&self.0[..end.unwrap_or(self.0.len())])
    }
}

/// Reads one record at a time: a pair of code 0 and all up to the next.
#[derive(Default)]
pub(super) struct Records<'a> {
    rest: &'a str,
    pub(super) line: usize,
    next_kind: Option<&'a str>,
    pub(super) pairs: Vec<Pair<'a>>,
    vertices: usize,
}

impl<'a> Records<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self> {
        let mut records = Self::default();
        (records.rest, records.next_kind) = (text.trim_start(), Some(""));
        let blank = &text[..text.len() - records.rest.len()];
        records.line = blank.matches('\n').count();
        records.next(false)?;
        Ok(records)
    }

    fn line(&mut self) -> Option<&'a str> {
        // Lines are too short for a vectorised search to pay.
        let end = self.rest.bytes().position(|byte| byte == b'\n');
        let end = end.map_or(self.rest.len(), |end| end + 1);
        let (line, rest) = self.rest.split_at(end);
        (self.rest, self.line) = (rest, self.line + 1);
        (!line.is_empty()).then(|| line.trim_ascii())
    }

    /// The next record's kind; its pairs are then in `pairs`. Numbers are checked if `drawn`.
    pub(super) fn next(&mut self, drawn: bool) -> Result<Option<&'a str>> {
        let kind = self.next_kind.take();
        self.pairs.clear();
        if kind.is_none_or(|kind| kind.eq_ignore_ascii_case("EOF")) {
            return Ok(None);
        }
        let mut embedded = false;
        while let (Some(code), Some(text)) = (self.line(), self.line()) {
            let Ok(code) = code.parse::<i32>() else {
                let cause = format!("expected a DXF group code, but found `{}`", excerpt(code));
                return Err(Error::at_line(self.line - 1, cause));
            };
            embedded |= code == 101;
            match code {
                0 => {
                    self.next_kind = Some(text);
                    break;
                }
                1..=99 | 210..=230 | 330 | 1005 if !embedded => self.push(code, text, drawn)?,
                _ => {}
            }
        }
        Ok(kind)
    }

    fn push(&mut self, code: i32, text: &'a str, drawn: bool) -> Result<()> {
        let parsed = if (10..330).contains(&code) {
            number(text)
        } else {
            Some(0.0)
        };
        if parsed.is_none() && drawn {
            let text = excerpt(text);
            let cause = format!("expected a finite number for group {code}, but found `{text}`");
            return Err(Error::at_line(self.line, cause));
        }
        let number = parsed.unwrap_or(0.0);
        self.pairs.push(Pair { code, text, number });
        self.vertices += usize::from(drawn && matches!(code, 10 | 11));
        Ok(VERTICES.check(self.vertices.max(self.pairs.len() / 8))?)
    }
}

/// The text of a file, which is read in its code page if it is a DXF that names one. A binary DXF
/// is written as a text one.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let legacy = code_page(&bytes[..bytes.len().min(4096)]).unwrap_or(WINDOWS_1252);
    match bytes.strip_prefix(BINARY_SENTINEL) {
        Some(body) => binary_to_text(body, legacy),
        None => text::decode_in(bytes, legacy).map_err(Error::new),
    }
}

/// The encoding that a header's `$DWGCODEPAGE` names, such as `ANSI_1251`.
fn code_page(header: &[u8]) -> Option<&'static Encoding> {
    let header = String::from_utf8_lossy(header).to_ascii_lowercase();
    let (_, rest) = header.split_once("$dwgcodepage")?.1.split_once("ansi_")?;
    let label = match rest.split(|letter: char| !letter.is_ascii_digit()).next()? {
        "932" => "shift_jis".to_owned(),
        "936" => "gbk".to_owned(),
        "950" => "big5".to_owned(),
        number => format!("windows-{number}"),
    };
    Encoding::for_label(label.as_bytes())
}

fn binary_to_text(mut bytes: &[u8], legacy: &'static Encoding) -> Result<String> {
    // Release 12 has group codes of one byte.
    let short_codes = bytes.get(1) != Some(&0);
    let (mut text, mut vertices) = (String::new(), 0);
    while !bytes.is_empty() && !text.ends_with("\n0\nEOF\n") {
        let code = binary_pair(&mut bytes, short_codes, legacy, &mut text);
        let code = code.ok_or_else(|| Error::new("the binary DXF is cut off"))?;
        vertices += usize::from(matches!(code, 10 | 11));
        VERTICES.check(vertices)?;
    }
    Ok(text)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn binary_pair(
    bytes: &mut &[u8],
    short_codes: bool,
    legacy: &'static Encoding,
    text: &mut String,
) -> Option<u16> {
    let code = match short_codes {
        true if bytes[0] != 255 => take::<1>(bytes)?[0].into(),
        true => take::<3>(bytes).map(|[_, low, high]| u16::from_le_bytes([low, high]))?,
        false => u16::from_le_bytes(take(bytes)?),
    };
    let value = match code {
        10..=59 | 110..=149 | 210..=239 | 460..=469 | 1010..=1059 => {
            format!("{:?}", f64::from_le_bytes(take(bytes)?))
        }
        60..=79 | 170..=179 | 270..=289 | 370..=389 | 400..=409 | 1060..=1070 => {
            i16::from_le_bytes(take(bytes)?).to_string()
        }
        90..=99 | 420..=429 | 440..=459 | 1071 => i32::from_le_bytes(take(bytes)?).to_string(),
        160..=169 => i64::from_le_bytes(take(bytes)?).to_string(),
        290..=299 => take::<1>(bytes)?[0].to_string(),
        310..=319 | 1004 => {
            let [length] = take(bytes)?;
            bytes.split_off(..length.into()).map(|_| String::new())?
        }
        _ => {
            let string = bytes.split_off(..=bytes.iter().position(|&byte| byte == 0)?)?;
            text::decode_in(&string[..string.len() - 1], legacy)
                .ok()?
                .replace('\n', " ")
        }
    };
    writeln!(text, "{code}\n{value}").ok().map(|()| code)
}
