//! Text, whichever editor saved it.

mod encode;

pub use encode::encode_like;

use crate::limits::MAX_FILE_BYTES;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};
use textwrap::{core::Word, wrap_algorithms::wrap_first_fit};

/// Why a file gave no text. The message does not name the file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It could not be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is larger than [`MAX_FILE_BYTES`].
    #[error("the file is too large: the limit is 256 MB")]
    TooLarge,
    /// It is not text.
    #[error("this is not a text file")]
    Binary,
}

impl ReadError {
    /// Whether the system failed, rather than the user naming the wrong thing.
    pub fn is_io(&self) -> bool {
        use ErrorKind::{InvalidFilename, InvalidInput, IsADirectory, NotADirectory, NotFound};
        matches!(self, Self::Io(error) if !matches!(
            error.kind(),
            NotFound | IsADirectory | NotADirectory | InvalidFilename | InvalidInput
        ))
    }
}

/// Reads a file and [`decode`]s it.
pub fn read(path: &Path) -> Result<String, ReadError> {
    decode(&read_bytes(path)?)
}

/// Reads a file of at most [`MAX_FILE_BYTES`].
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, ReadError> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    // A pipe has no size to go by.
    let fits = file.metadata()?.len() <= MAX_FILE_BYTES
        && file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 <= MAX_FILE_BYTES;
    fits.then_some(bytes).ok_or(ReadError::TooLarge)
}

/// Decodes UTF-8, UTF-16 or Windows-1252, drops a byte-order mark, and ends lines with `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    decode_in(bytes, WINDOWS_1252)
}

/// The same, with another encoding for what is not Unicode.
pub(crate) fn decode_in(bytes: &[u8], legacy: &'static Encoding) -> Result<String, ReadError> {
    let mut text = unmarked(bytes, legacy).decode(bytes).0.into_owned();
    // Some old programs end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    if text.contains('\0') {
        return Err(ReadError::Binary);
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(text)
}

/// A byte-order mark overrules this. Stored scenarios may be in any of the four without one.
fn unmarked(bytes: &[u8], legacy: &'static Encoding) -> &'static Encoding {
    match bytes {
        [1..=255, 0, _, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, _, ..] => UTF_16BE,
        _ => str::from_utf8(bytes).map_or(legacy, |_| UTF_8),
    }
}

/// A finite number, with a decimal point or a decimal comma.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let mended = |_| text.replace(',', ".").replace('−', "-").parse();
    let parsed = text.parse().or_else(mended).ok();
    parsed.filter(|number: &f64| number.is_finite())
}

/// The start of a text from a file, fit to be quoted in one line.
pub fn excerpt(text: &str) -> String {
    let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
    text.chars().take(60).map(printable).collect()
}

/// Items with commas between them, on lines that start with `indent` after the first.
pub fn comma_separated(items: impl Iterator<Item = String>, indent: &str) -> String {
    let items = Vec::from_iter(items);
    let mut words = Vec::from_iter(items.iter().map(|item| Word::from(item)));
    words.iter_mut().for_each(|word| word.whitespace = ", ");
    let line = |words: &[Word]| Vec::from_iter(words.iter().map(|word| word.word)).join(", ");
    let lines = wrap_first_fit(&words, &[84.0]).into_iter().map(line);
    Vec::from_iter(lines).join(&format!(",\n{indent}"))
}

#[cfg(test)]
mod tests;
