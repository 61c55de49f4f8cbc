//! Bytes to text, whichever editor saved them.

use crate::limits::MAX_FILE_BYTES;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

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

/// Reads a file of at most [`MAX_FILE_BYTES`] and [`decode`]s it.
pub fn read(path: &Path) -> Result<String, ReadError> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    // A pipe has no size to go by.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    decode(bytes)
}

/// Decodes UTF-8, UTF-16 or else Windows-1252, drops a byte-order mark, and ends lines with `\n`.
pub fn decode(bytes: Vec<u8>) -> Result<String, ReadError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    let mut text = match Encoding::for_bom(&bytes).map(|(encoding, _)| encoding) {
        Some(encoding) => encoding.decode(&bytes).0.into_owned(),
        None => match bytes[..] {
            [1..=255, 0, _, 0, ..] => UTF_16LE.decode(&bytes).0.into_owned(),
            [0, 1..=255, 0, _, ..] => UTF_16BE.decode(&bytes).0.into_owned(),
            _ => String::from_utf8(bytes)
                .unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned()),
        },
    };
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
